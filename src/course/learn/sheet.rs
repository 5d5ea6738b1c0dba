//! Examples as CSV.

use std::hash::BuildHasher;

use csv::{ReaderBuilder, Trim};
use rustc_hash::FxBuildHasher;

use super::{Action, DataTable, Example, Examples, Senses, Sensor, Sensors, python};
use base::names;
use base::numbers;
use base::prose;
use base::text;

/// Rows above the headings that are looked through.
const MOST_TITLE_ROWS: usize = 50;
const MOST_SENSORS: usize = 200;
const MOST_ACTIONS: usize = 200;
const ACTION: &str = "action";
const NO_HEADINGS: &str = "No row has the headings. Start with a row that names each sensor and ends with action, like floor_ahead,wall_ahead,action.";

struct ExampleRow {
    line: usize,
    cells: Vec<String>,
}

impl ExampleRow {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn names(&self) -> Vec<String> {
        self.cells.iter().map(|cell| python::name(cell)).collect()
    }

    fn is_headings(&self) -> bool {
        let mut names = self.names();
        names.retain(|name| !name.is_empty());
        names.len() > 1 && names.iter().any(|name| name == ACTION)
    }

    fn at_fault(&self, cause: String) -> String {
        format!("Line {}: {cause}", self.line)
    }
}

/// The rows that have something in them. `text` has plain newlines.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = ExampleRow> {
    let reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let start = record.position()?;
        // A record's position is before the blank lines above it.
        let rest = text.as_bytes().get(start.byte() as usize..)?.iter();
        let blank_lines = rest.take_while(|&&byte| byte == b'\n').count();
        Some(ExampleRow {
            line: start.line() as usize + blank_lines,
            cells: record.iter().map(String::from).collect(),
        })
    };
    let rows = reader.into_records().flatten().filter_map(row);
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// The headings, and the character between the columns.
fn headings(text: &str) -> Option<(ExampleRow, u8)> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
        let mut top = rows(text, delimiter).take(MOST_TITLE_ROWS);
        Some((top.find(ExampleRow::is_headings)?, delimiter))
    })
}

fn number(sensor: &str, cell: &str, delimiter: u8) -> Result<f64, String> {
    if cell.is_empty() {
        return Err(format!("{sensor} is empty. Fill it in, or delete the row."));
    }
    if ["yes", "no", "true", "false"].contains(&cell.to_lowercase().as_str()) {
        return Err(format!(
            "{sensor} needs a number, and \"{cell}\" is not one. Write 1 for yes and 0 for no."
        ));
    }
    // With three digits after it, a comma may as well mark thousands.
    let has_decimal_comma =
        delimiter != b',' && cell.split_once(',').is_some_and(|(_, end)| end.len() != 3);
    let mut plain = cell.replace('−', "-");
    if has_decimal_comma && plain.replace(',', ".").parse::<f64>().is_ok() {
        plain = plain.replace(',', ".");
    }
    let value = numbers::typed(sensor, &plain)?;
    if value.is_finite() {
        Ok(value + 0.0)
    } else {
        Err(format!(
            "{sensor} is {}, which is not an ordinary number. Write it like 5 or 0.6.",
            prose::excerpt(cell)
        ))
    }
}

struct ExampleReader {
    /// One for each of the file's columns. Empty where it has no heading.
    names: Vec<String>,
    delimiter: u8,
    table: DataTable,
    /// Each action in lower case, since `Walk` and `walk` are one.
    known_actions: Vec<String>,
}

impl ExampleReader {
    fn new(
        headings: &ExampleRow,
        delimiter: u8,
        is_sensor: fn(&str) -> bool,
    ) -> Result<Self, String> {
        let names = headings.names();
        let named: Vec<_> = names.iter().filter(|name| !name.is_empty()).collect();
        if named.len() > MOST_SENSORS + 1 {
            return Err(format!("There are over {MOST_SENSORS} sensors. Use fewer."));
        }
        if let Some(twice) = (1..named.len()).find(|&index| named[..index].contains(&named[index]))
        {
            return Err(format!(
                "Two columns are called {}. Rename one.",
                prose::excerpt(named[twice])
            ));
        }
        let sensors: Vec<_> = (named
            .into_iter()
            .filter(|name| *name != ACTION && is_sensor(name))
            .cloned())
        .collect();
        Ok(Self {
            table: DataTable {
                columns: vec![Vec::new(); sensors.len()],
                sensors,
                ..DataTable::default()
            },
            names,
            delimiter,
            known_actions: Vec::new(),
        })
    }

