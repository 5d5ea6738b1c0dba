mod say;
mod sheets;

use super::*;
use crate::tests::setup_of;
use crate::work::{FileStore, Id};
use bundle::{Bundle, zipped};
use course::level::LevelTask;
use course::listing::export;
use course::stage::Catalogue;

const GAME: &str = "def update(): pass\n";
const TABLE: &str = "GRAVITY,MOVE_SPEED,how it felt,suits,keep\n\
    0.2,5,slow,a kite,\n0.6,5,right,a knight,yes\n0.6,12,quick,a fox,\n1.5,5,heavy,a troll,\n";
/// A level that meets every rule of both homeworks, with the course's numbers.
const OWN_LEVEL: &str = "LEVEL = [(0, 570, 5), (420, 570, 7), (60, 350, 2), (200, 470, 3), (240, 240, 3), (400, 390, 3)]\n\
    MONSTERS = [(100, 570), (120, 350), (500, 390)]\n";

/// A class with one homework, and its files.
#[derive(Default)]
struct Teacher {
    class: Class,
    store: FileStore,
}

impl Teacher {
    fn of(homework: Homework) -> Self {
        let mut teacher = Self::default();
        teacher.class.set_task(Id::default(), homework);
        teacher
    }

    fn takes(&mut self, roll: &Roll) -> Joined {
        let stored = roll
            .arrivals
            .iter()
            .map(|it| it.opened().stored(&mut self.store).unwrap());
        self.class.join(Id::default(), roll, stored.collect())
    }

    fn paper(&self, pupil: Id) -> Paper {
        let task = &self.class.tasks[0];
        Paper {
            homework: task.homework.clone(),
            hand_ins: task
                .hand_ins_of(pupil)
                .iter()
                .map(|it| it.opened(&self.store).unwrap())
                .collect(),
            choice: task.choices.get(&pupil).cloned(),
        }
    }

    /// Gives how many had no mark.
    fn marks(&mut self) -> usize {
        let to_do = Vec::from_iter(
            self.class
                .papers()
                .filter(|(key, ..)| !self.class.marks.contains_key(key)),
        );
        for &(key, _, pupil) in &to_do {
            let mut job = Job::new(self.paper(pupil));
            let mark = std::iter::repeat_with(|| job.advance())
                .flatten()
                .next()
                .unwrap();
            self.class.enter(key, mark, &mut self.store);
        }
        to_do.len()
    }

    fn book(&self) -> Markbook {
        Markbook::of(
            &self.class,
            &self.class.tasks[0],
            false,
            &Catalogue::built_in(),
        )
    }

    fn names(&self) -> Vec<String> {
        self.book().rows.into_iter().map(|row| row.name).collect()
    }

    fn pupil(&self, name: &str) -> Id {
        self.book()
            .rows
            .iter()
            .find(|row| row.name == name)
            .expect(name)
            .pupil
    }
}

fn names(paths: &[&str]) -> Vec<String> {
    let mut teacher = Teacher::of(Homework::Feel);
    teacher.takes(&Roll::of(paths.iter().map(|path| (path, GAME)).collect()));
    teacher.names()
}

fn teacher_of(bundle: Bundle, homework: Homework) -> Teacher {
    let mut teacher = Teacher::of(homework);
    teacher.takes(&Roll::of(bundle));
    teacher.marks();
    teacher
}

fn marked(bundle: Bundle, homework: Homework) -> Markbook {
    teacher_of(bundle, homework).book()
}

fn outcomes(book: &Markbook) -> Vec<MarkResult> {
    book.rows.iter().filter_map(|row| row.result).collect()
}

/// The course's game as a pupil has it, with its images and these changes.
fn program(pupil: &str, changes: &[(&str, &str)]) -> Vec<(String, Vec<u8>)> {
    let changed = |(name, bytes): (String, Vec<u8>)| {
        let bytes = match String::from_utf8(bytes) {
            Ok(helper) if name != "platformer.py" => helper.into_bytes(),
            Ok(mut text) => {
                for (old, new) in changes {
                    assert!(text.contains(old), "{old}");
                    text = text.replacen(old, new, 1);
                }
                text.into_bytes()
            }
            Err(picture) => picture.into_bytes(),
        };
        (format!("{pupil}/{name}"), bytes)
    };
    export::files(&setup_of("11"), false)
        .into_iter()
        .map(changed)
        .collect()
}

