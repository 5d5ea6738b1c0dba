//! What to reteach, and what was left out.

use app::LessonCommand;
use egui::{CollapsingHeader, RichText, Ui};

use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{card, named, strong};
use app::Command;
use app::marking::{Class, reteach};
use base::prose::counted;

const MOST_NAMES_SHOWN: usize = 12;
const MOST_FILES_SHOWN: usize = 200;
const CARD_WIDTH: f32 = 270.0;

pub fn show(class: &Class, ui: &mut Ui, out: &mut Commands) {
    ui.label(strong(class.summary()));
    left_out(class, ui);
    let groups = reteach::groups(class);
    if groups.is_empty() {
        if class.is_done() {
            ui.weak("There is nothing to reteach.");
        }
        return;
    }
    ui.label(strong("What to reteach"));
    let across = (ui.available_width() / CARD_WIDTH).max(1.0) as usize;
    for row in groups.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, group) in columns.iter_mut().zip(row) {
                card(ui).show(ui, |ui| ui.vertical(|ui| group_card(class, group, ui, out)));
            }
        });
    }
}

fn group_card(class: &Class, group: &reteach::Group, ui: &mut Ui, out: &mut Commands) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(strong(format!("{} · {}", group.pupils.len(), group.title)));
    let mut pupils = group.pupils.clone();
    pupils.sort_by_key(|&index| class.shown_place(index));
    let shown = pupils.iter().take(MOST_NAMES_SHOWN);
    let mut names: Vec<_> = shown.map(|&index| class.shown_name(index)).collect();
    if group.pupils.len() > names.len() {
        names.push(format!("and {} more", group.pupils.len() - names.len()));
    }
    ui.label(
        RichText::new(names.join(", "))
            .size(14.0)
            .color(palette(ui).soft),
    );
    if let Some(link) = &group.lesson {
        let text = RichText::new(format!("{} {}", icons::PLAY, link.label)).size(14.0);
        if named(ui.add(egui::Button::new(text).wrap()), &link.label).clicked() {
            out.push(Command::Lesson(LessonCommand::OpenLesson(
                link.lesson.clone(),
                link.step,
            )));
        }
    }
}

fn left_out(class: &Class, ui: &mut Ui) {
    let files = class.left_out();
    if files.is_empty() {
        return;
    }
    let title = format!(
        "{} {} left out",
        icons::WARNING,
        counted(files.len(), "file")
    );
    let header = CollapsingHeader::new(RichText::new(title).color(palette(ui).warm));
    header
        .id_salt("left out")
        .default_open(class.size() == 0)
        .show_unindented(ui, |ui| {
            if class.names_hidden {
                ui.weak("Their paths hold names. Show the names to see them.");
                return;
            }
            for file in files.iter().take(MOST_FILES_SHOWN) {
                ui.label(RichText::new(&file.path).size(14.0));
                ui.label(
                    RichText::new(&file.reason)
                        .size(14.0)
                        .color(palette(ui).soft),
                );
                ui.add_space(4.0);
            }
            if files.len() > MOST_FILES_SHOWN {
                ui.weak("The page of slips lists them all.");
            }
        });
}
