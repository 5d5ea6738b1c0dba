//! On-screen game buttons, for touch screens and whiteboards. Several can be held at once.

use std::collections::BTreeMap;

use egui::{Align2, Event, FontId, Pos2, Rect, Sense, TouchPhase, Ui, vec2};

use crate::ui::controls::Commands;
use crate::ui::theme::palette;
use crate::ui::widgets::{fitting, remembering, surface};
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

/// A key, what is on its button, the button's name, and its place.
type Pad = (Key, String, String, Rect);

/// The course's own.
pub fn buttons(showing: &Showing, ui: &mut Ui, out: &mut Commands, area: Rect) {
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
    let is_on = showing.settings().touch_buttons;
    let pads = layout
        .into_iter()
        .filter(|_| is_on)
        .map(|(key, glyph, name, place)| (key, glyph.into(), name.into(), place));
    if hold(pads.collect(), ui, out) && !is_on {
        out.push(Command::ToggleTouchButtons);
    }
}

/// For a pupil's game: its arrows at the left, and its other keys at the right. Typing puts them away, until a touch.
pub fn for_keys(keys: Keys, ui: &mut Ui, out: &mut Commands, area: Rect) {
    const ARROWS: [(Key, &str, [f32; 2]); 4] = [
        (Key::Left, icons::BACK, [0.7, 1.7]),
        (Key::Right, icons::ON, [2.7, 1.7]),
        (Key::Up, icons::UP, [1.7, 2.7]),
        (Key::Down, icons::DOWN, [1.7, 0.7]),
    ];
    const LETTERS: [Key; 4] = [Key::A, Key::D, Key::W, Key::S];
    let side = (area.size().min_elem() / 7.0).clamp(36.0, 76.0);
    let spot = |corner: Pos2, [across, up]: [f32; 2]| {
        Rect::from_center_size(corner + vec2(across, -up) * side, vec2(side, side))
    };
    let name = |key: Key| key.to_string().replace("num", "").to_uppercase();
    let walks_on_letters = keys.is_disjoint(Key::ARROWS) && keys.is_superset(Key::A | Key::D);
    let arrows = ARROWS
        .into_iter()
        .zip(LETTERS)
        .map(|((arrow, glyph, at), letter)| {
            (if walks_on_letters { letter } else { arrow }, glyph, at)
        });
    let arrows = arrows.filter(|(key, ..)| keys.contains(*key));
    let mut pads = Vec::from_iter(
        arrows.map(|(key, glyph, at)| (key, glyph.into(), name(key), spot(area.left_bottom(), at))),
    );
    let mut others = Vec::from_iter(
        keys.iter()
            .filter(|key| pads.iter().all(|(own, ..)| own != key)),
    );
    others.sort_by_key(|key| ![Key::Space, Key::Enter].contains(key));
    let across = ((area.width() / side - 3.6) / 1.1).clamp(1.0, 4.0) as usize;
    let place = |index: usize| {
        spot(
            area.right_bottom(),
            [
                -0.7 - 1.1 * (index % across) as f32,
                0.7 + 1.1 * (index / across) as f32,
            ],
        )
    };
    pads.extend(
        others
            .into_iter()
            .enumerate()
            .map(|(index, key)| (key, name(key), name(key), place(index))),
    );
    let has_keyboard = remembering(ui, "has a keyboard", |has: &mut bool| {
        *has = ui.input(|input| !input.keys_down.is_empty())
            || *has && !ui.input(|input| input.any_touches());
        *has
    });
    hold(if has_keyboard { Vec::new() } else { pads }, ui, out);
}

/// True at the first touch that there has been.
fn hold(pads: Vec<Pad>, ui: &mut Ui, out: &mut Commands) -> bool {
    let id = egui::Id::unique("fingers");
    let mut fingers: Fingers = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let had_seen = fingers.seen;
    let mut tapped = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        let Event::Touch { id, phase, pos, .. } = event else {
            continue;
        };
        fingers.seen = true;
        tapped.extend((phase == TouchPhase::Start).then_some(pos));
        match phase {
            TouchPhase::Start | TouchPhase::Move => fingers.at.insert(id.0, pos),
            TouchPhase::End | TouchPhase::Cancel => fingers.at.remove(&id.0),
        };
    }
    let before = std::mem::take(&mut fingers.held);
    let colours = palette(ui);
    for (key, glyph, name, place) in pads {
        let response = surface(ui, place, &name, Sense::CLICK | Sense::DRAG);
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
        ui.painter().circle(
            place.center(),
            place.width() / 2.0,
            fill,
            (1.5, colours.ink),
        );
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            &glyph,
            fitting(
                ui,
                &glyph,
                FontId::proportional(24.0),
                place.width() - 8.0,
                8.0,
            ),
            colours.ink,
        );
    }
    keys::hold_by_touch(ui, fingers.held);
    let is_first = fingers.seen && !had_seen;
    ui.data_mut(|data| data.insert_temp(id, fingers));
    is_first
}
