//! Marking one pupil, in slices.

use super::feel;
use super::hand_in::{HandIn, Piece};
use super::homework::Homework;
use super::level::LevelJob;
use super::mark::Mark;
use super::owners::Form;
use super::stage::StageJob;
use crate::work::{OwnLevel, Parcel, ThingKind};
use bundle::path;
use course::level::LevelTask;
use course::stage::Catalogue;
use inspect::diagnose::Goal;

/// A few milliseconds of searching a level.
const LEVEL_STEPS: usize = 100_000;

enum JobKind {
    Stage(Box<StageJob>),
    /// A level counts only in a program that runs.
    BeforeLevel(Box<StageJob>, LevelTask),
    Level(Box<LevelJob>),
    Done(Box<Mark>),
}

pub struct Job {
    work: JobKind,
    piece: Option<Piece>,
    /// The other files that might have been the one.
    passed_over: Vec<String>,
}

impl Job {
    pub fn new(hand_in: &HandIn, homework: &Homework) -> Self {
        let mut pieces: Vec<_> = hand_in
            .pieces
            .iter()
            .filter(|piece| suits(hand_in, piece, homework))
            .collect();
        // A platlab file holds a bit of everything, so a file of the very kind comes first.
        pieces.sort_by_key(|piece| {
            piece.form == Form::Work && !has_own_level(hand_in, piece, homework)
        });
        let work = match (pieces.first(), homework) {
            (None, Homework::Stage(_) | Homework::Checks(_)) => {
                done(Mark::nothing(hand_in.lacks("program")))
            }
            (None, Homework::Feel) => done(Mark::nothing(hand_in.lacks("feel table"))),
            (None, Homework::Level(_)) => done(Mark::nothing(hand_in.lacks("level"))),
            (Some(piece), _) => start(hand_in, piece, homework).unwrap_or_else(|why| {
                done(Mark::nothing(format!("{}: {why}", path::name(&piece.path))))
            }),
        };
        Self {
            work,
            piece: pieces.first().copied().cloned(),
            passed_over: pieces
                .iter()
                .skip(1)
                .map(|piece| piece.path.clone())
                .collect(),
        }
    }

    /// Works for a few milliseconds. True once the mark is ready.
    pub fn advance(&mut self) -> bool {
        match &mut self.work {
            JobKind::Stage(job) => job.advance(),
            JobKind::BeforeLevel(job, task) => {
                if job.advance() {
                    let level = LevelJob::of_program(*task, &job.program, job.running());
                    self.work =
                        level.map_or_else(JobKind::Done, |job| JobKind::Level(Box::new(job)));
                }
                false
            }
            JobKind::Level(job) => job.advance(LEVEL_STEPS),
            JobKind::Done(_) => true,
        }
    }

    pub fn finish(self) -> Mark {
        let mark = match self.work {
            JobKind::Stage(job) | JobKind::BeforeLevel(job, _) => job.finish(),
            JobKind::Level(job) => job.finish(),
            JobKind::Done(mark) => *mark,
        };
        Mark {
            piece: self.piece,
            passed_over: self.passed_over,
            ..mark
        }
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
