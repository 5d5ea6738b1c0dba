//! The sheet of grades that a teacher downloads from Moodle or Canvas, and uploads again once it is filled in.
//!
//! Moodle's headings are in the teacher's language, so its columns are known by their order and by what they hold.

use std::collections::BTreeSet;

use super::class::{Class, Task};
use super::mark::MarkResult;
use super::markbook::{Markbook, Row};
use super::marks_csv::written;
use super::names::is_digits;
use super::services::{Account, Service};
use base::names::{self, folded};
use base::page::{escaped, unescaped};
use base::prose::counted;
use base::text;
use course::feel::sheet::guarded;

/// Rows above the header that are looked through.
const MOST_TITLE_ROWS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct ServiceSheet {
    pub service: Service,
    delimiter: u8,
    /// The header first.
    rows: Vec<Vec<String>>,
    /// Each with the place of its row.
    pupils: Vec<(usize, Account)>,
    grades: Vec<GradeColumn>,
    comments: Option<usize>,
    /// The service reads no text back from the columns before this.
    first_read: usize,
    is_blind: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct GradeColumn {
    index: usize,
    title: String,
    /// The top grade, or a scale's words from the lowest, one to a line.
    top: String,
}

/// Without the empty ones.
pub(super) fn rows_of(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let rows = reader
        .into_records()
        .flatten()
        .map(|record| Vec::from_iter(record.iter().map(String::from)));
    rows.filter(|row| row.iter().any(|cell| !cell.trim().is_empty()))
        .collect()
}

fn number(cell: &str) -> Option<f64> {
    cell.trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Moodle writes a dash for never.
fn is_time(cell: &str) -> bool {
    let has_year = cell
        .split(|letter: char| !letter.is_ascii_digit())
        .any(|digits| digits.len() == 4);
    cell.trim() == "-" || has_year && cell.contains([':', '.']) && cell.chars().count() < 60
}

/// Of one width, without the empty columns that a spreadsheet may add.
fn squared(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let width = rows[0]
        .iter()
        .rposition(|cell| !cell.trim().is_empty())
        .map_or(0, |last| last + 1);
    let square = |row: &Vec<String>| {
        row.iter()
            .cloned()
            .chain(std::iter::repeat(String::new()))
            .take(width)
            .collect()
    };
    rows.iter().map(square).collect()
}

impl ServiceSheet {
    /// None if it is some other text.
    pub fn read(text: &str) -> Option<Self> {
        let text = text::plain_newlines(text.trim_start_matches('\u{feff}'));
        [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            let rows = rows_of(&text, delimiter);
            let mut headers = (0..rows.len().min(MOST_TITLE_ROWS)).filter(|&at| rows[at].len() > 3);
            headers.find_map(|at| {
                Self::canvas(squared(&rows[at..]), delimiter)
                    .or_else(|| Self::moodle(squared(&rows[at..])))
            })
        })
    }

    fn canvas(rows: Vec<Vec<String>>, delimiter: u8) -> Option<Self> {
        let headings = Vec::from_iter(rows[0].iter().map(|cell| folded(cell)));
        let id = headings
            .iter()
            .take(3)
            .position(|heading| heading == "id")?;
        let section = headings.iter().position(|heading| heading == "section")?;
        let pupil = |(at, row): (usize, &Vec<String>)| {
            let name = Vec::from_iter(row[..id].iter().map(|cell| cell.trim())).join(", ");
            // Canvas adds one for the teacher's own preview.
            (is_digits(row[id].trim()) && name != "Student, Test")
                .then(|| (at, Account::at(Service::Canvas, &name, row[id].trim())))
        };
        let tops = rows.iter().find(|row| folded(&row[0]) == "pointspossible");
        let grade = |(index, heading): (usize, &String)| {
            let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once('(')?;
            let top = tops.map(|row| row[index].clone()).unwrap_or_default();
            is_digits(id).then(|| GradeColumn {
                index,
                title: title.trim().into(),
                top,
            })
        };
        (id > 0).then(|| Self {
            service: Service::Canvas,
            delimiter: if delimiter == b';' { b';' } else { b',' },
            pupils: rows.iter().enumerate().filter_map(pupil).collect(),
            grades: rows[0]
                .iter()
                .enumerate()
                .skip(section + 1)
                .filter_map(grade)
                .collect(),
            comments: None,
            first_read: id,
            is_blind: false,
            rows: rows.clone(),
        })
    }

    /// Identifier, name and more unless it is blind, status, grade, top grade, more, the grade's time, comments.
    fn moodle(rows: Vec<Vec<String>>) -> Option<Self> {
        fn split(cell: &str) -> Option<(&str, &str)> {
            let word = cell
                .trim()
                .trim_end_matches(|letter: char| letter.is_ascii_digit());
            Some((word.trim(), &cell.trim()[word.len()..]))
                .filter(|(word, id)| !word.is_empty() && !id.is_empty())
        }
        let (header, body) = rows.split_first()?;
        let (word, _) = split(body.first()?.first()?)?;
        let ids: Vec<_> = body
            .iter()
            .map(|row| split(&row[0]).filter(|it| it.0 == word).map(|it| it.1))
            .collect::<Option<_>>()?;
        let all = |column: usize, is_so: &dyn Fn(&str) -> bool| {
            body.iter().all(|row| is_so(row[column].trim()))
        };
        let time = (4..header.len())
            .rev()
            .find(|&column| all(column, &is_time))?;
        let is_top = |&column: &usize| {
            let top = body[0][column].trim();
            let is_grade = |cell: &str| {
                cell.is_empty()
                    || number(cell).is_some()
                    || top.lines().any(|line| line.trim() == cell)
            };
            (number(top).is_some() || top.contains('\n'))
                && all(column, &|cell| cell == top)
                && all(column - 1, &is_grade)
        };
        let index = (3..time)
            .rev()
            .find(is_top)
            .filter(|_| split(&header[0]).is_none())?
            - 1;
        let is_blind = index == 2
            || 2 * BTreeSet::from_iter(body.iter().map(|row| &row[1])).len() <= body.len();
        let account = |(row, id): (&Vec<String>, &str)| {
            Account::at(Service::Moodle, if is_blind { word } else { &row[1] }, id)
        };
        Some(Self {
            service: Service::Moodle,
            delimiter: b',',
            pupils: (1..).zip(body.iter().zip(ids).map(account)).collect(),
            grades: vec![GradeColumn {
                index,
                title: header[index].clone(),
                top: body[0][index + 1].clone(),
            }],
            comments: Some(time + 1).filter(|&column| column < header.len()),
            first_read: time + 1,
            is_blind,
            rows: rows.clone(),
        })
    }

    pub fn accounts(&self) -> Vec<Account> {
        self.pupils
            .iter()
            .map(|(_, account)| account.clone())
            .collect()
    }

    /// Those that can take grades.
    pub fn columns(&self) -> Vec<&str> {
        self.grades
            .iter()
            .map(|column| column.title.as_str())
            .collect()
    }

    pub fn column_named(&self, name: &str) -> Result<usize, String> {
        let title = names::pick("column", name, self.columns())?;
        Ok(self
            .columns()
            .iter()
            .position(|other| *other == title)
            .unwrap_or(0))
    }

    pub fn check_column(&self, column: usize) -> Result<(), String> {
        let none =
            "The sheet has no assignment's column. Make the assignment, and download it again.";
        self.grades.get(column).map(drop).ok_or(none.into())
    }

    /// Takes its pupils as the class list.
    pub fn enrol(&self, class: &mut Class, task: crate::work::Id) -> Result<(), String> {
        let known = class
            .task(task)
            .into_iter()
            .flat_map(|task| task.accounts.values());
        let matches = Vec::from_iter(known.flat_map(|own| {
            self.pupils
                .iter()
                .filter_map(|(_, listed)| own.has_id_of(listed))
        }));
        if !matches.is_empty() && !matches.contains(&true) {
            return Err("Its ids are not those of this homework's pupils. Download the sheet of the assignment that you are marking.".into());
        }
        if !self.is_blind {
            class.take_list(task, &self.accounts());
        }
        Ok(())
    }

    /// The sheet with its grades and comments, and some sentences on what was done.
    pub fn filled(
        &self,
        class: &Class,
        task: &Task,
        book: &Markbook,
        column: usize,
    ) -> Result<(String, String), String> {
        self.check_column(column)?;
        let column = &self.grades[column];
        let mut rows = self.rows.clone();
        for cell in rows.iter_mut().flat_map(|row| &mut row[..self.first_read]) {
            if cell.trim() != "-" && guarded(cell) != cell.trim() && !cell.starts_with('\'') {
                *cell = guarded(cell);
            }
        }
        let found = class.find_listed(Some(task), &self.accounts());
        let (mut graded, mut replaced) = (0, 0);
        for ((at, _), pupil) in self.pupils.iter().zip(&found) {
            let Some(row) = pupil.and_then(|pupil| book.row(pupil)) else {
                continue;
            };
            let cells = &mut rows[*at];
            let old = cells[column.index].trim();
            // Canvas's mark for a pupil who is excused.
            if let Some(grade) = column
                .grade(row, book.out_of())
                .filter(|_| !old.eq_ignore_ascii_case("EX"))
            {
                replaced += usize::from(
                    !old.is_empty()
                        && old != grade
                        && number(old).is_none_or(|old| Some(old) != number(&grade)),
                );
                graded += 1;
                cells[column.index] = grade;
            }
            if let Some(comments) = self.comments {
                cells[comments] = with_comment(&self.rows[*at][comments], row);
            }
        }
        let mut news = format!("It has {}.", counted(graded, "grade"));
        if replaced > 0 {
            news += &format!(" {replaced} took the place of another.");
        }
        let handed_in = || book.rows.iter().filter(|row| !row.is_missing);
        for (title, count) in [
            (
                "Not in the sheet",
                handed_in()
                    .filter(|row| !found.contains(&Some(row.pupil)))
                    .count(),
            ),
            (
                "Left for you to grade",
                handed_in().filter(|row| row.score.is_none()).count(),
            ),
            (
                "Of those, because your say was on other work or another homework",
                handed_in().filter(|row| row.waiting_say.is_some()).count(),
            ),
        ] {
            news.extend((count > 0).then(|| format!(" {title}: {}.", counted(count, "pupil"))));
        }
        let csv = written(rows, self.delimiter);
        // Canvas takes the mark at the start for part of its first heading.
        Ok((
            if self.service == Service::Moodle {
                text::for_spreadsheet(&csv)
            } else {
                csv
            },
            news,
        ))
    }
}

impl GradeColumn {
    fn grade(&self, row: &Row, out_of: u32) -> Option<String> {
        let is_done = row.result == Some(MarkResult::Done);
        let share = match (row.score?, out_of) {
            (_, 0) => f64::from(is_done),
            (score, _) => (f64::from(score) / f64::from(out_of)).min(1.0),
        };
        let scale = Vec::from_iter(self.top.trim().lines().map(str::trim));
        if let steps @ 1.. = scale.len().saturating_sub(1) {
            let step = if is_done {
                steps
            } else {
                ((share * steps as f64) as usize).min(steps - 1)
            };
            return Some(scale[step].to_owned());
        }
        let grade = format!("{:.2}", share * number(&self.top).unwrap_or(out_of.into()));
        Some(grade.replace('.', if self.top.contains(',') { "," } else { "." }))
    }
}

/// Moodle shows a comment as HTML, and replaces its own with it, so what was there stays above ours.
fn with_comment(old: &str, row: &Row) -> String {
    let is_judged = row.score.is_some()
        || row.say.words.is_some()
        || row.result == Some(MarkResult::Nothing) && !row.is_missing;
    let words = if is_judged {
        row.words()
    } else {
        String::new()
    };
    let mut lines = Vec::from_iter(Some(old.trim().to_owned()).filter(|old| !old.is_empty()));
    for line in words.lines().chain(row.comments().lines()).map(str::trim) {
        if !unescaped(old).contains(line) {
            lines.push(escaped(line).into());
        }
    }
    let html = lines.join("<br>");
    // As a character reference, the sign shows in Moodle and starts no formula.
    match html.chars().next().filter(|first| "=+-@".contains(*first)) {
        Some(sign) => format!("&#{};{}", u32::from(sign), &html[1..]),
        None => html,
    }
}
