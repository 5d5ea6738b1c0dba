//! A debugging challenge: symptom, predict, run, find the line, fix, why.

use enumset::EnumSet;

use super::claims::Evidence;
use super::demo::{Versus, read_when};
use super::fields::Fields;
use super::lesson::read_truths;
use super::{Catalogue, Demo, FIRST_STAGE, Lesson, Overlays, Patch, Question, Step, Task};
use crate::listing::Listing;
use crate::sim::{FRAMES_PER_SECOND, Point, Setup, Stmt, limits};
use crate::timeline::{Run, compare};

const MOST_FIXES: usize = 6;
const MOST_STARTS: usize = 12;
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
    demo: Demo,
    correct: Setup,
    /// A claim that is true while the symptom shows.
    shows: String,
    starts: Vec<Point>,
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
        let (mut matches, mut worst) = (Vec::new(), (0, self.starts[0]));
        for &start in &self.starts {
            let frames = end + AFTERMATH_FRAMES;
            let [run, correct] = [&fix.setup, &self.correct]
                .map(|s| Run::scripted(&from(s, start), &self.demo.keys, frames));
            let matched = compare::first_difference(&run, &correct, frames).is_none();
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
    fn verify(&self, rights: &[bool]) -> Result<(), String> {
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
                .any(|stmt| listing.line_of(stmt).is_none())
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

pub(super) fn read(
    fields: &Fields,
    id: String,
    title: String,
    catalogue: &Catalogue,
    verify: bool,
) -> Lesson {
    let correct = Demo::read(fields, FIRST_STAGE, catalogue);
    let patched =
        |fields: &Fields, base: &Setup| fields.check("set", Patch::read(fields).applied_to(base));
    let table = |key, example| {
        fields.table(key).or_else(|| {
            fields.complain(
                key,
                format!("{key} is missing. Add a line like: {key} = {example}"),
            );
            None
        })
    };
    let broken = table("broken", "{ bugs = [\"no-vy-reset\"] }")
        .and_then(|broken| patched(&broken, &correct.setup));
    let ask = table(
        "ask",
        "{ question = \"…\", choices = [\"…\", \"…\"], answer = 1 }",
    )
    .map(|ask| Question::read(&ask));
    if correct.until.is_none() {
        fields.complain(
            "until",
            "until is missing. Add the frame to stop at, like: until = 120",
        );
    }
    let overlaid = fields.flag("overlaid");
    let versus = Versus {
        label: "correct".into(),
        setup: correct.setup.clone(),
        overlaid,
        rate: FRAMES_PER_SECOND,
    };
    let picture = Demo {
        setup: broken.unwrap_or_else(|| correct.setup.clone()),
        label: "broken".into(),
        versus: Some(versus),
        ..correct.clone()
    };
    // The overlays that explain the bug would give it away, so they wait for the last step.
    let unspoilt: Overlays = fields.names("show_early", "overlay").unwrap_or_default();
    let both = Demo {
        show: unspoilt,
        focus: EnumSet::new(),
        line: None,
        ..picture.clone()
    };
    let alone = Demo {
        versus: None,
        plot: Vec::new(),
        label: String::new(),
        ..both.clone()
    };

    let read_fix = |fix: &Fields| {
        let setup = patched(fix, &picture.setup).unwrap_or_default();
        (
            Fix {
                label: fix.need_text("label"),
                setup,
                says: fix.need_text("says"),
            },
            fix.flag("right"),
        )
    };
    let (fixes, rights): (Vec<_>, Vec<_>) = fields.tables("fix").iter().map(read_fix).unzip();
    let mut starts = vec![correct.setup.start];
    starts.extend(fields.need::<Vec<Point>>("starts", "[[600, 60], [600, 200]]"));
    fields.check("fix", limits::count("fixes", fixes.len(), MOST_FIXES));
    fields.check("starts", limits::count("starts", starts.len(), MOST_STARTS));
    fields.check(
        "starts",
        starts.iter().try_for_each(|&start| {
            Setup {
                start,
                ..correct.setup.clone()
            }
            .check()
        }),
    );
    let challenge = Challenge {
        demo: both.clone(),
        correct: correct.setup,
        shows: fields.need("shows", "\"count:tunnelled > 0\""),
        starts,
        lines: fields.names("lines", "line").unwrap_or_default(),
        missing: fields.flag("missing"),
        near: fields.names("near", "line").unwrap_or_default(),
        hints: fields.texts("hints").unwrap_or_default(),
        fixes,
    };

    let find = "Click the line that is wrong, or the place where one is missing.";
    let explained = Demo {
        until: read_when(fields, "moment").or(picture.until),
        versus: picture.versus.clone().map(|versus| Versus {
            overlaid: true,
            ..versus
        }),
        ..picture
    };
    let steps = vec![
        Step::new("The symptom", fields.need_text("symptom"), alone.clone()),
        Step {
            ask: ask.clone().map(|ask| Question { keep: true, ..ask }),
            ..Step::new("Predict", String::new(), alone.clone())
        },
        Step {
            ask,
            why: fields.need_text("result"),
            ..Step::new("Run it", String::new(), both.clone())
        },
        Step {
            task: Some(Task::FindLine),
            ..Step::new(
                "Find the line",
                find.into(),
                Demo {
                    plot: Vec::new(),
                    ..both.clone()
                },
            )
        },
        Step {
            task: Some(Task::Fix),
            ..Step::new("Fix it", "Pick a fix. It really runs.".into(), both)
        },
        Step {
            truths: read_truths(fields, catalogue),
            ..Step::new("Why", fields.need_text("why"), explained)
        },
    ];
    if verify && fields.is_clean() {
        fields.check("shows", challenge.verify(&rights));
        steps
            .iter()
            .flat_map(|step| step.verify(&[]))
            .for_each(|message| fields.complain("title", message));
    }
    Lesson {
        id,
        title,
        credit: String::new(),
        featured: fields.flag("featured"),
        steps,
        challenge: Some(challenge),
    }
}
