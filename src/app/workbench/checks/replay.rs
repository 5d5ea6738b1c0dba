//! A finding's experiment, played beside what should have happened.

use std::collections::VecDeque;

use course::sim::FRAMES_PER_SECOND;
use course::stage::odd_one_out;
use inspect::diagnose::{Experiment, Finding};
use pgzero::paint::GameWindow;
use pgzero::{Program, Status, ZeroGame};

/// Of a longer experiment, only the end is shown.
const MOST_FRAMES: usize = 240;
/// A shorter one is slowed down to last this long.
const LEAST_SECONDS: f64 = 1.5;
const FRAME_SLICE: i64 = 200_000;
const SLICES: usize = 40;

pub struct Shot {
    pub frame: u64,
    pub window: GameWindow,
    /// The box of whoever the experiment is about.
    pub subject: Option<[f64; 4]>,
    pub keys: Vec<String>,
    pub is_lifted: bool,
}

/// One program's frames, taken in slices.
pub struct Film {
    /// None once they are all taken.
    game: Option<ZeroGame>,
    experiment: Experiment,
    shots: VecDeque<Shot>,
}

impl Film {
    pub(crate) fn new(program: &Program, experiment: Experiment) -> Self {
        Self {
            game: ZeroGame::load(program).ok(),
            experiment,
            shots: VecDeque::new(),
        }
    }

    /// Takes some more, and says whether they are all taken.
    pub(crate) fn advance(&mut self) -> bool {
        (0..SLICES).for_each(|_| self.take_one());
        self.game.is_none()
    }

    pub(crate) fn last(&self) -> Option<&Shot> {
        self.shots.back()
    }

    fn take_one(&mut self) {
        let Some(game) = &mut self.game else { return };
        let status = game.run(FRAME_SLICE);
        if status == Ok(Status::Paused) {
            return;
        }
        let frame = game.frame();
        if frame > 0 {
            self.shots.push_back(Shot {
                frame,
                window: game.window().clone(),
                subject: self.experiment.subject_in(game),
                keys: game
                    .keys_down()
                    .iter()
                    .map(|key| key.to_string().to_uppercase())
                    .collect(),
                is_lifted: self
                    .experiment
                    .moves
                    .iter()
                    .any(|lift| (lift.frame..lift.frame + 20).contains(&frame)),
            });
        }
        if self.shots.len() > MOST_FRAMES {
            self.shots.pop_front();
        }
        if status != Ok(Status::Done) || frame >= self.experiment.frame {
            self.game = None;
            return;
        }
        game.take_happenings();
        self.experiment.begin_next(game);
    }

    fn at(&self, frame: u64) -> Option<&Shot> {
        self.shots
            .iter()
            .find(|shot| shot.frame >= frame)
            .or(self.shots.back())
    }
}

pub struct Replay {
    own: Film,
    mended: Option<Film>,
    /// None if there is only the one.
    pub title_of_other: Option<&'static str>,
    /// The frame on show. It has a fraction while it plays.
    position: f64,
    is_playing: bool,
    pub is_close: bool,
}

impl Replay {
    pub(super) fn new(program: &Program, finding: &Finding) -> Self {
        let own = &finding.experiment;
        // A move by hand holds only for the program that it was made on. Keys hold for any.
        let mended = finding.mended.as_ref().map(|(program, its)| {
            let played = if own.moves.is_empty() { own } else { its };
            let (frame, subject) = (own.frame, its.subject);
            (
                program.clone(),
                Experiment {
                    frame,
                    subject,
                    ..played.clone()
                },
            )
        });
        Self::of(program, own.clone(), mended, "What should happen")
    }

    pub(crate) fn of(
        program: &Program,
        run: Experiment,
        other: Option<(Program, Experiment)>,
        title: &'static str,
    ) -> Self {
        Self {
            own: Film::new(program, run),
            title_of_other: other.as_ref().map(|_| title),
            mended: other.map(|(program, run)| Film::new(&program, run)),
            position: 0.0,
            is_playing: true,
            is_close: false,
        }
    }

    fn is_ready(&self) -> bool {
        self.own.game.is_none() && self.mended.as_ref().is_none_or(|film| film.game.is_none())
    }

    pub fn is_moving(&self) -> bool {
        self.is_playing || !self.is_ready()
    }

    /// The first and the last. None until they are taken.
    pub fn frames(&self) -> Option<[u64; 2]> {
        let shots = &self.own.shots;
        Some([shots.front()?.frame, shots.back()?.frame]).filter(|_| self.is_ready())
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        if !self.is_ready() {
            self.own.advance();
            self.mended.iter_mut().for_each(|film| _ = film.advance());
            return;
        }
        let [first, last] = self.frames().unwrap_or_default().map(|frame| frame as f64);
        if self.is_playing {
            let rate = ((last - first) / LEAST_SECONDS).min(FRAMES_PER_SECOND as f64);
            self.position = (self.position.max(first) + rate * seconds).min(last);
            self.is_playing = self.position < last;
        }
    }

    pub(super) fn restart(&mut self) {
        self.position = 0.0;
        self.is_playing = true;
    }

    pub(super) fn seek(&mut self, frame: u64) {
        self.position = frame as f64;
        self.is_playing = false;
    }

    /// The pupil's game, and what should have happened if that is known.
    pub fn shots(&self) -> Option<(&Shot, Option<&Shot>)> {
        let own = self
            .own
            .at(self.position as u64)
            .filter(|_| self.is_ready())?;
        Some((
            own,
            self.mended.as_ref().and_then(|film| film.at(own.frame)),
        ))
    }

    /// The box to look at: the experiment's subject, or else the image that ends in the wrong place.
    pub fn focus(&self) -> Option<[f64; 4]> {
        let (own, _) = self.shots()?;
        own.subject.or_else(|| {
            odd_one_out(
                &self.own.shots.back()?.window,
                &self.mended.as_ref()?.shots.back()?.window,
            )
        })
    }
}
