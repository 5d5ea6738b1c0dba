//! The feel table as CSV, written for spreadsheets and read as they save it.

use csv::{ReaderBuilder, StringRecord, WriterBuilder};
use strum::IntoEnumIterator;

use super::{Column, Feel, MOST_ROWS, Measures, Table};
use crate::sim::{Tuning, limits};
use crate::words::{self, exact, folded};

pub(super) const PUPIL_COLUMNS: [&str; 5] =
    ["GRAVITY", "MOVE_SPEED", "how it felt", "suits", "keep"];
const LAST_COLUMNS: [&str; 3] = ["MAX_FALL", "JUMP_SPEED", "name"];
/// Rows above the header that are looked through.
const MOST_TITLE_ROWS: usize = 50;
/// Read after the file's own text: a quote that is never closed swallows it.
const END_MARK: &str = "\u{4}";

/// A spreadsheet would run this as a formula, or it looks like such a text already guarded.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@'])
}

pub(super) fn guarded(text: &str) -> String {
    format!(
        "{}{}",
        if needs_guard(text.trim()) { "'" } else { "" },
        text.trim()
    )
}

fn unguarded(text: &str) -> String {
    text.strip_prefix('\'')
        .filter(|_| needs_guard(text))
        .unwrap_or(text)
        .replace("\r\n", "\n")
}

/// The header, then each row with its measurements. `guard` is applied to the pupil's own words.
pub(super) fn cells(table: &Table, guard: fn(&str) -> String) -> Vec<Vec<String>> {
    let header = PUPIL_COLUMNS
        .map(String::from)
        .into_iter()
        .chain(Column::iter().map(|column| column.to_string()));
    let row = |row: &Feel| {
        let measures = Measures::of(row.tuning());
        let keep = if row.keep { "yes" } else { "" };
        let own = [
            exact(row.gravity),
            exact(row.move_speed),
            guard(&row.felt),
            guard(&row.suits),
            keep.into(),
        ];
        let last = [
            exact(row.max_fall),
            exact(row.jump_speed),
            guard(&table.name),
        ];
        own.into_iter()
            .chain(Column::iter().map(|column| measures.text(column)))
            .chain(last)
            .collect()
    };
    [header.chain(LAST_COLUMNS.map(String::from)).collect()]
        .into_iter()
        .chain(table.rows.iter().map(row))
        .collect()
}

/// With commas for a file, or tabs for the clipboard.
pub fn write(table: &Table, delimiter: u8) -> String {
    let mut bytes = Vec::new();
    let mut writer = WriterBuilder::new()
        .delimiter(delimiter)
        .from_writer(&mut bytes);
    cells(table, guarded)
        .iter()
        .try_for_each(|row| writer.write_record(row))
        .expect("writing to memory cannot fail");
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The column that a header cell names.
fn column_of(cell: &str) -> Option<String> {
    let name = folded(cell.split('(').next().unwrap_or_default());
    let name = match name.as_str() {
        "howitfeels" | "felt" | "feel" => "howitfelt",
        "keeper" => "keep",
        other => other,
    };
    let known = PUPIL_COLUMNS
        .into_iter()
        .chain(LAST_COLUMNS)
        .map(String::from);
    known
        .chain(Column::iter().map(|column| column.to_string()))
        .find(|known| folded(known) == name)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(delimiter);
    let mut counted = (0, 1);
    builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .map(move |record| {
            // A record's position is that of any empty lines before it.
            let at = record
                .position()
                .map_or(0, |position| position.byte() as usize);
            let at = text.len() - text[at..].trim_start_matches('\n').len();
            counted = (at, counted.1 + text[counted.0..at].matches('\n').count());
            (counted.1, record)
        })
}

/// The table, and a note on each column that was left out.
pub fn read(text: &str) -> Result<(Table, Vec<String>), String> {
    let text = format!("{}\n{END_MARK}", words::plain_newlines(text));
    let header_with = |delimiter| {
        let has = |record: &StringRecord, name| {
            record
                .iter()
                .any(|cell| column_of(cell).as_deref() == Some(name))
        };
        let mut top = records(&text, delimiter).take(MOST_TITLE_ROWS);
        top.find(|(_, record)| has(record, "GRAVITY") && has(record, "MOVE_SPEED"))
            .map(|header| (delimiter, header))
    };
    let (delimiter, (header_line, header)) = [b',', b';', b'\t']
        .into_iter()
        .find_map(header_with)
        .ok_or(
            "No row has the headings GRAVITY and MOVE_SPEED. \
         Start the table with: GRAVITY,MOVE_SPEED,how it felt,suits,keep",
        )?;
    let columns: Vec<_> = header.iter().map(column_of).collect();
    if let Some(twice) = columns
        .iter()
        .flatten()
        .find(|&name| columns.iter().flatten().filter(|&c| c == name).count() > 1)
    {
        return Err(format!(
            "Row {header_line}: there are two {twice} columns. Remove one."
        ));
    }
    let mut table = Table::default();
    let mut mistakes = Vec::new();
    let mut ended = false;
    let mut last_line = header_line;
    for (line, record) in records(&text, delimiter).filter(|(line, _)| *line > header_line) {
        ended = &record[0] == END_MARK;
        last_line = line;
        if ended || record.iter().all(str::is_empty) || record == header {
            continue;
        }
        limits::count(
            "rows or more",
            table.rows.len() + mistakes.len() + 1,
            MOST_ROWS,
        )?;
        let cells = Cells {
            columns: &columns,
            record: &record,
            delimiter,
        };
        match cells.row(line as u32) {
            Ok(row) => table.rows.push(row),
            Err(message) => mistakes.push(format!("Row {line}: {message}")),
        }
        if table.name.is_empty() {
            table.name = unguarded(cells.get("name"));
        }
    }
    if !ended {
        return Err(format!(
            "Row {last_line}: a quote mark opens and never closes. Close it or remove it."
        ));
    }
    let ignored = header
        .iter()
        .zip(&columns)
        .filter(|(cell, column)| column.is_none() && !cell.is_empty());
    let notes = ignored.map(|(cell, _)| {
        format!(
            "Left out: {}",
            words::unknown("column", cell, PUPIL_COLUMNS)
        )
    });
    if mistakes.is_empty() {
        Ok((table, notes.collect()))
    } else {
        Err(mistakes.join("\n"))
    }
}

struct Cells<'a> {
    columns: &'a [Option<String>],
    record: &'a StringRecord,
    delimiter: u8,
}

