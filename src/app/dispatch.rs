//! Carries commands out, and lets time pass.

use course::sim::Edit;

use crate::desk::Gesture;
use crate::screens::play::examples;
use crate::work::{Screen, ThingKind};
use crate::{App, Command, GameCommand, Notice, Outgoing, Request};

impl App {
    pub fn apply(&mut self, command: Command) {
        if command.is_passive() {
            let done = self.carry_out(command);
            return self.desk.report(done);
        }
        if self.is_stray_number(&command) {
            return;
        }
        self.desk
            .notice
            .take_if(|notice| notice.ends_with_next_command(self.desk.now));
        self.desk.viewer.search = None;
        let goes_on_typing = match &command {
            Command::TypeNumber(number_box, _) => self.desk.typed_number(number_box).is_some(),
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
            self.in_editor(|editor, desk| editor.finish_typing(desk));
        }
        self.note_command();
        let Some(command) = self.once_files_are_here(command) else {
            return;
        };
        self.play.let_go_for(&mut self.desk, &command);
        let done = self.carry_out(command);
        self.desk.report(done);
        self.follow_work();
    }

    /// Takes in what has arrived, plays the game up to `now`, does a slice of each long job, and saves.
    pub fn update(&mut self, now: f64) {
        let seconds = if self.was_moving {
            now - self.desk.now
        } else {
            0.0
        };
        self.desk.now = now;
        self.desk
            .notice
            .take_if(|notice| notice.ends_at().is_some_and(|end| end <= now));
        self.receive();
        self.keep_work();
        let (screen, desk) = self.open_mut();
        screen.update(desk, seconds);
        self.desk.search_on(self.run().in_challenge());
        self.classes.work_on(&mut self.desk);
        self.classes
            .suit_projector(&mut self.desk, self.screen == Screen::Class);
        self.sound_on();
    }

    /// Seconds until `update` has something to do, if it ever has with no input.
    pub fn rest(&mut self) -> Option<f64> {
        self.was_moving = self.desk.viewer.playback.is_moving() && !self.desk.layout.blank;
        if self.was_moving || self.desk.viewer.search.is_some() {
            return Some(0.0);
        }
        let times = [
            self.desk.notice.as_ref().and_then(Notice::ends_at),
            self.work_due(),
            self.open().due(&self.desk),
            self.classes
                .rest(&self.desk)
                .map(|rest| self.desk.now + rest),
        ];
        let soonest = times.into_iter().flatten().reduce(f64::min);
        soonest.map(|time| (time - self.desk.now).max(0.0))
    }

    /// Whether the command would do anything now. Its button is greyed if not.
    pub fn can(&self, command: &Command) -> bool {
        match command {
            Command::Undo => self.has_what_if() || self.work().history.can_undo(&self.topics()),
            Command::Redo => self.work().history.can_redo(&self.topics()),
            Command::HandIn => !self.desk.basics().name.trim().is_empty(),
            _ => self.run().can(command),
        }
    }

