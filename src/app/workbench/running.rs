//! Keeps the run in line with the program in the work.

use std::rc::Rc;

use super::command::{Start, Tab};
use super::state::{Errand, Workbench};
use crate::desk::Desk;
use crate::desk::view::{Panels, View};
use crate::work::{GameFolder, Id, ThingKind, Topic};
use base::diff::Diff;
use base::input::Input;
use course::listing::LineId;
use course::sim::Series;
use course::stage::Overlay;
use course::timeline::{Budget, Game, Playback, Role, Run, Stop, new_game};
use inspect::debugger::{Play, Protagonist, Sources};
use python::{FaultKind, Folder, NoFolder};

/// A replay gets this many slices in one repaint, so that ten seconds of a usual game need only one.
const REPLAY_SLICES: usize = 7;
/// Long enough for him to fall to the ground, or past it.
const FIRST_FRAMES: usize = 60;
/// The most time that passes for an experiment between two repaints.
const LONGEST_TICK: f64 = 0.1;

fn empty_game() -> Play {
    let mut play = Play::load(Sources::alone("empty.py", ""), Rc::new(NoFolder))
        .expect("an empty file compiles");
    play.finish_step(Input::default());
    play
}

impl Workbench {
    pub(crate) fn program<'a>(&'a self, desk: &'a Desk) -> Option<&'a GameFolder> {
        match self.mending() {
            Some(mending) => Some(&mending.code),
            None => desk.game(),
        }
    }

    /// A challenge's is the default one, which no thing has.
    pub(crate) fn program_id(&self, desk: &Desk) -> Option<Id> {
        self.mending()
            .map(|_| Id::default())
            .or(desk.id_of(ThingKind::Game))
    }

    pub(crate) fn topics(&self, desk: &Desk) -> Vec<Topic> {
        let challenge = self
            .mending()
            .map(|mending| Topic::Challenge(mending.challenge.clone()));
        Vec::from_iter(challenge.or(desk.topic_of(ThingKind::Game)))
    }

    /// What the program may read.
    pub(crate) fn folder(&self) -> Option<Rc<dyn Folder>> {
        self.folder.as_ref().map(|(folder, _)| folder.clone())
    }

    /// When its pictures or data have changed, it is compiled and checked again.
    fn follow_files(&mut self, desk: &mut Desk) {
        let Some(files) = self.program(desk).map(|program| &program.files) else {
            return;
        };
        if self
            .folder
            .as_ref()
            .is_some_and(|(_, known)| known == files)
        {
            return;
        }
        let files = files.clone();
        if self.folder.take().is_some() {
            self.checklist.withdraw();
            self.withdraw_answers();
        }
        let game = self.program(desk).cloned().unwrap_or_default();
        self.folder = self.seen(desk, &game).map(|folder| (folder, files));
        self.compiled
            .iter_mut()
            .for_each(|(_, sources)| *sources = Sources::default());
    }

    /// Though its text is the same.
    pub(super) fn compile_again(&mut self, desk: &mut Desk) {
        self.checklist.withdraw();
        self.compiled
            .iter_mut()
            .for_each(|(_, sources)| *sources = Sources::default());
        self.follow_program(desk);
    }

    pub(crate) fn leave(&mut self, desk: &mut Desk) {
        self.keep_recording(desk);
        self.overlays = Some(desk.viewer.view.show);
        // The list of lessons loads no game of its own.
        desk.viewer.playback = Playback::new(Run::unplayed(new_game(&desk.viewer.setup)));
        desk.viewer.view = Default::default();
    }

