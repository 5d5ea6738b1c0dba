//! What a game is playing, as plain data. The host makes it heard, and nothing comes back.

mod length;
mod tone;

use std::rc::Rc;

pub use length::length_of;

#[derive(Clone, Debug, PartialEq)]
pub enum SoundSource {
    /// A path in the program's folder.
    File(Rc<str>),
    Tone {
        hertz: f64,
        samples: u32,
    },
}

impl SoundSource {
    /// As a WAV, Ogg or MP3 file.
    pub fn bytes(&self, folder: &dyn python::Folder) -> Option<Rc<[u8]>> {
        match self {
            Self::File(path) => folder.read(path),
            Self::Tone { hertz, samples } => Some(tone::wav(*hertz, *samples).into()),
        }
    }
}

/// One playing of a sound. It may have ended. Times are the game's, in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    /// No other in the run has it.
    pub serial: i64,
    pub source: SoundSource,
    /// When it was, or would have been, at its beginning.
    pub starts: f64,
    pub repeats: bool,
    pub volume: f64,
    /// It fades in until the first, and out from the second to the third.
    pub fades: [f64; 3],
}

impl Voice {
    /// None once it has been cut off or has faded out.
    pub fn volume_at(&self, time: f64) -> Option<f64> {
        let [full, fading, silent] = self.fades;
        let rising = if time < full {
            (time - self.starts) / (full - self.starts)
        } else {
            1.0
        };
        let falling = if time > fading {
            (silent - time) / (silent - fading)
        } else {
            1.0
        };
        (time < silent).then_some(self.volume * rising * falling)
    }
}
