//! The caret, and the keys that do more than a text box would.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Event, Id, Key, Modifiers, TextEdit, Ui};

use super::completing::Completing;
use crate::ui::widgets::remembering;
use inspect::debugger::typing::{self, IndentKey};

pub const EDITOR_KEYS: [(&str, &str); 7] = [
    ("Ctrl+F  Ctrl+H", "In your code: find, replace"),
    ("Ctrl+G", "Go to a line"),
    ("Ctrl+/", "Turn lines into comments, and back"),
    (
        "Tab  Shift+Tab",
        "Indent lines, and back. So do Ctrl+] and Ctrl+[",
    ),
    ("Ctrl+Space  Tab", "List names, take one"),
    ("PageUp  PageDown", "A page of code up, down"),
    ("F9  F2", "Pause on this line, ask why"),
];

pub fn selection(ui: &Ui, id: Id, text: &str) -> Option<Range<usize>> {
    let range = TextEdit::load_state(ui, id)?.cursor.char_range()?;
    let byte = |cursor: CCursor| {
        text.char_indices()
            .nth(cursor.index.into())
            .map_or(text.len(), |(byte, _)| byte)
    };
    let [start, end] = range.sorted_cursors().map(byte);
    Some(start..end)
}

pub fn select(ui: &Ui, id: Id, text: &str, bytes: Range<usize>) {
    let [start, end] =
        [bytes.start, bytes.end].map(|byte| CCursor::new(text[..byte].chars().count()));
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(start, end)));
    state.store(ui, id);
}

/// A key going down, with what is held beside it.
pub type Press = (Key, Modifiers);

fn press_in(event: &Event) -> Option<Press> {
    match *event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } => Some((key, modifiers)),
        _ => None,
    }
}

fn stroke_of((key, modifiers): Press) -> Option<IndentKey> {
    match key {
        _ if modifiers.alt => None,
        Key::Slash if modifiers.command => Some(IndentKey::Comment),
        Key::CloseBracket if modifiers.command => Some(IndentKey::Indent),
        Key::OpenBracket if modifiers.command => Some(IndentKey::BackTab),
        _ if modifiers.command => None,
        Key::Enter => Some(IndentKey::Enter),
        Key::Tab if modifiers.shift => Some(IndentKey::BackTab),
        Key::Tab => Some(IndentKey::Tab),
        Key::Backspace => Some(IndentKey::Backspace),
        _ => None,
    }
}

/// As that many presses of an arrow, which keeps the column and lets Shift select.
fn paging((key, modifiers): Press, rows: usize) -> Option<Vec<Event>> {
    let key = match key {
        Key::PageUp => Key::ArrowUp,
        Key::PageDown => Key::ArrowDown,
        _ => return None,
    };
    Some(vec![
        Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: true,
            modifiers
        };
        rows
    ])
}

/// Takes our keys before the text box sees them. One that comes after other typing waits for the next
/// repaint, with all that follows it, so that the order is kept. It refuses a paste that is far too long.
pub fn take_keys(
    ui: &Ui,
    id: Id,
    text: &mut String,
    completing: &mut Completing,
    rows: usize,
) -> Result<(), String> {
    let mut refusal = Ok(());
    let is_typing = |event: &Event| {
        matches!(
            event,
            Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Cut
        )
    };
    let mut events = remembering(ui, "editor's waiting keys", std::mem::take::<Vec<Event>>);
    events.append(&mut ui.input_mut(|input| std::mem::take(&mut input.events)));
    let mut passed: Vec<Event> = Vec::new();
    let mut waiting: Vec<Event> = Vec::new();
    for event in events {
        let press = press_in(&event);
        let stroke = press.and_then(stroke_of);
        if is_typing(&event)
            && (!waiting.is_empty() || stroke.is_some() && passed.iter().any(is_typing))
        {
            waiting.push(event);
        } else if let Event::Paste(pasted) = &event
            && let Err(cause) = python::check_source_size(
                pasted.len() + text.len() - selection(ui, id, text).map_or(0, |old| old.len()),
            )
        {
            refusal = Err(format!("Not pasted. {cause}"));
        } else if let Some(arrows) = press.and_then(|press| paging(press, rows)) {
            passed.extend(arrows);
        } else if !passed.iter().any(is_typing)
            && press.is_some_and(|press| completing.take(press, ui, id, text))
        {
        } else if let Some(new) = stroke
            .zip(selection(ui, id, text))
            .and_then(|(stroke, old)| typing::press(text, old, stroke))
        {
            select(ui, id, text, new);
        } else {
            passed.push(event);
        }
    }
    if !waiting.is_empty() {
        ui.request_repaint();
    }
    ui.input_mut(|input| input.events = passed);
    remembering(ui, "editor's waiting keys", |kept| *kept = waiting);
    refusal
}

/// After an undo, the caret goes to the end of what changed.
pub fn follow_change(ui: &Ui, id: Id, old: &str, new: &str) {
    let same_start: usize = old
        .chars()
        .zip(new.chars())
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    let ends = old[same_start..]
        .chars()
        .rev()
        .zip(new[same_start..].chars().rev());
    let same_end: usize = ends
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    select(ui, id, new, new.len() - same_end..new.len() - same_end);
}
