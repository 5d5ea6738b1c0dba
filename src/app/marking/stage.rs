//! Marking a program on a stage's checks, or on a teacher's own.

use super::mark::{Mark, MarkCell, RUNS, Remark};
use super::thumbnail;
use base::numbers::tidy;
use course::listing::PupilFile;
use course::stage::Catalogue;
use inspect::debugger::controls;
use inspect::diagnose::{Check, CheckMark, Finding, Goal, Kind};
use pgzero::Program;
use python::tokens;

/// A few milliseconds of the interpreter.
const STEPS_IN_A_SLICE: u64 = 500_000;
const NO_SUSPECTS: &str = "No suspect lines";

pub struct StageJob {
    pub program: Program,
    check: Check,
}

impl StageJob {
    pub fn new(program: Program, goal: &Goal) -> Result<Self, String> {
        if program.source.trim().is_empty() {
            return Err("It is empty.".into());
        }
        let check = Check::new(&program, goal);
        Ok(Self { program, check })
    }

    /// True once it is done.
    pub fn advance(&mut self) -> bool {
        self.check.advance(STEPS_IN_A_SLICE)
    }

    /// A mark that says only whether it runs, with what was assumed.
    pub fn running(&self) -> Mark {
        let report = self.check.report();
        let mut mark = Mark {
            is_program: true,
            notes: report.notes.clone(),
            ..Mark::default()
        };
        let stop = report
            .findings
            .iter()
            .find(|it| it.kind.stops_the_game())
            .map(|it| self.remark(it));
        let runs = stop
            .as_ref()
            .map_or(Some(true), |stop| (!stop.slip.is_empty()).then_some(false));
        mark.add(RUNS, runs, stop);
        mark
    }

    pub fn finish(self) -> Mark {
        let report = self.check.report();
        let first = |is_it: &dyn Fn(&Finding) -> bool| report.findings.iter().position(is_it);
        let stop = first(&|finding| finding.kind.stops_the_game());
        let mut mark = Mark {
            remarks: report
                .findings
                .iter()
                .map(|finding| self.remark(finding))
                .collect(),
            png: thumbnail::of_program(&self.program).map(Into::into),
            ..self.running()
        };
        mark.cells[0].remark = stop;
        mark.remarks
            .extend(report.doubts().into_iter().map(Remark::aside));
        for row in &report.rows {
            let doubt = || {
                mark.remarks
                    .iter()
                    .position(|it| it.message.ends_with(&row.doubt))
            };
            let (is_judged, passed, remark) = match row.mark {
                CheckMark::Passed => (true, Some(true), None),
                CheckMark::Failed => (
                    true,
                    Some(false),
                    first(&|it| report.row_of(it) == Some(row)),
                ),
                CheckMark::NotSure if row.is_required => (true, None, doubt()),
                CheckMark::NotYet => (false, Some(false), None),
                CheckMark::NotSure | CheckMark::Waiting => (false, None, None),
            };
            let cells = if is_judged {
                &mut mark.cells
            } else {
                &mut mark.unjudged
            };
            cells.push(MarkCell {
                check: row.title.clone(),
                passed,
                is_required: row.is_required,
                remark,
            });
        }
        mark.remarks.extend(left_from_experiments(&self.program));
        let remark = first(&|finding| finding.kind == Kind::Suspect);
        if remark.is_some() || stop.is_none() {
            mark.cells.push(MarkCell {
                check: NO_SUSPECTS.into(),
                passed: Some(remark.is_none()),
                is_required: false,
                remark,
            });
        }
        let lines = self.program.source.lines();
        let lines = lines.map(|line| tokens::without_comment(line).trim_end());
        mark.set_fingerprint(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>());
        mark
    }

    fn remark(&self, finding: &Finding) -> Remark {
        // A file of their own that was not handed in is no slip in the program.
        let is_no_slip = finding.kind == Kind::Unsupported
            || finding.exception.as_deref() == Some("ModuleNotFoundError") && self.is_alone();
        let report = self.check.report();
        let run = &finding.experiment;
        let check = match report.row_of(finding) {
            Some(row) => &row.title,
            None if finding.kind.stops_the_game() => RUNS,
            None => NO_SUSPECTS,
        };
        Remark {
            check: check.into(),
            slip: if is_no_slip {
                String::new()
            } else {
                finding.slip.clone()
            },
            file: if finding.file == self.program.file {
                String::new()
            } else {
                finding.file.clone()
            },
            line: Some(finding.line).filter(|&line| line > 0),
            message: finding.message(),
            is_advice: report.is_advice(finding),
            names_line: true,
            keys: controls::packed(&controls::recorded(&run.script, run.frame as usize)),
            lifts: !run.moves.is_empty(),
            is_withdrawn: false,
        }
    }

    fn is_alone(&self) -> bool {
        self.program
            .folder
            .list("")
            .is_none_or(|names| names.len() <= 1)
    }
}

/// Constants that still have the value that one of the course's mini-challenges has a pupil try.
fn left_from_experiments(program: &Program) -> Vec<Remark> {
    let catalogue = Catalogue::built_in();
    let file = PupilFile::of(program).unwrap_or_default();
    let challenges = catalogue.lessons.iter().filter(|lesson| lesson.featured);
    let tried = Vec::from_iter(
        challenges.filter_map(|lesson| Some((lesson, lesson.challenge.as_ref()?.broken()))),
    );
    let remark = |&(knob, value): &(course::sim::Knob, f64)| {
        tried.iter().find_map(|(lesson, demo)| {
            let usual = catalogue.stage_or_first(&demo.stage).setup.tuning.get(knob);
            let message = format!(
                "{knob} is still {}, as in the experiment \"{}\". The course has {}.",
                tidy(value),
                lesson.title,
                tidy(usual)
            );
            (demo.setup.tuning.get(knob) == value && value != usual).then(|| Remark {
                line: file.line_of(&knob.to_string()),
                is_advice: true,
                ..Remark::of_slip("left-from-an-experiment", message)
            })
        })
    };
    file.tuning.iter().filter_map(remark).collect()
}
