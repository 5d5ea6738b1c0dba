//! A grid of pixels, and the ways in which pygame copies, turns and stretches one.

use std::ops::Range;

use resvg::tiny_skia::Pixmap;

use super::colour::{CLEAR, Colour};

const STRETCH: usize = 16;

/// A box of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PixelArea {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl PixelArea {
    pub fn new([x, y]: [i32; 2], [width, height]: [i32; 2]) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn size(self) -> [i32; 2] {
        [self.width, self.height]
    }

    pub fn count(self) -> u64 {
        self.width.max(0) as u64 * self.height.max(0) as u64
    }

    pub fn columns(self) -> Range<i32> {
        self.x..self.x.saturating_add(self.width)
    }

    pub fn rows(self) -> Range<i32> {
        self.y..self.y.saturating_add(self.height)
    }

    /// The part that lies on a grid of this size.
    #[inline(always)]
    pub fn within(self, [width, height]: [i32; 2]) -> Self {
        let x = self.x.min(width).max(0);
        let y = self.y.min(height).max(0);
        let right = self.columns().end.min(width).max(x);
        let bottom = self.rows().end.min(height).max(y);
        Self::new([x, y], [right - x, bottom - y])
    }

    /// The part that is also in `other`, which lies on a grid.
    pub fn shared_with(self, other: Self) -> Self {
        let corner = [
            self.x.saturating_sub(other.x),
            self.y.saturating_sub(other.y),
        ];
        let part = Self::new(corner, self.size()).within(other.size());
        Self::new([part.x + other.x, part.y + other.y], part.size())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub size: [i32; 2],
    /// Row by row, from the top.
    pub colours: Vec<Colour>,
}

/// pygame's rounding of `over` laid on `under`.
fn blend(under: Colour, over: Colour, alpha: u8) -> Colour {
    if under[3] == 0 || alpha == 255 {
        return [over[0], over[1], over[2], alpha];
    }
    let alpha = i32::from(alpha);
    let mix = |channel: usize| {
        let from = i32::from(under[channel]);
        let to = i32::from(over[channel]);
        (from + (((to - from) * alpha + to) >> 8)) as u8
    };
    let below = i32::from(under[3]);
    [
        mix(0),
        mix(1),
        mix(2),
        (alpha + below - alpha * below / 255) as u8,
    ]
}

fn lay(under: &mut [Colour], over: &[Colour], opacity: u8) {
    for (under, &over) in under.iter_mut().zip(over) {
        let alpha = match opacity {
            255 => over[3],
            _ => (u32::from(over[3]) * u32::from(opacity) / 255) as u8,
        };
        if alpha != 0 {
            *under = blend(*under, over, alpha);
        }
    }
}

/// The sine and cosine of a turn, or nothing for whole quarter turns, which are exact.
fn slant(degrees: f32) -> Option<(f64, f64)> {
    (degrees % 90.0 != 0.0).then(|| (f64::from(degrees) * (std::f64::consts::PI / 180.0)).sin_cos())
}

fn quarter_turns(degrees: f32) -> i32 {
    (degrees as i32 / 90).rem_euclid(4)
}

pub fn rotated_size([width, height]: [i32; 2], degrees: f32) -> [i32; 2] {
    match slant(degrees) {
        None if quarter_turns(degrees) % 2 == 0 => [width, height],
        None => [height, width],
        Some((sin, cos)) => {
            let reach = |a: i32, b: i32| (cos * f64::from(a)).abs() + (sin * f64::from(b)).abs();
            [reach(width, height) as i32, reach(height, width) as i32]
        }
    }
}

impl Pixels {
    pub fn filled(size: [i32; 2], colour: Colour) -> Self {
        let colours = vec![colour; PixelArea::new([0, 0], size).count() as usize];
        Self { size, colours }
    }

    pub fn of(pixmap: &Pixmap) -> Self {
        let colours = pixmap.pixels().iter().map(|pixel| {
            let colour = pixel.demultiply();
            [colour.red(), colour.green(), colour.blue(), colour.alpha()]
        });
        let size = [pixmap.width() as i32, pixmap.height() as i32];
        Self {
            size,
            colours: colours.collect(),
        }
    }

