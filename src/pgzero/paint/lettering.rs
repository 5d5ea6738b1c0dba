//! Text, laid out as Pygame Zero lays it out. The shapes of the letters are our own font's or the pupil's.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use base::built_in;
use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use super::colour::{CLEAR, Colour};
use super::pixels::Pixels;
use super::spare_letters;

const OUR_FONT: &str = "assets/fonts/Inter-Bold.otf";
/// The widths of space to `~` in pygame's font, in thousandths of an em. Our letters are fitted to
/// them, so that a line takes the room that it really does.
const WIDTHS: [u16; 95] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
];
/// From here on, most letters are Chinese, Japanese or Korean, and square.
const FIRST_WIDE: char = '\u{2e80}';
/// Text is cut off at this size, which is far past the edge of any window.
const LARGEST: [f32; 2] = [4096.0, 3072.0];

/// A pupil's font file.
#[derive(Clone)]
pub struct Font {
    bytes: Rc<[u8]>,
}

impl Font {
    pub fn new(bytes: Rc<[u8]>) -> Option<Self> {
        FontRef::from_index(&bytes, 0)
            .is_ok()
            .then_some(Self { bytes })
    }
}

#[derive(Clone, Copy, Hash)]
pub enum TextSize {
    Points(i32),
    /// The largest that fits a box.
    Fitting([i32; 2]),
}

#[derive(Clone)]
pub struct Text {
    pub words: Rc<str>,
    pub font: Option<Font>,
    pub size: TextSize,
    /// Lines are wrapped to this many pixels.
    pub width: Option<f64>,
    pub line_height: f64,
    /// From 0, left, to 1, right.
    pub align: f64,
    pub colour: Colour,
    /// The colour that the foot of the letters fades to.
    pub gradient: Option<Colour>,
    pub background: Option<Colour>,
    /// In 24ths of the size.
    pub outline: Option<(f64, Colour)>,
    /// In 18ths of the size.
    pub shadow: Option<([f64; 2], Colour)>,
    pub degrees: f64,
    pub opacity: u8,
    pub at: [f64; 2],
    /// The part of the text's box that is at `at`, from 0 to 1.
    pub anchor: [f64; 2],
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A font's header holds the checksums of all its tables.
        let font = self
            .font
            .as_ref()
            .map(|font| &font.bytes[..font.bytes.len().min(256)]);
        (&self.words, font, self.size, self.opacity).hash(state);
        (self.colour, self.gradient, self.background).hash(state);
        self.width.map(f64::to_bits).hash(state);
        self.outline
            .map(|(width, colour)| (width.to_bits(), colour))
            .hash(state);
        self.shadow
            .map(|(offset, colour)| (offset.map(f64::to_bits), colour))
            .hash(state);
        let numbers = [
            [self.line_height, self.align],
            [self.degrees; 2],
            self.at,
            self.anchor,
        ];
        numbers.map(|pair| pair.map(f64::to_bits)).hash(state);
    }
}

/// A font at one size. Lengths are in pixels.
struct Face<'a> {
    font: FontRef<'a>,
    is_ours: bool,
    points: i32,
    em: f32,
    ascent: f32,
    height: f32,
    line: f32,
}

impl<'a> Face<'a> {
    fn new(own: Option<&'a Font>, points: i32) -> Self {
        let bytes = own.map_or_else(|| built_in::bytes(OUR_FONT), |font| &font.bytes);
        let font = FontRef::from_index(bytes, 0).expect("a Font has been read once already");
        let points = points.clamp(1, LARGEST[1] as i32);
        let (em, ascent, descent, gap) = if own.is_some() {
            let metrics = font.metrics(Size::new(points as f32), LocationRef::default());
            (
                points as f32,
                metrics.ascent,
                -metrics.descent,
                metrics.leading,
            )
        } else {
            let em = (points as f32 * 0.6875).floor().max(1.0);
            (em, em * 0.8, em * 0.2, em * 0.09)
        };
        Self {
            font,
            is_ours: own.is_none(),
            points,
            em,
            ascent: ascent.ceil(),
            height: ascent.ceil() + descent.ceil(),
            line: (ascent + descent + gap).ceil(),
        }
    }

