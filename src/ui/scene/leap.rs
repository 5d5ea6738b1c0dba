//! The picture that explains tunnelling.

use egui::{Align2, vec2};

use super::{Canvas, RunView};
use base::numbers::tidy;
use course::art::Sprite;
use course::sim::{Detail, Rect, WIDTH};
use course::timeline::Event;

/// Both boxes of the step that tunnelled, or else of this step.
pub fn leap(canvas: &Canvas, view: &RunView) {
    let tunnelled = view
        .run
        .find_before(view.frame + 1, Event::Tunnelled.into())
        .filter(|frame| view.frame - frame < 120);
    for line in view.run.lines(tunnelled.unwrap_or(view.frame)) {
        let Detail::Fell { from, to, skipped } = line.detail else {
            continue;
        };
        let Some(tile) = skipped else {
            canvas.outline(&from, canvas.colours.soft);
            return canvas.outline(&to, canvas.colours.vy);
        };
        // The second box is below the window, so this is drawn as an inset that can show it.
        let side = (canvas.area.height() * 0.82).min(canvas.area.width() - 16.0);
        let left = if from.x() > WIDTH / 2.0 {
            canvas.area.left() + 8.0
        } else {
            canvas.area.right() - side - 8.0
        };
        let place = egui::Rect::from_min_size(
            egui::pos2(left, canvas.area.bottom() - side - 6.0),
            vec2(side, side),
        );
        let inset = canvas.inset(
            place,
            [from.x(), (from.top + to.bottom()) / 2.0],
            side / (to.bottom() - from.top + 24.0) as f32,
        );
        inset.painter.rect(
            place,
            8,
            canvas.colours.tint,
            (2.0, canvas.colours.ink),
            egui::StrokeKind::Inside,
        );
        inset.sprite(
            Sprite::Tile,
            &Rect {
                left: from.x() - tile.w / 2.0,
                ..tile
            },
            false,
            1.0,
        );
        for (body, word) in [(from, "before"), (to, "after")] {
            inset.sprite(Sprite::Player, &body, false, 1.0);
            inset.outline(&body, canvas.colours.ink);
            inset.tag(
                inset.pos([body.x() - tile.w / 2.0 - 14.0, body.y()]),
                Align2::RIGHT_CENTER,
                word,
                canvas.colours.ink,
            );
        }
        let x = from.x() + tile.w / 2.0 + 6.0;
        inset.arrow(
            [inset.pos([x, from.bottom()]), inset.pos([x, to.bottom()])],
            canvas.colours.vy,
        );
        inset.tag(
            inset.pos([x, from.bottom() - 2.0]) + vec2(-8.0, 0.0),
            Align2::LEFT_BOTTOM,
            &format!("{} px", tidy(to.top - from.top)),
            canvas.colours.vy,
        );
        let x = from.x() - tile.w / 2.0 - 6.0;
        let needed = view.game.setup().unwrap_or_default().tunnel_step();
        inset.arrow(
            [inset.pos([x, tile.top]), inset.pos([x, tile.top + needed])],
            canvas.colours.bad,
        );
        inset.tag(
            inset.pos([x - 4.0, tile.y()]),
            Align2::RIGHT_CENTER,
            &format!("takes\n{needed}"),
            canvas.colours.bad,
        );
        canvas.outline(&from, canvas.colours.vy);
    }
}
