//! Going from the Class screen to a pupil's work, on the screen that suits it.

use course::listing::PupilFile;

use crate::marking::{Form, Homework, Remark, Row};
use crate::opening::level_in;
use crate::work::{Content, Id, Screen, Thing};
use crate::{App, Start, Tone};

/// The run that shows a remark, at its last frame and with its line marked.
fn start_for(remark: &Remark, main: &str) -> Start {
    let inputs = if remark.lifts {
        Vec::new()
    } else {
        remark.inputs()
    };
    let file = if remark.file.is_empty() {
        main
    } else {
        &remark.file
    };
    Start {
        frame: inputs.len(),
        inputs,
        marks: remark
            .line
            .map(|line| (file.to_owned(), line))
            .into_iter()
            .collect(),
        ..Start::default()
    }
}

impl App {
    /// Puts the class on the feel map, under the names that are on show. One pupil's rows may be read under it.
    pub(crate) fn show_class_tables(&mut self, pupil: Option<Id>) {
        let sheets = &self.classes.sheets;
        let table = |row: &Row| {
            let mut table = self
                .classes
                .opened(&self.desk, row)?
                .table(row.mark.piece.as_ref()?)
                .ok()?;
            table.name = row.name.clone();
            for words in table
                .rows
                .iter_mut()
                .flat_map(|row| [&mut row.felt, &mut row.suits])
            {
                *words = sheets.veil.text(words);
            }
            Some((row.pupil, table))
        };
        let (pupils, tables): (Vec<_>, Vec<_>) = sheets.book.rows.iter().filter_map(table).unzip();
        self.feel.reading = pupils.iter().position(|&id| Some(id) == pupil);
        self.feel.class = tables;
        self.feel.map_open = true;
        self.enter(Screen::Feel);
    }

    /// Shows a pupil's work, at the frame that shows a remark.
    pub(crate) fn open_pupil(&mut self, pupil: Id, remark: Option<usize>) -> Result<(), String> {
        let (book, veil) = (&self.classes.sheets.book, &self.classes.sheets.veil);
        let Some(row) = book.row(pupil).filter(|row| row.result.is_some()) else {
            return Ok(());
        };
        let mark = row.mark.clone();
        let why_not = || {
            mark.first_remark()
                .map(|remark| veil.text(&remark.sentence()))
                .unwrap_or_default()
        };
        let piece = mark
            .piece
            .as_ref()
            .filter(|_| !mark.cells.is_empty() || mark.is_program)
            .ok_or_else(why_not)?;
        let title = format!("{}'s work", row.name);
        let hand_in = self
            .classes
            .opened(&self.desk, row)
            .ok_or("platlab could not read its copy of this work. Drop it here again.")?;
        let remark = remark.and_then(|remark| mark.remarks.get(remark));
        let homework = book.homework.clone();
        match homework.clone() {
            Homework::Feel => self.show_class_tables(Some(pupil)),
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
                let (main, bundle) = veil.program(&main, &bundle);
                let sentence = remark.map(|remark| veil.text(&remark.sentence()));
                let start = remark
                    .map(|remark| start_for(remark, &main))
                    .unwrap_or_default();
                // With no home, nothing here can write over what the pupil handed in.
                let game = self.desk.game_in(&bundle, &main, None)?;
                let id = self.desk.work.show_handed_in(game.copy(&title));
                self.show_game(id, start);
                if let Some(sentence) = sentence {
                    self.desk.say(Tone::Problem, &sentence);
                }
                self.my_game
                    .bench
                    .check_against(homework, remark.is_some_and(|remark| remark.lifts));
            }
        }
        Ok(())
    }
}
