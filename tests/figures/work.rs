//! Start-up and typing, with nothing saved and with 50 games of 2 MB and 10,000 examples, in a real folder.

use std::path::Path;
use std::{fs, io};

use app::work::{Content, Parcel, Screen, Storage, Thing};
use app::{App, Clip, Command, Delivery, GameCommand, Host, Incoming, Memory, Opening, Outgoing};
use bundle::Bundle;
use course::stage::Catalogue;
use platlab::desktop::work_folder::WorkFolder;
use platlab::ui::Window;

use super::{noisy_examples, time, window};

const STAGE_11: &str = include_str!("../data/stage-11-by-hand.py");

struct OnDisk(WorkFolder, Memory);

impl Host for OnDisk {
    fn storage(&self) -> &dyn Storage {
        &self.0
    }

    fn arrivals(&self) -> Vec<Incoming> {
        self.1.arrivals()
    }

    fn deliver(&self, outgoing: &Outgoing, ask: bool) -> Option<Delivery> {
        self.1.deliver(outgoing, ask)
    }

    fn ask_for_files(&self) {}
    fn ask_for_folder(&self) {}
    fn set_fullscreen(&self, _: bool) {}
    fn copy(&self, _: Clip) {}
}

fn started(home: &Path, memory: &Memory) -> App {
    App::new(
        Box::new(OnDisk(WorkFolder::at(home, || {}), memory.clone())),
        Catalogue::built_in(),
    )
}

fn fill(home: &Path) -> io::Result<()> {
    let memory = Memory::default();
    let mut app = started(home, &memory);
    let examples = Parcel {
        things: vec![Thing::new(
            "Many",
            Content::Examples(noisy_examples(10_000)),
        )],
        ..Parcel::default()
    };
    let files = Bundle::from_iter([("examples.zip", examples.zip().map_err(io::Error::other)?)]);
    memory
        .computer
        .borrow_mut()
        .arriving
        .push(Incoming::Chosen(files, None));
    app.update(0.0);
    let mut chance = rand_mt::Mt::new(1);
    for game in 0..50 {
        let mut noise = || Vec::from_iter((0..100_000).map(|_| chance.next_u32() as u8));
        let sounds = (0..20).map(|sound| (format!("sounds/{sound}.ogg"), noise()));
        let code = (
            "game.py".to_owned(),
            format!("{STAGE_11}# {game}").into_bytes(),
        );
        let bundle = sounds.chain([code]).collect();
        app.apply(Command::OpenProgram(Box::new(Opening {
            bundle,
            ..Opening::default()
        })));
    }
    app.apply(Command::SaveEverything);
    app.save_now();
    // For the same timings in a browser.
    match memory.computer.borrow_mut().delivered.take() {
        Some(Outgoing::File(_, zip)) => fs::write(
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("much-work.zip"),
            zip,
        ),
        _ => Err(io::Error::other("the work was not saved")),
    }
}

pub fn rows() -> io::Result<Vec<(&'static str, f64)>> {
    let [empty, full] = [tempfile::tempdir()?, tempfile::tempdir()?];
    fill(full.path())?;
    let first_picture = |home: &Path| {
        let ctx = egui::Context::default();
        let mut window = Window::new(&ctx, started(home, &Memory::default()), drop);
        window::repaint(&ctx, &mut window);
        (ctx, window)
    };
    let start_up = [&empty, &full].map(|home| time(9, |_| first_picture(home.path())));
    let (ctx, mut window) = first_picture(full.path());
    assert_eq!(
        (window.app.screen(), window.app.work().all().len()),
        (Screen::Game, 51)
    );
    while window
        .app
        .editor()
        .is_some_and(|editor| !editor.state.has_run)
    {
        window::repaint(&ctx, &mut window);
    }
    // The repaints count as a 60th of a second each, so one in 24 has a save in it.
    let mut slowest = Vec::new();
    let keystroke = time(480, |count| {
        let text = format!("{STAGE_11}# {}", "x".repeat(count));
        slowest.push(time(1, |_| {
            window
                .app
                .apply(Command::Game(GameCommand::Type(text.clone())));
            window::repaint(&ctx, &mut window);
        }));
    });
    slowest.sort_by(f64::total_cmp);
    Ok(vec![
        ("start-up with no work, ms", start_up[0]),
        ("start-up with much work, ms", start_up[1]),
        ("a keystroke and its repaint with much work, ms", keystroke),
        ("the same, slower than 99 in 100, ms", slowest[475]),
    ])
}
