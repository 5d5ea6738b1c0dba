//! The whole check of a program, in slices.

use super::checkpoints::CHECKPOINTS;
use super::experiment::Experiment;
use super::explore::{Crash, Explorer};
use super::findings::Placed;
use super::goal::Goal;
use super::judge::Judge;
use super::meter::{FRAME_SLICE, Meter};
use super::report::{CheckMark, Finding, Report};
use super::suspects::{self, Suspect};
use crate::outline::Outline;
use base::text;
use pgzero::Program;
use python::Fault;

/// A copy of the sprite helper in the folder is not the pupil's work.
const HELPER: &str = "pgzhelper.py";

enum CheckPhase {
    Starting,
    Exploring(Box<Explorer>),
    Judging(Box<Judge>),
    Done,
}

pub struct Check {
    program: Program,
    goal: Goal,
    meter: Meter,
    phase: CheckPhase,
    /// Each of the program's files that it imported, with its text. The main one is first.
    files: Vec<(String, String)>,
    suspects: Vec<Suspect>,
    report: Report,
}

impl Check {
    pub fn new(program: &Program, goal: &Goal) -> Self {
        let source = text::plain_newlines(program.source.trim_start_matches('\u{feff}'));
        let source = if source.ends_with('\n') {
            source
        } else {
            source + "\n"
        };
        let mut check = Self {
            files: vec![(program.file.clone(), source.clone())],
            program: Program {
                source,
                ..program.clone()
            },
            goal: goal.clone(),
            meter: Meter::default(),
            phase: CheckPhase::Starting,
            suspects: Vec::new(),
            report: Report::default(),
        };
        check.list_waiting_rows();
        check
    }

    /// Does the whole check at once.
    pub fn run(program: &Program, goal: &Goal) -> Report {
        let mut check = Self::new(program, goal);
        check.advance(u64::MAX);
        check.report
    }

    /// Works for about this many of the interpreter's steps, and says whether it is done. A million
    /// take a few milliseconds.
    pub fn advance(&mut self, steps: u64) -> bool {
        let stop_at = self.meter.used().saturating_add(steps);
        while !self.is_done() && self.meter.used() < stop_at {
            let phase = std::mem::replace(&mut self.phase, CheckPhase::Done);
            self.phase = self.next(phase);
        }
        if let CheckPhase::Judging(judge) = &self.phase {
            self.report.rows = judge.rows(false);
        }
        self.is_done()
    }

    pub fn is_done(&self) -> bool {
        matches!(self.phase, CheckPhase::Done)
    }

    /// The rows fill in as it goes. The findings come at the end.
    pub fn report(&self) -> &Report {
        &self.report
    }

    fn list_waiting_rows(&mut self) {
        let ids = self.goal.asked.as_deref().unwrap_or_default();
        let asked = CHECKPOINTS
            .iter()
            .filter(|checkpoint| ids.contains(&checkpoint.id));
        self.report.rows = asked
            .map(|checkpoint| self.goal.row(checkpoint.id, CheckMark::Waiting))
            .collect();
    }

    fn next(&mut self, phase: CheckPhase) -> CheckPhase {
        match phase {
            CheckPhase::Starting => match Explorer::new(&self.program, &self.meter) {
                Ok(explorer) => CheckPhase::Exploring(Box::new(explorer)),
                Err(fault) => self.end_with_fault(&fault, Experiment::default(), false),
            },
            CheckPhase::Exploring(mut explorer) => match explorer.advance(FRAME_SLICE) {
                true => CheckPhase::Exploring(explorer),
                false => self.after_exploring(*explorer),
            },
            CheckPhase::Judging(mut judge) => match judge.advance() {
                true => CheckPhase::Judging(judge),
                false => self.after_judging(*judge),
            },
            CheckPhase::Done => CheckPhase::Done,
        }
    }

