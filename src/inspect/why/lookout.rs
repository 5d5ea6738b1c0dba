//! Watches the picture in every frame for what may be odd. It is cheap, and often wrong: `oddity` makes sure.

use rustc_hash::FxHashMap;

use crate::debugger::path;
use crate::lab::{Area, sight};
use pgzero::ZeroGame;
use pgzero::paint::{Imprint, StrokeSource};
use python::{Name, Object, Ref, Value};

const FRAMES_OF_SHIVER: u32 = 8;
const FRAMES_OF_FALL: u32 = 5;
const FRAMES_AWAY: u32 = 60;
/// A thing that blinks is back sooner.
const FRAMES_UNSEEN: u64 = 12;
const FRAMES_FORGOTTEN: u64 = 1200;
const LEAST_LEAP: f64 = 60.0;
/// In pixels: a turn at the window's side, or a hit.
const NEAR: f64 = 24.0;
/// A list is measured this often, and must have grown so many times running.
const FRAMES_BETWEEN_COUNTS: u64 = 15;
const GROWTHS: u32 = 4;
/// For each sort of sighting and each line that draws.
const MOST_ALIKE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sign {
    Shivers,
    Leaps,
    /// With its axis, and whether that is the way of larger numbers.
    Leaves(usize, bool),
    HitsUnseen,
    Grows(Name),
}

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub(super) sign: Sign,
    pub(super) thing: Option<Ref>,
    pub frame: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Actor(Ref),
    /// The line that draws it, and its place among that line's marks.
    Mark(u32, usize),
}

#[derive(Clone, Default)]
struct Track {
    area: Area,
    step: [f64; 2],
    seen_in: u64,
    line: u32,
    /// How many frames running it has turned round, on each axis.
    turns: [u32; 2],
    /// The frame of a leap upward, and how long it has been falling since.
    leap: Option<(u64, u32)>,
    /// It was first drawn inside the window.
    began_inside: bool,
    frames_away: u32,
}

#[derive(Clone, Default)]
pub struct Lookout {
    tracks: FxHashMap<Identity, Track>,
    /// The lines whose marks have turned at a side of the window, with the axis and the way.
    guarded: Vec<(u32, usize, bool)>,
    /// How many marks there were, and all the words.
    summary: (usize, String),
    lengths: FxHashMap<Name, (usize, u32)>,
    counts: FxHashMap<(std::mem::Discriminant<Sign>, u32), u32>,
    pub sightings: Vec<Sighting>,
}

fn line_of(source: StrokeSource) -> u32 {
    source.module << 20 ^ source.line
}

/// How far past a side of the window its leading edge is.
fn beyond(area: Area, window: Area, axis: usize, is_forward: bool) -> f64 {
    [
        [-area.left, area.right() - window.width],
        [-area.top, area.bottom() - window.height],
    ][axis][usize::from(is_forward)]
}

impl Lookout {
    /// For a run that starts afresh. It remembers which sides are guarded, and what it has said.
    pub fn start_again(&mut self) {
        self.tracks.clear();
        self.lengths.clear();
    }

    fn report(&mut self, sign: Sign, line: u32, thing: Option<Ref>, frame: u64) {
        let count = self
            .counts
            .entry((std::mem::discriminant(&sign), line))
            .or_default();
        *count += 1;
        if *count <= MOST_ALIKE {
            self.sightings.push(Sighting { sign, thing, frame });
        }
    }

    /// `click` is where a button went down in this frame.
    pub fn see(&mut self, game: &ZeroGame, click: Option<[i32; 2]>) {
        let (frame, window) = (game.frame(), sight::window_of(game));
        let strokes = game.window().strokes();
        let words = strokes.iter().filter_map(|stroke| match &stroke.mark {
            Imprint::Text(text) => Some(&*text.words),
            _ => None,
        });
        let summary = (strokes.len(), words.collect());
        if std::mem::replace(&mut self.summary, summary) != self.summary {
            self.look_for_ghosts(game, click);
        }
        let mut place = (0, 0);
        for (stroke, area) in strokes
            .iter()
            .filter_map(|it| Some((it, sight::area_of(it)?)))
        {
            let line = line_of(stroke.source);
            place = (line, if place.0 == line { place.1 + 1 } else { 0 });
            let identity = stroke
                .source
                .actor
                .map_or(Identity::Mark(line, place.1), Identity::Actor);
            let track = self.tracks.entry(identity).or_default();
            let is_followed =
                std::mem::replace(&mut track.seen_in, frame) + 1 == frame && track.line != 0;
            if is_followed && (track.area != area || track.step != [0.0; 2]) {
                let mut track = track.clone();
                self.follow(&mut track, area, stroke.source.actor, window);
                self.tracks.insert(identity, track);
            } else if !is_followed {
                *track = Track {
                    area,
                    seen_in: frame,
                    line,
                    began_inside: area.overlaps(window),
                    ..Track::default()
                };
            }
        }
        if frame.is_multiple_of(FRAMES_BETWEEN_COUNTS) {
            self.tracks
                .retain(|_, track| track.seen_in + FRAMES_FORGOTTEN > frame);
            self.count_lists(game);
        }
    }

