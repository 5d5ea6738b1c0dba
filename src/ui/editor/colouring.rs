//! The colours of the Python.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, TextFormat, Ui};

use crate::ui::theme::{Palette, palette};
use crate::ui::widgets::remembering;
use course::listing::colours::{self, Ink};

/// A longer line is not parsed for its colours.
const LONGEST_COLOURED: usize = 2000;

fn coloured(text: &str, font: &FontId, colours: &Palette) -> LayoutJob {
    let is_tame = text.lines().all(|line| line.len() < LONGEST_COLOURED);
    let pieces = if is_tame {
        colours::pieces(text)
    } else {
        vec![(text, Ink::Plain)]
    };
    let mut job = LayoutJob::default();
    for (piece, ink) in pieces.into_iter().filter(|(piece, _)| !piece.is_empty()) {
        let colour = match (ink, piece) {
            (Ink::Keyword, _) => colours.accent,
            (Ink::Number, _) => colours.warm,
            (Ink::Text, _) => colours.good,
            (_, "vy") => colours.vy,
            (_, "vx") => colours.vx,
            _ if piece.starts_with('#') => colours.soft,
            _ => colours.ink,
        };
        job.append(
            piece,
            0.0,
            TextFormat {
                line_height: Some((font.size * 1.4).round()),
                valign: Align::Center,
                ..TextFormat::simple(font.clone(), colour)
            },
        );
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(font.clone(), colours.ink));
    }
    job
}

/// The colours are worked out again only when the text changes.
pub fn lay_out(ui: &Ui, text: &str, font: &FontId) -> Arc<Galley> {
    let colours = palette(ui);
    let job = remembering(
        ui,
        "editor's colours",
        |kept: &mut Option<(LayoutJob, f32, Color32)>| {
            kept.take_if(|(job, size, ink)| {
                job.text != text || *size != font.size || *ink != colours.ink
            });
            kept.get_or_insert_with(|| (coloured(text, font, colours), font.size, colours.ink))
                .0
                .clone()
        },
    );
    ui.painter().layout_job(job)
}
