//! What "next" does from each state.

use std::sync::Arc;

use super::LessonScreen;
use super::guide::Guide;
use crate::desk::Desk;
use crate::desk::view::View;
use crate::screens::AnyScreen;
use crate::work::Changes;
use crate::{Hunt, StepProgress};
use course::sim::astar::AStar;
use course::stage::{Aim, Catalogue, Lesson, Overlay, Task};

/// "Next" takes A* through this many cells one by one before it finishes the search.
const SINGLE_EXPANSIONS: usize = 3;

impl LessonScreen {
    pub(crate) fn list_lessons(&mut self, desk: &mut Desk) {
        self.guide = None;
        self.enter(desk);
    }

    pub(crate) fn open_lesson(&mut self, desk: &mut Desk, id: &str, index: usize) {
        self.guide = desk
            .catalogue
            .lesson(id)
            .and_then(|lesson| Guide::at(lesson, index));
        self.enter(desk);
    }

    /// Stays on the step with the same title, or else in the same place. A lesson whose file has a mistake stays as it
    /// was, while its course is among these. Gives whether anything has changed.
    pub(crate) fn follow_catalogue(&mut self, catalogue: &Catalogue, courses: &[String]) -> bool {
        let Some(old) = self.guide.take() else {
            return false;
        };
        let Some(lesson) = catalogue.lesson(&old.lesson.id) else {
            self.guide = Some(old).filter(|old| courses.contains(&old.lesson.home.course));
            return self.guide.is_none();
        };
        if Arc::ptr_eq(&lesson, &old.lesson) {
            self.guide = Some(old);
            return false;
        }
        let same =
            (0..lesson.steps.len()).filter(|&index| lesson.steps[index].title == old.step.title);
        let index = same
            .min_by_key(|index| index.abs_diff(old.index))
            .unwrap_or(old.index.min(lesson.steps.len() - 1));
        let way_back = old.way_back.iter().filter_map(|(lesson, index)| {
            catalogue
                .lesson(&lesson.id)
                .filter(|it| *index < it.steps.len())
                .zip(Some(*index))
        });
        self.guide = Guide::at(lesson, index).map(|guide| Guide {
            way_back: way_back.collect(),
            is_typing: old.is_typing,
            ..guide
        });
        true
    }

    /// Sets the current step up from its beginning.
    pub(crate) fn enter_step(&mut self, desk: &mut Desk) {
        let Some(guide) = &mut self.guide else {
            return desk.viewer.playback.pause();
        };
        guide.what_if = Changes::default();
        let demo = guide.demo().clone();
        guide.sliders = super::numbers::sliders_of(&demo, &guide.lesson.steps[guide.index].say);
        let mut playback = match demo.playback() {
            Ok(playback) => playback,
            Err(message) => return desk.report(Err(message)),
        };
        playback.track(
            demo.plot
                .iter()
                .copied()
                .filter(|_| demo.code.is_some())
                .collect(),
        );
        match guide.progress {
            _ if !guide.shows_run() => playback.seek(0),
            StepProgress::Predicting => {}
            StepProgress::Hunting { .. } | StepProgress::Choosing => playback.skip_to_stop(),
            StepProgress::Showing | StepProgress::Fixing { .. } => playback.start(),
        }
        desk.viewer.playback = playback;
        desk.viewer.stage = desk.catalogue.stage_or_first(&demo.stage);
        desk.viewer.view = View {
            show: demo.show,
            plot: demo.plot,
            table: demo.table,
            watch: demo.watch,
            side_by_side: demo.versus.is_some_and(|versus| !versus.overlaid),
            label: demo.label,
            ..View::default()
        };
        desk.viewer.setup = demo.setup;
        if guide.challenge().is_some()
            && (!guide.hides_answer() || guide.step.task == Some(Task::Fix))
        {
            desk.shown_answers.insert(guide.lesson.id.clone());
        }
        self.follow_work(desk);
        self.start_timer_for_a_class(desk);
    }

    /// With no lesson given, it is the open one.
    pub(crate) fn go_to_step(
        &mut self,
        desk: &mut Desk,
        lesson: Option<Arc<Lesson>>,
        index: usize,
    ) {
        let Some(old) = self.guide.take() else { return };
        self.guide = Guide::at(lesson.unwrap_or(old.lesson), index).map(|guide| Guide {
            way_back: old.way_back,
            ..guide
        });
        desk.layout.code = false;
        desk.layout.sliders &= !desk.layout.projector;
        self.enter(desk);
    }

    /// Leaves for a challenge or a worksheet note, with a way back to this step.
    pub(crate) fn detour(&mut self, desk: &mut Desk, id: &str, index: usize) {
        if let Some((guide, lesson)) = self.guide.as_mut().zip(desk.catalogue.lesson(id)) {
            guide.way_back.push((guide.lesson.clone(), guide.index));
            self.go_to_step(desk, Some(lesson), index);
        }
    }

    pub(crate) fn turn_page(&mut self, desk: &mut Desk, forward: bool) -> Result<(), String> {
        match (&self.guide, &self.editor) {
            (None, _) => return self.pick_number(desk, 0),
            (Some(_), None) if forward => {
                self.next(desk);
                return Ok(());
            }
            (Some(guide), Some(editor)) if forward && editor.is_challenge() => {
                desk.show_answer(&guide.lesson.id)
            }
            _ => {}
        }
        self.leave_step(desk, forward);
        Ok(())
    }

