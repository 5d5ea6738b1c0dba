//! Small controls that several panels use.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::text::{CCursor, CCursorRange};
use egui::{
    Button, Color32, FontId, Frame, PopupCloseBehavior, Response, RichText, ScrollArea, Ui,
};

use super::theme::{self, BODY, palette};

/// Gives a control the name by which a screen reader knows it.
pub fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A drawing that takes clicks and drags.
pub fn surface(ui: &Ui, place: egui::Rect, name: &str, sense: egui::Sense) -> Response {
    let response = ui.interact(place, ui.scope_id().with(name), sense);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
    response
}

pub fn icon(ui: &mut Ui, glyph: &str, name: &str, enabled: bool) -> bool {
    named(ui.add_enabled(enabled, Button::new(glyph)), name)
        .on_hover_text(name)
        .clicked()
}

pub fn button(ui: &mut Ui, glyph: &str, text: &str) -> bool {
    named(ui.button(format!("{glyph} {text}")), text).clicked()
}

pub fn choice(ui: &mut Ui, chosen: bool, text: impl Into<String>) -> Response {
    ui.add(Button::new(text.into()).selected(chosen))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(BODY))
}

/// A menu that stays open until one of its items calls `ui.close()`.
pub fn menu(ui: &mut Ui, button: Button, name: &str, items: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
        let most = ui.ctx().content_rect().height() - 70.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical()
            .max_height(most)
            .min_scrolled_height(most)
            .show(ui, items);
    });
    named(response, name);
}

pub fn text_menu(ui: &mut Ui, text: &str, items: impl FnOnce(&mut Ui)) {
    menu(
        ui,
        Button::new(format!("{text} {}", super::icons::DOWN)),
        text,
        items,
    );
}

pub fn item(ui: &mut Ui, text: &str) -> bool {
    let clicked = ui.button(text).clicked();
    if clicked {
        ui.close();
    }
    clicked
}

/// If it is in one.
pub fn close_menu(ui: &Ui) {
    if ui
        .stack()
        .iter()
        .any(|layer| layer.kind() == Some(egui::UiKind::Menu))
    {
        ui.close_kind(egui::UiKind::Menu);
    }
}

pub fn card(ui: &Ui) -> Frame {
    Frame::new()
        .fill(palette(ui).paper)
        .corner_radius(8)
        .inner_margin(6)
        .stroke((1.0, palette(ui).button))
}

/// A line with a mark before it, so that its meaning does not rest on colour.
pub fn marked(ui: &mut Ui, glyph: &str, colour: Color32, text: &str) {
    named(
        ui.add(egui::Label::new(RichText::new(format!("{glyph} {text}")).color(colour)).wrap()),
        text,
    );
}

/// Keeps something of a panel's own from one repaint to the next. It is never the user's work.
pub fn remembering<T: Clone + Default + Send + Sync + 'static, R>(
    ctx: &egui::Context,
    name: &str,
    with: impl FnOnce(&mut T) -> R,
) -> R {
    let id = egui::Id::unique(name);
    let mut kept = ctx
        .data_mut(|data| data.remove_temp(id))
        .unwrap_or_default();
    let result = with(&mut kept);
    ctx.data_mut(|data| data.insert_temp(id, kept));
    result
}

/// The font, made smaller as far as `least` so that the text fits this width on one line.
pub fn fitting(ui: &Ui, text: &str, mut font: FontId, width: f32, least: f32) -> FontId {
    let whole = ui
        .painter()
        .layout_no_wrap(text.into(), font.clone(), Color32::PLACEHOLDER);
    let fits = font.size * (width - 2.0) / whole.size().x.max(1.0);
    font.size = font.size.min(fits.max(least)).floor();
    font
}

/// In the text box with this id.
pub fn select_all(ctx: &egui::Context, id: egui::Id, text: &str) {
    let mut state = egui::TextEdit::load_state(ctx, id).unwrap_or_default();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(whole));
    state.store(ctx, id);
    ctx.request_repaint();
}
