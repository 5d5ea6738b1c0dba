//! Where each line is on the screen.

use std::ops::Range;

use egui::text::CCursor;
use egui::{Galley, Pos2, Rect};

/// No line wraps, so each is one row.
pub struct EditorPage<'a> {
    pub galley: &'a Galley,
    pub origin: Pos2,
    pub view: Rect,
    pub gutter: f32,
}

impl EditorPage<'_> {
    pub fn row(&self, line: usize) -> Option<Rect> {
        Some(
            self.galley
                .rows
                .get(line.checked_sub(1)?)?
                .rect()
                .translate(self.origin.to_vec2()),
        )
    }

    /// Of some bytes on one line.
    pub fn place_of(&self, bytes: Range<usize>) -> Rect {
        let text = self.galley.text();
        let [start, end] = [bytes.start, bytes.end].map(|byte| {
            let letters = text[..text.floor_char_boundary(byte)].chars().count();
            self.galley.pos_from_cursor(CCursor::new(letters))
        });
        start.union(end).translate(self.origin.to_vec2())
    }

    pub fn line_under(&self, pointer: Pos2) -> Option<usize> {
        (1..=self.galley.rows.len()).find(|&line| {
            self.row(line)
                .is_some_and(|row| row.y_range().contains(pointer.y))
        })
    }
}
