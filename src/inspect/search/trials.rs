//! Plays each edit from a snapshot, those with the best odds for their cost first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::code::Code;
use super::edits::{self, Edit, Odds, Reach, Slip};
use super::recording::{Recording, Rerun};
use super::slice::{Lead, Seed, Slice};
use crate::lab::PER_LOAD;
use crate::outline::Outline;
use crate::sources::{Sources, Spot};
use pgzero::{Program, ZeroGame};
use python::Args;

/// Lines beyond these are too far from the wrong value to be worth an edit.
const MOST_LEADS: usize = 400;
const LIKELY_LINES: usize = 6;
/// An edit is played over this many frames first, then over more, and last from when its line first ran.
const STRETCHES: [u64; 2] = [20, 120];
/// In the interpreter's steps: a snapshot and a function's compiling, and the making of an edit.
const PER_SWAP: u64 = 15_000;
const PER_EDIT: u64 = 100;

/// What else is known about a failure.
#[derive(Clone, Default)]
pub struct Hints {
    /// Lines that look wrong for another reason.
    pub suspects: Vec<(String, usize)>,
    /// Numbers in the program that would be right as the second.
    pub wrong_numbers: Vec<(f64, f64)>,
    /// Every trial must play this frame.
    pub first_frame: Option<u64>,
    /// Only the leads are wanted.
    pub skips_edits: bool,
}

/// An edit, by its place among the search's, and the frame that it is played from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trial {
    /// Its cost over its likelihood. The least is played first.
    price: u64,
    pub is_put_off: bool,
    pub edit: usize,
    pub start: u64,
}

impl Trial {
    pub fn from(self, start: u64) -> Self {
        Self { start, ..self }
    }
}

pub struct Search {
    pub recording: Recording,
    /// The likeliest first.
    pub leads: Vec<Lead>,
    pub edits: Vec<Edit>,
    /// For each edit, whether it need not be played over more frames.
    is_settled: Vec<bool>,
    waiting: BinaryHeap<Reverse<Trial>>,
    patience: u64,
}

impl Search {
    /// The recording has been played and traced.
    pub fn new(recording: Recording, seeds: &[Seed], hints: &Hints) -> Self {
        let sources = recording.sources.clone();
        let trees = Vec::from_iter(sources.files.values().map(|text| python::parse(text).ok()));
        let outlines = sources.files.values().zip(&trees);
        let code = Code::new(
            outlines
                .map(|(text, tree)| Outline::of(text, tree))
                .collect(),
        );
        let suspects = hints.suspects.iter().filter_map(|(file, line)| {
            let (file, line) = (sources.index_of(file)?, *line);
            Some(code.start_of(Spot { file, line }))
        });
        let mut slice = Slice::of(&recording, &code, seeds, &Vec::from_iter(suspects));
        slice.leads.truncate(MOST_LEADS);
        let edits = match hints.skips_edits {
            true => Vec::new(),
            false => edits::gather(&recording, &code, &slice, &hints.wrong_numbers),
        };
        recording.meter.add(PER_EDIT * edits.len() as u64);
        let mut search = Self {
            patience: recording.patience(),
            recording,
            leads: slice.leads,
            is_settled: vec![false; edits.len()],
            edits,
            waiting: BinaryHeap::new(),
        };
        search.plan(hints.first_frame.unwrap_or(u64::MAX));
        search
    }

    /// Likelihood is taken to fall with an edit's rank, its line's distance, and its odds.
    fn plan(&mut self, first_frame: u64) {
        let (recording, end) = (&self.recording, self.recording.end());
        let mut planned = Vec::new();
        for (index, edit) in self.edits.iter().enumerate() {
            let exact = self
                .exact_start(index)
                .min(recording.start_for(first_frame));
            let is_swapped = !matches!(edit.reach, Reach::Start);
            let short = STRETCHES.map(|frames| (end + 1).saturating_sub(frames).min(first_frame));
            let short = short.map(|frame| recording.start_for(frame));
            let mut starts =
                Vec::from_iter(short.into_iter().filter(|&it| is_swapped && it > exact));
            starts.push(exact);
            starts.dedup();
            for (tried, start) in (1..).zip(starts) {
                let setting_up = if start == 0 { PER_LOAD } else { PER_SWAP };
                let cost = setting_up + recording.steps_in(start..end + 1);
                let unlikeliness = (tried * (edit.distance + 1) * (edit.rank + 4))
                    << (2 * edit.odds as u32 + u32::from(edit.new_line.is_some()));
                planned.push(Reverse(Trial {
                    price: cost.saturating_mul(unlikeliness as u64),
                    is_put_off: false,
                    edit: index,
                    start,
                }));
            }
        }
        self.waiting = planned.into();
    }

