//! The boxes for saving, handing in and clearing. Each lists what it is about.

use app::work::{Content, Id, Listed, MyWork, Thing, ThingKind};
use app::{BenchView, Command, FeelCommand, GameCommand, WhyCommand, WorkCommand};
use base::prose::{counted, excerpt};
use egui::{Button, Grid, Image, Label, Rect, ScrollArea, TextEdit, Ui, Vec2};
use strum::IntoEnumIterator;

use super::ago;
use crate::ui::controls::{Commands, main_button};
use crate::ui::icons;
use crate::ui::layout::fitted;
use crate::ui::pictures::Pictures;
use crate::ui::theme::palette;
use crate::ui::widgets::{button, item, marked, menu, named, remembering, strong};

const PORTRAIT: Vec2 = Vec2::new(160.0, 120.0);

/// Its name, and how much is in it.
fn described(thing: &Thing) -> String {
    let size = match &thing.content {
        Content::Game(game) => counted(game.code.len() + game.files.len(), "file"),
        Content::Table(table) => counted(table.rows.len(), "row"),
        Content::Level(level) => counted(level.draft.level.rows.len(), "platform"),
        Content::Examples(examples) => counted(examples.len(), "example"),
        Content::Class(class) => format!(
            "the work and marks of {}",
            counted(class.pupils.len(), "pupil")
        ),
        Content::Course(course) => counted(course.files.len(), "file"),
        Content::Moment(_) => return excerpt(&thing.name),
    };
    format!("{} ({size})", excerpt(&thing.name))
}

fn list(things: &[Listed], ui: &mut Ui) {
    ScrollArea::vertical()
        .id_salt("things")
        .max_height(200.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            Grid::new("things")
                .min_row_height(20.0)
                .spacing([16.0, 2.0])
                .show(ui, |ui| {
                    for listed in things {
                        ui.label(strong(listed.thing.kind().to_string()));
                        ui.add(Label::new(described(listed.thing)).extend());
                        ui.end_row();
                    }
                });
        });
}

fn everything(work: &MyWork, ui: &mut Ui) {
    let (binned, things): (Vec<_>, Vec<_>) = work
        .all()
        .into_iter()
        .partition(|listed| listed.thing.in_bin);
    list(&things, ui);
    let start = if things.is_empty() {
        "Your"
    } else {
        "Also your"
    };
    let bin = match binned.len() {
        0 => String::new(),
        count => format!(", and {} in the bin", counted(count, "thing")),
    };
    ui.label(format!(
        "{start} name, sliders, lesson ticks and challenges{bin}."
    ));
}

pub fn save_everything(work: &MyWork, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Save everything");
    ui.label("You get one zip, which opens in platlab on any computer. It holds:");
    everything(work, ui);
    main_button(
        ui,
        out,
        icons::EXPORT,
        palette(ui).accent,
        Command::SaveEverything,
    );
}

pub fn start_fresh(work: &MyWork, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Start fresh");
    ui.label(
        "This clears all the work here, in every window, for the next person. It cannot be undone.",
    );
    everything(work, ui);
    ui.horizontal(|ui| {
        if button(ui, icons::EXPORT, "Save everything first") {
            out.push(Command::SaveEverything);
        }
        main_button(ui, out, icons::TRASH, palette(ui).bad, Command::StartFresh);
    });
}

pub fn whose(name: &str, ui: &mut Ui, out: &mut Commands) {
    ui.heading(format!("Are you {}?", excerpt(name)));
    ui.label("That is the name in this file. Either way, its things are added to My work.");
    ui.horizontal(|ui| {
        for (text, is_own) in [
            ("Yes, it is my work", true),
            ("No, it is somebody else's", false),
        ] {
            if ui.button(text).clicked() {
                out.push(Command::OpenWorkFile { is_own });
            }
        }
    });
}

