//! Puts the picture together: the game, the runs beside it, and its plates.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::camera::{self, Framing, centre_of_interest};
use super::{
    Canvas, RunView, actors, drag, dungeon, highlight, learner, level, marks, overlays, program,
    ranges, touch,
};
use crate::ui::controls::Commands;
use crate::ui::widgets::surface;
use app::{Command, Showing};
use base::prose::counted;
use course::sim::{FRAMES_PER_SECOND, Feature, Series};
use course::stage::Overlay;
use course::timeline::{Event, LineRun, MOST_FRAMES, Pace, Scene, State};

/// How much of the world the magnifier's shorter side shows.
const MAGNIFIED: f32 = 100.0;
const MOST_COUNTED_FRAMES: usize = 3600;

pub fn draw(canvas: &Canvas, view: &RunView) {
    match view.game.scene() {
        Scene::Platformer(game) => {
            actors::window_sky(canvas);
            overlays::behind(canvas, view, game);
            level(canvas, game);
            overlays::in_front(canvas, view, game);
            learner::in_front(canvas, view, game);
        }
        Scene::Dungeon(game) => dungeon(canvas, view, game),
        Scene::Program(play) => {
            canvas
                .painter
                .rect_filled(canvas.area, 0, canvas.colours.soft);
            program::window(canvas, play.game().window());
            program::marks(canvas, view, play);
        }
    }
    if let Some(fault) = view.game.fault() {
        let text = format!("{}\nPython has stopped.", fault.message);
        canvas.caption(Align2::CENTER_CENTER, &text, canvas.colours.bad);
    }
}

/// The picture itself is the magnifier in a lesson, and where two runs side by side would be too small to read.
pub fn closes_in(showing: &Showing) -> bool {
    showing.guide.is_some() || showing.view().side_by_side && showing.playback().partner().is_some()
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
    canvas.caption(
        Align2::LEFT_TOP,
        &format!("{label}{}", changes.unwrap_or_default()),
        colour,
    );
}

fn shot(showing: &Showing, ui: &Ui) -> Framing {
    match showing.view().whole_window {
        true => Framing::Whole,
        false => camera::wanted(showing, ui),
    }
}

/// The main run, and its partner too if they are side by side, in one place.
pub fn show_in(showing: &Showing, ui: &mut Ui, out: &mut Commands, place: Rect) {
    if showing.view().side_by_side && showing.playback().partner().is_some() {
        let halves = shot(showing, ui).halves(place, showing.playback().game());
        show(showing, ui, out, halves[0], Some(halves[1]));
    } else {
        show(showing, ui, out, place, None);
    }
}

