//! Carries commands out, and lets time pass.

use super::guide::Guide;
use super::view::Request;
use super::{App, Command, GameCommand, Outgoing};
use crate::work::Screen;
use course::sim::{Edit, Series};
use course::stage::Overlay;

/// The most time that passes for an experiment between two repaints.
const LONGEST_TICK: f64 = 0.1;

impl App {
    pub fn apply(&mut self, command: Command) {
        if command.is_passive() {
            let done = self.carry_out(command);
            return self.report(done);
        }
        if self.is_stray_number(&command) {
            return;
        }
        self.notice
            .take_if(|notice| notice.ends_with_next_command(self.now));
        self.search = None;
        let goes_on_typing = match &command {
            Command::TypeNumber(number_box, _) => self.typed_number(number_box).is_some(),
            other => *other == Command::CancelNumber,
        };
        if !goes_on_typing {
            self.enter_number();
        }
        // Asking about a line is a click in the editor, like any that only places the caret.
        if !matches!(
            command,
            Command::Game(GameCommand::Type(_) | GameCommand::WhyNot(_))
        ) {
            self.finish_typing();
        }
        self.let_go_for(&command);
        let done = self.carry_out(command);
        self.report(done);
        self.follow_document();
        self.save_soon();
    }

    /// Takes in what has arrived, plays the game up to `now`, does a slice of each long job, and saves.
    pub fn update(&mut self, now: f64) {
        let seconds = if self.was_moving { now - self.now } else { 0.0 };
        let elapsed = (now - self.now).min(LONGEST_TICK);
        self.now = now;
        self.notice
            .take_if(|notice| notice.ends_at().is_some_and(|end| end <= now));
        self.receive();
        self.save_if_due(now);
        self.playback.track(self.sampled_series());
        if !self.layout.blank && !self.drive_on(seconds) {
            self.playback.tick(seconds, &mut self.controls);
        }
        self.update_my_game();
        self.check_on(elapsed);
        self.search_on();
        self.review_on();
        self.shade_on();
        self.mark_on();
    }

    /// Seconds until `update` has something to do, if it ever has with no input.
    pub fn rest(&mut self) -> Option<f64> {
        self.was_moving = self.playback.is_moving() && !self.layout.blank;
        if self.was_moving
            || self.search.is_some()
            || self.is_reviewing()
            || self.is_shading()
            || self.is_checking()
        {
            return Some(0.0);
        }
        let times = self
            .notice
            .iter()
            .filter_map(|notice| notice.ends_at())
            .chain(self.save_at)
            .chain(self.my_game_due())
            .chain(self.timer_due())
            .chain(self.marker.as_ref().map(|marker| self.now + marker.rest()));
        times
            .reduce(f64::min)
            .map(|time| (time - self.now).max(0.0))
    }

