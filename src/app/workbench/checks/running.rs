//! Keeps the checklist in line with the program, and carries out its commands.

use super::SLICE;
use super::checklist::{CheckCommand, Checklist, Help, Opened};
use super::replay::Replay;
use crate::Start;
use crate::Workbench;
use crate::desk::Desk;
use crate::workbench::state::Errand;
use course::stage::feature_names;
use inspect::debugger::controls;
use inspect::diagnose::{Check, CheckMark, CheckRow, Goal, Proving, Report};
use inspect::lab::Pointers;
use pgzero::Program;

impl Workbench {
    pub(crate) fn carry_out_check(&mut self, desk: &mut Desk, command: CheckCommand) {
        if self.program(desk).is_none() {
            return;
        }
        let list = &mut self.checklist;
        match command {
            CheckCommand::Toggle => {
                list.is_open ^= true;
                list.replay = None;
                (self.questions.is_open, self.questions.pointing) = (false, None);
            }
            CheckCommand::SetStage(stage) => {
                *list = Checklist {
                    is_open: true,
                    stage,
                    pointers: list.pointers.clone(),
                    ..Checklist::default()
                };
                self.keep_goal(desk);
            }
            CheckCommand::SetHomework(file) => {
                *list = Checklist {
                    is_open: true,
                    homework: Some(file),
                    pointers: list.pointers.clone(),
                    ..Checklist::default()
                };
                (self.questions.is_open, self.questions.pointing) = (false, None);
                self.keep_goal(desk);
            }
            CheckCommand::ToggleProving if list.proving.take().is_some() => {}
            CheckCommand::ToggleProving => {
                self.checklist.proving = self
                    .checked_program()
                    .zip(self.goal(desk).ok())
                    .map(|(program, goal)| Proving::new(&program, &goal))
            }
            CheckCommand::StartHere => {
                let playback = &desk.viewer.playback;
                let inputs = playback.run().inputs();
                list.pointers.way_in =
                    controls::scripted(&inputs[..playback.frame().min(inputs.len())]);
                list.withdraw();
            }
            CheckCommand::ThisIsThePlayer => {
                list.pointers.player = self.followed.clone();
                list.withdraw();
            }
            CheckCommand::ForgetPointers => {
                list.pointers = Pointers::default();
                list.withdraw();
            }
            CheckCommand::Open(index) => self.open_finding(desk, index),
            CheckCommand::MoreHelp => self.give_more_help(desk),
            CheckCommand::PlayAgain => list.replay.iter_mut().for_each(Replay::restart),
            CheckCommand::Seek(frame) => {
                list.replay.iter_mut().for_each(|replay| replay.seek(frame))
            }
            CheckCommand::ToggleCloseUp => list
                .replay
                .iter_mut()
                .for_each(|replay| replay.is_close ^= true),
            CheckCommand::StepThrough => self.step_through(desk),
            CheckCommand::CloseReplay => list.replay = None,
        }
    }

    fn checked_program(&self) -> Option<Program> {
        let (_, sources) = self.checklist.checked.as_ref()?;
        Some(sources.program(self.folder()?))
    }

    fn open_finding(&mut self, desk: &mut Desk, index: usize) {
        let Some((finding, program)) = self
            .checklist
            .report
            .findings
            .get(index)
            .zip(self.checked_program())
        else {
            return;
        };
        let replay = (finding.experiment.frame > 0).then(|| Replay::new(&program, finding));
        let opened = Opened {
            index,
            help: Help::What,
            slip: finding.slip.clone(),
            line: finding.line,
        };
        let earlier = self
            .checklist
            .opened
            .take()
            .filter(|earlier| earlier.index == index);
        self.checklist.opened = Some(earlier.unwrap_or(opened));
        self.checklist.replay = replay;
        desk.viewer.playback.pause();
        self.checklist.covered = (desk.viewer.playback.frame(), desk.viewer.playback.line());
        self.mark_helped_lines(desk, true);
    }

    fn give_more_help(&mut self, desk: &mut Desk) {
        let help = match self.checklist.opened() {
            Some((_, finding, Help::What)) if finding.near.len() > 1 => Help::Near,
            Some((_, finding, _)) if !finding.near.is_empty() => Help::Line,
            _ => return,
        };
        self.checklist
            .opened
            .iter_mut()
            .for_each(|opened| opened.help = help);
        desk.layout.code = true;
        self.mark_helped_lines(desk, true);
        if let Some(mending) = self.mending().filter(|_| help == Help::Line) {
            desk.show_answer(&mending.challenge);
        }
    }

