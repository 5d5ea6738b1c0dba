//! What one pupil handed in.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::owners::Form;
use crate::work::{FileStore, Id, Parcel};
use base::text;
use bundle::{Bundle, LeftOut, path};
use course::feel::Table;
use course::feel::sheet::{self, Sheet};
use pgzero::Program;
use python::Folder;

/// The folder for what is nobody's, such as the class's pictures.
pub(super) const SHARED: &str = "shared";

/// One file that can be marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// In the download.
    pub path: String,
    /// As the pupil named it.
    pub own_path: String,
    pub form: Form,
    /// A later one is greater.
    pub attempt: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HandIn {
    /// The likeliest to be the one that was meant comes first.
    pub pieces: Vec<Piece>,
    /// The files of theirs that cannot be marked.
    pub unread: Vec<LeftOut>,
    /// Which table is theirs, where one sheet holds several pupils'.
    pub(super) table: usize,
    /// Of the pieces' contents. It is known before the other files have been read.
    pub(super) print: Id,
    /// In the store: their own files, and then the shared ones.
    pub zips: Vec<Id>,
}

/// A hand-in with its files: a folder for each attempt, by its number, and [`SHARED`].
#[derive(Clone)]
pub struct Opened {
    pub hand_in: HandIn,
    pub(super) files: Bundle,
}

impl HandIn {
    /// None if the store could not give its files.
    pub fn opened(&self, store: &FileStore) -> Option<Opened> {
        let mut files = Bundle::default();
        for &zip in &self.zips {
            files.cover_with(Bundle::unzipped(store.get(zip)?.clone()));
        }
        Some(Opened {
            hand_in: self.clone(),
            files,
        })
    }

    /// Why there is no `wanted` to mark.
    pub(super) fn lacks(&self, wanted: &str) -> String {
        match self.unread.first() {
            Some(lost) => format!("{}: {}", path::name(&lost.path), lost.reason),
            None if self.pieces.is_empty() => "Nothing was handed in.".into(),
            None => format!("There is no {wanted} in what was handed in."),
        }
    }
}

impl Piece {
    pub(super) fn place(&self) -> String {
        format!("{}/{}", self.attempt, self.own_path)
    }
}

impl Opened {
    /// The shared files get a zip of their own, so that the class's copy is stored once.
    pub fn stored(self, store: &mut FileStore) -> Result<HandIn, String> {
        let is_shared = |file: &str| path::inside(SHARED, file).is_some();
        let own = self.files.clone().filtered(|file| !is_shared(file));
        let parts = [own, self.files.filtered(is_shared)];
        let parts = parts.iter().filter(|part| part.paths().next().is_some());
        let zips = parts.map(|part| store.add_folder(part));
        Ok(HandIn {
            zips: zips.collect::<Result<_, String>>()?,
            ..self.hand_in
        })
    }

    /// Their files as they stood at an attempt, over `under`.
    pub(super) fn files_at(&self, attempt: u64, mut under: Bundle) -> Bundle {
        let folders = self.files.list("").unwrap_or_default();
        let mut attempts =
            Vec::from_iter(folders.iter().filter_map(|name| name.parse::<u64>().ok()));
        attempts.sort_unstable();
        for earlier in attempts.into_iter().filter(|&earlier| earlier <= attempt) {
            under.cover_with(self.files.within(&earlier.to_string()));
        }
        under
    }

    pub(super) fn bytes(&self, piece: &Piece) -> &[u8] {
        self.files.get(&piece.place()).map_or(&[], |bytes| bytes)
    }

    pub fn text(&self, piece: &Piece) -> Result<&str, String> {
        text::text_of_file(&piece.path, self.bytes(piece))
    }

    pub fn work(&self, piece: &Piece) -> Result<Parcel, String> {
        Parcel::read(&self.files, &piece.place())
    }

    /// With this pupil's table as its first.
    pub fn sheet(&self, piece: &Piece) -> Result<Sheet, String> {
        if piece.form == Form::Work {
            let tables = vec![self.work(piece)?.table()];
            return Ok(Sheet {
                tables,
                notes: Vec::new(),
                is_whole: true,
            });
        }
        let mut sheet = sheet::read(self.text(piece)?)?;
        sheet
            .tables
            .drain(..self.hand_in.table.min(sheet.tables.len() - 1));
        Ok(sheet)
    }

    pub fn table(&self, piece: &Piece) -> Result<Table, String> {
        Ok(self.sheet(piece)?.tables.swap_remove(0))
    }

    /// The main file's name, and the folder that it sees: their own files and the shared ones.
    pub fn program_files(&self, piece: &Piece) -> Result<(String, Bundle), String> {
        if piece.form == Form::Work {
            let program = self.work(piece)?.game();
            return program.ok_or_else(|| "There is no program in this platlab file.".to_owned());
        }
        let folder = self.files_at(piece.attempt, self.files.within(SHARED));
        Ok((
            path::name(&piece.own_path).to_owned(),
            folder.beside(&piece.own_path),
        ))
    }

    pub fn program(&self, piece: &Piece) -> Result<Program, String> {
        let (file, folder) = self.program_files(piece)?;
        let source =
            text::plain_newlines(text::text_of(folder.get(&file).map_or(&[], |bytes| bytes))?);
        Ok(Program {
            folder: Rc::new(folder),
            ..Program::alone(&file, &source)
        })
    }
}
