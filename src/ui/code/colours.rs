//! The colours of Python, wherever it is shown.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, TextFormat};
use python::tokens::{self, TokenKind};

use crate::ui::theme::Palette;

/// Stretches of a text's bytes, which together cover all of it.
pub type Inked = Vec<(Range<usize>, Color32)>;

pub fn inked(text: &str, colours: &Palette) -> Inked {
    let mut pieces = Inked::new();
    let mut done = 0;
    for token in tokens::of(text) {
        let colour = match (token.kind, token.text) {
            (TokenKind::Int | TokenKind::Float, _) => colours.warm,
            (TokenKind::String | TokenKind::FStringMiddle, _) => colours.good,
            (TokenKind::Comment, _) => colours.soft,
            (kind, _) if kind.is_keyword() => colours.accent,
            (_, "vy") => colours.vy,
            (_, "vx") => colours.vx,
            _ => continue,
        };
        pieces.extend([(done..token.start, colours.ink), (token.bytes(), colour)]);
        done = token.bytes().end;
    }
    pieces.push((done..text.len(), colours.ink));
    pieces
}

/// These bytes of the text, each piece in the format for its colour.
pub fn job(
    text: &str,
    inked: &Inked,
    bytes: Range<usize>,
    format: impl Fn(Color32) -> TextFormat,
) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (piece, colour) in inked {
        let shown = piece.start.max(bytes.start)..piece.end.min(bytes.end);
        if !shown.is_empty() {
            job.append(&text[shown], 0.0, format(*colour));
        }
    }
    if job.sections.is_empty() {
        job.append("", 0.0, format(Color32::PLACEHOLDER));
    }
    job
}

#[cfg(test)]
mod tests {
    use course::listing::Listing;
    use course::stage::Catalogue;

    use super::*;
    use crate::ui::theme::palette;

    #[test]
    fn colouring_keeps_every_character() {
        let colours = palette(&egui::Context::default());
        let listing = Listing::of(&Catalogue::built_in().stage("ai").unwrap().setup, true);
        let lines = listing.lines.iter().map(|line| line.text.clone());
        for text in lines.chain([listing.text(), "x = 'é\nif (:".into()]) {
            let job = job(&text, &inked(&text, colours), 0..text.len(), |_| {
                TextFormat::default()
            });
            assert_eq!(job.text, text);
        }
    }
}
