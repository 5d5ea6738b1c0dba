//! Files, links and pasted text coming in, and which screen each is for.

use crate::courses::Sorted;
use crate::desk::Gesture;
use crate::marking::{Form, Roll, ServiceSheet};
use crate::work::link::{self, Link};
use crate::work::{Basics, Changes, Content, OwnLevel, Parcel, Screen, Standing, Thing, ThingKind};
use crate::{App, Command, Delivery, Dialog, Incoming, Opening, Outgoing, Tone, courses};
use base::prose::counted;
use base::text;
use bundle::{Bundle, path};
use course::feel::sheet;
use course::level::reading;
use course::listing::PupilFile;

const WHAT_OPENS: &str = "platlab opens .py, .csv, .toml and .zip files, pictures, sounds and folders. Save a spreadsheet as \"CSV UTF-8\" first.";

/// Puts a file's name on each line of an error.
fn about(file: &str) -> impl Fn(String) -> String {
    move |lines| {
        Vec::from_iter(
            lines
                .lines()
                .map(|line| format!("{}: {line}", path::name(file))),
        )
        .join("\n")
    }
}

fn text<'a>(files: &'a Bundle, file: &str) -> Result<&'a str, String> {
    text::text_of_file(file, files.get(file).map_or(&[], |bytes| bytes))
}

impl App {
    pub(crate) fn receive(&mut self) {
        for incoming in self.desk.host.arrivals() {
            self.desk
                .notice
                .take_if(|_| !matches!(incoming, Incoming::Copied(..) | Incoming::CourseSaved));
            self.enter_number();
            let opened = match incoming {
                Incoming::Chosen(files, home) => self.open_files(&files, home),
                Incoming::SavedAgain(main, files) => {
                    self.open_again(&main, &files).map_err(about(&main))
                }
                Incoming::Delivered(outgoing, delivery) => self.follow_delivery(outgoing, delivery),
                Incoming::CourseSaved => self.read_courses_again(),
                Incoming::Copied(clip, worked) => {
                    self.desk.tell_copied(clip, worked);
                    Ok(())
                }
                Incoming::EmptyStorage => {
                    self.offer_help_with_storage();
                    Ok(())
                }
            };
            self.desk.report(opened);
            self.follow_work();
        }
        if let Some(fragment) = self.desk.host.new_link() {
            self.apply(Command::OpenLink(fragment));
        }
    }

    fn follow_delivery(&mut self, outgoing: Outgoing, delivery: Delivery) -> Result<(), String> {
        self.desk
            .tell_delivery(outgoing.clone(), delivery.clone())?;
        let Some(place) = delivery? else {
            return Ok(());
        };
        self.in_editor(|editor, desk| editor.take_home(desk, &outgoing, &place))
            .transpose()?;
        let (Outgoing::File(name, _) | Outgoing::Folder(name, _)) = &outgoing;
        self.open_copy(name, &place)
    }

    /// The screen that takes it decides. Elsewhere, one person's work opens as itself, and several people's as a class.
    fn open_files(&mut self, files: &Bundle, home: Option<String>) -> Result<(), String> {
        if let Some(opened) = self.open_examples(files) {
            return opened;
        }
        let mut names = files
            .names()
            .chain(files.left_out.iter().map(|lost| lost.path.as_str()))
            .peekable();
        if names.peek().is_some() && names.all(path::is_media) && self.screen != Screen::Class {
            return self.open_media(&files.clone().loaded());
        }
        self.courses.awaited = None;
        let dropped = files;
        let Sorted {
            course,
            rest: files,
            game_beside,
        } = courses::sorted_out(dropped, home.as_deref(), self.screen == Screen::Class);
        let mut problems = Vec::new();
        if let Some(course) = course {
            let opened = self.open_course(course);
            if let Some(main) = game_beside.filter(|_| self.screen != Screen::Class) {
                let news = format!(
                    "The folder also holds {}, which is no part of the course.",
                    path::name(&main)
                );
                let opening = Opening {
                    bundle: dropped.clone().loaded(),
                    main: Some(main),
                    home: home.clone(),
                    ..Opening::default()
                };
                self.desk.offer(
                    &news,
                    "Open it in My game",
                    Command::OpenProgram(opening.into()),
                );
            }
            if files.names().next().is_none() {
                return opened;
            }
            problems.extend(opened.err());
        }
        let sheet = class_sheet(&files, self.screen == Screen::Class)?;
        let files = files.filtered(|file| sheet.as_ref().is_none_or(|(name, _)| name != file));
        let sheet = sheet.map(|(file, text)| (path::name(&file).to_owned(), text));
        let roll = Roll::of(files.clone());
        if let Some((name, text)) = sheet.as_ref().filter(|_| roll.arrivals.is_empty()) {
            self.show(Screen::Class);
            problems.extend(
                self.classes
                    .take_list(&mut self.desk, name, text)
                    .map_err(about(name))
                    .err(),
            );
        } else if self.is_for_a_class(&files, &roll) || sheet.is_some() {
            self.classes
                .take_download(roll, sheet, self.screen == Screen::Class);
            self.show(Screen::Class);
        } else {
            problems.extend(self.open_own_files(&files.loaded(), &roll, home));
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(problems.join("\n"))
        }
    }

