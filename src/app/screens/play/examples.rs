//! Adding, deleting and saving the user's examples.

use base::prose::counted;
use course::learn::{Action, Example, Senses, Teaching, sheet};

use crate::desk::{Desk, Gesture};
use crate::work::{Content, ThingKind};

pub fn add(
    desk: &mut Desk,
    label: &str,
    gesture: Gesture,
    moments: &[(Senses, Action)],
) -> Result<(), String> {
    if moments.is_empty() {
        return Ok(());
    }
    let mut examples = desk.examples().to_vec();
    examples.extend(moments.iter().map(|&(senses, action)| Example {
        id: desk.host.storage().fresh_id(),
        senses,
        action,
    }));
    desk.edit(ThingKind::Examples, label, gesture, |content| {
        *content = Content::Examples(examples.into())
    })
}

pub fn delete(desk: &mut Desk, goes: impl Fn(u32) -> bool) -> Result<(), String> {
    let mut kept = desk.examples().to_vec();
    let count = kept.extract_if(.., |example| goes(example.id)).count();
    let label = format!("deleting {}", counted(count, "example"));
    desk.edit(ThingKind::Examples, &label, Gesture::Click, |content| {
        *content = Content::Examples(kept.into())
    })?;
    if count > 1 {
        let text = format!("{count} examples are deleted.");
        desk.offer_undo(&text);
    }
    Ok(())
}

pub fn save(desk: &mut Desk, teaching: &Teaching) -> Result<(), String> {
    if teaching.examples.is_empty() {
        return Err("There are no examples to save yet. Press Teach first.".into());
    }
    let text = sheet::write(&teaching.examples);
    let name = desk.own_file_name("examples", "csv");
    desk.save_file(&name, text)
}
