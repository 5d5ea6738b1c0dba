//! Adding, renaming and deleting a game's files.

use base::prose::counted;
use base::text;
use bundle::{Bundle, path};
use course::art::Sprite;
use course::listing::export;
use course::sim::Setup;

use super::media;
use crate::Workbench;
use crate::desk::{Desk, Gesture};
use crate::work::GameFolder;

const NEW_FILE: &str =
    "# To use this file, put this at the top of your game:\n# from NAME import *\n";

#[derive(Clone, Debug, PartialEq)]
pub enum FolderCommand {
    Show(bool),
    Pick(Option<String>),
    /// In the editor.
    Edit(String),
    NewFile,
    AddArt(Sprite),
    /// A path, and the name that was typed for it.
    Rename(String, String),
    Delete(String),
    Copy(String),
}

/// Another file with this name in its folder, whatever its ending. Pygame Zero could not tell them apart.
fn namesake<'a>(game: &'a GameFolder, file: &str) -> Option<&'a str> {
    let is_same = |other: &&str| {
        let name = |file| {
            (
                path::parent(file),
                path::stem(file).to_lowercase(),
                path::is_program(file),
            )
        };
        name(other) == name(file)
    };
    game.paths().find(is_same)
}

fn add_code(game: &mut GameFolder, name: &str, text: String) {
    game.put_file(name, None);
    game.saved.entry(name.into()).or_default();
    game.code.insert(name.into(), text);
}

impl Workbench {
    pub(super) fn change_folder(
        &mut self,
        desk: &mut Desk,
        command: FolderCommand,
    ) -> Result<(), String> {
        let Some(game) = self.program(desk).filter(|_| !self.is_challenge()).cloned() else {
            return Ok(());
        };
        match command {
            FolderCommand::Show(shown) => {
                (self.shows_folder, self.picked, desk.layout.code) = (shown, None, true)
            }
            FolderCommand::Pick(file) => self.picked = file,
            // The same click may have ended the typing of its new name.
            FolderCommand::Edit(file) => {
                self.edit_file(desk, &game, &self.picked.clone().unwrap_or(file))?
            }
            FolderCommand::NewFile => {
                let mut names = (1..).map(|number| format!("part{number}.py"));
                let name = names
                    .find(|name| namesake(&game, name).is_none())
                    .unwrap_or_default();
                let text = NEW_FILE.replace("NAME", path::stem(&name));
                self.edit_program(desk, &format!("adding {name}"), Gesture::Click, |game| {
                    add_code(game, &name, text)
                })?;
                (self.shows_folder, self.picked) = (true, Some(name));
            }
            FolderCommand::AddArt(sprite) => self.add_media(
                desk,
                &Bundle::from_iter([export::picture(sprite, &Setup::default())]),
            )?,
            FolderCommand::Rename(file, typed) => self.rename(desk, &game, &file, &typed)?,
            FolderCommand::Delete(file) if file == game.main => {
                return Err("That is the game itself. Delete a whole game in My work.".into());
            }
            FolderCommand::Delete(file) => {
                self.picked = None;
                self.edit_program(desk, &format!("deleting {file}"), Gesture::Click, |game| {
                    game.put_file(&file, None)
                })?;
                let kept = if game.home.is_some() {
                    " The file on your computer stays."
                } else {
                    ""
                };
                desk.offer_undo(&format!("{file} is deleted.{kept}"));
            }
            FolderCommand::Copy(line) => desk.copy("The line", line),
        }
        Ok(())
    }

    fn edit_file(&mut self, desk: &mut Desk, game: &GameFolder, file: &str) -> Result<(), String> {
        if let Some(bytes) = game.files.get(file).and_then(|&id| desk.work.files.get(id)) {
            let text = text::plain_newlines(text::text_of(bytes)?);
            self.edit_program(desk, &format!("opening {file}"), Gesture::Click, |game| {
                std::sync::Arc::make_mut(&mut game.files).remove(file);
                game.saved.insert(file.into(), text.clone());
                game.code.insert(file.into(), text);
            })?;
        }
        if self
            .program(desk)
            .is_some_and(|game| game.code.contains_key(file))
        {
            self.show_line(file, 1);
        }
        Ok(())
    }

