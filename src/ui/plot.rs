//! One quantity against frames, for this run and those beside it; or the same as a table.

use std::ops::RangeInclusive;

use egui::{Align, Align2, FontId, Layout, RichText, ScrollArea, Ui, vec2};
use egui_plot::{HLine, Line, LineStyle, Plot, PlotUi, Span, VLine};

use super::theme::{BODY, palette};
use super::widgets::{choice, named};
use super::{App, transport};
use crate::python::notes::shown;
use crate::sim::brain::Mood;
use crate::sim::{Feature, Game, Knob, Series};
use crate::stage::Overlay;
use crate::timeline::{Event, Run, Trace};
use crate::words::{exact, tidy};

/// The most frames that the plot shows at once.
const SPAN: usize = 400;

/// The frames across the plot. Those past the horizon are left empty.
pub fn window(app: &App) -> RangeInclusive<usize> {
    let deck = &app.deck;
    let least = if deck.game().is_turn_based() { 10 } else { 30 };
    let wanted =
        if deck.stop.is_some() || !deck.is_playing() { deck.run().last_frame() } else { deck.horizon().max(4 * least) };
    let end = wanted.max(least).min(SPAN.max(deck.frame() + SPAN / 4));
    end.saturating_sub(SPAN)..=end
}

fn samples(run: &Run, frames: RangeInclusive<usize>, pace: f64, value: impl Fn(&Game) -> Option<f64>) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    run.walk(frames, |frame, game| points.extend(value(game).map(|value| [frame as f64 / pace, value])));
    points
}

fn meaning(series: Series) -> &'static str {
    match series {
        Series::Vy => "+ is down",
        Series::Vx | Series::MonsterVx(_) => "+ is right",
        Series::Y | Series::Feet | Series::MonsterY(_) | Series::MonsterFeet(_) => "grows down",
        Series::Depth => "px inside",
        _ => "",
    }
}

fn title(series: Series) -> String {
    match series {
        Series::MonsterX(_) => "m.x".into(),
        Series::MonsterFeet(_) => "m.bottom".into(),
        Series::Distance(_) => "distance".into(),
        other => other.to_string(),
    }
}

fn header(app: &mut App, ui: &mut Ui, series: Series, with_choices: bool) {
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        let value = app.deck.game().value(series);
        let text = format!("{} {}", title(series), value.map_or("-".into(), |value| shown(series, value)));
        let label = ui.label(RichText::new(text).font(super::theme::bold(18.0)).color(palette(ui).series(series)));
        label.on_hover_text(value.map(exact).unwrap_or_default());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if with_choices && !app.projector && ui.available_width() > 170.0 {
                choices(app, ui);
            } else if let ([only], true) = (app.deck.rivals(), app.projector) {
                ui.add(egui::Label::new(format!("- - {}", only.label)).truncate());
            } else if ui.available_width() > 90.0 {
                ui.weak(meaning(series));
            }
        });
    });
}

fn legend(app: &App, ui: &mut Ui, series: Series) {
    let (colours, rivals) = (palette(ui), app.deck.rivals());
    let has_formula = series == Series::Y && app.view.show.contains(Overlay::Parabola);
    if has_formula || !rivals.is_empty() && !(rivals.len() == 1 && app.projector) {
        ui.horizontal_wrapped(|ui| {
            for (index, rival) in rivals.iter().enumerate() {
                let text = RichText::new(format!("- - {}", rival.label)).small().color(colours.rival(index));
                ui.add(egui::Label::new(text).extend());
            }
            if has_formula {
                ui.colored_label(colours.warm, "— the formula");
            }
        });
    }
}

fn choices(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    app.view.table ^= choice(ui, app.view.table, "table").clicked();
    let offered: &[_] =
        if app.deck.game().is_turn_based() { &[Series::Y, Series::X] } else { &[Series::Vx, Series::Y, Series::Vy] };
    for &series in offered {
        let (plots, on) = (&mut app.view.plot, app.view.table);
        let chosen = plots.contains(&series);
        if !on && named(choice(ui, chosen, series.to_string()), &format!("Plot {series}")).clicked() {
            if !chosen {
                plots.push(series);
            } else if plots.len() > 1 {
                plots.retain(|&other| other != series);
            }
        }
    }
}

