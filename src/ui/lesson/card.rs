//! The step's words, its question or task, and the buttons that move the lesson on.

use egui::{Align, Button, DragValue, Label, Layout, RichText, Ui};

use crate::stage::print::{self, letter};
use crate::stage::{Question, Task};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, button, icon, item, marked, menu, named, strong};
use crate::ui::{App, icons, switches, top_bar};

pub fn card(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 3.0;
    heading(app, ui);
    let Some(guide) = &app.guide else { return };
    let (step, colours) = (guide.step.clone(), palette(ui));
    let answered =
        guide.revealed && (app.deck.stop.is_none() || step.ask.as_ref().is_none_or(|ask| ask.keep));
    if !app.projector {
        ui.style_mut()
            .text_styles
            .insert(egui::TextStyle::Body, egui::FontId::proportional(19.0));
    }
    let demo = guide
        .fix
        .as_ref()
        .map_or(&step.demo, |(_, verdict)| &verdict.demo);
    if step.task.is_none() && demo.until.is_some() && app.deck.setup() != demo.setup {
        // The step's own words quote numbers that are no longer true.
        ui.colored_label(
            colours.warm,
            "What if…? You have changed this step. Home puts it back.",
        );
        return;
    }
    if let Some(expects) = &step.expects {
        ui.colored_label(colours.warm, format!("The worksheet expects: {expects}"));
        ui.label(format!("What happens: {}", step.say));
        ui.colored_label(colours.accent, format!("Why: {}", step.why));
        return;
    }
    match step.task {
        Some(Task::FindLine) => return find_line(app, ui),
        Some(Task::Fix) => return fix(app, ui),
        None if step.say.is_empty() => {}
        None => drop(ui.label(&step.say)),
    }
    if let Some(ask) = &step.ask {
        question(app, ui, ask, answered && !ask.keep);
    }
    if answered && !step.why.is_empty() {
        ui.colored_label(colours.accent, &step.why);
    }
    let compares = app.in_challenge() && !app.projector && app.deck.partner().is_some();
    if answered && (step.open.is_some() || !step.truths.is_empty() && !app.projector || compares) {
        ui.horizontal_wrapped(|ui| {
            if let Some(place) = &step.open {
                let title = app
                    .catalogue
                    .lesson(place)
                    .map(|challenge| challenge.title.clone());
                let text = title.unwrap_or(
                    if place == "feel" {
                        "Open the feel lab"
                    } else {
                        "Open the level workshop"
                    }
                    .into(),
                );
                if button(ui, icons::PLAY, &text) {
                    app.follow(place);
                }
            }
            if !app.projector {
                truths(app, ui, &step.truths);
            }
            if compares {
                switches::comparison_buttons(app, ui);
            }
        });
    }
}

fn truths(app: &mut App, ui: &mut Ui, ids: &[String]) {
    let notes = app
        .catalogue
        .truths()
        .filter(|(_, _, step)| ids.contains(&step.id));
    for (lesson, index, title) in notes
        .map(|(lesson, index, step)| (lesson.clone(), index, step.title.clone()))
        .collect::<Vec<_>>()
    {
        let text = format!("Worksheet: {title}");
        let note = Button::new(
            RichText::new(format!("{} {text}", icons::WARNING)).color(palette(ui).warm),
        )
        .fill(palette(ui).marker);
        if named(ui.add(note), &text).clicked() {
            ui.close_kind(egui::UiKind::Menu);
            app.detour(lesson, index);
        }
    }
}

fn heading(app: &mut App, ui: &mut Ui) {
    let Some(guide) = &app.guide else { return };
    let (step, revealed) = (guide.step.clone(), guide.revealed);
    let place = format!("{}/{}", guide.index + 1, guide.lesson.steps.len());
    let title = match &guide.lesson.challenge {
        Some(_) => format!("{}: {}", guide.lesson.title, step.title.to_lowercase()),
        None => step.title.clone(),
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        menu(
            ui,
            Button::new(format!("{} {place}", icons::OUTLINE)),
            "Outline",
            |ui| outline(app, ui),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if app.projector {
                ui.spacing_mut().button_padding.x = 5.0;
                top_bar::tools(app, ui);
            }
            let text =
                RichText::new(if revealed { "Next" } else { "Reveal" }).color(palette(ui).paper);
            if ui
                .add(Button::new(text).fill(palette(ui).accent))
                .on_hover_text("PageDown")
                .clicked()
            {
                app.turn_page(true);
            }
            if icon(ui, icons::BACK, "Previous step (PageUp)", true) {
                app.turn_page(false);
            }
            if app.projector && revealed && !step.truths.is_empty() {
                let sign = Button::new(icons::WARNING).fill(palette(ui).marker);
                menu(ui, sign, "Where the worksheet differs", |ui| {
                    truths(app, ui, &step.truths)
                });
            }
            if let Some(part) = step.part.filter(|_| !app.projector) {
                ui.weak(format!("{part}, {} min  ", part.minutes()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(title).font(theme::bold(if app.projector {
                        17.0
                    } else {
                        21.0
                    })))
                    .truncate(),
                );
            });
        });
    });
}

