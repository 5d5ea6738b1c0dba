//! Where a subcommand's table goes.

use std::io::Write;
use std::path::PathBuf;

use super::failure::Failure;
use crate::desktop::disk;
use base::text;

#[derive(clap::Args)]
pub struct CsvOutput {
    /// Write a file that Excel opens with its accents, in place of printing
    #[arg(short, long, value_name = "OUT.csv")]
    output: Option<PathBuf>,
    /// Replace the file if it is already there
    #[arg(long, requires = "output")]
    force: bool,
}

impl CsvOutput {
    /// Asked before the work is done, since that may be long.
    pub fn check_place(&self) -> Result<(), String> {
        match &self.output {
            Some(path) if path.exists() && !self.force => Err(format!(
                "{} is already there. Choose another name, or add --force to replace it.",
                path.display()
            )),
            _ => Ok(()),
        }
    }

    pub fn write(&self, csv: &str, out: &mut impl Write) -> Result<(), Failure> {
        match self.output {
            Some(_) => self.write_as_it_is(&text::for_spreadsheet(csv), out),
            None => self.write_as_it_is(csv, out),
        }
    }

    pub fn write_as_it_is(&self, csv: &str, out: &mut impl Write) -> Result<(), Failure> {
        match &self.output {
            Some(path) => disk::save(path, csv.as_bytes())?,
            None => out.write_all(csv.as_bytes())?,
        }
        Ok(())
    }
}
