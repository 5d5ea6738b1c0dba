//! Opening things, marking a class, and handing in.

use super::*;
use crate::FeelCommand;
use crate::LevelCommand;
use crate::marking::{Destination, Homework, MarkResult};
use crate::work::Screen;
use crate::{ClassCommand, ClassQuestion, ClassTab, Preview, SayChange};
use Command::*;
use bundle::zipped;
use course::level::{Draft, LevelTask};

const TABLE: &str = "GRAVITY,MOVE_SPEED,how it felt,suits,keep\n0.2,5,slow,a kite,yes\n";

#[test]
fn a_class_is_marked_and_read_without_touching_the_teachers_work() {
    let mut user = User::new();
    let before = user.mine().0;
    let zip = zipped([("Ann.csv", TABLE), ("Bo.csv", TABLE)]).unwrap();
    user.drops_all(Bundle::from_iter([("class.zip", zip)]));
    assert_eq!(user.app.screen(), Screen::Class);
    user.drops_all(Bundle::from_iter([("Al.csv", TABLE)]));
    user.does([Command::Class(ClassCommand::ToggleNames), choose_feel()]);
    let (name, csv) = user.saves(Command::Class(ClassCommand::SaveMarkbook));
    let csv = String::from_utf8(csv).unwrap();
    assert_eq!((name.as_str(), csv.lines().count()), ("marks-feel.csv", 4));
    assert!(csv.contains("\nAl,not yet,"), "{csv}");
    let view = user.app.class();
    let twin = &view.book.rows[0];
    assert!(view.book.flag(twin).is_some() && view.flag(twin).is_none());

    let hidden = user.pupil("Pupil 2");
    user.does([
        Feel(FeelCommand::SetName("T".into())),
        OpenPupil(hidden, None),
    ]);
    user.wait(2);
    assert!(
        !user.app.can(&Undo),
        "the teacher's own name is out of sight"
    );
    user.does([Feel(FeelCommand::SetName(String::new()))]);
    let lab = &user.app.feel;
    let names = lab.class.iter().map(|table| table.name.as_str());
    assert_eq!(
        (Vec::from_iter(names), lab.reading),
        (vec!["Pupil 1", "Pupil 2", "Pupil 3"], Some(1))
    );
    assert_eq!((user.mine().0, user.names()), (before, vec!["class"]));
    assert!(user.reopened().app.class().names_hidden());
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
    let rows = teacher.app.class().book.rows.iter();
    let rows = Vec::from_iter(rows.map(|row| (row.name.as_str(), row.mark.outcome())));
    assert_eq!(
        rows,
        [
            ("Bo", MarkResult::Nothing),
            ("Zoë O'Neill", MarkResult::NotYet),
            ("Zoë O'Neill (2)", MarkResult::Nothing)
        ]
    );
    teacher.does([OpenPupil(teacher.pupil("Zoë O'Neill"), None)]);
    teacher.wait(2);
    assert_eq!(
        (teacher.app.screen(), teacher.gravity()),
        (Screen::Level, [1.5; 2])
    );
    teacher.does([Show(Screen::Class), Show(Screen::Level)]);
    assert_eq!((teacher.gravity(), teacher.names().len()), ([0.6; 2], 1));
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
    let order =
        |user: &User| Vec::from_iter(user.app.class().book.rows.iter().map(|row| row.pupil));
    let register = order(&user);
    user.does([Class(ClassCommand::ToggleNames)]);
    let hidden = order(&user);
    assert!(hidden != register && register.iter().all(|pupil| hidden.contains(pupil)));
    user.does([Class(ClassCommand::ToggleNames)]);
    assert_eq!(order(&user), register);
}

#[test]
fn the_screen_that_takes_a_drop_decides_what_it_is() {
    let game = "def update(): pass\n";
    let files = Bundle::from_iter([("Sky/rocket/game.py", game), ("Sky/tools/editor.py", game)]);
    let mut user = User::new();
    user.does([Show(Screen::Game)]);
    user.drops_all(files.clone());
    assert_eq!(
        (user.app.screen(), user.app.has_class()),
        (Screen::Game, false)
    );

    user.does([Show(Screen::Class)]);
    user.drops_all(files);
    user.drops_all(Bundle::from_iter([("Ann.py", game), ("Bo.py", game)]));
    assert_eq!(user.app.class().book.rows.len(), 4);
}

