//! Dropping the strokes that later ones hide, so that a window that is covered piece by piece is never painted for it.

use rustc_hash::FxHashSet;

use super::colour::{BLACK, Colour};
use super::painter::{paint, reach_of};
use super::picture::{Imprint, Picture, Recipe, Stroke};
use super::pixels::PixelArea;
use super::shapes::Shape;

/// In pixels. A smaller picture is not searched for the part that it covers.
const LEAST_WORTH_A_LOOK: u64 = 40_000;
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

    /// The box around what is uncovered in an area, if anything is.
    fn part_of(&self, area: PixelArea) -> Option<PixelArea> {
        let (mut first, mut last) = ([usize::MAX; 2], [0; 2]);
        self.words_of(area).for_each(|(word, bits)| {
            let open = self.words[word] & bits;
            if open != 0 {
                let (x, y) = (
                    word % self.words_in_a_row * BITS,
                    word / self.words_in_a_row,
                );
                first = [
                    first[0].min(x + open.trailing_zeros() as usize),
                    first[1].min(y),
                ];
                last = [last[0].max(x + open.ilog2() as usize), last[1].max(y)];
            }
        });
        let size = || [0, 1].map(|axis| (last[axis] - first[axis] + 1) as i32);
        (first[0] != usize::MAX).then(|| PixelArea::new(first.map(|it| it as i32), size()))
    }

    fn cover(&mut self, area: PixelArea) {
        self.words_of(area).for_each(|(word, bits)| {
            self.count -= u64::from((self.words[word] & bits).count_ones());
            self.words[word] &= !bits;
        });
    }
}

/// The longest opaque stretch in each row of a picture. A background often has a soft edge.
fn solid_rows(picture: &Picture) -> Vec<PixelArea> {
    let pixels = paint(picture);
    let rows = (0..).zip(pixels.colours.chunks(pixels.size[0].max(1) as usize));
    let longest = |(y, row): (i32, &[Colour])| {
        let mut x = 0;
        let stretches = row.split(|colour| colour[3] < 255).map(|stretch| {
            let width = stretch.len() as i32;
            x += width + 1;
            PixelArea::new([x - width - 1, y], [width, 1])
        });
        stretches.max_by_key(|stretch| stretch.width)
    };
    rows.filter_map(longest).collect()
}

/// Goes through strokes from the last to the first.
struct Sieve {
    size: [i32; 2],
    uncovered: Uncovered,
    /// The pictures that have covered what they can, by id and place.
    placed: FxHashSet<(u64, [i32; 2])>,
}

impl Sieve {
    /// The stroke, cut to where it may show, if it may.
    fn sift(&mut self, stroke: &Stroke) -> Option<Stroke> {
        let open = self.uncovered.part_of(reach_of(stroke, self.size))?;
        match &stroke.mark {
            Imprint::Picture {
                picture,
                at,
                opacity: 255,
            } => self.cover_with(picture, *at, open),
            Imprint::Shape(Shape::Box { width: 0, .. }, _) => self.uncovered.cover(open),
            // A smaller clip could change it.
            Imprint::Shape(..) => return Some(stroke.clone()),
            Imprint::Picture { .. } | Imprint::Text(_) => {}
        }
        Some(Stroke {
            clip: Some(open),
            ..stroke.clone()
        })
    }

    fn cover_with(&mut self, picture: &Picture, at: [i32; 2], open: PixelArea) {
        if picture.is_solid() {
            self.uncovered.cover(open);
        } else if open.count() >= LEAST_WORTH_A_LOOK && self.placed.insert((picture.id(), at)) {
            for row in solid_rows(picture) {
                let corner = [row.x.saturating_add(at[0]), row.y.saturating_add(at[1])];
                self.uncovered
                    .cover(PixelArea::new(corner, row.size()).shared_with(open));
            }
        }
    }
}

/// The same pixels, from only the strokes that may show.
pub fn without_hidden_strokes(picture: &Picture) -> Picture {
    let size = picture.size();
    let mut sieve = Sieve {
        size,
        uncovered: Uncovered::new(size),
        placed: FxHashSet::default(),
    };
    let mut shown = Vec::new();
    let mut bottom = picture.clone();
    while let Recipe::Drawn(under, strokes) = bottom.recipe()
        && sieve.uncovered.count > 0
    {
        for stroke in strokes.iter().rev() {
            if sieve.uncovered.count > 0 {
                shown.extend(sieve.sift(stroke));
            }
        }
        bottom = under.clone();
    }
    if sieve.uncovered.count == 0 {
        bottom = Picture::plain(size, BLACK);
    }
    shown.reverse();
    if shown.is_empty() {
        bottom
    } else {
        bottom.drawn_on(shown)
    }
}
