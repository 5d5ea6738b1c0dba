//! My work: the list of things, its dialogs, and the menu that each screen has of its own kind.

mod cards;
pub mod dialogs;
pub mod sketches;

use app::work::{Screen, ThingKind};
use app::{Command, Dialog, Showing, WorkCommand, WorkView};
use base::prose::{counted, excerpt};
use egui::{Align, Button, CentralPanel, Layout, RichText, Ui};

use super::controls::{Commands, labelled};
use super::icons;
use super::layout::side_frame;
use super::theme::{bold, palette};
use super::widgets::{button, choice, item, marked, menu, named, text_menu};

/// A screen's menu offers this many. The rest are in My work.
const MOST_IN_A_MENU: usize = 8;

pub fn show(view: &WorkView, ui: &mut Ui, out: &mut Commands) {
    CentralPanel::default().frame(side_frame(ui).inner_margin(12)).show(ui, |ui| {
        ui.horizontal(|ui| header(view, ui, out));
        if view.run.work().is_at_risk() {
            let warning = "This browser may forget your work. Save everything, to have a copy in a file.";
            marked(ui, icons::WARNING, palette(ui).ink, warning);
        }
        ui.add_space(4.0);
        let things = view.things(view.state.shows_bin);
        if things.is_empty() {
            ui.add_space(ui.available_height() * 0.3);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new("Nothing here yet").font(bold(24.0)));
                ui.label("Your games, feel tables and levels come here by themselves, as you make them.");
                ui.weak("Drop a file on the window, and it comes here too.");
            });
        } else {
            cards::show(view, &things, ui, out);
        }
    });
}

fn header(view: &WorkView, ui: &mut Ui, out: &mut Commands) {
    let shows_bin = view.state.shows_bin;
    ui.label(RichText::new(if shows_bin { "The bin" } else { "My work" }).font(bold(22.0)));
    if shows_bin {
        if button(ui, icons::BACK, "Back to my things") {
            out.push(Command::Work(WorkCommand::ShowBin(false)));
        }
        return labelled(ui, out, Command::OpenDialog(Dialog::EmptyBin));
    }
    text_menu(ui, "New", |ui| {
        for kind in [
            ThingKind::Game,
            ThingKind::Table,
            ThingKind::Level,
            ThingKind::Examples,
            ThingKind::Class,
        ] {
            if item(ui, &kind.to_string()) {
                out.push(Command::NewThing(kind));
            }
        }
    });
    labelled(ui, out, Command::AskForFiles);
    labelled(ui, out, Command::OpenDialog(Dialog::SaveEverything));
    labelled(ui, out, Command::OpenDialog(Dialog::HandIn));
    let count = view.things(true).len();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let bin = Button::new(format!("{} Bin ({count})", icons::TRASH));
        if named(ui.add_enabled(count > 0, bin), "Bin").clicked() {
            out.push(Command::Work(WorkCommand::ShowBin(true)));
        }
    });
}

/// The name of the thing on a screen, and the way to the others of its kind.
pub fn picker(run: &Showing, kind: ThingKind, ui: &mut Ui, out: &mut Commands) {
    let name = run
        .thing(kind)
        .map_or(String::new(), |(_, thing)| shortened(&thing.name));
    let title = Button::new(format!("{name} {}", icons::DOWN));
    menu(
        ui,
        title,
        &format!("Which {}", kind.to_string().to_lowercase()),
        |ui| others(run, kind, ui, out),
    );
}

pub fn others(run: &Showing, kind: ThingKind, ui: &mut Ui, out: &mut Commands) {
    let open = run.thing(kind).map(|(id, _)| id);
    for listed in run.work().of_kind(kind).into_iter().take(MOST_IN_A_MENU) {
        if choice(ui, Some(listed.id) == open, excerpt(&listed.thing.name)).clicked() {
            out.push(Command::OpenThing(listed.id));
            ui.close();
        }
    }
    if item(ui, &format!("New {}", kind.to_string().to_lowercase())) {
        out.push(Command::NewThing(kind));
    }
    if kind == ThingKind::Game {
        games_from_stages(run, "New game from a stage", ui, out);
    }
    if item(ui, "All my work") {
        out.push(Command::Show(Screen::Work));
    }
}

pub fn games_from_stages(run: &Showing, title: &str, ui: &mut Ui, out: &mut Commands) {
    ui.menu_button(title, |ui| {
        egui::ScrollArea::vertical()
            .max_height(ui.ctx().content_rect().height() * 0.6)
            .show(ui, |ui| {
                for stage in &run.catalogue().stages {
                    if item(ui, &stage.label()) {
                        out.push(Command::NewGame(Some(stage.id.clone())));
                    }
                }
            });
    });
}

pub fn shortened(name: &str) -> String {
    const MOST_LETTERS: usize = 18;
    match name.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", name[..end].trim_end()),
        None => name.into(),
    }
}

/// Both are in seconds since 1970.
fn ago(time: u64, now: u64) -> String {
    let seconds = now.saturating_sub(time);
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        _ if time == 0 => "some time ago".into(),
        Some((length, unit)) => format!("{} ago", counted((seconds / length) as usize, unit)),
        None => "just now".into(),
    }
}
