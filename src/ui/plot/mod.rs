//! One quantity against frames, for this run and those beside it.

mod header;
mod table;

use std::ops::RangeInclusive;

use egui::{Align2, FontId, Response, Ui, pos2, vec2};
use egui_plot::{AxisHints, HLine, Line, LineStyle, Plot, PlotPoint, PlotTransform, VLine};
pub use table::table;

use self::header::{GROWS_DOWN, meaning, title};
use super::theme::{BODY, palette};
use super::widgets::named;
use super::{App, transport};
use crate::sim::{Feature, Knob, Series};
use crate::stage::Overlay;
use crate::timeline::Run;
use crate::words::{exact, tidy};

/// The most frames that the plot shows at once.
const SPAN: usize = 400;

/// The frames across the plot. Those past the horizon are left empty.
pub fn window(app: &App) -> RangeInclusive<usize> {
    let deck = &app.deck;
    let least = if deck.game().is_turn_based() { 10 } else { 30 };
    let wanted = if deck.stop.is_some() || !deck.is_playing() {
        deck.run().last_frame()
    } else {
        deck.horizon().max(4 * least)
    };
    let end = wanted.max(least).min(SPAN.max(deck.frame() + SPAN / 4));
    end.saturating_sub(SPAN)..=end
}

fn samples(run: &Run, frames: RangeInclusive<usize>, pace: f64, series: Series) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    run.walk(frames, |frame, game| {
        points.extend(game.value(series).map(|value| [frame as f64 / pace, value]))
    });
    points
}

/// Everything that one plot draws.
struct Curves {
    series: Series,
    across: RangeInclusive<usize>,
    /// The frames that have values.
    frames: RangeInclusive<usize>,
    own: Vec<[f64; 2]>,
    rivals: Vec<Vec<[f64; 2]>>,
    formula: Vec<[f64; 2]>,
    limits: Vec<(Knob, f64)>,
}

impl Curves {
    fn of(app: &App, series: Series) -> Self {
        let (deck, across, setup) = (&app.deck, window(app), app.deck.setup());
        let (first, last) = (*across.start(), deck.horizon().min(*across.end()));
        let rivals = deck.rivals().iter();
        let rivals = rivals.map(|rival| {
            samples(
                &rival.run,
                rival.frame_for(first)..=rival.frame_for(last),
                rival.pace,
                series,
            )
        });
        let knobs: &[_] = match series {
            _ if app.lesson().is_some_and(|guide| guide.hides_answer()) => &[],
            Series::Vy if setup.has(Feature::Gravity) => &[Knob::MaxFall],
            Series::Distance(_) => &[Knob::ChaseAt, Knob::GiveUpAt],
            _ => &[],
        };
        let has_formula = series == Series::Y && app.view.show.contains(Overlay::Parabola);
        Self {
            series,
            across,
            frames: first..=last,
            own: samples(deck.run(), first..=last, 1.0, series),
            rivals: rivals.collect(),
            formula: if has_formula {
                parabola(deck.run(), first..=last)
            } else {
                Vec::new()
            },
            limits: knobs
                .iter()
                .map(|&knob| (knob, setup.tuning.get(knob)))
                .collect(),
        }
    }

    /// With room below for the event marks, and above for a limit's name.
    fn heights(&self) -> RangeInclusive<f64> {
        let is_position = meaning(self.series) == GROWS_DOWN
            || matches!(self.series, Series::X | Series::MonsterX(_));
        let values = self
            .own
            .iter()
            .chain(self.rivals.iter().flatten())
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

fn unit(app: &App) -> &'static str {
    if app.deck.game().is_turn_based() {
        "press"
    } else {
        "frame"
    }
}

/// The axes, fixed so that nobody can get lost in them.
fn axes<'a>(app: &App, ui: &Ui, series: Series) -> Plot<'a> {
    let mut x_axis = AxisHints::new_x().label_spacing(34.0..=35.0);
    let mut y_axis = AxisHints::new_y()
        .label_spacing(20.0..=21.0)
        .min_thickness(30.0);
    if ui.available_height() > 150.0 && !app.projector {
        (x_axis, y_axis) = (
            x_axis.label(unit(app)),
            y_axis.label(format!("{}  {}", title(series), meaning(series))),
        );
    }
    let room = ui.available_size() - vec2(40.0, 30.0);
    Plot::new("plot")
        .invert_y(meaning(series) == GROWS_DOWN)
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis])
        .x_grid_spacer(move |input| ticks(input, room.x / 60.0, 14.0 / room.x))
        .y_grid_spacer(move |input| ticks(input, room.y / 30.0, 7.0 / room.y))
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