    pub fn from_fn(size: [i32; 2], colour: impl Fn(i32, i32) -> Colour) -> Self {
        let mut colours = Vec::with_capacity(PixelArea::new([0, 0], size).count() as usize);
        for y in 0..size[1] {
            colours.extend((0..size[0]).map(|x| colour(x, y)));
        }
        Self { size, colours }
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Colour> {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        inside.then(|| self.colours[(y * self.size[0] + x) as usize])
    }

    fn at(&self, x: i32, y: i32) -> Colour {
        self.get(x, y).unwrap_or(CLEAR)
    }

    fn row(&self, x: i32, y: i32, length: i32) -> Range<usize> {
        let start = (y * self.size[0] + x) as usize;
        start..start + length as usize
    }

    pub fn fill(&mut self, area: PixelArea, colour: Colour) {
        let area = area.within(self.size);
        for y in area.rows() {
            let row = self.row(area.x, y, area.width);
            self.colours[row].fill(colour);
        }
    }

    /// Each pixel's four bytes, with a full alpha. The area must lie on the grid.
    pub(super) fn opaque_words(&self, area: PixelArea) -> Vec<u32> {
        let opaque = |&colour| u32::from_ne_bytes(colour) | u32::from_ne_bytes([0, 0, 0, 255]);
        let mut words = Vec::with_capacity(area.count() as usize);
        for y in area.rows() {
            words.extend(
                self.colours[self.row(area.x, y, area.width)]
                    .iter()
                    .map(opaque),
            );
        }
        words
    }

    pub fn area(&self) -> PixelArea {
        PixelArea::new([0, 0], self.size)
    }

    pub fn blit(&mut self, picture: &Self, at: [i32; 2], opacity: u8) {
        self.blit_within(self.area(), picture, at, opacity);
    }

    pub fn blit_within(
        &mut self,
        clip: PixelArea,
        picture: &Self,
        [left, top]: [i32; 2],
        opacity: u8,
    ) {
        let area = PixelArea::new([left, top], picture.size).shared_with(clip.within(self.size));
        if area.count() == 0 {
            return;
        }
        for y in area.rows() {
            let from = &picture.colours[picture.row(area.x - left, y - top, area.width)];
            let row = self.row(area.x, y, area.width);
            // Most stretches of a sprite or a background are wholly solid or wholly clear.
            let (stretches, rest) = self.colours[row].as_chunks_mut::<STRETCH>();
            let (from_stretches, from_rest) = from.as_chunks::<STRETCH>();
            for (under, over) in stretches.iter_mut().zip(from_stretches) {
                let pixels = over.map(u32::from_le_bytes);
                if pixels
                    .iter()
                    .fold(u32::from(opacity) << 24, |all, it| all & it)
                    >> 24
                    == 255
                {
                    *under = *over;
                } else if pixels.iter().fold(0, |any, it| any | it) >> 24 != 0 {
                    lay(under, over, opacity);
                }
            }
            lay(rest, from_rest, opacity);
        }
    }

    pub fn mapped(&self, change: impl Fn(Colour) -> Colour) -> Self {
        Self::from_fn(self.size, |x, y| change(self.at(x, y)))
    }

    pub fn cropped(&self, area: PixelArea) -> Self {
        Self::from_fn(area.size(), |x, y| self.at(area.x + x, area.y + y))
    }

    pub fn scaled(&self, size: [i32; 2]) -> Self {
        let source = |place: i32, axis: usize| {
            (i64::from(place) * i64::from(self.size[axis]) / i64::from(size[axis])) as i32
        };
        let columns: Vec<_> = (0..size[0]).map(|x| source(x, 0)).collect();
        Self::from_fn(size, |x, y| self.at(columns[x as usize], source(y, 1)))
    }

    /// One side at a time, in the order that makes less in between.
    pub fn smoothly_scaled(&self, size: [i32; 2]) -> Self {
        let between = |a: [i32; 2], b: [i32; 2]| i64::from(a[0]) * i64::from(b[1]);
        let first = usize::from(between(size, self.size) > between(self.size, size));
        self.stretched(first, size[first])
            .stretched(1 - first, size[1 - first])
    }

    /// A pixel is the mean of the stretch that it stands for. When there is more room, that stretch
    /// is one pixel long, and so blends two neighbours.
    fn stretched(&self, axis: usize, length: i32) -> Self {
        let (old, new) = (f64::from(self.size[axis]), f64::from(length));
        let step = if new > old { old - 1.0 } else { old } / new;
        let span = step.max(1.0);
        let mut size = self.size;
        size[axis] = length;
        Self::from_fn(size, |x, y| {
            let mut place = [x, y];
            let start = f64::from(place[axis]) * step;
            let mut sums = [0.0; 4];
            for source in start as i32..(start + span).ceil() as i32 {
                let edge = f64::from(source);
                let share = (edge + 1.0).min(start + span) - edge.max(start);
                place[axis] = source;
                for (sum, part) in sums.iter_mut().zip(self.at(place[0], place[1])) {
                    *sum += share * f64::from(part);
                }
            }
            sums.map(|sum| (sum / span).round() as u8)
        })
    }

    pub fn flipped(&self, across: bool, down: bool) -> Self {
        let [width, height] = self.size;
        Self::from_fn(self.size, |x, y| {
            let x = if across { width - 1 - x } else { x };
            let y = if down { height - 1 - y } else { y };
            self.at(x, y)
        })
    }

    /// Turned anticlockwise. The new corners get `corner`.
    pub fn rotated(&self, degrees: f32, corner: Colour) -> Self {
        let size = rotated_size(self.size, degrees);
        let [width, height] = self.size;
        let Some((sin, cos)) = slant(degrees) else {
            let turns = quarter_turns(degrees);
            return Self::from_fn(size, |x, y| match turns {
                0 => self.at(x, y),
                1 => self.at(width - 1 - y, x),
                2 => self.at(width - 1 - x, height - 1 - y),
                _ => self.at(y, height - 1 - x),
            });
        };
        // pygame samples in 65536ths of a pixel, and its rounding shows along the edges.
        const ONE: f64 = 65536.0;
        let half = |length: i32| i64::from(length) << 15;
        let half_row = half(size[0] - 1) as f64;
        let start_x = half(width) - (cos * half_row) as i64;
        let start_y = half(height) - (sin * half_row) as i64;
        let sin = (sin * ONE) as i64;
        let cos = (cos * ONE) as i64;
        Self::from_fn(size, |x, y| {
            let along = i64::from(x);
            let up = i64::from(size[1] / 2 - y);
            let from_x = (start_x + sin * up + cos * along) >> 16;
            let from_y = (start_y - cos * up + sin * along) >> 16;
            self.get(from_x as i32, from_y as i32).unwrap_or(corner)
        })
    }
}
