//! What stands beside the game: plots, diagrams and the like.

use egui::{Rect, Ui};

use super::controls::Commands;
use super::layout::boxed;
use super::{diagram, feel, inspector, learn, maze_panels, plot, scene};
use app::App;
use app::work::Screen;
use course::sim::{Feature, Series};
use course::stage::Overlay;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    Plot(Series),
    Table,
    Magnifier,
    Inspector,
    Diagram,
    Decisions,
    Loop,
    MapText,
    Astar,
    FeelMap,
    Tree,
    Examples,
}

impl Aside {
    /// It can be read in a place that is wide and low.
    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Plot(_))
    }

    pub fn least_height(&self) -> f32 {
        match self {
            Self::MapText => 190.0,
            Self::Astar => 170.0,
            Self::Plot(_) | Self::Loop | Self::Diagram => 110.0,
            _ => 140.0,
        }
    }
}

/// The most telling comes first.
pub fn wanted(app: &App) -> Vec<Aside> {
    let view = app.view();
    let game = app.playback().game();
    let dungeon = game.scene().dungeon().is_some();
    let features = app.setup().features;
    let decides = features.contains(Feature::Think)
        && game.value(Series::State(view.watch.unwrap_or(0))).is_some();
    // Teaching has a column of its own for these.
    let learns = features.contains(Feature::Learn) && !app.can_teach();
    let tree = if app.shows_examples() {
        Aside::Examples
    } else {
        Aside::Tree
    };
    let wanted = [
        (Overlay::Examples, Aside::Examples, learns),
        (Overlay::Tree, tree, learns),
        (
            Overlay::Magnifier,
            Aside::Magnifier,
            !dungeon && !scene::closes_in(app),
        ),
        (Overlay::Text, Aside::MapText, dungeon),
        (Overlay::Astar, Aside::Astar, dungeon),
        (Overlay::Loop, Aside::Loop, true),
        (
            Overlay::Diagram,
            Aside::Diagram,
            decides || features.contains(Feature::Ghosts),
        ),
        (
            Overlay::Diagram,
            Aside::Decisions,
            decides && !app.in_challenge() && (!app.layout().projector || view.plot.is_empty()),
        ),
    ];
    let mut asides: Vec<_> = wanted
        .iter()
        .filter(|(on, _, fits)| *fits && view.show.contains(*on))
        .map(|w| w.1)
        .collect();
    match view.table && !view.plot.is_empty() {
        true => asides.push(Aside::Table),
        false => asides.extend(view.plot.iter().map(|&series| Aside::Plot(series))),
    }
    asides.extend((app.screen() == Screen::Feel && app.lab().map_open).then_some(Aside::FeelMap));
    // It takes another's place, so that the game keeps still during line steps.
    if inspector::boxes(app).is_some() {
        asides.pop();
        asides.insert(0, Aside::Inspector);
    }
    asides
}

pub fn show(app: &App, ui: &mut Ui, out: &mut Commands, asides: &[Aside], places: Vec<Rect>) {
    let first_plot = asides.iter().find(|aside| matches!(aside, Aside::Plot(_)));
    for (index, (aside, place)) in asides.iter().zip(places).enumerate() {
        boxed(ui, place, (index, aside.is_flat()), |ui| match *aside {
            Aside::Plot(series) => plot::show(app, ui, out, series, first_plot == Some(aside)),
            Aside::Table => plot::table(app, ui, out),
            Aside::Magnifier => scene::magnifier(app, ui, place),
            Aside::Inspector => inspector::show(app, ui),
            Aside::Diagram => diagram::states(app, ui),
            Aside::Decisions => diagram::decisions(app, ui),
            Aside::Loop => diagram::game_loop(app, ui),
            Aside::MapText => maze_panels::text(app, ui, out),
            Aside::Astar => maze_panels::astar(app, ui, out),
            Aside::FeelMap => feel::map(app, ui, out),
            Aside::Tree => learn::tree(app, ui, out),
            Aside::Examples => learn::examples(app, ui, out),
        });
    }
}
