//! The playhead on a run, and the runs beside it.

use std::cell::OnceCell;

use super::clock::Clock;
use super::compare::{Aligned, align};
use super::course::restarted_with;
use super::{AnyGame, Budget, Events, Game, LineRun, MOST_FRAMES, OtherRun, Pace, Role, Run};
use crate::listing::LineId;
use crate::sim::{Edit, Series};

/// A rewritten run goes on at least this far, so that its future can be seen to bend.
const FUTURE_FRAMES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Paused,
    /// Stopped by itself and not by the user, so a game key starts it again.
    Waiting,
    Playing,
    /// Playing an endless fall over and over.
    Looping {
        from: usize,
    },
}

/// Where a demonstration pauses by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub frame: usize,
    /// A line inside that frame, and the skeleton it must be about.
    pub line: Option<(LineId, Option<usize>)>,
}

/// A place inside a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Inside {
    Index(usize),
    /// The first run of this line for this actor, if it runs.
    Named(LineId, Option<usize>),
    /// A place in the merged order of this run's and its partner's lines.
    Between(Aligned),
}

pub struct Playback {
    pub(super) run: Run,
    pub(super) others: Vec<OtherRun>,
    pub(super) state: State,
    /// The moment that is asked for. The one on show lags behind while a replay catches up.
    pub(super) frame: usize,
    inside: Option<Inside>,
    shown: Shown,
    /// The run with all its dated settings, at frame 0.
    latest: AnyGame,
    tracked: Vec<Series>,
    /// A drag is under way, and the earlier run is already kept.
    mid_gesture: bool,
    pub(super) falling_frames: usize,
    /// The playhead has stepped on, and the new frame has yet to be checked for reasons to pause.
    pub(super) unchecked: bool,
    pub(super) clock: Clock,
    pub stop: Option<Stop>,
    pub speed: f64,
    pub pause_when: Events,
    pub breakpoints: Vec<LineId>,
}

struct Shown {
    game: AnyGame,
    line: Option<usize>,
    /// Traced only when somebody asks.
    lines: OnceCell<Vec<LineRun>>,
    is_stale: bool,
    count: u64,
}

