//! The Class screen's panels and its toolbars.

use egui::{Align, Button, CentralPanel, Frame, Layout, Panel, ProgressBar, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::parts::ask;
use super::{grid, progress, pupils, questions, review, scoring, side};
use crate::ui::controls::{Commands, command_check, command_item};
use crate::ui::icons;
use crate::ui::layout::side_frame;
use crate::ui::theme::{palette, slim_on_the_wall};
use crate::ui::widgets::{choice, item, menu, named, strong, text_menu};
use crate::ui::work::{others, shortened};
use app::marking::Homework;
use app::work::ThingKind;
use app::{ClassCommand, ClassTab, ClassView, Command, Dialog, WorkCommand};

const SIDE_WIDTH: f32 = 290.0;
/// In a narrower window, what to reteach goes under the grid.
const ROOM_FOR_A_SIDE: f32 = 1150.0;
/// In a narrower window, the tools follow the tabs, and wrap.
const ROOM_FOR_TOOLS: f32 = 800.0;
/// Earlier homeworks go by their number alone.
const MOST_TITLES: usize = 4;

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let frame = side_frame(ui);
    let projector = view.run.layout().projector;
    if let Some(question) = view.question() {
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| questions::ask_about(view, &question, ui, out));
        return;
    }
    if view.class.is_some() {
        Panel::top("class tools")
            .frame(frame.inner_margin(5))
            .resizable(false)
            .show(ui, |ui| {
                slim_on_the_wall(ui, projector);
                ui.horizontal_wrapped(|ui| homeworks(view, ui, out));
                tools(view, ui, out);
                doubt_about_the_homework(view, ui, out);
            });
    }
    let has_work = view.task.is_some_and(|task| !task.hand_ins.is_empty());
    let has_pupils = view.class.is_some_and(|class| !class.pupils.is_empty());
    let panel: fn(&ClassView, &mut Ui, &mut Commands) = match view.tab {
        ClassTab::Pupils if has_pupils => pupils::show,
        ClassTab::Progress if has_pupils => progress::show,
        _ if !has_work => questions::welcome,
        ClassTab::OneByOne => review::show,
        ClassTab::Scoring => scoring::show,
        _ => marks,
    };
    CentralPanel::default()
        .frame(frame.inner_margin(0))
        .show(ui, |ui| panel(view, ui, out));
}

fn marks(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let frame = side_frame(ui);
    let panel = if ui.available_width() > ROOM_FOR_A_SIDE {
        Panel::right("reteach").exact_size(SIDE_WIDTH)
    } else {
        Panel::bottom("reteach under").exact_size((ui.available_height() * 0.27).min(190.0))
    };
    panel.frame(frame).resizable(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            slim_on_the_wall(ui, view.run.layout().projector);
            side::show(view, ui, out)
        });
    });
    let paper = frame.fill(palette(ui).paper).inner_margin(4);
    CentralPanel::default()
        .frame(paper)
        .show(ui, |ui| grid::show(view, ui, out));
}

fn class_menu(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let Some((id, thing)) = view.run.thing(ThingKind::Class) else {
        return;
    };
    let title = format!(
        "{} {}",
        shortened(&view.veil.text(&thing.name)),
        icons::DOWN
    );
    menu(ui, Button::new(title), "Which class", |ui| {
        others(&view.run, ThingKind::Class, ui, out);
        ui.separator();
        let commands = [
            ("Save as a file…", Command::SaveThing(id)),
            ("Delete this class", Command::Work(WorkCommand::Delete(id))),
        ];
        for (text, command) in commands
            .into_iter()
            .filter(|_| view.run.work().is_in_list(id))
        {
            if item(ui, text) {
                out.push(command);
            }
        }
    });
}

