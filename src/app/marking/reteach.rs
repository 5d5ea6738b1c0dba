//! The class, grouped by slip, with the lesson step or challenge that teaches each.

use super::homework::Homework;
use super::mark::{Mark, MarkResult};
use super::markbook::{Markbook, Row};
use course::stage::Catalogue;

/// A slip's ids, its title, and a lesson or challenge. A lesson's step goes by its title.
type SlipTopic = (
    &'static [&'static str],
    &'static str,
    &'static str,
    &'static str,
);

#[rustfmt::skip]
pub(super) const TOPICS: &[SlipTopic] = &[
    (&["syntax-error"], "Python cannot read it", "", ""),
    (&["crash"], "It crashes", "", ""),
    (&["endless"], "A loop that never ends", "walk-and-fall", "Two jobs"),
    (&["player", "never-cleared", "drawn-over"], "What draw() must do", "walk-and-fall", "Two jobs"),
    (&["hook-never-called", "never-called", "unreachable"], "Code that never runs", "walk-and-fall", "Two jobs"),
    (&["no-global", "no-self", "misspelt", "no-effect"], "A line that changes nothing", "walk-and-fall", "A speed is a number"),
    (&["fixed-test", "one-round"], "A test or loop that cannot do its job", "build-and-land", "Look"),
    (&["twice", "in-a-loop", "only-once"], "A line that runs too often, or only once", "walk-and-fall", "Two jobs"),
    (&["put-back", "left-out", "lost-fraction"], "A change that does not last", "walk-and-fall", "A speed is a number"),
    (&["changed-in-loop"], "A list that changes while a loop goes through it", "", ""),
    (&["lambda-on-the-clock"], "What the clock is given to call", "", ""),
    (&["still-to-do"], "A check that you have crossed or required", "", ""),
    (&["walk"], "Walking", "walk-and-fall", "A speed is a number"),
    (&["stop"], "Stopping when the key is let go", "ice-skater", ""),
    (&["fall"], "Gravity changes a speed", "walk-and-fall", "Gravity changes a speed"),
    (&["cap"], "Capping the fall", "walk-and-fall", "Why have a cap?"),
    (&["platforms"], "Building tiles from LEVEL", "stepping-stones", ""),
    (&["land"], "Move, look, repair", "sinking-player", ""),
    (&["ledge"], "Zeroing vy on landing", "trapdoor", ""),
    (&["jump", "turns"], "Jumping", "build-and-land", "07 jump"),
    (&["air"], "Jumping only from the ground", "air-stairs", ""),
    (&["head"], "Bumping his head", "sticky-head", ""),
    (&["walls"], "The sides of platforms", "build-and-land", "08 walls"),
    (&["edges"], "The edges of the window", "build-and-land", "09 edges"),
    (&["pit", "reset"], "Coming back from the pit", "build-and-land", "10 respawn"),
    (&["patrol", "calm"], "Turning at the edge", "sky-walker", ""),
    (&["facing"], "Facing the way they walk", "monsters", "Run it: stage 11b"),
    (&["hurt"], "A touch sends him back", "monsters", "Run it: stage 11"),
    (&["home", "rehome"], "Sending skeletons home", "ambush", ""),
    (&["feel-table"], "What a feel table needs", "walk-and-fall", "The feel table"),
    (&["level-rules"], "What a level needs", "build-and-land", "Your own level"),
    (&["level-pit"], "A pit that can be jumped", "build-and-land", "Widen the pit"),
    (&["out-of-reach"], "Ledges out of reach", "build-and-land", "07 jump"),
    (&["monster-rules"], "Placing your own skeletons", "monsters", "Your own monsters"),
    (&["skeletons", "several", "monster-feet"], "Feet on the platform", "monsters", "Feet on the platform"),
    (&["ledges"], "Ledges to time and to outrun", "monsters", "A short ledge"),
];

pub struct LessonLink {
    pub lesson: String,
    pub step: usize,
    pub label: String,
}

pub struct Topic {
    pub title: String,
    lesson: (&'static str, &'static str),
}

pub struct Group<'a> {
    pub title: String,
    pub rows: Vec<&'a Row>,
    pub lesson: Option<LessonLink>,
}

pub(super) fn link(lesson: &str, step: &str) -> Option<LessonLink> {
    let lesson = Catalogue::built_in().lesson(lesson)?;
    let (step, label) = match step {
        "" => (0, format!("Challenge: {}", lesson.title)),
        title => (
            lesson.steps.iter().position(|step| step.title == title)?,
            format!("{}: {title}", lesson.title),
        ),
    };
    Some(LessonLink {
        lesson: lesson.id.clone(),
        step,
        label,
    })
}

pub(super) fn topics(mark: &Mark, homework: &Homework) -> Vec<Topic> {
    // A program's later findings are often effects of its first. A level's rules are each their own.
    let most_slips = if homework.is_program() { 1 } else { usize::MAX };
    let is_not_yet = mark.outcome() == MarkResult::NotYet;
    let faults = mark
        .standing_remarks()
        .filter(|remark| is_not_yet || !remark.is_advice);
    let slips = faults
        .map(|remark| (remark.slip.as_str(), &remark.check))
        .filter(|(slip, _)| !slip.is_empty());
    let mut topics: Vec<Topic> = Vec::new();
    for (whole, check) in slips.take(most_slips) {
        // A failed checkpoint is its id, a stroke, and what was seen.
        let slip = whole.split('/').next().unwrap_or(whole);
        let topic = match TOPICS.iter().find(|(ids, ..)| ids.contains(&slip)) {
            Some(&(_, title, lesson, step)) => Topic {
                title: title.into(),
                lesson: (lesson, step),
            },
            None => Topic {
                title: if slip == whole {
                    spelt_out(slip)
                } else {
                    check.clone()
                },
                lesson: ("", ""),
            },
        };
        if topics.iter().all(|known| known.title != topic.title) {
            topics.push(topic);
        }
    }
    topics
}

/// The largest first.
pub fn groups(book: &Markbook) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for row in &book.rows {
        for Topic {
            title,
            lesson: (lesson, step),
        } in topics(&row.mark, &book.homework)
        {
            match groups.iter_mut().find(|group| group.title == title) {
                Some(group) => group.rows.push(row),
                None => groups.push(Group {
                    title,
                    rows: vec![row],
                    lesson: link(lesson, step),
                }),
            }
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.rows.len()));
    groups
}

fn spelt_out(slip: &str) -> String {
    let words = slip.replace('-', " ");
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
