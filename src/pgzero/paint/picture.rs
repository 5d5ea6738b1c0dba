//! Pictures as recipes: their size is known at once, and their pixels are made when needed.

use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::io::Cursor;
use std::rc::Rc;

use image::{ImageDecoder, ImageReader};
use rustc_hash::{FxHashMap, FxHasher};

use super::colour::{CLEAR, Colour};
use super::lettering::Text;
use super::pixels::{PixelArea, Pixels, rotated_size};
use super::shapes::Shape;
use super::stand_in::{StandIn, StandInSizes};
use python::Ref;

/// The largest picture or window: a 6000 by 4000 photograph fits.
pub const MOST_PIXELS: u64 = 25_000_000;

pub(super) const STROKE_BYTES: usize = 64;

/// One thing drawn.
#[derive(Clone, Hash)]
pub enum Imprint {
    Picture {
        picture: Picture,
        at: [i32; 2],
        opacity: u8,
    },
    Shape(Shape, Colour),
    Text(Rc<Text>),
}

/// Where in the program a mark came from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StrokeSource {
    /// The module and the line in it, as in a `Site`. The line is 0 for a library's own drawing.
    pub module: u32,
    pub line: u32,
    /// The Actor whose image it is.
    pub actor: Option<Ref>,
}

#[derive(Clone)]
pub struct Stroke {
    pub mark: Imprint,
    pub source: StrokeSource,
    /// The only part of the Surface that it may change.
    pub clip: Option<PixelArea>,
}

impl Hash for Stroke {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.mark, self.clip).hash(state);
    }
}

#[derive(Hash)]
pub(super) enum Recipe {
    Plain(Colour),
    /// The bytes of a PNG, JPEG, GIF, BMP or WebP file.
    File(Rc<[u8]>),
    StandIn(StandIn),
    /// Stretches of one colour, row after row.
    Runs(Vec<(Colour, u32)>),
    Changed(Picture, Change),
    Drawn(Picture, Vec<Stroke>),
}

#[derive(Hash)]
pub(super) enum Change {
    Crop(PixelArea),
    Scale,
    SmoothScale,
    Flip {
        across: bool,
        down: bool,
    },
    /// The bits of the angle in degrees, and whether the new corners are left clear.
    Rotate(u32, bool),
    DropAlpha,
    /// Makes one colour clear.
    Key(Colour),
}

struct PictureNode {
    recipe: Recipe,
    size: [i32; 2],
    id: u64,
    work: u64,
    depth: u32,
    solid: OnceCell<bool>,
}

#[derive(Clone)]
pub struct Picture(Rc<PictureNode>);

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.id);
    }
}

/// The same ids on 32-bit machines would clash too often, so two halves are hashed apart.
pub(super) fn fingerprint(value: &impl Hash) -> u64 {
    let half = |seed| {
        let mut hasher = FxHasher::with_seed(seed);
        value.hash(&mut hasher);
        hasher.finish()
    };
    if usize::BITS == 64 {
        half(1)
    } else {
        half(1) << 32 ^ half(0x9e37_79b9)
    }
}

fn reader(bytes: &[u8]) -> Option<ImageReader<Cursor<&[u8]>>> {
    ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .ok()
}

pub(super) fn decode(bytes: &[u8]) -> Option<Pixels> {
    let image = reader(bytes)?.decode().ok()?.into_rgba8();
    Some(Pixels {
        size: [image.width() as i32, image.height() as i32],
        colours: image.as_raw().as_chunks().0.to_vec(),
    })
}

thread_local! {
    /// By id, so that a program that is started again does not decode its background again.
    static SOLID_FILES: RefCell<FxHashMap<u64, bool>> = RefCell::default();
}

fn is_opaque(bytes: &[u8]) -> bool {
    let decoder = reader(bytes).and_then(|reader| reader.into_decoder().ok());
    let opaque = |pixels: Pixels| pixels.colours.iter().all(|colour| colour[3] == 255);
    decoder.is_some_and(|decoder| !decoder.color_type().has_alpha())
        || decode(bytes).is_some_and(opaque)
}