    fn follow(&mut self, track: &mut Track, area: Area, actor: Option<Ref>, window: Area) {
        let (step, line, frame) = (track.area.step_to(area), track.line, track.seen_in);
        for (axis, (before, now)) in track.step.into_iter().zip(step).enumerate() {
            track.turns[axis] = if before * now < 0.0 {
                track.turns[axis] + 1
            } else {
                0
            };
            if track.turns[axis] == FRAMES_OF_SHIVER {
                self.report(Sign::Shivers, line, actor, frame);
            }
            let side = (line, axis, before > 0.0);
            let is_at_the_side = beyond(track.area, window, axis, before > 0.0).abs() < NEAR;
            if before * now < 0.0
                && now.abs() < NEAR
                && is_at_the_side
                && !self.guarded.contains(&side)
            {
                self.guarded.push(side);
            }
        }
        let is_a_leap = track.step[1] == 0.0
            && -step[1] >= LEAST_LEAP.max(1.5 * area.height)
            && step[0].abs() < NEAR;
        track.leap = match track.leap {
            _ if is_a_leap => Some((frame, 0)),
            Some((at, fallen)) if step[1] >= 0.0 => Some((at, fallen + u32::from(step[1] > 0.0))),
            _ => None,
        };
        if let Some((at, _)) = track.leap.take_if(|(_, fallen)| *fallen == FRAMES_OF_FALL) {
            self.report(Sign::Leaps, line, actor, at);
        }
        track.frames_away = if area.overlaps(window) {
            0
        } else {
            track.frames_away + 1
        };
        let mut sides = self
            .guarded
            .iter()
            .filter(|it| it.0 == line && track.frames_away == FRAMES_AWAY);
        let left_by = sides.find(|&&(_, axis, way)| beyond(area, window, axis, !way) > NEAR);
        // Where the level goes on beyond the window, so may the thing.
        let is_scenery = |it: &Track| it.seen_in + 1 >= frame && !it.began_inside;
        if let Some(&(_, axis, way)) = left_by.filter(|_| !self.tracks.values().any(is_scenery)) {
            self.report(Sign::Leaves(axis, !way), line, actor, frame);
        }
        (track.area, track.step) = (area, step);
    }

    /// Something has just happened. Was a thing that is no longer drawn near whatever was moving?
    fn look_for_ghosts(&mut self, game: &ZeroGame, click: Option<[i32; 2]>) {
        let frame = game.frame();
        let movers = self
            .tracks
            .values()
            .filter(|it| it.seen_in + 1 == frame && it.step != [0.0; 2]);
        let click = click.map(|[x, y]| Area::from([x.into(), y.into(), 1.0, 1.0]));
        let near = Vec::from_iter(movers.map(|it| it.area.grown(NEAR, NEAR)).chain(click));
        let ghosts = self
            .tracks
            .iter()
            .filter_map(|(identity, track)| match *identity {
                Identity::Actor(actor) if track.seen_in + FRAMES_UNSEEN < frame => {
                    Some((actor, track.line))
                }
                _ => None,
            });
        let mut ghosts = Vec::from_iter(ghosts);
        ghosts.sort_unstable();
        for (actor, line) in ghosts {
            let value = Some(Value::Ref(actor)).filter(|&it| game.machine().holds(it));
            let area = value
                .and_then(|it| pgzero::box_of(game.machine(), it))
                .map(Area::from);
            if area.is_some_and(|area| !near.iter().any(|it| it.overlaps(area))) {
                continue;
            }
            match value.and_then(|it| path::to(game, it)) {
                Some(_) => self.report(Sign::HitsUnseen, line, Some(actor), frame),
                None => _ = self.tracks.remove(&Identity::Actor(actor)),
            }
        }
    }

    fn count_lists(&mut self, game: &ZeroGame) {
        let machine = game.machine();
        let modules =
            (game.main()..machine.module_count()).filter(|&it| machine.file_of(it).is_some());
        for (name, value) in modules.flat_map(|module| machine.variables(module)) {
            let Some(Object::List(items)) = machine.object(value) else {
                continue;
            };
            let (length, growths) = self.lengths.entry(name).or_insert((items.len(), 0));
            let has_grown = items.len() >= *length + FRAMES_BETWEEN_COUNTS as usize;
            (*length, *growths) = (items.len(), if has_grown { *growths + 1 } else { 0 });
            if *growths == GROWTHS {
                self.report(Sign::Grows(name), 0, value.as_ref(), game.frame());
            }
        }
    }
}
