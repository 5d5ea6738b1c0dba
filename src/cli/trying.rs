//! `platlab try`: how well a homework tells its solution from broken copies.

use std::io::Write;
use std::path::PathBuf;

use super::failure::Failure;
use super::{mark, program};
use app::marking::Homework;
use course::stage::Catalogue;
use inspect::diagnose::{Check, Proving};

#[derive(clap::Args)]
pub struct TryArgs {
    /// A file of checks, or a homework's id
    #[arg(long, value_name = "FILE.py")]
    homework: String,
    /// A program that should pass it
    solution: PathBuf,
}

pub(super) fn run(arguments: &TryArgs, out: &mut impl Write) -> Result<u8, Failure> {
    let catalogue = Catalogue::built_in();
    let goal = match mark::homework(&arguments.homework, &catalogue)? {
        Homework::Checks(file) => catalogue.goal_of(&file)?,
        Homework::Stage(id) => catalogue.goal(Some(&*catalogue.stage(&id)?)),
        other => {
            return Err(format!(
                "{other} is not a homework of checks. Name a .py file or a stage."
            )
            .into());
        }
    };
    let solution = program::open(&arguments.solution)?;
    if let Some(why) = Check::run(&solution, &goal).shortfall() {
        writeln!(out, "The solution does not pass. {why}")?;
        return Ok(1);
    }
    let mut proving = Proving::new(&solution, &goal);
    while !proving.is_done() {
        proving.advance(u64::MAX);
    }
    writeln!(out, "The solution passes. {}", proving.summary())?;
    for slip in &proving.unnoticed {
        writeln!(out, "  line {}: {}", slip.line, slip.words)?;
    }
    Ok(u8::from(!proving.unnoticed.is_empty()))
}
