//! `platlab mark`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::csv_output::CsvOutput;
use super::failure::{Failure, warn};
use super::program;
use crate::desktop::disk;
use crate::desktop::gather;
use crate::desktop::workers;
use app::marking::{
    Class, Homework, Markbook, Paper, Roll, ServiceSheet, class_list, marks_csv, slips,
};
use app::work::{FileStore, Id};
use base::text;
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
    /// A class list. Those on it who handed nothing in get a row
    #[arg(long, value_name = "NAMES.csv", conflicts_with = "sheet")]
    list: Option<PathBuf>,
    /// Fill in Moodle's grading worksheet or Canvas's gradebook, and give that in place of the markbook
    #[arg(long, value_name = "GRADES.csv")]
    sheet: Option<PathBuf>,
    /// Which of the gradebook's assignments gets the grades
    #[arg(long, value_name = "NAME", requires = "sheet")]
    column: Option<String>,
    /// Also write Moodle's zip of feedback files, with a slip for each pupil
    #[arg(long, value_name = "OUT.zip")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    output: CsvOutput,
    /// Pupils' files, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub(super) fn homework(given: &str, catalogue: &Catalogue) -> Result<Homework, String> {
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

fn about(file: &Path) -> impl Fn(String) -> String {
    move |cause| format!("{}: {cause}", file.display())
}

fn text_in(file: &Path) -> Result<String, String> {
    let bytes = disk::read(file).map_err(disk::unreadable);
    bytes
        .and_then(|bytes| text::text_of_file(&file.to_string_lossy(), &bytes).map(String::from))
        .map_err(about(file))
}

fn quoted<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(choices.into_iter().map(|name| format!("\"{name}\""))).join(", ")
}

/// With the column that gets the grades.
fn service_sheet(file: &Path, column: Option<&str>) -> Result<(ServiceSheet, usize), String> {
    let neither =
        "It is not Moodle's grading worksheet or Canvas's gradebook. Download it again, as CSV.";
    let sheet = ServiceSheet::read(&text_in(file)?).ok_or_else(|| about(file)(neither.into()))?;
    let column = match column {
        Some(name) => sheet.column_named(name),
        None if sheet.columns().len() > 1 => Err(format!(
            "It has several assignments. Choose one with --column: {}.",
            quoted(sheet.columns())
        )),
        None => sheet.check_column(0).map(|()| 0),
    };
    Ok((sheet, column.map_err(about(file))?))
}

fn roll(arguments: &MarkArgs) -> Result<Roll, String> {
    for path in &arguments.paths {
        path.metadata()
            .map_err(disk::unreadable)
            .map_err(about(path))?;
    }
    let bundle = gather::paths(&arguments.paths);
    if let (None, [refused]) = (bundle.names().next(), &bundle.left_out[..]) {
        return Err(format!("{}: {}", refused.path, refused.reason));
    }
    let mut roll = Roll::of(bundle);
    arguments
        .assignment
        .iter()
        .try_for_each(|name| roll.choose_assignment(name))?;
    if !roll.assignments().is_empty() {
        return Err(format!(
            "This holds several assignments. Choose one with --assignment: {}.",
            quoted(roll.assignments())
        ));
    }
    Ok(roll)
}

/// Only the pupils who are being marked are in memory.
fn mark_all(roll: Roll, class: &mut Class, store: &mut FileStore) {
    let (roll, homework) = (Arc::new(roll), &class.tasks[0].homework);
    let (count, shared, wanted) = (roll.arrivals.len(), roll.clone(), homework.clone());
    let results = workers::Workers::start(count, move |index, is_wanted| {
        let opened = shared.arrivals[index].opened();
        let hand_in = opened.hand_in.clone();
        let paper = Paper {
            homework: wanted.clone(),
            hand_ins: vec![opened],
            choice: None,
        };
        (hand_in, paper.key(), workers::mark(paper, is_wanted))
    });
    let mut hand_ins = vec![Default::default(); count];
    let mut last_progress = Instant::now();
    for ((index, (hand_in, key, mark)), done) in results.zip(1..) {
        hand_ins[index] = hand_in;
        class.enter(key, mark, store);
        if last_progress.elapsed() > PROGRESS_EVERY {
            warn(&format!("marked {done} of {count}"));
            last_progress = Instant::now();
        }
    }
    class.join(Id::default(), &roll, hand_ins);
}

