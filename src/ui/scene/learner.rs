//! What a skeleton that learns is sensing, and how the skeletons have done.

use egui::{Align2, Shape, Stroke, vec2};

use super::marks::probe_dot;
use super::{Canvas, RunView};
use app::Showing;
use base::prose::counted;
use course::learn::Sensor;
use course::sim::{Decision, Feature, Platformer};
use course::stage::Overlay;
use course::timeline::{LineRun, PatrolScore};

pub fn in_front(canvas: &Canvas, view: &RunView, game: &Platformer) {
    if game.world.setup.driven {
        return;
    }
    if view.show.contains(Overlay::Tally)
        && let Some(patrol) = PatrolScore::of(view.run, view.frame, view.game)
    {
        let colour = if patrol.is_faultless() {
            canvas.colours.ink
        } else {
            canvas.colours.bad
        };
        let text = format!("{}, {}", counted(patrol.turns, "turn"), patrol.faults());
        canvas.caption(Align2::CENTER_TOP, &text, colour);
    }
    if !game.has(Feature::Learn) {
        return;
    }
    for (m, monster) in game.monsters.iter().enumerate() {
        let decision = LineRun::decision(view.lines, m);
        let is_followed = m == view.watch.unwrap_or(0);
        if view.show.contains(Overlay::Probes) {
            probes(canvas, game, &decision, is_followed.then_some(m));
        }
        if let Some(action) = decision.action.filter(|_| is_followed) {
            canvas.label(
                &monster.body,
                &action.to_string(),
                canvas.colours.action(action),
            );
        }
    }
}

pub fn driven(canvas: &Canvas, showing: &Showing, game: &Platformer) {
    let Some(monster) = game.monsters.first().filter(|_| game.world.setup.driven) else {
        return;
    };
    if showing.view().show.contains(Overlay::Probes) {
        probes(canvas, game, &showing.decision(), Some(0));
    }
    let text = if showing.is_asking() {
        "What now?"
    } else {
        "you"
    };
    canvas.label(&monster.body, text, canvas.colours.accent);
}

/// Those of the sensors that are on. Only the `followed` skeleton gets lines to the player.
fn probes(canvas: &Canvas, game: &Platformer, decision: &Decision, followed: Option<usize>) {
    let colours = canvas.colours;
    let mut corner = followed.map(|m| canvas.pos(game.monsters[m].body.centre()));
    for &(sensor, point) in &decision.probes {
        let at = canvas.pos(point);
        let is_on = game.world.setup.teaching.sensors.contains(sensor);
        match sensor {
            Sensor::FloorAhead if is_on => probe_dot(canvas, point, decision.senses.has_floor()),
            Sensor::WallAhead if is_on => {
                // A square, filled when it finds a wall. It is lifted clear of the floor's dot.
                let side = (6.0 * canvas.scale).clamp(9.0, 14.0);
                let lift = (side + 6.0 - 17.0 * canvas.scale).max(0.0);
                let square = egui::Rect::from_center_size(at - vec2(0.0, lift), vec2(side, side));
                let fill = if decision.senses.has_wall() {
                    colours.y
                } else {
                    colours.paper
                };
                canvas
                    .painter
                    .rect_filled(square.expand(2.0), 2, colours.paper);
                canvas
                    .painter
                    .rect(square, 1, fill, (2.2, colours.y), egui::StrokeKind::Inside);
            }
            Sensor::FloorAhead | Sensor::WallAhead => {}
            Sensor::PlayerAhead | Sensor::PlayerAbove => {
                let Some(from) = corner.as_mut().map(|from| std::mem::replace(from, at)) else {
                    continue;
                };
                if is_on {
                    let stroke = Stroke::new(2.5, colours.paper);
                    canvas
                        .painter
                        .extend(Shape::dashed_line(&[from, at], stroke, 7.0, 5.0));
                    let text = format!("{sensor} {}", decision.senses.text(sensor));
                    canvas.tag(from.lerp(at, 0.5), Align2::CENTER_CENTER, &text, colours.vx);
                }
            }
        }
    }
}
