//! One quantity against frames, for this run and those beside it.

mod formula;
mod header;
mod labels;
mod table;

use std::ops::RangeInclusive;

use egui::{Align2, FontId, Response, Ui, pos2, vec2};
use egui_plot::{AxisHints, HLine, Line, LineStyle, Plot, PlotPoint, PlotTransform, VLine};
pub use table::table;

use self::formula::parabola;
use self::header::{GROWS_DOWN, meaning, title};
use super::controls::Commands;
use super::layout::within;
use super::theme::{BODY, palette};
use super::widgets::named;
use super::{scene, transport};
use app::{Command, Showing};
use base::numbers::tidy;
use course::sim::Series;
use course::stage::Overlay;
use course::timeline::{Event, Pace, Run};

/// The most frames that the plot shows at once.
const SPAN: usize = 400;
/// In a lower place the name stands beside the plot, in this width.
const LEAST_UNDER_A_HEADER: f32 = 100.0;
const SIDE_HEADER: f32 = 120.0;
/// A lower plot leaves the frames to the timeline under it.
const LEAST_WITH_FRAMES: f32 = 70.0;

/// The frames across the plot. Those past the horizon are left empty.
pub fn window(showing: &Showing) -> RangeInclusive<usize> {
    let playback = showing.playback();
    let least = if playback.game().pace() == Pace::Presses {
        10
    } else {
        30
    };
    let wanted = if playback.stop.is_some() || !playback.is_playing() {
        playback.run().last_frame()
    } else {
        playback.horizon().max(4 * least)
    };
    let end = wanted.max(least).min(SPAN.max(playback.frame() + SPAN / 4));
    end.saturating_sub(SPAN)..=end
}

fn samples(run: &Run, frames: RangeInclusive<usize>, pace: f64, series: Series) -> Vec<[f64; 2]> {
    frames
        .filter_map(|frame| Some([frame as f64 / pace, run.sample(series, frame)?]))
        .collect()
}

/// Everything that one plot draws.
struct Curves {
    series: Series,
    across: RangeInclusive<usize>,
    /// The frames that have values.
    frames: RangeInclusive<usize>,
    own: Vec<[f64; 2]>,
    others: Vec<Vec<[f64; 2]>>,
    formula: Vec<[f64; 2]>,
    limits: Vec<(String, f64)>,
}

impl Curves {
    fn of(showing: &Showing, series: Series) -> Self {
        let playback = showing.playback();
        let across = window(showing);
        let first = *across.start();
        let last = playback.horizon().min(*across.end());
        let others = playback.others().iter();
        let others = others.map(|other| {
            samples(
                &other.run,
                other.frame_for(first)..=other.frame_for(last),
                other.pace,
                series,
            )
        });
        let hides_limits = showing.guide.is_some_and(|guide| guide.hides_answer());
        let has_formula = series == Series::Y && showing.view().show.contains(Overlay::Parabola);
        Self {
            series,
            across,
            frames: first..=last,
            own: samples(playback.run(), first..=last, 1.0, series),
            others: others.collect(),
            formula: if has_formula && playback.run().has_played(last) {
                parabola(playback.run(), first..=last)
            } else {
                Vec::new()
            },
            limits: if hides_limits {
                Vec::new()
            } else {
                playback.game().limits(series)
            },
        }
    }

    /// With room below for the event marks, and above for a limit's name.
    fn heights(&self) -> RangeInclusive<f64> {
        let is_position = meaning(self.series) == GROWS_DOWN
            || matches!(self.series.kind(), Series::X | Series::MonsterX(_));
        let values = self
            .own
            .iter()
            .chain(self.others.iter().flatten())
            .chain(&self.formula)
            .map(|point| point[1]);
        let values = values
            .chain(self.limits.iter().map(|limit| limit.1))
            .chain((!is_position).then_some(0.0));
        let [low, high] =
            [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(0.0));
        let margin = ((high - low) * 0.14).max(1.0);
        low - margin..=high + margin * if self.limits.is_empty() { 1.0 } else { 1.6 }
    }
}

