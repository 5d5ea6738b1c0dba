//! What is drawn over the program's picture: boxes, the trail, arrows and tests.

use egui::{Align2, vec2};

use crate::ui::scene::{Canvas, probe_dot};
use app::{App, Layer, Sight, Tab};
use base::numbers::tidy;
use course::sim::{Point, Rect, Series};
use course::timeline::{Role, Run};
use inspect::debugger::{Shape, path};
use pgzero::box_of;

const TRAIL_EVERY: usize = 4;
const TRAIL_FRAMES: usize = 120;
/// An arrow shows where this many frames at this speed would take him.
const ARROW_FRAMES: f64 = 6.0;
const MOST_MARKS: usize = 300;

pub fn rect([left, top, w, h]: [f64; 4]) -> Rect {
    Rect { left, top, w, h }
}

pub fn draw(app: &App, canvas: &Canvas, sight: &Sight) {
    let state = app.my_game();
    let colours = canvas.colours;
    if state.layers.contains(Layer::Boxes) {
        sight
            .view
            .actors
            .iter()
            .take(MOST_MARKS)
            .for_each(|actor| canvas.outline(&rect(actor.rect), colours.y));
    }
    if let Some(place) = app.followed_place() {
        if state.layers.contains(Layer::Trail) {
            let ghost = app
                .playback()
                .other(Role::Earlier)
                .map(|ghost| (&ghost.run, colours.edge));
            for (run, colour) in ghost.into_iter().chain([(app.playback().run(), colours.y)]) {
                trail(canvas, run, place, sight.moment.frame, colour);
            }
        }
        if state.layers.contains(Layer::Arrow) {
            arrows(app, canvas, sight, place);
        }
    }
    let game = sight.play.game();
    let chosen = path::follow(game, &state.browsed).and_then(|value| box_of(game.machine(), value));
    if let Some(chosen) = chosen.filter(|_| state.tab == Tab::Values && app.layout().sliders) {
        canvas.outline(&rect(chosen), colours.accent);
        canvas.label(&rect(chosen), &state.browsed, colours.accent);
    }
    out_of_sight(app, canvas, sight);
    if state.layers.contains(Layer::Probes) {
        tests(app, canvas, sight);
    }
}

/// Says where the player has gone, if he is drawn outside the window.
fn out_of_sight(app: &App, canvas: &Canvas, sight: &Sight) -> Option<()> {
    let name = app.my_game().cast.player.as_ref()?;
    let player = path::follow(sight.play.game(), name)?;
    let actor = sight
        .view
        .actors
        .iter()
        .find(|actor| actor.value == player)?;
    let place = canvas.rect(&rect(actor.rect));
    let window = canvas.area;
    let ways = [
        (place.top() > window.bottom(), "below"),
        (place.bottom() < window.top(), "above"),
        (place.right() < window.left(), "left of"),
        (place.left() > window.right(), "right of"),
    ];
    let (_, way) = ways.into_iter().find(|way| way.0)?;
    canvas.tag(
        window.clamp(place.center()),
        Align2::CENTER_CENTER,
        &format!("{name} is {way} the window"),
        canvas.colours.ink,
    );
    Some(())
}

fn sample(run: &Run, [x, y]: [Series; 2], frame: usize) -> Option<Point> {
    Some([run.sample(x, frame)?, run.sample(y, frame)?])
}

fn trail(canvas: &Canvas, run: &Run, place: [Series; 2], frame: usize, colour: egui::Color32) {
    let frames = (frame.saturating_sub(TRAIL_FRAMES)..frame)
        .filter(|frame| frame.is_multiple_of(TRAIL_EVERY));
    for point in frames.filter_map(|frame| sample(run, place, frame)) {
        canvas
            .painter
            .circle(canvas.pos(point), 3.5, colour, (1.5, canvas.colours.paper));
    }
}

/// The Actor's own vx and vy, or else how far it has just moved.
fn arrows(app: &App, canvas: &Canvas, sight: &Sight, place: [Series; 2]) -> Option<()> {
    let game = sight.play.game();
    let state = app.my_game();
    let owner = state.followed.as_ref()?;
    let at = [
        path::number(game, &format!("{owner}.x"))?,
        path::number(game, &format!("{owner}.y"))?,
    ];
    let run = app.playback().run();
    let before = sample(run, place, sight.moment.frame.saturating_sub(1));
    for (axis, kind, name, moved) in [
        (0, Series::Vx, "vx", "across"),
        (1, Series::Vy, "vy", "down"),
    ] {
        let own = path::number(game, &format!("{owner}.{name}")).map(|speed| (name, speed));
        let Some((name, speed)) = own
            .or(before.map(|before| (moved, at[axis] - before[axis])))
            .filter(|(_, speed)| *speed != 0.0)
        else {
            continue;
        };
        let mut tip = at;
        tip[axis] += speed * ARROW_FRAMES;
        let colour = canvas.colours.series(kind);
        canvas.arrow([canvas.pos(at), canvas.pos(tip)], colour);
        let (shift, align) = match axis {
            0 if speed < 0.0 => (vec2(-8.0, 0.0), Align2::RIGHT_BOTTOM),
            0 => (vec2(8.0, 0.0), Align2::LEFT_BOTTOM),
            _ => (vec2(12.0, 0.0), Align2::LEFT_TOP),
        };
        canvas.tag(
            canvas.pos(tip) + shift,
            align,
            &format!("{name} {}", tidy(speed)),
            colour,
        );
    }
    Some(())
}

fn tests(app: &App, canvas: &Canvas, sight: &Sight) {
    let colours = canvas.colours;
    let step = sight.moment.step;
    let current = step.and_then(|step| sight.trace.test_at(step));
    let is_at_rest = step.is_none() && !app.playback().is_playing();
    let hits = sight
        .trace
        .tests
        .iter()
        .filter(|test| is_at_rest && test.hit);
    for test in current.into_iter().chain(hits).take(MOST_MARKS) {
        let is_decided = step.is_none_or(|step| step >= *test.steps.end());
        let colour = match (is_decided, test.hit) {
            (false, _) => colours.accent,
            (true, true) => colours.good,
            (true, false) => colours.bad,
        };
        match test.shape {
            // By the end of the frame they may have been pushed apart, and it is where they were that was tested.
            Shape::Boxes(a, b) => [a, b]
                .into_iter()
                .for_each(|sides| canvas.outline(&rect(sides), colour)),
            Shape::Point(point) if step.is_some() => {
                canvas
                    .painter
                    .circle_stroke(canvas.pos(point), 14.0, (5.0, colours.paper));
                canvas
                    .painter
                    .circle_stroke(canvas.pos(point), 14.0, (2.5, colour));
            }
            Shape::Point(_) => {}
        }
    }
    for (point, hit) in sight.trace.probes(step).into_iter().take(MOST_MARKS) {
        probe_dot(canvas, point, hit);
    }
}
