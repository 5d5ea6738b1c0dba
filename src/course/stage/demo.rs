//! What a lesson step puts on the screen: a setup, its keys, and where to pause.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumMessage};

use super::Code;
use super::claims::{Evidence, MOST_DEMO_FRAMES, When};
use crate::listing::{LineId, Listing};
use crate::sim::{FRAMES_PER_SECOND, Series, Setup};
use crate::timeline::{Budget, Event, OtherRun, Playback, Role, Run, Script, Stop};
use base::input::Input;
use inspect::debugger::controls;
use pgzero::InputScript;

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
    pub code: Option<Code>,
    pub overlaid: bool,
    /// Its steps in a second.
    pub rate: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub stage: String,
    pub setup: Setup,
    /// A program that is played in place of the setup.
    pub code: Option<Code>,
    pub label: String,
    pub keys: Script,
    /// A program takes this in place of `keys`.
    pub script: InputScript,
    pub from: When,
    /// With none, the game simply plays.
    pub until: Option<When>,
    /// The line to pause on, inside the last frame.
    pub line: Option<LineId>,
    pub speed: f64,
    pub show: Overlays,
    pub plot: Vec<Series>,
    /// The plotted values are shown as numbers.
    pub table: bool,
    /// The code lines in focus. With none, the code is hidden.
    pub focus: Vec<LineId>,
    /// The skeleton that the magnifier and the code follow.
    pub watch: Option<usize>,
    pub versus: Option<Versus>,
}

fn played(setup: &Setup, code: Option<&Code>, inputs: Vec<Input>) -> Result<Run, String> {
    Ok(match code {
        Some(code) => Run::new(Box::new(code.started()?), inputs, Vec::new()).finished(),
        None => Run::of_keys(setup, inputs.into_iter().map(|input| input.keys)),
    })
}

impl Demo {
    pub fn listing(&self) -> Listing {
        self.code
            .as_ref()
            .map_or_else(|| Listing::of(&self.setup, false), Code::listing)
    }

    pub fn python(&self) -> String {
        self.code
            .as_ref()
            .map_or_else(|| self.listing().text(), |code| code.text.to_string())
    }

    pub(super) fn inputs(&self, frames: usize) -> Vec<Input> {
        match self.code {
            Some(_) => controls::recorded(&self.script, frames),
            None => self.keys.frames().take(frames).map(Input::from).collect(),
        }
    }

    fn versus_run(&self, frames: usize) -> Result<Option<Run>, String> {
        let Some(versus) = &self.versus else {
            return Ok(None);
        };
        let inputs = self.inputs(frames);
        let stretched = (0..frames * versus.rate / FRAMES_PER_SECOND)
            .map(|f| inputs[f * FRAMES_PER_SECOND / versus.rate]);
        played(&versus.setup, versus.code.as_ref(), stretched.collect()).map(Some)
    }

    /// A program's frames are costly, so it is played only as far as it is shown.
    fn program_run(&self, code: &Code) -> Result<Run, String> {
        let inputs = self.inputs(MOST_DEMO_FRAMES);
        let last_key = inputs
            .iter()
            .rposition(|input| !input.keys.is_empty())
            .map_or(1, |index| index + 1);
        let mut run = Run::unplayed(Box::new(code.started()?));
        self.plot.iter().for_each(|&series| run.track(series));
        let mut end = self.until.map_or(
            Some(last_key.max(self.from.number().unwrap_or(0))),
            When::number,
        );
        for input in inputs {
            end = end.or_else(|| self.until?.found_at_the_end_of(&run));
            if end.is_some_and(|end| run.last_frame() >= end) {
                break;
            }
            run.push(input);
            if end.is_none() {
                run.catch_up(&mut { Budget::ENDLESS });
            }
        }
        Ok(run.finished())
    }

    /// The runs that this demonstration's numbers are read from.
    pub fn evidence(&self) -> Result<Evidence, String> {
        let run = match &self.code {
            Some(code) => self.program_run(code)?,
            None => played(&self.setup, None, self.inputs(MOST_DEMO_FRAMES))?,
        };
        // A program's run has stopped at the first frame that it waits for.
        let has_arrived = |until: &When| {
            self.code.is_some()
                && until.is_a_condition()
                && until.found_at_the_end_of(&run).is_some()
        };
        let end = self
            .until
            .filter(|until| !has_arrived(until))
            .map_or(Ok(run.last_frame()), |until| until.frame(&run))?;
        let end = run.find(0..=end, Event::Failed.into()).unwrap_or(end);
        Ok(Evidence {
            other: self.versus_run(run.last_frame())?,
            run,
            end,
        })
    }

    /// The demonstration, ready at its first frame.
    pub fn playback(&self) -> Result<Playback, String> {
        self.playback_of(self.evidence()?)
    }

    pub(super) fn playback_of(
        &self,
        Evidence {
            mut run,
            end,
            other,
        }: Evidence,
    ) -> Result<Playback, String> {
        let played = run.last_frame();
        // A program has drawn nothing at frame 0.
        let first = self
            .from
            .frame(&run)?
            .max(usize::from(self.code.is_some()).min(end));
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
        let other = if run.last_frame() == played {
            other
        } else {
            self.versus_run(run.last_frame())?
        };
        let mut playback = Playback::new(run);
        if let Some((versus, run)) = self.versus.as_ref().zip(other) {
            let pace = versus.rate as f64 / FRAMES_PER_SECOND as f64;
            playback.add_other(OtherRun::new(&versus.label, Role::Versus, run).at_pace(pace));
        }
        playback.go_to(first);
        playback.speed = self.speed;
        playback.stop = self.until.map(|_| Stop {
            frame: end,
            line: self.line.map(|line| (line, self.watch)),
        });
        Ok(playback)
    }
}
