//! Undo and redo. Each thing, stage and challenge has a history of its own.

use super::Id;
use super::item::Item;

/// For each topic.
const MOST_STEPS: usize = 1000;

/// What an edit is an edit of.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Thing(Id),
    Stage(String),
    LessonMap(String),
    /// A thing's name, and whether it is in the bin.
    Card(Id),
    /// The feel lab's sliders.
    Feel,
    /// The pupil's.
    Name,
    Challenge(String),
}

#[derive(Clone)]
pub struct UndoStep {
    /// No two steps of a window share one.
    pub number: u64,
    pub topic: Topic,
    /// Finishes the sentence "Undone: …".
    pub label: String,
    pub before: Item,
    pub after: Item,
}

#[derive(Default)]
pub struct History {
    pub(super) done: Vec<UndoStep>,
    pub(super) undone: Vec<UndoStep>,
    /// The last step is a drag or some typing that is still going on.
    is_open: bool,
    count: u64,
}

impl History {
    /// With `goes_on`, further changes like it join this step until `close`.
    pub(super) fn add(
        &mut self,
        topic: Topic,
        label: &str,
        [before, after]: [Item; 2],
        goes_on: bool,
    ) {
        self.undone.retain(|step| step.topic != topic);
        let is_open = std::mem::replace(&mut self.is_open, goes_on) && goes_on;
        let is_same = |last: &&mut UndoStep| is_open && last.topic == topic && last.label == label;
        if let Some(last) = self.done.last_mut().filter(is_same) {
            // What happened between the two was not part of the step, and must not be undone with it.
            let rebased = Item::merged(Some(&last.after), &last.before, &before);
            if !rebased.has_clash {
                last.before = rebased.both;
                last.after = after;
                return;
            }
        }
        let mut own = (0..self.done.len()).filter(|&index| self.done[index].topic == topic);
        if let Some(oldest) = own.next().filter(|_| own.count() + 1 >= MOST_STEPS) {
            self.done.remove(oldest);
        }
        self.count += 1;
        self.done.push(UndoStep {
            number: self.count,
            topic,
            label: label.into(),
            before,
            after,
        });
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn last_number(&self) -> u64 {
        self.count
    }

    pub fn can_undo(&self, topics: &[Topic]) -> bool {
        self.done.iter().any(|step| topics.contains(&step.topic))
    }

    pub fn can_redo(&self, topics: &[Topic]) -> bool {
        self.undone.iter().any(|step| topics.contains(&step.topic))
    }

    pub(super) fn forget(&mut self, topic: &Topic) {
        self.done.retain(|step| step.topic != *topic);
        self.undone.retain(|step| step.topic != *topic);
    }
}
