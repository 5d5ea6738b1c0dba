//! The feel lab: its table, playing and racing the rows, and its map.

use super::editing::Gesture;
use super::{App, Command, Words};
use crate::work::Screen;
use bundle::path;
use course::feel::{Feel, FeelMap, Table, sheet};
use course::sim::{Feature, Level, Row, Setup};
use course::timeline::{Event, OtherRun, Playback, Role, Run, State, Stop, new_game};

/// More runs than this cannot be told apart.
const MOST_RACERS: usize = 16;
const RACE_FRAMES: usize = 150;
/// A few milliseconds of work on the map.
const STEPS_PER_SLICE: usize = 60_000;

impl App {
    pub(super) fn edit_table(
        &mut self,
        label: &str,
        gesture: Gesture,
        change: impl FnOnce(&mut Table),
    ) -> Result<(), String> {
        self.edit(label, gesture, |document| {
            let keeper = document.table.keeper().map(Feel::tuning);
            change(&mut document.table);
            // The level is made for the keeper.
            if document.table.keeper().map(Feel::tuning) != keeper {
                document.draft_tuning = document.with_keeper(document.draft_tuning);
            }
        })
    }

    fn row_index(&self, id: u32) -> Option<usize> {
        self.document()
            .table
            .rows
            .iter()
            .position(|row| row.id == id)
    }

    pub(super) fn add_row(&mut self) -> Result<(), String> {
        let row = Feel::of(self.host.fresh_id(), self.setup.tuning);
        self.edit_table("adding a row", Gesture::Click, |table| table.rows.push(row))
    }

    pub(super) fn star_row(&mut self, id: u32) -> Result<(), String> {
        self.edit_table("starring a row", Gesture::Click, |table| table.star(id))
    }

    pub(super) fn describe_row(
        &mut self,
        id: u32,
        cell: Words,
        text: String,
    ) -> Result<(), String> {
        let Some(index) = self.row_index(id) else {
            return Ok(());
        };
        self.edit_table(
            &format!("typing in row {}", index + 1),
            Gesture::Continuous,
            |table| match cell {
                Words::Felt => table.rows[index].felt = text,
                Words::Suits => table.rows[index].suits = text,
            },
        )
    }

    pub(super) fn set_name(&mut self, name: String) -> Result<(), String> {
        self.edit_table("typing your name", Gesture::Continuous, |table| {
            table.name = name
        })
    }

    pub(super) fn move_row(&mut self, id: u32, by: isize) -> Result<(), String> {
        let Some(from) = self.row_index(id) else {
            return Ok(());
        };
        self.edit_table("moving a row", Gesture::Click, |table| {
            let to = from.saturating_add_signed(by).min(table.rows.len() - 1);
            table.rows.swap(from, to);
        })
    }

    pub(super) fn delete_row(&mut self, id: u32) -> Result<(), String> {
        let Some(index) = self.row_index(id) else {
            return Ok(());
        };
        self.edit_table("deleting a row", Gesture::Click, |table| {
            _ = table.rows.remove(index)
        })?;
        self.offer(
            &format!("Row {} is deleted.", index + 1),
            Command::Undo.label(),
            Command::Undo,
        );
        Ok(())
    }

    /// Copies the rows of an opened table into the user's own.
    pub(super) fn take_rows(&mut self, opened: usize) -> Result<(), String> {
        let mut rows = self
            .lab
            .class
            .get(opened)
            .map(|table| table.rows.clone())
            .unwrap_or_default();
        for row in &mut rows {
            row.id = self.host.fresh_id();
        }
        self.lab.reading = None;
        self.edit_table("adding somebody's rows", Gesture::Click, |table| {
            for row in rows {
                let keep = row.keep && table.keeper().is_none();
                table.rows.push(Feel { keep, ..row });
            }
        })
    }

    fn take_constants(&mut self, index: usize) -> Result<(), String> {
        let Some(row) = self.document().table.rows.get(index) else {
            return Ok(());
        };
        let mut setup = self.setup.clone();
        for knob in Feel::KNOBS {
            setup.tuning.set(knob, row.tuning().get(knob));
        }
        self.change_setup("setting the sliders to a row", Gesture::Click, setup)
    }