fn level_mark(changes: &[(&str, &str)]) -> Mark {
    let class = marked(
        program("Ann", changes).into_iter().collect(),
        Homework::Level(LevelTask::Level),
    );
    class.rows[0].mark.clone()
}

fn passed(mark: &Mark, check: &str) -> Option<bool> {
    mark.cell(check)
        .unwrap_or_else(|| panic!("{:?}", mark.remarks))
        .passed
}

#[test]
fn names_come_in_the_forms_that_services_write() {
    let layouts: [&[&str]; 9] = [
        &[
            "c/Ann Lee_12_assignsubmission_file/game.py",
            "c/Bo Chen_34_assignsubmission_file_/x/platformer.py.txt",
        ],
        &[
            "Ann Lee_12_assignsubmission_file_game.py",
            "Bo Chen_34_assignsubmission_file_ninja.py",
        ],
        &[
            "Student Work/Submitted files/Ann Lee/Jumping/Version 1/game.py",
            "Student Work/Working files/Ann Lee/Jumping/game.py",
            "Student Work/Working files/Bo Chen/Jumping/game.py",
        ],
        &[
            "Homework 3/platformer - Ann Lee.py",
            "Homework 3/Bo Chen - my game.py",
        ],
        &["Ann_Lee_platformer.py", "platformer_Bo_Chen.PY"],
        &[
            "8B/week 2/Ann Lee/platformer.py",
            "8B/week 2/Ann Lee/ninja.py",
            "8B/week 2/Bo Chen/game/platformer.py",
        ],
        &[
            "Ann Lee.py",
            "Bo Chen/platformer.py",
            "__MACOSX/Cy/._platformer.py",
            "Bo Chen/.DS_Store",
        ],
        &[
            "Ann Lee.py",
            "Bo Chen - platformer.docx",
            "index.html",
            "images/hero.png",
        ],
        &[
            "Level_Ann Lee_attempt_2026-01-31-09-00-00_game.py",
            "Bo Chen_LATE_123_45678_game.py",
        ],
    ];
    for paths in layouts {
        assert_eq!(names(paths), ["Ann Lee", "Bo Chen"], "{paths:?}");
    }
    assert_eq!(
        names(&["Kim Zero.py", "good-stage-04.py"]),
        ["good-stage-04", "Kim Zero"]
    );
    let namesakes = [
        "Ann_1_assignsubmission_file/a.py",
        "Ann_2_assignsubmission_file/a.py",
    ];
    assert_eq!(names(&namesakes), ["Ann (1)", "Ann (2)"]);
    assert_eq!(
        names(&["Sam Old platformer.py", "Kim old game.py"]),
        ["Kim", "Sam Old"]
    );
    let usernames =
        ["a_lee", "b_lee"].map(|it| format!("Task_{it}_attempt_2026-01-31-09-00-00_game.py"));
    assert_eq!(names(&[&usernames[0], &usernames[1]]), ["a_lee", "b_lee"]);
    assert_eq!(
        names(&["c/pupil 10.py", "c/pupil 2.py"]),
        ["pupil 2", "pupil 10"]
    );
    assert_eq!(names(&["c/platformer.py", "c/platformer (1).py"]).len(), 2);
    assert_eq!(
        names(&["Ann/platformer.py", "Ann/test.py", "Ann/images/hero.png"]),
        ["Ann"]
    );
}

#[test]
fn everybody_gets_a_row_and_what_is_left_out_has_a_reason() {
    let inner = zipped([("table.csv", TABLE)]).unwrap();
    let two_names = "GRAVITY,MOVE_SPEED,keep,name\n0.6,5,yes,=Ed\n0.2,5,yes,<Fay>\n";
    let class = zipped([
        ("Ann/work.zip", &inner[..]),
        ("Bo/broken.zip", b"not a zip"),
        ("Cy/table.docx", b"words"),
        ("Di.csv", TABLE.as_bytes()),
        ("both.csv", two_names.as_bytes()),
        ("index.html", b""),
    ]);
    let class = marked(
        Bundle::from_iter([("c.zip", class.unwrap())]),
        Homework::Feel,
    );
    use MarkResult::*;
    assert_eq!(
        outcomes(&class),
        [Done, Nothing, Nothing, Done, NotYet, NotYet]
    );
    let left_out: Vec<_> = class.left_out.iter().map(|file| &file.path).collect();
    assert_eq!(
        left_out,
        [
            "c.zip/index.html",
            "c.zip/Bo/broken.zip",
            "c.zip/Cy/table.docx"
        ]
    );
    let csv = marks_csv::of(&class);
    assert!(
        csv.contains("\nAnn,done,,,yes,Identical to Di,") && csv.contains("\n'=Ed,not yet,"),
        "{csv}"
    );
    let page = slips::page(&class, &FileStore::default());
    assert!(page.contains("&lt;Fay&gt;") && !page.contains("<Fay>"));
    let groups = reteach::groups(&class);
    assert_eq!(
        Vec::from_iter(groups[0].rows.iter().map(|row| &row.name)),
        ["=Ed", "<Fay>"]
    );
}

