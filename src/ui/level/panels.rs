//! Around the editor: its tools, the level as text, and the checks.

use app::LevelCommand;
use egui::{CollapsingHeader, Frame, Panel, RichText, ScrollArea, TextEdit, Ui};
use strum::IntoEnumIterator;

use crate::ui::controls::{Commands, command_icon, command_item, main_button};
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, item, marked, named, strong, text_menu};
use crate::ui::{icons, sliders, work};
use app::work::ThingKind;
use app::{Command, Dialog, LevelView, Tool};
use base::prose::counted;
use course::level::reach::Reach;
use course::level::{Draft, LevelPart, LevelTask};
use course::listing::level_text;
use course::sim::Knob;

const MOST_FINDINGS_SHOWN: usize = 30;

pub fn panels(shop: &LevelView, ui: &mut Ui, out: &mut Commands, frame: Frame) {
    Panel::top("tools")
        .frame(frame.inner_margin(5))
        .resizable(false)
        .show(ui, |ui| ui.horizontal_wrapped(|ui| tools(shop, ui, out)));
    let roomy = ui.available_width() > 1000.0 && shop.state.is_drawing;
    Panel::right("checks")
        .frame(frame)
        .resizable(false)
        .exact_size((ui.available_width() * 0.4).min(310.0))
        .show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                source_file(shop, ui);
                unusual_tuning(shop, ui, out);
                homework(shop, ui, out);
                checks(shop, ui, out);
                CollapsingHeader::new(strong("Tuning"))
                    .show_unindented(ui, |ui| sliders::show(&shop.run, ui, out));
                if !roomy {
                    CollapsingHeader::new(strong("As Python"))
                        .show_unindented(ui, |ui| text(shop, ui, out));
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
                    .show(ui, |ui| text(shop, ui, out));
            });
    }
}

fn tools(shop: &LevelView, ui: &mut Ui, out: &mut Commands) {
    let drawing = shop.state.is_drawing;
    let (glyph, command) = if drawing {
        (icons::PLAY, Command::Level(LevelCommand::PlayLevel))
    } else {
        (icons::BACK, Command::Level(LevelCommand::DrawLevel))
    };
    main_button(ui, out, glyph, palette(ui).good, command);
    for (tool, text) in [(Tool::Platform, "Platform"), (Tool::Skeleton, "Skeleton")] {
        let is_chosen = drawing && shop.state.tool == tool;
        if named(
            choice(ui, is_chosen, format!("{} {text}", icons::PLUS)),
            text,
        )
        .clicked()
        {
            out.push(Command::Level(LevelCommand::PickTool(tool)));
        }
    }
    command_icon(
        ui,
        out,
        icons::TRASH,
        Command::Level(LevelCommand::DeleteSelected),
        shop.can_delete,
    );
    work::picker(&shop.run, ThingKind::Level, ui, out);
    text_menu(ui, "Start from", |ui| {
        let levels = [
            ("Bare ground", Draft::bare()),
            ("The course's level", Draft::of(&shop.run.stage().setup)),
            ("The staircase", Draft::staircase()),
        ];
        for (text, draft) in levels {
            if item(ui, text) {
                out.push(Command::Level(LevelCommand::StartFrom(draft)));
            }
        }
        if item(ui, "My platformer.py…") {
            out.push(Command::AskForFiles);
        }
    });
    text_menu(ui, "Hand in", |ui| {
        for command in [
            Command::OpenDialog(Dialog::HandIn),
            Command::Level(LevelCommand::CopyLevel),
            Command::Level(LevelCommand::SaveLevelPicture),
            Command::OpenDialog(Dialog::Export),
        ] {
            command_item(ui, out, command);
        }
    });
    if ui.available_size_before_wrap().x > 400.0 && drawing {
        ui.weak(match shop.state.tool {
            Tool::Platform => "Drag in the sky to draw. Drag an end to resize.",
            Tool::Skeleton => "Click to place one. Hold Shift to let it float.",
        });
    }
}

