//! What each pupil handed in, and what was left out.

use course::feel::sheet::Sheet;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use super::names::signature_in;
use super::owners::{self, Form, Naming, Owner};
use crate::work::Parcel;
use base::names::folded;
use base::text;
use bundle::{Bundle, LeftOut, path};
use course::feel::{Table, sheet};
use pgzero::Program;

const NOT_READ: &str = "platlab reads Python, feel tables as text or CSV, and its own files, and this is none of them.";

/// One file that can be marked.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub path: String,
    pub form: Form,
}

#[derive(Clone)]
pub struct HandIn {
    pub name: String,
    /// The likeliest to be the one that was meant comes first.
    pub pieces: Vec<Piece>,
    /// The files of theirs that cannot be marked.
    pub unread: Vec<LeftOut>,
    /// Their rows, where one sheet holds several pupils'.
    table: Option<Table>,
    naming: Naming,
    bundle: Arc<Bundle>,
}

/// Everybody in a bundle.
pub struct Roll {
    /// In order of name. No two have the same one.
    pub hand_ins: Vec<HandIn>,
    pub left_out: Vec<LeftOut>,
}

impl Roll {
    pub fn of(bundle: Bundle) -> Self {
        // The ordinary files in one of platlab's own zips are read through its list of contents.
        let outside = bundle
            .clone()
            .filtered(|file| !Parcel::is_part(&bundle, file));
        let bundle = Arc::new(bundle);
        let sorted = owners::sorted(&outside);
        let main_programs = outside.main_programs();
        let owners = sorted.owners.into_iter();
        let hand_ins = owners.map(|owner| HandIn::of(owner, &bundle, &main_programs));
        let hand_ins: Vec<_> = hand_ins.flat_map(HandIn::by_table).collect();
        let mut left_out: Vec<_> = sorted
            .strays
            .iter()
            .map(|file| why_unread(&bundle, file))
            .collect();
        left_out.extend(hand_ins.iter().flat_map(|hand_in| hand_in.unread.clone()));
        Self::in_order(hand_ins, left_out)
    }

    pub(super) fn in_order(mut hand_ins: Vec<HandIn>, left_out: Vec<LeftOut>) -> Self {
        hand_ins.sort_by_cached_key(|hand_in| sort_key(&hand_in.name));
        number_namesakes(&mut hand_ins);
        Self { hand_ins, left_out }
    }
}

/// "pupil 2" comes before "pupil 10".
fn sort_key(name: &str) -> (String, usize, String) {
    let name = folded(name);
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (letters.to_owned(), name.len(), name)
}

fn number_namesakes(hand_ins: &mut [HandIn]) {
    let mut taken = HashSet::new();
    for hand_in in hand_ins {
        let name = hand_in.name.clone();
        let mut copies = (2..).map(|copy| format!("{name} ({copy})"));
        while !taken.insert(hand_in.name.clone()) {
            hand_in.name = copies.next().unwrap_or_default();
        }
    }
}

fn why_unread(bundle: &Bundle, file: &str) -> LeftOut {
    let lost = bundle
        .left_out
        .iter()
        .find(|lost| lost.path == file)
        .cloned();
    lost.unwrap_or_else(|| {
        let reason = match Form::of(bundle, file) {
            Form::Document if path::ends_with(file, ".csv") => "No row of it has the headings GRAVITY and MOVE_SPEED.",
            Form::Document => "platlab cannot read this kind of file. Ask for the .py file, or for the table as CSV.",
            _ => NOT_READ,
        };
        LeftOut { path: file.to_owned(), reason: reason.into() }
    })
}

