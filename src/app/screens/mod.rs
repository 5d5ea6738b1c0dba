//! The screens. Each owns its state and its commands, and works on the desk while it is open.

pub mod class;
pub mod feel;
pub mod lesson;
pub mod level;
pub mod my_game;
pub mod play;
pub mod work;

use course::listing::LineId;
use course::sim::{Knob, Setup};

use crate::desk::viewer::Viewer;
use crate::desk::{Desk, Gesture};
use crate::work::Topic;
use crate::{Showing, Workbench};

/// What the app asks of whichever screen is open.
pub trait AnyScreen {
    /// Sets it up from its beginning.
    fn enter(&mut self, desk: &mut Desk);

    fn leave(&mut self, _: &mut Desk) {}

    fn showing<'a>(&'a self, desk: &'a Desk) -> Showing<'a>;

    /// What Undo reaches from here. Reset is a step of the first.
    fn topics(&self, _: &Desk) -> Vec<Topic> {
        Vec::new()
    }

    /// The setup that the work gives this screen.
    fn wanted_setup(&self, desk: &Desk) -> Setup {
        desk.viewer.setup.clone()
    }

    /// Brings the run into line, whether a command, an undo or another window changed the work.
    fn follow_work(&mut self, desk: &mut Desk) {
        desk.viewer.follow(self.wanted_setup(desk), false);
    }

    /// Puts a changed setup where this screen keeps it.
    fn keep_setup(
        &mut self,
        _: &mut Desk,
        _label: &str,
        _: Gesture,
        _: Setup,
    ) -> Result<(), String> {
        Ok(())
    }

    fn change_setup(
        &mut self,
        desk: &mut Desk,
        label: &str,
        gesture: Gesture,
        setup: Setup,
    ) -> Result<(), String> {
        setup.check()?;
        self.keep_setup(desk, label, gesture, setup)?;
        self.follow_work(desk);
        Ok(())
    }

    /// Puts the setup back as the stage or step has it. The screen is then entered again.
    fn reset(&mut self, desk: &mut Desk) -> Result<(), String> {
        let usual = self.showing(desk).usual_setup().clone();
        self.keep_setup(desk, "Reset", Gesture::Click, usual)
    }

    /// Reset is undone, so the run that it ended comes back.
    fn take_back(&mut self, desk: &mut Desk, viewer: Viewer) {
        desk.viewer = viewer;
    }

    fn restart(&mut self, desk: &mut Desk) {
        desk.viewer.restart();
    }

    /// A game key or Play was pressed. True if that has started a game that was not on show.
    fn wake(&mut self, _: &mut Desk) -> bool {
        false
    }

    /// A number key, counting from 0.
    fn pick_number(&mut self, _: &mut Desk, _index: usize) -> Result<(), String> {
        Ok(())
    }

    fn click_line(&mut self, desk: &mut Desk, id: LineId) {
        desk.viewer.toggle_breakpoint(id);
    }

    /// False if it surely has no box for this constant. Only the window knows that one is on show.
    fn may_have_box_for(&self, desk: &Desk, knob: Knob) -> bool {
        self.showing(desk).has_run && desk.viewer.setup.has(knob.feature())
    }

    /// The editor, if it is on show.
    fn workbench(&mut self) -> Option<&mut Workbench> {
        None
    }

    /// Plays the game on by these seconds, and does a slice of each long job.
    fn update(&mut self, desk: &mut Desk, seconds: f64) {
        desk.play_on(seconds);
    }

    /// When `update` next has something to do, the playing game aside.
    fn due(&self, _: &Desk) -> Option<f64> {
        None
    }
}
