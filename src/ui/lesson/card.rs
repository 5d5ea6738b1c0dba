//! The step's words, its question or task, and the buttons that move the lesson on.

use app::LessonCommand;
use egui::{Align, Button, DragValue, Label, Layout, RichText, Ui};

use super::{tasks, your_turn};
use crate::ui::controls::{Commands, command_icon, command_item};
use crate::ui::layout::{boxed, split, within};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, button, item, menu, named, strong};
use crate::ui::{icons, switches, top_bar};
use app::{Command, LessonView};
use course::stage::print::letter;
use course::stage::{Question, Task};

pub fn body(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = view.guide else {
        return;
    };
    let step = &guide.step;
    let colours = palette(ui);
    let answered = guide.is_revealed()
        && (view.run.playback().stop.is_none() || step.ask.as_ref().is_none_or(|ask| ask.keep));
    if let Some(turn) = &step.turn {
        return your_turn::card(view, ui, out, turn);
    }
    if view.is_what_if() {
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
        Some(Task::FindLine) => return tasks::find_line(view, ui, out),
        Some(Task::Fix) if view.is_mending() => return tasks::mend(view, ui, out),
        Some(Task::Fix) => return tasks::fix(view, ui, out),
        None if step.say.is_empty() => {}
        None => drop(ui.label(&step.say)),
    }
    if let Some(ask) = &step.ask {
        question(view, ui, out, ask, answered && !ask.keep);
    }
    if answered && !step.why.is_empty() {
        ui.colored_label(colours.accent, &step.why);
    }
    let compares = guide
        .challenge()
        .is_some_and(|challenge| !challenge.is_program())
        && !view.run.layout().projector
        && view.run.playback().partner().is_some();
    let has_notes = !step.truths.is_empty() && view.run.settings().teacher_notes;
    if answered && (step.open.is_some() || has_notes && !view.run.layout().projector || compares) {
        ui.horizontal_wrapped(|ui| {
            if let Some(place) = &step.open {
                let title = view
                    .catalogue()
                    .lesson(place)
                    .map(|challenge| challenge.title.clone())
                    .or_else(|| {
                        Some(format!(
                            "Go to \"{}\"",
                            view.catalogue().stage(place).ok()?.label()
                        ))
                    });
                let text = title.unwrap_or(
                    if place == "feel" {
                        "Open the feel lab"
                    } else {
                        "Open the level workshop"
                    }
                    .into(),
                );
                if button(ui, icons::PLAY, &text) {
                    out.push(Command::Follow(place.clone()));
                }
            }
            if has_notes && !view.run.layout().projector {
                truths(view, ui, out, &step.truths);
            }
            if compares {
                switches::comparison_buttons(&view.run, ui, out);
            }
        });
    }
}

fn truths(view: &LessonView, ui: &mut Ui, out: &mut Commands, ids: &[String]) {
    let notes = view
        .catalogue()
        .truths()
        .filter(|(_, _, step)| ids.contains(&step.id));
    for (lesson, index, step) in notes {
        let text = format!("Worksheet: {}", step.title);
        let note = Button::new(
            RichText::new(format!("{} {text}", icons::WARNING))
                .size(theme::BODY)
                .color(palette(ui).warm),
        )
        .fill(palette(ui).marker);
        if named(ui.add(note), &text).clicked() {
            widgets::close_menu(ui);
            out.push(Command::Lesson(LessonCommand::Detour(
                lesson.id.clone(),
                index,
            )));
        }
    }
}

pub fn heading(view: &LessonView, bar: &top_bar::Bar, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = view.guide else {
        return;
    };
    let step = &guide.step;
    let revealed = guide.is_revealed();
    let place = format!("{}/{}", guide.index + 1, guide.lesson.steps.len());
    let title = match &guide.lesson.challenge {
        Some(_) => format!("{}: {}", guide.lesson.title, step.title.to_lowercase()),
        None => step.title.clone(),
    };
    theme::slim_on_the_wall(ui, view.run.layout().projector);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        menu(
            ui,
            Button::new(format!("{} {place}", icons::OUTLINE)),
            "Outline",
            |ui| outline(view, ui, out),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if view.run.layout().projector {
                ui.spacing_mut().button_padding.x = 5.0;
                top_bar::tools(bar, ui, out);
            }
            let gives_up = view.is_mending() && !view.attempt(&guide.lesson.id).solved;
            let (text, ink, fill) = match revealed {
                _ if gives_up => ("Show me why", palette(ui).ink, palette(ui).button),
                true if view.next_lesson().is_some() => {
                    ("Next lesson", palette(ui).paper, palette(ui).accent)
                }
                true => ("Next", palette(ui).paper, palette(ui).accent),
                false => ("Reveal", palette(ui).paper, palette(ui).accent),
            };
            if ui
                .add(Button::new(RichText::new(text).color(ink)).fill(fill))
                .on_hover_text(Command::NextStep.tooltip())
                .clicked()
            {
                out.push(Command::NextStep);
            }
            command_icon(ui, out, icons::BACK, Command::PreviousStep, true);
            if view.run.layout().projector && revealed && !step.truths.is_empty() {
                let sign = Button::new(icons::WARNING).fill(palette(ui).marker);
                menu(ui, sign, "Where the worksheet differs", |ui| {
                    truths(view, ui, out, &step.truths)
                });
            }
            if let Some(part) = step.part.filter(|_| !view.run.layout().projector) {
                ui.weak(format!("{part}, {} min  ", part.minutes()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let largest = if view.run.layout().projector {
                    17.0
                } else {
                    21.0
                };
                let font =
                    widgets::fitting(ui, &title, theme::bold(largest), ui.available_width(), 12.0);
                ui.add(Label::new(RichText::new(title).font(font)).truncate());
            });
        });
    });
}

