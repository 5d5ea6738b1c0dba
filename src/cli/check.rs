//! `platlab check`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use super::failure::{Failure, warn};
use super::found::{self, FoundFile};
use super::{check_run, setup};
use crate::desktop::disk;
use base::prose;
use course::level::report::{self, Marked};
use course::listing::PupilFile;
use course::stage::Catalogue;
use inspect::diagnose::Goal;

const PROGRESS_EVERY: Duration = Duration::from_secs(2);
/// A hard search holds about 100 MB.
const MOST_THREADS: usize = 4;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// Also play each program, and place its slips
    #[arg(long)]
    run: bool,
    /// With --run, the stage that each program must have reached [default: whatever it attempts]
    #[arg(long, value_name = "ID", requires = "run")]
    stage: Option<String>,
    /// Also write one page with every level drawn
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Python files, or folders and zips to look through for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// The mark of one file. An error is its name, and why it cannot be read.
fn mark(found: &FoundFile, goal: Option<&Goal>) -> Result<Marked, (String, String)> {
    let check = || {
        let program = found.program()?;
        let (file, played) = (PupilFile::of(&program)?, goal.map(|_| &program));
        let asks_for_a_jump = goal.is_none_or(|goal| goal.asks_for("jump"));
        let mut marked = Marked::new(found.name.clone(), file, played, asks_for_a_jump);
        if let Some(goal) = goal {
            check_run::add_findings(&mut marked, &program, goal);
        }
        Ok(marked)
    };
    check().map_err(|message| (found.name.clone(), message))
}

fn mark_together(
    files: &[FoundFile],
    goal: Option<&Goal>,
) -> Vec<Result<Marked, (String, String)>> {
    thread::scope(|scope| {
        let running: Vec<_> = files
            .iter()
            .map(|file| scope.spawn(move || mark(file, goal)))
            .collect();
        let finished = running.into_iter().map(|thread| thread.join());
        finished
            .map(|marked| marked.expect("marking a file does not panic"))
            .collect()
    })
}

pub(super) fn run(arguments: &CheckArgs, out: &mut impl Write) -> Result<u8, Failure> {
    if let Some(report) = &arguments.report {
        disk::check_report_place(report)?;
    }
    let goal = arguments
        .run
        .then(|| goal(arguments.stage.as_deref()))
        .transpose()?;
    let files = found::programs(&arguments.paths);
    let mut class = Vec::new();
    let mut status = 0;
    let mut last_progress = Instant::now();
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    for (done, marked) in files
        .chunks(threads)
        .flat_map(|files| mark_together(files, goal.as_ref()))
        .enumerate()
    {
        let marked = marked.unwrap_or_else(|(name, message)| {
            warn(&format!("{name}: {message}"));
            status = 2;
            Marked::unreadable(name, message)
        });
        status = status.max(u8::from(!marked.remarks.is_empty()));
        if arguments.json {
            writeln!(out, "{}", marked.json())
        } else {
            describe(&marked, out)
        }?;
        out.flush()?;
        class.push(marked);
        if last_progress.elapsed() > PROGRESS_EVERY && !io::stdout().is_terminal() {
            warn(&format!("checked {} of {}", done + 1, files.len()));
            last_progress = Instant::now();
        }
    }
    if let Some(path) = &arguments.report {
        disk::save(path, report::page(&class).as_bytes())?;
    }
    Ok(status)
}

fn goal(stage: Option<&str>) -> Result<Goal, String> {
    let mut catalogue = Catalogue::built_in();
    let id = stage
        .map(|stage| setup::load_if_file(stage, &mut catalogue))
        .transpose()?;
    let stage = id.map(|id| catalogue.stage(&id)).transpose()?;
    Ok(catalogue.goal(stage.as_deref()))
}

fn describe(marked: &Marked, out: &mut impl Write) -> io::Result<()> {
    let verdict = match marked.remarks.len() {
        0 if marked.file.rows.is_none() => "no findings, and no LEVEL to play".into(),
        0 => "no findings".into(),
        count => prose::counted(count, "finding"),
    };
    writeln!(out, "{}: {verdict}", marked.name)?;
    for remark in &marked.remarks {
        let line = remark
            .line
            .map(|line| format!("line {line}: "))
            .unwrap_or_default();
        writeln!(out, "  {line}{} [{}]", remark.message, remark.kind)?;
    }
    marked
        .notes
        .iter()
        .try_for_each(|note| writeln!(out, "  note: {note}"))
}
