//! The grid: pupils down, and checks across.

use std::f32::consts::FRAC_PI_4;

use egui::epaint::TextShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CursorIcon, FontId, Pos2, Rect, Response, ScrollArea, Sense, Ui, pos2, vec2,
};

use super::parts::{ask, colour_of, look, standing};
use crate::ui::controls::Commands;
use crate::ui::icons;
use crate::ui::pictures::Pictures;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::remembering;
use app::marking::{MarkCell, Row};
use app::{ClassCommand, ClassView, Command};

const ROW: f32 = 50.0;
/// At the projector, a row is one line and has no picture.
const SLIM_ROW: f32 = 27.0;
const SLIM_NAME: f32 = 74.0;
const PICTURE: f32 = 68.0;
const NAME: f32 = 170.0;
const NARROWEST_CELL: f32 = 24.0;
const WIDEST_CELL: f32 = 40.0;
const NARROWEST_REMARK: f32 = 250.0;
const SHORTEST_HEADING: f32 = 90.0;
const LONGEST_HEADING: f32 = 320.0;
const HEADING_SIZE: f32 = 15.0;

struct GridColumns<'a> {
    checks: Vec<&'a str>,
    /// Where the names start, and the checks.
    names: f32,
    first: f32,
    cell: f32,
    width: f32,
    row: f32,
}

impl GridColumns<'_> {
    /// How far across a check starts. The remark starts after the last.
    fn left(&self, check: usize) -> f32 {
        self.first + check as f32 * self.cell
    }
}

