//! A challenge as Python to mend, and playing a program beside the right one.

use std::hash::BuildHasher;
use std::task::Poll;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::sim::Features;
use pgzero::paint::{GameWindow, Imprint};
use pgzero::{Hold, InputScript, Program, Status, ZeroGame};
use python::Value;

/// What a challenge's author asks of every fix, where fixes can rightly play differently.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExerciseTest {
    pub title: String,
    /// What to say when it fails.
    pub wrong: String,
    /// Python that is true in every frame, and Python that is true in some frame.
    pub always: Option<String>,
    pub ever: Option<String>,
}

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

#[derive(Clone, Debug, PartialEq)]
pub enum ExerciseRule {
    /// It draws all that the right program draws, in the same places. It may draw more.
    Same,
    /// It draws as many things.
    AsMany,
    Test(ExerciseTest),
}

/// Two programs on the same keys, a frame at a time.
pub struct RunComparison {
    /// None if either cannot start.
    games: Option<[ZeroGame; 2]>,
    script: InputScript,
    last_frame: u64,
    rule: ExerciseRule,
    was_ever_true: bool,
}

/// The marks of one window that the other lacks.
fn missing_from<'a>(
    window: &GameWindow,
    other: &'a GameWindow,
) -> impl Iterator<Item = &'a Imprint> {
    let hashes = window
        .strokes()
        .iter()
        .map(|stroke| FxBuildHasher.hash_one(stroke));
    let drawn: FxHashSet<u64> = hashes.collect();
    let strokes = other.strokes().iter();
    strokes
        .filter(move |stroke| !drawn.contains(&FxBuildHasher.hash_one(stroke)))
        .map(|stroke| &stroke.mark)
}

/// The left, top, width and height of the first image that is not where the other window has it.
pub fn odd_one_out(window: &GameWindow, other: &GameWindow) -> Option<[f64; 4]> {
    missing_from(other, window).find_map(|mark| match mark {
        Imprint::Picture { picture, at, .. } => {
            let [width, height] = picture.size();
            Some([at[0], at[1], width, height].map(f64::from))
        }
        _ => None,
    })
}

fn is_true(game: &mut ZeroGame, python: &str) -> bool {
    let value = game
        .watch(&format!("bool({python})"))
        .and_then(|watch| game.value_of(watch));
    matches!(value, Ok(Value::Bool(true)))
}

impl RunComparison {
    pub fn new(program: &Program, exercise: &Exercise, rule: ExerciseRule) -> Self {
        let games = ZeroGame::start(program)
            .ok()
            .zip(ZeroGame::start(&exercise.right).ok());
        let (script, last_frame) = exercise.judged.clone();
        Self {
            games: games.map(Into::into),
            script,
            last_frame,
            rule,
            was_ever_true: false,
        }
    }

    /// Plays one frame. At the end it gives the frame in which the rule is broken, if it is.
    pub fn advance(&mut self) -> Poll<Option<u64>> {
        let Some([game, right]) = &mut self.games else {
            return Poll::Ready(Some(0));
        };
        let frame = game.frame() + 1;
        let inputs = self.script.inputs(frame);
        if [game.step(&inputs), right.step(&inputs)] != [Ok(Status::Done), Ok(Status::Done)] {
            return Poll::Ready(Some(frame));
        }
        let is_last = frame >= self.last_frame;
        let holds = match &self.rule {
            ExerciseRule::Same => missing_from(game.window(), right.window()).next().is_none(),
            ExerciseRule::AsMany => game.window().strokes().len() >= right.window().strokes().len(),
            ExerciseRule::Test(ExerciseTest { always, ever, .. }) => {
                self.was_ever_true |= ever.as_ref().is_none_or(|ever| is_true(game, ever));
                always.as_ref().is_none_or(|always| is_true(game, always))
                    && (self.was_ever_true || !is_last)
            }
        };
        match (holds, is_last) {
            (false, _) => Poll::Ready(Some(frame)),
            (true, true) => Poll::Ready(None),
            (true, false) => Poll::Pending,
        }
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

    /// The frame in which this text breaks the rule, if it does.
    pub(super) fn first_wrong_frame(&self, text: &str) -> Option<u64> {
        let mut comparison = RunComparison::new(&self.with_text(text), self, self.rule());
        loop {
            if let Poll::Ready(frame) = comparison.advance() {
                return frame;
            }
        }
    }
}
