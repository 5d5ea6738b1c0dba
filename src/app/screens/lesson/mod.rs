//! The lesson player, which plays challenges too.

mod answers;
pub mod guide;
mod numbers;
mod paging;
mod timer;
pub mod view;
mod what_if;
mod your_turn;

use course::listing::LineId;
use course::sim::{Knob, Setup};
use course::stage::{Task, print};

use self::guide::Guide;
use self::timer::Timer;
use super::AnyScreen;
use crate::desk::view::Panels;
use crate::desk::viewer::Viewer;
use crate::desk::{Desk, Gesture};
use crate::work::link::Link;
use crate::work::{Changes, Topic};
use crate::{Showing, Workbench};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonCommand {
    ListLessons,
    OpenLesson(String, usize),
    GoToStep(usize),
    /// To a step of another lesson, with a way back.
    Detour(String, usize),
    Choose(usize),
    SetHands(usize, u32),
    ToggleCounting,
    ClearCounts,
    TryFix(usize),
    PrintQuestions,
}

/// What can be asked for in a "Your turn" step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TurnCommand {
    /// Opens the editor on the pupil's game, or with none on the course's code so far.
    Type,
    StartFromCourse,
    StopTyping,
    StartOrStopTimer,
    AddMinute,
    ResetTimer,
}

impl LessonCommand {
    /// It leads to a step or to the list, from any screen.
    pub(crate) fn needs_screen(&self) -> bool {
        use LessonCommand::*;
        matches!(
            self,
            ListLessons | OpenLesson(..) | GoToStep(_) | Detour(..)
        )
    }
}

#[derive(Default)]
pub struct LessonScreen {
    /// None in the list of lessons.
    pub guide: Option<Guide>,
    /// A pupil who works alone fixes a challenge, or takes a turn, in an editor under the step's card.
    editor: Option<Workbench>,
    pub counting_hands: bool,
    timer: Option<Timer>,
    /// A challenge's id, and the line that was found or shown in it, counting from 0.
    found: Option<(String, usize)>,
}

impl LessonScreen {
    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    pub(crate) fn carry_out(&mut self, desk: &mut Desk, command: LessonCommand) -> Result<(), String> {
        use LessonCommand::*;
        match command {
            ListLessons => self.list_lessons(desk),
            OpenLesson(id, index) => self.open_lesson(desk, &id, index),
            GoToStep(index) => self.go_to_step(desk, None, index),
            Detour(id, index) => self.detour(desk, &id, index),
            Choose(index) => self.choose(desk, index),
            SetHands(index, count) => self.set_hands(desk, index, count),
            ClearCounts => self.clear_counts(desk),
            ToggleCounting => self.counting_hands ^= true,
            TryFix(index) => self.try_fix(desk, index),
            PrintQuestions => self.print_questions(desk)?,
        }
        Ok(())
    }

    fn print_questions(&self, desk: &mut Desk) -> Result<(), String> {
        match &self.guide {
            Some(guide) => desk.save_file("questions.html", print::questions(&guide.lesson)?),
            None => Ok(()),
        }
    }

    /// The lesson, while its own run is on show and not the editor's.
    fn demonstration(&self) -> Option<&Guide> {
        self.guide.as_ref().filter(|_| self.editor.is_none())
    }

    fn editor_for_step(&mut self, desk: &mut Desk) -> Result<Option<Workbench>, String> {
        let Some(guide) = &mut self.guide else {
            return Ok(None);
        };
        let is_alone = !desk.layout.projector;
        guide.is_typing &= is_alone && desk.game().is_some();
        match &guide.step.turn {
            Some(turn) if guide.is_typing => {
                Ok(Some(Workbench::for_turn(turn, &guide.step.demo.stage)))
            }
            _ if is_alone && guide.step.task == Some(Task::Fix) => {
                let found = self.found.as_ref().filter(|(id, _)| *id == guide.lesson.id);
                Workbench::for_challenge(desk, &guide.lesson, found.map(|(_, line)| *line))
            }
            _ => Ok(None),
        }
    }

    /// The step's setup, with the map that the work keeps for it.
    fn kept_setup(guide: &Guide, desk: &Desk) -> Setup {
        let kept = guide
            .map_key()
            .and_then(|key| desk.basics().lesson_maps.get(&key));
        let usual = &guide.demo().setup;
        kept.map_or_else(|| usual.clone(), |kept| kept.applied_to(usual))
    }

    /// However the run on show differs from the step's.
    fn take_as_what_if(&mut self, desk: &Desk) {
        if let Some(guide) = &mut self.guide {
            guide.what_if = Changes::between(&Self::kept_setup(guide, desk), &desk.viewer.setup);
        }
    }

    /// Whether a link to this step would cover a map that the user has painted there.
    pub(crate) fn would_hide_map(guide: &Guide, desk: &Desk, link: &Link) -> bool {
        let kept = Self::kept_setup(guide, desk);
        let mut linked = link.run.iter().map(|run| run.last_setup());
        kept != guide.demo().setup
            && linked.any(|linked| (&linked.maze, linked.start) != (&kept.maze, kept.start))
    }

    /// Shows a link's run in the open step. Nothing of it is saved.
    pub(crate) fn show_link(&mut self, desk: &mut Desk, link: &Link) -> Result<(), String> {
        let guide = self
            .demonstration()
            .filter(|guide| guide.demo().code.is_none());
        let Some((guide, run)) = guide.zip(link.run.as_ref()) else {
            return Ok(());
        };
        let setup = run.last_setup();
        let what_if = Changes::between(&Self::kept_setup(guide, desk), &setup);
        self.guide
            .iter_mut()
            .for_each(|guide| guide.what_if = what_if.clone());
        self.follow_work(desk);
        desk.show_moment(link)
    }

