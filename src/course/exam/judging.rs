//! An edit is right if it passes every checkpoint that the right program passes, and then its hearings.

use std::collections::VecDeque;
use std::task::Poll;

use super::constants::{self, Constant};
use super::hearing::{self, Bearing, Hearing};
use super::pointing;
use crate::sim::Setup;
use crate::stage::{Catalogue, Exercise, Parting, RunComparison, Stage, feature_names};
use inspect::diagnose::{Check, CheckMark, CheckRow, Experiment, Finding, Goal, Kind, Report};
use pgzero::Program;

const NUMBERS: &str = "numbers";
const SYMPTOM: &str = "symptom";
/// About what a frame of two games costs, in the interpreter's steps.
const FRAME_STEPS: u64 = 40_000;

enum ExamPhase {
    /// Finding out which checkpoints the right program passes.
    Studying(Box<Check>),
    /// Finding out whether any of those sees the slip.
    Doubting(Box<Check>),
    Checking(Box<Check>),
    Comparing(Box<RunComparison>, Bearing),
    Done,
}

pub struct Exam {
    exercise: Exercise,
    pub(super) goal: Goal,
    constants: Vec<Constant>,
    /// The ids of the checkpoints that the right program passes.
    required: Option<Vec<String>>,
    /// Whether the broken program fails one of those.
    is_slip_seen: Option<bool>,
    program: Program,
    /// What to say about a constant that it has changed.
    complaint: Option<String>,
    hearings: VecDeque<Hearing>,
    /// Where it first plays otherwise than the right program.
    parting: Parting,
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
            goal: catalogue
                .goal(Some(&Stage {
                    setup,
                    ..stage.clone()
                }))
                .with_extras_of(&feature_names(exercise.features)),
            constants: constants::of(&exercise).unwrap_or_default(),
            required: None,
            is_slip_seen: None,
            program: exercise.broken.clone(),
            exercise,
            complaint: None,
            hearings: VecDeque::new(),
            parting: Parting::default(),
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
        if self.is_slip_seen.is_some() {
            self.phase = self.begin_checking();
        } else if !matches!(self.phase, ExamPhase::Studying(_) | ExamPhase::Doubting(_)) {
            self.phase = ExamPhase::Studying(self.check(&self.exercise.right));
        }
    }

    /// Works for about this many of the interpreter's steps, and says whether it is done.
    pub fn advance(&mut self, steps: u64) -> bool {
        self.phase = match std::mem::replace(&mut self.phase, ExamPhase::Done) {
            ExamPhase::Studying(check) => self.study(check, steps),
            ExamPhase::Checking(check) => self.check_edit(check, steps),
            ExamPhase::Comparing(comparison, bearing) => self.compare(comparison, bearing, steps),
            ExamPhase::Doubting(check) => self.doubt(check, steps),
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

    fn study(&mut self, mut check: Box<Check>, steps: u64) -> ExamPhase {
        if !check.advance(steps) {
            return ExamPhase::Studying(check);
        }
        let passed = check
            .report()
            .rows
            .iter()
            .filter(|row| row.mark == CheckMark::Passed);
        let passed = Vec::from_iter(passed.map(|row| row.id.clone()));
        // What the right program does not do is no slip, and must not hide one.
        (self.goal.features, self.goal.required) = (Some(Vec::new()), passed.clone());
        self.required = Some(passed);
        let check = Check::new(
            &self.exercise.broken,
            &Goal {
                skips_search: true,
                ..self.goal.clone()
            },
        );
        ExamPhase::Doubting(Box::new(check))
    }

    fn begin_checking(&mut self) -> ExamPhase {
        let check = self.check(&self.program);
        self.complaint = constants::complaint(&self.program, &self.constants);
        self.take_report(check.report());
        ExamPhase::Checking(check)
    }

    fn take_report(&mut self, report: &Report) {
        self.report = Report {
            notes: Vec::new(),
            ..report.clone()
        };
        let symptom = self
            .exercise
            .test
            .as_ref()
            .map_or("The symptom is gone, and the rest still works", |test| {
                &test.title
            });
        for (id, title) in [
            (NUMBERS, "The other numbers are as they were"),
            (SYMPTOM, symptom),
        ] {
            self.report.rows.push(CheckRow {
                id: id.into(),
                is_required: true,
                doubt: String::new(),
                title: title.into(),
                mark: CheckMark::Waiting,
            });
        }
    }

    fn check_edit(&mut self, mut check: Box<Check>, steps: u64) -> ExamPhase {
        let is_done = check.advance(steps);
        self.take_report(check.report());
        if let Some(what) = self.complaint.clone() {
            self.mark(
                NUMBERS,
                Some(self.finding(NUMBERS, what, Parting::default())),
            );
        }
        if !is_done {
            return ExamPhase::Checking(check);
        }

        for finding in &mut self.report.findings {
            if finding.kind == Kind::Checkpoint && !finding.near.is_empty() {
                pointing::correct(finding, &self.program.source, &self.exercise.right);
            }
        }
        if self
            .report
            .findings
            .iter()
            .any(|it| it.kind.stops_the_game())
        {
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
        let chosen = constants::chosen_in(&self.program, &self.constants, &self.exercise.right);
        self.hearings = hearing::of(
            &self.program,
            &self.exercise,
            chosen,
            self.is_slip_seen == Some(true),
        )
        .into();
        self.next_hearing()
    }

    fn next_hearing(&mut self) -> ExamPhase {
        let Some(Hearing {
            program,
            rule,
            bearing,
        }) = self.hearings.pop_front()
        else {
            return self.conclude(None);
        };
        ExamPhase::Comparing(
            Box::new(RunComparison::new(&program, &self.exercise, rule)),
            bearing,
        )
    }

    fn compare(
        &mut self,
        mut comparison: Box<RunComparison>,
        bearing: Bearing,
        steps: u64,
    ) -> ExamPhase {
        let mut frames = (0..=steps / FRAME_STEPS).map(|_| comparison.advance());
        let Some(Poll::Ready(parting)) = frames.find(Poll::is_ready) else {
            return ExamPhase::Comparing(comparison, bearing);
        };
        match (bearing, parting) {
            (Bearing::Needed(what), Some(parting)) => {
                self.conclude(Some(self.finding(SYMPTOM, what, parting)))
            }
            (Bearing::Damning, None) => self.conclude(Some(self.finding(
                SYMPTOM,
                hearing::DAMAGED.into(),
                self.parting.clone(),
            ))),
            (Bearing::Enough, None) => self.conclude(None),
            (Bearing::Enough, Some(parting)) => {
                self.parting = parting;
                self.next_hearing()
            }
            (Bearing::Needed(_), None) | (Bearing::Damning, Some(_)) => self.next_hearing(),
        }
    }

    fn doubt(&mut self, mut check: Box<Check>, steps: u64) -> ExamPhase {
        if !check.advance(steps) {
            return ExamPhase::Doubting(check);
        }
        self.is_slip_seen = Some(
            check
                .report()
                .rows
                .iter()
                .any(|row| row.mark == CheckMark::Failed),
        );
        self.begin_checking()
    }

    fn conclude(&mut self, finding: Option<Finding>) -> ExamPhase {
        self.mark(SYMPTOM, finding);
        ExamPhase::Done
    }

    /// It names no line: the challenge has hints of its own.
    fn finding(&self, row: &str, what: String, Parting { script, frame }: Parting) -> Finding {
        let experiment = Experiment {
            script,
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