impl Imprint {
    /// About how many pixels painting it on a grid of this size visits.
    #[inline(always)]
    pub(super) fn work(&self, size: [i32; 2]) -> u64 {
        match self {
            Self::Picture { picture, at, .. } => {
                let shown = PixelArea::new(*at, picture.size()).within(size).count();
                if shown == 0 {
                    0
                } else {
                    shown + picture.work()
                }
            }
            Self::Shape(shape, _) => shape.work(size),
            Self::Text(text) => text.work(),
        }
    }
}

impl Stroke {
    fn work(&self, size: [i32; 2]) -> u64 {
        match (&self.mark, self.clip) {
            (Imprint::Picture { picture, .. }, Some(clip)) => {
                self.mark.work(size).min(clip.count() + picture.work())
            }
            _ => self.mark.work(size),
        }
    }
}

impl Picture {
    fn new(recipe: Recipe, size: [i32; 2]) -> Self {
        let own = PixelArea::new([0, 0], size).count();
        let (work, depth) = match &recipe {
            // The painter may have to decode an image this large again each time.
            Recipe::File(_) if own > MOST_PIXELS / 4 => (own, 0),
            // It reads every pixel of the original.
            Recipe::Changed(from, Change::SmoothScale) => {
                let read = PixelArea::new([0, 0], from.size()).count();
                (from.work() + 4 * (read + own), from.depth() + 1)
            }
            Recipe::Changed(from, _) if from.depth() == 0 => (own, 1),
            Recipe::Changed(from, _) => (from.work() + own, from.depth() + 1),
            Recipe::Drawn(under, strokes) => {
                let marks = || strokes.iter().map(|stroke| &stroke.mark);
                let depths = marks().map(|mark| match mark {
                    Imprint::Picture { picture, .. } => picture.depth(),
                    _ => 0,
                });
                let work: u64 = strokes.iter().map(|stroke| stroke.work(size)).sum();
                (
                    under.work() + work,
                    depths.fold(under.depth(), u32::max) + 1,
                )
            }
            _ => (0, 0),
        };
        Self(Rc::new(PictureNode {
            id: fingerprint(&(&recipe, size)),
            recipe,
            size,
            work,
            depth,
            solid: OnceCell::new(),
        }))
    }

    pub fn plain(size: [i32; 2], colour: Colour) -> Self {
        Self::new(Recipe::Plain(colour), size)
    }

    /// Reads only the file's header. Nothing comes of a file that is not an image.
    pub fn file(bytes: Rc<[u8]>) -> Option<Self> {
        let (width, height) = {
            let mut reader = reader(&bytes)?;
            reader.no_limits();
            reader.into_decoder().ok()?.dimensions()
        };
        let size = [width, height].map(|side| side.min(i32::MAX as u32) as i32);
        Some(Self::new(Recipe::File(bytes), size))
    }

    /// Our own art for an image that the program came without.
    pub fn stand_in(name: &str, sizes: StandInSizes) -> Self {
        let (stand_in, size) = StandIn::of(name, sizes);
        Self::new(Recipe::StandIn(stand_in), size)
    }

    /// Whether it stands in for an image that platlab knows nothing about.
    pub fn is_a_guess(&self) -> bool {
        match self.recipe() {
            Recipe::Changed(from, _) => from.is_a_guess(),
            recipe => matches!(recipe, Recipe::StandIn(StandIn::Labelled(_))),
        }
    }

    pub(crate) fn is_the_whole_skeleton_sheet(&self) -> bool {
        match self.recipe() {
            Recipe::Changed(from, Change::Flip { .. }) => from.is_the_whole_skeleton_sheet(),
            recipe => matches!(recipe, Recipe::StandIn(StandIn::SkeletonSheet)),
        }
    }

    pub(super) fn flat(pixels: &Pixels) -> Self {
        let runs = pixels.colours.chunk_by(|a, b| a == b);
        let runs = runs.map(|run| (run[0], run.len() as u32));
        Self::new(Recipe::Runs(runs.collect()), pixels.size)
    }

