//! A challenge as Python to mend, and playing a program beside the right one.

use std::hash::BuildHasher;
use std::task::Poll;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::own_test::ExerciseTest;
use crate::sim::{Features, Random};
use pgzero::paint::{GameWindow, Imprint, Stroke};
use pgzero::{Hold, InputScript, Program, Status, ZeroGame};

#[derive(Clone)]
pub struct Exercise {
    pub broken: Program,
    pub right: Program,
    /// The features whose checkpoints count.
    pub features: Features,
    /// The keys and the last frame of the run that shows the symptom.
    pub shown: (InputScript, u64),
    /// The same for the run on which a fix is judged.
    pub judged: (InputScript, u64),
    pub test: Option<ExerciseTest>,
    /// It moves when a key goes down, and not while one is held.
    pub is_by_presses: bool,
}

/// In the dungeon each frame of a script is a press, so the key has to come up in between.
pub(super) fn as_presses(script: &InputScript, most: u64) -> InputScript {
    let presses = |&Hold { key, first, last }: &Hold| {
        (first..=last.min(most)).map(move |press| Hold {
            key,
            first: 2 * press - 1,
            last: 2 * press - 1,
        })
    };
    InputScript {
        holds: script.holds.iter().flat_map(presses).collect(),
        clicks: Vec::new(),
    }
}

#[derive(Clone)]
pub enum ExerciseRule {
    /// It draws all that the right program draws, in the same places. It may draw more.
    Same,
    /// It draws as many things.
    AsMany,
    Test(ExerciseTest),
    /// On random keys too, it draws the pictures and words that these programs do. With several, only their Actors
    /// count, and only for as long as they agree.
    Everywhere(Vec<Program>),
}

/// The keys on which a rule is broken, and the frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parting {
    pub script: InputScript,
    pub frame: u64,
}

/// A program and those that it is held against, on the same keys, a frame at a time.
pub struct RunComparison {
    /// At frame 0, the program first. None if any cannot start.
    starts: Option<Vec<ZeroGame>>,
    games: Vec<ZeroGame>,
    /// The keys and the last frame of each run that is left, the present one last.
    runs: Vec<(InputScript, u64)>,
    rule: ExerciseRule,
    /// What has come of an author's test, which takes the place of the runs.
    tested: Option<Option<Parting>>,
}

/// Spells of one key or two. Each run leaves one key out, so that one that restarts the game does not spoil them all.
fn random_runs(game: &ZeroGame, is_by_presses: bool) -> Vec<(InputScript, u64)> {
    let (runs, frames, longest) = if is_by_presses {
        (40, 20, 4)
    } else {
        (8, 240, 45)
    };
    let mut random = Random::default();
    let used = Vec::from_iter(game.keys_used());
    let run = |run: usize| {
        let mut keys = used.clone();
        if run % (keys.len() + 1) < keys.len() {
            keys.remove(run % (keys.len() + 1));
        }
        let mut script = InputScript::default();
        let mut first = 1;
        while first < frames && !keys.is_empty() {
            let last = first + u64::from(random.below(longest));
            for _ in 0..random.below(3) {
                let key = keys[random.below(keys.len() as u32) as usize];
                script.holds.push(Hold { key, first, last });
            }
            first = last + 1;
        }
        match is_by_presses {
            true => (as_presses(&script, frames), 2 * frames),
            false => (script, frames),
        }
    };
    (0..runs).map(run).collect()
}

/// The marks of one window that the other lacks.
fn missing_from<'a>(
    window: &GameWindow,
    other: &'a GameWindow,
) -> impl Iterator<Item = &'a Stroke> {
    let hashes = window
        .strokes()
        .iter()
        .map(|stroke| FxBuildHasher.hash_one(stroke));
    let drawn: FxHashSet<u64> = hashes.collect();
    let strokes = other.strokes().iter();
    strokes.filter(move |stroke| !drawn.contains(&FxBuildHasher.hash_one(stroke)))
}

