//! What the panels of an editor read.

use course::stage::Catalogue;

use super::state::Workbench;
use crate::Showing;
use crate::desk::Desk;
use crate::work::OwnCode;

pub struct BenchView<'a> {
    pub state: &'a Workbench,
    desk: &'a Desk,
    pub program: Option<&'a OwnCode>,
    pub run: Showing<'a>,
}

impl Workbench {
    pub(crate) fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_run: self.program(desk).is_some(),
            ..Showing::of(desk)
        }
    }

    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> BenchView<'a> {
        BenchView {
            state: self,
            desk,
            program: self.program(desk),
            run: self.showing(desk),
        }
    }
}

impl<'a> BenchView<'a> {
    /// For the stages that it can be checked against.
    pub fn catalogue(&self) -> &'a Catalogue {
        &self.desk.catalogue
    }

    /// The other programs among the files that were opened.
    pub fn other_programs(&self) -> Vec<&'a str> {
        let kit = self
            .program
            .and_then(|program| self.desk.shelf.kits.get(&program.id));
        kit.map_or(Vec::new(), |kit| {
            kit.opened
                .programs()
                .filter(|name| *name != kit.main)
                .collect()
        })
    }

    pub fn unsaved_files(&self) -> Vec<String> {
        self.state.unsaved_files(self.desk)
    }

    pub fn can_keep_both(&self) -> bool {
        self.state.both_sides(self.desk).is_some()
    }
}
