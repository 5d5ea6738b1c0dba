//! Reading files and folders from the disk into a bundle.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::desktop::disk::unreadable;
use bundle::{Bundle, Gatherer, Mentions, Source, path};
use course::stage::folder::names_program;

/// Files, folders and zips, with their paths from the folder that holds them all.
///
/// A program brings what it may use from beside it: Pygame Zero's folders, and whatever it names. It
/// may lie in a downloads folder, so the rest is not read.
pub fn paths(paths: &[PathBuf]) -> Bundle {
    with_home(paths).0
}

/// As `paths`, with the folder that holds them all.
pub fn with_home(paths: &[PathBuf]) -> (Bundle, Option<String>) {
    let mut wanted: Vec<_> = paths.iter().map(|path| resolved(path)).collect();
    let mut seen = HashSet::new();
    wanted.retain(|path| seen.insert(path.clone()));
    let chosen = wanted.len();
    let mut index = 0;
    while let Some(next) = wanted.get(index) {
        if (path::is_program(&name_of(next)) || path::ends_with(&name_of(next), ".toml"))
            && next.is_file()
        {
            let used = brought_by(next);
            wanted.extend(used.into_iter().filter(|other| seen.insert(other.clone())));
        }
        index += 1;
    }
    let holds_all = |folder: &&Path| wanted.iter().all(|path| path.starts_with(folder));
    let root = wanted
        .first()
        .and_then(|first| first.ancestors().skip(1).find(holds_all));
    let mut gatherer = Gatherer::default();
    let mut brought = BTreeSet::new();
    for path in &wanted {
        if path.ancestors().skip(1).any(|folder| seen.contains(folder)) {
            continue;
        }
        let inner = root
            .and_then(|root| path.strip_prefix(root).ok())
            .unwrap_or(path);
        // Something hidden that is asked for by name is wanted.
        let parts = inner
            .iter()
            .map(|part| part.to_string_lossy().trim_start_matches('.').to_owned());
        let name = Vec::from_iter(parts).join("/");
        add(&mut gatherer, path, &name);
        if !wanted[..chosen].iter().any(|asked| asked.starts_with(path)) {
            brought.insert(name);
        }
    }
    let mut bundle = gatherer.finish();
    bundle.brought = brought;
    (bundle, root.and_then(Path::to_str).map(str::to_owned))
}

/// A program and what it may use, or a folder or zip, all read.
pub fn program(file: &Path) -> Bundle {
    paths(&[file.to_owned()]).loaded()
}

/// These files of a folder, or with none all of it, with paths from there.
pub fn course(folder: &Path, chosen: &[String]) -> Bundle {
    match chosen {
        [] => {
            paths(&[folder.to_owned()]).within(name_of(&resolved(folder)).trim_start_matches('.'))
        }
        _ => paths(&Vec::from_iter(
            chosen
                .iter()
                .map(|file| folder.join(file))
                .filter(|file| file.exists()),
        )),
    }
}

/// From the root, with no `.` or `..`. A link keeps its own name.
fn resolved(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = match whole.parent().zip(whole.file_name()) {
        Some((folder, name)) => folder.canonicalize().map(|folder| folder.join(name)),
        None => whole.canonicalize(),
    };
    real.unwrap_or(whole)
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Of what lies beside a program or a stage file.
fn brought_by(program: &Path) -> Vec<PathBuf> {
    let bytes = crate::desktop::disk::read(program).unwrap_or_default();
    let source = String::from_utf8_lossy(&bytes);
    let mentions = path::is_program(&name_of(program)).then(|| Mentions::of(&source));
    let is_used = |other: &PathBuf| {
        let name = name_of(other);
        match &mentions {
            _ if path::is_system(&name) => false,
            Some(mentions) if other.is_dir() => mentions.has_folder(&name),
            Some(mentions) => mentions.has_file(&name),
            // A stage file names its programs, and those bring the rest.
            None => names_program(&source, &name),
        }
    };
    let entries = program
        .parent()
        .and_then(|folder| fs::read_dir(folder).ok());
    let entries = entries.into_iter().flatten().flatten();
    // A link could lead a stranger's program out of its folder.
    let entries = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    let mut used = Vec::from_iter(entries.map(|entry| entry.path()).filter(is_used));
    used.sort();
    used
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
            match source(entry.path()) {
                Ok(source) => gatherer.add_source(&name, source),
                Err(reason) => gatherer.leave_out(&name, reason),
            }
        }
    }
}

fn source(path: &Path) -> Result<Source, String> {
    let facts = fs::metadata(path).map_err(unreadable)?;
    if !facts.is_file() {
        return Err("It is not an ordinary file.".to_owned());
    }
    let path = path.to_owned();
    Ok(Source::new(facts.len(), move || {
        File::open(&path).map(BufReader::new).map_err(unreadable)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_brings_what_it_uses_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("game.py", "from settings import *"),
            (
                "settings.py",
                "LEVEL = open(f'level{1}.txt').read() + open(f'{dark}_{cave}.txt').read()",
            ),
            ("level1.txt", "###"),
            ("level2.docx", ""),
            ("dark_cave.txt", ""),
            ("images/hero.png", ""),
            ("images/Thumbs.db", ""),
            ("diary.txt", ""),
            ("other/game.py", ""),
        ] {
            crate::desktop::disk::write(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let bundle = program(&folder.path().join("game.py"));
        let names: Vec<_> = bundle.files().map(|(path, _)| path).collect();
        assert_eq!(
            names,
            [
                "dark_cave.txt",
                "game.py",
                "images/hero.png",
                "level1.txt",
                "settings.py"
            ]
        );

        let bundle =
            paths(&["game.py", "other/game.py", "gone.py"].map(|name| folder.path().join(name)));
        assert_eq!(
            bundle.programs().collect::<Vec<_>>(),
            ["game.py", "other/game.py", "settings.py"]
        );
        assert_eq!(bundle.left_out[0].path, "gone.py");
    }
}
