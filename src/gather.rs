//! Reading files and folders from the disk into a bundle.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::bundle::limits::{most_bytes, too_large};
use crate::bundle::{Bundle, Gatherer, path};
use crate::disk::unreadable;

const ASSET_FOLDERS: [&str; 4] = ["images", "sounds", "music", "fonts"];

/// Each file, folder or zip, under its own name.
pub fn paths(paths: &[PathBuf]) -> Bundle {
    let mut gatherer = Gatherer::default();
    for path in paths {
        let name = gatherer.unused(&name_of(path));
        add(&mut gatherer, path, &name);
    }
    gatherer.finish()
}

/// A program with what it may use from beside it: Pygame Zero's folders, and whatever it names.
/// It may lie in a downloads folder, so the rest is not read.
pub fn program(file: &Path) -> Bundle {
    let mut gatherer = Gatherer::default();
    add(&mut gatherer, file, &name_of(file));
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let entries = fs::read_dir(folder.unwrap_or(Path::new(".")))
        .into_iter()
        .flatten();
    let mut unread: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    unread.retain(|other| other.file_name() != file.file_name());
    unread.sort();
    let mut sources = vec![file.to_owned()];
    while let Some(source) = sources.pop() {
        let bytes = crate::disk::read(&source).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        for other in unread.extract_if(.., |other| is_used(other, &text)) {
            let name = name_of(&other);
            add(&mut gatherer, &other, &name);
            if path::is_program(&name) {
                sources.push(other);
            }
        }
    }
    gatherer.finish()
}

fn is_used(other: &Path, source: &str) -> bool {
    let name = name_of(other);
    let is_imported = |module: &str| {
        let lines = source.lines().filter(|line| line.contains("import "));
        let mut words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.any(|word| word == module)
    };
    let is_quoted = ['"', '\'', '/']
        .iter()
        .any(|quote| source.contains(&format!("{quote}{name}")));
    if other.is_dir() {
        ASSET_FOLDERS.contains(&name.to_lowercase().as_str()) || is_imported(&name) || is_quoted
    } else {
        name.strip_suffix(".py").map_or(is_quoted, is_imported)
    }
}

fn name_of(path: &Path) -> String {
    // "." and ".." have no name until they are resolved.
    let resolved = match path.file_name() {
        Some(_) => path.to_owned(),
        None => path.canonicalize().unwrap_or_default(),
    };
    let name = resolved.file_name().unwrap_or("files".as_ref());
    // A hidden file that is asked for by name is wanted.
    name.to_string_lossy().trim_start_matches('.').to_owned()
}

fn add(gatherer: &mut Gatherer, root: &Path, root_name: &str) {
    let name_for = |path: &Path| {
        let inner = path.strip_prefix(root).unwrap_or(path);
        path::cleaned(&path::joined(root_name, &inner.to_string_lossy()))
    };
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !path::is_system(&name_for(entry.path()))) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let name = name_for(error.path().unwrap_or(root));
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                gatherer.leave_out(&name, unreadable(cause));
                continue;
            }
        };
        let name = name_for(entry.path());
        if !gatherer.has_room_for(&name) {
            return;
        }
        if entry.depth() > 0 && entry.path_is_symlink() {
            gatherer.leave_out(
                &name,
                "It is a link to another place. Copy the file itself here.",
            );
        } else if entry.path().is_dir() {
            gatherer.add_folder(&name);
        } else {
            match read(entry.path(), most_bytes(&name)) {
                Ok(bytes) => gatherer.add(&name, &bytes),
                Err(reason) => gatherer.leave_out(&name, reason),
            }
        }
    }
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let facts = fs::metadata(path).map_err(unreadable)?;
    if !facts.is_file() {
        return Err("It is not an ordinary file.".to_owned());
    }
    if facts.len() > limit as u64 {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(unreadable)?;
    file.take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_brings_what_it_uses_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("game.py", "from settings import *"),
            ("settings.py", "LEVEL = open('level.txt').read()"),
            ("level.txt", "###"),
            ("images/hero.png", ""),
            ("images/Thumbs.db", ""),
            ("diary.txt", ""),
            ("other/game.py", ""),
        ] {
            crate::disk::write(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let bundle = program(&folder.path().join("game.py"));
        let names: Vec<_> = bundle.files().map(|(path, _)| path).collect();
        assert_eq!(
            names,
            ["game.py", "images/hero.png", "level.txt", "settings.py"]
        );

        let bundle =
            paths(&["game.py", "other/game.py", "gone.py"].map(|name| folder.path().join(name)));
        assert_eq!(
            bundle.programs().collect::<Vec<_>>(),
            ["game (2).py", "game.py"]
        );
        assert_eq!(bundle.left_out[0].path, "gone.py");
    }
}
