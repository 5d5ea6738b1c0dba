//! Where the user is, and how they like the window. Both are saved, and neither is part of the history.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use crate::stage::FIRST_STAGE;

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
    Class,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    pub screen: Screen,
    /// The stage of the Play screen.
    pub stage: String,
    pub lesson: Option<String>,
    /// Counting from 0.
    pub step: usize,
    /// The saved visit that is open in front of this place.
    pub visit: Option<u32>,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            screen: Screen::Play,
            stage: FIRST_STAGE.into(),
            lesson: None,
            step: 0,
            visit: None,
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
}

impl Settings {
    pub fn resize_text(&mut self, by: i8) {
        self.text_size = self.text_size.saturating_add(by).clamp(-2, 4);
    }
}
