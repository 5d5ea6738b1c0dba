//! A pupil's own program: its file, its edits and its run.

use super::User;

use crate::work::Screen;
use crate::{Asked, Command, Dialog, GameCommand, Keep, Opening, Start};
use base::input::Key;
use course::sim::Series;
use course::timeline::Role;
use inspect::debugger::{Moment, Spot};

pub(super) const STAGE_11: &str = include_str!("../../../tests/data/stage-11-by-hand.py");
const PATH: &str = "home/platformer.py";

impl User {
    pub(super) fn with_program(text: &str) -> Self {
        let mut user = Self::new();
        user.writes_on_disk(text);
        let opening = Opening {
            home: Some("home".into()),
            ..Opening::of_text("platformer.py", text)
        };
        user.does([Command::OpenProgram(Box::new(opening))]);
        user
    }

    pub(super) fn asks(&mut self, command: GameCommand) {
        self.does([Command::Game(command)]);
        self.wait(1);
    }

    fn writes_on_disk(&mut self, text: &str) {
        self.memory
            .computer
            .borrow_mut()
            .disk
            .insert(PATH.into(), text.into());
        self.wait(2);
    }

    pub(super) fn on_disk(&self) -> String {
        String::from_utf8(self.memory.computer.borrow().disk[PATH].clone()).unwrap()
    }

    fn unsaved_files(&self) -> usize {
        self.app.desk.game().unwrap().unsaved_files().count()
    }

    pub(super) fn retypes(&mut self, old: &str, new: &str) {
        assert!(self.code().contains(old));
        self.asks(GameCommand::Type(self.code().replace(old, new)));
        self.wait(60);
    }

    pub(super) fn number(&self, path: &str) -> f64 {
        self.value(Series::at_path(path))
    }

    /// Ten frames to the right, and paused.
    fn walks(&mut self) -> usize {
        self.does([Command::Restart]);
        self.holds(Key::D, 12);
        self.does([Command::Seek(10)]);
        self.wait(1);
        self.app.run().playback().frame()
    }
}

#[test]
fn a_slider_changes_the_code_and_replays_with_a_ghost() {
    let mut user = User::with_program(STAGE_11);
    user.walks();
    assert_eq!(user.number("player.x"), 170.0);
    user.sets("MOVE_SPEED", 2.5);
    user.wait(1);
    assert_eq!(
        user.code(),
        STAGE_11.replace("MOVE_SPEED = 5", "MOVE_SPEED = 2.5")
    );
    assert_eq!(user.number("player.x"), 145.0);
    let ghost = user
        .app
        .run()
        .playback()
        .other(Role::Earlier)
        .unwrap()
        .game();
    assert_eq!(ghost.value(Series::at_path("player.x")), Some(170.0));
    user.does([Command::Undo]);
    assert_eq!(
        (user.code(), user.number("player.x"), user.on_disk()),
        (STAGE_11, 170.0, STAGE_11.into())
    );
}

#[test]
fn the_last_good_run_stays_while_the_code_does_not_compile() {
    let mut user = User::with_program(STAGE_11);
    user.walks();
    user.retypes("MOVE_SPEED = 5", "MOVE_SPEED = = 7");
    assert_eq!(
        user.app
            .editor()
            .unwrap()
            .state
            .mistake
            .as_ref()
            .unwrap()
            .line,
        6
    );
    assert_eq!(user.number("player.x"), 170.0);
    user.retypes("= =", "=");
    assert!(user.app.editor().unwrap().state.mistake.is_none());
    assert_eq!(user.number("player.x"), 190.0);
}

#[test]
fn a_crash_keeps_the_keys_and_the_frame_for_when_it_is_mended() {
    let mut user = User::with_program(STAGE_11);
    user.walks();
    user.retypes("player.x += player.vx", "player.x += playr.vx");
    let sight = user.app.editor().unwrap().state.sight.as_ref().unwrap();
    assert_eq!((sight.moment.frame, sight.view.actors.len()), (1, 30));
    assert_eq!(
        sight.play.fault().unwrap().suggestion.as_deref(),
        Some("player")
    );
    user.retypes("playr", "player");
    assert_eq!(
        (user.app.run().playback().frame(), user.number("player.x")),
        (10, 170.0)
    );
}

