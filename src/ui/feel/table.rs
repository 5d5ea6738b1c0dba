//! The feel table and its buttons.

use egui::{Button, Frame, Label, Layout, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use strum::IntoEnumIterator;

use crate::feel::{Column, Feel, page, sheet};
use crate::ui::notice::{Notice, Offer};
use crate::ui::sliders::number_box;
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, icon, item, named, text_menu};
use crate::ui::{App, icons};

const ROW: f32 = 26.0;
const SMALL_BUTTON: f32 = 28.0;
const NUMBER: f32 = 56.0;
const MEASURE: f32 = 58.0;
const MOST_LETTERS: usize = 500;

pub fn panel(app: &mut App, ui: &mut Ui, frame: Frame) {
    let wanted = 96.0 + (ROW + 4.0) * app.work.table.rows.len().clamp(5, 8) as f32;
    let height = wanted.min(ui.available_height() * 0.45);
    Panel::bottom("feel").frame(frame).resizable(false).exact_size(height).show(ui, |ui| {
        ScrollArea::horizontal().id_salt("buttons").show(ui, |ui| ui.horizontal(|ui| toolbar(app, ui)));
        if app.work.table.rows.is_empty() {
            ui.label("Move the sliders until he feels like somebody, then add that as a row. Make four or more.");
            return;
        }
        let columns: Vec<_> =
            Column::iter().filter(|column| app.work.settings.jump_columns || !column.needs_jump()).collect();
        let fixed = 5.0 * SMALL_BUTTON
            + 2.0 * NUMBER
            + 64.0
            + MEASURE * columns.len() as f32
            + 4.0 * (9 + columns.len()) as f32;
        let words = ((ui.available_width() - fixed - 14.0) / 2.0).max(110.0);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 4.0;
        ScrollArea::horizontal().id_salt("table").show(ui, |ui| {
            header(ui, &columns, words);
            let scroll = ScrollArea::vertical().min_scrolled_height(ROW).stick_to_bottom(true);
            scroll.show_rows(ui, ROW, app.work.table.rows.len(), |ui, range| {
                for index in range {
                    let Some(feel) = app.work.table.rows.get(index).cloned() else { break };
                    ui.push_id(feel.id, |ui| ui.horizontal(|ui| row(app, ui, index, feel, &columns, words)));
                }
            });
        });
    });
}

fn toolbar(app: &mut App, ui: &mut Ui) {
    let add = Button::new(
        RichText::new(format!("{} Add these sliders", icons::PLUS)).color(palette(ui).paper),
    );
    if named(ui.add(add.fill(palette(ui).accent)), "Add these sliders").clicked() {
        app.add_row();
    }
    ui.add_enabled_ui(!app.work.table.rows.is_empty(), |ui| {
        text_menu(ui, "Race", |ui| {
            for (text, live) in [("Watch them race", false), ("Race on my keys", true)] {
                if item(ui, text) {
                    app.race(live);
                }
            }
        });
        text_menu(ui, "Hand in", |ui| hand_in(app, ui));
    });
    app.lab.map_open ^= choice(ui, app.lab.map_open, "Feel map").clicked();
    if ui
        .checkbox(&mut app.work.settings.jump_columns, "Jumps")
        .changed()
    {
        app.enter_lab();
    }
    let name = TextEdit::singleline(&mut app.work.table.name)
        .hint_text("Your name")
        .char_limit(80)
        .desired_width(170.0);
    named(ui.add(name), "Your name");
    if !app.lab.class.is_empty() {
        text_menu(
            ui,
            &format!("Opened tables ({})", app.lab.class.len()),
            |ui| {
                for table in app.lab.class.clone() {
                    let keeper = table
                        .keeper()
                        .map_or("no keeper".into(), |row| format!("★ {}", row.label()));
                    if item(
                        ui,
                        &format!(
                            "{}, {keeper}: add to my table",
                            crate::words::excerpt(&table.name)
                        ),
                    ) {
                        app.take_rows(&table);
                    }
                }
                if item(ui, "Close them all") {
                    app.lab.class.clear();
                }
            },
        );
    }
}

