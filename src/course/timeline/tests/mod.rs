mod costly_game;
mod program;

use std::task::Poll;

use proptest::prelude::*;

use super::clock::Clock;
use super::*;
use crate::sim::tests::{any_keys, any_platformer, course_keys, stage};
use crate::sim::{Bug, Edit, Feature, Knob, Series, Stmt};
use base::input::{Key, Keys};
use testing::seeded;

const FRAME: f64 = 1.0 / 60.0;

fn playing(id: &str) -> Playback {
    let mut playback = Playback::new(Run::of_keys(&stage(id), []));
    playback.play();
    playback
}

fn play(playback: &mut Playback, frames: usize, held: Keys) {
    (0..frames).for_each(|_| {
        playback.tick(
            FRAME,
            &mut Controls {
                held: held.into(),
                tapped: Keys::new(),
            },
        )
    });
}

/// The run from its setup, keys and edits alone, with no snapshots.
fn straight_replay(run: &Run, edits: &[(usize, Edit)], last: usize) -> AnyGame {
    let mut game = new_game(&run.start().setup().unwrap());
    for frame in 0..=last {
        if frame > 0 {
            game.finish_step(run.inputs()[frame - 1]);
        }
        edits
            .iter()
            .filter(|(at, _)| *at == frame)
            .for_each(|(_, edit)| game.course_mut().unwrap().edit(edit));
    }
    game
}

fn in_sync(playback: &mut Playback, edits: &[(usize, Edit)]) -> bool {
    let bits = |game: &dyn Game| {
        Series::all(4)
            .map(|series| game.value(series).map(f64::to_bits))
            .collect::<Vec<_>>()
    };
    if playback.line().is_some() {
        playback.step_frame(Default::default());
    }
    bits(playback.game()) == bits(&*straight_replay(playback.run(), edits, playback.frame()))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_mix_of_commands_ends_in_the_bits_of_a_straight_replay(
        setup in any_platformer(),
        commands in prop::collection::vec((0..10, 0..400_usize), 1..30),
    ) {
        let mut playback = Playback::new(Run::of_keys(&setup, []));
        for (command, n) in commands {
            let keys = course_keys(n as u8);
            match command {
                0 | 1 => {
                    playback.play();
                    play(&mut playback, n, if command == 0 { keys } else { Keys::new() });
                }
                2 => playback.seek(n),
                3 => playback.change(&[Edit::Set(Knob::Gravity, n as f64 / 100.0)]),
                4 => playback.change(&[Edit::Set(Knob::MonsterSpeed, (n % 7) as f64)]),
                5 => playback.change(&[Edit::Feature(Feature::Monsters, n % 2 == 0)]),
                6 => playback.change(&[Edit::Bug(Bug::NoVyReset, n % 2 == 0)]),
                7 => (0..n % 90).for_each(|_| playback.step_line(keys.into())),
                8 => (0..n % 90).for_each(|_| playback.step_line_back()),
                _ => playback.play(),
            }
        }
        let edits = playback.run().edits().to_vec();
        prop_assert!(in_sync(&mut playback, &edits));
        let again = Recording::of(playback.run()).unwrap().to_run().unwrap().finished();
        prop_assert!((0..=again.last_frame()).all(|frame| again.events_at(frame) == playback.run().events_at(frame)));
    }

    #[test]
    fn keys_survive_being_written_as_a_script(keys in any_keys(20)) {
        let script: Script = Script::of(&keys).to_string().parse().unwrap();
        prop_assert_eq!(script.frames().take(keys.len()).collect::<Vec<_>>(), keys);
    }
}

#[test]
fn the_sync_check_catches_a_change_that_is_one_frame_late() {
    let mut playback = playing("04");
    play(&mut playback, 5, Keys::new());
    playback.change(&[Edit::Set(Knob::Gravity, 0.2)]);
    play(&mut playback, 5, Keys::new());
    assert!(in_sync(
        &mut playback,
        &[(5, Edit::Set(Knob::Gravity, 0.2))]
    ));
    assert!(!in_sync(
        &mut playback,
        &[(6, Edit::Set(Knob::Gravity, 0.2))]
    ));
}

