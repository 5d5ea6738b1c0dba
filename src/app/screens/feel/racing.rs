//! Playing and racing the table's rows.

use course::feel::Feel;
use course::sim::{Feature, Level, Row, Setup};
use course::timeline::{Event, OtherRun, Playback, Role, Run, State, Stop, new_game};

use super::FeelScreen;
use crate::desk::{Desk, Gesture};
use crate::screens::AnyScreen;

/// More runs than this cannot be told apart.
const MOST_RACERS: usize = 16;
const RACE_FRAMES: usize = 150;

impl FeelScreen {
    pub(super) fn take_constants(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        let Some(row) = desk.table().rows.get(index) else {
            return Ok(());
        };
        let mut setup = desk.viewer.setup.clone();
        for knob in Feel::KNOBS {
            setup.tuning.set(knob, row.tuning().get(knob));
        }
        self.change_setup(desk, "setting the sliders to a row", Gesture::Click, setup)
    }

    pub(super) fn play_row(&mut self, desk: &mut Desk, id: u32) -> Result<(), String> {
        if let Some(index) = self.row_index(desk, id) {
            self.take_constants(desk, index)?;
            self.enter(desk);
        }
        Ok(())
    }

    /// Changes to a row's constants in mid-play.
    pub(super) fn flip_to_row(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        match desk.table().rows.get(index) {
            Some(row) if desk.viewer.playback.state() == State::Waiting => {
                self.play_row(desk, row.id)
            }
            _ => self.take_constants(desk, index),
        }
    }

    pub(super) fn race_on_my_keys(&mut self, desk: &mut Desk) {
        self.enter(desk);
        self.add_racers(desk, &desk.viewer.setup.clone());
    }

    pub(super) fn race_over_open_ground(&mut self, desk: &mut Desk) {
        self.enter(desk);
        let jumps = desk.viewer.setup.has(Feature::Jump);
        let setup = Setup {
            level: Level {
                rows: vec![Row {
                    x: 0.0,
                    y: 570.0,
                    tiles: 14,
                }],
                ..Level::default()
            },
            features: desk.viewer.setup.features | Feature::Edges,
            start: [40.0, if jumps { 546.0 } else { 100.0 }],
            ..desk.viewer.setup.clone()
        };
        let script = format!("d:1-{RACE_FRAMES}{}", if jumps { ",space:2" } else { "" });
        desk.viewer.playback = Playback::new(Run::scripted(
            &setup,
            &script.parse().unwrap_or_default(),
            RACE_FRAMES,
        ));
        self.add_racers(desk, &setup);
        // It ends as the last one lands, before they all run into the edge.
        let landing = |racer: &OtherRun| {
            racer
                .run
                .find(3..=RACE_FRAMES, Event::Landed.into())
                .unwrap_or(RACE_FRAMES)
        };
        let frame = desk
            .viewer
            .playback
            .others()
            .iter()
            .map(landing)
            .max()
            .unwrap_or(RACE_FRAMES);
        desk.viewer.playback.stop = Some(Stop { frame, line: None });
        desk.viewer.playback.speed = 0.6;
        desk.viewer.playback.play();
    }

    pub(super) fn add_racers(&mut self, desk: &mut Desk, setup: &Setup) {
        desk.viewer.view.show.clear();
        let rows = desk.table().rows.clone();
        for row in rows.iter().take(MOST_RACERS) {
            let game = new_game(&Setup {
                tuning: row.tuning(),
                ..setup.clone()
            });
            desk.viewer.playback.add_other(OtherRun::new(
                row.label(),
                Role::Racer,
                desk.viewer.playback.run().on(game),
            ));
        }
        if rows.len() > MOST_RACERS {
            desk.tell(&format!("The first {MOST_RACERS} rows are racing."));
        }
    }
}
