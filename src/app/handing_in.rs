//! Files, links and copies going out.

use course::listing::export;
use course::timeline::{CsvTrace, Recording};

use crate::work::link::{Link, LinkedRun, LinkedView};
use crate::work::{Screen, Work};
use crate::{App, Command, Dialog, Outgoing};

impl App {
    pub(crate) fn offer_help_with_storage(&mut self) {
        self.desk.offer(
            "Used platlab before? If its file has moved, your work stayed behind.",
            "Get it back",
            Command::OpenDialog(Dialog::About),
        );
    }

    /// The document on show, with what other windows have added to it.
    pub(crate) fn save_as(&mut self) -> Result<(), String> {
        self.sync();
        let run =
            Recording::of(self.desk.viewer.playback.run()).filter(|_| self.screen == Screen::Play);
        let mut work = Work {
            settings: self.desk.work.settings,
            record: self.desk.work.record.clone(),
            place: self.place(),
            document: self.document().clone(),
            run,
            ..Work::default()
        };
        // A run too long to open again must not take the rest of the work with it.
        if Work::parse(work.text().as_bytes()).is_err() {
            work.run = None;
        }
        self.desk.save_file("my-platlab-work.toml", work.text())
    }

    /// All the user's work in one file that carries their name, for the Class screen to read.
    pub(crate) fn hand_in(&mut self) -> Result<(), String> {
        if !self.can(&Command::HandIn) {
            return Err("Type your name first, so that your teacher knows whose it is.".into());
        }
        self.desk.dialog = None;
        self.sync();
        let work = Work {
            place: self.place(),
            document: self.document().clone(),
            ..Work::default()
        };
        self.desk
            .save_file(&self.desk.own_file_name("platlab", "toml"), work.text())
    }

    pub(crate) fn share(&mut self) -> Result<(), String> {
        if self.editor().is_some_and(|editor| editor.program.is_none()) {
            return Err("There is nothing to share yet. Open a program first.".into());
        }
        self.desk.viewer.playback.pause();
        let others = self
            .desk
            .viewer
            .playback
            .others()
            .iter()
            .filter_map(|other| {
                Some(LinkedRun {
                    label: other.label.clone(),
                    role: other.role,
                    pace: other.pace,
                    run: Recording::of(&other.run)?,
                })
            });
        let guide = self.lesson().and_then(|lesson| lesson.guide);
        let link = Link {
            stage: self.desk.viewer.stage.id.clone(),
            lesson: guide.map(|guide| guide.lesson.id.clone()),
            step: guide.map_or(0, |guide| guide.step.saved_as),
            frame: self.desk.viewer.playback.frame(),
            line: self.desk.viewer.playback.line(),
            run: Recording::of(self.desk.viewer.playback.run()),
            others: others.collect(),
            program: self.linked_program(),
            view: Some(LinkedView {
                show: self.desk.viewer.view.show,
                plot: self
                    .desk
                    .viewer
                    .view
                    .plot
                    .iter()
                    .filter(|_| !self.run().is_edited())
                    .map(ToString::to_string)
                    .collect(),
                watch: self.desk.viewer.view.watch,
                side_by_side: self.desk.viewer.view.side_by_side,
            }),
        };
        self.desk.dialog = Some(Dialog::Share(self.desk.host.address() + &link.fragment()?));
        Ok(())
    }

    pub(crate) fn copy_link(&mut self) {
        if let Some(Dialog::Share(link)) = self.desk.dialog.take() {
            self.desk.copy("The link", link);
        }
    }

    pub(crate) fn export(&mut self, probes: bool) -> Result<(), String> {
        self.desk.dialog = None;
        self.desk.deliver(
            Outgoing::Folder(
                "platformer".into(),
                export::files(&self.desk.viewer.setup, probes),
            ),
            true,
        )
    }

    pub(crate) fn save_trace(&mut self) -> Result<(), String> {
        let run = self.desk.viewer.playback.run();
        let trace = CsvTrace::of(run.start());
        let mut text = trace.header();
        run.walk(0..=run.last_frame(), |frame, game| {
            text += &trace.row(frame, game)
        });
        self.desk.save_file("trace.csv", text)
    }
}
