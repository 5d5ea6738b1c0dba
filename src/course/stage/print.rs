//! A lesson on paper. Each question comes with what it asks about.

use super::{Demo, Illustration, Lesson, Step};
use crate::level::picture;
use crate::listing::{Line, Listing};
use crate::sim::{Platformer, Setup, Stmt};
use base::numbers::exact;
use base::page::{self, escaped};

/// Lines in focus that stand further apart than this are not printed.
const MOST_LINES: usize = 12;
const STYLE: &str = "<style>.asked{break-inside:avoid;overflow:hidden;margin:0 0 1.2em}\
.asked>svg{float:right;width:240px;height:180px;margin-left:1em}.asked pre{overflow:hidden;margin:.4em 0}</style>";
const TWO_BOXES: &str = "<svg viewBox='0 0 240 180' font-size=20><g fill=none stroke=#000 stroke-width=2>\
<path d='M40 30h48v72H40zM120 110h90v45h-90z'/></g><text x=58 y=72>a</text><text x=159 y=139>b</text></svg>";

pub fn letter(choice: usize) -> char {
    (b'A' + choice as u8) as char
}

fn paragraph(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("<p>{}</p>", escaped(text)),
    }
}

fn code<'a>(lines: impl IntoIterator<Item = &'a Line>) -> String {
    let lines = Vec::from_iter(lines.into_iter().map(|line| line.text.as_str()));
    match lines.is_empty() {
        true => String::new(),
        false => format!("<pre>{}</pre>", escaped(&lines.join("\n"))),
    }
}

fn lines_named(setup: &Setup, names: &[Stmt]) -> String {
    let listing = Listing::of(setup, false);
    let is_named = |line: &&Line| line.id.stmt().is_some_and(|stmt| names.contains(&stmt));
    code(listing.lines.iter().filter(is_named))
}

/// From the first line in focus to the last, with none left out.
fn focused_lines(demo: &Demo) -> String {
    let listing = demo.listing();
    let places = demo.focus.iter().filter_map(|&line| listing.line_of(line));
    match places.clone().min().zip(places.max()) {
        Some((first, last)) if last - first < MOST_LINES => code(&listing.lines[first..=last]),
        _ => String::new(),
    }
}

/// A platformer's picture, or a dungeon's map.
fn game(demo: &Demo, frame: usize) -> Result<String, String> {
    if demo.setup.maze.is_some() {
        return Ok(lines_named(&demo.setup, &[Stmt::Map]));
    }
    let game = demo.evidence()?.run.game_at(frame);
    let draw = |game: &Platformer| picture::moment(game, &[], "");
    Ok(game.scene().platformer().map(draw).unwrap_or_default())
}

/// What the class has in front of it while it predicts. None of it comes from after the answer.
fn subject(step: &Step) -> Result<String, String> {
    let setup = &step.demo.setup;
    let shown = match step.illustration {
        Some(Illustration::Boxes) => TWO_BOXES.into(),
        Some(Illustration::Tiles) => lines_named(setup, &[Stmt::Level]),
        Some(Illustration::Distances) => paragraph(&format!(
            "It starts in Patrol. Patrol becomes Chase under {}, Chase becomes Return over {}, and Return becomes \
             Patrol at the post. The distances are: {}.",
            exact(setup.tuning.chase_at),
            exact(setup.tuning.give_up_at),
            Illustration::DISTANCES
        )),
        Some(_) => game(&step.demo, 0)?,
        None if step.demo.code.is_some() => String::new(),
        None => {
            let constants = [
                Stmt::Gravity,
                Stmt::MoveSpeed,
                Stmt::MaxFall,
                Stmt::JumpSpeed,
            ];
            game(&step.demo, 0)? + &lines_named(setup, &constants)
        }
    };
    Ok(shown + &focused_lines(&step.demo) + &paragraph(&step.say))
}

/// A challenge asks about its symptom.
fn symptom(first: &Step) -> Result<String, String> {
    Ok(game(&first.demo, first.demo.evidence()?.end)? + &paragraph(&first.filled()?.say))
}

/// The lesson's questions, and their answers on a page of their own.
pub fn questions(lesson: &Lesson) -> Result<String, String> {
    let mut asked = String::new();
    let mut answered = String::new();
    for step in lesson.steps.iter().map(Step::filled) {
        let step = step?;
        let Some(ask) = step.ask.as_ref().filter(|ask| !ask.keep) else {
            continue;
        };
        let first_asked =
            |other: &&Step| other.ask.as_ref().is_some_and(|other| other.id == ask.id);
        let subject = match lesson.steps.iter().find(first_asked) {
            Some(first) if lesson.challenge.is_none() => subject(&first.filled()?)?,
            _ => symptom(&lesson.steps[0])?,
        };
        let choices: String = ask
            .choices
            .iter()
            .map(|choice| format!("<li>{}</li>", escaped(choice)))
            .collect();
        asked += &format!(
            "<li><div class=asked>{subject}<b>{}</b><ol type=A>{choices}</ol></div></li>",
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
    let credit = paragraph(&lesson.credit);
    let sprites = picture::sprites();
    let body = format!(
        "{STYLE}<svg width=0 height=0>{sprites}</svg>\
         <h1>{title}</h1><p>Name: ______________________</p><ol>{asked}</ol>{credit}\
         <section class=new-page><h1>{title}: answers</h1><ol>{answered}</ol></section>"
    );
    Ok(page::document(&lesson.title, &body))
}