pub fn empty_bin(work: &MyWork, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Empty the bin");
    ui.label("These cannot be brought back.");
    list(
        &Vec::from_iter(work.all().into_iter().filter(|listed| listed.thing.in_bin)),
        ui,
    );
    main_button(
        ui,
        out,
        icons::TRASH,
        palette(ui).bad,
        Command::Work(WorkCommand::EmptyBin),
    );
}

pub fn hand_in(
    work: &MyWork,
    chosen: &dyn Fn(ThingKind) -> Option<Id>,
    ui: &mut Ui,
    out: &mut Commands,
) {
    ui.heading("Hand in");
    let mut name = work.basics().name.clone();
    let is_named = !name.trim().is_empty();
    let entry = TextEdit::singleline(&mut name)
        .background_color(palette(ui).button)
        .hint_text("Your first name and surname")
        .char_limit(80)
        .desired_width(f32::INFINITY);
    if named(ui.add(entry), "Name for the file").changed() {
        out.push(Command::Feel(FeelCommand::SetName(name)));
    }
    ui.label(match work.other_author(Id::default()) {
        None => "You get one file to give to your teacher. It holds your name, your lesson ticks, your challenges, and:",
        Some(_) => "You get one file to give to your teacher. It holds your name, and:",
    });
    Grid::new("hand-in").spacing([16.0, 4.0]).show(ui, |ui| {
        for kind in ThingKind::iter().filter(|&kind| kind < ThingKind::Class) {
            let things = work.of_kind(kind);
            if !things.is_empty() {
                ui.label(strong(kind.to_string()));
                choose(work, kind, &things, chosen(kind), ui, out);
            } else if kind <= ThingKind::Level {
                ui.label(strong(kind.to_string()));
                ui.weak("You have none yet.");
            } else {
                continue;
            }
            ui.end_row();
        }
    });
    for earlier in work.earlier_names().into_iter().filter(|_| is_named) {
        let shown = excerpt(earlier);
        let warning = format!(
            "Work and lesson ticks that belong to {shown} are left out. If one of the things is yours, choose it above."
        );
        marked(ui, icons::WARNING, palette(ui).warm, &warning);
        if ui.button(format!("I am {shown}, so put them in")).clicked() {
            out.push(Command::TakeOverFrom(earlier.into()));
        }
    }
    ui.add_enabled_ui(is_named, |ui| {
        main_button(ui, out, icons::EXPORT, palette(ui).accent, Command::HandIn)
    });
}

fn choose(
    work: &MyWork,
    kind: ThingKind,
    things: &[Listed],
    chosen: Option<Id>,
    ui: &mut Ui,
    out: &mut Commands,
) {
    const NONE: &str = "Leave it out";
    let label = |listed: &Listed| match work.other_author(listed.id) {
        Some(name) => format!("{}, by {}", described(listed.thing), excerpt(name)),
        None => described(listed.thing),
    };
    let text = things
        .iter()
        .find(|listed| Some(listed.id) == chosen)
        .map_or("None".into(), label);
    let title =
        Button::new(format!("{text} {}", icons::DOWN)).wrap_mode(egui::TextWrapMode::Extend);
    menu(ui, title, &format!("{kind} to hand in"), |ui| {
        let choices = things.iter().map(|listed| (label(listed), Some(listed.id)));
        for (text, id) in choices.chain([(NONE.into(), None)]) {
            if item(ui, &text) {
                out.push(Command::ChooseForHandIn(kind, id));
            }
        }
    });
}

