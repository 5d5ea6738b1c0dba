//! The Class screen: marking what was opened.

use base::prose::counted;
use course::stage::Catalogue;

use super::AnyScreen;
use crate::Showing;
use crate::desk::Desk;
use crate::desk::view::Panels;
use crate::marking::{Class, Homework, Marker, Roll, markbook, slips};
use crate::work::{Standing, ThingKind};

#[derive(Clone, Debug, PartialEq)]
pub enum ClassCommand {
    SetHomework(Homework),
    SetAssignment(String),
    ToggleNames,
    SaveMarkbook,
    SaveSlips,
    CloseClass,
}

#[derive(Default)]
pub struct ClassScreen {
    /// Other people's work, so it is never saved.
    pub class: Option<Class>,
    /// It goes on while other screens are open.
    pub marker: Option<Box<dyn Marker>>,
}

pub struct ClassView<'a> {
    pub class: Option<&'a Class>,
    pub is_marked: bool,
    pub catalogue: &'a Catalogue,
    pub projector: bool,
}

impl AnyScreen for ClassScreen {
    fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Usual);
        for kind in [ThingKind::Game, ThingKind::Level] {
            if desk.status_of(kind) == Some(Standing::HandedIn) {
                desk.put_away(kind);
            }
        }
        desk.viewer.playback.pause();
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_run: false,
            has_sliders: false,
            ..Showing::of(desk)
        }
    }
}

impl ClassScreen {
    pub(crate) fn carry_out(
        &mut self,
        desk: &mut Desk,
        command: ClassCommand,
    ) -> Result<(), String> {
        match command {
            ClassCommand::SetHomework(homework) => self.set_homework(desk, homework),
            ClassCommand::SetAssignment(name) => {
                self.class
                    .iter_mut()
                    .try_for_each(|class| class.set_assignment(&name))?;
                self.mark_class(desk);
            }
            ClassCommand::ToggleNames => self
                .class
                .iter_mut()
                .for_each(|class| class.names_hidden ^= true),
            ClassCommand::SaveMarkbook => self.save_markbook(desk)?,
            ClassCommand::SaveSlips => self.save_slips(desk)?,
            ClassCommand::CloseClass => {
                *self = Self::default();
                desk.work.forget_handed_in();
                desk.fill_screens();
            }
        }
        Ok(())
    }

    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> ClassView<'a> {
        ClassView {
            class: self.class.as_ref(),
            is_marked: self.marked_class().is_some(),
            catalogue: &desk.catalogue,
            projector: desk.layout.projector,
        }
    }

    /// Another class takes the place of the one that is open.
    pub(crate) fn open_class(&mut self, desk: &mut Desk, roll: Roll) {
        let homework = Homework::likeliest(&roll, self.class.as_ref().map(|class| &class.homework));
        let names_hidden = self.class.as_ref().is_some_and(|class| class.names_hidden);
        let mut class = Class::new(roll, homework, &desk.catalogue);
        class.names_hidden = names_hidden;
        self.class = Some(class);
        self.mark_class(desk);
    }

    /// Late hand-ins join the class that is open.
    pub(crate) fn add_to_class(&mut self, desk: &mut Desk, roll: Roll) {
        let Some(class) = &mut self.class else {
            return self.open_class(desk, roll);
        };
        let count = roll.hand_ins.len();
        let only = roll
            .hand_ins
            .first()
            .filter(|_| count == 1 && !class.names_hidden);
        let only = only.map(|hand_in| hand_in.name.clone());
        let again = class.join(roll);
        let news = [
            (count - again, "joined the class"),
            (again, "handed in again"),
        ];
        let news = news
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, deed)| {
                let who = only.clone().unwrap_or_else(|| counted(count, "pupil"));
                format!("{who} {} {deed}.", if count == 1 { "has" } else { "have" })
            });
        desk.tell(&Vec::from_iter(news).join(" "));
        self.mark_class(desk);
    }

    fn mark_class(&mut self, desk: &mut Desk) {
        let ready = self
            .class
            .as_ref()
            .filter(|class| !class.needs_an_assignment());
        self.marker = ready.map(|class| desk.host.start_marking(class.pile()));
    }

    pub(crate) fn set_homework(&mut self, desk: &mut Desk, homework: Homework) {
        if let Some(class) = self
            .class
            .as_mut()
            .filter(|class| class.homework != homework)
        {
            class.set_homework(homework, &desk.catalogue);
            self.mark_class(desk);
        }
    }

    pub(crate) fn mark_on(&mut self) {
        if let Some((class, marker)) = self.class.as_mut().zip(self.marker.as_mut()) {
            marker.take().into_iter().for_each(|mark| class.enter(mark));
            self.marker.take_if(|_| class.is_done());
        }
    }

    pub(crate) fn marked_class(&self) -> Option<&Class> {
        self.class
            .as_ref()
            .filter(|class| class.is_done() && class.size() > 0)
    }

    pub(crate) fn save_markbook(&mut self, desk: &mut Desk) -> Result<(), String> {
        let Some(class) = self.marked_class() else {
            return Ok(());
        };
        let csv = base::text::for_spreadsheet(&markbook::csv(class));
        desk.save_file(&format!("marks-{}.csv", class.homework), csv)
    }

    pub(crate) fn save_slips(&mut self, desk: &mut Desk) -> Result<(), String> {
        let Some(class) = self.marked_class() else {
            return Ok(());
        };
        let page = slips::page(class);
        desk.save_file(&format!("slips-{}.html", class.homework), page)
    }

    /// Each pupil's feel table, under the name that is on show.
    pub(crate) fn class_tables(&self) -> Vec<(usize, course::feel::Table)> {
        let Some(class) = &self.class else {
            return Vec::new();
        };
        let tables = class.marked().filter_map(|(index, mark)| {
            let mut table = class.row(index)?.hand_in.table(mark.piece.as_ref()?).ok()?;
            table.name = class.shown_name(index);
            Some((index, table))
        });
        let mut tables: Vec<_> = tables.collect();
        tables.sort_by_key(|(index, _)| class.shown_place(*index));
        tables
    }
}
