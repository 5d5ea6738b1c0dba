//! A slip for each pupil: on a page to print, behind the teacher's summary, or in a zip for Moodle.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::mark::MarkResult;
use super::markbook::{Markbook, Row};
use super::reteach;
use super::services::Service;
use crate::work::{FileStore, file_stem};
use base::page::{self, escaped};

const STYLE: &str = "<style>.slip{display:flex;gap:1.2em;align-items:flex-start;break-inside:avoid;\
border-top:1px dashed #667085;padding:1em 0}.slip img{flex:none;width:160px;border:1px solid #98a2b3}\
.slip div{flex:1;min-width:0;overflow-wrap:anywhere}.slip h3{margin:0}.slip h3 span{font-weight:400}\
.slip p,.slip ul{margin:.35em 0}.slip ul{columns:3;font-size:.9em}.slip li{margin:0;break-inside:avoid}\
.slip p{white-space:pre-line}.comment{border-left:3px solid #1146a8;padding-left:.6em}</style>";

pub fn page(book: &Markbook, store: &FileStore) -> String {
    let slips = String::from_iter(with_slips(book).map(|row| slip(book, row, store)));
    let left_out = book
        .left_out
        .iter()
        .map(|file| format!("{}: {}", file.path, file.reason));
    let missing = book
        .rows
        .iter()
        .filter(|row| row.is_missing)
        .map(|row| row.name.clone());
    let body = format!(
        "{STYLE}<h1>{}</h1><p>{}</p>{}{}{}{}<div class=new-page>{slips}</div>",
        escaped(&book.title),
        book.summary(),
        section("What to reteach", reteaching(book)),
        section("To look at yourself", doubts(book)),
        section("Missing", missing.collect()),
        section("Left out", left_out.collect()),
    );
    page::document(&book.title, &body)
}

fn with_slips(book: &Markbook) -> impl Iterator<Item = &Row> {
    book.rows
        .iter()
        .filter(|row| !row.is_missing || !row.say.is_empty())
}

fn moodle_id(row: &Row) -> Option<&str> {
    let account = row.account.as_ref()?;
    (account.service == Some(Service::Moodle)).then_some(&account.id)
}

pub fn suit_moodle(book: &Markbook) -> bool {
    with_slips(book).any(|row| moodle_id(row).is_some())
}

/// For "Upload multiple feedback files in a zip". Gives the names of those whom Moodle does not know too.
pub fn moodle_zip<'a>(
    book: &'a Markbook,
    store: &FileStore,
) -> Result<(Vec<u8>, Vec<&'a str>), String> {
    if !suit_moodle(book) {
        return Err("Nobody here has a Moodle id. Mark the zip that Moodle gave you, or add its grading worksheet.".into());
    }
    // Moodle cuts the path at its underscores, and goes by the number after the first.
    let file = |row: &Row| {
        let path = format!(
            "{}_{}_assignsubmission_file_feedback.html",
            file_stem(&row.name),
            moodle_id(row)?
        );
        Some((
            path,
            page::document(&book.title, &format!("{STYLE}{}", slip(book, row, store))),
        ))
    };
    let unknown = with_slips(book).filter(|row| moodle_id(row).is_none());
    Ok((
        bundle::zipped(with_slips(book).filter_map(file))?,
        unknown.map(|row| row.name.as_str()).collect(),
    ))
}

fn section(title: &str, lines: Vec<String>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let items: String = lines
        .iter()
        .map(|line| format!("<li>{}</li>", escaped(line)))
        .collect();
    format!("<h2>{title}</h2><ul>{items}</ul>")
}

fn reteaching(book: &Markbook) -> Vec<String> {
    let line = |group: &reteach::Group| {
        let names: Vec<_> = group.rows.iter().map(|row| row.name.as_str()).collect();
        let lesson = group
            .lesson
            .as_ref()
            .map(|link| format!(" See {}.", link.label));
        format!(
            "{} ({}): {}.{}",
            group.title,
            names.len(),
            names.join(", "),
            lesson.unwrap_or_default()
        )
    };
    reteach::groups(book).iter().map(line).collect()
}

/// Flags are for the teacher, so they stay off the pupils' slips.
fn doubts(book: &Markbook) -> Vec<String> {
    let line = |row: &Row| {
        let is_open = matches!(row.result, Some(MarkResult::NotSure | MarkResult::Nothing))
            && !row.is_missing
            && row.waiting_say.is_none();
        let doubt = is_open.then(|| {
            row.mark
                .first_remark()
                .map_or(row.status(), |remark| remark.sentence())
        });
        Some(format!(
            "{}: {}",
            row.name,
            doubt.or_else(|| book.flag(row))?
        ))
    };
    book.rows.iter().filter_map(line).collect()
}

fn slip(book: &Markbook, row: &Row, store: &FileStore) -> String {
    let picture = row.mark.picture.and_then(|id| store.get(id));
    let picture = picture.map(|png| {
        format!(
            "<img alt=\"The game\" src=\"data:image/png;base64,{}\">",
            STANDARD.encode(png)
        )
    });
    let mut heading = vec![book.title.clone()];
    heading.extend(
        matches!(row.result, Some(MarkResult::Done | MarkResult::NotYet)).then(|| row.status()),
    );
    heading.extend(
        row.score
            .filter(|_| book.out_of() > 0)
            .map(|score| format!("{score} out of {}", book.out_of())),
    );
    let mut text = format!(
        "<h3>{} <span>· {}</span></h3><p>{}</p>",
        escaped(&row.name),
        escaped(&heading.join(" · ")),
        escaped(&row.words())
    );
    if !row.comments().is_empty() {
        text += &format!("<p class=comment>{}</p>", escaped(&row.comments()));
    }
    let judged = row.mark.cells.iter().filter(|cell| cell.passed.is_some());
    let checks = String::from_iter(judged.map(|cell| page::check_item(&cell.check, cell.passed)));
    format!(
        "<section class=slip>{}<div>{text}<ul class=plain>{checks}</ul></div></section>",
        picture.unwrap_or_default()
    )
}