    fn mark_helped_lines(&mut self, desk: &mut Desk, scrolls: bool) {
        let Some((_, finding, help)) = self.checklist.opened().filter(|_| !self.questions.is_open)
        else {
            return;
        };
        let lines = match help {
            Help::What => Vec::new(),
            Help::Near => finding.near.clone(),
            Help::Line => vec![finding.line],
        };
        let file = finding.file.clone();
        let is_editable = self
            .program(desk)
            .is_some_and(|program| program.code.contains_key(&file));
        if let Some(&line) = lines.first().filter(|_| scrolls && is_editable) {
            self.show_line(&file, line);
        }
        self.marks = lines.into_iter().map(|line| (file.clone(), line)).collect();
    }

    /// The timeline holds only keys and clicks, so it cannot take an experiment that picks the player up.
    pub fn can_step_through(&self) -> bool {
        let opened = self.checklist.opened().filter(|_| !self.questions.is_open);
        opened.is_some_and(|(_, finding, _)| finding.experiment.moves.is_empty())
    }

    fn step_through(&mut self, desk: &mut Desk) {
        let Some((_, finding, _)) = self.checklist.opened().filter(|_| self.can_step_through())
        else {
            return;
        };
        let frame = finding.experiment.frame as usize;
        let inputs = controls::recorded(&finding.experiment.script, frame);
        self.show_start(
            desk,
            Start {
                inputs,
                frame,
                ..Start::default()
            },
        );
        self.checklist.replay = None;
        self.mark_helped_lines(desk, false);
    }

    /// Takes the verdict away if it is about another text.
    pub(crate) fn withdraw_stale_verdict(&mut self, desk: &mut Desk) {
        let Some((id, sources)) = &self.checklist.checked else {
            return;
        };
        match self
            .program(desk)
            .filter(|_| self.program_id(desk) == Some(*id))
        {
            Some(program) if program.sources() == *sources => {}
            Some(_) => self.checklist.withdraw(),
            None => {
                self.checklist = Checklist::open_if(self.checklist.is_open);
                self.recall_goal(desk);
            }
        }
    }

    /// A challenge or a turn is judged even with its list closed. So is a game that has passed checks before,
    /// whenever it is paused, to see whether an edit has broken one.
    fn wants_check(&self, desk: &Desk) -> bool {
        self.program(desk).is_some()
            && (self.checklist.is_open
                || self.checklist.passed.is_some() && !desk.viewer.playback.is_playing()
                || self.is_challenge()
                || matches!(
                    self.job,
                    Errand::Turn {
                        is_checked: true,
                        ..
                    }
                ))
            && !self.checklist.is_done
            && self.folder.is_some()
            && self.replay_at.is_none()
    }

    pub(crate) fn is_checking(&self, desk: &Desk) -> bool {
        self.wants_check(desk)
            || self
                .checklist
                .proving
                .as_ref()
                .is_some_and(|proving| !proving.is_done())
            || self.program(desk).is_some()
                && self
                    .checklist
                    .replay
                    .as_ref()
                    .is_some_and(Replay::is_moving)
    }

    fn goal(&self, desk: &Desk) -> Result<Goal, String> {
        let (stage, homework, features) = match &self.job {
            Errand::Turn {
                stage,
                homework,
                features,
                ..
            } => (Some(stage), homework, *features),
            _ => (
                self.checklist.stage.as_ref(),
                &self.checklist.homework,
                Default::default(),
            ),
        };
        let goal = match homework {
            Some(file) => desk.catalogue.goal_of(file)?,
            None => desk
                .catalogue
                .goal(stage.map(|id| desk.catalogue.stage_or_first(id)).as_deref())
                .with_extras_of(&feature_names(features)),
        };
        Ok(Goal {
            pointers: self.checklist.pointers.clone(),
            ..goal
        })
    }

    /// A homework that has been edited is known again by its name.
    fn follow_homework(&mut self, desk: &Desk) {
        let Some(old) = self
            .checklist
            .homework
            .as_ref()
            .filter(|old| !desk.catalogue.homeworks.contains(old))
        else {
            return;
        };
        let own = self
            .program(desk)
            .into_iter()
            .flat_map(|game| game.homeworks());
        let new = own
            .chain(desk.catalogue.homeworks.iter().rev().cloned())
            .find(|file| file.name == old.name);
        self.checklist.homework = new.or(self.checklist.homework.take());
    }

