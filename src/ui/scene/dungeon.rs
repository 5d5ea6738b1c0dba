//! The dungeon's picture, with its look-up, A* and the ghosts' targets.

use egui::{Align2, Color32, FontId, vec2};

use super::{Canvas, RunView};
use crate::ui::maze_panels;
use crate::ui::theme::{LIGHT, bold};
use course::art::Sprite;
use course::sim::astar::AStar;
use course::sim::brain::Mood;
use course::sim::dungeon::Dungeon;
use course::sim::grid::{CELL, Cell, FLOOR, FOUNTAIN, WALL};
use course::sim::{Feature, PLAYER_H, PLAYER_W, Rect};
use course::stage::Overlay;

pub fn square([x, y]: Cell) -> Rect {
    Rect::from_topleft([f64::from(x) * CELL, f64::from(y) * CELL], CELL, CELL)
}

fn standing(cell: Cell, w: f64, h: f64) -> Rect {
    Rect::from_centre(square(cell).centre(), w, h)
}

pub fn map(canvas: &Canvas, game: &Dungeon) {
    let has = |feature| game.setup.has(feature);
    canvas
        .painter
        .rect_filled(canvas.area, 0, Color32::from_rgb(16, 18, 28));
    for cell in game.map.cells() {
        let sprite = match game.map.get(cell) {
            Some(WALL) if has(Feature::DrawWalls) => Sprite::Wall,
            Some(FOUNTAIN) if has(Feature::DrawWalls) => Sprite::Fountain,
            symbol if symbol == Some(FLOOR) || !has(Feature::DrawFloors) => Sprite::Floor,
            _ => continue,
        };
        canvas.sprite(sprite, &square(cell), false, 1.0);
    }
}

pub fn actors(canvas: &Canvas, game: &Dungeon, with_targets: bool) {
    if game.setup.has(Feature::Ghosts) {
        ghosts(canvas, game, with_targets);
    }
    let body = standing(game.cell, PLAYER_W, PLAYER_H);
    canvas.sprite(Sprite::Player, &body, game.faces_left, 1.0);
}

pub fn draw(canvas: &Canvas, view: &RunView, game: &Dungeon) {
    let colours = canvas.colours;
    map(canvas, game);
    if view.show.contains(Overlay::Astar) {
        astar(canvas, game, view.expansions);
    }
    actors(canvas, game, view.show.contains(Overlay::Targets));
    if let Some((wanted, read)) =
        maze_panels::look(view.lines, game).filter(|_| !view.show.contains(Overlay::Astar))
    {
        let allowed = game.map.is_floor(read) && view.game.fault().is_none();
        canvas.keep_clear(canvas.rect(&square(wanted)));
        canvas.outline(
            &square(wanted),
            if allowed { colours.good } else { colours.bad },
        );
        if !allowed {
            let inside = canvas.area.shrink(10.0);
            let spot = canvas
                .pos(square(wanted).centre())
                .max(inside.min)
                .min(inside.max);
            super::probe_dot(canvas, canvas.point(spot), false);
        }
        if read != wanted && game.map.get(read).is_some() && view.show.contains(Overlay::Text) {
            canvas.outline(&square(read), colours.warm);
            canvas.label(&square(read), "Python reads this", colours.warm);
        }
    }
    if game.map.get(game.cell).is_none() {
        let text = format!("off screen at x {}, y {}", game.cell[0], game.cell[1]);
        canvas.tag(
            canvas.rect(&square(game.cell)).left_center(),
            Align2::RIGHT_CENTER,
            &text,
            colours.ink,
        );
    }
}

fn ghosts(canvas: &Canvas, game: &Dungeon, targets: bool) {
    game.ghosts
        .pellet
        .inspect(|&cell| canvas.sprite(Sprite::Pellet, &standing(cell, 24.0, 24.0), false, 1.0));
    let looks = [
        (Sprite::Ghost, LIGHT.warm, 52.0),
        (Sprite::GhostTeal, LIGHT.vx, 38.0),
    ];
    for (ghost, (sprite, colour, side)) in game.ghosts.members.iter().zip(looks) {
        if targets && ghost.cell != ghost.target {
            canvas.outline(&standing(ghost.target, side, side), colour);
            canvas.arrow(
                [ghost.cell, ghost.target].map(|cell| canvas.pos(square(cell).centre())),
                colour,
            );
        }
        let sprite = if game.ghosts.mode == Mood::Frightened {
            Sprite::GhostScared
        } else {
            sprite
        };
        canvas.sprite(sprite, &standing(ghost.cell, 44.0, 46.0), false, 1.0);
    }
}

fn astar(canvas: &Canvas, game: &Dungeon, expansions: usize) {
    let search = AStar::of(game, expansions);
    let side = CELL as f32 * canvas.scale;
    for (&cell, node) in &search.nodes {
        let inner = standing(cell, CELL - 6.0, CELL - 6.0);
        canvas.fill(
            &inner,
            if node.visited {
                LIGHT.tint.gamma_multiply(0.85)
            } else {
                LIGHT.marker
            },
        );
        if !node.visited {
            canvas.outline(&inner, LIGHT.warm);
        }
    }
    let route: Vec<_> = search
        .route()
        .into_iter()
        .map(|cell| canvas.pos(square(cell).centre()))
        .collect();
    canvas.painter.line(
        route,
        (
            side * 0.16,
            Color32::from_rgba_unmultiplied(40, 200, 110, 170),
        ),
    );
    for (&cell, node) in search.nodes.iter().filter(|(cell, _)| **cell != game.cell) {
        let write = |dy: f32, text: String, font| {
            canvas.painter.text(
                canvas.pos(square(cell).centre()) + vec2(0.0, dy * side),
                Align2::CENTER_CENTER,
                text,
                font,
                LIGHT.ink,
            );
        };
        write(
            -0.16,
            node.f().to_string(),
            bold((side * 0.42).round().max(4.0)),
        );
        write(
            0.24,
            format!("{}+{}", node.g, node.h),
            FontId::proportional((side * 0.28).round().max(4.0)),
        );
    }
}