#[test]
fn every_topic_has_its_lesson() {
    for (_, title, lesson, step) in reteach::TOPICS.iter().filter(|topic| !topic.2.is_empty()) {
        assert!(reteach::link(lesson, step).is_some(), "{title}");
    }
}

#[test]
fn the_courses_own_level_is_flagged_and_an_own_one_is_done() {
    for task in [LevelTask::Level, LevelTask::Monsters] {
        let mut files = program("Ann", &[]);
        files.push(("Bo.py".into(), OWN_LEVEL.into()));
        let class = marked(files.into_iter().collect(), Homework::Level(task));
        assert_eq!(
            outcomes(&class),
            [MarkResult::NotYet, MarkResult::Done],
            "{}",
            marks_csv::of(&class)
        );
        assert_eq!(
            class.flag(&class.rows[0]).unwrap(),
            "The course's own level"
        );
        let failed = class.rows[0]
            .mark
            .cells
            .iter()
            .filter(|cell| cell.passed != Some(true));
        assert_eq!(failed.count(), 1, "{}", marks_csv::of(&class));
    }
}

#[test]
fn a_level_is_judged_with_the_programs_own_jump_and_window() {
    const IN_REACH: &str = "No ledge out of reach";
    let lost_tiles = ("for i in range(count)", "for i in range(count - 1, count)");
    assert!(level_mark(&[lost_tiles]).is_given);
    // The highest ledge is 250 px down, so this one is 165 px above it.
    let ledge = ("LEVEL = [", "LEVEL = [(240, 85, 1),");
    assert_eq!(passed(&level_mark(&[ledge]), IN_REACH), Some(false));
    let stronger = ("player.vy = JUMP_SPEED", "player.vy = JUMP_SPEED - GRAVITY");
    assert_eq!(
        passed(&level_mark(&[ledge, stronger]), IN_REACH),
        Some(true)
    );
    // He can jump again in the air, which the search knows nothing of.
    let flies = (" and player.on_ground:", ":");
    assert_eq!(passed(&level_mark(&[ledge, flies]), IN_REACH), None);

    let wider = level_mark(&[
        ("WIDTH = 800", "WIDTH = 1000"),
        ("LEVEL = [", "LEVEL = [(880, 470, 2),"),
    ]);
    assert_eq!(wider.outcome(), MarkResult::Done, "{:?}", wider.remarks);
}

#[test]
fn numbers_from_another_file_are_played_and_never_replaced() {
    let mut files = program("Ann", &[("GRAVITY = 0.6", "from settings import GRAVITY")]);
    let alone = marked(
        files.iter().cloned().collect(),
        Homework::Level(LevelTask::Level),
    );
    assert_eq!(passed(&alone.rows[0].mark, "No ledge out of reach"), None);
    files.push(("Ann/settings.py".into(), "GRAVITY = 1.5".into()));
    let heavy = marked(
        files.into_iter().collect(),
        Homework::Level(LevelTask::Level),
    );
    assert_eq!(
        passed(&heavy.rows[0].mark, "No ledge out of reach"),
        Some(false)
    );
}

/// Two games, of which only the first does stage 03's homework.
const WALKS: &str = "from settings import *\nhero = Actor('hero', (400, 300))\ndef draw():\n    screen.clear()\n    hero.draw()\n\
    def update():\n    hero.x += SPEED * (keyboard.d - keyboard.a)\n";
const STANDS: &str = "hero = Actor('hero', (400, 300))\ndef draw():\n    screen.clear()\n    hero.draw()\n# An older and longer try.\n";
const SETTINGS: &str = "WIDTH = 800\nHEIGHT = 600\nSPEED = 5\n";

