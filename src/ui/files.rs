//! Files, links and pasted text coming in; files and copies going out.

use egui::Context;

use super::App;
use super::dialogs::Dialog;
use super::host::{Incoming, Outgoing};
use super::notice::{Notice, Offer};
use crate::listing::PupilFile;
use crate::timeline::Recording;
use crate::work::link::{self, Link};
use crate::work::{Mode, Work};
use crate::{art, words};

impl App {
    /// Takes in whatever has arrived since the last picture.
    pub fn receive(&mut self, ctx: &Context) {
        ctx.input(|input| input.raw.dropped_files.clone())
            .into_iter()
            .for_each(|file| self.host.take_dropped(file));
        let mut problems = Vec::new();
        for Incoming { name, bytes, again } in self.host.arrivals() {
            if let Err(lines) = bytes.and_then(|bytes| self.open_file(&name, &bytes, again)) {
                problems.extend(lines.lines().map(|line| format!("{name}: {line}")));
            }
        }
        if !problems.is_empty() {
            self.report(Err(problems.join("\n")));
        }
        if let Some(fragment) = self.host.new_link() {
            self.open_fragment(&fragment);
        }
        self.capture_view(ctx);
    }

    fn open_file(&mut self, name: &str, bytes: &[u8], again: bool) -> Result<(), String> {
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        match ending.as_str() {
            "py" => self.open_python(name, PupilFile::read(words::text_of(bytes)?)?, again),
            "csv" | "tsv" | "txt" => self.open_sheet(name, words::text_of(bytes)?),
            "toml" if Work::is_work(words::text_of(bytes)?) => self.open_work(Work::parse(bytes)?),
            "toml" => {
                let id = self.catalogue.load(bytes)?;
                match self.catalogue.lesson(&id) {
                    Some(lesson) => self.open_lesson(lesson, 0),
                    None => self.pick_stage(self.catalogue.stage(&id)?),
                }
                Ok(())
            }
            _ => Err("platlab opens .py, .csv and .toml files. Save a spreadsheet as \"CSV UTF-8\" first.".into()),
        }
    }

    fn open_work(&mut self, mut work: Work) -> Result<(), String> {
        let run = work.run.take().map(|run| run.to_run()).transpose()?;
        let before = std::mem::replace(&mut self.work, work);
        self.resume_work();
        if let Some(run) = run.filter(|_| self.mode == Mode::Play) {
            let last = run.last_frame();
            self.show_run(run, last, None);
        }
        self.notice = Some(
            Notice::done("The file's work has replaced what was here.")
                .offering(Offer::Work(Box::new(before))),
        );
        Ok(())
    }

    pub fn open_fragment(&mut self, text: &str) {
        let opened = Link::parse(text, &self.catalogue).and_then(|link| self.open_link(&link));
        self.report(opened);
    }

    /// Text pasted onto the window: a link, a feel table or Python.
    pub fn open_pasted(&mut self, text: &str) {
        if link::is_link(text) {
            return self.open_fragment(text);
        }
        let opened = if self.mode == Mode::Feel && !text.contains('=')
            || crate::feel::sheet::read(text).is_ok()
        {
            self.open_sheet("pasted table", text)
        } else {
            PupilFile::read(text).and_then(|file| self.open_python("pasted text", file, false))
        };
        self.report(opened);
    }

    pub fn share(&mut self) {
        self.deck.pause();
        let fragment = self.moment_as_link().fragment();
        let dialog = fragment.map(|fragment| Dialog::Share {
            link: self.host.address() + &fragment,
            pasted: String::new(),
        });
        let shown = dialog.map(|dialog| self.dialog = Some(dialog));
        self.report(shown);
    }

    pub fn save_work_as(&mut self) {
        let mut work = self.work.clone();
        if self.mode == Mode::Play {
            work.place.stage = self.stage.id.clone();
            (work.place.mode, work.run) = (Mode::Play, Some(Recording::of(self.deck.run())));
        }
        // A run too long to open again must not take the rest of the work with it.
        if Work::parse(work.text().as_bytes()).is_err() {
            work.run = None;
        }
        self.save_file("my-platlab-work.toml", work.text());
    }

    /// With the pupil's name in it, so that a class's files do not all clash.
    pub fn own_file_name(&self, stem: &str, ending: &str) -> String {
        let words = self
            .work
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

    pub fn save_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.deliver(Outgoing::File(name.into(), bytes.into()), true);
    }

    /// With `ask`, the user chooses the place.
    pub fn deliver(&mut self, outgoing: Outgoing, ask: bool) {
        self.notice = Some(match self.host.deliver(&outgoing, ask) {
            Ok(Some(place)) => Notice::done(format!("Saved {place}")),
            Ok(None) => {
                Notice::done("Not saved: no place was chosen.").offering(Offer::Download(outgoing))
            }
            Err(message) => Notice::problem(message),
        });
    }

    pub fn copy(&mut self, ctx: &Context, what: &str, text: String) {
        if self.host.can_copy() {
            ctx.copy_text(text);
            self.tell(format!("{what} is copied."));
        } else {
            self.dialog = Some(Dialog::Copy(text));
        }
    }

    fn capture_view(&mut self, ctx: &Context) {
        if let Some(wait) = self.saver.picture_in {
            (self.saver.picture_in, self.notice) = (wait.checked_sub(1), None);
            ctx.request_repaint();
            if wait == 0 {
                let (slot, waker) = (self.saver.picture.clone(), ctx.clone());
                ctx.request_screenshot(move |image| {
                    slot.lock()
                        .into_iter()
                        .for_each(|mut slot| *slot = Some(image.clone()));
                    waker.request_repaint();
                });
            }
        }
        let captured = self
            .saver
            .picture
            .lock()
            .ok()
            .and_then(|mut slot| slot.take());
        if let Some(image) = captured {
            let opaque: Vec<u8> = image
                .pixels()
                .iter()
                .flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b(), 255])
                .collect();
            art::png(image.resolution(), &opaque)
                .into_iter()
                .for_each(|png| self.save_file("platlab.png", png));
        }
    }
}
