//! `platlab mark`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::csv_output::CsvOutput;
use super::failure::{Failure, warn};
use super::program;
use crate::desktop::disk;
use crate::desktop::gather;
use crate::desktop::workers;
use app::marking::{Class, Homework, Roll, markbook, slips};
use course::stage::Catalogue;
use inspect::checks::ChecksFile;

const PROGRESS_EVERY: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct MarkArgs {
    /// A stage such as 06 or 11, or feel, level or monsters, or a .py file of checks
    #[arg(long, value_name = "ID")]
    homework: String,
    /// Which one to mark, from a download that holds several
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// Also write a page to print, with a feedback slip for each pupil
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: CsvOutput,
    /// Pupils' files, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

fn homework(given: &str, catalogue: &Catalogue) -> Result<Homework, String> {
    if !bundle::path::is_program(given) {
        return Homework::named(given, catalogue);
    }
    let program = program::open(given.as_ref())?;
    let file = ChecksFile {
        name: program.file,
        source: program.source,
    };
    catalogue.goal_of(&file).map(|_| Homework::Checks(file))
}

pub(super) fn run(arguments: &MarkArgs, out: &mut impl Write) -> Result<u8, Failure> {
    let catalogue = Catalogue::built_in();
    let homework = homework(&arguments.homework, &catalogue)?;
    arguments.output.check_place()?;
    if let Some(report) = &arguments.report {
        disk::check_report_place(report)?;
    }
    for path in &arguments.paths {
        let unreadable = |error| format!("{}: {}", path.display(), disk::unreadable(error));
        path.metadata().map_err(unreadable)?;
    }
    let bundle = gather::paths(&arguments.paths);
    if bundle.files().next().is_none()
        && let [refused] = &bundle.left_out[..]
    {
        return Err(format!("{}: {}", refused.path, refused.reason).into());
    }
    let mut class = Class::new(Roll::of(bundle), homework, &catalogue);
    if let Some(assignment) = &arguments.assignment {
        class.set_assignment(assignment)?;
    }
    if class.needs_an_assignment() {
        let choices = Vec::from_iter(class.assignments().iter().map(|name| format!("\"{name}\"")));
        let choices = choices.join(", ");
        return Err(format!(
            "This holds several assignments. Choose one with --assignment: {choices}."
        )
        .into());
    }
    let mut last_progress = Instant::now();
    for (_, mark) in workers::mark(class.pile()) {
        class.enter(mark);
        if last_progress.elapsed() > PROGRESS_EVERY {
            warn(&format!(
                "marked {} of {}",
                class.marked().count(),
                class.size()
            ));
            last_progress = Instant::now();
        }
    }
    for file in class.left_out() {
        warn(&format!("left out {}: {}", file.path, file.reason));
    }
    if class.size() == 0 {
        return Err("There is no pupil's work here. Is it the right folder?"
            .to_owned()
            .into());
    }
    if let Some(report) = &arguments.report {
        disk::save(report, slips::page(&class).as_bytes())?;
    }
    arguments.output.write(&markbook::csv(&class), out)?;
    Ok(0)
}
