//! The four comparisons of an overlap test, with their numbers.

use egui::{Align2, FontId, Ui, vec2};

use super::icons;
use super::theme::{BODY, bold, palette};
use super::widgets::fitting;
use app::Showing;
use course::listing::notes;
use course::sim::{Detail, Rect, Stmt};

/// The two boxes of the current line's test: the hit, or else the nearest miss.
pub fn boxes(showing: &Showing) -> Option<(Rect, Rect)> {
    let line = showing.playback().current_line()?;
    let (Detail::Scan { body, hit, misses }, Some(game)) =
        (line.detail, showing.playback().game().scene().platformer())
    else {
        return None;
    };
    let tested: Vec<_> = match line.id.stmt()? {
        Stmt::HurtScan => game.monsters.iter().map(|monster| monster.body).collect(),
        Stmt::ThingScan => game.things().map(|(_, thing)| thing.rect()).collect(),
        _ => game.tiles()[game.tiles().len().saturating_sub(misses)..].to_vec(),
    };
    let nearest = || {
        tested
            .into_iter()
            .min_by(|a, b| body.gap_to(a).total_cmp(&body.gap_to(b)))
    };
    Some((body, hit.or_else(nearest)?))
}

pub fn show(showing: &Showing, ui: &mut Ui) {
    if let Some((a, b)) = boxes(showing) {
        comparisons(ui, &a, &b);
    }
}

pub fn comparisons(ui: &mut Ui, a: &Rect, b: &Rect) {
    let area = ui.max_rect();
    let colours = palette(ui);
    let rows = notes::comparisons(a, b);
    let misses: Vec<_> = rows
        .iter()
        .filter(|row| !row.holds)
        .map(|row| row.miss)
        .collect();
    let verdict = if misses.is_empty() {
        "All True: they overlap".into()
    } else {
        format!("a is {}", misses.join(", "))
    };
    let wide = area.width() > 370.0 || area.height() < 150.0;
    let pitch = (area.height() / if wide { 5.0 } else { 9.0 }).min(26.0);
    let size = BODY
        .min(pitch * 0.9)
        .min(area.width() / if wide { 22.0 } else { 11.0 });
    let mut at = area.min;
    let write =
        |at, text: &str, font, colour| ui.painter().text(at, Align2::LEFT_TOP, text, font, colour);
    for row in &rows {
        let (glyph, colour) = if row.holds {
            (icons::TICK, colours.good)
        } else {
            (icons::CROSS, colours.bad)
        };
        write(at, row.code, FontId::monospace(size), colours.ink);
        let beside = if wide {
            vec2(size * 10.4, 0.0)
        } else {
            vec2(size, pitch * 0.9)
        };
        write(
            at + beside,
            &format!("{glyph} {}", row.numbers),
            FontId::monospace(size),
            colour,
        );
        at.y += pitch * if wide { 1.0 } else { 2.0 };
    }
    write(
        at,
        &verdict,
        fitting(ui, &verdict, bold(size), area.width(), 9.0),
        if misses.is_empty() {
            colours.good
        } else {
            colours.ink
        },
    );
}
