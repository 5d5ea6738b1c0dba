//! Two quick looks at an edit, which spare most edits the cost of a check.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use crate::checks::{Checkpoint, Focus, Party};
use crate::lab::{Experiment, Lab, sight};
use crate::search::{Recording, Rerun, Search, Trial};
use pgzero::ZeroGame;

const MOST_PASSES: usize = 4;
/// Of the run of a check that the failed one needs, of another that passed, and of the one that failed.
const FRAMES_OF_A_NEED: u64 = 100;
const FRAMES_OF_A_PASS: u64 = 25;
const FRAMES_OF_THE_FAILURE: u64 = 3;

pub struct Preview {
    lab: Rc<Lab>,
    check: Checkpoint,
    /// Each with how many of its frames to play.
    passed_runs: Vec<(Experiment, u64)>,
    /// With no edit: each frame of the failed run, as [`Self::sights`] gives it. Empty until it is needed.
    failed: Vec<[u64; 2]>,
    /// The same for the runs that an edit should leave alone.
    controls: Vec<(Experiment, Vec<u64>)>,
}

impl Preview {
    pub fn new(lab: Rc<Lab>, check: Checkpoint, passed_runs: &[Option<Experiment>]) -> Self {
        let frames = |index| if check.needs.contains(&index) { FRAMES_OF_A_NEED } else { FRAMES_OF_A_PASS };
        let runs = passed_runs.iter().enumerate().filter_map(|(index, run)| Some((run.clone()?, frames(index))));
        let mut runs = Vec::from_iter(runs.filter(|it| it.0.frame > lab.scene.game.frame()));
        runs.sort_by_key(|it| it.1 == FRAMES_OF_A_PASS);
        runs.truncate(MOST_PASSES);
        Self {
            passed_runs: runs,
            lab,
            check,
            failed: Vec::new(),
            controls: Vec::new(),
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
        let Some(sights) = search.begin(trial).and_then(|it| self.sights(it, recording)) else {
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

    /// Where he is in each frame of a run, and how the skeletons set off.
    fn moves<'m>(&'m self, mut rerun: Rerun, run: &'m Experiment, recording: &'m Recording) -> impl Iterator<Item = u64> + 'm {
        let frames = std::iter::from_fn(move || {
            (rerun.game.frame() < run.frame).then(|| rerun.step_in(run, recording))??;
            let is_opening = rerun.game.frame() <= self.lab.scene.game.frame() + FRAMES_OF_THE_FAILURE;
            let parties = [Party::Player, if is_opening { Party::Skeletons } else { Party::Player }];
            Some((rerun.game.frame(), parties.map(|it| self.places(&rerun.game, it, Focus::Both))))
        });
        frames.filter(|it| it.0 > 0).map(|it| FxBuildHasher.hash_one(it.1))
    }

    /// Which of these it changes: the start of the run that failed, and those that passed.
    pub fn disturbances<'d>(&'d mut self, search: &'d Search, trial: Trial) -> impl Iterator<Item = &'d Experiment> {
        let recording = &search.recording;
        if self.controls.is_empty() {
            let entered = self.lab.scene.way_in.frame + 1;
            let own = [(&recording.run, FRAMES_OF_THE_FAILURE)].into_iter();
            let runs = own.chain(self.passed_runs.iter().map(|it| (&it.0, it.1)));
            let control = |(run, frames): (&Experiment, u64)| {
                let run = run.clone().until(run.frame.min(entered + frames));
                let moves = self.moves(recording.again_from(1), &run, recording).collect();
                (run, moves)
            };
            self.controls = runs.map(control).collect();
        }
        // What is wrong from the start must change there.
        let this = &*self;
        let is_later = recording.end() > this.lab.scene.game.frame();
        let disturbed = this.controls.iter().filter(move |(run, moves)| {
            let rerun = is_later.then(|| search.begin(trial.from(trial.start.min(1))));
            rerun.is_some_and(|it| it.is_none_or(|it| this.moves(it, run, recording).ne(moves.iter().copied())))
        });
        disturbed.map(|(run, _)| run)
    }
}
