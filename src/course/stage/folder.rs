//! A course is a folder: stage files, files of checks, and what those use.

use std::collections::BTreeSet;

use base::{names, text};
use bundle::{Bundle, path};
use inspect::checks::ChecksFile;

fn text_of<'a>(files: &'a Bundle, file: &str) -> Option<&'a str> {
    text::text_of(files.get(file)?).ok()
}

/// By a line of it, so that one with a mistake is known too. Other TOML, such as saved work, has another kind or none.
pub fn is_stage_file(file: &str, text: &str) -> bool {
    let is_sign = |line: &str| {
        ["kindstage", "kindlesson", "kindchallenge", "step"]
            .contains(&names::folded(line.split('#').next().unwrap_or_default()).as_str())
    };
    path::ends_with(file, ".toml") && text.lines().any(is_sign)
}

pub fn checks_in(files: &Bundle) -> impl Iterator<Item = (&str, ChecksFile)> {
    files.programs().filter_map(|file| {
        Some((
            file,
            ChecksFile::of(path::name(file), text_of(files, file)?)?,
        ))
    })
}

/// What a course is known by, even while it has mistakes: its stage files' ids, or with none its homeworks' titles.
pub fn ids_in(files: &Bundle) -> Vec<String> {
    let id_in = |file| {
        let top = text_of(files, file)?.lines().map(str::trim);
        let line = top.take_while(|line| !line.starts_with('[')).find(|line| {
            line.split_once('=')
                .is_some_and(|(key, _)| names::folded(key) == "id")
        })?;
        Some(
            line.parse::<toml::Table>()
                .ok()?
                .values()
                .next()?
                .as_str()?
                .to_owned(),
        )
    };
    let stage_files = files.names().filter(|file| path::ends_with(file, ".toml"));
    match Vec::from_iter(stage_files.filter_map(id_in)) {
        ids if ids.is_empty() => checks_in(files).map(|(_, file)| file.title()).collect(),
        ids => ids,
    }
}

/// Whether a stage file's text has this program's name, in quotes.
pub fn names_program(text: &str, file: &str) -> bool {
    let is_quoted = |quote| {
        text.to_lowercase()
            .contains(&format!("{quote}{file}{quote}").to_lowercase())
    };
    path::is_program(file) && ['"', '\''].into_iter().any(is_quoted)
}

/// A stage file, and what it uses.
pub fn parts_of(files: &Bundle, file: &str) -> BTreeSet<String> {
    let (folder, text) = (files.beside(file), text_of(files, file).unwrap_or_default());
    let all = Vec::from_iter(folder.names());
    let mut parts = BTreeSet::from([path::name(file)]);
    for program in folder.programs().filter(|it| names_program(text, it)) {
        parts.insert(program);
        parts.extend(bundle::used_by(
            text_of(&folder, program).unwrap_or_default(),
            &all,
            |file| text_of(&folder, file),
        ));
    }
    parts
        .into_iter()
        .map(|part| path::joined(path::parent(file), part))
        .collect()
}

/// The course among some files, with nothing else, such as a solution that no lesson shows.
/// A TOML file by itself counts whatever it holds, so that its mistakes are told.
pub fn course_in(files: &Bundle) -> Bundle {
    let is_stage = |file: &&str| {
        path::ends_with(file, ".toml")
            && (!file.contains('/')
                || text_of(files, file).is_some_and(|text| is_stage_file(file, text)))
    };
    let mut parts = BTreeSet::from_iter(
        files
            .names()
            .filter(is_stage)
            .flat_map(|file| parts_of(files, file)),
    );
    parts.extend(checks_in(files).map(|(file, _)| file.to_owned()));
    let course = files.clone().filtered(|file| parts.contains(file)).loaded();
    let wanted = bundle::within_reach(&course.names().collect(), |file| Some(course.get(file)?));
    course
        .clone()
        .filtered(|file| wanted.contains(file) || !course.has(file))
}
