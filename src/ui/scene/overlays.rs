//! The switchable marks on the platformer. They read the step's reports, and work nothing out again.

use egui::{Align2, Color32, Stroke, vec2};

use super::leap::leap;
use super::marks::{Marks, Speed};
use super::quest::{parts, rings};
use super::{Canvas, RunView, actors};
use crate::ui::widgets::remembering;
use base::numbers::tidy;
use course::level::patrol::{self, Patrol};
use course::sim::{Detail, Feature, HEIGHT, Platformer, Rect, Series, Setup, WIDTH};
use course::stage::Overlay;
use course::timeline::LineRun;

const TRAIL_EVERY: usize = 5;
const TRAIL_FRAMES: usize = 70;

/// The patrol ranges, measured again only when the setup changes.
pub fn patrols(ui: &egui::Ui, game: &Platformer) -> Vec<Patrol> {
    let setup = Setup {
        level: game.world.level.clone(),
        ..game.setup()
    };
    remembering(ui, "patrols", |kept: &mut Option<(Setup, Vec<Patrol>)>| {
        kept.take_if(|(measured, _)| *measured != setup);
        kept.get_or_insert_with(|| (setup.clone(), patrol::measure(&setup)))
            .1
            .clone()
    })
}

pub fn ranges(canvas: &Canvas, patrols: &[Patrol]) {
    /// One that shivers has no range to show.
    const LEAST: f64 = 8.0;
    for (index, patrol) in patrols.iter().enumerate() {
        let is_the_same = |other: &Patrol| {
            other.feet == patrol.feet
                && (other.left - patrol.left).abs() < LEAST
                && (other.right - patrol.right).abs() < LEAST
        };
        if patrol.length() < LEAST || patrols[..index].iter().any(is_the_same) {
            continue;
        }
        let [left, right] =
            [patrol.left, patrol.right].map(|x| canvas.pos([x, patrol.feet + 15.0]));
        let middle = left.lerp(right, 0.5);
        [left, right]
            .into_iter()
            .for_each(|end| canvas.arrow([middle, end], canvas.colours.y));
        let (lift, align) = if right.x - left.x < 100.0 {
            (10.0, Align2::CENTER_TOP)
        } else {
            (0.0, Align2::CENTER_CENTER)
        };
        canvas.tag(
            middle + vec2(0.0, lift),
            align,
            &format!("{} px", tidy(patrol.length())),
            canvas.colours.y,
        );
    }
}

pub fn grid(canvas: &Canvas) {
    let stroke = Stroke::new(1.0, Color32::from_white_alpha(110));
    let ink = Color32::from_rgb(4, 10, 24);
    let every = if canvas.scale < 0.45 { 200 } else { 100 };
    // In a close-up the numbers keep to the picture's edges.
    let write = |point, value: f64| {
        let at = canvas.pos(point).max(canvas.area.min);
        canvas.scale_number(at + vec2(3.0, 1.0), &tidy(value), ink)
    };
    let [left, top] = canvas.point(canvas.area.min);
    for x in (0..WIDTH as usize).step_by(every).map(|x| x as f64) {
        canvas
            .painter
            .line_segment([canvas.pos([x, 0.0]), canvas.pos([x, HEIGHT])], stroke);
        if x >= left - 1.0 {
            write([x, 0.0], x);
        }
    }
    for y in (every..HEIGHT as usize).step_by(every).map(|y| y as f64) {
        canvas
            .painter
            .line_segment([canvas.pos([0.0, y]), canvas.pos([WIDTH, y])], stroke);
        if y >= top {
            write([0.0, y], y);
        }
    }
}

