//! A pupil's program on disk.

use std::path::Path;
use std::rc::Rc;

use crate::desktop::disk;
use crate::desktop::folder::DiskFolder;
use base::text;
use pgzero::Program;
use python::{Folder, Reply};

/// For a program that is played once, so that each `input()` comes once.
pub struct WithStdin(pub Rc<dyn Folder>);

impl Folder for WithStdin {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        self.0.read(path)
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        self.0.list(path)
    }

    fn reply(&self, _: usize) -> Option<Reply> {
        Some(
            std::io::stdin()
                .lines()
                .next()
                .and_then(Result::ok)
                .map_or(Reply::EndOfFile, Reply::Piped),
        )
    }
}

pub fn open(path: &Path) -> Result<Program, String> {
    let named = |message: String| format!("{}: {message}", path.display());
    let real = path
        .canonicalize()
        .map_err(disk::unreadable)
        .map_err(named)?;
    let bytes = disk::read(&real).map_err(disk::unreadable).map_err(named)?;
    Ok(Program {
        file: real
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        source: text::text_of(&bytes).map_err(named)?.into(),
        folder: Rc::new(DiskFolder::at(real.parent().unwrap_or(&real))),
        seed: 0,
        computer: Default::default(),
    })
}
