//! A box for a constant. The app holds what is typed, so that a click elsewhere cannot lose it.

use egui::{Align2, Id, Key, TextEdit, TextStyle, Ui};

use super::controls::Commands;
use super::theme::palette;
use super::widgets::{named, remembering, select_all};
use app::{Command, NumberBox, Showing};
use base::numbers::exact;
use course::sim::limits;

const WANTED: &str = "number box to focus";

/// Gives it the keyboard at the next repaint, if it is on show then.
pub fn focus(ctx: &egui::Context, which: &NumberBox) {
    let wanted = (which.clone(), ctx.cumulative_frame_nr() + 1);
    remembering(ctx, WANTED, |kept| *kept = Some(wanted));
}

pub fn number_box(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    which: NumberBox,
    value: f64,
    name: &str,
) {
    let id = Id::unique(format!("{which:?}"));
    let typed = showing.typed_number(&which);
    let mut text = typed.map_or_else(|| exact(value), String::from);
    let entry = TextEdit::singleline(&mut text)
        .id(id)
        .font(TextStyle::Monospace)
        .align(Align2::CENTER_CENTER)
        .background_color(palette(ui).button)
        .margin(if showing.layout().projector { 0 } else { 2 })
        .char_limit(40);
    let response = named(
        ui.add_sized(
            [
                if showing.layout().projector && matches!(which, NumberBox::Constant(_)) {
                    46.0
                } else {
                    56.0
                },
                ui.spacing().interact_size.y,
            ],
            entry,
        ),
        name,
    );
    let now = ui.ctx().cumulative_frame_nr();
    let is_wanted = remembering(ui, WANTED, |wanted: &mut Option<(NumberBox, u64)>| {
        wanted
            .take_if(|(wanted, until)| *wanted == which && now <= *until)
            .is_some()
    });
    if is_wanted && response.enabled() {
        response.request_focus();
    }
    let is_new = remembering(ui, "number box in use", |in_use: &mut Option<Id>| {
        // The click that gives it the keyboard also places the caret, so this waits for its end.
        let is_ready = response.has_focus() && !response.is_pointer_button_down_on();
        in_use.take_if(|known| *known == id && !response.has_focus());
        is_ready && in_use.replace(id) != Some(id)
    });
    if is_new && !response.changed() {
        // The first key replaces the whole number.
        select_all(ui, id, &text);
    }
    if response.changed() {
        out.push(Command::TypeNumber(which, text));
    }
    if response.lost_focus() && (typed.is_some() || response.changed()) {
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        out.push(if is_cancelled {
            Command::CancelNumber
        } else {
            Command::EnterNumber
        });
    }
    if showing.is_edited() {
        response.on_hover_text("Type a number");
    } else {
        response.on_hover_text(format!("Type a number from -{0} to {0}", limits::TUNING));
    }
}
