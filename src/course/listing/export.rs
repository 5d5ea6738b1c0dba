//! The files of an exported game.

use std::sync::LazyLock;

use strum::IntoEnumIterator;

use super::Listing;
use crate::art::{Sprite, skeleton_sheet};
use crate::sim::{Feature, Setup};

pub const HELPER: &[u8] = include_bytes!("helper/pgzhelper.py");

/// Its path in a game, and its bytes.
pub fn picture(sprite: Sprite, setup: &Setup) -> (String, Vec<u8>) {
    static SHEET: LazyLock<Vec<u8>> = LazyLock::new(skeleton_sheet);
    let png = match sprite {
        Sprite::Skeleton => SHEET.clone(),
        _ => sprite.png(setup, false),
    };
    (format!("images/{sprite}.png"), png)
}

/// Each file's path and bytes: `platformer.py`, and then every picture and helper that it names.
pub fn files(setup: &Setup, probes: bool) -> Vec<(String, Vec<u8>)> {
    let text = Listing::of(setup, probes).text();
    let mut files = vec![("platformer.py".into(), text.clone().into_bytes())];
    if text.contains("from pgzhelper ") {
        files.push(("pgzhelper.py".into(), HELPER.to_vec()));
    }
    let named = Sprite::iter().filter(|sprite| text.contains(&format!("\"{sprite}\"")));
    files.extend(named.map(|sprite| picture(sprite, setup)));
    files
}

/// All that the course's game needs beside it by its last stage.
pub fn course_folder() -> Vec<(String, Vec<u8>)> {
    let whole = Setup {
        features: Feature::COURSE,
        ..Setup::default()
    };
    files(&whole, false).split_off(1)
}

/// The pictures that saved code from before `subrect` and `flip_x` was written for.
pub fn ready_made_images(setup: &Setup) -> [(String, Vec<u8>); 6] {
    let player = Sprite::player(setup);
    [
        (player.to_string(), player, false),
        (format!("{player}_left"), player, setup.has(Feature::Jump)),
        ("platform1".into(), Sprite::Tile, false),
        ("tile".into(), Sprite::Tile, false),
        ("skeleton".into(), Sprite::Skeleton, false),
        ("skeleton_left".into(), Sprite::Skeleton, true),
    ]
    .map(|(name, sprite, mirrored)| (format!("images/{name}.png"), sprite.png(setup, mirrored)))
}
