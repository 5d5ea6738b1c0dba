//! Above a plot: its name, its value now, its legend and the choice of plots.

use egui::{Align, Layout, RichText, Ui, vec2};

use crate::listing::notes::shown;
use crate::sim::Series;
use crate::stage::Overlay;
use crate::ui::App;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{choice, named};
use crate::words::exact;

pub const GROWS_DOWN: &str = "grows down";

pub fn meaning(series: Series) -> &'static str {
    match series {
        Series::Vy => "+ is down",
        Series::Vx | Series::MonsterVx(_) => "+ is right",
        Series::Y | Series::Feet | Series::MonsterY(_) | Series::MonsterFeet(_) => GROWS_DOWN,
        Series::Depth => "px inside",
        _ => "",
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

pub fn header(app: &mut App, ui: &mut Ui, series: Series, with_choices: bool) {
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        let value = app.deck.game().value(series);
        let text = format!(
            "{} {}",
            title(series),
            value.map_or("-".into(), |value| shown(series, value))
        );
        let label = ui.label(
            RichText::new(text)
                .font(bold(18.0))
                .color(palette(ui).series(series)),
        );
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

pub fn legend(app: &App, ui: &mut Ui, series: Series) {
    let (colours, rivals) = (palette(ui), app.deck.rivals());
    let has_formula = series == Series::Y && app.view.show.contains(Overlay::Parabola);
    if has_formula || rivals.len() > usize::from(app.projector) {
        ui.horizontal_wrapped(|ui| {
            for (index, rival) in rivals.iter().enumerate() {
                let text = RichText::new(format!("- - {}", rival.label))
                    .small()
                    .color(colours.rival(index));
                ui.add(egui::Label::new(text).extend());
            }
            if app.deck.rival(crate::timeline::Role::Racer).is_some() {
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

pub fn choices(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    app.view.table ^= choice(ui, app.view.table, "table").clicked();
    let offered: &[_] = if app.deck.game().is_turn_based() {
        &[Series::Y, Series::X]
    } else {
        &[Series::Vx, Series::Y, Series::Vy]
    };
    for &series in offered {
        let (plots, on) = (&mut app.view.plot, app.view.table);
        let chosen = plots.contains(&series);
        if !on
            && named(
                choice(ui, chosen, series.to_string()),
                &format!("Plot {series}"),
            )
            .clicked()
        {
            if !chosen {
                plots.push(series);
            } else if plots.len() > 1 {
                plots.retain(|&other| other != series);
            }
        }
    }
}
