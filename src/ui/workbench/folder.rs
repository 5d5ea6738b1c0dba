//! A game's files: its pictures with their sizes, its sounds, its other Python, and the course's art to add.

use egui::{
    Align2, FontId, Id, Image, Key, Margin, Rect, RichText, ScrollArea, Sense, TextEdit, Ui, vec2,
};

use super::subrect;
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::layout::fitted;
use crate::ui::pictures::Pictures;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{button, icon, named, remembering, strong};
use crate::ui::work::sketches::line;
use app::work::GameFolder;
use app::{BenchView, Command, FolderCommand, GameCommand, media};
use bundle::path;
use course::art::Sprite;
use course::listing::export;
use course::sim::Setup;
use pgzero::sound::length_of;

const CARD: egui::Vec2 = vec2(112.0, 112.0);
const FOOT: f32 = 38.0;
const THUMBNAIL_SIDE: u32 = 192;

pub fn ask(out: &mut Commands, command: FolderCommand) {
    out.push(Command::Game(GameCommand::Folder(command)));
}

type NamedFile = (String, std::sync::Arc<[u8]>);

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands, game: &GameFolder) {
    let picked = bench
        .state
        .picked
        .as_deref()
        .filter(|picked| game.paths().any(|file| file == *picked));
    egui::Frame::new()
        .inner_margin(Margin::symmetric(8, 2))
        .show(ui, |ui| {
            remembering(
                &ui.ctx().clone(),
                "a game's pictures",
                |pictures: &mut Pictures| {
                    pictures.begin_repaint();
                    match picked {
                        Some(file) => one(bench, file, pictures, ui, out),
                        None => {
                            _ = ScrollArea::vertical()
                                .auto_shrink(false)
                                .show(ui, |ui| all(bench, game, pictures, ui, out))
                        }
                    }
                },
            );
        });
}

fn all(
    bench: &BenchView,
    game: &GameFolder,
    pictures: &mut Pictures,
    ui: &mut Ui,
    out: &mut Commands,
) {
    ui.horizontal_wrapped(|ui| {
        if button(ui, icons::PLUS, "Picture or sound…") {
            out.push(Command::AskForFiles);
        }
        if button(ui, icons::PLUS, "Python file") {
            ask(out, FolderCommand::NewFile);
        }
    });
    ui.horizontal_wrapped(|ui| {
        for file in game.paths() {
            if card(ui, file, &format!("File {file}"), pictures, || {
                bench.file(file).map(|(id, bytes)| (Id::unique(id), bytes))
            }) {
                ask(out, FolderCommand::Pick(Some(file.into())));
            }
        }
    });
    ui.add_space(6.0);
    ui.label(strong("The course's pictures. Click one to add it."));
    let art = remembering(
        ui,
        "the course's art",
        |art: &mut Vec<(Sprite, NamedFile)>| {
            if art.is_empty() {
                art.extend(
                    Sprite::on_offer()
                        .map(|sprite| (sprite, export::picture(sprite, &Setup::default())))
                        .map(|(it, (file, png))| (it, (file, png.into()))),
                );
            }
            art.clone()
        },
    );
    ui.horizontal_wrapped(|ui| {
        for (sprite, (file, png)) in art
            .iter()
            .filter(|(_, (file, _))| !game.files.contains_key(file))
        {
            if card(ui, file, &format!("Add {sprite}"), pictures, || {
                Some((Id::unique(file), png))
            }) {
                ask(out, FolderCommand::AddArt(*sprite));
            }
        }
    });
}

/// Its size or its length.
fn about(file: &str, bytes: Option<&[u8]>) -> String {
    let folder = path::parent(file);
    match (
        bytes.and_then(media::size_of),
        bytes
            .filter(|_| ["sounds", "music"].contains(&folder))
            .and_then(length_of),
    ) {
        (Some([width, height]), _) => format!("{width} x {height}"),
        (_, Some(seconds)) => format!("{}, {seconds:.1} s", folder.trim_end_matches('s')),
        _ if path::is_program(file) => "Python".into(),
        _ => folder.into(),
    }
}

