//! What is on show. None of it is the user's work.

use course::learn::Senses;
use course::sim::{Knob, Series};
use course::stage::{Overlay, Overlays};

/// How the current run is shown. Each stage and lesson step brings its own.
#[derive(Default)]
pub struct View {
    pub show: Overlays,
    pub plot: Vec<Series>,
    pub table: bool,
    /// The skeleton that the magnifier and the code follow; none for the player.
    pub watch: Option<usize>,
    pub side_by_side: bool,
    /// The whole window, where the step would close in on the action.
    pub whole_window: bool,
    pub label: String,
    /// How many cells A* has tried.
    pub expansions: usize,
    pub map_as_text: bool,
    /// Senses that lead to the picked leaf of the tree. They still name one after the tree has changed.
    pub(crate) picked: Option<Senses>,
    /// Where there is room for only one: the examples, and not the tree.
    pub shows_examples: bool,
}

impl View {
    pub(crate) fn toggle_overlay(&mut self, overlay: Overlay) {
        self.show ^= overlay;
        if overlay == Overlay::Parabola && !self.plot.contains(&Series::Y) {
            self.plot.push(Series::Y);
        }
    }

    /// The last plot stays.
    pub(crate) fn toggle_plot(&mut self, series: Series) {
        if !self.plot.contains(&series) {
            self.plot.push(series);
        } else if self.plot.len() > 1 {
            self.plot.retain(|&other| other != series);
        }
    }

    pub(crate) fn follow(&mut self, who: Option<usize>) {
        self.watch = who;
        for series in &mut self.plot {
            if let (Series::Distance(shown), Some(m)) = (series, who) {
                *shown = m;
            }
        }
    }

    /// What the plots, their bands and the paths of other runs are drawn from.
    pub(crate) fn sampled_series(&self) -> Vec<Series> {
        let mut sampled = vec![Series::X, Series::Y];
        for &series in &self.plot {
            sampled.push(series);
            match series {
                Series::Distance(m) => sampled.push(Series::State(m)),
                Series::MonsterX(m) => sampled.push(Series::Floor(m)),
                _ => {}
            }
        }
        sampled
    }
}

/// The arrangement that a screen begins with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Panels {
    #[default]
    Usual,
    Lesson,
    Editor,
    Teaching,
}

/// The panels that are open.
#[derive(Default)]
pub struct Layout {
    pub code: bool,
    pub whole_file: bool,
    pub sliders: bool,
    pub projector: bool,
    pub blank: bool,
    /// A game that was given away fills the window.
    pub game_only: bool,
    pub(crate) panels: Panels,
}

impl Layout {
    /// What the user has opened or closed stays so, for as long as the arrangement is the same.
    pub(crate) fn arrange(&mut self, panels: Panels) {
        let old = std::mem::replace(&mut self.panels, panels);
        let changes = |kind| (old == kind) != (panels == kind);
        if changes(Panels::Lesson) || changes(Panels::Teaching) {
            self.sliders = self.starts_with_sliders();
        }
        if changes(Panels::Lesson) || [old, panels].contains(&Panels::Editor) {
            self.code = panels == Panels::Editor;
        }
    }

    pub(crate) fn toggle_projector(&mut self) {
        self.projector ^= true;
        self.sliders = self.starts_with_sliders();
    }

    fn starts_with_sliders(&self) -> bool {
        self.panels == Panels::Usual || self.panels == Panels::Editor && !self.projector
    }
}

/// What only the window can do, at its next repaint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    FocusConstant(Knob),
    Screenshot,
    /// All that the panels remember goes, with the work.
    Forget,
}

/// Text as it was typed, for as long as `about` is still what the work holds.
pub struct Typed<T> {
    pub text: String,
    pub mistake: Option<String>,
    pub(crate) about: T,
}
