//! A debugging challenge: symptom, predict, run, find the line, fix, why.

use enumset::EnumSet;

use super::Demo;
use super::claims::Evidence;
use crate::listing::Listing;
use crate::sim::{Point, Setup, Stmt};
use crate::timeline::{Run, compare};

/// A fix must go on matching for this long after the demonstration ends.
const AFTERMATH_FRAMES: usize = 60;
/// A wrong fix may need longer than the bug did to show its own symptom.
const LEAST_FIX_FRAMES: usize = 45;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    /// The broken setup with this fix made.
    pub setup: Setup,
    /// What to notice once it has run.
    pub says: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// The broken run, with the correct one as its versus.
    pub(super) demo: Demo,
    pub(super) correct: Setup,
    /// A claim that is true while the symptom shows.
    pub(super) shows: String,
    pub(super) starts: Vec<Point>,
    /// The faulty lines, or with `missing` the one before the gap.
    pub lines: EnumSet<Stmt>,
    pub missing: bool,
    /// Other lines on which a click is near enough.
    pub near: EnumSet<Stmt>,
    pub hints: Vec<String>,
    pub fixes: Vec<Fix>,
}

pub struct Verdict {
    /// For each start, whether the fixed game matched the correct one.
    pub matches: Vec<bool>,
    /// The run that best shows how the fix did.
    pub demo: Demo,
}

impl Verdict {
    pub fn is_right(&self) -> bool {
        self.matches.iter().all(|&matched| matched)
    }
}

impl Challenge {
    pub fn judge(&self, fix: &Fix) -> Result<Verdict, String> {
        let end = self.demo.evidence()?.end;
        let from = |setup: &Setup, start| Setup {
            start,
            ..setup.clone()
        };
        let mut matches = Vec::new();
        let mut worst = (0, self.starts[0]);
        for &start in &self.starts {
            let frames = end + AFTERMATH_FRAMES;
            let [run, correct] = [&fix.setup, &self.correct]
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
        Ok(Verdict { matches, demo })
    }

    /// The symptom shows when broken and not when correct, and each fix does as its author says.
    pub(super) fn verify(&self, rights: &[bool]) -> Result<(), String> {
        let evidence = self.demo.evidence()?;
        evidence.verify(&self.shows)?;
        let correct = Run::scripted(&self.correct, &self.demo.keys, evidence.run.last_frame());
        if (Evidence {
            run: correct,
            ..evidence
        })
        .holds(&self.shows)?
        {
            return Err(format!(
                "\"{}\" is true of the correct game too. Make it name the symptom.",
                self.shows
            ));
        }
        let listing = Listing::of(&self.demo.setup, false);
        if self.lines.is_empty()
            || (self.lines | self.near)
                .iter()
                .any(|stmt| listing.line_of(stmt.into()).is_none())
        {
            return Err("lines must name lines of the broken code. Add or correct them.".into());
        }
        for (fix, &right) in self.fixes.iter().zip(rights) {
            if self.judge(fix)?.is_right() != right {
                return Err(format!(
                    "The fix \"{}\" was run, and right should be {}. Change it.",
                    fix.label, !right
                ));
            }
        }
        if rights.contains(&true) {
            Ok(())
        } else {
            Err("No fix is right. Add one with right = true.".into())
        }
    }
}
