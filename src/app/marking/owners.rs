//! Which of the files in a bundle belong together, as one pupil's.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::names::{self, person_in, title_of};
use super::services::{self, Account, Stamp};
use crate::work::Parcel;
use base::names::folded;
use bundle::{Bundle, path, used_by};
use course::feel::sheet;

/// Work in a form that platlab does not read.
const DOCUMENT_ENDINGS: [&str; 15] = [
    ".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".gdoc", ".xls", ".xlsx", ".ods",
    ".numbers", ".sb3", ".ipynb", ".rar", ".7z",
];
const PICTURE_ENDINGS: [&str; 4] = [".png", ".jpg", ".jpeg", ".heic"];
/// One pupil may keep a few programs. More than this, each with a name, is a class.
const MOST_PROGRAMS_OF_ONE_PUPIL: usize = 4;
/// The Mu editor keeps all of one pupil's programs here, however many.
const EDITOR_FOLDER: &str = "mu_code";
/// Past this, a folder is one pupil's whatever is in it.
const MOST_DEPTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Program,
    Table,
    /// platlab's own file.
    Work,
    Document,
    Picture,
    Other,
}

impl Form {
    pub fn of(bundle: &Bundle, file: &str) -> Self {
        let ends = |endings: &[&str]| endings.iter().any(|ending| path::ends_with(file, ending));
        let text = || String::from_utf8_lossy(bundle.get(file).map_or(&[], |bytes| &bytes[..]));
        let has_python = || {
            ["def update(", "def draw(", "LEVEL = ["]
                .iter()
                .any(|sign| text().contains(sign))
        };
        if path::is_program(file) || ends(&[".txt"]) && has_python() {
            Self::Program
        } else if ends(&[".csv", ".tsv", ".txt", ".md"])
            && sheet::is_table(&text().replace('\0', ""))
        {
            Self::Table
        } else if ends(&[".toml"]) && Parcel::is_work(&text()) {
            Self::Work
        } else if ends(&DOCUMENT_ENDINGS) || ends(&[".csv", ".tsv"]) {
            Self::Document
        } else if ends(&PICTURE_ENDINGS) {
            Self::Picture
        } else {
            Self::Other
        }
    }

    pub fn is_readable(self) -> bool {
        matches!(self, Self::Program | Self::Table | Self::Work)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    Service,
    Path,
    /// Nothing in the path looks like a name.
    Unknown,
}

#[derive(Debug)]
pub struct Owner {
    pub account: Account,
    pub naming: Naming,
    /// Files, folders, and what could not be read.
    pub paths: Vec<String>,
    /// For each path, if a service packed them.
    pub stamps: BTreeMap<String, Stamp>,
}

#[derive(Default)]
pub struct Sorted {
    pub owners: Vec<Owner>,
    /// Files that are nobody's.
    pub strays: Vec<String>,
}

pub fn sorted(bundle: &Bundle) -> Sorted {
    let mut sorter = Sorter {
        bundle,
        parts: &parts_of_programs(bundle) | &data_of_programs(bundle),
        sorted: Sorted::default(),
    };
    let paths: BTreeSet<_> = bundle.paths().collect();
    let files = Vec::from_iter(bundle.names());
    let stamps = services::stamps(&paths, &files);
    // The folders round a service's own are not pupils.
    let taken: BTreeSet<_> = stamps
        .keys()
        .flat_map(|file| path::ancestors(file))
        .collect();
    sorter.split("", &Vec::from_iter(paths.difference(&taken).copied()), None);
    let mut accounts = BTreeMap::<Account, BTreeMap<String, Stamp>>::new();
    for (file, stamp) in stamps {
        accounts
            .entry(stamp.account.clone())
            .or_default()
            .insert(file.to_owned(), stamp);
    }
    let stamped = accounts.into_iter().map(|(account, stamps)| Owner {
        account,
        naming: Naming::Service,
        paths: stamps.keys().cloned().collect(),
        stamps,
    });
    sorter.sorted.owners.extend(stamped);
    sorter.sorted
}

/// The Python files that another one imports. A whole game under a name stays that pupil's.
fn parts_of_programs(bundle: &Bundle) -> BTreeSet<&str> {
    let main: BTreeSet<_> = bundle.main_programs().into_iter().collect();
    let is_named = |file: &str| person_in(path::stem(file)).is_some();
    let is_a_neighbours = |file: &str| {
        let is_beside = |other: &&str| path::parent(other) == path::parent(file) && is_named(other);
        is_named(file) && bundle.is_whole_game(file) && main.iter().any(is_beside)
    };
    bundle
        .programs()
        .filter(|program| !main.contains(program) && !is_a_neighbours(program))
        .collect()
}

/// The documents that a program reads, such as its levels, and others of their kind beside them.
fn data_of_programs(bundle: &Bundle) -> BTreeSet<&str> {
    fn kind_of(file: &str) -> (&str, &str) {
        let ending = &path::name(file)[path::stem(file).len()..];
        (path::parent(file), ending)
    }
    let is_document = |file: &&str| Form::of(bundle, file) == Form::Document;
    let documents = Vec::from_iter(bundle.names().filter(is_document));
    let mut kinds = BTreeSet::new();
    for program in bundle.programs() {
        let own_path = |file| path::inside(path::parent(program), file);
        let near = Vec::from_iter(documents.iter().copied().filter_map(own_path));
        if near.is_empty() {
            continue;
        }
        let source = String::from_utf8_lossy(bundle.get(program).map_or(&[], |bytes| &bytes[..]));
        let used = used_by(&source, &near, |_| None);
        let is_used = |&file: &_| own_path(file).is_some_and(|own| used.contains(own));
        kinds.extend(documents.iter().copied().filter(is_used).map(kind_of));
    }
    let is_data = |file: &&str| kinds.contains(&kind_of(file));
    documents.iter().copied().filter(is_data).collect()
}

struct Sorter<'a> {
    bundle: &'a Bundle,
    /// The files that belong to a program beside them.
    parts: BTreeSet<&'a str>,
    sorted: Sorted,
}

