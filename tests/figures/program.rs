//! The timings of a pupil's own program, for `docs/developers/figures.md`.

use std::hint::black_box;
use std::time::Instant;

use pgzero::paint::paint_window;
use pgzero::{Hold, InputEvent, InputScript, KeyCode, Program, ZeroGame};

const STAGE_11: &str = include_str!("../data/stage-11-by-hand.py");
const SPARKS: &str = include_str!("sparks.py");
const FRAMES: u64 = 3000;
const MINUTE: usize = 3600;

/// The median, in microseconds.
fn time<T>(repeats: usize, mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e6
    };
    let mut times: Vec<_> = (0..repeats).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[repeats / 2]
}

/// Walking to and fro, and jumping now and then. `tests/pgzero/speed.py` plays the same keys.
fn busy_inputs() -> Vec<Vec<InputEvent>> {
    let hold = |letter: u8, first, last| Hold {
        key: KeyCode(letter.into()),
        first,
        last,
    };
    let walks = (1..FRAMES)
        .step_by(200)
        .flat_map(|at| [hold(b'd', at, at + 109), hold(b'a', at + 110, at + 199)]);
    let jumps = (1..FRAMES).step_by(45).map(|at| hold(b' ', at, at));
    let script = InputScript {
        holds: walks.chain(jumps).collect(),
        clicks: Vec::new(),
    };
    (1..=FRAMES).map(|frame| script.inputs(frame)).collect()
}

fn start(source: &str) -> ZeroGame {
    ZeroGame::start(&Program::alone("bench.py", source)).expect("the tests play it")
}

fn step(game: &mut ZeroGame, inputs: &[InputEvent]) {
    game.step(inputs).expect("the tests play it");
    game.take_happenings();
}

pub fn rows() -> Vec<(&'static str, f64)> {
    let first_picture = time(1, || {
        let mut game = start(STAGE_11);
        step(&mut game, &[]);
        paint_window(&game.window().picture())
    });
    let restart = time(21, || start(STAGE_11));

    let inputs = busy_inputs();
    let fresh = start(STAGE_11);
    let mut game = fresh.clone();
    let run = time(9, || {
        game = fresh.clone();
        inputs.iter().for_each(|inputs| step(&mut game, inputs));
    });
    let snapshot_and_restore = time(2001, || {
        let snapshot = game.clone();
        game = snapshot.clone();
    });
    let painted = time(201, || {
        step(&mut game, &[]);
        paint_window(&game.window().picture())
    });

    let mut sparks = start(SPARKS);
    let mut peak_of_a_minute = || {
        let bytes = (0..MINUTE).map(|_| {
            step(&mut sparks, &[]);
            sparks.machine().bytes_in_use()
        });
        bytes.max().unwrap_or(0) as f64 / 1e6
    };
    let peaks: Vec<_> = (0..60).map(|_| peak_of_a_minute()).collect();
    vec![
        (
            "own program: a frame, draw() recorded, µs",
            run / FRAMES as f64,
        ),
        ("own program: a frame, painted, µs", painted),
        (
            "own program: a snapshot and a restore, µs",
            snapshot_and_restore,
        ),
        ("own program: first picture, ms", first_picture / 1000.0),
        ("own program: starting again, ms", restart / 1000.0),
        ("own program: heap in the first minute, MB", peaks[0]),
        ("own program: heap in the 60th minute, MB", peaks[59]),
    ]
}