fn outline(app: &mut App, ui: &mut Ui) {
    let Some(guide) = &app.guide else { return };
    let (lesson, current, mut part) = (guide.lesson.clone(), guide.index, None);
    if let Some((home, index)) = guide.way_back.first().cloned()
        && item(ui, &format!("Back to {}", home.title))
    {
        app.open_lesson(home, index);
    }
    if item(ui, "All lessons and challenges") {
        app.guide = None;
        app.deck.pause();
    }
    if item(ui, "Print the questions…") {
        let saved = print::questions(&lesson).map(|page| app.save_file("questions.html", page));
        app.report(saved);
    }
    ui.separator();
    for (index, step) in lesson.steps.iter().enumerate() {
        if let Some(new) = step.part.filter(|_| step.part != part) {
            ui.label(strong(format!("{new}, {} min", new.minutes())));
        }
        part = step.part;
        if ui
            .selectable_label(index == current, format!("  {}. {}", index + 1, step.title))
            .clicked()
        {
            app.go_to_step(lesson.clone(), index);
            ui.close();
        }
    }
}

/// One pupil picks one answer. A class, on a projector or once the hand is pressed, is counted.
fn question(app: &mut App, ui: &mut Ui, ask: &Question, answered: bool) {
    let colours = palette(ui);
    ui.label(&ask.text);
    let hands = app.votes.entry(ask.text.clone()).or_default();
    let total: u32 = hands.iter().sum();
    let counting = app.counting_hands || total > 1 || app.projector;
    ui.horizontal_wrapped(|ui| {
        for (index, choice) in ask.choices.iter().enumerate() {
            let (sign, ink, fill) = match (answered, !counting && hands[index] > 0) {
                (true, _) if index == ask.answer => {
                    (icons::TICK.into(), colours.paper, colours.good)
                }
                (true, true) => (icons::CROSS.into(), colours.paper, colours.bad),
                (false, true) => (format!("{})", letter(index)), colours.paper, colours.accent),
                _ => (format!("{})", letter(index)), colours.ink, colours.button),
            };
            if named(
                ui.add(
                    Button::new(RichText::new(format!("{sign} {choice}")).color(ink)).fill(fill),
                ),
                choice,
            )
            .clicked()
            {
                if !counting {
                    hands.fill(0);
                }
                hands[index] += 1;
            }
            if counting && (total > 0 || app.counting_hands) {
                let count = DragValue::new(&mut hands[index])
                    .range(0..=999)
                    .prefix(icons::HAND)
                    .speed(0.1);
                named(ui.add(count), &format!("Hands for {choice}"));
                ui.add_space(6.0);
            }
        }
        if !app.projector {
            widgets::icon_switch(
                ui,
                icons::HAND,
                "Count a show of hands",
                &mut app.counting_hands,
            );
        }
    });
}

fn find_line(app: &mut App, ui: &mut Ui) {
    let Some((guide, challenge)) = app
        .guide
        .as_ref()
        .and_then(|guide| Some((guide, guide.lesson.challenge.as_ref()?)))
    else {
        return;
    };
    let (colours, more) = (palette(ui), guide.hints < challenge.hints.len());
    match guide.accused {
        Some(true) if challenge.missing => marked(
            ui,
            icons::TICK,
            colours.good,
            "Found: some code is missing after the marked line.",
        ),
        Some(true) => marked(
            ui,
            icons::TICK,
            colours.good,
            "Found: the slip is in the marked code.",
        ),
        Some(false) => marked(ui, icons::CROSS, colours.bad, "Not that line. Try another."),
        None => drop(ui.label(&guide.step.say)),
    }
    if guide.found_line() {
        return;
    }
    if let Some(hint) = guide
        .hints
        .checked_sub(1)
        .and_then(|index| challenge.hints.get(index))
    {
        marked(ui, icons::HINT, colours.accent, hint);
    }
    ui.horizontal(|ui| {
        if button(ui, icons::HINT, if more { "Hint" } else { "Show me" }) {
            app.turn_page(true);
        }
        switches::comparison_buttons(app, ui);
    });
}

fn fix(app: &mut App, ui: &mut Ui) {
    let Some((guide, challenge)) = app
        .guide
        .as_ref()
        .and_then(|guide| Some((guide, guide.lesson.challenge.as_ref()?)))
    else {
        return;
    };
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        for (index, fix) in challenge.fixes.iter().enumerate() {
            let chosen = guide.fix.as_ref().is_some_and(|(last, _)| *last == index);
            picked = picked.or(widgets::choice(ui, chosen, &fix.label)
                .clicked()
                .then_some(index));
        }
    });
    match &guide.fix {
        None => drop(ui.label(&guide.step.say)),
        Some(_) if app.deck.stop.is_some() => drop(ui.label("Running it…")),
        Some((index, verdict)) => {
            let (glyph, colour) = if verdict.is_right() {
                (icons::TICK, palette(ui).good)
            } else {
                (icons::CROSS, palette(ui).bad)
            };
            let (matched, starts) = (
                verdict.matches.iter().filter(|&&matched| matched).count(),
                verdict.matches.len(),
            );
            marked(
                ui,
                glyph,
                colour,
                &format!(
                    "{} Right in {matched} of {starts} test runs.",
                    challenge.fixes[*index].says
                ),
            );
        }
    }
    picked.into_iter().for_each(|index| app.try_fix(index));
}

/// The words to know, in place of the game.
pub fn words(app: &App, ui: &mut Ui) {
    let Some(guide) = &app.guide else { return };
    let size = if app.projector { 20.0 } else { 28.0 };
    egui::ScrollArea::vertical().show(ui, |ui| {
        for (word, meaning) in &guide.step.words {
            widgets::card(ui).inner_margin(size * 0.6).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.label(
                    RichText::new(word)
                        .font(theme::bold(size))
                        .color(palette(ui).accent),
                );
                ui.label(RichText::new(meaning).size(size));
            });
        }
        ui.weak(&guide.lesson.credit);
    });
}
