//! A lesson on paper.

use super::{Lesson, Step};
use crate::page::{self, escaped};

pub fn letter(choice: usize) -> char {
    (b'A' + choice as u8) as char
}

/// The lesson's questions on one page, and their answers on a second.
pub fn questions(lesson: &Lesson) -> Result<String, String> {
    let mut asked = String::new();
    let mut answered = String::new();
    for step in lesson.steps.iter().map(Step::filled) {
        let step = step?;
        let Some(ask) = step.ask.as_ref().filter(|ask| !ask.keep) else {
            continue;
        };
        let choices: String = ask
            .choices
            .iter()
            .map(|choice| format!("<li>{}</li>", escaped(choice)))
            .collect();
        asked += &format!(
            "<li><b>{}</b><ol type=A>{choices}</ol></li>",
            escaped(&ask.text)
        );
        let right = escaped(&ask.choices[ask.answer]);
        let why = escaped(&step.why);
        answered += &format!(
            "<li><b>{}. {right}</b><p>{why}</p></li>",
            letter(ask.answer)
        );
    }
    let title = escaped(&lesson.title);
    let credit = escaped(&lesson.credit);
    let body = format!(
        "<h1>{title}</h1><p>Name: ______________________</p><ol>{asked}</ol>\
         <section class=new-page><h1>{title}: answers</h1><ol>{answered}</ol><p>{credit}</p></section>"
    );
    Ok(page::document(&lesson.title, &body))
}
