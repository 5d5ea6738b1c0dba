//! Makes the game on show heard, but only while it plays forward at full speed.

use std::sync::Arc;

use course::sim::FRAMES_PER_SECOND;
use inspect::debugger::Play;
use pgzero::sound::{SoundSource, Voice, length_of};

use crate::work::{Id, Standing, ThingKind};
use crate::{App, Cue, Loudspeaker};

/// A sound that began no more than this many seconds ago is played whole. A longer step is a seek.
const LATEST_START: f64 = 0.25;
const MOST_FILES_KEPT: usize = 64;

struct SoundFile {
    source: SoundSource,
    /// None if it is not a sound.
    read: Option<(Arc<[u8]>, Id, f64)>,
}

#[derive(Default)]
pub(crate) struct Sounding {
    /// The game that was last heard, and its time then.
    heard: Option<(Play, f64)>,
    /// Each voice's serial, with its number at the loudspeaker and its volume.
    playing: Vec<(i64, u32, f64)>,
    files: Vec<SoundFile>,
    count: u32,
}

fn time_of(play: &Play) -> f64 {
    play.frame() as f64 / FRAMES_PER_SECOND as f64
}

impl Sounding {
    fn hush(&mut self, speaker: &dyn Loudspeaker) {
        self.playing
            .drain(..)
            .for_each(|(_, number, _)| speaker.stop(number));
    }

    fn follow(&mut self, speaker: &dyn Loudspeaker, play: &Play) {
        let time = time_of(play);
        let last = self
            .heard
            .as_ref()
            .filter(|(last, _)| last.is_same_build(play));
        let goes_on = last.is_some_and(|(_, then)| (0.0..=LATEST_START).contains(&(time - then)));
        if last.is_none() || self.files.len() > MOST_FILES_KEPT {
            self.files.clear();
        }
        if !goes_on {
            self.hush(speaker);
        }
        let voices = Vec::from_iter(
            play.game()
                .voices()
                .filter_map(|voice| Some((voice, voice.volume_at(time)?))),
        );
        let is_gone = |(serial, ..): &mut (i64, u32, f64)| {
            voices.iter().all(|(voice, _)| voice.serial != *serial)
        };
        self.playing
            .extract_if(.., is_gone)
            .for_each(|(_, number, _)| speaker.stop(number));
        for (voice, volume) in voices {
            match self
                .playing
                .iter_mut()
                .find(|(serial, ..)| *serial == voice.serial)
            {
                Some((_, _, known)) if *known == volume => {}
                Some((_, number, known)) => {
                    *known = volume;
                    speaker.set_volume(*number, volume);
                }
                None => {
                    self.count += 1;
                    self.playing.push((voice.serial, self.count, volume));
                    self.cue(play, voice, volume)
                        .inspect(|cue| speaker.start(self.count, cue));
                }
            }
        }
        let known = self
            .heard
            .take()
            .filter(|(last, _)| last.is_same_build(play));
        self.heard = Some((
            known.map_or_else(|| play.unstarted(), |(last, _)| last),
            time,
        ));
    }

    /// None if it is over, or cannot be read.
    fn cue(&mut self, play: &Play, voice: &Voice, volume: f64) -> Option<Cue> {
        if self.files.iter().all(|file| file.source != voice.source) {
            let bytes = voice.source.bytes(&**play.game().machine().folder());
            let read = bytes.and_then(|bytes| {
                Some((bytes[..].into(), Id::of_bytes(&bytes), length_of(&bytes)?))
            });
            self.files.push(SoundFile {
                source: voice.source.clone(),
                read,
            });
        }
        let (file, id, length) = self
            .files
            .iter()
            .find(|file| file.source == voice.source)?
            .read
            .clone()?;
        let offset = Some(time_of(play) - voice.starts)
            .filter(|&past| past > LATEST_START)
            .unwrap_or(0.0);
        (voice.repeats || offset < length).then_some(Cue {
            file,
            id,
            offset: offset % length,
            repeats: voice.repeats,
            volume,
        })
    }
}

impl App {
    fn is_audible(&self) -> bool {
        let playback = &self.desk.viewer.playback;
        let is_at_ease = self.editor().is_some_and(|editor| {
            editor.state.checklist.replay.is_none() && !editor.state.is_starting()
        });
        let is_being_marked = self.desk.status_of(ThingKind::Game) == Some(Standing::HandedIn);
        let is_muted = self.settings().muted || self.desk.layout.blank;
        is_at_ease
            && !is_being_marked
            && !is_muted
            && playback.is_playing()
            && playback.speed == 1.0
    }

    pub(crate) fn sound_on(&mut self) {
        let playback = &self.desk.viewer.playback;
        let play = playback
            .game()
            .scene()
            .program()
            .filter(|_| self.is_audible());
        // A costly frame is late, and that is no reason to cut the music.
        let is_replaying = playback.is_stale() && playback.run().played() + 1 < playback.frame();
        match (self.desk.host.loudspeaker(), play.filter(|_| !is_replaying)) {
            (Some(speaker), Some(play)) => self.sounding.follow(speaker, play),
            _ => self.hush(),
        }
    }

    pub(crate) fn hush(&mut self) {
        self.desk
            .host
            .loudspeaker()
            .inspect(|speaker| self.sounding.hush(*speaker));
    }
}
