//! Marking a feel table.

use super::mark::{Mark, Remark};
use base::prose::counted;
use course::feel::{Feel, Table};

const FEWEST_PAIRS: usize = 4;
pub const SLIP: &str = "feel-table";

/// What was left out in reading it may be the very words that seem to be missing.
pub fn mark(table: &Table, notes: Vec<String>, is_whole: bool) -> Mark {
    let mut mark = Mark::default();
    let mut check = |name: &str, fault: Option<String>, is_sure: bool| {
        let passed = (fault.is_none() || is_sure).then_some(fault.is_none());
        let slip = if is_sure { SLIP } else { "" };
        mark.add(
            name,
            passed,
            fault.map(|message| Remark::of_slip(slip, message)),
        );
    };
    let mut pairs: Vec<_> = table.rows.iter().map(Feel::label).collect();
    pairs.sort();
    pairs.dedup();
    let too_few = format!(
        "The table has {} of GRAVITY and MOVE_SPEED. Try {FEWEST_PAIRS} or more.",
        counted(pairs.len(), "different pair")
    );
    check(
        "Four pairs or more",
        (pairs.len() < FEWEST_PAIRS).then_some(too_few),
        true,
    );
    let without =
        |words: fn(&Feel) -> &String| table.rows.iter().find(|row| words(row).trim().is_empty());
    let unfelt =
        without(|row| &row.felt).map(|row| format!("Say in a few words how {} felt.", row.label()));
    check("Each says how it felt", unfelt, is_whole);
    let unsuited = without(|row| &row.suits)
        .map(|row| format!("Say what kind of character {} suits.", row.label()));
    check("Each suits a character", unsuited, is_whole);
    let keepers = match table.rows.iter().filter(|row| row.keep).count() {
        0 => Some("Mark one row as the keeper.".to_owned()),
        1 => None,
        count => Some(format!(
            "{count} rows are marked as the keeper. Choose one."
        )),
    };
    check("One keeper", keepers, is_whole);
    mark.notes = notes;
    mark.notes.extend(
        table
            .keeper()
            .map(|row| format!("The keeper is {}: {}", row.label(), row.felt)),
    );
    let rows = table
        .rows
        .iter()
        .map(|row| (row.label(), &row.felt, &row.suits));
    // The usual numbers are in everybody's table, so only the same words make two the same.
    if table.rows.iter().any(|row| !row.felt.is_empty()) {
        mark.set_fingerprint(rows.collect::<Vec<_>>());
    }
    mark
}
