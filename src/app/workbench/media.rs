//! Pictures, sounds and fonts: where Pygame Zero looks for each, and under what name.

use std::io::Cursor;
use std::sync::Arc;

use bundle::path;
use image::{ImageFormat, ImageReader};
use pgzero::sound::length_of;
use python::tokens;

/// A longer Ogg file is music.
const LONGEST_SOUND: f64 = 20.0;
const UNREADABLE: &str = "Pygame Zero cannot use it. Save a picture as PNG, a sound as WAV or Ogg, and music as MP3 or Ogg.";
const MOST_LETTERS: usize = 40;

/// In small letters, and fit to follow `images.` or `import`.
pub fn tidy_name(typed: &str) -> String {
    let typed = typed.to_lowercase();
    let words = typed
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let name = String::from_iter(Vec::from_iter(words).join("_").chars().take(MOST_LETTERS));
    match tokens::of(&name).first() {
        Some(first)
            if first.text == name
                && !first.kind.is_non_soft_keyword()
                && !name.starts_with(char::is_numeric) =>
        {
            name
        }
        _ => format!("my_{name}"),
    }
}

/// Its path in a game, and its bytes. It goes by what it holds, since endings often lie.
pub fn placed(file: &str, bytes: &Arc<[u8]>) -> Result<(String, Arc<[u8]>), String> {
    let at = |folder: &str, ending: &str| {
        Ok((
            format!("{folder}/{}.{ending}", tidy_name(path::stem(file))),
            bytes.clone(),
        ))
    };
    let came_from = path::name(path::parent(file)).to_lowercase();
    match (image::guess_format(bytes), length_of(bytes)) {
        (Ok(ImageFormat::WebP), _) => {
            let picture = image::load_from_memory(bytes)
                .map_err(|_| UNREADABLE)?
                .into_rgba8();
            let png = course::art::png(
                [picture.width() as usize, picture.height() as usize],
                picture.as_raw(),
            );
            placed(file, &png.ok_or(UNREADABLE)?.into())
        }
        (Ok(format), _) if size_of(bytes).is_some() => at("images", format.extensions_str()[0]),
        (_, Some(_)) if bytes.starts_with(b"RIFF") => at("sounds", "wav"),
        (_, Some(seconds)) if bytes.starts_with(b"OggS") => {
            let is_music = came_from == "music" || came_from != "sounds" && seconds > LONGEST_SOUND;
            at(if is_music { "music" } else { "sounds" }, "ogg")
        }
        (_, Some(_)) => at("music", "mp3"),
        _ if path::ends_with(file, ".ttf") => at("fonts", "ttf"),
        _ => Err(UNREADABLE.into()),
    }
}

/// Of a picture, from its header.
pub fn size_of(bytes: &[u8]) -> Option<[u32; 2]> {
    Some(
        ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()
            .ok()?
            .into_dimensions()
            .ok()?
            .into(),
    )
}

/// A line of Python that uses it.
pub fn usage(file: &str) -> Option<String> {
    let name = path::stem(path::inside(path::ancestors(file).last()?, file)?);
    Some(match path::parent(file) {
        "images" => format!("{} = Actor(\"{name}\")", tidy_name(name)),
        "sounds" => format!("sounds.{name}.play()"),
        "music" => format!("music.play(\"{name}\")"),
        "fonts" => format!("screen.draw.text(\"Hello\", (10, 10), fontname=\"{name}\")"),
        _ => return None,
    })
}