/// For each pupil, their name and the file that was marked, and then the files that it sees.
fn chosen(files: &[(&str, &str)], assignment: Option<&str>) -> Vec<String> {
    let mut roll = Roll::of(files.iter().copied().collect());
    assert_eq!(roll.assignments().is_empty(), assignment.is_none());
    assignment
        .iter()
        .for_each(|it| roll.choose_assignment(it).unwrap());
    let mut teacher = Teacher::of(Homework::Stage("03".into()));
    teacher.takes(&roll);
    teacher.marks();
    let describe = |row: &Row| {
        let hand_in = &teacher.paper(row.pupil).hand_ins[0];
        let Some(piece) = &row.mark.piece else {
            return format!("{}: nothing", row.name);
        };
        let (_, folder) = hand_in.program_files(piece).unwrap();
        let seen = Vec::from_iter(folder.files().map(|(file, _)| file)).join(" ");
        let walks = hand_in.text(piece) == Ok(WALKS);
        format!(
            "{}: {}, sees {seen}",
            row.name,
            if walks { "walks" } else { "stands" }
        )
    };
    teacher.book().rows.iter().map(describe).collect()
}

#[test]
fn the_last_attempt_is_marked_under_its_own_file_names() {
    #[rustfmt::skip]
    let downloads: [&[(&str, &str)]; 5] = [
        &[("Ann_123_45678_game.py", WALKS), ("Ann_123_45679_settings-1.py", SETTINGS), ("Bo_LATE_124_link.html", "")],
        &[("Ann_1_assignsubmission_file_game.py", WALKS), ("Ann_1_assignsubmission_file_settings.py", SETTINGS),
          ("Bo_2_assignsubmission_onlinetext/onlinetext.html", "")],
        &[("My_task_Ann_attempt_2026-01-30-09-00-00_game.py", STANDS), ("My_task_Ann_attempt_2026-01-30-09-00-00_settings.py", SETTINGS),
          ("My_task_Ann_attempt_2026-01-31-09-00-00_game.py", WALKS), ("My_task_Bo_attempt_2026-01-31-09-00-00.txt", "")],
        &[("Ann - s1/Revision 2 - On time/game.py", STANDS), ("Ann - s1/Revision 10 - Late/game.py", WALKS),
          ("Ann - s1/Revision 10 - Late/settings.py", SETTINGS), ("Bo - s2/Revision 1 - On time/game.docx", "")],
        &[("Envoyés/Ann/Marche/Version 1/game.py", STANDS), ("Envoyés/Ann/Marche/Version 2/game.py", WALKS),
          ("Envoyés/Ann/Marche/Version 2/settings.py", SETTINGS), ("En cours/Ann/Marche/game.py", STANDS), ("En cours/Bo/Marche/game.docx", "")],
    ];
    for files in downloads {
        assert_eq!(
            chosen(files, None),
            ["Ann: walks, sees game.py settings.py", "Bo: nothing"]
        );
    }
}

#[test]
fn of_several_assignments_only_the_chosen_one_is_marked() {
    let files = [
        ("Eingereicht/Ann/Stand/Version 3/game.py", STANDS),
        ("Eingereicht/Ann/Walk/Version 1/game.py", WALKS),
        ("Eingereicht/Bo/Stand/Version 1/game.py", STANDS),
    ];
    assert_eq!(
        chosen(&files, Some("walk")),
        ["Ann: walks, sees game.py", "Bo: nothing"]
    );
    assert_eq!(
        chosen(&files, Some("Stand")),
        ["Ann: stands, sees game.py", "Bo: stands, sees game.py"]
    );
}

#[test]
fn of_a_pupils_programs_the_one_that_does_the_homework_is_marked() {
    let long = STANDS.repeat(9);
    let names = ["birds", "dice", "quiz", "sums", "hello"].map(|it| format!("Ann/mu_code/{it}.py"));
    let mut files = Vec::from_iter(names.iter().map(|it| (it.as_str(), long.as_str())));
    files.extend([
        ("Ann/mu_code/walk.py", WALKS),
        ("Ann/mu_code/settings.py", SETTINGS),
    ]);
    for others in [&[][..], &[("Bo/mu_code/x.py", STANDS)]] {
        let rows = chosen(&[&files, others].concat(), None);
        assert!(
            rows[0].starts_with("Ann: walks") && rows.len() == others.len() + 1,
            "{rows:?}"
        );
    }
}

