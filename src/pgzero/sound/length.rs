//! How long a sound is, from its headers. A decoder could give another answer on each platform, and a run must not.

/// In seconds. None if it is not a whole WAV, Ogg or MP3 file.
pub fn length_of(file: &[u8]) -> Option<f64> {
    let length = match file.get(..4)? {
        b"RIFF" => wav(file),
        b"OggS" => ogg(file),
        _ => mp3(file),
    };
    length.filter(|seconds| seconds.is_finite() && *seconds > 0.0)
}

fn number_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn wav(file: &[u8]) -> Option<f64> {
    let (mut chunk, mut bytes_a_second) = (file.get(12..)?, None);
    loop {
        let (size, body) = (number_at(chunk, 4)? as usize, &chunk[8..]);
        match &chunk[..4] {
            b"fmt " => bytes_a_second = number_at(body, 8),
            b"data" => return Some(size.min(body.len()) as f64 / f64::from(bytes_a_second?)),
            _ => {}
        }
        chunk = body.get(size.checked_next_multiple_of(2)?..)?;
    }
}

/// The last page says how many samples there have been.
fn ogg(file: &[u8]) -> Option<f64> {
    let first_packet = file.get(27 + usize::from(*file.get(26)?)..)?;
    let rate = match first_packet.starts_with(b"OpusHead") {
        true => 48_000,
        false => number_at(first_packet.strip_prefix(b"\x01vorbis")?, 5)?,
    };
    let last_page = file.windows(5).rposition(|start| start == b"OggS\0")?;
    Some(f64::from(number_at(file, last_page + 6)?) / f64::from(rate))
}

/// The bytes and the seconds of the frame that starts here.
fn mp3_frame(header: &[u8]) -> Option<(usize, f64)> {
    const KILOBITS: [[usize; 14]; 2] = [
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
        [
            32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
        ],
    ];
    let [0xff, kind, speeds] = header.first_chunk()?.map(usize::from) else {
        return None;
    };
    let version = Some(kind >> 3 & 3).filter(|_| kind & 0xe6 == 0xe2)?;
    let rate = [44_100, 48_000, 32_000].get(speeds >> 2 & 3)?
        / [Some(4), None, Some(2), Some(1)][version]?;
    let is_full = usize::from(version == 3);
    let kilobits = KILOBITS[is_full].get((speeds >> 4).checked_sub(1)?)?;
    let samples = 576 << is_full;
    Some((
        samples * kilobits * 125 / rate + (speeds >> 1 & 1),
        samples as f64 / rate as f64,
    ))
}

fn mp3(file: &[u8]) -> Option<f64> {
    // The tag at the start may hold a picture. Its size has seven bits in each byte.
    let tag = file.strip_prefix(b"ID3").and_then(|tag| tag.get(3..7));
    let start = tag.map_or(0, |size| {
        10 + size
            .iter()
            .fold(0, |size, &byte| size << 7 | usize::from(byte & 127))
    });
    let padding = file
        .get(start..)?
        .iter()
        .take_while(|&&byte| byte == 0)
        .count();
    let (mut rest, mut seconds) = (&file[start + padding..], 0.0);
    while let Some((bytes, length)) = mp3_frame(rest) {
        rest = rest.get(bytes..).unwrap_or_default();
        seconds += length;
    }
    Some(seconds)
}
