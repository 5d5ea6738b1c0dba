//! The tree's card: its depth, its drawing and its scores.

use egui::{Align, Align2, FontId, Layout, Rect, RichText, Slider, Ui};

use super::drawing;
use crate::ui::controls::Commands;
use crate::ui::layout::within;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{fitting, named};
use app::{Command, Showing};
use course::learn::{MOST_DEPTH, Score};

/// In a lesson, a card any lower than this leaves the slider out.
const WITH_SLIDER: f32 = 230.0;
/// From this width, the two scores share a row.
const SCORES_IN_A_ROW: f32 = 480.0;

pub fn tree(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let teaching = showing.teaching();
    let mut area = ui.max_rect();
    if showing.can_teach || area.height() > WITH_SLIDER {
        area.min.y = ui
            .horizontal(|ui| heading(showing, ui, out))
            .response
            .rect
            .bottom()
            + 2.0;
    }
    if let Some(why) = teaching.shortfall().filter(|_| showing.can_teach) {
        let mut note = within(ui, area, "shortfall");
        area.min.y = note.colored_label(palette(ui).warm, why).rect.bottom();
    }
    if teaching.examples.is_empty() {
        return;
    }
    let size = (area.width() / 15.0).clamp(11.0, 15.0).floor();
    let rows = if area.width() < SCORES_IN_A_ROW {
        2.0
    } else {
        1.0
    };
    let (picture, foot) = area.split_top_bottom_at_y(area.bottom() - rows * (size + 3.0));
    drawing::show(showing, ui, out, picture);
    // A prediction may be about the scores.
    if showing.guide.is_none_or(|guide| guide.is_revealed()) {
        let (first, second) = match rows > 1.0 {
            true => foot.split_top_bottom_at_fraction(0.5),
            false => foot.split_left_right_at_fraction(0.5),
        };
        let model = teaching.model();
        let own = "The tree was made from these, so it has seen their answers.";
        score(ui, first, size, "Own examples", model.own_score, own);
        let unseen = "One example in four is hidden from the tree, and used to test it.";
        score(ui, second, size, "Set aside", model.set_aside_score, unseen);
    }
}

fn heading(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    let mut depth = showing.teaching().depth;
    let size = egui::TextStyle::Body.resolve(ui.style()).size;
    if ui.available_width() > 300.0 {
        ui.label(RichText::new("The tree it has learnt").font(bold(size.min(16.0))));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 90.0).clamp(30.0, 150.0);
        let slider = Slider::new(&mut depth, 1..=MOST_DEPTH).show_value(false);
        let help = "The most questions that the tree may ask before it chooses.";
        if named(ui.add(slider), "Depth").on_hover_text(help).changed() {
            out.push(Command::SetDepth(depth));
        }
        ui.label(RichText::new(format!("depth {depth}")).size(size.min(16.0)));
    });
}

fn score(ui: &mut Ui, place: Rect, size: f32, name: &str, score: Score, help: &str) {
    let text = match score.percent() {
        Some(percent) if place.width() < 230.0 => format!("{name}: {percent}% right"),
        Some(percent) => format!("{name}: {percent}% ({} of {})", score.right, score.total),
        None => format!("{name}: none yet"),
    };
    let font = fitting(ui, &text, FontId::proportional(size), place.width(), 9.0);
    ui.painter().text(
        place.center(),
        Align2::CENTER_CENTER,
        &text,
        font,
        palette(ui).ink,
    );
    let response = ui.interact(place, ui.scope_id().with(name), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
    response.on_hover_text(help);
}