    /// Each letter, with its glyph, its own width, and the room that it gets.
    fn letters(&self, line: &str) -> impl Iterator<Item = (char, skrifa::GlyphId, f32, f32)> {
        let charmap = self.font.charmap();
        let metrics = self
            .font
            .glyph_metrics(Size::new(self.em), LocationRef::default());
        line.chars().map(move |letter| {
            let glyph = charmap.map(letter).unwrap_or_default();
            let own = metrics.advance_width(glyph).unwrap_or(0.0);
            let real = WIDTHS
                .get((letter as usize).wrapping_sub(32))
                .filter(|_| self.is_ours);
            let room = real.map_or(own, |&width| f32::from(width) * self.em / 1000.0);
            // The same on every computer, whichever font it has for them.
            let is_wide = self.is_ours && glyph == skrifa::GlyphId::NOTDEF && letter >= FIRST_WIDE;
            (
                letter,
                glyph,
                own,
                if is_wide { self.em } else { room.round() },
            )
        })
    }

    fn width(&self, line: &str) -> f32 {
        self.letters(line).map(|(.., room)| room).sum()
    }

    fn wrap(&self, words: &str, limit: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in words.replace('\t', "    ").split('\n') {
            let mut line = String::new();
            let mut width = 0.0;
            for word in paragraph.trim_end_matches(' ').split_inclusive(' ') {
                if width + self.width(word.trim_end()) > limit && !line.trim().is_empty() {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    width = 0.0;
                }
                line.push_str(word);
                width += self.width(word);
            }
            lines.push(line);
        }
        lines
    }

    fn extent(&self, lines: &[String], line_height: f32) -> [f32; 2] {
        let width = lines
            .iter()
            .map(|line| self.width(line))
            .fold(0.0, f32::max);
        let above_last = (lines.len() - 1) as f32 * self.line * line_height;
        [width, above_last.round() + self.height]
    }
}

/// Collects glyph outlines, each moved to its place and turned the right way up.
struct Outlines {
    path: PathBuilder,
    origin: [f32; 2],
    squeeze: f32,
}

impl Outlines {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin[0] + x * self.squeeze, self.origin[1] - y)
    }
}

impl OutlinePen for Outlines {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x, y) = self.place(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x2, y2) = self.place(x2, y2);
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

impl Text {
    pub fn new(words: &str) -> Self {
        Self {
            words: words.into(),
            font: None,
            size: TextSize::Points(24),
            width: None,
            line_height: 1.0,
            align: 0.0,
            colour: [255; 4],
            gradient: None,
            background: None,
            outline: None,
            shadow: None,
            degrees: 0.0,
            opacity: 255,
            at: [0.0; 2],
            anchor: [0.0; 2],
        }
    }

    /// About how many pixels' worth of work painting it is.
    pub(super) fn work(&self) -> u64 {
        let letters = self.words.len() as u64 + 1;
        let area = match self.size {
            TextSize::Points(points) => {
                u64::from(points.unsigned_abs())
                    .pow(2)
                    .saturating_mul(letters)
                    / 4
            }
            TextSize::Fitting([width, height]) => {
                u64::from(width.unsigned_abs()) * u64::from(height.unsigned_abs())
            }
        };
        let layers = if self.outline.is_some() { 24 } else { 8 };
        letters * 1000 + area.min((LARGEST[0] * LARGEST[1]) as u64) * layers
    }

    /// The left, top, width and height of its letters, before any turning.
    pub fn area(&self) -> [f64; 4] {
        let (face, lines) = self.lay_out();
        let [width, height] = face.extent(&lines, self.line_height as f32).map(f64::from);
        let [left, top] =
            [(0, width), (1, height)].map(|(it, side)| self.at[it] - self.anchor[it] * side);
        [left, top, width, height]
    }

    fn lay_out(&self) -> (Face<'_>, Vec<String>) {
        let at_size = |points, limit| {
            let face = Face::new(self.font.as_ref(), points);
            let lines = face.wrap(&self.words, limit);
            (face, lines)
        };
        match self.size {
            TextSize::Points(points) => at_size(points, self.width.unwrap_or(f64::INFINITY) as f32),
            TextSize::Fitting(room) => {
                let room = room.map(|side| side as f32);
                let sizes: Vec<_> = (1..=256).collect();
                let fitting = sizes.partition_point(|&points| {
                    let (face, lines) = at_size(points, room[0]);
                    let [width, height] = face.extent(&lines, self.line_height as f32);
                    width <= room[0] && height <= room[1]
                });
                at_size(fitting as i32, room[0])
            }
        }
    }

