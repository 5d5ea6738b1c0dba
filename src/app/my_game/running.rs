//! Keeps the run in line with the program in the document.

use std::rc::Rc;

use super::command::{Layer, Start, Tab};
use super::state::MyGame;
use crate::App;
use crate::work::{OwnCode, Screen};
use base::input::Input;
use course::listing::LineId;
use course::sim::Series;
use course::stage::Turn;
use course::timeline::{Budget, Game, Playback, Role, Run, Stop};
use inspect::debugger::typing::Moved;
use inspect::debugger::{Cast, Play, Sources};
use python::{FaultKind, NoFolder};

/// A replay gets this many slices in one repaint, so that ten seconds of a usual game need only one.
const REPLAY_SLICES: usize = 7;
/// Long enough for him to fall to the ground, or past it.
const FIRST_FRAMES: usize = 60;

fn empty_game() -> Play {
    let mut play = Play::load(Sources::alone("empty.py", ""), Rc::new(NoFolder))
        .expect("an empty file compiles");
    play.finish_step(Input::default());
    play
}

impl App {
    pub fn my_game(&self) -> &MyGame {
        &self.my_game
    }

    pub fn program(&self) -> Option<&OwnCode> {
        match &self.mending {
            Some(mending) => Some(&mending.code),
            None => self.document().program.as_ref(),
        }
    }

    pub fn shows_program(&self) -> bool {
        self.screen == Screen::Game && self.program().is_some()
    }

    /// Keeps the recording for when the user comes back.
    pub(crate) fn leave_my_game(&mut self) {
        if let Some((id, _)) = self
            .my_game
            .compiled
            .take()
            .filter(|_| self.my_game.has_run)
        {
            let start = Start {
                inputs: self.playback.run().inputs().to_vec(),
                frame: self.playback.frame(),
                ..Start::default()
            };
            self.my_game.start.get_or_insert((id, start));
        }
    }

    pub(crate) fn enter_my_game(&mut self) {
        let old = std::mem::take(&mut self.my_game);
        self.my_game = MyGame {
            kits: old.kits,
            start: old.start,
            layers: old.layers,
            reveal: (old.reveal.0 + 1, 1),
            ..MyGame::default()
        };
        self.view = Default::default();
        self.controls = Default::default();
        self.playback = Playback::new(Run::unplayed(Box::new(empty_game())));
        self.playback.pause();
        let Some(program) = self.program().cloned() else {
            return;
        };
        self.my_game.file = program.main.clone();
        self.my_game.compiled = Some((program.id, Sources::default()));
        self.find_files();
        self.follow_program();
    }

    /// Compiles the text if it has changed, unless it is still being typed.
    pub(crate) fn follow_program(&mut self) {
        let wanted = self
            .program()
            .map(|program| (program.id, program.sources()));
        let compiled = self.my_game.compiled.as_ref();
        if wanted.as_ref().map(|(id, _)| id) != compiled.map(|(id, _)| id) {
            self.leave_my_game();
            return self.enter_my_game();
        }
        let Some((id, sources)) =
            wanted.filter(|wanted| Some(wanted) != compiled && self.my_game.replay_at.is_none())
        else {
            return;
        };
        if !sources.files.contains_key(&self.my_game.file) {
            self.my_game.file = sources.main.clone();
        }
        self.my_game.compiled = Some((id, sources.clone()));
        self.my_game.marks.clear();
        self.find_sliders();
        let folder = self.folder_of(id);
        self.my_game.starting = None;
        match Play::load(sources, folder) {
            Ok(play) => self.my_game.starting = Some((play, self.my_game.has_run)),
            Err(fault) => self.note_mistake(*fault),
        }
        self.start_on();
    }

    fn note_mistake(&mut self, fault: python::Fault) {
        let is_known = self
            .program()
            .is_some_and(|program| program.files.contains_key(&fault.file));
        if is_known && !self.my_game.is_typing {
            self.my_game.show_line(&fault.file, fault.line);
        }
        self.my_game.mistake = Some(fault);
    }

    /// Runs a slice of the top level, and shows the program once that is done.
    fn start_on(&mut self) {
        let Some((mut play, is_replay)) = self.my_game.starting.take() else {
            return;
        };
        if (0..REPLAY_SLICES)
            .all(|_| Game::step(&mut play, Input::default(), &mut { Budget::SLICE }).is_pending())
        {
            self.my_game.starting = Some((play, is_replay));
            return;
        }
        if let Some(fault) = play.fault().filter(|fault| fault.kind == FaultKind::Syntax) {
            return self.note_mistake(fault.clone());
        }
        self.my_game.mistake = None;
        self.my_game.has_run = true;
        self.forget_questions();
        if self.my_game.cast.player.is_none() {
            self.cast(&play);
        }
        if is_replay {
            self.replay(play)
        } else {
            self.begin(play)
        }
        self.catch_up_program();
    }

    fn cast(&mut self, play: &Play) {
        let cast = Cast::of(play);
        if self.view.plot.is_empty() {
            self.view
                .plot
                .extend(cast.falling_speed.as_deref().map(Series::at_path));
        }
        self.my_game.followed = self.my_game.followed.take().or(cast.player.clone());
        self.my_game.cast = cast;
    }