pub fn show(app: &mut App, ui: &mut Ui, series: Series, with_choices: bool) {
    ui.spacing_mut().item_spacing.y = 3.0;
    header::header(app, ui, series, with_choices);
    header::legend(app, ui, series);
    if ui.available_size().min_elem() < 50.0 {
        return;
    }
    let (curves, colours) = (Curves::of(app, series), palette(ui));
    let font = FontId::proportional(if app.projector { BODY } else { 14.0 });
    ui.style_mut()
        .text_styles
        .insert(egui::TextStyle::Body, font);
    let drawn = axes(app, ui, series).show(ui, |plot| {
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
        for (index, points) in curves.rivals.iter().enumerate() {
            plot.line(
                Line::new("", points.clone())
                    .color(colours.rival(index))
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
            VLine::new("", app.deck.frame() as f64)
                .color(colours.edge)
                .width(1.0),
        );
    });
    paint_over(app, ui, &curves, &drawn.transform);
    answer_pointer(
        app,
        named(drawn.response, &format!("{series} plot")),
        &curves,
        &drawn.transform,
    );
}

fn paint_over(app: &App, ui: &Ui, curves: &Curves, transform: &PlotTransform) {
    let (deck, inside, colours) = (&app.deck, *transform.frame(), palette(ui));
    let (colour, painter) = (
        colours.series(curves.series),
        ui.painter_at(inside.expand(6.0)),
    );
    let at = |[x, y]: [f64; 2]| transform.position_from_point(&PlotPoint::new(x, y));
    if let Series::Distance(m) = curves.series {
        bands(
            ui,
            &samples(deck.run(), curves.frames.clone(), 1.0, Series::State(m)),
            transform,
        );
    }
    // Segment by segment, since one thick line frays at the sharp corners that these plots are about.
    for ends in curves.own.windows(2) {
        painter.line_segment([at(ends[0]), at(ends[1])], (3.5, colour));
        painter.circle_filled(at(ends[1]), 1.7, colour);
    }
    if let Some(value) = deck.game().value(curves.series) {
        painter.circle_filled(at([deck.frame() as f64, value]), 5.5, colour);
    }
    for &(knob, value) in curves
        .limits
        .iter()
        .filter(|_| inside.height() > 70.0 * curves.limits.len() as f32)
    {
        let spot = pos2(
            inside.left() + 6.0,
            (at([0.0, value]).y - 2.0).max(inside.top() + 14.0),
        );
        let font = egui::TextStyle::Body.resolve(ui.style());
        let align = if knob == Knob::ChaseAt {
            Align2::LEFT_TOP
        } else {
            Align2::LEFT_BOTTOM
        };
        painter.text(
            spot + vec2(0.0, if knob == Knob::ChaseAt { 4.0 } else { 0.0 }),
            align,
            format!("{knob} {}", tidy(value)),
            font,
            colours.soft,
        );
    }
    for frame in curves.frames.clone() {
        let spot = pos2(at([frame as f64, 0.0]).x, inside.bottom() - 6.0);
        painter.extend(
            deck.run()
                .events_at(frame)
                .iter()
                .next()
                .map(|event| transport::mark(event, spot, colours)),
        );
    }
}

/// Every digit on hover, and a jump to that frame on a click.
fn answer_pointer(app: &mut App, response: Response, curves: &Curves, transform: &PlotTransform) {
    let (Some(pointer), run, series) = (response.hover_pos(), app.deck.run(), curves.series) else {
        return;
    };
    let frame =
        (transform.value_from_position(pointer).x.round() as usize).min(*curves.frames.end());
    let mut lines = vec![format!("{} {frame}", unit(app))];
    lines.extend(
        run.game_at(frame)
            .value(series)
            .map(|value| format!("{} = {}", title(series), exact(value))),
    );
    for rival in app.deck.rivals() {
        let value = rival.run.game_at(rival.frame_for(frame)).value(series);
        lines.extend(value.map(|value| format!("{}: {}", rival.label, exact(value))));
    }
    lines.extend(
        run.events_at(frame)
            .iter()
            .map(|event| event.describe(&run.moments(frame).reports())),
    );
    if response
        .on_hover_text_at_pointer(lines.join("\n"))
        .clicked()
    {
        app.deck.seek(frame);
    }
}

/// About `count` marks at round numbers. The last `margin` of the axis has none, as its label would be cut.
fn ticks(input: egui_plot::GridInput, count: f32, margin: f32) -> Vec<egui_plot::GridMark> {
    let (low, high) = input.bounds;
    let rough = ((high - low).abs() / f64::from(count.max(2.0))).max(1.0);
    let power = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .find(|&first| first * power >= rough)
        .unwrap_or(10.0)
        * power;
    let marks = (low.min(high) / step).ceil() as i64
        ..=((low.max(high) - (high - low).abs() * f64::from(margin)) / step).floor() as i64;
    marks
        .map(|index| egui_plot::GridMark {
            value: index as f64 * step,
            step_size: step * 4.0,
        })
        .collect()
}

/// y = y0 + v t + g t² / 2, from the last jump in these frames.
fn parabola(run: &Run, frames: RangeInclusive<usize>) -> Vec<[f64; 2]> {
    let (mut take_off, mut before) = (None, None);
    run.walk(frames, |frame, game| {
        let Some(game) = game.platformer() else {
            return;
        };
        if let Some((y, true)) = before.filter(|_| game.player.vy < 0.0) {
            take_off = Some((frame as f64 - 1.0, y, game.tuning));
        }
        before = Some((game.player.body.y(), game.player.on_ground));
    });
    let Some((start, y, tuning)) = take_off else {
        return Vec::new();
    };
    let points = (0..SPAN).map(|t| t as f64).map(|t| {
        [
            start + t,
            y + tuning.jump_speed * t + tuning.gravity * t * t / 2.0,
        ]
    });
    points.take_while(|point| point[1] <= y).collect()
}

/// A skeleton's states, as stripes across the plot.
fn bands(ui: &Ui, states: &[[f64; 2]], transform: &PlotTransform) {
    let (inside, colours) = (*transform.frame(), palette(ui));
    for stretch in states.chunk_by(|a, b| a[1] == b[1]) {
        let Some(mood) = Series::Mode.mood(stretch[0][1]) else {
            continue;
        };
        let [left, right] = [stretch[0][0], stretch[stretch.len() - 1][0] + 1.0]
            .map(|x| transform.position_from_point_x(x));
        let (stripe, colour) = (
            egui::Rect::from_x_y_ranges(left..=right, inside.y_range()),
            super::diagram::colour(mood, colours),
        );
        ui.painter()
            .rect_filled(stripe, 0, colour.gamma_multiply(0.14));
        if stripe.width() > 44.0 {
            ui.painter().text(
                stripe.center_top(),
                Align2::CENTER_TOP,
                mood,
                FontId::proportional(14.0),
                colour,
            );
        }
    }
}
