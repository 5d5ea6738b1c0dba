//! Moves the playhead on: in real time, by a frame or by a line.

use super::game::Outlook;
use super::playback::Inside;
use super::{Budget, Controls, Event, Pace, Playback, State};
use crate::sim::{FRAMES_PER_SECOND, HEIGHT, Series};
use base::input::Input;

/// Recorded key presses play back this fast.
const PRESSES_PER_SECOND: f64 = 3.0;
/// How long vy lies flat, out of sight, before an endless fall is replayed.
const FLAT_FRAMES: usize = 50;
/// A replay starts this long before he left the ground.
const RUN_UP_FRAMES: usize = 40;
const REST_FRAME: usize = 2 * FRAMES_PER_SECOND;

impl Playback {
    /// Plays a demonstration, unless it is already at its stop.
    pub fn start(&mut self) {
        match self.stop {
            Some(stop) if stop.frame <= self.frame => self.skip_to_stop(),
            _ => self.play(),
        }
    }

    pub fn skip_to_stop(&mut self) {
        if let Some(stop) = self.stop {
            self.pause_at(
                stop.frame,
                stop.line.map(|(id, who)| Inside::Named(id, who)),
            );
            self.state = State::Waiting;
        }
    }

    pub fn step_frame(&mut self, input: Input) {
        self.pause();
        if self.line().is_some() {
            self.go_to(self.frame);
        } else {
            self.advance(input, &mut { Budget::SLICE });
        }
        self.unchecked = false;
    }

    pub fn step_line(&mut self, input: Input) {
        self.pause();
        match self.line() {
            Some(line) if line + 1 < self.lines().len() => {
                self.move_to(self.frame, Some(Inside::Index(line + 1)), &mut {
                    Budget::SLICE
                })
            }
            // With no next key press to step into, it starts on the last one.
            line => {
                if self.advance(input, &mut { Budget::SLICE }) || line.is_none() {
                    self.seek_line(self.frame, Some(0));
                }
            }
        }
    }

    pub fn step_line_back(&mut self) {
        match self.line() {
            Some(0) if self.frame == 0 => {}
            Some(0) => self.seek_line(self.frame - 1, Some(usize::MAX)),
            Some(line) => self.seek_line(self.frame, Some(line - 1)),
            None if self.lines().is_empty() => self.seek(self.frame.saturating_sub(1)),
            None => self.seek_line(self.frame, Some(usize::MAX)),
        }
    }

    /// Lets real time pass. It does one slice of work at most, so a costly game plays slowly.
    pub fn tick(&mut self, seconds: f64, controls: &mut Controls) {
        let budget = &mut { Budget::SLICE };
        if self.is_catching_up() {
            self.catch_up_within(budget);
        }
        if self.is_stale() {
            return;
        }
        self.check_new_frame();
        let pace = self.game().pace();
        if pace == Pace::Presses && !controls.tapped.is_empty() {
            self.advance(controls.take_taps(), budget);
            return self.check_new_frame();
        }
        if self.state == State::Waiting && !controls.tapped.is_empty() {
            self.play();
        }
        if !self.is_playing() {
            return controls.tapped.clear();
        }
        let rate = match pace {
            Pace::Frames => FRAMES_PER_SECOND as f64,
            Pace::Presses => PRESSES_PER_SECOND,
        };
        for _ in 0..self.clock.steps_due(seconds, rate * self.speed) {
            if !self.is_playing() || self.is_stale() {
                break;
            }
            let input = match pace {
                Pace::Frames => controls.take(),
                Pace::Presses => Input::default(),
            };
            if !self.advance(input, budget) {
                break;
            }
            self.check_new_frame();
        }
    }

    /// One frame on. Recorded input plays until a real key takes over and starts a new future.
    fn advance(&mut self, input: Input, budget: &mut Budget) -> bool {
        let at_end = self.frame == self.run.last_frame();
        let takes_over = !input.keys.is_empty();
        if self.is_full()
            || self.is_stale()
            || self.game().fault().is_some() && self.game().pace() == Pace::Frames
        {
            self.pause();
            return false;
        }
        if at_end && !takes_over && self.game().pace() == Pace::Presses {
            return false;
        }
        if takes_over {
            self.stop = None;
            if self.is_playing() {
                self.state = State::Playing;
            }
        }
        if at_end || takes_over {
            let sharing = self.others.iter_mut().filter(|other| other.shares_keys());
            for run in sharing.map(|other| &mut other.run).chain([&mut self.run]) {
                run.cut(self.frame);
                run.extend_to(self.frame);
                run.push(input);
            }
        }
        self.move_to(self.frame + 1, None, budget);
        self.unchecked = true;
        true
    }

    fn check_new_frame(&mut self) {
        if self.is_stale() || !std::mem::take(&mut self.unchecked) {
            return;
        }
        if let Some(inside) = self.reason_to_pause() {
            self.pause();
            return self.move_to(self.frame, inside, &mut { Budget::SLICE });
        }
        if let Some(stop) = self.stop {
            if self.frame >= stop.frame {
                self.skip_to_stop();
            }
            return;
        }
        let outlook = self.game().outlook();
        self.falling_frames = if outlook == Outlook::FallsForEver {
            self.falling_frames + 1
        } else {
            0
        };
        let is_untouched = || self.run.inputs().iter().all(|input| input.keys.is_empty());
        if self.falling_frames >= FLAT_FRAMES {
            self.replay_the_fall();
        } else if self.frame == REST_FRAME && outlook == Outlook::Still && is_untouched() {
            // The first fall stays on the plot, where the sliders can bend it.
            self.state = State::Waiting;
        }
    }

    /// Where in this frame to pause, if there is a reason to.
    fn reason_to_pause(&self) -> Option<Option<Inside>> {
        if let Some(fault) = self
            .game()
            .fault()
            .filter(|_| self.game().pace() == Pace::Frames)
        {
            return Some(
                self.lines()
                    .iter()
                    .rposition(|line| Some(line.id) == fault.line)
                    .map(Inside::Index),
            );
        }
        if !self.breakpoints.is_empty()
            && let Some(index) = self
                .lines()
                .iter()
                .position(|line| self.breakpoints.contains(&line.id))
        {
            return Some(Some(Inside::Index(index)));
        }
        (!self.run.events_at(self.frame).is_disjoint(self.pause_when)).then_some(None)
    }

    fn replay_the_fall(&mut self) {
        let from = match self.state {
            State::Looping { from } => from,
            _ => self.last_stood().saturating_sub(RUN_UP_FRAMES),
        };
        self.state = State::Looping { from };
        // Otherwise each time round would begin with older settings.
        self.run.backdate_edits(from);
        self.go_to(from);
    }

    /// The last frame in which he stood in sight.
    fn last_stood(&self) -> usize {
        let mut stood = 0;
        if let Some(landed) = self.run.find_before(self.frame, Event::Landed.into()) {
            self.run.walk(landed..=self.frame, |frame, game| {
                let is_in_sight = game.value(Series::Feet).is_some_and(|feet| feet < HEIGHT);
                if game.value(Series::OnGround) == Some(1.0) && is_in_sight {
                    stood = frame;
                }
            });
        }
        stood
    }
}
