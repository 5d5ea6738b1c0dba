//! What a lesson step puts on the screen: a setup, its keys, and where to pause.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumIter, EnumMessage};

use super::claims::{Evidence, When};
use super::fields::Fields;
use super::{Catalogue, Patch};
use crate::sim::{FRAMES_PER_SECOND, Series, Setup, Stmt, limits};
use crate::timeline::{Deck, Rival, Role, Run, Script, Stop};
use crate::words;

pub type Overlays = EnumSet<Overlay>;

/// The longest demonstration: half a minute.
pub const MOST_DEMO_FRAMES: usize = 1800;

#[derive(EnumSetType, Debug, Display, EnumIter, EnumMessage)]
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

pub(super) fn read_plot(fields: &Fields) -> Option<Vec<Series>> {
    let series = |name: &String| {
        fields.check(
            "plot",
            words::pick("value", name, Series::all(limits::MONSTERS)),
        )
    };
    Some(fields.texts("plot")?.iter().filter_map(series).collect())
}

pub(super) fn read_when(fields: &Fields, key: &'static str) -> Option<When> {
    let text = match fields.get(key, "40, or \"landed\"")? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    fields.check(key, text.parse())
}

impl Demo {
    /// `stage` is the one to use if the table names none.
    pub(super) fn read(fields: &Fields, stage: &str, catalogue: &Catalogue) -> Self {
        let named: Option<String> = fields.get("stage", "\"06\"");
        let stage = named
            .and_then(|id| fields.check("stage", catalogue.stage(&id)))
            .unwrap_or(catalogue.stage_or_first(stage));
        let patched = |fields: &Fields, base: &Setup| {
            fields
                .check("set", Patch::read(fields).applied_to(base))
                .unwrap_or_else(|| base.clone())
        };
        let within = |fields: &Fields, key, least: f64, most: f64| {
            let value = fields.get(key, &most.to_string())?;
            let inside = (least..=most).contains(&value).then_some(value);
            fields.check(
                key,
                inside.ok_or(format!(
                    "{key} is out of range. Use a number from {least} to {most}."
                )),
            )
        };
        let setup = patched(fields, &stage.setup);
        let versus = fields.table("versus").map(|other| Versus {
            label: other.need_text("label"),
            setup: patched(&other, &setup),
            overlaid: other.flag("overlaid"),
            rate: within(&other, "rate", 1.0, 240.0)
                .map_or(FRAMES_PER_SECOND, |rate| rate as usize),
        });
        Self {
            stage: stage.id.clone(),
            label: fields.text("label").unwrap_or_default(),
            keys: fields
                .text("keys")
                .and_then(|keys| fields.check("keys", keys.parse()))
                .unwrap_or_default(),
            from: read_when(fields, "from").unwrap_or_default(),
            until: read_when(fields, "until"),
            line: fields.name("line"),
            speed: within(fields, "speed", 0.05, 1.0).unwrap_or(1.0),
            show: fields.names("show", "overlay").unwrap_or(stage.show),
            plot: read_plot(fields).unwrap_or_default(),
            focus: fields.names("focus", "line").unwrap_or_default(),
            watch: within(fields, "watch", 0.0, limits::MONSTERS as f64).map(|m| m as usize),
            setup,
            versus,
        }
    }

    fn versus_run(&self, frames: usize) -> Option<Run> {
        let versus = self.versus.as_ref()?;
        let keys: Vec<_> = self.keys.frames().take(frames).collect();
        let stretched = (0..frames * versus.rate / FRAMES_PER_SECOND)
            .map(|f| keys[f * FRAMES_PER_SECOND / versus.rate]);
        Some(Run::new(
            versus.setup.clone(),
            stretched.collect(),
            Vec::new(),
        ))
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
    pub fn deck(&self) -> Result<Deck, String> {
        let Evidence { mut run, end, .. } = self.evidence()?;
        let first = self.from.frame(&run)?;
        let last_key = run
            .keys()
            .iter()
            .rposition(|keys| !keys.is_empty())
            .map_or(0, |index| index + 1);
        run.cut(if self.until.is_some() {
            end
        } else {
            last_key.max(first)
        });
        let other = self.versus_run(run.last_frame());
        let mut deck = Deck::new(run);
        if let Some((versus, run)) = self.versus.as_ref().zip(other) {
            let pace = versus.rate as f64 / FRAMES_PER_SECOND as f64;
            deck.add_rival(Rival {
                pace,
                ..Rival::new(&versus.label, Role::Versus, run)
            });
        }
        deck.go_to(first);
        deck.speed = self.speed;
        deck.stop = self.until.map(|_| Stop {
            frame: end,
            line: self.line.map(|stmt| (stmt, self.watch)),
        });
        Ok(deck)
    }
}