fn homeworks(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    class_menu(view, ui, out);
    ui.separator();
    let tasks = view.class.map_or(&[][..], |class| &class.tasks);
    for (task, number) in tasks.iter().zip(1..) {
        let title = format!("{number}. {}", task.homework.title(view.catalogue));
        if task.id == view.book.task {
            let button = Button::new(format!("{title} {}", icons::DOWN)).selected(true);
            menu(ui, button, "Homework", |ui| {
                homework_choices(view, ui, out);
                ui.separator();
                command_item(ui, out, Command::Class(ClassCommand::MarkAgain));
                command_item(ui, out, Command::OpenDialog(Dialog::RemoveHomework));
            });
            continue;
        }
        let text = if tasks.len() > MOST_TITLES {
            number.to_string()
        } else {
            title.clone()
        };
        if named(ui.button(text), &title)
            .on_hover_text(&title)
            .clicked()
        {
            ask(out, ClassCommand::ShowTask(task.id));
        }
    }
    let new = Command::Class(ClassCommand::NewTask);
    if crate::ui::widgets::button(ui, icons::PLUS, new.label()) {
        out.push(new);
    }
    if let Some((deed, done, all)) = view.progress() {
        let text = format!("{deed} {done} of {all}");
        let bar = ProgressBar::new(done as f32 / all.max(1) as f32).fill(palette(ui).accent);
        named(ui.add(bar.desired_width(120.0).desired_height(12.0)), &text);
        ui.label(text);
    }
}

fn homework_choices(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    ui.weak("Mark it on");
    let mut all = Homework::all(view.catalogue);
    let own = Vec::from_iter(
        view.run
            .homeworks()
            .into_iter()
            .map(Homework::Checks)
            .filter(|it| !all.contains(it)),
    );
    all.extend(own);
    let built_in = Homework::all(&course::stage::Catalogue::built_in());
    all.sort_by_key(|it| built_in.contains(it));
    for homework in all {
        if choice(
            ui,
            homework == view.book.homework,
            homework.title(view.catalogue),
        )
        .clicked()
        {
            ask(out, ClassCommand::SetHomework(homework));
            ui.close();
        }
    }
}

/// It stays for as long as the marks may be on the wrong homework.
fn doubt_about_the_homework(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let title = &view.book.title;
    let (doubt, answer, homework) = match view.newer_homework() {
        _ if view.is_homework_guessed() => (
            format!("Is this homework {title}?"),
            "Yes, it is",
            view.book.homework.clone(),
        ),
        Some(newer) => (
            format!("{title} has been changed since you chose it."),
            "Mark on the new one",
            newer,
        ),
        None => return,
    };
    let frame = Frame::new().fill(palette(ui).marker).corner_radius(6);
    frame.inner_margin(4).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            ui.label(strong(doubt));
            if ui.button(answer).clicked() {
                ask(out, ClassCommand::SetHomework(homework));
            }
            text_menu(ui, "Choose another", |ui| homework_choices(view, ui, out));
        });
    });
}

fn tools(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let tools = [hide_names, add, send_back];
    if ui.available_width() < ROOM_FOR_TOOLS {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 3.0;
            tabs(view, ui, out);
            tools.iter().for_each(|tool| tool(view, ui, out));
        });
        return;
    }
    ui.horizontal(|ui| {
        tabs(view, ui, out);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tools.iter().rev().for_each(|tool| tool(view, ui, out));
        });
    });
}

fn tabs(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    for tab in ClassTab::iter() {
        if choice(ui, tab == view.tab, tab.to_string()).clicked() {
            ask(out, ClassCommand::Show(tab));
        }
    }
}

fn hide_names(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let toggle = Command::Class(ClassCommand::ToggleNames);
    command_check(ui, out, toggle, view.names_hidden());
}

fn add(_: &ClassView, ui: &mut Ui, out: &mut Commands) {
    text_menu(ui, "Add", |ui| {
        for command in [
            Command::AskForFiles,
            Command::AskForFolder,
            Command::OpenDialog(Dialog::ClassList(String::new())),
        ] {
            command_item(ui, out, command);
        }
    });
}

fn send_back(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let command = Command::OpenDialog(Dialog::SendBack);
    let is_ready = view.book.is_marked() && !view.is_homework_guessed();
    let mut button = ui.add_enabled(is_ready, Button::new(command.label()));
    if view.is_homework_guessed() {
        button = button.on_disabled_hover_text("Say which homework this is first.");
    }
    if button.clicked() {
        out.push(command);
    }
}
