//! From cells to rows.

use super::columns::{self, NUMBER_COLUMNS, PUPIL_COLUMNS, looks_like_number};
use super::layout::{Grid, SheetRow, without_keeper_mark};
use super::write::unguarded;
use crate::feel::measure::Column;
use crate::feel::table::{Feel, MOST_ROWS, Table};
use crate::sim::{Tuning, limits};
use base::names;
use base::numbers;
use base::prose;
use base::text;

const NO_HEADER: &str = "No row has the headings GRAVITY and MOVE_SPEED. \
    Start the table with: GRAVITY,MOVE_SPEED,how it felt,suits,keep";
const OPEN_QUOTE: &str = "a quote mark opens and is not closed in its row. Close it or remove it.";
const OUT_OF_LINE: &str = "the cells do not line up with the headings. Write decimals with a point \
    (0.6, or 1.0 for a whole number), and put quote marks round words that hold a comma.";
const YES: [&str; 12] = [
    "yes", "y", "true", "1", "x", "*", "keep", "keeper", "✓", "✔", "★", "⭐",
];
const NO: [&str; 6] = ["", "no", "n", "false", "0", "-"];

#[derive(Debug)]
pub struct Sheet {
    /// One for each name, and at least one.
    pub tables: Vec<Table>,
    /// What was left out, or taken another way than it was written.
    pub notes: Vec<String>,
    /// No column or line was left out.
    pub is_whole: bool,
}

/// Whether the text has a feel table's headings, whatever its rows are like.
pub fn is_table(text: &str) -> bool {
    Grid::of(&text::plain_newlines(text)).is_some()
}

pub fn read(text: &str) -> Result<Sheet, String> {
    let text = text::plain_newlines(text);
    let grid = Grid::of(&text).ok_or(NO_HEADER)?;
    let reader = TableReader::new(&grid)?;
    let rows: Vec<_> = grid
        .rows
        .iter()
        .filter(|row| row.cells != grid.header.cells)
        .collect();
    limits::count("rows", rows.len(), MOST_ROWS)?;
    let left_out = reader.left_out();
    let mut sheet = Sheet {
        tables: Vec::new(),
        is_whole: left_out.is_empty(),
        notes: left_out,
    };
    let mut mistakes = Vec::new();
    let mut name = name_above(&text, grid.header.line);
    for record in rows {
        // A name is often written only beside the first of its rows.
        if !reader.get(record, "name").is_empty() {
            name = unguarded(reader.get(record, "name"));
        }
        match reader.row(record) {
            Ok(row) => sheet.add(&name, row),
            Err(message) => mistakes.push(format!("Row {}: {message}", record.line)),
        }
    }
    mistakes.extend(
        grid.open_quote
            .map(|line| format!("Row {line}: {OPEN_QUOTE}")),
    );
    if !mistakes.is_empty() {
        return Err(mistakes.join("\n"));
    }
    if sheet.tables.is_empty() {
        sheet.tables.push(Table {
            name,
            rows: Vec::new(),
        });
    }
    Ok(sheet)
}

/// From a line such as "Name: Ann" over the table.
fn name_above(text: &str, header_line: usize) -> String {
    let mut labelled = text
        .lines()
        .take(header_line - 1)
        .filter_map(|line| line.split_once(':'));
    let found = labelled.find(|(label, _)| names::folded(label) == "name");
    let is_padding = |c: char| c.is_whitespace() || ",;\"_".contains(c);
    found
        .map_or("", |(_, name)| name.trim_matches(is_padding))
        .to_owned()
}

impl Sheet {
    fn add(&mut self, name: &str, mut row: Feel) {
        if row.jump_speed > 0.0 {
            row.jump_speed = -row.jump_speed;
            let speed = numbers::exact(row.jump_speed);
            self.notes.push(format!(
                "Row {}: a jump goes up, so JUMP_SPEED is taken as {speed}.",
                row.id
            ));
        }
        let is_theirs = |table: &&mut Table| table.name.to_lowercase() == name.to_lowercase();
        match self.tables.iter_mut().find(is_theirs) {
            Some(table) => table.rows.push(row),
            None => self.tables.push(Table {
                name: name.to_owned(),
                rows: vec![row],
            }),
        }
    }
}

struct TableReader<'a> {
    grid: &'a Grid,
    columns: Vec<Option<String>>,
    /// Some row has a decimal point, so the writer does not use commas for that.
    uses_points: bool,
}

impl<'a> TableReader<'a> {
    fn new(grid: &'a Grid) -> Result<Self, String> {
        let columns = columns::named(&grid.header.cells);
        let mut named = columns
            .iter()
            .enumerate()
            .filter(|(_, name)| name.is_some());
        if let Some((_, Some(twice))) = named.find(|(index, name)| columns[..*index].contains(name))
        {
            let line = grid.header.line;
            return Err(format!(
                "Row {line}: there are two {twice} columns. Remove one."
            ));
        }
        let mut reader = Self {
            grid,
            columns,
            uses_points: false,
        };
        reader.uses_points = grid
            .rows
            .iter()
            .any(|row| reader.get(row, "GRAVITY").contains('.'));
        Ok(reader)
    }

