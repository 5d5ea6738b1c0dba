//! Telling a course from whatever else was dropped with it.

use std::collections::BTreeSet;

use base::text;
use bundle::{Bundle, path};
use course::stage::folder::{checks_in, course_in, is_stage_file};

use super::Arrived;
use crate::marking::Form;
use crate::work::{CourseHome, Parcel};

pub(crate) struct Sorted {
    pub course: Option<Arrived>,
    /// What is to be opened as well.
    pub rest: Bundle,
    /// A game in the course's folder that no lesson shows: the teacher's solution, or a pupil's own.
    pub game_beside: Option<String>,
}

/// The folder that holds them all. A zip often holds one folder.
fn root_of(files: &Bundle) -> &str {
    let folders = path::ancestors(files.names().next().map_or("", path::parent));
    folders
        .into_iter()
        .find(|folder| {
            files
                .names()
                .all(|file| path::inside(folder, file).is_some())
        })
        .unwrap_or("")
}

/// In a folder of pupils' work, a stage file is its pupil's own affair.
pub(crate) fn sorted_out(files: &Bundle, home: Option<&str>, is_on_class: bool) -> Sorted {
    let root = root_of(files);
    let inner = files.within(root).filtered(|file| {
        Form::of(files, &path::joined(root, file)) != Form::Work
            && !Parcel::is_part(files, &path::joined(root, file))
    });
    let is_stage = |file: &&str| {
        inner
            .get(file)
            .and_then(|bytes| text::text_of(bytes).ok())
            .is_some_and(|text| is_stage_file(file, text))
    };
    let folders = BTreeSet::from_iter(inner.names().filter(is_stage).map(path::parent));
    let is_in_course = |program: &str| {
        folders
            .iter()
            .any(|folder| path::inside(folder, program).is_some())
    };
    let is_a_folder = !root.is_empty()
        && !folders.is_empty()
        && inner.programs().all(is_in_course)
        && (!is_on_class || checks_in(&inner).next().is_some());
    let is_loose = |file: &str| {
        root.is_empty()
            && (!file.contains('/')
                || path::ancestors(file)
                    .last()
                    .is_some_and(path::is_asset_folder))
    };
    let course = course_in(&inner.clone().filtered(|file| is_a_folder || is_loose(file)));
    let chosen = course
        .names()
        .filter(|file| path::ends_with(file, ".toml"))
        .chain(checks_in(&course).map(|(file, _)| file));
    let chosen = Vec::from_iter(chosen.map(String::from));
    let is_spare_game = |file: &&str| is_a_folder && !course.has(file) && inner.is_game(file);
    let game = inner.main_programs().into_iter().find(is_spare_game);
    // With no Python of its own, it is only lessons that lie in somebody's work.
    let is_in_work = game.is_some() && course.programs().next().is_none();
    let Some(first) = chosen.first().filter(|_| !is_in_work || folders.len() == 1) else {
        return Sorted {
            course: None,
            rest: files.clone(),
            game_beside: None,
        };
    };
    let arrived = Arrived {
        name: path::stem(if is_a_folder { root } else { first }).into(),
        home: home
            .filter(|_| !root.split('/').any(path::is_zip))
            .map(|home| CourseHome {
                folder: if is_a_folder {
                    format!("{home}/{root}")
                } else {
                    home.into()
                },
                chosen: chosen.iter().filter(|_| !is_a_folder).cloned().collect(),
            }),
        files: course.clone(),
    };
    let has_lessons = chosen.iter().any(|file| !path::is_program(file));
    let is_left = |file: &str| match is_a_folder {
        true => is_in_work && !path::inside(root, file).is_some_and(|file| course.has(file)),
        false => !(course.has(file) || has_lessons && is_loose(file) && file.contains('/')),
    };
    Sorted {
        course: Some(arrived),
        rest: files.clone().filtered(is_left),
        game_beside: game
            .filter(|_| !is_in_work)
            .map(|game| path::joined(root, game)),
    }
}
