//! Putting a course into My work, as a new one or in place of what it was before.

use bundle::{Bundle, path};
use course::stage::Loaded;
use course::stage::folder::{course_in, ids_in, parts_of};

use super::Arrived;
use crate::App;
use crate::work::{Content, CourseFolder, Id, Thing, ThingKind};

const MOST_STAGE_FILES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    None,
    New,
    Updated,
    /// It may have had no other copy, so the earlier one is in the bin.
    Replaced,
}

pub(crate) struct Kept {
    pub id: Id,
    pub change: Change,
    pub loaded: Loaded,
}

/// Whether `new`, which came under this name, is a later state of a course in the list.
fn is_same_course(own_name: &str, own: &CourseFolder, name: &str, new: &CourseFolder) -> bool {
    if let (Some(old), Some(new)) = (&own.home, &new.home) {
        return old == new;
    }
    // The list numbers a name that is taken.
    let is_numbered =
        |(start, number): (&str, &str)| start == name && number.parse::<u32>().is_ok();
    let has_name = own_name == name || own_name.rsplit_once(' ').is_some_and(is_numbered);
    let has_a_part = match own.ids.is_empty() || new.ids.is_empty() {
        true => new.files.keys().any(|file| own.files.contains_key(file)),
        false => new.ids.iter().any(|id| own.ids.contains(id)),
    };
    own.files == new.files || has_name && has_a_part
}

/// Whether a file must be played again, because it or something that it uses has changed.
fn is_touched(file: &str, files: &Bundle, old: &CourseFolder, new: &CourseFolder) -> bool {
    let has_changed = |part: &String| old.files.get(part) != new.files.get(part);
    old.has_mistake_in(file)
        || old.files.len() != new.files.len()
        || parts_of(files, file).iter().any(has_changed)
}

impl App {
    fn earlier_state(&self, name: &str, new: &CourseFolder) -> Option<(Id, CourseFolder)> {
        let all = self.desk.work.of_kind(ThingKind::Course).into_iter();
        let same = all.filter_map(|listed| {
            let own = listed.thing.course()?;
            is_same_course(&listed.thing.name, own, name, new).then_some((listed.id, own))
        });
        let (id, own) = same.min_by_key(|(_, own)| own.files != new.files)?;
        Some((id, own.clone()))
    }

    /// Unless it `is_trusted`, whatever has changed in it is played.
    pub(crate) fn keep_course(
        &mut self,
        arrived: Arrived,
        is_trusted: bool,
    ) -> Result<Kept, String> {
        let Arrived { name, home, files } = arrived;
        let stage_files = files.names().filter(|file| path::ends_with(file, ".toml"));
        course::sim::limits::count("stage files", stage_files.count(), MOST_STAGE_FILES)?;
        let mut new = CourseFolder {
            home,
            ids: ids_in(&files),
            ..CourseFolder::default()
        };
        new.take_files(&files, |bytes| self.desk.work.files.add(bytes.clone()));
        let earlier = self.earlier_state(&name, &new);
        let change = match &earlier {
            None => Change::New,
            Some((_, old))
                if old.files == new.files && (new.home.is_none() || new.home == old.home) =>
            {
                Change::None
            }
            Some((_, old))
                if old.files == new.files || old.home.is_some() && new.home.is_some() =>
            {
                Change::Updated
            }
            Some(_) => Change::Replaced,
        };
        let (id, old) = earlier.unwrap_or_else(|| (self.desk.fresh_id(), CourseFolder::default()));
        if change == Change::None {
            let loaded = Loaded {
                ids: new.ids,
                mistakes: old.mistakes,
            };
            return Ok(Kept { id, change, loaded });
        }

        let others = self.own_courses().filter(|(other, _)| *other != id);
        let mut courses = Vec::from_iter(others.map(|(id, course)| (id, course.clone())));
        let mut catalogue = self.catalogue_with(&courses);
        let scrutiny = |file: &str| !is_trusted && is_touched(file, &files, &old, &new);
        let mut loaded = catalogue.add_course(&id.to_string(), &files, &scrutiny);
        let lost = files.left_out.iter();
        loaded
            .mistakes
            .extend(lost.map(|lost| format!("{}: {}", lost.path, lost.reason)));
        new.mistakes = loaded.mistakes.clone();
        new.home = new.home.or(old.home);
        // A file that is not a course's at all is no reason for a card.
        let is_nothing = change == Change::New
            && loaded.ids.is_empty()
            && new.home.is_none()
            && files.programs().all(|file| new.has_mistake_in(file));
        if !is_nothing {
            if change == Change::Replaced {
                self.bin_a_copy(id);
            }
            let (work, content) = (&mut self.desk.work, Content::Course(new.clone()));
            work.show(id, Thing::new(&name, content.clone()));
            work.amend(id, |thing| thing.content = content);
            work.join(id);
            // Until the others' files have come, this catalogue lacks them.
            if self.has_files_of(&courses) {
                courses.push((id, new));
                self.use_catalogue(catalogue, courses);
            }
        }
        Ok(Kept { id, change, loaded })
    }

    fn bin_a_copy(&mut self, id: Id) {
        let work = &mut self.desk.work;
        if let Some(thing) = work.thing(id) {
            let copy = Thing {
                in_bin: true,
                ..thing.copy(&format!("{} (earlier)", thing.name))
            };
            let copy = work.show(copy.content.fingerprint(), copy);
            work.join(copy);
        }
    }

    /// One whose folder has gone stays as it was.
    pub(crate) fn read_courses_again(&mut self) -> Result<(), String> {
        let read = |(id, course): (Id, &CourseFolder)| {
            let files = course_in(&self.desk.host.read_course(course.home.as_ref()?)?);
            files.names().next()?;
            Some(Arrived {
                name: self.desk.work.thing(id)?.name.clone(),
                home: course.home.clone(),
                files,
            })
        };
        let mut mistakes = Vec::new();
        for arrived in Vec::from_iter(self.own_courses().filter_map(read)) {
            let news = format!("{} was saved again, and this is the new one.", arrived.name);
            let kept = self.keep_course(arrived, false)?;
            if kept.change != Change::None {
                self.desk.tell(&news);
                mistakes.extend(kept.loaded.mistakes);
            }
        }
        mistakes.is_empty().then_some(()).ok_or(mistakes.join("\n"))
    }
}
