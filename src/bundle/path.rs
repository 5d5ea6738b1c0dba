//! Paths inside a bundle.

/// What operating systems, editors and Python itself leave among people's files.
const SYSTEM_NAMES: [&str; 9] = [
    "__MACOSX",
    "__pycache__",
    "Thumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
    "System Volume Information",
    "Icon\r",
    "site-packages",
    "venv",
];
/// Pygame Zero reads only some of these.
const MEDIA_ENDINGS: &str =
    "png jpg jpeg gif bmp webp heic svg tif tiff avif wav ogg oga mp3 m4a aac flac wma mid ttf";
const PROGRAM_ENDINGS: [&str; 3] = [".py", ".pyw", ".py.txt"];

/// With `/` between the parts, and none that leads outside.
pub fn cleaned(path: &str) -> String {
    let parts = path.split(['/', '\\']);
    let kept: Vec<_> = parts
        .filter(|part| !["", ".", ".."].contains(part))
        .collect();
    kept.join("/")
}

pub fn joined(folder: &str, inner: &str) -> String {
    if folder.is_empty() {
        inner.to_owned()
    } else {
        format!("{folder}/{inner}")
    }
}

/// The last part.
pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// All but the last part.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The path itself, and each folder round it.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(parent(path))).take_while(|path| !path.is_empty())
}

/// The rest of `path`, if it is in `folder`.
pub fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() {
        return Some(path);
    }
    path.strip_prefix(folder)?.strip_prefix('/')
}

/// In any letter case.
pub fn ends_with(path: &str, ending: &str) -> bool {
    let start = path.len().checked_sub(ending.len());
    start
        .and_then(|start| path.get(start..))
        .is_some_and(|end| end.eq_ignore_ascii_case(ending))
}

/// The last part without its ending. `.py.txt` is one ending.
pub fn stem(path: &str) -> &str {
    let name = name(path);
    match PROGRAM_ENDINGS
        .iter()
        .find(|ending| ends_with(name, ending))
    {
        Some(ending) => &name[..name.len() - ending.len()],
        None => name.rsplit_once('.').map_or(name, |(stem, _)| stem),
    }
}

/// Copy 1 is the path itself, and copy 2 of `game.py` is `game (2).py`.
pub fn numbered(path: &str, copy: usize) -> String {
    if copy == 1 {
        return path.to_owned();
    }
    let stem = stem(path);
    let ending = &name(path)[stem.len()..];
    joined(parent(path), &format!("{stem} ({copy}){ending}"))
}

pub fn is_zip(path: &str) -> bool {
    ends_with(path, ".zip")
}

/// Notepad and mail filters turn `game.py` into `game.py.txt`.
pub fn is_program(path: &str) -> bool {
    PROGRAM_ENDINGS.iter().any(|ending| ends_with(path, ending))
}

/// A picture, a sound or a font.
pub fn is_media(path: &str) -> bool {
    MEDIA_ENDINGS
        .split(' ')
        .any(|ending| ends_with(path, &format!(".{ending}")))
}

/// One of the folders that Pygame Zero loads from.
pub fn is_asset_folder(folder: &str) -> bool {
    ["images", "sounds", "music", "fonts"].contains(&name(folder).to_lowercase().as_str())
}

pub fn is_system(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with('.')
            || part.starts_with("~$")
            || SYSTEM_NAMES
                .iter()
                .any(|name| name.eq_ignore_ascii_case(part))
    })
}
