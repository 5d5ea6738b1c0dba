//! The keys of a challenge, or a step, that plays a Python file.

use std::sync::Arc;

use super::fields::Fields;
use crate::listing::LineId;
use crate::stage::Demo;
use crate::stage::claims::MOST_DEMO_FRAMES;
use base::text;
use pgzero::{Program, ZeroGame};

/// Gives the bytes of a file that came with the stage file, by its name.
pub type Beside<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

fn compiled(text: String, fields: &Fields) -> Result<Arc<str>, String> {
    if !fields.verifies() {
        return Ok(text.into());
    }
    match ZeroGame::load(&Program::alone("platformer.py", &text)) {
        Ok(_) => Ok(text.into()),
        Err(fault) => Err(format!(
            "Python cannot read line {} of the program ({}). A challenge has to start, so mend that line.",
            fault.line,
            fault.headline()
        )),
    }
}

fn text_of(name: &str, fields: &Fields, beside: Beside) -> Result<Arc<str>, String> {
    if name.contains(['/', '\\', ':']) || !name.to_lowercase().ends_with(".py") {
        return Err(
            "program is the name of a .py file in the same folder, like \"slip.py\".".into(),
        );
    }
    let bytes = beside(name).ok_or(format!(
        "{name} did not come with this file. Keep the two in one folder, and open both together."
    ))?;
    python::check_source_size(bytes.len())?;
    compiled(text::plain_newlines(text::text_of(&bytes)?), fields)
}

/// None for a challenge that is made with switches.
pub(super) fn read(fields: &Fields, beside: Beside) -> Option<Arc<str>> {
    let name: String = fields.get("program", "\"slip.py\"")?;
    Some(
        fields
            .check("program", text_of(&name, fields, beside))
            .unwrap_or_default(),
    )
}

/// A program's frames are costly and have no events, so its run ends at a number.
pub(super) fn check_until(demo: &Demo, fields: &Fields) -> bool {
    let frame = demo.until.and_then(|until| until.number());
    let is_a_frame = frame.is_some_and(|frame| frame <= MOST_DEMO_FRAMES);
    if !is_a_frame {
        let message =
            format!("With a program, until is a frame. Use a number up to {MOST_DEMO_FRAMES}.");
        fields.complain("until", message);
    }
    is_a_frame
}

/// A step's own program, and that of the run beside it.
pub(super) fn read_into(demo: &mut Demo, fields: &Fields, beside: Beside) {
    let Some(code) = read(fields, beside) else {
        return;
    };
    let other: Option<String> = fields.get("versus_program", "\"other.py\"");
    let other =
        other.and_then(|name| fields.check("versus_program", text_of(&name, fields, beside)));
    if check_until(demo, fields) {
        if let Some(versus) = &mut demo.versus {
            versus.code = Some(other.unwrap_or(code.clone()));
            versus.overlaid = false;
        }
        demo.code = Some(code);
    }
}

/// The program with a fix's change made.
pub(super) fn fixed(fix: &Fields, broken: &str) -> Arc<str> {
    let old: String = fix.need("replace", "\"player.vy == 0\"");
    let new: String = fix.need("with", "\"player.vy = 0\"");
    let text = match broken.matches(&old).count() {
        _ if broken.is_empty() || old.is_empty() => return broken.into(),
        0 => Err("The text to replace is not in the program. Copy it exactly, spaces too.".into()),
        1 => compiled(broken.replace(&old, &new), fix),
        count => Err(format!(
            "The text to replace is in the program {count} times. Copy more of it."
        )),
    };
    fix.check("replace", text).unwrap_or_else(|| broken.into())
}

pub(super) fn line(line: usize) -> LineId {
    LineId::Source { file: 0, line }
}
