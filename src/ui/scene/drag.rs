//! Dragging in the picture: a new start for the player or a skeleton, and painting the dungeon.

use egui::{CursorIcon, Response};

use super::Canvas;
use crate::ui::controls::Commands;
use crate::ui::keys;
use crate::ui::widgets::remembering;
use app::{Command, Showing};
use course::level::Draft;
use course::sim::dungeon::Dungeon;
use course::sim::grid::{CELL, FLOOR, FOUNTAIN, WALL};
use course::sim::{Feature, HEIGHT, MONSTER_H, Platformer, Point, Rect, WIDTH};
use course::timeline::Scene;

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    /// A skeleton, or with none the player.
    Actor(Option<usize>),
    Paint(char),
}

fn actor_at(game: &Platformer, point: Point) -> Option<Option<usize>> {
    let near = |body: &Rect| body.gap_to(&Rect::from_topleft(point, 0.0, 0.0)) < 12.0;
    let monster = || {
        game.monsters
            .iter()
            .position(|monster| near(&monster.body))
            .map(Some)
    };
    near(&game.player.body).then_some(None).or_else(monster)
}

pub fn handle(showing: &Showing, out: &mut Commands, canvas: &Canvas, response: &Response) {
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let point = pointer.map(|pos| canvas.point(pos));
    let game = showing.playback().game();
    if game.reads_pointer() {
        return keys::point_at(response, out, point);
    }
    remembering(&response.ctx, "drag", |drag: &mut Option<Drag>| {
        let pressed = response.is_pointer_button_down_on()
            && response.ctx.input(|input| input.pointer.any_pressed());
        match (game.scene(), point.filter(|_| showing.allows_dragging)) {
            (_, None) | (Scene::Program(_), _) => {}
            (Scene::Platformer(game), Some(point)) => {
                if let Some(who) = actor_at(game, point) {
                    response.ctx.set_cursor_icon(CursorIcon::Grab);
                    if pressed {
                        *drag = Some(Drag::Actor(who));
                        out.push(Command::Watch(
                            who.or(showing.view().watch.filter(|_| game.has(Feature::Think))),
                        ));
                    }
                }
                if let Some(Drag::Actor(who)) = drag.filter(|_| response.dragged()) {
                    out.extend(move_actor(showing, game, who, response, point));
                }
            }
            (Scene::Dungeon(game), Some(point)) => {
                let begins = pressed || response.clicked() && drag.is_none();
                out.extend(paint(showing, game, drag, response, point, begins));
            }
        }
        drag.take_if(|_| !response.is_pointer_button_down_on());
    });
}

fn move_actor(
    showing: &Showing,
    game: &Platformer,
    who: Option<usize>,
    response: &Response,
    [x, y]: Point,
) -> Option<Command> {
    let x = x.clamp(0.0, WIDTH).round();
    let y = y.clamp(0.0, HEIGHT).round();
    match who {
        // Enemies that decide must see him move, so here he is carried and time goes on.
        None if game.has(Feature::Think) => Some(Command::Carry([x, y])),
        None => Some(Command::MoveStart([x, y])),
        Some(_) if game.quest.second => None,
        Some(m) => {
            let feet = [x, (y + MONSTER_H / 2.0).round()];
            let is_free = response.ctx.input(|input| input.modifiers.shift);
            Some(Command::MoveSkeleton(
                m,
                if is_free {
                    feet
                } else {
                    Draft::of(showing.setup()).snapped(feet)
                },
            ))
        }
    }
}

fn paint(
    showing: &Showing,
    game: &Dungeon,
    drag: &mut Option<Drag>,
    response: &Response,
    point: Point,
    begins: bool,
) -> Option<Command> {
    let cell = point.map(|along| (along / CELL).floor() as i32);
    let mut map = showing.setup().maze.as_ref()?.map.clone();
    let symbol = map.get(cell)?;
    if begins {
        let is_fountain = response
            .ctx
            .input(|input| input.pointer.secondary_down() || input.modifiers.shift);
        let brush = if is_fountain { FOUNTAIN } else { WALL };
        let paint = Drag::Paint(if symbol == brush { FLOOR } else { brush });
        *drag = Some(if cell == game.cell {
            Drag::Actor(None)
        } else {
            paint
        });
    }
    match drag.filter(|_| cell != game.cell)? {
        Drag::Paint(brush) if brush != symbol => {
            map.paint(cell, brush);
            Some(Command::PaintMap(map))
        }
        Drag::Actor(_) if symbol == FLOOR => Some(Command::MoveStart(cell.map(f64::from))),
        _ => None,
    }
}