/// Each pupil's table has this word in it.
fn tables(names: &[&str], word: &str) -> Bundle {
    let zip = zipped(names.iter().map(|name| {
        (
            format!("{name}.csv"),
            TABLE.replace("slow", &format!("{word} {name}")),
        )
    }));
    Bundle::from_iter([("8B.zip", zip.unwrap())])
}

fn say(user: &User, name: &str, change: SayChange) -> Command {
    Class(ClassCommand::Say(user.pupil(name), change))
}

fn choose_feel() -> Command {
    Class(ClassCommand::SetHomework(Homework::Feel))
}

fn markbook(user: &mut User) -> String {
    String::from_utf8(user.saves(Class(ClassCommand::SaveMarkbook)).1).unwrap()
}

#[test]
fn a_class_comes_back_whole_after_a_reload_and_from_its_file() {
    let mut user = User::new();
    user.drops_all(tables(&["Ann", "Bo"], "slow"));
    user.does([
        choose_feel(),
        say(&user, "Ann", SayChange::Result(Some(MarkResult::Done))),
        say(&user, "Bo", SayChange::Comment("Try more".into())),
    ]);
    let marks = markbook(&mut user);
    assert!(
        marks.contains("\nAnn,done,") && marks.contains("Try more"),
        "{marks}"
    );

    let mut again = user.reopened();
    assert!(again.app.screen() == Screen::Class && !again.app.classes.is_busy());
    again.does([Class(ClassCommand::MarkAgain)]);
    again.waits_for_marks();
    assert_eq!(markbook(&mut again), marks);

    let (name, file) = user
        .reopened()
        .saves(SaveThing(user.open(ThingKind::Class)));
    let mut other = User::new();
    for screen in [Screen::Play, Screen::Class] {
        other.does([Show(screen)]);
        other.drops_all(Bundle::from_iter([(&name, &file)]));
        assert_eq!(markbook(&mut other), marks);
        assert_eq!(other.names(), ["8B"]);
    }
    other.drops_all(tables(&["Ann", "Bo"], "slow"));
    assert_eq!(other.notice(), "There is nothing new in it.");
    let mut other = other.reopened();
    other.does([Class(ClassCommand::MarkAgain)]);
    other.waits_for_marks();
    assert_eq!(markbook(&mut other), marks);
}

#[test]
fn next_weeks_work_is_asked_about_and_a_drop_can_be_undone() {
    let mut user = User::new();
    let register = ["Ann", "Bo", "Cy", "Di"];
    user.drops_all(tables(&register, "slow"));
    user.does([choose_feel()]);
    let first_week = markbook(&mut user);
    user.drops_all(tables(&["Ann", "Ed"], "late"));
    assert_eq!(user.notice(), "Ed has handed in. Ann has handed in again.");
    user.does([Undo]);
    user.waits_for_marks();
    assert_eq!(markbook(&mut user), first_week);

    user.does([Show(Screen::Play)]);
    user.drops_all(tables(&register[..3], "quick"));
    assert!(matches!(
        user.app.class().question(),
        Some(ClassQuestion::WhereTo(3))
    ));
    user.does([Class(ClassCommand::DropInto(Destination::NewTask))]);
    user.waits_for_marks();
    let is_asked = |user: &User| user.app.class().is_homework_guessed();
    assert!(is_asked(&user.reopened()));
    user.does([Class(ClassCommand::SetHomework(Homework::Feel))]);
    assert!(!is_asked(&user));
    user.does([Class(ClassCommand::Show(ClassTab::Progress))]);
    let weeks = Vec::from_iter(user.app.class().weeks.iter().map(|week| week.summary()));
    assert_eq!(
        weeks,
        ["4 pupils: 4 not yet", "4 pupils: 3 not yet, 1 missing"]
    );

    // Last week's download goes to last week's homework.
    user.drops_all(tables(&register, "slow"));
    assert_eq!(markbook(&mut user), first_week);
    user.drops_all(tables(&["Fay", "Gus", "Hal", "Ivy"], "slow"));
    user.does([Class(ClassCommand::DropInto(Destination::NewClass))]);
    user.waits_for_marks();
    assert_eq!(user.names(), ["8B", "8B 2"]);
}

