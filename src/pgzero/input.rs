//! What the player does, and the same written as text: `d:1-60,space:30` and `400,250@3`.

use std::str::FromStr;

use super::keys::KeyCode;
use base::input;
use base::prose;

/// Something that the player does before a frame. Buttons count from 1: left, middle, right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    KeyDown(KeyCode),
    KeyUp(KeyCode),
    MouseMove { to: [i32; 2], by: [i32; 2] },
    MouseDown { at: [i32; 2], button: u8 },
    MouseUp { at: [i32; 2], button: u8 },
}

/// A key, held from one frame to another. Both are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub key: KeyCode,
    pub first: u64,
    pub last: u64,
}

/// The left button goes down in `frame`, and up in the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    pub at: [i32; 2],
    pub frame: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputScript {
    pub holds: Vec<Hold>,
    pub clicks: Vec<Click>,
}

impl InputScript {
    fn held(&self, frame: u64) -> Vec<KeyCode> {
        let mut keys = Vec::new();
        for hold in &self.holds {
            if (hold.first..=hold.last).contains(&frame) && !keys.contains(&hold.key) {
                keys.push(hold.key);
            }
        }
        keys
    }

    /// The first frame is 1. Keys go up, then keys go down, then the mouse acts.
    pub fn inputs(&self, frame: u64) -> Vec<InputEvent> {
        let is_edge = |hold: &Hold| hold.first == frame || hold.last == frame.wrapping_sub(1);
        let [before, now] = match self.holds.iter().any(is_edge) {
            true => [frame.saturating_sub(1), frame].map(|frame| self.held(frame)),
            false => Default::default(),
        };
        let released = before.iter().filter(|key| !now.contains(key));
        let pressed = now.iter().filter(|key| !before.contains(key));
        let mut inputs: Vec<_> = released.copied().map(InputEvent::KeyUp).collect();
        inputs.extend(pressed.copied().map(InputEvent::KeyDown));
        for &Click { at, frame: when } in &self.clicks {
            if when == frame {
                inputs.push(InputEvent::MouseMove { to: at, by: [0, 0] });
                inputs.push(InputEvent::MouseDown { at, button: 1 });
            } else if when.checked_add(1) == Some(frame) {
                inputs.push(InputEvent::MouseUp { at, button: 1 });
            }
        }
        inputs
    }
}

impl FromStr for Click {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = |cause| {
            format!(
                "\"{}\" {cause}. Write a click like 400,250@3.",
                prose::excerpt(text)
            )
        };
        let (place, frame) = text.split_once('@').ok_or_else(|| wrong("has no frame"))?;
        let pixels = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
        let at = place.split_once(',').and_then(pixels);
        Ok(Self {
            at: at.ok_or_else(|| wrong("has a place that is not two whole numbers"))?,
            frame: input::frame_number(frame).map_err(wrong)?,
        })
    }
}

/// Reads the keys. Clicks are read one by one.
impl FromStr for InputScript {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let holds = input::holds(text, str::parse)?.into_iter();
        Ok(Self {
            holds: holds
                .map(|(key, first, last)| Hold { key, first, last })
                .collect(),
            clicks: Vec::new(),
        })
    }
}
