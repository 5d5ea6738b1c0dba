//! Around the editor: its tools, the level as text, and the checks.

use egui::{Button, CollapsingHeader, Frame, Panel, RichText, ScrollArea, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::editor::Tool;
use super::{Workshop, course_level};
use crate::level::reach::Reach;
use crate::level::{Draft, Place, Review, picture, with_only};
use crate::listing::level_text;
use crate::sim::{Feature, Knob, Level, Row};
use crate::ui::dialogs::Dialog;
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, icon, item, marked, named, strong, text_menu};
use crate::ui::{App, icons, sliders};
use crate::words::counted;

/// A few milliseconds of searching for each picture.
const STEPS_PER_PICTURE: usize = 40_000;
const MOST_FINDINGS_SHOWN: usize = 30;

pub fn panels(app: &mut App, ui: &mut Ui, frame: Frame) {
    keep_reviewing(app, ui);
    Panel::top("tools")
        .frame(frame.inner_margin(5))
        .resizable(false)
        .show(ui, |ui| ui.horizontal_wrapped(|ui| tools(app, ui)));
    let roomy = ui.available_width() > 1000.0 && !app.workshop.playing;
    Panel::right("checks")
        .frame(frame)
        .resizable(false)
        .exact_size((ui.available_width() * 0.4).min(310.0))
        .show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                guest(app, ui);
                unusual_tuning(app, ui);
                checks(app, ui);
                CollapsingHeader::new(strong("Tuning"))
                    .show_unindented(ui, |ui| sliders::show(app, ui));
                if !roomy {
                    CollapsingHeader::new(strong("As Python"))
                        .show_unindented(ui, |ui| text(app, ui));
                }
            });
        });
    if roomy {
        Panel::left("text")
            .frame(frame)
            .resizable(false)
            .exact_size(232.0)
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| text(app, ui));
            });
    }
}

fn keep_reviewing(app: &mut App, ui: &Ui) {
    let setup = with_only(
        &app.workshop.draft.applied_to(&app.deck.setup()),
        Feature::COURSE,
    );
    app.workshop.review.take_if(|review| review.setup != setup);
    let review = app
        .workshop
        .review
        .get_or_insert_with(|| Review::start(&setup));
    if !review.search.is_done() {
        review.search.advance(STEPS_PER_PICTURE);
        ui.request_repaint();
    }
}

fn tools(app: &mut App, ui: &mut Ui) {
    let playing = app.workshop.playing;
    let (glyph, text) = if playing {
        (icons::BACK, "Back to drawing")
    } else {
        (icons::PLAY, "Play it")
    };
    let play = Button::new(RichText::new(format!("{glyph} {text}")).color(palette(ui).paper))
        .fill(palette(ui).good);
    if named(ui.add(play), text).clicked() {
        if playing {
            app.enter_workshop()
        } else {
            app.play_level()
        }
    }
    for (tool, text) in [(Tool::Platform, "Platform"), (Tool::Skeleton, "Skeleton")] {
        if named(
            choice(
                ui,
                !playing && app.workshop.tool == tool,
                format!("{} {text}", icons::PLUS),
            ),
            text,
        )
        .clicked()
        {
            app.workshop.tool = tool;
            app.enter_workshop();
        }
    }
    if icon(
        ui,
        icons::TRASH,
        "Delete the selected one",
        matches!(
            app.workshop.selected,
            Some(Place::Row(_) | Place::Monster(_))
        ),
    ) {
        app.delete_selected();
    }
    if icon(
        ui,
        icons::UNDO,
        "Undo (Ctrl+Z)",
        app.workshop.history.can_undo(),
    ) {
        app.undo_level(false);
    }
    if icon(
        ui,
        icons::REDO,
        "Redo (Ctrl+Y)",
        app.workshop.history.can_redo(),
    ) {
        app.undo_level(true);
    }
    text_menu(ui, "Start from", |ui| {
        let ground = Level {
            rows: vec![Row {
                x: 0.0,
                y: 570.0,
                tiles: 5,
            }],
            ..Level::default()
        };
        let bare = Draft {
            start: [120.0, 100.0],
            level: ground,
        };
        for (text, draft) in [
            ("Bare ground", bare),
            ("The course's level", course_level(&app.catalogue)),
            ("The staircase", Draft::staircase()),
        ] {
            if item(ui, text) {
                app.replace_draft(draft, true);
            }
        }
        if item(ui, "My platformer.py…") {
            app.host.ask_for_files();
        }
    });
    text_menu(ui, "Hand in", |ui| {
        let draft = app.workshop.draft.clone();
        if item(ui, "Copy as Python") {
            app.copy(ui.ctx(), "The level", level_text(&draft.level, draft.start));
        }
        if item(ui, "Save a picture") {
            picture::png(&app.deck.setup())
                .into_iter()
                .for_each(|png| app.save_file(&app.own_file_name("level", "png"), png));
        }
        if item(ui, "Export the game…") {
            app.enter_workshop();
            app.dialog = Some(Dialog::Export { probes: false });
        }
    });
    if ui.available_size_before_wrap().x > 400.0 && !playing {
        ui.weak(match app.workshop.tool {
            Tool::Platform => "Drag in the sky to draw. Drag an end to resize.",
            Tool::Skeleton => "Click to place one. Hold Shift to let it float.",
        });
    }
}

