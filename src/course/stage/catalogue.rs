//! The stages, lessons and challenges built into the binary, and any loaded since.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::{Lesson, Stage, Step};
use base::names;

/// The stage that the window opens on.
pub const FIRST_STAGE: &str = "06";

#[derive(Clone, Default)]
pub struct Catalogue {
    pub stages: Vec<Arc<Stage>>,
    /// Challenges too.
    pub lessons: Lessons,
    pub homeworks: Vec<inspect::checks::ChecksFile>,
}

/// The built-in ones are read when they are first wanted, because the first picture needs none.
#[derive(Clone, Default)]
pub struct Lessons {
    built_in: Option<&'static LazyLock<Vec<Arc<Lesson>>>>,
    changed: Vec<Arc<Lesson>>,
}

impl Lessons {
    pub(super) fn later(built_in: &'static LazyLock<Vec<Arc<Lesson>>>) -> Self {
        Self {
            built_in: Some(built_in),
            changed: Vec::new(),
        }
    }

    pub(super) fn list_mut(&mut self) -> &mut Vec<Arc<Lesson>> {
        if let Some(built_in) = self.built_in.take() {
            self.changed = built_in.to_vec();
        }
        &mut self.changed
    }
}

impl Deref for Lessons {
    type Target = [Arc<Lesson>];

    fn deref(&self) -> &Self::Target {
        self.built_in.map_or(&self.changed, |built_in| built_in)
    }
}

impl Catalogue {
    /// `6` and `06` are the same stage.
    pub fn stage(&self, id: &str) -> Result<Arc<Stage>, String> {
        let is_it = |stage: &&Arc<Stage>| {
            stage
                .id
                .trim_start_matches('0')
                .eq_ignore_ascii_case(id.trim_start_matches('0'))
        };
        self.stages.iter().find(is_it).cloned().ok_or_else(|| {
            let by_title = self
                .stages
                .iter()
                .find(|stage| stage.title.eq_ignore_ascii_case(id));
            let resembles = |known: &&String| strsim::jaro_winkler(known, id) > 0.85;
            let lessons = self
                .lessons
                .iter()
                .map(|lesson| &lesson.id)
                .filter(resembles);
            match by_title {
                Some(stage) => format!(
                    "There is no stage called \"{id}\". Did you mean \"{}\"?",
                    stage.id
                ),
                None => names::unknown(
                    "stage",
                    id,
                    self.stages.iter().map(|stage| &stage.id).chain(lessons),
                ),
            }
        })
    }

    /// The stage that a saved id names, or the first one if its file is not loaded.
    pub fn stage_or_first(&self, id: &str) -> Arc<Stage> {
        self.stage(id)
            .or_else(|_| self.stage(FIRST_STAGE))
            .expect("the first stage is built in")
    }

    /// The stages with a button and a number key of their own.
    pub fn featured_stages(&self) -> impl Iterator<Item = &Arc<Stage>> {
        self.stages.iter().filter(|stage| stage.featured)
    }

    pub fn lesson(&self, id: &str) -> Option<Arc<Lesson>> {
        self.lessons
            .iter()
            .find(|lesson| lesson.id.eq_ignore_ascii_case(id))
            .cloned()
    }

    /// Every place where a worksheet and the real game disagree, with its lesson and step number.
    pub fn truths(&self) -> impl Iterator<Item = (&Arc<Lesson>, usize, &Step)> {
        let steps = self.lessons.iter().flat_map(|lesson| {
            lesson
                .steps
                .iter()
                .enumerate()
                .map(move |(i, s)| (lesson, i, s))
        });
        steps.filter(|(_, _, step)| step.expects.is_some())
    }
}