    /// A fix and a turn are done in one way at the projector, and in another alone.
    pub(crate) fn suit_projector(&mut self, desk: &mut Desk) {
        let differs =
            |guide: &&Guide| guide.step.task == Some(Task::Fix) || guide.step.turn.is_some();
        if let Some(guide) = self.guide.as_ref().filter(differs) {
            self.go_to_step(desk, None, guide.index);
        }
    }
}

impl AnyScreen for LessonScreen {
    fn enter(&mut self, desk: &mut Desk) {
        self.leave(desk);
        let key = self.guide.as_ref().map(Guide::key);
        desk.work
            .amend_basics(|basics| basics.record.seen.extend(key));
        self.editor = self.editor_for_step(desk).unwrap_or_else(|message| {
            desk.report(Err(message));
            None
        });
        match &mut self.editor {
            Some(editor) => editor.enter(desk),
            None => {
                desk.begin(Panels::Lesson);
                self.enter_step(desk);
            }
        }
    }

    fn leave(&mut self, desk: &mut Desk) {
        if let Some(mut editor) = self.editor.take() {
            editor.leave(desk);
        }
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        if let Some(editor) = &self.editor {
            return editor.showing(desk);
        }
        let guide = self.guide.as_ref();
        Showing {
            guide,
            has_run: guide.is_some_and(Guide::shows_run),
            has_switches: guide
                .is_none_or(|guide| guide.challenge().is_none() && guide.demo().code.is_none()),
            resets: Some("Step"),
            ..Showing::of(desk)
        }
    }

    fn topics(&self, desk: &Desk) -> Vec<Topic> {
        match &self.editor {
            Some(editor) => editor.topics(desk),
            None => Vec::from_iter(
                self.guide
                    .as_ref()
                    .map(|guide| Topic::LessonMap(guide.key())),
            ),
        }
    }

    fn wanted_setup(&self, desk: &Desk) -> Setup {
        match self.demonstration() {
            Some(guide) => guide.what_if.applied_to(&Self::kept_setup(guide, desk)),
            None => desk.viewer.setup.clone(),
        }
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        match &mut self.editor {
            Some(editor) if editor.program(desk).is_none() => self.enter(desk),
            Some(editor) => editor.follow_work(desk),
            None => {
                let wanted = self.wanted_setup(desk);
                if let Some(guide) = self.guide.as_ref().filter(|_| wanted != desk.viewer.setup) {
                    guide.prepare_for(&wanted, &mut desk.viewer);
                }
                desk.viewer.follow(wanted, false);
            }
        }
    }

    /// A painted map is the user's work. Anything else is a what-if.
    fn keep_setup(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        // A program has numbers of its own.
        let is_course = |guide: &&mut Guide| self.editor.is_none() && guide.demo().code.is_none();
        let Some(guide) = self.guide.as_mut().filter(is_course) else {
            return Ok(());
        };
        guide.what_if = Changes::between(&guide.demo().setup, &setup);
        let Some(key) = guide.map_key() else {
            return Ok(());
        };
        let map = Changes {
            map: guide.what_if.map.take(),
            start: guide.what_if.start.take(),
            ..Changes::default()
        };
        desk.edit_basics(Topic::LessonMap(guide.key()), label, gesture, |basics| {
            basics.set_lesson_map(&key, map)
        })
    }

    fn reset(&mut self, desk: &mut Desk) -> Result<(), String> {
        if let Some(editor) = &mut self.editor {
            return editor.start_challenge_again(desk);
        }
        let usual = self.showing(desk).usual_setup().clone();
        self.keep_setup(desk, "Reset", Gesture::Click, usual)
    }

    fn take_back(&mut self, desk: &mut Desk, viewer: Viewer) {
        desk.viewer = viewer;
        self.take_as_what_if(desk);
    }

    /// A step starts again from its beginning.
    fn restart(&mut self, desk: &mut Desk) {
        if self.editor.is_some() {
            return desk.viewer.restart();
        }
        desk.layout.sliders &= !desk.layout.projector;
        self.enter_step(desk);
    }

    /// A lesson in the list, a fix, or a choice.
    fn pick_number(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        if self.guide.is_some() {
            self.choose(desk, index);
            self.try_fix(desk, index);
        } else if let Some(lesson) = self.view(desk).lessons().get(index) {
            self.open_lesson(desk, &lesson.id, 0);
        }
        Ok(())
    }

    fn click_line(&mut self, desk: &mut Desk, id: LineId) {
        match (self.demonstration().is_some_and(Guide::is_hunting), id) {
            (true, LineId::Number(line)) => self.accuse(desk, line),
            (true, _) => {}
            (false, _) => desk.viewer.toggle_breakpoint(id),
        }
    }

    fn may_have_box_for(&self, desk: &Desk, knob: Knob) -> bool {
        let has_sliders = |guide: &Guide| {
            guide.shows_run() && guide.demo().code.is_none() && guide.step.turn.is_none()
        };
        let has_box =
            self.guide.as_ref().is_some_and(has_sliders) && desk.viewer.setup.has(knob.feature());
        self.editor.is_some() || has_box
    }

    fn workbench(&mut self) -> Option<&mut Workbench> {
        self.editor.as_mut()
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        match &mut self.editor {
            Some(editor) => editor.update(desk, seconds),
            None => desk.play_on(seconds),
        }
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        let timer = self.timer_of_step().and_then(|timer| timer.due(desk.now));
        let editor = self.editor.as_ref().and_then(|editor| editor.due(desk));
        timer.into_iter().chain(editor).reduce(f64::min)
    }
}