    fn next(&mut self, desk: &mut Desk) {
        let dungeon = desk
            .viewer
            .playback
            .game()
            .scene()
            .dungeon()
            .filter(|_| desk.viewer.view.show.contains(Overlay::Astar));
        let is_searching = dungeon.is_some_and(|game| {
            desk.viewer.view.expansions < AStar::of(game, usize::MAX).expansions
        });
        let is_running = desk.viewer.playback.stop.is_some();
        let Some(guide) = &mut self.guide else { return };
        let has_answer = guide.step.ask.as_ref().is_some_and(|ask| !ask.keep);
        let all_hints = guide.hint_count();
        let is_solved = guide.is_solved();
        let challenge = guide
            .step
            .open
            .clone()
            .filter(|id| desk.catalogue.lesson(id).is_some());
        match &mut guide.progress {
            StepProgress::Predicting => {
                guide.progress = StepProgress::Showing;
                self.enter_step(desk);
            }
            StepProgress::Showing if is_running && has_answer => {
                desk.viewer.playback.skip_to_stop()
            }
            StepProgress::Fixing { .. } if is_running => desk.viewer.playback.skip_to_stop(),
            _ if is_searching && desk.viewer.view.expansions < SINGLE_EXPANSIONS => {
                desk.viewer.view.expansions += 1
            }
            _ if is_searching => desk.viewer.view.expansions = usize::MAX,
            StepProgress::Hunting {
                hunt: Hunt::Looking,
                hints,
                click,
            } if *hints < all_hints => {
                *hints += 1;
                *click = None;
                if guide.allows_first_difference() {
                    desk.look_for_difference(true);
                }
            }
            StepProgress::Hunting {
                hunt: hunt @ Hunt::Looking,
                click,
                ..
            } => {
                *hunt = Hunt::Shown;
                *click = None;
                desk.show_answer(&guide.lesson.id);
                self.found = guide
                    .slip
                    .first()
                    .map(|place| (guide.lesson.id.clone(), place.line()));
            }
            StepProgress::Choosing | StepProgress::Fixing { .. } if !is_solved => {
                self.try_next_fix(desk)
            }
            _ => match challenge {
                Some(id) => self.detour(desk, &id, 0),
                None => self.leave_step(desk, true),
            },
        }
    }

    fn leave_step(&mut self, desk: &mut Desk, forward: bool) {
        let Some(guide) = &mut self.guide else { return };
        let wanted = if forward {
            Some(guide.index + 1)
        } else {
            guide.index.checked_sub(1)
        };
        let is_note = guide.step.expects.is_some() && !guide.way_back.is_empty();
        if let Some(index) = wanted.filter(|&index| index < guide.lesson.steps.len() && !is_note) {
            return self.go_to_step(desk, None, index);
        }
        match guide.way_back.pop() {
            Some((lesson, index)) => {
                self.go_to_step(desk, Some(lesson), index);
                if forward && !is_note {
                    self.leave_step(desk, true);
                }
            }
            None if forward => match self.view(desk).next_lesson() {
                Some(next) => self.open_lesson(desk, &next.id, 0),
                None => self.list_lessons(desk),
            },
            None => self.enter_step(desk),
        }
    }

    pub(crate) fn accuse(&mut self, desk: &mut Desk, line: usize) {
        let listing = desk.viewer.playback.game().listing();
        let Some(guide) = &mut self.guide else { return };
        let aim = guide
            .challenge()
            .map(|challenge| challenge.aims(&listing)(line));
        if let (StepProgress::Hunting { hunt, click, .. }, Some(aim)) = (&mut guide.progress, aim) {
            *click = Some((line, aim));
            if (*hunt, aim) == (Hunt::Looking, Aim::Hit) {
                *hunt = Hunt::Found;
                self.found = Some((guide.lesson.id.clone(), line));
            }
        }
    }

    /// The wrong ones first, since each has something to show.
    fn try_next_fix(&mut self, desk: &mut Desk) {
        let Some((guide, challenge)) = self
            .demonstration()
            .and_then(|guide| Some((guide, guide.challenge()?)))
        else {
            return;
        };
        let is_tried = |index: &usize| matches!(&guide.progress, StepProgress::Fixing { tried, .. } if tried.contains(index));
        let is_right = |&index: &usize| challenge.fixes[index].is_right;
        let untried =
            (0..challenge.fixes.len()).filter(|index| !is_tried(index) || is_right(index));
        if let Some(index) = untried.min_by_key(is_right) {
            self.try_fix(desk, index);
        }
    }

    pub(crate) fn try_fix(&mut self, desk: &mut Desk, index: usize) {
        let is_on_show = self.editor.is_none();
        let Some(guide) = self
            .guide
            .as_mut()
            .filter(|guide| is_on_show && guide.step.task == Some(Task::Fix))
        else {
            return;
        };
        let Some(verdict) = guide
            .challenge()
            .and_then(|challenge| challenge.judge(challenge.fixes.get(index)?).ok())
        else {
            return;
        };
        let mut tried = match &guide.progress {
            StepProgress::Fixing { tried, .. } => tried.clone(),
            _ => Vec::new(),
        };
        tried.push(index);
        guide.progress = StepProgress::Fixing {
            tried,
            verdict: Box::new(verdict),
        };
        self.enter(desk);
    }
}
