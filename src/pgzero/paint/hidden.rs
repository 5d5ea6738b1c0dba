//! Dropping the strokes that later ones hide, so that a window that is covered piece by piece is never painted for it.

use super::colour::BLACK;
use super::picture::{Imprint, Picture, Recipe, Stroke};
use super::pixels::PixelArea;
use super::shapes::Shape;

const BITS: usize = u64::BITS as usize;

/// A bit for each pixel that no later stroke is known to cover.
struct Uncovered {
    words: Vec<u64>,
    words_in_a_row: usize,
    count: u64,
}

impl Uncovered {
    fn new(size: [i32; 2]) -> Self {
        let words_in_a_row = (size[0] as usize).div_ceil(BITS);
        Self {
            words: vec![u64::MAX; words_in_a_row * size[1] as usize],
            words_in_a_row,
            count: PixelArea::new([0, 0], size).count(),
        }
    }

    /// Each word that an area of the grid touches, and its bits there.
    fn words_of(&self, area: PixelArea) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (left, right, stride) = (
            area.x as usize,
            area.columns().end as usize,
            self.words_in_a_row,
        );
        (left / BITS..right.div_ceil(BITS)).flat_map(move |word| {
            let before =
                |column: usize| u64::MAX.unbounded_shl(column.saturating_sub(word * BITS) as u32);
            let bits = before(left) & !before(right);
            area.rows().map(move |y| (y as usize * stride + word, bits))
        })
    }

    fn has_part_of(&self, area: PixelArea) -> bool {
        self.words_of(area)
            .any(|(word, bits)| self.words[word] & bits != 0)
    }

    fn cover(&mut self, area: PixelArea) {
        self.words_of(area).for_each(|(word, bits)| {
            self.count -= u64::from((self.words[word] & bits).count_ones());
            self.words[word] &= !bits;
        });
    }
}

/// The box that a picture or a filled box takes up, and whether it hides all of that.
fn reach(stroke: &Stroke, size: [i32; 2]) -> Option<(PixelArea, bool)> {
    let (area, is_solid) = match &stroke.mark {
        Imprint::Picture {
            picture,
            at,
            opacity,
        } => (
            PixelArea::new(*at, picture.size()),
            *opacity == 255 && picture.is_solid(),
        ),
        &Imprint::Shape(Shape::Box { area, width: 0 }, _) if area.count() > 0 => (area, true),
        _ => return None,
    };
    let area = area.within(size);
    Some((
        stroke
            .clip
            .map_or(area, |clip| area.shared_with(clip.within(size))),
        is_solid,
    ))
}

/// The same pixels, from only the strokes that may show.
pub fn without_hidden_strokes(picture: &Picture) -> Picture {
    let size = picture.size();
    let mut uncovered = Uncovered::new(size);
    let mut shown = Vec::new();
    let mut bottom = picture.clone();
    while let Recipe::Drawn(under, strokes) = bottom.recipe()
        && uncovered.count > 0
    {
        for stroke in strokes.iter().rev() {
            match reach(stroke, size) {
                _ if uncovered.count == 0 => break,
                Some((area, _)) if !uncovered.has_part_of(area) => continue,
                Some((area, true)) => uncovered.cover(area),
                _ => {}
            }
            shown.push(stroke.clone());
        }
        bottom = under.clone();
    }
    if uncovered.count == 0 {
        bottom = Picture::plain(size, BLACK);
    }
    shown.reverse();
    if shown.is_empty() {
        bottom
    } else {
        bottom.drawn_on(shown)
    }
}
