//! The playhead on a run. The window changes the game only through these commands.

use enumset::EnumSet;

use super::clock::Clock;
use super::{Event, Events, Input, MOST_FRAMES, Moment, Moments, Rival, Role, Run};
use crate::sim::{Edit, FRAMES_PER_SECOND, Feature, Game, HEIGHT, Keys, Setup, Stmt};

/// Recorded key presses in the dungeon play back this fast.
const TURNS_PER_SECOND: f64 = 3.0;
/// How long vy lies flat, out of sight, before an endless fall is replayed.
const FLAT_FRAMES: usize = 50;
/// A replay starts this long before he left the ground.
const RUN_UP_FRAMES: usize = 40;

/// A rewritten run goes on at least this far, so that its future can be seen to bend.
const FUTURE_FRAMES: usize = 60;
const REST_FRAME: usize = 2 * FRAMES_PER_SECOND;

/// Where a demonstration pauses by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub frame: usize,
    /// A line inside that frame, and the skeleton it must be about.
    pub line: Option<(Stmt, Option<usize>)>,
}

pub struct Deck {
    run: Run,
    frame: usize,
    game: Game,
    moments: Moments,
    line: Option<usize>,
    rivals: Vec<Rival>,
    playing: bool,
    /// Paused by a demonstration and not by the user, so a game key starts it again.
    waiting: bool,
    replay_from: Option<usize>,
    flat_frames: usize,
    /// A drag is under way, and its ghost is already made.
    mid_gesture: bool,
    clock: Clock,
    pub stop: Option<Stop>,
    pub speed: f64,
    pub pause_when: Events,
    pub breakpoints: EnumSet<Stmt>,
}