/// The left, top, width and height of the first image that is not where the other window has it.
pub fn odd_one_out(window: &GameWindow, other: &GameWindow) -> Option<[f64; 4]> {
    missing_from(other, window).find_map(|stroke| match &stroke.mark {
        Imprint::Picture { picture, at, .. } => {
            let [width, height] = picture.size();
            Some([at[0], at[1], width, height].map(f64::from))
        }
        _ => None,
    })
}

impl RunComparison {
    pub fn new(program: &Program, exercise: &Exercise, rule: ExerciseRule) -> Self {
        let models = match &rule {
            ExerciseRule::Everywhere(models) => models,
            _ => std::slice::from_ref(&exercise.right),
        };
        let start = |program| ZeroGame::start(program).ok();
        let starts: Option<Vec<_>> = [program].into_iter().chain(models).map(start).collect();
        let mut runs = match (&rule, &starts) {
            (ExerciseRule::Everywhere(_), Some(starts)) => {
                random_runs(&starts[1], exercise.is_by_presses)
            }
            _ => Vec::new(),
        };
        runs.push(exercise.judged.clone());
        Self {
            games: starts.clone().unwrap_or_default(),
            starts,
            runs,
            tested: match &rule {
                ExerciseRule::Test(test) => Some(test.parting(program, &exercise.judged)),
                _ => None,
            },
            rule,
        }
    }

    /// Plays one frame. At the end it says where the rule is broken, if it is.
    pub fn advance(&mut self) -> Poll<Option<Parting>> {
        if let Some(parting) = &self.tested {
            return Poll::Ready(parting.clone());
        }
        let (Some(starts), [game, models @ ..]) = (&self.starts, &mut self.games[..]) else {
            return Poll::Ready(Some(Parting::default()));
        };
        let Some((script, last_frame)) = self.runs.last() else {
            return Poll::Ready(None);
        };
        let frame = game.frame() + 1;
        let inputs = script.inputs(frame);
        let plays = |game: &mut ZeroGame| game.step(&inputs) == Ok(Status::Done);
        let (runs, models_run) = (plays(game), models.iter_mut().all(plays));
        let mut is_last = frame >= *last_frame;
        let right = models[0].window();
        let holds = match &self.rule {
            ExerciseRule::Everywhere(_) => {
                let counts = |stroke: &Stroke| match models.len() {
                    1 => !matches!(stroke.mark, Imprint::Shape(..)),
                    _ => stroke.source.actor.is_some(),
                };
                let is_like = |game: &ZeroGame| !missing_from(game.window(), right).any(counts);
                let is_moot = !models_run || !models[1..].iter().all(is_like);
                is_last |= is_moot;
                is_moot || runs && is_like(game)
            }
            _ if !runs || !models_run => false,
            ExerciseRule::Same | ExerciseRule::Test(_) => {
                missing_from(game.window(), right).next().is_none()
            }
            ExerciseRule::AsMany => game.window().strokes().len() >= right.strokes().len(),
        };
        if !holds {
            return Poll::Ready(Some(Parting {
                script: script.clone(),
                frame,
            }));
        }
        if is_last {
            self.runs.pop();
            self.games = starts.clone();
        }
        Poll::Pending
    }
}

impl Exercise {
    /// The author's test if there is one.
    pub fn rule(&self) -> ExerciseRule {
        self.test
            .clone()
            .map_or(ExerciseRule::Same, ExerciseRule::Test)
    }

    /// The broken program with another text.
    pub fn with_text(&self, text: &str) -> Program {
        Program {
            source: text.into(),
            ..self.broken.clone()
        }
    }

    /// Where this text breaks the rule, if it does.
    pub(crate) fn first_parting(&self, text: &str, rule: ExerciseRule) -> Option<Parting> {
        let mut comparison = RunComparison::new(&self.with_text(text), self, rule);
        loop {
            if let Poll::Ready(parting) = comparison.advance() {
                return parting;
            }
        }
    }

    pub(crate) fn first_wrong_frame(&self, text: &str) -> Option<u64> {
        Some(self.first_parting(text, self.rule())?.frame)
    }
}
