//! Carries out this screen's commands.

use super::command::GameCommand;
use crate::App;
use course::timeline::Role;

impl App {
    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    pub(crate) fn carry_out_in_game(&mut self, command: GameCommand) -> Result<(), String> {
        use GameCommand::*;
        match command {
            Open(opening) => self.open_program(*opening)?,
            EditListing => self.edit_listing()?,
            RunFile(main) => self.run_file(main)?,
            // The rest are about the program on show.
            _ if !self.shows_program() => {}
            Show(start) => self.show_start(start),

            ShowLine(name, line) => { self.my_game.show_line(&name, line); self.find_sliders() }
            Type(text) => self.type_code(&text)?,
            Save => self.save_program()?,
            Settle(keep) => self.settle(keep)?,

            StepOver => self.step_over(true),
            StepBackOver => self.step_over(false),
            GoTo(moment) => self.go_to_moment(moment),
            ClickNumber(line) => self.click_number(line),
            Why(asked) => self.ask_why(asked),
            WhyNot(spot) => self.ask_why_not(spot),
            Follow(moment) => self.follow_link(moment, String::new()),
            Back => self.go_back(),
            CloseAnswer => self.close_answer(),
            GoToPrint(index) => self.go_to_print(index),

            PickActor(point) => self.pick_actor(point),
            Browse(path) => self.browse(path),
            Plot(path) => self.plot_path(&path),
            ShowTab(tab) => self.my_game.tab = tab,
            ToggleLayer(layer) => self.my_game.layers ^= layer,
            ForgetGhost => { self.playback.remove_others(Role::Earlier); self.playback.catch_up() }
        }
        Ok(())
    }
}