pub fn show(app: &mut App, ui: &mut Ui, series: Series, with_choices: bool) {
    ui.spacing_mut().item_spacing.y = 3.0;
    header(app, ui, series, with_choices);
    legend(app, ui, series);
    let (deck, colours, frames) = (&app.deck, palette(ui), window(app));
    let (first, last) = (*frames.start(), deck.horizon().min(*frames.end()));
    let own = samples(deck.run(), first..=last, 1.0, |game| game.value(series));
    let rivals = deck.rivals().iter().map(|rival| {
        samples(&rival.run, rival.frame_for(first)..=rival.frame_for(last), rival.pace, |game| game.value(series))
    });
    let rivals: Vec<_> = rivals.collect();
    let setup = deck.setup();
    let knobs: &[_] = match series {
        _ if app.lesson().is_some_and(|guide| guide.hides_answer()) => &[],
        Series::Vy if setup.has(Feature::Gravity) => &[Knob::MaxFall],
        Series::Distance(_) => &[Knob::ChaseAt, Knob::GiveUpAt],
        _ => &[],
    };
    let limits: Vec<_> = knobs.iter().map(|&knob| (knob, setup.tuning.get(knob))).collect();
    let formula = if series == Series::Y && app.view.show.contains(Overlay::Parabola) {
        parabola(deck.run(), first..=last)
    } else {
        Vec::new()
    };
    let values = own.iter().chain(rivals.iter().flatten()).chain(&formula).map(|point| point[1]);
    let downward = meaning(series) == "grows down";
    let zero = (!downward && !matches!(series, Series::X | Series::MonsterX(_))).then_some(0.0);
    let all: Vec<_> = values.chain(limits.iter().map(|limit| limit.1)).chain(zero).collect();
    let [low, high] = [f64::min, f64::max].map(|pick| all.iter().copied().reduce(pick).unwrap_or(0.0));
    let margin = ((high - low) * 0.14).max(1.0);

    let roomy = ui.available_height() > 190.0 && !app.projector;
    ui.style_mut()
        .text_styles
        .insert(egui::TextStyle::Body, FontId::proportional(if app.projector { BODY } else { 14.0 }));
    let mut plot =
        Plot::new("plot").invert_y(downward).y_axis_min_width(30.0).grid_spacing(26.0..=60.0).show_background(false);
    plot = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    plot = plot
        .allow_double_click_reset(false)
        .grid_color(colours.button)
        .show_x(false)
        .show_y(false)
        .min_size(vec2(8.0, 8.0));
    let unit = if deck.game().is_turn_based() { "press" } else { "frame" };
    let x_axis = egui_plot::AxisHints::new_x().label_spacing(34.0..=35.0);
    let y_axis = egui_plot::AxisHints::new_y().label_spacing(20.0..=21.0).min_thickness(30.0);
    let y_label = format!("{}  {}", title(series), meaning(series));
    let (x_axis, y_axis) = if roomy { (x_axis.label(unit), y_axis.label(y_label)) } else { (x_axis, y_axis) };
    let (width, height) = (ui.available_width() - 40.0, ui.available_height() - 30.0);
    plot = plot
        .x_grid_spacer(move |input| ticks(input, width / 60.0))
        .y_grid_spacer(move |input| ticks(input, height / 40.0));
    let drawn = plot.custom_x_axes(vec![x_axis]).custom_y_axes(vec![y_axis]).show(ui, |plot| {
        plot.set_plot_bounds_x(first as f64..=*frames.end() as f64 + (*frames.end() - first) as f64 * 0.06);
        plot.set_plot_bounds_y(low - margin..=high + margin * if limits.is_empty() { 1.0 } else { 1.6 });
        if let Series::Distance(m) = series {
            bands(plot, &samples(deck.run(), first..=last, 1.0, |game| game.value(Series::State(m))), colours);
        }
        for &(_, value) in &limits {
            plot.hline(HLine::new("", value).color(colours.soft).width(1.5).style(LineStyle::dashed_loose()));
        }
        for (index, points) in rivals.iter().enumerate() {
            plot.line(
                Line::new("", points.clone()).color(colours.rival(index)).width(2.5).style(LineStyle::dashed_dense()),
            );
        }
        plot.line(Line::new("", formula.clone()).color(colours.warm).width(2.0));
        plot.vline(VLine::new("", deck.frame() as f64).color(colours.edge).width(1.0));
    });

    let (transform, font) = (drawn.transform, FontId::proportional(if app.projector { BODY } else { 14.0 }));
    let (inside, painter) = (*transform.frame(), ui.painter());
    let at = |[x, y]: [f64; 2]| transform.position_from_point(&egui_plot::PlotPoint::new(x, y));
    // Segment by segment, since one thick line frays at the sharp corners that these plots are about.
    let (colour, clipped) = (colours.series(series), painter.with_clip_rect(inside.expand(6.0)));
    for ends in own.windows(2) {
        clipped.line_segment([at(ends[0]), at(ends[1])], (3.5, colour));
        clipped.circle_filled(at(ends[1]), 1.7, colour);
    }
    deck.game()
        .value(series)
        .inspect(|&value| _ = clipped.circle_filled(at([deck.frame() as f64, value]), 5.5, colour));
    for &(knob, value) in limits.iter().filter(|_| inside.height() > 70.0 * limits.len() as f32) {
        let spot = egui::pos2(inside.left() + 6.0, (at([0.0, value]).y - 2.0).max(inside.top() + 14.0));
        painter.text(spot, Align2::LEFT_BOTTOM, format!("{knob} {}", tidy(value)), font.clone(), colours.soft);
    }
    for frame in first..=last {
        let events = deck
            .run()
            .events_at(frame)
            .iter()
            .find(|&event| event != Event::Turned || !matches!(series, Series::Vy | Series::Y));
        let spot = egui::pos2(at([frame as f64, 0.0]).x, inside.bottom() - 6.0);
        painter.extend(events.map(|event| transport::mark(event, spot, colours)));
    }
    let response = named(drawn.response, &format!("{series} plot"));
    if let Some(pointer) = response.hover_pos() {
        let frame = (transform.value_from_position(pointer).x.round() as usize).clamp(first.min(last), last);
        let mut lines = vec![format!("{unit} {frame}")];
        lines.extend(
            deck.run().game_at(frame).value(series).map(|value| format!("{} = {}", title(series), exact(value))),
        );
        for rival in deck.rivals() {
            lines.extend(
                rival
                    .run
                    .game_at(rival.frame_for(frame))
                    .value(series)
                    .map(|value| format!("{}: {}", rival.label, exact(value))),
            );
        }
        lines.extend(
            deck.run().events_at(frame).iter().map(|event| event.describe(&deck.run().moments(frame).reports())),
        );
        if response.on_hover_text_at_pointer(lines.join("\n")).clicked() {
            app.deck.seek(frame);
        }
    }
}

