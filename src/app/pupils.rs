//! Going from the Class screen to a pupil's work, on the screen that suits it.

use course::listing::PupilFile;

use crate::marking::{Form, Homework, Remark, Row};
use crate::opening::level_in;
use crate::work::{Content, Id, Screen, Standing, Thing, ThingKind};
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

/// Pupils' work that was put on a screen with their names in it.
pub(crate) struct Unveiled {
    screen: Screen,
    pupil: Option<Id>,
    remark: Option<usize>,
}

impl App {
    fn note_shown(&mut self, screen: Screen, pupil: Option<Id>, remark: Option<usize>) {
        self.classes.unveiled.retain(|it| it.screen != screen);
        if !self.classes.sheets.veil.is_drawn {
            self.classes.unveiled.push(Unveiled {
                screen,
                pupil,
                remark,
            });
        }
    }

    /// For the projector. Work that is on show is shown again without names, and any other is put away.
    pub(crate) fn veil_pupils_work(&mut self) -> Result<(), String> {
        for Unveiled {
            screen,
            pupil,
            remark,
        } in std::mem::take(&mut self.classes.unveiled)
        {
            let kind = if screen == Screen::Game {
                ThingKind::Game
            } else {
                ThingKind::Level
            };
            if screen == Screen::Feel && !self.feel.class.is_empty() {
                (self.feel.class, self.feel.reading) = (Vec::new(), None);
            } else if screen != Screen::Feel
                && self.desk.status_of(kind) == Some(Standing::HandedIn)
            {
                self.desk.put_away(kind);
            } else {
                continue;
            }
            if self.screen == screen {
                self.classes.suit_projector(&mut self.desk, true);
                self.enter(Screen::Class);
                match pupil {
                    Some(pupil) => self.open_pupil(pupil, remark)?,
                    None => self.show_class_tables(None),
                }
            }
        }
        Ok(())
    }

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
        self.note_shown(Screen::Feel, pupil, None);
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
        let (index, remark) = (remark, remark.and_then(|remark| mark.remarks.get(remark)));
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
                self.note_shown(Screen::Level, Some(pupil), index);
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
                self.note_shown(Screen::Game, Some(pupil), index);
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