    fn begin(&mut self, play: Play) {
        let sources = play.sources();
        let update = sources.files[&sources.main]
            .lines()
            .position(|line| line.starts_with("def update("));
        let main = sources.main.clone();
        self.my_game
            .show_line(&main, update.map_or(1, |index| index + 1));
        let id = self.program().map(|program| program.id);
        let start = self
            .my_game
            .start
            .take()
            .filter(|(wanted, _)| Some(*wanted) == id);
        self.playback = Playback::new(Run::unplayed(Box::new(play)));
        self.show_start(start.map(|(_, start)| start).unwrap_or_default());
    }

    pub(crate) fn show_start(&mut self, start: Start) {
        let mut run = Run::new(self.playback.run().restarted(), start.inputs, Vec::new());
        run.extend_to(start.frame);
        self.playback = Playback::new(run);
        self.playback.track(self.program_series());
        self.forget_questions();
        self.my_game.cut_short = None;
        if start.plays_there {
            self.playback.stop = Some(Stop {
                frame: start.frame,
                line: None,
            });
            self.playback.start();
        } else if start.frame > 0 || start.step.is_some() {
            self.playback.seek_line(start.frame, start.step);
        } else {
            self.playback.play();
        }
        if let Some((file, line)) = start.marks.first() {
            self.my_game.show_line(file, *line);
        }
        self.my_game.marks = start.marks;
    }

    /// The same keys to the same frame, with the run so far as a ghost.
    fn replay(&mut self, play: Play) {
        let earlier = self.playback.run().furthest().scene().own().cloned();
        if let Some(earlier) = &earlier {
            let follow = |id: &LineId| {
                let &LineId::Own { file, line } = id else {
                    return None;
                };
                let name = earlier.sources().name(file);
                let moved = Moved::between(
                    earlier.sources().text(file),
                    play.sources().files.get(name)?,
                );
                Some(LineId::Own {
                    file: play.sources().index_of(name)?,
                    line: moved.line(line)?,
                })
            };
            self.playback.breakpoints = self
                .playback
                .breakpoints
                .iter()
                .filter_map(follow)
                .collect();
        }
        let frame = self.playback.frame();
        let wanted = self
            .my_game
            .cut_short
            .take()
            .filter(|(crash, _)| *crash == frame)
            .map_or(frame, |(_, wanted)| wanted);
        self.playback.stop = None;
        self.playback.replay_on(Box::new(play));
        self.playback.go_to(wanted);
        if self
            .playback
            .other(Role::Earlier)
            .is_some_and(|ghost| ghost.run.furthest().fault().is_some())
        {
            self.playback.remove_others(Role::Earlier);
        }
        self.show_a_turn_from_the_start();
    }

    /// A game that ran untouched while its pupil typed is long past what the new lines do, such as the first fall.
    fn show_a_turn_from_the_start(&mut self) {
        let mut inputs = self.playback.run().inputs().iter();
        if !self.is_typing_turn() || inputs.any(|input| !input.keys.is_empty()) {
            return;
        }
        if self.turn().is_some_and(Turn::prints) {
            self.my_game.tab = Tab::Console;
        }
        self.playback.remove_others(Role::Earlier);
        self.playback.go_to(0);
        self.playback.stop = Some(Stop {
            frame: FIRST_FRAMES,
            line: None,
        });
        self.playback.start();
    }

    fn catch_up_program(&mut self) {
        self.playback.track(self.program_series());
        for _ in 1..REPLAY_SLICES {
            if self.playback.is_stale() {
                self.playback.catch_up();
            }
        }
        let frame = self.playback.frame();
        let ended = self
            .playback
            .run()
            .furthest()
            .scene()
            .own()
            .filter(|play| play.has_ended());
        if let Some(end) = ended.map(Play::frame).filter(|&end| end < frame) {
            self.my_game.cut_short = Some((end, frame));
            self.playback.seek(end);
        }
    }

    /// What the plot, the trail and the arrow are drawn from.
    pub(crate) fn program_series(&self) -> Vec<Series> {
        let state = &self.my_game;
        let has_path = state.followed == state.cast.player
            || !state.layers.is_disjoint(Layer::Trail | Layer::Arrow);
        self.view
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
        let path = self.my_game.followed.as_ref()?;
        Some(["x", "y"].map(|axis| Series::at_path(&format!("{path}.{axis}"))))
    }

    /// Does a slice of each of this screen's jobs.
    pub(crate) fn update_my_game(&mut self) {
        if self.screen != Screen::Game {
            return;
        }
        if self.host.files_changed() {
            self.read_files_again();
        }
        if self
            .my_game
            .replay_at
            .take_if(|due| *due <= self.now)
            .is_some()
        {
            self.history_mut().close();
            self.follow_program();
        }
        self.start_on();
        if self.my_game.has_run {
            self.catch_up_program();
            self.answer_on();
            self.look();
        }
    }

    /// When `update_my_game` next has something to do.
    pub(crate) fn my_game_due(&self) -> Option<f64> {
        let is_busy = self.my_game.starting.is_some() || self.my_game.search.is_some();
        if is_busy {
            Some(self.now)
        } else {
            self.my_game.replay_at
        }
        .filter(|_| self.screen == Screen::Game)
    }
}
