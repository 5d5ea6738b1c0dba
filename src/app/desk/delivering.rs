//! Giving files and copies to the host, and saying what became of them.

use super::Desk;
use crate::work::file_stem;
use crate::{Clip, Command, Delivery, Dialog, Outgoing};

impl Desk {
    /// With `ask`, the user chooses the place.
    pub fn deliver(&mut self, outgoing: Outgoing, ask: bool) -> Result<(), String> {
        match self.host.deliver(&outgoing, ask) {
            Some(delivery) => self.tell_delivery(outgoing, delivery),
            None => Ok(()),
        }
    }

    pub fn tell_delivery(&mut self, outgoing: Outgoing, delivery: Delivery) -> Result<(), String> {
        match delivery? {
            Some(place) => {
                let (Outgoing::File(name, _) | Outgoing::Folder(name, _)) = outgoing;
                if let Some((_, time)) = self.copying.take_if(|(everything, _)| *everything == name)
                {
                    self.work.amend_basics(|basics| basics.copied = Some(time));
                }
                match self.footnote.take_if(|(file, _)| *file == name) {
                    Some((_, footnote)) => self.tell(&format!("Saved {place}\n{footnote}")),
                    None => self.tell(&format!("Saved {place}")),
                }
            }
            None => self.offer(
                "Not saved: no place was chosen.",
                "Save in Downloads",
                Command::SaveInDownloads(outgoing),
            ),
        }
        Ok(())
    }

    pub fn save_file(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), String> {
        self.deliver(Outgoing::File(name.into(), bytes.into()), true)
    }

    /// With the pupil's name in it, so that a class's files do not all clash.
    pub fn own_file_name(&self, stem: &str, ending: &str) -> String {
        format!(
            "{}.{ending}",
            file_stem(&format!("{stem} {}", self.basics().name))
        )
    }

    pub fn copy(&mut self, what: &str, text: String) {
        self.host.copy(Clip {
            name: what.into(),
            text,
            html: None,
        });
    }

    pub fn tell_copied(&mut self, clip: Clip, worked: bool) {
        // Nobody asked for one with no name.
        if clip.name.is_empty() {
            return;
        }
        if worked {
            self.tell(&format!("{} is copied.", clip.name));
        } else {
            self.dialog = Some(Dialog::Copy(clip.text));
        }
    }
}
