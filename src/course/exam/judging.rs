//! An edit is right if it passes every checkpoint that the right program passes. Where no checkpoint
//! sees the slip, it must also play as the right program does, or pass the challenge's own test.

use std::task::Poll;

use super::constants::{self, Constant};
use super::pointing;
use crate::sim::Setup;
use crate::stage::{Catalogue, Exercise, ExerciseRule, RunComparison, Stage};
use inspect::diagnose::{Check, CheckMark, CheckRow, Experiment, Finding, Goal, Kind, Report};
use pgzero::Program;

const NUMBERS: &str = "numbers";
const SYMPTOM: &str = "symptom";
/// About what a frame of two games costs, in the interpreter's steps.
const FRAME_STEPS: u64 = 40_000;

enum ExamPhase {
    /// Finding out which checkpoints the right program passes.
    Studying(Box<Check>),
    Checking(Box<Check>),
    Comparing(Box<RunComparison>, ExerciseRule),
    /// The edit plays differently from this frame on. That is fine if the checkpoints see the slip.
    Doubting(Box<Check>, u64),
    Done,
}

pub struct Exam {
    exercise: Exercise,
    pub(super) goal: Goal,
    constants: Vec<Constant>,
    /// The ids of the checkpoints that the right program passes.
    required: Option<Vec<&'static str>>,
    /// Whether the broken program fails one of those.
    is_slip_seen: Option<bool>,
    program: Program,
    /// What to say about a constant that it has changed.
    complaint: Option<String>,
    phase: ExamPhase,
    report: Report,
}

