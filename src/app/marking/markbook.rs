//! The marks as CSV, for a spreadsheet.

use super::class::Class;
use super::homework::Homework;
use super::mark::MarkResult;
use course::feel::sheet::guarded;

const COLUMNS: [&str; 7] = ["pupil", "result", "line", "message", "sure", "flag", "file"];

pub fn csv(class: &Class) -> String {
    let checks = class.checks();
    let mut rows: Vec<Vec<String>> = vec![
        COLUMNS
            .iter()
            .chain(&checks)
            .map(|&name| name.to_owned())
            .collect(),
    ];
    for (index, mark) in class.marked() {
        let outcome = mark.outcome();
        let is_sure = outcome != MarkResult::NotSure;
        let first = mark.first_remark();
        let notes = mark
            .notes
            .iter()
            .filter(|_| matches!(class.homework, Homework::Stage(_) | Homework::Checks(_)));
        let message = Vec::from_iter(
            first
                .map(|it| &it.message)
                .into_iter()
                .chain(notes)
                .map(String::as_str),
        );
        let mut row = vec![
            guarded(class.name(index)),
            outcome.to_string(),
            first
                .and_then(|remark| remark.line)
                .map(|line| line.to_string())
                .unwrap_or_default(),
            guarded(&message.join(" ")),
            word_for(Some(is_sure)).to_owned(),
            guarded(
                &class
                    .flag(index, |twin| class.name(twin).to_owned())
                    .unwrap_or_default(),
            ),
            guarded(mark.piece.as_ref().map_or("", |piece| &piece.path)),
        ];
        let verdicts = checks
            .iter()
            .map(|check| mark.cell(check).map_or("", |cell| word_for(cell.passed)));
        row.extend(verdicts.map(str::to_owned));
        rows.push(row);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter()
        .try_for_each(|row| writer.write_record(row))
        .expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn word_for(verdict: Option<bool>) -> &'static str {
    match verdict {
        Some(true) => "yes",
        Some(false) => "no",
        None => "not sure",
    }
}
