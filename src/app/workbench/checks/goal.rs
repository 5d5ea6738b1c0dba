//! Keeps the stage or homework that a game is checked against with that game.

use super::checklist::Checklist;
use crate::Workbench;
use crate::desk::Desk;
use crate::work::{CheckedAgainst, Content, ThingKind};

impl Workbench {
    /// It is no edit, so it is not a step to undo.
    pub(super) fn keep_goal(&self, desk: &mut Desk) {
        let Some(id) = self.program_id(desk).filter(|_| !self.is_in_lesson()) else {
            return;
        };
        let Checklist {
            stage, homework, ..
        } = &self.checklist;
        let homework = homework
            .as_ref()
            .map(|it| CheckedAgainst::Homework(it.name.clone()));
        desk.work.amend(id, |thing| {
            if let Content::Game(game) = &mut thing.content {
                game.checked_against = homework.or(stage.clone().map(CheckedAgainst::Stage));
            }
        });
    }

    pub(crate) fn recall_goal(&mut self, desk: &Desk) {
        let Some(game) = desk.game().filter(|_| !self.is_in_lesson()) else {
            return;
        };
        let mut list = Checklist::open_if(self.checklist.is_open);
        match &game.checked_against {
            None => return,
            Some(CheckedAgainst::Stage(id)) => list.stage = Some(id.clone()),
            Some(CheckedAgainst::Homework(name)) => {
                let games = desk.work.of_kind(ThingKind::Game);
                let others = games.iter().filter_map(|listed| listed.thing.game());
                list.homework = game
                    .homeworks()
                    .chain(desk.catalogue.homeworks.iter().rev().cloned())
                    .chain(others.flat_map(|other| other.homeworks()))
                    .find(|file| file.name == *name);
            }
        }
        self.checklist = list;
    }
}
