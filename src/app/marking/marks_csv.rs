//! The marks as CSV, for a spreadsheet.

use super::mark::MarkResult;
use super::markbook::{Markbook, Row};
use course::feel::sheet::guarded;

const FIRST_COLUMNS: [&str; 7] = ["pupil", "result", "line", "message", "sure", "flag", "file"];
const LAST_COLUMNS: [&str; 4] = ["score", "out of", "comment", "id"];

pub fn of(book: &Markbook) -> String {
    let checks = book.checks();
    let header = FIRST_COLUMNS
        .iter()
        .chain(&checks)
        .chain(&LAST_COLUMNS)
        .map(|name| guarded(name));
    let rows = book.rows.iter().map(|row| cells(book, row, &checks));
    written([header.collect()].into_iter().chain(rows), b',')
}

fn cells(book: &Markbook, row: &Row, checks: &[&str]) -> Vec<String> {
    let mark = &row.mark;
    let first = mark.first_remark();
    let notes = mark.notes.iter().filter(|_| book.homework.is_program());
    let message = Vec::from_iter(
        first
            .map(|it| &it.message)
            .into_iter()
            .chain(notes)
            .map(String::as_str),
    );
    let or_blank = |text: Option<String>| text.unwrap_or_default();
    let mut cells = vec![
        row.name.clone(),
        or_blank(row.result.map(|result| result.to_string())),
        or_blank(first.and_then(|remark| Some(remark.line?.to_string()))),
        message.join(" "),
        word_for(Some(row.result != Some(MarkResult::NotSure))).into(),
        or_blank(book.flag(row)),
        or_blank(mark.piece.as_ref().map(|piece| piece.path.clone())),
    ];
    cells.extend(checks.iter().map(|check| {
        mark.cell(check)
            .map_or("", |cell| word_for(cell.passed))
            .into()
    }));
    cells.extend([
        or_blank(row.score.map(|score| score.to_string())),
        book.out_of().to_string(),
        row.comments(),
        or_blank(row.account.as_ref().map(|account| account.id.clone())),
    ]);
    cells.iter().map(|cell| guarded(cell)).collect()
}

pub(super) fn written(rows: impl IntoIterator<Item = Vec<String>>, delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .from_writer(Vec::new());
    let done = rows
        .into_iter()
        .try_for_each(|row| writer.write_record(row));
    done.expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn word_for(verdict: Option<bool>) -> &'static str {
    match verdict {
        Some(true) => "yes",
        Some(false) => "no",
        None => "not sure",
    }
}