#[test]
fn a_second_is_sixty_steps_at_any_refresh_rate_and_a_stall_is_not_caught_up() {
    for hertz in [30, 60, 75, 144] {
        let mut clock = Clock::default();
        assert_eq!(
            (0..hertz * 10)
                .map(|_| clock.steps_due(1.0 / f64::from(hertz), 60.0))
                .sum::<usize>(),
            600
        );
    }
    assert_eq!(Clock::default().steps_due(3.0, 60.0), 1);
}

#[test]
fn a_tap_between_two_steps_is_not_lost() {
    let mut playback = playing("03");
    let mut input = Controls {
        held: Default::default(),
        tapped: Key::D.into(),
    };
    playback.speed = 0.05;
    (0..60).for_each(|_| playback.tick(FRAME, &mut input));
    assert_eq!(playback.game().value(Series::X), Some(605.0));
}

#[test]
fn a_change_while_paused_replays_the_whole_run_and_keeps_the_earlier_one() {
    let mut playback = playing("06");
    play(&mut playback, 50, Keys::new());
    playback.pause();
    for gravity in [0.4, 0.2] {
        playback.change(&[Edit::Set(Knob::Gravity, gravity)]);
    }
    let landing = |run: &Run| run.find(0..=100, Event::Landed.into());
    assert_eq!(
        (
            landing(playback.run()),
            landing(&playback.other(Role::Earlier).unwrap().run)
        ),
        (Some(67), Some(40))
    );
}

#[test]
fn line_steps_show_him_inside_the_tile_and_then_pushed_out() {
    let mut playback = playing("06");
    playback.breakpoints = vec![Stmt::Land.into()];
    play(&mut playback, 100, Keys::new());
    assert_eq!(
        (playback.frame(), playback.game().value(Series::Depth)),
        (40, Some(0.0))
    );
    playback.step_line_back();
    assert_eq!(
        playback.game().value(Series::Depth).map(f64::round),
        Some(13.0)
    );
}

#[test]
fn an_endless_fall_is_replayed_once_the_cap_has_shown() {
    let mut playback = playing("04");
    play(&mut playback, 60, Keys::new());
    assert_eq!(playback.state(), State::Playing);
    play(&mut playback, 60, Keys::new());
    assert!(playback.state() == State::Looping { from: 0 } && playback.frame() < 60);
}

#[test]
fn a_full_recording_pauses_and_keeps_its_first_frame() {
    let mut playback = Playback::new(Run::scripted(
        &stage("03"),
        &"d:1".parse().unwrap(),
        MOST_FRAMES - 2,
    ));
    playback.seek(MOST_FRAMES);
    playback.play();
    play(&mut playback, 10, Key::A.into());
    assert!(playback.is_full() && !playback.is_playing() && playback.run().bytes() < 50_000_000);
    assert_eq!(playback.run().game_at(1).value(Series::X), Some(605.0));
}

#[test]
fn the_first_difference_names_the_frame_and_the_line() {
    let correct = Run::scripted(&stage("11b"), &Script::default(), 60);
    let broken = correct.with_edits(&[Edit::Bug(Bug::ProbeSwapped, true)]);
    let search =
        |a: &Run, b: &Run| compare::DifferenceSearch::new(a, b, 60).advance(a, b, Budget::ENDLESS);
    let Poll::Ready(Some(found)) = search(&broken, &correct) else {
        panic!("they differ")
    };
    assert_eq!(
        (found.frame, found.line.unwrap().id),
        (12, Stmt::Toes.into())
    );
    assert_eq!(search(&correct, &correct), Poll::Ready(None));
}

#[test]
fn a_difference_too_small_to_see_is_passed_over_until_it_shows() {
    let usual = Run::scripted(&stage("04"), &Script::default(), 60);
    let heavier = usual.with_edits(&[Edit::Set(Knob::Gravity, 0.6001)]);
    let found = compare::DifferenceSearch::new(&usual, &heavier, 60).advance(
        &usual,
        &heavier,
        Budget::ENDLESS,
    );
    assert_eq!(found.map(|found| found.unwrap().frame), Poll::Ready(10));
    assert_eq!(compare::first_unequal_frame(&usual, &heavier, 60), Some(1));
}