    /// It keeps its folder and its ending.
    fn rename(
        &mut self,
        desk: &mut Desk,
        game: &GameFolder,
        old: &str,
        typed: &str,
    ) -> Result<(), String> {
        let ending = &path::name(old)[path::stem(old).len()..];
        let stem = media::tidy_name(typed.strip_suffix(ending).unwrap_or(typed));
        let new = path::joined(
            path::parent(old),
            &format!("{stem}{}", ending.to_lowercase()),
        );
        match namesake(game, &new).filter(|other| *other != old) {
            _ if new == old || typed.trim().is_empty() => return Ok(()),
            Some(other) => return Err(format!("{other} is there already. Choose another name.")),
            None if old == game.main && game.home.is_some() => {
                return Err(
                    "Rename this one in its folder on your computer, and open it again.".into(),
                );
            }
            None => {}
        }
        self.edit_program(desk, &format!("renaming {old}"), Gesture::Click, |own| {
            own.put_file(old, None);
            match game.code.get(old) {
                Some(text) => add_code(own, &new, text.clone()),
                None => own.put_file(&new, game.files.get(old).copied()),
            }
            if own.main == old {
                own.main = new.clone();
            }
        })?;
        let is_used = game
            .code
            .iter()
            .any(|(name, text)| name != old && text.contains(path::stem(old)))
            && old != game.main;
        desk.offer_undo(&format!(
            "It is {new} now.{}",
            if is_used {
                " Change its name in your code too."
            } else {
                ""
            }
        ));
        self.picked = Some(new);
        Ok(())
    }

    /// One with the name of a file that is there takes its place, as a picture that has been drawn again should.
    pub(crate) fn add_media(&mut self, desk: &mut Desk, files: &Bundle) -> Result<(), String> {
        let mut problems = Vec::from_iter(
            files
                .left_out
                .iter()
                .map(|lost| format!("{}: {}", path::name(&lost.path), lost.reason)),
        );
        let mut added: Vec<(String, _)> = Vec::new();
        for (file, bytes) in files.files() {
            match media::placed(file, bytes) {
                Ok((name, _))
                    if added.iter().any(|(other, _)| {
                        (path::parent(other), path::stem(other))
                            == (path::parent(&name), path::stem(&name))
                    }) =>
                {
                    problems.push(format!(
                        "{}: It would have the name of another of these. Rename it first.",
                        path::name(file)
                    ))
                }
                Ok((name, bytes)) => added.push((name, desk.work.files.add(bytes))),
                Err(cause) => problems.push(format!("{}: {cause}", path::name(file))),
            }
        }
        let mut replaced = 0;
        self.edit_program(desk, "adding files", Gesture::Click, |game| {
            for (name, id) in Vec::from_iter(
                added
                    .iter()
                    .filter(|(name, id)| game.files.get(name) != Some(id)),
            ) {
                if let Some(old) = namesake(game, name).map(String::from) {
                    game.put_file(&old, None);
                    replaced += 1;
                }
                game.put_file(name, Some(*id));
            }
        })?;
        match &added[..] {
            [] => {}
            [(name, _)] if replaced == 0 => desk.offer_undo(&format!("Added {name}.")),
            [(name, _)] => desk.offer_undo(&format!("This is the new {name}.")),
            _ if replaced == 0 => {
                desk.offer_undo(&format!("Added {}.", counted(added.len(), "file")))
            }
            _ => desk.offer_undo(&format!(
                "Added {}, {replaced} in place of older ones.",
                counted(added.len(), "file")
            )),
        }
        if !added.is_empty() {
            (self.shows_folder, desk.layout.code) = (true, true);
            self.picked = added
                .pop()
                .filter(|_| added.is_empty())
                .map(|(name, _)| name);
        }
        problems
            .is_empty()
            .then_some(())
            .ok_or_else(|| problems.join("\n"))
    }
}
