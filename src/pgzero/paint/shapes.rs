//! Lines, boxes, circles and polygons, on the pixels that pygame picks, and rounded shapes close to them.

use std::rc::Rc;

use super::colour::Colour;
use super::pixels::{PixelArea, Pixels};

type PixelPoint = [i32; 2];

/// Beyond the edge of any picture.
const FAR: i32 = 1 << 20;

/// A `width` of 0 fills the shape.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Shape {
    Box {
        area: PixelArea,
        width: i32,
    },
    /// A box whose corners are quarters of an ellipse, which is this wide and high.
    Rounded {
        area: PixelArea,
        corners: [i32; 2],
        width: i32,
    },
    Line {
        from: PixelPoint,
        to: PixelPoint,
        width: i32,
    },
    Circle {
        centre: PixelPoint,
        radius: i32,
        width: i32,
    },
    Polygon(Rc<[PixelPoint]>),
}

impl Shape {
    /// About how many pixels painting it on a grid of this size visits.
    pub fn work(&self, size: [i32; 2]) -> u64 {
        let grid = PixelArea::new([0, 0], size).count();
        let count = |number: i32| u64::from(number.unsigned_abs());
        match *self {
            Self::Box { area, .. } => area.within(size).count(),
            Self::Rounded { area, .. } => {
                area.within(size).count() + 32 * count(area.height.min(size[1]))
            }
            Self::Line { from, to, width } => {
                let length = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
                let longest = count(size[0].max(size[1]));
                u64::from(length).min(longest) * count(width).clamp(8, longest.max(8))
            }
            Self::Circle { radius, .. } => {
                count(radius).pow(2).saturating_mul(4).min(grid) + 32 * count(radius)
            }
            Self::Polygon(ref points) => {
                let span = |axis: usize| {
                    let places = points.iter().map(|point| point[axis].clamp(0, size[axis]));
                    count(places.clone().max().unwrap_or(0) - places.min().unwrap_or(0))
                };
                span(1) * (span(0) + 8 * points.len() as u64)
            }
        }
    }

    /// A box that holds all of it.
    pub fn reach(&self) -> PixelArea {
        let around = |points: &[PixelPoint], margin: i32| {
            let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
                let places = points.iter().map(|point| point[axis]);
                let first = places.clone().min().unwrap_or(0).saturating_sub(margin);
                let last = places.max().unwrap_or(0).saturating_add(margin);
                [first, last].map(|place| place.clamp(-1, FAR))
            });
            PixelArea::new([left, top], [right - left + 1, bottom - top + 1])
        };
        match *self {
            Self::Box { area, .. } | Self::Rounded { area, .. } => area,
            Self::Line { from, to, width } => around(&[from, to], width.max(0)),
            Self::Circle { centre, radius, .. } => around(&[centre], radius),
            Self::Polygon(ref points) => around(points, 1),
        }
    }

    /// pygame's `clip` can change a shape. `mask` only leaves pixels as they were.
    pub fn paint(&self, pixels: &mut Pixels, colour: Colour, clip: PixelArea, mask: PixelArea) {
        let clip = clip.within(pixels.size);
        let mut pen = Pen {
            pixels,
            colour,
            clip,
            open: mask.shared_with(clip),
        };
        match *self {
            Self::Box { area, width } => pen.frame(area, width),
            Self::Rounded {
                area,
                corners,
                width,
            } => pen.rounded(area, corners, width),
            Self::Line { from, to, width } => pen.line(from, to, width),
            Self::Circle {
                centre,
                radius,
                width,
            } => pen.circle(centre, radius, width),
            Self::Polygon(ref points) => pen.polygon(points),
        }
    }
}

struct Pen<'a> {
    pixels: &'a mut Pixels,
    colour: Colour,
    clip: PixelArea,
    /// The pixels that may change.
    open: PixelArea,
}

/// The first and last columns of one row of a rounded box, after `inset` is taken off all round.
fn rounded_row(area: PixelArea, corners: [i32; 2], inset: i32, y: i32) -> Option<[i64; 2]> {
    let [left, top, width, height, inset, y] =
        [area.x, area.y, area.width, area.height, inset, y].map(i64::from);
    let depth = (y - top).min(top + height - 1 - y) - inset;
    let [across, down] = corners.map(|side| (f64::from(side) / 2.0 - inset as f64).max(0.0));
    let rise = (1.0 - (depth as f64 + 0.5) / down).max(0.0);
    let margin = inset + (across * (1.0 - (1.0 - rise * rise).sqrt())).round() as i64;
    (depth >= 0 && 2 * margin < width).then_some([left + margin, left + width - 1 - margin])
}

/// The part of a line that crosses a grid, with its ends rounded to pixels.
fn visible(from: PixelPoint, to: PixelPoint, size: [i32; 2]) -> Option<[[i64; 2]; 2]> {
    let run = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
    let mut enters = 0.0_f64;
    let mut leaves = 1.0_f64;
    for axis in 0..2 {
        if run[axis] != 0.0 {
            let reaches = |edge: i32| (f64::from(edge) - f64::from(from[axis])) / run[axis];
            enters = enters.max(reaches(0).min(reaches(size[axis])));
            leaves = leaves.min(reaches(0).max(reaches(size[axis])));
        } else if !(0..=size[axis]).contains(&from[axis]) {
            return None;
        }
    }
    let point =
        |part: f64| [0, 1].map(|axis| i64::from(from[axis]) + (run[axis] * part).round() as i64);
    (enters <= leaves).then(|| [point(enters), point(leaves)])
}