    /// Before this frame the edit can have made no difference.
    pub fn exact_start(&self, edit: usize) -> u64 {
        match self.edits[edit].reach {
            Reach::Function { since, .. } => self.recording.start_for(since),
            Reach::Constant { .. } | Reach::Start => 0,
        }
    }

    /// Each with its file. A wrong number is the best guess, if there is one.
    pub fn likely_lines(&self) -> Vec<(String, usize)> {
        let known = self
            .edits
            .iter()
            .filter(|it| it.slip == Slip::Number && it.odds == Odds::Usual);
        let leads = self.leads.iter().map(|lead| lead.spot);
        let spots = known.map(|edit| edit.spot).chain(leads).take(LIKELY_LINES);
        spots
            .map(|it| (self.recording.sources.name(it.file).into(), it.line))
            .collect()
    }

    pub fn next_trial(&mut self) -> Option<Trial> {
        std::iter::from_fn(|| Some(self.waiting.pop()?.0))
            .find(|trial| !self.is_settled[trial.edit])
    }

    pub fn settle(&mut self, edit: usize) {
        self.is_settled[edit] = true;
    }

    /// The same edit with another number, to be played next.
    pub fn try_number(&mut self, trial: Trial, number: f64) {
        self.waiting.push(Reverse(Trial {
            edit: self.edits.len(),
            ..trial
        }));
        self.is_settled.push(false);
        self.edits.push(Edit {
            text: base::numbers::exact(number),
            slip: Slip::Value,
            odds: Odds::Remote,
            ..self.edits[trial.edit].clone()
        });
    }

    /// For an edit that has turned out unlikely.
    pub fn put_off(&mut self, trial: Trial) {
        self.waiting.push(Reverse(Trial {
            price: trial.price.saturating_mul(4),
            is_put_off: true,
            ..trial
        }));
    }

    /// The edits like one that helped are tried much sooner.
    pub fn hasten(&mut self, helper: &Edit) {
        let mut waiting = std::mem::take(&mut self.waiting).into_vec();
        for Reverse(trial) in waiting
            .iter_mut()
            .filter(|it| self.edits[it.0.edit].is_akin_to(helper))
        {
            trial.price /= 16;
        }
        self.waiting = waiting.into();
    }

    pub fn program_with(&self, edit: usize) -> Program {
        let (edit, recording) = (&self.edits[edit], &self.recording);
        let mut sources = Sources::clone(&recording.sources);
        if let Some(text) = sources.files.values_mut().nth(edit.spot.file) {
            text.replace_range(edit.bytes.clone(), &edit.text);
        }
        Program {
            seed: recording.program.seed,
            computer: recording.game.computer(),
            ..sources.program(recording.program.folder.clone())
        }
    }

    /// None if the edit does not compile.
    pub fn begin(&self, trial: Trial) -> Option<Rerun> {
        let recording = &self.recording;
        let Some(mut game) = recording.snapshot_before(trial.start) else {
            let game = recording.meter.load(&self.program_with(trial.edit)).ok()?;
            return Some(Rerun::unstarted(game, self.patience));
        };
        recording.meter.add(PER_SWAP);
        self.swap_in(&self.edits[trial.edit], &mut game)?;
        Some(Rerun::between_frames(game, self.patience))
    }

    fn swap_in(&self, edit: &Edit, game: &mut ZeroGame) -> Option<()> {
        let module = self.recording.module_of(edit.spot.file)?;
        let source = self.recording.sources.text(edit.spot.file);
        let edited = |bytes: &std::ops::Range<usize>| {
            let [before, after] = [bytes.start..edit.bytes.start, edit.bytes.end..bytes.end];
            [&source[before], &edit.text, &source[after]].concat()
        };
        let modules = game.main()..game.machine().module_count();
        let machine = game.machine_mut();
        machine.file_of(module)?;
        match &edit.reach {
            Reach::Function { head, bytes, .. } => {
                machine.redefine(module, &(head.to_string() + &edited(bytes)))
            }
            Reach::Constant { name, value } => {
                let function = machine.compile_expression(module, &edited(value)).ok()?;
                let new = machine
                    .aside(|it| it.call_now(function, Args::default()))
                    .ok()?;
                let old = machine.global(module, name);
                for other in modules {
                    if machine.global(other, name) == old {
                        machine.set_global(other, name, new);
                    }
                }
                Some(())
            }
            Reach::Start => None,
        }
    }
}
