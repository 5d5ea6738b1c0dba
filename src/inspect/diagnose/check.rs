//! The whole check of a program, in slices.

use std::rc::Rc;

use super::explore::{Crash, Explorer};
use super::goal::Goal;
use super::judge::{Judge, OUTSIDE};
use super::placing::Placing;
use super::report::{CheckMark, CheckRow, Finding, Report};
use super::suspects::{self, Suspect};
use crate::checks::{OUT_OF_TIME, Suite};
use crate::lab::{Entrance, Experiment, FRAME_SLICE, Lab, Meter};
use crate::outline::Outline;
use crate::search::{Place, Recording, places_of_fault};
use crate::sources::HELPER;
use crate::why::{Confirming, Oddity};
use base::text;
use pgzero::Program;
use python::FaultKind;

const NEVER_STARTS: &str = "The game quits, or takes too long, before its first frame.";

enum CheckPhase {
    Starting,
    Entering(Box<Entrance>),
    Exploring(Box<Explorer>),
    Confirming(Box<Explorer>, Option<Box<Confirming>>),
    /// Tracing the run that ends in a crash.
    Explaining(Box<Recording>, Box<Crash>),
    Judging(Box<Judge>),
    Placing(Box<Placing>),
    Done,
}

pub struct Check {
    program: Program,
    goal: Goal,
    suite: Rc<Suite>,
    meter: Meter,
    /// None if the program does not get through frame 1.
    lab: Option<Rc<Lab>>,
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
            suite: goal.suite(),
            meter: Meter::default(),
            lab: None,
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
            self.report.rows = judge.rows(&[], &[], false);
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
        let asked = self
            .suite
            .checks
            .iter()
            .filter(|it| self.goal.features.is_some() && self.goal.is_asked(it));
        self.report.rows = asked
            .map(|check| CheckRow::waiting(&self.goal, check))
            .collect();
    }

    fn next(&mut self, phase: CheckPhase) -> CheckPhase {
        match phase {
            CheckPhase::Starting => {
                match Entrance::new(&self.program, &self.goal.pointers, &self.meter) {
                    Some(entrance) => CheckPhase::Entering(Box::new(entrance)),
                    None => self.begin_exploring(),
                }
            }
            CheckPhase::Entering(mut entrance) => match entrance.advance() {
                true => CheckPhase::Entering(entrance),
                false => self.after_entering(*entrance),
            },
            CheckPhase::Exploring(mut explorer) => match explorer.advance(FRAME_SLICE) {
                true => CheckPhase::Exploring(explorer),
                false => {
                    self.look_over(&explorer);
                    CheckPhase::Confirming(explorer, None)
                }
            },
            CheckPhase::Confirming(explorer, Some(mut confirming)) => {
                if confirming.advance() {
                    return CheckPhase::Confirming(explorer, Some(confirming));
                }
                confirming.finish().into_iter().for_each(|it| self.note(it));
                CheckPhase::Confirming(explorer, None)
            }
            CheckPhase::Confirming(mut explorer, None) => match explorer.next_sighting() {
                Some((run, sighting)) => {
                    let confirming = Confirming::new(&self.program, &run, sighting, &self.meter);
                    CheckPhase::Confirming(explorer, confirming.map(Box::new))
                }
                None => self.after_exploring(*explorer),
            },
            CheckPhase::Explaining(mut recording, crash) => match recording.advance() {
                true => CheckPhase::Explaining(recording, crash),
                false => {
                    let places = places_of_fault(&recording, &crash.fault, crash.experiment.frame);
                    self.end_with_fault(*crash, &places[1..])
                }
            },
            CheckPhase::Judging(mut judge) => match judge.advance() {
                true => CheckPhase::Judging(judge),
                false => self.after_judging(*judge),
            },
            CheckPhase::Placing(mut placing) => match placing.advance() {
                true => CheckPhase::Placing(placing),
                false => self.after_placing(*placing),
            },
            CheckPhase::Done => CheckPhase::Done,
        }
    }

    fn after_entering(&mut self, entrance: Entrance) -> CheckPhase {
        let has_rows = self
            .suite
            .checks
            .iter()
            .any(|it| self.goal.is_required(it) && !it.is_own);
        let is_shut_out = self.goal.features.is_none() && entrance.is_shut_out();
        let lab = entrance.into_lab();
        self.report.doubt = is_shut_out.then(|| OUTSIDE.into());
        self.report.wants_a_way_in = is_shut_out || has_rows && lab.may_be_outside;
        self.report.player = lab
            .cast
            .as_ref()
            .and_then(|cast| Some(cast.sprite.path.as_deref()?.into()));
        self.lab = Some(lab);
        self.begin_exploring()
    }

    fn begin_exploring(&mut self) -> CheckPhase {
        let scene = self.lab.as_ref().map(|lab| lab.scene.clone());
        match Explorer::new(&self.program, scene, &self.meter) {
            Ok(explorer) => CheckPhase::Exploring(Box::new(explorer)),
            Err(fault) => self.explain(Crash::in_play(&fault, &Experiment::default())),
        }
    }

    /// Reads the files that the program turned out to have.
    fn look_over(&mut self, explorer: &Explorer) {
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
        let outlines = self.files.iter().zip(&trees);
        let outlines =
            Vec::from_iter(outlines.map(|((_, source), tree)| Outline::of(source, tree)));
        self.suspects = explorer
            .watcher
            .borrow_mut()
            .suspects(machine, &modules, &outlines[0]);
        let start = self
            .lab
            .as_ref()
            .map_or(explorer.game(), |it| &it.scene.game);
        let length_of = |name: &str| Some(start.machine().sequence(start.global(name)?)?.len());
        self.suspects.extend(suspects::read(&outlines, &length_of));
        self.report.notes = explorer.assumed.clone();
        let newer = self
            .files
            .iter()
            .find_map(|(_, source)| python::line_that_needs_3_12(source));
        self.report.notes.extend(
            newer.map(|line| {
                format!("Line {line} has an f-string that needs Python 3.12 or later.")
            }),
        );
    }

    fn note(&mut self, oddity: Oddity) {
        let file = self.files.iter().position(|it| it.0 == oddity.place.file);
        let is_known = |it: &Suspect| Some(it.file) == file && it.line == oddity.place.line;
        if let Some(file) = file.filter(|_| !self.suspects.iter().any(is_known)) {
            self.suspects.push(Suspect::of_oddity(oddity, file));
        }
    }

    fn after_exploring(&mut self, explorer: Explorer) -> CheckPhase {
        if explorer.is_cut_short && self.report.rows.is_empty() {
            self.report.doubt = Some(OUT_OF_TIME.into());
        }
        match explorer.crash {
            Some(crash) => self.explain(crash),
            None => match self.lab.clone() {
                Some(lab) => {
                    CheckPhase::Judging(Box::new(Judge::new(&self.goal, self.suite.clone(), lab)))
                }
                None => {
                    let why = match explorer.is_cut_short {
                        true => OUT_OF_TIME,
                        false => NEVER_STARTS,
                    };
                    for row in &mut self.report.rows {
                        (row.mark, row.doubt) = (CheckMark::NotSure, why.into());
                    }
                    self.end(Vec::new(), |_| true)
                }
            },
        }
    }

    fn explain(&mut self, crash: Crash) -> CheckPhase {
        let run = crash.experiment.clone();
        let recording = (crash.fault.kind == FaultKind::Crash)
            .then(|| Recording::new(&self.program, run, &self.meter).ok());
        match recording.flatten() {
            Some(recording) => CheckPhase::Explaining(Box::new(recording), Box::new(crash)),
            None => self.end_with_fault(crash, &[]),
        }
    }

    fn end_with_fault(&mut self, crash: Crash, causes: &[Place]) -> CheckPhase {
        let fault = &crash.fault;
        self.suspects
            .retain(|suspect| !suspect.is_often_harmless || suspect.slip != "never-called");
        self.drop_platformers_suspects();
        (self.report.doubt, self.report.wants_a_way_in) = (None, false);
        let is_its_cause = |suspect: &Suspect| {
            suspect.name.is_some() && suspect.name == fault.missing
                || suspect.slip == suspects::NO_RETURN && fault.message.contains("NoneType")
        };
        let source = match self.files.iter().find(|(name, _)| *name == fault.file) {
            Some((_, text)) => text.clone(),
            None => base::text::plain_newlines(&self.program.source),
        };
        self.end(
            vec![
                Finding::of_fault(fault, &source, crash.experiment, crash.is_ignored)
                    .caused_by(causes),
            ],
            is_its_cause,
        )
    }

    fn after_judging(&mut self, mut judge: Judge) -> CheckPhase {
        self.report.notes.append(&mut judge.notes);
        if let Some((fault, experiment)) = judge.crash() {
            self.report.rows = judge.rows(&[], &[], true);
            return self.explain(Crash::in_play(fault, experiment));
        }
        let is_out_of_time = judge
            .verdicts
            .iter()
            .flatten()
            .any(|it| it.is_out_of_time());
        if is_out_of_time && self.goal.features.is_none() && judge.is_the_courses() {
            self.report.doubt = Some(OUT_OF_TIME.into());
        }
        let suspects = self.suspects.iter().filter(|it| !it.is_often_harmless);
        let suspects = suspects.map(|it| (self.files[it.file].0.clone(), it.line));
        CheckPhase::Placing(Box::new(Placing::new(judge, suspects.collect())))
    }

    fn after_placing(
        &mut self,
        Placing {
            judge,
            placed,
            cured,
            ..
        }: Placing,
    ) -> CheckPhase {
        let failed = Vec::from_iter(placed.iter().map(|placed| placed.checkpoint));
        self.report.rows = judge.rows(&failed, &cured, true);
        let is_the_courses = judge.is_the_courses() || !placed.is_empty();
        if !is_the_courses {
            self.drop_platformers_suspects();
        }
        let has_more = placed.len() > 1;
        let findings = Vec::from_iter(placed.into_iter().map(|placed| {
            let check = &self.suite.checks[placed.checkpoint];
            placed.into_finding(&self.goal, check, &self.files, has_more)
        }));
        let line = findings.first().map(|finding| finding.line);
        let guessed = findings.first().filter(|it| !it.is_sure);
        let guesses = guessed.map_or(Vec::new(), |it| it.near.clone());
        // In the course's game a function that nothing calls may be the next stage, half typed.
        self.suspects
            .retain(|it| !(is_the_courses && it.slip == "never-called") || Some(it.line) == line);
        self.end(findings, |suspect| {
            !suspect.is_often_harmless
                || Some(suspect.line) == line
                || guesses.contains(&suspect.line)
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
    fn end(&mut self, main: Vec<Finding>, is_its_cause: impl Fn(&Suspect) -> bool) -> CheckPhase {
        let mut suspects = std::mem::take(&mut self.suspects);
        suspects.sort_by_key(|suspect| main.first().is_some_and(|main| main.line != suspect.line));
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
