//! Any part of the work as one file: a zip of ordinary files, with `platlab.toml` to say what they are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base::{names, text};
use bundle::limits::MOST_BYTES;
use bundle::{Bundle, path};
use course::feel::{Table, sheet};
use course::learn;
use course::listing::level_text;
use serde::{Deserialize, Serialize};

use super::lineage::VERSION;
use super::old_file::{Heading, KIND, damaged};
use super::{Basics, Content, GameFolder, Id, OwnLevel, Thing, ThingKind, class_folder};

const CONTENTS: &str = "platlab.toml";
/// All that a parcel holds besides its contents is in these.
const FOLDERS: [&str; 7] = [
    "classes", "courses", "games", "tables", "levels", "examples", "earlier",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parcel {
    pub is_hand_in: bool,
    pub basics: Basics,
    /// Of each kind, the first is the one to mark.
    pub things: Vec<Thing>,
    /// The places among them of those that were on their screens.
    pub shown: Vec<usize>,
    pub files: BTreeMap<Id, Arc<[u8]>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: u32,
    kind: String,
    hand_in: bool,
    shown: Vec<usize>,
    basics: Basics,
    #[serde(default)]
    things: Vec<Packed>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Packed {
    /// A game's or a class's folder, the examples' CSV, or a copy for people to read.
    path: Option<String>,
    /// Without what is in that folder or CSV.
    thing: Thing,
}

/// A thing's name as part of a path, on any system.
pub fn file_stem(name: &str) -> String {
    let words = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let stem: String = Vec::from_iter(words).join("-").chars().take(60).collect();
    if stem.is_empty() || path::is_system(&stem) {
        format!("my-{stem}")
    } else {
        stem
    }
}

impl Parcel {
    /// Whether a TOML file says that it is saved work, and not a stage or a lesson.
    pub fn is_work(text: &str) -> bool {
        text.lines().any(|line| names::folded(line) == "kindwork")
    }

    /// Whether a file of a bundle is only a part of some parcel in it.
    pub fn is_part(bundle: &Bundle, file: &str) -> bool {
        let folders = std::iter::successors(Some(file), |folder| {
            Some(path::parent(folder)).filter(|_| !folder.is_empty())
        });
        let mut folders = folders.filter(|folder| FOLDERS.contains(&path::name(folder)));
        folders.any(|folder| {
            bundle
                .get(&path::joined(path::parent(folder), CONTENTS))
                .is_some()
        })
    }

    pub fn holds_a_class(bundle: &Bundle) -> bool {
        bundle
            .names()
            .any(|file| path::name(file) == class_folder::RECORD && Self::is_part(bundle, file))
    }

    pub fn first(&self, kind: ThingKind) -> Option<&Content> {
        let thing = self
            .things
            .iter()
            .find(|thing| thing.kind() == kind && !thing.in_bin);
        thing.map(|thing| &thing.content)
    }

    /// The main file's name, and the folder that it sees.
    pub fn game(&self) -> Option<(String, Bundle)> {
        let Content::Game(game) = self.first(ThingKind::Game)? else {
            return None;
        };
        Some((game.main.clone(), game.folder(|id| self.files.get(&id))))
    }

    pub fn table(&self) -> Table {
        let mut table = match self.first(ThingKind::Table) {
            Some(Content::Table(table)) => table.clone(),
            _ => Table::default(),
        };
        if !self.basics.name.is_empty() {
            table.name = self.basics.name.clone();
        }
        table
    }

    /// With the tuning that it is played with.
    pub fn level(&self) -> OwnLevel {
        let level = match self.first(ThingKind::Level) {
            Some(Content::Level(level)) => level.clone(),
            _ => OwnLevel::default(),
        };
        OwnLevel::of(&level.setup(self.table().keeper()))
    }

    pub fn zip(&self) -> Result<Vec<u8>, String> {
        let mut files: BTreeMap<String, Arc<[u8]>> = BTreeMap::new();
        let mut taken = BTreeSet::new();
        let mut things = Vec::new();
        for thing in &self.things {
            let mut unused = |folder: &str, ending: &str| {
                let first = format!("{folder}/{}{ending}", file_stem(&thing.name));
                let mut all = (1..).map(|copy| path::numbered(&first, copy));
                all.find(|path| taken.insert(path.to_lowercase()))
                    .unwrap_or_default()
            };
            let mut thing = thing.clone();
            let (path, text) = match &mut thing.content {
                Content::Game(game) => {
                    let folder = unused("games", "");
                    self.pack_game(game, &folder, &mut files);
                    (Some(folder), None)
                }
                Content::Class(class) => {
                    let folder = unused("classes", "");
                    let packed = class_folder::packed(std::mem::take(class), &self.files)?;
                    files.extend(
                        packed
                            .into_iter()
                            .map(|(name, bytes)| (path::joined(&folder, &name), bytes)),
                    );
                    (Some(folder), None)
                }
                Content::Course(course) => {
                    let folder = unused("courses", "");
                    files.extend(
                        course
                            .folder(|id| self.files.get(&id))
                            .files()
                            .map(|(name, bytes)| (path::joined(&folder, name), bytes.clone())),
                    );
                    (course.home, course.files) = Default::default();
                    (Some(folder), None)
                }
                Content::Table(table) => {
                    let csv = sheet::write(std::slice::from_ref(table), b',');
                    (
                        Some(unused("tables", ".csv")),
                        Some(text::for_spreadsheet(&csv)),
                    )
                }
                Content::Level(OwnLevel { draft, .. }) => (
                    Some(unused("levels", ".py")),
                    Some(level_text(&draft.level, draft.start)),
                ),
                Content::Examples(examples) if !examples.is_empty() => (
                    Some(unused("examples", ".csv")),
                    Some(learn::sheet::write(&std::mem::take(examples))),
                ),
                Content::Examples(_) | Content::Moment(_) => (None, None),
            };
            files.extend(path.clone().zip(text.map(|text| text.into_bytes().into())));
            things.push(Packed { path, thing });
        }
        let mut basics = Basics {
            old_files: Vec::new(),
            copied: None,
            ..self.basics.clone()
        };
        basics.place.things.clear();
        let contents = Contents {
            version: VERSION,
            kind: KIND.into(),
            hand_in: self.is_hand_in,
            shown: self.shown.clone(),
            basics,
            things,
        };
        let contents = toml::to_string(&contents).expect("every field has a TOML form");
        // A file that would not open again must not be called saved.
        let size: usize = files.values().map(|bytes| bytes.len()).sum();
        if contents.len() > text::MOST_FILE_BYTES || size + contents.len() > MOST_BYTES {
            return Err(
                "That is too much for one file. In My work, save the largest things one by one."
                    .into(),
            );
        }
        files.insert(CONTENTS.into(), contents.into_bytes().into());
        bundle::zipped(files)
    }

    /// Moves the game's files into the zip. Its place on this computer is left out.
    fn pack_game(
        &self,
        game: &mut GameFolder,
        folder: &str,
        files: &mut BTreeMap<String, Arc<[u8]>>,
    ) {
        for (name, bytes) in game.folder(|id| self.files.get(&id)).files() {
            files.insert(path::joined(folder, name), bytes.clone());
        }
        for &id in game
            .versions
            .iter()
            .flat_map(|version| version.files.values())
        {
            files.extend(
                self.files
                    .get(&id)
                    .map(|bytes| (format!("earlier/{id}"), bytes.clone())),
            );
        }
        game.code.values_mut().for_each(String::clear);
        game.saved.clear();
        game.files = Arc::default();
        game.home = None;
        game.changed_here.clear();
    }

    /// `file` is its `platlab.toml`, or the one file of an earlier release.
    pub fn read(bundle: &Bundle, file: &str) -> Result<Self, String> {
        let bytes = bundle.get(file).map_or(&[][..], |bytes| bytes);
        let text = text::text_of(bytes)?;
        let version = Heading::version_of(text)?;
        let mut parcel = match version {
            VERSION => Self::unpack(
                toml::from_str(text).map_err(damaged(text))?,
                &bundle.beside(file),
            )?,
            _ => Self::of_old_file(bytes)?,
        };
        for thing in &mut parcel.things {
            // A folder that it names is on somebody's computer, which may not be this one.
            *thing = Thing {
                in_bin: thing.in_bin,
                from: thing.from.clone(),
                ..thing.copy(&thing.name)
            };
            thing.check()?;
        }
        parcel.basics.check()?;
        Ok(parcel)
    }

    fn unpack(contents: Contents, folder: &Bundle) -> Result<Self, String> {
        let mut parcel = Self {
            is_hand_in: contents.hand_in,
            basics: contents.basics,
            shown: contents.shown,
            ..Self::default()
        };
        let text_at = |path: &str| match folder.get(path) {
            Some(bytes) => text::text_of(bytes)
                .map(text::plain_newlines)
                .map_err(|cause| format!("{path}: {cause}")),
            None => Err(format!(
                "{path} is missing. Open the whole zip, as it was saved."
            )),
        };
        let mut of_classes = BTreeMap::new();
        let mut keep = |bytes: &Arc<[u8]>| {
            let id = Id::of_bytes(bytes);
            parcel.files.insert(id, bytes.clone());
            id
        };
        folder
            .within("earlier")
            .files()
            .for_each(|(_, bytes)| _ = keep(bytes));
        for Packed { path, mut thing } in contents.things {
            match (&mut thing.content, path) {
                (Content::Game(game), Some(path)) => {
                    for (name, text) in &mut game.code {
                        *text = text_at(&path::joined(&path, name))?;
                    }
                    game.saved = game.code.clone();
                    game.take_files(&folder.within(&path), &mut keep);
                }
                (Content::Course(course), Some(path)) => {
                    course.take_files(&folder.within(&path), &mut keep)
                }
                (Content::Class(class), Some(path)) => {
                    *class = class_folder::unpacked(&folder.within(&path), &mut of_classes)?
                }
                (Content::Examples(examples), Some(path)) => {
                    *examples = learn::sheet::read_examples(&text_at(&path)?)?
                }
                _ => {}
            }
            parcel.things.push(thing);
        }
        parcel.files.extend(of_classes);
        Ok(parcel)
    }
}
