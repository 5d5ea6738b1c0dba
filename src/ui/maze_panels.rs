//! Beside the dungeon: its map as text, and the A* controls.

use egui::{Align2, FontId, Rect, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::theme::palette;
use super::widgets::{choice, icon, marked, named, strong};
use super::{App, icons};
use crate::listing::notes;
use crate::sim::astar::Search;
use crate::sim::dungeon::Dungeon;
use crate::sim::grid::{Cell, FOUNTAIN, Map, Maze};
use crate::sim::{Detail, Game};
use crate::timeline::Moment;

#[derive(Default)]
pub struct State {
    /// The map's text while it is being typed, and what is wrong with it.
    typed: Option<(String, Option<String>)>,
    pub expansions: usize,
}

/// From the player to the fountain, or to the last floor cell if there is none.
pub fn search(game: &Dungeon, expansions: usize) -> Search {
    let fountain = game
        .map
        .cells()
        .find(|&cell| game.map.get(cell) == Some(FOUNTAIN));
    let goal = fountain.or_else(|| {
        game.map
            .cells()
            .filter(|&cell| game.map.is_floor(cell))
            .last()
    });
    Search::run(&game.map, game.cell, goal.unwrap_or(game.cell), expansions)
}

/// The cell that this key press wanted, and the cell that Python really read.
pub fn look(lines: &[Moment], game: &Dungeon) -> Option<(Cell, Cell)> {
    lines.iter().find_map(|moment| match moment.report.detail {
        Detail::Look {
            wanted,
            row,
            column,
            ..
        } => Some((wanted, game.map.python_cell(row, column))),
        _ => None,
    })
}

impl App {
    /// Goes on from where he stands, with a new map.
    pub fn set_map(&mut self, map: Map) {
        let (mut setup, Game::Dungeon(game)) = (self.deck.setup(), self.deck.game()) else {
            return;
        };
        let inside = [
            game.cell[0].clamp(0, map.width() - 1),
            game.cell[1].clamp(0, map.height() - 1),
        ];
        (setup.start, setup.maze) = (inside.map(f64::from), Some(Maze { map }));
        self.deck.restart(setup);
    }
}

pub fn text(app: &mut App, ui: &mut Ui) {
    let Game::Dungeon(game) = app.deck.game().clone() else {
        return;
    };
    let Some(Maze { map }) = &game.setup.maze else {
        return;
    };
    let (lines, colours) = (app.deck.lines_so_far(), palette(ui));
    let read = look(lines, &game).map(|(_, read)| read);
    let look_up = lines
        .iter()
        .find(|moment| matches!(moment.report.detail, Detail::Look { .. }));
    let verdict = look_up
        .and_then(|moment| notes::of(moment, &moment.game))
        .map(|note| note.long);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        let editable = app
            .lesson()
            .is_none_or(|guide| guide.step.demo.until.is_none());
        if editable && choice(ui, app.view.maze.typed.is_some(), "Edit").clicked() {
            app.view.maze.typed = app
                .view
                .maze
                .typed
                .is_none()
                .then(|| (map.lines().join("\n"), None));
        }
        ui.add(egui::Label::new(verdict.unwrap_or("game.level".into())).wrap());
    });
    if let Some((mut text, mut mistake)) = app.view.maze.typed.take() {
        mistake
            .iter()
            .for_each(|mistake| marked(ui, icons::WARNING, colours.bad, mistake));
        let entry = TextEdit::multiline(&mut text)
            .font(egui::TextStyle::Monospace)
            .char_limit(4000)
            .desired_width(f32::INFINITY);
        let response = ScrollArea::vertical()
            .id_salt("map")
            .show(ui, |ui| {
                named(
                    ui.push_id("text", |ui| ui.add(entry.id(egui::Id::unique("map text"))))
                        .inner,
                    "Map text",
                )
            })
            .inner;
        if response.changed() {
            mistake = Map::parse(&text).map(|map| app.set_map(map)).err();
        } else if !response.has_focus() && mistake.is_none() {
            text = map.lines().join("\n");
        }
        app.view.maze.typed = Some((text, mistake));
        return;
    }
    let (area, map) = (ui.available_rect_before_wrap(), &game.map);
    let pitch = (area.size() / vec2(map.width() as f32 + 1.0, map.height() as f32 + 1.0))
        .min(Vec2::splat(40.0))
        .max(Vec2::splat(1.0));
    let pitch = vec2(pitch.x.min(pitch.y * 1.3), pitch.y.min(pitch.x * 1.3));
    let corner =
        area.center() - pitch * vec2(map.width() as f32 - 1.0, map.height() as f32 - 1.0) / 2.0;
    let place =
        |[x, y]: Cell| Rect::from_min_size(corner + pitch * vec2(x as f32, y as f32), pitch);
    let write = |cell, text: String, scale: f32, colour| {
        let size = (pitch.min_elem() * scale).round().max(4.0);
        ui.painter().text(
            place(cell).center(),
            Align2::CENTER_CENTER,
            text,
            FontId::monospace(size),
            colour,
        );
    };
    if let Some([x, y]) = read {
        let row = place([-1, y]).union(place([map.width() - 1, y]));
        let column = place([x, -1]).union(place([x, map.height() - 1]));
        [row, column]
            .into_iter()
            .for_each(|stripe| _ = ui.painter().rect_filled(stripe, 4, colours.tint));
        ui.painter().rect(
            place([x, y]),
            4,
            colours.marker,
            (2.0, colours.ink),
            egui::StrokeKind::Middle,
        );
    }
    (0..map.width()).for_each(|x| write([x, -1], x.to_string(), 0.7, colours.accent));
    (0..map.height()).for_each(|y| write([-1, y], y.to_string(), 0.7, colours.accent));
    map.cells()
        .for_each(|cell| write(cell, map.get(cell).into_iter().collect(), 0.9, colours.ink));
    ui.painter().circle_stroke(
        place(game.cell).center(),
        pitch.min_elem() * 0.45,
        (2.0, colours.bad),
    );
}

pub fn astar(app: &mut App, ui: &mut Ui) {
    let Game::Dungeon(game) = app.deck.game() else {
        return;
    };
    let (now, total) = (
        search(game, app.view.maze.expansions),
        search(game, usize::MAX).expansions,
    );
    let expansions = &mut app.view.maze.expansions;
    ui.horizontal(|ui| {
        if icon(ui, icons::RESTART, "Start the search again", true) {
            *expansions = 0;
        }
        if icon(ui, icons::BACK, "One cell back", now.expansions > 0) {
            *expansions = now.expansions - 1;
        }
        if icon(
            ui,
            &format!("{} cell", icons::ON),
            "Try the next cell",
            now.expansions < total,
        ) {
            *expansions += 1;
        }
        if icon(
            ui,
            icons::EVENT_ON,
            "Finish the search",
            now.expansions < total,
        ) {
            *expansions = usize::MAX;
        }
    });
    let frontier = now.nodes.values().filter(|node| !node.visited).count();
    ui.label(strong(match now.current.map(|cell| now.nodes[&cell]) {
        Some(node) if now.found() => format!("Found: {} steps", node.g),
        _ if frontier == 0 => "There is no route.".into(),
        Some(node) => format!("g {} + h {} = f {}", node.g, node.h, node.f()),
        None => "A* starts where he stands.".into(),
    }));
    ui.label(format!(
        "Visited (shaded): {}\nFrontier (framed): {frontier}",
        now.expansions
    ));
    ui.weak("Each cell shows f, with g+h under it. Click cells to paint walls.");
}
