//! Where a lesson has got to.

use std::sync::Arc;

use crate::work::{Bookmark, Changes, Place};
use course::listing::LineId;
use course::stage::{
    Aim, Catalogue, Challenge, Demo, FixVerdict, Illustration, Lesson, SlipPlace, Step, Task,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hunt {
    Looking,
    Found,
    /// The pupil asked for the answer.
    Shown,
}

pub enum StepProgress {
    /// The question is asked, and the run waits for the answer.
    Predicting,
    Showing,
    Hunting {
        hunt: Hunt,
        hints: usize,
        /// The last line clicked, counting from 0.
        click: Option<(usize, Aim)>,
    },
    Choosing,
    /// A fix has been run. `tried` ends with it.
    Fixing {
        tried: Vec<usize>,
        verdict: Box<FixVerdict>,
    },
}

pub struct Guide {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    /// With its numbers filled in.
    pub step: Step,
    pub progress: StepProgress,
    /// Where a challenge's slip is.
    pub slip: Vec<SlipPlace>,
    /// Changes made to see what would happen. They end with the step.
    pub(super) what_if: Changes,
    /// Of a step that plays a program. Their changes end with the step too.
    pub(crate) sliders: Vec<crate::Slider>,
    /// The pupil has opened the editor, for this step's turn.
    pub(crate) is_typing: bool,
    /// The lessons and steps that this detour goes back to, nearest last.
    pub way_back: Vec<(Arc<Lesson>, usize)>,
}

impl Guide {
    pub(crate) fn at(lesson: Arc<Lesson>, index: usize) -> Option<Self> {
        let step = lesson.steps.get(index)?.filled().ok()?;
        // A challenge asks its question one step earlier, so its run starts at once.
        let asks_first =
            lesson.challenge.is_none() && step.ask.as_ref().is_some_and(|ask| !ask.keep);
        let progress = match step.task {
            Some(Task::FindLine) => StepProgress::Hunting {
                hunt: Hunt::Looking,
                hints: 0,
                click: None,
            },
            Some(Task::Fix) => StepProgress::Choosing,
            None if asks_first => StepProgress::Predicting,
            None => StepProgress::Showing,
        };
        Some(Self {
            slip: lesson
                .challenge
                .as_ref()
                .map_or(Vec::new(), Challenge::places),
            lesson,
            index,
            step,
            progress,
            what_if: Changes::default(),
            sliders: Vec::new(),
            is_typing: false,
            way_back: Vec::new(),
        })
    }

    /// At the step that a link or saved work names.
    pub(crate) fn saved(catalogue: &Catalogue, lesson: &str, step: usize) -> Option<Self> {
        let lesson = catalogue.lesson(lesson)?;
        let index = lesson.index_of(step)?;
        Self::at(lesson, index)
    }

    pub(crate) fn at_place(catalogue: &Catalogue, place: &Place) -> Option<Self> {
        let way_back = place.way_back.iter().filter_map(|mark| {
            let lesson = catalogue.lesson(&mark.lesson)?;
            let index = lesson.index_of(mark.step)?;
            Some((lesson, index))
        });
        Some(Self {
            way_back: way_back.collect(),
            is_typing: place.typing,
            ..Self::saved(catalogue, place.lesson.as_ref()?, place.step)?
        })
    }

    pub(crate) fn bookmarks(&self) -> Vec<Bookmark> {
        let bookmark = |(lesson, index): &(Arc<Lesson>, usize)| Bookmark {
            lesson: lesson.id.clone(),
            step: lesson.steps[*index].saved_as,
        };
        self.way_back.iter().map(bookmark).collect()
    }

    pub(crate) fn key(&self) -> String {
        self.lesson.key_of(&self.step)
    }

    /// The step's demonstration, or that of the fix being tried.
    pub fn demo(&self) -> &Demo {
        match &self.progress {
            StepProgress::Fixing { verdict, .. } => &verdict.demo,
            _ => &self.step.demo,
        }
    }

    /// Where the document keeps this step's map. Only a step that is free to play keeps one.
    pub(crate) fn map_key(&self) -> Option<String> {
        let is_free = self.demo().until.is_none() && self.demo().setup.maze.is_some();
        is_free.then(|| self.key())
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.lesson.challenge.as_ref()
    }

    pub fn is_revealed(&self) -> bool {
        !matches!(self.progress, StepProgress::Predicting)
    }

    pub fn shows_run(&self) -> bool {
        self.step.words.is_empty()
            && self
                .step
                .illustration
                .is_none_or(|shown| shown == Illustration::Contrast)
    }

    /// A challenge keeps anything that names the cause for its last step.
    pub fn hides_answer(&self) -> bool {
        self.lesson.challenge.is_some() && self.index + 1 < self.lesson.steps.len()
    }

    pub fn is_hunting(&self) -> bool {
        matches!(self.progress, StepProgress::Hunting { .. })
    }

    /// The last hint is First difference, which all but shows the line. Two texts of a program cannot be lined up for it.
    pub fn hint_count(&self) -> usize {
        self.challenge().map_or(0, |challenge| {
            challenge.hints.len() + usize::from(!challenge.is_program())
        })
    }

    pub fn allows_first_difference(&self) -> bool {
        match (self.challenge(), &self.progress) {
            (None, _) => true,
            (Some(challenge), _) if challenge.is_program() => false,
            (_, &StepProgress::Hunting { hints, .. }) => hints >= self.hint_count(),
            _ => !self.hides_answer(),
        }
    }

    /// A right choice has been run, and the game has not been changed since.
    pub fn is_solved(&self) -> bool {
        !self.has_what_if()
            && matches!(&self.progress, StepProgress::Fixing { verdict, .. } if verdict.is_right())
    }

    /// The places of the slip, once they may be shown.
    pub fn marked(&self) -> &[SlipPlace] {
        let is_shown = match self.progress {
            StepProgress::Hunting { hunt, .. } => hunt != Hunt::Looking,
            _ => !self.hides_answer() && self.step.demo.focus.is_empty(),
        };
        if is_shown { &self.slip } else { &[] }
    }

    /// The lines of code to bring forward.
    pub fn focus(&self) -> Vec<LineId> {
        let marked = self
            .marked()
            .iter()
            .map(|place| LineId::Number(place.line()));
        marked.chain(self.step.demo.focus.iter().copied()).collect()
    }
}