fn outline(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = view.guide else {
        return;
    };
    let lesson = guide.lesson.clone();
    let current = guide.index;
    let mut part = None;
    if let Some((home, index)) = guide.way_back.first()
        && item(ui, &format!("Back to {}", home.title))
    {
        out.push(Command::Lesson(LessonCommand::OpenLesson(
            home.id.clone(),
            *index,
        )));
    }
    command_item(ui, out, Command::Lesson(LessonCommand::ListLessons));
    command_item(ui, out, Command::Lesson(LessonCommand::PrintQuestions));
    if view.has_counts() {
        command_item(ui, out, Command::Lesson(LessonCommand::ClearCounts));
    }
    ui.separator();
    for (index, step) in lesson.steps.iter().enumerate() {
        if let Some(new) = step.part.filter(|_| step.part != part) {
            ui.label(strong(format!("{new}, {} min", new.minutes())));
        }
        part = step.part;
        let title = format!("  {}. {}", index + 1, step.title);
        let (text, name) = match view.has_seen(&lesson, step) {
            true => (
                format!("{title}  {}", icons::TICK),
                format!("{title}: seen"),
            ),
            false => (title.clone(), title),
        };
        if named(ui.selectable_label(index == current, text), &name).clicked() {
            out.push(Command::Lesson(LessonCommand::GoToStep(index)));
            ui.close();
        }
    }
    // A challenge's file holds its answer.
    if lesson.challenge.is_none() || view.run.settings().teacher_notes {
        ui.separator();
        crate::ui::controls::command_item(ui, out, Command::CopyLesson);
    }
}

/// One pupil picks one answer. A class, on a projector or once the hand is pressed, is counted.
fn question(view: &LessonView, ui: &mut Ui, out: &mut Commands, ask: &Question, answered: bool) {
    let colours = palette(ui);
    ui.label(&ask.text);
    let mut hands = view.hands(ask);
    let total: u32 = hands.iter().sum();
    let counting = view.is_show_of_hands();
    let has_counts = counting && (total > 0 || view.is_counting_hands());
    for (index, choice) in ask.choices.iter().enumerate() {
        let (sign, ink, fill) = match (answered, !counting && hands[index] > 0) {
            (true, _) if index == ask.answer => (icons::TICK.into(), colours.paper, colours.good),
            (true, true) => (icons::CROSS.into(), colours.paper, colours.bad),
            (false, true) => (format!("{})", letter(index)), colours.paper, colours.accent),
            _ => (format!("{})", letter(index)), colours.ink, colours.button),
        };
        ui.horizontal_top(|ui| {
            let size = ui.text_style_height(&egui::TextStyle::Body);
            let counter = if has_counts { size * 3.2 } else { 0.0 };
            let width = ui.available_width() - counter;
            let text = RichText::new(format!("{sign} {choice}")).color(ink);
            let button = Button::new(text).fill(fill).wrap();
            let row = Layout::top_down_justified(Align::Min);
            let chosen =
                ui.allocate_ui_with_layout(egui::vec2(width, 0.0), row, |ui| ui.add(button));
            if named(chosen.inner, choice).clicked() {
                out.push(Command::Lesson(LessonCommand::Choose(index)));
            }
            if has_counts {
                ui.spacing_mut().button_padding.x = 2.0;
                let count = DragValue::new(&mut hands[index])
                    .range(0..=999)
                    .prefix(icons::HAND)
                    .speed(0.1);
                if named(ui.add(count), &format!("Hands for {choice}")).changed() {
                    out.push(Command::Lesson(LessonCommand::SetHands(
                        index,
                        hands[index],
                    )));
                }
            }
        });
    }
    if !view.run.layout().projector {
        let text = RichText::new(format!("{} Hands", icons::HAND)).size(theme::BODY);
        let switch = Button::new(text).selected(view.is_counting_hands());
        let name = Command::Lesson(LessonCommand::ToggleCounting).label();
        if named(ui.add(switch), name).on_hover_text(name).clicked() {
            out.push(Command::Lesson(LessonCommand::ToggleCounting));
        }
    }
}

/// The words to know, in place of the game.
pub fn words(view: &LessonView, ui: &mut Ui) {
    let Some(guide) = view.guide else {
        return;
    };
    let words = &guide.step.words;
    let mut area = ui.max_rect().shrink(4.0);
    if !guide.lesson.credit.is_empty() {
        let foot = area.with_min_y(area.bottom() - 22.0);
        within(ui, foot, "credit").label(RichText::new(&guide.lesson.credit).small().weak());
        area.max.y = foot.top() - 4.0;
    }
    let rows = split(area, words.len().div_ceil(2), false);
    let places = rows.into_iter().flat_map(|row| split(row, 2, true));
    for (index, ((word, meaning), place)) in words.iter().zip(places).enumerate() {
        let size = (place.height() / 8.5)
            .min(place.width() / 14.0)
            .clamp(12.0, 34.0)
            .floor();
        boxed(ui, place, index, |ui| {
            let inside = ui.max_rect().shrink2(egui::vec2(size * 0.6, 0.0));
            let mut ui = within(ui, inside.with_min_y(inside.top() + size * 1.2), "word");
            let font = widgets::fitting(&ui, word, theme::bold(size * 1.3), inside.width(), size);
            ui.label(RichText::new(word).font(font).color(palette(&ui).accent));
            ui.label(RichText::new(meaning).size(size));
        });
    }
}