    pub fn drawn_on(&self, strokes: Vec<Stroke>) -> Self {
        Self::new(Recipe::Drawn(self.clone(), strokes), self.size())
    }

    fn changed(&self, change: Change, size: [i32; 2]) -> Self {
        Self::new(Recipe::Changed(self.clone(), change), size)
    }

    pub fn size(&self) -> [i32; 2] {
        self.0.size
    }

    /// Pictures with the same id have the same pixels.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// About how many pixels following the recipe visits.
    pub fn work(&self) -> u64 {
        self.0.work
    }

    /// How many recipes stand on one another.
    pub fn depth(&self) -> u32 {
        self.0.depth
    }

    /// About how much memory its own history takes, on any platform.
    pub(super) fn bytes(&self) -> usize {
        match self.recipe() {
            Recipe::Runs(runs) => runs.len() * 8,
            Recipe::Drawn(under, strokes) => under.bytes() + strokes.len() * STROKE_BYTES,
            _ => 0,
        }
    }

    pub(super) fn recipe(&self) -> &Recipe {
        &self.0.recipe
    }

    /// Whether it is sure to hide all that it is drawn over.
    pub(super) fn is_solid(&self) -> bool {
        *self.0.solid.get_or_init(|| match self.recipe() {
            Recipe::Plain(colour) => colour[3] == 255,
            Recipe::File(bytes) => SOLID_FILES.with_borrow_mut(|known| {
                *known.entry(self.id()).or_insert_with(|| is_opaque(bytes))
            }),
            Recipe::Changed(_, Change::DropAlpha) => true,
            Recipe::Changed(
                from,
                Change::Crop(_) | Change::Scale | Change::SmoothScale | Change::Flip { .. },
            ) => from.size().iter().all(|&side| side > 0) && from.is_solid(),
            _ => false,
        })
    }

    /// Nothing comes of an area that is not wholly inside. A stand-in fits itself to any area.
    pub fn cropped(&self, area: PixelArea) -> Option<Self> {
        match self.recipe() {
            _ if area.width < 0 || area.height < 0 => None,
            Recipe::StandIn(stand_in) => {
                Some(Self::new(Recipe::StandIn(stand_in.cropped()), area.size()))
            }
            _ => (area.within(self.size()) == area)
                .then(|| self.changed(Change::Crop(area), area.size())),
        }
    }

    pub fn scaled(&self, size: [i32; 2]) -> Self {
        self.changed(Change::Scale, size)
    }

    pub fn smoothly_scaled(&self, size: [i32; 2]) -> Self {
        self.changed(Change::SmoothScale, size)
    }

    pub fn flipped(&self, across: bool, down: bool) -> Self {
        self.changed(Change::Flip { across, down }, self.size())
    }

    pub fn rotated(&self, degrees: f32, clear_corners: bool) -> Self {
        if degrees == 0.0 || self.size().contains(&0) {
            return self.clone();
        }
        let size = rotated_size(self.size(), degrees);
        self.changed(Change::Rotate(degrees.to_bits(), clear_corners), size)
    }

    pub fn without_alpha(&self) -> Self {
        self.changed(Change::DropAlpha, self.size())
    }

    pub fn keyed(&self, colour: Colour) -> Self {
        self.changed(Change::Key(colour), self.size())
    }
}

impl Change {
    pub(super) fn apply(&self, from: &Pixels, size: [i32; 2]) -> Pixels {
        match *self {
            Self::Crop(area) => from.cropped(area),
            Self::Scale => from.scaled(size),
            Self::SmoothScale => from.smoothly_scaled(size),
            Self::Flip { across, down } => from.flipped(across, down),
            Self::Rotate(bits, clear) => {
                let corner = from.get(0, 0).filter(|_| !clear).unwrap_or(CLEAR);
                from.rotated(f32::from_bits(bits), corner)
            }
            Self::DropAlpha => from.mapped(|[red, green, blue, _]| [red, green, blue, 255]),
            Self::Key(key) => from.mapped(|colour| {
                if colour[..3] == key[..3] {
                    CLEAR
                } else {
                    colour
                }
            }),
        }
    }
}
