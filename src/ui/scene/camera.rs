//! What part of the world a picture shows. A lesson closes in on action that would be small.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use egui::{Rect, Ui, Vec2, pos2, vec2};

use super::{Canvas, RunView, program, size};
use crate::ui::layout::split;
use crate::ui::maze_panels;
use crate::ui::widgets::remembering;
use app::Showing;
use course::sim::grid::CELL;
use course::sim::{self, FRAMES_PER_SECOND, Feature, Platformer, Point};
use course::stage::{Demo, Overlay};
use course::timeline::{Game, Scene};
use pgzero::paint::GameWindow;

/// How much of the world the shorter side of a close-up shows.
const FOLLOWED: f32 = 170.0;
/// The world left round the action.
const MARGIN: f32 = 60.0;
/// The least of the world that a still camera shows, so that the class can tell where it is.
const LEAST_SEEN: Vec2 = vec2(280.0, 210.0);
/// The whole window is better than a view that is only a little larger.
const LEAST_GAIN: f32 = 1.25;
/// A program's frames are costly, so only this many are looked at.
const GLIMPSES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Whole,
    /// This part of the world.
    Still(Rect),
    /// It keeps up with whoever is being followed.
    Following,
}

pub fn in_world(rect: &sim::Rect) -> Rect {
    let corner = pos2(rect.left as f32, rect.top as f32);
    Rect::from_min_size(corner, vec2(rect.w as f32, rect.h as f32))
}

/// Whoever the step is about: the skeleton that it follows, or else everybody.
pub fn cast(game: &Platformer, demo: &Demo) -> Vec<Rect> {
    let player = in_world(&game.player.body);
    let reach = match demo.show.contains(Overlay::Rings) {
        true => (game.tuning.give_up_at as f32 - MARGIN).max(0.0),
        false => 0.0,
    };
    let skeletons = game.monsters.iter().enumerate();
    let skeletons = skeletons
        .filter(|&(m, _)| demo.watch.is_none_or(|watched| watched == m))
        .map(|(_, monster)| in_world(&monster.body).expand(reach));
    let is_onlooker = demo.watch.is_some() && !game.has(Feature::Think);
    skeletons.chain((!is_onlooker).then_some(player)).collect()
}

/// It changes with whatever is drawn apart from the Actors, such as a health bar or a score.
fn print_of_the_rest(window: &GameWindow) -> u64 {
    let mut hasher = DefaultHasher::new();
    let rest = window
        .strokes()
        .iter()
        .filter(|it| it.source.actor.is_none());
    rest.for_each(|stroke| stroke.hash(&mut hasher));
    hasher.finish()
}

/// Everywhere that something happens in a demonstration.
pub fn action(demo: &Demo) -> Option<Rect> {
    let evidence = demo.evidence().ok()?;
    let first = demo.from.frame(&evidence.run).ok()?;
    let last = evidence.end;
    let mut places = Vec::new();
    let mut glimpses = Vec::new();
    let mut rests = HashSet::new();
    let rate = demo.versus.as_ref().map_or(0, |versus| versus.rate);
    let other = evidence.other.iter();
    let other = other.map(|run| (run, last * rate / FRAMES_PER_SECOND));
    for (run, end) in [(&evidence.run, last)].into_iter().chain(other) {
        let every = (last / GLIMPSES).max(1);
        run.walk(first..=end.min(run.last_frame()), |frame, game| {
            match game.scene() {
                Scene::Platformer(game) => places.extend(cast(game, demo)),
                Scene::Program(play) if frame > 0 && (last - frame).is_multiple_of(every) => {
                    glimpses.push(program::actor_boxes(play.game().window()));
                    rests.insert(print_of_the_rest(play.game().window()));
                }
                Scene::Program(_) | Scene::Dungeon(_) => {}
            };
        });
    }
    let moves = |place: &&sim::Rect| glimpses.iter().any(|seen| !seen.contains(place));
    places.extend(glimpses.iter().flatten().filter(moves).map(in_world));
    let window = Rect::from_min_size(egui::Pos2::ZERO, size(evidence.run.start()));
    // A bar or a score that changes may be anywhere.
    places.extend((rests.len() > 1).then_some(window));
    let bounds = places.into_iter().reduce(Rect::union)?.expand(MARGIN);
    Some(bounds.intersect(window)).filter(Rect::is_positive)
}

