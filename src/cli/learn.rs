//! `platlab learn`.

use std::io::Write;
use std::path::PathBuf;

use super::failure::{Failure, with_file};
use base::text;
use course::learn::{Tree, USUAL_DEPTH, python, sheet};

#[derive(clap::Args)]
pub struct LearnArgs {
    /// The most questions that the rules may ask before they choose
    #[arg(long, value_name = "N", default_value_t = USUAL_DEPTH as u64,
        value_parser = clap::value_parser!(u64).range(1..=python::MOST_DEPTH as u64))]
    depth: u64,
    /// A column of numbers for each sensor, and a last column called action
    #[arg(value_name = "EXAMPLES.csv")]
    examples: PathBuf,
}

pub fn run(arguments: &LearnArgs, out: &mut impl Write) -> Result<(), Failure> {
    let table = with_file(&arguments.examples, |bytes| {
        let table = sheet::read(text::text_of(bytes)?)?;
        table.check().map(|()| table)
    })?;
    let tree = Tree::learn(&table, arguments.depth as usize);
    Ok(out.write_all(python::with_votes(&tree).as_bytes())?)
}
