//! The work file: one versioned, readable TOML document.

use serde::{Deserialize, Serialize};

use super::merge::merged;
use super::version_1::Version1;
use super::{Document, Place, Record, Settings};
use base::names;
use base::prose;
use base::text;
use course::timeline::Recording;

const VERSION: u32 = 3;
const KIND: &str = "work";

/// A visit in which something was changed. It stays apart from the user's own work until they keep it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedVisit {
    pub id: u32,
    pub title: String,
    pub place: Place,
    pub document: Document,
    /// The user's own work as the visit began. Keeping takes what differs from this.
    pub base: Document,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Work {
    /// This is a spare file whose work has been added to the main one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub set_aside: bool,
    pub settings: Settings,
    pub place: Place,
    #[serde(skip_serializing_if = "Record::is_empty")]
    pub record: Record,
    pub document: Document,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub visits: Vec<SavedVisit>,
    /// Only in a file made by "Save as".
    pub run: Option<Recording>,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    version: u32,
    kind: String,
}

impl Work {
    /// Whether a TOML file says that it is saved work, and not a stage or a lesson.
    pub fn is_work(text: &str) -> bool {
        text.lines().any(|line| names::folded(line) == "kindwork")
    }

    pub fn text(&self) -> String {
        let heading = Heading {
            version: VERSION,
            kind: KIND.into(),
        };
        let parts = [toml::to_string(&heading), toml::to_string(self)];
        parts
            .map(|part| part.expect("every field has a TOML form"))
            .join("\n")
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = text::text_of(bytes)?;
        let damaged = |error: toml::de::Error| {
            let line = text::line_of(text, error.span().map_or(0, |span| span.start));
            format!(
                "Line {line} is damaged ({}). Correct it, or open an earlier copy.",
                error.message().trim()
            )
        };
        let Heading { version, kind } = toml::from_str(text).map_err(damaged)?;
        if version > VERSION {
            return Err(format!(
                "It is version {version}, and this platlab reads {VERSION}. Open it in a newer platlab."
            ));
        }
        if kind != KIND {
            return Err(format!(
                "Its kind is \"{}\", not \"{KIND}\". Is it the right file?",
                prose::excerpt(&kind)
            ));
        }
        let work = if version < 2 {
            let old: Version1 = toml::from_str(text).map_err(damaged)?;
            Self {
                place: old.place(),
                document: old.document()?,
                settings: old.settings,
                run: old.run,
                ..Self::default()
            }
        } else {
            let mut table = toml::de::DeTable::parse(text).map_err(damaged)?;
            table.get_mut().remove("version");
            table.get_mut().remove("kind");
            Self::deserialize(toml::de::Deserializer::from(table)).map_err(damaged)?
        };
        work.document.check()?;
        for visit in &work.visits {
            visit.document.check()?;
        }
        if let Some(run) = &work.run {
            run.check()?;
        }
        Ok(work)
    }

    /// Both windows' changes since `base`. The place is that of the window that was used last.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        let has_acted = (&ours.place, &ours.document, &ours.visits)
            != (&base.place, &base.document, &base.visits);
        let mut visits = merged(&base.visits, &ours.visits, &theirs.visits);
        if visits.iter().any(|visit| visit.document.check().is_err()) {
            visits = ours.visits.clone();
        }
        Self {
            settings: merged(&base.settings, &ours.settings, &theirs.settings),
            place: if has_acted {
                &ours.place
            } else {
                &theirs.place
            }
            .clone(),
            record: Record::merged(&base.record, &ours.record, &theirs.record),
            document: Document::merged(&base.document, &ours.document, &theirs.document),
            visits,
            run: theirs.run.clone(),
            set_aside: false,
        }
    }
}
