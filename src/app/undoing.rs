//! Undo, redo and Reset, each for what is on the screen.

use crate::work::Topic;
use crate::{App, Guide, Start};

/// The runs of this many resets are kept.
const MOST_RESETS: usize = 8;

impl App {
    pub(crate) fn topics(&self) -> Vec<Topic> {
        self.open().topics(&self.desk)
    }

    pub(crate) fn has_what_if(&self) -> bool {
        self.run().guide.is_some_and(Guide::has_what_if)
    }

    pub(crate) fn reset(&mut self) -> Result<(), String> {
        let steps = self.desk.work.history.last_number();
        let (screen, desk) = self.open_mut();
        screen.reset(desk)?;
        let before = desk.viewer.set_aside();
        screen.leave(desk);
        screen.enter(desk);
        let has_run = before.playback.frame() > 0 || !before.playback.others().is_empty();
        if desk.work.history.last_number() == steps {
            match screen.topics(desk).into_iter().next() {
                Some(topic) if has_run || before.setup != desk.viewer.setup => {
                    desk.work.mark(topic, "Reset")
                }
                _ => return Ok(()),
            }
        }
        desk.offer_undo("It is reset.");
        self.before_resets
            .insert(self.desk.work.history.last_number(), before);
        if self.before_resets.len() > MOST_RESETS {
            self.before_resets.pop_first();
        }
        Ok(())
    }

    pub(crate) fn retrace(&mut self, is_undo: bool) -> Result<(), String> {
        if is_undo && self.has_what_if() {
            self.lessons.enter_step(&mut self.desk);
            return Ok(());
        }
        let Some(step) = self.desk.work.retrace(&self.topics(), is_undo)? else {
            return Ok(());
        };
        self.level.selected = None;
        self.in_editor(|editor, desk| editor.reveal_change(desk));
        let before = self.before_resets.remove(&step.number);
        if let Some(viewer) = before.filter(|viewer| viewer.stage.id == self.desk.viewer.stage.id) {
            self.follow_work();
            let (screen, desk) = self.open_mut();
            match screen.workbench() {
                Some(editor) => editor.show_start(desk, Start::of(&viewer.playback)),
                None => screen.take_back(desk, viewer),
            }
        }
        self.desk.tell(&format!(
            "{}: {}.",
            if is_undo { "Undone" } else { "Redone" },
            step.label
        ));
        Ok(())
    }
}