#[test]
fn a_program_sees_only_its_owners_files_and_the_shared_ones() {
    let whole = format!("{STANDS}pgzrun.go()\n");
    let files = [
        ("c/Ann.py", WALKS),
        ("c/Bo.py", &whole),
        ("c/Cy.py", "from Bo import *\n"),
        ("c/Di/game.py", STANDS),
        ("c/settings.py", SETTINGS),
        ("c/images/sky.png", ""),
    ];
    let rows = [
        "Ann: walks, sees Ann.py images/sky.png settings.py",
        "Bo: stands, sees Bo.py images/sky.png settings.py",
        "Cy: stands, sees Cy.py images/sky.png settings.py",
        "Di: stands, sees game.py",
    ];
    assert_eq!(chosen(&files, None), rows);
}

#[test]
fn a_file_that_we_left_out_is_no_crash_of_theirs() {
    let outcome = |line: &str, lost: &str| {
        let game = format!("{WALKS}{line}\n");
        let mut files = Bundle::from_iter([
            ("Ann/game.py", game.as_str()),
            ("Ann/settings.py", SETTINGS),
        ]);
        let usual = outcomes(&marked(files.clone(), Homework::Stage("03".into())))[0];
        files.left_out.push(bundle::LeftOut {
            path: format!("Ann/{lost}"),
            reason: "It is large.".into(),
        });
        [
            usual,
            outcomes(&marked(files, Homework::Stage("03".into())))[0],
        ]
    };
    assert_eq!(
        outcome("open('map.txt')", "map.txt"),
        [MarkResult::NotYet, MarkResult::NotSure]
    );
    assert_eq!(
        outcome("music.play('tune')", "music/tune.mp3")[1],
        outcome("", "notes.txt")[0]
    );
}

#[test]
fn late_work_joins_the_class_and_only_it_is_marked() {
    let moodle = |name: &str| (format!("{name}_assignsubmission_file/table.csv"), TABLE);
    let mut teacher = teacher_of(
        ["Ann_1", "Bo_2", "Bo_3"].map(moodle).into_iter().collect(),
        Homework::Feel,
    );
    let mut late = ["Ann_1", "Al_4", "Bo_3", "Cy_5"].map(moodle);
    late[2].1 = "GRAVITY,MOVE_SPEED\n0.2,5";
    let joined = teacher.takes(&Roll::of(Bundle::from_iter([(
        "again.zip",
        zipped(late).unwrap(),
    )])));
    assert_eq!(
        (joined.first_time.len(), joined.again),
        (2, vec![teacher.pupil("Bo (3)")])
    );
    assert_eq!(teacher.marks(), 3);
    assert_eq!(teacher.names(), ["Al", "Ann", "Bo (2)", "Bo (3)", "Cy"]);
    assert_eq!(teacher.book().summary(), "5 pupils: 4 done, 1 not yet");
}

#[test]
fn one_oversized_hand_in_costs_only_its_own_largest_files() {
    let mut gatherer = bundle::Gatherer::default();
    for name in ["Ann", "Bo"] {
        gatherer.add(&format!("{name}/table.csv"), TABLE.as_bytes());
    }
    for film in 0..60 {
        let unread = bundle::Source::new(16 << 20, || {
            Err::<std::io::Cursor<Vec<u8>>, _>("It is gone.".into())
        });
        gatherer.add_source(&format!("Ann/films/{film}.mp4"), unread);
    }
    let book = marked(gatherer.finish(), Homework::Feel);
    assert_eq!(outcomes(&book), [MarkResult::Done; 2]);
    let too_much = book
        .left_out
        .iter()
        .filter(|file| file.reason.contains("limit of 60 MB"));
    assert_eq!((book.left_out.len(), too_much.count()), (60, 56));
}

