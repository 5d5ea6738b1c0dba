//! The command line.

mod check;
mod check_run;
#[cfg(windows)]
mod console;
mod csv_output;
mod failure;
mod found;
mod learn;
mod mark;
mod program;
mod setup;
mod trace_run;
mod trying;
mod why;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::csv_output::CsvOutput;
use self::failure::{Failure, warn, with_file};
use self::setup::SetupArgs;
use crate::desktop::disk;
use crate::desktop::gather;
use crate::ui;
use app::Opening;
use base::names;
use base::text;
use course::feel::sheet;
use course::listing::{Listing, PupilFile, export};
use course::sim::{Detail, Setup};
use course::stage::{Catalogue, print};
use course::timeline::{CsvTrace, LineRun, Script, new_game};

const MOST_TRACE_FRAMES: u64 = 1_000_000_000;

/// Stop time in a Pygame Zero platformer, and see why. With no command, opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommands>,
    #[command(flatten)]
    setup: SetupArgs,
    /// Open a link or code from "Share this moment"
    #[arg(long, conflicts_with = "SetupArgs")]
    link: Option<String>,
    /// Open the window on your own program: a .py file, its folder or a zip
    #[arg(long, value_name = "FILE.py", conflicts_with_all = ["SetupArgs", "link"])]
    run: Option<PathBuf>,
}

#[derive(clap::Args)]
struct RunArgs {
    #[command(flatten)]
    setup: SetupArgs,
    /// How many frames to run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=MOST_TRACE_FRAMES))]
    frames: u64,
    /// Keys and the frames in which they are held, like d:1-60,space:30
    #[arg(
        long,
        value_name = "SCRIPT",
        default_value = "",
        hide_default_value = true
    )]
    keys: String,
}

#[derive(Subcommand)]
enum Subcommands {
    /// List the stages, lessons and challenges: the built-in ones, or those of a course, which is played first
    Stages { course: Option<PathBuf> },
    /// Print a run as CSV, one row for each frame
    Trace {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        program: trace_run::ProgramArgs,
        /// Keep only the frames that are a multiple of K
        #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        every: u64,
    },
    /// Write DIR/platformer.py and DIR/images/, to run on Pygame Zero
    Export {
        #[command(flatten)]
        setup: SetupArgs,
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Draw the probe dots
        #[arg(long)]
        probes: bool,
        /// Replace files that are already there
        #[arg(long)]
        force: bool,
    },
    /// Read pupils' files, or folders of them, and check the levels
    Check(check::CheckArgs),
    /// Mark a class's files, folders or zips, and print a markbook as CSV
    Mark(mark::MarkArgs),
    /// Try a homework on its solution and on broken copies, and list the slips that no check notices
    Try(trying::TryArgs),
    /// Play a program, and name the lines behind what went wrong
    Why(why::WhyArgs),
    /// Print a feel table as CSV, with the measured columns filled in
    Feel {
        table: PathBuf,
        #[command(flatten)]
        output: CsvOutput,
    },
    /// Learn rules from a table of examples, and print them as Python
    Learn(learn::LearnArgs),
    /// Print a lesson's questions and answers as an HTML page
    Questions { lesson: String },
    /// For platlab's own tests: the lines of the exported file that each frame executes
    #[command(hide = true)]
    Lines(RunArgs),
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut out = BufWriter::new(io::stdout());
    let done = match arguments.command {
        Some(command) => run_command(command, &mut out),
        None => open_window(&arguments.setup, arguments.link, arguments.run)
            .map(|()| 0)
            .map_err(Failure::from),
    };
    match out.flush().map_err(Failure::from).and(done) {
        Ok(status) => return status.into(),
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => warn(&format!("The output cannot be written: {error}.")),
        Err(Failure::Message(message)) => warn(&message),
    }
    2.into()
}

/// What `--run` names, or why it cannot be opened.
fn own_program(path: &Path) -> Result<Opening, String> {
    let named = |cause: String| format!("{}: {cause}", path.display());
    let real = path
        .canonicalize()
        .map_err(disk::unreadable)
        .map_err(named)?;
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let main = bundle::path::is_program(&name).then(|| name.to_string());
    let bundle = gather::program(&real);
    if bundle.programs().next().is_none() {
        let cause = bundle.left_out.first().map(|file| file.reason.clone());
        return Err(named(cause.unwrap_or(
            "There is no .py file here. Name the program, its folder or a zip.".into(),
        )));
    }
    let home = real.parent().map(|folder| folder.to_string_lossy().into());
    Ok(Opening {
        bundle,
        main,
        home,
        ..Opening::default()
    })
}

fn open_window(
    arguments: &SetupArgs,
    link: Option<String>,
    run: Option<PathBuf>,
) -> Result<(), String> {
    let mut catalogue = Catalogue::built_in();
    arguments
        .course()
        .map(|place| setup::load_course(place, &mut catalogue.clone()))
        .transpose()?;
    let link = match link {
        Some(text) => Some(app::work::link::Link::parse(&text, &catalogue)?),
        None if arguments.is_empty() || arguments.course().is_some() => None,
        None => Some(arguments.link(&mut catalogue)?),
    };
    let read = |path: &PathBuf| {
        Some((
            path.clone(),
            with_file(path, |bytes| PupilFile::read(text::text_of(bytes)?)).ok()?,
        ))
    };
    #[cfg(windows)]
    console::close_if_ours();
    ui::host::desktop::start(
        catalogue,
        link,
        arguments.from.as_ref().and_then(read),
        run.as_deref().map(own_program).transpose()?,
        arguments.course().map(Path::to_owned),
    )
}

