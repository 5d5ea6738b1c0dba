//! The list of names that opens under a half-typed one.

use egui::{Area, Button, Event, EventFilter, FontId, Id, Key, Order, RichText, Sense, Ui};

use super::caret::{Press, select};
use super::page::EditorPage;
use crate::ui::theme::palette;
use crate::ui::widgets::{card, named};
use inspect::debugger::completion::{self, Offer};

/// What else the names may come from.
pub struct Surroundings<'a> {
    pub files: &'a [&'a str],
    pub other_texts: &'a [&'a str],
}

#[derive(Clone, Default)]
pub struct Completing {
    offer: Offer,
    /// None until an arrow is pressed. Until then Enter starts a new line, as it always does.
    chosen: Option<usize>,
    is_asked: bool,
    /// One that was clicked.
    clicked: Option<usize>,
}

impl Completing {
    fn accept(&mut self, index: usize, ui: &Ui, id: Id, text: &mut String) {
        let Offer { typed, names } = std::mem::take(&mut self.offer);
        if let Some(name) = names
            .get(index)
            .filter(|_| text.get(typed.clone()).is_some())
        {
            text.replace_range(typed.clone(), name);
            select(
                ui,
                id,
                text,
                typed.start + name.len()..typed.start + name.len(),
            );
        }
    }

    /// The click took the keyboard from the code, so this gives it back.
    pub fn take_click(&mut self, ui: &Ui, id: Id, text: &mut String) {
        if let Some(index) = self.clicked.take() {
            self.accept(index, ui, id, text);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
    }

    /// Whether the key was for the list.
    pub fn take(&mut self, (key, modifiers): Press, ui: &Ui, id: Id, text: &mut String) -> bool {
        let count = self.offer.names.len();
        match key {
            Key::Space if modifiers.ctrl || modifiers.command => self.is_asked = true,
            _ if count == 0 || modifiers.any() => return false,
            Key::ArrowDown => self.chosen = Some((self.chosen.unwrap_or(0) + 1) % count),
            Key::ArrowUp => self.chosen = Some((self.chosen.unwrap_or(0) + count - 1) % count),
            Key::Tab => self.accept(self.chosen.unwrap_or(0), ui, id, text),
            Key::Enter if self.chosen.is_some() => {
                self.accept(self.chosen.unwrap_or(0), ui, id, text)
            }
            Key::Escape => self.offer = Offer::default(),
            _ => return false,
        }
        true
    }

    /// `caret` is none unless the code has the keyboard, and nothing is selected.
    pub fn follow(&mut self, ui: &Ui, text: &str, caret: Option<usize>, around: &Surroundings) {
        let has_typed = ui.input(|input| {
            input
                .events
                .iter()
                .any(|event| matches!(event, Event::Text(_)))
        });
        let is_asked = std::mem::take(&mut self.is_asked);
        match caret {
            Some(caret) if has_typed || is_asked => {
                (self.offer, self.chosen) = (
                    completion::offer(text, caret, around.files, around.other_texts, is_asked),
                    None,
                )
            }
            // A press on the list is not yet a click.
            _ if caret == Some(self.offer.typed.end)
                || ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) => {}
            _ => self.offer = Offer::default(),
        }
    }

    pub fn show(&mut self, ui: &Ui, id: Id, page: &EditorPage, font: &FontId) {
        let word = (!self.offer.names.is_empty()).then(|| page.place_of(self.offer.typed.clone()));
        let Some(word) = word.filter(|word| page.view.intersects(*word)) else {
            return;
        };
        let all = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, all));
        let area = Area::new(id.with("names"))
            .order(Order::Foreground)
            .fade_in(false);
        area.fixed_pos(word.left_bottom() - egui::vec2(10.0, -2.0))
            .show(ui.ctx(), |ui| {
                card(ui)
                    .stroke((1.0, palette(ui).edge))
                    .inner_margin(2)
                    .show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.spacing_mut().interact_size.y = 0.0;
                        for (index, name) in self.offer.names.iter().enumerate() {
                            let is_chosen = index == self.chosen.unwrap_or(0);
                            let fill = if is_chosen {
                                palette(ui).tint
                            } else {
                                palette(ui).paper
                            };
                            let hint = RichText::new(if is_chosen { "Tab" } else { "" })
                                .size(12.0)
                                .color(palette(ui).soft);
                            let button = Button::new(RichText::new(name).font(font.clone()))
                                .right_text(hint)
                                .fill(fill);
                            let button = button
                                .sense(Sense::CLICK)
                                .min_size(egui::vec2(190.0, 0.0))
                                .wrap_mode(egui::TextWrapMode::Extend);
                            if named(ui.add(button), &format!("Complete as {name}")).clicked() {
                                self.clicked = Some(index);
                                ui.request_repaint();
                            }
                        }
                    });
            });
    }
}
