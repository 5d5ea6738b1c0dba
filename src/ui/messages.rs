//! The strips for what is borrowed and for trouble with saving, and the passing notice.

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Label, Layout, Margin, Order, Panel, Rect,
    RichText, ScrollArea, Ui, vec2,
};

use super::controls::{Commands, command_icon, labelled};
use super::icons;
use super::theme::palette;
use super::widgets::{card, marked, remembering};
use app::work::{Alert, Screen, Standing};
use app::{Borrowed, Command, Dialog, Notice, Tone, WorkCommand};
use base::prose::excerpt;

const ROOM: &str = "room for the notice";
const NARROWEST_ROOM: f32 = 300.0;
/// A picture has its own labels along its top.
const ROOM_FOR_TAGS: f32 = 40.0;
/// Its margins, and the button that closes it.
const BESIDE_THE_WORDS: f32 = 80.0;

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
            if matches!(alert, Alert::NotSaving { .. }) {
                labelled(ui, out, Command::OpenDialog(Dialog::SaveEverything));
            }
            ui.with_layout(from_left, |ui| {
                marked(ui, icons::WARNING, colours.bad, &alert.to_string())
            });
        });
    }
}

pub fn borrowed(borrowed: &Borrowed, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let from_left = Layout::left_to_right(Align::Center);
    strip(ui, "borrowed".into(), colours.tint, |ui| {
        if borrowed.status == Standing::HandedIn {
            if ui.button("Back to the class").clicked() {
                out.push(Command::Show(Screen::Class));
            }
            if ui.button("Copy to My work").clicked() {
                out.push(Command::Work(WorkCommand::Copy(borrowed.id)));
            }
        } else {
            labelled(ui, out, Command::CloseMoment);
        }
        let state = match borrowed.status {
            Standing::Mine => "It is in My work.",
            Standing::Guest => "Change it, and it joins My work.",
            Standing::HandedIn => "Try anything: it stays as it was handed in.",
        };
        let text = RichText::new(format!("{}. {state}", excerpt(borrowed.name))).color(colours.ink);
        ui.with_layout(from_left, |ui| ui.add(Label::new(text).truncate()));
    });
}

/// A picture of a game, over whose sky a notice hides no control and no words. The largest is taken.
pub fn offer_room(ctx: &Context, picture: Rect) {
    remembering(ctx, ROOM, |room: &mut Option<Rect>| {
        let is_larger = room.is_none_or(|room| picture.area() > room.area());
        if is_larger && picture.width() >= NARROWEST_ROOM {
            *room = Some(picture);
        }
    });
}

/// At the top of the game, or with none on show at the foot of the window.
pub fn notice(notice: Option<&Notice>, ctx: &Context, out: &mut Commands) {
    let room = remembering(ctx, ROOM, Option::<Rect>::take);
    let Some(notice) = notice else { return };
    let screen = ctx.content_rect();
    let (glyph, colour) = match (notice.tone, &notice.offer) {
        (
            _,
            Some((
                _,
                Command::SaveInDownloads(_)
                | Command::SaveThing(_)
                | Command::OpenDialog(Dialog::SaveEverything),
            )),
        ) => (icons::WARNING, palette(ctx).ink),
        (Tone::News, _) => (icons::TICK, palette(ctx).ink),
        (Tone::Problem | Tone::Refusal, _) => (icons::WARNING, palette(ctx).bad),
    };
    let width = (room.unwrap_or(screen).width() - BESIDE_THE_WORDS).clamp(100.0, 720.0);
    let contents = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.set_max_width(width);
            let most = screen.height() / 2.0;
            let scroll = ScrollArea::vertical()
                .max_height(most)
                .min_scrolled_height(most);
            scroll.show(ui, |ui| marked(ui, glyph, colour, &notice.text));
            if let Some((label, command)) = &notice.offer
                && ui.button(*label).clicked()
            {
                out.push(command.clone());
            }
        });
        command_icon(ui, out, icons::CROSS, Command::CloseNotice, true);
    };
    let area = Area::new(Id::unique(("notice", &notice.text)))
        .order(Order::Foreground)
        .fade_in(false);
    let (edge, offset) = match room {
        Some(room) => (
            Align2::CENTER_TOP,
            room.center_top() - screen.center_top() + vec2(0.0, ROOM_FOR_TAGS),
        ),
        None => (Align2::CENTER_BOTTOM, vec2(0.0, -48.0)),
    };
    area.anchor(edge, offset).show(ctx, |ui| {
        card(ui)
            .stroke((2.0, colour))
            .inner_margin(8)
            .show(ui, |ui| ui.horizontal(contents));
    });
}