#[test]
fn an_endless_loop_is_run_in_slices() {
    for (source, frame) in [
        ("while True:\n    a = 1\n", 0),
        ("def update():\n    while True:\n        a = 1\n", 1),
    ] {
        let mut user = User::with_program(source);
        let crash = |user: &User| {
            user.app
                .editor()
                .unwrap()
                .state
                .sight
                .as_ref()?
                .play
                .fault()
                .map(|fault| fault.line)
        };
        let repaints = (0..500).take_while(|_| {
            user.wait(1);
            crash(&user).is_none()
        });
        assert!(repaints.count() > 3);
        assert_eq!(
            (crash(&user), user.app.run().playback().frame()),
            (Some(frame + 1), frame)
        );
    }
}

#[test]
fn a_save_in_another_editor_replays_to_the_same_frame() {
    let mut user = User::with_program(STAGE_11);
    let frame = user.walks();
    user.writes_on_disk(&STAGE_11.replace("MOVE_SPEED = 5", "MOVE_SPEED = 1"));
    assert_eq!(
        (user.app.run().playback().frame(), user.number("player.x")),
        (frame, 130.0)
    );
    assert!(user.unsaved_files() == 0);
    user.does([Command::Undo]);
    assert_eq!((user.code(), user.unsaved_files()), (STAGE_11, 1));
    assert_eq!(user.reopened().code(), STAGE_11);
}

#[test]
fn the_file_changes_only_on_save_and_keeps_its_line_ends() {
    let file = format!("\u{feff}{}", STAGE_11.replace('\n', "\r\n"));
    let mut user = User::with_program(&file);
    user.retypes("GRAVITY = 0.6", "GRAVITY = 2");
    assert_eq!(user.on_disk(), file);
    user.asks(GameCommand::Save);
    assert_eq!(user.on_disk(), file.replace("GRAVITY = 0.6", "GRAVITY = 2"));
    assert!(user.unsaved_files() == 0 && user.app.editor().unwrap().state.clash.is_none());
}

#[test]
fn a_file_that_changed_on_both_sides_is_asked_about() {
    let ours = STAGE_11.replace("GRAVITY = 0.6", "GRAVITY = 2");
    let theirs = STAGE_11.replace("TILE_H = 30", "TILE_H = 31");
    let both = ours.replace("TILE_H = 30", "TILE_H = 31");
    for (keep, kept) in [
        (Keep::Mine, &ours),
        (Keep::Theirs, &theirs),
        (Keep::Both, &both),
    ] {
        let mut user = User::with_program(STAGE_11);
        user.retypes("GRAVITY = 0.6", "GRAVITY = 2");
        user.writes_on_disk(&theirs);
        user.asks(GameCommand::Save);
        assert_eq!((user.code(), user.on_disk()), (&ours[..], theirs.clone()));
        user.asks(GameCommand::Settle(keep));
        user.asks(GameCommand::Save);
        assert_eq!((user.code(), &user.on_disk()), (&kept[..], kept));
    }
}

#[test]
fn edits_outlast_the_window_and_another_program() {
    let mut user = User::with_program(STAGE_11);
    user.retypes("GRAVITY = 0.6", "GRAVITY = 2");
    user.drops("other.py", "GRAVITY = 7\n");
    let mut again = user.reopened();
    assert_eq!(
        (again.app.screen(), again.number("GRAVITY")),
        (Screen::Game, 7.0)
    );
    again.does([Command::OpenThing(again.id_of("platformer"))]);
    assert_eq!((again.number("GRAVITY"), again.unsaved_files()), (2.0, 1));
}

