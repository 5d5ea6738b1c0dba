//! The switchable marks on the platformer. They read the step's reports, and work nothing out again.

use egui::{Align2, Color32, Shape, Stroke, vec2};

use super::leap::leap;
use super::quest::{parts, rings};
use super::{Canvas, RunView, actors};
use crate::ui::widgets::remembering;
use base::numbers::tidy;
use course::level::patrol::{self, Patrol};
use course::sim::{Detail, Feature, HEIGHT, Platformer, Point, Rect, Setup, WIDTH};
use course::stage::Overlay;

const TRAIL_EVERY: usize = 5;
const TRAIL_FRAMES: usize = 70;
/// An arrow shows where this many frames at this speed would take him.
const ARROW_FRAMES: f64 = 6.0;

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
    for patrol in patrols {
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

/// A filled dot for floor, and a crossed ring for none.
pub fn probe_dot(canvas: &Canvas, point: Point, found: bool) {
    let at = canvas.pos(point);
    let radius = (3.0 * canvas.scale).clamp(5.5, 9.0);
    let colours = canvas.colours;
    canvas.keep_clear(egui::Rect::from_pos(at).expand(radius));
    canvas
        .painter
        .circle_filled(at, radius + 2.0, colours.paper);
    if found {
        canvas.painter.circle_filled(at, radius, colours.good);
    } else {
        let stroke = Stroke::new(2.2, colours.bad);
        let reach = radius * 0.7;
        canvas.painter.circle_stroke(at, radius - 0.5, stroke);
        canvas.painter.extend(
            [reach, -reach].map(|dy| {
                Shape::line_segment([at - vec2(reach, dy), at + vec2(reach, dy)], stroke)
            }),
        );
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
        let others = game
            .monsters
            .iter()
            .map(|monster| monster.body)
            .chain(game.things().map(|(_, thing)| thing.rect()));
        others
            .chain([player.body])
            .for_each(|body| canvas.outline(&body, colours.ink));
    }
    if on(Overlay::Rings) && game.has(Feature::Think) {
        rings(canvas, game);
    }
    if on(Overlay::Leap) {
        leap(canvas, view);
    }
    for line in view.lines {
        match line.detail {
            Detail::Probe { point, hit } if on(Overlay::Probes) => {
                probe_dot(canvas, point, hit.is_some())
            }
            Detail::Repaired { from, to, tile } if on(Overlay::Repair) => {
                repair(canvas, &from, &to, &tile)
            }
            _ => {}
        }
    }
    if on(Overlay::Arrows) {
        velocity(canvas, &player.body, [0.0, player.vy], "vy", colours.vy);
        velocity(canvas, &player.body, [player.vx, 0.0], "vx", colours.vx);
        for monster in game.monsters.iter().filter(|_| game.has(Feature::Patrol)) {
            velocity(canvas, &monster.body, [monster.vx, 0.0], "", colours.vx);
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

fn velocity(canvas: &Canvas, body: &Rect, [vx, vy]: Point, name: &str, colour: Color32) {
    if (vx, vy) == (0.0, 0.0) || !canvas.sees(body) {
        return;
    }
    let way = vec2(vx as f32, vy as f32).normalized();
    let from = canvas.pos(body.centre()) + way * canvas.rect(body).size() / 2.0;
    let to = from + way * (((vx + vy).abs() * ARROW_FRAMES).min(180.0) as f32 * canvas.scale + 6.0);
    canvas.arrow([from, to], colour);
    if !name.is_empty() {
        let (at, align) = if vx == 0.0 {
            (from.lerp(to, 0.6) + vec2(10.0, 0.0), Align2::LEFT_CENTER)
        } else {
            (
                to - vec2(0.0, 10.0),
                if vx > 0.0 {
                    Align2::LEFT_BOTTOM
                } else {
                    Align2::RIGHT_BOTTOM
                },
            )
        };
        canvas.tag(at, align, &format!("{name} {}", tidy(vx + vy)), colour);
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