    fn left_out(&self) -> Vec<String> {
        let headings = self.grid.header.cells.iter().zip(&self.columns);
        let unknown = headings.filter(|(heading, column)| column.is_none() && !heading.is_empty());
        let columns = unknown.map(|(heading, _)| {
            format!(
                "Left out: {}",
                names::unknown("column", heading, PUPIL_COLUMNS)
            )
        });
        let lines = self.grid.skipped.iter();
        let lines =
            lines.map(|line| format!("Left out: line {line} has no numbers, so it is not a row."));
        columns.chain(lines).collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.as_deref() == Some(name))
    }

    fn get<'r>(&self, record: &'r SheetRow, name: &str) -> &'r str {
        let cell = self
            .position(name)
            .and_then(|index| record.cells.get(index));
        cell.map_or("", String::as_str)
    }

    fn number(&self, record: &SheetRow, name: &str, default: Option<f64>) -> Result<f64, String> {
        let text = self.get(record, name).replace(['−', '–'], "-");
        if text.is_empty() {
            return default.ok_or(format!(
                "{name} is empty. Type a number, or remove the row."
            ));
        }
        let could_be_thousands = text
            .split_once(',')
            .is_some_and(|(whole, rest)| rest.len() == 3 && !whole.ends_with('0'));
        if could_be_thousands && self.grid.delimiter != Some(b';') {
            return Err(format!(
                "the comma in {name} \"{text}\" could mark decimals or thousands. Use a point for decimals."
            ));
        }
        let value = text
            .replacen(',', ".", 1)
            .parse()
            .or_else(|_| numbers::typed(name, &text))?;
        limits::check(name, value, limits::TUNING)
    }

    /// A row that platlab wrote has every column, so nothing in it has slipped.
    fn is_as_written(&self, record: &SheetRow) -> bool {
        let cap = self.get(record, &Column::Cap.to_string());
        record.cells.len() == self.columns.len()
            && (looks_like_number(cap) || cap.starts_with("never"))
            && self.get(record, "JUMP_SPEED").starts_with(['-', '0'])
    }

    /// Whether a comma may have cut one number in two, as in `0,6,5,floaty`.
    fn may_have_decimal_comma(&self, record: &SheetRow) -> bool {
        let is_digits = |index: usize| {
            let cell = record
                .cells
                .get(index)
                .map_or("", |cell| cell.trim_start_matches('-'));
            !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit())
        };
        let is_for_numbers = |index: usize| {
            let column = self.columns.get(index).and_then(Option::as_deref);
            column.is_some_and(|column| NUMBER_COLUMNS.contains(&column))
        };
        let Some(gravity) = self
            .position("GRAVITY")
            .filter(|&at| is_digits(at) && is_digits(at + 1))
        else {
            return false;
        };
        let after = (gravity..)
            .find(|&index| !is_for_numbers(index))
            .unwrap_or(gravity);
        let spills = |index: usize| {
            record
                .cells
                .get(index)
                .is_some_and(|cell| looks_like_number(cell))
        };
        let is_zero = record.cells[gravity].trim_start_matches('-') == "0";
        is_zero && spills(gravity + 2) || !self.uses_points && spills(after)
    }

    /// Whether a quoted cell runs on over what looks like the next row.
    fn swallows_a_row(&self, record: &SheetRow) -> bool {
        let delimiter = char::from(self.grid.delimiter.unwrap_or(b','));
        let is_row = |line: &str| {
            line.split(delimiter)
                .filter(|cell| looks_like_number(cell))
                .count()
                >= 2
        };
        record
            .cells
            .iter()
            .any(|cell| cell.lines().skip(1).any(is_row))
    }

    fn row(&self, record: &SheetRow) -> Result<Feel, String> {
        let is_typed = !self.is_as_written(record);
        if is_typed && self.swallows_a_row(record) {
            return Err(OPEN_QUOTE.into());
        }
        let is_mark = |cell: &str| without_keeper_mark(cell) == Some("");
        let mut beyond = record.cells.iter().skip(self.columns.len());
        let has_commas = self.grid.delimiter == Some(b',');
        if is_typed && has_commas && self.may_have_decimal_comma(record)
            || beyond.any(|cell| !cell.is_empty() && !is_mark(cell))
        {
            return Err(OUT_OF_LINE.into());
        }
        let words = |name| {
            let cell = self.get(record, name);
            without_keeper_mark(cell)
                .filter(|_| is_typed)
                .unwrap_or(cell)
        };
        let keep = words("keep").to_lowercase();
        if !YES.contains(&keep.as_str()) && !NO.contains(&keep.as_str()) {
            return Err(format!(
                "keep is \"{}\". Write yes, or leave it empty.",
                prose::excerpt(&keep)
            ));
        }
        let is_marked = is_typed
            && record
                .cells
                .iter()
                .any(|cell| without_keeper_mark(cell).is_some());
        let usual = Tuning::default();
        Ok(Feel {
            id: record.line as u32,
            gravity: self.number(record, "GRAVITY", None)?,
            move_speed: self.number(record, "MOVE_SPEED", None)?,
            max_fall: self.number(record, "MAX_FALL", Some(usual.max_fall))?,
            jump_speed: self.number(record, "JUMP_SPEED", Some(usual.jump_speed))?,
            felt: unguarded(words("how it felt")),
            suits: unguarded(words("suits")),
            keep: is_marked || YES.contains(&keep.as_str()),
        })
    }
}