    fn after_exploring(&mut self, explorer: Explorer) -> CheckPhase {
        let machine = explorer.game().machine();
        let main = explorer.game().main();
        let modules: Vec<usize> = (main..machine.module_count())
            .filter(|&module| {
                machine
                    .file_of(module)
                    .is_some_and(|(file, _)| module == main || file != HELPER)
            })
            .collect();
        let files = modules.iter().filter_map(|&module| machine.file_of(module));
        self.files = files
            .map(|(file, source)| (file.to_owned(), source.to_owned()))
            .collect();
        let trees: Vec<_> = self
            .files
            .iter()
            .map(|(_, source)| python::parse(source).ok())
            .collect();
        let bodies = trees
            .iter()
            .map(|tree| tree.as_ref().map_or(&[][..], |tree| &tree.body));
        let outlines: Vec<Outline> = self
            .files
            .iter()
            .zip(bodies)
            .map(|((_, source), body)| Outline::new(source, body))
            .collect();
        self.suspects = explorer
            .watcher
            .borrow_mut()
            .suspects(machine, &modules, &outlines[0]);
        self.suspects.extend(suspects::read(&outlines));
        self.report.assumed = explorer.assumed;
        match explorer.crash {
            Some(Crash {
                fault,
                experiment,
                is_ignored,
            }) => self.end_with_fault(&fault, experiment, is_ignored),
            None => {
                let lines = self
                    .suspects
                    .iter()
                    .filter(|suspect| suspect.file == 0)
                    .map(|suspect| suspect.line);
                CheckPhase::Judging(Box::new(Judge::new(
                    &self.program,
                    &self.goal,
                    &self.meter,
                    lines.collect(),
                )))
            }
        }
    }

    fn end_with_fault(
        &mut self,
        fault: &Fault,
        experiment: Experiment,
        is_ignored: bool,
    ) -> CheckPhase {
        self.suspects
            .retain(|suspect| !suspect.is_often_harmless || suspect.slip != "never-called");
        self.drop_platformers_suspects();
        let is_its_cause = |suspect: &Suspect| {
            suspect.name.is_some() && suspect.name == fault.missing
                || suspect.slip == suspects::NO_RETURN && fault.message.contains("NoneType")
        };
        self.end(
            Some(Finding::of_fault(fault, experiment, is_ignored)),
            is_its_cause,
        )
    }

    fn after_judging(&mut self, judge: Judge) -> CheckPhase {
        self.report.rows = judge.rows(true);
        let is_the_courses = judge.is_the_courses();
        if !is_the_courses {
            self.drop_platformers_suspects();
        }
        if let Some((fault, experiment)) = judge.crash {
            return self.end_with_fault(&fault, experiment, false);
        }
        let repair = judge
            .placed
            .as_ref()
            .and_then(|placed| placed.repair.as_ref());
        let lacks_an_if = repair.is_some_and(|repair| repair.is_complete && repair.adds_an_if);
        let finding = judge
            .placed
            .map(|placed: Placed| placed.into_finding(&self.goal, self.file(0)));
        let line = finding.as_ref().map(|finding| finding.line);
        // In the course's game a function that nothing calls may be the next stage, half typed.
        self.suspects.retain(|suspect| {
            !(is_the_courses && suspect.slip == "never-called") || Some(suspect.line) == line
        });
        // A lost `if` leaves its `break` or `return` bare, which is then only an effect.
        self.end(finding, |suspect| {
            let is_an_effect = lacks_an_if && matches!(suspect.slip, "one-round" | "unreachable");
            !suspect.is_often_harmless && !is_an_effect || Some(suspect.line) == line
        })
    }

    fn drop_platformers_suspects(&mut self) {
        self.suspects
            .retain(|suspect| !suspects::ONLY_IN_PLATFORMERS.contains(&suspect.slip));
    }

    fn file(&self, index: usize) -> (&str, &str) {
        (&self.files[index].0, &self.files[index].1)
    }

    /// The suspects that may be the cause of the main finding go before it.
    fn end(
        &mut self,
        main: Option<Finding>,
        is_its_cause: impl Fn(&Suspect) -> bool,
    ) -> CheckPhase {
        let mut suspects = std::mem::take(&mut self.suspects);
        suspects.sort_by_key(|suspect| main.as_ref().is_some_and(|main| main.line != suspect.line));
        let (causes, others): (Vec<_>, Vec<_>) = suspects.into_iter().partition(is_its_cause);
        let in_words = |suspect: Suspect| {
            let file = self.file(suspect.file);
            Finding::of_suspect(suspect, file)
        };
        self.report.findings = causes
            .into_iter()
            .map(in_words)
            .chain(main)
            .chain(others.into_iter().map(in_words))
            .collect();
        CheckPhase::Done
    }
}
