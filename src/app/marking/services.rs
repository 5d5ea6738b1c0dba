//! What hand-in services write into the paths of a download: whose a file is, and which attempt.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::names::{is_common, is_digits};
use base::names::folded;
use bundle::path;

/// Teams' two folders of pupils. In other languages they are known by what they hold.
const TEAMS_FOLDERS: [&str; 2] = ["submittedfiles", "workingfiles"];
/// How the word "version" starts, in the languages of Teams.
const VERSION_WORDS: &str = "vers verz wersj верси версі έκδοση sürüm fersiwn leagan razli バージョン 版本 버전 גירסה الإصدار";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Service {
    /// Its ids are new for each assignment.
    Moodle,
    Canvas,
    Blackboard,
    Schoology,
    Teams,
}

/// Who handed a file in, or is on a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Account {
    pub name: String,
    pub service: Option<Service>,
    /// The service's own. It tells apart two pupils of one name, and may be empty.
    pub id: String,
}

impl Account {
    pub fn named(name: &str) -> Self {
        Self {
            name: Vec::from_iter(name.split_whitespace()).join(" "),
            ..Self::default()
        }
    }

    pub fn at(service: Service, name: &str, id: &str) -> Self {
        Self {
            service: Some(service),
            id: id.to_owned(),
            ..Self::named(name)
        }
    }

    /// None unless both have an id from one service.
    pub fn has_id_of(&self, other: &Self) -> Option<bool> {
        let have_ids = !self.id.is_empty() && !other.id.is_empty();
        (have_ids && self.service == other.service).then(|| self.id == other.id)
    }
}

/// Which handing-in a file was part of.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt {
    /// Where a download says so.
    pub assignment: Option<String>,
    /// A later one is greater. A copy that was never handed in is 0.
    pub order: u64,
}

#[derive(Clone, Debug)]
pub struct Stamp {
    pub account: Account,
    pub attempt: Attempt,
    /// Without what the service put in front of the file's name.
    pub own_path: String,
}

impl Stamp {
    fn new(service: Service, name: &str, id: &str, own_path: &str) -> Self {
        Self {
            account: Account::at(service, name, id),
            attempt: Attempt::default(),
            own_path: own_path.to_owned(),
        }
    }

    fn of_attempt(self, assignment: Option<&str>, order: u64) -> Self {
        let assignment = assignment.map(str::to_owned);
        Self {
            attempt: Attempt { assignment, order },
            ..self
        }
    }
}

/// The stamps of the paths that have one. `files` are those that are not folders.
pub fn stamps<'a>(paths: &BTreeSet<&'a str>, files: &[&str]) -> BTreeMap<&'a str, Stamp> {
    let teams = teams_folders(paths, files);
    let task_words = blackboard_task_words(paths);
    let stamp_of = |file: &str| {
        let prefixed = || {
            let parts: Vec<_> = file.split('/').collect();
            (0..parts.len()).find_map(|at| {
                let words: Vec<_> = parts[at].split('_').collect();
                let stamp = moodle(&words)
                    .or_else(|| blackboard(&words, task_words))
                    .or_else(|| canvas(&words))?;
                let whole = [&parts[..at], &[&stamp.own_path], &parts[at + 1..]].concat();
                Some(Stamp {
                    own_path: path::cleaned(&whole.join("/")),
                    ..stamp
                })
            })
        };
        teams
            .iter()
            .find_map(|folder| in_teams(folder, file))
            .or_else(|| schoology(file))
            .or_else(prefixed)
            .filter(|stamp| !stamp.account.name.is_empty())
    };
    paths
        .iter()
        .filter_map(|&file| Some((file, stamp_of(file)?)))
        .collect()
}

/// `NAME_123_assignsubmission_file`, as a folder or in front of a file's name.
fn moodle(words: &[&str]) -> Option<Stamp> {
    let at = words.iter().position(|word| *word == "assignsubmission")?;
    let (id, name) = words[..at].split_last()?;
    let file = words.get(at + 2..).unwrap_or_default().join("_");
    Some(Stamp::new(Service::Moodle, &name.join(" "), id, &file))
}

/// `NAME_123_4567_FILE` or `NAME_123_link.html`, with `LATE` after the name if it was.
fn canvas(words: &[&str]) -> Option<Stamp> {
    let (name, rest) = words.split_first().filter(|(name, _)| !is_common(name))?;
    let (id, rest) = rest.strip_prefix(&["LATE"]).unwrap_or(rest).split_first()?;
    let file = match rest {
        [page @ ("link.html" | "text.html")] => (*page).to_owned(),
        [number, file @ ..] if is_digits(number) && number.len() > 3 && !file.is_empty() => {
            file.join("_")
        }
        _ => return None,
    };
    // A second upload of `settings.py` becomes `settings-1.py`, which no import could name.
    let numbered = file
        .strip_suffix(".py")
        .and_then(|stem| stem.rsplit_once('-'));
    let first_name = numbered
        .filter(|(_, copy)| is_digits(copy))
        .map(|(stem, _)| format!("{stem}.py"));
    is_digits(id).then(|| Stamp::new(Service::Canvas, name, id, &first_name.unwrap_or(file)))
}

