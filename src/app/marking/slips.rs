//! A page to print: the teacher's summary, then a slip to cut out for each pupil.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::class::Class;
use super::mark::{Mark, MarkResult};
use super::reteach;
use base::page::{self, escaped};

/// More than this is not read, and the first is often the cause of the rest.
const MOST_REMARKS: usize = 3;
const STYLE: &str = "<style>.slip{display:flex;gap:1.2em;align-items:flex-start;break-inside:avoid;\
border-top:1px dashed #667085;padding:1em 0}.slip img{flex:none;width:160px;border:1px solid #98a2b3}\
.slip div{flex:1;min-width:0;overflow-wrap:anywhere}.slip h3{margin:0}.slip h3 span{font-weight:400}\
.slip p,.slip ul{margin:.35em 0}.slip ul{columns:3;font-size:.9em}.slip li{margin:0;break-inside:avoid}\
.soft{color:#434e60;font-size:.9em}</style>";

pub fn page(class: &Class) -> String {
    let slips: String = class
        .marked()
        .map(|(index, mark)| slip(class, index, mark))
        .collect();
    let body = format!(
        "{STYLE}<h1>{}</h1><p>{}</p>{}{}{}<div class=new-page>{slips}</div>",
        escaped(&class.title),
        class.summary(),
        section("What to reteach", reteaching(class)),
        section("To look at yourself", doubts(class)),
        section(
            "Left out",
            class
                .left_out()
                .iter()
                .map(|file| format!("{}: {}", file.path, file.reason))
                .collect()
        ),
    );
    page::document(&class.title, &body)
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

fn reteaching(class: &Class) -> Vec<String> {
    let line = |group: &reteach::Group| {
        let names: Vec<_> = group
            .pupils
            .iter()
            .map(|&index| class.name(index))
            .collect();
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
    reteach::groups(class).iter().map(line).collect()
}

/// Flags are for the teacher, so they stay off the pupils' slips.
fn doubts(class: &Class) -> Vec<String> {
    let line = |(index, mark): (usize, &Mark)| {
        let is_open = matches!(mark.outcome(), MarkResult::NotSure | MarkResult::Nothing);
        let doubt = is_open.then(|| {
            mark.first_remark()
                .map_or(mark.outcome().to_string(), |remark| remark.sentence())
        });
        let text = doubt.or_else(|| class.flag(index, |twin| class.name(twin).to_owned()))?;
        Some(format!("{}: {text}", class.name(index)))
    };
    class.marked().filter_map(line).collect()
}

fn slip(class: &Class, index: usize, mark: &Mark) -> String {
    let picture = mark.picture.as_ref();
    let picture = picture.map(|png| {
        format!(
            "<img alt=\"The game\" src=\"data:image/png;base64,{}\">",
            STANDARD.encode(png)
        )
    });
    let mut text = format!(
        "<h3>{} <span>· {} · {}</span></h3>",
        escaped(class.name(index)),
        escaped(&class.title),
        mark.outcome()
    );
    if mark.outcome() == MarkResult::Done {
        text += "<p class=yes>Every check passes. Well done.</p>";
    }
    for remark in mark.remarks.iter().take(MOST_REMARKS) {
        text += &format!("<p>{}</p>", escaped(&remark.sentence()));
    }
    text += "<ul class=plain>";
    text.extend(
        mark.cells
            .iter()
            .map(|cell| page::check_item(&cell.check, cell.passed)),
    );
    text += &format!("</ul><p class=soft>{}</p>", escaped(&mark.notes.join(" ")));
    format!(
        "<section class=slip>{}<div>{text}</div></section>",
        picture.unwrap_or_default()
    )
}
