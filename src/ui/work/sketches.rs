//! The pictures of things that are not a scene of the platformer.

use app::work::Content;
use base::prose::counted;
use course::feel::Table;
use course::learn::{Action, Examples};
use course::sim::grid::Map;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Rect, Ui, Vec2, pos2, vec2};

use crate::ui::icons;
use crate::ui::theme::{Palette, bold, palette};

const LINE: f32 = 22.0;

pub fn draw(content: &Content, ui: &Ui, frame: Rect) {
    let (painter, colours) = (&ui.painter_at(frame), palette(ui));
    let place = frame.shrink(10.0);
    match content {
        Content::Table(table) if !table.rows.is_empty() => rows(table, painter, colours, place),
        Content::Examples(examples) => moves(examples, painter, colours, place),
        Content::Class(class) => {
            let text = format!(
                "{}\n{}",
                counted(class.pupils.len(), "pupil"),
                counted(class.tasks.len(), "homework")
            );
            painter.text(
                place.center(),
                Align2::CENTER_CENTER,
                text,
                bold(22.0),
                colours.accent,
            );
        }
        Content::Moment(moment) => moment
            .setup()
            .maze
            .iter()
            .for_each(|maze| walls(&maze.map, painter, colours, place)),
        other => {
            let glyph = match other {
                Content::Game(_) => icons::CODE,
                Content::Course(_) => icons::OUTLINE,
                _ => icons::SLIDERS,
            };
            painter.text(
                place.center(),
                Align2::CENTER_CENTER,
                glyph,
                FontId::proportional(48.0),
                colours.accent,
            );
        }
    }
}

fn rows(table: &Table, painter: &Painter, colours: &Palette, place: Rect) {
    for (index, row) in table
        .rows
        .iter()
        .take((place.height() / LINE) as usize)
        .enumerate()
    {
        let strip = Rect::from_min_size(
            place.min + vec2(0.0, LINE * index as f32),
            vec2(place.width(), LINE - 2.0),
        );
        painter.rect_filled(
            strip,
            3,
            if row.keep {
                colours.marker
            } else {
                colours.paper
            },
        );
        let text = format!(
            "{}{}  {}",
            if row.keep { "★ " } else { "" },
            row.label(),
            row.felt
        );
        line(
            painter,
            strip.shrink2(vec2(4.0, 0.0)),
            &text,
            FontId::proportional(13.0),
            colours.ink,
        );
    }
}

/// As much of the text as fits.
pub fn line(painter: &Painter, place: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(place.width());
    let galley = painter.layout_job(job);
    painter.galley(
        place.left_center() - vec2(0.0, galley.size().y / 2.0),
        galley,
        colour,
    );
}

/// A bar for each move.
fn moves(examples: &Examples, painter: &Painter, colours: &Palette, place: Rect) {
    let counts = Action::ALL.map(|action| {
        examples
            .iter()
            .filter(|example| example.action == action)
            .count()
    });
    let most = counts.into_iter().max().unwrap_or(0).max(1);
    let height = place.height() / counts.len() as f32;
    for (index, (action, count)) in Action::ALL.into_iter().zip(counts).enumerate() {
        let top = place.top() + height * index as f32;
        painter.text(
            pos2(place.left(), top),
            Align2::LEFT_TOP,
            format!("{action}  {count}"),
            bold(13.0),
            colours.ink,
        );
        let size = vec2(
            (place.width() * count as f32 / most as f32).max(2.0),
            (height - LINE - 4.0).max(2.0),
        );
        painter.rect_filled(
            Rect::from_min_size(pos2(place.left(), top + LINE - 4.0), size),
            3,
            colours.action(action),
        );
    }
}

fn walls(map: &Map, painter: &Painter, colours: &Palette, place: Rect) {
    let cells = vec2(map.width() as f32, map.height() as f32);
    let side = (place.size() / cells).min_elem();
    let corner = place.center() - cells * side / 2.0;
    for cell @ [x, y] in map.cells() {
        let square = Rect::from_min_size(
            corner + vec2(x as f32, y as f32) * side,
            Vec2::splat(side - 1.0),
        );
        painter.rect_filled(
            square,
            0,
            if map.is_floor(cell) {
                colours.paper
            } else {
                colours.soft
            },
        );
    }
}