    pub(crate) fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Editor);
        (self.checklist.replay, self.questions.pointing) = (None, None);
        self.open_program(desk);
    }

    pub(crate) fn follow_work(&mut self, desk: &mut Desk) {
        if let Errand::Challenge(mending) = &mut self.job {
            mending.follow(desk);
        }
        self.withdraw_stale_verdict(desk);
        self.follow_program(desk);
    }

    /// Keeps the recording for when the user comes back.
    fn keep_recording(&mut self, desk: &mut Desk) {
        if let Some((id, _)) = self.compiled.take().filter(|_| self.has_run) {
            desk.recordings.entry(id).or_insert_with(|| Start {
                replies: self.replies(),
                ..Start::of(&desk.viewer.playback)
            });
        }
    }

    fn open_program(&mut self, desk: &mut Desk) {
        let old = std::mem::take(self);
        *self = Self {
            job: old.job,
            checklist: old.checklist,
            questions: old.questions,
            updated: desk.now,
            reveal: (old.reveal.0 + 1, 1),
            ..Self::default()
        };
        desk.viewer.view = View {
            show: old.overlays.unwrap_or(Overlay::Probes.into()),
            ..View::default()
        };
        desk.viewer.controls = Default::default();
        desk.viewer.playback = Playback::new(Run::unplayed(Box::new(empty_game())));
        desk.viewer.playback.pause();
        let Some((id, main)) = self
            .program_id(desk)
            .zip(self.program(desk).map(|program| program.main.clone()))
        else {
            return;
        };
        self.file = main;
        self.replies.replace(
            desk.recordings
                .get(&id)
                .map(|start| start.replies.clone())
                .unwrap_or_default(),
        );
        self.compiled = Some((id, Sources::default()));
        self.recall_goal(desk);
        self.find_files(desk);
        self.follow_program(desk);
        if let Errand::Turn {
            first_place: Some(place),
            ..
        } = &self.job
            && let Some(program) = self.program(desk)
            && let Some(index) = program
                .text(&self.file)
                .lines()
                .position(|line| line == place)
        {
            self.show_line(&self.file.clone(), index + 1);
        }
    }

    /// Compiles the text if it has changed, unless it is still being typed.
    pub(crate) fn follow_program(&mut self, desk: &mut Desk) {
        if self.program_id(desk) != self.compiled.as_ref().map(|(id, _)| *id) {
            self.keep_recording(desk);
            self.overlays = Some(desk.viewer.view.show);
            return self.open_program(desk);
        }
        self.follow_files(desk);
        let wanted = self
            .program_id(desk)
            .zip(self.program(desk).map(GameFolder::sources));
        let is_due =
            |wanted: &_| Some(wanted) != self.compiled.as_ref() && self.replay_at.is_none();
        let Some(((id, sources), folder)) = wanted.filter(is_due).zip(self.folder()) else {
            return;
        };
        if !sources.files.contains_key(&self.file) {
            self.file = sources.main.clone();
        }
        self.compiled = Some((id, sources.clone()));
        self.marks.clear();
        self.find_sliders(desk);
        self.starting = None;
        match Play::load(sources, folder) {
            Ok(play) => self.starting = Some((play, self.has_run)),
            Err(fault) => self.note_mistake(desk, *fault),
        }
        self.start_on(desk);
    }

    fn note_mistake(&mut self, desk: &mut Desk, fault: python::Fault) {
        let is_known = self
            .program(desk)
            .is_some_and(|program| program.code.contains_key(&fault.file));
        if is_known && !self.is_typing && !self.shows_folder {
            self.show_line(&fault.file, fault.line);
        }
        self.mistake = Some(fault);
    }

    /// Runs a slice of the top level, and shows the program once that is done.
    fn start_on(&mut self, desk: &mut Desk) {
        let Some((mut play, is_replay)) = self.starting.take() else {
            return;
        };
        if (0..REPLAY_SLICES)
            .all(|_| Game::step(&mut play, Input::default(), &mut { Budget::SLICE }).is_pending())
        {
            self.starting = Some((play, is_replay));
            return;
        }
        if let Some(fault) = play.fault().filter(|fault| fault.kind == FaultKind::Syntax) {
            return self.note_mistake(desk, fault.clone());
        }
        self.mistake = None;
        self.has_run = true;
        self.forget_questions();
        self.forget_renamed(&play);
        if self.cast.player.is_none() {
            self.cast(desk, &play);
        }
        if is_replay {
            self.replay(desk, play)
        } else {
            self.begin(desk, play)
        }
        self.catch_up_program(desk);
    }

    /// A top level that crashed may only not have got as far as the name.
    fn forget_renamed(&mut self, start: &Play) {
        let is_gone = |path: &mut String| {
            let variable = path.split(['.', '[']).next().unwrap_or_default();
            start.fault().is_none() && start.game().global(variable).is_none()
        };
        self.cast.player.take_if(is_gone);
        self.followed.take_if(is_gone);
    }

    fn cast(&mut self, desk: &mut Desk, play: &Play) {
        let cast = Protagonist::of(play);
        if desk.viewer.view.plot.is_empty() {
            desk.viewer
                .view
                .plot
                .extend(cast.falling_speed.as_deref().map(Series::at_path));
        }
        self.followed = self.followed.take().or(cast.player.clone());
        self.cast = cast;
    }

    fn begin(&mut self, desk: &mut Desk, play: Play) {
        let sources = play.sources();
        let update = sources.files[&sources.main]
            .lines()
            .position(|line| line.starts_with("def update("));
        let main = sources.main.clone();
        if !self.shows_folder {
            self.show_line(&main, update.map_or(1, |index| index + 1));
        }
        let start = self
            .program_id(desk)
            .and_then(|id| desk.recordings.remove(&id));
        desk.viewer.playback = Playback::new(Run::unplayed(Box::new(play)));
        self.show_start(desk, start.unwrap_or_default());
    }

    pub(crate) fn show_start(&mut self, desk: &mut Desk, start: Start) {
        let mut run = Run::new(
            desk.viewer.playback.run().restarted(),
            start.inputs,
            Vec::new(),
        );
        run.extend_to(start.frame);
        desk.viewer.playback = Playback::new(run);
        desk.viewer.playback.track(self.program_series(desk));
        self.forget_questions();
        self.cut_short = None;
        if start.plays_there {
            desk.viewer.playback.stop = Some(Stop {
                frame: start.frame,
                line: None,
            });
            desk.viewer.playback.start();
        } else if start.frame > 0 || start.step.is_some() {
            desk.viewer.playback.seek_line(start.frame, start.step);
        } else {
            desk.viewer.playback.play();
        }
        if let Some((file, line)) = start.marks.first() {
            self.show_line(file, *line);
        }
        self.marks = start.marks;
    }

    /// The same keys to the same frame, with the run so far as a ghost.
    fn replay(&mut self, desk: &mut Desk, play: Play) {
        let earlier = desk
            .viewer
            .playback
            .run()
            .furthest()
            .scene()
            .program()
            .cloned();
        if let Some(earlier) = &earlier {
            let follow = |id: &LineId| {
                let &LineId::Source { file, line } = id else {
                    return None;
                };
                let name = earlier.sources().name(file);
                let moved = Diff::between(
                    earlier.sources().text(file),
                    play.sources().files.get(name)?,
                );
                Some(LineId::Source {
                    file: play.sources().index_of(name)?,
                    line: moved.line(line)?,
                })
            };
            desk.viewer.playback.breakpoints = desk
                .viewer
                .playback
                .breakpoints
                .iter()
                .filter_map(follow)
                .collect();
        }
        let frame = desk.viewer.playback.frame();
        let wanted = self
            .cut_short
            .take()
            .filter(|(crash, _)| *crash == frame)
            .map_or(frame, |(_, wanted)| wanted);
        desk.viewer.playback.stop = None;
        desk.viewer.playback.replay_on(Box::new(play));
        desk.viewer.playback.go_to(wanted);
        if desk
            .viewer
            .playback
            .other(Role::Earlier)
            .is_some_and(|ghost| ghost.run.furthest().fault().is_some())
        {
            desk.viewer.playback.remove_others(Role::Earlier);
        }
        self.show_a_turn_from_the_start(desk);
    }

    /// A game that ran untouched while its pupil typed is long past what the new lines do, such as the first fall.
    fn show_a_turn_from_the_start(&mut self, desk: &mut Desk) {
        let mut inputs = desk.viewer.playback.run().inputs().iter();
        let Errand::Turn { prints, .. } = self.job else {
            return;
        };
        if inputs.any(|input| !input.keys.is_empty()) {
            return;
        }
        if prints {
            self.tab = Tab::Console;
        }
        desk.viewer.playback.remove_others(Role::Earlier);
        desk.viewer.playback.go_to(0);
        desk.viewer.playback.stop = Some(Stop {
            frame: FIRST_FRAMES,
            line: None,
        });
        desk.viewer.playback.start();
    }

    fn catch_up_program(&mut self, desk: &mut Desk) {
        desk.viewer.playback.track(self.program_series(desk));
        for _ in 1..REPLAY_SLICES {
            if desk.viewer.playback.is_stale() {
                desk.viewer.playback.catch_up();
            }
        }
        let frame = desk.viewer.playback.frame();
        let ended = desk
            .viewer
            .playback
            .run()
            .furthest()
            .scene()
            .program()
            .filter(|play| play.has_ended());
        if let Some(end) = ended.map(Play::frame).filter(|&end| end < frame) {
            self.cut_short = Some((end, frame));
            desk.viewer.playback.seek(end);
        }
    }

    /// What the plot, the trail and the arrow are drawn from.
    pub(crate) fn program_series(&self, desk: &Desk) -> Vec<Series> {
        let has_path = self.followed == self.cast.player
            || !desk
                .viewer
                .view
                .show
                .is_disjoint(Overlay::Trail | Overlay::Arrows);
        desk.viewer
            .view
            .plot
            .iter()
            .copied()
            .chain(
                self.followed_place()
                    .filter(|_| has_path)
                    .into_iter()
                    .flatten(),
            )
            .collect()
    }

    /// The x and y of the Actor that is followed.
    pub fn followed_place(&self) -> Option<[Series; 2]> {
        let path = self.followed.as_ref()?;
        Some(["x", "y"].map(|axis| Series::at_path(&format!("{path}.{axis}"))))
    }

    /// Plays the game on, and does a slice of each long job.
    pub(crate) fn update(&mut self, desk: &mut Desk, seconds: f64) {
        let elapsed = desk.now - std::mem::replace(&mut self.updated, desk.now);
        desk.viewer.playback.track(self.program_series(desk));
        if !desk.layout.blank {
            desk.viewer
                .playback
                .tick(seconds, &mut desk.viewer.controls);
        }
        if desk.host.files_changed() {
            self.read_files_again(desk);
        }
        if self.replay_at.take_if(|due| *due <= desk.now).is_some() {
            desk.work.history.close();
            self.follow_program(desk);
        }
        if self.folder.is_none() {
            self.follow_program(desk);
        }
        if let Some(game) = self.program(desk).filter(|_| self.shows_folder) {
            let files = Vec::from_iter(game.files.values().copied());
            desk.work.files.fetch(desk.host.storage(), files);
        }
        self.start_on(desk);
        if self.has_run {
            self.catch_up_program(desk);
            self.forget_unused_replies(desk);
            self.answer_on(desk);
            self.look(desk);
        }
        self.check_on(desk, elapsed.min(LONGEST_TICK));
        self.answer_questions(desk);
    }

    /// When `update` next has something to do.
    pub(crate) fn due(&self, desk: &Desk) -> Option<f64> {
        let is_busy = self.starting.is_some()
            || self.search.is_some()
            || self.is_checking(desk)
            || self.is_answering(desk);
        is_busy.then_some(desk.now).or(self.replay_at)
    }
}
