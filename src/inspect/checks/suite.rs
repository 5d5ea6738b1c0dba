//! The checks that are loaded: the course's, and then those of a teacher's own file.

use std::rc::Rc;

use strum::EnumString;

use super::library::{LIBRARY, attach_methods, variable};
use crate::lab::{Cast, Figure};
use base::{built_in, names};
use python::{Fault, Folder, Machine, Progress, Value};

const FOLDER: &str = "stages/checks";
const MOST_LOAD_STEPS: i64 = 5_000_000;

/// Where to start looking when a check fails.
#[derive(Clone, Copy, Default, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Focus {
    Across,
    Down,
    #[default]
    Both,
    Drawing,
    Looks,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Party {
    #[default]
    Player,
    Skeletons,
    Tiles,
}

impl Party {
    pub fn of(self, cast: &Cast) -> Vec<&Figure> {
        match self {
            Self::Player => vec![&cast.player, &cast.sprite],
            Self::Skeletons => cast.skeletons.iter().collect(),
            Self::Tiles => cast.tiles.iter().collect(),
        }
    }
}

#[derive(Clone)]
pub struct Checkpoint {
    /// Its function's name.
    pub id: String,
    pub title: String,
    /// The places of earlier checks, without which a failure here proves nothing.
    pub needs: Vec<usize>,
    /// The feature of the course that promises it.
    pub feature: String,
    pub is_extra: bool,
    /// It is in the teacher's file.
    pub is_own: bool,
    pub party: Party,
    pub focus: Focus,
}

/// A file of checks that is not the course's.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ChecksFile {
    pub name: String,
    pub source: String,
}

impl ChecksFile {
    /// None for any other Python.
    pub fn of(name: &str, source: &str) -> Option<Self> {
        let is_checks = source.contains("platlab")
            && python::tokens::imports(source)
                .iter()
                .any(|import| import.name == "platlab");
        is_checks.then(|| Self {
            name: name.into(),
            source: base::text::plain_newlines(source),
        })
    }

    /// The first line of its docstring, or else its name.
    pub fn title(&self) -> String {
        let line = self
            .source
            .trim_start()
            .strip_prefix("\"\"\"")
            .and_then(|rest| rest.trim_start().lines().next());
        let title = line
            .map(|line| line.trim_end_matches(['"', '.', ' ']))
            .filter(|title| !title.is_empty());
        base::prose::excerpt(title.unwrap_or(&self.name))
    }
}

pub struct Suite {
    pub(super) machine: Machine,
    pub checks: Vec<Checkpoint>,
    /// The stages and checks that the teacher's file names in `require`.
    pub required: Vec<String>,
}

struct CourseFolder;

impl Folder for CourseFolder {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        built_in::find(&format!("{FOLDER}/{path}")).map(Rc::from)
    }

    fn list(&self, path: &str) -> Option<Vec<String>> {
        let names = built_in::names_in(FOLDER).map(String::from);
        path.is_empty().then(|| names.collect())
    }
}

thread_local! {
    static COURSE: Rc<Suite> = {
        let mut machine = Machine::new(&LIBRARY, Rc::new(CourseFolder));
        let loaded = machine.import_now("course").and_then(|_| machine.or_fault(attach_methods));
        let suite = loaded.map_err(|fault| described(&fault)).and_then(|()| Suite::of(machine, usize::MAX));
        Rc::new(suite.expect("the tests load the course's checks"))
    };
}

/// A mistake in a check.
pub(super) fn described(fault: &Fault) -> String {
    format!("{}, line {}: {}", fault.file, fault.line, fault.headline())
}

impl Suite {
    pub fn course() -> Rc<Self> {
        COURSE.with(Rc::clone)
    }

    /// An error is for the teacher, and has the file and the line.
    pub fn with(file: &ChecksFile) -> Result<Rc<Self>, String> {
        let course = Self::course();
        let mut machine = course.machine.clone();
        machine.refill_with(MOST_LOAD_STEPS);
        let mut load = || {
            let top_level = machine.load_main(&file.name, &file.source)?;
            machine.start_call(top_level, &[])?;
            while machine.run(MOST_LOAD_STEPS)? == Progress::Paused {}
            Ok(())
        };
        load().map_err(|fault: Box<Fault>| described(&fault))?;
        let suite = Self::of(machine, course.checks.len());
        suite
            .map(Rc::new)
            .map_err(|why| format!("{}: {why}", file.name))
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.checks.iter().position(|check| check.id == id)
    }

    fn of(machine: Machine, first_own: usize) -> Result<Self, String> {
        let items = |list: Value| machine.sequence(list).unwrap_or_default();
        let text = |value: Value| machine.text(value).unwrap_or_default().to_owned();
        let mut checks: Vec<Checkpoint> = Vec::new();
        for &entry in items(variable(&machine, "platlab", "_checks")) {
            let &[id, title, needs, feature, extra, about, look_at, _] = items(entry) else {
                continue;
            };
            let place_of = |&need: &Value| {
                let ids = || checks.iter().map(|check| check.id.clone());
                let found = checks.iter().rposition(|check| check.id == text(need));
                found.ok_or_else(|| names::unknown("earlier check", &text(need), ids()))
            };
            let mut check = Checkpoint {
                id: text(id),
                title: text(title),
                needs: items(needs)
                    .iter()
                    .map(place_of)
                    .collect::<Result<_, _>>()?,
                feature: text(feature),
                is_extra: extra == Value::True,
                is_own: checks.len() >= first_own,
                party: text(about).parse().unwrap_or_default(),
                focus: text(look_at).parse().unwrap_or_default(),
            };
            while checks.iter().any(|earlier| earlier.id == check.id) {
                check.id.push('_');
            }
            checks.push(check);
        }
        let required = items(variable(&machine, "platlab", "_required"));
        let required = required.iter().map(|&name| text(name)).collect();
        Ok(Self {
            machine,
            checks,
            required,
        })
    }
}
