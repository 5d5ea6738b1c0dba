//! Who is who in a game: the player, his keys, the tiles and the skeletons, found by what they do.

use std::collections::BTreeSet;

use super::area::{Area, Way};
use super::steering::{MOST_KEYS, Steering, named};
use crate::diagnose::meter::Meter;
use pgzero::paint::{Imprint, Shape, Stroke};
use pgzero::{InputEvent, KeyCode, Status, ZeroGame, box_of, image_in};
use python::Value;

const LIKELY_JUMPS: [&str; 3] = ["space", "up", "w"];
const NEVER_MOVES: [&str; 3] = ["r", "escape", "p"];
const MOST_THINGS: usize = 3000;
const FRAMES_WATCHED: usize = 4;

/// An Actor or a Rect, as it was after frame 1.
#[derive(Clone)]
pub struct Performer {
    pub value: Value,
    pub area: Area,
    /// None for a Rect.
    pub image: Option<String>,
    /// How far it went in the next frames with no keys, across and down, counting both ways.
    pub travel: [f64; 2],
}

impl Performer {
    pub fn is_still(&self) -> bool {
        self.travel == [0.0, 0.0]
    }

    fn is_called(&self, words: &[&str]) -> bool {
        self.image
            .as_ref()
            .is_some_and(|image| words.iter().any(|word| image.to_lowercase().contains(word)))
    }
}

pub struct Cast {
    pub window: Area,
    pub player: Performer,
    /// Where he is before the first frame.
    pub start: Area,
    /// Where his picture is when the top level has run, even if frame 1 moves it far.
    pub as_loaded: Area,
    left_key: Option<KeyCode>,
    right_key: Option<KeyCode>,
    /// The program's other keys, the likeliest to be a jump first.
    pub spare_keys: Vec<KeyCode>,
    pub tiles: Vec<Performer>,
    /// Runs of tiles that touch.
    pub ledges: Vec<Area>,
    pub skeletons: Vec<Performer>,
    /// All but the player, the tiles and backgrounds. Any of these may get in an experiment's way.
    pub others: Vec<Performer>,
}

pub fn area_of(game: &ZeroGame, thing: Value) -> Option<Area> {
    box_of(game.machine(), thing).map(Area::from)
}

/// What drew a thing in this frame: its own `draw()`, or a picture put where it is.
pub fn stroke_of(game: &ZeroGame, thing: Value) -> Option<&Stroke> {
    let strokes = game.window().strokes();
    let area = area_of(game, thing)?;
    let is_there = |stroke: &&Stroke| match &stroke.mark {
        Imprint::Picture { picture, at, .. } if stroke.source.actor.is_none() => {
            let drawn =
                Area::from([at[0], at[1], picture.size()[0], picture.size()[1]].map(f64::from));
            drawn.distance(area) < 8.0 && drawn.width < 2.0 * area.width
        }
        _ => false,
    };
    strokes
        .iter()
        .find(|stroke| stroke.source.actor == thing.as_ref())
        .or_else(|| strokes.iter().find(is_there))
}

/// Each thing's box in the next few frames, with these keys held.
fn watch(
    base: &ZeroGame,
    things: &[Performer],
    keys: &[KeyCode],
    run: &impl Fn(&mut ZeroGame) -> bool,
) -> Option<Vec<Vec<Area>>> {
    let mut game = base.clone();
    let mut pressed: Vec<InputEvent> = keys.iter().copied().map(InputEvent::KeyDown).collect();
    let frame = |_| {
        game.begin_frame(&std::mem::take(&mut pressed));
        run(&mut game).then(|| {
            things
                .iter()
                .map(|thing| area_of(&game, thing.value).unwrap_or(thing.area))
                .collect()
        })
    };
    (0..FRAMES_WATCHED).map(frame).collect()
}

