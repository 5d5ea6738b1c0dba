//! Choosing a few lines of a listing that still read as the Python that they are.

use std::collections::BTreeSet;

use course::listing::Line;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExcerptRow {
    Line(usize),
    /// Lines are left out here. It has the first of them.
    Gap(usize),
}

impl ExcerptRow {
    pub fn line(self) -> Option<usize> {
        match self {
            Self::Line(index) => Some(index),
            Self::Gap(_) => None,
        }
    }
}

pub fn indent(line: &Line) -> usize {
    line.text.len() - line.text.trim_start().len()
}

fn is_written(line: &Line) -> bool {
    !line.text.trim().is_empty()
}

/// The nearest line above that is indented by no more than this.
fn above(lines: &[Line], index: usize, most: usize) -> Option<usize> {
    lines[..index]
        .iter()
        .rposition(|line| is_written(line) && indent(line) <= most)
}

fn parent(lines: &[Line], index: usize) -> Option<usize> {
    above(lines, index, indent(&lines[index]).checked_sub(1)?)
}

/// The line without which this one would seem to mean something else.
fn needed(lines: &[Line], shown: &BTreeSet<usize>, index: usize) -> Option<usize> {
    let line = &lines[index];
    let code = line.text.trim_start();
    if code.starts_with("elif ") || code.starts_with("else:") {
        return above(lines, index, indent(line));
    }
    let mut earlier = shown.range(..index).rev().map(|&other| &lines[other]);
    let seeming = earlier.find(|other| indent(other) < indent(line));
    parent(lines, index).filter(|_| seeming.is_some_and(|other| other.text.ends_with(':')))
}

fn add_all(shown: &mut BTreeSet<usize>, need: impl Fn(&BTreeSet<usize>, usize) -> Option<usize>) {
    while let Some(missing) = shown
        .iter()
        .filter_map(|&index| need(shown, index))
        .find(|index| !shown.contains(index))
    {
        shown.insert(missing);
    }
}

/// These lines, with a gap wherever code between them, or the body of the last, is left out.
pub fn with_gaps(lines: &[Line], shown: impl IntoIterator<Item = usize>) -> Vec<ExcerptRow> {
    let next_written = |after: usize| (after + 1..lines.len()).find(|&i| is_written(&lines[i]));
    let mut rows = Vec::new();
    let mut shown = shown.into_iter().peekable();
    while let Some(index) = shown.next() {
        rows.push(ExcerptRow::Line(index));
        let hidden = next_written(index).filter(|&next| match shown.peek() {
            Some(&following) => next < following,
            None => {
                indent(&lines[next]) > indent(&lines[index]) || lines[next].id == lines[index].id
            }
        });
        rows.extend(hidden.map(ExcerptRow::Gap));
    }
    rows
}

/// The wanted lines with the `if`s and loops that they need, in at most `most` lines. `keep` is never left out.
pub fn excerpt(
    lines: &[Line],
    wanted: &[usize],
    keep: Option<usize>,
    most: usize,
) -> Vec<ExcerptRow> {
    let closed = |mut shown: BTreeSet<usize>| {
        add_all(&mut shown, |shown, index| needed(lines, shown, index));
        shown
    };
    let mut wanted = wanted.to_vec();
    let mut shown = closed(wanted.iter().copied().collect());
    while shown.len() > most && wanted.len() > 1 {
        let is_last_kept = wanted.last() == keep.as_ref();
        wanted.remove(if is_last_kept { 0 } else { wanted.len() - 1 });
        shown = closed(wanted.iter().copied().collect());
    }
    // With room to spare come the blocks that they stand in, and then any gap of a single line.
    let outermost = shown.iter().map(|&index| indent(&lines[index])).min();
    let mut nested = shown.clone();
    add_all(&mut nested, |_, index| {
        parent(lines, index).filter(|&parent| Some(indent(&lines[parent])) >= outermost)
    });
    shown = Some(closed(nested))
        .filter(|nested| nested.len() <= most)
        .unwrap_or(shown);
    for row in with_gaps(lines, shown.clone()) {
        if let ExcerptRow::Gap(hidden) = row
            && shown.contains(&(hidden + 1))
        {
            let fuller = closed(shown.iter().copied().chain([hidden]).collect());
            if fuller.len() <= most {
                shown = fuller;
            }
        }
    }
    with_gaps(lines, shown)
}

#[cfg(test)]
mod tests {
    use super::*;
    use course::listing::LineId;

    const CODE: &str = "x += vx\nfor p in tiles:\n    if vx > 0:\n        right = 1\n    elif vx < 0:\n        left = 1\n\ny += vy";

    fn shown(wanted: &[usize], most: usize) -> String {
        let line = |(number, text): (usize, &str)| Line {
            text: text.into(),
            id: LineId::Number(number),
            steps: true,
            feature: None,
            phase: None,
        };
        let lines: Vec<_> = CODE.lines().enumerate().map(line).collect();
        let text = |row: ExcerptRow| match row {
            ExcerptRow::Line(index) => lines[index].text.trim(),
            ExcerptRow::Gap(_) => "…",
        };
        let rows = excerpt(&lines, wanted, wanted.last().copied(), most);
        rows.into_iter().map(text).collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn a_branch_keeps_its_own_test_and_an_elif_its_if() {
        let both = "if vx > 0: | right = 1 | elif vx < 0: | left = 1";
        assert_eq!(shown(&[2, 3, 5], 4), both);
        assert_eq!(shown(&[4, 5], 4), both);
        assert_eq!(
            shown(&[4, 5], 3),
            "if vx > 0: | … | elif vx < 0: | left = 1"
        );
    }

    #[test]
    fn hidden_code_is_marked_and_an_empty_line_is_not() {
        assert_eq!(shown(&[0, 7], 4), "x += vx | … | y += vy");
        assert_eq!(shown(&[5, 7], 2), "left = 1 | y += vy");
        assert_eq!(shown(&[1], 4), "for p in tiles: | …");
    }
}
