//! platlab's mark, as the homework's rules and the teacher's say leave it.

use std::collections::BTreeMap;

use super::class::{Rule, Say};
use super::mark::{Mark, MarkCell, MarkResult, Remark};

/// More than this is not read, and the first is often the cause of the rest.
const MOST_REMARKS: usize = 3;

pub fn judged(found: &Mark, rules: &BTreeMap<String, Rule>, say: &Say) -> Mark {
    let mut mark = found.clone();
    let is_required = |cell: &MarkCell| {
        rules
            .get(&cell.check)
            .map_or(cell.is_required, |rule| rule.is_required)
    };
    let now_counts = |cell: &mut MarkCell| {
        say.checks.contains_key(&cell.check) || is_required(cell) && !cell.is_required
    };
    mark.cells.extend(mark.unjudged.extract_if(.., now_counts));
    for cell in mark.cells.iter_mut().chain(&mut mark.unjudged) {
        let changes_weight = cell.is_required != is_required(cell);
        cell.is_required = is_required(cell);
        let is_all_done = say.result == Some(MarkResult::Done) && cell.is_required;
        let verdict = say
            .checks
            .get(&cell.check)
            .copied()
            .or(is_all_done.then_some(true));
        cell.passed = verdict.or(cell.passed);
        let is_explained = mark
            .remarks
            .iter()
            .any(|remark| remark.check == cell.check && !remark.slip.is_empty());
        if (changes_weight || verdict.is_some()) && cell.passed == Some(false) && !is_explained {
            cell.remark = Some(mark.remarks.len());
            let remark = Remark::of_slip("still-to-do", format!("Still to do: {}.", cell.check));
            mark.remarks.push(Remark {
                check: cell.check.clone(),
                is_advice: !cell.is_required,
                ..remark
            });
            continue;
        }
        for remark in mark
            .remarks
            .iter_mut()
            .filter(|remark| remark.check == cell.check)
        {
            remark.is_withdrawn = verdict == Some(true);
            remark.is_advice ^= changes_weight;
        }
    }
    // A slip that may have hidden them no longer counts, and that makes them neither pass nor fail.
    let is_slip = |cell: &MarkCell| cell.is_required && cell.passed == Some(false);
    let is_lifted = |cell: &MarkCell| is_slip(cell) && !mark.cell(&cell.check).is_some_and(is_slip);
    if found.cells.iter().any(is_lifted) {
        let hidden = Vec::from_iter(mark.unjudged.extract_if(.., |cell| cell.is_required));
        if hidden.iter().any(|cell| cell.passed.is_none()) {
            mark.remarks.push(Remark::aside(
                "Some checks were hidden by the slip that no longer counts.",
            ));
        }
        mark.cells.extend(hidden);
    }
    if say.result == Some(MarkResult::Done) {
        mark.remarks
            .iter_mut()
            .for_each(|remark| remark.is_withdrawn |= !remark.is_advice);
    }
    mark
}

/// None where it would rest on a guess.
pub fn score(mark: &Mark, result: MarkResult, rules: &[(String, Rule)], say: &Say) -> Option<u32> {
    let points = |(check, rule): &(String, Rule)| match mark.cell(check).map(|cell| cell.passed) {
        Some(Some(true)) => Some(rule.points),
        Some(None) if rule.points > 0 && say.result != Some(MarkResult::Done) => None,
        None if rule.is_required && result == MarkResult::Done => Some(rule.points),
        _ => Some(0),
    };
    let is_judged = matches!(result, MarkResult::Done | MarkResult::NotYet);
    // The teacher has seen something missing that no check shows.
    let is_too_good = result == MarkResult::NotYet && mark.outcome() == MarkResult::Done;
    say.score.or(rules
        .iter()
        .map(points)
        .sum::<Option<u32>>()
        .filter(|_| is_judged && !is_too_good))
}

/// For the pupil, so it has their own slips and none of platlab's doubts or assumptions.
pub fn slip_words(mark: &Mark, result: MarkResult) -> String {
    let first = match result {
        MarkResult::Done => Some("Well done."),
        MarkResult::NotYet if mark.outcome() == MarkResult::NotYet => None,
        MarkResult::NotYet | MarkResult::NotSure => {
            Some("Your teacher will look at this with you.")
        }
        MarkResult::Nothing => Some("There was nothing here to mark. Hand your work in again."),
    };
    let slips = mark
        .standing_remarks()
        .filter(|remark| !remark.slip.is_empty());
    let slips = slips.take(MOST_REMARKS).map(Remark::sentence);
    Vec::from_iter(first.map(String::from).into_iter().chain(slips)).join("\n")
}
