//! Between what is held in each frame, which a run records, and the presses that Pygame Zero is told of.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::lab::Experiment;
use base::input::{Input, Key, Keys};
use base::names;
use pgzero::InputScript;

const BUTTONS: [(Key, u8); 3] = [
    (Key::MouseLeft, 1),
    (Key::MouseMiddle, 2),
    (Key::MouseRight, 3),
];

/// None for a button of the mouse.
pub fn code_of(key: Key) -> Option<pgzero::KeyCode> {
    let name = key.to_string();
    pgzero::KeyCode::named(&match key {
        Key::Enter => "return".into(),
        Key::ShiftLeft => "lshift".into(),
        Key::ShiftRight => "rshift".into(),
        Key::ControlLeft => "lctrl".into(),
        Key::ControlRight => "rctrl".into(),
        Key::OpenBracket => "leftbracket".into(),
        Key::CloseBracket => "rightbracket".into(),
        Key::Backtick => "backquote".into(),
        _ => name.replace("num", "k_"),
    })
}

pub fn key_of(code: pgzero::KeyCode) -> Option<Key> {
    Key::iter().find(|&key| code_of(key) == Some(code))
}

/// Keys go up, then keys go down, then the mouse acts.
pub(crate) fn changes(before: Input, now: Input) -> Vec<pgzero::InputEvent> {
    let mut changes = Vec::new();
    if before == now {
        return changes;
    }
    let released = before.keys - now.keys;
    let pressed = now.keys - before.keys;
    changes.extend(
        released
            .iter()
            .filter_map(code_of)
            .map(pgzero::InputEvent::KeyUp),
    );
    changes.extend(
        pressed
            .iter()
            .filter_map(code_of)
            .map(pgzero::InputEvent::KeyDown),
    );
    let Some(at) = now.pointer.map(|pointer| pointer.map(i32::from)) else {
        return changes;
    };
    if now.pointer != before.pointer {
        let from = before.pointer.map_or(at, |pointer| pointer.map(i32::from));
        changes.push(pgzero::InputEvent::MouseMove {
            to: at,
            by: [at[0] - from[0], at[1] - from[1]],
        });
    }
    for (key, button) in BUTTONS {
        if pressed.contains(key) {
            changes.push(pgzero::InputEvent::MouseDown { at, button });
        } else if released.contains(key) {
            changes.push(pgzero::InputEvent::MouseUp { at, button });
        }
    }
    changes
}

/// A script's input for frames 1 to `frames`, as a run records it.
pub fn recorded(script: &InputScript, frames: usize) -> Vec<Input> {
    let mut held = Input::default();
    let button_key = |wanted| {
        BUTTONS
            .into_iter()
            .filter(move |&(_, button)| button == wanted)
            .map(|(key, _)| key)
    };
    let next = |frame| {
        for change in script.inputs(frame as u64) {
            match change {
                pgzero::InputEvent::KeyDown(code) => held.keys.extend(key_of(code)),
                pgzero::InputEvent::KeyUp(code) => held.keys -= Keys::from_iter(key_of(code)),
                pgzero::InputEvent::MouseMove { to, .. } => {
                    held.pointer = Some(to.map(|along| along as i16))
                }
                pgzero::InputEvent::MouseDown { button, .. } => {
                    held.keys.extend(button_key(button))
                }
                pgzero::InputEvent::MouseUp { button, .. } => {
                    held.keys -= Keys::from_iter(button_key(button))
                }
            }
        }
        held
    };
    (1..=frames).map(next).collect()
}

/// A recorded run as keys and clicks.
pub fn scripted(inputs: &[Input]) -> Experiment {
    let mut run = Experiment::default();
    let mut was_down = false;
    for input in inputs {
        run.extend(&Vec::from_iter(input.keys.iter().filter_map(code_of)));
        let is_down = input.keys.contains(BUTTONS[0].0);
        let click = input.pointer.filter(|_| is_down && !was_down);
        let frame = run.frame;
        run.script.clicks.extend(click.map(|at| pgzero::Click {
            at: at.map(i32::from),
            frame,
        }));
        was_down = is_down;
    }
    run
}

/// Some frames with the same input, as a link holds them: how many, the keys' names, and the pointer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch(
    usize,
    String,
    // TOML has no way to write "none" in a list.
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<[i16; 2]>,
);

pub fn packed(inputs: &[Input]) -> Vec<Stretch> {
    let pack = |same: &[Input]| {
        let names: Vec<_> = same[0].keys.iter().map(|key| key.to_string()).collect();
        Stretch(same.len(), names.join(" "), same[0].pointer)
    };
    inputs.chunk_by(|a, b| a == b).map(pack).collect()
}

pub fn unpacked(stretches: &[Stretch], most_frames: usize) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::new();
    for Stretch(frames, names, pointer) in stretches {
        if *frames > most_frames - inputs.len() {
            return Err(format!(
                "This run is over the limit of {most_frames} frames. Share a shorter one."
            ));
        }
        let keys = names
            .split_whitespace()
            .map(|name| names::named::<Key>("key", name));
        let input = Input {
            keys: keys.collect::<Result<_, _>>()?,
            pointer: *pointer,
        };
        inputs.resize(inputs.len() + frames, input);
    }
    Ok(inputs)
}

/// As a check's `game.step` takes them.
pub fn keys_held(script: &InputScript, frame: u64) -> String {
    let holds = script.holds.iter();
    let held = holds.filter(|hold| (hold.first..=hold.last).contains(&frame));
    Vec::from_iter(held.map(|hold| hold.key.to_string())).join(" ")
}
