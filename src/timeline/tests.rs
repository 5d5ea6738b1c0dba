use proptest::prelude::*;

use super::clock::Clock;
use super::*;
use crate::sim::tests::{any_keys, any_platformer, seeded, stage};
use crate::sim::{Bug, Edit, Feature, Game, Key, Keys, Knob, Series, Stmt};

const FRAME: f64 = 1.0 / 60.0;

fn playing(id: &str) -> Deck {
    let mut deck = Deck::new(Run::new(stage(id), Vec::new(), Vec::new()));
    deck.play();
    deck
}

fn play(deck: &mut Deck, frames: usize, held: Keys) {
    (0..frames).for_each(|_| {
        deck.tick(
            FRAME,
            &mut Input {
                held,
                tapped: Keys::new(),
            },
        )
    });
}

/// The run from its setup, keys and edits alone, with no snapshots.
fn straight_replay(run: &Run, edits: &[(usize, Edit)], last: usize) -> Game {
    let mut game = Game::new(run.setup());
    for frame in 0..=last {
        if frame > 0 {
            game.step(run.keys()[frame - 1], &mut ());
        }
        edits
            .iter()
            .filter(|(at, _)| *at == frame)
            .for_each(|(_, edit)| game.edit(edit));
    }
    game
}

fn in_sync(deck: &mut Deck, edits: &[(usize, Edit)]) -> bool {
    let bits = |game: &Game| {
        Series::all(4)
            .map(|series| game.value(series).map(f64::to_bits))
            .collect::<Vec<_>>()
    };
    if deck.line().is_some() {
        deck.step_frame(Keys::new());
    }
    bits(deck.game()) == bits(&straight_replay(deck.run(), edits, deck.frame()))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_mix_of_commands_ends_in_the_bits_of_a_straight_replay(
        setup in any_platformer(),
        commands in prop::collection::vec((0..10, 0..400_usize), 1..30),
    ) {
        let mut deck = Deck::new(Run::new(setup, Vec::new(), Vec::new()));
        for (command, n) in commands {
            let keys = Keys::from_u8_truncated(n as u8 % 32);
            match command {
                0 | 1 => {
                    deck.play();
                    play(&mut deck, n, if command == 0 { keys } else { Keys::new() });
                }
                2 => deck.seek(n),
                3 => deck.change(Edit::Set(Knob::Gravity, n as f64 / 100.0)),
                4 => deck.change(Edit::Set(Knob::MonsterSpeed, (n % 7) as f64)),
                5 => deck.change(Edit::Feature(Feature::Monsters, n % 2 == 0)),
                6 => deck.change(Edit::Bug(Bug::NoVyReset, n % 2 == 0)),
                7 => (0..n % 90).for_each(|_| deck.step_line(keys)),
                8 => (0..n % 90).for_each(|_| deck.step_line_back()),
                _ => deck.play(),
            }
        }
        let edits = deck.run().edits().to_vec();
        prop_assert!(in_sync(&mut deck, &edits));
        let again = Recording::of(deck.run()).to_run().unwrap();
        prop_assert!((0..=again.last_frame()).all(|frame| again.events_at(frame) == deck.run().events_at(frame)));
    }

    #[test]
    fn keys_survive_being_written_as_a_script(keys in any_keys(20)) {
        let script: Script = Script::of(&keys).to_string().parse().unwrap();
        prop_assert_eq!(script.frames().take(keys.len()).collect::<Vec<_>>(), keys);
    }
}

#[test]
fn the_sync_check_catches_a_change_that_is_one_frame_late() {
    let mut deck = playing("04");
    play(&mut deck, 5, Keys::new());
    deck.change(Edit::Set(Knob::Gravity, 0.2));
    play(&mut deck, 5, Keys::new());
    assert!(in_sync(&mut deck, &[(5, Edit::Set(Knob::Gravity, 0.2))]));
    assert!(!in_sync(&mut deck, &[(6, Edit::Set(Knob::Gravity, 0.2))]));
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
    let (mut deck, mut input) = (
        playing("03"),
        Input {
            held: Keys::new(),
            tapped: Key::D.into(),
        },
    );
    deck.speed = 0.05;
    (0..60).for_each(|_| deck.tick(FRAME, &mut input));
    assert_eq!(deck.game().value(Series::X), Some(605.0));
}

#[test]
fn a_change_while_paused_replays_the_whole_run_and_leaves_a_ghost() {
    let mut deck = playing("06");
    play(&mut deck, 50, Keys::new());
    deck.pause();
    for gravity in [0.4, 0.2] {
        deck.change(Edit::Set(Knob::Gravity, gravity));
    }
    let landing = |run: &Run| run.find(0..=100, Event::Landed.into());
    assert_eq!(
        (
            landing(deck.run()),
            landing(&deck.rival(Role::Ghost).unwrap().run)
        ),
        (Some(67), Some(40))
    );
}

#[test]
fn line_steps_show_him_inside_the_tile_and_then_pushed_out() {
    let mut deck = playing("06");
    deck.breakpoints = Stmt::Land.into();
    play(&mut deck, 100, Keys::new());
    assert_eq!(
        (deck.frame(), deck.game().value(Series::Depth)),
        (40, Some(0.0))
    );
    deck.step_line_back();
    assert_eq!(deck.game().value(Series::Depth).map(f64::round), Some(13.0));
}

#[test]
fn an_endless_fall_is_replayed_once_the_cap_has_shown() {
    let mut deck = playing("04");
    play(&mut deck, 60, Keys::new());
    assert!(!deck.is_replay());
    play(&mut deck, 60, Keys::new());
    assert!(deck.is_replay() && deck.frame() < 60);
}

#[test]
fn a_full_recording_pauses_and_keeps_its_first_frame() {
    let mut deck = Deck::new(Run::scripted(
        &stage("03"),
        &"d:1".parse().unwrap(),
        MOST_FRAMES - 2,
    ));
    deck.seek(MOST_FRAMES);
    deck.play();
    play(&mut deck, 10, Key::A.into());
    assert!(deck.is_full() && !deck.is_playing() && deck.run().bytes() < 50_000_000);
    assert_eq!(deck.run().game_at(1).value(Series::X), Some(605.0));
}

#[test]
fn the_first_difference_names_the_frame_and_the_line() {
    let correct = Run::scripted(&stage("11b"), &Script::default(), 60);
    let broken = correct.with_edit(Edit::Bug(Bug::ProbeSwapped, true));
    let found = compare::first_difference(&broken, &correct, 60).unwrap();
    assert_eq!(
        (
            found.frame,
            broken.moments(12).lines[found.line.unwrap()].report.stmt
        ),
        (12, Stmt::ToesRight)
    );
    assert_eq!(compare::first_difference(&correct, &correct, 60), None);
}
