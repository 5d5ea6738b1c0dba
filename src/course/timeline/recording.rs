//! A run in the form that files and links hold.

use serde::{Deserialize, Serialize};

use super::{MOST_FRAMES, Run, Script, new_game};
use crate::sim::{Edit, Setup, limits};
use base::input::Input;

/// Each of these lays the level out again, so their number bounds the time to open a run.
const MOST_SWITCHES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recording {
    pub frames: usize,
    pub keys: String,
    pub changes: Vec<(usize, Edit)>,
    pub setup: Setup,
}

impl Recording {
    /// None unless it is a run of one of the course's games.
    pub fn of(run: &Run) -> Option<Self> {
        let keys: Vec<_> = run.inputs().iter().map(|input| input.keys).collect();
        Some(Self {
            frames: run.last_frame(),
            keys: Script::of(&keys).to_string(),
            changes: run.edits().to_vec(),
            setup: run.start().setup()?,
        })
    }

    /// The setup with every setting that was made during the run.
    pub fn last_setup(&self) -> Setup {
        let settings = self
            .changes
            .iter()
            .map(|&(_, edit)| edit)
            .filter(Edit::is_setting);
        self.setup.clone().edited(&settings.collect::<Vec<_>>())
    }

    /// A setup that has not been played yet.
    pub fn unplayed(setup: Setup) -> Self {
        Self {
            frames: 0,
            keys: String::new(),
            changes: Vec::new(),
            setup,
        }
    }

    /// The keys, once everything has been found to be within the limits.
    pub fn check(&self) -> Result<Script, String> {
        limits::count("frames", self.frames, MOST_FRAMES)?;
        let switches = self
            .changes
            .iter()
            .filter(|(_, edit)| !matches!(edit, Edit::Set(..) | Edit::Carry(_)));
        limits::count("changes of a switch", switches.count(), MOST_SWITCHES)?;
        self.setup.check()?;
        self.last_setup().check()?;
        for (_, edit) in &self.changes {
            match *edit {
                Edit::Set(knob, value) => {
                    limits::check(&knob.to_string(), value, limits::TUNING).map(drop)?
                }
                Edit::Carry(at) => {
                    at.iter().try_for_each(|&value| {
                        limits::check("A position", value, limits::POSITION).map(drop)
                    })?;
                }
                _ => {}
            }
        }
        if !self.changes.is_sorted_by_key(|(frame, _)| frame) {
            return Err("The changes are out of order. Sort them by frame.".into());
        }
        self.keys.parse()
    }

    pub fn to_run(&self) -> Result<Run, String> {
        let inputs = self
            .check()?
            .frames()
            .take(self.frames)
            .map(Input::from)
            .collect();
        Ok(Run::new(
            new_game(&self.setup),
            inputs,
            self.changes.clone(),
        ))
    }
}
