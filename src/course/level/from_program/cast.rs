//! Finding the player, the platforms and the skeletons in a program, by what they do.

use crate::level::field::{Field, Platform, stands_on};
use crate::listing::PupilFile;
use crate::sim::{Rect, Tuning, limits};
use pgzero::{InputEvent, KeyCode, Program, Status, ZeroGame};
use python::Value;

const MOST_FRAMES_TO_LAND: usize = 600;
/// Frames for which a key is tried.
const TRY_FRAMES: usize = 3;
/// The course's game needs about a fiftieth of this for a frame.
const MOST_STEPS_IN_A_FRAME: i64 = 200_000;
const USUAL_TILE: &str = "platform1";

pub struct LevelCast {
    /// Frame 0.
    pub start: ZeroGame,
    pub player: Value,
    pub tiles: Vec<Value>,
    pub monsters: Vec<Value>,
    pub left: KeyCode,
    pub right: KeyCode,
    /// The frame in which he first stands on a platform.
    pub landing: usize,
    platforms: Vec<Platform>,
}

pub fn body(game: &ZeroGame, actor: Value) -> Rect {
    let [left, top, w, h] = game.actor(actor).map_or([0.0; 4], |actor| actor.rect);
    Rect { left, top, w, h }
}

pub fn step(game: &mut ZeroGame, inputs: &[InputEvent]) -> Result<(), String> {
    game.begin_frame(inputs);
    let status = game.run(MOST_STEPS_IN_A_FRAME);
    game.take_happenings();
    match status {
        Ok(Status::Done) => Ok(()),
        Ok(Status::Paused) => Err("a frame of it takes too long".into()),
        Ok(_) => Err("it quits".into()),
        Err(fault) => Err(format!("it stops on line {}", fault.line)),
    }
}

/// Moves an Actor far above the window, where it touches nothing.
pub fn put_away(game: &mut ZeroGame, actor: Value) {
    // An Actor that will not move shows up later, as a program that the core does not match.
    game.set_attribute(actor, "top", Value::Float(-50_000.0))
        .ok();
}

fn after(start: &ZeroGame, key: Option<KeyCode>) -> Result<ZeroGame, String> {
    let mut game = start.clone();
    step(&mut game, key.map(InputEvent::KeyDown).as_slice())?;
    (1..TRY_FRAMES).try_for_each(|_| step(&mut game, &[]))?;
    Ok(game)
}

/// The main file's lists of Actors, by name.
fn lists(game: &ZeroGame) -> Vec<(String, Vec<Value>)> {
    let machine = game.machine();
    let lists = machine.variables(game.main()).filter_map(|(name, value)| {
        let items = machine.sequence(value)?;
        let are_actors = !items.is_empty() && items.iter().all(|&item| game.actor(item).is_some());
        are_actors.then(|| (machine.name_text(name).to_owned(), items.to_vec()))
    });
    let mut lists: Vec<_> = lists.collect();
    lists.sort_by(|a, b| a.0.cmp(&b.0));
    lists
}

/// The one Actor that a key moves to the right, and the keys that move it left and right.
fn steered(
    start: &ZeroGame,
    idle: &ZeroGame,
    actors: &[Value],
) -> Option<(Value, KeyCode, KeyCode)> {
    let mut moves = Vec::new();
    for key in idle.keys_used() {
        let Ok(game) = after(start, Some(key)) else {
            continue;
        };
        let shifts = actors
            .iter()
            .map(|&actor| (actor, body(&game, actor).left - body(idle, actor).left));
        if let [(actor, shift)] = shifts
            .filter(|(_, shift)| *shift != 0.0)
            .collect::<Vec<_>>()[..]
        {
            moves.push((actor, key, shift));
        }
    }
    let &(player, right, _) = moves.iter().find(|(_, _, shift)| *shift > 0.0)?;
    let &(_, left, _) = moves
        .iter()
        .find(|(actor, _, shift)| *actor == player && *shift < 0.0)?;
    Some((player, left, right))
}

