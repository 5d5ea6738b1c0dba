//! Where a lesson has got to, and what "next" does from there.

use std::collections::BTreeMap;
use std::sync::Arc;

use enumset::EnumSet;

use super::toys::Toys;
use crate::sim::{Game, Stmt};
use crate::stage::{Demo, Lesson, Overlay, Picture, Step, Task, Verdict};
use crate::ui::app::View;
use crate::ui::{App, maze_panels};
use crate::work::Mode;

/// The show of hands for each choice, by question.
pub type Votes = BTreeMap<String, [u32; 4]>;

/// "Next" takes A* through this many cells one by one before it finishes the search.
const SINGLE_EXPANSIONS: usize = 3;

pub struct Guide {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    /// With its numbers filled in.
    pub step: Step,
    pub revealed: bool,
    pub hints: usize,
    /// Whether the line that was last clicked is the faulty one.
    pub accused: Option<bool>,
    /// The fix that was last run.
    pub fix: Option<(usize, Verdict)>,
    pub tried: Vec<usize>,
    pub toys: Toys,
    /// The lessons and steps that this detour goes back to, nearest last.
    pub way_back: Vec<(Arc<Lesson>, usize)>,
}

impl Guide {
    pub fn at(lesson: Arc<Lesson>, index: usize) -> Option<Self> {
        let step = lesson.steps.get(index)?.filled().ok()?;
        // A challenge asks its question one step earlier, so its run starts at once.
        let revealed = lesson.challenge.is_some() || step.ask.as_ref().is_none_or(|ask| ask.keep);
        let (tried, toys, way_back) = Default::default();
        Some(Self {
            lesson,
            index,
            step,
            revealed,
            hints: 0,
            accused: None,
            fix: None,
            tried,
            toys,
            way_back,
        })
    }

    pub fn shows_run(&self) -> bool {
        self.step.words.is_empty()
            && self
                .step
                .picture
                .is_none_or(|picture| picture == Picture::Contrast)
    }

    /// A challenge keeps anything that names the cause for its last step.
    pub fn hides_answer(&self) -> bool {
        self.lesson.challenge.is_some() && self.index + 1 < self.lesson.steps.len()
    }

    pub fn is_hunting(&self) -> bool {
        self.step.task == Some(Task::FindLine)
    }

    /// With every hint given, the code scrolls to the right neighbourhood.
    pub fn last_hint_lines(&self) -> EnumSet<Stmt> {
        let hinted = self
            .lesson
            .challenge
            .as_ref()
            .filter(|challenge| self.hints > 0 && self.hints == challenge.hints.len());
        hinted.map(|challenge| challenge.lines).unwrap_or_default()
    }

    pub fn found_line(&self) -> bool {
        self.accused == Some(true)
    }

    pub fn is_solved(&self) -> bool {
        self.fix
            .as_ref()
            .is_some_and(|(_, verdict)| verdict.is_right())
    }

    /// The lines of code to bring forward.
    pub fn focus(&self) -> EnumSet<Stmt> {
        let found = self.lesson.challenge.as_ref().filter(|_| self.found_line());
        found.map_or(self.step.demo.focus, |challenge| challenge.lines)
    }
}

impl App {
    pub fn open_lesson(&mut self, lesson: Arc<Lesson>, index: usize) {
        self.guide = Guide::at(lesson, index);
        self.set_mode(Mode::Lesson);
    }

    /// Sets the current step up from its beginning.
    pub fn enter_step(&mut self) {
        let Some(guide) = &self.guide else {
            return self.deck.pause();
        };
        let demo = guide
            .fix
            .as_ref()
            .map_or(&guide.step.demo, |(_, verdict)| &verdict.demo)
            .clone();
        let (starts, hunting) = (
            guide.revealed,
            guide.step.task.is_some() && guide.fix.is_none(),
        );
        let still = !guide.shows_run() && guide.step.picture != Some(Picture::Tiles);
        self.play_demo(&demo);
        if hunting {
            self.deck.skip_to_stop();
        } else if starts && !still {
            self.deck.start();
        }
        if !self.guide.as_ref().is_some_and(Guide::shows_run) {
            self.deck.seek(0);
        }
    }

    fn play_demo(&mut self, demo: &Demo) {
        match demo.deck() {
            Ok(deck) => self.deck = deck,
            Err(message) => self.report(Err(message)),
        }
        self.stage = self.catalogue.stage_or_first(&demo.stage);
        let side_by_side = demo.versus.as_ref().is_some_and(|versus| !versus.overlaid);
        let (plot, label) = (demo.plot.clone(), demo.label.clone());
        self.view = View {
            show: demo.show,
            plot,
            watch: demo.watch,
            side_by_side,
            label,
            ..View::default()
        };
    }

    pub fn go_to_step(&mut self, lesson: Arc<Lesson>, index: usize) {
        let way_back = self
            .guide
            .take()
            .map(|guide| guide.way_back)
            .unwrap_or_default();
        self.guide = Guide::at(lesson, index).map(|guide| Guide { way_back, ..guide });
        self.code.open = false;
        self.sliders_open &= !self.projector;
        self.notice.take_if(|notice| !notice.is_problem);
        self.enter_step();
    }

