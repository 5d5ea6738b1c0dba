//! The game's picture, with everything drawn over it.

mod actors;
mod canvas;
mod drag;
mod dungeon;
mod overlays;
mod touch;

use egui::{Align2, Rect, Sense, Ui, Vec2, vec2};

pub use actors::{level, player, sky};
pub use canvas::{Canvas, arrow_shapes};
pub use drag::Drag;
pub use dungeon::draw as dungeon;
pub use overlays::{Patrols, grid, probe_dot, ranges};

use super::App;
use super::widgets::surface;
use crate::sim::grid::CELL;
use crate::sim::{Detail, Game, HEIGHT, Point, WIDTH};
use crate::stage::{Overlay, Overlays};
use crate::timeline::{Event, MOST_FRAMES, Moment, Role, Run};

pub const WINDOW: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
/// How much of the world the magnifier's shorter side shows.
const MAGNIFIED: f32 = 100.0;

/// One run at one moment.
pub struct Shot<'a> {
    pub run: &'a Run,
    pub frame: usize,
    pub game: &'a Game,
    /// The lines of this frame that have run.
    pub lines: &'a [Moment],
    pub show: Overlays,
    pub watch: Option<usize>,
    /// How many cells A* has tried.
    pub expansions: usize,
}

impl<'a> Shot<'a> {
    pub fn of(app: &'a App) -> Self {
        let (deck, view) = (&app.deck, &app.view);
        let (show, watch, expansions) = (view.show, view.watch, view.maze.expansions);
        Self {
            run: deck.run(),
            frame: deck.frame(),
            game: deck.game(),
            lines: deck.lines_so_far(),
            show,
            watch,
            expansions,
        }
    }
}

pub fn size(game: &Game) -> Vec2 {
    match game {
        Game::Platformer(_) => WINDOW,
        Game::Dungeon(game) => vec2(game.map.width() as f32, game.map.height() as f32) * CELL as f32,
    }
}

pub fn draw(canvas: &Canvas, shot: &Shot) {
    match shot.game {
        Game::Platformer(game) => {
            sky(canvas);
            overlays::behind(canvas, shot, game);
            level(canvas, game);
            overlays::in_front(canvas, shot, game);
        }
        Game::Dungeon(game) => dungeon(canvas, shot, game),
    }
}

/// The main run, and with `second` its partner beside it.
pub fn show(app: &mut App, ui: &mut Ui, place: Rect, second: Option<Rect>) {
    let canvas = Canvas::fit(ui, place, size(app.deck.game()));
    let response = surface(ui, place, "The game", Sense::CLICK | Sense::DRAG);
    drag::handle(app, &canvas, &response);
    let shot = Shot::of(app);
    draw(&canvas, &shot);
    if let Some(game) = shot.game.platformer() {
        if shot.show.contains(Overlay::Ranges) {
            ranges(&canvas, &app.patrols.of(game));
        }
        actors::rivals(&canvas, app, second.is_some());
        overlays::line_in_hand(&canvas, app, game);
        actors::edge_marker(&canvas, &game.player.body);
        actors::hud(&canvas, game);
        if let Some(pointer) = response.hover_pos().filter(|_| shot.show.contains(Overlay::Grid)) {
            let [x, y] = canvas.point(pointer);
            canvas.tag(
                pointer - vec2(0.0, 8.0),
                Align2::CENTER_BOTTOM,
                &format!("x {x:.0}, y {y:.0}"),
                canvas.colours.ink,
            );
        }
    }
    let partner = app.deck.partner().zip(second);
    if let Some((partner, place)) = partner {
        let frame = partner.frame_for(shot.frame);
        let (beside, moments) = (Canvas::fit(ui, place, size(&partner.game)), partner.run.moments(frame));
        draw(&beside, &Shot { run: &partner.run, frame, game: &partner.game, lines: &moments.lines, ..shot });
        partner.game.platformer().inspect(|game| actors::edge_marker(&beside, &game.player.body));
        beside.tag(beside.area.min, Align2::LEFT_TOP, &partner.label, beside.colours.rival(0));
    }
    let label = if app.view.label.is_empty() && partner.is_some() { "now" } else { &app.view.label };
    if !label.is_empty() && app.deck.rival(Role::Racer).is_none() {
        canvas.tag(canvas.area.min, Align2::LEFT_TOP, label, canvas.colours.vy);
    }
    if let Some(status) = status(app) {
        canvas.tag(canvas.area.right_top(), Align2::RIGHT_TOP, &status, canvas.colours.ink);
    }
    touch::buttons(app, ui, canvas.area);
}

fn status(app: &App) -> Option<String> {
    let deck = &app.deck;
    let reports: Vec<_> = deck.lines_so_far().iter().map(|moment| moment.report).collect();
    let has_happened = |event: &Event| reports.iter().any(|report| Event::of(report) == Some(*event));
    if deck.is_full() {
        Some(format!("The recording is full at {} hours. Restart.", MOST_FRAMES / 216_000))
    } else if deck.is_replay() && deck.is_playing() {
        Some("Replay: he falls for ever".into())
    } else if deck.is_playing() || deck.game().is_turn_based() {
        None
    } else if deck.is_waiting() && app.lesson().is_none() {
        Some("Press A or D, or move a slider".into())
    } else {
        let event = deck.run().events_at(deck.frame()).iter().find(has_happened).map(|event| event.describe(&reports));
        event.or_else(|| app.lesson().is_none().then(|| "Paused".into()))
    }
}

/// The followed skeleton's probe, or its feet; or else the player.
fn centre_of_interest(shot: &Shot) -> Option<Point> {
    let game = shot.game.platformer()?;
    let Some(monster) = shot.watch.and_then(|m| game.monsters.get(m)) else {
        return Some([game.player.body.x(), game.player.body.y() + 10.0]);
    };
    let probe = shot.lines.iter().find_map(|moment| match moment.report.detail {
        Detail::Probe { point, .. } if moment.report.who == shot.watch => Some(point),
        _ => None,
    });
    // Between the feet and the probe, so that a turn does not throw the picture from side to side.
    let toward =
        probe.filter(|_| shot.show.contains(Overlay::Probes)).map_or(0.0, |[x, _]| (x - monster.body.x()) / 8.0);
    Some([monster.body.x() + toward, monster.body.bottom() - 18.0])
}

pub fn magnifier(app: &mut App, ui: &mut Ui, place: Rect) {
    let shot = Shot::of(app);
    let Some((centre, game)) = centre_of_interest(&shot).zip(shot.game.platformer()) else { return };
    let canvas = Canvas::around(ui, place, centre, place.size().min_elem() / MAGNIFIED);
    draw(&canvas, &Shot { show: shot.show - Overlay::Trail - Overlay::Grid - Overlay::Parts - Overlay::Rings, ..shot });
    overlays::line_in_hand(&canvas, app, game);
    let who = shot.watch.map_or("player".into(), |m| format!("skeleton {m}"));
    canvas.tag(place.min, Align2::LEFT_TOP, &format!("{who}, close up"), canvas.colours.ink);
}
