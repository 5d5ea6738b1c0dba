//! A debugging challenge: symptom, predict, run, find the line, fix, why.

use std::cell::LazyCell;
use std::rc::Rc;

use super::claims::{Evidence, MOST_DEMO_FRAMES};
use super::exercise::as_presses;
use super::slip::Slip;
use super::{Code, Demo, Exercise, ExerciseRule, ExerciseTest, SlipPlace};
use crate::listing::{LineId, Listing, export};
use crate::sim::{Feature, Features, Point, Setup};
use crate::timeline::{Run, compare};
use pgzero::{Files, InputScript, Program};

/// A fix must go on matching for this long after the demonstration ends.
const AFTERMATH_FRAMES: usize = 60;
/// A wrong fix may need longer than the bug did to show its own symptom.
const LEAST_FIX_FRAMES: usize = 45;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    /// The broken setup with this fix made.
    pub setup: Setup,
    /// Or the broken program with it made.
    pub code: Option<Code>,
    /// What to notice once it has run.
    pub says: String,
    /// As its author says. Loading the file proves it.
    pub is_right: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct OwnTest {
    pub test: ExerciseTest,
    /// In place of the challenge's keys.
    pub keys: Option<InputScript>,
}

/// How good a click on a line is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Hit,
    Close,
    Miss,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// The broken run, with the correct one as its versus.
    pub(super) demo: Demo,
    pub correct: Demo,
    /// A claim that is true while the symptom shows.
    pub(super) shows: String,
    pub(super) starts: Vec<Point>,
    /// Lines where a fix works that is not among the choices.
    pub(super) lines: Vec<LineId>,
    /// Other lines on which a click is close.
    pub near: Vec<LineId>,
    pub(super) test: Option<OwnTest>,
    pub hints: Vec<String>,
    pub fixes: Vec<Fix>,
}

pub struct FixVerdict {
    /// For each start, whether the fixed game matched the correct one.
    pub matches: Vec<bool>,
    /// The run that best shows how the fix did.
    pub demo: Demo,
}

impl FixVerdict {
    pub fn is_right(&self) -> bool {
        self.matches.iter().all(|&matched| matched)
    }
}

impl Challenge {
    pub fn broken(&self) -> &Demo {
        &self.demo
    }

