//! Going from the Class screen to a pupil's work, on the screen that suits it.

use course::listing::PupilFile;
use inspect::debugger::controls;

use crate::marking::{Form, Homework, Remark};
use crate::opening::level_in;
use crate::work::{Content, Screen, Thing};
use crate::{App, Start, Tone};

/// The run that shows a remark, at its last frame and with its line marked.
fn start_for(remark: &Remark, main: &str) -> Start {
    // Keys alone do not repeat an experiment that picks the player up.
    let is_keys_only = remark.experiment.moves.is_empty();
    let frame = if is_keys_only {
        remark.experiment.frame as usize
    } else {
        0
    };
    let file = if remark.file.is_empty() {
        main
    } else {
        &remark.file
    };
    Start {
        inputs: controls::recorded(&remark.experiment.script, frame),
        frame,
        marks: remark
            .line
            .map(|line| (file.to_owned(), line))
            .into_iter()
            .collect(),
        ..Start::default()
    }
}

impl App {
    /// Puts the class on the feel map. One pupil's rows may be read under it.
    pub(crate) fn show_class_tables(&mut self, pupil: Option<usize>) {
        let (pupils, tables): (Vec<_>, Vec<_>) = self.classes.class_tables().into_iter().unzip();
        self.feel.reading = pupils.iter().position(|&index| Some(index) == pupil);
        self.feel.class = tables;
        self.feel.map_open = true;
        self.enter(Screen::Feel);
    }

    /// Shows a pupil's work, at the frame that shows a remark.
    pub(crate) fn open_pupil(&mut self, index: usize, remark: Option<usize>) -> Result<(), String> {
        let Some(class) = &self.classes.class else {
            return Ok(());
        };
        let Some((hand_in, mark)) = class
            .row(index)
            .and_then(|row| Some((row.hand_in.clone(), row.mark?.clone())))
        else {
            return Ok(());
        };
        let why_not = || {
            mark.first_remark()
                .map(|remark| remark.sentence())
                .unwrap_or_default()
        };
        let piece = mark
            .piece
            .as_ref()
            .filter(|_| !mark.cells.is_empty() || mark.is_program)
            .ok_or_else(why_not)?;
        let title = format!("{}'s work", class.shown_name(index));
        let remark = remark.and_then(|remark| mark.remarks.get(remark));
        let homework = class.homework.clone();
        match homework.clone() {
            Homework::Feel => self.show_class_tables(Some(index)),
            Homework::Level(task) if !mark.is_program => {
                self.level.task = task;
                let (level, file) = match piece.form {
                    Form::Work => (
                        Thing::new("", Content::Level(hand_in.work(piece)?.level())),
                        None,
                    ),
                    _ => {
                        let file = PupilFile::of(&hand_in.program(piece)?)?;
                        (level_in("", &file), Some((title.clone(), file)))
                    }
                };
                let id = self.desk.work.show_handed_in(level.copy(&title));
                self.desk.read_from.extend(file.map(|file| (id, file)));
                self.open_thing(id);
            }
            _ => {
                let (main, bundle) = hand_in.program_files(piece)?;
                let start = remark
                    .map(|remark| start_for(remark, &main))
                    .unwrap_or_default();
                // With no home, nothing here can write over what the pupil handed in.
                let game = self.desk.game_in(&bundle, &main, None)?;
                let id = self.desk.work.show_handed_in(game.copy(&title));
                self.show_game(id, start);
                if let Some(remark) = remark {
                    self.desk.say(Tone::Problem, &remark.sentence());
                    if let Homework::Stage(stage) = homework
                        && !remark.experiment.moves.is_empty()
                    {
                        self.my_game.bench.check_and_show(&stage);
                    }
                }
            }
        }
        Ok(())
    }
}
