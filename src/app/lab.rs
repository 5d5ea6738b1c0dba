//! What the feel lab shows beside the user's table.

use std::cell::RefCell;
use std::collections::HashMap;

use course::feel::{Column, Feel, FeelMap, Measures, Shade, Table};

#[derive(Default)]
pub struct Lab {
    pub map_open: bool,
    /// The measured columns, which would crowd out the pupil's own words.
    pub shows_measures: bool,
    pub shade: Shade,
    pub map: Option<FeelMap>,
    /// Tables that were opened, by pupil or file.
    pub class: Vec<Table>,
    /// The one of them whose rows are on show, in place of the user's own.
    pub reading: Option<usize>,
    /// By the bits of the row's four constants.
    measured: RefCell<HashMap<[u64; 4], Measures>>,
}

impl Lab {
    pub fn measure(&self, row: &Feel, column: Column) -> String {
        let key = Feel::KNOBS.map(|knob| row.tuning().get(knob).to_bits());
        self.measured
            .borrow_mut()
            .entry(key)
            .or_insert_with(|| Measures::of(row.tuning()))
            .text(column)
    }
}
