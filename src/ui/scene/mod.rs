//! The game's picture, with everything drawn over it.

mod actors;
mod canvas;
mod drag;
mod dungeon;
mod highlight;
mod leap;
mod overlays;
mod quest;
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
use crate::sim::{Game, HEIGHT, Point, WIDTH};
use crate::stage::{Overlay, Overlays};
use crate::timeline::{Event, MOST_FRAMES, Moment, Run};
use crate::words::counted;

pub const WINDOW: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
/// How much of the world the magnifier's shorter side shows.
const MAGNIFIED: f32 = 100.0;
const MOST_COUNTED_FRAMES: usize = 3600;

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
        Game::Dungeon(game) => {
            vec2(game.map.width() as f32, game.map.height() as f32) * CELL as f32
        }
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

/// Two runs side by side are too small to read whole, so both close in on whoever is being followed.
pub fn closes_in(app: &App) -> bool {
    let follows = app.view.show.contains(Overlay::Magnifier)
        || app.view.watch.is_some() && app.lesson().is_some();
    follows && app.view.side_by_side && app.deck.partner().is_some()
}

fn camera(app: &App, ui: &Ui, place: Rect, shot: &Shot) -> Canvas {
    match centre_of_interest(shot).filter(|_| closes_in(app)) {
        Some(centre) => Canvas::around(ui, place, centre, place.height() / (MAGNIFIED * 1.5)),
        None => Canvas::fit(ui, place, size(shot.game)),
    }
}

/// A run's name, with its changes of state so far where those are the point.
fn name_plate(canvas: &Canvas, shot: &Shot, label: &str, colour: egui::Color32) {
    let decided = |frame: &usize| shot.run.events_at(*frame).contains(Event::Decided);
    let counts = shot.show.contains(Overlay::Diagram) && shot.frame < MOST_COUNTED_FRAMES;
    let changes = counts.then(|| {
        format!(
            ": {}",
            counted((0..=shot.frame).filter(decided).count(), "change")
        )
    });
    canvas.tag(
        canvas.area.min,
        Align2::LEFT_TOP,
        &format!("{label}{}", changes.unwrap_or_default()),
        colour,
    );
}

/// The main run, and with `second` its partner beside it.
pub fn show(app: &mut App, ui: &mut Ui, place: Rect, second: Option<Rect>) {
    let canvas = camera(app, ui, place, &Shot::of(app));
    let response = surface(ui, place, "The game", Sense::CLICK | Sense::DRAG);
    if !closes_in(app) {
        drag::handle(app, &canvas, &response);
    }
    let shot = Shot::of(app);
    draw(&canvas, &shot);
    if let Some(game) = shot.game.platformer() {
        if shot.show.contains(Overlay::Ranges) {
            ranges(&canvas, &app.patrols.of(game));
        }
        actors::rivals(&canvas, app, second.is_some());
        highlight::line_in_hand(&canvas, app, game);
        actors::edge_marker(&canvas, &game.player.body);
        actors::hud(&canvas, game);
        if let Some(pointer) = response
            .hover_pos()
            .filter(|_| shot.show.contains(Overlay::Grid))
        {
            let ([x, y], at) = (canvas.point(pointer), pointer - vec2(0.0, 8.0));
            canvas.tag(
                at,
                Align2::CENTER_BOTTOM,
                &format!("x {x:.0}, y {y:.0}"),
                canvas.colours.ink,
            );
        }
    }
    let partner = app.deck.partner().zip(second);
    if let Some((partner, place)) = partner {
        let frame = partner.frame_for(shot.frame);
        let moments = partner.run.moments(frame);
        let theirs = Shot {
            run: &partner.run,
            frame,
            game: &partner.game,
            lines: &moments.lines,
            ..shot
        };
        let beside = camera(app, ui, place, &theirs);
        draw(&beside, &theirs);
        partner
            .game
            .platformer()
            .inspect(|game| actors::edge_marker(&beside, &game.player.body));
        name_plate(&beside, &theirs, &partner.label, beside.colours.rival(0));
    }
    let label = if app.view.label.is_empty() && partner.is_some() {
        "now"
    } else {
        &app.view.label
    };
    if !label.is_empty() {
        name_plate(&canvas, &shot, label, canvas.colours.vy);
    }
    if let Some(status) =
        status(app).filter(|_| !app.in_challenge() && (label.is_empty() || place.width() > 460.0))
    {
        canvas.tag(
            canvas.area.right_top(),
            Align2::RIGHT_TOP,
            &status,
            canvas.colours.ink,
        );
    }
    touch::buttons(app, ui, canvas.area);
}

fn status(app: &App) -> Option<String> {
    let deck = &app.deck;
    let reports: Vec<_> = deck
        .lines_so_far()
        .iter()
        .map(|moment| moment.report)
        .collect();
    let has_happened = |event: &Event| {
        reports
            .iter()
            .any(|report| Event::of(report) == Some(*event))
    };
    if deck.is_full() {
        Some(format!(
            "The recording is full at {} hours. Restart.",
            MOST_FRAMES / 216_000
        ))
    } else if deck.is_replay() && deck.is_playing() {
        Some("Replay: he falls for ever".into())
    } else if deck.is_playing() || deck.game().is_turn_based() {
        None
    } else if deck.is_waiting() && app.lesson().is_none() {
        let has_sliders = app.sliders_open && app.mode != crate::work::Mode::Level;
        Some(
            if has_sliders {
                "Press A or D, or move a slider"
            } else {
                "Press A or D"
            }
            .into(),
        )
    } else {
        let event = deck
            .run()
            .events_at(deck.frame())
            .iter()
            .find(has_happened)
            .map(|event| event.describe(&reports));
        event.or_else(|| app.lesson().is_none().then(|| "Paused".into()))
    }
}

/// Just above the feet of whoever is being followed.
fn centre_of_interest(shot: &Shot) -> Option<Point> {
    let game = shot.game.platformer()?;
    let body = shot
        .watch
        .and_then(|m| game.monsters.get(m))
        .map_or(game.player.body, |monster| monster.body);
    Some([body.x(), body.bottom() - body.h * 0.4])
}

pub fn magnifier(app: &mut App, ui: &mut Ui, place: Rect) {
    let shot = Shot::of(app);
    let Some((centre, game)) = centre_of_interest(&shot).zip(shot.game.platformer()) else {
        return;
    };
    let canvas = Canvas::around(ui, place, centre, place.size().min_elem() / MAGNIFIED);
    draw(
        &canvas,
        &Shot {
            show: shot.show - Overlay::Trail - Overlay::Grid - Overlay::Parts - Overlay::Rings,
            ..shot
        },
    );
    let theirs = app
        .deck
        .partner()
        .and_then(|partner| partner.game.platformer()?.monsters.get(shot.watch?));
    theirs.inspect(|monster| {
        canvas.sprite(
            crate::art::Sprite::Skeleton,
            &monster.body,
            monster.faces_left(),
            0.35,
        )
    });
    highlight::line_in_hand(&canvas, app, game);
    let who = shot
        .watch
        .map_or("player".into(), |m| format!("skeleton {m}"));
    canvas.tag(
        place.left_bottom(),
        Align2::LEFT_BOTTOM,
        &who,
        canvas.colours.ink,
    );
}