impl Cells<'_> {
    fn position(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.as_deref() == Some(name))
    }

    fn get(&self, name: &str) -> &str {
        self.position(name)
            .and_then(|index| self.record.get(index))
            .unwrap_or_default()
    }

    fn number(&self, name: &str, default: Option<f64>) -> Result<f64, String> {
        let text = self.get(name).replace('−', "-");
        if text.is_empty() {
            return default.ok_or(format!(
                "{name} is empty. Type a number, or remove the row."
            ));
        }
        let could_be_thousands = text
            .split_once(',')
            .is_some_and(|(whole, rest)| rest.len() == 3 && !whole.ends_with('0'));
        if could_be_thousands && self.delimiter != b';' {
            return Err(format!(
                "the comma in {name} \"{text}\" could mark decimals or thousands. Use a point for decimals."
            ));
        }
        let value = text
            .replacen(',', ".", 1)
            .parse()
            .or_else(|_| words::number(name, &text))?;
        limits::check(name, value, limits::TUNING)
    }

    fn row(&self, id: u32) -> Result<Feel, String> {
        let typed_by_hand =
            self.delimiter == b',' && self.position(&Column::Cap.to_string()).is_none();
        let is_digits = |name| {
            !self.get(name).is_empty()
                && self
                    .get(name)
                    .chars()
                    .all(|c| c.is_ascii_digit() || c == '.')
        };
        let shifted = typed_by_hand && (is_digits("how it felt") || is_digits("suits"));
        if shifted
            || self
                .record
                .iter()
                .skip(self.columns.len())
                .any(|cell| !cell.is_empty())
        {
            return Err(
                "the cells do not line up with the headings. Write decimals with a point (0.6), \
                        and put quote marks round words that hold a comma."
                    .into(),
            );
        }
        let keep = match self.get("keep").to_lowercase().as_str() {
            "" | "no" | "n" | "false" | "0" | "-" => false,
            "yes" | "y" | "true" | "1" | "x" | "*" | "keep" | "keeper" | "✓" | "✔" | "★" | "⭐" => {
                true
            }
            other => {
                return Err(format!(
                    "keep is \"{}\". Write yes, or leave it empty.",
                    words::excerpt(other)
                ));
            }
        };
        let usual = Tuning::default();
        Ok(Feel {
            id,
            gravity: self.number("GRAVITY", None)?,
            move_speed: self.number("MOVE_SPEED", None)?,
            max_fall: self.number("MAX_FALL", Some(usual.max_fall))?,
            jump_speed: self.number("JUMP_SPEED", Some(usual.jump_speed))?,
            felt: unguarded(self.get("how it felt")),
            suits: unguarded(self.get("suits")),
            keep,
        })
    }
}
