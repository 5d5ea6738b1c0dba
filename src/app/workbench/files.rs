//! Following a program's files on disk, and saving them.

use base::diff::combined;
use base::text;
use bundle::{Bundle, path};
use course::listing::export;
use inspect::debugger::Sources;
use inspect::sources::HELPER;
use python::tokens;

use super::command::Keep;
use crate::desk::{Desk, Gesture};
use crate::work::{Content, GameFolder, Id, ThingKind};
use crate::{Outgoing, Workbench};

impl Workbench {
    /// Watches the program's files, and takes in what has happened to them meanwhile.
    pub(super) fn find_files(&mut self, desk: &mut Desk) {
        self.take_in_disk(desk);
        let games = self.program(desk).into_iter();
        let paths = games.flat_map(|game| game.code.keys().filter_map(|name| game.path_of(name)));
        desk.host.watch_files(paths.collect());
    }

    pub(super) fn read_files_again(&mut self, desk: &mut Desk) {
        self.finish_typing(desk);
        let before = self.program(desk).map(GameFolder::sources);
        self.find_files(desk);
        if self.program(desk).map(GameFolder::sources) != before {
            self.follow_work(desk);
            desk.viewer.playback.end_gesture();
            desk.tell("The file was saved again, so platlab has played your keys on the new code.");
        }
    }

    /// A file that has changed only on disk is taken. One that has changed here too is asked about.
    fn take_in_disk(&mut self, desk: &mut Desk) {
        let Some(mut game) = self.program(desk).cloned() else {
            return;
        };
        let folder = game
            .path_of(&game.main)
            .and_then(|path| desk.host.read_program(&path));
        let found =
            folder.and_then(|folder| Some((Sources::gathered(&game.main, &folder).ok()?, folder)));
        let Some((on_disk, folder)) = found else {
            return;
        };
        self.clash = None;
        // Such as a homework, which nothing imports.
        let others = game
            .code
            .keys()
            .filter(|name| !on_disk.files.contains_key(*name))
            .filter_map(|name| {
                let files = desk.host.read_program(&game.path_of(name)?)?;
                Some((
                    name.clone(),
                    text::plain_newlines(text::text_of(files.get(path::name(name))?).ok()?),
                ))
            });
        let others = Vec::from_iter(others);
        for (name, theirs) in on_disk.files.into_iter().chain(others) {
            if game.changed_here.contains(&name) && !game.code.contains_key(&name) {
                continue;
            }
            let is_edited = game.text(&name) != game.saved_text(&name);
            if is_edited && ![game.text(&name), game.saved_text(&name)].contains(&theirs.as_str()) {
                self.clash.get_or_insert((name, theirs));
                continue;
            }
            if !is_edited {
                game.code.insert(name.clone(), theirs.clone());
            }
            game.saved.insert(name, theirs);
        }
        game.take_files(&folder, |bytes| desk.work.files.add(bytes.clone()));
        if game.check().is_err() {
            return;
        }
        self.on_disk = game
            .home
            .as_ref()
            .and_then(|home| desk.host.open_folder(home));
        let seen = self.seen(desk, &game);
        if let Some(((folder, _), seen)) = self.folder.as_mut().zip(seen) {
            *folder = seen;
        }
        // New text is a step that can be undone. Only learning what is on disk is not.
        desk.amend_game(|own| (own.saved, own.files) = (game.saved, game.files));
        let taken = desk.edit(
            ThingKind::Game,
            "reading the file again",
            Gesture::Click,
            |content| {
                if let Content::Game(own) = content {
                    own.code = game.code;
                }
            },
        );
        desk.report(taken);
    }

    pub(crate) fn save_program(&mut self, desk: &mut Desk) -> Result<(), String> {
        self.read_files_again(desk);
        let Some(game) = self.program(desk).cloned() else {
            return Ok(());
        };
        if let Some((name, _)) = &self.clash {
            return Err(format!(
                "Not saved: {name} has changed on disk too. Choose which one to keep first."
            ));
        }
        // Its folder may have gone since, as a memory stick does.
        let at_home = game
            .path_of(&game.main)
            .and_then(|path| desk.host.read_program(&path));
        if at_home.is_none_or(|files| files.get(&game.main).is_none()) {
            return self.save_copy(desk, &game);
        }
        let mut names: Vec<_> = game.unsaved_files().cloned().collect();
        for name in &names {
            let path = game.path_of(name).unwrap_or_default();
            let old = desk
                .host
                .read_program(&path)
                .and_then(|files| files.get(path::name(name)).cloned());
            let is_known = |old| {
                text::text_of(old).map(text::plain_newlines).as_deref() == Ok(game.saved_text(name))
            };
            if !old.as_deref().is_none_or(is_known) {
                return Err(format!(
                    "Not saved: {name} on disk is not the file that platlab read. Use \"Copy code\", or open it again."
                ));
            }
            let text = game.text(name);
            desk.host.write_file(
                &path,
                &in_the_style_of(old.as_deref().unwrap_or_default(), text),
            )?;
            desk.amend_game(|own| _ = own.saved.insert(name.clone(), text.into()));
        }
        names.extend(self.save_new_files(desk, &game)?);
        self.find_sliders(desk);
        desk.viewer.playback.end_gesture();
        match names.pop() {
            Some(last) if names.is_empty() => desk.tell(&format!("Saved {last}")),
            Some(last) => desk.tell(&format!("Saved {} and {last}", names.join(", "))),
            None => desk.tell("Your file already has all of this."),
        }
        Ok(())
    }

