//! The list: opening, renaming, copying and deleting.

use super::lost_work::{game_zip, gravities, has_its_files, with_rows};
use super::{User, stage, unzipped};
use crate::Command::*;
use crate::work::{FILES, Screen, ThingKind};
use crate::{FeelCommand, LevelCommand, OnShow, WorkCommand};
use base::input::Key;
use bundle::Bundle;
use course::level::Draft;
use course::sim::Series;

/// One of each kind.
fn with_everything() -> User {
    let mut user = with_rows(&[0.2, 1.5]);
    user.does([
        Level(LevelCommand::StartFrom(Draft::bare())),
        Feel(FeelCommand::SetName("Zoë".into())),
    ]);
    user.drops(
        "examples.csv",
        "floor_ahead,wall_ahead,player_ahead,player_above,action\n0,0,9,0,turn",
    );
    user.does([stage("06")]);
    user.sets("MOVE_SPEED", 7.0);
    user.holds(Key::D, 20);
    user.does([Seek(10), KeepMoment]);
    user.drops_zip(&game_zip(&[]));
    user.retypes("hero.draw()", "hero.draw()  # mine");
    user
}

#[test]
fn a_copy_is_a_thing_of_its_own_with_its_own_history() {
    let mut user = with_rows(&[0.2]);
    let first = user.open(ThingKind::Table);
    user.does([Work(WorkCommand::Copy(first))]);
    let copy = user.id_of("My feel table 2");
    user.does([
        Work(WorkCommand::Rename(copy, "Moon".into())),
        OpenThing(copy),
        Feel(FeelCommand::AddRow),
    ]);
    user.does([OpenThing(first), Undo]);
    assert!(gravities(&user).is_empty());
    user.does([OpenThing(copy)]);
    let later = user.reopened();
    assert_eq!(
        (gravities(&later), later.names()),
        (vec![0.2, 0.2], vec!["Moon", "My feel table"])
    );
}

#[test]
fn a_deleted_thing_waits_in_the_bin_and_its_files_go_only_with_its_last_copy() {
    let mut user = User::new();
    user.drops_zip(&game_zip(&[]));
    let game = user.open(ThingKind::Game);
    user.does([Work(WorkCommand::Delete(game))]);
    let mut user = user.reopened();
    assert!(user.names().is_empty() && user.app.desk.game().is_none());
    user.does(
        [
            WorkCommand::PutBack(game),
            WorkCommand::Copy(game),
            WorkCommand::Delete(game),
            WorkCommand::EmptyBin,
        ]
        .map(Work),
    );
    let mut user = user.reopened();
    assert!(has_its_files(&mut user) && user.app.work().all().len() == 1);
    user.does(
        [
            WorkCommand::Delete(user.id_of("work 2")),
            WorkCommand::EmptyBin,
        ]
        .map(Work),
    );
    assert!(!user.stored().contains("hero"));
    assert!(
        !user
            .memory
            .computer
            .borrow()
            .files
            .keys()
            .any(|name| name.starts_with(FILES))
    );
    user.drops_zip(&game_zip(&[]));
    assert!(has_its_files(&mut user.reopened()));
}

#[test]
fn everything_opens_whole_on_another_computer_zipped_or_not_and_a_second_time_adds_nothing() {
    let mut user = with_everything();
    user.does([Work(WorkCommand::Delete(user.open(ThingKind::Level)))]);
    let zip = user.saves_everything();
    let contents = |user: &mut User| super::parcel_in(&user.saves_everything());
    let before = contents(&mut user);
    for files in [Bundle::from_iter([("all.zip", &zip)]), unzipped(&zip)] {
        let mut elsewhere = User::new();
        elsewhere.drops_all(files.clone());
        elsewhere.drops_all(files);
        assert!(has_its_files(&mut elsewhere));
        let after = contents(&mut elsewhere.reopened());
        let names = |parcel: &crate::work::Parcel| {
            Vec::from_iter(parcel.things.iter().map(|thing| {
                (
                    thing.name.clone(),
                    thing.in_bin,
                    thing.content.fingerprint(),
                )
            }))
        };
        assert_eq!(
            (names(&after), &after.files, &after.basics),
            (names(&before), &before.files, &before.basics)
        );
    }
    user.drops_zip(&zip);
    assert_eq!(user.app.work().all().len(), 5);
}

#[test]
fn a_kept_moment_opens_at_its_frame() {
    let mut user = with_everything().reopened();
    let moment = user.app.work().of_kind(ThingKind::Moment)[0].id;
    user.does([OpenThing(moment)]);
    assert_eq!(
        (user.app.run().playback().frame(), user.value(Series::X)),
        (10, 670.0)
    );
}

#[test]
fn games_levels_and_moments_get_a_picture_once_they_are_in_view() {
    let mut user = with_everything();
    user.does([Show(Screen::Work)]);
    let mut user = user.reopened();
    let mut pictured = Vec::new();
    for _ in 0..8 {
        user.wait(1);
        let OnShow::Work(view) = user.app.on_show() else {
            panic!("not on My work")
        };
        let things = view
            .things(false)
            .into_iter()
            .filter(|listed| view.picture(listed).is_some());
        pictured = things.map(|listed| listed.thing.kind()).collect();
    }
    pictured.sort();
    assert_eq!(
        (pictured, user.app.rest()),
        (
            vec![ThingKind::Game, ThingKind::Level, ThingKind::Moment],
            None
        )
    );
}

#[test]
fn each_folder_of_a_zip_is_a_game() {
    let mut user = User::new();
    let files = [
        ("stage3/game.py", "A = 3\ndef draw(): pass"),
        ("stage4/game.py", "A = 4\ndef draw(): pass"),
    ];
    user.does([OpenProgram(Box::new(crate::Opening {
        bundle: Bundle::from_iter(files),
        ..Default::default()
    }))]);
    assert_eq!(user.names(), ["stage3", "stage4"]);
}

#[test]
fn undo_on_the_list_takes_back_deleting_and_renaming() {
    let mut user = with_rows(&[0.2]);
    let table = user.open(ThingKind::Table);
    user.does([
        Show(Screen::Work),
        Work(WorkCommand::Rename(table, "Moon".into())),
        Work(WorkCommand::Delete(table)),
        Undo,
    ]);
    assert_eq!(user.names(), ["Moon"]);
    user.does([Undo, Undo]);
    assert_eq!(
        (user.names(), gravities(&user)),
        (vec!["My feel table"], vec![0.2])
    );
}
