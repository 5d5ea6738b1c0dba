//! The SETUP flags.

use std::path::{Path, PathBuf};

use super::failure::{warn, with_file};
use crate::desktop::disk;
use app::work::link::Link;
use base::names;
use base::text;
use course::learn::{Sensor, Sensors, sheet};
use course::listing::PupilFile;
use course::sim::{Bug, Feature, Knob, Point, Setup};
use course::stage::{Catalogue, FIRST_STAGE, Patch, parse_point, parse_setting};
use course::timeline::Recording;

#[derive(clap::Args, Default, PartialEq)]
pub struct SetupArgs {
    /// A stage, lesson or challenge from `platlab stages`, or a .toml file [default: 06]
    #[arg(long, value_name = "ID")]
    stage: Option<String>,
    /// Change a constant, like GRAVITY=0.2
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(Knob, f64)>,
    /// Switch a feature on
    #[arg(long, value_name = "FEATURE", value_parser = feature)]
    on: Vec<Feature>,
    /// Switch a feature off
    #[arg(long, value_name = "FEATURE", value_parser = feature)]
    off: Vec<Feature>,
    /// Put a bug in
    #[arg(long, value_name = "ID", value_parser = bug)]
    bug: Vec<Bug>,
    /// The player's centre at the start
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    start: Option<Point>,
    /// Take the constants, level and start from a pupil's file
    #[arg(long, value_name = "FILE.py")]
    pub from: Option<PathBuf>,
    /// The examples that the skeletons learn from, with --stage learn
    #[arg(long, value_name = "EXAMPLES.csv")]
    examples: Option<PathBuf>,
    /// The sensors that they may use, like floor_ahead,wall_ahead
    #[arg(long, value_name = "NAMES", value_parser = sensors)]
    sensors: Option<Sensors>,
    /// The depth of their tree
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

fn sensors(names: &str) -> Result<Sensors, String> {
    let sensor = |name| names::named::<Sensor>("sensor", name);
    names.split_terminator(',').map(sensor).collect()
}

fn setting(text: &str) -> Result<(Knob, f64), String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("There is no = in it. Write it like GRAVITY=0.2.")?;
    parse_setting(name, value)
}

fn feature(name: &str) -> Result<Feature, String> {
    names::named("feature", name)
}

fn bug(name: &str) -> Result<Bug, String> {
    names::named("bug", name)
}

/// The id of a stage or lesson, which is first loaded if it is given as a file.
pub fn load_if_file(name: &str, catalogue: &mut Catalogue) -> Result<String, String> {
    if name.to_lowercase().ends_with(".toml") {
        let path = Path::new(name);
        let beside = |other: &str| disk::read(&path.with_file_name(other)).ok();
        with_file(path, |bytes| catalogue.load(bytes, &beside))
    } else {
        Ok(name.into())
    }
}

impl SetupArgs {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn resolve(&self) -> Result<Setup, String> {
        let mut catalogue = Catalogue::built_in();
        let (link, setup) = self.locate(&mut catalogue)?;
        let lesson = link.lesson.and_then(|id| catalogue.lesson(&id));
        match lesson.filter(|lesson| lesson.steps[0].demo.code.is_some()) {
            Some(lesson) => Err(format!(
                "\"{}\" is a Python file, and not a setup. Open it in the window.",
                lesson.title
            )),
            None => Ok(setup),
        }
    }

    /// The moment at which the window should open.
    pub fn link(&self, catalogue: &mut Catalogue) -> Result<Link, String> {
        let (link, setup) = self.locate(catalogue)?;
        let as_it_comes = link.lesson.is_some()
            && *self
                == Self {
                    stage: self.stage.clone(),
                    ..Self::default()
                };
        Ok(Link {
            run: (!as_it_comes).then(|| Recording::unplayed(setup)),
            ..link
        })
    }

    fn locate(&self, catalogue: &mut Catalogue) -> Result<(Link, Setup), String> {
        let id = load_if_file(self.stage.as_deref().unwrap_or(FIRST_STAGE), catalogue)?;
        let lesson = catalogue.lesson(&id);
        let (stage, mut setup) = match lesson.as_ref().and_then(|lesson| lesson.steps.first()) {
            Some(step) => (step.demo.stage.clone(), step.demo.setup.clone()),
            None => catalogue
                .stage(&id)
                .map(|stage| (stage.id.clone(), stage.setup.clone()))?,
        };
        if let Some(path) = &self.from {
            setup = with_file(path, |bytes| self.pupils_file(path, bytes))?.applied_to(&setup);
        }
        let read_examples =
            |path| with_file(path, |bytes| sheet::read_examples(text::text_of(bytes)?));
        let patch = Patch {
            set: self.set.clone(),
            on: self.on.iter().copied().collect(),
            off: self.off.iter().copied().collect(),
            bugs: self.bug.iter().copied().collect(),
            start: self.start,
            examples: self.examples.as_deref().map(read_examples).transpose()?,
            sensors: self.sensors,
            depth: self.depth,
            ..Patch::default()
        };
        let link = Link {
            stage,
            lesson: lesson.map(|lesson| lesson.id.clone()),
            ..Link::default()
        };
        let setup = patch.applied_to(&setup)?;
        let teaches = self.examples.is_some() || self.sensors.is_some() || self.depth.is_some();
        if teaches && !setup.has(Feature::Learn) {
            return Err("--examples, --sensors and --depth are for skeletons that learn. Add --stage learn.".into());
        }
        Ok((link, setup))
    }

    /// A value that was not understood is an error, unless a flag takes its place.
    fn pupils_file(&self, path: &Path, bytes: &[u8]) -> Result<PupilFile, String> {
        let file = PupilFile::read(text::text_of(bytes)?)?.relevant()?;
        let is_needed = |name: &str| match name {
            "WIDTH" | "HEIGHT" | "TILE_W" | "TILE_H" => false,
            "START_POS" => self.start.is_none(),
            _ => !self.set.iter().any(|(knob, _)| knob.to_string() == name),
        };
        let mut errors = Vec::new();
        for problem in &file.problems {
            let message = problem.to_string();
            if problem.lost.is_some_and(is_needed) {
                errors.push(message);
            } else {
                warn(&format!("{}: {message}", path.display()));
            }
        }
        if errors.is_empty() {
            Ok(file)
        } else {
            Err(errors.join("\n"))
        }
    }
}