impl Deck {
    pub fn new(run: Run) -> Self {
        Self {
            game: run.game_at(0),
            moments: run.moments(0),
            run,
            frame: 0,
            line: None,
            rivals: Vec::new(),
            playing: false,
            waiting: true,
            replay_from: None,
            flat_frames: 0,
            mid_gesture: false,
            clock: Clock::default(),
            stop: None,
            speed: 1.0,
            pause_when: Events::new(),
            breakpoints: EnumSet::new(),
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn frame(&self) -> usize {
        self.frame
    }

    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub fn moments(&self) -> &Moments {
        &self.moments
    }

    pub fn moment(&self) -> Option<&Moment> {
        self.moments.lines.get(self.line?)
    }

    /// The lines of this frame that have run so far.
    pub fn lines_so_far(&self) -> &[Moment] {
        &self.moments.lines[..self.line.map_or(self.moments.lines.len(), |line| line + 1)]
    }

    /// The game at this very moment, which may be inside a frame.
    pub fn game(&self) -> &Game {
        self.moment().map_or(&self.game, |moment| &moment.game)
    }

    pub fn setup(&self) -> Setup {
        self.game.setup()
    }

    pub fn rivals(&self) -> &[Rival] {
        &self.rivals
    }

    pub fn rival(&self, role: Role) -> Option<&Rival> {
        self.rivals.iter().find(|rival| rival.role == role)
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// Whether the picture will change with no further input.
    pub fn is_moving(&self) -> bool {
        self.playing && !(self.game.is_turn_based() && self.frame == self.run.last_frame())
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting && !self.playing
    }

    pub fn is_replay(&self) -> bool {
        self.replay_from.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.frame >= MOST_FRAMES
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
        (self.playing, self.waiting, self.line) = (true, false, None);
    }

    /// Plays a demonstration, unless it is already at its stop.
    pub fn start(&mut self) {
        match self.stop {
            Some(stop) if stop.frame <= self.frame => self.skip_to_stop(),
            _ => self.play(),
        }
    }

    pub fn pause(&mut self) {
        (self.playing, self.waiting) = (false, false);
    }

    /// Starts a new recording. Pinned and compared runs stay, if they are of the same game.
    pub fn restart(&mut self, setup: Setup) {
        let old = std::mem::replace(self, Self::new(Run::new(setup, Vec::new(), Vec::new())));
        (self.speed, self.pause_when, self.breakpoints) =
            (old.speed, old.pause_when, old.breakpoints);
        self.playing = old.playing;
        self.adopt(old.rivals);
    }

    pub fn take_rivals(&mut self) -> Vec<Rival> {
        std::mem::take(&mut self.rivals)
    }

    /// Takes over another deck's rivals, and gives them this run's keys.
    pub fn adopt(&mut self, rivals: Vec<Rival>) {
        for mut rival in rivals {
            if rival.shares_keys() {
                rival.run = self.run.with_setup(rival.game.setup());
            }
            if rival.role != Role::Ghost && rival.game.is_turn_based() == self.game.is_turn_based()
            {
                self.add_rival(rival);
            }
        }
    }

    /// The one other run to stand beside this one, and to look for differences from.
    pub fn partner(&self) -> Option<&Rival> {
        [Role::Versus, Role::Pinned, Role::Ghost]
            .into_iter()
            .find_map(|role| self.rival(role))
    }

    /// Lengthens the recording, with no keys held.
    pub fn record_up_to(&mut self, frame: usize) {
        while self.run.last_frame() < frame.min(MOST_FRAMES) {
            self.run.push(Keys::new());
        }
    }

    pub fn add_rival(&mut self, mut rival: Rival) {
        rival.game = rival.run.game_at(rival.frame_for(self.frame));
        self.rivals.push(rival);
    }

    pub fn remove_rivals(&mut self, role: Role) {
        self.rivals.retain(|rival| rival.role != role);
    }

    /// Shows a recorded frame, and leaves playing or paused as it is.
    pub fn go_to(&mut self, frame: usize) {
        (self.frame, self.line) = (frame.min(self.run.last_frame()), None);
        self.game = self.run.game_at(self.frame);
        self.moments = self.run.moments(self.frame);
        for rival in &mut self.rivals {
            rival.game = rival.run.game_at(rival.frame_for(self.frame));
        }
    }

    pub fn seek(&mut self, frame: usize) {
        self.seek_line(frame, None);
    }

    pub fn seek_line(&mut self, frame: usize, line: Option<usize>) {
        self.pause();
        (self.replay_from, self.stop) = (None, None);
        self.go_to(frame);
        self.line = line
            .zip(self.moments.lines.len().checked_sub(1))
            .map(|(line, last)| line.min(last));
    }

    pub fn step_frame(&mut self, keys: Keys) {
        self.pause();
        if self.line.take().is_none() {
            self.advance(keys);
        }
    }

    pub fn step_line(&mut self, keys: Keys) {
        self.pause();
        match self.line {
            Some(line) if line + 1 < self.moments.lines.len() => self.line = Some(line + 1),
            line => {
                // With no next key press to step into, start on the last one.
                if self.advance(keys) || line.is_none() {
                    self.seek_line(self.frame, Some(0));
                }
            }
        }
    }

    pub fn step_line_back(&mut self) {
        match self.line {
            Some(0) => self.seek_line(self.frame.saturating_sub(1), Some(usize::MAX)),
            Some(line) => self.seek_line(self.frame, Some(line - 1)),
            None if self.moments.lines.is_empty() => self.seek(self.frame.saturating_sub(1)),
            None => self.seek_line(self.frame, Some(usize::MAX)),
        }
    }

    /// Playing, a change counts from this frame. Paused, or in a demonstration, it rewrites the whole run.
    pub fn change(&mut self, edit: Edit) {
        self.stop.take_if(|_| matches!(edit, Edit::Carry(_)));
        if self.playing && self.stop.is_none() {
            self.run
                .edit_from(self.replay_from.unwrap_or(self.frame), edit);
            self.go_to(self.frame);
        } else {
            self.rewrite(self.run.with_edit(edit));
        }
    }

    /// The same keys on a new setup, with the earlier run left as a ghost.
    pub fn change_setup(&mut self, setup: Setup) {
        self.rewrite(self.run.with_setup(setup));
    }

    fn rewrite(&mut self, run: Run) {
        let earlier = std::mem::replace(&mut self.run, run);
        if !self.game.is_turn_based() {
            self.record_up_to(self.frame + FUTURE_FRAMES);
        }
        if !std::mem::replace(&mut self.mid_gesture, true) {
            self.remove_rivals(Role::Ghost);
            self.add_rival(Rival::new("before", Role::Ghost, earlier));
        }
        let at = self
            .moment()
            .map(|moment| (moment.report.stmt, moment.report.who));
        self.go_to(self.frame);
        self.line = at.and_then(|(stmt, who)| self.find_line(stmt, who));
    }

    /// Makes a change to the compared run too, from its start.
    pub fn change_versus(&mut self, edit: Edit) {
        for rival in self
            .rivals
            .iter_mut()
            .filter(|rival| rival.role == Role::Versus)
        {
            rival.run = rival.run.with_edit(edit);
        }
    }

    /// The hand has let go. The next change gets a ghost of its own, and a demonstration plays again to show this one.
    pub fn end_gesture(&mut self) {
        if std::mem::take(&mut self.mid_gesture)
            && self.frame > 0
            && (self.is_waiting() || self.playing && self.stop.is_some())
        {
            let line = self
                .moment()
                .map(|moment| (moment.report.stmt, moment.report.who));
            self.stop.get_or_insert(Stop {
                frame: self.frame,
                line,
            });
            self.go_to(0);
            self.play();
        }
    }

    pub fn find_line(&self, stmt: Stmt, who: Option<usize>) -> Option<usize> {
        let about = |moment: &Moment| {
            who.is_none() || moment.report.who.is_none() || moment.report.who == who
        };
        self.moments
            .lines
            .iter()
            .position(|moment| moment.report.stmt == stmt && about(moment))
    }

    /// Lets real time pass.
    pub fn tick(&mut self, seconds: f64, input: &mut Input) {
        let turn_based = self.game.is_turn_based();
        if turn_based && !input.tapped.is_empty() {
            self.advance(std::mem::take(&mut input.tapped));
            self.pause_if_asked();
            return;
        }
        if self.waiting && !input.tapped.is_empty() {
            self.play();
        }
        if !self.playing {
            input.tapped.clear();
            return;
        }
        let rate = if turn_based {
            TURNS_PER_SECOND
        } else {
            FRAMES_PER_SECOND as f64
        };
        for _ in 0..self.clock.steps_due(seconds, rate * self.speed) {
            if !self.playing
                || !self.advance(if turn_based {
                    Keys::new()
                } else {
                    input.take()
                })
            {
                break;
            }
            self.pause_if_asked();
            self.replay_endless_fall();
            self.rest_if_untouched();
        }
    }

    /// One frame on. Recorded keys play until a real key takes over and starts a new future.
    fn advance(&mut self, keys: Keys) -> bool {
        let at_end = self.frame == self.run.last_frame();
        if self.is_full() {
            self.pause();
            return false;
        }
        if at_end && keys.is_empty() && self.game.is_turn_based() {
            return false;
        }
        if !keys.is_empty() {
            (self.replay_from, self.stop) = (None, None);
        }
        if at_end || !keys.is_empty() {
            let sharing = self
                .rivals
                .iter_mut()
                .filter(|rival| rival.shares_keys())
                .map(|rival| &mut rival.run);
            for run in sharing.chain([&mut self.run]) {
                run.cut(self.frame);
                (run.last_frame()..self.frame).for_each(|_| run.push(Keys::new()));
                run.push(keys);
            }
        }
        self.go_to(self.frame + 1);
        true
    }

    fn pause_if_asked(&mut self) {
        let stopping = self
            .moments
            .lines
            .iter()
            .position(|moment| self.breakpoints.contains(moment.report.stmt));
        if stopping.is_some() || !self.run.events_at(self.frame).is_disjoint(self.pause_when) {
            self.pause();
            self.line = stopping;
        } else if self.stop.is_some_and(|stop| self.frame >= stop.frame) {
            self.skip_to_stop();
        }
    }

    pub fn skip_to_stop(&mut self) {
        let Some(stop) = self.stop else { return };
        self.seek(stop.frame);
        self.line = stop.line.and_then(|(stmt, who)| self.find_line(stmt, who));
        self.waiting = true;
    }

    /// Keeps the first fall on the plot, where the sliders can bend it, until somebody presses a key.
    fn rest_if_untouched(&mut self) {
        let untouched = || self.run.keys().iter().all(|keys| keys.is_empty());
        if self.frame == REST_FRAME
            && self.stop.is_none()
            && self.game == self.moments.before
            && untouched()
        {
            (self.playing, self.waiting) = (false, true);
        }
    }

    fn replay_endless_fall(&mut self) {
        let flat = self
            .game
            .platformer()
            .zip(self.moments.before.platformer())
            .is_some_and(|(now, before)| {
                let top = now.player.body.top;
                let gone = top > HEIGHT && now.tiles().iter().all(|tile| tile.bottom() <= top);
                gone && now.player.vy > 0.0
                    && now.player.vy == before.player.vy
                    && !now.has(Feature::Respawn)
            });
        self.flat_frames = if flat { self.flat_frames + 1 } else { 0 };
        if self.flat_frames < FLAT_FRAMES || self.stop.is_some() || !self.playing {
            return;
        }
        let from = *self.replay_from.get_or_insert_with(|| {
            let mut stood = 0;
            if let Some(landed) = self.run.find_before(self.frame, Event::Landed.into()) {
                self.run.walk(landed..=self.frame, |frame, game| {
                    let in_sight =
                        |game: &crate::sim::Platformer| game.player.body.bottom() < HEIGHT;
                    if game
                        .platformer()
                        .is_some_and(|game| game.player.on_ground && in_sight(game))
                    {
                        stood = frame;
                    }
                });
            }
            stood.saturating_sub(RUN_UP_FRAMES)
        });
        // Otherwise the sliders would jump back to older values each time round.
        self.run.backdate_edits(from);
        self.go_to(from);
    }
}