    /// Gives their names. Nothing is removed from the disk, and only a file that platlab has a copy of is replaced.
    fn save_new_files(&self, desk: &mut Desk, game: &GameFolder) -> Result<Vec<String>, String> {
        let folder = runnable(game.folder(|id| desk.work.files.get(id)));
        let old = |name: &str| self.on_disk.as_ref().and_then(|folder| folder.read(name));
        let is_new = |name: &str| match game.files.contains_key(name) {
            true => game.changed_here.contains(name),
            false => !game.code.contains_key(name) && old(name).is_none(),
        };
        let mut names = Vec::new();
        for (name, bytes) in folder.files().filter(|(name, _)| is_new(name)) {
            if old(name).is_some_and(|old| game.all_files().all(|id| id != Id::of_bytes(&old))) {
                return Err(format!(
                    "Not saved: another {name} is on disk. Give this one another name."
                ));
            }
            desk.host
                .write_file(&game.path_of(name).unwrap_or_default(), bytes)?;
            desk.amend_game(|own| _ = own.changed_here.remove(name));
            names.push(name.to_owned());
        }
        Ok(names)
    }

    /// With no file to write to, the user chooses a place. A program of several files gets a folder.
    fn save_copy(&mut self, desk: &mut Desk, game: &GameFolder) -> Result<(), String> {
        let folder = runnable(game.folder(|id| desk.work.files.get(id)));
        let mut files = Vec::from_iter(
            folder
                .files()
                .map(|(name, bytes)| (name.to_owned(), bytes.to_vec())),
        );
        let outgoing = match files.len() {
            1 => Outgoing::File(game.main.clone(), files.remove(0).1),
            _ => Outgoing::Folder(path::stem(&game.main).into(), files),
        };
        // The sliders go back to these values from now on.
        if game.home.is_none() && !self.is_challenge() {
            desk.amend_game(|own| own.saved = own.code.clone());
            self.find_sliders(desk);
            self.homeless = self.program_id(desk).map(|id| (id, outgoing.clone()));
        }
        desk.deliver(outgoing, true)
    }

    /// Where a game was first saved is its folder from then on, if platlab can read it there.
    pub(crate) fn take_home(
        &mut self,
        desk: &mut Desk,
        saved: &Outgoing,
        place: &str,
    ) -> Result<(), String> {
        let waiting = self.homeless.take_if(|(_, outgoing)| outgoing == saved);
        let is_on_show = waiting.is_some_and(|(id, _)| Some(id) == self.program_id(desk));
        let Some(old) = desk
            .game()
            .filter(|_| is_on_show)
            .map(|game| game.main.clone())
        else {
            return Ok(());
        };
        let (home, main) = match saved {
            Outgoing::File(..) => place.rsplit_once(['/', '\\']).unwrap_or_default(),
            Outgoing::Folder(..) => (place, old.as_str()),
        };
        let found = desk.host.read_program(&format!("{home}/{main}"));
        if found.is_none_or(|files| !files.has(main)) {
            return Ok(());
        }
        self.edit_program(desk, &format!("naming it {main}"), Gesture::Click, |game| {
            for texts in [&mut game.code, &mut game.saved] {
                let text = texts.remove(&old);
                texts.extend(text.map(|text| (main.to_owned(), text)));
            }
            game.main = main.into();
        })?;
        desk.amend_game(|game| game.home = Some(home.into()));
        if let Some(id) = self.program_id(desk) {
            desk.work.join(id);
        }
        self.find_files(desk);
        Ok(())
    }

    pub(super) fn both_sides(&self, desk: &Desk) -> Option<String> {
        let (name, theirs) = self.clash.as_ref()?;
        let game = self.program(desk)?;
        combined(game.saved_text(name), game.text(name), theirs)
    }

    pub(crate) fn settle(&mut self, desk: &mut Desk, keep: Keep) -> Result<(), String> {
        let both = self.both_sides(desk);
        let Some(((name, theirs), game)) = self.clash.take().zip(self.program(desk)) else {
            return Ok(());
        };
        let text = match (keep, both) {
            (Keep::Theirs, _) => theirs.clone(),
            (Keep::Both, Some(both)) => both,
            _ => game.text(&name).to_owned(),
        };
        desk.amend_game(|own| _ = own.saved.insert(name.clone(), theirs));
        self.edit_program(desk, "choosing between two texts", Gesture::Click, |own| {
            own.set_text(&name, &text)
        })?;
        self.read_files_again(desk);
        Ok(())
    }
}

/// With the sprite helper, if it is imported, since Pygame Zero does not come with it.
fn runnable(mut folder: Bundle) -> Bundle {
    let imports_it = |file| {
        let text = folder
            .get(file)
            .and_then(|bytes| str::from_utf8(bytes).ok());
        text.is_some_and(|text| {
            tokens::imports(text)
                .iter()
                .any(|import| import.name == path::stem(HELPER))
        })
    };
    if !folder.has(HELPER) && folder.programs().any(imports_it) {
        folder.cover_with(Bundle::from_iter([(HELPER, export::HELPER)]));
    }
    folder
}

/// With the line ends and the byte order mark that the file had.
fn in_the_style_of(old: &[u8], text: &str) -> Vec<u8> {
    let mark = if old.starts_with("\u{feff}".as_bytes()) {
        "\u{feff}"
    } else {
        ""
    };
    let has_returns = text::text_of(old).is_ok_and(|old| old.contains("\r\n"));
    format!(
        "{mark}{}",
        text.replace('\n', if has_returns { "\r\n" } else { "\n" })
    )
    .into_bytes()
}
