//! The module `_voices`: how `_sound` tells the host what is playing.

use super::arguments::items;
use super::state::{Happening, state, tell};
use crate::sound::{SoundSource, Voice, length_of};
use python::{Args, Builtin, Machine, Outcome, Value, type_error, unsupported};

const MOST_VOICES: i64 = 256;
const BYTES_PER_STEP: usize = 1000;

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("began", 1..=1, |machine, args| {
        let name = machine
            .text(args[0])
            .unwrap_or("a tone")
            .chars()
            .take(300)
            .collect();
        let site = machine.site();
        tell(machine, Happening::Sound { name, site });
        machine.spend(100).map(|()| Value::None)
    }),
    Builtin::function("length", 1..=1, |machine, args| {
        let file = machine
            .text(args[0])
            .and_then(|path| machine.folder().read(path));
        machine.spend(1000 + file.as_ref().map_or(0, |file| file.len() / BYTES_PER_STEP))?;
        Ok(file
            .and_then(|file| length_of(&file))
            .map_or(Value::None, Value::from))
    }),
    Builtin::function("silence", 1..=1, |machine, args| {
        put(machine, args[0], None)
    }),
    Builtin::function("set_voice", 9..=9, set_voice),
];

fn put(machine: &mut Machine, slot: Value, voice: Option<Voice>) -> Outcome {
    let slot @ 0..MOST_VOICES = machine.int(slot)? else {
        return unsupported("so many channels of sound");
    };
    let voices = &mut state(machine).voices;
    voices.resize(voices.len().max(slot as usize + 1), None);
    voices[slot as usize] = voice;
    Ok(Value::None)
}

fn source(machine: &mut Machine, value: Value) -> Outcome<SoundSource> {
    if let Some(path) = machine.text(value) {
        let path: std::rc::Rc<str> = path.into();
        return machine.spend(path.len()).map(|()| SoundSource::File(path));
    }
    match items(machine, value)?[..] {
        [hertz, samples] => Ok(SoundSource::Tone {
            hertz: machine.float(hertz)?,
            samples: machine.int(samples)?.try_into().unwrap_or(0),
        }),
        _ => type_error("a sound is needed"),
    }
}

fn set_voice(machine: &mut Machine, args: &Args) -> Outcome {
    let voice = Voice {
        serial: machine.int(args[1])?,
        source: source(machine, args[2])?,
        starts: machine.float(args[3])?,
        repeats: args[4] == Value::True,
        volume: machine.float(args[5])?,
        fades: [
            machine.float(args[6])?,
            machine.float(args[7])?,
            machine.float(args[8])?,
        ],
    };
    put(machine, args[0], Some(voice))
}
