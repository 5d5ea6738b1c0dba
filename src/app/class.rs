//! The Class screen: marking what was opened, and looking at one pupil's work.

use super::my_game::command::Start;
use super::{App, Opening, Outgoing, Tone};
use crate::marking::{Class, Form, Homework, Remark, Roll, markbook, slips};
use crate::work::{LEVEL_STAGE, Place, Screen};
use inspect::debugger::controls;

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
    /// Another class takes the place of the one that is open.
    pub(super) fn open_class(&mut self, roll: Roll) {
        let homework = Homework::likeliest(&roll, self.class.as_ref().map(|class| &class.homework));
        let names_hidden = self.class.as_ref().is_some_and(|class| class.names_hidden);
        let mut class = Class::new(roll, homework, &self.catalogue);
        class.names_hidden = names_hidden;
        self.class = Some(class);
        self.mark_class();
        self.show_class();
    }

    /// A late hand-in joins the class that is open.
    pub(super) fn add_to_class(&mut self, roll: Roll) {
        let Some(class) = &self.class else {
            return self.open_class(roll);
        };
        let names: Vec<_> = roll
            .hand_ins
            .iter()
            .map(|hand_in| hand_in.name.clone())
            .collect();
        let news = if class.names_hidden {
            "One more pupil".into()
        } else {
            names.join(", ")
        };
        self.class = Some(class.joined_by(roll, &self.catalogue));
        self.mark_class();
        if !names.is_empty() {
            self.tell(&format!("{news} has joined the class."));
        }
    }

    pub(super) fn show_class(&mut self) {
        self.leave_visit();
        self.enter(Screen::Class);
    }

    fn mark_class(&mut self) {
        self.marker = self
            .class
            .as_ref()
            .map(|class| self.host.start_marking(class.pile()));
    }

    pub(super) fn set_homework(&mut self, homework: Homework) {
        if let Some(class) = self
            .class
            .as_mut()
            .filter(|class| class.homework != homework)
        {
            class.set_homework(homework, &self.catalogue);
            self.mark_class();
        }
    }

    pub(super) fn toggle_names(&mut self) {
        if let Some(class) = &mut self.class {
            class.names_hidden ^= true;
        }
    }

    pub(super) fn close_class(&mut self) {
        self.class = None;
        self.marker = None;
    }

    pub(super) fn mark_on(&mut self) {
        if let Some((class, marker)) = self.class.as_mut().zip(self.marker.as_mut()) {
            marker.take().into_iter().for_each(|mark| class.enter(mark));
            self.marker.take_if(|_| class.is_done());
        }
    }

    pub(super) fn marked_class(&self) -> Option<&Class> {
        self.class
            .as_ref()
            .filter(|class| class.is_done() && class.size() > 0)
    }

    pub(super) fn save_markbook(&mut self) -> Result<(), String> {
        let Some(class) = self.marked_class() else {
            return Ok(());
        };
        let csv = base::text::for_spreadsheet(&markbook::csv(class));
        self.deliver(
            Outgoing::File(format!("marks-{}.csv", class.homework), csv.into()),
            true,
        )
    }

    pub(super) fn save_slips(&mut self) -> Result<(), String> {
        let Some(class) = self.marked_class() else {
            return Ok(());
        };
        let page = slips::page(class);
        self.deliver(
            Outgoing::File(format!("slips-{}.html", class.homework), page.into()),
            true,
        )
    }

    /// Each pupil's feel table, under the name that is on show.
    fn class_tables(&self) -> Vec<(usize, course::feel::Table)> {
        let Some(class) = &self.class else {
            return Vec::new();
        };
        let tables = class.marked().filter_map(|(index, mark)| {
            let (mut table, _) = class.row(index)?.hand_in.table(mark.piece.as_ref()?).ok()?;
            table.name = class.shown_name(index);
            Some((index, table))
        });
        let mut tables: Vec<_> = tables.collect();
        tables.sort_by_key(|(index, _)| class.shown_place(*index));
        tables
    }

    /// Puts the class on the feel map. One pupil's rows may be read under it.
    pub(super) fn show_class_tables(&mut self, pupil: Option<usize>) {
        let (pupils, tables): (Vec<_>, Vec<_>) = self.class_tables().into_iter().unzip();
        self.lab.reading = pupils.iter().position(|&index| Some(index) == pupil);
        self.lab.class = tables;
        self.lab.map_open = true;
        self.enter(Screen::Feel);
    }

    /// Opens a pupil's work as a visit, at the frame that shows a remark.
    pub(super) fn open_pupil(&mut self, index: usize, remark: Option<usize>) -> Result<(), String> {
        let Some(class) = &self.class else {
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
                self.workshop.task = task;
                if piece.form == Form::Work {
                    let mut work = hand_in.work(piece)?;
                    work.place = Place {
                        screen: Screen::Level,
                        stage: LEVEL_STAGE.into(),
                        ..Place::default()
                    };
                    work.settings = self.settings;
                    self.visit_work(&title, work);
                } else {
                    self.visit_python(
                        &title,
                        course::listing::PupilFile::read(hand_in.text(piece)?)?,
                    );
                }
            }
            _ => {
                let (main, bundle) = hand_in.program_files(piece)?;
                let start = remark
                    .map(|remark| start_for(remark, &main))
                    .unwrap_or_default();
                // With no home, nothing here can write over what the pupil handed in.
                self.open_program(Opening {
                    bundle,
                    main: Some(main),
                    home: None,
                    title: Some(title),
                    start,
                })?;
                if let Some(remark) = remark {
                    self.say(Tone::Problem, &remark.sentence());
                    if let Homework::Stage(stage) = homework
                        && !remark.experiment.moves.is_empty()
                    {
                        self.check_and_show(&stage);
                    }
                }
            }
        }
        Ok(())
    }
}
