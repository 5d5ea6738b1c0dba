//! Beside the dungeon: its map as text, and the A* controls.

use egui::{Align2, FontId, Rect, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::controls::Commands;
use super::icons;
use super::theme::palette;
use super::widgets::{choice, icon, marked, named, strong};
use app::{Command, Showing};
use course::sim::Detail;
use course::sim::astar::AStar;
use course::sim::dungeon::Dungeon;
use course::sim::grid::Cell;
use course::timeline::LineRun;

/// The cell that this key press wanted, and the cell that Python really read.
pub fn look(lines: &[LineRun], game: &Dungeon) -> Option<(Cell, Cell)> {
    lines.iter().find_map(|line| match line.detail {
        Detail::Look {
            wanted,
            row,
            column,
            ..
        } => Some((wanted, game.map.python_cell(row, column))),
        _ => None,
    })
}

pub fn text(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let Some(game) = showing.playback().game().scene().dungeon() else {
        return;
    };
    let lines = showing.playback().lines_so_far();
    let look_up = lines
        .iter()
        .find(|line| matches!(line.detail, Detail::Look { .. }));
    let verdict = look_up
        .and_then(|line| line.note.as_ref())
        .map_or("game.level", |note| &note.long);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        let is_editable = showing
            .guide
            .is_none_or(|guide| guide.step.demo.until.is_none());
        if is_editable && choice(ui, showing.view().map_as_text, "Edit").clicked() {
            out.push(Command::ToggleMapText);
        }
        let size = (ui.available_width() / 15.0).clamp(12.0, 16.0).floor();
        ui.add(egui::Label::new(egui::RichText::new(verdict).size(size)).wrap());
    });
    if showing.view().map_as_text {
        editor(showing, ui, out);
    } else {
        symbols(ui, game, look(lines, game).map(|(_, read)| read));
    }
}

fn editor(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let typed = showing.typed_map();
    let kept = || {
        showing
            .setup()
            .maze
            .as_ref()
            .map(|maze| maze.map.lines().join("\n"))
            .unwrap_or_default()
    };
    let mut text = typed.map_or_else(kept, |typed| typed.text.clone());
    if let Some(mistake) = typed.and_then(|typed| typed.mistake.as_ref()) {
        marked(ui, icons::WARNING, palette(ui).bad, mistake);
    }
    let entry = TextEdit::multiline(&mut text)
        .font(egui::TextStyle::Monospace)
        .char_limit(4000)
        .desired_width(f32::INFINITY)
        .id(egui::Id::unique("map text"));
    let response = ScrollArea::vertical()
        .id_salt("map")
        .show(ui, |ui| named(ui.add(entry), "Map text"))
        .inner;
    if response.changed() {
        out.push(Command::TypeMap(text));
    }
}

/// The map's characters, with the row and column that Python has just read.
fn symbols(ui: &Ui, game: &Dungeon, read: Option<Cell>) {
    let colours = palette(ui);
    let area = ui.available_rect_before_wrap();
    let map = &game.map;
    // Python may have asked for the cell just past the last column or row.
    let [across, down] = read.unwrap_or_default();
    let cells = vec2(
        map.width().max(across + 1) as f32,
        map.height().max(down + 1) as f32,
    );
    let pitch = (area.size() / (cells + Vec2::splat(1.0)))
        .min(Vec2::splat(40.0))
        .max(Vec2::splat(1.0));
    let pitch = vec2(pitch.x.min(pitch.y * 1.3), pitch.y.min(pitch.x * 1.3));
    let corner = area.center() - pitch * (cells - Vec2::splat(1.0)) / 2.0;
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
    (0..map.width()).for_each(|x| write([x, -1], x.to_string(), 0.78, colours.accent));
    (0..map.height()).for_each(|y| write([-1, y], y.to_string(), 0.78, colours.accent));
    map.cells()
        .for_each(|cell| write(cell, map.get(cell).into_iter().collect(), 0.9, colours.ink));
    ui.painter().circle_stroke(
        place(game.cell).center(),
        pitch.min_elem() * 0.45,
        (2.0, colours.bad),
    );
}

pub fn astar(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let Some(game) = showing.playback().game().scene().dungeon() else {
        return;
    };
    if ui.available_width() < 200.0 {
        super::theme::set_text_size(ui, 13.0);
    }
    let now = AStar::of(game, showing.view().expansions);
    let has_more = now.expansions < AStar::of(game, usize::MAX).expansions;
    let buttons = [
        (icons::RESTART.into(), "Start the search again", true, 0),
        (
            icons::BACK.into(),
            "One cell back",
            now.expansions > 0,
            now.expansions.saturating_sub(1),
        ),
        (
            format!("{} cell", icons::ON),
            "Try the next cell",
            has_more,
            now.expansions + 1,
        ),
        (
            icons::EVENT_ON.into(),
            "Finish the search",
            has_more,
            usize::MAX,
        ),
    ];
    ui.horizontal(|ui| {
        for (glyph, name, enabled, expansions) in buttons {
            if icon(ui, &glyph, name, enabled) {
                out.push(Command::SetExpansions(expansions));
            }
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
