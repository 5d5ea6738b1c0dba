//! Changing a number in the middle of a lesson, to see what would happen.

use base::numbers::exact;
use course::sim::{Edit, Knob, Setup};
use course::timeline::Role;
use strum::IntoEnumIterator;

use super::guide::Guide;
use crate::desk::viewer::Viewer;

impl Guide {
    pub(crate) fn has_what_if(&self) -> bool {
        !self.what_if.is_empty()
            || self
                .sliders
                .iter()
                .any(|slider| slider.value != slider.usual)
    }

    /// Call it just before the run follows a changed setup.
    pub(super) fn prepare_for(&self, wanted: &Setup, viewer: &mut Viewer) {
        if !self.demo().label.is_empty() {
            viewer.view.label = self.label_for(wanted);
        }
        if let Some(edits) = Edit::between(&viewer.setup, wanted) {
            self.share_with_versus(&edits, viewer);
        }
    }

    /// Whether the step gives both of its runs the same value of this constant.
    fn is_shared(&self, knob: Knob) -> bool {
        let demo = self.demo();
        let versus = demo.versus.as_ref();
        versus.is_some_and(|versus| versus.setup.tuning.get(knob) == demo.setup.tuning.get(knob))
    }

    /// A constant that both runs share stays shared.
    fn share_with_versus(&self, edits: &[Edit], viewer: &mut Viewer) {
        let theirs = viewer.playback.other(Role::Versus);
        let Some(theirs) = theirs.and_then(|other| other.game().setup()) else {
            return;
        };
        let is_shared = |edit: &Edit| match *edit {
            Edit::Set(knob, _) if self.demo().versus.is_some() => self.is_shared(knob),
            Edit::Set(knob, _) => theirs.tuning.get(knob) == viewer.setup.tuning.get(knob),
            _ => false,
        };
        let shared: Vec<_> = edits.iter().copied().filter(is_shared).collect();
        viewer.playback.change_versus(&shared);
    }

    /// A step's label tells its run from the other, so a what-if that changes the difference renames it.
    fn label_for(&self, now: &Setup) -> String {
        let usual = &self.demo().setup;
        let changed: Vec<_> = Knob::iter()
            .filter(|&knob| now.tuning.get(knob) != usual.tuning.get(knob) && !self.is_shared(knob))
            .collect();
        let has_same_switches = (now.features, now.bugs) == (usual.features, usual.bugs);
        match (has_same_switches, &changed[..]) {
            (true, []) => self.demo().label.clone(),
            (true, &[knob]) => format!("{knob} {}", exact(now.tuning.get(knob))),
            _ => "your changes".into(),
        }
    }
}
