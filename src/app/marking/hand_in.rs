//! What one pupil handed in.

use course::feel::sheet::Sheet;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::names::signature_in;
use super::owners::{Form, Naming, Owner};
use super::services::{Account, Attempt};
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
    pub attempt: Attempt,
}

#[derive(Clone)]
pub struct HandIn {
    /// No other pupil in the class has it.
    pub name: String,
    pub account: Account,
    /// The likeliest to be the one that was meant comes first.
    pub pieces: Vec<Piece>,
    /// The files of theirs that cannot be marked.
    pub unread: Vec<LeftOut>,
    /// Their rows, where one sheet holds several pupils'.
    table: Option<Table>,
    pub(super) naming: Naming,
    /// For each of their paths, its attempt and the path that they gave it.
    own: BTreeMap<String, (Attempt, String)>,
    /// What is nobody's, such as the class's pictures.
    shared: Arc<Bundle>,
    bundle: Arc<Bundle>,
}

pub(super) fn why_unread(bundle: &Bundle, file: &str) -> LeftOut {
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
    pub(super) fn of(owner: Owner, bundle: &Arc<Bundle>, shared: &Arc<Bundle>) -> Self {
        let filed = |file: &String| match owner.stamps.get(file) {
            Some(stamp) => (stamp.attempt.clone(), stamp.own_path.clone()),
            None => (Attempt::default(), file.clone()),
        };
        let mut hand_in = Self {
            own: owner
                .paths
                .iter()
                .map(|file| (file.clone(), filed(file)))
                .collect(),
            name: String::new(),
            account: owner.account,
            pieces: Vec::new(),
            unread: Vec::new(),
            table: None,
            naming: owner.naming,
            shared: shared.clone(),
            bundle: bundle.clone(),
        };
        hand_in.find_pieces();
        if let Some(name) = hand_in.name_inside() {
            hand_in.account.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        hand_in
    }

    fn find_pieces(&mut self) {
        let bundle = &self.bundle;
        let attempts: BTreeSet<_> = self.own.values().map(|(attempt, _)| attempt).collect();
        let mains_of = |attempt| {
            let files = self.files_at(attempt, Bundle::default());
            (
                attempt,
                Vec::from_iter(files.main_programs().into_iter().map(str::to_owned)),
            )
        };
        let mains: BTreeMap<_, _> = attempts.into_iter().map(mains_of).collect();
        let (mut pieces, mut unread, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for (file, (attempt, own_path)) in &self.own {
            let form = Form::of(bundle, file);
            let rank = mains[attempt].iter().position(|main| main == own_path);
            let is_part = path::is_program(file) && rank.is_none();
            match bundle.get(file) {
                None => unread.extend(
                    bundle
                        .left_out
                        .iter()
                        .find(|lost| lost.path == *file)
                        .cloned(),
                ),
                Some(_) if form.is_readable() && !is_part => pieces.push((
                    rank,
                    Piece {
                        path: file.clone(),
                        form,
                        attempt: attempt.clone(),
                    },
                )),
                Some(_) if form == Form::Document => unread.push(why_unread(bundle, file)),
                Some(_) => others.push(file),
            }
        }
        if pieces.is_empty() {
            unread.extend(others.iter().map(|file| why_unread(bundle, file)));
        }
        pieces.sort_by_key(|(rank, piece)| (Reverse(piece.attempt.order), *rank));
        self.pieces = pieces.into_iter().map(|(_, piece)| piece).collect();
        self.unread = unread;
    }

    /// `under`, and over it their files as they stood at an attempt.
    fn files_at(&self, attempt: &Attempt, mut under: Bundle) -> Bundle {
        let mut files = Vec::from_iter(&self.own);
        files.retain(|(_, (its, _))| {
            its.assignment == attempt.assignment && its.order <= attempt.order
        });
        files.sort_by_key(|(_, (its, _))| its.order);
        for (file, (_, own_path)) in files {
            under.copy_from(&self.bundle, file, own_path);
        }
        under
    }

    pub(super) fn assignments(&self) -> impl Iterator<Item = &str> {
        self.own
            .values()
            .filter_map(|(attempt, _)| attempt.assignment.as_deref())
    }

    /// Without their work for the other assignments.
    pub(super) fn for_assignment(&self, wanted: &str) -> Self {
        let mut hand_in = self.clone();
        hand_in
            .own
            .retain(|_, (attempt, _)| attempt.assignment.as_ref().is_none_or(|its| its == wanted));
        hand_in
            .pieces
            .retain(|piece| hand_in.own.contains_key(&piece.path));
        hand_in
            .unread
            .retain(|lost| hand_in.own.contains_key(&lost.path));
        hand_in
    }

    pub(super) fn is_by_the_same_pupil(&self, other: &Self) -> bool {
        let (one, another) = (&self.account, &other.account);
        let are_named = ![self.naming, other.naming].contains(&Naming::Unknown);
        let ids_agree = one.id == another.id || one.id.is_empty() || another.id.is_empty();
        are_named && ids_agree && folded(&one.name) == folded(&another.name)
    }

    /// Whether the two came from the same place in the same drop.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bundle, &other.bundle)
            && self.own == other.own
            && self.table == other.table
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
    pub(super) fn by_table(self) -> Vec<Self> {
        let sheet = match &self.pieces[..] {
            [piece] if piece.form == Form::Table => self.text(piece).and_then(sheet::read).ok(),
            _ => None,
        };
        let Some(sheet) = sheet.filter(|sheet| sheet.tables.len() > 1) else {
            return vec![self];
        };
        let with = |table: Table| Self {
            account: Account {
                name: if table.name.is_empty() {
                    &self.account.name
                } else {
                    &table.name
                }
                .clone(),
                id: String::new(),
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

    /// The main file's name, and the folder that it sees: their own files and the shared ones.
    pub fn program_files(&self, piece: &Piece) -> Result<(String, Bundle), String> {
        if piece.form == Form::Work {
            let program = self.work(piece)?.game();
            return program.ok_or_else(|| "There is no program in this platlab file.".to_owned());
        }
        let (_, own_path) = &self.own[&piece.path];
        let mut folder = self
            .files_at(&piece.attempt, Bundle::clone(&self.shared))
            .beside(own_path);
        folder.silence_what_is_left_out();
        Ok((path::name(own_path).to_owned(), folder))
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
