//! The run on show, and how it is shown.

use std::sync::Arc;

use course::sim::grid::Map;
use course::sim::{Edit, Feature, Series, Setup};
use course::stage::Stage;
use course::timeline::compare::DifferenceSearch;
use course::timeline::{Controls, Pace, Playback, Run, State, new_game};

use super::view::{Typed, View};

pub struct Viewer {
    pub stage: Arc<Stage>,
    /// What the run was last told to be. The open screen keeps it up to date.
    pub setup: Setup,
    pub playback: Playback,
    pub view: View,
    pub controls: Controls,
    /// A drag has paused the game, and letting go starts it again.
    pub resume_on_release: bool,
    /// For the first difference from the partner.
    pub search: Option<DifferenceSearch>,
    pub typed_map: Option<Typed<Map>>,
}

impl Viewer {
    pub fn new(stage: Arc<Stage>) -> Self {
        Self {
            setup: stage.setup.clone(),
            playback: Playback::new(Run::unplayed(new_game(&stage.setup))),
            stage,
            view: View::default(),
            controls: Controls::default(),
            resume_on_release: false,
            search: None,
            typed_map: None,
        }
    }

    /// Starts a run, with the stage's overlays and plot.
    pub fn load(&mut self, stage: Arc<Stage>, setup: Setup) {
        self.playback = Playback::new(Run::unplayed(new_game(&setup)));
        self.playback.play();
        self.view = View {
            show: stage.show,
            plot: stage.plot.clone(),
            watch: setup.has(Feature::Learn).then_some(0),
            ..View::default()
        };
        self.stage = stage;
        self.setup = setup;
    }

    /// Brings the run into line with a setup. A new run that `is_held` starts paused.
    pub fn follow(&mut self, wanted: Setup, is_held: bool) {
        let map = wanted.maze.as_ref().map(|maze| &maze.map);
        self.typed_map.take_if(|typed| map != Some(&typed.about));
        if wanted == self.setup {
            return;
        }
        self.search = None;
        let old = std::mem::replace(&mut self.setup, wanted);
        if let Some(edits) = Edit::between(&old, &self.setup) {
            return self.playback.change(&edits);
        }
        let game = new_game(&self.setup);
        let is_held = is_held || self.resume_on_release;
        if self.playback.state() == State::Paused && game.pace() == Pace::Frames && !is_held {
            return self.playback.replay_on(game);
        }
        self.playback.restart(game);
        if is_held {
            self.playback.pause();
        } else {
            self.playback.play();
        }
    }

    /// Gives itself, and leaves one that has played nothing.
    pub fn set_aside(&mut self) -> Self {
        let unplayed = Self {
            setup: self.setup.clone(),
            playback: Playback::new(Run::unplayed(new_game(&self.setup))),
            ..Self::new(self.stage.clone())
        };
        std::mem::replace(self, unplayed)
    }

    /// Follows a skeleton, or with none the player. A plot of one of them goes over to the other.
    pub fn watch(&mut self, who: Option<usize>) {
        self.view.follow(who);
        for series in self
            .view
            .plot
            .iter_mut()
            .filter(|_| self.setup.has(Feature::Patrol))
        {
            match (*series, who) {
                (Series::Vy | Series::MonsterX(_), Some(m)) => *series = Series::MonsterX(m),
                (Series::MonsterX(_), None) => *series = Series::Vy,
                _ => {}
            }
        }
        self.view.plot.dedup();
    }

    pub fn toggle_plots(&mut self) {
        let first = self.stage.plot.first().copied().unwrap_or(Series::X);
        self.view.plot = Vec::from_iter(self.view.plot.is_empty().then_some(first));
    }
}
