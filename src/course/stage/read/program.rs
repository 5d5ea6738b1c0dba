//! The keys of a challenge, or a step, that plays a Python file.

use std::collections::BTreeMap;

use super::fields::Fields;
use crate::sim::Knob;
use crate::stage::{Code, Shelf};
use base::{names, text};
use inspect::checks::ChecksFile;
use inspect::debugger::numbers;
use pgzero::{InputScript, Program, ZeroGame};

/// Where a stage file stands.
#[derive(Clone, Copy)]
pub struct Beside<'a> {
    /// Empty for the built-in one.
    pub course: &'a str,
    pub file: &'a str,
    pub shelf: &'a Shelf,
    /// Of all the course's files.
    pub ids: &'a [String],
}

fn compiled(code: Code, fields: &Fields) -> Result<Code, String> {
    match fields
        .verifies()
        .then(|| ZeroGame::load(&Program::alone(&code.file, &code.text)))
    {
        Some(Err(fault)) => Err(code.unreadable(&fault)),
        _ => Ok(code),
    }
}

fn file_named(name: &str, beside: Beside) -> Result<Code, String> {
    if name.contains(['/', '\\', ':']) || !name.to_lowercase().ends_with(".py") {
        return Err("This is the name of a .py file in the same folder, like \"slip.py\".".into());
    }
    let found = beside
        .shelf
        .0
        .files()
        .find(|(file, _)| file.to_lowercase() == name.to_lowercase());
    let (file, bytes) = found.ok_or(format!(
        "{name} did not come with this file. Keep the two in one folder, and open that."
    ))?;
    python::check_source_size(bytes.len())?;
    Ok(Code {
        file: file.into(),
        text: text::plain_newlines(text::text_of(bytes)?).into(),
        shelf: beside.shelf.clone(),
    })
}

/// None if the key is not there.
pub(super) fn read(fields: &Fields, key: &'static str, beside: Beside) -> Option<Code> {
    let name: String = fields.get(key, "\"game.py\"")?;
    Some(
        fields
            .check(
                key,
                file_named(&name, beside).and_then(|code| compiled(code, fields)),
            )
            .unwrap_or_default(),
    )
}

pub(super) fn read_homework(fields: &Fields, beside: Beside) -> Option<ChecksFile> {
    let name: String = fields.get("homework", "\"homework.py\"")?;
    let checks = |code: Code| {
        ChecksFile::of(&code.file, &code.text).ok_or(format!(
            "{name} is not a file of checks. Begin it with: from platlab import check, expect"
        ))
    };
    fields.check("homework", file_named(&name, beside).and_then(checks))
}

/// With the numbers in the table's `set`.
pub(super) fn with_numbers(code: &Code, fields: &Fields) -> Code {
    let set: BTreeMap<String, f64> = fields.get("set", "{ SPEED = 3 }").unwrap_or_default();
    set.iter().fold(code.clone(), |code, (name, &value)| {
        let changed = code.with_number(name, value).ok_or_else(|| {
            names::unknown(
                "number at the top of the program",
                name,
                numbers::of(&code.text)
                    .into_iter()
                    .flatten()
                    .map(|it| it.name),
            )
        });
        // The course's constants are the stage's too, where they do no harm.
        let is_harmless = changed.is_err()
            && (code.text.is_empty() || names::named::<Knob>("constant", name).is_ok());
        Some(changed)
            .filter(|_| !is_harmless)
            .and_then(|changed| fields.check("set", changed))
            .unwrap_or(code)
    })
}

/// Any keys, and clicks.
pub(super) fn read_script(fields: &Fields) -> InputScript {
    let keys = fields
        .text("keys")
        .and_then(|keys| fields.check("keys", keys.parse()));
    let clicks = fields.texts("clicks").unwrap_or_default();
    InputScript {
        clicks: clicks
            .iter()
            .filter_map(|click| fields.check("clicks", click.parse()))
            .collect(),
        ..keys.unwrap_or_default()
    }
}

/// The program with a fix's or a slip's change made.
pub(super) fn fixed(fix: &Fields, broken: &Code) -> Code {
    let old: String = fix.need("replace", "\"player.vy == 0\"");
    let new: String = fix.need("with", "\"player.vy = 0\"");
    let code = match broken.text.matches(&old).count() {
        _ if broken.text.is_empty() || old.is_empty() => return broken.clone(),
        0 => Err("The text to replace is not in the program. Copy it exactly, spaces too.".into()),
        1 => compiled(broken.with_text(&broken.text.replace(&old, &new)), fix),
        count => Err(format!(
            "The text to replace is in the program {count} times. Copy more of it."
        )),
    };
    fix.check("replace", code).unwrap_or_else(|| broken.clone())
}

impl From<Beside<'_>> for crate::stage::Home {
    fn from(beside: Beside) -> Self {
        Self {
            course: beside.course.into(),
            file: beside.file.into(),
            shelf: beside.shelf.clone(),
        }
    }
}
