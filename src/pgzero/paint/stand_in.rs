//! Pictures for a program that came without its images.

use std::rc::Rc;

use base::built_in;

use super::colour::CLEAR;
use super::lettering::{Text, TextSize};
use super::pixels::{PixelArea, Pixels};
use super::shapes::Shape;
use super::svg::Svg;

/// The course's skeleton stands in this part of a larger image.
pub const SKELETON_SHEET: [i32; 2] = [599, 333];
pub const SKELETON: PixelArea = PixelArea {
    x: 211,
    y: 27,
    width: 240,
    height: 278,
};
const SMALL_SKELETON: [i32; 2] = [52, 61];
const PLAYER_NAMES: [&str; 6] = [
    "player",
    "hero",
    "knight",
    "adventurer",
    "character",
    "wizard",
];

/// The sizes to assume. A verdict that changes with them is not sure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum StandInSizes {
    /// The skeleton is the class's large picture, which has to be cropped and scaled.
    #[default]
    Course,
    /// It is the right size as it is.
    ReadyMade,
    /// The same, and unknown pictures are like tiles.
    Flat,
    /// The same, and unknown pictures are large.
    Large,
}

impl StandInSizes {
    pub const ALL: [Self; 4] = [Self::Course, Self::ReadyMade, Self::Flat, Self::Large];
}

#[derive(Clone, Hash)]
pub(super) enum StandIn {
    /// The name of a built-in drawing.
    Art(&'static str),
    SkeletonSheet,
    SkeletonFacingLeft,
    Labelled(Rc<str>),
}

impl StandIn {
    /// The stand-in for an image's name, and the size that is assumed.
    pub fn of(name: &str, sizes: StandInSizes) -> (Self, [i32; 2]) {
        let is_ready_made = sizes != StandInSizes::Course;
        let unknown = match sizes {
            StandInSizes::Course | StandInSizes::ReadyMade => [48, 48],
            StandInSizes::Flat => [64, 30],
            StandInSizes::Large => [72, 72],
        };
        match name.split('.').next().unwrap_or(name) {
            "platform1" => (Self::Art("platform1"), [60, 30]),
            "skeleton" if is_ready_made => (Self::Art("skeleton"), SMALL_SKELETON),
            "skeleton_left" if is_ready_made => (Self::SkeletonFacingLeft, SMALL_SKELETON),
            "skeleton" => (Self::SkeletonSheet, SKELETON_SHEET),
            stem if PLAYER_NAMES.iter().any(|word| stem.contains(word)) => {
                (Self::Art("player"), [32, 48])
            }
            stem => (Self::Labelled(stem.into()), unknown),
        }
    }

    pub fn cropped(&self) -> Self {
        match self {
            Self::SkeletonSheet => Self::Art("skeleton"),
            whole => whole.clone(),
        }
    }

    pub fn paint(&self, size: [i32; 2]) -> Pixels {
        match self {
            Self::Art(sprite) => art(sprite, size, false),
            Self::SkeletonFacingLeft => art("skeleton", size, true),
            Self::SkeletonSheet => {
                let mut sheet = Pixels::filled(size, CLEAR);
                sheet.blit(
                    &art("skeleton", SKELETON.size(), false),
                    [SKELETON.x, SKELETON.y],
                    255,
                );
                sheet
            }
            Self::Labelled(name) => labelled(name, size),
        }
    }
}

fn art(sprite: &str, size: [i32; 2], mirrored: bool) -> Pixels {
    let svg = Svg::new(built_in::text(&format!("assets/sprites/{sprite}.svg")));
    let [width, height] = svg.size();
    let scale = (size[0] as f32 / width).min(size[1] as f32 / height);
    Pixels::of(&svg.pixels([scale; 2], 1.0, mirrored)).scaled(size)
}

fn labelled(name: &str, size: [i32; 2]) -> Pixels {
    const INK: [u8; 4] = [35, 31, 51, 255];
    let mut pixels = Pixels::filled(size, [236, 232, 245, 255]);
    let area = PixelArea::new([0, 0], size);
    Shape::Box { area, width: 2 }.paint(&mut pixels, INK, area, area);
    let label = Text {
        size: TextSize::Fitting(size.map(|side| side - 6)),
        colour: INK,
        at: size.map(|side| f64::from(side) / 2.0),
        anchor: [0.5; 2],
        align: 0.5,
        ..Text::new(&name.replace(['_', '/', '-'], " "))
    };
    let letters = label.paint();
    pixels.blit(&letters, label.corner(letters.size), 255);
    pixels
}
