//! The changes between two versions of a program, line by line, so that any of them can be taken back.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::sources::Sources;
use base::diff::Diff;
use python::tokens::{self, TokenKind};

/// Two lines that are this alike are one line, changed.
const ALIKE: f64 = 0.55;

/// One line that was changed, added or taken out.
#[derive(Clone, Debug)]
pub struct Change {
    pub file: String,
    /// Counts from 1 in the new text. A lost line stood just above this one.
    pub line: usize,
    pub was: Option<String>,
    pub is: Option<String>,
    /// The same for changes that touch each other.
    pub hunk: usize,
}

/// The lines that are more than a comment: the number of each, its text, and its code.
fn code_lines(text: &str) -> Vec<(usize, &str, &str)> {
    let lines = (1..).zip(text.lines());
    let lines =
        lines.map(|(number, line)| (number, line, tokens::without_comment(line).trim_end()));
    lines.filter(|(.., code)| !code.is_empty()).collect()
}

pub fn between(old: &Sources, new: &Sources) -> Vec<Change> {
    let mut changes = Vec::new();
    for (file, text) in &new.files {
        let [olds, news] = [old.files.get(file).unwrap_or(text), text].map(|it| code_lines(it));
        let joined = |lines: &[(usize, &str, &str)]| {
            String::from_iter(lines.iter().flat_map(|it| [it.2, "\n"]))
        };
        let mut hunks = Diff::between(&joined(&olds), &joined(&news))
            .hunks
            .into_iter()
            .peekable();
        while let Some(mut lines) = hunks.next() {
            while let Some(next) = hunks.next_if(|it| it.new.start == lines.new.end) {
                (lines.old.end, lines.new.end) = (next.old.end, next.new.end);
            }
            let (hunk, mut next) = (changes.len(), lines.new.start);
            let mut add = |old: Option<usize>, new: usize, is_there: bool| {
                changes.push(Change {
                    file: file.clone(),
                    line: news.get(new).map_or(text.lines().count() + 1, |it| it.0),
                    was: old.and_then(|it| olds.get(it)).map(|it| it.1.into()),
                    is: news.get(new).filter(|_| is_there).map(|it| it.1.into()),
                    hunk,
                })
            };
            for old in lines.old.clone() {
                let likeness = |new: usize| {
                    strsim::normalized_levenshtein(olds[old].2.trim(), news[new].2.trim())
                };
                let candidates = (next..lines.new.end)
                    .take(20)
                    .rev()
                    .filter(|&new| likeness(new) >= ALIKE);
                let twin = candidates.max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)));
                let is_one_for_one = lines.old.len() == 1 && lines.new.len() == 1;
                let twin = twin.or(is_one_for_one.then_some(next));
                (next..twin.unwrap_or(next)).for_each(|new| add(None, new, true));
                add(Some(old), twin.unwrap_or(next), twin.is_some());
                next = twin.map_or(next, |it| it + 1);
            }
            (next..lines.new.end).for_each(|new| add(None, new, true));
        }
    }
    changes
}

/// The new version, with some of its changes taken back. They are in the order of the lines.
pub fn taken_back<'c>(
    new: &Sources,
    changes: impl DoubleEndedIterator<Item = &'c Change>,
) -> Sources {
    let mut files = IndexMap::<_, _>::from_iter(
        new.files
            .iter()
            .map(|(name, text)| (name, Vec::from_iter(text.lines()))),
    );
    for change in changes.rev() {
        let (lines, at) = (&mut files[&change.file], change.line - 1);
        lines.splice(
            at..at + usize::from(change.is.is_some()),
            change.was.as_deref(),
        );
    }
    Sources {
        main: new.main.clone(),
        files: (files
            .into_iter()
            .map(|(name, lines)| (name.clone(), lines.join("\n") + "\n")))
        .collect(),
    }
}

fn names(text: &str) -> impl Iterator<Item = tokens::Token<'_>> {
    tokens::of(text)
        .into_iter()
        .filter(|it| it.kind == TokenKind::Name)
}

/// The names that both main files set at their top level.
pub fn shared_variables(old: &Sources, new: &Sources) -> Vec<String> {
    let [olds, news] = [old, new].map(|sources| {
        let lines = sources.files[&sources.main].lines();
        Vec::from_iter(lines.filter(|it| it.contains('=')).map(tokens::first_word))
    });
    let shared = olds
        .into_iter()
        .filter(|it| !it.is_empty() && news.contains(it));
    Vec::from_iter(
        indexmap::IndexSet::<_>::from_iter(shared)
            .into_iter()
            .map(String::from),
    )
}

/// Names that seem to have been changed throughout, each with its new one. Such changes only work together.
pub fn renamings(old: &Sources, new: &Sources) -> Vec<(String, String)> {
    let [olds, news] = [old, new].map(|it| {
        FxHashSet::from_iter(it.files.values().flat_map(|it| names(it)).map(|it| it.text))
    });
    let mut votes: IndexMap<(String, String), usize> = IndexMap::new();
    for change in between(old, new) {
        let Some((was, is)) = change.was.zip(change.is) else {
            continue;
        };
        let gone = names(&was).filter(|it| !news.contains(it.text));
        for (gone, come) in gone.zip(names(&is).filter(|it| !olds.contains(it.text))) {
            *votes
                .entry((gone.text.into(), come.text.into()))
                .or_default() += 1;
        }
    }
    votes.sort_by(|_, a, _, b| b.cmp(a));
    votes.into_keys().collect()
}

pub fn renamed(sources: &Sources, (from, to): &(String, String)) -> Sources {
    let mut renamed = sources.clone();
    for (text, old) in renamed.files.values_mut().zip(sources.files.values()) {
        for token in Vec::from_iter(names(old))
            .iter()
            .rev()
            .filter(|it| it.text == from)
        {
            text.replace_range(token.bytes(), to);
        }
    }
    renamed
}
