//! The feel map's picture, with the rows as dots. Dragging on it tunes.

use app::FeelCommand;
use egui::{
    Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, TextureOptions, Ui, pos2, vec2,
};
use strum::IntoEnumIterator;

use crate::ui::controls::Commands;
use crate::ui::sliders;
use crate::ui::theme::{LIGHT, bold, palette};
use crate::ui::widgets::{choice, remembering, surface};
use app::{Command, FeelView};
use base::numbers::tidy;
use base::prose::excerpt;
use course::feel::{FeelMap, Shade};
use course::sim::Tuning;

/// Each band of shade ends at one of these jump lengths.
const BANDS: [f64; 5] = [60.0, 120.0, 240.0, 480.0, 960.0];

fn shade(shade: Shade, value: Option<f64>) -> Color32 {
    let ramp = |share: f32| {
        Color32::from_rgb(255, 248, 222).lerp_to_gamma(Color32::from_rgb(52, 160, 170), share)
    };
    match (shade, value) {
        (_, None) => Color32::GRAY,
        (Shade::JumpLength, Some(length)) => {
            ramp(BANDS.partition_point(|&end| end <= length) as f32 / BANDS.len() as f32)
        }
        (Shade::ClearsPit, Some(clears)) => ramp(clears as f32 * 0.7),
    }
}

/// Made again only when the map has gone on.
fn texture(ui: &Ui, map: &FeelMap) -> egui::TextureId {
    remembering(
        ui,
        "feel map",
        |kept: &mut Option<(Vec<Color32>, egui::TextureHandle)>| {
            let mut pixels: Vec<_> = map
                .cells
                .iter()
                .map(|&value| shade(map.shade, value))
                .collect();
            pixels.resize(FeelMap::SIDE * FeelMap::SIDE, palette(ui).button);
            kept.take_if(|(shown, _)| *shown != pixels);
            let load = || {
                let image = ColorImage::new([FeelMap::SIDE; 2], pixels.clone());
                (
                    pixels,
                    ui.load_texture("feel map", image, TextureOptions::LINEAR),
                )
            };
            kept.get_or_insert_with(load).1.id()
        },
    )
}

pub fn map(lab: &FeelView, ui: &mut Ui, out: &mut Commands) {
    let tuning = lab.run.setup().tuning;
    let colours = palette(ui);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        for shade in Shade::iter() {
            if choice(ui, lab.state.shade == shade, shade.to_string()).clicked() {
                out.push(Command::Feel(FeelCommand::SetShade(shade)));
            }
        }
    });
    let Some(map) = &lab.state.map else { return };
    let room = ui.available_rect_before_wrap();
    let area = Rect::from_min_size(
        room.min + vec2(18.0, 4.0),
        (room.size() - vec2(24.0, 22.0)).max(vec2(1.0, 1.0)),
    );
    let top = *FeelMap::GRAVITY.end();
    let right = *FeelMap::MOVE_SPEED.end();
    let painter = ui.painter().clone();
    painter.image(
        texture(ui, map),
        area,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    let write = |at, align, text: &str, colour| {
        painter.text(at, align, text, FontId::proportional(14.0), colour)
    };
    write(
        area.left_top() - vec2(4.0, 0.0),
        Align2::RIGHT_TOP,
        &tidy(top),
        colours.ink,
    );
    write(
        area.left_bottom() - vec2(4.0, 0.0),
        Align2::RIGHT_TOP,
        "0",
        colours.ink,
    );
    write(
        area.right_bottom(),
        Align2::RIGHT_TOP,
        &tidy(right),
        colours.ink,
    );
    write(
        area.center_bottom(),
        Align2::CENTER_TOP,
        "MOVE_SPEED →",
        colours.ink,
    );
    write(
        area.left_top() + vec2(4.0, 0.0),
        Align2::LEFT_TOP,
        "↑ GRAVITY",
        LIGHT.ink,
    );
    let key = if map.shade == Shade::JumpLength {
        "darker: longer"
    } else {
        "dark: clears it"
    };
    write(
        area.right_top() - vec2(4.0, 0.0),
        Align2::RIGHT_TOP,
        key,
        LIGHT.ink,
    );

    let spot = |tuning: Tuning| {
        area.lerp_inside(
            [tuning.move_speed / right, 1.0 - tuning.gravity / top]
                .map(|share| share.clamp(0.0, 1.0) as f32),
        )
    };
    let response = surface(ui, area, "Feel map picture", Sense::CLICK | Sense::DRAG);
    let mut hover = Vec::new();
    let mut labelled = Vec::<Rect>::new();
    for (table, row) in lab.state.class.iter().flat_map(|table| {
        table
            .rows
            .iter()
            .filter(|row| row.keep)
            .map(move |row| (table, row))
    }) {
        let at = spot(row.tuning());
        painter.text(
            at,
            Align2::CENTER_CENTER,
            "★",
            FontId::proportional(18.0),
            LIGHT.y,
        );
        if !labelled
            .iter()
            .any(|label| label.expand(10.0).contains(at + vec2(12.0, 0.0)))
        {
            labelled.push(write(
                at + vec2(9.0, 0.0),
                Align2::LEFT_CENTER,
                &excerpt(&table.name),
                LIGHT.ink,
            ));
        }
        if response
            .hover_pos()
            .is_some_and(|pointer| pointer.distance(at) < 10.0)
        {
            hover.push(format!(
                "★ {}: {} {}",
                excerpt(&table.name),
                row.label(),
                excerpt(&row.felt)
            ));
        }
    }
    for (index, row) in lab.table.rows.iter().enumerate() {
        painter.circle(
            spot(row.tuning()),
            9.0,
            if row.keep { LIGHT.warm } else { LIGHT.accent },
            (1.5, LIGHT.paper),
        );
        painter.text(
            spot(row.tuning()),
            Align2::CENTER_CENTER,
            if row.keep {
                "★".into()
            } else {
                (index + 1).to_string()
            },
            bold(12.0),
            LIGHT.paper,
        );
    }
    painter.circle_stroke(spot(tuning), 12.0, (3.0, LIGHT.vy));

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let share = ((pointer - area.min) / area.size()).clamp(vec2(0.0, 0.0), vec2(1.0, 1.0));
    let gravity = (top * f64::from(1.0 - share.y) * 20.0).round().max(1.0) / 20.0;
    let move_speed = (right * f64::from(share.x) * 2.0).round() / 2.0;
    let jump = course::feel::FeelRig::default().jump(
        Tuning {
            gravity,
            move_speed,
            ..tuning
        },
        |_| {},
    );
    hover.push(format!(
        "{gravity} / {move_speed}: {}",
        jump.map_or("never lands".into(), |jump| format!(
            "jumps {} px",
            tidy(jump.length)
        ))
    ));
    if response.interact_pointer_pos().is_some()
        && (gravity, move_speed) != (tuning.gravity, tuning.move_speed)
    {
        out.push(sliders::set_feel(gravity, move_speed));
    }
    response.on_hover_text_at_pointer(hover.join("\n"));
}
