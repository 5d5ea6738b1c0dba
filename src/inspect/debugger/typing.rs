//! What an editor of Python does for the typist. Places are in bytes.

use std::ops::Range;

use python::tokens;

const INDENT: &str = "    ";

/// The keys that are about indentation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IndentKey {
    Enter,
    Tab,
    BackTab,
    Backspace,
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Changes the text and gives the new selection, or gives none if the key has nothing special to do.
pub fn press(
    text: &mut String,
    selection: Range<usize>,
    stroke: IndentKey,
) -> Option<Range<usize>> {
    let start = line_start(text, selection.start);
    let before = &text[start..selection.start];
    // A file that is indented with tabs would not compile with spaces among them.
    let unit = if text.contains("\n\t") { "\t" } else { INDENT };
    let (replaced, new) = match stroke {
        IndentKey::Enter => {
            let code = tokens::without_comment(before).trim();
            let mut indent = before[..before.len() - before.trim_start().len()].to_owned();
            if code.ends_with(':') {
                indent += unit;
            } else if matches!(
                tokens::first_word(code),
                "return" | "break" | "continue" | "pass"
            ) {
                indent.truncate(indent.strip_suffix(unit).map_or(indent.len(), str::len));
            }
            (selection, format!("\n{indent}"))
        }
        IndentKey::Tab if selection.is_empty() => {
            let rest = &unit[before.chars().count() % unit.len()..];
            (selection, rest.into())
        }
        IndentKey::Backspace
            if selection.is_empty()
                && !before.is_empty()
                && before.bytes().all(|byte| byte == b' ') =>
        {
            (
                selection.start - 1 - (before.len() - 1) % INDENT.len()..selection.start,
                String::new(),
            )
        }
        IndentKey::Backspace => return None,
        IndentKey::Tab | IndentKey::BackTab => {
            return Some(shift_lines(text, selection, unit, stroke == IndentKey::Tab));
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
