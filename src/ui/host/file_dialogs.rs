//! The desktop's own file dialogs. None blocks the window: on macOS, one that did could abort the program.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rfd::AsyncFileDialog;

const ENDINGS: [&str; 16] = [
    "py", "zip", "csv", "tsv", "txt", "toml", "png", "jpg", "jpeg", "gif", "bmp", "webp", "wav",
    "ogg", "mp3", "ttf",
];

#[derive(Clone)]
pub struct FileDialogs {
    /// Knows the window that each dialog belongs to.
    blank: AsyncFileDialog,
}

/// The dialog is opened on the window's thread, as macOS wants, and waited for on another.
fn when_answered<T>(
    dialog: impl Future<Output = T> + Send + 'static,
    then: impl FnOnce(T) + Send + 'static,
) {
    std::thread::spawn(move || then(pollster::block_on(dialog)));
}

impl FileDialogs {
    pub fn over(window: &eframe::CreationContext) -> Self {
        Self {
            blank: AsyncFileDialog::new().set_parent(window),
        }
    }

    pub fn pick_files(&self, then: impl FnOnce(Vec<PathBuf>) + Send + 'static) {
        let kinds = "Python, pictures, sounds, zips, tables and lessons";
        let dialog = self.blank.clone().add_filter(kinds, &ENDINGS);
        when_answered(dialog.pick_files(), |files| {
            if let Some(files) = files.filter(|files| !files.is_empty()) {
                then(files.iter().map(PathBuf::from).collect());
            }
        });
    }

    pub fn pick_folder(&self, then: impl FnOnce(PathBuf) + Send + 'static) {
        when_answered(self.blank.clone().pick_folder(), |folder| {
            if let Some(folder) = folder {
                then(folder.into());
            }
        });
    }

    pub fn place_file(&self, name: &str, then: impl FnOnce(Option<PathBuf>) + Send + 'static) {
        let ending = Path::new(name).extension().and_then(OsStr::to_str);
        let ending = ending.unwrap_or("txt").to_owned();
        // Windows takes the ending for a typed name from the first filter.
        let dialog = self
            .blank
            .clone()
            .add_filter(format!(".{ending} files"), &[&ending]);
        when_answered(dialog.set_file_name(name).save_file(), move |file| {
            then(file.map(|file| with_ending(file.path(), &ending)));
        });
    }

    pub fn place_folder(&self, name: &str, then: impl FnOnce(Option<PathBuf>) + Send + 'static) {
        let name = name.to_owned();
        when_answered(self.blank.clone().pick_folder(), move |parent| {
            then(parent.map(|parent| unused(parent.path(), &name)));
        });
    }
}

/// A file without its ending would not open again. The dialog asked only about replacing the name as typed.
fn with_ending(typed: &Path, ending: &str) -> PathBuf {
    if typed
        .extension()
        .is_some_and(|typed| typed.eq_ignore_ascii_case(ending))
    {
        return typed.into();
    }
    let name = typed.file_name().unwrap_or_default().to_string_lossy();
    unused(typed.parent().unwrap_or(typed), &format!("{name}.{ending}"))
}

/// `name` in the folder, with a number before its ending if that is taken.
pub fn unused(folder: &Path, name: &str) -> PathBuf {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(name);
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("{stem}-{number}{ending}"));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::with_ending;

    #[test]
    fn a_typed_name_gets_its_ending_and_replaces_nothing_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        std::fs::write(at("old.toml"), "").unwrap();
        for (typed, saved) in [
            ("mine", "mine.toml"),
            ("week 1.2", "week 1.2.toml"),
            ("MINE.TOML", "MINE.TOML"),
            ("old.toml", "old.toml"),
            ("old", "old-2.toml"),
        ] {
            assert_eq!(with_ending(&at(typed), "toml"), at(saved));
        }
    }
}
