//! Which of a folder's files a program uses. The folder may hold other work too.

use std::collections::BTreeSet;

use python::tokens;

use crate::path;

/// Pygame Zero's folders, and whatever the program or those that it imports name.
pub fn used_by<'a, 't>(
    program: &'t str,
    files: &[&'a str],
    text_of: impl Fn(&str) -> Option<&'t str>,
) -> BTreeSet<&'a str> {
    let mut used = BTreeSet::new();
    let mut unread = vec![program];
    while let Some(text) = unread.pop() {
        let imports = tokens::imports(text);
        let strings = Vec::from_iter(
            tokens::prose(text)
                .map(|bytes| &text[bytes])
                .filter(|it| !it.starts_with('#')),
        );
        let is_named = |file: &&str| {
            let top = path::ancestors(file).last().unwrap_or_default();
            // `level1.txt` may be named as f"level{number}.txt".
            let start = path::stem(top).trim_end_matches(|letter: char| !letter.is_alphabetic());
            let is_quoted = |it: &&str| {
                it.contains(top)
                    || !start.is_empty()
                        && it[1..].starts_with(start)
                        && it[1 + start.len()..].starts_with(['{', '%', '_', '"', '\''])
            };
            match path::is_program(file) {
                true => imports.iter().any(|import| {
                    import.name == path::stem(file) || import.name == path::parent(file)
                }),
                false => {
                    top != *file && path::is_asset_folder(top) || strings.iter().any(is_quoted)
                }
            }
        };
        for file in files
            .iter()
            .copied()
            .filter(is_named)
            .filter(|file| used.insert(*file))
        {
            unread.extend(
                Some(file)
                    .filter(|file| path::is_program(file))
                    .and_then(&text_of),
            );
        }
    }
    used
}
