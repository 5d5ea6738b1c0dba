//! What a program has printed so far. Snapshots share all but its newest entries.

use std::rc::Rc;

use crate::sources::Spot;

const PAGE: usize = 64;
/// Older pages are dropped: this is over ten minutes of a print in every frame.
const MOST_PAGES: usize = 600;
const MOST_IN_A_FRAME: usize = 200;
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Program,
    /// An error that Pygame Zero prints, and then plays on.
    Error,
    Platlab,
}

#[derive(Debug, PartialEq)]
pub struct ConsoleLine {
    pub frame: usize,
    pub spot: Option<Spot>,
    pub voice: Voice,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Console {
    full_pages: Rc<Vec<Rc<[Rc<ConsoleLine>]>>>,
    page: Rc<Vec<Rc<ConsoleLine>>>,
    /// The last frame that printed, and how many lines.
    in_frame: (usize, usize),
    /// The last print had no newline at its end.
    is_mid_line: bool,
}

impl Console {
    pub fn count(&self) -> usize {
        self.full_pages.len() * PAGE + self.page.len()
    }

    /// How many entries there were by the end of this frame.
    pub fn count_until(&self, frame: usize) -> usize {
        let pages = self
            .full_pages
            .partition_point(|page| page[PAGE - 1].frame <= frame);
        let rest = self
            .full_pages
            .get(pages)
            .map_or(&self.page[..], |page| page);
        pages * PAGE + rest.partition_point(|entry| entry.frame <= frame)
    }

    pub fn get(&self, index: usize) -> Option<&ConsoleLine> {
        let page = self.full_pages.get(index / PAGE);
        let entry = page.map_or_else(
            || self.page.get(index - self.full_pages.len() * PAGE),
            |page| page.get(index % PAGE),
        );
        entry.map(|entry| &**entry)
    }

    pub(super) fn write(&mut self, frame: usize, spot: Option<Spot>, voice: Voice, text: &str) {
        if self.in_frame.0 != frame {
            self.in_frame = (frame, 0);
            self.is_mid_line = false;
        }
        for piece in text.split_inclusive('\n') {
            let start = self
                .is_mid_line
                .then(|| Rc::make_mut(&mut self.page).pop())
                .flatten();
            self.in_frame.1 += usize::from(start.is_none());
            self.is_mid_line = !piece.ends_with('\n') && self.in_frame.1 <= MOST_IN_A_FRAME;
            if self.in_frame.1 <= MOST_IN_A_FRAME {
                let start = start.as_ref().map_or("", |entry| &entry.text);
                let letters = start.chars().chain(piece.trim_end_matches('\n').chars());
                self.push(ConsoleLine {
                    frame,
                    spot,
                    voice,
                    text: letters.take(MOST_CHARACTERS).collect(),
                });
            } else if self.in_frame.1 == MOST_IN_A_FRAME + 1 {
                let text = "This frame prints more, which is left out.".into();
                self.push(ConsoleLine {
                    frame,
                    spot,
                    voice: Voice::Platlab,
                    text,
                });
            }
        }
    }

    fn push(&mut self, entry: ConsoleLine) {
        if self.page.len() == PAGE {
            let pages = Rc::make_mut(&mut self.full_pages);
            pages.push(std::mem::take(&mut self.page).as_slice().into());
            pages.drain(..pages.len().saturating_sub(MOST_PAGES));
        }
        Rc::make_mut(&mut self.page).push(Rc::new(entry));
    }
}