/// The shot that the step calls for. Once the class takes the controls, he may go anywhere.
pub fn wanted(showing: &Showing, ui: &Ui) -> Framing {
    let is_platformer = showing.playback().game().scene().platformer().is_some();
    let is_pair = showing.view().side_by_side && showing.playback().partner().is_some();
    let magnifies = is_platformer && showing.view().show.contains(Overlay::Magnifier);
    if magnifies && (is_pair || showing.guide.is_some()) {
        return Framing::Following;
    }
    let is_about_the_level = !showing
        .view()
        .show
        .is_disjoint(Overlay::Parts | Overlay::Leap | Overlay::Ranges);
    // A teacher's own program may write anywhere in its window.
    let is_known_challenge = showing.in_challenge()
        && showing
            .guide
            .is_some_and(|guide| guide.lesson.home.course.is_empty());
    let is_framed =
        |demo: &&Demo| demo.until.is_some() && (demo.code.is_none() || is_known_challenge);
    let demo = showing.guide.map(|guide| guide.demo());
    let Some(demo) = demo.filter(|demo| is_framed(demo) && !is_about_the_level) else {
        return Framing::Whole;
    };
    let (bounds, keys) = remembering(ui, "action", |kept: &mut Option<(Demo, _)>| {
        kept.take_if(|(measured, _)| measured != demo);
        let measure = || {
            let keys = demo.playback().map(|played| played.run().inputs().to_vec());
            // What stands still in a broken program may be the very thing that should move.
            let challenge = showing.guide.and_then(|guide| guide.challenge());
            let correct = challenge.filter(|it| it.is_program()).map(|it| &it.correct);
            let places = [demo].into_iter().chain(correct).filter_map(action);
            (
                demo.clone(),
                (places.reduce(Rect::union), keys.unwrap_or_default()),
            )
        };
        kept.get_or_insert_with(measure).1.clone()
    });
    let is_as_written =
        showing.setup() == showing.usual_setup() && showing.playback().run().inputs() == keys;
    bounds
        .filter(|_| is_as_written)
        .map_or(Framing::Whole, Framing::Still)
}

/// Just above the feet of whoever is being followed.
pub fn centre_of_interest(view: &RunView) -> Option<Point> {
    let game = view.game.scene().platformer()?;
    let body = view
        .watch
        .and_then(|m| game.monsters.get(m))
        .map_or(game.player.body, |monster| monster.body);
    Some([body.x(), body.bottom() - body.h * 0.4])
}

/// The game's window, and in the dungeon any cell outside it that he asks for or stands on.
fn whole(view: &RunView) -> Rect {
    let window = Rect::from_min_size(egui::Pos2::ZERO, size(view.game));
    let Some(game) = view.game.scene().dungeon() else {
        return window;
    };
    let side = CELL as f32;
    let asked = maze_panels::look(view.lines, game).map(|(wanted, _)| wanted);
    let is_outside = |cell| game.map.get(cell).is_none();
    let strays = asked.into_iter().chain([game.cell]).any(is_outside);
    let is_rim = |&[x, y]: &[i32; 2]| {
        x == 0 || y == 0 || x == game.map.width() - 1 || y == game.map.height() - 1
    };
    let mut rim = game.map.cells().filter(is_rim);
    // An open border has its margin from the start, so that the picture keeps still.
    match strays || rim.any(|cell| game.map.is_floor(cell)) {
        true => window.expand(side * 1.1),
        false => window,
    }
}

impl Framing {
    /// Points of the screen for each pixel of the world, in a picture of this size.
    fn scale(self, room: Vec2, world: Vec2) -> f32 {
        let whole = (room / world).min_elem();
        let close = match self {
            Self::Whole => whole,
            Self::Still(action) => (room / action.size().max(LEAST_SEEN)).min_elem(),
            Self::Following => room.min_elem() / FOLLOWED,
        };
        if close > whole * LEAST_GAIN {
            close
        } else {
            whole
        }
    }

    pub fn is_close(self, place: Rect, game: &dyn Game) -> bool {
        self.scale(place.size(), size(game)) > Self::Whole.scale(place.size(), size(game))
    }

    /// Two pictures in one place, side by side unless they are clearly larger one above the other.
    pub fn halves(self, place: Rect, game: &dyn Game) -> Vec<Rect> {
        let [row, column] = [true, false].map(|in_a_row| split(place, 2, in_a_row));
        let scale = |halves: &[Rect]| self.scale(halves[0].size(), size(game));
        if scale(&column) > scale(&row) * 1.1 {
            column
        } else {
            row
        }
    }

    /// A view of the action with none of the place left empty, whatever its shape.
    pub fn filling(ui: &Ui, place: Rect, world: Rect, action: Rect) -> Canvas {
        let seen = action
            .expand(MARGIN)
            .size()
            .max(LEAST_SEEN.min(place.size() * 2.5));
        let least = (place.size() / world.size()).max_elem();
        let scale = (place.size() / seen).min_elem().max(least);
        let free = (world.size() - place.size() / scale).max(Vec2::ZERO);
        let centre = Rect::from_center_size(world.center(), free).clamp(action.center());
        Canvas::around(ui, place, [centre.x, centre.y].map(f64::from), scale)
    }

    pub fn canvas(self, ui: &Ui, place: Rect, view: &RunView) -> Canvas {
        let world = whole(view);
        let scale = self.scale(place.size(), world.size());
        let half = place.size() / scale / 2.0;
        let target = match self {
            Self::Whole => None,
            Self::Still(action) => Some(action.center()),
            Self::Following => centre_of_interest(view).map(|[x, y]| pos2(x as f32, y as f32)),
        };
        let target = target.unwrap_or(world.center());
        // It stays inside the window. What a close-up is about may be at the very edge, so that gets some slack.
        let slack = if self == Self::Following { 24.0 } else { 0.0 };
        let free = (world.size() / 2.0 + Vec2::splat(slack) - half).max(Vec2::ZERO);
        let centre = Rect::from_center_size(world.center(), free * 2.0).clamp(target);
        Canvas::around(ui, place, [centre.x, centre.y].map(f64::from), scale)
    }
}
