//! Files, links and copies going out.

use super::{App, Clip, Command, Delivery, Dialog, Outgoing};
use crate::work::link::{Link, LinkedRun, LinkedView};
use crate::work::{Screen, Work};
use base::text;
use course::feel::{page, sheet};
use course::level::picture;
use course::listing::{export, level_text};
use course::stage::print;
use course::timeline::{Recording, Trace};

impl App {
    /// With `ask`, the user chooses the place.
    pub(super) fn deliver(&mut self, outgoing: Outgoing, ask: bool) -> Result<(), String> {
        match self.host.deliver(&outgoing, ask) {
            Some(delivery) => self.tell_delivery(outgoing, delivery),
            None => Ok(()),
        }
    }

    pub(super) fn tell_delivery(
        &mut self,
        outgoing: Outgoing,
        delivery: Delivery,
    ) -> Result<(), String> {
        match delivery? {
            Some(place) => self.tell(&format!("Saved {place}")),
            None => self.offer(
                "Not saved: no place was chosen.",
                "Save in Downloads",
                Command::SaveInDownloads(outgoing),
            ),
        }
        Ok(())
    }

    fn save_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), String> {
        self.deliver(Outgoing::File(name.into(), bytes.into()), true)
    }

    /// With the pupil's name in it, so that a class's files do not all clash.
    pub(super) fn own_file_name(&self, stem: &str, ending: &str) -> String {
        let words = self
            .document()
            .table
            .name
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let name: String = Vec::from_iter([stem].into_iter().chain(words))
            .join("-")
            .chars()
            .take(60)
            .collect();
        format!("{name}.{ending}")
    }

    pub(super) fn copy(&mut self, what: &str, text: String) {
        self.host.copy(Clip {
            name: what.into(),
            text,
            html: None,
        });
    }

    pub(super) fn tell_copied(&mut self, clip: Clip, worked: bool) {
        if worked {
            self.tell(&format!("{} is copied.", clip.name));
        } else {
            self.dialog = Some(Dialog::Copy(clip.text));
        }
    }

    pub(super) fn offer_help_with_storage(&mut self) {
        self.offer(
            "Used platlab before? If its file has moved, your work stayed behind.",
            "Get it back",
            Command::OpenDialog(Dialog::About),
        );
    }

    /// The document on show, with what other windows have added to it.
    pub(super) fn save_as(&mut self) -> Result<(), String> {
        self.sync();
        let run = Recording::of(self.playback.run()).filter(|_| self.screen == Screen::Play);
        let mut work = Work {
            settings: self.settings,
            record: self.record.clone(),
            place: self.place(),
            document: self.document().clone(),
            run,
            ..Work::default()
        };
        // A run too long to open again must not take the rest of the work with it.
        if Work::parse(work.text().as_bytes()).is_err() {
            work.run = None;
        }
        self.save_file("my-platlab-work.toml", work.text())
    }

    /// All the user's work in one file that carries their name, for the Class screen to read.
    pub(super) fn hand_in(&mut self) -> Result<(), String> {
        if !self.can(&Command::HandIn) {
            return Err("Type your name first, so that your teacher knows whose it is.".into());
        }
        self.dialog = None;
        self.sync();
        let work = Work {
            place: self.place(),
            document: self.document().clone(),
            ..Work::default()
        };
        self.save_file(&self.own_file_name("platlab", "toml"), work.text())
    }

    pub(super) fn share(&mut self) -> Result<(), String> {
        if self.screen == Screen::Game && !self.shows_program() {
            return Err("There is nothing to share yet. Open a program first.".into());
        }
        self.playback.pause();
        let others = self.playback.others().iter().filter_map(|other| {
            Some(LinkedRun {
                label: other.label.clone(),
                role: other.role,
                pace: other.pace,
                run: Recording::of(&other.run)?,
            })
        });
        let link = Link {
            stage: self.stage.id.clone(),
            lesson: self.open_guide().map(|guide| guide.lesson.id.clone()),
            step: self.open_guide().map_or(0, |guide| guide.step.saved_as),
            frame: self.playback.frame(),
            line: self.playback.line(),
            run: Recording::of(self.playback.run()),
            others: others.collect(),
            program: self.linked_program().filter(|_| !self.is_mending()),
            view: Some(LinkedView {
                show: self.view.show,
                plot: self
                    .view
                    .plot
                    .iter()
                    .filter(|_| self.screen != Screen::Game)
                    .map(ToString::to_string)
                    .collect(),
                watch: self.view.watch,
                side_by_side: self.view.side_by_side,
            }),
        };
        self.dialog = Some(Dialog::Share(self.host.address() + &link.fragment()?));
        Ok(())
    }

    pub(super) fn copy_link(&mut self) {
        if let Some(Dialog::Share(link)) = self.dialog.take() {
            self.copy("The link", link);
        }
    }

    pub(super) fn export(&mut self, probes: bool) -> Result<(), String> {
        self.dialog = None;
        self.deliver(
            Outgoing::Folder("platformer".into(), export::files(&self.setup, probes)),
            true,
        )
    }

    pub(super) fn save_trace(&mut self) -> Result<(), String> {
        let run = self.playback.run();
        let trace = Trace::of(run.start());
        let mut text = trace.header();
        run.walk(0..=run.last_frame(), |frame, game| {
            text += &trace.row(frame, game)
        });
        self.save_file("trace.csv", text)
    }

    pub(super) fn print_questions(&mut self) -> Result<(), String> {
        let Some(guide) = self.open_guide() else {
            return Ok(());
        };
        self.save_file("questions.html", print::questions(&guide.lesson)?)
    }

    pub(super) fn save_table_page(&mut self) -> Result<(), String> {
        self.save_file(
            &self.own_file_name("feel-table", "html"),
            page::html(&self.document().table),
        )
    }

    pub(super) fn save_table_csv(&mut self) -> Result<(), String> {
        let csv = sheet::write(std::slice::from_ref(&self.document().table), b',');
        let csv = text::for_spreadsheet(&csv);
        self.save_file(&self.own_file_name("feel-table", "csv"), csv)
    }

    pub(super) fn copy_table(&mut self) {
        let table = &self.document().table;
        self.host.copy(Clip {
            name: "The table".into(),
            text: sheet::write(std::slice::from_ref(table), b'\t'),
            html: Some(page::for_pasting(table)),
        });
    }

    pub(super) fn copy_keeper(&mut self) {
        match self.document().table.keeper() {
            Some(keeper) => self.copy("The keeper", keeper.python()),
            None => self.tell("Star a row first."),
        }
    }

    pub(super) fn copy_level(&mut self) {
        let draft = &self.document().draft;
        self.copy("The level", level_text(&draft.level, draft.start));
    }

    pub(super) fn save_level_picture(&mut self) -> Result<(), String> {
        let png = picture::png(&self.setup, 2.0).ok_or("The picture could not be drawn.")?;
        self.save_file(&self.own_file_name("level", "png"), png)
    }
}
