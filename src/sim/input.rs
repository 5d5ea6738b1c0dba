//! What a player does in one frame.

use enumset::{EnumSet, EnumSetType, enum_set};
use strum::{Display, EnumIter};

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
    /// The keys that the course's games read, in the order in which messages name them.
    pub const COURSE: [Self; 6] = [Self::W, Self::A, Self::S, Self::D, Self::Space, Self::R];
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