fn hand_in(app: &mut App, ui: &mut Ui) {
    let table = &app.work.table.clone();
    if item(ui, "Save a page to print") {
        app.save_file(&app.own_file_name("feel-table", "html"), page::html(table));
    }
    if item(ui, "Save as CSV") {
        // The mark at the start tells a spreadsheet that accents are UTF-8.
        app.save_file(
            &app.own_file_name("feel-table", "csv"),
            format!("\u{feff}{}", sheet::write(table, b',')),
        );
    }
    if item(ui, "Copy the table") {
        let text = sheet::write(table, b'\t');
        if app.host.copy_table(&page::for_pasting(table), &text) {
            app.tell("The table is copied.");
        } else {
            app.copy(ui.ctx(), "The table", text);
        }
    }
    if item(ui, "Copy the keeper as Python") {
        match table.keeper() {
            Some(keeper) => app.copy(ui.ctx(), "The keeper", keeper.python()),
            None => app.tell("Star a row first."),
        }
    }
}

fn cell(ui: &mut Ui, width: f32, height: f32, text: RichText) -> egui::Response {
    let place = ui.allocate_space(vec2(width, height)).1;
    let layout = Layout::centered_and_justified(egui::Direction::TopDown).with_cross_justify(false);
    ui.new_child(egui::UiBuilder::new().max_rect(place).layout(layout))
        .add(Label::new(text).wrap())
}

fn header(ui: &mut Ui, columns: &[Column], words: f32) {
    let own = [
        (2.0 * SMALL_BUTTON + 4.0, "play, keep"),
        (NUMBER + 32.0, "GRAVITY"),
        (NUMBER + 32.0, "MOVE_SPEED"),
        (words, "how it felt"),
        (words, "suits"),
    ];
    let titles = own
        .map(|(width, title)| (width, title.to_owned()))
        .into_iter()
        .chain(columns.iter().map(|c| (MEASURE, c.to_string())));
    ui.horizontal(|ui| {
        titles.for_each(|(width, title)| {
            drop(cell(
                ui,
                width,
                32.0,
                RichText::new(title).size(13.0).weak(),
            ))
        })
    });
}

fn row(app: &mut App, ui: &mut Ui, index: usize, mut feel: Feel, columns: &[Column], words: f32) {
    let (number, tuning) = (index + 1, app.deck.setup().tuning);
    let small = |ui: &mut Ui, text: String, on: bool, name: String| {
        named(
            ui.add_sized([SMALL_BUTTON, ROW], Button::new(text).selected(on)),
            &name,
        )
        .on_hover_text(name)
        .clicked()
    };
    let playing = Feel::KNOBS
        .iter()
        .all(|&knob| tuning.get(knob) == feel.tuning().get(knob));
    if small(
        ui,
        if number < 10 {
            number.to_string()
        } else {
            icons::PLAY.into()
        },
        playing,
        format!("Play row {number}"),
    ) {
        app.play_row(&feel);
    }
    let starred = small(
        ui,
        if feel.keep { "★" } else { "☆" }.into(),
        feel.keep,
        format!("Keep row {number}"),
    );
    for (value, name) in [
        (&mut feel.gravity, "GRAVITY"),
        (&mut feel.move_speed, "MOVE_SPEED"),
    ] {
        ui.add_space(16.0);
        number_box(ui, value, &format!("{name} of row {number}"));
        ui.add_space(16.0);
    }
    for (text, name, hint) in [
        (&mut feel.felt, "How it felt", "a few words"),
        (&mut feel.suits, "Suits", "what kind of character?"),
    ] {
        let entry = TextEdit::singleline(text)
            .hint_text(RichText::new(hint).italics().color(palette(ui).edge))
            .char_limit(MOST_LETTERS)
            .align(egui::Align2::LEFT_CENTER);
        named(
            ui.add_sized([words, ROW], entry),
            &format!("{name}, row {number}"),
        );
    }
    for &column in columns {
        let text = app.lab.measures(&feel).text(column);
        let size = if text.len() > 6 { 11.0 } else { 16.0 };
        let help = format!(
            "{column}, with MAX_FALL {} and JUMP_SPEED {}",
            feel.max_fall, feel.jump_speed
        );
        cell(ui, MEASURE, ROW, RichText::new(text).size(size)).on_hover_text(help);
    }
    let table = &mut app.work.table;
    table.rows[index] = feel.clone();
    if starred {
        table.star(feel.id);
    }
    if icon(ui, icons::UP, &format!("Move row {number} up"), index > 0) {
        table.rows.swap(index - 1, index);
    }
    if icon(
        ui,
        icons::DOWN,
        &format!("Move row {number} down"),
        number < table.rows.len(),
    ) {
        table.rows.swap(index, number);
    }
    if icon(ui, icons::TRASH, &format!("Delete row {number}"), true) {
        app.notice = Some(
            Notice::done(format!("Row {number} is deleted."))
                .offering(Offer::Row(index, table.rows.remove(index))),
        );
    }
}
