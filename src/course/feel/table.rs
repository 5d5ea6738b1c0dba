//! The pupil's rows.

use serde::{Deserialize, Serialize};

use crate::sim::{Knob, Tuning, limits};
use base::numbers::exact;

pub const MOST_ROWS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feel {
    /// Tells rows apart when two windows save.
    pub id: u32,
    #[serde(rename = "GRAVITY")]
    pub gravity: f64,
    #[serde(rename = "MOVE_SPEED")]
    pub move_speed: f64,
    #[serde(rename = "MAX_FALL")]
    pub max_fall: f64,
    #[serde(rename = "JUMP_SPEED")]
    pub jump_speed: f64,
    pub felt: String,
    pub suits: String,
    pub keep: bool,
}

impl Default for Feel {
    fn default() -> Self {
        Self::of(0, Tuning::default())
    }
}

impl Feel {
    pub const KNOBS: [Knob; 4] = [
        Knob::Gravity,
        Knob::MoveSpeed,
        Knob::MaxFall,
        Knob::JumpSpeed,
    ];

    pub fn of(id: u32, tuning: Tuning) -> Self {
        let Tuning {
            gravity,
            move_speed,
            max_fall,
            jump_speed,
            ..
        } = tuning;
        Self {
            id,
            gravity,
            move_speed,
            max_fall,
            jump_speed,
            felt: String::new(),
            suits: String::new(),
            keep: false,
        }
    }

    pub fn tuning(&self) -> Tuning {
        let Self {
            gravity,
            move_speed,
            max_fall,
            jump_speed,
            ..
        } = *self;
        Tuning {
            gravity,
            move_speed,
            max_fall,
            jump_speed,
            ..Tuning::default()
        }
    }

    pub fn set(&mut self, knob: Knob, value: f64) {
        let mut tuning = self.tuning();
        tuning.set(knob, value);
        self.gravity = tuning.gravity;
        self.move_speed = tuning.move_speed;
        self.max_fall = tuning.max_fall;
        self.jump_speed = tuning.jump_speed;
    }

    pub fn label(&self) -> String {
        let mut label = format!("{} / {}", exact(self.gravity), exact(self.move_speed));
        for knob in self.knobs().skip(2) {
            label += &format!(", {knob} {}", exact(self.tuning().get(knob)));
        }
        label
    }

    /// GRAVITY and MOVE_SPEED, and the others if they are not the usual.
    fn knobs(&self) -> impl Iterator<Item = Knob> {
        Self::KNOBS.into_iter().filter(|&knob| {
            matches!(knob, Knob::Gravity | Knob::MoveSpeed)
                || self.tuning().get(knob) != Tuning::default().get(knob)
        })
    }

    /// The row as constants. Its words go in a comment, on one line so that they stay one.
    pub fn python(&self) -> String {
        let words: Vec<_> = [&self.felt, &self.suits]
            .into_iter()
            .map(|text| text.trim())
            .filter(|t| !t.is_empty())
            .collect();
        let comment = words.join("; ").replace(char::is_control, " ");
        let mut text = if comment.is_empty() {
            String::new()
        } else {
            format!("# {comment}\n")
        };
        // Python reads "coding:" in a file's first two lines as the name of an encoding.
        if comment.contains("coding") {
            text.insert_str(0, "\n\n");
        }
        for knob in self.knobs() {
            text += &format!("{knob} = {}\n", exact(self.tuning().get(knob)));
        }
        text
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub name: String,
    pub rows: Vec<Feel>,
}

impl Table {
    /// The constants that need a column.
    pub fn knobs(&self) -> Vec<Knob> {
        let is_used = |knob: &Knob| {
            self.rows
                .iter()
                .any(|row| row.knobs().any(|own| own == *knob))
        };
        Feel::KNOBS.into_iter().filter(is_used).collect()
    }

    pub fn keeper(&self) -> Option<&Feel> {
        self.rows.iter().find(|row| row.keep)
    }

    pub fn row_mut(&mut self, id: u32) -> Option<&mut Feel> {
        self.rows.iter_mut().find(|row| row.id == id)
    }

    pub fn star(&mut self, id: u32) {
        self.rows
            .iter_mut()
            .for_each(|row| row.keep = row.id == id && !row.keep);
    }

    pub fn check(&self) -> Result<(), String> {
        limits::count("rows", self.rows.len(), MOST_ROWS)?;
        let within = |row: &Feel, knob: Knob| {
            limits::check(&knob.to_string(), row.tuning().get(knob), limits::TUNING)
        };
        self.rows.iter().try_for_each(|row| {
            Feel::KNOBS
                .iter()
                .try_for_each(|&knob| within(row, knob).map(drop))
        })
    }
}
