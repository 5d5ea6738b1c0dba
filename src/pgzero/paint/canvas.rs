//! The window, or a Surface: a picture, and the strokes made on it since.

use super::colour::{BLACK, Colour};
use super::hidden::without_hidden_strokes;
use super::painter::paint_window;
use super::picture::{Imprint, Picture, Recipe, STROKE_BYTES, Stroke};
use super::pixels::PixelArea;
use super::shapes::Shape;

/// What may pile up on a canvas before it is flattened. These bound memory, and the time of a seek.
const FLATTEN_STROKES: usize = 20_000;
const FLATTEN_WORK: u64 = 30_000_000;
const FLATTEN_DEPTH: u32 = 240;
/// What even the smallest stroke costs, in pixels.
const STROKE_WORK: u64 = 200;

/// The frame that is being drawn, and how many pixels' worth of painting it has asked for.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub frame: u64,
    pub work: u64,
    /// The part of that which had to be painted at once.
    pub painted: u64,
}

impl Effort {
    /// About 600 windows of the usual size.
    pub const MOST: u64 = 300_000_000;

    pub fn paint(&mut self, pixels: u64) {
        self.work += pixels;
        self.painted += pixels;
    }
}

#[derive(Clone)]
pub struct GameWindow {
    under: Picture,
    /// How many strokes `under` is made of.
    buried: usize,
    strokes: Vec<Stroke>,
    /// The frame in which the strokes were made.
    frame: u64,
}

impl GameWindow {
    pub fn new(under: Picture) -> Self {
        Self {
            under,
            buried: 0,
            strokes: Vec::new(),
            frame: 0,
        }
    }

    pub fn size(&self) -> [i32; 2] {
        self.under.size()
    }

    pub fn area(&self) -> PixelArea {
        PixelArea::new([0, 0], self.size())
    }

    /// What was drawn in the last frame that drew anything, since the canvas was wholly covered.
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    /// Whether earlier frames' drawing still shows under [`Self::strokes`].
    pub fn is_smeared(&self) -> bool {
        !matches!(self.under.recipe(), Recipe::Plain(_))
    }

    pub fn bytes(&self) -> usize {
        self.under.bytes() + self.strokes.len() * STROKE_BYTES
    }

    pub fn picture(&self) -> Picture {
        if self.strokes.is_empty() {
            self.under.clone()
        } else {
            self.under.drawn_on(self.strokes.clone())
        }
    }

    /// The picture, if [`Self::settle`] would change nothing.
    #[inline(always)]
    pub fn settled(&self) -> Option<&Picture> {
        (self.strokes.is_empty() && !self.is_heavy()).then_some(&self.under)
    }

    fn is_heavy(&self) -> bool {
        self.is_heavier_than(1)
    }

    /// Than one part in so many of what may pile up.
    #[inline]
    fn is_heavier_than(&self, parts: u32) -> bool {
        self.buried > FLATTEN_STROKES / parts as usize
            || self.under.depth() > FLATTEN_DEPTH / parts
            || self.under.work() > FLATTEN_WORK / u64::from(parts)
    }

    fn clear(&mut self, colour: Colour) {
        if !matches!(self.under.recipe(), Recipe::Plain(same) if *same == colour) {
            self.under = Picture::plain(self.size(), colour);
        }
        self.buried = 0;
        self.strokes.clear();
    }

    #[inline(always)]
    pub fn draw(&mut self, stroke: Stroke, effort: &mut Effort) {
        effort.work += STROKE_WORK;
        let size = self.size();
        let covers = |area: PixelArea| stroke.clip.is_none() && area.within(size).size() == size;
        let is_new_frame = self.frame != effort.frame;
        match &stroke.mark {
            &Imprint::Shape(Shape::Box { area, width: 0 }, colour)
                if area.width >= size[0] && covers(area) =>
            {
                return self.clear(colour);
            }
            Imprint::Picture {
                picture,
                at,
                opacity: 255,
            } if picture.size()[0] >= size[0]
                && covers(PixelArea::new(*at, picture.size()))
                && picture.is_solid() =>
            {
                self.clear(BLACK);
            }
            _ if is_new_frame || self.strokes.len() > FLATTEN_STROKES => self.settle(effort),
            _ => {}
        }
        self.frame = effort.frame;
        effort.work += stroke.mark.work(self.size());
        self.strokes.push(stroke);
    }

    /// Moves the strokes into the picture under them, which clones of this canvas then share.
    pub fn settle(&mut self, effort: &mut Effort) {
        if !self.strokes.is_empty() {
            self.buried += self.strokes.len();
            self.under = self.under.drawn_on(std::mem::take(&mut self.strokes));
        }
        if !self.is_heavy() {
            return;
        }
        effort.paint(self.area().count() / 16 + STROKE_WORK * self.buried as u64 / 16);
        self.under = without_hidden_strokes(&self.under);
        self.buried = match self.under.recipe() {
            Recipe::Drawn(_, strokes) => strokes.len(),
            _ => 0,
        };
        if self.is_heavier_than(2) {
            effort.paint(4 * self.area().count());
            self.under = Picture::flat(&paint_window(&self.under));
            self.buried = 0;
        }
    }
}
