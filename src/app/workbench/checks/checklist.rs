//! What the checklist remembers, and what can be asked of it.

use super::replay::Replay;
use crate::work::Id;
use inspect::checks::ChecksFile;
use inspect::debugger::Sources;
use inspect::diagnose::{Check, CheckMark, Finding, Proving, Report};
use inspect::lab::Pointers;

#[derive(Clone, Debug, PartialEq)]
pub enum CheckCommand {
    Toggle,
    /// With None, only what the program attempts is judged.
    SetStage(Option<String>),
    SetHomework(ChecksFile),
    /// Starts trying the homework on broken copies of this program, or stops.
    ToggleProving,
    /// The keys and clicks up to the frame on show are the way into the game.
    StartHere,
    /// The thing that was last clicked in the picture.
    ThisIsThePlayer,
    ForgetPointers,
    /// The first press on a finding, by its place in the report.
    Open(usize),
    /// The second and the third.
    MoreHelp,
    PlayAgain,
    Seek(u64),
    ToggleCloseUp,
    /// Puts the experiment's keys on the timeline.
    StepThrough,
    CloseReplay,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Help {
    What,
    Near,
    Line,
}

/// The finding that was asked about.
pub(super) struct Opened {
    pub index: usize,
    pub help: Help,
    /// By these it is known again after an edit that did not mend it.
    pub slip: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Checklist {
    pub is_open: bool,
    pub stage: Option<String>,
    /// In place of a stage.
    pub homework: Option<ChecksFile>,
    pub proving: Option<Proving>,
    pub pointers: Pointers,
    /// The program's id, and the texts that the report is about.
    pub(super) checked: Option<(Id, Sources)>,
    /// None in a challenge, which has an exam instead.
    pub(super) check: Option<Check>,
    pub report: Report,
    pub is_done: bool,
    /// The texts that were last judged, and the ids of the checks that they passed.
    pub(super) passed: Option<(Sources, Vec<String>)>,
    pub(super) opened: Option<Opened>,
    /// The finding that picks the player up is to be shown at its last frame, once the check ends.
    pub(super) opens_by_itself: bool,
    pub replay: Option<Replay>,
    /// The frame and line that the timeline was on when the replay covered it.
    pub(crate) covered: (usize, Option<usize>),
}

impl Checklist {
    pub(crate) fn open_if(is_open: bool) -> Self {
        Self {
            is_open,
            ..Self::default()
        }
    }

    /// With its place in the report, and how much help has been asked for.
    pub fn opened(&self) -> Option<(usize, &Finding, Help)> {
        let opened = self.opened.as_ref()?;
        Some((
            opened.index,
            self.report.findings.get(opened.index)?,
            opened.help,
        ))
    }

    /// The verdict goes at once. The rows stay, so that the list does not jump about.
    pub(crate) fn withdraw(&mut self) {
        self.checked = None;
        (self.check, self.proving) = (None, None);
        self.is_done = false;
        self.replay = None;
        self.report.findings.clear();
        self.report.doubt = None;
        self.report
            .rows
            .iter_mut()
            .for_each(|row| row.mark = CheckMark::Waiting);
    }

    pub(super) fn take_report(&mut self, report: &Report, is_done: bool) {
        self.is_done = is_done;
        if is_done || !report.rows.is_empty() {
            self.report = report.clone();
        }
        if is_done {
            self.opened = self.opened.take().and_then(|opened| {
                let is_same = |finding: &Finding| {
                    finding.slip == opened.slip && finding.line.abs_diff(opened.line) <= 1
                };
                Some(Opened {
                    index: report.findings.iter().position(is_same)?,
                    ..opened
                })
            });
        }
    }
}
