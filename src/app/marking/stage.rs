//! Marking a program on a stage's checkpoints.

use super::mark::{Mark, MarkCell, RUNS, Remark};
use super::thumbnail;
use course::stage::Catalogue;
use inspect::diagnose::{self, Check, Finding, Kind};
use pgzero::Program;

/// A few milliseconds of the interpreter.
const STEPS_IN_A_SLICE: u64 = 500_000;
const NO_SUSPECTS: &str = "No suspect lines";

pub struct StageJob {
    program: Program,
    check: Check,
}

impl StageJob {
    pub fn new(program: Program, stage: &str) -> Result<Self, String> {
        if program.source.trim().is_empty() {
            return Err("It is empty.".into());
        }
        let catalogue = Catalogue::built_in();
        let stage = catalogue.stage(stage)?;
        let check = Check::new(&program, &catalogue.goal(Some(&stage)));
        Ok(Self { program, check })
    }

    /// True once it is done.
    pub fn advance(&mut self) -> bool {
        self.check.advance(STEPS_IN_A_SLICE)
    }

    pub fn finish(self) -> Mark {
        let report = self.check.report();
        let findings = &report.findings;
        let mut mark = Mark {
            is_program: true,
            remarks: findings
                .iter()
                .map(|finding| self.remark(finding))
                .collect(),
            notes: report.assumed.clone(),
            picture: thumbnail::of_program(&self.program),
            ..Mark::default()
        };
        let first_of = |kinds: &[Kind]| {
            findings
                .iter()
                .position(|finding| kinds.contains(&finding.kind))
        };
        let stop = first_of(&[
            Kind::SyntaxError,
            Kind::Crash,
            Kind::Endless,
            Kind::Unsupported,
        ]);
        let runs = match stop {
            None => Some(true),
            Some(stop) => (!mark.remarks[stop].slip.is_empty()).then_some(false),
        };
        mark.cells.push(MarkCell {
            check: RUNS.into(),
            passed: runs,
            remark: stop,
        });
        for row in &report.rows {
            let passed = match row.mark {
                diagnose::CheckMark::Passed => Some(true),
                diagnose::CheckMark::Failed => Some(false),
                diagnose::CheckMark::NotSure => None,
                diagnose::CheckMark::NotYet | diagnose::CheckMark::Waiting => continue,
            };
            let remark = first_of(&[Kind::Checkpoint]).filter(|_| passed == Some(false));
            mark.cells.push(MarkCell {
                check: row.title.clone(),
                passed,
                remark,
            });
        }
        let suspect = first_of(&[Kind::Suspect]);
        if suspect.is_some() || stop.is_none() {
            mark.cells.push(MarkCell {
                check: NO_SUSPECTS.into(),
                passed: Some(suspect.is_none()),
                remark: suspect,
            });
        }
        let is_unjudged = report
            .rows
            .iter()
            .all(|row| row.mark == diagnose::CheckMark::Waiting);
        if findings.is_empty() && is_unjudged {
            mark.cells.clear();
            mark.remarks.push(Remark::aside(
                "It runs, but it does not seem to be the course's game.",
            ));
        } else if let Some(cell) = mark
            .cells
            .iter()
            .find(|cell| cell.passed.is_none() && findings.is_empty())
        {
            let doubt = format!(
                "platlab could not try \"{}\" on this game. Play it yourself.",
                cell.check
            );
            mark.remarks.push(Remark::aside(doubt));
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
