//! Where the user is, and how they like the window. Both are saved, and neither is part of the history.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use course::stage::FIRST_STAGE;

use super::{Id, ThingKind};

/// The thing of each kind that its screen shows.
pub type OnScreens = BTreeMap<ThingKind, Id>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumIter, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Screen {
    #[default]
    Play,
    Lesson,
    Feel,
    Level,
    #[strum(to_string = "My game")]
    Game,
    #[strum(to_string = "My work")]
    Work,
    Class,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    pub screen: Screen,
    /// The stage of the Play screen.
    pub stage: String,
    pub lesson: Option<String>,
    /// The step's `saved_as`.
    pub step: usize,
    /// The steps that a detour goes back to, nearest last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub way_back: Vec<Bookmark>,
    /// The step is a turn, and its editor is open.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub typing: bool,
    /// These two belong to the window, so only a reload goes back to them.
    pub projector: bool,
    pub counting_hands: bool,
    pub things: OnScreens,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    pub lesson: String,
    /// The step's `saved_as`.
    pub step: usize,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            screen: Screen::Play,
            stage: FIRST_STAGE.into(),
            lesson: None,
            step: 0,
            way_back: Vec::new(),
            typing: false,
            projector: false,
            counting_hands: false,
            things: OnScreens::new(),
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
    pub muted: bool,
    /// The notes on where the worksheets are wrong are on show.
    pub teacher_notes: bool,
}

impl Settings {
    pub fn resize_text(&mut self, by: i8) {
        self.text_size = self.text_size.saturating_add(by).clamp(-2, 4);
    }
}