fn text(shop: &LevelView, ui: &mut Ui, out: &mut Commands) {
    let Draft { level, start } = shop.draft;
    let typed = shop.state.typed.as_ref();
    ui.label(strong(format!(
        "{}, {}",
        counted(level.rows.len(), "platform"),
        counted(level.tile_count(), "tile")
    )));
    let mut text = typed.map_or_else(|| level_text(level, *start), |typed| typed.text.clone());
    let entry = TextEdit::multiline(&mut text)
        .font(egui::FontId::monospace(14.0))
        .desired_width(f32::INFINITY)
        .char_limit(300_000);
    if named(ui.add(entry), "LEVEL and MONSTERS").changed() {
        out.push(Command::Level(LevelCommand::TypeLevel(text)));
    }
    if let Some(mistake) = typed.and_then(|typed| typed.mistake.as_ref()) {
        marked(ui, icons::WARNING, palette(ui).bad, mistake);
    }
}

/// What was taken from a pupil's file, and what could not be.
fn source_file(shop: &LevelView, ui: &mut Ui) {
    let Some((name, file)) = shop.file else {
        return;
    };
    ui.label(strong(format!("From {}", base::prose::excerpt(name))));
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
    ui.separator();
}

/// The level's tuning changes every verdict, and its sliders are folded away.
fn unusual_tuning(shop: &LevelView, ui: &mut Ui, out: &mut Commands) {
    let tuning = shop.run.setup().tuning;
    let usual = shop.usual_tuning;
    let keeper = shop.keeper;
    if shop.file.is_some() {
        return;
    }
    let changed = Knob::iter().filter(|&knob| tuning.get(knob) != usual.get(knob));
    let changed: Vec<_> = changed
        .map(|knob| format!("{knob} {}", tuning.get(knob)))
        .collect();
    if !changed.is_empty() {
        ui.colored_label(
            palette(ui).warm,
            format!("Your tuning counts here: {}.", changed.join(", ")),
        );
        let whose = if keeper.is_some() {
            "my keeper's"
        } else {
            "the usual"
        };
        if ui.button(format!("Use {whose} numbers")).clicked() {
            out.push(Command::Reset);
        }
    } else if let Some(keeper) = keeper {
        ui.colored_label(
            palette(ui).warm,
            format!("★ He moves as your keeper does: {}.", keeper.label()),
        );
    }
}

fn homework(shop: &LevelView, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let Some(review) = shop.review else {
        return;
    };
    let chosen = shop.state.task;
    ui.label(strong("Homework"));
    ui.horizontal_wrapped(|ui| {
        for task in LevelTask::iter() {
            if choice(ui, task == chosen, task.to_string()).clicked() {
                out.push(Command::Level(LevelCommand::PickTask(task)));
            }
        }
    });
    for (rule, met) in chosen.checklist(review, &shop.state.given) {
        let (glyph, colour) = match met {
            Some(true) => (icons::TICK, colours.good),
            Some(false) => (icons::CROSS, colours.bad),
            None => ("·", colours.soft),
        };
        marked(ui, glyph, colour, &rule.to_string());
    }
    ui.separator();
}

fn checks(shop: &LevelView, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let Some(review) = shop.review else {
        return;
    };
    let findings = review.findings();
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
            .field
            .platforms
            .iter()
            .zip(&review.search.rows)
            .enumerate()
        {
            if !matches!(reach, Reach::Route(_)) {
                continue;
            }
            let entry = ui.button(row.name());
            let place = Some(LevelPart::Row(index));
            if (entry.hovered() || entry.has_focus()) && shop.state.selected != place {
                out.push(Command::Level(LevelCommand::Select(place)));
            }
            if entry.clicked() {
                out.push(Command::Level(LevelCommand::ShowRoute(index)));
                ui.close();
            }
        }
    });
    ui.label(RichText::new(&review.whose_jump).small().weak());
    CollapsingHeader::new(strong("Patrols")).show_unindented(ui, |ui| {
        review
            .patrol_lines()
            .into_iter()
            .for_each(|line| drop(ui.label(line)))
    });
}