impl Playback {
    pub fn new(run: Run) -> Self {
        Self {
            shown: Shown {
                game: run.game_at(0),
                line: None,
                lines: OnceCell::new(),
                is_stale: false,
                count: 0,
            },
            latest: run.restarted(),
            run,
            others: Vec::new(),
            state: State::Waiting,
            frame: 0,
            inside: None,
            tracked: Vec::new(),
            mid_gesture: false,
            falling_frames: 0,
            unchecked: false,
            clock: Clock::default(),
            stop: None,
            speed: 1.0,
            pause_when: Events::new(),
            breakpoints: Vec::new(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The place of the current line among `lines`.
    pub fn line(&self) -> Option<usize> {
        self.shown.line
    }

    /// Every line of this frame.
    pub fn lines(&self) -> &[LineRun] {
        self.shown.lines.get_or_init(|| {
            if self.shown.is_stale {
                Vec::new()
            } else {
                self.run.lines(self.frame)
            }
        })
    }

    pub fn current_line(&self) -> Option<&LineRun> {
        let index = self.line()?;
        self.lines().get(index)
    }

    pub fn lines_so_far(&self) -> &[LineRun] {
        let lines = self.lines();
        self.line()
            .and_then(|line| lines.get(..=line))
            .unwrap_or(lines)
    }

    /// The game at this very moment, which may be inside a frame.
    pub fn game(&self) -> &dyn Game {
        &*self.shown.game
    }

    /// A new game with the settings as they were last made, wherever the playhead is.
    pub fn latest(&self) -> &dyn Game {
        &*self.latest
    }

    pub fn others(&self) -> &[OtherRun] {
        &self.others
    }

    pub fn other(&self, role: Role) -> Option<&OtherRun> {
        self.others.iter().find(|other| other.role == role)
    }

    /// The one other run to stand beside this one, and to look for differences from.
    pub fn partner(&self) -> Option<&OtherRun> {
        [Role::Versus, Role::Pinned, Role::Earlier]
            .into_iter()
            .find_map(|role| self.other(role))
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.state, State::Playing | State::Looping { .. })
    }

    /// Whether some run still has recorded frames to play.
    pub fn is_catching_up(&self) -> bool {
        !self.run.is_finished() || self.others.iter().any(|other| !other.run.is_finished())
    }

    /// Whether the screen will change with no further input.
    pub fn is_moving(&self) -> bool {
        let awaits_press =
            self.game().pace() == Pace::Presses && self.frame == self.run.last_frame();
        self.is_catching_up() || self.is_playing() && !awaits_press
    }

    /// Goes up whenever the game on show is replaced.
    pub fn showings(&self) -> u64 {
        self.shown.count
    }

    pub fn is_full(&self) -> bool {
        self.frame >= MOST_FRAMES
    }

    /// Whether the game on show is from before the latest seek or change.
    pub fn is_stale(&self) -> bool {
        self.shown.is_stale
    }

    /// The last frame that may be shown: a demonstration does not give its ending away.
    pub fn horizon(&self) -> usize {
        if self.stop.is_some() {
            self.frame
        } else {
            self.run.last_frame()
        }
    }

    pub fn play(&mut self) {
        if !self.is_playing() {
            self.state = State::Playing;
        }
        if self.inside.is_some() {
            self.go_to(self.frame);
        }
    }

    pub fn pause(&mut self) {
        self.state = State::Paused;
    }

    /// Starts a new recording. Pinned and compared runs stay, if they are of the same kind of game.
    pub fn restart(&mut self, start: AnyGame) {
        let old = std::mem::replace(self, Self::new(Run::unplayed(start)));
        if old.is_playing() {
            self.play();
        }
        self.speed = old.speed;
        self.pause_when = old.pause_when;
        self.breakpoints = old.breakpoints;
        self.adopt(old.others);
    }

    /// Shows another recording, with the other runs on its keys.
    pub fn replace_run(&mut self, run: Run) {
        let old = std::mem::replace(self, Self::new(run));
        self.adopt(old.others);
    }

    fn adopt(&mut self, others: Vec<OtherRun>) {
        for mut other in others {
            if other.shares_keys() {
                other.run = self.run.on(other.run.restarted());
            }
            if other.role != Role::Earlier && other.game.pace() == self.game().pace() {
                self.add_other(other);
            }
        }
    }

    pub fn add_other(&mut self, other: OtherRun) {
        self.others.push(other);
        self.catch_up();
    }

    pub fn remove_others(&mut self, role: Role) {
        self.others.retain(|other| other.role != role);
    }

    /// Has these values sampled in every run.
    pub fn track(&mut self, series: Vec<Series>) {
        if self.tracked != series {
            self.tracked = series;
            self.catch_up();
        }
    }

    /// Plays one slice of whatever is recorded and not yet played, and shows the playhead's moment if it can.
    pub fn catch_up(&mut self) {
        self.catch_up_within(&mut { Budget::SLICE });
    }

    pub(super) fn catch_up_within(&mut self, budget: &mut Budget) {
        let last = self.run.last_frame();
        for other in self.others.iter_mut().filter(|other| other.shares_keys()) {
            other.run.extend_to(last);
        }
        let others = self.others.iter_mut().map(|other| &mut other.run);
        for run in [&mut self.run].into_iter().chain(others) {
            for &series in &self.tracked {
                run.track(series);
            }
            run.catch_up(budget);
        }
        self.shown.is_stale = !self.run.has_played(self.frame);
        if !self.shown.is_stale {
            self.show();
        }
    }

    fn show(&mut self) {
        let frame = self.frame;
        self.shown.lines = OnceCell::new();
        self.shown.count += 1;
        self.shown.line = self.inside.and_then(|inside| match inside {
            Inside::Index(index) => Some(index.min(self.lines().len().checked_sub(1)?)),
            Inside::Named(id, who) => self
                .lines()
                .iter()
                .position(|line| line.id == id && line.concerns(who)),
            Inside::Between(at) => at.ours.min(self.lines().len()).checked_sub(1),
        });
        let lines_run = self.shown.line.map(|line| line + 1);
        self.shown.game = game_at(&self.run, frame, lines_run);
        let partner = self.partner().map(|partner| partner.role);
        for other in &mut self.others {
            let own_frame = other.frame_for(frame);
            if !other.run.has_played(own_frame) {
                continue;
            }
            // Two texts of a pupil's program have no line ids in common.
            let is_comparable = own_frame == frame && other.game.course().is_some();
            let lines = self.shown.lines.get().filter(|_| is_comparable);
            other.lines_run = lines
                .zip(lines_run)
                .and_then(|(lines, count)| match self.inside {
                    Some(Inside::Between(at)) if partner == Some(other.role) => Some(at.theirs),
                    _ => align(lines, &other.run.lines(frame))
                        .iter()
                        .find(|at| at.ours == count)
                        .map(|at| at.theirs),
                });
            other.frame = own_frame;
            other.game = game_at(&other.run, own_frame, other.lines_run);
        }
    }

    pub(super) fn move_to(&mut self, frame: usize, inside: Option<Inside>, budget: &mut Budget) {
        self.frame = frame.min(self.run.last_frame());
        self.inside = inside;
        self.unchecked = false;
        self.catch_up_within(budget);
    }

    /// Shows a recorded frame, and leaves playing or paused as it is.
    pub fn go_to(&mut self, frame: usize) {
        self.move_to(frame, None, &mut { Budget::SLICE });
    }

    pub(super) fn pause_at(&mut self, frame: usize, inside: Option<Inside>) {
        self.pause();
        self.stop = None;
        self.move_to(frame, inside, &mut { Budget::SLICE });
    }

    pub fn seek(&mut self, frame: usize) {
        self.pause_at(frame, None);
    }

    pub fn seek_line(&mut self, frame: usize, line: Option<usize>) {
        self.pause_at(frame, line.map(Inside::Index));
    }

    /// Goes to where this run and its partner part, which may be past the recording.
    pub fn seek_parting(&mut self, frame: usize, line: Option<Aligned>) {
        self.run.extend_to(frame);
        self.pause_at(frame, line.map(Inside::Between));
    }

    /// Playing, a change counts from this frame. Paused, or in a demonstration, it rewrites the whole run.
    pub fn change(&mut self, edits: &[Edit]) {
        if !edits.iter().all(Edit::is_setting) {
            self.stop = None;
        }
        let from = match self.state {
            State::Playing if self.stop.is_none() => self.frame,
            State::Looping { from } => from,
            _ => return self.rewrite(self.run.with_edits(edits)),
        };
        for &edit in edits {
            self.run.edit_from(from, edit);
        }
        let settings: Vec<_> = edits.iter().copied().filter(Edit::is_setting).collect();
        self.latest = restarted_with(self.latest(), &settings);
        self.catch_up();
    }

    /// The same input on another game, with the earlier run left beside it.
    pub fn replay_on(&mut self, start: AnyGame) {
        self.rewrite(self.run.on(start));
    }

    fn rewrite(&mut self, run: Run) {
        let inside = self
            .current_line()
            .map(|line| Inside::Named(line.id, line.who));
        let earlier = std::mem::replace(&mut self.run, run);
        self.latest = self.run.restarted();
        if self.latest.pace() == Pace::Frames {
            self.run.extend_to(self.frame + FUTURE_FRAMES);
        }
        if !std::mem::replace(&mut self.mid_gesture, true) {
            self.remove_others(Role::Earlier);
            self.others
                .push(OtherRun::new("before", Role::Earlier, earlier));
        }
        self.move_to(self.frame, inside, &mut { Budget::SLICE });
    }

    /// Makes a change to the compared run too, from its start.
    pub fn change_versus(&mut self, edits: &[Edit]) {
        for other in self
            .others
            .iter_mut()
            .filter(|other| other.role == Role::Versus)
        {
            other.run = other.run.with_edits(edits);
        }
    }

    /// The hand has let go. The next change keeps an earlier run of its own, and a demonstration plays
    /// again to show this one.
    pub fn end_gesture(&mut self) {
        let is_demonstration =
            self.state == State::Waiting || self.is_playing() && self.stop.is_some();
        if std::mem::take(&mut self.mid_gesture) && self.frame > 0 && is_demonstration {
            let line = self.current_line().map(|line| (line.id, line.who));
            self.stop.get_or_insert(Stop {
                frame: self.frame,
                line,
            });
            self.go_to(0);
            self.play();
        }
    }
}

fn game_at(run: &Run, frame: usize, lines_run: Option<usize>) -> AnyGame {
    match lines_run {
        Some(count) => run.game_inside(frame, count),
        None => run.game_at(frame),
    }
}
