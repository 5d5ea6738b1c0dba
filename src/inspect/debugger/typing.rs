//! What an editor of Python does for the typist. Places are in bytes.

use std::ops::Range;

use python::tokens;

const INDENT: &str = "    ";

/// The keys that do more than a text box would.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IndentKey {
    Indent,
    Comment,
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
        IndentKey::Enter => (
            selection.clone(),
            format!("\n{}", next_indent(&text[..selection.start], unit)),
        ),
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
        IndentKey::Tab | IndentKey::Indent => {
            return Some(change_lines(text, selection, |lines| indented(lines, unit)));
        }
        IndentKey::BackTab => {
            return Some(change_lines(text, selection, |lines| {
                outdented(lines, unit)
            }));
        }
        IndentKey::Comment => return Some(change_lines(text, selection, commented)),
    };
    text.replace_range(replaced.clone(), &new);
    let caret = replaced.start + new.len();
    Some(caret..caret)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Each with its place.
fn brackets(text: &str) -> impl Iterator<Item = (usize, bool)> {
    tokens::outside_prose(text).flat_map(|(start, code)| {
        let all = code
            .bytes()
            .zip(start..)
            .filter(|(byte, _)| b"([{}])".contains(byte));
        all.map(|(byte, at)| (at, b"([{".contains(&byte)))
    })
}

/// The places of the bracket beside the caret and of its partner, if it has one of its own kind.
pub fn bracket_pair(text: &str, caret: usize) -> Option<(usize, Option<usize>)> {
    let is_bracket = |at: &usize| {
        text.as_bytes()
            .get(*at)
            .is_some_and(|byte| b"([{}])".contains(byte))
    };
    let own = [caret.wrapping_sub(1), caret]
        .into_iter()
        .find(is_bracket)?;
    let mut open = Vec::new();
    for (at, opens) in brackets(text) {
        match if opens { None } else { Some(open.pop()) } {
            None => open.push(at),
            Some(Some(start)) if [start, at].contains(&own) => {
                let fits = ["()", "[]", "{}"]
                    .iter()
                    .any(|pair| pair.as_bytes() == [start, at].map(|it| text.as_bytes()[it]));
                return Some((own, fits.then_some(start + at - own)));
            }
            Some(None) if at == own => return Some((own, None)),
            Some(_) => {}
        }
    }
    open.contains(&own).then_some((own, None))
}

/// For the line after all this text.
fn next_indent(before: &str, unit: &str) -> String {
    let start = line_start(before, before.len());
    // A line that closes brackets goes back to the indent of the line that opened them.
    let (mut open, mut first) = (Vec::new(), start);
    for (at, opens) in brackets(before) {
        match opens {
            true => open.push(at),
            false => {
                first = open
                    .pop()
                    .filter(|_| at >= start)
                    .map_or(first, |opened| first.min(line_start(before, opened)))
            }
        }
    }
    let (indent, code) = (
        indent_of(&before[first..]),
        tokens::without_comment(&before[start..]).trim(),
    );
    match open.last() {
        Some(&bracket) if bracket >= first && !code.ends_with(['(', '[', '{']) => {
            let line = &before[line_start(before, bracket)..=bracket];
            indent_of(line).to_owned() + &" ".repeat(line.trim_start().chars().count())
        }
        _ if code.ends_with([':', '(', '[', '{']) => format!("{indent}{unit}"),
        None if matches!(
            tokens::first_word(before[first..].trim_start().lines().next().unwrap_or("")),
            "return" | "break" | "continue" | "pass"
        ) =>
        {
            indent.strip_suffix(unit).unwrap_or(indent).to_owned()
        }
        _ => indent.to_owned(),
    }
}

fn indented(lines: &[&str], unit: &str) -> Vec<String> {
    lines
        .iter()
        .map(|line| {
            if line.is_empty() {
                String::new()
            } else {
                format!("{unit}{line}")
            }
        })
        .collect()
}

fn outdented(lines: &[&str], unit: &str) -> Vec<String> {
    lines
        .iter()
        .map(|line| line[indent_of(line).len().min(unit.len())..].into())
        .collect()
}

/// If they are all comments, they stop being so.
fn commented(lines: &[&str]) -> Vec<String> {
    let with_words = || lines.iter().filter(|line| !line.trim().is_empty());
    let are_comments = with_words().all(|line| line[indent_of(line).len()..].starts_with('#'));
    let margin = with_words()
        .map(|line| indent_of(line).len())
        .min()
        .unwrap_or(0);
    let change = |line: &&str| match line.split_once('#') {
        _ if line.trim().is_empty() => (*line).to_owned(),
        Some((indent, rest)) if are_comments => {
            format!("{indent}{}", rest.strip_prefix(' ').unwrap_or(rest))
        }
        _ => format!("{}# {}", &line[..margin], &line[margin..]),
    };
    lines.iter().map(change).collect()
}

/// Changes each line that the selection touches, near its start.
fn change_lines(
    text: &mut String,
    selection: Range<usize>,
    change: impl Fn(&[&str]) -> Vec<String>,
) -> Range<usize> {
    let start = line_start(text, selection.start);
    let last =
        selection.end - usize::from(!selection.is_empty() && text[..selection.end].ends_with('\n'));
    let end = text[last..]
        .find('\n')
        .map_or(text.len(), |newline| last + newline);
    let changed = change(&Vec::from_iter(text[start..end].split('\n'))).join("\n");
    let caret = (selection.start + changed.len())
        .saturating_sub(end - start)
        .max(start);
    text.replace_range(start..end, &changed);
    let caret = text.floor_char_boundary(caret);
    if selection.is_empty() {
        caret..caret
    } else {
        start..start + changed.len()
    }
}

/// Where some text is found. With no capital in it, it is found in any letter case.
pub fn found(text: &str, wanted: &str) -> Vec<Range<usize>> {
    let folded = if wanted.contains(char::is_uppercase) {
        text.to_owned()
    } else {
        text.to_ascii_lowercase()
    };
    let places = folded.match_indices(wanted).filter(|_| !wanted.is_empty());
    places
        .map(|(start, _)| start..start + wanted.len())
        .collect()
}
