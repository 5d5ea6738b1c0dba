//! Above a plot: its name, its value now, its legend and the choice of plots.

use egui::{Align, FontId, Layout, RichText, Ui, vec2};

use crate::ui::controls::Commands;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{choice, fitting, named};
use app::{Command, Showing};
use base::numbers::exact;
use course::listing::notes::shown;
use course::sim::Series;
use course::stage::Overlay;
use course::timeline::Role;

pub const GROWS_DOWN: &str = "grows down";

pub fn meaning(series: Series) -> &'static str {
    match series.kind() {
        Series::Vy => "+ is down",
        Series::Vx | Series::MonsterVx(_) => "+ is right",
        Series::Y | Series::Feet | Series::MonsterY(_) | Series::MonsterFeet(_) => GROWS_DOWN,
        Series::Depth => "px inside",
        _ => "",
    }
}

/// The probe's answer on a skeleton's plot, or how to get one.
fn note(showing: &Showing, series: Series) -> &'static str {
    let game = showing.playback().game();
    let has_probes = showing.has_stage_switches && game.value(Series::Floor(0)).is_some();
    match series {
        Series::MonsterX(m) if !showing.in_challenge() => match game.value(Series::Floor(m)) {
            Some(0.0) => "probe: no floor",
            Some(_) => "probe: floor",
            None => "",
        },
        Series::Vy if has_probes => "or click a skeleton",
        _ => meaning(series),
    }
}

pub fn title(series: Series) -> String {
    match series {
        Series::MonsterX(_) => "m.x".into(),
        Series::MonsterFeet(_) => "m.bottom".into(),
        Series::Distance(_) => "distance".into(),
        other => other.to_string(),
    }
}

fn reading(showing: &Showing, series: Series) -> String {
    let value = showing.playback().game().value(series);
    let value = value.map_or("-".into(), |value| shown(series, value));
    format!("{} {value}", title(series))
}

pub fn header(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    series: Series,
    with_choices: bool,
) {
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        let value = showing.playback().game().value(series);
        let text = reading(showing, series);
        let has_legend = showing.layout().projector && showing.playback().others().len() == 1;
        let room = ui.available_width() * if has_legend { 0.6 } else { 1.0 };
        let font = fitting(ui, &text, bold(18.0), room, 10.0);
        let label = ui.label(
            RichText::new(text)
                .font(font)
                .color(palette(ui).series(series)),
        );
        if let Some(value) = value {
            label.on_hover_text(format!("Python has it as {}", exact(value)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if with_choices && !showing.layout().projector && ui.available_width() > 170.0 {
                choices(showing, ui, out);
            } else if let ([only], true) = (showing.playback().others(), showing.layout().projector)
            {
                let text = format!("- - {}", only.label);
                let font = fitting(
                    ui,
                    &text,
                    FontId::proportional(16.0),
                    ui.available_width(),
                    9.0,
                );
                ui.add(egui::Label::new(RichText::new(text).font(font)).truncate());
            } else if ui.available_width() > 90.0 {
                let text = note(showing, series);
                let font = fitting(
                    ui,
                    text,
                    FontId::proportional(16.0),
                    ui.available_width(),
                    10.0,
                );
                ui.label(RichText::new(text).font(font).weak());
            }
        });
    });
}

/// For a plot that is too low to have anything above it.
pub fn beside(showing: &Showing, ui: &mut Ui, series: Series) {
    let colours = palette(ui);
    let mut write = |text: String, font, colour| {
        let font = fitting(ui, &text, font, ui.available_width(), 9.0);
        ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).truncate());
    };
    write(reading(showing, series), bold(18.0), colours.series(series));
    let small = FontId::proportional(13.0);
    write(note(showing, series).into(), small.clone(), colours.soft);
    if let Some(other) = showing.playback().others().first() {
        write(format!("- - {}", other.label), small, colours.other_run(0));
    }
}

pub fn legend(showing: &Showing, ui: &mut Ui, series: Series) {
    let colours = palette(ui);
    let others = showing.playback().others();
    let has_formula = series == Series::Y && showing.view().show.contains(Overlay::Parabola);
    if has_formula || others.len() > usize::from(showing.layout().projector) {
        ui.horizontal_wrapped(|ui| {
            for (index, other) in others.iter().enumerate() {
                let text = RichText::new(format!("- - {}", other.label))
                    .small()
                    .color(colours.other_run(index));
                ui.add(egui::Label::new(text).extend());
            }
            if showing.playback().other(Role::Racer).is_some() {
                ui.add(
                    egui::Label::new(
                        RichText::new("— the sliders")
                            .small()
                            .color(colours.series(series)),
                    )
                    .extend(),
                );
            }
            if has_formula {
                ui.colored_label(colours.warm, "— the formula");
            }
        });
    }
}

pub fn choices(showing: &Showing, ui: &mut Ui, out: &mut Commands) {
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    let view = showing.view();
    let followed = view.watch.unwrap_or(0);
    if choice(ui, view.table, "table").clicked() {
        out.push(Command::ToggleTable);
    }
    for series in showing
        .playback()
        .game()
        .plots()
        .into_iter()
        .chain(
            showing
                .playback()
                .game()
                .value(Series::Floor(followed))
                .map(|_| Series::MonsterX(followed)),
        )
        .rev()
        .filter(|_| !view.table)
    {
        let button = choice(ui, view.plot.contains(&series), title(series));
        if named(button, &format!("Plot {series}")).clicked() {
            out.push(Command::TogglePlot(series));
        }
    }
}
