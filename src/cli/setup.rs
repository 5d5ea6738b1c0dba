//! The SETUP flags.

use std::path::{Path, PathBuf};

use super::failure::{warn, with_file};
use crate::desktop::{disk, gather};
use app::work::link::Link;
use base::names;
use base::text;
use bundle::path;
use course::learn::{Sensor, Sensors, sheet};
use course::listing::PupilFile;
use course::sim::{Bug, Feature, Knob, Point, Setup};
use course::stage::folder::course_in;
use course::stage::{Catalogue, FIRST_STAGE, Patch, parse_point, parse_setting};
use course::timeline::Recording;

#[derive(clap::Args, Default, PartialEq)]
pub struct SetupArgs {
    /// A stage, lesson or challenge from `platlab stages`, a .toml file, or a course's folder [default: 06]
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

/// A stage file, or a course's folder or zip. A folder that is named like a stage is the stage.
fn course_at<'a>(name: &'a str, catalogue: &Catalogue) -> Option<&'a Path> {
    let is_folder = || {
        Path::new(name).is_dir()
            && catalogue.stage(name).is_err()
            && catalogue.lesson(name).is_none()
    };
    (path::ends_with(name, ".toml") || path::is_zip(name) || is_folder()).then(|| Path::new(name))
}

/// Plays all its files, and gives their ids.
pub fn load_course(place: &Path, catalogue: &mut Catalogue) -> Result<Vec<String>, String> {
    std::fs::metadata(place)
        .map_err(|error| format!("{}: {}", place.display(), disk::unreadable(error)))?;
    let found = gather::paths(&[place.to_owned()]);
    let mut loaded = catalogue.add_course("mine", &course_in(&found), &|_| true);
    loaded.mistakes.extend(
        found
            .left_out
            .iter()
            .filter(|lost| path::ends_with(&lost.path, ".toml") || path::is_zip(&lost.path))
            .map(|lost| format!("{}: {}", lost.path, lost.reason)),
    );
    let placed = loaded.mistakes.iter().map(|mistake| {
        match place
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
        {
            Some(folder) => format!("{}{}{mistake}", folder.display(), std::path::MAIN_SEPARATOR),
            None => mistake.clone(),
        }
    });
    match (&loaded.mistakes[..], &loaded.ids[..]) {
        ([], []) => Err(format!(
            "{}: There is no stage, lesson or challenge in it. Is it the right folder?",
            place.display()
        )),
        ([], _) => Ok(loaded.ids),
        _ => Err(Vec::from_iter(placed).join("\n")),
    }
}

/// The id of a stage or lesson, which is first loaded if it is given as a file. Of a course, it is the first lesson's.
pub fn load_if_file(name: &str, catalogue: &mut Catalogue) -> Result<String, String> {
    let Some(place) = course_at(name, catalogue) else {
        return Ok(name.into());
    };
    let ids = load_course(place, catalogue)?;
    let is_a_lesson = |id: &&String| {
        catalogue
            .lesson(id)
            .is_some_and(|lesson| lesson.challenge.is_none())
    };
    Ok(ids.iter().find(is_a_lesson).unwrap_or(&ids[0]).clone())
}

impl SetupArgs {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The course that is to open as it is, with no other flag.
    pub fn course(&self) -> Option<&Path> {
        let is_alone = *self
            == Self {
                stage: self.stage.clone(),
                ..Self::default()
            };
        course_at(
            self.stage.as_deref().filter(|_| is_alone)?,
            &Catalogue::built_in(),
        )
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