impl LevelCast {
    pub fn find(program: &Program, file: &PupilFile) -> Result<Self, String> {
        let start =
            ZeroGame::start(program).map_err(|fault| format!("it stops on line {}", fault.line))?;
        let actors: Vec<_> = start.actors().iter().map(|actor| actor.value).collect();
        limits::count("Actors", actors.len(), limits::TILES)
            .map_err(|_| "it has too many Actors")?;
        let idle = after(&start, None)?;
        let (player, left, right) =
            steered(&start, &idle, &actors).ok_or("no keys walk one Actor left and right")?;
        let lists = lists(&start);
        let named = |wanted: &str| {
            lists
                .iter()
                .find(|(name, _)| name == wanted)
                .map(|(_, list)| list.clone())
        };
        let walks = |actor: &Value| *actor != player && body(&idle, *actor) != body(&start, *actor);
        let monsters =
            named("monsters").unwrap_or_else(|| actors.iter().copied().filter(walks).collect());

        let mut alone = start.clone();
        monsters
            .iter()
            .for_each(|&monster| put_away(&mut alone, monster));
        let (landing, floor) = landing(alone, player, &actors)?;
        let holds_floor =
            |(_, list): &&(String, Vec<Value>)| list.contains(&floor) && !list.contains(&player);
        let tiles = lists
            .iter()
            .filter(holds_floor)
            .max_by_key(|(name, list)| (name == "platforms", list.len()));
        let (_, tiles) = tiles.cloned().ok_or("its platforms are not in a list")?;

        let has_images = program.folder.list("images").is_some();
        let is_usual = |&tile: &Value| {
            start
                .actor(tile)
                .is_some_and(|tile| tile.image == USUAL_TILE)
        };
        let has_own_size = file
            .problems
            .iter()
            .any(|problem| matches!(problem.lost, Some("TILE_W" | "TILE_H")));
        if !has_images && (has_own_size || !tiles.iter().all(is_usual)) {
            return Err(
                "its images folder is missing, so the size of its tiles is not known".into(),
            );
        }
        let platforms = joined(tiles.iter().map(|&tile| body(&start, tile)), file);
        Ok(Self {
            start,
            player,
            tiles,
            monsters,
            left,
            right,
            landing,
            platforms,
        })
    }

    pub fn field(&self, tuning: Tuning) -> Field {
        Field {
            window: self.start.window().size().map(f64::from),
            platforms: self.platforms.clone(),
            player: body(&self.start, self.player),
            monsters: self
                .monsters
                .iter()
                .map(|&monster| body(&self.start, monster))
                .collect(),
            tuning,
            walls: true,
        }
    }
}

/// The first frame in which he has come to rest on an Actor, and that Actor.
fn landing(mut game: ZeroGame, player: Value, actors: &[Value]) -> Result<(usize, Value), String> {
    let mut before = None;
    for frame in 1..=MOST_FRAMES_TO_LAND {
        step(&mut game, &[])?;
        let now = body(&game, player);
        if before.replace(now) == Some(now) {
            let floor = actors
                .iter()
                .find(|&&actor| stands_on(&now, &body(&game, actor)));
            return Ok((frame - 1, *floor.ok_or("he does not stand on a platform")?));
        }
    }
    Err("he never comes to rest on a platform".into())
}

/// Tiles that follow on from each other are one platform, unless `LEVEL` starts a new one there.
fn joined(tiles: impl Iterator<Item = Rect>, file: &PupilFile) -> Vec<Platform> {
    let mut platforms: Vec<Platform> = Vec::new();
    for tile in tiles {
        let starts_row = file
            .rows
            .iter()
            .flatten()
            .any(|row| [row.x, row.y] == [tile.left, tile.top]);
        let follows = |last: &Rect| {
            last.top == tile.top
                && last.h == tile.h
                && (last.left..=last.right() + 1e-6).contains(&tile.left)
        };
        match platforms.last_mut() {
            Some(last) if follows(&last.rect) && !starts_row => {
                last.rect.w = last.rect.w.max(tile.right() - last.rect.left);
                last.tiles += 1;
            }
            _ => platforms.push(Platform {
                rect: tile,
                tiles: 1,
            }),
        }
    }
    platforms
}
