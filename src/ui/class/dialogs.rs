//! The boxes for the class list, for removing things, and for sending marks back.

use egui::{Button, Id, RichText, ScrollArea, Ui};

use super::parts::{WordsBox, ask, soft};
use crate::ui::controls::{Commands, labelled};
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{marked, strong};
use app::marking::{Veil, class_list, slips};
use app::{ClassCommand, ClassView, Command, Dialog};
use base::prose::{counted, excerpt};

const NAMES_SHOWN: usize = 4;

pub fn class_list(text: &str, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Class list");
    ui.label("Paste the names, one to a line. Or drop a CSV on the window, such as Moodle's grading worksheet or Canvas's gradebook.");
    ScrollArea::vertical()
        .id_salt("names")
        .max_height(220.0)
        .show(ui, |ui| {
            let entry = WordsBox {
                id: Id::unique("class list"),
                name: "Names",
                hint: "One name on each line",
                rows: 8,
            };
            if let Some(text) = entry.show(text, &Veil::default(), ui) {
                out.push(Command::OpenDialog(Dialog::ClassList(text)));
            }
        });
    let list = class_list::read(text);
    if let Ok(list) = &list {
        let names = Vec::from_iter(
            list.iter()
                .take(NAMES_SHOWN)
                .map(|account| excerpt(&account.name)),
        );
        let more = if list.len() > NAMES_SHOWN {
            " · …"
        } else {
            ""
        };
        soft(
            ui,
            format!(
                "{}: {}{more}",
                counted(list.len(), "name"),
                names.join(" · ")
            ),
        );
    }
    if ui
        .add_enabled(list.is_ok(), Button::new("Use this list"))
        .clicked()
    {
        ask(out, ClassCommand::TakeList(text.into()));
    }
}

pub fn remove_pupil(view: &ClassView, pupil: app::work::Id, ui: &mut Ui, out: &mut Commands) {
    let Some(class) = view.class else { return };
    let register = class.register(class.names_hidden);
    let Some((_, name)) = register.iter().find(|(other, _)| other.id == pupil) else {
        return;
    };
    ui.heading(format!("Remove {}?", excerpt(name)));
    ui.label("Their work, their marks and your comments go too, for every homework.");
    confirm_removal(ClassCommand::RemovePupil(pupil), ui, out);
}

pub fn remove_homework(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    ui.heading(format!("Remove {}?", view.book.title));
    ui.label("All the work for it goes too, with its marks and your comments.");
    confirm_removal(ClassCommand::RemoveTask, ui, out);
}

fn confirm_removal(removal: ClassCommand, ui: &mut Ui, out: &mut Commands) {
    ui.label("Nothing goes to the bin. Undo works only until you close or reload platlab.");
    let text = RichText::new("Remove for good").color(palette(ui).paper);
    if ui.add(Button::new(text).fill(palette(ui).bad)).clicked() {
        ask(out, removal);
    }
}

pub fn send_back(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Send marks back");
    let open = Vec::from_iter(view.book.rows.iter().filter(|row| row.needs_a_look()));
    if !open.is_empty() {
        let names = Vec::from_iter(open.iter().take(NAMES_SHOWN).map(|row| excerpt(&row.name)));
        let more = if open.len() > NAMES_SHOWN {
            ", …"
        } else {
            ""
        };
        let warning = format!(
            "You have {} still to look at, in One by one: {}{more}",
            counted(open.len(), "pupil"),
            names.join(", ")
        );
        marked(ui, icons::WARNING, palette(ui).warm, &warning);
    }
    ui.label(strong("To Moodle or Canvas"));
    match view.service_sheet() {
        Some((name, sheet)) => {
            let columns = sheet.columns();
            soft(
                ui,
                format!(
                    "Your {} is filled in, with its other columns as they were. Upload it where you got it.",
                    excerpt(name)
                ),
            );
            for (index, column) in columns.iter().enumerate() {
                let text = if columns.len() == 1 {
                    "Save the sheet".into()
                } else {
                    format!("Save the sheet, with the marks under {}", excerpt(column))
                };
                if ui.button(text).clicked() {
                    ask(out, ClassCommand::SaveSheet(index));
                }
            }
            if columns.is_empty() {
                soft(
                    ui,
                    "It has no assignment's column. Make the assignment, and download it again.",
                );
            }
        }
        None => {
            soft(
                ui,
                "Download Moodle's grading worksheet, or export Canvas's gradebook. Drop it on this window, and platlab fills it in.",
            );
            labelled(ui, out, Command::AskForFiles);
        }
    }
    if slips::suit_moodle(view.book) {
        soft(
            ui,
            "For Moodle's \"Upload multiple feedback files in a zip\":",
        );
        labelled(ui, out, Command::Class(ClassCommand::SaveFeedback));
    }
    ui.separator();
    ui.label(strong("For yourself"));
    ui.horizontal(|ui| {
        labelled(ui, out, Command::Class(ClassCommand::SaveMarkbook));
        labelled(ui, out, Command::Class(ClassCommand::SaveSlips));
    });
}
