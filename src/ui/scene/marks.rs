//! Boxes, arrows and probe dots, drawn the same over any game.

use base::numbers::tidy;
use course::sim::{Point, Rect, Series};
use course::stage::{Overlay, Overlays};
use egui::{Align2, Pos2, Shape, Stroke, vec2};

use super::Canvas;
use crate::ui::theme::Palette;

/// An arrow shows where this many frames at this speed would take him.
const ARROW_FRAMES: f64 = 6.0;
/// Of each kind. A pupil's program can have thousands.
const MOST_MARKS: usize = 300;

pub struct Speed {
    pub body: Rect,
    /// Vx or Vy.
    pub series: Series,
    pub value: f64,
    /// With none, the arrow has no words.
    pub name: &'static str,
}

/// What a game has to show at one moment.
#[derive(Default)]
pub struct Marks {
    pub boxes: Vec<Rect>,
    pub speeds: Vec<Speed>,
    /// Each with whether it found something.
    pub probes: Vec<(Point, bool)>,
}

impl Marks {
    /// Those that are switched on.
    pub fn draw(&self, canvas: &Canvas, show: Overlays) {
        let most = |overlay| {
            if show.contains(overlay) {
                MOST_MARKS
            } else {
                0
            }
        };
        for body in self.boxes.iter().take(most(Overlay::Boxes)) {
            canvas.outline(body, canvas.colours.ink);
        }
        for &(point, found) in self.probes.iter().take(most(Overlay::Probes)) {
            probe_dot(canvas, point, found);
        }
        for speed in self.speeds.iter().take(most(Overlay::Arrows)) {
            arrow(canvas, speed);
        }
    }
}

/// A filled dot for floor, and a crossed ring for none.
pub fn probe_sign(at: Pos2, radius: f32, found: bool, colours: &Palette) -> Vec<Shape> {
    let mut shapes = vec![Shape::circle_filled(at, radius + 2.0, colours.paper)];
    if found {
        shapes.push(Shape::circle_filled(at, radius, colours.good));
    } else {
        let stroke = Stroke::new(2.2, colours.bad);
        let reach = radius * 0.7;
        shapes.push(Shape::circle_stroke(at, radius - 0.5, stroke));
        shapes.extend(
            [reach, -reach].map(|dy| {
                Shape::line_segment([at - vec2(reach, dy), at + vec2(reach, dy)], stroke)
            }),
        );
    }
    shapes
}

pub fn probe_dot(canvas: &Canvas, point: Point, found: bool) {
    let at = canvas.pos(point);
    let radius = (3.0 * canvas.scale).clamp(5.5, 9.0);
    canvas.keep_clear(egui::Rect::from_pos(at).expand(radius));
    canvas
        .painter
        .extend(probe_sign(at, radius, found, canvas.colours));
}

pub fn probe_key(canvas: &Canvas) {
    canvas.key([(true, "floor"), (false, "no floor")], |found, at| {
        probe_sign(at, 5.0, found, canvas.colours)
    });
}

fn arrow(
    canvas: &Canvas,
    Speed {
        body,
        series,
        value,
        name,
    }: &Speed,
) {
    let [vx, vy] = if *series == Series::Vx {
        [*value, 0.0]
    } else {
        [0.0, *value]
    };
    let colour = canvas.colours.series(*series);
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
