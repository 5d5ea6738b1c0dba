//! Opening things, marking a class, and handing in.

use super::*;
use crate::ClassCommand;
use crate::FeelCommand;
use crate::LevelCommand;
use crate::marking::{Homework, MarkResult};
use crate::work::Screen;
use Command::*;
use bundle::zipped;
use course::level::{Draft, LevelTask};

const TABLE: &str = "GRAVITY,MOVE_SPEED,how it felt,suits,keep\n0.2,5,slow,a kite,yes\n";

#[test]
fn a_class_is_marked_and_read_without_touching_the_teachers_work() {
    let mut user = User::new();
    let before = user.mine();
    let zip = zipped([("Ann.csv", TABLE), ("Bo.csv", TABLE)]).unwrap();
    user.drops_all(Bundle::from_iter([("class.zip", zip)]));
    assert_eq!(user.app.screen(), Screen::Class);
    user.drops_all(Bundle::from_iter([("Al.csv", TABLE)]));
    user.does([Command::Class(ClassCommand::ToggleNames)]);
    let (name, csv) = user.saves(Command::Class(ClassCommand::SaveMarkbook));
    let csv = String::from_utf8(csv).unwrap();
    assert_eq!((name.as_str(), csv.lines().count()), ("marks-feel.csv", 4));
    assert!(csv.contains("\nAl,not yet,"), "{csv}");

    user.does([Feel(FeelCommand::SetName("T".into())), OpenPupil(2, None)]);
    assert!(
        !user.app.can(&Undo),
        "the teacher's own name is out of sight"
    );
    user.does([Feel(FeelCommand::SetName(String::new()))]);
    let lab = &user.app.feel;
    let hidden = user.app.classes.class.as_ref().unwrap().shown_name(2);
    assert_eq!(lab.class[lab.reading.unwrap()].name, hidden);
    let names = lab.class.iter().map(|table| table.name.as_str());
    assert_eq!(Vec::from_iter(names), ["Pupil 1", "Pupil 2", "Pupil 3"]);
    user.does([
        Show(Screen::Class),
        Command::Class(ClassCommand::CloseClass),
    ]);
    assert_eq!(user.mine(), before);
}

#[test]
fn a_pupils_one_file_is_read_by_the_class_screen() {
    let mut pupil = User::new();
    pupil.does([Show(Screen::Feel), HandIn]);
    assert!(pupil.notice().contains("name"));
    pupil.sets("GRAVITY", 1.5);
    pupil.does([
        Command::Feel(FeelCommand::AddRow),
        Command::Feel(FeelCommand::SetName("Zoë O'Neill".into())),
    ]);
    pupil.does([
        Command::Feel(FeelCommand::StarRow(pupil.table().rows[0].id)),
        Show(Screen::Level),
    ]);
    assert_eq!(
        pupil.gravity(),
        [1.5; 2],
        "the level uses the keeper's numbers"
    );
    let (_, no_level) = pupil.saves(HandIn);
    pupil.does([Command::Level(LevelCommand::StartFrom(Draft::bare()))]);
    let (name, zip) = pupil.saves(HandIn);
    assert_eq!(name, "platlab-Zoë-O-Neill.zip");

    let mut teacher = User::new();
    teacher.drops_all(Bundle::from_iter([
        ("a.zip", &zip[..]),
        ("Bo.csv", TABLE.as_bytes()),
        ("b.zip", &no_level),
    ]));
    teacher.does([Command::Class(ClassCommand::SetHomework(Homework::Level(
        LevelTask::Level,
    )))]);
    teacher.waits_for_marks();
    let class = teacher.app.classes.class.as_ref().unwrap();
    let rows: Vec<_> = class
        .marked()
        .map(|(index, mark)| (class.name(index), mark.outcome()))
        .collect();
    assert_eq!(
        rows,
        [
            ("Bo", MarkResult::Nothing),
            ("Zoë O'Neill", MarkResult::NotYet),
            ("Zoë O'Neill (2)", MarkResult::Nothing)
        ]
    );
    teacher.does([OpenPupil(1, None)]);
    assert_eq!(
        (teacher.app.screen(), teacher.gravity()),
        (Screen::Level, [1.5; 2])
    );
    teacher.does([Show(Screen::Class), Show(Screen::Level)]);
    assert_eq!((teacher.gravity(), teacher.names().len()), ([0.6; 2], 0));
}

#[test]
fn the_level_homework_starts_undone() {
    let mut user = User::new();
    user.does([Show(Screen::Level)]);
    user.wait(60);
    let workshop = &user.app.level;
    for task in [LevelTask::Level, LevelTask::Monsters] {
        let list = task.checklist(
            user.app.level.view(&user.app.desk).review.unwrap(),
            &workshop.given,
        );
        assert!(list.iter().all(|(_, met)| *met != Some(true)), "{list:?}");
    }
}

#[test]
fn hidden_names_are_not_in_the_registers_order() {
    let mut user = User::new();
    let files = ('a'..='l').map(|letter| (format!("{letter}{letter}.csv"), TABLE));
    user.drops_all(Bundle::from_iter(files));
    let register = Vec::from_iter(0..12);
    let mut order_after_a_click = || {
        user.does([Command::Class(ClassCommand::ToggleNames)]);
        let class = user.app.classes.class.as_ref().unwrap();
        Vec::from_iter((0..12).map(|place| class.shown_row(place).unwrap().index))
    };
    let mut hidden = order_after_a_click();
    assert_ne!(hidden, register);
    hidden.sort_unstable();
    assert_eq!(hidden, register);
    assert_eq!(order_after_a_click(), register);
}

#[test]
fn the_screen_that_takes_a_drop_decides_what_it_is() {
    let game = "def update(): pass\n";
    let files = Bundle::from_iter([("Sky/rocket/game.py", game), ("Sky/tools/editor.py", game)]);
    let mut user = User::new();
    user.does([Show(Screen::Game)]);
    user.drops_all(files.clone());
    assert_eq!(
        (user.app.screen(), user.app.classes.class.is_some()),
        (Screen::Game, false)
    );

    user.does([Show(Screen::Class)]);
    user.drops_all(files);
    user.drops_all(Bundle::from_iter([("Ann.py", game), ("Bo.py", game)]));
    assert_eq!(user.app.classes.class.as_ref().unwrap().size(), 4);
}
