//! What an editor of Python does for the typist. Places are in bytes.

use std::ops::Range;

const INDENT: &str = "    ";

/// The keys that are about indentation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Enter,
    Tab,
    BackTab,
    Backspace,
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Changes the text and gives the new selection, or gives none if the key has nothing special to do.
pub fn press(text: &mut String, selection: Range<usize>, stroke: Stroke) -> Option<Range<usize>> {
    let start = line_start(text, selection.start);
    let before = &text[start..selection.start];
    // A file that is indented with tabs would not compile with spaces among them.
    let unit = if text.contains("\n\t") { "\t" } else { INDENT };
    let (replaced, new) = match stroke {
        Stroke::Enter => {
            let code = before.split('#').next().unwrap_or_default().trim();
            let mut indent = before[..before.len() - before.trim_start().len()].to_owned();
            if code.ends_with(':') {
                indent += unit;
            } else if matches!(
                code.split(' ').next(),
                Some("return" | "break" | "continue" | "pass")
            ) {
                indent.truncate(indent.strip_suffix(unit).map_or(indent.len(), str::len));
            }
            (selection, format!("\n{indent}"))
        }
        Stroke::Tab if selection.is_empty() => {
            let rest = &unit[before.chars().count() % unit.len()..];
            (selection, rest.into())
        }
        Stroke::Backspace
            if selection.is_empty()
                && !before.is_empty()
                && before.bytes().all(|byte| byte == b' ') =>
        {
            (
                selection.start - 1 - (before.len() - 1) % INDENT.len()..selection.start,
                String::new(),
            )
        }
        Stroke::Backspace => return None,
        Stroke::Tab | Stroke::BackTab => {
            return Some(shift_lines(text, selection, unit, stroke == Stroke::Tab));
        }
    };
    text.replace_range(replaced.clone(), &new);
    let caret = replaced.start + new.len();
    Some(caret..caret)
}

fn shift_lines(
    text: &mut String,
    selection: Range<usize>,
    unit: &str,
    inward: bool,
) -> Range<usize> {
    let start = line_start(text, selection.start);
    let last =
        selection.end - usize::from(!selection.is_empty() && text[..selection.end].ends_with('\n'));
    let end = text[last..]
        .find('\n')
        .map_or(text.len(), |newline| last + newline);
    let shift = |line: &str| match inward {
        true if line.is_empty() => String::new(),
        true => format!("{unit}{line}"),
        false => {
            line[(line.len() - line.trim_start_matches([' ', '\t']).len()).min(unit.len())..].into()
        }
    };
    let shifted = text[start..end]
        .split('\n')
        .map(shift)
        .collect::<Vec<_>>()
        .join("\n");
    let caret = (selection.start + shifted.len())
        .saturating_sub(end - start)
        .max(start);
    text.replace_range(start..end, &shifted);
    if selection.is_empty() {
        caret..caret
    } else {
        start..start + shifted.len()
    }
}

/// Where the lines of a text have got to after an edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    same_at_start: usize,
    same_at_end: usize,
    old_count: usize,
    new_count: usize,
}

impl Moved {
    pub fn between(old: &str, new: &str) -> Self {
        let [old, new] = [old, new].map(|text| text.split('\n').collect::<Vec<_>>());
        let same_at_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let ends = old[same_at_start..]
            .iter()
            .rev()
            .zip(new[same_at_start..].iter().rev());
        Self {
            same_at_start,
            same_at_end: ends.take_while(|(a, b)| a == b).count(),
            old_count: old.len(),
            new_count: new.len(),
        }
    }

    /// Lines count from 1. None for one that is among the changed lines, unless no line was added or taken away.
    pub fn line(self, old: usize) -> Option<usize> {
        if old <= self.same_at_start || self.old_count == self.new_count {
            return Some(old);
        }
        (old > self.old_count - self.same_at_end).then(|| old + self.new_count - self.old_count)
    }

    /// The first line that differs.
    pub fn first_change(self) -> usize {
        (self.same_at_start + 1).min(self.new_count)
    }
}

/// Both sides' changes, if they are to different parts of the text.
pub fn combined(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let mut sides = [ours, theirs].map(|side| (Moved::between(base, side), side));
    sides.sort_by_key(|(moved, _)| moved.same_at_start);
    let [(upper, upper_text), (lower, lower_text)] = sides;
    let upper_end = upper.old_count - upper.same_at_end;
    let top = upper_text
        .split('\n')
        .take(upper.new_count - upper.same_at_end);
    let are_apart = upper_end <= lower.same_at_start && upper.same_at_start < lower.same_at_start;
    are_apart.then(|| {
        top.chain(lower_text.split('\n').skip(upper_end))
            .collect::<Vec<_>>()
            .join("\n")
    })
}