pub fn show(view: &ClassView, ui: &mut Ui, out: &mut Commands) {
    let checks = view.book.checks();
    let width = ui.available_width() - ui.spacing().scroll.allocated_width() - 1.0;
    let (names, first, row_height) = match view.run.layout().projector {
        true => (6.0, NAME + 22.0, SLIM_ROW),
        false => (PICTURE, PICTURE + NAME, ROW),
    };
    let room = width - first - NARROWEST_REMARK;
    let cell = (room / checks.len().max(1) as f32).clamp(NARROWEST_CELL, WIDEST_CELL);
    let needed = first + cell * checks.len() as f32 + NARROWEST_REMARK;
    let columns = GridColumns {
        checks,
        names,
        first,
        row: row_height,
        cell,
        width: width.max(needed),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::horizontal().show(ui, |ui| {
        header(&columns, ui);
        let ctx = ui.ctx().clone();
        remembering(&ctx, "class pictures", |pictures: &mut Pictures| {
            pictures.begin_repaint();
            ScrollArea::vertical().auto_shrink([true, false]).show_rows(
                ui,
                columns.row,
                view.book.rows.len(),
                |ui, range| {
                    for place in range {
                        row(view, place, &columns, pictures, ui, out);
                    }
                },
            );
        });
    });
}

fn cut_to(text: &str, font: FontId, colour: Color32, width: f32, rows: usize) -> LayoutJob {
    let mut job = LayoutJob::simple(text.to_owned(), font, colour, width);
    job.wrap = TextWrapping {
        max_width: width,
        max_rows: rows,
        break_anywhere: rows == 1,
        ..TextWrapping::default()
    };
    job
}

fn write(ui: &Ui, at: Pos2, job: LayoutJob) {
    ui.painter()
        .galley(at, ui.painter().layout_job(job), Color32::PLACEHOLDER);
}

/// The headings lean, so that a check needs no more room than its tick.
fn header(columns: &GridColumns, ui: &mut Ui) {
    let colours = palette(ui);
    // In a low window the pupils' rows come first, and a cell's tooltip has the whole heading.
    let most = (ui.available_height() * 0.58).clamp(SHORTEST_HEADING, LONGEST_HEADING);
    let heading = |check: &&str| {
        ui.painter().layout_job(cut_to(
            check,
            FontId::proportional(HEADING_SIZE),
            colours.ink,
            most,
            1,
        ))
    };
    let headings: Vec<_> = columns.checks.iter().map(heading).collect();
    let longest = headings
        .iter()
        .map(|heading| heading.size().x)
        .fold(20.0, f32::max);
    let (_, area) = ui.allocate_space(vec2(columns.width, longest * FRAC_PI_4.sin() + 16.0));
    for (index, heading) in headings.into_iter().enumerate() {
        let at = area.left_bottom() + vec2(columns.left(index) + columns.cell / 2.0 - 8.0, -16.0);
        ui.painter()
            .add(TextShape::new(at, heading, colours.ink).with_angle(-FRAC_PI_4));
    }
    ui.painter()
        .hline(area.x_range(), area.bottom(), (1.0, colours.edge));
}

fn button(ui: &Ui, area: Rect, name: &str) -> Response {
    let response = ui.interact(area, ui.scope_id().with(name), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_stroke(area, 4, (2.0, palette(ui).accent), egui::StrokeKind::Inside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

fn row(
    view: &ClassView,
    place: usize,
    columns: &GridColumns,
    pictures: &mut Pictures,
    ui: &mut Ui,
    out: &mut Commands,
) {
    let (pupil, colours) = (&view.book.rows[place], palette(ui));
    let (name, mark) = (&pupil.name, &pupil.mark);
    let (_, area) = ui.allocate_space(vec2(columns.width, columns.row));
    let is_slim = columns.row < ROW;
    let part = |left: f32, width: f32| {
        Rect::from_min_size(area.min + vec2(left, 0.0), vec2(width, columns.row))
    };
    if place % 2 == 1 {
        ui.painter().rect_filled(area, 0, colours.panel);
    }
    write(
        ui,
        area.min + vec2(columns.names, if is_slim { 3.0 } else { 5.0 }),
        cut_to(
            name,
            bold(16.0),
            colours.ink,
            if is_slim { SLIM_NAME } else { NAME - 6.0 },
            1,
        ),
    );
    let hand = if pupil.is_overruled() {
        icons::HAND
    } else {
        ""
    };
    let standing = format!("{} {hand}", standing(pupil, view.book.out_of()));
    let corner = if is_slim {
        vec2(columns.names + SLIM_NAME + 4.0, 5.0)
    } else {
        vec2(PICTURE, 27.0)
    };
    write(
        ui,
        area.min + corner,
        cut_to(
            &standing,
            FontId::proportional(14.0),
            colour_of(pupil, colours),
            columns.first - corner.x,
            1,
        ),
    );

    let texture = view
        .picture(pupil)
        .and_then(|png| pictures.texture(ui, png));
    if let Some(texture) = texture.as_ref().filter(|_| !is_slim) {
        let frame = part(0.0, PICTURE - 4.0).shrink(2.0);
        let size =
            texture.resolution_vec2() * (frame.size() / texture.resolution_vec2()).min_elem();
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(
            texture.id(),
            Rect::from_center_size(frame.center(), size),
            whole,
            Color32::WHITE,
        );
    }
    let who = button(
        ui,
        part(0.0, columns.first),
        &format!("{name}: {}", pupil.status()),
    )
    .on_hover_ui(|ui| {
        ui.label(name);
        if let Some(texture) = &texture {
            ui.image((texture.id(), texture.resolution_vec2() * 1.5));
        }
        mark.notes
            .iter()
            .for_each(|note| _ = ui.weak(view.veil.text(note)));
    });
    if who.clicked() {
        ask(out, ClassCommand::Review(pupil.pupil));
    }

    for (column, check) in columns.checks.iter().enumerate() {
        if let Some(cell) = mark.cell(check)
            && check_cell(
                view,
                pupil,
                cell,
                part(columns.left(column), columns.cell),
                ui,
            )
        {
            out.push(Command::OpenPupil(pupil.pupil, cell.remark));
        }
    }
    let left = columns.left(columns.checks.len()) + 6.0;
    if remark_cell(view, pupil, part(left, columns.width - left - 12.0), ui) {
        ask(out, ClassCommand::Review(pupil.pupil));
    }
}

/// True if it is clicked.
fn check_cell(view: &ClassView, pupil: &Row, cell: &MarkCell, area: Rect, ui: &Ui) -> bool {
    let (name, colours) = (&pupil.name, palette(ui));
    let (glyph, mut colour, word) = look(cell.passed, colours);
    if cell.passed == Some(false) {
        let badge = Rect::from_center_size(
            area.center(),
            egui::Vec2::splat((area.size().min_elem() - 2.0).min(28.0)),
        );
        ui.painter().rect_filled(badge, 6, colour);
        colour = colours.paper;
    }
    ui.painter().text(
        area.center(),
        Align2::CENTER_CENTER,
        glyph,
        FontId::proportional(18.0),
        colour,
    );
    let response = button(ui, area, &format!("{name}, {}: {word}", cell.check)).on_hover_ui(|ui| {
        ui.label(format!("{}: {word}", cell.check));
        if let Some(remark) = pupil.mark.remark_on(cell) {
            ui.weak(view.veil.text(&remark.sentence()));
        }
    });
    response.clicked()
}

/// The flag, and the teacher's comment or else the first remark. True if it is clicked.
fn remark_cell(view: &ClassView, pupil: &Row, area: Rect, ui: &Ui) -> bool {
    let colours = palette(ui);
    let font = FontId::proportional(14.0);
    let flag = view.flag(pupil);
    let comment = Some(pupil.say.comment.trim())
        .filter(|comment| !comment.is_empty() && !view.names_hidden());
    let remark = comment
        .map(|comment| format!("You: {comment}"))
        .or_else(|| view.first_remark(pupil));
    let lines = usize::from(flag.is_some()) + usize::from(remark.is_some());
    let room: usize = if area.height() < ROW { 1 } else { 2 };
    let mut jobs = Vec::new();
    jobs.extend(flag.as_ref().map(|flag| {
        cut_to(
            &format!(
                "{} {flag}",
                if pupil.waiting_say.is_some() {
                    icons::TIMER
                } else {
                    icons::COPY
                }
            ),
            font.clone(),
            colours.warm,
            area.width(),
            1,
        )
    }));
    jobs.extend(remark.as_ref().filter(|_| lines <= room).map(|remark| {
        cut_to(
            remark,
            font.clone(),
            colours.ink,
            area.width(),
            room + 1 - lines,
        )
    }));
    let galleys: Vec<_> = jobs
        .into_iter()
        .map(|job| ui.painter().layout_job(job))
        .collect();
    let mut top = area.center().y - galleys.iter().map(|galley| galley.size().y).sum::<f32>() / 2.0;
    for galley in galleys {
        let at = pos2(area.left() + 4.0, top);
        top += galley.size().y;
        ui.painter().galley(at, galley, colours.ink);
    }
    let whole = Vec::from_iter(flag.into_iter().chain(remark)).join("\n");
    let name = format!("{}: {whole}", pupil.name);
    lines > 0 && button(ui, area, &name).on_hover_text(whole).clicked()
}
