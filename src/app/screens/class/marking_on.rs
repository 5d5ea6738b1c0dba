//! Marks whatever has no mark in the class that is open, a few pupils at a time, so that little is in memory.

use super::amend;
use crate::desk::Desk;
use crate::marking::{Class, Mark, Marker, Paper, Task};
use crate::work::{FileStore, Id, ThingKind};

const NO_COPY: &str =
    "platlab could not read its copy of this work. Drop it here again, then choose Mark it again.";

#[derive(Default)]
pub(super) struct Marking {
    /// Each mark's key, with its homework and its pupil.
    to_do: Vec<(Id, Id, Id)>,
    markers: Vec<(Id, Box<dyn Marker>)>,
}

/// None if the store could not give the files.
pub(crate) fn paper(task: &Task, pupil: Id, store: &FileStore) -> Option<Paper> {
    let hand_ins = task
        .hand_ins_of(pupil)
        .iter()
        .map(|hand_in| hand_in.opened(store));
    Some(Paper {
        homework: task.homework.clone(),
        hand_ins: hand_ins.collect::<Option<_>>()?,
        choice: task.choices.get(&pupil).cloned(),
    })
}

impl Marking {
    /// The homework that is `open` comes first.
    pub fn follow(&mut self, class: &Class, open: Id) {
        self.to_do = class
            .papers()
            .filter(|(key, ..)| !class.marks.contains_key(key))
            .collect();
        self.to_do.sort_by_key(|(_, task, _)| *task != open);
        self.markers
            .retain(|(key, _)| self.to_do.iter().any(|(wanted, ..)| wanted == key));
    }

    pub fn is_busy(&self) -> bool {
        !self.to_do.is_empty()
    }

    pub fn rest(&self, desk: &Desk) -> Option<f64> {
        let soonest = self
            .markers
            .iter()
            .map(|(_, marker)| marker.rest())
            .reduce(f64::min);
        soonest.or((self.is_busy() && !desk.work.files.is_fetching()).then_some(0.0))
    }

    pub fn go_on(&mut self, desk: &mut Desk) {
        let Some(id) = desk.id_of(ThingKind::Class).filter(|_| self.is_busy()) else {
            return;
        };
        let mut ready = Vec::new();
        self.markers.retain_mut(|(key, marker)| {
            marker.take().map(|mark| ready.push((*key, mark))).is_none()
        });
        self.to_do
            .retain(|(key, ..)| ready.iter().all(|(done, _)| done != key));
        self.start_more(desk, id, &mut ready);
        if !ready.is_empty() {
            let mut class = desk.class().cloned().unwrap_or_default();
            ready
                .into_iter()
                .for_each(|(key, mark)| class.enter(key, mark, &mut desk.work.files));
            if self.to_do.is_empty() {
                class.forget_unused_marks();
            }
            amend(desk, id, |own| *own = class);
        }
    }

    /// The files of as many again are asked for meanwhile.
    fn start_more(&mut self, desk: &mut Desk, class: Id, ready: &mut Vec<(Id, Mark)>) {
        let Some(thing) = desk.work.thing(class).cloned() else {
            return;
        };
        let most = desk.host.markers_at_once();
        for &(key, task, pupil) in self.to_do.iter().take(2 * most) {
            let is_begun = self.markers.iter().any(|(begun, _)| *begun == key);
            let Some(task) = thing
                .class()
                .and_then(|class| class.task(task))
                .filter(|_| !is_begun)
            else {
                continue;
            };
            let (store, zips) = (&mut desk.work.files, task.zips_of(pupil));
            if store.fetch(desk.host.storage(), zips.clone()) && self.markers.len() < most {
                match paper(task, pupil, store) {
                    Some(paper) => self.markers.push((key, desk.host.start_marking(paper))),
                    None => ready.push((key, Mark::nothing(NO_COPY))),
                }
                // The second is the class's shared one, which the next pupil needs too.
                zips.first().into_iter().for_each(|&own| store.let_go(own));
            }
        }
    }
}