    fn add(&mut self, row: &ExampleRow) -> Result<(), String> {
        let has_heading = |column: usize| self.names.get(column).is_some_and(|n| !n.is_empty());
        let mut columns = 0..row.cells.len();
        if let Some(column) = columns.find(|&at| !row.cell(at).is_empty() && !has_heading(at)) {
            return Err(format!(
                "\"{}\" is in column {}, which has no heading. Give the row one cell for each heading.",
                prose::excerpt(row.cell(column)),
                column + 1
            ));
        }
        let mut sensors = self.table.columns.iter_mut();
        let mut action = "";
        for (column, name) in self.names.iter().enumerate() {
            if name == ACTION {
                action = row.cell(column);
            } else if self.table.sensors.contains(name)
                && let Some(values) = sensors.next()
            {
                values.push(number(name, row.cell(column), self.delimiter)?);
            }
        }
        let action = self.action_number(action)?;
        self.table.chosen.push(action);
        Ok(())
    }

    fn action_number(&mut self, action: &str) -> Result<usize, String> {
        if action.is_empty() {
            return Err("The action is empty. Fill it in, or delete the row.".into());
        }
        if action.contains('\n') {
            return Err("The action runs over several lines. Is a quote mark missing?".into());
        }
        // A full stop after a word is only punctuation.
        let word = action
            .strip_suffix('.')
            .filter(|word| word.ends_with(char::is_alphabetic));
        let action = word.unwrap_or(action);
        let lower = action.to_lowercase();
        if let Some(index) = self.known_actions.iter().position(|known| *known == lower) {
            return Ok(index);
        }
        if self.known_actions.len() == MOST_ACTIONS {
            return Err(format!(
                "There are over {MOST_ACTIONS} different actions. Is the action in the right column?"
            ));
        }
        self.known_actions.push(lower);
        self.table.actions.push(action.into());
        Ok(self.known_actions.len() - 1)
    }
}

/// The table, and the line of each of its rows. A column that is no sensor is left out.
fn read_with_lines(
    text: &str,
    is_sensor: fn(&str) -> bool,
) -> Result<(DataTable, Vec<usize>), String> {
    if text.trim().is_empty() {
        return Err("It is empty, so there are no examples. Is it the right file?".into());
    }
    let text = text::plain_newlines(text);
    let (headings, delimiter) = headings(&text).ok_or(NO_HEADINGS)?;
    let mut reader = ExampleReader::new(&headings, delimiter, is_sensor)
        .map_err(|cause| headings.at_fault(cause))?;
    let mut lines = Vec::new();
    for row in rows(&text, delimiter).filter(|row| row.line > headings.line) {
        // Files that were joined end to end repeat their headings.
        let has_heading = row
            .cells
            .iter()
            .any(|cell| cell.eq_ignore_ascii_case(ACTION));
        if !(has_heading && row.names() == reader.names) {
            reader.add(&row).map_err(|cause| row.at_fault(cause))?;
            lines.push(row.line);
        }
    }
    Ok((reader.table, lines))
}

/// A table of any sensors and actions.
pub fn read(text: &str) -> Result<DataTable, String> {
    Ok(read_with_lines(text, |_| true)?.0)
}

fn is_skeletons(sensor: &str) -> bool {
    names::named::<Sensor>("sensor", sensor).is_ok()
}

/// Whether its headings are those of a skeleton's examples.
pub fn is_examples(text: &str) -> bool {
    let is_sensor = |name: &String| is_skeletons(name);
    headings(&text::plain_newlines(text)).is_some_and(|(row, _)| row.names().iter().any(is_sensor))
}

/// A skeleton's examples. Their ids depend on the text, so that two files' examples can be merged.
pub fn read_examples(text: &str) -> Result<Examples, String> {
    let (table, lines) = read_with_lines(text, is_skeletons)?;
    if lines.is_empty() {
        table.check()?;
    }
    let column = |sensor: Sensor| {
        let wanted = names::folded(&sensor.to_string());
        let mut names = table.sensors.iter();
        names.position(|name| names::folded(name) == wanted).ok_or(format!(
            "There is no {sensor} column. A skeleton's examples have floor_ahead, wall_ahead, player_ahead, player_above and action."
        ))
    };
    let columns: Vec<_> = Sensors::all()
        .iter()
        .map(column)
        .collect::<Result<_, _>>()?;
    let first_id = FxBuildHasher.hash_one(text) as u32;
    let example = |row: usize| {
        let senses = Senses(std::array::from_fn(|at| table.columns[columns[at]][row]));
        senses.check()?;
        Ok(Example {
            id: first_id.wrapping_add(row as u32),
            senses,
            action: names::named::<Action>("action", &table.actions[table.chosen[row]])?,
        })
    };
    let placed =
        |(row, line)| example(row).map_err(|cause: String| format!("Line {line}: {cause}"));
    let examples: Result<Vec<_>, _> = lines.into_iter().enumerate().map(placed).collect();
    let examples = Examples::from(examples?);
    examples.check().map(|()| examples)
}

pub fn write(examples: &[Example]) -> String {
    let sensors = Sensors::all().iter().map(|sensor| sensor.to_string());
    let mut text = format!("{},{ACTION}\n", Vec::from_iter(sensors).join(","));
    for example in examples {
        let values = example.senses.0.map(numbers::exact).join(",");
        text += &format!("{values},{}\n", example.action);
    }
    text
}
