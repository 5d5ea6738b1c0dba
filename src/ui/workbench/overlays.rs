//! What a pupil's program has to show over its picture.

use egui::Align2;

use crate::ui::scene::{Canvas, Marks, Speed};
use app::{BenchView, Sight, Tab};
use course::sim::{Point, Rect, Series};
use course::stage::Overlay;
use course::timeline::{Role, Run};
use inspect::debugger::{TestShape, path};
use pgzero::box_of;

const TRAIL_EVERY: usize = 4;
const TRAIL_FRAMES: usize = 120;
const MOST_TESTS: usize = 300;

pub fn rect([left, top, w, h]: [f64; 4]) -> Rect {
    Rect { left, top, w, h }
}

pub fn draw(bench: &BenchView, canvas: &Canvas, sight: &Sight) {
    let state = bench.state;
    let colours = canvas.colours;
    let show = bench.run.view().show;
    if let Some(place) = bench
        .state
        .followed_place()
        .filter(|_| show.contains(Overlay::Trail))
    {
        let ghost = bench
            .run
            .playback()
            .other(Role::Earlier)
            .map(|ghost| (&ghost.run, colours.edge));
        for (run, colour) in ghost
            .into_iter()
            .chain([(bench.run.playback().run(), colours.y)])
        {
            trail(canvas, run, place, sight.moment.frame, colour);
        }
    }
    if show.contains(Overlay::Probes) {
        tests(bench, canvas, sight);
    }
    let marks = Marks {
        boxes: sight
            .view
            .actors
            .iter()
            .map(|actor| rect(actor.rect))
            .collect(),
        speeds: speeds(bench, sight).unwrap_or_default(),
        probes: sight.trace.probes(sight.moment.step),
    };
    marks.draw(canvas, show);
    let game = sight.play.game();
    let chosen = path::follow(game, &state.browsed).and_then(|value| box_of(game.machine(), value));
    if let Some(chosen) = chosen.filter(|_| state.tab == Tab::Values && bench.run.layout().sliders)
    {
        canvas.outline(&rect(chosen), colours.accent);
        canvas.label(&rect(chosen), &state.browsed, colours.accent);
    }
    out_of_sight(bench, canvas, sight);
}

/// Says where the player has gone, if he is drawn outside the window.
fn out_of_sight(bench: &BenchView, canvas: &Canvas, sight: &Sight) -> Option<()> {
    let name = bench.state.cast.player.as_ref()?;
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

/// The followed Actor's own vx and vy, or else how far it has just moved.
fn speeds(bench: &BenchView, sight: &Sight) -> Option<Vec<Speed>> {
    let game = sight.play.game();
    let owner = bench.state.followed.as_ref()?;
    let body = rect(box_of(game.machine(), path::follow(game, owner)?)?);
    let number = |name: &str| path::number(game, &format!("{owner}.{name}"));
    let before = sample(
        bench.run.playback().run(),
        bench.state.followed_place()?,
        sight.moment.frame.saturating_sub(1),
    );
    let speed = |(axis, series, [own, place, moved]): (usize, Series, [&'static str; 3])| {
        let measured = || Some((moved, number(place)? - before?[axis]));
        let (name, value) = number(own).map(|value| (own, value)).or_else(measured)?;
        Some(Speed {
            body,
            series,
            value,
            name,
        })
    };
    let axes = [
        (0, Series::Vx, ["vx", "x", "across"]),
        (1, Series::Vy, ["vy", "y", "down"]),
    ];
    Some(axes.into_iter().filter_map(speed).collect())
}

fn tests(bench: &BenchView, canvas: &Canvas, sight: &Sight) {
    let colours = canvas.colours;
    let step = sight.moment.step;
    let current = step.and_then(|step| sight.trace.test_at(step));
    let is_at_rest = step.is_none() && !bench.run.playback().is_playing();
    let hits = sight
        .trace
        .tests
        .iter()
        .filter(|test| is_at_rest && test.hit);
    for test in current.into_iter().chain(hits).take(MOST_TESTS) {
        let is_decided = step.is_none_or(|step| step >= *test.steps.end());
        let colour = match (is_decided, test.hit) {
            (false, _) => colours.accent,
            (true, true) => colours.good,
            (true, false) => colours.bad,
        };
        match test.shape {
            // By the end of the frame they may have been pushed apart, and it is where they were that was tested.
            TestShape::Boxes(a, b) => [a, b]
                .into_iter()
                .for_each(|sides| canvas.outline(&rect(sides), colour)),
            TestShape::Point(point) if step.is_some() => {
                canvas
                    .painter
                    .circle_stroke(canvas.pos(point), 14.0, (5.0, colours.paper));
                canvas
                    .painter
                    .circle_stroke(canvas.pos(point), 14.0, (2.5, colour));
            }
            TestShape::Point(_) => {}
        }
    }
}