/// Says that this is not the whole window, and switches between the two.
fn close_up_switch(showing: &Showing, ui: &mut Ui, out: &mut Commands, canvas: &Canvas) {
    let is_close = !showing.view().whole_window;
    let side = ui.spacing().interact_size.y;
    let place = Rect::from_min_size(
        canvas.area.right_top() + vec2(-side - 4.0, 4.0),
        vec2(side, side),
    );
    canvas.keep_clear(place);
    let name = Command::ToggleWholeWindow.tooltip();
    let response = ui.interact(place, ui.scope_id().with("close-up"), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let colours = canvas.colours;
    let is_lit = response.hovered() || response.has_focus();
    let fill = if is_lit { colours.tint } else { colours.paper };
    let painter = &canvas.painter;
    painter.rect_filled(place, 6, fill.gamma_multiply(0.9));
    let stroke = egui::Stroke::new(1.6, colours.ink);
    let lens = place.center() - vec2(1.5, 1.5);
    painter.circle_stroke(lens, 5.5, stroke);
    painter.line_segment([lens + vec2(4.0, 4.0), lens + vec2(9.0, 9.0)], stroke);
    painter.hline(lens.x - 3.0..=lens.x + 3.0, lens.y, stroke);
    if !is_close {
        painter.vline(lens.x, lens.y - 3.0..=lens.y + 3.0, stroke);
    }
    if response.on_hover_text(name).clicked() {
        out.push(Command::ToggleWholeWindow);
    }
}

/// The main run, and with `second` its partner beside it.
pub fn show(showing: &Showing, ui: &mut Ui, out: &mut Commands, place: Rect, second: Option<Rect>) {
    let shot = shot(showing, ui);
    let canvas = shot.canvas(ui, place, &RunView::of(showing));
    let response = surface(ui, place, "The game", Sense::CLICK | Sense::DRAG);
    // A drag would end the close-up, and so move the world under the pointer.
    if !shot.is_close(place, showing.playback().game()) {
        drag::handle(showing, out, &canvas, &response);
    }
    let view = RunView::of(showing);
    draw(&canvas, &view);
    if let Some(game) = view.game.scene().platformer() {
        if view.show.contains(Overlay::Ranges) {
            ranges(&canvas, &overlays::patrols(ui, game));
        }
        actors::other_runs(&canvas, showing, second.is_some());
        highlight::line_in_hand(&canvas, showing, game);
        // The leap's own picture shows where he went.
        if !view.show.contains(Overlay::Leap) {
            actors::edge_marker(&canvas, &game.player.body);
        }
        actors::hud(&canvas, game);
        if view.show.contains(Overlay::Probes)
            && game.has(Feature::Patrol)
            && second.is_none()
            && place.width() > 300.0
        {
            marks::probe_key(&canvas);
        }
        for series in showing
            .view()
            .plot
            .iter()
            .filter(|_| showing.guide.is_none())
        {
            if let &Series::MonsterX(m) = series
                && let Some(monster) = game.monsters.get(m)
            {
                canvas.label(
                    &monster.body,
                    &format!("skeleton {m}"),
                    canvas.colours.accent,
                );
            }
        }
        learner::driven(&canvas, showing, game);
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
    if let Some(play) = view.game.scene().program() {
        program::other_runs(&canvas, showing, play, second.is_some());
        if play.reads_pointer() && showing.playback().is_playing() {
            crate::ui::keys::point_at(
                &response,
                out,
                response.hover_pos().map(|pointer| canvas.point(pointer)),
            );
        }
    }
    let partner = showing.playback().partner().zip(second);
    if let Some((partner, place)) = partner {
        let lines = partner.lines_so_far();
        let theirs = RunView {
            run: &partner.run,
            frame: partner.frame(),
            game: partner.game(),
            lines: &lines,
            ..view
        };
        surface(ui, place, "The other game", Sense::hover());
        let beside = shot.canvas(ui, place, &theirs);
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
    let label = if showing.view().label.is_empty() && partner.is_some() {
        "now"
    } else {
        &showing.view().label
    };
    if !label.is_empty() {
        name_plate(&canvas, &view, label, canvas.colours.vy);
    }
    if let Some(status) = status(showing)
        .filter(|_| !showing.in_challenge() && (label.is_empty() || place.width() > 460.0))
    {
        canvas.caption(Align2::RIGHT_TOP, &status, canvas.colours.ink);
    }
    if camera::wanted(showing, ui).is_close(place, view.game) {
        close_up_switch(showing, ui, out, &canvas);
    }
    touch::buttons(showing, ui, out, canvas.area);
}

fn status(showing: &Showing) -> Option<String> {
    let playback = showing.playback();
    let has_sliders = showing.layout().sliders && showing.has_sliders;
    match playback.state() {
        _ if playback.is_stale() => Some("Replaying…".into()),
        _ if playback.is_full() => Some(format!(
            "The recording is full at {} hours. Restart.",
            MOST_FRAMES / FRAMES_PER_SECOND / 3600
        )),
        _ if playback.game().pace() == Pace::Presses => None,
        State::Looping { .. } => Some("Replay: he falls for ever".into()),
        State::Playing => None,
        _ if showing.is_asking() => None,
        State::Waiting if showing.can_teach => None,
        _ if showing.guide.is_some() => showing.named_event()?.describe(),
        State::Waiting if has_sliders => Some("Press A or D, or move a slider".into()),
        State::Waiting => Some("Press A or D".into()),
        State::Paused => showing
            .named_event()
            .and_then(LineRun::describe)
            .or(Some("Paused".into())),
    }
}

pub fn magnifier(showing: &Showing, ui: &mut Ui, place: Rect) {
    let view = RunView::of(showing);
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
    let theirs = showing.playback().partner().and_then(|partner| {
        partner
            .game()
            .scene()
            .platformer()?
            .monsters
            .get(view.watch?)
    });
    theirs.inspect(|monster| {
        canvas.sprite(
            course::art::Sprite::Skeleton,
            &monster.body,
            monster.faces_left(),
            0.35,
        )
    });
    highlight::line_in_hand(&canvas, showing, game);
    let who = view
        .watch
        .map_or("player".into(), |m| format!("skeleton {m}"));
    canvas.caption(Align2::LEFT_BOTTOM, &who, canvas.colours.ink);
}
