//! Lines that cannot do what they seem to, in any game. Each rule reports only what is certainly so.

mod conditions;
mod drawing;
mod functions;
mod names;
mod statements;
mod suspect;
mod watcher;

pub use conditions::ONLY_IN_PLATFORMERS;
pub use functions::NO_RETURN;
pub use suspect::Suspect;
pub use watcher::Watcher;

use self::suspect::Reading;
use crate::outline::Outline;

/// What can be told by reading. The first outline is the main file's.
pub fn read(outlines: &[Outline]) -> Vec<Suspect> {
    let mut found = Vec::new();
    let usage = suspect::Usage::of(outlines);
    for (file, outline) in outlines.iter().enumerate() {
        let mut reading = Reading {
            outline,
            file,
            usage: &usage,
            found: &mut found,
        };
        functions::check(&mut reading);
        statements::check(&mut reading);
        conditions::check(&mut reading);
        names::check(&mut reading);
        drawing::check(&mut reading);
    }
    found.sort_by_key(|suspect| (suspect.is_often_harmless, suspect.file, suspect.line));
    found
}