#[test]
fn two_windows_typing_in_different_places_both_count() {
    let mut first = User::with_program(STAGE_11);
    let mut second = first.reopened();
    first.asks(GameCommand::Type(
        STAGE_11.replace("GRAVITY = 0.6", "GRAVITY = 2"),
    ));
    second.retypes("TILE_H = 30", "TILE_H = 31");
    first.wait(60);
    assert_eq!(
        [first.number("GRAVITY"), first.number("TILE_H")],
        [2.0, 31.0]
    );
}

#[test]
fn a_link_carries_the_code_the_keys_and_the_moment() {
    let mut user = User::with_program(STAGE_11);
    user.walks();
    user.sets("MOVE_SPEED", 3.0);
    user.does([Command::LineBack, Command::Share]);
    let Some(Dialog::Share(link)) = user.app.dialog().cloned() else {
        panic!("no link")
    };
    let mut friend = User::new();
    friend.does([Command::OpenLink(link)]);
    friend.wait(2);
    assert_eq!(
        (friend.code(), friend.number("player.x")),
        (user.code(), 150.0)
    );
    assert_eq!(
        friend.app.run().playback().line(),
        user.app.run().playback().line()
    );
    assert_eq!(
        friend
            .app
            .editor()
            .and_then(|editor| editor.program)
            .unwrap()
            .home,
        None
    );
}

#[test]
fn another_screen_does_not_lose_the_recording() {
    let mut user = User::with_program(STAGE_11);
    user.walks();
    user.does([Command::Show(Screen::Lesson)]);
    assert!(user.app.run().playback().game().scene().program().is_none());
    user.does([Command::Show(Screen::Game)]);
    assert_eq!(
        (user.app.run().playback().frame(), user.number("player.x")),
        (10, 170.0)
    );
}

#[test]
fn the_courses_listing_plays_the_same_here() {
    let mut user = User::new();
    user.does([super::stage("11")]);
    user.holds(Key::D, 50);
    let inputs = user.app.run().playback().run().inputs().to_vec();
    let place = [Series::X, Series::Y].map(|series| user.value(series));
    user.does([Command::EditListing]);
    user.asks(GameCommand::Show(Start {
        frame: inputs.len(),
        inputs,
        plays_there: true,
        ..Start::default()
    }));
    user.wait(90);
    assert_eq!([user.number("player.x"), user.number("player.y")], place);
}

#[test]
fn the_main_file_is_picked_and_can_be_changed() {
    let mut user = User::new();
    let files = [
        ("g/settings.py", "SPEED = 3"),
        ("g/game.py", "from settings import *\ndef draw(): pass"),
        ("g/old.py", "A = 1"),
    ];
    let mut gatherer = bundle::Gatherer::default();
    files
        .iter()
        .for_each(|(name, text)| gatherer.add(name, text.as_bytes()));
    user.does([Command::OpenProgram(Box::new(Opening {
        bundle: gatherer.finish(),
        ..Opening::default()
    }))]);
    user.sets("SPEED", 4.0);
    assert_eq!(
        (
            user.app
                .editor()
                .and_then(|editor| editor.program)
                .unwrap()
                .main
                .as_str(),
            user.number("SPEED")
        ),
        ("game.py", 4.0)
    );
    user.does([Command::RunFile("old.py".into())]);
    assert_eq!(user.number("A"), 1.0);
}