    // One line for each command, so that the list can be read at a glance.
    #[rustfmt::skip]
    fn carry_out(&mut self, command: Command) -> Result<(), String> {
        use Command::*;
        match command {
            Show(screen) => self.show(screen),
            PickStage(id) => self.pick_stage(&id),
            Digit(index) => { let (screen, desk) = self.open_mut(); screen.pick_number(desk, index)? }
            OpenDialog(dialog) => {
                // The last choices may have been somebody else's.
                self.to_hand_in.clear();
                self.desk.dialog = Some(dialog);
            }
            CloseDialog => self.desk.dialog = None,
            CloseNotice => self.desk.notice = None,
            NextStep => self.turn_page(true)?,
            PreviousStep => self.turn_page(false)?,
            Follow(place) => self.follow(&place),
            OpenPupil(pupil, remark) => self.open_pupil(pupil, remark)?,
            ShowClassTables => self.show_class_tables(None),

            Undo => self.retrace(true)?,
            Redo => self.retrace(false)?,
            Reset => self.reset()?,
            StartFresh => self.start_fresh(),
            Release => self.release(),
            OpenThing(id) => self.open_thing(id),
            NewThing(kind) => self.new_thing(kind)?,
            SaveThing(id) => self.save_thing(id)?,
            KeepMoment => self.keep_moment()?,
            CloseMoment => self.desk.put_away(ThingKind::Moment),

            SetConstants(values) => self.set_constants(&values)?,
            Switch(edit) => self.switch(edit)?,
            Carry(point) => { self.desk.viewer.playback.play(); self.desk.viewer.playback.change(&[Edit::Carry(point)]) }
            MoveStart(point) => self.move_start(point)?,
            MoveSkeleton(index, home) => self.move_skeleton(index, home)?,
            ToggleSensor(sensor) => self.change_teaching(&format!("switching {sensor}"), Gesture::Click, |new| new.sensors ^= sensor)?,
            SetDepth(depth) => self.change_teaching("changing the depth", Gesture::Continuous, |new| new.depth = depth)?,
            PaintMap(map) => self.set_map(map)?,
            TypeMap(text) => self.type_map(text),
            TypeNumber(number_box, text) => self.desk.typed_number = Some((number_box, text)),
            EnterNumber => self.enter_number(),
            CancelNumber => self.desk.typed_number = None,

            Press(key) => { self.desk.viewer.controls.tapped |= key; self.wake(); }
            Hold(input) => self.desk.viewer.controls.held = input,
            PlayOrPause => if !self.wake() { self.desk.viewer.play_or_pause() },
            Restart => { let (screen, desk) = self.open_mut(); screen.restart(desk) }
            SkipToEnd => self.desk.viewer.skip_to_end(),
            FrameBack => self.desk.viewer.playback.seek(self.desk.viewer.playback.frame().saturating_sub(1)),
            FrameOn => self.desk.viewer.playback.step_frame(self.desk.viewer.controls.held),
            LineBack => self.step_line(false),
            LineOn => self.step_line(true),
            EventBack => self.desk.viewer.go_to_event(false),
            EventOn => self.desk.viewer.go_to_event(true),
            Seek(frame) => self.desk.viewer.playback.seek(frame),
            SetSpeed(speed) => self.desk.viewer.playback.speed = speed,
            PauseWhen(event) => self.desk.viewer.playback.pause_when ^= event,
            ClickLine(id) => { let (screen, desk) = self.open_mut(); screen.click_line(desk, id) }
            ForgetLines => self.desk.viewer.playback.breakpoints.clear(),
            ToggleOtherRun(role) => self.desk.viewer.toggle_other_run(role),
            FirstDifference => if self.can(&FirstDifference) { self.desk.look_for_difference(self.run().in_challenge()) },

            ToggleOverlay(overlay) => self.desk.viewer.view.toggle_overlay(overlay),
            TogglePlot(series) => self.desk.viewer.view.toggle_plot(series),
            TogglePlots => self.desk.viewer.toggle_plots(),
            ToggleTable => self.desk.viewer.view.table ^= true,
            ToggleWholeWindow => self.desk.viewer.view.whole_window ^= true,
            ToggleSideBySide => self.desk.viewer.view.side_by_side ^= true,
            ToggleCode => self.desk.layout.code ^= true,
            ToggleWholeFile => self.desk.layout.whole_file ^= true,
            ToggleSliders => self.desk.layout.sliders ^= true,
            ToggleProjector => self.toggle_projector()?,
            ToggleBlank => self.desk.layout.blank ^= true,
            ToggleMapText => { self.desk.viewer.view.map_as_text ^= true; self.desk.viewer.typed_map = None }
            Watch(who) => self.desk.viewer.watch(who),
            SetExpansions(count) => self.desk.viewer.view.expansions = count,
            PickLeaf(node) => self.pick_leaf(node),
            ShowExamples(shown) => self.desk.viewer.view.shows_examples = shown,
            FocusConstant(knob) => self.focus_constant(knob),
            LargerText => self.desk.change_settings(|settings| settings.resize_text(1)),
            SmallerText => self.desk.change_settings(|settings| settings.resize_text(-1)),
            ToggleDark => self.desk.change_settings(|settings| settings.dark ^= true),
            ToggleSound => self.desk.change_settings(|settings| settings.muted ^= true),
            ToggleGameOnly => self.desk.layout.game_only ^= true,
            ToggleClicker => self.desk.change_settings(|settings| settings.clicker ^= true),
            ToggleTouchButtons => self.desk.change_settings(|settings| settings.touch_buttons ^= true),
            ToggleTeacherNotes => self.desk.change_settings(|settings| settings.teacher_notes ^= true),

            Learn(_) | Lesson(_) | Turn(_) | Feel(_) | Level(_) | Game(_) | Check(_) | Why(_) | Work(_) | Class(_) => self.carry_out_on_screen(command)?,

            OpenProgram(opening) => self.open_program(*opening)?,
            EditListing => self.edit_listing()?,
            NewGame(stage) => self.new_game(stage.as_deref())?,
            GiveAway => self.give_away()?,
            HandOut(id) => self.hand_out(id)?,
            CopyLesson => self.copy_lesson()?,
            Refuse(cause) => return Err(cause),
            RunFile(main) => self.run_file(main)?,
            SaveExamples => { let teaching = self.run().teaching().clone(); examples::save(&mut self.desk, &teaching)? }
            OpenWorkFile { is_own } => self.open_parcel(is_own),
            AskForFolder => self.desk.host.ask_for_folder(),
            ChooseForHandIn(kind, id) => _ = self.to_hand_in.insert(kind, id),
            TakeOverFrom(name) => self.desk.work.take_over_from(&name),
            HandIn => self.hand_in()?,
            AskForFiles => { self.desk.host.ask_for_files(); self.desk.tell("You can also drop files on the window.") }
            Paste(text) => self.open_pasted(&text)?,
            OpenLink(text) => self.open_link_text(&text)?,
            SaveEverything => self.save_everything()?,
            Share => self.share()?,
            CopyLink => self.copy_link(),
            Export { probes } => self.export(probes)?,
            CopyCode => { let code = self.code_on_show(); self.desk.copy("The code", code) }
            SaveTrace => self.save_trace()?,
            SaveView => self.desk.request = Some(Request::Screenshot),
            SaveViewPng(png) => self.desk.deliver(Outgoing::File("platlab.png".into(), png), true)?,
            SaveInDownloads(outgoing) => self.desk.deliver(outgoing, false)?,
        }
        Ok(())
    }