/// One eighth of a circle by the midpoint rule, as distances along and out from the centre.
fn octant(radius: i64) -> impl Iterator<Item = (i64, i64)> {
    let mut along = 0;
    let mut out = radius;
    let mut error = 1 - radius;
    std::iter::from_fn(move || {
        (along < out).then(|| {
            if error >= 0 {
                out -= 1;
                error -= 2 * out;
            }
            along += 1;
            error += 2 * along + 1;
            (along, out)
        })
    })
}

impl Pen<'_> {
    /// Both ends of each pair are included.
    fn block(&mut self, [left, right]: [i64; 2], [top, bottom]: [i64; 2]) {
        let near = |place: i64| place.clamp(-1, FAR.into()) as i32;
        let size = [near(right) - near(left) + 1, near(bottom) - near(top) + 1];
        self.fill(PixelArea::new([near(left), near(top)], size));
    }

    fn fill(&mut self, area: PixelArea) {
        self.pixels.fill(area.shared_with(self.open), self.colour);
    }

    fn rounded(&mut self, area: PixelArea, corners: [i32; 2], width: i32) {
        for y in area.shared_with(self.open).rows().filter(|_| width >= 0) {
            let Some([left, right]) = rounded_row(area, corners, 0, y) else {
                continue;
            };
            let hole = rounded_row(area, corners, width, y).filter(|_| width > 0);
            let [first, last] = hole.unwrap_or([right + 1, right]);
            self.block([left, first - 1], [y.into(); 2]);
            self.block([last + 1, right], [y.into(); 2]);
        }
    }

    fn frame(&mut self, area: PixelArea, width: i32) {
        let shown = area.shared_with(self.clip);
        if width < 0 {
            return;
        }
        if width == 0 || width.saturating_mul(2) >= shown.width.min(shown.height) {
            return self.fill(shown);
        }
        let [left, top, inset] = [area.x, area.y, width - 1].map(i64::from);
        let right = left + i64::from(area.width) - 1;
        let bottom = top + i64::from(area.height) - 1;
        self.block([left, right], [top, top + inset]);
        self.block([left, right], [bottom - inset, bottom]);
        self.block([left, left + inset], [top, bottom]);
        self.block([right - inset, right], [top, bottom]);
    }

    fn line(&mut self, from: PixelPoint, to: PixelPoint, width: i32) {
        let Some([start, end]) = visible(from, to, self.pixels.size).filter(|_| width > 0) else {
            return;
        };
        let run = [0, 1].map(|axis| (end[axis] - start[axis]).abs());
        let long = usize::from(run[0] <= run[1]);
        let short = 1 - long;
        let width = i64::from(width);
        for step in 0..=run[long] {
            let drift = (step * run[short] + (run[long] - 1) / 2) / run[long].max(1);
            let along = start[long] + step * (end[long] - start[long]).signum();
            let across = start[short] + drift * (end[short] - start[short]).signum();
            let mut block = [[along; 2]; 2];
            block[short] = [across - (width - 1) / 2, across + width / 2];
            self.block(block[0], block[1]);
        }
    }

    fn circle(&mut self, centre: PixelPoint, radius: i32, width: i32) {
        if width < 0 {
            return;
        }
        let [x, y] = centre.map(i64::from);
        let hole = if width == 0 {
            0
        } else {
            i64::from(radius) - i64::from(width)
        };
        for (along, out) in octant(radius.into()) {
            for (reach, rise) in [(along, out), (out, along)] {
                // How far the empty middle of this row reaches.
                let gap = match width {
                    _ if hole <= 0 => 0,
                    1 => reach - 1,
                    _ => ((hole * hole - rise * (rise - 1)).max(0) as f64)
                        .sqrt()
                        .round() as i64,
                };
                for row in [y - rise, y + rise - 1] {
                    self.block([x - reach, x - gap - 1], [row; 2]);
                    self.block([x + gap, x + reach - 1], [row; 2]);
                }
            }
        }
    }

    fn polygon(&mut self, points: &[PixelPoint]) {
        let heights = points.iter().map(|point| point[1]);
        let top = heights.clone().min().unwrap_or(0);
        let bottom = heights.max().unwrap_or(0);
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        for y in top.max(0)..=bottom.min(self.pixels.size[1]) {
            let row = [i64::from(y); 2];
            let mut crossings = Vec::new();
            for (a, b) in edges() {
                let (upper, lower) = if a[1] < b[1] { (a, b) } else { (b, a) };
                if a[1] == b[1] {
                    if a[1] == y && (top == bottom || (top < y && y < bottom)) {
                        self.block([a[0].min(b[0]), a[0].max(b[0])].map(i64::from), row);
                    }
                } else if (upper[1]..lower[1]).contains(&y) || (y == bottom && lower[1] == y) {
                    let [x1, y1] = upper.map(f64::from);
                    let [x2, y2] = lower.map(f64::from);
                    crossings.push(((f64::from(y) - y1) * (x2 - x1) / (y2 - y1) + x1) as i64);
                }
            }
            crossings.sort_unstable();
            for &inside in crossings.as_chunks().0 {
                self.block(inside, row);
            }
        }
    }
}
