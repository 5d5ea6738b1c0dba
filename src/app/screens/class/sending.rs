//! The marks going out, and the files that they wait for.

use base::prose::counted;
use base::text;
use bundle::path;

use super::marking_on::paper;
use super::{ClassCommand, ClassScreen};
use crate::Command;
use crate::desk::Desk;
use crate::marking::{Markbook, Opened, Row, ServiceSheet, marks_csv, slips};
use crate::work::Id;

impl ClassScreen {
    pub(super) fn pictures(&self) -> impl Iterator<Item = Id> {
        self.sheets
            .book
            .rows
            .iter()
            .filter_map(|row| row.mark.picture)
    }

    pub(super) fn sheet_file(&self, desk: &Desk) -> Option<Id> {
        Some(self.task_in(desk.class()?)?.sheet.as_ref()?.1)
    }

    /// With its file's name.
    pub(super) fn service_sheet<'a>(&self, desk: &'a Desk) -> Option<(&'a str, ServiceSheet)> {
        let (name, file) = self.task_in(desk.class()?)?.sheet.as_ref()?;
        Some((
            name,
            ServiceSheet::read(text::text_of(desk.work.files.get(*file)?).ok()?)?,
        ))
    }

    pub(crate) fn files_for(&self, desk: &Desk, command: &Command) -> Vec<Id> {
        let Some((class, task)) = desk
            .class()
            .and_then(|class| Some((class, self.task_in(class)?)))
        else {
            return Vec::new();
        };
        match command {
            // An undo will have only these copies.
            Command::Class(removal @ (ClassCommand::RemovePupil(_) | ClassCommand::RemoveTask)) => {
                let mut after = class.clone();
                self.remove_from(&mut after, removal);
                Vec::from_iter(&(&class.stored | &class.files()) - &after.stored)
            }
            Command::Class(ClassCommand::SaveSlips | ClassCommand::SaveFeedback) => {
                self.pictures().collect()
            }
            Command::Class(ClassCommand::SaveSheet(_)) => Vec::from_iter(self.sheet_file(desk)),
            Command::OpenPupil(pupil, _) if task.homework.is_program() => task.zips_of(*pupil),
            Command::OpenPupil(..) | Command::ShowClassTables => task
                .hand_ins
                .keys()
                .flat_map(|&pupil| task.zips_of(pupil))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The hand-in that a row's mark is of.
    pub(crate) fn opened(&self, desk: &Desk, row: &Row) -> Option<Opened> {
        let paper = paper(self.task_in(desk.class()?)?, row.pupil, &desk.work.files)?;
        paper.hand_ins.into_iter().nth(row.mark.hand_in)
    }

    pub(super) fn send(&self, desk: &mut Desk, command: &ClassCommand) -> Result<(), String> {
        let Some((class, task)) = desk
            .class()
            .and_then(|class| Some((class, self.task_in(class)?)))
        else {
            return Ok(());
        };
        let book = Markbook::of(class, task, false, &desk.catalogue);
        if task.is_guessed {
            return Err(format!(
                "Say which homework this is first. {} is only a guess.",
                book.title
            ));
        }
        if !book.is_marked() {
            return Err("Not everybody is marked yet. Try again in a moment.".into());
        }
        let (homework, store) = (&book.homework, &desk.work.files);
        let (name, bytes, news) = match command {
            ClassCommand::SaveSlips => (
                format!("slips-{homework}.html"),
                slips::page(&book, store).into(),
                None,
            ),
            ClassCommand::SaveFeedback => {
                let (zip, unknown) = slips::moodle_zip(&book, store)?;
                let news = format!(
                    "Moodle does not know {}, so it has no slip for them.",
                    counted(unknown.len(), "pupil")
                );
                (
                    format!("feedback-{homework}.zip"),
                    zip,
                    (!unknown.is_empty()).then_some(news),
                )
            }
            ClassCommand::SaveSheet(column) => {
                let (name, sheet) = self
                    .service_sheet(desk)
                    .ok_or("platlab could not read its copy of the sheet. Drop it here again.")?;
                let (csv, news) = sheet.filled(class, task, &book, *column)?;
                (
                    format!("{}-marked.csv", path::stem(name)),
                    csv.into(),
                    Some(news),
                )
            }
            _ => (
                format!("marks-{homework}.csv"),
                text::for_spreadsheet(&marks_csv::of(&book)).into(),
                None,
            ),
        };
        desk.footnote = news.map(|news| (name.clone(), news));
        desk.save_file(&name, bytes as Vec<u8>)
    }
}