impl Exam {
    /// It judges nothing until `start`.
    pub fn new(exercise: Exercise, catalogue: &Catalogue, stage: &Stage) -> Self {
        let setup = Setup {
            features: exercise.features,
            ..stage.setup.clone()
        };
        Self {
            goal: catalogue.goal(Some(&Stage {
                setup,
                ..stage.clone()
            })),
            constants: constants::innocent(&exercise),
            required: None,
            is_slip_seen: None,
            program: exercise.broken.clone(),
            exercise,
            complaint: None,
            phase: ExamPhase::Done,
            report: Report::default(),
        }
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// Forgets the last verdict, and begins on this text.
    pub fn start(&mut self, text: &str) {
        self.program = self.exercise.with_text(text);
        if self.required.is_some() {
            self.phase = self.begin_checking();
        } else if !matches!(self.phase, ExamPhase::Studying(_)) {
            self.phase = ExamPhase::Studying(self.check(&self.exercise.right));
        }
    }

    /// Works for about this many of the interpreter's steps, and says whether it is done.
    pub fn advance(&mut self, steps: u64) -> bool {
        self.phase = match std::mem::replace(&mut self.phase, ExamPhase::Done) {
            ExamPhase::Studying(check) => self.study(check, steps),
            ExamPhase::Checking(check) => self.check_edit(check, steps),
            ExamPhase::Comparing(comparison, rule) => self.compare(comparison, rule, steps),
            ExamPhase::Doubting(check, frame) => self.doubt(check, frame, steps),
            ExamPhase::Done => ExamPhase::Done,
        };
        matches!(self.phase, ExamPhase::Done)
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn is_passed(&self) -> bool {
        !self.report.rows.is_empty()
            && self
                .report
                .rows
                .iter()
                .all(|row| row.mark == CheckMark::Passed)
    }

    fn check(&self, program: &Program) -> Box<Check> {
        Box::new(Check::new(program, &self.goal))
    }

    fn is_required(&self, id: &str) -> bool {
        self.required
            .iter()
            .flatten()
            .any(|required| *required == id)
    }

    fn study(&mut self, mut check: Box<Check>, steps: u64) -> ExamPhase {
        if !check.advance(steps) {
            return ExamPhase::Studying(check);
        }
        let passed = check
            .report()
            .rows
            .iter()
            .filter(|row| row.mark == CheckMark::Passed);
        self.required = Some(passed.map(|row| row.id).collect());
        self.begin_checking()
    }

    fn begin_checking(&mut self) -> ExamPhase {
        let check = self.check(&self.program);
        self.complaint = constants::complaint(&self.program, &self.constants);
        self.take_report(check.report());
        ExamPhase::Checking(check)
    }

    fn take_report(&mut self, report: &Report) {
        self.report = Report {
            assumed: Vec::new(),
            ..report.clone()
        };
        let required = self.required.as_deref().unwrap_or_default();
        self.report.rows.retain(|row| required.contains(&row.id));
        let rows = &self.report.rows;
        let has_row = rows.iter().any(|row| row.mark == CheckMark::Failed);
        self.report
            .findings
            .retain(|finding| finding.kind != Kind::Checkpoint || has_row);
        let symptom = self
            .exercise
            .test
            .as_ref()
            .map_or("The symptom is gone", |test| &test.title);
        for (id, title) in [
            (NUMBERS, "The other numbers are as they were"),
            (SYMPTOM, symptom),
        ] {
            self.report.rows.push(CheckRow {
                id,
                stage: String::new(),
                title: title.into(),
                mark: CheckMark::Waiting,
            });
        }
    }

    fn note_if_slip_is_seen(&mut self, broken: &Report) {
        let mut failed = broken
            .rows
            .iter()
            .filter(|row| row.mark == CheckMark::Failed);
        self.is_slip_seen = Some(failed.any(|row| self.is_required(row.id)));
    }

    fn check_edit(&mut self, mut check: Box<Check>, steps: u64) -> ExamPhase {
        let is_done = check.advance(steps);
        self.take_report(check.report());
        if let Some(what) = self.complaint.clone() {
            self.mark(NUMBERS, Some(self.finding(NUMBERS, what, 0)));
        }
        if !is_done {
            return ExamPhase::Checking(check);
        }
        if self.program.source == self.exercise.broken.source {
            self.note_if_slip_is_seen(check.report());
        }
        for finding in &mut self.report.findings {
            if finding.kind == Kind::Checkpoint && !finding.near.is_empty() {
                pointing::correct(finding, &self.program.source, &self.exercise.right);
            }
        }
        let is_stopped =
            |finding: &Finding| !matches!(finding.kind, Kind::Suspect | Kind::Checkpoint);
        if self.report.findings.iter().any(is_stopped) {
            return ExamPhase::Done;
        }
        if self.complaint.is_none() {
            self.mark(NUMBERS, None);
        }
        let passed = self
            .report
            .rows
            .iter()
            .filter(|row| row.mark == CheckMark::Passed);
        // All the checkpoints, and the numbers.
        if passed.count() <= self.required.iter().flatten().count() {
            return ExamPhase::Done;
        }
        self.begin_comparing(self.exercise.rule())
    }

    fn begin_comparing(&self, rule: ExerciseRule) -> ExamPhase {
        ExamPhase::Comparing(
            Box::new(RunComparison::new(
                &self.program,
                &self.exercise,
                rule.clone(),
            )),
            rule,
        )
    }

    fn compare(
        &mut self,
        mut comparison: Box<RunComparison>,
        rule: ExerciseRule,
        steps: u64,
    ) -> ExamPhase {
        let Some(Poll::Ready(wrong)) = (0..=steps / FRAME_STEPS)
            .map(|_| comparison.advance())
            .find(Poll::is_ready)
        else {
            return ExamPhase::Comparing(comparison, rule);
        };
        match (wrong, rule) {
            (None, _) => {
                self.mark(SYMPTOM, None);
                ExamPhase::Done
            }
            (Some(frame), ExerciseRule::Same) => match self.is_slip_seen {
                Some(_) => self.after_doubt(frame),
                None => {
                    let check = Check::new(&self.exercise.broken, &self.goal.without_search());
                    ExamPhase::Doubting(Box::new(check), frame)
                }
            },
            (Some(frame), ExerciseRule::AsMany) => self.fail(
                "Something is missing from the picture. Taking it out does not mend it.",
                frame,
            ),
            (Some(frame), ExerciseRule::Test(test)) => self.fail(&test.wrong, frame),
        }
    }

    fn doubt(&mut self, mut check: Box<Check>, frame: u64, steps: u64) -> ExamPhase {
        if !check.advance(steps) {
            return ExamPhase::Doubting(check, frame);
        }
        self.note_if_slip_is_seen(check.report());
        self.after_doubt(frame)
    }

    fn after_doubt(&mut self, frame: u64) -> ExamPhase {
        match self.is_slip_seen {
            Some(true) => self.begin_comparing(ExerciseRule::AsMany),
            _ => self.fail(&format!("On the same keys, your game should look like the correct one. They part in frame {frame}."), frame),
        }
    }

    fn fail(&mut self, what: &str, frame: u64) -> ExamPhase {
        self.mark(SYMPTOM, Some(self.finding(SYMPTOM, what.into(), frame)));
        ExamPhase::Done
    }

    /// It names no line: the challenge has hints of its own.
    fn finding(&self, row: &str, what: String, frame: u64) -> Finding {
        let experiment = Experiment {
            script: self.exercise.judged.0.clone(),
            frame,
            ..Experiment::default()
        };
        Finding {
            kind: Kind::Checkpoint,
            slip: format!("{row}/wrong"),
            what,
            file: self.program.file.clone(),
            near: Vec::new(),
            line: 0,
            why: String::new(),
            exception: None,
            is_sure: false,
            mended: Some((self.exercise.right.clone(), experiment.clone())),
            experiment,
        }
    }

    fn mark(&mut self, id: &str, finding: Option<Finding>) {
        for row in self.report.rows.iter_mut().filter(|row| row.id == id) {
            row.mark = if finding.is_some() {
                CheckMark::Failed
            } else {
                CheckMark::Passed
            };
        }
        self.report.findings.extend(finding);
    }
}
