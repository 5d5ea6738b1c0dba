//! What the panels of a class read.

use course::stage::Catalogue;

use super::{ClassQuestion, ClassScreen, ClassTab, Preview};
use crate::Showing;
use crate::desk::Desk;
use crate::marking::{Class, Doubt, Homework, Markbook, Row, ServiceSheet, Task, Veil};
use crate::screens::AnyScreen;

pub struct ClassView<'a> {
    state: &'a ClassScreen,
    desk: &'a Desk,
    pub run: Showing<'a>,
    pub catalogue: &'a Catalogue,
    pub class: Option<&'a Class>,
    pub task: Option<&'a Task>,
    pub tab: ClassTab,
    pub book: &'a Markbook,
    pub weeks: &'a [Markbook],
    pub doubts: &'a [Doubt],
    pub veil: &'a Veil,
    pub preview: &'a Preview,
}

impl ClassScreen {
    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> ClassView<'a> {
        ClassView {
            state: self,
            desk,
            run: self.showing(desk),
            catalogue: &desk.catalogue,
            class: desk.class(),
            task: desk.class().and_then(|class| self.task_in(class)),
            tab: self.tab,
            book: &self.sheets.book,
            weeks: &self.sheets.weeks,
            doubts: &self.sheets.doubts,
            veil: &self.sheets.veil,
            preview: &self.review.preview,
        }
    }
}

impl<'a> ClassView<'a> {
    pub fn names_hidden(&self) -> bool {
        self.class.is_some_and(|class| class.names_hidden)
    }

    pub fn is_homework_guessed(&self) -> bool {
        self.task.is_some_and(|task| task.is_guessed)
    }

    pub fn question(&self) -> Option<ClassQuestion<'a>> {
        self.state.intake.question()
    }

    /// The homework's file of checks as it is now, if it has been changed since it was chosen.
    pub fn newer_homework(&self) -> Option<Homework> {
        let Homework::Checks(own) = &self.book.homework else {
            return None;
        };
        let all = Some(self.run.homeworks()).filter(|all| !all.contains(own))?;
        let mut all = all.into_iter();
        all.rfind(|file| file.name == own.name && file.title() == own.title())
            .map(Homework::Checks)
    }

    /// What is being done, how much of it is done, and of how much.
    pub fn progress(&self) -> Option<(&'static str, usize, usize)> {
        let handed_in = || self.book.rows.iter().filter(|row| !row.is_missing);
        let (marked, all) = (
            handed_in().filter(|row| row.result.is_some()).count(),
            handed_in().count(),
        );
        let reading = self
            .state
            .intake
            .progress()
            .map(|(read, all)| ("Read", read, all));
        reading.or((marked < all).then_some(("Marked", marked, all)))
    }

    pub fn is_busy(&self) -> bool {
        self.state.is_busy()
    }

    /// The pupil on show, their place from 0, and the number of pupils.
    pub fn reviewed(&self) -> Option<(&'a Row, usize, usize)> {
        let review = &self.state.review;
        Some((
            self.book.row(review.pupil()?)?,
            review.at,
            review.order.len(),
        ))
    }

    /// None while names are hidden, since the game may have drawn one.
    pub fn picture(&self, row: &Row) -> Option<&'a [u8]> {
        let picture = row.mark.picture.filter(|_| !self.names_hidden())?;
        Some(self.desk.work.files.get(picture)?)
    }

    /// While names are hidden the class may be looking, so nobody is shown as having copied.
    pub fn flag(&self, row: &Row) -> Option<String> {
        self.book
            .flag(row)
            .filter(|_| row.waiting_say.is_some() || !self.names_hidden())
    }

    pub fn service_sheet(&self) -> Option<(&'a str, ServiceSheet)> {
        self.state.service_sheet(self.desk)
    }

    /// platlab's first words on a pupil's work.
    pub fn first_remark(&self, row: &Row) -> Option<String> {
        let sentence = row
            .mark
            .first_remark()
            .filter(|_| !row.is_missing)?
            .sentence();
        Some(self.veil.text(&sentence))
    }
}
