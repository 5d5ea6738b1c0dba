//! All the edits that are worth trying, in order.

use rustc_hash::FxHashSet;

use super::arrange;
use super::edit::{CodeEdit, Slip};
use super::insert::Inserter;
use super::oddities::Orphans;
use super::purpose::Purpose;
use super::rank::Clues;
use super::replace::Replacer;
use super::sense::Sense;
use super::vocabulary::Vocabulary;
use crate::checks::Focus;
use crate::checks::Party;
use crate::diagnose::axis::Axis;
use crate::outline::Outline;

/// Beyond this a file is not a lesson's, and only gets "look near".
const MOST_STATEMENTS: usize = 600;
/// A common slip far from the symptom is likelier than a rare one beside it.
const WEIGHT_POWER: f64 = 1.5;

/// The likeliest is first. `scores` has one for each statement.
pub fn in_order(evidence: &Clues, scores: &[f64], wrong_numbers: &[(f64, f64)]) -> Vec<CodeEdit> {
    let outline = evidence.outline;
    if outline.statements.len() > MOST_STATEMENTS {
        return Vec::new();
    }
    let checkpoint = evidence.check;
    let vocabulary = Vocabulary::of(outline);
    let orphans = Orphans::of(outline, &vocabulary);
    let weighed = |mut edit: CodeEdit| {
        let is_astray = edit.purpose.is_some_and(|it| !it.serves(&checkpoint.id));
        edit.weight *= fit_of_axes(&edit, checkpoint.focus) * fit_of_sense(outline, &edit);
        edit.weight *= if is_astray { 0.3 } else { 1.0 };
        if matches!(&*edit.text, "True" | "False") && Purpose::Flag.serves(&checkpoint.id) {
            edit.weight *= 1.7;
        }
        let mut score = score_of(evidence, &edit, scores);
        if orphans.are_adopted_by(outline, &edit) {
            edit.weight *= 1.5;
            score = score.max(1.0);
        }
        (edit.weight.powf(WEIGHT_POWER) * score, edit)
    };
    let mut edits: Vec<(f64, CodeEdit)> = gather(evidence, &vocabulary, wrong_numbers)
        .into_iter()
        .filter(|edit| could_cure(evidence, edit))
        .map(weighed)
        .collect();
    edits.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut seen = FxHashSet::default();
    let edits = edits.into_iter().map(|(_, edit)| edit);
    edits
        .filter(|edit| seen.insert((edit.bytes.clone(), edit.text.clone())))
        .collect()
}

fn gather<'a>(
    evidence: &Clues<'_, 'a>,
    vocabulary: &Vocabulary<'a>,
    wrong_numbers: &[(f64, f64)],
) -> Vec<CodeEdit> {
    let outline = evidence.outline;
    let mut edits = Vec::new();
    for index in 0..outline.statements.len() {
        Replacer {
            outline,
            vocabulary,
            index,
            wrong_numbers,
            edits: &mut edits,
        }
        .gather();
        arrange::gather(outline, index, &mut edits);
    }
    Inserter {
        outline,
        vocabulary,
        spectrum: evidence.spectrum,
        failed: evidence.failed,
        things: &evidence.things,
        party: evidence.check.party,
        check: evidence.check,
        start: evidence.cast.start,
        edits: &mut edits,
    }
    .gather();
    edits
}

/// Changing a line that the experiment never ran cannot cure it, but moving that line can.
fn could_cure(evidence: &Clues, edit: &CodeEdit) -> bool {
    let outline = evidence.outline;
    let statement = &outline.statements[edit.statement];
    let has_run = evidence.spectrum.ran_for(evidence.failed, statement.line)
        || statement.stmt.is_global_stmt();
    let moves = matches!(
        edit.slip,
        Slip::Indent
            | Slip::Order
            | Slip::MissingGlobal
            | Slip::MissingBranch
            | Slip::MissingIf
            | Slip::MissingLoop
    );
    (has_run || moves) && edit.weight > 0.0 && outline.source[edit.bytes.clone()] != edit.text
}

/// A missing line has no score of its own, so it takes one from its block.
fn score_of(evidence: &Clues, edit: &CodeEdit, scores: &[f64]) -> f64 {
    let own = scores[edit.statement];
    let statement = &evidence.outline.statements[edit.statement];
    // A line that is too deep is at fault by not running, which its score counts in its favour.
    let comes_out = edit.slip == Slip::Indent && edit.text.len() < edit.bytes.len();
    if comes_out && !evidence.spectrum.is_routine(statement.line) {
        return own.max(0.7);
    }
    if edit.changes_an_anchor() && (evidence.check.party == Party::Skeletons) {
        return own.max(0.6);
    }
    if !edit.bytes.is_empty() || statement.parent.is_none() {
        return own;
    }
    // The wrong value cannot be followed back through a call that is not there, or a speed never given.
    let is_out_of_sight = match edit.purpose {
        Some(Purpose::Call) => true,
        Some(Purpose::Start) => evidence.spectrum.only_sets_up(statement.line),
        _ => false,
    };
    let own = if is_out_of_sight { own.max(0.8) } else { own };
    let block = statement.siblings.iter().chain(&statement.parent);
    block
        .map(|&other| 0.8 * scores[other].min(1.0))
        .fold(own, f64::max)
}

/// A missing line is about across or about down, as the failure is.
fn fit_of_axes(edit: &CodeEdit, focus: Focus) -> f64 {
    let other = match focus {
        Focus::Across => Some(Axis::Down),
        Focus::Down => Some(Axis::Across),
        _ => None,
    };
    let is_astray = edit.purpose.is_some()
        && !edit.text.contains(',')
        && (Axis::all_in(&edit.text).any(|axis| Some(axis) == other)
            || Axis::are_mixed(&edit.text));
    if is_astray { 0.25 } else { 1.0 }
}

/// An edit that makes the lines around it more usual is far likelier than one that spoils them.
fn fit_of_sense(outline: &Outline, edit: &CodeEdit) -> f64 {
    let source = outline.source;
    let is_in_a_line = !edit.bytes.is_empty() && !source[edit.bytes.clone()].contains('\n');
    if !is_in_a_line && edit.purpose != Some(Purpose::Rest) {
        return 1.0;
    }
    let around = outline.lines(edit.line.saturating_sub(1).max(1), edit.line + 1);
    let (start, end) = (
        around.start.min(edit.bytes.start),
        around.end.max(edit.bytes.end),
    );
    let edited = [
        &source[start..edit.bytes.start],
        &edit.text,
        &source[edit.bytes.end..end],
    ];
    let (before, after) = (Sense::of(&source[start..end]), Sense::of(&edited.concat()));
    let gain = after.total() - before.total();
    match gain {
        1.. if after.broken < before.broken => 1.5 + 0.5 * f64::from(gain.min(4)),
        0.. => 1.0,
        _ => 0.25,
    }
}
