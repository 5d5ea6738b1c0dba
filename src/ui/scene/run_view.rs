//! What one picture of a game is drawn from.

use egui::{Vec2, vec2};

use app::Showing;
use course::sim::{HEIGHT, WIDTH};
use course::stage::Overlays;
use course::timeline::{Game, LineRun, Run};

pub const WINDOW: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

/// One run at one moment.
pub struct RunView<'a> {
    pub run: &'a Run,
    pub frame: usize,
    pub game: &'a dyn Game,
    /// The lines of this frame that have run.
    pub lines: &'a [LineRun],
    pub is_whole_frame: bool,
    pub show: Overlays,
    pub watch: Option<usize>,
    /// How many cells A* has tried.
    pub expansions: usize,
}

impl<'a> RunView<'a> {
    pub fn of(showing: &'a Showing) -> Self {
        let playback = showing.playback();
        let view = showing.view();
        Self {
            run: playback.run(),
            // While a replay catches up, no overlay may ask for frames that it has yet to play.
            frame: if playback.is_stale() {
                0
            } else {
                playback.frame()
            },
            game: playback.game(),
            lines: showing.lines_so_far(),
            is_whole_frame: playback.line().is_none(),
            show: view.show,
            watch: view.watch,
            expansions: view.expansions,
        }
    }
}

pub fn size(game: &dyn Game) -> Vec2 {
    game.size().map(|side| side as f32).into()
}