    /// How much of each pixel the letters cover.
    fn coverage(&self, face: &Face, lines: &[String]) -> Option<Mask> {
        let [width, height] = face.extent(lines, self.line_height as f32);
        let mut mask = Mask::new(width.min(LARGEST[0]) as u32, height.min(LARGEST[1]) as u32)?;
        let glyphs = face.font.outline_glyphs();
        let mut pen = Outlines {
            path: PathBuilder::new(),
            origin: [0.0; 2],
            squeeze: 1.0,
        };
        for (index, line) in lines.iter().enumerate() {
            let indent = self.align as f32 * (width - face.width(line));
            let top = index as f32 * face.line * self.line_height as f32;
            pen.origin = [indent.round(), top.round() + face.ascent];
            for (letter, glyph, own, room) in face.letters(line) {
                if pen.origin[0] > LARGEST[0] || top > LARGEST[1] {
                    break;
                }
                pen.squeeze = if face.is_ours && own > 0.0 {
                    room / own
                } else {
                    1.0
                };
                let is_lent = glyph == skrifa::GlyphId::NOTDEF
                    && spare_letters::draw(letter, &mut mask, pen.origin, [room, face.em]);
                if let Some(outline) = glyphs.get(glyph).filter(|_| !is_lent) {
                    // A damaged glyph is left out.
                    outline.draw(Size::new(face.em), &mut pen).ok();
                }
                pen.origin[0] += room;
            }
        }
        if let Some(path) = pen.path.finish() {
            mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        }
        Some(mask)
    }

    pub(super) fn paint(&self) -> Pixels {
        let (face, lines) = self.lay_out();
        let Some(mask) = self.coverage(&face, &lines) else {
            return Pixels::filled([0, 0], CLEAR);
        };
        let size = [mask.width() as i32, mask.height() as i32];
        let inked = |top: Colour, foot: Colour| {
            Pixels::from_fn(size, |x, y| {
                let part = (2.0 * (y as f32 % face.line) / face.ascent - 1.0).clamp(0.0, 1.0);
                let mix = |i: usize| {
                    (f32::from(top[i]) * (1.0 - part) + f32::from(foot[i]) * part).round() as u8
                };
                [
                    mix(0),
                    mix(1),
                    mix(2),
                    mask.data()[(y * size[0] + x) as usize],
                ]
            })
        };
        let length = |parts: f64, of: f64| {
            (parts * f64::from(face.points) / of)
                .ceil()
                .clamp(-200.0, 200.0)
        };
        // Copies of the letters in another colour, behind them.
        let (offsets, behind): (Vec<[i32; 2]>, _) = match (self.shadow, self.outline) {
            (Some((offset, colour)), _) => {
                (vec![offset.map(|parts| length(parts, 18.0) as i32)], colour)
            }
            (None, Some((width, colour))) => {
                let radius = length(width, 24.0);
                let round =
                    (0..16).map(|step| (f64::from(step) * std::f64::consts::FRAC_PI_8).sin_cos());
                let ring =
                    round.map(|(sin, cos)| [cos, sin].map(|part| (part * radius).round() as i32));
                (ring.collect(), colour)
            }
            (None, None) => (Vec::new(), CLEAR),
        };
        let margin = |axis: usize, sign: i32| {
            offsets
                .iter()
                .map(|offset| offset[axis] * sign)
                .fold(0, i32::max)
        };
        let corner = [0, 1].map(|axis| margin(axis, -1));
        let whole = [0, 1].map(|axis| corner[axis] + size[axis] + margin(axis, 1));
        let mut pixels = Pixels::filled(whole, self.background.unwrap_or(CLEAR));
        if !offsets.is_empty() {
            let copy = inked(behind, behind);
            for [x, y] in &offsets {
                pixels.blit(&copy, [corner[0] + x, corner[1] + y], 255);
            }
        }
        pixels.blit(
            &inked(self.colour, self.gradient.unwrap_or(self.colour)),
            corner,
            255,
        );
        if self.degrees == 0.0 {
            pixels
        } else {
            pixels.rotated(self.degrees as f32, CLEAR)
        }
    }

    /// Where the top left of the painted text goes.
    pub(super) fn corner(&self, painted: [i32; 2]) -> [i32; 2] {
        let painted = painted.map(f64::from);
        let upright = if self.degrees == 0.0 {
            painted
        } else {
            let (face, lines) = self.lay_out();
            face.extent(&lines, self.line_height as f32).map(f64::from)
        };
        let [across, down] = [0, 1].map(|axis| (0.5 - self.anchor[axis]) * upright[axis]);
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let to_centre = [across * cos + down * sin, down * cos - across * sin];
        [0, 1].map(|axis| {
            (self.at[axis] + to_centre[axis] - painted[axis] / 2.0).round_ties_even() as i32
        })
    }
}
