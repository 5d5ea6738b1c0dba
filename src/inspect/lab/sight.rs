//! What is on the screen, and which thing each mark shows.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::area::Area;
use pgzero::paint::{BLACK, Imprint, Picture, Shape, Stroke, paint_window};
use pgzero::{ZeroGame, box_of};
use python::Value;

/// In pixels.
const LEAST_SMEAR: usize = 150;
/// A backdrop that no box is likely to match.
const UNLIKELY: [u8; 4] = [3, 141, 59, 255];

pub fn window_of(game: &ZeroGame) -> Area {
    let [width, height] = game.window().size().map(f64::from);
    [0.0, 0.0, width, height].into()
}

/// The box of a picture, a rectangle or a circle.
pub fn area_of(stroke: &Stroke) -> Option<Area> {
    let numbers = match &stroke.mark {
        Imprint::Picture { picture, at, .. } => {
            [at[0], at[1], picture.size()[0], picture.size()[1]].map(f64::from)
        }
        Imprint::Shape(Shape::Box { area, .. } | Shape::Rounded { area, .. }, _) => {
            [area.x, area.y, area.width, area.height].map(f64::from)
        }
        &Imprint::Shape(Shape::Circle { centre, radius, .. }, _) => {
            let [x, y, radius] = [centre[0], centre[1], radius].map(f64::from);
            [x - radius, y - radius, 2.0 * radius, 2.0 * radius]
        }
        _ => return None,
    };
    Some(numbers.into())
}

/// The same for two games whose pictures, boxes and circles are in the same places. Homeworks hold it, so it must not
/// depend on the computer.
pub fn layout_of(game: &ZeroGame) -> String {
    let areas = game.window().strokes().iter().filter_map(area_of);
    let mut areas = Vec::from_iter(
        areas.map(|area| [area.left, area.top, area.width, area.height].map(|it| it as i32)),
    );
    areas.sort_unstable();
    let bytes = areas.iter().flatten().flat_map(|it| it.to_le_bytes());
    // FNV-1a.
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{hash:08x}")
}

pub fn is_words(stroke: &Stroke) -> bool {
    matches!(stroke.mark, Imprint::Text(_))
}

pub fn picture_id(stroke: &Stroke) -> Option<u64> {
    match &stroke.mark {
        Imprint::Picture { picture, .. } => Some(picture.id()),
        _ => None,
    }
}

/// The marks that no Actor's own `draw()` made.
pub fn loose_marks(game: &ZeroGame) -> impl Iterator<Item = (&Stroke, Area)> {
    let strokes = game.window().strokes().iter();
    strokes
        .filter(|stroke| stroke.source.actor.is_none())
        .filter_map(|stroke| Some((stroke, area_of(stroke)?)))
}

pub(super) fn own_stroke(game: &ZeroGame, actor: Value) -> Option<&Stroke> {
    let mut strokes = game.window().strokes().iter();
    strokes.find(|stroke| stroke.source.actor == actor.as_ref())
}

/// What shows an Actor or a Rect: its own `draw()`, a mark put where it is, or its like under a camera.
pub fn stroke_of(game: &ZeroGame, thing: Value) -> Option<&Stroke> {
    own_stroke(game, thing).or_else(|| {
        let area = Area::from(box_of(game.machine(), thing)?);
        let picture = game.actor(thing).and_then(|actor| actor.picture);
        let is_its_like = |stroke, drawn: Area| match &picture {
            Some(picture) => picture_id(stroke) == Some(picture.id()),
            None => drawn.is_as_large_as(area),
        };
        loose_marks(game)
            .filter(|&(stroke, drawn)| drawn.stands_for(area) || is_its_like(stroke, drawn))
            .min_by(|a, b| a.1.distance(area).total_cmp(&b.1.distance(area)))
            .map(|(stroke, _)| stroke)
    })
}

/// The same for two frames in which the chosen marks are the same.
pub fn fingerprint(game: &ZeroGame, counts: impl Fn(&Stroke) -> bool) -> u64 {
    let mut hasher = FxHasher::default();
    let strokes = game.window().strokes().iter();
    for stroke in strokes.filter(|stroke| counts(stroke)) {
        stroke.hash(&mut hasher);
    }
    hasher.finish()
}

/// Whether most of what is on the screen is somewhere else, as under a camera or in the next level.
pub fn is_another_view(one: &ZeroGame, other: &ZeroGame) -> bool {
    let [before, after] = [one, other].map(|game| {
        let areas = game.window().strokes().iter().filter_map(area_of);
        FxHashSet::from_iter(
            areas.map(|it| [it.left, it.top, it.width].map(|number| number as i64)),
        )
    });
    before.len() > 3 && 2 * before.intersection(&after).count() < before.len()
}

/// Whether the window may show earlier frames. A first picture whose size is a guess may be the sky.
pub fn may_smear(game: &ZeroGame) -> bool {
    let window = window_of(game);
    let may_be_sky = |stroke: &Stroke| match (&stroke.mark, area_of(stroke)) {
        (Imprint::Picture { picture, .. }, Some(area)) if picture.is_a_guess() => {
            area.left <= 0.0 && area.top <= 0.0 || area.distance(window) < 2.0
        }
        _ => false,
    };
    let first = game.window().strokes().first();
    game.window().is_smeared() && first.is_some_and(|first| !may_be_sky(first))
}

/// Whether the window differs from this frame's drawing alone. It paints, so ask `may_smear` first.
pub fn is_smeared(game: &ZeroGame) -> bool {
    let window = game.window();
    let [on_black, on_white] = [BLACK, [255; 4]].map(|colour| {
        paint_window(&Picture::plain(window.size(), colour).drawn_on(window.strokes().to_vec()))
    });
    let shown = paint_window(&window.picture());
    // Only where this frame drew nothing at all, since soft edges darken when drawn again.
    let pixels = (shown.colours.iter().zip(&on_black.colours)).zip(&on_white.colours);
    let left_over = pixels.filter(|((shown, on_black), on_white)| {
        on_black[..3] == [0; 3] && on_white[..3] == [255; 3] && shown[..3] != [0; 3]
    });
    left_over.count() >= LEAST_SMEAR
}

fn is_a_box(stroke: &Stroke) -> bool {
    matches!(
        stroke.mark,
        Imprint::Shape(Shape::Box { .. } | Shape::Rounded { .. }, _)
    )
}

/// Whether the window would look any different with the other game's boxes, where those have other sizes. It paints.
pub fn shows_other_sizes(game: &ZeroGame, other: &ZeroGame) -> bool {
    let own = game.window().strokes().to_vec();
    let theirs = Vec::from_iter(other.window().strokes().iter().filter(|it| is_a_box(it)));
    let mut swapped = own.clone();
    let boxes = Vec::from_iter(swapped.iter_mut().filter(|it| is_a_box(it)));
    if boxes.len() != theirs.len() {
        return true;
    }
    let size = |stroke: &Stroke| area_of(stroke).map(|it| [it.width, it.height]);
    for (stroke, other) in boxes.into_iter().zip(theirs) {
        if size(stroke) != size(other) {
            *stroke = other.clone();
        }
    }
    let [own, swapped] = [own, swapped].map(|strokes| {
        paint_window(&Picture::plain(game.window().size(), UNLIKELY).drawn_on(strokes))
    });
    own.colours != swapped.colours
}
