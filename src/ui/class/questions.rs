//! What fills the screen before there are marks: the place to drop work, and the questions about a download.

use egui::{Button, RichText, ScrollArea, Ui};

use super::parts::ask;
use crate::ui::controls::{Commands, labelled, main_button};
use crate::ui::icons;
use crate::ui::theme::{bold, palette};
use app::marking::Destination;
use app::work::ThingKind;
use app::{ClassCommand, ClassQuestion, ClassView, Command, Dialog};
use base::prose::{counted, excerpt};

const ANSWER: egui::Vec2 = egui::vec2(420.0, 40.0);

fn centred(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.18);
        ui.label(RichText::new(title).font(bold(28.0)));
        ui.add_space(12.0);
        ScrollArea::vertical().show(ui, contents);
    });
}

pub fn welcome(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    if view.progress().is_some() {
        return centred(ui, "Reading your class's work…", |_| {});
    }
    centred(ui, "Drop your class's work here", |ui| {
        ui.label(
            "The zip from Moodle, Canvas, Teams or Google Classroom, a folder, or several files.",
        );
        if !view.book.rows.is_empty() {
            ui.label(format!(
                "Nobody has handed this homework in yet, of {}.",
                counted(view.book.rows.len(), "pupil")
            ));
        }
        ui.add_space(16.0);
        main_button(
            ui,
            out,
            icons::PLUS,
            palette(ui).accent,
            Command::AskForFiles,
        );
        labelled(ui, out, Command::AskForFolder);
        labelled(
            ui,
            out,
            Command::OpenDialog(Dialog::ClassList(String::new())),
        );
        ui.add_space(16.0);
        ui.weak("It is marked on this computer, and kept in My work. Nothing is sent anywhere.");
    });
}

pub fn ask_about(view: &ClassView, question: &ClassQuestion, ui: &mut Ui, out: &mut Commands) {
    let (title, answers) = match question {
        ClassQuestion::WhichAssignment(names) => (
            "Which assignment do you want to mark?".to_owned(),
            names
                .iter()
                .map(|&name| (name.to_owned(), ClassCommand::ChooseAssignment(name.into())))
                .collect(),
        ),
        ClassQuestion::WhereTo(count) => {
            let class = view
                .run
                .thing(ThingKind::Class)
                .map(|(_, thing)| excerpt(&view.veil.text(&thing.name)));
            let answers = [
                (
                    format!("A new homework for {}", class.unwrap_or_default()),
                    Destination::NewTask,
                ),
                (
                    format!("Late or newer work for {}", view.book.title),
                    Destination::Task(view.book.task),
                ),
                ("Another class".into(), Destination::NewClass),
            ];
            (
                format!(
                    "This is the work of {}. What is it?",
                    counted(*count, "pupil")
                ),
                Vec::from(
                    answers.map(|(text, destination)| (text, ClassCommand::DropInto(destination))),
                ),
            )
        }
    };
    centred(ui, &title, |ui| {
        for (text, command) in answers {
            if ui.add(Button::new(text).min_size(ANSWER)).clicked() {
                ask(out, command);
            }
        }
        ui.add_space(12.0);
        labelled(ui, out, Command::Class(ClassCommand::DropNothing));
    });
}