pub fn versions(bench: Option<&BenchView>, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Earlier versions");
    let game = bench.and_then(|bench| Some((bench, bench.program?)));
    let Some((bench, game)) = game.filter(|(_, game)| !game.versions.is_empty()) else {
        ui.label("There are none yet. platlab keeps one at each save from another editor, every few minutes as you type, and before each large change.");
        return;
    };
    ui.label("Each has played your keys up to this frame. Going back loses nothing: your code as it is now becomes a version too.");
    remembering(
        &ui.ctx().clone(),
        "versions' pictures",
        |pictures: &mut Pictures| {
            pictures.begin_repaint();
            for (index, version) in game.versions.iter().enumerate().rev() {
                ui.horizontal(|ui| {
                    let (_, place) = ui.allocate_space(PORTRAIT);
                    ui.painter().rect_filled(place, 0, palette(ui).button);
                    let png = bench
                        .state
                        .questions
                        .portrait(index)
                        .filter(|_| ui.is_rect_visible(place));
                    if let Some(texture) = png.and_then(|png| pictures.texture(ui.ctx(), png)) {
                        let size = fitted(texture.resolution_vec2(), PORTRAIT);
                        Image::new(&texture)
                            .paint_at(ui, Rect::from_center_size(place.center(), size));
                    }
                    ui.vertical(|ui| {
                        version_buttons(ui, out, index, &ago(version.time, bench.run.work().time))
                    });
                });
            }
        },
    );
}

fn version_buttons(ui: &mut Ui, out: &mut Commands, index: usize, kept: &str) {
    let title = match index {
        0 => "As it began".into(),
        _ => format!("Version {}", index + 1),
    };
    ui.label(strong(&title));
    ui.label(format!("kept {kept}"));
    ui.horizontal(|ui| {
        let choices = [
            (
                "It worked here",
                "It worked in",
                Command::Why(WhyCommand::CompareWith(index)),
            ),
            (
                "Go back to this",
                "Go back to",
                Command::Game(GameCommand::GoBack(index)),
            ),
        ];
        for (label, name, command) in choices {
            if named(ui.button(label), &format!("{name}: {title}")).clicked() {
                out.push(command);
            }
        }
    });
}

pub fn give_away(bench: Option<&BenchView>, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Give it away");
    let Some((bench, (id, game))) =
        bench.and_then(|bench| Some((bench, bench.id.zip(bench.program)?)))
    else {
        ui.label("Open a game in My game first.");
        return;
    };
    if !bench.run.can_write_pages() {
        ui.label("platlab.html makes a web page of your game. Save the game as a file, and drop that on platlab.html in a browser. Choose Give it away there.");
        if button(ui, icons::EXPORT, "Save the game as a file") {
            out.push(Command::SaveThing(id));
        }
        return;
    }
    ui.label("You get one web page that opens straight into your game, on any computer or tablet, with no internet. Whoever has it can read your code. It holds only these. Delete any that it should not have, under Folder.");
    ScrollArea::vertical()
        .id_salt("files")
        .max_height(160.0)
        .show(ui, |ui| {
            ui.weak(Vec::from_iter(game.paths_to_give(&bench.run.work().files)).join(", "))
        });
    main_button(
        ui,
        out,
        icons::EXPORT,
        palette(ui).accent,
        Command::GiveAway,
    );
}

pub fn hand_out(run: &app::Showing, id: app::work::Id, ui: &mut Ui, out: &mut Commands) {
    ui.heading("Hand it out");
    let Some(course) = run.work().thing(id).and_then(|thing| thing.course()) else {
        return;
    };
    let (words, text, command) = match run.can_write_pages() {
        true => (
            "You get a copy of platlab.html that opens on this course, with no internet. Pupils can read all that it holds:",
            "Save the course as a web page",
            Command::HandOut(id),
        ),
        false => (
            "platlab.html makes a copy of itself with the course inside. Drop the course's folder or this file on platlab.html in a browser, and choose Hand it out there. It holds:",
            "Save the course as a file",
            Command::SaveThing(id),
        ),
    };
    ui.label(words);
    ScrollArea::vertical()
        .id_salt("files")
        .max_height(160.0)
        .show(ui, |ui| {
            ui.weak(Vec::from_iter(course.files.keys().map(String::as_str)).join(", "))
        });
    if button(ui, icons::EXPORT, text) {
        out.push(command);
    }
}