    /// Whether the command would do anything now. Its button is greyed if not.
    pub fn can(&self, command: &Command) -> bool {
        match command {
            Command::Undo => self.has_what_if() || self.history().can_undo(),
            Command::Redo => self.history().can_redo(),
            Command::FrameBack => self.playback.frame() > 0,
            Command::LineBack => self.playback.frame() > 0 || self.shows_program(),
            Command::EventBack => self.event_frame(false).is_some(),
            Command::EventOn => self.event_frame(true).is_some(),
            Command::DeleteSelected => self.without_selected().is_some(),
            Command::ToggleSliders => !matches!(self.screen, Screen::Level | Screen::Class),
            Command::SaveMarkbook | Command::SaveSlips => self.marked_class().is_some(),
            Command::HandIn => !self.document().table.name.trim().is_empty(),
            Command::FirstDifference => self.lesson().is_none_or(Guide::allows_first_difference),
            _ => true,
        }
    }

    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    fn carry_out(&mut self, command: Command) -> Result<(), String> {
        use Command::*;
        match command {
            Show(screen) => self.show(screen),
            PickStage(id) => self.pick_stage(&id),
            Digit(index) => self.pick_number(index)?,
            OpenDialog(dialog) => self.dialog = Some(dialog),
            CloseDialog => self.dialog = None,
            CloseNotice => self.notice = None,

            Undo => self.undo(),
            Redo => self.redo(),
            Reset => self.reset()?,
            StartFresh => self.start_fresh(),
            Release => self.release(),
            KeepVisit => self.keep_visit(),
            LeaveVisit => self.leave_visit(),
            ResumeVisit(id) => self.resume_visit(id),
            AddSpareWork(file) => self.add_spare_work(file)?,

            SetConstants(values) => self.set_constants(&values)?,
            Switch(edit) => self.switch(edit)?,
            Carry(point) => { self.playback.play(); self.playback.change(&[Edit::Carry(point)]) }
            MoveStart(point) => self.move_start(point)?,
            MoveSkeleton(index, home) => self.move_skeleton(index, home)?,
            PaintMap(map) => self.set_map(map)?,
            TypeMap(text) => self.type_map(text),
            TypeNumber(number_box, text) => self.typed_number = Some((number_box, text)),
            EnterNumber => self.enter_number(),
            CancelNumber => self.typed_number = None,

            Press(key) => self.press(key),
            Hold(input) => self.controls.held = input,
            PlayOrPause => self.play_or_pause(),
            Restart => self.restart(),
            SkipToEnd => self.skip_to_end(),
            FrameBack => self.playback.seek(self.playback.frame().saturating_sub(1)),
            FrameOn => self.playback.step_frame(self.controls.held),
            LineBack => self.step_line(false),
            LineOn => self.step_line(true),
            EventBack => self.go_to_event(false),
            EventOn => self.go_to_event(true),
            Seek(frame) => self.playback.seek(frame),
            SetSpeed(speed) => self.playback.speed = speed,
            PauseWhen(event) => self.playback.pause_when ^= event,
            ClickLine(id) => self.click_line(id),
            ForgetLines => self.playback.breakpoints.clear(),
            ToggleOtherRun(role) => self.toggle_other_run(role),
            FirstDifference => self.look_for_difference(),

            ToggleOverlay(overlay) => self.toggle_overlay(overlay),
            TogglePlot(series) => self.toggle_plot(series),
            TogglePlots => self.toggle_plots(),
            ToggleTable => self.view.table ^= true,
            ToggleWholeWindow => self.view.whole_window ^= true,
            ToggleSideBySide => self.view.side_by_side ^= true,
            ToggleCode => self.layout.code ^= true,
            ToggleWholeFile => self.layout.whole_file ^= true,
            ToggleSliders => self.layout.sliders ^= true,
            ToggleProjector => self.toggle_projector(),
            ToggleBlank => self.layout.blank ^= true,
            ToggleMapText => { self.view.map_as_text ^= true; self.typed_map = None }
            Watch(who) => self.watch(who),
            SetExpansions(count) => self.view.expansions = count,
            FocusGravity => self.focus_gravity(),
            LargerText => self.settings.resize_text(1),
            SmallerText => self.settings.resize_text(-1),
            ToggleDark => self.settings.dark ^= true,
            ToggleClicker => self.settings.clicker ^= true,
            ToggleTouchButtons => self.settings.touch_buttons ^= true,

            NextStep => self.turn_page(true)?,
            PreviousStep => self.turn_page(false)?,
            ListLessons => self.list_lessons(),
            OpenLesson(id, index) => self.open_lesson(&id, index),
            GoToStep(index) => self.go_to_step(None, index),
            Detour(id, index) => self.detour(&id, index),
            Follow(place) => self.follow(&place),
            Choose(index) => self.choose(index),
            SetHands(index, count) => self.set_hands(index, count),
            ClearCounts => self.clear_counts(),
            ToggleTeacherNotes => self.settings.teacher_notes ^= true,
            ToggleCounting => self.counting_hands ^= true,
            TryFix(index) => self.try_fix(index),
            PrintQuestions => self.print_questions()?,
            Turn(command) => self.carry_out_turn(command)?,

            AddRow => self.add_row()?,
            PlayRow(id) => self.play_row(id)?,
            StarRow(id) => self.star_row(id)?,
            Describe(id, cell, text) => self.describe_row(id, cell, text)?,
            MoveRow(id, by) => self.move_row(id, by)?,
            DeleteRow(id) => self.delete_row(id)?,
            SetName(name) => self.set_name(name)?,
            WatchRace => self.race_over_open_ground(),
            RaceOnMyKeys => self.race_on_my_keys(),
            ToggleMeasures => self.lab.shows_measures ^= true,
            ToggleJumpColumns => { self.settings.jump_columns ^= true; self.enter(self.chosen_screen()) }
            ToggleFeelMap => self.lab.map_open ^= true,
            SetShade(shade) => self.lab.shade = shade,
            TakeRows(table) => self.take_rows(table)?,
            ReadTable(index) => self.lab.reading = index,
            CloseTables => { self.lab.class.clear(); self.lab.reading = None }
            SaveTablePage => self.save_table_page()?,
            SaveTableCsv => self.save_table_csv()?,
            CopyTable => self.copy_table(),
            CopyKeeper => self.copy_keeper(),

            PlayLevel => self.play_level(),
            DrawLevel => self.draw_level(),
            PickTool(tool) => { self.workshop.tool = tool; self.draw_level() }
            PickTask(task) => self.workshop.task = task,
            Select(place) => self.workshop.selected = place,
            Draw(draft) => self.draw(draft)?,
            StartFrom(draft) => self.start_from(draft)?,
            TypeLevel(text) => self.type_level(text),
            DeleteSelected => self.delete_selected()?,
            ShowRoute(row) => self.show_route(row),
            CopyLevel => self.copy_level(),
            SaveLevelPicture => self.save_level_picture()?,

            Game(command) => self.carry_out_in_game(command)?,
            Check(command) => self.carry_out_check(command)?,
            Learn(command) => self.carry_out_learning(command)?,

            SetHomework(homework) => self.set_homework(homework),
            OpenPupil(index, remark) => self.open_pupil(index, remark)?,
            ToggleNames => self.toggle_names(),
            ShowClassTables => self.show_class_tables(None),
            SaveMarkbook => self.save_markbook()?,
            SaveSlips => self.save_slips()?,
            CloseClass => self.close_class(),

            AskForFolder => self.host.ask_for_folder(),
            HandIn => self.hand_in()?,
            AskForFiles => { self.host.ask_for_files(); self.tell("You can also drop files on the window.") }
            Paste(text) => self.open_pasted(&text)?,
            OpenLink(text) => self.open_link_text(&text)?,
            SaveAs => self.save_as()?,
            Share => self.share()?,
            CopyLink => self.copy_link(),
            Export { probes } => self.export(probes)?,
            CopyCode => self.copy("The code", self.code_on_show()),
            SaveTrace => self.save_trace()?,
            SaveView => self.request = Some(Request::Screenshot),
            SaveViewPng(png) => self.deliver(Outgoing::File("platlab.png".into(), png), true)?,
            SaveInDownloads(outgoing) => self.deliver(outgoing, false)?,
        }
        Ok(())
    }