    fn is_for_a_class(&self, files: &Bundle, roll: &Roll) -> bool {
        match (self.screen, &roll.arrivals[..]) {
            (Screen::Class, [only]) => !only.pieces().is_empty() && !Parcel::holds_a_class(files),
            (_, [] | [_]) => false,
            (Screen::Game, _) => roll.is_a_download() || files.main_programs().is_empty(),
            (Screen::Class, _) => true,
            _ if is_one_game(files, roll) => false,
            (Screen::Feel, _) => !are_tables(files),
            _ => true,
        }
    }

    /// Gives what is wrong with them.
    fn open_own_files(&mut self, files: &Bundle, roll: &Roll, home: Option<String>) -> Vec<String> {
        let chosen = match &roll.arrivals[..] {
            _ if are_tables(files) => None,
            [only] => {
                let first = |form| only.pieces().iter().find(|piece| piece.form == form);
                let piece = [Form::Program, Form::Work, Form::Table]
                    .into_iter()
                    .find_map(first);
                piece.map(|piece| (piece.path.as_str(), piece.form))
            }
            [] => None,
            _ => files
                .main_programs()
                .first()
                .map(|&game| (game, Form::Program)),
        };
        if let Some((file, form)) = chosen {
            return Vec::from_iter(
                self.open_piece(files, file, form, home)
                    .map_err(about(file))
                    .err(),
            );
        }
        let lost = files
            .left_out
            .iter()
            .map(|lost| about(&lost.path)(lost.reason.clone()));
        lost.chain(self.open_loose_files(files, &Vec::from_iter(files.names())))
            .collect()
    }

    /// Tables, or files in which no work was recognised. Gives what is wrong with them.
    fn open_loose_files(&mut self, files: &Bundle, paths: &[&str]) -> Vec<String> {
        if let (Some(folder), [], []) = (files.paths().next(), paths, &files.left_out[..]) {
            return vec![about(folder)("It is empty. Is it the right folder?".into())];
        }
        let is_text = |file: &str| {
            [".csv", ".tsv", ".txt", ".md"]
                .iter()
                .any(|ending| path::ends_with(file, ending))
        };
        let mut problems = Vec::new();
        for file in paths {
            let opened = if is_text(file) {
                self.open_piece(files, file, Form::Table, None)
            } else {
                Err(WHAT_OPENS.into())
            };
            problems.extend(opened.map_err(about(file)).err());
        }
        problems
    }

    fn open_piece(
        &mut self,
        files: &Bundle,
        file: &str,
        form: Form,
        home: Option<String>,
    ) -> Result<(), String> {
        let name = path::name(file);
        let text = text(files, file)?;
        match form {
            Form::Work => {
                let parcel = Parcel::read(files, file)?;
                let (is_own, name) = (self.desk.work.is_own(&parcel), parcel.basics.name.clone());
                self.arrived = Some((parcel, source_of(file).into()));
                match is_own {
                    Some(is_own) => self.open_parcel(is_own),
                    None => self.desk.dialog = Some(Dialog::Whose(name)),
                }
            }
            Form::Program => self.open_python(
                name,
                text,
                Opening {
                    bundle: files.clone(),
                    main: Some(file.into()),
                    home,
                    ..Opening::default()
                },
            )?,
            _ => self.open_sheet(name, text, files.files().count() == 1)?,
        }
        Ok(())
    }

