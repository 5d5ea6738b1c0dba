//! On-screen game buttons, for touch screens and whiteboards. Several can be held at once.

use std::collections::BTreeMap;

use egui::{Align2, Event, FontId, Pos2, Rect, Sense, TouchPhase, Ui, vec2};

use crate::ui::controls::Commands;
use crate::ui::theme::palette;
use crate::ui::widgets::surface;
use crate::ui::{icons, keys};
use app::{Command, Showing};
use base::input::{Key, Keys};

/// Where each finger is, and the keys that they held at the last repaint.
#[derive(Clone, Default)]
struct Fingers {
    at: BTreeMap<u64, Pos2>,
    held: Keys,
    seen: bool,
}

pub fn buttons(showing: &Showing, ui: &mut Ui, out: &mut Commands, area: Rect) {
    let id = egui::Id::unique("fingers");
    let mut fingers: Fingers = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut tapped = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        let Event::Touch { id, phase, pos, .. } = event else {
            continue;
        };
        if !std::mem::replace(&mut fingers.seen, true) && !showing.settings().touch_buttons {
            out.push(Command::ToggleTouchButtons);
        }
        tapped.extend((phase == TouchPhase::Start).then_some(pos));
        match phase {
            TouchPhase::Start | TouchPhase::Move => fingers.at.insert(id.0, pos),
            TouchPhase::End | TouchPhase::Cancel => fingers.at.remove(&id.0),
        };
    }
    let side = (area.width() / 9.0).clamp(30.0, 72.0);
    let spot = |corner: Pos2, across: f32| {
        Rect::from_center_size(corner + vec2(across * side, -side * 1.5), vec2(side, side))
    };
    let left = area.left_bottom();
    let right = area.right_bottom();
    let mut layout = vec![
        (Key::A, icons::BACK, "Left", spot(left, 0.7)),
        (Key::D, icons::ON, "Right", spot(left, 1.9)),
    ];
    if showing.playback().game().key_for(Key::Down).is_some() {
        layout.extend([
            (Key::W, icons::UP, "Up", spot(right, -1.9)),
            (Key::S, icons::DOWN, "Down", spot(right, -0.7)),
        ]);
    } else {
        layout.push((Key::Space, icons::UP, "Jump", spot(right, -0.7)));
    }
    let before = std::mem::take(&mut fingers.held);
    let colours = palette(ui);
    for (key, glyph, name, place) in layout
        .into_iter()
        .filter(|_| showing.settings().touch_buttons)
        .collect::<Vec<_>>()
    {
        let response = surface(ui, place, name, Sense::CLICK | Sense::DRAG);
        let touched = fingers
            .at
            .values()
            .chain(&tapped)
            .any(|&finger| place.contains(finger));
        let down = touched || response.is_pointer_button_down_on() || response.clicked();
        if down {
            fingers.held |= key;

            ui.request_repaint();
            if !before.contains(key) {
                out.push(Command::Press(key));
            }
        }
        let fill = if down {
            colours.tint
        } else {
            colours.paper.gamma_multiply(0.7)
        };
        ui.painter()
            .circle(place.center(), side / 2.0, fill, (1.5, colours.ink));
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            glyph,
            FontId::proportional(24.0),
            colours.ink,
        );
    }
    keys::hold_by_touch(ui, fingers.held);
    ui.data_mut(|data| data.insert_temp(id, fingers));
}
