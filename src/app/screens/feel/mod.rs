//! The feel lab: its table, playing and racing the rows, and its map.

mod racing;
mod table;

use std::cell::RefCell;
use std::collections::HashMap;

use bundle::path;
use course::feel::{Column, Feel, FeelMap, Measures, Shade, Table};
use course::sim::Setup;
use course::stage::{FIRST_STAGE, Overlay};

use super::AnyScreen;
use crate::Showing;
use crate::desk::view::Panels;
use crate::desk::{Desk, Gesture};
use crate::work::{Changes, ThingKind, Topic};

/// The stage once there is a jump to feel.
const JUMPING_STAGE: &str = "10";
/// A few milliseconds of work on the map.
const STEPS_PER_SLICE: usize = 60_000;

/// The two cells of words in a feel row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Words {
    Felt,
    Suits,
}

/// Rows go by their ids.
#[derive(Clone, Debug, PartialEq)]
pub enum FeelCommand {
    AddRow,
    PlayRow(u32),
    StarRow(u32),
    Describe(u32, Words, String),
    MoveRow(u32, isize),
    DeleteRow(u32),
    SetName(String),
    WatchRace,
    RaceOnMyKeys,
    ToggleJumpColumns,
    ToggleMeasures,
    ToggleFeelMap,
    SetShade(Shade),
    TakeRows(usize),
    /// One of the opened tables, or the user's own again.
    ReadTable(Option<usize>),
    CloseTables,
    SaveTablePage,
    SaveTableCsv,
    CopyTable,
    CopyKeeper,
}

impl FeelCommand {
    /// It plays something, so it opens the screen.
    pub(crate) fn needs_screen(&self) -> bool {
        use FeelCommand::*;
        matches!(
            self,
            PlayRow(_) | WatchRace | RaceOnMyKeys | ToggleJumpColumns
        )
    }
}

#[derive(Default)]
pub struct FeelScreen {
    pub map_open: bool,
    /// The measured columns, which would crowd out the pupil's own words.
    pub shows_measures: bool,
    pub shade: Shade,
    /// The step of the history in which a new name was last typed.
    named_at: Option<u64>,
    pub map: Option<FeelMap>,
    /// Tables that were opened, by pupil or file.
    pub class: Vec<Table>,
    /// The one of them whose rows are on show, in place of the user's own.
    pub reading: Option<usize>,
    /// By the bits of the row's four constants.
    measured: RefCell<HashMap<[u64; 4], Measures>>,
}

pub struct FeelView<'a> {
    pub state: &'a FeelScreen,
    pub table: &'a Table,
    pub run: Showing<'a>,
}

impl AnyScreen for FeelScreen {
    fn enter(&mut self, desk: &mut Desk) {
        desk.begin(Panels::Usual);
        let stage = desk
            .catalogue
            .stage_or_first(match desk.settings().jump_columns {
                true => JUMPING_STAGE,
                false => FIRST_STAGE,
            });
        let setup = desk.basics().feel.applied_to(&stage.setup);
        desk.viewer.load(stage, setup);
        desk.viewer.view.show = Overlay::Trail.into();
    }

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a> {
        Showing {
            has_switches: false,
            ..Showing::of(desk)
        }
    }

    fn topics(&self, desk: &Desk) -> Vec<Topic> {
        let own = desk
            .topic_of(ThingKind::Table)
            .into_iter()
            .chain([Topic::Name]);
        [Topic::Feel]
            .into_iter()
            .chain(own.filter(|_| self.reading.is_none()))
            .collect()
    }

    fn wanted_setup(&self, desk: &Desk) -> Setup {
        desk.basics().feel.applied_to(&desk.viewer.stage.setup)
    }

    fn keep_setup(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        let changes = Changes::between(&desk.viewer.stage.setup, &setup);
        desk.edit_basics(Topic::Feel, label, gesture, |basics| basics.feel = changes)
    }

    fn pick_number(&mut self, desk: &mut Desk, index: usize) -> Result<(), String> {
        self.flip_to_row(desk, index)
    }

    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        desk.play_on(seconds);
        self.shade_on(desk);
    }

    fn due(&self, desk: &Desk) -> Option<f64> {
        self.is_shading(desk).then_some(desk.now)
    }
}

impl FeelScreen {
    pub(crate) fn view<'a>(&'a self, desk: &'a Desk) -> FeelView<'a> {
        FeelView {
            state: self,
            table: desk.table(),
            run: self.showing(desk),
        }
    }

    pub fn measure(&self, row: &Feel, column: Column) -> String {
        let key = Feel::KNOBS.map(|knob| row.tuning().get(knob).to_bits());
        let mut measured = self.measured.borrow_mut();
        measured
            .entry(key)
            .or_insert_with(|| Measures::of(row.tuning()))
            .text(column)
    }

    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    pub(crate) fn carry_out(&mut self, desk: &mut Desk, command: FeelCommand) -> Result<(), String> {
        use FeelCommand::*;
        match command {
            AddRow => self.add_row(desk)?,
            PlayRow(id) => self.play_row(desk, id)?,
            StarRow(id) => self.star_row(desk, id)?,
            Describe(id, cell, text) => self.describe_row(desk, id, cell, text)?,
            MoveRow(id, by) => self.move_row(desk, id, by)?,
            DeleteRow(id) => self.delete_row(desk, id)?,
            SetName(name) => self.set_name(desk, name)?,
            WatchRace => self.race_over_open_ground(desk),
            RaceOnMyKeys => self.race_on_my_keys(desk),
            ToggleMeasures => self.shows_measures ^= true,
            ToggleJumpColumns => { desk.change_settings(|settings| settings.jump_columns ^= true); self.enter(desk) }
            ToggleFeelMap => self.map_open ^= true,
            SetShade(shade) => self.shade = shade,
            TakeRows(table) => self.take_rows(desk, table)?,
            ReadTable(index) => self.reading = index,
            CloseTables => { self.class.clear(); self.reading = None }
            SaveTablePage => self.save_table_page(desk)?,
            SaveTableCsv => self.save_table_csv(desk)?,
            CopyTable => self.copy_table(desk),
            CopyKeeper => self.copy_keeper(desk),
        }
        Ok(())
    }

    /// Shows tables on the map. The user's own rows are not touched.
    pub(crate) fn open_tables(&mut self, file: &str, tables: Vec<Table>) {
        for mut table in tables {
            if table.name.is_empty() {
                table.name = path::stem(file).into();
            }
            self.class.retain(|other| *other != table);
            self.reading = Some(self.class.len());
            self.class.push(table);
        }
        self.map_open = true;
    }

    fn is_shading(&self, desk: &Desk) -> bool {
        let is_done =
            |map: &FeelMap| map.is_for(self.shade, desk.viewer.setup.tuning) && map.is_done();
        self.map_open && !self.map.as_ref().is_some_and(is_done)
    }

    fn shade_on(&mut self, desk: &mut Desk) {
        if self.is_shading(desk) {
            let shade = self.shade;
            self.map
                .take_if(|map| !map.is_for(shade, desk.viewer.setup.tuning));
            self.map
                .get_or_insert_with(|| FeelMap::new(shade, desk.viewer.setup.tuning))
                .advance(STEPS_PER_SLICE);
        }
    }
}
