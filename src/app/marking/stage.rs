//! Marking a program on a stage's checks, or on a teacher's own.

use super::mark::{Mark, MarkCell, RUNS, Remark};
use super::thumbnail;
use inspect::diagnose::{Check, CheckMark, Finding, Goal, Kind};
use pgzero::Program;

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
            picture: thumbnail::of_program(&self.program),
            ..self.running()
        };
        mark.cells[0].remark = stop;
        mark.remarks
            .extend(report.doubts().into_iter().map(Remark::aside));
        for row in &report.rows {
            let (passed, remark) = match row.mark {
                CheckMark::Passed => (Some(true), None),
                CheckMark::Failed => (Some(false), first(&|it| report.row_of(it) == Some(row))),
                CheckMark::NotSure if row.is_required => (
                    None,
                    mark.remarks
                        .iter()
                        .position(|it| it.message.ends_with(&row.doubt)),
                ),
                _ => continue,
            };
            mark.cells.push(MarkCell {
                check: row.title.clone(),
                passed,
                is_required: row.is_required,
                remark,
            });
        }
        let remark = first(&|finding| finding.kind == Kind::Suspect);
        if remark.is_some() || stop.is_none() {
            mark.cells.push(MarkCell {
                check: NO_SUSPECTS.into(),
                passed: Some(remark.is_none()),
                is_required: false,
                remark,
            });
        }
        let lines = self.program.source.lines().map(str::trim_end);
        mark.set_fingerprint(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>());
        mark
    }

    fn remark(&self, finding: &Finding) -> Remark {
        // A file of their own that was not handed in is no slip in the program.
        let is_no_slip = finding.kind == Kind::Unsupported
            || finding.exception.as_deref() == Some("ModuleNotFoundError") && self.is_alone();
        Remark {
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
            is_advice: self.check.report().is_advice(finding),
            names_line: true,
            experiment: finding.experiment.clone(),
        }
    }

    fn is_alone(&self) -> bool {
        self.program
            .folder
            .list("")
            .is_none_or(|names| names.len() <= 1)
    }
}
