//! Lends a game the letters that egui finds among the computer's or the browser's fonts.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use egui::{Color32, Context, FontId};
use image::GrayImage;
use pgzero::paint::{SpareLetter, lend_letters};

const SIZE: f32 = 48.0;

pub fn lend(ctx: &Context) {
    let (ctx, known) = (ctx.clone(), RefCell::new(HashMap::new()));
    lend_letters(move |letter| {
        known
            .borrow_mut()
            .entry(letter)
            .or_insert_with(|| drawn(&ctx, letter).map(Rc::new))
            .clone()
    });
}

fn drawn(ctx: &Context, letter: char) -> Option<SpareLetter> {
    ctx.fonts_mut(|fonts| {
        let galley =
            fonts.layout_no_wrap(letter.into(), FontId::proportional(SIZE), Color32::WHITE);
        let glyph = galley.rows.first()?.glyphs.first()?;
        let place = glyph.uv_rect;
        let ([left, top], [right, bottom]) =
            (place.min.map(usize::from), place.max.map(usize::from));
        let atlas = fonts.image();
        let cover = |x: u32, y: u32| [atlas[(left + x as usize, top + y as usize)].a()].into();
        Some(SpareLetter {
            coverage: GrayImage::from_fn(
                (right - left).max(1) as u32,
                (bottom - top).max(1) as u32,
                |x, y| {
                    if place.is_nothing() {
                        [0].into()
                    } else {
                        cover(x, y)
                    }
                },
            ),
            offset: (place.offset / SIZE).into(),
            size: (place.size / SIZE).into(),
            advance: glyph.advance_width / SIZE,
        })
    })
}
