//! What the panels of an editor read.

use course::stage::Catalogue;

use super::state::Workbench;
use crate::Showing;
use crate::desk::Desk;
use crate::work::{GameFolder, Id};
use bundle::path;

pub struct BenchView<'a> {
    pub state: &'a Workbench,
    desk: &'a Desk,
    pub program: Option<&'a GameFolder>,
    pub id: Option<Id>,
    pub run: Showing<'a>,
}

impl Workbench {
    pub(crate) fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_run: self.program(desk).is_some(),
            oddities: self.questions.oddities(),
            ..Showing::of(desk)
        }
    }

    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> BenchView<'a> {
        BenchView {
            state: self,
            desk,
            program: self.program(desk),
            id: self.program_id(desk),
            run: self.showing(desk),
        }
    }
}

impl<'a> BenchView<'a> {
    /// For the stages that it can be checked against.
    pub fn catalogue(&self) -> &'a Catalogue {
        &self.desk.catalogue
    }

    /// The other programs in its folder.
    pub fn other_programs(&self) -> Vec<&'a str> {
        let names = self.program.into_iter().flat_map(|game| game.files.keys());
        names
            .map(String::as_str)
            .filter(|name| path::is_program(name) && *name != "pgzhelper.py")
            .collect()
    }

    /// A file that is not code, once it has come from the storage.
    pub fn file(&self, name: &str) -> Option<(Id, &'a [u8])> {
        let id = *self.program?.files.get(name)?;
        Some((id, self.desk.work.files.get(id)?))
    }

    pub fn can_keep_both(&self) -> bool {
        self.state.both_sides(self.desk).is_some()
    }
}
