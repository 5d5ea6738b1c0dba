//! What a lesson step puts on the screen: a setup, its keys, and where to pause.

use std::rc::Rc;
use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumMessage};

use super::claims::{Evidence, MOST_DEMO_FRAMES, When};
use crate::listing::Listing;
use crate::sim::{FRAMES_PER_SECOND, Series, Setup, Stmt};
use crate::timeline::{Event, Game, OtherRun, Playback, Role, Run, Script, Stop};
use base::input::{Input, Keys};
use inspect::debugger::{Play, Sources};
use python::NoFolder;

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
    /// Count of turns and falls
    Tally,
    /// Learnt tree
    Tree,
    /// Table of examples
    Examples,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Versus {
    pub label: String,
    pub setup: Setup,
    pub code: Option<Arc<str>>,
    pub overlaid: bool,
    /// Its steps in a second.
    pub rate: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub stage: String,
    pub setup: Setup,
    /// A program that is played in place of the setup.
    pub code: Option<Arc<str>>,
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
    /// The plotted values are shown as numbers.
    pub table: bool,
    /// The code lines in focus. With none, the code is hidden.
    pub focus: EnumSet<Stmt>,
    /// The skeleton that the magnifier and the code follow.
    pub watch: Option<usize>,
    pub versus: Option<Versus>,
}

fn played(setup: &Setup, code: Option<&str>, keys: impl Iterator<Item = Keys>) -> Run {
    let Some(code) = code else {
        return Run::of_keys(setup, keys);
    };
    let loaded = Play::load(Sources::alone("platformer.py", code), Rc::new(NoFolder));
    let mut play = loaded.expect("a program is compiled as its stage file is read");
    play.finish_step(Input::default());
    Run::new(Box::new(play), keys.map(Input::from).collect(), Vec::new()).finished()
}

impl Demo {
    /// With a stand-in for each line that this setup's code lacks.
    pub(super) fn with_own_lines(self) -> Self {
        let mut named = self.focus.iter().chain(self.line);
        if !named.any(|stmt| stmt.stand_in().is_some()) {
            return self;
        }
        let listing = Listing::of(&self.setup, false);
        let meaning = |stmt| listing.meaning(stmt);
        Self {
            line: self.line.map(meaning),
            focus: self.focus.iter().map(meaning).collect(),
            ..self
        }
    }

    pub fn python(&self) -> String {
        match &self.code {
            Some(code) => code.to_string(),
            None => Listing::of(&self.setup, false).text(),
        }
    }

    fn versus_run(&self, frames: usize) -> Option<Run> {
        let versus = self.versus.as_ref()?;
        let keys: Vec<_> = self.keys.frames().take(frames).collect();
        let stretched = (0..frames * versus.rate / FRAMES_PER_SECOND)
            .map(|f| keys[f * FRAMES_PER_SECOND / versus.rate]);
        Some(played(&versus.setup, versus.code.as_deref(), stretched))
    }

    /// The runs that this demonstration's numbers are read from.
    pub fn evidence(&self) -> Result<Evidence, String> {
        // A program's frames are costly, and have no events to look for.
        let needed = self
            .until
            .and_then(When::number)
            .filter(|_| self.code.is_some());
        let frames = needed.unwrap_or(MOST_DEMO_FRAMES).min(MOST_DEMO_FRAMES);
        let run = played(
            &self.setup,
            self.code.as_deref(),
            self.keys.frames().take(frames),
        );
        let end = self
            .until
            .map_or(Ok(MOST_DEMO_FRAMES), |until| until.frame(&run))?;
        let end = run.find(0..=end, Event::Failed.into()).unwrap_or(end);
        Ok(Evidence {
            other: self.versus_run(frames),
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