    pub(super) fn new(demo: Demo, correct: Demo) -> Self {
        Self {
            demo,
            correct,
            shows: String::new(),
            starts: Vec::new(),
            lines: Vec::new(),

            near: Vec::new(),
            test: None,
            hints: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// It is a Python file, and not the course's game with a switch thrown.
    pub fn is_program(&self) -> bool {
        self.demo.code.is_some()
    }

    fn slip(&self) -> Slip {
        // Several lines have the same words, and only their names tell them apart.
        let named = |demo: &Demo| match &demo.code {
            Some(code) => code.text.to_string(),
            None => {
                let lines = Listing::of(&demo.setup, false).lines.into_iter();
                lines
                    .map(|line| match line.id.stmt() {
                        Some(stmt) => format!("{}  # {stmt}\n", line.text),
                        None => line.text + "\n",
                    })
                    .collect()
            }
        };
        Slip::between(&named(&self.demo), &named(&self.correct))
    }

    /// What the right program changes, from the top down.
    pub fn places(&self) -> Vec<SlipPlace> {
        self.slip().places
    }

    /// Judges clicks on `listing`, the broken code, by lines that count from 0.
    pub fn aims<'a>(&'a self, listing: &'a Listing) -> impl Fn(usize) -> Aim + 'a {
        let slip = self.slip();
        let exercise = LazyCell::new(|| self.exercise());
        let works = move |text: &str| {
            let is_alike = |exercise: &Exercise| {
                let rule = ExerciseRule::Everywhere(vec![exercise.right.clone()]);
                exercise.first_parting(text, rule).is_none()
            };
            exercise.as_ref().is_ok_and(is_alike)
        };
        move |line| {
            let id_of = |line: usize| listing.lines.get(line).map(|line| line.id);
            let is_among = |ids: &[LineId]| id_of(line).is_some_and(|id| ids.contains(&id));
            // The rows of a list have one name, and only some of them are wrong.
            let has_wrong_row = slip
                .places
                .iter()
                .any(|place| id_of(place.line()) == id_of(line));
            if is_among(&self.lines) && !has_wrong_row || slip.is_mended_at(line, &works) {
                Aim::Hit
            } else if is_among(&self.near) || has_wrong_row {
                Aim::Close
            } else {
                Aim::Miss
            }
        }
    }

    /// The challenge for a pupil who edits the code.
    pub fn exercise(&self) -> Result<Exercise, String> {
        let setup = &self.correct.setup;
        let exported = [&self.demo.setup, setup]
            .into_iter()
            .filter(|_| !self.is_program());
        let mut folder = Files::default();
        for setup in exported {
            let files = export::ready_made_images(setup)
                .into_iter()
                .chain(export::files(setup, false).split_off(1));
            folder
                .0
                .extend(files.map(|(path, bytes)| (path, bytes.into())));
        }
        let own = self
            .demo
            .code
            .iter()
            .flat_map(|code| code.files().split_off(1));
        folder
            .0
            .extend(own.map(|(path, bytes)| (path, bytes.into())));
        let folder = Rc::new(folder);
        let program = |demo: &Demo| Program {
            folder: folder.clone(),
            ..Program::alone(
                demo.code
                    .as_ref()
                    .map_or("platformer.py", |code| &code.file),
                &demo.python(),
            )
        };
        let run = |script: &InputScript, frames: usize| match setup.maze {
            Some(_) if !self.is_program() => (as_presses(script, frames as u64), 2 * frames as u64),
            _ => (script.clone(), frames as u64),
        };
        let shown = if self.is_program() {
            self.demo.script.clone()
        } else {
            self.demo.keys.to_string().parse()?
        };
        let end = self.demo.evidence()?.end;
        let keys = self.test.as_ref().and_then(|test| test.keys.as_ref());
        let last_key = keys
            .iter()
            .flat_map(|keys| &keys.holds)
            .map(|hold| hold.last.min(MOST_DEMO_FRAMES as u64) as usize)
            .max()
            .unwrap_or(0);
        // The checkpoints describe skeletons that only pace.
        let has_checkpoints = setup.maze.is_none() && !setup.has(Feature::Think);
        Ok(Exercise {
            broken: program(&self.demo),
            right: program(&self.correct),
            features: if has_checkpoints {
                setup.features
            } else {
                Features::new()
            },
            shown: run(&shown, end),
            judged: run(keys.unwrap_or(&shown), end.max(last_key) + AFTERMATH_FRAMES),
            test: self.test.as_ref().map(|own| own.test.clone()),
            is_by_presses: setup.maze.is_some() && !self.is_program(),
        })
    }

    /// The verdict on one of the choices.
    pub fn judge(&self, fix: &Fix) -> Result<FixVerdict, String> {
        let Some(code) = &fix.code else {
            return self.judge_switches(fix);
        };
        Ok(FixVerdict {
            matches: vec![self.exercise()?.first_wrong_frame(&code.text).is_none()],
            demo: Demo {
                code: fix.code.clone(),
                label: "your fix".into(),
                ..self.demo.clone()
            },
        })
    }

    fn judge_switches(&self, fix: &Fix) -> Result<FixVerdict, String> {
        let end = self.demo.evidence()?.end;
        let from = |setup: &Setup, start| Setup {
            start,
            ..setup.clone()
        };
        let mut matches = Vec::new();
        let mut worst = (0, self.starts[0]);
        for &start in &self.starts {
            let frames = end + AFTERMATH_FRAMES;
            let [run, correct] = [&fix.setup, &self.correct.setup]
                .map(|s| Run::scripted(&from(s, start), &self.demo.keys, frames));
            let matched = compare::first_unequal_frame(&run, &correct, frames).is_none();
            let symptom = !matched
                && Evidence {
                    run,
                    other: Some(correct),
                    end,
                }
                .holds(&self.shows)
                    == Ok(true);
            let badness = u8::from(!matched) + u8::from(symptom);
            if badness > worst.0 {
                worst = (badness, start);
            }
            matches.push(matched);
        }
        let mut demo = Demo {
            setup: from(&fix.setup, worst.1),
            label: "your fix".into(),
            ..self.demo.clone()
        };
        let shown = if demo.setup.maze.is_some() {
            end
        } else {
            end.max(LEAST_FIX_FRAMES)
        };
        demo.until = Some(shown.to_string().parse()?);
        if let Some(versus) = &mut demo.versus {
            versus.setup.start = worst.1;
        }
        Ok(FixVerdict { matches, demo })
    }

    fn verify_symptom(&self) -> Result<(), String> {
        let evidence = self.demo.evidence()?;
        evidence.verify(&self.shows)?;
        let run = Run::scripted(
            &self.correct.setup,
            &self.demo.keys,
            evidence.run.last_frame(),
        );
        if (Evidence { run, ..evidence }).holds(&self.shows)? {
            return Err(format!(
                "\"{}\" is true of the correct game too. Make it name the symptom.",
                self.shows
            ));
        }
        let listing = Listing::of(&self.demo.setup, false);
        let is_absent = |&id: &LineId| listing.line_of(id).is_none();
        if self.lines.iter().chain(&self.near).any(is_absent) {
            return Err("lines must name lines of the broken code. Correct them.".into());
        }
        Ok(())
    }

    fn verify_python(&self) -> Result<(), String> {
        let exercise = self.exercise()?;
        if let Some(frame) = exercise.first_wrong_frame(&exercise.right.source) {
            return Err(format!(
                "The correct program stops, or fails the test, in frame {frame}. Play it with platlab trace --run."
            ));
        }
        match exercise.first_wrong_frame(&exercise.broken.source) {
            Some(_) => Ok(()),
            None => Err("The slip does not show in this run. Change keys or until.".into()),
        }
    }

    /// The symptom shows when broken and not when correct, and each fix does as its author says.
    pub(super) fn verify(&self) -> Result<(), String> {
        if !self.fixes.iter().any(|fix| fix.is_right) {
            return Err("No fix is right. Add one with right = true.".into());
        }
        if !self.is_program() {
            self.verify_symptom()?;
        }
        if self.is_program() || self.test.is_some() {
            self.verify_python()?;
        }
        for fix in &self.fixes {
            if self.judge(fix)?.is_right() != fix.is_right {
                return Err(format!(
                    "The fix \"{}\" was run, and right should be {}. Change it.",
                    fix.label, !fix.is_right
                ));
            }
        }
        Ok(())
    }
}