/// A mark must not go to the wrong pupil on the list.
fn refuse_doubts(class: &Class) -> Result<(), String> {
    let register = class.register(false);
    let find = |id: &Id| register.iter().find(|(pupil, _)| pupil.id == *id);
    let question = |doubt: &app::marking::Doubt| {
        let listed = Vec::from_iter(
            doubt
                .others
                .iter()
                .filter_map(find)
                .filter(|(pupil, _)| pupil.is_listed),
        );
        let (_, name) = find(&doubt.pupil).filter(|_| !listed.is_empty())?;
        let choices = quoted(listed.iter().map(|(_, name)| name.as_str()));
        Some(format!(
            "\"{name}\" is not on the list, and may be: {choices}. Give the file or folder the whole name."
        ))
    };
    match Vec::from_iter(class.doubts().iter().filter_map(question)) {
        questions if questions.is_empty() => Ok(()),
        questions => Err(questions.join("\n")),
    }
}

pub(super) fn run(arguments: &MarkArgs, out: &mut impl Write) -> Result<u8, Failure> {
    let catalogue = Catalogue::built_in();
    let homework = homework(&arguments.homework, &catalogue)?;
    arguments.output.check_place()?;
    arguments
        .report
        .iter()
        .try_for_each(|report| disk::check_report_place(report))?;
    if let Some(zip) = arguments.feedback.as_ref().filter(|zip| zip.exists()) {
        return Err(about(zip)("It is already there. Choose another name.".into()).into());
    }
    let sheet = arguments
        .sheet
        .as_ref()
        .map(|file| service_sheet(file, arguments.column.as_deref()))
        .transpose()?;
    let list = arguments
        .list
        .as_ref()
        .map(|file| class_list::read(&text_in(file)?).map_err(about(file)))
        .transpose()?;
    let enrol = |class: &mut Class| {
        list.iter()
            .for_each(|list| class.take_list(Id::default(), list));
        if let Some(((sheet, _), file)) = sheet.as_ref().zip(arguments.sheet.as_ref()) {
            sheet.enrol(class, Id::default()).map_err(about(file))?;
        }
        refuse_doubts(class)
    };
    let roll = roll(arguments)?;
    let (mut class, mut store) = (Class::default(), FileStore::default());
    class.set_task(Id::default(), homework);
    // Marking takes minutes, so the names are tried on the list before any work is read.
    let mut names_only = class.clone();
    names_only.join(
        Id::default(),
        &roll,
        vec![Default::default(); roll.arrivals.len()],
    );
    enrol(&mut names_only)?;

    let is_empty = roll.arrivals.is_empty();
    mark_all(roll, &mut class, &mut store);
    enrol(&mut class)?;
    let book = Markbook::of(&class, &class.tasks[0], false, &catalogue);
    for file in &book.left_out {
        warn(&format!("left out {}: {}", file.path, file.reason));
    }
    if is_empty {
        return Err("There is no pupil's work here. Is it the right folder?"
            .to_owned()
            .into());
    }
    if let Some(report) = &arguments.report {
        disk::save(report, slips::page(&book, &store).as_bytes())?;
    }
    if let Some(file) = &arguments.feedback {
        let (zip, unknown) = slips::moodle_zip(&book, &store)?;
        unknown.iter().for_each(|name| {
            warn(&format!(
                "Moodle does not know {name}, so the zip has no slip for them."
            ))
        });
        disk::save(file, &zip)?;
    }
    match sheet {
        Some((sheet, column)) => {
            let (csv, news) = sheet.filled(&class, &class.tasks[0], &book, column)?;
            warn(&format!("The sheet is filled in. {news}"));
            arguments.output.write_as_it_is(&csv, out)?
        }
        None => arguments.output.write(&marks_csv::of(&book), out)?,
    }
    Ok(0)
}