    fn code_on_show(&self) -> String {
        let edited = self
            .editor()
            .and_then(|editor| Some(editor.program?.text(&editor.state.file)));
        edited.map_or_else(
            || self.desk.viewer.playback.latest().listing().text(),
            String::from,
        )
    }

    fn step_line(&mut self, forward: bool) {
        let guide = self.run().guide;
        self.desk.layout.code |= guide.is_none_or(|guide| guide.step.demo.focus.is_empty());
        self.desk.viewer.step_line(forward);
    }

    fn wake(&mut self) -> bool {
        let (screen, desk) = self.open_mut();
        screen.wake(desk)
    }

    /// Hands a screen its own command.
    fn carry_out_on_screen(&mut self, command: Command) -> Result<(), String> {
        let is_in_lesson = self.screen == Screen::Lesson;
        match command {
            Command::Learn(command) if self.run().can_teach => {
                self.play.carry_out(&mut self.desk, command)
            }
            Command::Lesson(command) if is_in_lesson || command.needs_screen() => {
                self.reach(Screen::Lesson);
                self.lessons.carry_out(&mut self.desk, command)
            }
            Command::Turn(command) if is_in_lesson => {
                self.lessons.carry_out_turn(&mut self.desk, command)
            }
            Command::Feel(command) => {
                if command.needs_screen() {
                    self.reach(Screen::Feel);
                }
                self.feel.carry_out(&mut self.desk, command)
            }
            Command::Level(command) => {
                if command.needs_screen() {
                    self.reach(Screen::Level);
                }
                self.level.carry_out(&mut self.desk, command)
            }
            Command::Work(command) => {
                self.my_work.carry_out(&mut self.desk, command);
                Ok(())
            }
            Command::Class(command) => self.classes.carry_out(&mut self.desk, command),
            Command::Game(command) => self
                .in_editor(|editor, desk| editor.carry_out(desk, command))
                .unwrap_or(Ok(())),
            Command::Why(command) => self
                .in_editor(|editor, desk| editor.carry_out_why(desk, command))
                .unwrap_or(Ok(())),
            Command::Check(command) => {
                self.in_editor(|editor, desk| editor.carry_out_check(desk, command));
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
