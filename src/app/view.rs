//! What is on show. None of it is the user's work.

use course::sim::Series;
use course::stage::Overlays;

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
}

/// The panels that are open.
#[derive(Default)]
pub struct Layout {
    pub code: bool,
    pub whole_file: bool,
    pub sliders: bool,
    pub projector: bool,
    pub blank: bool,
}

/// What only the window can do, at its next repaint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    FocusGravity,
    Screenshot,
}

/// Text as it was typed, for as long as `about` is still what the document holds.
pub struct Typed<T> {
    pub text: String,
    pub mistake: Option<String>,
    pub(super) about: T,
}
