//! Dragging in the picture: a new start for the player or a skeleton, and painting the dungeon.

use egui::{CursorIcon, Response};

use super::Canvas;
use crate::level::Draft;
use crate::sim::dungeon::Dungeon;
use crate::sim::grid::{CELL, FLOOR, FOUNTAIN, WALL};
use crate::sim::{Edit, Feature, Game, HEIGHT, MONSTER_H, Platformer, Point, Rect, WIDTH};
use crate::ui::App;
use crate::work::Mode;

#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    /// A skeleton, or with none the player, and whether the game was playing.
    Actor(Option<usize>, bool),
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

pub fn handle(app: &mut App, canvas: &Canvas, response: &Response) {
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let Some(point) = pointer
        .map(|pos| canvas.point(pos))
        .filter(|_| app.mode != Mode::Level)
    else {
        return;
    };
    let pressed = response.is_pointer_button_down_on()
        && response.ctx.input(|input| input.pointer.any_pressed());
    match app.deck.game().clone() {
        Game::Platformer(game) => platformer(app, &game, response, point, pressed),
        Game::Dungeon(game) => dungeon(
            app,
            &game,
            response,
            point,
            pressed || response.clicked() && app.view.drag.is_none(),
        ),
    }
    if !response.is_pointer_button_down_on()
        && let Some(Drag::Actor(_, true)) = app.view.drag.take()
    {
        app.deck.play();
    }
}

fn platformer(app: &mut App, game: &Platformer, response: &Response, [x, y]: Point, pressed: bool) {
    let under = actor_at(game, [x, y]);
    if under.is_some() {
        response.ctx.set_cursor_icon(CursorIcon::Grab);
    }
    if let Some(who) = under.filter(|_| pressed) {
        app.view.drag = Some(Drag::Actor(
            who,
            app.deck.is_playing() || app.deck.is_waiting(),
        ));
        app.watch(who.or(app.view.watch.filter(|_| game.has(Feature::Think))));
    }
    let Some(Drag::Actor(who, was_playing)) = app.view.drag.filter(|_| response.dragged()) else {
        return;
    };
    let ([x, y], mut setup) = (
        [x.clamp(0.0, WIDTH).round(), y.clamp(0.0, HEIGHT).round()],
        app.deck.setup(),
    );
    match who {
        // Enemies that decide must see him move, so here he is carried and time goes on.
        None if game.has(Feature::Think) => {
            app.deck.play();
            return app.change(Edit::Carry([x, y]));
        }
        None => setup.start = [x, y],
        Some(m) if !game.quest.second && m < setup.level.monsters.len() => {
            let (feet, free) = (
                [x, (y + MONSTER_H / 2.0).round()],
                response.ctx.input(|input| input.modifiers.shift),
            );
            setup.level.monsters[m].home = if free {
                feet
            } else {
                Draft::of(&setup).snapped(feet)
            };
        }
        Some(_) => return,
    }
    if was_playing {
        app.deck.restart(setup)
    } else {
        app.deck.change_setup(setup)
    }
    app.deck.seek(0);
}

fn dungeon(app: &mut App, game: &Dungeon, response: &Response, point: Point, pressed: bool) {
    let (cell, mut setup) = (
        point.map(|along| (along / CELL).floor() as i32),
        app.deck.setup(),
    );
    let Some((mut map, symbol)) = setup
        .maze
        .as_ref()
        .and_then(|maze| Some((maze.map.clone(), maze.map.get(cell)?)))
    else {
        return;
    };
    if pressed {
        let brush = if response
            .ctx
            .input(|input| input.pointer.secondary_down() || input.modifiers.shift)
        {
            FOUNTAIN
        } else {
            WALL
        };
        let paint = Drag::Paint(if symbol == brush { FLOOR } else { brush });
        app.view.drag = Some(if cell == game.cell {
            Drag::Actor(None, false)
        } else {
            paint
        });
    }
    match app.view.drag {
        Some(Drag::Paint(brush)) if brush != symbol && cell != game.cell => {
            map.paint(cell, brush);
            app.set_map(map);
        }
        Some(Drag::Actor(..)) if symbol == FLOOR && cell != game.cell => {
            setup.start = cell.map(f64::from);
            app.deck.restart(setup);
        }
        _ => {}
    }
}
