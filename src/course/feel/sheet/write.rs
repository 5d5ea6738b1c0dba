//! From rows to cells, with their measurements.

use csv::WriterBuilder;
use strum::IntoEnumIterator;

use super::columns::{LAST_COLUMNS, PUPIL_COLUMNS};
use crate::feel::{Column, Feel, Measures, Table};
use base::numbers::exact;

/// A spreadsheet would run this as a formula, or it looks like such a text already guarded.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@'])
}

/// Text that a spreadsheet will leave as text.
pub fn guarded(text: &str) -> String {
    let text = text.trim();
    let guard = if needs_guard(text) { "'" } else { "" };
    format!("{guard}{text}")
}

pub fn unguarded(text: &str) -> String {
    text.strip_prefix('\'')
        .filter(|_| needs_guard(text))
        .unwrap_or(text)
        .to_owned()
}

/// The header, then each row with its measurements. `guard` is applied to the pupil's own words.
pub fn cells(tables: &[Table], guard: fn(&str) -> String) -> Vec<Vec<String>> {
    let mut header = Vec::from(PUPIL_COLUMNS.map(String::from));
    header.extend(Column::iter().map(|column| column.to_string()));
    header.extend(LAST_COLUMNS.map(String::from));
    let row = |name: &str, row: &Feel| {
        let measures = Measures::of(row.tuning());
        let keep = if row.keep { "yes" } else { "" };
        let mut cells = vec![
            exact(row.gravity),
            exact(row.move_speed),
            guard(&row.felt),
            guard(&row.suits),
            keep.into(),
        ];
        cells.extend(Column::iter().map(|column| measures.text(column)));
        cells.extend([exact(row.max_fall), exact(row.jump_speed), guard(name)]);
        cells
    };
    let rows = tables
        .iter()
        .flat_map(|table| table.rows.iter().map(|feel| row(&table.name, feel)));
    [header].into_iter().chain(rows).collect()
}

/// With commas for a file, or tabs for the clipboard.
pub fn write(tables: &[Table], delimiter: u8) -> String {
    let mut bytes = Vec::new();
    let mut writer = WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(&mut bytes);
    cells(tables, guarded)
        .iter()
        .try_for_each(|row| writer.write_record(row))
        .expect("writing to memory cannot fail");
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}