/// The axes, fixed so that nobody can get lost in them.
fn axes<'a>(showing: &Showing, ui: &Ui, series: Series) -> Plot<'a> {
    let x_axis = AxisHints::new_x().label_spacing(34.0..=35.0);
    let mut y_axis = AxisHints::new_y()
        .label_spacing(20.0..=21.0)
        .min_thickness(30.0);
    if ui.available_height() > 150.0 && !showing.layout().projector {
        y_axis = y_axis
            .label(format!("{}  {}", title(series), meaning(series)))
            .min_thickness(52.0);
    }
    let room = ui.available_size() - vec2(40.0, 30.0);
    Plot::new("plot")
        .show_axes([ui.available_height() > LEAST_WITH_FRAMES, true])
        .invert_y(meaning(series) == GROWS_DOWN)
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis])
        .x_grid_spacer(move |input| ticks(input, (room.x / 60.0).max(3.0), [0.0, 14.0 / room.x]))
        .y_grid_spacer(move |input| ticks(input, room.y / 30.0, [3.0 / room.y, 7.0 / room.y]))
        .grid_spacing(26.0..=60.0)
        .grid_color(palette(ui).button)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .min_size(vec2(8.0, 8.0))
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
}

pub fn show(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    series: Series,
    with_choices: bool,
) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let room = ui.available_rect_before_wrap();
    if room.height() < LEAST_UNDER_A_HEADER && room.width() > 2.0 * SIDE_HEADER {
        let (left, right) = room.split_left_right_at_x(room.left() + SIDE_HEADER);
        header::beside(showing, &mut within(ui, left, "name"), series);
        return graph(showing, &mut within(ui, right, "graph"), out, series);
    }
    header::header(showing, ui, out, series, with_choices);
    header::legend(showing, ui, series);
    graph(showing, ui, out, series);
}

fn graph(showing: &Showing, ui: &mut Ui, out: &mut Commands, series: Series) {
    if ui.available_size().min_elem() < 40.0 {
        return;
    }
    let curves = Curves::of(showing, series);
    let colours = palette(ui);
    let is_large = showing.layout().projector && ui.available_size().min_elem() > 180.0;
    let font = FontId::proportional(if is_large { BODY } else { 14.0 });
    ui.style_mut()
        .text_styles
        .insert(egui::TextStyle::Body, font);
    let drawn = axes(showing, ui, series).show(ui, |plot| {
        let [left, right] =
            [*curves.across.start(), *curves.across.end()].map(|frame| frame as f64);
        plot.set_plot_bounds_x(left..=right + (right - left) * 0.06);
        plot.set_plot_bounds_y(curves.heights());
        for &(_, value) in &curves.limits {
            plot.hline(
                HLine::new("", value)
                    .color(colours.soft)
                    .width(1.5)
                    .style(LineStyle::dashed_loose()),
            );
        }
        for (index, points) in curves.others.iter().enumerate() {
            plot.line(
                Line::new("", points.clone())
                    .color(colours.other_run(index))
                    .width(2.5)
                    .style(LineStyle::dashed_dense()),
            );
        }
        plot.line(
            Line::new("", curves.formula.clone())
                .color(colours.warm)
                .width(2.0),
        );
        plot.vline(
            VLine::new("", showing.playback().frame() as f64)
                .color(colours.edge)
                .width(1.0),
        );
    });
    paint_over(showing, ui, &curves, &drawn.transform);
    answer_pointer(
        showing,
        out,
        named(drawn.response, &format!("{series} plot")),
        &curves,
        &drawn.transform,
    );
}

fn paint_over(showing: &Showing, ui: &Ui, curves: &Curves, transform: &PlotTransform) {
    let playback = showing.playback();
    let inside = *transform.frame();
    let colours = palette(ui);
    let colour = colours.series(curves.series);
    let painter = ui.painter_at(inside.expand(6.0));
    let at = |[x, y]: [f64; 2]| transform.position_from_point(&PlotPoint::new(x, y));
    if let Series::Distance(m) = curves.series {
        bands(
            ui,
            curves,
            &samples(playback.run(), curves.frames.clone(), 1.0, Series::State(m)),
            transform,
        );
    }
    // Segment by segment, since one thick line frays at the sharp corners that these plots are about.
    for ends in curves.own.windows(2) {
        painter.line_segment([at(ends[0]), at(ends[1])], (3.5, colour));
        painter.circle_filled(at(ends[1]), 1.7, colour);
    }
    if let Some(value) = playback.game().value(curves.series) {
        painter.circle_filled(at([playback.frame() as f64, value]), 5.5, colour);
    }
    if let (Series::MonsterX(m), false) = (curves.series, showing.in_challenge()) {
        let answers = samples(playback.run(), curves.frames.clone(), 1.0, Series::Floor(m));
        // A skeleton that shivers has none in every frame, and a few say so.
        let mut last = f32::MIN;
        for &[frame, _] in answers.iter().filter(|answer| answer[1] == 0.0) {
            let spot = playback
                .run()
                .sample(curves.series, frame as usize)
                .map(|x| at([frame, x]));
            if let Some(spot) = spot.filter(|spot| spot.x > last + 16.0) {
                painter.extend(scene::probe_sign(spot, 5.0, false, colours));
                last = spot.x;
            }
        }
    }
    labels::limits(ui, curves, transform);
    // The marks are of the whole game, and would be taken for this skeleton's.
    let is_one_skeletons = matches!(curves.series, Series::MonsterX(_));
    for frame in curves.frames.clone().filter(|_| !is_one_skeletons) {
        let spot = pos2(at([frame as f64, 0.0]).x, inside.bottom() - 6.0);
        painter.extend(
            Event::foremost(playback.run().events_at(frame))
                .map(|event| transport::mark(event, spot, colours)),
        );
    }
}

