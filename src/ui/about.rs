//! The version, where the work is kept, and the licences.

use egui::{RichText, ScrollArea, Ui};

use super::controls::{Commands, labelled};
use super::widgets::strong;
use app::{Command, Dialog};
use course::stage::Catalogue;

/// Written by `tests/notices/write.py`.
const NOTICES: &str = include_str!("../../assets/NOTICES.txt");

const OWN_LICENCES: [(&str, &str); 3] = [
    ("platlab", include_str!("../../LICENSE")),
    (
        "The text fonts",
        include_str!("../../assets/fonts/LICENSE-OFL.txt"),
    ),
    (
        "The icons",
        include_str!("../../assets/fonts/LICENSE-Phosphor.txt"),
    ),
];

pub fn show(catalogue: &Catalogue, ui: &mut Ui, out: &mut Commands) {
    ui.heading(concat!("platlab ", env!("CARGO_PKG_VERSION")));
    ui.label("What you see is exactly what the Python does, slowed down until you can see why.");
    if cfg!(target_arch = "wasm32") {
        storage(ui, out);
    }
    for lesson in catalogue.lessons.iter() {
        if !lesson.credit.is_empty() {
            ui.label(format!("{}: {}", lesson.title, lesson.credit));
        }
    }
    ui.collapsing("Licences", |ui| {
        for (title, text) in OWN_LICENCES {
            ui.collapsing(title, |ui| ui.label(RichText::new(text).small()));
        }
        ui.collapsing("The libraries inside platlab", notices);
    });
}

fn storage(ui: &mut Ui, out: &mut Commands) {
    ui.separator();
    ui.label(strong("Where your work is"));
    ui.label("This browser keeps it, on this computer. Some browsers tie it to the name and folder of platlab's file.");
    ui.label("If the file has moved, put it back, open it and choose \"Save everything…\". Then \"Open…\" brings your work into platlab anywhere.");
    ui.horizontal(|ui| {
        let before = out.len();
        labelled(ui, out, Command::OpenDialog(Dialog::SaveEverything));
        labelled(ui, out, Command::AskForFiles);
        if out.len() > before {
            out.insert(before, Command::CloseDialog);
        }
    });
    ui.separator();
}

/// Only the lines in view are laid out, since there are thousands.
fn notices(ui: &mut Ui) {
    let lines: Vec<_> = NOTICES.lines().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.text_style_height(&egui::TextStyle::Small);
    ScrollArea::both()
        .max_height(300.0)
        .min_scrolled_height(300.0)
        .auto_shrink(false)
        .show_rows(ui, height, lines.len(), |ui, rows| {
            let text = RichText::new(lines[rows].join("\n")).small();
            ui.add(egui::Label::new(text).extend());
        });
}
