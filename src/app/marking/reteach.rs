//! The class, grouped by slip, with the lesson step or challenge that teaches each.

use super::class::Class;
use super::homework::Homework;
use super::mark::MarkResult;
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

pub struct Group {
    pub title: String,
    pub pupils: Vec<usize>,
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

/// The largest first.
pub fn groups(class: &Class) -> Vec<Group> {
    // A program's later findings are often effects of its first. A level's rules are each their own.
    let most_slips = if matches!(class.homework, Homework::Stage(_) | Homework::Checks(_)) {
        1
    } else {
        usize::MAX
    };
    let mut groups: Vec<Group> = Vec::new();
    for (pupil, mark) in class.marked() {
        let is_not_yet = mark.outcome() == MarkResult::NotYet;
        let faults = mark
            .remarks
            .iter()
            .filter(|remark| is_not_yet || !remark.is_advice);
        let slips = faults.map(|remark| remark.slip.as_str());
        for slip in slips.filter(|slip| !slip.is_empty()).take(most_slips) {
            // A failed checkpoint is its id, a stroke, and what was seen.
            let slip = slip.split('/').next().unwrap_or(slip);
            let topic = TOPICS.iter().find(|(ids, ..)| ids.contains(&slip));
            let title = topic.map_or_else(|| spelt_out(slip), |(_, title, ..)| (*title).to_owned());
            match groups.iter_mut().find(|group| group.title == title) {
                Some(group) if group.pupils.contains(&pupil) => {}
                Some(group) => group.pupils.push(pupil),
                None => {
                    let lesson = topic.and_then(|(_, _, lesson, step)| link(lesson, step));
                    groups.push(Group {
                        title,
                        pupils: vec![pupil],
                        lesson,
                    });
                }
            }
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.pupils.len()));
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
