//! `platlab trace --run`: plays a pupil's own program, and prints values from it as CSV.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::{Failure, warn};
use super::program;
use crate::desktop::disk;
use course::art;
use pgzero::paint::paint_window;
use pgzero::{Click, Happening, InputScript, Status, Watch, ZeroGame};
use python::{Fault, FaultKind};

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// Play your own Pygame Zero program instead of the course's game
    #[arg(long, value_name = "FILE.py", conflicts_with = "SetupArgs")]
    pub run: Option<PathBuf>,
    /// With --run: click there in that frame. Repeats
    #[arg(
        long,
        value_name = "X,Y@FRAME",
        requires = "run",
        allow_hyphen_values = true
    )]
    click: Vec<Click>,
    /// With --run: the seed for `random`
    #[arg(
        long,
        value_name = "S",
        requires = "run",
        allow_negative_numbers = true
    )]
    seed: Option<i64>,
    /// With --run: a column for this Python expression. Repeats
    #[arg(long, value_name = "EXPRESSION", requires = "run")]
    watch: Vec<String>,
    /// With --run: save the window after the last frame
    #[arg(long, value_name = "OUT.png", requires = "run")]
    picture: Option<PathBuf>,
}

pub struct Frames<'a> {
    pub count: u64,
    pub every: u64,
    pub keys: &'a str,
}

enum TraceEnd {
    Fault(Box<Fault>),
    Output(io::Error),
}

impl From<Box<Fault>> for TraceEnd {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

impl From<io::Error> for TraceEnd {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub(super) fn run(
    path: &Path,
    given: &ProgramArgs,
    frames: &Frames,
    out: &mut impl Write,
) -> Result<u8, Failure> {
    let script = InputScript {
        clicks: given.click.clone(),
        ..frames.keys.parse()?
    };
    let mut program = program::open(path)?;
    program.folder = std::rc::Rc::new(program::WithStdin(program.folder));
    program.seed = given.seed.unwrap_or(0);
    program.computer.stops_at_go = true;
    write_row(
        out,
        ["frame"]
            .into_iter()
            .chain(given.watch.iter().map(String::as_str)),
    )?;
    let mut game = match ZeroGame::load(&program) {
        Ok(game) => game,
        Err(fault) => return Ok(report(&fault, None)),
    };
    match play(&mut game, &script, &given.watch, frames, out) {
        Ok(()) => {}
        Err(TraceEnd::Fault(fault)) => return Ok(report(&fault, Some(&game))),
        Err(TraceEnd::Output(error)) => return Err(error.into()),
    }
    if let Some(path) = &given.picture {
        let pixels = paint_window(&game.window().picture());
        let png = art::png(
            pixels.size.map(|side| side as usize),
            pixels.colours.as_flattened(),
        );
        disk::save(
            path,
            &png.ok_or("The window has no size, so there is no picture.".to_owned())?,
        )?;
    }
    Ok(0)
}

fn play(
    game: &mut ZeroGame,
    script: &InputScript,
    expressions: &[String],
    frames: &Frames,
    out: &mut impl Write,
) -> Result<(), TraceEnd> {
    let watches = expressions
        .iter()
        .map(|expression| unless_failed(game.watch(expression), expression));
    let watches: Vec<Option<Watch>> = watches.collect::<Result<_, _>>()?;
    for frame in 0..=frames.count {
        if frame > 0 {
            game.begin_frame(&script.inputs(frame));
        }
        let status = game.finish();
        pass_on_happenings(game);
        if status? == Status::Quit {
            break;
        }
        if frame % frames.every == 0 {
            let mut cells = vec![frame.to_string()];
            for (watch, expression) in watches.iter().zip(expressions) {
                let cell =
                    watch.map(|watch| game.value_of(watch).and_then(|value| game.cell(value)));
                cells.push(
                    unless_failed(cell.transpose(), expression)?
                        .flatten()
                        .unwrap_or_default(),
                );
            }
            write_row(out, &cells)?;
        }
    }
    pass_on_happenings(game);
    Ok(())
}

/// An expression that fails leaves its cell empty. One that platlab cannot work out ends the run.
fn unless_failed<T>(
    outcome: Result<T, Box<Fault>>,
    expression: &str,
) -> Result<Option<T>, Box<Fault>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(fault) if matches!(fault.kind, FaultKind::Syntax | FaultKind::Crash) => Ok(None),
        Err(fault) => {
            let file = format!("--watch {expression}");
            Err(Box::new(Fault {
                file,
                line: 1,
                trace: Vec::new(),
                ..*fault
            }))
        }
    }
}

fn write_row(
    out: &mut impl Write,
    cells: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<()> {
    let mut row = csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn pass_on_happenings(game: &mut ZeroGame) {
    let mut text = String::new();
    for happening in game.take_happenings() {
        match happening {
            Happening::Print(printed) => text += &printed.text,
            Happening::Assumed(sentence) => text += &format!("platlab: {sentence}\n"),
            Happening::Ignored(fault) => {
                text += &format!(
                    "platlab: {}\nPygame Zero plays on after an error in a clock's call.\n",
                    describe(&fault, Some(game))
                );
            }
            Happening::Sound { .. } | Happening::Test { .. } => {}
        }
    }
    // With stderr gone there is nobody left to tell.
    io::stderr().write_all(text.as_bytes()).ok();
}

fn describe(fault: &Fault, game: Option<&ZeroGame>) -> String {
    let when = match game.map_or(0, ZeroGame::frame) {
        0 => String::new(),
        frame => format!(", frame {frame}"),
    };
    let hint = fault
        .suggestion
        .as_ref()
        .map_or_else(String::new, |name| format!(". Did you mean: '{name}'?"));
    format!(
        "{}, line {}{when}: {}{hint}",
        fault.file,
        fault.line,
        fault.headline()
    )
}

/// Gives the exit status.
fn report(fault: &Fault, game: Option<&ZeroGame>) -> u8 {
    warn(&describe(fault, game));
    if fault.kind == FaultKind::Unsupported {
        2
    } else {
        1
    }
}
