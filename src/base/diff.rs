//! How two texts differ, line by line.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Some lines of the old text, and those that took their place. Both count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diff {
    /// In order, with lines that are the same between them.
    pub hunks: Vec<Hunk>,
}

fn lines(text: &str) -> Vec<&str> {
    text.split('\n').collect()
}

impl Diff {
    pub fn between(old: &str, new: &str) -> Self {
        if old == new {
            return Self { hunks: Vec::new() };
        }
        let steps = capture_diff_slices(Algorithm::Myers, &lines(old), &lines(new));
        let mut hunks = Vec::new();
        let mut reached = [0, 0];
        for step in steps {
            let (tag, old, new) = step.as_tag_tuple();
            let end = [reached[0] + old.len(), reached[1] + new.len()];
            if tag != DiffTag::Equal {
                hunks.push(Hunk {
                    old: reached[0]..end[0],
                    new: reached[1]..end[1],
                });
            }
            reached = end;
        }
        Self { hunks }
    }

    /// Where a line has got to, counting from 1. A changed line is lost, unless its stretch kept its length.
    pub fn line(&self, old: usize) -> Option<usize> {
        let index = old.checked_sub(1)?;
        let Some(hunk) = self.hunks.iter().rfind(|hunk| hunk.old.start <= index) else {
            return Some(old);
        };
        let is_followed = index >= hunk.old.end || hunk.old.len() == hunk.new.len();
        is_followed.then(|| old + hunk.new.end - hunk.old.end)
    }

    /// From the first line that differs to the last.
    pub fn whole(&self) -> Option<Hunk> {
        let (first, last) = self.hunks.first().zip(self.hunks.last())?;
        Some(Hunk {
            old: first.old.start..last.old.end,
            new: first.new.start..last.new.end,
        })
    }
}

/// Both sides' changes, unless they change the same lines in different ways.
pub fn combined(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let mut changes = Vec::new();
    for side in [ours, theirs] {
        let new = lines(side);
        let hunks = Diff::between(base, side).hunks.into_iter();
        changes.extend(hunks.map(|hunk| (hunk.old, new[hunk.new].to_vec())));
    }
    changes.sort_by_key(|(old, _)| (old.start, old.end));
    changes.dedup();
    let are_apart = changes.is_sorted_by(|(a, _), (b, _)| a.end <= b.start && a.start < b.start);
    are_apart.then(|| {
        let mut both = lines(base);
        for (old, new) in changes.into_iter().rev() {
            both.splice(old, new);
        }
        both.join("\n")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_followed_through_an_edit() {
        let diff = Diff::between("a\nb\nc\nd", "a\nx\ny\nc\nd");
        assert_eq!(
            [1, 2, 3].map(|line| diff.line(line)),
            [Some(1), None, Some(4)]
        );
    }

    #[test]
    fn a_line_between_two_edits_is_followed() {
        let diff = Diff::between("a\nb\nc\nd", "x\na\nb\nC\nd\ny");
        assert_eq!(
            [1, 2, 3, 4].map(|line| diff.line(line)),
            [2, 3, 4, 5].map(Some)
        );
        assert_eq!(
            diff.whole(),
            Some(Hunk {
                old: 0..4,
                new: 0..6
            })
        );
    }

    #[test]
    fn changes_to_different_lines_combine() {
        assert_eq!(
            combined("a\nb\nc", "x\ny\nb\nc", "a\nb\nz").unwrap(),
            "x\ny\nb\nz"
        );
        let around = combined("a\nb\nc\nd\ne", "A\nb\nc\nd\nE", "a\nb\nC\nd\nE");
        assert_eq!(around.unwrap(), "A\nb\nC\nd\nE");
        assert_eq!(combined("a\nb", "a\nx", "a\ny"), None);
    }
}