impl Cast {
    /// `loaded` is the game before frame 1, and `base` after it. None if no thing can be the player.
    pub fn find(loaded: &ZeroGame, base: &ZeroGame, meter: &Meter, slice: u64) -> Option<Self> {
        let run = |game: &mut ZeroGame| meter.run(game, slice) == Ok(Status::Done);
        let mut things = things_of(base);
        let idle = watch(base, &things, &[], &run).filter(|_| things.len() <= MOST_THINGS)?;
        for (index, thing) in things.iter_mut().enumerate() {
            let path: Vec<Area> = [thing.area]
                .into_iter()
                .chain(idle.iter().map(|frame| frame[index]))
                .collect();
            thing.travel = [Area::x, Area::y].map(|along| {
                path.windows(2)
                    .map(|two| (along(two[1]) - along(two[0])).abs())
                    .sum()
            });
        }

        let mut keys = base.keys_used();
        named(&NEVER_MOVES)
            .iter()
            .for_each(|key| _ = keys.remove(key));
        let pushes = |key: KeyCode| -> Option<Vec<f64>> {
            let held = watch(base, &things, &[key], &run)?;
            Some(
                held.last()?
                    .iter()
                    .zip(idle.last()?)
                    .map(|(held, idle)| held.x() - idle.x())
                    .collect(),
            )
        };
        let steering = Steering::find(&keys, things.len(), pushes);
        // If he can be steered only after a click or another key, this is a title screen.
        let starts_it = |&key: &KeyCode| {
            let mut game = base.clone();
            for inputs in [
                &[InputEvent::KeyDown(key)][..],
                &[InputEvent::KeyUp(key)],
                &[],
                &[],
                &[],
                &[],
            ] {
                game.begin_frame(inputs);
                run(&mut game);
            }
            let held = |keys: &[KeyCode]| watch(&game, &things, keys, &run);
            steering
                .pair
                .is_some_and(|[_, right]| held(&[right]) != held(&[]))
        };
        let has_menu = || {
            base.hooks().contains(&"on_mouse_down") || keys.iter().take(MOST_KEYS).any(starts_it)
        };
        if !steering.moved.contains(&true)
            && things.iter().all(|thing| thing.travel[1] == 0.0)
            && has_menu()
        {
            return None;
        }
        let index = choose_player(base, &things, &steering.moved)?;
        let player = things.remove(index);

        let [width, height] = base.window().size().map(f64::from);
        let window = Area::from([0.0, 0.0, width, height]);
        let is_backdrop =
            |thing: &Performer| thing.area.width > width / 2.0 && thing.area.height > height / 2.0;
        let is_part_of_him = |thing: &Performer| {
            thing.image.is_none() && thing.area.distance(player.area) < player.area.height / 2.0
        };
        things.retain(|thing| !is_backdrop(thing) && !is_part_of_him(thing));
        let tile_image = choose_tiles(&things);
        let (tiles, others): (Vec<_>, Vec<_>) = things
            .into_iter()
            .partition(|thing| thing.is_still() && Some(&thing.image) == tile_image.as_ref());

        let [left_key, right_key] = steering.keys(index);
        let mut spare_keys: Vec<KeyCode> = keys
            .into_iter()
            .filter(|&key| Some(key) != left_key && Some(key) != right_key)
            .collect();
        spare_keys.sort_by_key(|key| !named(&LIKELY_JUMPS).contains(key));
        spare_keys.truncate(MOST_KEYS);
        let ledges = ledges_of(&tiles);
        let as_loaded = area_of(loaded, player.value).unwrap_or(player.area);
        // A wrapper may place its Actor for the first time in frame 1.
        let is_placed = as_loaded.distance(player.area) < 60.0;
        let start = if is_placed { as_loaded } else { player.area };
        let skeletons = choose_skeletons(&others, &ledges, tile_image.flatten());
        Some(Self {
            window,
            player,
            start,
            as_loaded,
            left_key,
            right_key,
            spare_keys,
            tiles,
            ledges,
            skeletons,
            others,
        })
    }

    pub fn key(&self, way: Way) -> Option<KeyCode> {
        match way {
            Way::Left => self.left_key,
            Way::Right => self.right_key,
        }
    }

    /// The ledge under something's feet, within `slack` of them.
    pub fn ledge_under(&self, area: Area, slack: f64) -> Option<Area> {
        ledge_under(&self.ledges, area, slack)
    }
}