    /// Leaves for a challenge or a worksheet note, with a way back to this step.
    pub fn detour(&mut self, lesson: Arc<Lesson>, index: usize) {
        if let Some(guide) = &mut self.guide {
            guide.way_back.push((guide.lesson.clone(), guide.index));
        }
        self.go_to_step(lesson, index);
    }

    pub fn follow(&mut self, place: &str) {
        match self.catalogue.lesson(place) {
            Some(challenge) => self.detour(challenge, 0),
            None => self.set_mode(if place == "feel" {
                Mode::Feel
            } else {
                Mode::Level
            }),
        }
    }

    /// PageDown and PageUp. From anywhere else they lead back to the lesson.
    pub fn turn_page(&mut self, forward: bool) {
        self.dialog = None;
        match &self.guide {
            _ if self.mode != Mode::Lesson => self.set_mode(Mode::Lesson),
            None => self.pick_in_lesson(0),
            Some(_) if forward => self.next(),
            Some(_) => self.leave_step(false),
        }
    }

    fn next(&mut self) {
        let Some(guide) = &mut self.guide else { return };
        let (challenge, unfinished) = (guide.lesson.challenge.clone(), self.deck.stop.is_some());
        let searching = match self.deck.game() {
            Game::Dungeon(game) if self.view.show.contains(Overlay::Astar) => {
                self.view.maze.expansions < maze_panels::search(game, usize::MAX).expansions
            }
            _ => false,
        };
        let has_more_to_say =
            guide.step.ask.as_ref().is_some_and(|ask| !ask.keep) || guide.fix.is_some();
        if !guide.revealed {
            self.reveal();
        } else if unfinished && has_more_to_say {
            self.deck.skip_to_stop();
        } else if searching {
            let expansions = &mut self.view.maze.expansions;
            *expansions = if *expansions < SINGLE_EXPANSIONS {
                *expansions + 1
            } else {
                usize::MAX
            };
        } else if let Some(challenge) = challenge
            .as_ref()
            .filter(|_| guide.is_hunting() && !guide.found_line())
        {
            if guide.hints < challenge.hints.len() {
                guide.hints += 1;
            } else {
                guide.accused = Some(true);
            }
        } else if let Some(challenge) =
            challenge.filter(|_| guide.step.task == Some(Task::Fix) && !guide.is_solved())
        {
            // The wrong ones first, since each has something to show.
            let is_right = |&index: &usize| {
                challenge
                    .judge(&challenge.fixes[index])
                    .is_ok_and(|verdict| verdict.is_right())
            };
            let untried = (0..challenge.fixes.len())
                .filter(|index| !guide.tried.contains(index) || is_right(index));
            untried
                .min_by_key(is_right)
                .into_iter()
                .for_each(|index| self.try_fix(index));
        } else if let Some(challenge) = guide
            .step
            .open
            .as_ref()
            .and_then(|id| self.catalogue.lesson(id))
        {
            self.detour(challenge, 0);
        } else {
            self.leave_step(true);
        }
    }

    pub fn leave_step(&mut self, forward: bool) {
        let Some(guide) = &mut self.guide else { return };
        let wanted = if forward {
            Some(guide.index + 1)
        } else {
            guide.index.checked_sub(1)
        };
        let is_note = guide.step.expects.is_some() && !guide.way_back.is_empty();
        match wanted.filter(|&index| index < guide.lesson.steps.len() && !is_note) {
            Some(index) => {
                let lesson = guide.lesson.clone();
                self.go_to_step(lesson, index);
            }
            None => match guide.way_back.pop() {
                Some((lesson, index)) => {
                    self.go_to_step(lesson, index);
                    if forward && !is_note {
                        self.leave_step(true);
                    }
                }
                None if forward => {
                    self.guide = None;
                    self.deck.pause();
                }
                None => self.enter_step(),
            },
        }
    }

    pub fn reveal(&mut self) {
        self.guide
            .iter_mut()
            .for_each(|guide| guide.revealed = true);
        self.enter_step();
    }

    pub fn accuse(&mut self, stmt: Stmt) {
        if let Some(guide) = self.guide.as_mut().filter(|guide| !guide.found_line()) {
            guide.accused = guide
                .lesson
                .challenge
                .as_ref()
                .map(|challenge| (challenge.lines | challenge.near).contains(stmt));
        }
    }

    pub fn try_fix(&mut self, index: usize) {
        let Some(guide) = &mut self.guide else { return };
        let verdict = guide
            .lesson
            .challenge
            .as_ref()
            .and_then(|challenge| challenge.judge(challenge.fixes.get(index)?).ok());
        if let Some(verdict) = verdict {
            guide.tried.push(index);
            guide.fix = Some((index, verdict));
            self.enter_step();
        }
    }

    /// A number key: a lesson in the list, a fix, or one more hand for a choice.
    pub fn pick_in_lesson(&mut self, index: usize) {
        let Some(guide) = &self.guide else {
            let lesson = super::picker::lessons(&self.catalogue).get(index).cloned();
            return lesson
                .into_iter()
                .for_each(|lesson| self.open_lesson(lesson, 0));
        };
        match &guide.step.ask {
            Some(ask) if index < ask.choices.len() => {
                self.votes.entry(ask.text.clone()).or_default()[index] += 1
            }
            _ if guide.step.task == Some(Task::Fix) => self.try_fix(index),
            _ => {}
        }
    }
}
