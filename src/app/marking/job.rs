//! Marking one pupil, in slices.

use std::cmp::Reverse;

use super::class::{Choice, mark_key};
use super::feel;
use super::hand_in::{Opened, Piece};
use super::homework::Homework;
use super::level::LevelJob;
use super::mark::{Mark, MarkResult, RUNS, Remark};
use super::owners::Form;
use super::stage::StageJob;
use crate::work::{Id, OwnLevel, Parcel, ThingKind};
use bundle::{LeftOut, path};
use course::level::LevelTask;
use course::stage::Catalogue;
use inspect::diagnose::Goal;

/// A few milliseconds of searching a level.
const LEVEL_STEPS: usize = 100_000;

/// Of one pupil's programs, the likeliest first.
const MOST_PROGRAMS_TRIED: usize = 20;

/// Each is a few milliseconds.
const SLICES_AT_A_TIME: usize = 8;

/// All that it takes to mark one pupil.
#[derive(Clone)]
pub struct Paper {
    pub homework: Homework,
    /// There are several where the teacher has made one pupil of two.
    pub hand_ins: Vec<Opened>,
    pub choice: Option<Choice>,
}

impl Paper {
    /// What its mark is kept under.
    pub fn key(&self) -> Id {
        mark_key(
            &self.homework,
            self.hand_ins.iter().map(|opened| &opened.hand_in),
            self.choice.as_ref(),
        )
    }
}

/// Marks one pupil without holding up the window. Dropping it stops the work.
pub trait Marker {
    /// The mark, once it is ready.
    fn take(&mut self) -> Option<Mark>;
    /// Seconds for which `take` need not be called.
    fn rest(&self) -> f64;
}

enum JobKind {
    Stage(Box<StageJob>),
    /// A level counts only in a program that runs.
    BeforeLevel(Box<StageJob>, LevelTask),
    Level(Box<LevelJob>),
    Done(Box<Mark>),
}

impl JobKind {
    /// Works for a few milliseconds. True once the mark is ready.
    fn advance(&mut self) -> bool {
        match self {
            Self::Stage(job) => job.advance(),
            Self::BeforeLevel(job, task) => {
                if job.advance() {
                    let level = LevelJob::of_program(*task, &job.program, job.running());
                    *self = level.map_or_else(Self::Done, |job| Self::Level(Box::new(job)));
                }
                false
            }
            Self::Level(job) => job.advance(LEVEL_STEPS),
            Self::Done(_) => true,
        }
    }

    fn finish(self) -> Mark {
        match self {
            Self::Stage(job) | Self::BeforeLevel(job, _) => job.finish(),
            Self::Level(job) => job.finish(),
            Self::Done(mark) => *mark,
        }
    }
}

/// Of several programs in their last attempt, it marks the one that does the homework best.
pub struct Job {
    paper: Paper,
    /// All that might be the one, each with its hand-in's place.
    pieces: Vec<(usize, Piece)>,
    /// The next is last.
    to_try: Vec<(usize, Piece)>,
    trying: Option<((usize, Piece), JobKind)>,
    best: Option<Mark>,
}

/// The likeliest first.
fn suited(opened: &Opened, homework: &Homework) -> Vec<Piece> {
    let mut pieces = opened.hand_in.pieces.clone();
    pieces.retain(|piece| suits(opened, piece, homework));
    // A platlab file holds a bit of everything, so a file of the very kind comes first.
    pieces.sort_by_key(|piece| {
        (
            Reverse(piece.attempt),
            piece.form == Form::Work && !has_own_level(opened, piece, homework),
        )
    });
    pieces
}

impl Job {
    pub fn new(paper: Paper) -> Self {
        let (mut pieces, mut to_try) = (Vec::new(), Vec::new());
        for (index, opened) in paper.hand_ins.iter().enumerate() {
            let own = suited(opened, &paper.homework);
            let is_rival = |piece: &&Piece| {
                let first = &own[0];
                *piece == first
                    || [piece.form, first.form] == [Form::Program; 2]
                        && piece.attempt == first.attempt
            };
            let rivals = own.iter().filter(is_rival).take(MOST_PROGRAMS_TRIED);
            to_try.extend(rivals.map(|piece| (index, piece.clone())));
            pieces.extend(own.into_iter().map(|piece| (index, piece)));
        }
        let is_chosen =
            |(index, piece): &&(usize, Piece)| paper.choice == Some((*index, piece.path.clone()));
        if let Some(chosen) = pieces.iter().find(is_chosen) {
            to_try = vec![chosen.clone()];
        }
        to_try.reverse();
        Self {
            paper,
            pieces,
            to_try,
            trying: None,
            best: None,
        }
    }

    /// Works for a few milliseconds, and gives the mark once it is ready.
    pub fn advance(&mut self) -> Option<Mark> {
        if self.trying.is_none() {
            let Some((index, piece)) = self.to_try.pop() else {
                return Some(self.finish());
            };
            let work = start(&self.paper.hand_ins[index], &piece, &self.paper.homework)
                .unwrap_or_else(|why| {
                    done(Mark::nothing(format!("{}: {why}", path::name(&piece.path))))
                });
            self.trying = Some(((index, piece), work));
        }
        let ((hand_in, piece), work) = self.trying.take_if(|(_, work)| work.advance())?;
        let mut mark = Mark {
            piece: Some(piece),
            hand_in,
            ..work.finish()
        };
        excuse_what_we_left_out(&mut mark, &self.paper.hand_ins[hand_in].hand_in.unread);
        if mark.outcome() == MarkResult::Done {
            self.to_try.clear();
        }
        self.best.take_if(|best| merit(best) < merit(&mark));
        self.best.get_or_insert(mark);
        None
    }

