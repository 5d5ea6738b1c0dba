//! One pupil at a time: the game, the checks, and the teacher's say.

use egui::{
    Align, Align2, Button, CentralPanel, DragValue, Frame, Id, Image, Key, Label, Layout,
    Modifiers, Panel, Rect, RichText, ScrollArea, Sense, Ui, vec2,
};

use super::parts::{WordsBox, ask, colour_of, look, soft};
use super::pupils::file_menu;
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::keys::point_at;
use crate::ui::layout::{fitted, side_frame};
use crate::ui::pictures::Pictures;
use crate::ui::scene::{Canvas, program_window, size};
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{button, choice, icon, marked, named, remembering, strong, surface};
use crate::ui::work::sketches;
use app::marking::{MarkCell, MarkResult, Row, Say};
use app::work::Content;
use app::{ClassCommand, ClassView, Command, Preview, SayChange};
use base::prose::{counted, excerpt};

const WIDEST_SIDE: f32 = 500.0;
const KEYS: &str =
    "PageDown: next · PageUp: back · 1: done · 2: not yet · 3: platlab's mark · Enter: comment";

fn say(out: &mut Commands, row: &Row, change: SayChange) {
    ask(out, ClassCommand::Say(row.pupil, change));
}

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let Some((row, at, count)) = view.reviewed() else {
        return;
    };
    let frame = side_frame(ui);
    let paper = frame.fill(palette(ui).paper);
    let side = Panel::right("the say").exact_size((ui.available_width() * 0.46).min(WIDEST_SIDE));
    side.frame(paper).resizable(false).show(ui, |ui| {
        ui.horizontal(|ui| heading(row, at, count, ui, out));
        ui.horizontal_wrapped(|ui| result(view, row, ui, out));
        waiting_say(view, row, ui, out);
        ScrollArea::vertical()
            .id_salt(row.pupil)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if row.waiting_say.is_none() {
                    words(view, row, ui, out);
                }
                ui.add_space(4.0);
                for cell in checks_in_order(view, row) {
                    ui.horizontal(|ui| check(view, row, cell, ui, out));
                }
            });
    });
    CentralPanel::default().frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| work_tools(view, row, ui, out));
        let foot =
            Panel::bottom("for the teacher").exact_size((ui.available_height() * 0.22).min(130.0));
        foot.frame(Frame::new())
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .id_salt(row.pupil)
                    .auto_shrink(false)
                    .show(ui, |ui| for_the_teacher(view, row, ui));
            });
        work(view, row, ui, out);
    });
}

fn heading(row: &Row, at: usize, count: usize, ui: &mut Ui, out: &mut Commands) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if icon(ui, icons::ON, "Next pupil (PageDown)", at + 1 < count) {
            out.push(Command::NextStep);
        }
        ui.label(format!("{} of {count}", at + 1));
        if icon(ui, icons::BACK, "Previous pupil (PageUp)", at > 0) {
            out.push(Command::PreviousStep);
        }
        let name = Label::new(RichText::new(&row.name).font(bold(22.0))).truncate();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
    });
}

fn result(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    for (result, text) in [(MarkResult::Done, "Done"), (MarkResult::NotYet, "Not yet")] {
        if choice(ui, row.result == Some(result), text).clicked() {
            say(out, row, SayChange::Result(Some(result)));
        }
    }
    match row.score {
        Some(mut score) => {
            let entry = DragValue::new(&mut score)
                .range(0..=view.book.out_of())
                .clamp_existing_to_range(false)
                .speed(0.1);
            if named(ui.add(entry), "Score")
                .on_hover_text("Type another score")
                .changed()
            {
                say(out, row, SayChange::Score(Some(score)));
            }
            ui.label(format!("of {}", view.book.out_of()));
        }
        None if row.result == Some(MarkResult::NotYet) => {
            let is_unsure = row.mark.cells.iter().any(|cell| cell.passed.is_none());
            soft(
                ui,
                if is_unsure {
                    "Settle each ? to score it, or"
                } else {
                    "Cross a check, or"
                },
            );
            if ui.button("Type a score").clicked() {
                say(out, row, SayChange::Score(Some(0)));
            }
        }
        None => _ = ui.label(strong(row.status()).color(colour_of(row, palette(ui)))),
    }
    if let Some(found) = row
        .found
        .as_ref()
        .filter(|_| row.is_overruled() || row.say.words.is_some())
    {
        let back = ui.button(format!("{} platlab's: {}", icons::RESET, found.outcome()));
        if named(back, "Back to platlab's mark")
            .on_hover_text("Back to platlab's mark and words. Your comment stays.")
            .clicked()
        {
            say(out, row, SayChange::Withdraw);
        }
    }
}

