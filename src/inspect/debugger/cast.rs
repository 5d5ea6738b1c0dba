//! Who the player is, and which number is his falling speed. It only decides what is shown first.

use super::path::{self, Member};
use super::play::Play;
use base::input::Input;
use base::names::folded;
use pgzero::box_of;

const PLAYERS: [&str; 4] = ["player", "hero", "alien", "ship"];
const FALLING_SPEEDS: [&str; 8] = [
    "vy",
    "vely",
    "velocityy",
    "yvelocity",
    "yvel",
    "speedy",
    "yspeed",
    "dy",
];
const FRAMES_WATCHED: usize = 8;
const STEPS_WATCHED: i64 = 100_000;

/// Paths, as [`path::follow`] takes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Protagonist {
    pub player: Option<String>,
    pub falling_speed: Option<String>,
}

impl Protagonist {
    pub fn of(start: &Play) -> Self {
        let mut later = start.clone();
        let mut moments = vec![start.clone()];
        while moments.len() <= FRAMES_WATCHED
            && later.step(Input::default(), STEPS_WATCHED).0.is_ready()
        {
            moments.push(later.clone());
        }
        let game = start.game();
        let variables = path::members(game, "");
        let body_of = |member: &Member| {
            let is_box = |member: &Member| box_of(game.machine(), member.seen.value).is_some();
            let is_list = game.machine().sequence(member.seen.value).is_some();
            let inner = || {
                path::members(game, &member.path)
                    .into_iter()
                    .find(is_box)
                    .filter(|_| !is_list)
            };
            if is_box(member) {
                Some(member.path.clone())
            } else {
                inner().map(|inner| inner.path)
            }
        };
        let candidates = variables.iter().filter_map(|member| {
            let body = body_of(member)?;
            let mut numbers = path::members(game, &member.path);
            numbers.extend(path::members(game, ""));
            let speed = falling_speed(&moments, &body, &numbers);
            let is_named = PLAYERS.contains(&folded(&member.label).as_str());
            let has_own_speed = speed
                .as_ref()
                .is_some_and(|speed| path::parent(speed) == member.path);
            (is_named || speed.is_some()).then_some(((is_named, has_own_speed), body, speed))
        });
        match candidates.rev().max_by_key(|(rank, ..)| *rank) {
            Some((_, body, falling_speed)) => Self {
                player: Some(body),
                falling_speed,
            },
            None => Self::default(),
        }
    }
}

/// The number with a usual name, or else the changing one that he moves down by in each frame.
fn falling_speed(moments: &[Play], body: &str, numbers: &[Member]) -> Option<String> {
    let numbers = || {
        numbers
            .iter()
            .filter(|member| member.seen.value.as_number().is_some())
    };
    let y = format!("{body}.y");
    let explains_the_fall = |member: &&Member| {
        let fits = |pair: &[Play]| {
            let [before, after] = [0, 1].map(|index| pair[index].game());
            let fall = path::number(after, &y)? - path::number(before, &y)?;
            let speed = path::number(after, &member.path)?;
            Some((fall - speed).abs() < 1e-6 && Some(speed) != path::number(before, &member.path))
        };
        moments
            .windows(2)
            .filter(|pair| fits(pair) == Some(true))
            .count()
            >= 2
    };
    let named = numbers().find(|member| FALLING_SPEEDS.contains(&folded(&member.label).as_str()));
    named
        .or_else(|| numbers().find(explains_the_fall))
        .map(|member| member.path.clone())
}
