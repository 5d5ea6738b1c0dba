//! Play: any stage, with its switches. Some stages' skeletons can be taught.

pub mod command;
pub mod drive;
mod driving;
pub mod examples;
mod modes;
mod reading;

use course::sim::{Feature, Setup};
use course::stage::Stage;

use self::drive::Drive;
use super::AnyScreen;
use crate::Showing;
use crate::desk::view::Panels;
use crate::desk::{Desk, Gesture};
use crate::work::{Changes, Content, Id, ThingKind, Topic};

#[derive(Default)]
pub struct PlayScreen {
    /// Its id.
    pub stage: String,
    /// The moment on show, with its setup as it came.
    moment: Option<(Id, Setup)>,
    drive: Option<Drive>,
    /// A driven skeleton does not stop at edges and walls.
    never_asks: bool,
}

impl PlayScreen {
    fn kept_setup(desk: &Desk, stage: &Stage) -> Setup {
        let setup = desk
            .moment()
            .map_or_else(|| desk.basics().stage_setup(stage), |moment| moment.setup());
        desk.taught(stage, setup)
    }

    /// A moment shows its own run for as long as nothing that it was played with has changed.
    fn show_moment(desk: &mut Desk) -> Result<(), String> {
        let Some(moment) = desk.moment().cloned() else {
            return Ok(());
        };
        let print =
            |setup: &Setup| Content::Examples(setup.teaching.examples.clone()).fingerprint();
        match moment.changes.is_empty() && print(&moment.usual_setup()) == print(&desk.viewer.setup)
        {
            true => desk.show_moment(&moment.link),
            false => desk.show_view_of(&moment.link),
        }
    }

    pub(crate) fn pick_stage(&mut self, desk: &mut Desk, id: &str) {
        self.stage = desk.catalogue.stage_or_first(id).id.clone();
        desk.put_away(ThingKind::Moment);
    }

    /// A driven skeleton has no use for the examples, so its run goes on as they are added.
    fn as_driven(&self, mut setup: Setup) -> Setup {
        if self.drive.is_some() {
            setup.teaching = setup.teaching.with_examples(&Default::default());
            setup.driven = true;
        }
        setup
    }
}

impl AnyScreen for PlayScreen {
    fn enter(&mut self, desk: &mut Desk) {
        self.drive = None;
        self.moment = desk
            .id_of(ThingKind::Moment)
            .zip(desk.moment().map(|moment| moment.usual_setup()));
        let stage = desk
            .moment()
            .map_or(&self.stage, |moment| &moment.link.stage);
        let stage = desk.catalogue.stage_or_first(stage);
        let setup = Self::kept_setup(desk, &stage);
        desk.begin(match stage.is_teachable(&setup) {
            true => Panels::Teaching,
            false => Panels::Usual,
        });
        if self.moment.is_none() && stage.setup.has(Feature::Jump) {
            desk.change_settings(|settings| settings.jump_columns = true);
        }
        desk.viewer.load(stage, setup);
        let shown = Self::show_moment(desk);
        desk.report(shown);
    }

    fn leave(&mut self, _: &mut Desk) {
        self.drive = None;
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            drive: self.drive.as_ref(),
            has_stage_switches: true,
            can_teach: desk.viewer.stage.is_teachable(&desk.viewer.setup),
            resets: Some(if self.moment.is_some() {
                "Moment"
            } else {
                "Stage"
            }),
            usual: self.moment.as_ref().map(|(_, usual)| usual),
            ..Showing::of(desk)
        }
    }

    fn topics(&self, desk: &Desk) -> Vec<Topic> {
        let own = desk
            .topic_of(ThingKind::Moment)
            .unwrap_or(Topic::Stage(desk.viewer.stage.id.clone()));
        let examples = desk
            .topic_of(ThingKind::Examples)
            .filter(|_| self.showing(desk).can_teach);
        [own].into_iter().chain(examples).collect()
    }

    fn wanted_setup(&self, desk: &Desk) -> Setup {
        self.as_driven(Self::kept_setup(desk, &desk.viewer.stage))
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        if self.moment.as_ref().map(|(id, _)| *id) != desk.id_of(ThingKind::Moment) {
            return self.enter(desk);
        }
        let setup = Self::kept_setup(desk, &desk.viewer.stage);
        let can_drive = setup
            .features
            .is_superset(Feature::Learn | Feature::Learn.needs());
        self.drive.take_if(|_| !can_drive);
        if let Some(drive) = self
            .drive
            .as_mut()
            .filter(|drive| drive.taught != setup.teaching)
        {
            drive.taught = setup.teaching.clone();
        }
        desk.viewer.follow(self.as_driven(setup), false);
    }

    fn keep_setup(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        let stage = desk.viewer.stage.clone();
        if self.moment.is_none() {
            let topic = Topic::Stage(stage.id.clone());
            return desk.edit_basics(topic, label, gesture, |basics| {
                basics.set_stage_setup(&stage, &setup)
            });
        }
        desk.edit(ThingKind::Moment, label, gesture, |content| {
            if let Content::Moment(moment) = content {
                moment.changes = Changes::between(&moment.usual_setup(), &setup);
            }
        })
    }

    fn pick_number(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        let stage = desk.catalogue.featured_stages().nth(index).cloned();
        if let Some(stage) = stage {
            self.pick_stage(desk, &stage.id);
            self.enter(desk);
        }
        Ok(())
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        if self.drive.is_none() || desk.layout.blank {
            return desk.play_on(seconds);
        }
        desk.viewer
            .playback
            .track(desk.viewer.view.sampled_series());
        self.drive_on(desk, seconds);
    }
}
