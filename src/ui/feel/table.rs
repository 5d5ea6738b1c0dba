//! The feel table and its buttons.

use app::FeelCommand;
use egui::{Button, Frame, Label, Layout, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use strum::IntoEnumIterator;

use super::theirs;
use crate::ui::controls::{Commands, command_check, command_item, main_button};
use crate::ui::number_box::number_box;
use crate::ui::theme::palette;
use crate::ui::widgets::{choice, icon, item, named, text_menu};
use crate::ui::{icons, work};
use app::work::ThingKind;
use app::{Command, Dialog, FeelView, NumberBox, Words};
use base::prose::excerpt;
use course::feel::{Column, Feel};
use course::sim::Knob;

const HOW_TO_BEGIN: &str =
    "Move the sliders until he feels like somebody, then add that as a row. Make four or more.";
const ROW: f32 = 26.0;
const SMALL_BUTTON: f32 = 28.0;
const NUMBER: f32 = 56.0;
const MEASURE: f32 = 58.0;
const MOST_LETTERS: usize = 500;

pub fn panel(lab: &FeelView, ui: &mut Ui, out: &mut Commands, frame: Frame) {
    let wanted = 96.0 + (ROW + 4.0) * lab.table.rows.len().clamp(5, 8) as f32;
    let height = wanted.min(ui.available_height() * 0.45);
    Panel::bottom("feel")
        .frame(frame)
        .resizable(false)
        .exact_size(height)
        .show(ui, |ui| contents(lab, ui, out));
}

fn contents(lab: &FeelView, ui: &mut Ui, out: &mut Commands) {
    if let Some((index, table)) = lab
        .state
        .reading
        .and_then(|index| Some((index, lab.state.class.get(index)?)))
    {
        return theirs::show(lab, index, table, ui, out);
    }
    ScrollArea::horizontal()
        .id_salt("buttons")
        .show(ui, |ui| ui.horizontal(|ui| toolbar(lab, ui, out)));
    if lab.table.rows.is_empty() {
        ui.label(HOW_TO_BEGIN);
        return;
    }
    let columns: Vec<_> = Column::iter()
        .filter(|_| lab.state.shows_measures)
        .filter(|column| lab.run.settings().jump_columns || !column.needs_jump())
        .collect();
    let knobs = lab.table.knobs();
    let fixed = 5.0 * SMALL_BUTTON + (NUMBER + 36.0) * knobs.len() as f32 - 8.0
        + MEASURE * columns.len() as f32
        + 4.0 * (9 + columns.len()) as f32;
    let words = ((ui.available_width() - fixed - 14.0) / 2.0).max(70.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding.x = 4.0;
    ScrollArea::horizontal().id_salt("table").show(ui, |ui| {
        header(ui, &knobs, &columns, words);
        let scroll = ScrollArea::vertical()
            .min_scrolled_height(ROW)
            .stick_to_bottom(true);
        scroll.show_rows(ui, ROW, lab.table.rows.len(), |ui, range| {
            for (index, feel) in lab
                .table
                .rows
                .iter()
                .enumerate()
                .take(range.end)
                .skip(range.start)
            {
                ui.push_id(feel.id, |ui| {
                    ui.horizontal(|ui| row(lab, ui, out, index, &columns, words))
                });
            }
        });
    });
}

fn toolbar(lab: &FeelView, ui: &mut Ui, out: &mut Commands) {
    let table = lab.table;
    main_button(
        ui,
        out,
        icons::PLUS,
        palette(ui).accent,
        Command::Feel(FeelCommand::AddRow),
    );
    work::picker(&lab.run, ThingKind::Table, ui, out);
    let menus = [
        (
            "Race",
            vec![
                Command::Feel(FeelCommand::WatchRace),
                Command::Feel(FeelCommand::RaceOnMyKeys),
            ],
        ),
        (
            "Hand in",
            vec![
                Command::OpenDialog(Dialog::HandIn),
                Command::Feel(FeelCommand::SaveTablePage),
                Command::Feel(FeelCommand::SaveTableCsv),
                Command::Feel(FeelCommand::CopyTable),
                Command::Feel(FeelCommand::CopyKeeper),
            ],
        ),
    ];
    ui.add_enabled_ui(!table.rows.is_empty(), |ui| {
        for (title, commands) in menus {
            text_menu(ui, title, |ui| {
                for command in commands {
                    command_item(ui, out, command);
                }
            });
        }
    });
    if choice(
        ui,
        lab.state.map_open,
        Command::Feel(FeelCommand::ToggleFeelMap).label(),
    )
    .clicked()
    {
        out.push(Command::Feel(FeelCommand::ToggleFeelMap));
    }
    command_check(
        ui,
        out,
        Command::Feel(FeelCommand::ToggleJumpColumns),
        lab.run.settings().jump_columns,
    );
    command_check(
        ui,
        out,
        Command::Feel(FeelCommand::ToggleMeasures),
        lab.state.shows_measures,
    );
    let mut name = lab.run.work().basics().name.clone();
    let entry = TextEdit::singleline(&mut name)
        .hint_text("Your name")
        .char_limit(80)
        .desired_width(140.0);
    if named(ui.add(entry), "Your name").changed() {
        out.push(Command::Feel(FeelCommand::SetName(name)));
    }
    let class = &lab.state.class;
    if !class.is_empty() {
        text_menu(ui, &format!("Opened tables ({})", class.len()), |ui| {
            for (index, table) in class.iter().enumerate() {
                let keeper = table
                    .keeper()
                    .map_or("no keeper".into(), |row| format!("★ {}", row.label()));
                if item(ui, &format!("{}, {keeper}", excerpt(&table.name))) {
                    out.push(Command::Feel(FeelCommand::ReadTable(Some(index))));
                }
            }
            command_item(ui, out, Command::Feel(FeelCommand::CloseTables));
        });
    }
}

fn cell(ui: &mut Ui, width: f32, height: f32, text: RichText) -> egui::Response {
    let place = ui.allocate_space(vec2(width, height)).1;
    let layout = Layout::centered_and_justified(egui::Direction::TopDown).with_cross_justify(false);
    ui.new_child(egui::UiBuilder::new().max_rect(place).layout(layout))
        .add(Label::new(text).wrap())
}

fn header(ui: &mut Ui, knobs: &[Knob], columns: &[Column], words: f32) {
    let titles = [(2.0 * SMALL_BUTTON + 4.0, "play, keep".to_owned())]
        .into_iter()
        .chain(knobs.iter().map(|knob| (NUMBER + 32.0, knob.to_string())))
        .chain(["how it felt", "suits"].map(|title| (words, title.into())))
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

fn row(
    lab: &FeelView,
    ui: &mut Ui,
    out: &mut Commands,
    index: usize,
    columns: &[Column],
    words: f32,
) {
    let rows = &lab.table.rows;
    let feel = &rows[index];
    let number = index + 1;
    let is_playing = Feel::KNOBS
        .iter()
        .all(|&knob| lab.run.setup().tuning.get(knob) == feel.tuning().get(knob));
    let key = if number < 10 {
        number.to_string()
    } else {
        icons::PLAY.into()
    };
    let star = if feel.keep { "★" } else { "☆" }.into();
    for (text, on, name, command) in [
        (
            key,
            is_playing,
            "Play",
            Command::Feel(FeelCommand::PlayRow(feel.id)),
        ),
        (
            star,
            feel.keep,
            "Keep",
            Command::Feel(FeelCommand::StarRow(feel.id)),
        ),
    ] {
        let name = format!("{name} row {number}");
        let button = ui.add_sized([SMALL_BUTTON, ROW], Button::new(text).selected(on));
        if named(button, &name).on_hover_text(name).clicked() {
            out.push(command);
        }
    }
    for knob in lab.table.knobs() {
        ui.add_space(16.0);
        number_box(
            &lab.run,
            ui,
            out,
            NumberBox::Row(feel.id, knob),
            feel.tuning().get(knob),
            &format!("{knob} of row {number}"),
        );
        ui.add_space(16.0);
    }
    for (which, text, name, hint) in [
        (Words::Felt, &feel.felt, "How it felt", "a few words"),
        (
            Words::Suits,
            &feel.suits,
            "Suits",
            "what kind of character?",
        ),
    ] {
        let mut text = text.clone();
        let entry = TextEdit::singleline(&mut text)
            .hint_text(RichText::new(hint).italics().color(palette(ui).edge))
            .char_limit(MOST_LETTERS)
            .align(egui::Align2::LEFT_CENTER);
        if named(
            ui.add_sized([words, ROW], entry),
            &format!("{name}, row {number}"),
        )
        .changed()
        {
            out.push(Command::Feel(FeelCommand::Describe(feel.id, which, text)));
        }
    }
    for &column in columns {
        let text = lab.state.measure(feel, column);
        let size = if text.len() > 6 { 11.0 } else { 16.0 };
        let help = format!(
            "{column}, with MAX_FALL {} and JUMP_SPEED {}",
            feel.max_fall, feel.jump_speed
        );
        cell(ui, MEASURE, ROW, RichText::new(text).size(size)).on_hover_text(help);
    }
    if icon(ui, icons::UP, &format!("Move row {number} up"), index > 0) {
        out.push(Command::Feel(FeelCommand::MoveRow(feel.id, -1)));
    }
    if icon(
        ui,
        icons::DOWN,
        &format!("Move row {number} down"),
        number < rows.len(),
    ) {
        out.push(Command::Feel(FeelCommand::MoveRow(feel.id, 1)));
    }
    // The next row slides under the pointer, and the second half of a double-click must not take it too.
    let primary = egui::PointerButton::Primary;
    let is_second_click = ui.input(|input| {
        input.pointer.button_double_clicked(primary) || input.pointer.button_triple_clicked(primary)
    });
    if icon(ui, icons::TRASH, &format!("Delete row {number}"), true) && !is_second_click {
        out.push(Command::Feel(FeelCommand::DeleteRow(feel.id)));
    }
}