/// About `count` marks at round numbers.
fn ticks(input: egui_plot::GridInput, count: f32) -> Vec<egui_plot::GridMark> {
    let (low, high) = input.bounds;
    let rough = ((high - low).abs() / f64::from(count.max(2.0))).max(1.0);
    let power = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|&first| first * power >= rough).unwrap_or(10.0) * power;
    let marks = (low.min(high) / step).ceil() as i64..=(low.max(high) / step).floor() as i64;
    marks.map(|index| egui_plot::GridMark { value: index as f64 * step, step_size: step * 4.0 }).collect()
}

/// y = y0 + v t + g t² / 2, from the last jump in these frames.
fn parabola(run: &Run, frames: RangeInclusive<usize>) -> Vec<[f64; 2]> {
    let (mut take_off, mut before) = (None, None);
    run.walk(frames, |frame, game| {
        let Some(game) = game.platformer() else { return };
        if let Some((y, true)) = before.filter(|_| game.player.vy < 0.0) {
            take_off = Some((frame as f64 - 1.0, y, game.tuning));
        }
        before = Some((game.player.body.y(), game.player.on_ground));
    });
    let Some((start, y, tuning)) = take_off else { return Vec::new() };
    let points =
        (0..SPAN).map(|t| t as f64).map(|t| [start + t, y + tuning.jump_speed * t + tuning.gravity * t * t / 2.0]);
    points.take_while(|point| point[1] <= y).collect()
}

fn bands(plot: &mut PlotUi, states: &[[f64; 2]], colours: &super::theme::Palette) {
    for stretch in states.chunk_by(|a, b| a[1] == b[1]) {
        let (first, last) = (stretch[0][0], stretch[stretch.len() - 1][0] + 1.0);
        let mood = Series::Mode.mood(stretch[0][1]).unwrap_or(Mood::Patrol);
        let name = if stretch.len() * 4 > states.len().max(120) { mood.to_string() } else { String::new() };
        let fill = super::diagram::colour(mood, colours).gamma_multiply(0.14);
        plot.span(Span::new(name, first..=last).fill(fill).border_width(0.0).label_align(Align2::CENTER_TOP));
    }
}

pub fn table(app: &mut App, ui: &mut Ui) {
    let columns = if app.deck.game().is_turn_based() { [Series::X, Series::Y] } else { [Series::Vy, Series::Y] };
    let row =
        |cells: [String; 3]| RichText::new(format!("{:>5} {:>7} {:>8}", cells[0], cells[1], cells[2])).monospace();
    ui.horizontal(|ui| {
        if ui.button("Save as CSV").clicked() {
            let (run, trace) = (app.deck.run(), Trace::of(&app.deck.run().game_at(0)));
            let mut text = trace.header();
            run.walk(0..=run.last_frame(), |frame, game| text += &trace.row(frame, game));
            app.save_file("trace.csv", text);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| choices(app, ui));
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 22.0;
    ui.spacing_mut().button_padding = vec2(0.0, 0.0);
    ui.label(row(["frame".into(), columns[0].to_string(), columns[1].to_string()]).color(palette(ui).soft));
    let (current, seen) = (app.deck.frame(), ui.scope_id().with("seen"));
    let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(22.0);
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(seen, usize::MAX), current)) != current {
        scroll = scroll.vertical_scroll_offset((22.0 * (current as f32 + 0.5) - ui.available_height() / 2.0).max(0.0));
    }
    let mut clicked = None;
    scroll.show_rows(ui, 22.0, app.deck.horizon() + 1, |ui, rows| {
        app.deck.run().walk(rows.start..=rows.end.saturating_sub(1), |frame, game| {
            let [a, b] = columns.map(|series| game.value(series).unwrap_or_default());
            let line = egui::Button::selectable(frame == current, row([frame.to_string(), tidy(a), tidy(b)]));
            if ui.add(line.truncate()).on_hover_text(format!("{}, {}", exact(a), exact(b))).clicked() {
                clicked = Some(frame);
            }
        });
    });
    clicked.into_iter().for_each(|frame| app.deck.seek(frame));
}