/// Whatever is asked, in whatever order, the file on disk stays as it was and everything can be undone.
#[test]
fn a_monkey_does_no_harm() {
    let mut user = User::with_program(STAGE_11);
    let mut chance = rand_mt::Mt::new(14);
    let mut pick = |count: usize| chance.next_u32() as usize % count;
    let lines = STAGE_11.lines().count();
    for _ in 0..200 {
        let sight = user.app.editor().unwrap().state.sight.as_ref();
        let moment = sight.map_or(
            Moment {
                frame: 0,
                step: None,
            },
            |sight| sight.moment,
        );
        let reads = sight
            .and_then(|sight| sight.trace.ran(moment.step?))
            .map_or(&[][..], |ran| &ran.reads);
        let game = Command::Game;
        let command = match pick(16) {
            0 => Command::PlayOrPause,
            1 => Command::Seek(pick(90)),
            2 => [
                Command::LineOn,
                Command::LineBack,
                Command::FrameOn,
                Command::Restart,
            ][pick(4)]
            .clone(),
            3 => game([GameCommand::StepOver, GameCommand::StepBackOver][pick(2)].clone()),
            4 => game(GameCommand::GoTo(Moment {
                frame: pick(3),
                step: Some(pick(500)),
            })),
            5 => game(GameCommand::ClickNumber(pick(lines + 3))),
            6 => game(GameCommand::WhyNot(Spot {
                file: 0,
                line: 1 + pick(lines),
            })),
            7 => game(
                [
                    GameCommand::Back,
                    GameCommand::CloseAnswer,
                    GameCommand::ForgetGhost,
                ][pick(3)]
                .clone(),
            ),
            8 => game(GameCommand::PickActor([pick(800) as f64, 580.0])),
            9 => Command::SetConstants(vec![("GRAVITY".into(), pick(9) as f64)]),
            10 => {
                let mut kept: Vec<_> = STAGE_11.lines().collect();
                kept.remove(pick(lines));
                game(GameCommand::Type(kept.join("\n")))
            }
            11 => Command::Press(Key::D),
            _ => match reads.get(pick(reads.len().max(1))) {
                Some(read) => game(GameCommand::Why(Asked {
                    label: read.label.clone(),
                    target: read.target,
                    moment,
                    tick: read.at,
                })),
                None => Command::LineBack,
            },
        };
        user.does([command]);
        user.wait(pick(3));
    }
    while user.app.can(&Command::Undo) {
        user.does([Command::Undo]);
    }
    user.does([Command::Seek(0)]);
    assert_eq!(
        (user.code(), user.on_disk(), user.number("GRAVITY")),
        (STAGE_11, STAGE_11.into(), 0.6)
    );
}

#[test]
fn a_renamed_player_is_followed_by_his_new_name() {
    let mut user = User::with_program(STAGE_11);
    user.wait(2);
    user.retypes("player", "ninja");
    let followed = &user.app.editor().unwrap().state.followed;
    assert_eq!(followed.as_deref(), Some("ninja"));
}

#[test]
fn a_picture_that_folder_offers_is_known_from_the_crash() {
    let mut user = User::new();
    user.does([Command::NewGame(None)]);
    user.wait(2);
    let missed = |user: &User| {
        let sight = user.app.editor().unwrap().state.sight.as_ref().unwrap();
        sight.play.fault().map(course::art::Sprite::missed_by)
    };
    user.retypes("\"player\"", "\"dragon\"");
    assert_eq!(missed(&user), Some(None));
    user.retypes("dragon", "platform1");
    assert_eq!(missed(&user), Some(Some(course::art::Sprite::Tile)));
}

#[test]
fn pasting_nothing_makes_no_game() {
    let mut user = User::new();
    assert!(user.app.open_pasted(" ").is_err());
    assert!(user.app.desk.game().is_none());
}

#[test]
fn a_name_that_is_taken_gets_one_number() {
    let mut user = User::new();
    for name in [
        "My game",
        "My game",
        "My game 2",
        "Stage 11",
        "Stage 11",
        "Stage 11 (2)",
    ] {
        let thing = crate::work::Thing::blank(crate::work::ThingKind::Level).unwrap();
        let id = user.app.desk.show_new(thing.copy(name));
        user.app.desk.work.join(id);
    }
    assert_eq!(
        user.names(),
        [
            "My game",
            "My game 2",
            "My game 3",
            "Stage 11",
            "Stage 11 (2)",
            "Stage 11 (3)"
        ]
    );
}

#[test]
fn what_a_game_is_checked_against_is_kept_with_it() {
    let mut user = User::with_program(STAGE_11);
    let homework = user.app.desk.catalogue.homeworks[0].clone();
    user.does([Command::Check(crate::CheckCommand::SetHomework(
        homework.clone(),
    ))]);
    let mut later = user.reopened();
    later.wait(2);
    let list = &later.app.editor().unwrap().state.checklist;
    assert_eq!(list.homework, Some(homework));
}
