//! What stands beside the game: plots, diagrams and the like.

use egui::{Rect, Ui};

use super::controls::Commands;
use super::layout::boxed;
use super::{diagram, inspector, learn, maze_panels, plot, scene};
use app::Showing;
use course::sim::{Feature, Series};
use course::stage::Overlay;
use course::timeline::Pace;

/// Draws one that only its screen knows.
pub type Extra<'a> = &'a dyn Fn(&mut Ui, &mut Commands);

#[derive(Clone, Copy)]
pub enum Aside<'a> {
    Plot(Series),
    Table,
    Magnifier,
    Inspector,
    Diagram,
    Decisions,
    Loop,
    MapText,
    Astar,
    Extra(Extra<'a>),
    Tree,
    Examples,
}

impl Aside<'_> {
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
pub fn wanted<'a>(showing: &Showing, extra: Option<Extra<'a>>) -> Vec<Aside<'a>> {
    let view = showing.view();
    let game = showing.playback().game();
    let dungeon = game.pace() == Pace::Presses;
    let features = showing.setup().features;
    let decides = features.contains(Feature::Think)
        && game.value(Series::State(view.watch.unwrap_or(0))).is_some();
    // Teaching has a column of its own for these.
    let learns = features.contains(Feature::Learn) && !showing.can_teach;
    let tree = if view.shows_examples {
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
            !dungeon && !scene::closes_in(showing),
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
            decides
                && !showing.in_challenge()
                && (!showing.layout().projector || view.plot.is_empty()),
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
    asides.extend(extra.map(Aside::Extra));
    // It takes another's place, so that the game keeps still during line steps.
    if inspector::boxes(showing).is_some() {
        asides.pop();
        asides.insert(0, Aside::Inspector);
    }
    asides
}

pub fn show(
    showing: &Showing,
    ui: &mut Ui,
    out: &mut Commands,
    asides: &[Aside],
    places: Vec<Rect>,
) {
    let first_plot = asides.iter().position(Aside::is_flat);
    for (index, (aside, place)) in asides.iter().zip(places).enumerate() {
        boxed(ui, place, (index, aside.is_flat()), |ui| match *aside {
            Aside::Plot(series) => plot::show(showing, ui, out, series, first_plot == Some(index)),
            Aside::Table => plot::table(showing, ui, out),
            Aside::Magnifier => scene::magnifier(showing, ui, place),
            Aside::Inspector => inspector::show(showing, ui),
            Aside::Diagram => diagram::states(showing, ui),
            Aside::Decisions => diagram::decisions(showing, ui),
            Aside::Loop => diagram::game_loop(showing, ui),
            Aside::MapText => maze_panels::text(showing, ui, out),
            Aside::Astar => maze_panels::astar(showing, ui, out),
            Aside::Extra(show) => show(ui, out),
            Aside::Tree => learn::tree(showing, ui, out),
            Aside::Examples => learn::examples(showing, ui, out),
        });
    }
}
