//! Marking one pupil, in slices.

use std::cmp::Reverse;

use super::feel;
use super::hand_in::{HandIn, Piece};
use super::homework::Homework;
use super::level::LevelJob;
use super::mark::{Mark, MarkResult, RUNS, Remark};
use super::owners::Form;
use super::stage::StageJob;
use crate::work::{OwnLevel, Parcel, ThingKind};
use bundle::{LeftOut, path};
use course::level::LevelTask;
use course::stage::Catalogue;
use inspect::diagnose::Goal;

/// A few milliseconds of searching a level.
const LEVEL_STEPS: usize = 100_000;

/// Of one pupil's programs, the likeliest first.
const MOST_PROGRAMS_TRIED: usize = 20;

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
    hand_in: HandIn,
    homework: Homework,
    /// All that might be the one.
    pieces: Vec<Piece>,
    /// The next is last.
    to_try: Vec<Piece>,
    trying: Option<(Piece, JobKind)>,
    best: Option<Mark>,
}

impl Job {
    pub fn new(hand_in: &HandIn, homework: &Homework) -> Self {
        let mut pieces = hand_in.pieces.clone();
        pieces.retain(|piece| suits(hand_in, piece, homework));
        // A platlab file holds a bit of everything, so a file of the very kind comes first.
        pieces.sort_by_key(|piece| {
            (
                Reverse(piece.attempt.order),
                piece.form == Form::Work && !has_own_level(hand_in, piece, homework),
            )
        });
        let is_rival = |piece: &&Piece| {
            let first = &pieces[0];
            *piece == first
                || [piece.form, first.form] == [Form::Program; 2] && piece.attempt == first.attempt
        };
        let mut to_try = Vec::from_iter(
            pieces
                .iter()
                .filter(is_rival)
                .take(MOST_PROGRAMS_TRIED)
                .cloned(),
        );
        to_try.reverse();
        Self {
            hand_in: hand_in.clone(),
            homework: homework.clone(),
            pieces,
            to_try,
            trying: None,
            best: None,
        }
    }

    /// Works for a few milliseconds. True once the mark is ready.
    pub fn advance(&mut self) -> bool {
        if self.trying.is_none() {
            let Some(piece) = self.to_try.pop() else {
                return true;
            };
            let work = start(&self.hand_in, &piece, &self.homework).unwrap_or_else(|why| {
                done(Mark::nothing(format!("{}: {why}", path::name(&piece.path))))
            });
            self.trying = Some((piece, work));
        }
        if let Some((piece, work)) = self.trying.take_if(|(_, work)| work.advance()) {
            let mut mark = Mark {
                piece: Some(piece),
                ..work.finish()
            };
            excuse_what_we_left_out(&mut mark, &self.hand_in.unread);
            if mark.outcome() == MarkResult::Done {
                self.to_try.clear();
            }
            self.best.take_if(|best| merit(best) < merit(&mark));
            self.best.get_or_insert(mark);
        }
        false
    }

    pub fn finish(self) -> Mark {
        let mut mark = self.best.unwrap_or_else(|| {
            Mark::nothing(self.hand_in.lacks(match self.homework {
                Homework::Stage(_) | Homework::Checks(_) => "program",
                Homework::Feel => "feel table",
                Homework::Level(_) => "level",
            }))
        });
        let others = self
            .pieces
            .into_iter()
            .filter(|piece| Some(piece) != mark.piece.as_ref());
        mark.passed_over = others.map(|piece| piece.path).collect();
        mark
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
        *crash = Remark::aside(format!(
            "The game needs {name}, which platlab left out. {}",
            lost.reason
        ));
        runs.passed = None;
    }
}

fn done(mark: Mark) -> JobKind {
    JobKind::Done(Box::new(mark))
}

fn suits(hand_in: &HandIn, piece: &Piece, homework: &Homework) -> bool {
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
fn has_own_level(hand_in: &HandIn, piece: &Piece, homework: &Homework) -> bool {
    let is_drawn = |work: Parcel| work.level().draft.level != OwnLevel::default().draft.level;
    matches!(homework, Homework::Level(_)) && hand_in.work(piece).is_ok_and(is_drawn)
}

fn start(hand_in: &HandIn, piece: &Piece, homework: &Homework) -> Result<JobKind, String> {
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