impl HandIn {
    fn of(owner: Owner, bundle: &Arc<Bundle>, main_programs: &[&str]) -> Self {
        let mut pieces = Vec::new();
        let mut unread = Vec::new();
        let mut others = Vec::new();
        for file in &owner.paths {
            let form = Form::of(bundle, file);
            let is_part = path::is_program(file) && !main_programs.contains(&file.as_str());
            match bundle.get(file) {
                None => unread.extend(
                    bundle
                        .left_out
                        .iter()
                        .find(|lost| lost.path == *file)
                        .cloned(),
                ),
                Some(_) if form.is_readable() && !is_part => pieces.push(Piece {
                    path: file.clone(),
                    form,
                }),
                Some(_) if form == Form::Document => unread.push(why_unread(bundle, file)),
                Some(_) => others.push(file),
            }
        }
        if pieces.is_empty() {
            unread.extend(others.iter().map(|file| why_unread(bundle, file)));
        }
        pieces.sort_by_cached_key(|piece| {
            let rank = main_programs
                .iter()
                .position(|program| *program == piece.path);
            (Reverse(recency(&piece.path)), rank)
        });
        let mut hand_in = Self {
            name: owner.name,
            pieces,
            unread,
            table: None,
            naming: owner.naming,
            bundle: bundle.clone(),
        };
        if let Some(name) = hand_in.name_inside() {
            hand_in.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        hand_in
    }

    /// A service knows who handed it in. Failing that, the name typed into platlab counts.
    fn name_inside(&self) -> Option<String> {
        let name_in = |piece: &Piece| match piece.form {
            _ if self.naming == Naming::Service => None,
            Form::Work => Some(self.work(piece).ok()?.table().name),
            Form::Table => Some(self.table(piece).ok()?.name),
            _ => signature_in(self.text(piece).ok()?).filter(|_| self.naming == Naming::Unknown),
        };
        self.pieces
            .iter()
            .filter_map(name_in)
            .find(|name| !name.trim().is_empty())
    }

    /// A sheet with several names in it, and nothing beside it, is several pupils.
    fn by_table(self) -> Vec<Self> {
        let sheet = match &self.pieces[..] {
            [piece] if piece.form == Form::Table => self.text(piece).and_then(sheet::read).ok(),
            _ => None,
        };
        let Some(sheet) = sheet.filter(|sheet| sheet.tables.len() > 1) else {
            return vec![self];
        };
        let with = |table: Table| Self {
            name: if table.name.is_empty() {
                self.name.clone()
            } else {
                table.name.clone()
            },
            table: Some(table),
            ..self.clone()
        };
        sheet.tables.into_iter().map(with).collect()
    }

    pub fn bytes(&self, piece: &Piece) -> &[u8] {
        self.bundle.get(&piece.path).map_or(&[], |bytes| bytes)
    }

    pub fn text(&self, piece: &Piece) -> Result<&str, String> {
        text::text_of_file(&piece.path, self.bytes(piece))
    }

    pub fn work(&self, piece: &Piece) -> Result<Parcel, String> {
        Parcel::read(&self.bundle, &piece.path)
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
        if let Some(own) = &self.table {
            sheet.tables = vec![own.clone()];
        }
        Ok(sheet)
    }

    pub fn table(&self, piece: &Piece) -> Result<Table, String> {
        Ok(self.sheet(piece)?.tables.swap_remove(0))
    }

    /// The main file's name, and the folder that it sees.
    pub fn program_files(&self, piece: &Piece) -> Result<(String, Bundle), String> {
        if piece.form == Form::Work {
            let program = self.work(piece)?.game();
            return program.ok_or_else(|| "There is no program in this platlab file.".to_owned());
        }
        Ok((
            path::name(&piece.path).to_owned(),
            self.bundle.beside(&piece.path),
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

    /// Why there is no `wanted` to mark.
    pub(super) fn lacks(&self, wanted: &str) -> String {
        match self.unread.first() {
            Some(lost) => format!("{}: {}", path::name(&lost.path), lost.reason),
            None if self.pieces.is_empty() => "Nothing was handed in.".into(),
            None => format!("There is no {wanted} in what was handed in."),
        }
    }
}

/// Teams keeps the working copy, and each version that was handed in.
fn recency(file: &str) -> (bool, u32) {
    let parts: Vec<_> = path::parent(file).split('/').map(folded).collect();
    let version = parts
        .iter()
        .find_map(|part| part.strip_prefix("version")?.parse().ok());
    (
        !parts.iter().any(|part| part == "workingfiles"),
        version.unwrap_or(0),
    )
}
