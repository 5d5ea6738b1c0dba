//! The few boxes that stand in front of the window.

use egui::{Context, Grid, Id, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::host::Outgoing;
use super::notice::{Notice, Offer};
use super::widgets::{button, named, strong};
use super::{App, icons, keys};
use crate::listing::export;

const LICENCES: [&str; 3] = [
    include_str!("../../LICENSE"),
    include_str!("../../assets/fonts/LICENSE-OFL.txt"),
    include_str!("../../assets/fonts/LICENSE-Phosphor.txt"),
];

pub enum Dialog {
    Keys,
    About,
    StartFresh,
    Export {
        probes: bool,
    },
    Share {
        link: String,
        pasted: String,
    },
    /// Text to copy by hand, where the browser will not do it for us.
    Copy(String),
}

pub fn show(app: &mut App, ctx: &Context) {
    let Some(mut dialog) = app.dialog.take() else {
        return;
    };
    let screen = ctx.content_rect();
    let modal = Modal::new(Id::unique("dialog")).show(ctx, |ui| {
        ui.set_width((screen.width() - 40.0).clamp(100.0, 560.0));
        let most = (screen.height() - 80.0).max(40.0);
        let done = ScrollArea::vertical()
            .max_height(most)
            .min_scrolled_height(most)
            .show(ui, |ui| contents(app, ui, &mut dialog));
        ui.separator();
        ui.button("Close").clicked() || done.inner
    });
    if !modal.inner && !modal.should_close() && app.dialog.is_none() {
        app.dialog = Some(dialog);
    }
}

fn selectable(ui: &mut Ui, mut text: &str) {
    ScrollArea::vertical()
        .id_salt("text")
        .max_height(150.0)
        .show(ui, |ui| {
            named(
                ui.add(
                    TextEdit::multiline(&mut text)
                        .code_editor()
                        .desired_width(f32::INFINITY),
                ),
                "Text to copy",
            );
        });
}

/// True once the box has done its job.
fn contents(app: &mut App, ui: &mut Ui, dialog: &mut Dialog) -> bool {
    match dialog {
        Dialog::Keys => {
            ui.heading("Keys");
            Grid::new("keys")
                .min_row_height(20.0)
                .spacing([20.0, 2.0])
                .show(ui, |ui| {
                    for (keys, meaning) in keys::HELP {
                        ui.label(strong(keys));
                        ui.label(meaning);
                        ui.end_row();
                    }
                });
        }
        Dialog::About => {
            ui.heading(concat!("platlab ", env!("CARGO_PKG_VERSION")));
            ui.label(
                "What you see is exactly what the Python does, slowed down until you can see why.",
            );
            for lesson in app
                .catalogue
                .lessons
                .iter()
                .filter(|lesson| !lesson.credit.is_empty())
            {
                ui.label(format!("{}: {}", lesson.title, lesson.credit));
            }
            ui.collapsing("Licences", |ui| {
                ui.label(RichText::new(LICENCES.join("\n\n")).small())
            });
        }
        Dialog::StartFresh => {
            ui.heading("Start fresh");
            ui.label("This clears the feel table, the level and the settings on this computer, for the next person.");
            if ui.button("Save my work first…").clicked() {
                app.save_work_as();
            }
            if button(ui, icons::TRASH, "Clear everything") {
                let before = std::mem::take(&mut app.work);
                (app.lab, app.votes) = Default::default();
                app.resume_work();
                app.notice = Some(
                    Notice::done("Everything is cleared.").offering(Offer::Work(Box::new(before))),
                );
                return true;
            }
        }
        Dialog::Export { probes } => {
            ui.heading("Export the game");
            ui.label("You get platformer.py and its images, in a new folder. Run it from Thonny, or with pgzrun.");
            ui.checkbox(probes, "Draw the probe dots");
            if button(ui, icons::EXPORT, "Export") {
                app.deliver(
                    Outgoing::Folder(
                        "platformer".into(),
                        export::files(&app.deck.setup(), *probes),
                    ),
                    true,
                );
                return true;
            }
        }
        Dialog::Share { link, pasted } => {
            ui.heading("Share this moment");
            ui.label("This holds the setup, the keys and the frame. Nothing is sent to a server.");
            selectable(ui, link);
            if button(ui, icons::COPY, "Copy") {
                app.copy(ui.ctx(), "The link", link.clone());
                return true;
            }
            ui.separator();
            let entry = TextEdit::singleline(pasted)
                .background_color(super::theme::palette(ui).button)
                .hint_text("Paste somebody's link here")
                .desired_width(f32::INFINITY);
            named(ui.add(entry), "Link to open");
            if ui
                .add_enabled(!pasted.is_empty(), egui::Button::new("Open the link"))
                .clicked()
            {
                app.open_fragment(pasted);
                return true;
            }
        }
        Dialog::Copy(text) => {
            ui.label("This page may not use the clipboard. Click the text, then press Ctrl+A and Ctrl+C.");
            selectable(ui, text);
        }
    }
    false
}
