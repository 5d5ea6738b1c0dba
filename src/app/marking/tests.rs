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
    let mut marker = InSlices::new(class.pile());
    while !class.is_done() {
        marker.take().into_iter().for_each(|mark| class.enter(mark));
    }
    class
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
    assert_eq!(names(&namesakes), ["Ann", "Ann (2)"]);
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
