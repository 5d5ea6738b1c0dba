//! Following a program's files on disk, and saving them.

use std::rc::Rc;

use super::command::Keep;
use crate::Outgoing;
use crate::Workbench;
use crate::desk::Desk;
use crate::desk::Gesture;
use crate::desk::shelf::Kit;
use crate::work::{OwnCode, OwnFile};
use base::diff::combined;
use base::text;
use bundle::path;
use inspect::debugger::Sources;
use python::NoFolder;

impl Workbench {
    /// Watches the program's files, and takes in what has happened to them meanwhile.
    pub(super) fn find_files(&mut self, desk: &mut Desk) {
        self.take_in_disk(desk);
        let paths = self.program(desk).into_iter().flat_map(|program| {
            program
                .files
                .keys()
                .filter_map(|name| program.path_of(name))
        });
        desk.host.watch_files(paths.collect());
    }

    pub(super) fn read_files_again(&mut self, desk: &mut Desk) {
        self.finish_typing(desk);
        let before = self.program(desk).map(OwnCode::sources);
        self.find_files(desk);
        if self.program(desk).map(OwnCode::sources) != before {
            self.follow_work(desk);
            desk.viewer.playback.end_gesture();
            desk.tell("The file was saved again, so platlab has played your keys on the new code.");
            desk.save_soon();
        }
    }

    /// A file that has changed only on disk is taken. One that has changed here too is asked about.
    fn take_in_disk(&mut self, desk: &mut Desk) {
        let Some(old) = self.program(desk).cloned() else {
            return;
        };
        let Some(folder) = old
            .path_of(&old.main)
            .and_then(|path| desk.host.read_program(&path))
        else {
            return;
        };
        let Ok(on_disk) = Sources::gathered(&old.main, &folder) else {
            return;
        };
        let kit = desk.shelf.kits.entry(old.id).or_insert_with(|| Kit {
            opened: folder.clone(),
            opened_home: old.home.clone(),
            main: old.main.clone(),
            folder: Rc::new(NoFolder),
            on_disk: Default::default(),
        });
        let whole = old
            .home
            .as_ref()
            .and_then(|home| desk.host.open_folder(home));
        kit.folder = whole.unwrap_or_else(|| Rc::new(folder));
        self.clash = None;
        let mut program = old.clone();
        for (name, theirs) in on_disk.files {
            let file = program
                .files
                .entry(name.clone())
                .or_insert_with(|| OwnFile::new(&theirs, &theirs));
            let known = kit
                .on_disk
                .entry(name.clone())
                .or_insert_with(|| file.saved().into());
            if *known != theirs && *known != file.text && file.text != theirs {
                self.clash.get_or_insert((name, theirs));
                continue;
            }
            *file = OwnFile::new(
                if *known == file.text {
                    &theirs
                } else {
                    &file.text
                },
                &theirs,
            );
            *known = theirs;
        }
        if program.check().is_ok() {
            self.take_from_disk(desk, program);
        }
    }

    /// New text is a step that can be undone. Only learning what is on disk is not.
    fn take_from_disk(&mut self, desk: &mut Desk, program: OwnCode) {
        let is_new_text = self.program(desk).map(OwnCode::sources) != Some(program.sources());
        let is_saved = program.files.values().all(|file| file.saved.is_none());
        let mut document = desk.document().clone();
        document.program = Some(program.clone());
        if is_new_text {
            let step = crate::work::UndoStep::new("reading the file again", &desk.place);
            desk.work.history_mut().change(step, document, false);
        } else {
            desk.work.history_mut().amend(document);
        }
        // The file holds all of this, so the visit has nothing of its own to lose.
        let opened = desk
            .work
            .visit
            .as_mut()
            .and_then(|visit| visit.opened.as_mut())
            .filter(|_| is_saved && program.home.is_some());
        opened
            .into_iter()
            .for_each(|opened| opened.program = Some(program.clone()));
    }

