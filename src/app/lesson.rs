//! The lesson player, which plays challenges too: what "next" does from each state.

use std::sync::Arc;

use super::guide::Guide;
use super::view::View;
use super::{App, Hunt, Progress};
use crate::work::{Changes, Screen};
use course::listing::LineId;
use course::sim::astar::Search;
use course::stage::{Aim, Catalogue, Lesson, Overlay, Task};

/// "Next" takes A* through this many cells one by one before it finishes the search.
const SINGLE_EXPANSIONS: usize = 3;

impl App {
    /// In the order of their number keys.
    pub fn lessons(&self) -> Vec<Arc<Lesson>> {
        let mut lessons = self.catalogue.lessons.to_vec();
        lessons.retain(|lesson| lesson.challenge.is_none());
        lessons.retain(|lesson| self.settings.teacher_notes || !self.is_teachers_note(lesson));
        lessons.sort_by_key(|lesson| !lesson.featured);
        lessons
    }

    /// A file that the user has loaded is listed, whatever it holds.
    fn is_teachers_note(&self, lesson: &Lesson) -> bool {
        lesson.is_for_teachers() && Catalogue::built_in().lesson(&lesson.id).is_some()
    }

    pub(super) fn list_lessons(&mut self) {
        self.guide = None;
        self.enter(Screen::Lesson);
    }

    pub(super) fn open_lesson(&mut self, id: &str, index: usize) {
        self.guide = self
            .catalogue
            .lesson(id)
            .and_then(|lesson| Guide::at(lesson, index));
        self.enter(Screen::Lesson);
    }

    /// Sets the current step up from its beginning.
    pub(super) fn enter_step(&mut self) {
        let Some(guide) = &mut self.guide else {
            return self.playback.pause();
        };
        guide.what_if = Changes::default();
        let demo = guide.demo().clone();
        let mut playback = match demo.playback() {
            Ok(playback) => playback,
            Err(message) => return self.report(Err(message)),
        };
        match guide.progress {
            _ if !guide.shows_run() => playback.seek(0),
            Progress::Predicting => {}
            Progress::Hunting { .. } | Progress::Choosing => playback.skip_to_stop(),
            Progress::Showing | Progress::Fixing { .. } => playback.start(),
        }
        self.playback = playback;
        self.stage = self.catalogue.stage_or_first(&demo.stage);
        self.view = View {
            show: demo.show,
            plot: demo.plot,
            table: demo.table,
            watch: demo.watch,
            side_by_side: demo.versus.is_some_and(|versus| !versus.overlaid),
            label: demo.label,
            ..View::default()
        };
        self.setup = demo.setup;
        if self
            .lesson()
            .is_some_and(|guide| !guide.hides_answer() || guide.step.task == Some(Task::Fix))
        {
            self.note_answer_shown();
        }
        self.follow_document();
        self.start_timer_for_a_class();
    }

    /// With no lesson given, it is the open one.
    pub(super) fn go_to_step(&mut self, lesson: Option<Arc<Lesson>>, index: usize) {
        let Some(old) = self.guide.take() else { return };
        self.guide = Guide::at(lesson.unwrap_or(old.lesson), index).map(|guide| Guide {
            way_back: old.way_back,
            ..guide
        });
        self.layout.code = false;
        self.layout.sliders &= !self.layout.projector;
        self.enter(Screen::Lesson);
    }

    /// Leaves for a challenge or a worksheet note, with a way back to this step.
    pub(super) fn detour(&mut self, id: &str, index: usize) {
        if let Some((guide, lesson)) = self.guide.as_mut().zip(self.catalogue.lesson(id)) {
            guide.way_back.push((guide.lesson.clone(), guide.index));
            self.go_to_step(Some(lesson), index);
        }
    }

    pub(super) fn follow(&mut self, place: &str) {
        match place {
            _ if self.catalogue.lesson(place).is_some() => self.detour(place, 0),
            _ if self.catalogue.stage(place).is_ok() => self.pick_stage(place),
            "feel" => self.enter(Screen::Feel),
            _ => self.enter(Screen::Level),
        }
    }

    /// From anywhere else, both ways lead back to the lesson.
    pub(super) fn turn_page(&mut self, forward: bool) -> Result<(), String> {
        self.dialog = None;
        match &self.guide {
            _ if self.layout.blank => self.layout.blank = false,
            _ if self.chosen_screen() != Screen::Lesson => self.enter(Screen::Lesson),
            None => self.pick_in_lesson(0),
            Some(_) if forward && self.is_mending() => {
                self.ask_for_answer()?;
                self.leave_step(true);
            }
            Some(_) if forward && self.is_typing_turn() => self.leave_step(true),
            Some(_) if forward => return self.next(),
            Some(_) => self.leave_step(false),
        }
        Ok(())
    }