/// The values on hover, and a jump to that frame on a click.
fn answer_pointer(
    showing: &Showing,
    out: &mut Commands,
    response: Response,
    curves: &Curves,
    transform: &PlotTransform,
) {
    let run = showing.playback().run();
    let series = curves.series;
    let Some(pointer) = response.hover_pos() else {
        return;
    };
    let frame =
        (transform.value_from_position(pointer).x.round() as usize).min(*curves.frames.end());
    let mut lines = vec![format!(
        "{} {frame}",
        showing.playback().game().pace().unit()
    )];
    lines.extend(
        run.sample(series, frame)
            .map(|value| format!("{} = {}", title(series), tidy(value))),
    );
    for other in showing.playback().others() {
        let value = other.run.sample(series, other.frame_for(frame));
        lines.extend(value.map(|value| format!("{}: {}", other.label, tidy(value))));
    }
    for event in run.events_at(frame) {
        let cause = run
            .lines(frame)
            .into_iter()
            .find(|line| line.event == Some(event));
        lines.push(
            cause
                .and_then(|line| line.describe())
                .unwrap_or(event.label().into()),
        );
    }
    if response
        .on_hover_text_at_pointer(lines.join("\n"))
        .clicked()
    {
        out.push(Command::Seek(frame));
    }
}

/// About `count` marks at round numbers. The `margins` at the ends have none, as their labels would be cut.
fn ticks(input: egui_plot::GridInput, count: f32, margins: [f32; 2]) -> Vec<egui_plot::GridMark> {
    let (low, high) = input.bounds;
    let rough = ((high - low).abs() / f64::from(count.max(2.0))).max(1.0);
    let power = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .find(|&first| first * power >= rough)
        .unwrap_or(10.0)
        * power;
    let [first, last] = margins.map(|margin| (high - low).abs() * f64::from(margin));
    let marks = ((low.min(high) + first) / step).ceil() as i64
        ..=((low.max(high) - last) / step).floor() as i64;
    marks
        .map(|index| egui_plot::GridMark {
            value: index as f64 * step,
            step_size: step * 4.0,
        })
        .collect()
}

/// A skeleton's states, as stripes across the plot.
fn bands(ui: &Ui, curves: &Curves, states: &[[f64; 2]], transform: &PlotTransform) {
    let inside = *transform.frame();
    let colours = palette(ui);
    for stretch in states.chunk_by(|a, b| a[1] == b[1]) {
        let Some(mood) = Series::Mode.mood(stretch[0][1]) else {
            continue;
        };
        let [left, right] = [stretch[0][0], stretch[stretch.len() - 1][0] + 1.0]
            .map(|x| transform.position_from_point_x(x));
        let stripe = egui::Rect::from_x_y_ranges(left..=right, inside.y_range());
        let colour = super::diagram::colour(mood, colours);
        ui.painter()
            .rect_filled(stripe, 0, colour.gamma_multiply(0.14));
        let words =
            ui.painter()
                .layout_no_wrap(mood.to_string(), FontId::proportional(14.0), colour);
        let places = [Align2::CENTER_TOP, Align2::CENTER_BOTTOM]
            .map(|side| side.align_size_within_rect(words.size(), stripe));
        let is_free = |place: &egui::Rect| {
            stripe.contains_rect(*place) && !labels::is_crossed(*place, curves, transform)
        };
        if let Some(place) = places.into_iter().find(is_free) {
            ui.painter().galley(place.min, words, colour);
        }
    }
}
