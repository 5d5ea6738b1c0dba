//! The strips for a visit and for trouble with saving, and the passing notice.

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Label, Layout, Margin, Order, Panel,
    RichText, ScrollArea, Ui,
};

use super::controls::{Commands, command_icon, labelled, main_button};
use super::icons;
use super::theme::palette;
use super::widgets::{card, marked};
use app::work::Alert;
use app::{Command, Notice, Tone, Visit};
use base::prose::excerpt;

fn strip(ui: &mut Ui, name: String, fill: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(8, 3));
    Panel::top(Id::unique(name))
        .frame(frame)
        .resizable(false)
        .show(ui, |ui| {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents));
        });
}

/// Each strip is there for exactly as long as it is true.
pub fn alerts(alerts: &[Alert], ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let from_left = Layout::left_to_right(Align::Center);
    for (index, alert) in alerts.iter().enumerate() {
        strip(ui, format!("alert {index}"), colours.marker, |ui| {
            match alert {
                Alert::Spare { file, .. } => {
                    if ui.button("Add it to my work").clicked() {
                        out.push(Command::AddSpareWork(*file));
                    }
                }
                Alert::NotSaving { .. } => labelled(ui, out, Command::SaveAs),
                Alert::Unreadable { .. } => {}
            }
            ui.with_layout(from_left, |ui| {
                marked(ui, icons::WARNING, colours.bad, &alert.to_string())
            });
        });
    }
}

pub fn visit(visit: &Visit, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let from_left = Layout::left_to_right(Align::Center);
    strip(ui, "visit".into(), colours.tint, |ui| {
        labelled(ui, out, Command::LeaveVisit);
        main_button(ui, out, icons::TICK, colours.accent, Command::KeepVisit);
        let state = if visit.is_changed() {
            "Your changes are not part of your own work until you keep them."
        } else {
            "Your own work is safe."
        };
        let text = RichText::new(format!(
            "You are visiting {}. {state}",
            excerpt(&visit.title)
        ))
        .color(colours.ink);
        ui.with_layout(from_left, |ui| ui.add(Label::new(text).truncate()));
    });
}

/// With `is_high` it leaves the foot of the window free.
pub fn notice(notice: &Notice, is_high: bool, ctx: &Context, out: &mut Commands) {
    let screen = ctx.content_rect();
    let (glyph, colour) = match (notice.tone, &notice.offer) {
        (_, Some((_, Command::SaveInDownloads(_)))) => (icons::WARNING, palette(ctx).ink),
        (Tone::News, _) => (icons::TICK, palette(ctx).ink),
        (Tone::Problem | Tone::Refusal, _) => (icons::WARNING, palette(ctx).bad),
    };
    let contents = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.set_max_width((screen.width() - 260.0).clamp(100.0, 720.0));
            let most = screen.height() / 2.0;
            let scroll = ScrollArea::vertical()
                .max_height(most)
                .min_scrolled_height(most);
            scroll.show(ui, |ui| marked(ui, glyph, colour, &notice.text));
        });
        if let Some((label, command)) = &notice.offer
            && ui.button(*label).clicked()
        {
            out.push(command.clone());
        }
        command_icon(ui, out, icons::CROSS, Command::CloseNotice, true);
    };
    let area = Area::new(Id::unique(("notice", &notice.text)))
        .order(Order::Foreground)
        .fade_in(false);
    let (edge, offset) = match is_high {
        true => (Align2::CENTER_TOP, [0.0, screen.height() * 0.22]),
        false => (Align2::CENTER_BOTTOM, [0.0, -48.0]),
    };
    area.anchor(edge, offset).show(ctx, |ui| {
        card(ui)
            .stroke((2.0, colour))
            .inner_margin(8)
            .show(ui, |ui| ui.horizontal(contents));
    });
}
