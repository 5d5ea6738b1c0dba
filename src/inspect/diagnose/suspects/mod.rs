//! Lines that cannot do what they seem to, in any game. Each rule reports only what is certainly so.

mod conditions;
mod drawing;
mod functions;
mod names;
mod pasting;
mod resets;
mod statements;
mod suspect;
mod texts;
mod watcher;

pub use conditions::ONLY_IN_PLATFORMERS;
pub use functions::NO_RETURN;
pub use suspect::Suspect;
pub use watcher::Watcher;

use self::suspect::Reading;
use crate::outline::Outline;
use crate::sources::Sources;

/// What can be told by reading. The first outline is the main file's. `length_of` gives a list's length.
pub fn read(outlines: &[Outline], length_of: &dyn Fn(&str) -> Option<usize>) -> Vec<Suspect> {
    let mut found = Vec::new();
    let usage = suspect::Usage::of(outlines);
    for (file, outline) in outlines.iter().enumerate() {
        let mut reading = Reading {
            outline,
            file,
            usage: &usage,
            length_of,
            found: &mut found,
        };
        functions::check(&mut reading);
        statements::check(&mut reading);
        conditions::check(&mut reading);
        names::check(&mut reading);
        drawing::check(&mut reading);
        texts::check(&mut reading);
        pasting::check(&mut reading);
        resets::check(&mut reading);
    }
    found.sort_by_key(|suspect| (suspect.is_often_harmless, suspect.file, suspect.line));
    found
}

/// Each with its file.
pub fn suspect_lines(sources: &Sources) -> Vec<(String, usize)> {
    let mut files = Vec::from_iter(&sources.files);
    files.sort_by_key(|(name, _)| **name != sources.main);
    let trees = Vec::from_iter(files.iter().map(|(_, text)| python::parse(text).ok()));
    let outlines = files
        .iter()
        .zip(&trees)
        .map(|((_, text), tree)| Outline::of(text, tree));
    let found = read(&Vec::from_iter(outlines), &|_| None).into_iter();
    let found = found.filter(|it| !it.is_often_harmless);
    found
        .map(|it| (files[it.file].0.clone(), it.line))
        .collect()
}
