//! Two quick looks at an edit, which spare most edits the cost of a check.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::cure::WantedCure;
use crate::checks::{Checkpoint, Focus, Party};
use crate::lab::{Experiment, Lab, sight};
use crate::search::{Recording, Rerun, Search, Trial};
use pgzero::ZeroGame;

const MOST_PASSES: usize = 4;
/// Of the run of a check that the failed one needs, of another that passed, and of the one that failed.
const FRAMES_OF_A_NEED: u64 = 100;
const FRAMES_OF_A_PASS: u64 = 25;
const FRAMES_OF_THE_FAILURE: u64 = 3;

/// A run that an edit should leave alone, as far as its check looks.
struct Control {
    run: Experiment,
    party: Party,
    focus: Focus,
    /// In each frame, with no edit.
    places: Vec<u64>,
}

impl Control {
    fn of(run: Experiment, last_frame: u64, check: &Checkpoint) -> Self {
        Self {
            run: run.clone().until(run.frame.min(last_frame)),
            party: check.party,
            focus: check.focus,
            places: Vec::new(),
        }
    }
}

pub struct Preview {
    lab: Rc<Lab>,
    check: Checkpoint,
    /// With no edit: each frame of the failed run, as [`Self::sights`] gives it. Empty until it is needed.
    failed: Vec<[u64; 2]>,
    controls: Vec<Control>,
    are_controls_played: bool,
}

impl Preview {
    pub fn new(lab: Rc<Lab>, wanted: &WantedCure) -> Self {
        let (checks, entered) = (&wanted.suite.checks, lab.scene.game.frame());
        let check = checks[wanted.failed].clone();
        let mut passed =
            Vec::from_iter((0..wanted.failed).filter(|&it| checks[it].focus != Focus::Drawing));
        passed.sort_by_key(|it| !check.needs.contains(it));
        let runs = passed.into_iter().filter_map(|index| {
            let run = wanted.passed_runs[index]
                .clone()
                .filter(|it| it.frame > entered)?;
            let frames = if check.needs.contains(&index) {
                FRAMES_OF_A_NEED
            } else {
                FRAMES_OF_A_PASS
            };
            Some(Control::of(run, entered + frames, &checks[index]))
        });
        let mut runs = Vec::from_iter(runs);
        runs.truncate(MOST_PASSES);
        Self {
            controls: runs,
            lab,
            check,
            failed: Vec::new(),
            are_controls_played: false,
        }
    }

    fn places(&self, game: &ZeroGame, party: Party, focus: Focus) -> u64 {
        let figures = self.lab.cast.iter().flat_map(|cast| party.of(cast));
        let areas = figures.filter_map(|figure| figure.area_in(game));
        let places = areas.map(|area| match focus {
            Focus::Across => [area.left, 0.0],
            Focus::Down | Focus::Drawing => [0.0, area.top],
            Focus::Both | Focus::Looks => [area.left, area.top],
        });
        FxBuildHasher.hash_one(Vec::from_iter(places.map(|it| it.map(f64::to_bits))))
    }

    /// For each frame, a fingerprint of what the check looks at, and one of the whole picture.
    fn sights(&self, mut rerun: Rerun, recording: &Recording) -> Option<Vec<[u64; 2]>> {
        let (check, mut sights) = (&self.check, Vec::new());
        while !rerun.is_over(recording) {
            rerun.step(recording)?;
            let game = &rerun.game;
            let places = self.places(game, check.party, check.focus);
            let picture = sight::fingerprint(game, |_| true);
            sights.push(match check.focus {
                _ if check.is_own || self.lab.cast.is_none() => [picture; 2],
                Focus::Looks => [picture; 2],
                Focus::Drawing => [places ^ game.window().strokes().len() as u64, picture],
                _ => [places; 2],
            });
        }
        Some(sights)
    }

    /// The same for two edits under which the failed run goes alike. None if it crashes, or goes just as it did.
    pub fn story(&mut self, search: &mut Search, trial: Trial) -> Option<u64> {
        let recording = &search.recording;
        let Some(sights) = search
            .begin(trial)
            .and_then(|it| self.sights(it, recording))
        else {
            search.settle(trial.edit);
            return None;
        };
        if self.failed.is_empty() {
            self.failed = self.sights(recording.again_from(0), recording)?;
        }
        // An edit to how the game is set up may move anything.
        let aspect = usize::from(trial.start == 0);
        let mut pairs = sights.iter().zip(self.failed.get(trial.start as usize..)?);
        let news = pairs.position(|(one, other)| one[aspect] != other[aspect])?;
        Some(FxBuildHasher.hash_one(Vec::from_iter(sights[news..].iter().map(|it| it[aspect]))))
    }

    fn places_in<'p>(
        &'p self,
        control: &'p Control,
        mut rerun: Rerun,
        recording: &'p Recording,
    ) -> impl Iterator<Item = u64> + 'p {
        let frames = std::iter::from_fn(move || {
            (rerun.game.frame() < control.run.frame)
                .then(|| rerun.step_in(&control.run, recording))??;
            Some((
                rerun.game.frame(),
                self.places(&rerun.game, control.party, control.focus),
            ))
        });
        frames.filter(|it| it.0 > 0).map(|it| it.1)
    }

    /// One item for each run that passed and that the edit changes. `with_the_failure` adds the start of that run.
    pub fn disturbances<'d>(
        &'d mut self,
        search: &'d Search,
        trial: Trial,
        with_the_failure: bool,
    ) -> impl Iterator {
        let recording = &search.recording;
        if !std::mem::replace(&mut self.are_controls_played, true) {
            let last_frame = self.lab.scene.game.frame() + FRAMES_OF_THE_FAILURE;
            let mut controls = std::mem::take(&mut self.controls);
            controls.insert(
                0,
                Control::of(recording.run.clone(), last_frame, &self.check),
            );
            for control in &mut controls {
                control.places = self
                    .places_in(control, recording.again_from(1), recording)
                    .collect();
            }
            self.controls = controls;
        }
        let this = &*self;
        this.controls
            .iter()
            .skip(usize::from(!with_the_failure))
            .filter(move |control| {
                let rerun = search.begin(trial.from(trial.start.min(1)));
                rerun.is_none_or(|it| {
                    this.places_in(control, it, recording)
                        .ne(control.places.iter().copied())
                })
            })
    }
}
