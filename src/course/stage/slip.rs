//! Where a challenge's slip is. The right program says what must change, and running says where else a fix works.

use base::diff::Diff;
use python::tokens;

/// A line of the broken program, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlipPlace {
    Wrong(usize),
    MissingAfter(usize),
}

impl SlipPlace {
    pub fn line(self) -> usize {
        let (Self::Wrong(line) | Self::MissingAfter(line)) = self;
        line
    }
}

/// A line of code that is in the broken program, the right one or both.
struct SlipRow {
    text: String,
    /// Its place in the broken program.
    line: Option<usize>,
    is_right: bool,
    /// The block of missing or misplaced code that it belongs to.
    piece: Option<usize>,
}

/// The two programs' lines in one list.
pub struct Slip {
    rows: Vec<SlipRow>,
    pieces: usize,
    pub places: Vec<SlipPlace>,
}

fn indent(text: &str) -> &str {
    &text[..text.len() - text.trim_start().len()]
}

impl Slip {
    pub fn between(broken: &str, right: &str) -> Self {
        let is_code = |text: &str| !text.trim().is_empty();
        let (lines, old): (Vec<_>, Vec<_>) = broken
            .lines()
            .enumerate()
            .filter(|line| is_code(line.1))
            .unzip();
        let new: Vec<_> = right.lines().filter(|text| is_code(text)).collect();
        let hunks = Diff::between(&old.join("\n"), &new.join("\n")).hunks;
        let is_moved = |text: &&str| {
            hunks
                .iter()
                .any(|hunk| old[hunk.old.clone()].contains(text))
                && hunks
                    .iter()
                    .any(|hunk| new[hunk.new.clone()].contains(text))
        };
        let old_row = |index: usize, is_right| SlipRow {
            text: old[index].into(),
            line: Some(lines[index]),
            is_right,
            piece: None,
        };
        let mut slip = Self {
            rows: Vec::new(),
            pieces: 0,
            places: Vec::new(),
        };
        let mut reached = 0;
        for hunk in &hunks {
            slip.rows
                .extend((reached..hunk.old.start).map(|index| old_row(index, true)));
            reached = hunk.old.end;
            let (taken, added) = (&old[hunk.old.clone()], &new[hunk.new.clone()]);
            let is_among = |text: &str, others: &[&str]| {
                others.iter().any(|other| other.trim() == text.trim())
            };
            let is_missing = added
                .iter()
                .any(|text| !is_moved(text) && !is_among(text, taken))
                && taken
                    .iter()
                    .all(|text| is_moved(text) || is_among(text, added));
            if is_missing {
                slip.places.push(SlipPlace::MissingAfter(
                    lines[hunk.old.start.saturating_sub(1)],
                ));
            }
            let wrong = hunk.old.clone().filter(|&index| {
                is_moved(&old[index])
                    || !is_missing
                        && (!is_among(old[index], added)
                            || taken.iter().all(|text| is_among(text, added)))
            });
            slip.places
                .extend(wrong.map(|index| SlipPlace::Wrong(lines[index])));
            let piece =
                (!added.is_empty() && (is_missing || taken.is_empty())).then_some(slip.pieces);
            slip.pieces += usize::from(piece.is_some());
            slip.rows.extend(added.iter().map(|&text| SlipRow {
                text: text.into(),
                line: None,
                is_right: true,
                piece,
            }));
            slip.rows
                .extend(hunk.old.clone().map(|index| old_row(index, false)));
        }
        slip.rows
            .extend((reached..old.len()).map(|index| old_row(index, true)));
        slip
    }

    /// Whether the game can be mended on this line, or by adding code under it. An empty line is a gap.
    pub(super) fn is_mended_at(&self, line: usize, works: impl Fn(&str) -> bool) -> bool {
        let above = self
            .rows
            .iter()
            .rposition(|row| row.line.is_some_and(|at| at < line));
        let below = self
            .rows
            .iter()
            .position(|row| row.line.is_some_and(|at| at > line));
        let own = self.rows.iter().position(|row| row.line == Some(line));
        let is_marked = self.places.iter().any(|place| place.line() == line);
        if is_marked || self.is_out_of_order(own, above) {
            return true;
        }
        let gaps = own.or(above).map_or(0, |row| row + 1)..=below.unwrap_or(self.rows.len());
        let mut fixes: Vec<_> = gaps
            .flat_map(|gap| self.with_a_piece_at(gap, own.is_none()))
            .collect();
        fixes.extend(own.and_then(|row| self.with_right_number_in(row)));

        fixes.sort();
        fixes.dedup();
        fixes.iter().any(|text| works(text))
    }

    /// Of two blocks in the wrong order, either can be moved past the other.
    fn is_out_of_order(&self, own: Option<usize>, above: Option<usize>) -> bool {
        let rows = &self.rows;
        let mut pieces = (0..rows.len()).filter(|&row| rows[row].piece.is_some());
        pieces.any(|to| {
            let Some(from) = rows
                .iter()
                .position(|row| !row.is_right && row.text == rows[to].text)
            else {
                return false;
            };
            let is_outermost = |row: usize| indent(&rows[row].text) == indent(&rows[from].text);
            match own {
                Some(row) => (from.min(to)..from.max(to)).contains(&row) && is_outermost(row),
                None => {
                    from > to
                        && above == Some(from)
                        && rows.get(from + 1).is_none_or(|next| next.is_right)
                }
            }
        })
    }

    /// The right program with each of its pieces moved to this gap, at each depth. Only with `moves` do misplaced ones count.
    fn with_a_piece_at(&self, gap: usize, moves: bool) -> Vec<String> {
        let mut depths: Vec<_> = self.rows.iter().map(|row| indent(&row.text)).collect();
        depths.sort_unstable();
        depths.dedup();
        let mut texts = Vec::new();
        for piece in (0..self.pieces).map(Some) {
            let others = |rows: &[SlipRow]| -> String {
                let kept = rows.iter().filter(|row| row.is_right && row.piece != piece);
                kept.flat_map(|row| [&row.text, "\n"]).collect()
            };
            let own = || self.rows.iter().filter(|row| row.piece == piece);
            if !moves
                && own().all(|new| {
                    self.rows
                        .iter()
                        .any(|row| !row.is_right && row.text == new.text)
                })
            {
                continue;
            }
            let outer = own().map(|row| indent(&row.text).len()).min().unwrap_or(0);
            for depth in &depths {
                let moved: String = own()
                    .flat_map(|row| [depth, &row.text[outer..], "\n"])
                    .collect();
                texts.push(others(&self.rows[..gap]) + &moved + &others(&self.rows[gap..]));
            }
        }
        texts
    }

    /// The broken program, with a wrong constant's right value written into a line that reads it.
    fn with_right_number_in(&self, row: usize) -> Option<String> {
        let text = &self.rows[row].text;
        let added = self.rows.iter().filter(|row| row.line.is_none());
        let mut constants =
            added.filter_map(|row| row.text.split('#').next()?.trim_end().split_once(" = "));
        let (name, value) =
            constants.find(|(name, _)| tokens::words(text).any(|word| word == *name))?;
        let mended = text.replace(name, &format!("({value})"));
        let broken = self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.line.is_some());
        Some(
            broken
                .flat_map(|(index, old)| [if index == row { &mended } else { &old.text }, "\n"])
                .collect(),
        )
    }
}
