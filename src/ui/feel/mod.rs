//! The feel lab: playing and racing the rows, and handing them in.

mod map;
mod table;

use std::collections::HashMap;

pub use map::map;
pub use table::panel;

use super::App;
use crate::feel::{Feel, FeelMap, MOST_ROWS, Measures, Shade, Table, sheet};
use crate::sim::{Edit, Feature, Level, Row, Setup, limits};
use crate::stage::FIRST_STAGE;
use crate::timeline::{Deck, Event, Rival, Role, Run, Stop};
use crate::work::Mode;

/// More ghosts than this cannot be told apart.
const MOST_RACERS: usize = 16;
const RACE_FRAMES: usize = 150;

#[derive(Default)]
pub struct Lab {
    pub map_open: bool,
    shade: Shade,
    map: Option<(FeelMap, Option<egui::TextureHandle>)>,
    /// By the bits of the row's four constants.
    measured: HashMap<[u64; 4], Measures>,
    /// Tables that were opened, by pupil or file.
    pub class: Vec<Table>,
}

impl Lab {
    fn measures(&mut self, row: &Feel) -> &Measures {
        let key = Feel::KNOBS.map(|knob| row.tuning().get(knob).to_bits());
        self.measured
            .entry(key)
            .or_insert_with(|| Measures::of(row.tuning()))
    }
}

impl App {
    pub fn enter_lab(&mut self) {
        let stage = self
            .catalogue
            .stage_or_first(if self.work.settings.jump_columns {
                "10"
            } else {
                FIRST_STAGE
            });
        self.load(
            stage.clone(),
            Setup {
                tuning: self.free.1.tuning,
                ..stage.setup.clone()
            },
        );
        self.view.show = crate::stage::Overlay::Trail.into();
    }

    fn add_row(&mut self) {
        let room = limits::count("rows", self.work.table.rows.len() + 1, MOST_ROWS);
        let added = room.map(|()| {
            self.work
                .table
                .rows
                .push(Feel::of(self.host.fresh_id(), self.deck.setup().tuning))
        });
        self.report(added);
    }

    fn play_row(&mut self, row: &Feel) {
        Feel::KNOBS
            .into_iter()
            .for_each(|knob| self.free.1.tuning.set(knob, row.tuning().get(knob)));
        self.enter_lab();
    }

    /// Changes to a row's constants in mid-play.
    pub fn flip_to_row(&mut self, index: usize) {
        if let Some(tuning) = self.work.table.rows.get(index).map(Feel::tuning) {
            if self.deck.is_waiting() {
                return self.play_row(&Feel::of(0, tuning));
            }
            Feel::KNOBS
                .into_iter()
                .for_each(|knob| self.change(Edit::Set(knob, tuning.get(knob))));
        }
    }

    /// Every row at once: on the user's keys, or on a script over open ground.
    fn race(&mut self, live: bool) {
        self.enter_lab();
        let mut setup = self.deck.setup();
        if !live {
            let jumps = setup.has(Feature::Jump);
            setup.level = Level {
                rows: vec![Row {
                    x: 0.0,
                    y: 570.0,
                    tiles: 14,
                }],
                ..Level::default()
            };
            setup.features |= Feature::Edges;
            setup.start = [40.0, if jumps { 546.0 } else { 100.0 }];
            let script = format!("d:1-{RACE_FRAMES}{}", if jumps { ",space:2" } else { "" })
                .parse()
                .unwrap_or_default();
            self.deck = Deck::new(Run::scripted(&setup, &script, RACE_FRAMES));
            (self.deck.stop, self.deck.speed) = (
                Some(Stop {
                    frame: RACE_FRAMES,
                    line: None,
                }),
                0.6,
            );
            self.deck.play();
        }
        self.view.show.clear();
        for row in self.work.table.rows.iter().take(MOST_RACERS) {
            let run = self.deck.run().with_setup(Setup {
                tuning: row.tuning(),
                ..setup.clone()
            });
            self.deck
                .add_rival(Rival::new(row.label(), Role::Racer, run));
        }
        // The scripted race ends as the last one lands, before they all run into the edge.
        let landing = |rival: &Rival| {
            rival
                .run
                .find(3..=RACE_FRAMES, Event::Landed.into())
                .unwrap_or(RACE_FRAMES)
        };
        if let Some((frame, stop)) = self
            .deck
            .rivals()
            .iter()
            .map(landing)
            .max()
            .zip(self.deck.stop.as_mut())
        {
            stop.frame = frame;
        }
        if self.work.table.rows.len() > MOST_RACERS {
            self.tell(format!("The first {MOST_RACERS} rows are racing."));
        }
    }

    /// Shows a table on the map. The user's own rows are not touched.
    pub fn open_sheet(&mut self, file: &str, text: &str) -> Result<(), String> {
        let (mut table, notes) = sheet::read(text)?;
        if table.name.is_empty() {
            table.name = file.rsplit_once('.').map_or(file, |(stem, _)| stem).into();
        }
        self.lab.class.retain(|other| *other != table);
        self.lab.class.push(table);
        self.lab.map_open = true;
        if self.mode != Mode::Feel {
            self.set_mode(Mode::Feel);
        }
        if notes.is_empty() {
            Ok(())
        } else {
            Err(notes.join("\n"))
        }
    }

    fn take_rows(&mut self, table: &Table) {
        let room = limits::count(
            "rows",
            self.work.table.rows.len() + table.rows.len(),
            MOST_ROWS,
        );
        let own = &mut self.work.table;
        for row in table.rows.iter().filter(|_| room.is_ok()) {
            own.rows.push(Feel {
                id: self.host.fresh_id(),
                keep: row.keep && own.keeper().is_none(),
                ..row.clone()
            });
        }
        self.report(room);
    }
}