/// What is directly in one folder.
#[derive(Default)]
struct FileListing<'a> {
    files: Vec<&'a str>,
    /// Each with all the paths in it.
    folders: Vec<(&'a str, Vec<&'a str>)>,
}

impl<'a> Sorter<'a> {
    fn is_work(&self, file: &str) -> bool {
        let is_lost_zip = path::is_zip(file) && self.is_file(file);
        is_lost_zip || !self.parts.contains(file) && Form::of(self.bundle, file).is_readable()
    }

    fn is_file(&self, file: &str) -> bool {
        self.bundle.has(file) || self.bundle.left_out.iter().any(|lost| lost.path == file)
    }

    /// Without the folders that are only part of a program.
    fn list(&self, folder: &str, paths: &[&'a str]) -> FileListing<'a> {
        let mut listing = FileListing::default();
        for &file in paths {
            let Some(rest) = path::inside(folder, file) else {
                continue;
            };
            let child = &file[..file.len() - rest.len() + rest.find('/').unwrap_or(rest.len())];
            match listing
                .folders
                .iter_mut()
                .find(|(known, _)| *known == child)
            {
                Some((_, inside)) => inside.push(file),
                None if child == file && self.is_file(file) => listing.files.push(file),
                None => listing.folders.push((child, vec![file])),
            }
        }
        listing.folders.retain(|(child, inside)| {
            let has_work = inside.iter().any(|file| self.is_work(file));
            let is_package = inside.iter().any(|file| self.parts.contains(file));
            has_work || !is_package && !path::is_asset_folder(child)
        });
        listing
    }

    /// Sorts a folder that may hold any number of pupils. `name` is the nearest name round it.
    fn split(&mut self, folder: &str, paths: &[&'a str], name: Option<String>) {
        if title_of(folder) == EDITOR_FOLDER {
            return self.add(name, EDITOR_FOLDER, paths);
        }
        let listing = self.list(folder, paths);
        let works: Vec<_> = listing
            .files
            .iter()
            .copied()
            .filter(|file| self.is_work(file))
            .collect();
        let has_work =
            |(_, inside): &&(&str, Vec<&str>)| inside.iter().any(|file| self.is_work(file));
        let is_shallow = folder.matches('/').count() < MOST_DEPTH;
        match (&works[..], &listing.folders[..]) {
            ([], [(only, inside)]) if is_shallow => {
                self.add_files(&listing.files);
                return self.split(only, inside, person_in(title_of(only)).or(name));
            }
            ([only], folders)
                if !folders.iter().any(|folder| has_work(&folder)) && self.names_one(&listing) =>
            {
                let name = person_in(path::stem(only)).or(name);
                return self.add(name, path::stem(only), paths);
            }
            // A pupil's own folder, with their program beside their table.
            ([_, ..], []) if !folder.is_empty() && self.is_one_pupils(&works) => {
                return self.add(name, title_of(folder), paths);
            }
            _ => {}
        }
        let has_loose_programs = works.iter().any(|file| path::is_program(file));
        for (child, inside) in &listing.folders {
            let name = person_in(title_of(child));
            if has_loose_programs && !self.may_be_a_hand_in(inside) {
                self.sorted.strays.push((*child).to_owned());
            } else if is_shallow && self.is_class(child, inside) {
                self.split(child, inside, None);
            } else {
                self.add(
                    name.or_else(|| self.name_within(child, inside)),
                    title_of(child),
                    inside,
                );
            }
        }
        self.add_files(&listing.files);
    }

    fn is_work_or_document(&self, file: &str) -> bool {
        self.is_work(file)
            || !self.parts.contains(file) && Form::of(self.bundle, file) == Form::Document
    }

    /// Beside a program, a folder with other things in it is material for the game, such as a pack of art.
    fn may_be_a_hand_in(&self, folder: &[&str]) -> bool {
        folder.iter().any(|file| self.is_work_or_document(file))
            || !folder.iter().any(|file| self.is_file(file))
    }

    /// Whether nobody else's name is on a document or a hand-in's folder beside the one piece of work.
    fn names_one(&self, listing: &FileListing) -> bool {
        let files = listing.files.iter();
        let files = files
            .filter(|file| self.is_work_or_document(file))
            .map(|file| path::stem(file));
        let folders = listing.folders.iter();
        let folders = folders
            .filter(|(_, inside)| self.may_be_a_hand_in(inside))
            .map(|(folder, _)| title_of(folder));
        let names: BTreeSet<_> = files
            .chain(folders)
            .filter_map(person_in)
            .map(|name| folded(&name))
            .collect();
        names.len() <= 1
    }

    fn is_one_pupils(&self, works: &[&str]) -> bool {
        let stems = works.iter().map(|file| path::stem(file));
        let is_own =
            |stem: &str| person_in(stem).is_none() && names::without_copy_number(stem) == stem;
        stems.clone().all(is_own) && works.len() <= MOST_PROGRAMS_OF_ONE_PUPIL
    }

    /// Whether a folder among others is itself a set of pupils.
    fn is_class(&self, folder: &str, paths: &[&'a str]) -> bool {
        let listing = self.list(folder, paths);
        let is_named_work =
            |file: &&&str| self.is_work(file) && person_in(path::stem(file)).is_some();
        let files = listing.files.iter().filter(is_named_work).count();
        let is_pupil = |(child, inside): &&(&str, Vec<&str>)| {
            person_in(title_of(child)).is_some() && inside.iter().any(|file| self.is_work(file))
        };
        let most = if person_in(title_of(folder)).is_some() {
            MOST_PROGRAMS_OF_ONE_PUPIL
        } else {
            1
        };
        match &listing.folders[..] {
            _ if title_of(folder) == EDITOR_FOLDER => false,
            [(only, inside)] if files == 0 => {
                only.matches('/').count() < MOST_DEPTH && self.is_class(only, inside)
            }
            folders => folders.iter().filter(is_pupil).count() > 1 || files > most,
        }
    }

    /// A name on the way down to the first piece of work in a folder.
    fn name_within(&self, folder: &str, paths: &[&str]) -> Option<String> {
        let work = path::inside(folder, paths.iter().find(|file| self.is_work(file))?)?;
        let folders = path::parent(work).split('/').map(title_of);
        folders.chain([path::stem(work)]).find_map(person_in)
    }

    fn add(&mut self, name: Option<String>, or_else: &str, paths: &[&str]) {
        self.sorted.owners.push(Owner {
            naming: if name.is_some() {
                Naming::Path
            } else {
                Naming::Unknown
            },
            account: Account::named(name.as_deref().unwrap_or(or_else)),
            stamps: BTreeMap::new(),
            paths: paths.iter().map(|&file| file.to_owned()).collect(),
        });
    }

    /// Files that lie side by side go by their own names.
    fn add_files(&mut self, files: &[&str]) {
        let mut files = files.to_vec();
        files.retain(|file| !self.parts.contains(file));
        files.sort_by_key(|file| !self.is_work(file));
        let first = self.sorted.owners.len();
        for file in files {
            let form = Form::of(self.bundle, file);
            let name = person_in(path::stem(file));
            let is_same_pupil = |owner: &&mut Owner| {
                // Two programs under one name may be two pupils.
                name.as_ref()
                    .is_some_and(|name| folded(name) == folded(&owner.account.name))
                    && !(form.is_readable()
                        && owner
                            .paths
                            .iter()
                            .any(|other| Form::of(self.bundle, other) == form))
            };
            let is_handed_in =
                form == Form::Document || form == Form::Picture && path::name(file).contains(" - ");
            if let Some(owner) = self.sorted.owners[first..].iter_mut().find(is_same_pupil) {
                owner.paths.push(file.to_owned());
            } else if self.is_work(file) || is_handed_in && name.is_some() {
                self.add(name, path::stem(file), &[file]);
            } else {
                self.sorted.strays.push(file.to_owned());
            }
        }
    }
}
