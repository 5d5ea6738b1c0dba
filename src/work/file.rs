//! The work file: one versioned, readable TOML document.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use crate::feel::Table;
use crate::level::Draft;
use crate::sim::Setup;
use crate::stage::FIRST_STAGE;
use crate::timeline::Recording;
use crate::words;

const VERSION: u32 = 1;
const KIND: &str = "work";

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumIter, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Play,
    Lesson,
    Feel,
    Level,
}

/// Where the user was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    pub mode: Mode,
    pub stage: String,
    pub lesson: Option<String>,
    /// Counting from 0.
    pub step: usize,
    /// None while the stage is as it comes.
    pub setup: Option<Setup>,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            mode: Mode::Play,
            stage: FIRST_STAGE.into(),
            lesson: None,
            step: 0,
            setup: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub dark: bool,
    /// Presses of "larger text", less presses of "smaller text".
    pub text_size: i8,
    /// The arrows and Space step the lesson.
    pub clicker: bool,
    pub touch_buttons: bool,
    pub jump_columns: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    version: u32,
    kind: String,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub table: Table,
    pub draft: Option<Draft>,
    #[serde(default)]
    pub place: Place,
    pub run: Option<Recording>,
}

impl Default for Work {
    fn default() -> Self {
        let (settings, table, place) = Default::default();
        Self {
            version: VERSION,
            kind: KIND.into(),
            settings,
            table,
            draft: None,
            place,
            run: None,
        }
    }
}

#[derive(Deserialize)]
struct Heading {
    version: u32,
    kind: String,
}

impl Work {
    /// Whether a TOML file says that it is saved work, and not a stage or a lesson.
    pub fn is_work(text: &str) -> bool {
        text.lines().any(|line| words::folded(line) == "kindwork")
    }

    pub fn text(&self) -> String {
        toml::to_string(self).expect("every field has a TOML form")
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = words::text_of(bytes)?;
        let damaged = |error: toml::de::Error| {
            let line = words::line_of(text, error.span().map_or(0, |span| span.start));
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
                words::excerpt(&kind)
            ));
        }
        let work: Self = toml::from_str(text).map_err(damaged)?;
        work.table.check()?;
        work.place.setup.iter().try_for_each(Setup::check)?;
        work.draft
            .iter()
            .try_for_each(|draft| draft.applied_to(&Setup::default()).check())?;
        work.run.iter().try_for_each(|run| run.check().map(drop))?;
        Ok(work)
    }
}