    fn finish(&mut self) -> Mark {
        let wanted = match self.paper.homework {
            Homework::Stage(_) | Homework::Checks(_) => "program",
            Homework::Feel => "feel table",
            Homework::Level(_) => "level",
        };
        let lack = self
            .paper
            .hand_ins
            .first()
            .map(|opened| opened.hand_in.lacks(wanted));
        let mut mark = self
            .best
            .take()
            .unwrap_or_else(|| Mark::nothing(lack.unwrap_or_default()));
        let others = self
            .pieces
            .iter()
            .filter(|(index, piece)| (*index, Some(piece)) != (mark.hand_in, mark.piece.as_ref()));
        mark.passed_over = others
            .map(|(index, piece)| (*index, piece.path.clone()))
            .collect();
        mark
    }
}

/// For where there are no threads.
impl Marker for Job {
    fn take(&mut self) -> Option<Mark> {
        (0..SLICES_AT_A_TIME).find_map(|_| self.advance())
    }

    fn rest(&self) -> f64 {
        0.0
    }
}

/// That a program runs is no sign that it is the homework: `print("hello")` runs.
fn merit(mark: &Mark) -> (bool, usize) {
    let passed = mark
        .cells
        .iter()
        .filter(|cell| cell.is_required && cell.check != RUNS && cell.passed == Some(true));
    (mark.outcome() == MarkResult::Done, passed.count())
}

/// A crash over a file that they did hand in is not theirs.
fn excuse_what_we_left_out(mark: &mut Mark, left_out: &[LeftOut]) {
    let Some(runs) = mark.cells.iter_mut().find(|cell| cell.check == RUNS) else {
        return;
    };
    let Some(crash) = runs.remark.and_then(|at| mark.remarks.get_mut(at)) else {
        return;
    };
    if let Some(lost) = left_out
        .iter()
        .find(|lost| crash.message.contains(path::name(&lost.path)))
    {
        let name = path::name(&lost.path);
        let message = format!(
            "The game needs {name}, which platlab left out. {}",
            lost.reason
        );
        *crash = Remark {
            check: RUNS.into(),
            ..Remark::aside(message)
        };
        runs.passed = None;
    }
}

fn done(mark: Mark) -> JobKind {
    JobKind::Done(Box::new(mark))
}

fn suits(hand_in: &Opened, piece: &Piece, homework: &Homework) -> bool {
    match (piece.form, homework) {
        // A damaged one is taken, so that the mark says what is wrong with it.
        (Form::Work, Homework::Stage(_) | Homework::Checks(_)) => {
            hand_in.work(piece).is_err() || hand_in.program_files(piece).is_ok()
        }
        (Form::Work, _) | (Form::Table, Homework::Feel) => true,
        (form, homework) => form == Form::Program && *homework != Homework::Feel,
    }
}

/// Whether the pupil has drawn a level in this platlab file, for a homework that is about one.
fn has_own_level(hand_in: &Opened, piece: &Piece, homework: &Homework) -> bool {
    let is_drawn = |work: Parcel| work.level().draft.level != OwnLevel::default().draft.level;
    matches!(homework, Homework::Level(_)) && hand_in.work(piece).is_ok_and(is_drawn)
}

fn start(hand_in: &Opened, piece: &Piece, homework: &Homework) -> Result<JobKind, String> {
    let catalogue = Catalogue::built_in();
    let checked = |goal: Goal| {
        Ok(JobKind::Stage(Box::new(StageJob::new(
            hand_in.program(piece)?,
            &goal,
        )?)))
    };
    match homework {
        Homework::Stage(id) => checked(catalogue.goal(Some(&*catalogue.stage(id)?))),
        Homework::Checks(file) => checked(catalogue.goal_of(file)?),
        Homework::Feel => {
            let sheet = hand_in.sheet(piece)?;
            let table = &sheet.tables[0];
            if table.rows.is_empty() {
                return Err("Its feel table has no rows.".into());
            }
            Ok(done(feel::mark(table, sheet.notes, sheet.is_whole)))
        }
        Homework::Level(task) if piece.form == Form::Work => {
            let program = hand_in
                .program(piece)
                .ok()
                .filter(|_| !has_own_level(hand_in, piece, homework));
            if let Some(program) = program {
                return of_program(*task, program);
            }
            let work = hand_in.work(piece)?;
            if work.is_hand_in && work.first(ThingKind::Level).is_none() {
                return Err("There is no level in it.".into());
            }
            let setup = work.level().setup(None);
            Ok(JobKind::Level(Box::new(LevelJob::of_setup(*task, &setup))))
        }
        Homework::Level(task) => of_program(*task, hand_in.program(piece)?),
    }
}

fn of_program(task: LevelTask, program: pgzero::Program) -> Result<JobKind, String> {
    let running = StageJob::new(program, &Goal::to_run())?;
    Ok(JobKind::BeforeLevel(Box::new(running), task))
}
