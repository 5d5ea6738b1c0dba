//! One pupil's part of a download. Its pictures and sounds are read only when its turn comes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::hand_in::{HandIn, Opened, Piece, SHARED};
use super::names::signature_in;
use super::owners::{Form, Naming, Owner};
use super::services::Account;
use crate::work::{Id, Parcel};
use bundle::limits::{MOST_INNER_BYTES, MOST_INNER_FILES};
use bundle::{Bundle, LeftOut, path};

/// As a zip, it must fit inside a saved class.
const MOST_BYTES: usize = MOST_INNER_BYTES - (4 << 20);
const NOT_READ: &str = "platlab reads Python, feel tables as text or CSV, and its own files, and this is none of them.";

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

#[derive(Clone)]
pub struct Arrival {
    pub account: Account,
    pub(super) naming: Naming,
    unloaded: Opened,
}

/// A file or folder in the download, with the path that the pupil gave it.
struct Filed<'a> {
    path: &'a str,
    own_path: &'a str,
    attempt: u64,
}

/// Without their work for other assignments, and without the folders round all of it, which it gives too.
fn filed<'a>(
    owner: &'a Owner,
    bundle: &Bundle,
    assignment: Option<&str>,
) -> (Vec<Filed<'a>>, &'a str) {
    let file = |path: &'a String| {
        let Some(stamp) = owner.stamps.get(path) else {
            return Some(Filed {
                path,
                own_path: path,
                attempt: 0,
            });
        };
        let is_wanted = assignment
            .zip(stamp.attempt.assignment.as_deref())
            .is_none_or(|(wanted, its)| wanted == its);
        is_wanted.then_some(Filed {
            path,
            own_path: &stamp.own_path,
            attempt: stamp.attempt.order,
        })
    };
    let all = Vec::from_iter(owner.paths.iter().filter_map(file));
    let is_file = |file: &&Filed| {
        bundle.has(file.path) || bundle.left_out.iter().any(|lost| lost.path == file.path)
    };
    let files = Vec::from_iter(all.iter().filter(is_file).map(|file| file.own_path));
    let holds_all = |folder: &&str| {
        files
            .iter()
            .all(|file| path::inside(folder, file).is_some())
    };
    let root = files
        .first()
        .and_then(|first| path::ancestors(first).find(holds_all))
        .unwrap_or_default();
    let inside = |file: Filed<'a>| {
        Some(Filed {
            own_path: path::inside(root, file.own_path)?,
            ..file
        })
    };
    (all.into_iter().filter_map(inside).collect(), root)
}

impl Arrival {
    pub(super) fn of(
        owner: &Owner,
        bundle: &Bundle,
        shared: &Bundle,
        assignment: Option<&str>,
    ) -> Self {
        let (filed, root) = filed(owner, bundle, assignment);
        let mut files = Bundle::default();
        for file in &filed {
            let place = format!("{}/{}", file.attempt, file.own_path);
            files.copy_from(bundle, file.path, &place);
            if Form::of(bundle, file.path) == Form::Work {
                let beside = bundle.beside(file.path);
                for part in beside.names().filter(|part| Parcel::is_part(&beside, part)) {
                    files.copy_from(&beside, part, &path::joined(path::parent(&place), part));
                }
            }
        }
        let mut arrival = Self {
            account: owner.account.clone(),
            naming: owner.naming,
            unloaded: Opened {
                hand_in: HandIn::default(),
                files,
            },
        };
        arrival.find_pieces(&filed, bundle);
        if arrival
            .pieces()
            .iter()
            .any(|piece| piece.form == Form::Program)
        {
            let shared = shared.within(root);
            for file in shared.paths() {
                arrival
                    .unloaded
                    .files
                    .copy_from(&shared, file, &path::joined(SHARED, file));
            }
        }
        if let Some(name) = arrival.name_inside() {
            (arrival.account, arrival.naming) = (Account::named(&name), Naming::Path);
        }
        arrival
    }

