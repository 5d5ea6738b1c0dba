//! The files of an exported game.

use strum::IntoEnumIterator;

use super::Listing;
use crate::art::Sprite;
use crate::sim::Setup;

/// Each file's path and bytes: `platformer.py`, and every picture that it names.
pub fn files(setup: &Setup, probes: bool) -> Vec<(String, Vec<u8>)> {
    let text = Listing::of(setup, probes).text();
    let mut files = Vec::new();
    for sprite in Sprite::iter() {
        for (name, mirrored) in [
            (sprite.to_string(), false),
            (format!("{sprite}_left"), true),
        ] {
            if text.contains(&format!("\"{name}\"")) {
                files.push((format!("images/{name}.png"), sprite.png(setup, mirrored)));
            }
        }
    }
    files.insert(0, ("platformer.py".into(), text.into_bytes()));
    files
}
