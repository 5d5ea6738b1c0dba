//! Keys written as text: `d:1-60,space:30`.

use std::fmt;
use std::str::FromStr;

use base::input;
use base::input::{Key, Keys};
use base::names;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// A key with its first and last frame, in order of first frame.
    holds: Vec<(Key, usize, usize)>,
}

impl Script {
    /// The script of recorded keys, the first of which is frame 1.
    pub fn of(keys: &[Keys]) -> Self {
        let mut holds = Vec::new();
        for key in crate::sim::KEYS {
            let mut frame = 1;
            for stretch in keys.chunk_by(|a, b| a.contains(key) == b.contains(key)) {
                if stretch[0].contains(key) {
                    holds.push((key, frame, frame + stretch.len() - 1));
                }
                frame += stretch.len();
            }
        }
        holds.sort_by_key(|&(_, first, _)| first);
        Self { holds }
    }

    pub fn last_frame(&self) -> usize {
        self.holds
            .iter()
            .map(|&(_, _, last)| last)
            .max()
            .unwrap_or(0)
    }

    /// The keys of frames 1, 2, 3 and on, without end.
    pub fn frames(&self) -> impl Iterator<Item = Keys> {
        let mut waiting = self.holds.iter().peekable();
        let mut held: Vec<(Key, usize)> = Vec::new();
        (1..).map(move |frame| {
            while let Some(&(key, _, last)) = waiting.next_if(|&&(_, first, _)| first <= frame) {
                match held.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, until)) => *until = last.max(*until),
                    None => held.push((key, last)),
                }
            }
            held.retain(|&(_, last)| last >= frame);
            held.iter().map(|&(key, _)| key).collect()
        })
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let holds = input::holds(text, |name| names::pick("key", name, crate::sim::KEYS))?;
        let frame = |number| usize::try_from(number).unwrap_or(usize::MAX);
        let mut holds: Vec<_> = holds
            .into_iter()
            .map(|(key, first, last)| (key, frame(first), frame(last)))
            .collect();
        holds.sort_by_key(|&(_, first, _)| first);
        Ok(Self { holds })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (key, first, last)) in self.holds.iter().enumerate() {
            write!(f, "{}{key}:{first}", if index == 0 { "" } else { "," })?;
            if last != first {
                write!(f, "-{last}")?;
            }
        }
        Ok(())
    }
}
