//! Files, links and pasted text coming in.

use super::{App, Command, Incoming, Opening};
use crate::feel::sheet;
use crate::listing::PupilFile;
use crate::words;
use crate::work::link::{self, Link};
use crate::work::{Screen, Work};

impl App {
    pub(super) fn receive(&mut self) {
        let arrivals = self.host.arrivals();
        if !arrivals.is_empty() {
            self.notice = None;
            self.enter_number();
            let mut problems = Vec::new();
            for Incoming { name, bytes, again } in arrivals {
                if let Err(lines) = bytes.and_then(|bytes| self.open_file(&name, &bytes, again)) {
                    problems.extend(lines.lines().map(|line| format!("{name}: {line}")));
                }
            }
            if !problems.is_empty() {
                self.report(Err(problems.join("\n")));
            }
            self.save_soon();
        }
        if let Some(fragment) = self.host.new_link() {
            self.apply(Command::OpenLink(fragment));
        }
    }

    fn open_file(&mut self, name: &str, bytes: &[u8], again: bool) -> Result<(), String> {
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let text = || words::text_of(bytes);
        let python = || PupilFile::read(text()?)?.relevant();
        match ending.as_str() {
            "py" if again => if self.visit.as_ref().is_some_and(|visit| visit.title == name) { self.revisit_python(name, python()?)?; },
            "py" if self.is_for_my_game(text()?) => self.open_program(Opening::of_text(name, text()?))?,
"py" => self.visit_python(name, python()?),
            "csv" | "tsv" | "txt" => self.open_sheet(name, text()?)?,
            "toml" if Work::is_work(text()?) => self.visit_work(name, Work::parse(bytes)?),
            "toml" => {
                let id = self.catalogue.load(bytes)?;
                if self.catalogue.lesson(&id).is_some() { self.open_lesson(&id, 0); } else { self.pick_stage(&id); }
            }
            _ => return Err("platlab opens .py, .csv and .toml files. Save a spreadsheet as \"CSV UTF-8\" first.".into()),
        }
        Ok(())
    }

    /// A whole game is played. The Level screen reads only the numbers, as does any screen of a few lines of them.
    fn is_for_my_game(&self, python: &str) -> bool {
        let is_game = ["def update", "def draw", "pgzrun"]
            .iter()
            .any(|sign| python.contains(sign));
        self.screen == Screen::Game || is_game && self.screen != Screen::Level
    }

    pub(super) fn open_link_text(&mut self, text: &str) -> Result<(), String> {
        self.dialog = None;
        self.open_link(Link::parse(text, &self.catalogue)?, None)
    }

    /// Text pasted onto the window: a link, a feel table or Python.
    pub(super) fn open_pasted(&mut self, text: &str) -> Result<(), String> {
        if link::is_link(text) {
            self.open_link_text(text)
        } else if self.is_for_my_game(text) {
            self.open_program(Opening::of_text("pasted.py", text))
        } else if self.screen == Screen::Feel && !text.contains('=') || sheet::read(text).is_ok() {
            self.open_sheet("pasted table", text)
        } else {
            self.visit_python("pasted text", PupilFile::read(text)?.relevant()?);
            Ok(())
        }
    }
}
