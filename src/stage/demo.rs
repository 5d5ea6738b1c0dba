//! What a lesson step puts on the screen: a setup, its keys, and where to pause.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumMessage};

use super::claims::{Evidence, MOST_DEMO_FRAMES, When};
use crate::sim::{FRAMES_PER_SECOND, Series, Setup, Stmt};
use crate::timeline::{OtherRun, Playback, Role, Run, Script, Stop};

pub type Overlays = EnumSet<Overlay>;

#[derive(EnumSetType, Debug, Display, EnumIter, EnumMessage, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Overlay {
    /// Probe dots
    Probes,
    /// Hitboxes
    Boxes,
    /// Velocity arrows
    Arrows,
    /// Overlap and repair
    Repair,
    /// on_ground lamp
    Lamp,
    /// Strobe trail
    Trail,
    /// Patrol ranges
    Ranges,
    /// Coordinate grid
    Grid,
    /// Magnifier
    Magnifier,
    /// Before and after boxes
    Leap,
    /// Jump formula on the y plot
    Parabola,
    /// Distance rings
    Rings,
    /// Parts of a platformer
    Parts,
    /// Game loop
    Loop,
    /// State diagram
    Diagram,
    /// Map as text
    Text,
    /// A* route
    Astar,
    /// Ghosts' targets
    Targets,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Versus {
    pub label: String,
    pub setup: Setup,
    pub overlaid: bool,
    /// Its steps in a second.
    pub rate: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub stage: String,
    pub setup: Setup,
    pub label: String,
    pub keys: Script,
    pub from: When,
    /// With none, the game simply plays.
    pub until: Option<When>,
    /// The line to pause on, inside the last frame.
    pub line: Option<Stmt>,
    pub speed: f64,
    pub show: Overlays,
    pub plot: Vec<Series>,
    /// The code lines in focus. With none, the code is hidden.
    pub focus: EnumSet<Stmt>,
    /// The skeleton that the magnifier and the code follow.
    pub watch: Option<usize>,
    pub versus: Option<Versus>,
}

impl Demo {
    fn versus_run(&self, frames: usize) -> Option<Run> {
        let versus = self.versus.as_ref()?;
        let keys: Vec<_> = self.keys.frames().take(frames).collect();
        let stretched = (0..frames * versus.rate / FRAMES_PER_SECOND)
            .map(|f| keys[f * FRAMES_PER_SECOND / versus.rate]);
        Some(Run::of_keys(&versus.setup, stretched))
    }

    /// The runs that this demonstration's numbers are read from.
    pub fn evidence(&self) -> Result<Evidence, String> {
        let run = Run::scripted(&self.setup, &self.keys, MOST_DEMO_FRAMES);
        let end = self
            .until
            .map_or(Ok(MOST_DEMO_FRAMES), |until| until.frame(&run))?;
        Ok(Evidence {
            other: self.versus_run(MOST_DEMO_FRAMES),
            run,
            end,
        })
    }

    /// The demonstration, ready at its first frame.
    pub fn playback(&self) -> Result<Playback, String> {
        let Evidence { mut run, end, .. } = self.evidence()?;
        let first = self.from.frame(&run)?;
        let last_key = run
            .inputs()
            .iter()
            .rposition(|input| !input.keys.is_empty())
            .map_or(0, |index| index + 1);
        run.cut(if self.until.is_some() {
            end
        } else {
            last_key.max(first)
        });
        let other = self.versus_run(run.last_frame());
        let mut playback = Playback::new(run);
        if let Some((versus, run)) = self.versus.as_ref().zip(other) {
            let pace = versus.rate as f64 / FRAMES_PER_SECOND as f64;
            playback.add_other(OtherRun::new(&versus.label, Role::Versus, run).at_pace(pace));
        }
        playback.go_to(first);
        playback.speed = self.speed;
        playback.stop = self.until.map(|_| Stop {
            frame: end,
            line: self.line.map(|stmt| (stmt.into(), self.watch)),
        });
        Ok(playback)
    }
}
