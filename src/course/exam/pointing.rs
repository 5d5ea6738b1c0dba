//! A check finds some edit that cures a failure, and it may be the wrong one. A challenge knows the right program.

use std::ops::RangeInclusive;

use base::diff::Diff;
use inspect::diagnose::{Experiment, Finding};
use pgzero::Program;

const LINES_TO_LOOK_AT: usize = 4;

/// From the first line that differs to the last, counting from 1. If lines are only missing, those on each side of the gap.
fn differing(text: &str, right: &str) -> RangeInclusive<usize> {
    let end = text.lines().count();
    let lines = Diff::between(text, right)
        .whole()
        .map_or(end..end, |hunk| hunk.old);
    if lines.is_empty() {
        lines.end.max(1)..=lines.end + 1
    } else {
        lines.start + 1..=lines.end
    }
}

/// Help never points at a part of the program that is the same as the right one's.
pub(super) fn correct(finding: &mut Finding, text: &str, right: &Program) {
    let lines = differing(text, &right.source);
    let is_among = (lines.start().saturating_sub(1)..=lines.end() + 1).contains(&finding.line);
    if is_among && finding.mended.is_some() {
        return;
    }
    // A move by hand holds only for the program that it was made on.
    if finding.experiment.moves.is_empty() {
        finding.mended = Some((
            right.clone(),
            Experiment {
                subject: None,
                ..finding.experiment.clone()
            },
        ));
    }
    if !is_among {
        let line = *lines.start();
        let first = line.saturating_sub(line % LINES_TO_LOOK_AT).max(1);
        finding.line = line;
        finding.near = (first..first + LINES_TO_LOOK_AT).collect();
        finding.why = format!("Your code first differs from the correct game's at line {line}.");
    }
}