/// Such as: not yet, score 5, "Try again".
fn in_brief(view: &ClassView, said: &Say) -> String {
    let mut parts = Vec::from_iter(said.result.map(|result| result.to_string()));
    parts.extend(said.score.map(|score| format!("score {score}")));
    if !said.checks.is_empty() {
        parts.push(format!("{} overruled", counted(said.checks.len(), "check")));
    }
    let texts = said.words.iter().chain([&said.comment]);
    let quoted = |text: &String| format!("\"{}\"", excerpt(view.veil.comment(text)));
    parts.extend(texts.filter(|text| !text.is_empty()).map(quoted));
    parts.join(", ")
}

fn waiting_say(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    let Some((why, said)) = &row.waiting_say else {
        return;
    };
    let frame = Frame::new().fill(palette(ui).marker).corner_radius(6);
    frame.inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let earlier = format!("{why}: {}.", in_brief(view, said));
        marked(ui, icons::TIMER, palette(ui).ink, &earlier);
        if row.found.is_some() {
            ui.label(format!(
                "platlab now says: {}. No score or comment goes out until you choose.",
                row.mark.outcome()
            ));
        }
        ui.horizontal_wrapped(|ui| {
            for (text, change) in [
                ("Keep my say", SayChange::Keep),
                ("Use platlab's mark", SayChange::Withdraw),
            ] {
                if ui.button(text).clicked() {
                    say(out, row, change);
                }
            }
        });
    });
}

fn words(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    ui.label(strong("On their slip"));
    let slip = WordsBox {
        id: Id::unique(("slip", row.pupil)),
        name: "Words on the slip",
        hint: "",
        rows: 1,
    };
    if view.names_hidden() && row.say.words.is_none() {
        ui.label(view.veil.text(&row.words()));
    } else if let Some(text) = slip.show(&row.words(), view.veil, ui) {
        say(out, row, SayChange::Words(Some(text)));
    }
    for comment in &row.group_comments {
        soft(
            ui,
            format!("To their group: {}", view.veil.comment(comment)),
        );
    }
    let comment = WordsBox {
        id: Id::unique(("comment", row.pupil)),
        name: "Comment",
        hint: "Your comment (Enter)",
        rows: 2,
    };
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let is_wanted = is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    if let Some(text) = comment.show(&row.say.comment, view.veil, ui) {
        say(out, row, SayChange::Comment(text));
    }
    if is_wanted && view.veil.comment(&row.say.comment) == row.say.comment {
        ui.memory_mut(|memory| memory.request_focus(comment.id));
    }
}

/// By platlab's own verdict, so that none moves as it is overruled: unsure, failed, passed, hidden.
fn checks_in_order<'a>(view: &ClassView, row: &'a Row) -> Vec<&'a MarkCell> {
    let hidden = row.mark.unjudged.iter().filter(|cell| cell.is_required);
    let mut cells = Vec::from_iter(row.mark.cells.iter().chain(hidden));
    cells.sort_by_key(|cell| {
        let found = row.found.as_ref().and_then(|found| found.cell(&cell.check));
        let place = view
            .book
            .rules
            .iter()
            .position(|(check, _)| *check == cell.check);
        (found.is_none(), found.map(|found| found.passed), place)
    });
    cells
}