    /// The files whose text is not what was last read or saved.
    pub(super) fn unsaved_files(&self, desk: &Desk) -> Vec<String> {
        let Some(program) = self.program(desk) else {
            return Vec::new();
        };
        let kit = desk.shelf.kits.get(&program.id);
        let is_unsaved = |name: &String, file: &OwnFile| {
            file.text
                != kit
                    .and_then(|kit| kit.on_disk.get(name))
                    .map_or(file.saved(), String::as_str)
        };
        program
            .files
            .iter()
            .filter(|(name, file)| is_unsaved(name, file))
            .map(|(name, _)| name.clone())
            .collect()
    }

    pub(crate) fn save_program(&mut self, desk: &mut Desk) -> Result<(), String> {
        self.read_files_again(desk);
        let Some(mut program) = self.program(desk).cloned() else {
            return Ok(());
        };
        if let Some((name, _)) = &self.clash {
            return Err(format!(
                "Not saved: {name} has changed on disk too. Choose which one to keep first."
            ));
        }
        let mut names = self.unsaved_files(desk);
        if program.home.is_none() {
            return self.save_copy(desk, &program);
        }
        for name in &names {
            let path = program.path_of(name).unwrap_or_default();
            let kit = desk.shelf.kits.get_mut(&program.id);
            let old = desk
                .host
                .read_program(&path)
                .and_then(|files| files.get(path::name(name)).cloned());
            let known = kit
                .as_ref()
                .and_then(|kit| kit.on_disk.get(name))
                .map_or(program.files[name].saved(), String::as_str);
            if old.as_ref().is_some_and(|old| {
                text::text_of(old).map(text::plain_newlines).as_deref() != Ok(known)
            }) {
                return Err(format!(
                    "Not saved: {name} on disk is not the file that platlab read. Use \"Copy code\", or open it again."
                ));
            }
            let text = program.text(name).to_owned();
            desk.host.write_file(
                &path,
                &in_the_style_of(old.as_deref().unwrap_or_default(), &text),
            )?;
            program
                .files
                .insert(name.clone(), OwnFile::new(&text, &text));
            kit.into_iter()
                .for_each(|kit| _ = kit.on_disk.insert(name.clone(), text.clone()));
            self.take_from_disk(desk, program.clone());
        }
        self.find_sliders(desk);
        desk.viewer.playback.end_gesture();
        match names.pop() {
            Some(last) if names.is_empty() => desk.tell(&format!("Saved {last}")),
            Some(last) => desk.tell(&format!("Saved {} and {last}", names.join(", "))),
            None => desk.tell("Your file already has all of this."),
        }
        Ok(())
    }

    /// With no file to write to, the user chooses a place. A program of several files gets a folder.
    fn save_copy(&mut self, desk: &mut Desk, program: &OwnCode) -> Result<(), String> {
        let mut files: Vec<_> = program
            .files
            .iter()
            .map(|(name, file)| (name.clone(), file.text.clone().into_bytes()))
            .collect();
        files.extend_from_slice(program.images());
        let outgoing = match files.len() {
            1 => Outgoing::File(program.main.clone(), files.remove(0).1),
            _ => Outgoing::Folder(path::stem(&program.main).into(), files),
        };
        desk.deliver(outgoing, true)
    }

    pub(super) fn both_sides(&self, desk: &Desk) -> Option<String> {
        let (name, theirs) = self.clash.as_ref()?;
        let program = self.program(desk)?;
        combined(
            desk.shelf.kits.get(&program.id)?.on_disk.get(name)?,
            program.text(name),
            theirs,
        )
    }

    pub(crate) fn settle(&mut self, desk: &mut Desk, keep: Keep) -> Result<(), String> {
        let both = self.both_sides(desk);
        let Some(((name, theirs), program)) = self.clash.take().zip(self.program(desk)) else {
            return Ok(());
        };
        let text = match (keep, both) {
            (Keep::Theirs, _) => theirs.clone(),
            (Keep::Both, Some(both)) => both,
            _ => program.text(&name).to_owned(),
        };
        let id = program.id;
        let file = OwnFile::new(&text, &theirs);
        desk.shelf
            .kits
            .get_mut(&id)
            .into_iter()
            .for_each(|kit| _ = kit.on_disk.insert(name.clone(), theirs.clone()));
        self.edit_program(
            desk,
            "choosing between two texts",
            Gesture::Click,
            |program| _ = program.files.insert(name, file),
        )?;
        self.read_files_again(desk);
        Ok(())
    }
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