fn text(app: &mut App, ui: &mut Ui) {
    let level = &app.workshop.draft.level;
    ui.label(strong(format!(
        "{}, {}",
        counted(level.rows.len(), "platform"),
        counted(level.tile_count(), "tile")
    )));
    let entry = TextEdit::multiline(&mut app.workshop.text)
        .font(egui::FontId::monospace(14.0))
        .desired_width(f32::INFINITY);
    if named(ui.add(entry.char_limit(300_000)), "LEVEL and MONSTERS").changed() {
        app.read_typed_text();
    }
    app.workshop
        .mistakes
        .iter()
        .for_each(|mistake| marked(ui, icons::WARNING, palette(ui).bad, mistake));
}

fn guest(app: &mut App, ui: &mut Ui) {
    let (Some((name, tuning)), Some(file)) =
        (app.workshop.guest.clone(), app.workshop.last_read.clone())
    else {
        return;
    };
    ui.label(strong(format!("From {}", crate::words::excerpt(&name))));
    ui.label("platlab plays these numbers. It does not run your own update().");
    for (line, _, taken) in &file.taken {
        ui.label(RichText::new(format!("Line {line}: {taken}")).small());
    }
    for problem in &file.problems {
        marked(ui, icons::WARNING, palette(ui).bad, &problem.to_string());
    }
    if file.rows.is_none() {
        ui.weak("No LEVEL was taken, so this is the course's.");
    }
    ui.horizontal_wrapped(|ui| {
        let (keep, close) = (
            ui.button("Make it my level").clicked(),
            ui.button("Close it").clicked(),
        );
        if keep || close {
            let shown = std::mem::replace(
                &mut app.workshop,
                Workshop::new(&app.catalogue, app.work.draft.clone()),
            )
            .draft;
            if keep {
                app.free.1.tuning = tuning;
                app.replace_draft(shown, true);
            } else {
                app.enter_workshop();
            }
        }
    });
    ui.separator();
}

/// Sliders moved in another mode change every verdict, and their group here is folded.
fn unusual_tuning(app: &mut App, ui: &mut Ui) {
    let (tuning, usual) = (app.deck.setup().tuning, app.stage.setup.tuning);
    let changed = Knob::iter().filter(|&knob| tuning.get(knob) != usual.get(knob));
    let changed: Vec<_> = changed
        .map(|knob| format!("{knob} {}", tuning.get(knob)))
        .collect();
    if !changed.is_empty() && app.workshop.guest.is_none() {
        ui.colored_label(
            palette(ui).warm,
            format!("Your tuning counts here: {}.", changed.join(", ")),
        );
        if ui.button("Use the usual numbers").clicked() {
            app.reset();
        }
    }
}

fn checks(app: &mut App, ui: &mut Ui) {
    let (Some(review), colours) = (&app.workshop.review, palette(ui)) else {
        return;
    };
    let (findings, mut route) = (review.findings(), None);
    ui.label(strong("Checks"));
    findings
        .iter()
        .take(MOST_FINDINGS_SHOWN)
        .for_each(|finding| marked(ui, icons::WARNING, colours.bad, &finding.message));
    match (review.search.is_done(), findings.len()) {
        (false, _) => drop(ui.weak("Playing your level…")),
        (true, 0) => marked(
            ui,
            icons::TICK,
            colours.good,
            "No problems. He can reach every ledge.",
        ),
        (true, count) if count > MOST_FINDINGS_SHOWN => {
            drop(ui.weak(format!("… and {} more.", count - MOST_FINDINGS_SHOWN)))
        }
        _ => {}
    }
    text_menu(ui, "Show me the way to", |ui| {
        for (index, (row, reach)) in review
            .setup
            .level
            .rows
            .iter()
            .zip(&review.search.rows)
            .enumerate()
        {
            let Reach::Route(keys) = reach else { continue };
            let entry = ui.button(format!("({}, {}, {})", row.x, row.y, row.tiles));
            if entry.hovered() || entry.has_focus() {
                app.workshop.selected = Some(Place::Row(index));
            }
            if entry.clicked() {
                route = Some(keys.clone());
                ui.close();
            }
        }
    });
    ui.label(RichText::new(review.whose_jump()).small().weak());
    CollapsingHeader::new(strong("Homework"))
        .default_open(true)
        .show_unindented(ui, |ui| {
            if app.workshop.draft.level.rows == course_level(&app.catalogue).level.rows {
                ui.colored_label(
                    colours.warm,
                    "These are still the course's platforms. Make them your own!",
                );
            }
            for (rule, met) in review.checklist() {
                let (glyph, colour) = met.map_or(("?", colours.soft), |met| {
                    if met {
                        (icons::TICK, colours.good)
                    } else {
                        (icons::CROSS, colours.bad)
                    }
                });
                marked(ui, glyph, colour, rule);
            }
        });
    CollapsingHeader::new(strong("Patrols")).show_unindented(ui, |ui| {
        review
            .patrol_lines()
            .into_iter()
            .for_each(|line| drop(ui.label(line)))
    });
    route.into_iter().for_each(|keys| app.show_route(keys));
}