    fn next(&mut self) -> Result<(), String> {
        let dungeon = self
            .playback
            .game()
            .scene()
            .dungeon()
            .filter(|_| self.view.show.contains(Overlay::Astar));
        let is_searching = dungeon
            .is_some_and(|game| self.view.expansions < Search::of(game, usize::MAX).expansions);
        let is_running = self.playback.stop.is_some();
        let Some(guide) = &mut self.guide else {
            return Ok(());
        };
        let has_answer = guide.step.ask.as_ref().is_some_and(|ask| !ask.keep);
        let all_hints = guide.hint_count();
        let is_solved = guide.is_solved();
        let challenge = guide
            .step
            .open
            .clone()
            .filter(|id| self.catalogue.lesson(id).is_some());
        match &mut guide.progress {
            Progress::Predicting => {
                guide.progress = Progress::Showing;
                self.enter_step();
            }
            Progress::Showing if is_running && has_answer => self.playback.skip_to_stop(),
            Progress::Fixing { .. } if is_running => self.playback.skip_to_stop(),
            _ if is_searching && self.view.expansions < SINGLE_EXPANSIONS => {
                self.view.expansions += 1
            }
            _ if is_searching => self.view.expansions = usize::MAX,
            Progress::Hunting {
                hunt: Hunt::Looking,
                hints,
                click,
            } if *hints < all_hints => {
                *hints += 1;
                *click = None;
                self.look_for_difference();
            }
            Progress::Hunting {
                hunt: hunt @ Hunt::Looking,
                click,
                ..
            } => {
                *hunt = Hunt::Shown;
                *click = None;
                return self.ask_for_answer();
            }
            Progress::Choosing | Progress::Fixing { .. } if !is_solved => self.try_next_fix(),
            _ => match challenge {
                Some(id) => self.detour(&id, 0),
                None => self.leave_step(true),
            },
        }
        Ok(())
    }

    fn leave_step(&mut self, forward: bool) {
        let Some(guide) = &mut self.guide else { return };
        let wanted = if forward {
            Some(guide.index + 1)
        } else {
            guide.index.checked_sub(1)
        };
        let is_note = guide.step.expects.is_some() && !guide.way_back.is_empty();
        if let Some(index) = wanted.filter(|&index| index < guide.lesson.steps.len() && !is_note) {
            return self.go_to_step(None, index);
        }
        match guide.way_back.pop() {
            Some((lesson, index)) => {
                self.go_to_step(Some(lesson), index);
                if forward && !is_note {
                    self.leave_step(true);
                }
            }
            None if forward => self.list_lessons(),
            None => self.enter_step(),
        }
    }

    pub(super) fn accuse(&mut self, id: LineId) {
        let listing = self.playback.game().listing();
        let Some(guide) = &mut self.guide else { return };
        let aim = guide
            .challenge()
            .map(|challenge| challenge.aim(&listing, id));
        if let (Progress::Hunting { hunt, click, .. }, Some(aim)) = (&mut guide.progress, aim) {
            *click = Some((id, aim));
            if (*hunt, aim) == (Hunt::Looking, Aim::Hit) {
                *hunt = Hunt::Found;
            }
        }
    }

    /// The wrong ones first, since each has something to show.
    fn try_next_fix(&mut self) {
        let Some((guide, challenge)) = self
            .lesson()
            .and_then(|guide| Some((guide, guide.challenge()?)))
        else {
            return;
        };
        let is_tried = |index: &usize| matches!(&guide.progress, Progress::Fixing { tried, .. } if tried.contains(index));
        let is_right = |&index: &usize| challenge.fixes[index].is_right;
        let untried =
            (0..challenge.fixes.len()).filter(|index| !is_tried(index) || is_right(index));
        if let Some(index) = untried.min_by_key(is_right) {
            self.try_fix(index);
        }
    }

    pub(super) fn try_fix(&mut self, index: usize) {
        let is_on_show = self.screen == Screen::Lesson;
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
            Progress::Fixing { tried, .. } => tried.clone(),
            _ => Vec::new(),
        };
        tried.push(index);
        guide.progress = Progress::Fixing {
            tried,
            verdict: Box::new(verdict),
        };
        self.enter(Screen::Lesson);
    }

    /// A number key: a lesson in the list, a fix, or a choice.
    pub(super) fn pick_in_lesson(&mut self, index: usize) {
        if self.guide.is_some() {
            self.choose(index);
            self.try_fix(index);
        } else if let Some(lesson) = self.lessons().get(index) {
            self.open_lesson(&lesson.id, 0);
        }
    }
}