/// Whether it is clicked. Only one that is in view is read.
fn card<'a>(
    ui: &mut Ui,
    file: &str,
    name: &str,
    pictures: &mut Pictures,
    read: impl FnOnce() -> Option<(Id, &'a [u8])>,
) -> bool {
    let colours = palette(ui);
    let (place, response) = ui.allocate_exact_size(CARD, Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    if !ui.is_rect_visible(place) {
        return response.clicked();
    }
    let edge = if response.hovered() || response.has_focus() {
        (2.0, colours.accent)
    } else {
        (1.0, colours.button)
    };
    ui.painter()
        .rect(place, 6, colours.panel, edge, egui::StrokeKind::Inside);
    let (top, read) = (place.with_max_y(place.bottom() - FOOT).shrink(6.0), read());
    match read.and_then(|(id, bytes)| pictures.shrunk(ui, id, bytes, THUMBNAIL_SIDE)) {
        Some(texture) => {
            let size = fitted(
                texture.resolution_vec2(),
                top.size().min(texture.resolution_vec2()),
            );
            Image::new(&texture).paint_at(ui, Rect::from_center_size(top.center(), size));
        }
        None => {
            let glyph = if ["sounds", "music"].contains(&path::parent(file)) {
                icons::SOUND
            } else {
                icons::CODE
            };
            ui.painter().text(
                top.center(),
                Align2::CENTER_CENTER,
                glyph,
                FontId::proportional(34.0),
                colours.accent,
            );
        }
    }
    let row = |index: f32| {
        Rect::from_min_size(
            top.left_bottom() + vec2(0.0, 5.0 + 17.0 * index),
            vec2(top.width(), 17.0),
        )
    };
    let title = if media::usage(file).is_some() {
        path::stem(file)
    } else {
        path::name(file)
    };
    line(ui.painter(), row(0.0), title, bold(14.0), colours.ink);
    line(
        ui.painter(),
        row(1.0),
        &about(file, read.map(|(_, bytes)| bytes)),
        FontId::proportional(13.0),
        colours.soft,
    );
    response.on_hover_text(file).clicked()
}

fn one(bench: &BenchView, file: &str, pictures: &mut Pictures, ui: &mut Ui, out: &mut Commands) {
    let read = bench.file(file);
    ui.horizontal(|ui| {
        if icon(ui, icons::BACK, "All the files", true) {
            ask(out, FolderCommand::Pick(None));
        }
        name_box(file, ui, out);
        if icon(ui, icons::TRASH, &format!("Delete {file}"), true) {
            ask(out, FolderCommand::Delete(file.into()));
        }
        ui.add(
            egui::Label::new(
                RichText::new(about(file, read.map(|(_, bytes)| bytes))).color(palette(ui).soft),
            )
            .truncate(),
        );
    });
    if path::is_program(file) && button(ui, icons::CODE, "Edit it") {
        crate::ui::code::Editor::ask_for_keyboard(ui);
        ask(out, FolderCommand::Edit(file.into()));
    }
    let Some(usage) = media::usage(file) else {
        return;
    };
    match read.and_then(|(id, bytes)| Some((Id::unique(id), bytes, media::size_of(bytes)?))) {
        Some((id, bytes, size)) => {
            subrect::show(bench, &usage, id, (bytes, size), pictures, ui, out)
        }
        None => line_to_copy(&usage, ui, out),
    }
}

pub fn line_to_copy(code: &str, ui: &mut Ui, out: &mut Commands) {
    ui.horizontal_top(|ui| {
        if button(ui, icons::COPY, "Copy") {
            ask(out, FolderCommand::Copy(code.into()));
        }
        ui.add(egui::Label::new(RichText::new(code).monospace().size(14.0)).wrap());
    });
}

/// What is typed counts once the box is left.
fn name_box(file: &str, ui: &mut Ui, out: &mut Commands) {
    let id = Id::unique(("file's name", file));
    remembering(&ui.ctx().clone(), "file's name", |typed: &mut String| {
        if !ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id)) {
            *typed = path::stem(file).into();
        }
        let entry = TextEdit::singleline(typed)
            .id(id)
            .background_color(palette(ui).button)
            .desired_width(170.0);
        let entry = named(ui.add(entry), "Name of the file")
            .on_hover_text("Type another name, and press Enter");
        if entry.lost_focus()
            && typed != path::stem(file)
            && !ui.input(|input| input.key_pressed(Key::Escape))
        {
            ask(out, FolderCommand::Rename(file.into(), typed.clone()));
        }
    });
}
