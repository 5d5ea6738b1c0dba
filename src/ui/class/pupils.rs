//! Whose file is whose, and the teacher's corrections.

use egui::{Button, Frame, Label, ScrollArea, TextEdit, Ui, vec2};

use super::parts::{ask, soft};
use crate::ui::controls::{Commands, labelled};
use crate::ui::icons;
use crate::ui::layout::side_frame;
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, icon, item, menu, named, strong};
use app::marking::{Doubt, Pupil, Row};
use app::{ClassCommand, ClassView, Command, Dialog};
use base::prose::{counted, excerpt};
use bundle::path;

const ROW: f32 = 32.0;
const NAME: f32 = 220.0;
const ABOUT: f32 = 190.0;
/// The next come once these are answered.
const MOST_QUESTIONS: usize = 3;

type Register<'a> = [(&'a Pupil, String)];

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let Some(class) = view.class else { return };
    let register = in_steady_order(class.register(class.names_hidden), ui);
    side_frame(ui)
        .fill(palette(ui).paper)
        .inner_margin(12)
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(strong(counted(register.len(), "pupil")));
                labelled(
                    ui,
                    out,
                    Command::OpenDialog(Dialog::ClassList(String::new())),
                );
                soft(
                    ui,
                    "A list shows who is missing. Click a name to change it.",
                );
            });
            view.doubts
                .iter()
                .take(MOST_QUESTIONS)
                .for_each(|doubt| question(doubt, &register, ui, out));
            ScrollArea::both().auto_shrink(false).show_rows(
                ui,
                ROW,
                register.len(),
                |ui, range| {
                    for (pupil, name) in &register[range] {
                        ui.push_id(pupil.id, |ui| {
                            ui.horizontal(|ui| line(view, pupil, name, &register, ui, out))
                        });
                    }
                },
            );
        });
}

/// No line moves while a name is being typed.
fn in_steady_order<'a>(
    mut register: Vec<(&'a Pupil, String)>,
    ui: &Ui,
) -> Vec<(&'a Pupil, String)> {
    let is_typing = ui.text_edit_focused();
    crate::ui::widgets::remembering(
        ui,
        "register",
        |order: &mut Vec<app::work::Id>| match is_typing {
            true => register
                .sort_by_cached_key(|(pupil, _)| order.iter().position(|id| *id == pupil.id)),
            false => *order = register.iter().map(|(pupil, _)| pupil.id).collect(),
        },
    );
    register
}

fn question(doubt: &Doubt, register: &Register, ui: &mut Ui, out: &mut Commands) {
    let name_of = |id| {
        register
            .iter()
            .find(|(pupil, _)| pupil.id == id)
            .map_or(String::new(), |(_, name)| excerpt(name))
    };
    let name = name_of(doubt.pupil);
    Frame::new()
        .fill(palette(ui).marker)
        .corner_radius(6)
        .inner_margin(6)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                ui.label(strong(format!("Is {name} the same pupil as")));
                for &into in &doubt.others {
                    if named(
                        ui.button(format!("{}?", name_of(into))),
                        &format!("{name} is {}", name_of(into)),
                    )
                    .clicked()
                    {
                        ask(
                            out,
                            ClassCommand::MergePupils {
                                from: doubt.pupil,
                                into,
                            },
                        );
                    }
                }
                if named(
                    ui.button("No, somebody else"),
                    &format!("{name} is somebody else"),
                )
                .clicked()
                {
                    ask(out, ClassCommand::KeepApart(doubt.pupil));
                }
            });
        });
}

