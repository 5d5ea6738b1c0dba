//! Letters that a game's font lacks, lent by the window from the computer's own fonts.

use std::cell::RefCell;
use std::rc::Rc;

use image::GrayImage;
use image::imageops::{self, FilterType};
use resvg::tiny_skia::Mask;

/// Lengths are in ems.
pub struct SpareLetter {
    pub coverage: GrayImage,
    /// Of its top left, from its place on the baseline.
    pub offset: [f32; 2],
    pub size: [f32; 2],
    pub advance: f32,
}

type Lender = dyn Fn(char) -> Option<Rc<SpareLetter>>;

thread_local! {
    static LENDER: RefCell<Option<Rc<Lender>>> = const { RefCell::new(None) };
}

/// For this thread. Without it, such a letter is a box.
pub fn lend_letters(lender: impl Fn(char) -> Option<Rc<SpareLetter>> + 'static) {
    LENDER.set(Some(Rc::new(lender)));
}

/// Fits it to its room. False if there is none to borrow.
pub(super) fn draw(letter: char, mask: &mut Mask, origin: [f32; 2], [room, em]: [f32; 2]) -> bool {
    let Some(spare) = LENDER
        .with_borrow(Clone::clone)
        .and_then(|lender| lender(letter))
    else {
        return false;
    };
    let scale = [em.min(room / spare.advance), em];
    let [width, height] =
        [0, 1].map(|axis| (spare.size[axis] * scale[axis]).round().max(1.0) as u32);
    let [left, top] =
        [0, 1].map(|axis| (origin[axis] + spare.offset[axis] * scale[axis]).round() as i64);
    let size = [mask.width(), mask.height()].map(i64::from);
    for (x, y, cover) in
        imageops::resize(&spare.coverage, width, height, FilterType::Triangle).enumerate_pixels()
    {
        let [x, y] = [left + i64::from(x), top + i64::from(y)];
        if (0..size[0]).contains(&x) && (0..size[1]).contains(&y) {
            let known = &mut mask.data_mut()[(y * size[0] + x) as usize];
            *known = cover[0].max(*known);
        }
    }
    true
}