    pub(super) fn play_row(&mut self, id: u32) -> Result<(), String> {
        if let Some(index) = self.row_index(id) {
            self.take_constants(index)?;
            self.enter(Screen::Feel);
        }
        Ok(())
    }

    /// Changes to a row's constants in mid-play.
    pub(super) fn flip_to_row(&mut self, index: usize) -> Result<(), String> {
        match self.document().table.rows.get(index) {
            Some(row) if self.playback.state() == State::Waiting => self.play_row(row.id),
            _ => self.take_constants(index),
        }
    }

    pub(super) fn race_on_my_keys(&mut self) {
        self.enter(Screen::Feel);
        self.add_racers(&self.setup.clone());
    }

    pub(super) fn race_over_open_ground(&mut self) {
        self.enter(Screen::Feel);
        let jumps = self.setup.has(Feature::Jump);
        let setup = Setup {
            level: Level {
                rows: vec![Row {
                    x: 0.0,
                    y: 570.0,
                    tiles: 14,
                }],
                ..Level::default()
            },
            features: self.setup.features | Feature::Edges,
            start: [40.0, if jumps { 546.0 } else { 100.0 }],
            ..self.setup.clone()
        };
        let script = format!("d:1-{RACE_FRAMES}{}", if jumps { ",space:2" } else { "" });
        self.playback = Playback::new(Run::scripted(
            &setup,
            &script.parse().unwrap_or_default(),
            RACE_FRAMES,
        ));
        self.add_racers(&setup);
        // It ends as the last one lands, before they all run into the edge.
        let landing = |racer: &OtherRun| {
            racer
                .run
                .find(3..=RACE_FRAMES, Event::Landed.into())
                .unwrap_or(RACE_FRAMES)
        };
        let frame = self
            .playback
            .others()
            .iter()
            .map(landing)
            .max()
            .unwrap_or(RACE_FRAMES);
        self.playback.stop = Some(Stop { frame, line: None });
        self.playback.speed = 0.6;
        self.playback.play();
    }

    fn add_racers(&mut self, setup: &Setup) {
        self.view.show.clear();
        let rows = self.document().table.rows.clone();
        for row in rows.iter().take(MOST_RACERS) {
            let game = new_game(&Setup {
                tuning: row.tuning(),
                ..setup.clone()
            });
            self.playback.add_other(OtherRun::new(
                row.label(),
                Role::Racer,
                self.playback.run().on(game),
            ));
        }
        if rows.len() > MOST_RACERS {
            self.tell(&format!("The first {MOST_RACERS} rows are racing."));
        }
    }

    /// Shows a table on the map. The user's own rows are not touched.
    pub(super) fn open_sheet(&mut self, file: &str, text: &str) -> Result<(), String> {
        let sheet = sheet::read(text)?;
        let notes = sheet.notes;
        for mut table in sheet.tables {
            if table.name.is_empty() {
                table.name = path::stem(file).into();
            }
            self.lab.class.retain(|other| *other != table);
            self.lab.reading = Some(self.lab.class.len());
            self.lab.class.push(table);
        }
        self.lab.map_open = true;
        self.show(Screen::Feel);
        if notes.is_empty() {
            Ok(())
        } else {
            Err(notes.join("\n"))
        }
    }

    pub(super) fn is_shading(&self) -> bool {
        let is_done =
            |map: &FeelMap| map.is_for(self.lab.shade, self.setup.tuning) && map.is_done();
        self.screen == Screen::Feel
            && self.lab.map_open
            && !self.lab.map.as_ref().is_some_and(is_done)
    }

    pub(super) fn shade_on(&mut self) {
        if self.is_shading() {
            let shade = self.lab.shade;
            self.lab
                .map
                .take_if(|map| !map.is_for(shade, self.setup.tuning));
            self.lab
                .map
                .get_or_insert_with(|| FeelMap::new(shade, self.setup.tuning))
                .advance(STEPS_PER_SLICE);
        }
    }
}