    /// Adds all of the work file that has arrived. The user's own opens where it was left.
    pub(crate) fn open_parcel(&mut self, is_own: bool) {
        self.desk.dialog = None;
        let Some((parcel, source)) = self.arrived.take() else {
            return;
        };
        let place = parcel.basics.place.clone();
        let only = (parcel.things.len() == 1 && parcel.basics == Basics::at(place.screen))
            .then(|| parcel.things[0].kind());
        let added = self.desk.work.add_parcel(parcel, is_own, &source);
        self.desk.put_away(ThingKind::Moment);
        added
            .shown
            .values()
            .for_each(|&id| self.desk.put_on_screen(id));
        match only.and_then(|kind| added.shown.get(&kind)) {
            Some(&id) => self.open_thing(id),
            None if is_own => self.go_to_place(&place),
            None => self.enter(Screen::Work),
        }
        let news = match added.count {
            0 => "It is all in My work.".into(),
            count => format!("Added {} to My work.", counted(count, "thing")),
        };
        match self.screen {
            Screen::Work => self.desk.tell(&news),
            _ => self
                .desk
                .offer(&news, "See My work", Command::Show(Screen::Work)),
        }
    }

    /// A program is played as itself. Only numbers and a level with no game round them, or a level
    /// that is wanted for the Level screen, go into the course's game, and only if all of it was read.
    fn open_python(&mut self, name: &str, source: &str, opening: Opening) -> Result<(), String> {
        let is_game = self.run().is_edited()
            || ["def update", "def draw", "def on_", "pgzrun"]
                .iter()
                .any(|sign| source.contains(sign));
        let read = PupilFile::read(source).and_then(PupilFile::relevant);
        let read = if is_game { read.ok() } else { Some(read?) };
        let is_for_level = !is_game || self.screen == Screen::Level;
        let Some(file) = read.filter(|_| is_for_level) else {
            return self.open_program(opening);
        };
        if !reading::is_guess(&file) && (!is_game || file.rows.is_some()) {
            let id = self.add_thing(level_in(name, &file))?;
            self.desk.read_from.insert(id, (name.into(), file));
            self.open_thing(id);
            return Ok(());
        }
        let lost = file.problems.iter().find(|problem| problem.lost.is_some());
        let cause = lost.map(ToString::to_string).or(file.about_unnamed());
        let message = format!(
            "platlab cannot take a level from {name}. {}",
            cause.as_deref().unwrap_or("It has no LEVEL.")
        );
        if self.screen == Screen::Level {
            let open = Command::OpenProgram(Box::new(opening));
            self.desk
                .offer_for_problem(&message, "Open it in My game", open);
        } else {
            self.open_program(opening)?;
            self.desk.say(Tone::Problem, &message);
        }
        Ok(())
    }

    /// One table joins the list. Several are a class's, and go on the feel map.
    fn open_sheet(&mut self, file: &str, text: &str, is_alone: bool) -> Result<(), String> {
        let sheet = sheet::read(text)?;
        match &sheet.tables[..] {
            [table] if is_alone && self.feel.class.is_empty() => {
                let id =
                    self.add_thing(Thing::new(path::stem(file), Content::Table(table.clone())))?;
                self.open_thing(id);
            }
            _ => {
                self.feel.open_tables(file, sheet.tables);
                self.reach(Screen::Feel);
            }
        }
        if sheet.notes.is_empty() {
            Ok(())
        } else {
            Err(sheet.notes.join("\n"))
        }
    }