fn ledge_under(ledges: &[Area], area: Area, slack: f64) -> Option<Area> {
    let gap = |ledge: &Area| (area.bottom() - ledge.top).abs();
    let beneath = ledges
        .iter()
        .copied()
        .filter(|ledge| ledge.shared_width(area) > 0.0 && gap(ledge) <= slack);
    beneath.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// A Rect counts only if it is drawn. Others may be hitboxes, or parts of a sprite sheet.
fn things_of(game: &ZeroGame) -> Vec<Performer> {
    let is_drawn = |area: Area| {
        game.window()
            .strokes()
            .iter()
            .any(|stroke| match stroke.mark {
                Imprint::Shape(Shape::Box { area: drawn, .. }, _) => {
                    (f64::from(drawn.columns().start) - area.left)
                        .hypot(f64::from(drawn.rows().start) - area.top)
                        < 2.0
                }
                _ => false,
            })
    };
    let thing = |value| {
        let area = area_of(game, value).filter(|area| area.width > 0.0 && area.height > 0.0)?;
        let is_a_thing = image_in(game.machine(), value).is_some()
            || is_drawn(area)
            || stroke_of(game, value).is_some();
        is_a_thing.then(|| Performer {
            value,
            area,
            image: image_in(game.machine(), value).map(str::to_owned),
            travel: [0.0; 2],
        })
    };
    game.machine()
        .live_objects()
        .into_iter()
        .filter_map(thing)
        .collect()
}

fn count_like(things: &[Performer], thing: &Performer) -> usize {
    things
        .iter()
        .filter(|other| other.image == thing.image)
        .count()
}

/// The one that the keys move. If they move nothing, the one that is alone of its kind, and falls.
fn choose_player(game: &ZeroGame, things: &[Performer], moved: &[bool]) -> Option<usize> {
    let steered: Vec<usize> = (0..things.len()).filter(|&index| moved[index]).collect();
    // When the keys move the scenery, the game has a camera.
    if steered
        .iter()
        .filter(|&&index| things[index].is_still())
        .count()
        > 3
    {
        return None;
    }
    let is_single =
        |&index: &usize| things[index].image.is_some() && count_like(things, &things[index]) == 1;
    let candidates = if steered.is_empty() {
        (0..things.len()).filter(is_single).collect()
    } else {
        steered
    };
    candidates.into_iter().min_by_key(|index| {
        let thing = &things[*index];
        let is_named = thing.is_called(&["player", "hero"]);
        (
            thing.image.is_none(),
            !is_single(index),
            thing.travel[1] == 0.0,
            !is_named,
            stroke_of(game, thing.value).is_none(),
        )
    })
}

/// The image of the tiles, which is None for Rects.
fn choose_tiles(things: &[Performer]) -> Option<Option<String>> {
    let still = || things.iter().filter(|thing| thing.is_still());
    let images: BTreeSet<&Option<String>> = still().map(|thing| &thing.image).collect();
    let rank = |image: &&Option<String>| {
        let group: Vec<&Performer> = still().filter(|thing| thing.image == **image).collect();
        let is_named = group[0].is_called(&[
            "platform", "tile", "block", "ground", "brick", "floor", "grass",
        ]);
        let width: f64 = group
            .iter()
            .filter(|thing| thing.area.width >= thing.area.height)
            .map(|thing| thing.area.width)
            .sum();
        (is_named || width >= 200.0).then_some((
            group[0].is_called(&["platform"]),
            is_named,
            width as i64,
        ))
    };
    images
        .into_iter()
        .filter(|image| rank(image).is_some())
        .max_by_key(rank)
        .cloned()
}

fn ledges_of(tiles: &[Performer]) -> Vec<Area> {
    let mut areas: Vec<Area> = tiles.iter().map(|tile| tile.area).collect();
    areas.sort_by(|a, b| a.top.total_cmp(&b.top).then(a.left.total_cmp(&b.left)));
    let mut ledges: Vec<Area> = Vec::new();
    for tile in areas {
        match ledges
            .last_mut()
            .filter(|ledge| ledge.top == tile.top && tile.left <= ledge.right())
        {
            Some(ledge) => ledge.width = ledge.right().max(tile.right()) - ledge.left,
            None => ledges.push(tile),
        }
    }
    ledges
}

/// Those that look like one that walks on a ledge. If none walks, like one that stands on a ledge.
fn choose_skeletons(
    others: &[Performer],
    ledges: &[Area],
    tile_image: Option<String>,
) -> Vec<Performer> {
    let actors = || {
        others
            .iter()
            .filter(|thing| thing.image.is_some() && thing.image != tile_image)
    };
    // By its feet, or by the wrong point.
    let is_placed = |thing: &&Performer| {
        let feet = [thing.area.bottom(), thing.area.y(), thing.area.top];
        feet.into_iter()
            .any(|feet| ledge_under(ledges, thing.area.with_bottom(feet), 1.0).is_some())
    };
    let is_named = |thing: &&Performer| thing.is_called(&["skel", "bone"]);
    let walks = |thing: &&Performer| thing.travel[0] > 0.0;
    let choices: [Vec<&Performer>; 3] = [
        actors()
            .filter(walks)
            .filter(|thing| is_named(thing) || is_placed(thing))
            .collect(),
        actors().filter(is_named).collect(),
        actors()
            .filter(is_placed)
            .filter(|thing| thing.area.height >= thing.area.width && thing.area.height >= 30.0)
            .collect(),
    ];
    let found = choices
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default();
    actors()
        .filter(|thing| found.iter().any(|one| one.image == thing.image))
        .cloned()
        .collect()
}
