//! A lesson's screen: the picture, and round it the words, the code, the plots and the transport.

use egui::{Align, CentralPanel, Layout, Margin, Panel, Rect, ScrollArea, Ui, UiBuilder};

use super::picker::picker;
use super::plan::Plan;
use super::{card, illustrations, your_turn};
use crate::ui::asides::{self, Aside};
use crate::ui::controls::Commands;
use crate::ui::layout::{GAP, bar_frame, boxed, side_frame, split, within};
use crate::ui::top_bar::Bar;
use crate::ui::widgets::remembering;
use crate::ui::{code, scene, switches, theme, transport, workbench};
use app::LessonView;
use course::stage::Illustration;

/// The words start at the first size, and shrink as far as the second to fit.
const WALL_WORDS: [f32; 2] = [18.0, 12.0];
const DESK_WORDS: [f32; 2] = [23.0, 14.0];
/// However much else there is, the words keep this share of their column.
const LEAST_WORDS: f32 = 0.3;
const MOST_WORDS: f32 = 260.0;
const SLIDERS: f32 = 300.0;
const LISTING: f32 = 380.0;
/// In a band this high, a plot is better off than in the column.
const ROOMY_BAND: f32 = 110.0;
const LEAST_PLOT: f32 = 340.0;
const TALLEST_ASIDE: f32 = 300.0;

pub fn show(view: &LessonView, bar: &Bar, ui: &mut Ui, out: &mut Commands) {
    let ground = side_frame(ui);
    if view.guide.is_none() {
        CentralPanel::default()
            .frame(ground)
            .show(ui, |ui| picker(view, ui, out));
        return;
    }
    let slim = bar_frame(ui).inner_margin(Margin::symmetric(6, 3));
    Panel::top("heading")
        .frame(slim)
        .resizable(false)
        .show(ui, |ui| card::heading(view, bar, ui, out));
    let Some(editor) = &view.editor else {
        CentralPanel::default()
            .frame(ground.inner_margin(3))
            .show(ui, |ui| step(view, ui, out));
        return;
    };
    transport::panel(&view.run, ui, out);
    Panel::top("card")
        .frame(bar_frame(ui))
        .resizable(false)
        .show(ui, |ui| card::body(view, ui, out));
    workbench::show(editor, ui, out, |ui| your_turn::beside_editor(view, ui));
}

fn step(view: &LessonView, ui: &mut Ui, out: &mut Commands) {
    let Some(guide) = view.guide else { return };
    let area = ui.max_rect();
    if !guide.step.words.is_empty() {
        return card::words(view, ui);
    }
    if let Some(turn) = &guide.step.turn {
        return your_turn::show(view, ui, out, turn);
    }
    let screen = ui.ctx().content_rect().size();
    let bar = transport::height(&view.run);
    let has_listing = code::wants_listing(&view.run);
    let mut plan = match has_listing {
        true => Plan::for_listing(screen, area, bar),
        false => Plan::new(screen, area, bar),
    };
    let is_dungeon = view.run.setup().maze.is_some();
    let illustration = guide
        .step
        .illustration
        .filter(|&shown| shown != Illustration::Contrast || is_dungeon);
    let side = if has_listing {
        beside_listing(view, ui, out, &plan)
    } else {
        beside_picture(view, ui, out, &mut plan, illustration)
    };
    match illustration {
        Some(shown) => illustrations::illustration(view, ui, shown, plan.picture, side),
        None => scene::show_in(&view.run, ui, out, plan.picture),
    }
    if view.run.has_run {
        let row = UiBuilder::new()
            .id_salt("transport")
            .max_rect(plan.transport.with_min_y(plan.transport.bottom() - bar))
            .layout(Layout::left_to_right(Align::Center));
        transport::show(&view.run, &mut ui.new_child(row), out);
    }
}

/// The listing has the column. The words go under the picture, or else above the listing.
fn beside_listing(view: &LessonView, ui: &mut Ui, out: &mut Commands, plan: &Plan) -> Rect {
    let mut listing = match plan.band {
        Some(band) if plan.column.height() < LISTING * 1.5 || band.height() > 2.0 * ROOMY_BAND => {
            words(view, ui, out, band, 0.0);
            plan.column
        }
        _ => {
            // The words have the same room whatever they say, so that the listing keeps still under the pointer.
            let room = (plan.column.height() - LISTING)
                .min(MOST_WORDS)
                .max(plan.column.height() * LEAST_WORDS);
            let (above, below) = plan.column.split_top_bottom_at_y(plan.column.top() + room);
            words(view, ui, out, above, 0.0);
            below
        }
    };
    if view.run.layout().sliders {
        let halves = split(listing, 2, false);
        sliders(view, ui, out, halves[0]);
        listing = halves[1];
    }
    boxed(ui, listing, 10, |ui| code::listing(&view.run, ui, out));
    Rect::NOTHING
}

