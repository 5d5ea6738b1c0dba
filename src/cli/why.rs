//! `platlab why`: the lines behind something that went wrong in a run.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::failure::Failure;
use super::program;
use crate::desktop::gather;
use inspect::debugger::Sources;
use inspect::lab::Experiment;
use inspect::why::{Answer, Comparison, Complaint, Inquiry, Place};
use pgzero::{Click, InputScript, Program};

/// An hour.
const MOST_FRAMES: u64 = 216_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("complaint").required(true).multiple(true))]
pub struct WhyArgs {
    /// The program
    #[arg(long, value_name = "FILE.py")]
    run: PathBuf,
    /// How many frames to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_FRAMES))]
    frames: u64,
    /// Keys and the frames in which they are held, like d:1-60,space:30
    #[arg(
        long,
        value_name = "SCRIPT",
        default_value = "",
        hide_default_value = true
    )]
    keys: String,
    /// Click there in that frame. Repeats
    #[arg(long, value_name = "X,Y@FRAME", allow_hyphen_values = true)]
    click: Vec<Click>,
    /// The seed for `random`
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: i64,
    /// Python that ought to be true after the last frame, and is not
    #[arg(
        long,
        value_name = "EXPRESSION",
        group = "complaint",
        allow_hyphen_values = true
    )]
    expect: Option<String>,
    /// An earlier version that played properly
    #[arg(long, value_name = "OLD.py", group = "complaint")]
    was: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The file and those that it imports. The file itself goes by the name `main`.
fn sources(path: &Path, main: &str) -> Result<Sources, String> {
    let own = program::open(path)?.file;
    let folder = gather::program(&path.canonicalize().unwrap_or(path.into()));
    let mut sources =
        Sources::gathered(&own, &folder).map_err(|it| format!("{}: {it}", path.display()))?;
    let text = sources.files.remove(&own).unwrap_or_default();
    sources.files.insert(main.into(), text);
    sources.main = main.into();
    Ok(sources)
}

fn answer(given: &WhyArgs, program: &Program, run: Experiment) -> Result<Answer, String> {
    let complaint = given
        .expect
        .as_ref()
        .map(|it| Complaint::expecting(it, given.frames));
    let mut inquiry = complaint.map(|it| Inquiry::new(program, run.clone(), &it));
    if let Some(was) = &given.was {
        let versions = [
            sources(was, &program.file)?,
            sources(&given.run, &program.file)?,
        ];
        let mut comparison = Comparison::new(program, versions, run, given.expect.as_deref());
        match comparison.advance(u64::MAX) {
            // The expectation may fail in both.
            Some(Answer::Holds) | None => {}
            Some(answer) => return Ok(answer.clone()),
        }
    }
    let answer = inquiry.as_mut().and_then(|it| it.advance(u64::MAX));
    Ok(answer.cloned().unwrap_or(Answer::Holds))
}

pub fn run(given: &WhyArgs, out: &mut impl Write) -> Result<u8, Failure> {
    let mut program = program::open(&given.run)?;
    program.seed = given.seed;
    program.computer.stops_at_go = true;
    let run = Experiment {
        script: InputScript {
            clicks: given.click.clone(),
            ..given.keys.parse()?
        },
        frame: given.frames,
        ..Experiment::default()
    };
    let places = match answer(given, &program, run)? {
        Answer::NotSure(why) => return Err(why.into()),
        Answer::Holds => Vec::new(),
        Answer::Places(places) => places,
    };
    if given.json {
        let as_json = |it: &Place| json!({ "in_file": it.file, "line": it.line, "frame": it.frame, "message": it.words, "hint": it.hint, "proved": it.is_proved });
        writeln!(
            out,
            "{}",
            json!({ "places": Vec::from_iter(places.iter().map(as_json)) })
        )?;
    } else if places.is_empty() {
        let words = given
            .expect
            .as_ref()
            .map_or("The two versions play alike.", |_| "The expectation holds.");
        writeln!(out, "{words}")?;
    } else {
        for place in &places {
            let sureness = if place.is_proved {
                "proved"
            } else {
                "look near"
            };
            writeln!(
                out,
                "{}:{}: {sureness}: {}",
                place.file, place.line, place.words
            )?;
        }
    }
    Ok(places.is_empty().into())
}
