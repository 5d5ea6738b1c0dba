//! A class list as people paste or save it: a name to a line, or a sheet with a column or two of names.

use super::class::MOST_PUPILS;
use super::service_sheet::{ServiceSheet, rows_of};
use super::services::Account;
use base::names::folded;
use base::text;

const WHOLE_NAME: &str = "name names fullname pupil pupils student students pupilname studentname";
const FIRST_NAME: &str = "firstname forename givenname first preferredname";
const LAST_NAME: &str = "lastname surname familyname last";

pub fn read(text: &str) -> Result<Vec<Account>, String> {
    if let Some(sheet) = ServiceSheet::read(text) {
        return Ok(sheet.accounts());
    }
    let text = text::plain_newlines(text);
    let delimiter = [b'\t', b';']
        .into_iter()
        .find(|mark| text.as_bytes().contains(mark));
    let rows = rows_of(&text, delimiter.unwrap_or(b','));
    let names = under_headings(&rows).unwrap_or_else(|| without_headings(&rows));
    let names = Vec::from_iter(
        names
            .iter()
            .filter(|name| !name.trim().is_empty())
            .map(|name| Account::named(name)),
    );
    match names.len() {
        0 => Err("There are no names in it. Put one on each line.".into()),
        1..=MOST_PUPILS => Ok(names),
        _ => Err(format!(
            "It has more than the limit of {MOST_PUPILS} names. Is it the right list?"
        )),
    }
}

fn under_headings(rows: &[Vec<String>]) -> Option<Vec<String>> {
    let columns = |row: &Vec<String>| {
        let find = |headings: &str| {
            row.iter()
                .position(|cell| headings.split(' ').any(|heading| heading == folded(cell)))
        };
        let parts = find(FIRST_NAME).or(find(WHOLE_NAME)).zip(find(LAST_NAME));
        parts
            .map(|(first, last)| vec![first, last])
            .or(find(WHOLE_NAME).map(|whole| vec![whole]))
    };
    let (header, columns) = rows
        .iter()
        .enumerate()
        .find_map(|(at, row)| Some((at, columns(row)?)))?;
    let name = |row: &Vec<String>| match rows[header].len() {
        // The comma of "Lee, Ann".
        1 => name_in(row),
        _ => Vec::from_iter(
            columns
                .iter()
                .filter_map(|&column| Some(row.get(column)?.as_str())),
        )
        .join(" "),
    };
    Some(rows[header + 1..].iter().map(name).collect())
}

fn without_headings(rows: &[Vec<String>]) -> Vec<String> {
    match rows {
        [only] if only.len() > 2 || only.iter().all(|cell| cell.trim().contains(' ')) => {
            only.clone()
        }
        _ => rows.iter().map(|row| name_in(row)).collect(),
    }
}

/// Without numbering, addresses, forms and marks.
fn name_in(row: &[String]) -> String {
    let cells = row.iter().map(|cell| {
        cell.trim_start_matches(|letter: char| letter.is_numeric() || ".)-•* ".contains(letter))
            .trim()
    });
    let is_name = |cell: &&str| {
        cell.chars().count() > 1
            && !cell.contains(|letter: char| letter.is_numeric() || letter == '@')
    };
    Vec::from_iter(cells.filter(is_name).take(2)).join(" ")
}
