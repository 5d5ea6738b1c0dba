//! Play: any stage, with its switches. Some stages' skeletons can be taught.

pub mod command;
pub mod drive;
mod driving;
pub mod examples;
mod modes;
mod reading;

use course::sim::{Feature, Setup};

use self::drive::Drive;
use super::AnyScreen;
use crate::Showing;
use crate::desk::view::Panels;
use crate::desk::{Desk, Gesture};

#[derive(Default)]
pub struct PlayScreen {
    /// Its id.
    pub stage: String,
    drive: Option<Drive>,
    /// A driven skeleton does not stop at edges and walls.
    never_asks: bool,
}

impl PlayScreen {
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
        let stage = desk.catalogue.stage_or_first(&self.stage);
        let setup = desk.document().stage_setup(&stage);
        desk.begin(match stage.is_teachable(&setup) {
            true => Panels::Teaching,
            false => Panels::Usual,
        });
        desk.work.settings.jump_columns |=
            desk.work.visit.is_none() && stage.setup.has(Feature::Jump);
        desk.viewer.load(stage, setup);
        desk.return_to_visited_moment();
    }

    fn leave(&mut self, _: &mut Desk) {
        self.drive = None;
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            drive: self.drive.as_ref(),
            has_stage_switches: true,
            can_teach: desk.viewer.stage.is_teachable(&desk.viewer.setup),
            resets: Some("Stage"),
            ..Showing::of(desk)
        }
    }

    fn wanted_setup(&self, desk: &Desk) -> Setup {
        self.as_driven(desk.document().stage_setup(&desk.viewer.stage))
    }

    fn follow_work(&mut self, desk: &mut Desk) {
        let setup = desk.document().stage_setup(&desk.viewer.stage);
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
        desk.edit(label, gesture, |document| {
            document.set_stage_setup(&stage, &setup)
        })
    }

    fn pick_number(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        let stage = desk.catalogue.featured_stages().nth(index).cloned();
        if let Some(stage) = stage {
            self.stage = stage.id.clone();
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
