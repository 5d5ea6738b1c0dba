//! A whole stage file: its version, its kind, and the plain stage itself.

use toml::de::DeTable;

use super::demo::read_plot;
use super::fields::{FieldReading, Fields};
use super::program::Beside;
use super::{challenge, lesson, syntax};
use crate::sim::{Features, Level, Series, Setup};
use crate::stage::{Catalogue, Lesson, Patch, Stage};
use base::names;
use base::text;
use inspect::diagnose::CheckWords;

const VERSION: u32 = 1;
const MOST_BYTES: usize = 256 << 10;

fn read_check_words(fields: &Fields) -> CheckWords {
    CheckWords {
        id: fields.need("id", "\"land\""),
        title: fields.need_text("title"),
        wrong: fields
            .get("wrong", "{ through = \"He fell through.\" }")
            .unwrap_or_default(),
    }
}

impl Stage {
    fn read(fields: &Fields, id: String, title: String) -> Self {
        let features: Features = fields.names("features", "feature").unwrap_or_else(|| {
            fields.complain(
                "features",
                "features is missing. Add a line like: features = [\"walk\", \"gravity\"]",
            );
            Features::new()
        });
        let second = fields
            .table("second")
            .map(|second| Patch::read_level(&second).applied_to_level(&Level::default()));
        let setup = Patch::read(fields).applied_to(&Setup {
            features,
            second,
            ..Setup::default()
        });
        Self {
            id,
            title,
            featured: fields.flag("featured"),
            checkpoint: fields.need_text("checkpoint"),
            checks: fields
                .tables("check")
                .iter()
                .map(read_check_words)
                .collect(),
            new: fields.names("new", "feature").unwrap_or_default(),
            setup: fields.check("level", setup).unwrap_or_default(),
            show: fields.names("show", "overlay").unwrap_or_default(),
            plot: read_plot(fields).unwrap_or(vec![Series::Vy]),
        }
    }
}

/// A file's TOML, and what is known of it before any file is read, since they name each other.
pub struct Parsed<'a> {
    text: &'a str,
    /// Or why it is not TOML.
    table: Result<DeTable<'a>, String>,
    pub id: String,
    /// Stages are read first, and then notes on worksheets, which steps of any other file may offer.
    pub rank: usize,
}

impl<'a> Parsed<'a> {
    /// The text has plain newlines.
    pub fn of(text: &'a str) -> Self {
        let is_too_long = text.len() > MOST_BYTES;
        let (table, errors) = DeTable::parse_recoverable(if is_too_long { "" } else { text });
        let mistake = match is_too_long {
            true => Some(format!(
                "A stage file can be at most {} kB. Split it into several.",
                MOST_BYTES >> 10
            )),
            false => syntax::first_mistake(text, &errors),
        };
        let reading = FieldReading::new(false);
        let fields = Fields::new(table.get_ref(), 0, &reading);
        let rank = match fields
            .text("kind")
            .unwrap_or_default()
            .to_lowercase()
            .as_str()
        {
            "stage" => 0,
            _ if fields.tables("step").iter().any(|step| step.has("expects")) => 1,
            _ => 2,
        };
        let id = fields.text("id").unwrap_or_default();
        Self {
            text,
            table: mistake.map_or(Ok(table.into_inner()), Err),
            id,
            rank,
        }
    }
}

pub enum StageFile {
    Stage(Box<Stage>),
    Lesson(Box<Lesson>),
}

impl StageFile {
    /// The file's entry, or all its mistakes, one to a line. With `verify`, its claims are played out too.
    pub fn of(
        Parsed { text, table, .. }: &Parsed,
        catalogue: &Catalogue,
        beside: Beside,
        verify: bool,
    ) -> Result<Self, String> {
        let table = table.as_ref().map_err(String::clone)?;
        let reading = FieldReading::new(verify);
        let entry = Self::read(Fields::new(table, 0, &reading), catalogue, beside);
        // The keys of a newer file, or of an unknown kind, cannot be judged.
        if entry.is_some() {
            reading.complain_of_unasked_keys();
        }
        let mistakes = reading.mistakes();
        let mut lines: Vec<_> = mistakes
            .iter()
            .map(|(at, message)| format!("Line {}: {message}", text::line_of(text, *at)))
            .collect();
        lines.dedup();
        entry
            .filter(|_| lines.is_empty())
            .ok_or_else(|| lines.join("\n"))
    }

    fn read(fields: Fields, catalogue: &Catalogue, beside: Beside) -> Option<Self> {
        let version: u32 = fields.need("version", "1");
        if version > VERSION {
            let message = format!(
                "This file is version {version}, and this platlab reads {VERSION}. Update platlab."
            );
            fields.complain("version", message);

            return None;
        }
        let kind: String = fields.need("kind", "\"lesson\"");
        let kind = (!kind.is_empty() || fields.is_clean())
            .then(|| names::pick("kind", &kind, ["stage", "lesson", "challenge"]));
        let id: String = fields.need("id", "\"my-lesson\"");
        let title = fields.need_text("title");
        Some(match kind.and_then(|kind| fields.check("kind", kind)) {
            Some("stage") => Self::Stage(Box::new(Stage::read(&fields, id, title))),
            Some("lesson") => Self::Lesson(Box::new(lesson::read(
                &fields, id, title, catalogue, beside,
            ))),
            Some(_) => Self::Lesson(Box::new(challenge::read(
                &fields, id, title, catalogue, beside,
            ))),
            None => return None,
        })
    }
}
