//! Decodes and mixes a game's sounds. With no sound device it does nothing.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::io::Cursor;
use std::num::NonZero;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use app::{Cue, Loudspeaker};
use rodio::mixer::{self, Mixer};
use rodio::{Decoder, Player, Source, source};

use super::sound_output;

const CHANNELS: NonZero<u16> = NonZero::new(2).unwrap();
const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

#[derive(Default)]
pub struct Speakers {
    /// Opened at the first sound. The thread ends if the output fails.
    output: OnceCell<(Mixer, JoinHandle<()>)>,
    players: RefCell<HashMap<u32, Player>>,
}

fn open() -> (Mixer, JoinHandle<()>) {
    let (mixer, samples) = mixer::mixer(CHANNELS, RATE);
    // A mixer with nothing in it has ended.
    mixer.add(source::Zero::new(CHANNELS, RATE));
    (
        mixer,
        thread::spawn(move || _ = sound_output::play(samples)),
    )
}

fn queue(player: &Player, cue: &Cue) -> Option<()> {
    let decoder = || {
        Decoder::builder()
            .with_data(Cursor::new(cue.file.clone()))
            .with_byte_len(cue.file.len() as u64)
            .with_seekable(true)
    };
    let mut first = decoder().build().ok()?;
    if cue.offset > 0.0 {
        first
            .try_seek(Duration::try_from_secs_f64(cue.offset).ok()?)
            .ok()?;
    }
    player.append(first);
    if cue.repeats {
        player.append(decoder().build_looped().ok()?);
    }
    Some(())
}

impl Loudspeaker for Speakers {
    fn start(&self, number: u32, cue: &Cue) {
        let (mixer, thread) = self.output.get_or_init(open);
        if !thread.is_finished() {
            let (player, samples) = Player::new();
            player.set_volume(cue.volume as f32);
            queue(&player, cue);
            mixer.add(samples);
            self.players.borrow_mut().insert(number, player);
        }
    }

    fn set_volume(&self, number: u32, volume: f64) {
        self.players
            .borrow()
            .get(&number)
            .inspect(|player| player.set_volume(volume as f32));
    }

    fn stop(&self, number: u32) {
        self.players.borrow_mut().remove(&number);
    }
}
