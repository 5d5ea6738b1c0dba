//! Making a game out of files that were opened.

use bundle::{Bundle, path};
use inspect::debugger::Sources;

use super::Desk;
use crate::work::{Content, GameFolder, Id, Thing, ThingKind};

impl Desk {
    /// `main` is a path in the bundle, and `home` the folder on this computer that its paths start from.
    pub fn game_in(
        &mut self,
        bundle: &Bundle,
        main: &str,
        home: Option<&str>,
    ) -> Result<Thing, String> {
        let folder = bundle.beside(main);
        let mut sources = Sources::gathered(path::name(main), &folder)?;
        sources.files.extend(
            course::stage::folder::checks_in(&folder)
                .map(|(name, file)| (name.to_owned(), file.source)),
        );
        let mut game = GameFolder::of(sources);
        game.check()?;
        game.take_files(&folder, |bytes| self.work.files.add(bytes.clone()));
        let inner = path::parent(main);
        let is_zipped = main.split('/').any(path::is_zip);
        game.home = home.filter(|_| !is_zipped).map(|home| match inner {
            "" => home.to_owned(),
            inner => format!("{home}/{inner}"),
        });
        let name = path::stem(if inner.is_empty() { main } else { inner });
        Ok(Thing::new(name, Content::Game(game)))
    }

    /// A game of the user's own to come. It joins the list at its first change.
    pub fn show_new_game(
        &mut self,
        main: &str,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Id, String> {
        let game = self.game_in(&files.into_iter().collect(), main, None)?;
        let id = self.show_new(game.copy("My game"));
        self.put_on_screen(id);
        Ok(id)
    }

    /// The whole folder of the game on show.
    pub fn game_folder(&self) -> Option<Bundle> {
        Some(self.game()?.folder(|id| self.work.files.get(id)))
    }

    /// Changes it with no step, for what is learnt of its files on disk.
    pub fn amend_game(&mut self, change: impl FnOnce(&mut GameFolder)) {
        if let Some(id) = self.id_of(ThingKind::Game) {
            self.work.amend(id, |thing| {
                if let Content::Game(game) = &mut thing.content {
                    change(game);
                }
            });
        }
    }
}
