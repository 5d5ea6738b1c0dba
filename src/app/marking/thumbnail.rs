//! A small picture of a game, as PNG.

use image::RgbaImage;
use image::imageops;

use course::art;
use course::level::{picture, with_only};
use course::sim::{Feature, Platformer, Setup, WIDTH};
use pgzero::paint::{Picture, paint_window};
use pgzero::{Program, ZeroGame};

const SIZE: [u32; 2] = [200, 150];
/// Long enough for him to land.
const FRAMES: usize = 45;
/// A game that needs more for a frame is shown as far as it got.
const STEPS_IN_A_FRAME: i64 = 200_000;

pub(crate) fn of_level(setup: &Setup) -> Option<Vec<u8>> {
    of_game(&Platformer::new(&with_only(setup, Feature::COURSE)))
}

pub(crate) fn of_game(game: &Platformer) -> Option<Vec<u8>> {
    picture::png(game, SIZE[0] as f32 / WIDTH as f32)
}

pub(crate) fn of_program(program: &Program) -> Option<Vec<u8>> {
    let mut game = ZeroGame::load(program).ok()?;
    let mut picture = None;
    for frame in 0..=FRAMES {
        let steps = if frame == 0 {
            20 * STEPS_IN_A_FRAME
        } else {
            STEPS_IN_A_FRAME
        };
        if game.run(steps) != Ok(pgzero::Status::Done) {
            break;
        }
        picture = Some(game.window().picture());
        game.begin_frame(&[]);
    }
    of_picture(&picture?)
}

pub(crate) fn of_picture(window: &Picture) -> Option<Vec<u8>> {
    let pixels = paint_window(window);
    let [width, height] = pixels.size.map(|side| side as u32);
    let whole = RgbaImage::from_raw(width, height, pixels.colours.concat())?;
    let shrink = (SIZE[0] as f32 / width as f32)
        .min(SIZE[1] as f32 / height as f32)
        .min(1.0);
    let [width, height] = [width, height].map(|side| ((side as f32 * shrink) as u32).max(1));
    let small = imageops::thumbnail(&whole, width, height);
    art::png([width as usize, height as usize], small.as_raw())
}

/// The width and height, neither over `side`, and four bytes for each pixel.
pub fn pixels(file: &[u8], side: u32) -> Option<([usize; 2], Vec<u8>)> {
    let mut image = image::load_from_memory(file).ok()?.into_rgba8();
    let longest = image.width().max(image.height());
    if longest > side {
        let [width, height] = [image.width(), image.height()]
            .map(|it| (u64::from(it) * u64::from(side) / u64::from(longest)).max(1) as u32);
        image = imageops::thumbnail(&image, width, height);
    }
    Some((
        [image.width() as usize, image.height() as usize],
        image.into_raw(),
    ))
}
