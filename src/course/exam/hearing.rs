//! The runs that settle an edit which has passed the checkpoints.

use crate::stage::{Exercise, ExerciseRule};
use base::diff::{Diff, Hunk};
use pgzero::Program;

const MOST_CHANGES: usize = 6;
const PLAYS_OTHERWISE: &str = "On the same keys, your game should look like the correct one.";
pub(super) const DAMAGED: &str =
    "One of your changes breaks something that worked. Put back what is not the slip.";

/// What comes of a comparison.
pub(super) enum Bearing {
    /// The edit is wrong unless the rule holds.
    Needed(String),
    /// The edit is right if it holds.
    Enough,
    /// The edit is wrong if it holds, since a part of the edit is then right and the rest does harm.
    Damning,
}

pub(super) struct Hearing {
    pub program: Program,
    pub rule: ExerciseRule,
    pub bearing: Bearing,
}

/// The old text with some of the new one's changes.
fn with_changes(old: &str, new: &str, is_made: impl Fn(usize, &Hunk) -> bool) -> String {
    let hunks = Diff::between(old, new).hunks;
    let (mut lines, new) = (
        Vec::from_iter(old.split('\n')),
        Vec::from_iter(new.split('\n')),
    );
    for (index, hunk) in hunks.iter().enumerate().rev() {
        if is_made(index, hunk) {
            lines.splice(hunk.old.clone(), new[hunk.new.clone()].iter().copied());
        }
    }
    lines.join("\n")
}

/// The edit with each change alone, with all but one, and with the lines that were never at fault put back.
fn parts_of(edit: &str, broken: &str, right: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for one in 0..Diff::between(broken, edit).hunks.len().min(MOST_CHANGES) {
        parts.push(with_changes(broken, edit, |index, _| index == one));
        parts.push(with_changes(broken, edit, |index, _| index != one));
    }
    let mended = Diff::between(broken, right).hunks;
    let is_innocent = |line: usize| mended.iter().all(|hunk| !hunk.new.contains(&line));
    parts.push(with_changes(right, edit, |_, hunk| {
        hunk.old.is_empty() || !hunk.old.clone().all(is_innocent)
    }));
    parts.retain(|part| part != edit && part != broken);
    parts.sort();
    parts.dedup();
    parts
}

/// In order. `chosen` is the right program with the edit's own value for a faulty constant.
pub(super) fn of(
    edit: &Program,
    exercise: &Exercise,
    chosen: Option<Program>,
    is_slip_seen: bool,
) -> Vec<Hearing> {
    let mut hearings = Vec::new();
    let mut add = |program: &Program, rule, bearing| {
        hearings.push(Hearing {
            program: program.clone(),
            rule,
            bearing,
        })
    };
    let like = |model: &Program| ExerciseRule::Everywhere(vec![model.clone()]);
    let model = chosen.as_ref().unwrap_or(&exercise.right);
    match &exercise.test {
        Some(test) => add(edit, exercise.rule(), Bearing::Needed(test.wrong.clone())),
        None if !is_slip_seen => add(
            edit,
            ExerciseRule::Same,
            Bearing::Needed(PLAYS_OTHERWISE.into()),
        ),
        None => {
            let words = "Something is missing from the picture. Taking it out does not mend it.";
            add(edit, ExerciseRule::AsMany, Bearing::Needed(words.into()))
        }
    }
    add(edit, like(model), Bearing::Enough);
    // It is mended in a way of its own, or else something more is broken.
    if exercise.features.is_empty() {
        let both = vec![exercise.broken.clone(), exercise.right.clone()];
        add(
            edit,
            ExerciseRule::Everywhere(both),
            Bearing::Needed(DAMAGED.into()),
        );
    }
    for part in parts_of(
        &edit.source,
        &exercise.broken.source,
        &exercise.right.source,
    ) {
        add(&exercise.with_text(&part), like(model), Bearing::Damning);
    }
    hearings
}
