//! Follows pictures' recipes, and remembers recent results.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::repeat_n;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::colour::CLEAR;
use super::lettering::Text;
use super::picture::{Imprint, Picture, Recipe, Stroke, decode};
use super::pixels::{PixelArea, Pixels};

/// The pixels of each of the two generations of the cache: 48 MB.
const GENERATION: usize = 12_000_000;

thread_local! {
    /// Games share it, so that a program that is started again finds its images decoded.
    static PAINTER: RefCell<Painter> = RefCell::default();
}

/// The pixels of an image.
pub fn paint(picture: &Picture) -> Rc<Pixels> {
    PAINTER.with_borrow_mut(|painter| painter.pixels(picture))
}

/// The same, for a picture that is wanted once and should not push images out of the cache.
pub fn paint_window(picture: &Picture) -> Rc<Pixels> {
    PAINTER.with_borrow_mut(|painter| painter.window(picture))
}

/// The part of a grid of this size that painting it may change.
pub(super) fn reach_of(stroke: &Stroke, size: [i32; 2]) -> PixelArea {
    let area = match &stroke.mark {
        Imprint::Picture { picture, at, .. } => PixelArea::new(*at, picture.size()),
        Imprint::Shape(shape, _) => shape.reach(),
        Imprint::Text(text) => {
            let size = PAINTER.with_borrow_mut(|painter| painter.letters(text).size);
            PixelArea::new(text.corner(size), size)
        }
    };
    area.shared_with(stroke.clip.unwrap_or(area).within(size))
}

/// Changes no pixel outside `mask`.
pub(super) fn paint_stroke(stroke: &Stroke, pixels: &mut Pixels, mask: PixelArea) {
    PAINTER.with_borrow_mut(|painter| painter.paint(stroke, pixels, mask));
}

/// Only a cache: it never changes what a picture looks like.
#[derive(Default)]
struct Painter {
    recent: FxHashMap<u64, Rc<Pixels>>,
    recent_pixels: usize,
    older: FxHashMap<u64, Rc<Pixels>>,
    /// The last window, which the next is often drawn on.
    window: Option<(u64, Rc<Pixels>)>,
}

impl Painter {
    fn window(&mut self, picture: &Picture) -> Rc<Pixels> {
        let pixels = self
            .known(picture.id())
            .unwrap_or_else(|| Rc::new(self.follow(picture)));
        self.window = Some((picture.id(), pixels.clone()));
        pixels
    }

    fn pixels(&mut self, picture: &Picture) -> Rc<Pixels> {
        self.cached(picture.id(), |painter| painter.follow(picture))
    }

    fn known(&self, id: u64) -> Option<Rc<Pixels>> {
        let window = self.window.as_ref().filter(|(last, _)| *last == id);
        let window = window.map(|(_, pixels)| pixels);
        window
            .or(self.recent.get(&id))
            .or(self.older.get(&id))
            .cloned()
    }

    fn cached(&mut self, id: u64, make: impl FnOnce(&mut Self) -> Pixels) -> Rc<Pixels> {
        if let Some(pixels) = self.recent.get(&id) {
            return pixels.clone();
        }
        let pixels = self.known(id).unwrap_or_else(|| Rc::new(make(self)));
        // Even an empty picture takes some room.
        let room = pixels.colours.len() + 100;
        if self.recent_pixels + room > GENERATION {
            self.older = std::mem::take(&mut self.recent);
            self.older
                .retain(|_, pixels| pixels.colours.len() + room <= 3 * GENERATION);
            self.recent_pixels = 0;
        }
        self.recent_pixels += room;
        self.recent.insert(id, pixels.clone());
        pixels
    }

    fn follow(&mut self, picture: &Picture) -> Pixels {
        let size = picture.size();
        match picture.recipe() {
            Recipe::Plain(colour) => Pixels::filled(size, *colour),
            Recipe::File(bytes) => decode(bytes).unwrap_or_else(|| Pixels::filled(size, CLEAR)),
            Recipe::StandIn(stand_in) => stand_in.paint(size),
            Recipe::Runs(runs) => {
                let colours = runs
                    .iter()
                    .flat_map(|&(colour, count)| repeat_n(colour, count as usize));
                Pixels {
                    size,
                    colours: colours.collect(),
                }
            }
            Recipe::Changed(from, change) => change.apply(&self.pixels(from), size),
            Recipe::Drawn(under, strokes) => {
                let known = self.known(under.id());
                let mut pixels = known.map_or_else(|| self.follow(under), Rc::unwrap_or_clone);
                let all = pixels.area();
                for stroke in strokes {
                    self.paint(stroke, &mut pixels, all);
                }
                pixels
            }
        }
    }

    fn letters(&mut self, text: &Text) -> Rc<Pixels> {
        let mut hasher = DefaultHasher::new();
        // Where it goes makes no difference to its letters.
        let unplaced = Text {
            at: [0.0; 2],
            anchor: [0.0; 2],
            opacity: 255,
            ..text.clone()
        };
        unplaced.hash(&mut hasher);
        self.cached(hasher.finish(), |_| text.paint())
    }

    fn paint(&mut self, stroke: &Stroke, pixels: &mut Pixels, mask: PixelArea) {
        let clip = stroke.clip.unwrap_or(pixels.area());
        let open = clip.shared_with(mask);
        match &stroke.mark {
            Imprint::Picture {
                picture,
                at,
                opacity,
            } => {
                if PixelArea::new(*at, picture.size())
                    .shared_with(open)
                    .count()
                    > 0
                {
                    pixels.blit_within(open, &self.pixels(picture), *at, *opacity);
                }
            }
            Imprint::Shape(shape, colour) => shape.paint(pixels, *colour, clip, mask),
            Imprint::Text(text) => {
                let letters = self.letters(text);
                pixels.blit_within(open, &letters, text.corner(letters.size), text.opacity);
            }
        }
    }
}
