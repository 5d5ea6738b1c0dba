//! Teaching a skeleton.

use super::{User, link, stage};
use crate::{Command, LearnCommand::*, Mode, Outgoing};
use base::input::{Key, Keys};
use course::learn::{Action, Sensor, sheet};
use course::sim::Platformer;

const MINUTE: usize = 3600;
const HEADINGS: &str = "floor_ahead,wall_ahead,player_ahead,player_above,action\n";
const BETWEEN_WALLS: &str = "1,0,5,0,walk\n1,1,5,0,turn\n";

impl User {
    fn at_the_skeleton() -> Self {
        let mut user = Self::new();
        user.does([stage("learn")]);
        user
    }

    fn learns(&mut self, command: crate::LearnCommand) {
        self.does([Command::Learn(command)]);
    }

    /// For so many frames of real time, pressing Space `delay` frames after each edge or wall is reached.
    fn teaches(&mut self, frames: usize, delay: usize) {
        self.learns(Teach);
        let mut blocked_for = 0;
        for _ in 0..frames {
            let is_clear = self.app.run().decision().senses.is_clear();
            blocked_for = if is_clear { 0 } else { blocked_for + 1 };
            if blocked_for == delay {
                self.does([Command::Press(Key::Space)]);
            }
            self.wait(1);
            self.app.apply(Command::Release);
        }
    }

    fn falls(&self) -> u32 {
        self.app
            .run()
            .playback()
            .game()
            .scene()
            .platformer()
            .unwrap()
            .tally
            .falls
    }

    fn drops_examples(&mut self, rows: &str) {
        self.drops("examples.csv", &format!("{HEADINGS}{rows}"));
    }

    /// Each skeleton must stay on its ledge, and still be walking all of it at the end.
    fn assert_patrols(&mut self) {
        self.learns(LetGo);
        let mut game = Platformer::new(self.app.run().setup());
        let homes = game.monsters.clone();
        let mut reach = vec![(f64::MAX, f64::MIN); homes.len()];
        for frame in 0..10_000 {
            game.step(Keys::new(), &mut ());
            for ((monster, home), (left, right)) in game.monsters.iter().zip(&homes).zip(&mut reach)
            {
                assert_eq!(monster.body.top, home.body.top, "frame {frame}");
                if frame > 9500 {
                    *left = left.min(monster.body.left);
                    *right = right.max(monster.body.right());
                }
            }
        }
        assert_eq!(reach, [(160.0, 460.0), (560.0, 800.0), (440.0, 680.0)]);
    }
}

#[test]
fn a_minute_of_teaching_patrols_ledges_that_it_never_saw() {
    let mut user = User::at_the_skeleton();
    user.teaches(MINUTE, 50);
    user.assert_patrols();
    for sensor in [Sensor::PlayerAhead, Sensor::PlayerAbove] {
        user.does([Command::ToggleSensor(sensor)]);
    }
    user.assert_patrols();
    user.reopened().assert_patrols();
}

#[test]
fn late_key_presses_teach_it_as_well_when_the_game_does_not_stop() {
    let mut user = User::at_the_skeleton();
    user.learns(ToggleAsking);
    user.teaches(MINUTE / 4, 20);
    assert!(user.app.desk.examples().len() < 50);
    user.assert_patrols();
}

#[test]
fn a_fall_is_found_and_one_correction_mends_it_until_it_is_undone() {
    let mut user = User::at_the_skeleton();
    user.drops_examples(BETWEEN_WALLS);
    user.wait(120);
    assert_eq!(user.falls(), 2);
    user.learns(FindMistake);
    let decision = user.app.run().decision();
    assert!(!decision.senses.has_floor());
    assert_eq!(
        (user.app.run().playback().frame(), decision.action),
        (68, Some(Action::Walk))
    );
    user.learns(Show(Action::Turn));
    assert_eq!(user.app.run().decision().action, Some(Action::Turn));
    user.assert_patrols();
    user.does([Command::Undo]);
    user.wait(120);
    assert_eq!(user.falls(), 2);
}