    /// A file of numbers was saved again. Only what changed in it is taken, so flags, sliders and drawing keep their say.
    fn open_again(&mut self, name: &str, folder: &Bundle) -> Result<(), String> {
        let is_from_it = |(kind, id): (&ThingKind, _)| {
            let (source, earlier) = self.desk.read_from.get(id)?;
            (source == name).then(|| (*kind, *id, earlier.clone()))
        };
        let Some((kind, id, earlier)) = self.desk.open.iter().find_map(is_from_it) else {
            return Ok(());
        };
        let file = PupilFile::read(text(folder, name)?)?.relevant()?;
        let news = file.changes_since(&earlier);
        let keeper = self.desk.table().keeper().cloned();
        let take = |content: &mut Content| match content {
            Content::Level(level) => {
                *level = OwnLevel::of(&news.applied_over(&level.setup(keeper.as_ref())))
            }
            Content::Moment(moment) => {
                moment.changes =
                    Changes::between(&moment.usual_setup(), &news.applied_over(&moment.setup()))
            }
            _ => {}
        };
        match self.desk.work.status(id) {
            // The file holds all of this, so there is nothing to keep yet.
            Some(Standing::Guest) => self.desk.work.amend(id, |thing| take(&mut thing.content)),
            _ => self
                .desk
                .edit(kind, &format!("reading {name} again"), Gesture::Click, take)?,
        }
        let problems: Vec<_> = file.problems.iter().map(ToString::to_string).collect();
        self.desk.read_from.insert(id, (name.into(), file));
        if self.screen == Screen::Play && kind == ThingKind::Moment {
            self.follow_work();
            self.desk.viewer.restart();
        }
        // The Level screen lists the problems itself.
        match problems.is_empty() || self.screen == Screen::Level {
            true => Ok(()),
            false => Err(problems.join("\n")),
        }
    }

    pub(crate) fn open_link_text(&mut self, text: &str) -> Result<(), String> {
        self.desk.dialog = None;
        self.open_link(Link::parse(text, &self.desk.catalogue)?, false)
    }

    /// Text pasted onto the window: a link, a class list, a feel table or Python.
    pub(crate) fn open_pasted(&mut self, text: &str) -> Result<(), String> {
        if text.trim().is_empty() {
            Err("There is nothing to paste. Copy something first.".into())
        } else if link::is_link(text) {
            self.open_link_text(text)
        } else if self.screen == Screen::Class && !text.contains('=') && !sheet::is_table(text) {
            self.desk.dialog = Some(Dialog::ClassList(text.into()));
            Ok(())
        } else if course::learn::sheet::is_examples(text) {
            self.pool(&[("pasted table", text.as_bytes())], Vec::new())
        } else if self.screen == Screen::Feel && !text.contains('=') || sheet::is_table(text) {
            self.open_sheet("pasted table", text, true)
        } else {
            let own = self
                .editor()
                .and_then(|editor| editor.id)
                .filter(|&id| self.desk.work.is_in_list(id));
            self.open_python("pasted text", text, Opening::of_text("pasted.py", text))?;
            if let Some(own) = own.filter(|&own| Some(own) != self.desk.id_of(ThingKind::Game)) {
                self.desk.offer(
                    "The pasted code is a game of its own. Yours is in My work.",
                    "Back to mine",
                    Command::OpenThing(own),
                );
            }
            Ok(())
        }
    }
}

/// One program, and nothing beside it that could be marked.
fn is_one_game(files: &Bundle, roll: &Roll) -> bool {
    let with_work = roll.arrivals.iter().filter(|it| !it.pieces().is_empty());
    !roll.is_a_download() && with_work.count() == 1 && !files.main_programs().is_empty()
}

fn are_tables(files: &Bundle) -> bool {
    files
        .names()
        .all(|file| Form::of(files, file) == Form::Table)
}

/// The path and text of a service's sheet of grades. On the Class screen, any other sheet by itself is a class list.
fn class_sheet(files: &Bundle, is_on_class: bool) -> Result<Option<(String, String)>, String> {
    let is_alone = is_on_class && files.paths().count() == 1;
    let is_sheet = |file: &&str| {
        let is_text = [".csv", ".tsv", ".txt"]
            .iter()
            .any(|ending| path::ends_with(file, ending));
        is_text && file.matches('/').count() < 2 && !Form::of(files, file).is_readable()
    };
    for file in files.names().filter(is_sheet) {
        match text(files, file) {
            Ok(text) if is_alone || ServiceSheet::read(text).is_some() => {
                return Ok(Some((file.into(), text.into())));
            }
            Err(cause) if is_alone => return Err(about(file)(cause)),
            _ => {}
        }
    }
    Ok(None)
}

/// What the user would call a work file: its zip, or else the file itself.
fn source_of(file: &str) -> &str {
    path::name(
        Some(path::parent(file))
            .filter(|folder| path::is_zip(folder))
            .unwrap_or(file),
    )
}

pub(crate) fn level_in(name: &str, file: &PupilFile) -> Thing {
    let level = OwnLevel::of(&file.applied_to(&OwnLevel::default().setup(None)));
    Thing::new(path::stem(name), Content::Level(level))
}
