//! Works out what is on show, once for each moment.

use super::state::Sight;
use crate::Workbench;
use crate::desk::Desk;
use course::stage::Overlay;
use course::timeline::Role;
use inspect::debugger::{Depth, Moment, Past, Play, Tableau, Trace};

/// A frame that takes more steps than this is traced only while the game is paused.
const MOST_STEPS_TRACED_IN_PLAY: i64 = 30_000;
/// A game in play that has just shown no probe is traced only this often.
const FRAMES_BETWEEN_LOOKS: usize = 8;

impl Workbench {
    pub(super) fn moment(&self, desk: &Desk) -> Moment {
        Moment {
            frame: desk.viewer.playback.frame(),
            step: desk.viewer.playback.line(),
        }
    }

    pub(super) fn look(&mut self, desk: &mut Desk) {
        let playback = &desk.viewer.playback;
        let Some(play) = playback
            .game()
            .scene()
            .program()
            .filter(|_| !playback.is_stale())
        else {
            return;
        };
        let (moment, earlier) = (self.moment(desk), self.sight.as_ref());
        let may_have_probes = moment.frame.is_multiple_of(FRAMES_BETWEEN_LOOKS)
            || earlier.is_none_or(|sight| !sight.trace.probes(None).is_empty());
        let wants_probes = may_have_probes
            && desk.viewer.view.show.contains(Overlay::Probes)
            && play.steps_in_frame() < MOST_STEPS_TRACED_IN_PLAY;
        let depth = match playback.is_playing() {
            true => wants_probes.then_some(Depth::Tests),
            false => Some(Depth::Everything),
        };
        let made_for = (playback.showings(), depth);
        if earlier.is_some_and(|sight| {
            sight.made_for == made_for && sight.moment == moment && sight.play.is_same_build(play)
        }) {
            return;
        }
        let trace = depth
            .map(|depth| playback.run().trace_to(depth, moment.frame))
            .unwrap_or_default();
        let ghost = playback
            .other(Role::Earlier)
            .filter(|ghost| ghost.frame() == moment.frame && moment.step.is_none());
        let last = playback.run().furthest().scene().program().unwrap_or(play);
        let sight = Sight {
            made_for,
            play: play.clone(),
            moment,
            view: self.view_of(desk, play, &trace),
            ghost: ghost
                .and_then(|ghost| ghost.game().scene().program())
                .map(Tableau::as_drawn),
            coverage: last.coverage(),
            last: last.clone(),
            trace,
        };
        let is_news = earlier
            .is_none_or(|earlier| earlier.moment != moment || earlier.play.fault() != play.fault());
        let crash = play
            .fault()
            .and_then(|fault| Some((play.sources().index_of(&fault.file)?, fault.line)));
        let current = moment
            .step
            .and_then(|step| sight.trace.ran(step))
            .map(|ran| (ran.spot.file, ran.spot.line));
        if let Some((file, line)) = current
            .or(crash.filter(|_| !self.shows_folder))
            .filter(|_| is_news && !self.is_typing)
        {
            self.show_line(sight.play.sources().name(file), line);
        }
        if self
            .answer
            .take_if(|answer| answer.shown_at != moment)
            .is_some()
        {
            self.way_back.clear();
        }
        self.sight = Some(sight);
    }

    /// The program draws only at the end of a frame, so any other moment is drawn for it.
    fn view_of(&self, desk: &Desk, play: &Play, trace: &Trace) -> Tableau {
        let Moment { frame, step } = self.moment(desk);
        let is_in_draw = step
            .and_then(|step| trace.ran(step))
            .is_some_and(|ran| ran.is_in_draw);
        if frame > 0 && !play.has_ended() && (step.is_none() || is_in_draw) {
            return Tableau::as_drawn(play);
        }
        let last_picture = || {
            let (before, _) = desk
                .viewer
                .playback
                .run()
                .before(frame)
                .filter(|_| frame > 1)?;
            Some(Tableau::as_drawn(&before))
        };
        let so_far = || {
            (frame > 0 && !play.game().window().strokes().is_empty())
                .then(|| Tableau::as_drawn(play))
        };
        Tableau::redrawn(play)
            .or_else(last_picture)
            .or_else(so_far)
            .unwrap_or_else(|| Tableau::bare(play))
    }
}