#[test]
fn the_race_and_its_long_test_count_falls_for_the_model_and_none_for_the_rule() {
    let mut user = User::at_the_skeleton();
    user.drops_examples(BETWEEN_WALLS);
    user.learns(Race);
    user.learns(Test);
    while user.app.run().playback().is_catching_up() {
        user.wait(1);
    }
    let playback = user.app.run().playback();
    let rule = playback
        .partner()
        .unwrap()
        .game()
        .scene()
        .platformer()
        .unwrap()
        .tally;
    assert_eq!((playback.frame(), rule.falls), (10_000, 0));
    assert!(user.falls() > 100 && rule.turns > 200);
}

#[test]
fn a_class_pools_its_files_and_a_bad_or_repeated_one_is_named() {
    let mut user = User::new();
    user.drops_examples(BETWEEN_WALLS);
    assert!(user.app.run().can_teach);
    user.drops_examples("0,0,9,0,turn\n");
    user.drops_examples(BETWEEN_WALLS);
    assert!(user.notice().contains("You have these examples already"));
    user.drops_examples("0,0,far,0,turn\n");
    assert!(
        user.notice()
            .contains("Line 2: player_ahead needs a number")
    );
    user.does([Command::SaveExamples]);
    let Some(Outgoing::File(_, bytes)) = user.memory.computer.borrow_mut().delivered.take() else {
        panic!("no file was saved")
    };
    assert_eq!(
        bytes,
        format!("{HEADINGS}{BETWEEN_WALLS}0,0,9,0,turn\n").as_bytes()
    );
}

#[test]
fn two_windows_keep_each_others_examples_and_reset_keeps_them_all() {
    let mut first = User::at_the_skeleton();
    let mut second = first.reopened();
    first.drops_examples(BETWEEN_WALLS);
    second.drops_examples("0,0,9,0,turn\n");
    first.does([Command::SetDepth(1)]);
    first.does([Command::Reset]);
    second.wait(40);
    first.wait(40);
    assert_eq!(first.app.desk.examples().len(), 3);
    assert!(!first.app.run().is_setup_changed());
    first.assert_patrols();
}

#[test]
fn a_link_shared_in_mid_drive_has_the_model_and_leaves_my_examples_alone() {
    let mut teacher = User::at_the_skeleton();
    // In tests every computer counts its ids from 1, so this uses the first ones up.
    teacher.drops_examples(&BETWEEN_WALLS.repeat(5));
    teacher.learns(DeleteAll);
    teacher.teaches(400, 5);
    teacher.does([Command::Share, Command::CopyLink]);
    assert_eq!(teacher.app.run().learning_mode(), Mode::LetGo);
    let address = teacher.memory.computer.borrow().clipboard.clone();
    let mut pupil = User::at_the_skeleton();
    pupil.drops_examples(BETWEEN_WALLS);
    pupil.does([link(&address)]);
    assert_eq!(
        sheet::write(&pupil.app.run().teaching().examples),
        sheet::write(teacher.app.desk.examples())
    );
    pupil.does([Command::CloseMoment]);
    assert_eq!(pupil.app.run().teaching().examples.len(), 2);
    pupil.does([link(&address)]);
    pupil.drops_examples("0,0,9,0,turn\n");
    assert_eq!(pupil.names(), ["Examples from a link", "My examples"]);
    assert_eq!(
        pupil.app.desk.examples().len(),
        teacher.app.desk.examples().len() + 1
    );
}

#[test]
fn play_is_no_answer_to_what_now() {
    let mut user = User::at_the_skeleton();
    user.learns(Teach);
    user.wait(400);
    let frame = user.app.run().playback().frame();
    user.does([Command::PlayOrPause]);
    user.wait(100);
    assert!(user.app.run().is_asking());
    assert_eq!(user.app.run().playback().frame(), frame);
    let mut examples = user.app.desk.examples().iter();
    assert!(examples.all(|example| example.senses.is_clear()));
}

#[test]
fn a_skeleton_that_walks_into_a_wall_for_ever_loses_the_race() {
    let mut user = User::at_the_skeleton();
    let mut result_with = |rows: &str| {
        user.drops_examples(rows);
        user.learns(Race);
        assert_eq!(user.app.run().race_result(), None);
        user.learns(Test);
        while user.app.run().playback().is_catching_up() {
            user.wait(1);
        }
        user.app.run().race_result().unwrap()
    };
    assert_eq!(
        result_with("1,0,5,0,walk\n0,0,5,0,turn\n"),
        "The rule wins. Your model had no falls, and 1 stuck."
    );
    assert!(result_with("1,1,5,0,turn\n").starts_with("A draw"));
}