/// Where `attempt` is in `TASK_USERNAME_attempt_2026-01-31-09-00-00_FILE`.
fn attempt_among(words: &[&str]) -> Option<usize> {
    let is_it = |pair: &[&str]| pair[0] == "attempt" && pair[1].starts_with("20");
    words.windows(2).position(is_it).filter(|&at| at >= 2)
}

/// A task and a username may both have underscores. The task is what everybody's files start with.
fn blackboard_task_words(paths: &BTreeSet<&str>) -> usize {
    let head_of = |part| {
        let words = Vec::from_iter(str::split(part, '_'));
        Some(words[..attempt_among(&words)?].to_vec())
    };
    let heads: BTreeSet<_> = paths
        .iter()
        .filter_map(|file| file.split('/').find_map(head_of))
        .collect();
    let Some(first) = heads.first().filter(|_| heads.len() > 1) else {
        return 1;
    };
    let is_shared = |&at: &usize| {
        heads
            .iter()
            .all(|head| at + 1 < head.len() && head[at] == first[at])
    };
    (0..first.len()).take_while(is_shared).count().max(1)
}

fn blackboard(words: &[&str], task_words: usize) -> Option<Stamp> {
    let at = attempt_among(words)?;
    let [task, username] =
        [&words[..task_words], words.get(task_words..at)?].map(|it| it.join("_"));
    let time = String::from_iter(words[at + 1].chars().filter(char::is_ascii_digit));
    let file = match &words[at + 2..] {
        [] => words.join("_"),
        file => file.join("_"),
    };
    Some(
        Stamp::new(Service::Blackboard, &username, &username, &file)
            .of_attempt(Some(&task), time.parse().ok()?),
    )
}

/// `NAME - ID/Revision 2 - Late/FILE`.
fn schoology(file: &str) -> Option<Stamp> {
    let parts: Vec<_> = file.split('/').collect();
    parts.windows(2).find_map(|pair| {
        let (number, _) = pair[1].strip_prefix("Revision ")?.split_once(" - ")?;
        let (name, id) = pair[0].rsplit_once(" - ").unwrap_or((pair[0], ""));
        Some(Stamp::new(Service::Schoology, name, id, file).of_attempt(None, number.parse().ok()?))
    })
}

fn version_number(folder: &str) -> Option<u64> {
    let name = folded(folder);
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_version = VERSION_WORDS
        .split(' ')
        .any(|start| word.starts_with(start));
    name[word.len()..].parse().ok().filter(|_| is_version)
}

/// One holds `PUPIL/ASSIGNMENT/Version 1/FILE` and nothing else. Beside it are the same pupils' working copies.
fn teams_folders<'a>(paths: &BTreeSet<&'a str>, files: &[&str]) -> BTreeSet<&'a str> {
    let above = |folder: &'a str, steps| (0..steps).fold(folder, |folder, _| path::parent(folder));
    let versions = paths.iter().flat_map(|&file| path::ancestors(file));
    let versions: BTreeSet<_> = versions
        .filter(|folder| version_number(path::name(folder)).is_some())
        .collect();
    let holds_only_versions = |folder: &&str| {
        let mut inside = files.iter().filter_map(|file| path::inside(folder, file));
        !folder.is_empty()
            && inside.all(|rest| rest.split('/').nth(2).and_then(version_number).is_some())
    };
    let submitted: BTreeSet<_> = versions.iter().map(|version| above(version, 3)).collect();
    let submitted: BTreeSet<_> = submitted.into_iter().filter(holds_only_versions).collect();
    let pupils: BTreeSet<_> = versions
        .iter()
        .filter(|version| submitted.contains(above(version, 3)))
        .map(|version| (above(version, 4), path::name(above(version, 2))))
        .collect();
    let is_pupil = |folder: &&'a str| {
        TEAMS_FOLDERS.contains(&folded(path::name(above(folder, 1))).as_str())
            || pupils.contains(&(above(folder, 2), path::name(folder)))
    };
    let folders = paths.iter().flat_map(|&file| path::ancestors(file));
    folders
        .filter(is_pupil)
        .map(path::parent)
        .filter(|folder| !folder.is_empty())
        .collect()
}

fn in_teams(folder: &str, file: &str) -> Option<Stamp> {
    let parts: Vec<_> = path::inside(folder, file)?.split('/').collect();
    let assignment = parts.get(1).filter(|_| parts.len() > 2).copied();
    let version = parts.get(2).and_then(|folder| version_number(folder));
    Some(
        Stamp::new(Service::Teams, parts[0], "", file).of_attempt(assignment, version.unwrap_or(0)),
    )
}
