//! What a running program can read: its files, on disk or here, and what was typed to its `input()`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use bundle::{Bundle, path};
use python::{Folder, Reply};

use super::command::Start;
use crate::Workbench;
use crate::desk::Desk;
use crate::work::GameFolder;

const LONGEST_REPLY: usize = 1000;

/// They are part of the recording, as the keys are.
pub(super) type Replies = Rc<RefCell<Vec<String>>>;

struct Seen {
    /// A folder on this computer, or a challenge's.
    under: Option<Rc<dyn Folder>>,
    /// These paths in it do not count.
    covered: BTreeSet<String>,
    own: Bundle,
    replies: Replies,
}

impl Folder for Seen {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        match self.under.as_ref().filter(|_| !self.covered.contains(path)) {
            Some(under) => under.read(path),
            None => self.own.read(path),
        }
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let mut under = self.under.as_ref().and_then(|under| under.list(folder));
        under.iter_mut().for_each(|names| {
            names.retain(|name| !self.covered.contains(&path::joined(folder, name)))
        });
        let both = under
            .into_iter()
            .chain(self.own.list(folder))
            .reduce(|under, own| [under, own].concat())?;
        Some(BTreeSet::from_iter(both).into_iter().collect())
    }

    fn reply(&self, number: usize) -> Option<Reply> {
        self.replies.borrow().get(number).cloned().map(Reply::Typed)
    }
}

impl Workbench {
    /// None until its files have come from the storage.
    pub(super) fn seen(&self, desk: &mut Desk, game: &GameFolder) -> Option<Rc<dyn Folder>> {
        let given = self
            .mending()
            .map(|mending| mending.exam.exercise().broken.folder.clone());
        let under = given.or(self.on_disk.clone());
        let is_own = |name: &str| under.is_none() || game.changed_here.contains(name);
        let own = Vec::from_iter(game.files.iter().filter(|(name, _)| is_own(name)));
        if !desk
            .work
            .files
            .fetch(desk.host.storage(), own.iter().map(|(_, id)| **id))
        {
            return None;
        }
        if let Some((name, _)) = own
            .iter()
            .find(|(_, id)| desk.work.files.get(**id).is_none())
        {
            desk.report(Err(format!(
                "platlab could not read its copy of {name}. Open the game's files again."
            )));
        }
        let own = game.folder(|id| desk.work.files.get(id)).filtered(is_own);
        Some(Rc::new(Seen {
            under,
            covered: game.changed_here.clone(),
            own,
            replies: self.replies.clone(),
        }))
    }

    pub fn replies(&self) -> Vec<String> {
        self.replies.borrow().clone()
    }

    /// The recording is played again with it, and goes on.
    pub(super) fn reply(&mut self, desk: &mut Desk, text: String) {
        let playback = &desk.viewer.playback;
        let Some(play) = playback
            .game()
            .scene()
            .program()
            .filter(|play| play.question().is_some())
        else {
            return;
        };
        self.replies
            .borrow_mut()
            .truncate(play.game().machine().replies_taken());
        self.replies
            .borrow_mut()
            .push(text.chars().take(LONGEST_REPLY).collect());
        self.compile_again(desk);
        desk.viewer.playback.play();
    }

    /// A new future is asked its questions afresh.
    pub(super) fn forget_unused_replies(&mut self, desk: &Desk) {
        let run = desk.viewer.playback.run();
        let last = run
            .furthest()
            .scene()
            .program()
            .filter(|play| run.is_finished() && !play.has_ended());
        if let Some(play) = last.filter(|_| !self.is_starting() && self.mistake.is_none()) {
            self.replies
                .borrow_mut()
                .truncate(play.game().machine().replies_taken());
        }
    }

    pub(crate) fn restart(&mut self, desk: &mut Desk) {
        match self
            .program_id(desk)
            .filter(|_| !self.replies.take().is_empty())
        {
            Some(id) => {
                desk.recordings.insert(id, Start::default());
                self.has_run = false;
                self.compile_again(desk);
            }
            None => desk.viewer.restart(),
        }
    }
}
