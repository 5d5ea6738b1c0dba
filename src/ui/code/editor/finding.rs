//! The bar above the code: find and replace, or go to a line.

use std::ops::Range;

use egui::{Frame, Id, Key, Margin, Modifiers, Response, TextEdit, Ui};

use super::caret::{select, selection};
use crate::ui::icons;
use crate::ui::theme::palette;
use crate::ui::widgets::{icon, named, select_all};
use inspect::debugger::typing;

#[derive(Clone, Copy, Default, PartialEq)]
enum Bar {
    #[default]
    Closed,
    Find,
    Line,
}

#[derive(Clone, Default)]
pub struct Finding {
    bar: Bar,
    wanted: String,
    instead: String,
    line: String,
    /// Where the wanted text is, while the bar is open.
    pub places: Vec<Range<usize>>,
    /// The one that was gone to last. A text box with no keyboard keeps only the end of its selection.
    pub current: Range<usize>,
    /// The selection has been moved, and is to be brought into view.
    pub has_moved: bool,
}

fn entry(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> Response {
    let entry = TextEdit::singleline(text)
        .id(Id::unique(name))
        .hint_text(name)
        .lock_focus(true)
        .return_key(None);
    named(
        ui.add(
            entry
                .background_color(palette(ui).paper)
                .desired_width(width),
        ),
        name,
    )
}

fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(modifiers, key))
}

impl Finding {
    /// `id` is the code's.
    pub fn show(&mut self, ui: &mut Ui, id: Id, text: &mut String) {
        let keys = [
            (Key::F, Bar::Find, "Find"),
            (Key::H, Bar::Find, "Find"),
            (Key::G, Bar::Line, "Go to line"),
        ];
        for (_, bar, name) in Vec::from_iter(
            keys.into_iter()
                .filter(|(key, ..)| pressed(ui, Modifiers::COMMAND, *key)),
        ) {
            let selected = selection(ui, id, text).map(|bytes| &text[bytes]);
            if let Some(selected) =
                selected.filter(|it| !it.is_empty() && !it.contains('\n') && bar == Bar::Find)
            {
                self.wanted = selected.into();
            }
            (self.bar, self.line) = (bar, String::new());
            select_all(
                ui,
                Id::unique(name),
                if bar == Bar::Find { &self.wanted } else { "" },
            );
            ui.memory_mut(|memory| memory.request_focus(Id::unique(name)));
        }
        self.places.clear();
        if self.bar == Bar::Closed {
            return;
        }
        Frame::new()
            .fill(palette(ui).tint)
            .inner_margin(Margin::symmetric(8, 4))
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
                match self.bar {
                    Bar::Find => self.find(ui, id, text),
                    _ => _ = ui.horizontal(|ui| self.go_to_line(ui, id, text)),
                }
            });
        if pressed(ui, Modifiers::NONE, Key::Escape) {
            self.close(ui, id);
        }
    }

    fn close(&mut self, ui: &Ui, id: Id) {
        self.bar = Bar::Closed;
        ui.memory_mut(|memory| memory.request_focus(id));
    }

    fn go_to(&mut self, ui: &Ui, id: Id, text: &str, place: Option<&Range<usize>>) {
        if let Some(place) = place {
            select(ui, id, text, place.clone());
            (self.current, self.has_moved) = (place.clone(), true);
        }
    }

    fn go_to_line(&mut self, ui: &mut Ui, id: Id, text: &str) {
        let typed = entry(ui, &mut self.line, "Go to line", 110.0);
        ui.label(format!("of {}", text.lines().count()));
        if let Some(line) = self
            .line
            .trim()
            .parse::<usize>()
            .ok()
            .filter(|_| typed.changed())
        {
            let start = text
                .split_inclusive('\n')
                .take(line.saturating_sub(1))
                .map(str::len)
                .sum();
            self.go_to(ui, id, text, Some(&(start..start)));
        }
        if icon(ui, icons::CROSS, "Close the bar", true)
            || typed.has_focus() && pressed(ui, Modifiers::NONE, Key::Enter)
        {
            self.close(ui, id);
        }
    }

    fn find(&mut self, ui: &mut Ui, id: Id, text: &mut String) {
        let boxes = [Id::unique("Find"), Id::unique("Replace with")];
        if let Some(own) = boxes
            .iter()
            .position(|&it| ui.memory(|memory| memory.has_focus(it)))
            && pressed(ui, Modifiers::NONE, Key::Tab)
        {
            ui.memory_mut(|memory| memory.request_focus(boxes[1 - own]));
        }
        let width = (ui.available_width() - 230.0).clamp(60.0, 260.0);
        let now = selection(ui, id, text).unwrap_or_default();
        let now = if now.end == self.current.end && text.get(self.current.clone()).is_some() {
            self.current.clone()
        } else {
            now
        };
        ui.horizontal(|ui| {
            let typed = entry(ui, &mut self.wanted, "Find", width);
            let places = typing::found(text, &self.wanted);
            let next = |from| {
                places
                    .iter()
                    .find(|place| place.start >= from)
                    .or(places.first())
            };
            let is_key = |ui: &Ui, modifiers| {
                pressed(ui, modifiers, Key::F3)
                    || typed.has_focus() && pressed(ui, modifiers, Key::Enter)
            };
            if icon(
                ui,
                icons::UP,
                "The one before (Shift+Enter)",
                !places.is_empty(),
            ) | is_key(ui, Modifiers::SHIFT)
            {
                self.go_to(
                    ui,
                    id,
                    text,
                    places
                        .iter()
                        .rfind(|place| place.start < now.start)
                        .or(places.last()),
                );
            }
            if icon(ui, icons::DOWN, "The next one (Enter)", !places.is_empty())
                | is_key(ui, Modifiers::NONE)
            {
                self.go_to(ui, id, text, next(now.end));
            } else if typed.changed() {
                self.go_to(ui, id, text, next(now.start));
            }
            if icon(ui, icons::CROSS, "Close the bar", true) {
                self.close(ui, id);
            }
            ui.label(match places.iter().position(|place| *place == now) {
                Some(index) => format!("{} of {}", index + 1, places.len()),
                None if self.wanted.is_empty() => String::new(),
                None => format!("{} found", places.len()),
            });
            self.places = places;
        });
        ui.horizontal(|ui| {
            let typed = entry(ui, &mut self.instead, "Replace with", width);
            ui.add_enabled_ui(!self.places.is_empty(), |ui| {
                let one = ui.button("Replace").clicked()
                    || typed.has_focus() && pressed(ui, Modifiers::NONE, Key::Enter);
                let all = ui.button("Replace all").clicked();
                if one || all {
                    self.replace(ui, id, text, &now, all);
                }
            });
        });
    }

    /// If none is selected, Replace only goes to the next.
    fn replace(&mut self, ui: &Ui, id: Id, text: &mut String, now: &Range<usize>, all: bool) {
        let places = Vec::from_iter(self.places.iter().filter(|place| all || *place == now));
        if python::check_source_size(
            text.len() + places.len() * self.instead.len().saturating_sub(self.wanted.len()),
        )
        .is_ok()
        {
            places
                .iter()
                .rev()
                .for_each(|place| text.replace_range((*place).clone(), &self.instead));
        }
        let from = now.start
            + if places.is_empty() {
                0
            } else {
                self.instead.len()
            };
        let places = typing::found(text, &self.wanted);
        let caret = text.floor_char_boundary(from);
        let next = places
            .iter()
            .find(|place| place.start >= from)
            .or(places.first())
            .filter(|_| !all);
        self.go_to(ui, id, text, next.or(Some(&(caret..caret))));
        self.places = places;
    }
}
