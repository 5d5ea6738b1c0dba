use super::*;
use crate::tests::setup_of;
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

fn names(paths: &[&str]) -> Vec<String> {
    let roll = Roll::of(paths.iter().map(|path| (path, GAME)).collect());
    roll.hand_ins
        .into_iter()
        .map(|hand_in| hand_in.name)
        .collect()
}

fn marked(bundle: Bundle, homework: Homework) -> Class {
    let mut class = Class::new(Roll::of(bundle), homework, &Catalogue::built_in());
    mark_the_rest(&mut class);
    class
}

fn mark_the_rest(class: &mut Class) {
    let mut marker = InSlices::new(class.pile());
    while !class.is_done() {
        marker.take().into_iter().for_each(|mark| class.enter(mark));
    }
}

fn outcomes(class: &Class) -> Vec<MarkResult> {
    class.marked().map(|(_, mark)| mark.outcome()).collect()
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
    class.row(0).unwrap().mark.unwrap().clone()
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
    let left_out: Vec<_> = class.left_out().into_iter().map(|file| file.path).collect();
    assert_eq!(
        left_out,
        [
            "c.zip/index.html",
            "c.zip/Bo/broken.zip",
            "c.zip/Cy/table.docx"
        ]
    );
    let csv = markbook::csv(&class);
    assert!(
        csv.contains("\nAnn,done,,,yes,Identical to Di,") && csv.contains("\n'=Ed,not yet,"),
        "{csv}"
    );
    let page = slips::page(&class);
    assert!(page.contains("&lt;Fay&gt;") && !page.contains("<Fay>"));
    assert_eq!(reteach::groups(&class)[0].pupils, [4, 5]);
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
            markbook::csv(&class)
        );
        assert_eq!(
            class.flag(0, |_| String::new()).unwrap(),
            "The course's own level"
        );
        let failed = class
            .row(0)
            .unwrap()
            .mark
            .unwrap()
            .cells
            .iter()
            .filter(|cell| cell.passed != Some(true));
        assert_eq!(failed.count(), 1, "{}", markbook::csv(&class));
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
    assert_eq!(
        passed(alone.row(0).unwrap().mark.unwrap(), "No ledge out of reach"),
        None
    );
    files.push(("Ann/settings.py".into(), "GRAVITY = 1.5".into()));
    let heavy = marked(
        files.into_iter().collect(),
        Homework::Level(LevelTask::Level),
    );
    assert_eq!(
        passed(heavy.row(0).unwrap().mark.unwrap(), "No ledge out of reach"),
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
    let roll = Roll::of(files.iter().copied().collect());
    let mut class = Class::new(roll, Homework::Stage("03".into()), &Catalogue::built_in());
    assert_eq!(class.needs_an_assignment(), assignment.is_some());
    assignment
        .iter()
        .for_each(|it| class.set_assignment(it).unwrap());
    mark_the_rest(&mut class);
    let describe = |(index, mark): (usize, &Mark)| {
        let hand_in = class.row(index).unwrap().hand_in;
        let Some(piece) = &mark.piece else {
            return format!("{}: nothing", hand_in.name);
        };
        let (_, folder) = hand_in.program_files(piece).unwrap();
        let seen = Vec::from_iter(folder.files().map(|(file, _)| file)).join(" ");
        let walks = hand_in.text(piece) == Ok(WALKS);
        format!(
            "{}: {}, sees {seen}",
            hand_in.name,
            if walks { "walks" } else { "stands" }
        )
    };
    class.marked().map(describe).collect()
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
    let mut class = marked(
        ["Ann_1", "Bo_2", "Bo_3"].map(moodle).into_iter().collect(),
        Homework::Feel,
    );
    let late = ["Al_4", "Bo_3", "Cy_5"].map(moodle).into_iter().collect();
    assert_eq!(class.join(Roll::of(late)), 1);
    let waiting = class.pile().hand_ins.into_iter().map(|(_, it)| it.name);
    assert_eq!(Vec::from_iter(waiting), ["Al", "Bo (3)", "Cy"]);
    mark_the_rest(&mut class);
    assert_eq!(outcomes(&class), [MarkResult::Done; 5]);
}
