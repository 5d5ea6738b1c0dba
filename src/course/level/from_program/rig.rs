//! A pupil's program, set up for the level check.

use std::rc::Rc;

use crate::level::field::{Field, Platform};
use crate::listing::PupilFile;
use crate::sim::{Rect, Tuning, limits};
use base::input::{Key, Keys};
use inspect::lab::{Area, Cast, Entrance, Figure, Halt, Lab, Meter, Trial};
use pgzero::{KeyCode, Program};

/// About two seconds of the interpreter.
const MOST_STEPS: u64 = 200_000_000;
const MOST_FRAMES_TO_LAND: usize = 600;

#[derive(Clone, Copy)]
pub struct JumpKeys {
    pub key: KeyCode,
    /// A program that reads the key after it has moved him takes off one frame later.
    pub delay: usize,
}

pub struct ProgramRig {
    lab: Rc<Lab>,
    pub cast: Cast,
    /// Where play begins. Behind a title that is once he has landed, since his speed is then known.
    pub start: Trial,
    pub right: KeyCode,
    left: KeyCode,
    /// The frame from the start in which he first stands on a platform.
    pub landing: usize,
}

pub fn rect(
    Area {
        left,
        top,
        width,
        height,
    }: Area,
) -> Rect {
    Rect {
        left,
        top,
        w: width,
        h: height,
    }
}

impl ProgramRig {
    /// An error says why the level cannot be found by playing.
    pub fn new(program: &Program) -> Result<Self, String> {
        let lab = Entrance::lab(program, &Meter::default()).ok_or("it stops at once")?;
        let cast = lab
            .cast
            .clone()
            .filter(|_| !lab.may_be_outside && !lab.is_out_of_time);
        let no_keys = "no keys walk him left and right";
        let cast = cast.ok_or(no_keys)?;
        let [Some(left), Some(right)] = cast.keys else {
            return Err(no_keys.into());
        };
        limits::count("tiles", cast.solids.len(), limits::TILES)
            .map_err(|_| "it has too many tiles")?;
        let start = Trial::before_the_first_frame(lab.clone());
        let mut rig = Self {
            lab,
            cast,
            start,
            right,
            left,
            landing: 0,
        };
        let mut alone = rig.alone();
        rig.landing = rig.land(&mut alone)?;
        if rig.lab.scene.way_in.frame > 0 {
            let mut start = rig.start.clone();
            rig.land(&mut start)?;
            (rig.start, rig.landing) = (start, 1);
        }
        Ok(rig)
    }

    /// Plays until he has come to rest on a platform, and says in which frame he did.
    fn land(&self, trial: &mut Trial) -> Result<usize, String> {
        let mut before = None;
        for frame in 1..=MOST_FRAMES_TO_LAND {
            let now = self.step(trial, &[])?;
            if before.replace(now) == Some(now) {
                let ledge = self.cast.ledge_under(trial.player, 1e-6);
                return ledge
                    .map(|_| frame - 1)
                    .ok_or("he does not stand on a platform".into());
            }
        }
        Err("he never comes to rest on a platform".into())
    }

    /// Whether a tile's picture is one that platlab has never seen.
    pub fn has_guessed_tiles(&self) -> bool {
        let game = &self.lab.scene.game;
        let pictures = self
            .cast
            .solids
            .iter()
            .filter_map(|tile| game.actor(tile.value()?)?.picture);
        pictures.into_iter().any(|picture| picture.is_a_guess())
    }

    pub fn has_stand_ins(&self) -> bool {
        self.lab.scene.game.has_stand_ins()
    }

    /// A thing that will not stay away shows up later, as a program that the core does not match.
    pub fn without<'a>(mut trial: Trial, things: impl IntoIterator<Item = &'a Figure>) -> Trial {
        things
            .into_iter()
            .for_each(|thing| _ = trial.put_away(thing));
        trial
    }

    /// The start, with the skeletons out of the way.
    pub fn alone(&self) -> Trial {
        Self::without(self.start.clone(), &self.cast.skeletons)
    }

    /// Plays a frame with just these keys held, and gives the player's box.
    pub fn step(&self, trial: &mut Trial, held: &[KeyCode]) -> Result<Rect, String> {
        if self.lab.scene.meter.used() > MOST_STEPS {
            return Err("playing it takes too long".into());
        }
        match trial.play(held) {
            Ok(()) => Ok(rect(trial.player)),
            Err(Halt::Unfinished) => Err("a frame of it takes too long".into()),
            Err(Halt::Quit) => Err("it quits".into()),
            Err(Halt::Fault(fault)) => Err(format!("it stops on line {}", fault.line)),
        }
    }

    /// His box after each frame of the course's keys. It is cut short if the program stops.
    pub fn path(&self, frames: &[Keys], jump: JumpKeys) -> Vec<Rect> {
        let mut trial = self.alone();
        let play = |(index, keys): (usize, &Keys)| {
            let jumps = frames
                .get(index + jump.delay)
                .is_some_and(|keys| keys.contains(Key::Space));
            let wanted = [
                (keys.contains(Key::A), self.left),
                (keys.contains(Key::D), self.right),
                (jumps, jump.key),
            ];
            let held = Vec::from_iter(
                wanted
                    .iter()
                    .filter(|(is_held, _)| *is_held)
                    .map(|(_, key)| *key),
            );
            self.step(&mut trial, &held).ok()
        };
        frames.iter().enumerate().map_while(play).collect()
    }

    /// Where each skeleton is before it has moved.
    pub fn homes(&self) -> Vec<Rect> {
        let first = Trial::before_the_first_frame(self.lab.clone());
        let skeletons = self.cast.skeletons.iter();
        skeletons
            .map(|it| rect(first.area(it).unwrap_or(it.area)))
            .collect()
    }

    pub fn field(&self, tuning: Tuning, file: &PupilFile) -> Field {
        let window = self.lab.scene.window();
        let mut field = Field {
            window: [window.width, window.height],
            platforms: joined(self.cast.solids.iter().map(|tile| rect(tile.area)), file),
            player: rect(self.start.player),
            monsters: self.homes(),
            tuning,
            walls: true,
        };
        // Under a camera the world is as wide as its platforms.
        if self.lab.has_camera() {
            field.window[0] = field
                .rects()
                .map(|it| it.right())
                .fold(window.width, f64::max);
        }
        field
    }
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
