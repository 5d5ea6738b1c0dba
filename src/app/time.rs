//! Playing, stepping and comparing runs.

use std::task::Poll;

use super::{App, Command};
use crate::work::Screen;
use base::input::Key;
use course::listing::LineId;
use course::timeline::compare::{Difference, Search, Side};
use course::timeline::{Budget, Event, Events, LineRun, OtherRun, Role, Run};

/// How far "First difference" looks past the recording.
const LOOK_AHEAD: usize = 1800;

impl App {
    pub(super) fn press(&mut self, key: Key) {
        self.controls.tapped |= key;
        if self.is_drawing() {
            self.play_level();
        }
    }

    pub(super) fn play_or_pause(&mut self) {
        if self.is_drawing() {
            self.play_level();
        } else if self.playback.is_playing() {
            self.playback.pause();
        } else {
            self.playback.play();
        }
    }

    /// The same setup from frame 0, or the same lesson step from its beginning.
    pub(super) fn restart(&mut self) {
        if self.screen == Screen::Lesson {
            self.layout.sliders &= !self.layout.projector;
            self.enter_step();
        } else if !self.is_drawing() {
            self.playback
                .restart(dyn_clone::clone_box(self.playback.latest()));
            self.playback.play();
        }
    }

    pub(super) fn skip_to_end(&mut self) {
        if self.playback.stop.is_some() {
            self.playback.skip_to_stop();
        } else if self.playback.frame() < self.playback.horizon() {
            self.playback.seek(usize::MAX);
        }
    }

    pub(super) fn step_line(&mut self, forward: bool) {
        self.layout.code |= self
            .lesson()
            .is_none_or(|guide| guide.step.demo.focus.is_empty());
        if forward {
            self.playback.step_line(self.controls.held);
        } else {
            self.playback.step_line_back();
        }
    }

    pub(super) fn event_frame(&self, forward: bool) -> Option<usize> {
        let run = self.playback.run();
        let frame = self.playback.frame();
        if forward {
            run.find(frame + 1..=self.playback.horizon(), Events::all())
        } else {
            run.find_before(frame, Events::all())
        }
    }

    pub(super) fn go_to_event(&mut self, forward: bool) {
        if let Some(frame) = self.event_frame(forward) {
            self.playback.seek(frame);
        }
    }

    pub(super) fn click_line(&mut self, id: LineId) {
        if self.lesson().is_some_and(|guide| guide.is_hunting()) {
            return self.accuse(id);
        }
        let lines = &mut self.playback.breakpoints;
        if lines.contains(&id) {
            lines.retain(|&other| other != id);
        } else {
            lines.push(id);
        }
    }

    /// The line of the event that the paused game names. It is never about a skeleton other than the followed one.
    pub fn named_event(&self) -> Option<&LineRun> {
        if self.playback.is_playing() {
            return None;
        }
        let who = self
            .playback
            .current_line()
            .and_then(|line| line.who)
            .or(self.view.watch);
        let begun = self.playback.run().events_at(self.playback.frame());
        let lines = || {
            self.playback
                .lines_so_far()
                .iter()
                .filter(move |line| line.concerns(who))
        };
        let event =
            Event::foremost(lines().filter_map(|line| line.event).collect::<Events>() & begun)?;
        lines().find(|line| line.event == Some(event))
    }

    /// The skeleton or ghost whose values stand beside the code.
    pub fn followed(&self) -> usize {
        let current = self.playback.current_line().and_then(|line| line.who);
        current
            .or(self.view.watch)
            .or_else(|| self.named_event()?.who)
            .unwrap_or(0)
    }

    /// A new one starts as a copy of this run, dated changes and all, so the two are the same until one is changed.
    pub(super) fn toggle_other_run(&mut self, role: Role) {
        let label = match role {
            _ if self.playback.other(role).is_some() => return self.playback.remove_others(role),
            Role::Pinned => "pinned",
            Role::Versus => "other setup",
            Role::Earlier | Role::Racer => return,
        };
        self.playback
            .add_other(OtherRun::new(label, role, self.playback.run().clone()));
    }

    pub(super) fn look_for_difference(&mut self) {
        if !self.can(&Command::FirstDifference) {
            return;
        }
        let run = self.playback.run();
        self.search = self
            .playback
            .partner()
            .map(|partner| Search::new(run, &partner.run, run.last_frame() + LOOK_AHEAD));
        self.search_on();
    }

    pub(super) fn search_on(&mut self) {
        let Some((mut search, partner)) = self.search.take().zip(self.playback.partner()) else {
            return;
        };
        match search.advance(self.playback.run(), &partner.run, Budget::SLICE) {
            Poll::Pending => self.search = Some(search),
            Poll::Ready(None) => self.tell("The two runs are the same."),
            Poll::Ready(Some(difference)) => self.show_difference(difference),
        }
    }

    fn show_difference(&mut self, Difference { frame, line }: Difference) {
        self.playback.seek_parting(frame, line);
        self.layout.code = true;
        let Some(partner) = self.playback.partner() else {
            return;
        };
        let text = |run: &Run, id| {
            let listing = run.game_at(frame.saturating_sub(1)).listing();
            listing
                .line(id)
                .map(|line| line.text.trim().to_owned())
                .unwrap_or_default()
        };
        let message = match line {
            None if frame == 0 => "They differ before the first update(), so look above it.".into(),
            None => "They part here because the setup was changed.".into(),
            Some(line) => match line.side {
                Side::Both => return,
                Side::Ours => format!(
                    "They part at a line that runs only in this run:\n{}",
                    text(self.playback.run(), line.id)
                ),
                // In a challenge, the correct run's line would be the answer.
                Side::Theirs if self.in_challenge() && line.ours == 0 => {
                    "They part as this frame begins, at a line that runs only in the other run."
                        .into()
                }
                Side::Theirs if self.in_challenge() => {
                    "They part just after this line, at one that runs only in the other run.".into()
                }
                Side::Theirs => format!(
                    "They part at a line that runs only in the other run:\n{}",
                    text(&partner.run, line.id)
                ),
            },
        };
        self.tell(&message);
    }
}