#[test]
fn two_windows_keep_both_teachers_comments() {
    let mut first = User::new();
    first.drops_all(tables(&["Ann", "Bo"], "slow"));
    first.does([choose_feel()]);
    let mut second = first.reopened();
    first.does([say(&first, "Ann", SayChange::Comment("From one".into()))]);
    second.does([say(&second, "Bo", SayChange::Comment("From two".into()))]);
    second.drops_all(tables(&["Cy"], "late"));
    for _ in 0..2 {
        first.wait(30);
        second.wait(30);
    }
    let marks = markbook(&mut first);
    assert!(
        ["From one", "From two", "\nCy,"]
            .iter()
            .all(|text| marks.contains(text)),
        "{marks}"
    );
    assert_eq!((markbook(&mut second), first.names()), (marks, vec!["8B"]));
}

#[test]
fn the_keys_step_through_the_pupils_with_the_unsure_first_and_each_game_playing() {
    let mut user = User::new();
    let game = include_str!("../../../tests/data/stage-11-by-hand.py");
    let unsure = format!("import numpy\n{game}");
    user.drops_all(Bundle::from_iter([("Ann.py", game), ("Bo.py", &unsure)]));
    let shown = |user: &User| {
        user.app
            .class()
            .reviewed()
            .map(|(row, ..)| format!("{}: {}", row.name, row.status()))
            .unwrap()
    };
    user.does([NextStep]);
    assert_eq!(shown(&user), "Bo: not sure");
    user.does([Digit(1)]);
    assert_eq!(shown(&user), "Bo: not yet");
    user.does([NextStep, NextStep]);
    user.wait(30);
    assert_eq!(shown(&user), "Ann: done");
    assert!(
        matches!(user.app.class().preview, Preview::Playing)
            && user.app.run().playback().frame() > 10
    );
    user.does([PreviousStep, Digit(2)]);
    assert_eq!(shown(&user), "Bo: not sure");
}

#[test]
fn one_program_with_its_data_opens_as_a_game() {
    let mut user = User::new();
    user.drops_all(Bundle::from_iter([
        ("g/sky_runner.py", "def update(): pass\n"),
        ("g/map_walls.csv", "1,0"),
        ("g/Design notes.pdf", ""),
        ("g/art pack/License.txt", "Free"),
    ]));
    assert_eq!(
        (user.app.screen(), user.app.has_class()),
        (Screen::Game, false)
    );
}

#[test]
fn no_marks_go_out_until_the_teacher_has_chosen_the_homework() {
    let mut user = User::new();
    user.drops_all(tables(&["Ann", "Bo"], "slow"));
    for send in [ClassCommand::SaveMarkbook, ClassCommand::SaveSlips] {
        user.does([Class(send)]);
        user.wait(2);
        assert!(user.notice().starts_with("Say which homework"));
        assert!(user.memory.computer.borrow().delivered.is_none());
    }
    user.does([choose_feel()]);
    assert!(markbook(&mut user).contains("\nAnn,"));
}

#[test]
fn a_kept_say_has_the_result_that_the_teacher_agreed_with_or_scored() {
    let mut user = User::new();
    user.drops_all(tables(&["Ann", "Bo", "Cy", "Di"], "slow"));
    user.does([
        say(&user, "Ann", SayChange::Result(Some(MarkResult::NotYet))),
        say(&user, "Bo", SayChange::Score(Some(1))),
    ]);
    let whole =
        format!("{TABLE}0.6,5,right,a knight,\n0.6,12,quick,a fox,\n1.5,5,heavy,a troll,\n");
    for name in ["Ann", "Bo"] {
        user.drops_all(Bundle::from_iter([(format!("{name}.csv"), &whole)]));
        user.does([say(&user, name, SayChange::Keep)]);
        let row = user.app.class().book.row(user.pupil(name)).unwrap();
        assert_eq!(
            (row.mark.outcome(), row.result),
            (MarkResult::Done, Some(MarkResult::NotYet))
        );
    }
}