#[test]
fn a_list_shows_who_is_missing_and_part_of_a_name_is_asked_about() {
    let files = ["Ann.csv", "Bo_Chen.csv", "Di.csv"].map(|file| (file, TABLE));
    let mut teacher = teacher_of(files.into_iter().collect(), Homework::Feel);
    let list = class_list::read("Ann Lee\nAnn Wu\nChen, Bo\nCy Roy").unwrap();
    for _ in 0..2 {
        teacher.class.take_list(Id::default(), &list);
        assert_eq!(
            teacher.names(),
            ["Ann", "Ann Lee", "Ann Wu", "Bo Chen", "Cy Roy", "Di"]
        );
    }
    let [ann, lee, wu] = ["Ann", "Ann Lee", "Ann Wu"].map(|name| teacher.pupil(name));
    assert_eq!(
        teacher.class.doubts(),
        [Doubt {
            pupil: ann,
            others: vec![lee, wu]
        }]
    );
    teacher.class.tasks[0].change_say(ann, |say| say.comment = "Good".into());
    teacher.class.merge(ann, wu);
    let book = teacher.book();
    assert_eq!(book.summary(), "5 pupils: 3 done, 2 missing");
    let row = book.row(wu).unwrap();
    assert_eq!(
        (
            row.say.comment.as_str(),
            row.waiting_say.is_some(),
            teacher.class.doubts()
        ),
        ("Good", false, vec![])
    );
    let again = Roll::of(Bundle::from_iter([("Ann.csv", "GRAVITY,MOVE_SPEED\n1,5")]));
    assert_eq!(
        teacher.takes(&again).again,
        [wu],
        "the answer is remembered"
    );
}

#[test]
fn the_teacher_can_pick_another_file_among_those_of_two_rows_made_one() {
    let files = [
        ("Ann/walk.py", WALKS),
        ("Ann/settings.py", SETTINGS),
        ("Annie/walk.py", STANDS),
    ];
    let mut teacher = teacher_of(files.into_iter().collect(), Homework::Stage("03".into()));
    let [ann, annie] = ["Ann", "Annie"].map(|name| teacher.pupil(name));
    teacher.class.merge(ann, annie);
    let marked_file = |teacher: &mut Teacher| {
        teacher.marks();
        teacher.book().rows[0].mark.piece.clone().unwrap().path
    };
    assert_eq!(marked_file(&mut teacher), "Ann/walk.py");
    let other = teacher.book().rows[0].mark.passed_over[0].clone();
    teacher.class.tasks[0].choices.insert(annie, other);
    assert_eq!(marked_file(&mut teacher), "Annie/walk.py");
}

#[test]
fn a_programs_data_and_art_make_no_pupils() {
    let reads = "open('map_walls.csv')\ndef update(): pass\n";
    let material = [
        ("c/map_walls.csv", "1,0"),
        ("c/map_spare.csv", "0,1"),
        ("c/art pack/License.txt", "Free"),
    ];
    let names = |work: &[(&str, &str)]| {
        let mut teacher = Teacher::of(Homework::default());
        teacher.takes(&Roll::of(work.iter().chain(&material).copied().collect()));
        teacher.names()
    };
    assert_eq!(names(&[("c/Ann.py", reads)]), ["Ann"]);
    assert_eq!(
        names(&[
            ("c/Ann.py", reads),
            ("c/Bo.py", GAME),
            ("c/Cy/game.docx", "")
        ]),
        ["Ann", "Bo", "Cy"]
    );
}

#[test]
fn work_that_differs_only_in_comments_is_identical() {
    let files = [
        ("Ann.py", format!("# Name: Ann\n{STANDS}x = '#1'  # mine\n")),
        ("Bo.py", format!("{STANDS}x = '#1'\n")),
        ("Cy.py", format!("{STANDS}x = '#2'\n")),
    ];
    let book = marked(files.into_iter().collect(), Homework::Stage("03".into()));
    let flags = book
        .rows
        .iter()
        .map(|row| book.flag(row).unwrap_or_default());
    assert_eq!(
        Vec::from_iter(flags),
        ["Identical to Bo", "Identical to Ann", ""]
    );
}

#[test]
fn a_file_whose_name_goes_on_past_a_pupils_is_theirs() {
    let roll = |files: &[&str]| Roll::of(files.iter().map(|file| (file, *file)).collect());
    let mut teacher = Teacher::of(Homework::default());
    teacher.takes(&roll(&["Dev Dale.py", "Ann Lee.py", "Bo.py"]));
    let joined = teacher.takes(&roll(&["dev dale landing v2.py"]));
    assert_eq!(joined.again, [teacher.pupil("Dev Dale")]);

    teacher.takes(&roll(&["Ann Lee.py", "Ann Lee Wu.py", "Bo Chen.py"]));
    assert_eq!(
        teacher.names(),
        ["Ann Lee", "Ann Lee Wu", "Bo", "Bo Chen", "Dev Dale"]
    );
}
