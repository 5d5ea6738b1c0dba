//! The timings behind `docs/developers/figures.md`.

mod check;
mod class;
mod my_game;
mod own_course;
mod program;
mod window;
mod work;

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use base::input::{Key, Keys};
use course::feel::{FeelMap, Shade};
use course::learn::{Action, Example, Examples, MOST_DEPTH, Senses, Sensors, Teaching};
use course::level::Review;
use course::sim::{Edit, FRAMES_PER_SECOND, Knob, Platformer, Row, Setup};
use course::stage::Catalogue;
use course::timeline::{Playback, Run};

const MINUTE: usize = 60 * FRAMES_PER_SECOND;

/// The median, in milliseconds.
fn time<T>(repeats: usize, mut work: impl FnMut(usize) -> T) -> f64 {
    let once = |repeat| {
        let start = Instant::now();
        black_box(work(repeat));
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..repeats).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[repeats / 2]
}

/// Walking to and fro, and jumping now and then. `tests/pgzero/speed.py` plays the same keys.
fn busy_keys(frames: usize) -> Vec<Keys> {
    let keys = |frame: usize| {
        let walk = if frame % 200 < 110 { Key::D } else { Key::A };
        if frame.is_multiple_of(45) {
            walk | Key::Space
        } else {
            walk.into()
        }
    };
    (0..frames).map(keys).collect()
}

/// Actions by chance, which make the largest tree.
fn noisy_examples(count: u32) -> Examples {
    let mut chance = rand_mt::Mt::new(1);
    let mut below = |limit: u32| chance.next_u32() % limit;
    let example = |id| Example {
        id,
        senses: Senses([2, 2, 800, 600].map(|limit| below(limit).into())),
        action: Action::ALL[below(3) as usize],
    };
    Vec::from_iter((0..count).map(example)).into()
}

fn main() -> io::Result<()> {
    platlab::embedded::provide();
    let mut out = io::stdout();
    let setup = Catalogue::built_in().stage_or_first("11").setup.clone();
    let recorded = |minutes| Run::of_keys(&setup, busy_keys(minutes * MINUTE));
    let mut print = |name: &str, value: f64| writeln!(out, "{name}\t{value:.3}");

    let mut own_rows = my_game::rows(&busy_keys(10 * MINUTE));
    own_rows.extend(check::rows());
    own_rows.extend(own_course::rows());
    own_rows.extend(work::rows()?);
    own_rows.extend(class::rows()?);
    let keys = busy_keys(1_000_000);
    let million = time(9, |_| {
        let mut game = Platformer::new(&setup);
        keys.iter().for_each(|&keys| game.step(keys, &mut ()));
        game
    });
    print("core, million frames a second", 1000.0 / million)?;

    let ten_minutes = recorded(10);
    print(
        "replay of 10 minutes, ms",
        time(21, |i| {
            ten_minutes
                .with_edits(&[Edit::Set(Knob::Gravity, 0.5 + i as f64 / 100.0)])
                .finished()
        }),
    )?;
    let mut hour = Playback::new(recorded(60));
    print("seek in an hour, ms", time(201, |i| hour.seek(i * 1061)))?;
    let slider = |i| hour.change(&[Edit::Set(Knob::Gravity, 0.5 + i as f64 / 100.0)]);
    print(
        "a slider move in an hour, first slice, ms",
        time(21, slider),
    )?;
    print("an hour's recording, MB", recorded(60).bytes() as f64 / 1e6)?;
    for minutes in [1, 60] {
        let mut frame = window::busiest_frame(&recorded(minutes));
        print(
            &format!("window frame after {minutes} min, ms"),
            time(301, |_| frame()),
        )?;
    }

    let mut keystroke = window::keystroke();
    print("a keystroke in 2,000 lines, ms", time(41, |_| keystroke()))?;

    let review = |setup: &Setup| Review::start(setup).search.advance(usize::MAX);
    print(
        "check of the course's level, ms",
        time(9, |_| review(&setup)),
    )?;
    let mut harder = setup.clone();
    harder.level.rows.push(Row {
        x: 680.0,
        y: 60.0,
        tiles: 1,
    });
    print(
        "the same with a ledge out of reach, ms",
        time(3, |_| review(&harder)),
    )?;
    let crowd = (0..63).map(|i| Row {
        x: f64::from(i * 137 % 760),
        y: f64::from(130 + i * 53 % 400),
        tiles: 1,
    });
    harder.level.rows.extend(crowd);
    print(
        "first slice with ten times the platforms, ms",
        time(9, |_| Review::start(&harder).search.advance(40_000)),
    )?;
    print(
        "feel map, ms",
        time(5, |_| {
            FeelMap::new(Shade::ClearsPit, setup.tuning).advance(usize::MAX)
        }),
    )?;
    let examples = noisy_examples(10_000);
    let train = |_| {
        let teaching = Teaching::default().changed(|new| {
            new.examples = examples.clone();
            new.sensors = Sensors::all();
            new.depth = MOST_DEPTH;
        });
        teaching.model().own_score
    };
    print(
        "training and scoring on 10,000 examples, ms",
        time(21, train),
    )?;
    let mut rows = program::rows().into_iter().chain(own_rows);
    rows.try_for_each(|(name, value)| print(name, value))
}