fn run_command(command: Subcommands, out: &mut impl Write) -> Result<u8, Failure> {
    match command {
        Subcommands::Stages { course } => list(course.as_deref(), out)?,
        Subcommands::Trace {
            run,
            program,
            every,
        } => {
            if let Some(path) = &program.run {
                let frames = trace_run::Frames {
                    count: run.frames,
                    every,
                    keys: &run.keys,
                };
                return trace_run::run(path, &program, &frames, out);
            }
            let script: Script = run.keys.parse()?;
            let mut game = new_game(&run.setup.resolve()?);
            let trace = CsvTrace::of(&*game);
            write!(out, "{}{}", trace.header(), trace.row(0, &*game))?;
            for (frame, keys) in (1..=run.frames).zip(script.frames()) {
                game.finish_step(keys.into());
                if frame % every == 0 {
                    out.write_all(trace.row(frame as usize, &*game).as_bytes())?;
                }
            }
        }
        Subcommands::Export {
            setup,
            output,
            probes,
            force,
        } => {
            write_game(&setup.resolve()?, &output, probes, force)?;
            writeln!(
                out,
                "Wrote {}. Run it with pgzrun, or from Thonny.",
                output.join("platformer.py").display()
            )?;
        }
        Subcommands::Check(arguments) => return check::run(&arguments, out),
        Subcommands::Mark(arguments) => return mark::run(&arguments, out),
        Subcommands::Try(arguments) => return trying::run(&arguments, out),
        Subcommands::Why(arguments) => return why::run(&arguments, out),
        Subcommands::Feel { table, output } => {
            output.check_place()?;
            let name = table.to_string_lossy();
            let read = with_file(&table, |bytes| {
                sheet::read(text::text_of_file(&name, bytes)?)
            })?;
            read.notes.iter().for_each(|note| warn(note));
            output.write(&sheet::write(&read.tables, b','), out)?;
        }
        Subcommands::Learn(arguments) => learn::run(&arguments, out)?,
        Subcommands::Questions { lesson } => {
            let mut catalogue = Catalogue::built_in();
            let id = setup::load_if_file(&lesson, &mut catalogue)?;
            let unknown = || {
                names::unknown(
                    "lesson",
                    &id,
                    catalogue.lessons.iter().map(|lesson| &lesson.id),
                )
            };
            out.write_all(
                print::questions(&*catalogue.lesson(&id).ok_or_else(unknown)?)?.as_bytes(),
            )?;
        }
        Subcommands::Lines(run) => {
            let mut game = new_game(&run.setup.resolve()?);
            let listing = game.listing();
            for keys in run
                .keys
                .parse::<Script>()?
                .frames()
                .take(run.frames as usize)
            {
                let lines = executed(&listing, &game.lines(keys.into()));
                let lines: Vec<_> = lines.iter().map(|line| (line + 1).to_string()).collect();
                game.finish_step(keys.into());
                writeln!(out, "{}", lines.join(" "))?;
            }
        }
    }
    Ok(0)
}

/// The lines that Python executes, with the misses of each overlap loop written out.
fn executed(listing: &Listing, lines: &[LineRun]) -> Vec<usize> {
    let mut order = Vec::new();
    for run in lines {
        let Some(line) = listing.line_of(run.id) else {
            continue;
        };
        if let Detail::Scan { misses, hit, .. } = run.detail {
            order.extend([line - 1, line].repeat(misses));
            order.push(line - 1);
            order.extend(hit.map(|_| line));
        } else {
            order.push(line);
        }
    }
    order
}

fn list(course: Option<&Path>, out: &mut impl Write) -> Result<(), Failure> {
    let mut catalogue = Catalogue::built_in();
    let own = course
        .map(|place| setup::load_course(place, &mut catalogue))
        .transpose()?;
    let stages = catalogue
        .stages
        .iter()
        .map(|stage| (&stage.id, "stage", &stage.title));
    let lessons = |kind| {
        let wanted = catalogue
            .lessons
            .iter()
            .filter(move |lesson| lesson.challenge.is_some() == (kind == "challenge"));
        wanted.map(move |lesson| (&lesson.id, kind, &lesson.title))
    };
    let entries = stages.chain(lessons("lesson")).chain(lessons("challenge"));
    let mut entries = entries.filter(|(id, ..)| own.as_ref().is_none_or(|own| own.contains(id)));
    Ok(entries.try_for_each(|(id, kind, title)| writeln!(out, "{id:<24} {kind:<10} {title}"))?)
}

fn write_game(setup: &Setup, folder: &Path, probes: bool, force: bool) -> Result<(), String> {
    let files: Vec<_> = export::files(setup, probes)
        .into_iter()
        .map(|(name, bytes)| (folder.join(name), bytes))
        .collect();
    let would_lose = |(path, bytes): &&(PathBuf, Vec<u8>)| {
        path.exists() && disk::read(path).ok().as_ref() != Some(bytes)
    };
    if let Some((path, _)) = files.iter().find(would_lose).filter(|_| !force) {
        return Err(format!(
            "{} is already there. Choose another folder, or add --force to replace it.",
            path.display()
        ));
    }
    files
        .iter()
        .try_for_each(|(path, bytes)| disk::save(path, bytes))
}
