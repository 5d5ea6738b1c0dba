//! Playing, stepping and comparing runs.

use std::task::Poll;

use course::listing::LineId;
use course::timeline::compare::{Difference, DifferenceSearch, Side};
use course::timeline::{Budget, Events, OtherRun, Role, Run};

use super::Desk;
use super::viewer::Viewer;

/// How far "First difference" looks past the recording.
const LOOK_AHEAD: usize = 1800;

impl Viewer {
    pub fn play_or_pause(&mut self) {
        if self.playback.is_playing() {
            self.playback.pause();
        } else {
            self.playback.play();
        }
    }

    /// The same setup from frame 0.
    pub fn restart(&mut self) {
        self.playback
            .restart(dyn_clone::clone_box(self.playback.latest()));
        self.playback.play();
    }

    pub fn step_line(&mut self, forward: bool) {
        if forward {
            self.playback.step_line(self.controls.held);
        } else {
            self.playback.step_line_back();
        }
    }

    pub fn toggle_breakpoint(&mut self, id: LineId) {
        let lines = &mut self.playback.breakpoints;
        if lines.contains(&id) {
            lines.retain(|&other| other != id);
        } else {
            lines.push(id);
        }
    }

    pub fn skip_to_end(&mut self) {
        if self.playback.stop.is_some() {
            self.playback.skip_to_stop();
        } else if self.playback.frame() < self.playback.horizon() {
            self.playback.seek(usize::MAX);
        }
    }

    pub fn event_frame(&self, forward: bool) -> Option<usize> {
        let run = self.playback.run();
        let frame = self.playback.frame();
        if forward {
            run.find(frame + 1..=self.playback.horizon(), Events::all())
        } else {
            run.find_before(frame, Events::all())
        }
    }

    pub fn go_to_event(&mut self, forward: bool) {
        if let Some(frame) = self.event_frame(forward) {
            self.playback.seek(frame);
        }
    }

    /// A new one starts as a copy of this run, dated changes and all, so the two are the same until one is changed.
    pub fn toggle_other_run(&mut self, role: Role) {
        let label = match role {
            _ if self.playback.other(role).is_some() => return self.playback.remove_others(role),
            Role::Pinned => "pinned",
            Role::Versus => "other setup",
            Role::Earlier | Role::Racer => return,
        };
        self.playback
            .add_other(OtherRun::new(label, role, self.playback.run().clone()));
    }
}

impl Desk {
    pub fn play_on(&mut self, seconds: f64) {
        let Viewer {
            playback,
            view,
            controls,
            ..
        } = &mut self.viewer;
        playback.track(view.sampled_series());
        if !self.layout.blank {
            playback.tick(seconds, controls);
        }
    }

    /// With `is_secret`, the other run's lines are never quoted.
    pub fn look_for_difference(&mut self, is_secret: bool) {
        let playback = &self.viewer.playback;
        let last = playback.run().last_frame() + LOOK_AHEAD;
        let search = |partner: &OtherRun| DifferenceSearch::new(playback.run(), &partner.run, last);
        self.viewer.search = playback.partner().map(search);
        self.search_on(is_secret);
    }

    pub fn search_on(&mut self, is_secret: bool) {
        let Viewer {
            search, playback, ..
        } = &mut self.viewer;
        let Some((mut search, partner)) = search.take().zip(playback.partner()) else {
            return;
        };
        match search.advance(playback.run(), &partner.run, Budget::SLICE) {
            Poll::Pending => self.viewer.search = Some(search),
            Poll::Ready(None) => self.tell("The two runs are the same."),
            Poll::Ready(Some(difference)) => self.show_difference(difference, is_secret),
        }
    }

    fn show_difference(&mut self, Difference { frame, line }: Difference, is_secret: bool) {
        self.viewer.playback.seek_parting(frame, line);
        self.layout.code = true;
        let Some(partner) = self.viewer.playback.partner() else {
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
                    text(self.viewer.playback.run(), line.id)
                ),
                Side::Theirs if is_secret && line.ours == 0 => {
                    "As this frame begins, the other run does something that this one does not."
                        .into()
                }
                Side::Theirs if is_secret => {
                    "Just after this line, the other run does something that this one does not."
                        .into()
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
