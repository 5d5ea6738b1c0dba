//! The panel under the game: what to point at, what can be wrong with it, and then the answers.

use std::collections::HashMap;

use egui::{Align, Label, Layout, Rect, ScrollArea, Ui};

use super::answers;
use crate::ui::controls::{Commands, main_button};
use crate::ui::icons;
use crate::ui::layout::boxed;
use crate::ui::theme::palette;
use crate::ui::widgets::{self, icon, item, strong, text_menu};
use app::{BenchView, Command, Dialog, Pointing, WhyCommand};
use inspect::why::{Fact, Pointed, Thing};

const MOST_LISTED: usize = 200;

pub fn button(bench: &BenchView, ui: &mut Ui, out: &mut Commands) {
    if !bench.state.is_challenge() && bench.state.questions.pointing.is_none() {
        main_button(
            ui,
            out,
            icons::HAND,
            palette(ui).warm,
            Command::Why(WhyCommand::Point),
        );
    }
}

pub fn show(bench: &BenchView, ui: &mut Ui, out: &mut Commands, place: Rect) {
    let questions = &bench.state.questions;
    let is_for_a_check = questions
        .pointing
        .as_ref()
        .is_some_and(|it| it.facts.is_some());
    let title = match questions.pointing.as_ref().map(|it| &it.chosen) {
        Some(_) if is_for_a_check => {
            "What must be so in every pupil's game, after these keys?".into()
        }
        Some(None) => "Click what is wrong".into(),
        Some(Some((thing, _))) => format!("What is wrong with {}?", thing.name),
        None if bench.state.mistake.is_some() => "Mend the marked line first".into(),
        None if questions.list.is_empty() => {
            "Play until it goes wrong, and press That's wrong".into()
        }
        None => "What went wrong".to_owned(),
    };
    boxed(ui, place, 3, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon(ui, icons::CROSS, "Close these questions", true) {
                    out.push(Command::Why(WhyCommand::Close));
                }
                if questions.pointing.is_none() {
                    it_worked_before(ui, out);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(strong(title)).truncate())
                });
            });
        });
        let newest = questions.list.first().map(|it| &it.title);
        let scroll = ScrollArea::vertical().id_salt((newest, questions.pointing.is_some()));
        scroll
            .auto_shrink(false)
            .min_scrolled_height(20.0)
            .show(ui, |ui| {
                questions.pointing.iter().for_each(|it| offers(it, ui, out));
                if !is_for_a_check {
                    answers::cards(bench, ui, out, true);
                }
            });
    });
}

fn it_worked_before(ui: &mut Ui, out: &mut Commands) {
    if widgets::button(ui, icons::UNDO, "It worked before") {
        out.push(Command::OpenDialog(Dialog::Versions));
    }
}

fn facts(pointing: &Pointing, facts: &[Fact], ui: &mut Ui, out: &mut Commands) {
    ui.label("Click a thing in the game, or pick one of these. Pupils will need your names, places and speeds.");
    ui.horizontal_wrapped(|ui| {
        for (index, fact) in facts.iter().enumerate() {
            if ui.button(&fact.title).clicked() {
                out.push(Command::Why(WhyCommand::Expect(index)));
            }
        }
        things(pointing, ui, out, "Pick from a list");
        if pointing.chosen.is_some() && ui.button("Back to the variables").clicked() {
            out.push(Command::Why(WhyCommand::PointForACheck));
        }
    });
}

fn offers(pointing: &Pointing, ui: &mut Ui, out: &mut Commands) {
    if let Some(all) = &pointing.facts {
        return facts(pointing, all, ui, out);
    }
    ui.horizontal_wrapped(|ui| {
        let Some((thing, offers)) = &pointing.chosen else {
            ui.label("It may have gone wrong a moment ago. If you cannot see it:");
            things(pointing, ui, out, "Pick from a list");
            return it_worked_before(ui, out);
        };
        for (index, offer) in offers.iter().enumerate() {
            let words = offer
                .words
                .strip_prefix(&thing.name)
                .unwrap_or(&offer.words);
            if ui.button(format!("It{words}")).clicked() {
                out.push(Command::Why(WhyCommand::Complain(index)));
            }
        }
        things(pointing, ui, out, "Pick another thing");
    });
    let chosen = pointing.chosen.as_ref().map(|it| &it.0);
    if chosen.is_some_and(|it| it.area.is_some() && !matches!(it.thing, Thing::Text(_))) {
        ui.label("Or drag it to where it should be.");
    }
}

/// Those that cannot be clicked come first, and long lists last.
fn things(pointing: &Pointing, ui: &mut Ui, out: &mut Commands, title: &str) {
    text_menu(ui, title, |ui| {
        let mut things = Vec::from_iter(pointing.lately.things.iter().enumerate());
        let list_of = |it: &'_ Pointed| it.name.split('[').next().map(str::to_owned);
        let mut sizes = HashMap::<_, usize>::new();
        things
            .iter()
            .for_each(|(_, it)| *sizes.entry(list_of(it)).or_default() += 1);
        things.sort_by_cached_key(|(_, it)| (it.area.is_some(), sizes[&list_of(it)]));
        for (index, thing) in things.into_iter().take(MOST_LISTED) {
            let hidden = if thing.area.is_none() {
                " (not showing)"
            } else {
                ""
            };
            if item(ui, &format!("{}{hidden}", thing.name)) {
                out.push(Command::Why(WhyCommand::Choose(index)));
            }
        }
    });
}