    fn code_on_show(&self) -> String {
        match self.program().filter(|_| self.screen == Screen::Game) {
            Some(program) => program.text(&self.my_game.file).into(),
            None => self.playback.latest().listing().text(),
        }
    }

    /// What the plots, their bands and the paths of other runs are drawn from.
    fn sampled_series(&self) -> Vec<Series> {
        if self.screen == Screen::Game {
            return self.program_series();
        }
        let mut sampled = vec![Series::X, Series::Y];
        for &series in &self.view.plot {
            sampled.push(series);
            if let Series::Distance(m) = series {
                sampled.push(Series::State(m));
            }
        }
        sampled
    }

    fn toggle_overlay(&mut self, overlay: Overlay) {
        self.view.show ^= overlay;
        if overlay == Overlay::Parabola && !self.view.plot.contains(&Series::Y) {
            self.view.plot.push(Series::Y);
        }
    }

    /// The last plot stays.
    fn toggle_plot(&mut self, series: Series) {
        let plots = &mut self.view.plot;
        if !plots.contains(&series) {
            plots.push(series);
        } else if plots.len() > 1 {
            plots.retain(|&other| other != series);
        }
    }

    fn toggle_plots(&mut self) {
        let first = self.stage.plot.first().copied().unwrap_or(Series::X);
        self.view.plot = if self.view.plot.is_empty() {
            vec![first]
        } else {
            Vec::new()
        };
    }

    pub(super) fn watch(&mut self, who: Option<usize>) {
        self.view.watch = who;
        for series in &mut self.view.plot {
            if let (Series::Distance(shown), Some(m)) = (series, who) {
                *shown = m;
            }
        }
    }
}
