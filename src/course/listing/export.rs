//! The files of an exported game.

use std::sync::LazyLock;

use strum::IntoEnumIterator;

use super::Listing;
use crate::art::Sprite;
use crate::sim::{Feature, Setup};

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

/// Every picture that the course's game needs by its last stage.
pub fn course_images() -> &'static [(String, Vec<u8>)] {
    static IMAGES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
        let whole = Setup {
            features: Feature::COURSE.into_iter().collect(),
            ..Setup::default()
        };
        files(&whole, false).split_off(1)
    });
    &IMAGES
}

/// Pictures that only a saved attempt at a challenge still names. They draw what today's program draws.
pub fn former_images(setup: &Setup) -> [(String, Vec<u8>); 3] {
    let player = Sprite::player(setup);
    [
        ("tile".into(), Sprite::Tile, false),
        (format!("{player}_left"), player, setup.has(Feature::Jump)),
        ("skeleton_left".into(), Sprite::Skeleton, true),
    ]
    .map(|(name, sprite, mirrored)| (format!("images/{name}.png"), sprite.png(setup, mirrored)))
}