/// Pressing the teacher's own verdict again takes it back.
fn check(view: &ClassView, row: &Row, cell: &MarkCell, ui: &mut Ui, out: &mut Commands) {
    let colours = palette(ui);
    let own = row.say.checks.get(&cell.check).copied();
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    for verdict in [true, false] {
        let (glyph, colour, word) = look(Some(verdict), colours);
        let is_so = cell.passed == Some(verdict);
        let button = Button::new(RichText::new(glyph).color(if is_so {
            colours.paper
        } else {
            colours.soft
        }));
        let button = button.fill(if is_so { colour } else { colours.panel });
        if named(ui.add(button), &format!("{}: {word}", cell.check))
            .on_hover_text(format!("Say that it has {word}"))
            .clicked()
        {
            let found = row
                .found
                .as_ref()
                .and_then(|found| found.cell(&cell.check)?.passed);
            let is_back =
                own == Some(verdict) || found == Some(verdict) && row.say.result.is_none();
            say(
                out,
                row,
                SayChange::Check(cell.check.clone(), (!is_back).then_some(verdict)),
            );
        }
    }
    let note = match (cell.passed, own) {
        (None, _) if row.mark.cell(&cell.check).is_none() => " (hidden by a slip)".into(),
        (None, _) => " ? not sure".into(),
        (_, Some(_)) => format!(" {} yours", icons::HAND),
        _ if !cell.is_required => " (extra)".into(),
        _ => String::new(),
    };
    let colour = match row.mark.cell(&cell.check).map(|cell| cell.passed) {
        None => colours.soft,
        Some(None) => colours.warm,
        Some(_) => colours.ink,
    };
    ui.add_space(2.0);
    let label = ui.add(
        Label::new(
            RichText::new(format!("{}{note}", cell.check))
                .size(15.0)
                .color(colour),
        )
        .wrap(),
    );
    if let Some(remark) = row.mark.remark_on(cell) {
        label.on_hover_text(view.veil.text(&remark.sentence()));
    }
}

fn work_tools(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    file_menu(view, row, ui, out);
    if row.mark.piece.is_some() && !row.mark.cells.is_empty() {
        let text = if row.mark.is_program {
            "Open the code"
        } else {
            "Open it"
        };
        if button(ui, icons::CODE, text) {
            out.push(Command::OpenPupil(row.pupil, row.mark.first_remark_index()));
        }
    }
    if matches!(view.preview, Preview::Playing) && button(ui, icons::RESTART, "Play again") {
        out.push(Command::Restart);
    }
}

/// What is on no slip.
fn for_the_teacher(view: &ClassView, row: &Row, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let doubts = row
        .mark
        .standing_remarks()
        .filter(|remark| remark.slip.is_empty() && !row.is_missing);
    for line in view
        .flag(row)
        .into_iter()
        .chain(doubts.map(|remark| view.veil.text(&remark.sentence())))
    {
        marked(ui, icons::WARNING, palette(ui).warm, &line);
    }
    row.mark
        .notes
        .iter()
        .for_each(|note| _ = soft(ui, view.veil.text(note)));
    soft(ui, KEYS);
}

fn work(view: &ClassView, row: &Row, ui: &mut Ui, out: &mut Commands) {
    let (room, colours) = (
        ui.available_rect_before_wrap().shrink2(vec2(0.0, 4.0)),
        palette(ui),
    );
    let game = view.run.playback().game();
    if let (Preview::Playing, Some(play)) = (view.preview, game.scene().program()) {
        let canvas = Canvas::fit(ui, room, size(game));
        program_window(&canvas, play.game().window());
        let state = match play.fault() {
            Some(_) => "It stops on a mistake. Their slip says which.",
            None if view.run.playback().is_playing() => "",
            None => "Press its keys to play on.",
        };
        if !state.is_empty() {
            canvas.tag(
                canvas.area.center_top() + vec2(0.0, 6.0),
                Align2::CENTER_TOP,
                state,
                colours.ink,
            );
        }
        let response = surface(ui, canvas.area, "Their game", Sense::CLICK | Sense::DRAG);
        if play.reads_pointer() {
            point_at(
                &response,
                out,
                response.hover_pos().map(|pointer| canvas.point(pointer)),
            );
        }
        return;
    }
    ui.painter().rect_filled(room, 6, colours.tint);
    if let Preview::Table(table) = view.preview {
        let mut table = table.clone();
        table
            .rows
            .iter_mut()
            .for_each(|row| row.felt = view.veil.text(&format!("{} · {}", row.felt, row.suits)));
        return sketches::draw(&Content::Table(table), ui, room);
    }
    let texture = remembering(ui, "one pupil's picture", |pictures: &mut Pictures| {
        pictures.begin_repaint();
        pictures.texture(ui, view.picture(row)?)
    });
    match texture {
        Some(texture) => {
            let size = fitted(
                texture.resolution_vec2(),
                room.size().min(texture.resolution_vec2() * 2.0),
            );
            Image::new(&texture).paint_at(ui, Rect::from_center_size(room.center(), size));
        }
        None => {
            let text = if row.result.is_none() {
                "Marking…"
            } else {
                "There is nothing to play."
            };
            ui.painter().text(
                room.center(),
                Align2::CENTER_CENTER,
                text,
                bold(18.0),
                colours.soft,
            );
        }
    }
}
