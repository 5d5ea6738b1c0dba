//! Carries out an editor's commands.

use super::command::GameCommand;
use crate::Workbench;
use crate::desk::Desk;
use course::timeline::Role;

impl Workbench {
    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    pub(crate) fn carry_out(&mut self, desk: &mut Desk, command: GameCommand) -> Result<(), String> {
        use GameCommand::*;
        match command {
            _ if self.program(desk).is_none() => {}
            Show(start) => self.show_start(desk, start),

            ShowLine(name, line) => { self.show_line(&name, line); self.find_sliders(desk) }
            Type(text) => self.type_code(desk, &text)?,
            Reply(text) => self.reply(desk, text),
            Folder(command) => self.change_folder(desk, command)?,
            Save => self.save_program(desk)?,
            GoBack(version) => self.go_back_to(desk, version)?,
            Settle(keep) => self.settle(desk, keep)?,

            StepOver => self.step_over(desk, true),
            StepBackOver => self.step_over(desk, false),
            GoTo(moment) => self.go_to_moment(desk, moment),
            ClickNumber(line) => self.click_number(desk, line),
            Why(asked) => self.ask_why(desk, asked),
            WhyNot(spot) => self.ask_why_not(desk, spot),
            Follow(moment) => self.follow_link(desk, moment, String::new()),
            Back => self.go_back(desk),
            CloseAnswer => self.close_answer(desk),
            GoToPrint(index) => self.go_to_print(desk, index),

            PickActor(point) => self.pick_actor(desk, point),
            Browse(path) => self.browse(desk, path),
            Plot(path) => self.plot_path(desk, &path),
            ShowTab(tab) => self.tab = tab,
            ForgetGhost => { desk.viewer.playback.remove_others(Role::Earlier); desk.viewer.playback.catch_up() }
        }
        Ok(())
    }
}