    fn begin_check(&mut self, desk: &mut Desk) {
        self.follow_homework(desk);
        let sources = self.program(desk).map(|program| program.sources());
        let Some(((id, sources), folder)) = self.program_id(desk).zip(sources).zip(self.folder())
        else {
            return;
        };
        if let Errand::Challenge(mending) = &mut self.job {
            mending.exam.start(&sources.files[&sources.main]);
        } else {
            match self.goal(desk) {
                Ok(goal) => {
                    self.checklist.check = Some(Check::new(&sources.program(folder), &goal))
                }
                Err(mistake) => {
                    let doubt = Some(format!(
                        "The homework has a mistake, so it says nothing about this game. {mistake}"
                    ));
                    self.checklist.take_report(
                        &Report {
                            doubt,
                            ..Report::default()
                        },
                        true,
                    );
                }
            }
        }
        self.checklist.checked = Some((id, sources));
    }

    /// Does a slice of the check, and plays the experiment on.
    pub(crate) fn check_on(&mut self, desk: &mut Desk, seconds: f64) {
        self.withdraw_stale_verdict(desk);
        if desk.viewer.playback.is_playing()
            || self.checklist.covered != (desk.viewer.playback.frame(), desk.viewer.playback.line())
        {
            self.checklist.replay = None;
        }
        self.checklist
            .replay
            .iter_mut()
            .for_each(|replay| replay.advance(seconds));
        self.checklist
            .proving
            .iter_mut()
            .for_each(|proving| proving.advance(SLICE));
        if !self.wants_check(desk) {
            return;
        }
        if self.checklist.checked.is_none() {
            self.begin_check(desk);
        }
        if let Errand::Challenge(mending) = &mut self.job {
            let is_done = mending.exam.advance(SLICE);
            self.checklist.take_report(mending.exam.report(), is_done);
        } else if let Some(mut check) = self.checklist.check.take() {
            let is_done = check.advance(SLICE);
            self.checklist.take_report(check.report(), is_done);
            self.checklist.check = Some(check).filter(|_| !is_done);
        }
        if self.checklist.is_done {
            self.mark_helped_lines(desk, false);
            self.notice_what_broke(desk);
            if let Some(mending) = self.mending().filter(|_| self.is_mended()) {
                mending.note_solved(desk);
            }
            if std::mem::take(&mut self.checklist.opens_by_itself) {
                self.show_last_frame(desk);
            }
        }
    }

    fn notice_what_broke(&mut self, desk: &mut Desk) {
        let is_challenge = self.is_challenge();
        let Checklist {
            report,
            checked: Some((_, sources)),
            passed,
            ..
        } = &mut self.checklist
        else {
            return;
        };
        // A crash has its own card, and hides how the checks stand.
        if is_challenge || report.findings.iter().any(|it| it.kind.stops_the_game()) {
            return;
        }
        let ids = report
            .rows
            .iter()
            .filter(|it| it.mark == CheckMark::Passed)
            .map(|it| it.id.clone());
        let now = (sources.clone(), Vec::from_iter(ids));
        let Some((earlier, ids)) =
            std::mem::replace(passed, Some(now).filter(|it| !it.1.is_empty()))
        else {
            return;
        };
        let has_broken = |row: &&CheckRow| {
            matches!(row.mark, CheckMark::Failed | CheckMark::NotYet) && ids.contains(&row.id)
        };
        if let Some(row) = report
            .rows
            .iter()
            .find(has_broken)
            .filter(|_| earlier != *sources)
            .cloned()
        {
            let finding = report
                .findings
                .iter()
                .find(|it| report.row_of(it) == Some(&row));
            let run = finding.map(|it| it.experiment.clone());
            let run = run.unwrap_or_else(|| self.recorded_run(desk));
            self.say_it_broke(desk, &row.title, earlier, run);
        }
    }

    /// With `shows`, for a failure that the timeline cannot show, it checks at once and opens the experiment.
    pub(crate) fn check_against(&mut self, homework: crate::marking::Homework, shows: bool) {
        let (stage, homework) = match homework {
            crate::marking::Homework::Stage(id) => (Some(id), None),
            crate::marking::Homework::Checks(file) => (None, Some(file)),
            _ => return,
        };
        self.checklist = Checklist {
            is_open: shows || self.checklist.is_open,
            stage,
            homework,
            opens_by_itself: shows,
            ..Checklist::default()
        };
    }

    fn show_last_frame(&mut self, desk: &mut Desk) {
        let mut findings = self.checklist.report.findings.iter().enumerate();
        if let Some((index, finding)) =
            findings.find(|(_, finding)| !finding.experiment.moves.is_empty())
        {
            let frame = finding.experiment.frame;
            self.open_finding(desk, index);
            self.checklist
                .replay
                .iter_mut()
                .for_each(|replay| replay.seek(frame));
        }
    }
}