pub fn behind(canvas: &Canvas, view: &RunView, game: &Platformer) {
    if view.show.contains(Overlay::Grid) {
        grid(canvas);
    }
    if view.show.contains(Overlay::Trail) {
        // By gravity alone, so that two runs with different caps can be compared gap for gap.
        let every = if game.tuning.gravity > 5.0 {
            1
        } else {
            TRAIL_EVERY
        };
        view.run.walk(
            view.frame.saturating_sub(TRAIL_FRAMES)..=view.frame,
            |frame, past| {
                if let Some(past) = past
                    .scene()
                    .platformer()
                    .filter(|_| frame % every == 0 && frame < view.frame)
                {
                    actors::player(
                        canvas,
                        past,
                        &past.player,
                        0.42 - 0.25 * (view.frame - frame) as f32 / TRAIL_FRAMES as f32,
                    );
                }
            },
        );
    }
}

fn marks_of(view: &RunView, game: &Platformer) -> Marks {
    let player = &game.player;
    let monsters = game.monsters.iter();
    let things = game.things().map(|(_, thing)| thing.rect());
    let speed = |body, series, value, name| Speed {
        body,
        series,
        value,
        name,
    };
    let own = [
        speed(player.body, Series::Vy, player.vy, "vy"),
        speed(player.body, Series::Vx, player.vx, "vx"),
    ];
    let walkers = monsters.clone().filter(|_| game.has(Feature::Patrol));
    let probe = |line: &LineRun| match line.detail {
        Detail::Probe { point, hit } => Some((point, hit.is_some())),
        _ => None,
    };
    Marks {
        boxes: monsters
            .map(|monster| monster.body)
            .chain(things)
            .chain([player.body])
            .collect(),
        speeds: own
            .into_iter()
            .chain(walkers.map(|monster| speed(monster.body, Series::Vx, monster.vx, "")))
            .collect(),
        probes: view.lines.iter().filter_map(probe).collect(),
    }
}

pub fn in_front(canvas: &Canvas, view: &RunView, game: &Platformer) {
    let on = |overlay| view.show.contains(overlay);
    let colours = canvas.colours;
    let player = &game.player;
    if on(Overlay::Boxes) {
        let thin = (1.0, Color32::from_black_alpha(200));
        game.tiles().iter().for_each(|tile| {
            _ = canvas
                .painter
                .rect_stroke(canvas.rect(tile), 0, thin, egui::StrokeKind::Inside)
        });
    }
    if on(Overlay::Rings) && game.has(Feature::Think) {
        rings(canvas, game);
    }
    if on(Overlay::Leap) {
        leap(canvas, view);
    }
    marks_of(view, game).draw(canvas, view.show);
    for line in view.lines.iter().filter(|_| on(Overlay::Repair)) {
        if let Detail::Repaired { from, to, tile } = line.detail {
            repair(canvas, &from, &to, &tile);
        }
    }
    if on(Overlay::Lamp) {
        let (text, colour) = if player.on_ground {
            ("● on_ground", colours.good)
        } else {
            ("○ in the air", colours.soft)
        };
        canvas.label(&player.body, text, colour);
    }
    if on(Overlay::Parts) {
        parts(canvas, game);
    }
}

pub fn shared_part(a: &Rect, b: &Rect) -> Rect {
    let left = a.left.max(b.left);
    let top = a.top.max(b.top);
    Rect::from_topleft(
        [left, top],
        a.right().min(b.right()) - left,
        a.bottom().min(b.bottom()) - top,
    )
}

pub fn repair(canvas: &Canvas, from: &Rect, to: &Rect, tile: &Rect) {
    canvas.fill(
        &shared_part(from, tile),
        canvas.colours.bad.gamma_multiply(0.55),
    );
    canvas.outline(from, canvas.colours.bad);
    canvas.outline(to, canvas.colours.good);
    let start = shared_part(from, tile).centre();
    let start = if from.top == to.top {
        start
    } else {
        [
            start[0],
            if to.top < from.top {
                from.bottom()
            } else {
                from.top
            },
        ]
    };
    let end = [start[0] + to.left - from.left, start[1] + to.top - from.top];
    canvas.arrow(
        [start, end].map(|point| canvas.pos(point)),
        canvas.colours.good,
    );
}
