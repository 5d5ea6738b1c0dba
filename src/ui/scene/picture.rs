//! Puts the picture together: the game, the runs beside it, and its plates.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::{
    Canvas, RunView, actors, drag, dungeon, highlight, level, overlays, own, ranges, size, sky,
    touch,
};
use crate::app::App;
use crate::sim::{FRAMES_PER_SECOND, Point};
use crate::stage::Overlay;
use crate::timeline::{Event, LineRun, MOST_FRAMES, Pace, Scene, State};
use crate::ui::controls::Commands;
use crate::ui::widgets::surface;
use crate::words::counted;
use crate::work::Screen;

/// How much of the world the magnifier's shorter side shows.
const MAGNIFIED: f32 = 100.0;
const MOST_COUNTED_FRAMES: usize = 3600;

pub fn draw(canvas: &Canvas, view: &RunView) {
    match view.game.scene() {
        Scene::Platformer(game) => {
            sky(canvas);
            overlays::behind(canvas, view, game);
            level(canvas, game);
            overlays::in_front(canvas, view, game);
        }
        Scene::Dungeon(game) => dungeon(canvas, view, game),
        Scene::Own(play) => own::window(canvas, play.game().window()),
    }
    if let Some(fault) = view.game.fault() {
        let text = format!("{}\nPython has stopped.", fault.message);
        canvas.tag(
            canvas.area.center(),
            Align2::CENTER_CENTER,
            &text,
            canvas.colours.bad,
        );
    }
}

/// Two runs side by side are too small to read whole, so both close in on whoever is being followed.
pub fn closes_in(app: &App) -> bool {
    let follows = app.view().show.contains(Overlay::Magnifier)
        || app.view().watch.is_some() && app.lesson().is_some();
    follows && app.view().side_by_side && app.playback().partner().is_some()
}

fn camera(app: &App, ui: &Ui, place: Rect, view: &RunView) -> Canvas {
    match centre_of_interest(view).filter(|_| closes_in(app)) {
        Some(centre) => Canvas::around(ui, place, centre, place.height() / (MAGNIFIED * 1.5)),
        None => Canvas::fit(ui, place, size(view.game)),
    }
}

/// A run's name, with its changes of state so far where those are the point.
fn name_plate(canvas: &Canvas, view: &RunView, label: &str, colour: egui::Color32) {
    let decided = |frame: &usize| view.run.events_at(*frame).contains(Event::Decided);
    let counts = view.show.contains(Overlay::Diagram) && view.frame < MOST_COUNTED_FRAMES;
    let changes = counts.then(|| {
        format!(
            ": {}",
            counted((0..=view.frame).filter(decided).count(), "change")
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
pub fn show(app: &App, ui: &mut Ui, out: &mut Commands, place: Rect, second: Option<Rect>) {
    let canvas = camera(app, ui, place, &RunView::of(app));
    let response = surface(ui, place, "The game", Sense::CLICK | Sense::DRAG);
    if !closes_in(app) {
        drag::handle(app, out, &canvas, &response);
    }
    let view = RunView::of(app);
    draw(&canvas, &view);
    if let Some(game) = view.game.scene().platformer() {
        if view.show.contains(Overlay::Ranges) {
            ranges(&canvas, &overlays::patrols(ui, game));
        }
        actors::other_runs(&canvas, app, second.is_some());
        highlight::line_in_hand(&canvas, app, game);
        actors::edge_marker(&canvas, &game.player.body);
        actors::hud(&canvas, game);
        if let Some(pointer) = response
            .hover_pos()
            .filter(|_| view.show.contains(Overlay::Grid))
        {
            let [x, y] = canvas.point(pointer);
            let at = pointer - vec2(0.0, 8.0);
            canvas.tag(
                at,
                Align2::CENTER_BOTTOM,
                &format!("x {x:.0}, y {y:.0}"),
                canvas.colours.ink,
            );
        }
    }
    let partner = app.playback().partner().zip(second);
    if let Some((partner, place)) = partner {
        let lines = partner.lines_so_far();
        let theirs = RunView {
            run: &partner.run,
            frame: partner.frame(),
            game: partner.game(),
            lines: &lines,
            ..view
        };
        let beside = camera(app, ui, place, &theirs);
        draw(&beside, &theirs);
        partner
            .game()
            .scene()
            .platformer()
            .inspect(|game| actors::edge_marker(&beside, &game.player.body));
        name_plate(
            &beside,
            &theirs,
            &partner.label,
            beside.colours.other_run(0),
        );
    }
    let label = if app.view().label.is_empty() && partner.is_some() {
        "now"
    } else {
        &app.view().label
    };
    if !label.is_empty() {
        name_plate(&canvas, &view, label, canvas.colours.vy);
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
    touch::buttons(app, ui, out, canvas.area);
}

fn status(app: &App) -> Option<String> {
    let playback = app.playback();
    let has_sliders = app.layout().sliders && app.screen() != Screen::Level;
    match playback.state() {
        _ if playback.is_stale() => Some("Replaying…".into()),
        _ if playback.is_full() => Some(format!(
            "The recording is full at {} hours. Restart.",
            MOST_FRAMES / FRAMES_PER_SECOND / 3600
        )),
        _ if playback.game().pace() == Pace::Presses => None,
        State::Looping { .. } => Some("Replay: he falls for ever".into()),
        State::Playing => None,
        _ if app.lesson().is_some() => app.named_event()?.describe(),
        State::Waiting if has_sliders => Some("Press A or D, or move a slider".into()),
        State::Waiting => Some("Press A or D".into()),
        State::Paused => app
            .named_event()
            .and_then(LineRun::describe)
            .or(Some("Paused".into())),
    }
}

/// Just above the feet of whoever is being followed.
fn centre_of_interest(view: &RunView) -> Option<Point> {
    let game = view.game.scene().platformer()?;
    let body = view
        .watch
        .and_then(|m| game.monsters.get(m))
        .map_or(game.player.body, |monster| monster.body);
    Some([body.x(), body.bottom() - body.h * 0.4])
}

pub fn magnifier(app: &App, ui: &mut Ui, place: Rect) {
    let view = RunView::of(app);
    let Some((centre, game)) = centre_of_interest(&view).zip(view.game.scene().platformer()) else {
        return;
    };
    let canvas = Canvas::around(ui, place, centre, place.size().min_elem() / MAGNIFIED);
    draw(
        &canvas,
        &RunView {
            show: view.show - Overlay::Trail - Overlay::Grid - Overlay::Parts - Overlay::Rings,
            ..view
        },
    );
    let theirs = app.playback().partner().and_then(|partner| {
        partner
            .game()
            .scene()
            .platformer()?
            .monsters
            .get(view.watch?)
    });
    theirs.inspect(|monster| {
        canvas.sprite(
            crate::art::Sprite::Skeleton,
            &monster.body,
            monster.faces_left(),
            0.35,
        )
    });
    highlight::line_in_hand(&canvas, app, game);
    let who = view
        .watch
        .map_or("player".into(), |m| format!("skeleton {m}"));
    canvas.tag(
        place.left_bottom(),
        Align2::LEFT_BOTTOM,
        &who,
        canvas.colours.ink,
    );
}
