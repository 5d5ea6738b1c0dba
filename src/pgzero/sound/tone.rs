//! A note of `tone`, as a WAV file.

use std::f64::consts::TAU;

const RATE: u32 = 22_050;
/// In samples, as are the times of the envelope.
const FADE: u32 = 2000;
const ATTACK: f64 = 350.0;
const SETTLED: f64 = 1000.0;
const HELD: f64 = 0.7;
const LONGEST: u32 = 60 * RATE;

pub fn wav(hertz: f64, samples: u32) -> Vec<u8> {
    let samples = samples.min(LONGEST);
    let bytes = 2 * (samples + FADE);
    // One channel of plain 16-bit samples.
    let format = [16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16]
        .map(u32::to_le_bytes)
        .concat();
    let mut wav = [
        b"RIFF",
        &(36 + bytes).to_le_bytes()[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &bytes.to_le_bytes(),
    ]
    .concat();
    for at in (0..samples + FADE).map(f64::from) {
        let struck = (at / ATTACK)
            .min(1.0 - (1.0 - HELD) * ((at - ATTACK) / (SETTLED - ATTACK)).clamp(0.0, 1.0));
        let fading = 1.0 - ((at - f64::from(samples)) / f64::from(FADE)).max(0.0);
        let height = (TAU * hertz * at / f64::from(RATE)).sin() * struck * fading;
        wav.extend(((height * f64::from(i16::MAX)) as i16).to_le_bytes());
    }
    wav
}
