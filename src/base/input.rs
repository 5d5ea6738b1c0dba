//! What a player does in one frame.

use enumset::{EnumSet, EnumSetType, enum_set};
use strum::{Display, EnumIter};

use crate::prose::excerpt;

pub type Keys = EnumSet<Key>;

/// Whatever can be held down, the mouse's buttons included.
#[derive(EnumSetType, Debug, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
    Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight,
    Comma, Period, Minus, Equals, Slash, Backslash, Semicolon, Quote, OpenBracket, CloseBracket, Backtick,
    Home, End, PageUp, PageDown, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    MouseLeft, MouseMiddle, MouseRight,
}

impl Key {
    pub const ARROWS: Keys = enum_set!(Self::Left | Self::Right | Self::Up | Self::Down);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub keys: Keys,
    /// In the game's pixels. None until the pointer has been over a game that reads it.
    pub pointer: Option<[i16; 2]>,
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        Self {
            keys,
            pointer: None,
        }
    }
}

/// A frame in a script, or what is wrong with it.
pub fn frame_number(digits: &str) -> Result<u64, &'static str> {
    match digits.trim().parse() {
        Ok(0) => Err("has frame 0, but the first frame is 1"),
        Ok(frame) => Ok(frame),
        Err(_) => Err("has a frame that is not a whole number"),
    }
}

/// Keys written like `d:1-60,space:30`, each with its first and last frame.
pub fn holds<Key>(
    text: &str,
    key_named: impl Fn(&str) -> Result<Key, String>,
) -> Result<Vec<(Key, u64, u64)>, String> {
    let hold = |part: &str| {
        let wrong = |cause| {
            format!(
                "\"{}\" {cause}. Write keys like d:1-60,space:30.",
                excerpt(part)
            )
        };
        let (name, frames) = part.split_once(':').ok_or_else(|| wrong("has no frames"))?;
        let (first, last) = frames.split_once('-').unwrap_or((frames, frames));
        let key = key_named(name)?;
        let first = frame_number(first).map_err(wrong)?;
        let last = frame_number(last).map_err(wrong)?;
        if last < first {
            return Err(wrong("ends before it starts"));
        }
        Ok((key, first, last))
    };
    let parts = text.split(',').map(str::trim);
    parts.filter(|part| !part.is_empty()).map(hold).collect()
}