    fn find_pieces(&mut self, filed: &[Filed], bundle: &Bundle) {
        let attempts = BTreeSet::from_iter(filed.iter().map(|file| file.attempt));
        let mains_of = |attempt| {
            let files = self.unloaded.files_at(attempt, Bundle::default());
            (
                attempt,
                Vec::from_iter(files.main_programs().into_iter().map(str::to_owned)),
            )
        };
        let mains: BTreeMap<_, _> = attempts.into_iter().map(mains_of).collect();
        let (mut pieces, mut unread, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &Filed {
            path,
            own_path,
            attempt,
        } in filed
        {
            let form = Form::of(bundle, path);
            let rank = mains[&attempt].iter().position(|main| main == own_path);
            let is_part = path::is_program(path) && rank.is_none();
            if !bundle.has(path) {
                unread.extend(
                    bundle
                        .left_out
                        .iter()
                        .find(|lost| lost.path == path)
                        .cloned(),
                );
            } else if form.is_readable() && !is_part {
                pieces.push((
                    rank,
                    Piece {
                        path: path.into(),
                        own_path: own_path.into(),
                        form,
                        attempt,
                    },
                ));
            } else if form == Form::Document {
                unread.push(why_unread(bundle, path));
            } else {
                others.push(path);
            }
        }
        if pieces.is_empty() {
            unread.extend(others.iter().map(|file| why_unread(bundle, file)));
        }
        pieces.sort_by_key(|(rank, piece)| (Reverse(piece.attempt), *rank));
        let pieces = Vec::from_iter(pieces.into_iter().map(|(_, piece)| piece));
        let contents = pieces
            .iter()
            .map(|piece| Id::of_bytes(self.unloaded.bytes(piece)));
        self.unloaded.hand_in = HandIn {
            print: Id::of(&Vec::from_iter(contents)),
            pieces,
            unread,
            ..HandIn::default()
        };
    }

    /// A service knows who handed it in. Failing that, the name typed into platlab counts.
    fn name_inside(&self) -> Option<String> {
        let files = &self.unloaded;
        let name_in = |piece: &Piece| match piece.form {
            _ if self.naming == Naming::Service => None,
            Form::Work => Some(files.work(piece).ok()?.table().name),
            Form::Table => Some(files.table(piece).ok()?.name),
            _ => signature_in(files.text(piece).ok()?).filter(|_| self.naming == Naming::Unknown),
        };
        self.pieces()
            .iter()
            .filter_map(name_in)
            .find(|name| !name.trim().is_empty())
    }

    /// A sheet with several names in it, and nothing beside it, is several pupils.
    pub(super) fn by_table(self) -> Vec<Self> {
        let sheet = match self.pieces() {
            [piece] if piece.form == Form::Table => self.unloaded.sheet(piece).ok(),
            _ => None,
        };
        let Some(sheet) = sheet.filter(|sheet| sheet.tables.len() > 1) else {
            return vec![self];
        };
        let with = |(index, table): (usize, &course::feel::Table)| {
            let mut own = self.clone();
            own.unloaded.hand_in.table = index;
            if !table.name.is_empty() {
                own.account = Account::named(&table.name);
            }
            own
        };
        sheet.tables.iter().enumerate().map(with).collect()
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.unloaded.hand_in.pieces
    }

    pub(super) fn print(&self) -> Id {
        self.unloaded.hand_in.print
    }

    /// Reads the rest of its files. What is too much for one pupil is left out.
    pub fn opened(&self) -> Opened {
        let Opened { mut hand_in, files } = self.unloaded.clone();
        let known = files.left_out.len();
        let mut files = files.loaded_within(MOST_BYTES, MOST_INNER_FILES / 2);
        for lost in &files.left_out[known..] {
            let (_, own_path) = lost.path.split_once('/').unwrap_or_default();
            hand_in.unread.push(LeftOut {
                path: path::joined(&self.account.name, own_path),
                reason: lost.reason.clone(),
            });
        }
        files.silence_what_is_left_out();
        files.left_out.clear();
        Opened { hand_in, files }
    }
}