fn line(
    view: &ClassView,
    pupil: &Pupil,
    name: &str,
    register: &Register,
    ui: &mut Ui,
    out: &mut Commands,
) {
    ui.set_height(ROW);
    let mut typed = if view.names_hidden() {
        name.to_owned()
    } else {
        pupil.name.clone()
    };
    let entry = TextEdit::singleline(&mut typed)
        .interactive(!view.names_hidden())
        .background_color(palette(ui).panel);
    if named(
        ui.add_sized([NAME, ROW - 6.0], entry),
        &format!("Name of {name}"),
    )
    .changed()
    {
        ask(out, ClassCommand::RenamePupil(pupil.id, typed));
    }
    menu(
        ui,
        Button::new(format!("Same as {}", icons::DOWN)),
        &format!("{name} is the same as"),
        |ui| {
            for (other, its_name) in register.iter().filter(|(other, _)| other.id != pupil.id) {
                if item(ui, &excerpt(its_name)) {
                    ask(
                        out,
                        ClassCommand::MergePupils {
                            from: pupil.id,
                            into: other.id,
                        },
                    );
                }
            }
        },
    );
    if icon(ui, icons::TRASH, &format!("Remove {name}"), true) {
        out.push(Command::OpenDialog(Dialog::RemovePupil(pupil.id)));
    }
    let has_list = register.iter().any(|(pupil, _)| pupil.is_listed);
    let account = view
        .task
        .and_then(|task| task.accounts.get(&pupil.id))
        .filter(|_| !view.names_hidden());
    let about =
        match account.and_then(|account| account.service.map(|service| (service, &account.id))) {
            _ if has_list && !pupil.is_listed => "not on the list".into(),
            Some((service, id)) => format!("{service:?} {id}"),
            None => String::new(),
        };
    ui.allocate_ui(vec2(ABOUT, ROW), |ui| {
        ui.set_width(ABOUT);
        ui.add(
            Label::new(
                egui::RichText::new(about)
                    .size(14.0)
                    .color(palette(ui).soft),
            )
            .truncate(),
        );
    });
    match view.book.row(pupil.id).filter(|row| !row.is_missing) {
        Some(row) => file_menu(view, row, ui, out),
        None => _ = ui.colored_label(palette(ui).warm, "missing"),
    }
}

/// The file that was marked, and the way to the others.
pub fn file_menu(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    marked_file(view, row, ui, out);
    if view
        .task
        .is_some_and(|task| task.earlier.contains_key(&row.pupil))
    {
        let other = named(
            ui.button(icons::RESET),
            &format!("Another hand-in of {}", row.name),
        );
        if other
            .on_hover_text("They have handed in more than once. Mark another of their hand-ins.")
            .clicked()
        {
            ask(out, ClassCommand::GoBackToEarlierWork(row.pupil));
        }
    }
}

fn marked_file(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    let Some(piece) = &row.mark.piece else {
        let unread = view.task.and_then(|task| {
            task.hand_ins_of(row.pupil)
                .iter()
                .flat_map(|it| &it.unread)
                .next()
        });
        ui.label(unread.map_or(row.status(), |file| {
            format!("{}, unread", view.veil.file(path::name(&file.path)))
        }));
        return;
    };
    let name = excerpt(path::name(&view.veil.file(&piece.own_path)));
    if row.mark.passed_over.is_empty() {
        ui.label(name).on_hover_text(view.veil.file(&piece.path));
        return;
    }
    let title = format!(
        "{name}, 1 of {} {}",
        row.mark.passed_over.len() + 1,
        icons::DOWN
    );
    menu(
        ui,
        Button::new(title),
        &format!("File to mark for {}", row.name),
        |ui| {
            let chosen = view.task.and_then(|task| task.choices.get(&row.pupil));
            let mut files = [
                &row.mark.passed_over[..],
                &[(row.mark.hand_in, piece.path.clone())],
            ]
            .concat();
            files.sort();
            let files = files.into_iter().zip(1..).map(|(file, number)| {
                (format!("{number}. {}", view.veil.file(&file.1)), Some(file))
            });
            for (text, file) in [("The one that does the homework best".into(), None)]
                .into_iter()
                .chain(files)
            {
                if choice(ui, chosen == file.as_ref(), text).clicked() {
                    ask(out, ClassCommand::ChooseFile(row.pupil, file));
                    ui.close();
                }
            }
        },
    );
}