/// Gives the place that is left for an illustration's own panel.
fn beside_picture(
    view: &LessonView,
    ui: &mut Ui,
    out: &mut Commands,
    plan: &mut Plan,
    illustration: Option<Illustration>,
) -> Rect {
    let has_sliders = view.run.layout().sliders && view.run.has_run;
    let mut asides = match illustration {
        None if !has_sliders => asides::wanted(&view.run, None),
        _ => Vec::new(),
    };
    let mut strip = code::Strip::of(&view.run, ui);
    if let Some(code) = &strip
        && let Some(band) = plan.take_wide_band()
    {
        code.show(&view.run, ui, out, band);
        strip = None;
    }
    let width = plan.column.width();
    let code_height = strip.as_ref().map_or(0.0, |code| code.height(width) + GAP);
    let spare = plan.column.height() - code_height - least_for_words(view, width);
    let mut in_column = fitting(&asides, spare);
    // A plot can be read in a flat place, and nothing else can.
    let plots = asides
        .iter()
        .rev()
        .take_while(|aside| aside.is_flat())
        .count();
    let is_band_better = |band: Rect| band.height() > ROOMY_BAND || in_column < asides.len();
    if plots > 0 && plan.band.is_some_and(is_band_better) {
        let band = plan.band.unwrap_or(Rect::NOTHING);
        let mut flat = asides.split_off(asides.len() - plots);
        flat.truncate((band.width() / LEAST_PLOT).max(1.0) as usize);
        asides::show(&view.run, ui, out, &flat, split(band, flat.len(), true));
        in_column = fitting(&asides, spare);
    }
    asides.truncate(in_column.max(1));
    let is_roomy = plan.column.height() > 600.0;
    let wanted = match illustration {
        Some(shown) => illustrations::side_height(shown),
        None if has_sliders => SLIDERS,
        None => asides.iter().map(|aside| aside.least_height() + GAP).sum(),
    };
    let mut rest = match plan.band.filter(|_| has_sliders && !is_roomy) {
        Some(band) => {
            words(view, ui, out, band, 0.0);
            plan.column
        }
        None => words(view, ui, out, plan.column, code_height + wanted),
    };
    // From the bottom up, so that nothing moves when the answer is revealed.
    if let Some(code) = &strip {
        code.show(
            &view.run,
            ui,
            out,
            rest.with_min_y(rest.bottom() - code_height + GAP),
        );
        rest.max.y -= code_height;
    }
    if has_sliders {
        sliders(view, ui, out, rest);
    }
    let tallest = TALLEST_ASIDE.min(width) * asides.len().max(1) as f32;
    rest.min.y = rest.top().max(rest.bottom() - tallest.max(wanted));
    asides::show(
        &view.run,
        ui,
        out,
        &asides,
        split(rest, asides.len(), false),
    );
    rest
}

/// How many of these go one above the other in this height.
fn fitting(asides: &[Aside], mut height: f32) -> usize {
    let fits = |aside: &&Aside| {
        height -= aside.least_height() + GAP;
        height >= 0.0
    };
    asides.iter().take_while(fits).count()
}

/// The height that the words need in a modest type, with the answer. So nothing moves when it is revealed.
fn least_for_words(view: &LessonView, width: f32) -> f32 {
    let Some(step) = view.guide.map(|guide| &guide.step) else {
        return 0.0;
    };
    let size = if view.run.layout().projector {
        14.0
    } else {
        18.0
    };
    let mut paragraphs = vec![&step.say, &step.why];
    paragraphs.extend(&step.expects);
    for ask in step.ask.iter() {
        paragraphs.push(&ask.text);
        paragraphs.extend(&ask.choices);
    }
    let rows = |words: &&String| (words.len() as f32 * size * 0.58 / width).ceil() + 0.4;
    let for_task = if step.task.is_some() { 8.0 } else { 0.0 };
    (paragraphs.iter().map(rows).sum::<f32>() + for_task) * size * 1.25
}

fn sliders(view: &LessonView, ui: &mut Ui, out: &mut Commands, place: Rect) {
    switches::with_sliders(
        &view.run,
        &mut within(ui, place, "sliders"),
        out,
        place.height(),
    );
}

/// The step's words, as large as fit with `spare` left under them. Gives what is left of the place.
fn words(view: &LessonView, ui: &mut Ui, out: &mut Commands, place: Rect, spare: f32) -> Rect {
    let [largest, smallest] = if view.run.layout().projector {
        WALL_WORDS
    } else {
        DESK_WORDS
    };
    let largest = largest.min(place.width() / 11.0).floor().max(smallest);
    let room = (place.height() - spare).max(place.height() * LEAST_WORDS);
    let step = view
        .guide
        .map(|guide| (guide.lesson.id.clone(), guide.index));
    let about = (step, place.width() as i32, room as i32);
    let ctx = ui.ctx().clone();
    let used = remembering(&ctx, "size of the words", |kept: &mut Option<(_, f32)>| {
        kept.take_if(|(fitted, _)| *fitted != about);
        let (_, size) = kept.get_or_insert((about, largest));
        let mut ui = within(ui, place.shrink2(egui::vec2(2.0, 0.0)), "words");
        theme::set_text_size(&mut ui, *size);
        let bar = match *size > smallest {
            true => egui::scroll_area::ScrollBarVisibility::AlwaysHidden,
            false => egui::scroll_area::ScrollBarVisibility::VisibleWhenNeeded,
        };
        let used = ScrollArea::vertical()
            .id_salt(view.guide.map(|guide| guide.index))
            .scroll_bar_visibility(bar)
            .max_height(room)
            .min_scrolled_height(room)
            .show(&mut ui, |ui| card::body(view, ui, out))
            .content_size
            .y;
        if used > room && *size > smallest {
            // Wrapped text takes room by the square of its size.
            let fitting = (*size * (room / used).sqrt()).ceil();
            *size = fitting.min(*size - 1.0).max(smallest);
            ctx.request_discard("the words do not fit");
            ctx.request_repaint();
        }
        used.min(room)
    });
    place.with_min_y(place.top() + used + GAP)
}
