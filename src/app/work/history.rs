//! A document with its undo and redo. It changes only by a step.

use std::collections::VecDeque;

use super::{Document, Place};

const MOST_STEPS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct UndoStep {
    /// Finishes the sentence "Undone: …".
    pub label: String,
    /// Where it can be seen. None for another window's.
    pub place: Option<Place>,
    /// It cleared the lessons' record too.
    pub is_fresh_start: bool,
}

impl UndoStep {
    pub fn new(label: &str, place: &Place) -> Self {
        Self {
            label: label.into(),
            place: Some(place.clone()),
            is_fresh_start: false,
        }
    }
}

pub struct History {
    document: Document,
    /// Each step with the document on its far side.
    past: VecDeque<(UndoStep, Document)>,
    future: Vec<(UndoStep, Document)>,
    /// The last step is a drag or some typing that is still going on.
    is_open: bool,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            past: VecDeque::new(),
            future: Vec::new(),
            is_open: false,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// With `goes_on`, further changes like it join this step until `close`.
    pub fn change(&mut self, step: UndoStep, document: Document, goes_on: bool) {
        if document == self.document {
            return;
        }
        self.future.clear();
        if goes_on && self.is_open && self.past.back().is_some_and(|(last, _)| *last == step) {
            self.document = document;
        } else {
            self.push(step, document);
        }
        self.is_open = goes_on;
    }

    /// Another window's change. What was undone here can still be redone, on top of it.
    pub fn take_in(&mut self, document: Document) {
        for (_, later) in &mut self.future {
            *later = Document::merged(&self.document, later, &document);
        }
        self.push(
            UndoStep {
                label: "a change from another window".into(),
                place: None,
                is_fresh_start: false,
            },
            document,
        );
        self.is_open = false;
    }

    fn push(&mut self, step: UndoStep, document: Document) {
        self.past
            .push_back((step, std::mem::replace(&mut self.document, document)));
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
    }

    /// Changes the document with no step, for something that is learnt and not done.
    pub fn amend(&mut self, document: Document) {
        self.document = document;
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn undo(&mut self) -> Option<UndoStep> {
        self.close();
        let (step, earlier) = self.past.pop_back()?;
        self.future
            .push((step.clone(), std::mem::replace(&mut self.document, earlier)));
        Some(step)
    }

    pub fn redo(&mut self) -> Option<UndoStep> {
        self.close();
        let (step, later) = self.future.pop()?;
        self.push(step.clone(), later);
        Some(step)
    }
}
