//! The timings of the "My game" screen, for `docs/developers/figures.md`.

use std::hint::black_box;
use std::time::Instant;

use app::{App, Command, GameCommand, Memory, Opening, Start};
use base::input::{Input, Keys};
use course::sim::FRAMES_PER_SECOND;
use course::stage::Catalogue;
use pgzero::paint::paint_window;

const STAGE_11: &str = include_str!("../data/stage-11-by-hand.py");

fn start_of(keys: &[Keys]) -> Start {
    let inputs = keys.iter().copied().map(Input::from).collect();
    Start {
        inputs,
        frame: keys.len(),
        ..Start::default()
    }
}

struct Bench {
    app: App,
    now: f64,
}

impl Bench {
    fn new() -> Self {
        Self {
            app: App::new(Box::new(Memory::default()), Catalogue::built_in()),
            now: 0.0,
        }
    }

    /// Milliseconds from the command to the pixels of the moment that it asks for, however many slices that takes.
    fn until_shown(&mut self, command: Command) -> f64 {
        let start = Instant::now();
        self.app.apply(command);
        // Long enough to count as a pause in typing.
        self.now += 1.0;
        self.app.update(self.now);
        while self.app.run().playback().is_stale() || self.app.editor().unwrap().state.is_starting()
        {
            self.app.update(self.now);
        }
        let sight = self
            .app
            .editor()
            .unwrap()
            .state
            .sight
            .as_ref()
            .expect("the tests play it");
        black_box(paint_window(&sight.view.window.picture()));
        let spent = start.elapsed().as_secs_f64() * 1000.0;
        self.app.apply(Command::Release);
        spent
    }

    fn open(&mut self, keys: &[Keys]) -> f64 {
        let start = start_of(keys);
        let opening = Opening {
            start,
            ..Opening::of_text("platformer.py", STAGE_11)
        };
        self.until_shown(Command::OpenProgram(Box::new(opening)))
    }

    fn sorted_times(&mut self, commands: impl Iterator<Item = Command>) -> Vec<f64> {
        let mut times: Vec<_> = commands.map(|command| self.until_shown(command)).collect();
        times.sort_by(f64::total_cmp);
        times
    }
}

/// Where the system tells.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(kibibytes.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Run it before anything else, so that the first picture is cold and no freed memory hides the recording.
pub fn rows(ten_minutes: &[Keys]) -> Vec<(&'static str, f64)> {
    let mut bench = Bench::new();
    let mut rows = vec![("my game: opening to the first picture, ms", bench.open(&[]))];

    let before = resident_megabytes();
    rows.push((
        "my game: replaying 10 minutes, in slices, ms",
        bench.open(ten_minutes),
    ));
    let grown = resident_megabytes()
        .zip(before)
        .map(|(after, before)| after - before);
    rows.extend(grown.map(|grown| ("my game: 10 minutes of recording, MB", grown)));
    let seeks = bench.sorted_times((0..201).map(|i| Command::Seek(i * 7919 % ten_minutes.len())));
    rows.push(("my game: seek in 10 minutes, ms", seeks[100]));
    rows.push(("my game: the slowest of 201 seeks, ms", seeks[200]));

    let start = start_of(&ten_minutes[..10 * FRAMES_PER_SECOND]);
    bench.until_shown(Command::Game(GameCommand::Show(start)));
    let gravities = || (1..=21).map(|i| 0.6 + f64::from(i) / 64.0);
    let slides =
        gravities().map(|gravity| Command::SetConstants(vec![("GRAVITY".into(), gravity)]));
    rows.push((
        "my game: a slider move to 10 seconds replayed, ms",
        bench.sorted_times(slides)[10],
    ));
    let texts = gravities().map(|gravity| STAGE_11.replace("+ GRAVITY", &format!("+ {gravity}")));
    let edits = texts.map(|text| Command::Game(GameCommand::Type(text)));
    rows.push((
        "my game: an edit to 10 seconds replayed, ms",
        bench.sorted_times(edits)[10],
    ));
    rows
}
