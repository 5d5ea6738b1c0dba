//! How a subcommand fails, or warns.

use std::io::{self, Write};
use std::path::Path;

use crate::desktop::disk;

pub enum Failure {
    Message(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn warn(message: &str) {
    // With stderr gone there is nobody left to tell.
    writeln!(io::stderr(), "platlab: {message}").ok();
}

/// Reads a user's file, and puts its name on each line of any error.
pub fn with_file<T>(
    path: &Path,
    read: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<T, String> {
    let named = |lines: String| {
        lines
            .lines()
            .map(|line| format!("{}: {line}", path.display()))
            .collect::<Vec<_>>()
            .join("\n")
    };
    disk::read(path)
        .map_err(disk::unreadable)
        .and_then(|bytes| read(&bytes))
        .map_err(named)
}
