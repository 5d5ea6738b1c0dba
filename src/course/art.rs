//! Our own pictures, drawn from SVG at whatever size is wanted.

use base::built_in;
use pgzero::paint::{SKELETON, SKELETON_SHEET, Svg};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::sim::{Bug, MONSTER_H, MONSTER_W, PLAYER_H, PLAYER_W, PropKind, SPRITE_PADDING, Setup};

/// What the class shrinks its cropped skeleton by.
pub const SKELETON_SCALE: f64 = 0.22;

/// Each one's name is the name of its file in an exported game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Sprite {
    Player,
    /// The player with empty rows under his boots.
    Hero,
    Skeleton,
    #[strum(to_string = "platform1")]
    Tile,
    Coin,
    Star,
    Spikes,
    Flag,
    Crate,
    Floor,
    Wall,
    Fountain,
    Ghost,
    GhostTeal,
    GhostScared,
    Pellet,
    Icon,
}

impl From<PropKind> for Sprite {
    fn from(kind: PropKind) -> Self {
        match kind {
            PropKind::Coin => Self::Coin,
            PropKind::Star => Self::Star,
            PropKind::Spikes => Self::Spikes,
            PropKind::Flag => Self::Flag,
            PropKind::Crate => Self::Crate,
        }
    }
}

impl Sprite {
    /// Those that a pupil can add to a game.
    pub fn on_offer() -> impl Iterator<Item = Self> {
        Self::iter().filter(|sprite| ![Self::Icon, Self::Hero].contains(sprite))
    }

    /// The one on offer that a game crashed for want of.
    pub fn missed_by(fault: &python::Fault) -> Option<Self> {
        let name = fault.message.split("No image found like '").nth(1)?;
        let stem = name.split('\'').next()?.trim_end_matches(".png");
        Self::on_offer().find(|sprite| sprite.to_string() == stem)
    }

    pub fn player(setup: &Setup) -> Self {
        if setup.has_bug(Bug::PaddedSprite) {
            Self::Hero
        } else {
            Self::Player
        }
    }

    pub fn svg(self) -> &'static str {
        let file = match self {
            Self::Hero => Self::Player.to_string(),
            _ => self.to_string(),
        };
        built_in::text(&format!("assets/sprites/{file}.svg"))
    }

    pub fn pixels(self, scale: f32, mirrored: bool) -> Pixmap {
        self.stretched([scale, scale], mirrored)
    }

    fn stretched(self, scale: [f32; 2], mirrored: bool) -> Pixmap {
        let filled = if self == Self::Hero {
            (1.0 - SPRITE_PADDING / PLAYER_H) as f32
        } else {
            1.0
        };
        Svg::new(self.svg()).pixels(scale, filled, mirrored)
    }

    /// The picture for an exported game, whose size is its Actor's box.
    pub fn png(self, setup: &Setup, mirrored: bool) -> Vec<u8> {
        let [width, height] = if self == Self::player(setup) {
            setup.player
        } else {
            [PLAYER_W, PLAYER_H]
        };
        let scale = [width / PLAYER_W, height / PLAYER_H].map(|scale| scale as f32);
        self.stretched(scale, mirrored)
            .encode_png()
            .expect("writing to memory cannot fail")
    }
}

/// The part of the class's picture in which the skeleton stands, as Python.
pub fn skeleton_subrect() -> String {
    let part = SKELETON;
    format!("({}, {}, {}, {})", part.x, part.y, part.width, part.height)
}

/// Our skeleton, on a picture that is laid out as the class's is.
pub fn skeleton_sheet() -> Vec<u8> {
    let scale = [
        f64::from(SKELETON.width) / MONSTER_W,
        f64::from(SKELETON.height) / MONSTER_H,
    ];
    let figure = Sprite::Skeleton.stretched(scale.map(|scale| scale as f32), false);
    let [width, height] = SKELETON_SHEET.map(|side| side as u32);
    let mut sheet = Pixmap::new(width, height).expect("it is not empty");
    let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
    sheet.draw_pixmap(
        SKELETON.x,
        SKELETON.y,
        figure.as_ref(),
        &paint,
        unmoved,
        None,
    );
    sheet.encode_png().expect("writing to memory cannot fail")
}

/// A PNG file of opaque RGBA pixels.
pub fn png([width, height]: [usize; 2], rgba: &[u8]) -> Option<Vec<u8>> {
    let size = resvg::tiny_skia::IntSize::from_wh(width as u32, height as u32)?;
    Pixmap::from_vec(rgba.to_vec(), size)?.encode_png().ok()
}
