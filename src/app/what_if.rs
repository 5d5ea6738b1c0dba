//! Changing a number in the middle of a lesson, to see what would happen.

use strum::IntoEnumIterator;

use super::view::Request;
use super::{App, Command, Tone};
use crate::work::Screen;
use base::numbers::exact;
use course::sim::{Edit, Feature, Knob, Setup};
use course::timeline::Role;

/// After G has found no GRAVITY, the number that follows it may take this long for each key.
const SECONDS_FOR_A_KEY: f64 = 3.0;

impl App {
    pub(super) fn has_what_if(&self) -> bool {
        self.lesson().is_some_and(|guide| !guide.what_if.is_empty())
    }

    /// The step's own words quote numbers that are no longer true, so they are not on show.
    pub fn is_what_if(&self) -> bool {
        self.lesson().is_some_and(|guide| {
            guide.step.task.is_none()
                && guide.demo().until.is_some()
                && self.setup() != self.usual_setup()
        })
    }

    /// Whether the step gives both of its runs the same value of this constant.
    fn is_shared(&self, knob: Knob) -> bool {
        let demo = self.lesson().map(|guide| guide.demo());
        demo.and_then(|demo| Some((&demo.setup, &demo.versus.as_ref()?.setup)))
            .is_some_and(|(ours, theirs)| ours.tuning.get(knob) == theirs.tuning.get(knob))
    }

    /// In a lesson, a constant that both runs share stays shared.
    pub(super) fn share_with_versus(&mut self, old: &Setup, edits: &[Edit]) {
        let Some(guide) = self.lesson() else { return };
        let theirs = self.playback.other(Role::Versus);
        let Some(theirs) = theirs.and_then(|other| other.game().setup()) else {
            return;
        };
        let is_shared = |edit: &Edit| match *edit {
            Edit::Set(knob, _) if guide.demo().versus.is_some() => self.is_shared(knob),
            Edit::Set(knob, _) => theirs.tuning.get(knob) == old.tuning.get(knob),
            _ => false,
        };
        let shared: Vec<_> = edits.iter().copied().filter(is_shared).collect();
        self.playback.change_versus(&shared);
    }

    /// A step's label tells its run from the other, so a what-if that changes the difference renames it.
    pub(super) fn relabel(&mut self) {
        let Some(guide) = self.lesson().filter(|guide| !guide.demo().label.is_empty()) else {
            return;
        };
        let usual = &guide.demo().setup;
        let now = &self.setup;
        let changed: Vec<_> = Knob::iter()
            .filter(|&knob| now.tuning.get(knob) != usual.tuning.get(knob) && !self.is_shared(knob))
            .collect();
        let has_same_switches = (now.features, now.bugs) == (usual.features, usual.bugs);
        self.view.label = match (has_same_switches, &changed[..]) {
            (true, []) => guide.demo().label.clone(),
            (true, &[knob]) => format!("{knob} {}", exact(now.tuning.get(knob))),
            _ => "your changes".into(),
        };
    }

    pub(super) fn focus_gravity(&mut self) {
        let is_program = self
            .lesson()
            .is_some_and(|guide| guide.demo().code.is_some());
        let has_gravity = self.shows_run()
            && !is_program
            && self.turn().is_none()
            && self.setup.has(Feature::Gravity);
        match self.screen {
            // Only the window knows whether the box is in sight.
            Screen::Game | Screen::Level => {
                self.stray_number_until = Some(self.now + SECONDS_FOR_A_KEY)
            }
            _ if has_gravity => {}
            _ => return self.refuse_gravity(),
        }
        self.layout.sliders = true;
        self.request = Some(Request::FocusGravity);
    }

    fn refuse_gravity(&mut self) {
        self.stray_number_until = Some(self.now + SECONDS_FOR_A_KEY);
        self.say(Tone::News, "There is no GRAVITY to type here.");
    }

    /// The keys of a number such as -0.25 are commands too, which nobody meant.
    pub(super) fn is_stray_number(&mut self, command: &Command) -> bool {
        let is_awaited = self
            .stray_number_until
            .take()
            .is_some_and(|end| self.now < end);
        let is_stray = is_awaited
            && matches!(
                command,
                Command::Digit(_) | Command::ToggleBlank | Command::SmallerText
            );
        if is_stray {
            self.refuse_gravity();
        }
        is_stray
    }
}
