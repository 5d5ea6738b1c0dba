//! Finding the program among a pupil's files.

use python::tokens;
use std::cmp::Reverse;

use super::path;
use super::store::Bundle;

const GAME_SIGNS: [&str; 4] = ["def update", "def draw", "pgzrun", "Actor("];

impl Bundle {
    pub fn programs(&self) -> impl Iterator<Item = &str> {
        let paths = self.files().map(|(path, _)| path);
        paths.filter(|path| path::is_program(path))
    }

    /// The programs that no other one imports, the likeliest to be the game first.
    pub fn main_programs(&self) -> Vec<&str> {
        let imported: Vec<String> = self
            .programs()
            .flat_map(|path| self.imports(path))
            .collect();
        let is_part = |path: &str| {
            let stem = path::stem(path);
            let module = path::joined(path::parent(path), stem);
            let is_within = |package: &String| path::inside(package, &module).is_some();
            ["pgzhelper", "__init__"].contains(&stem)
                || imported.contains(&module)
                || imported.iter().any(is_within)
        };
        let mut programs: Vec<_> = self.programs().filter(|path| !is_part(path)).collect();
        if programs.is_empty() {
            programs = self.programs().collect();
        }
        programs.sort_by_cached_key(|path| {
            let (source, is_game) = (self.lossy_text(path), self.is_game(path));
            let has_usual_name = path::stem(path).eq_ignore_ascii_case("platformer");
            let depth = path.matches('/').count();
            (!is_game, !has_usual_name, depth, Reverse(source.len()))
        });
        programs
    }

    pub fn is_game(&self, program: &str) -> bool {
        let source = self.lossy_text(program);
        GAME_SIGNS.iter().any(|sign| source.contains(sign))
    }

    /// Whether it can be played by itself: it starts Pygame Zero, or has a window and draws in it.
    pub fn is_whole_game(&self, program: &str) -> bool {
        let source = self.lossy_text(program);
        let has = |start| source.lines().any(|line| line.starts_with(start));
        has("pgzrun.go(") || has("WIDTH") && has("def draw()")
    }

    /// The folder that a program sees.
    pub fn beside(&self, program: &str) -> Self {
        self.within(path::parent(program))
    }

    fn lossy_text(&self, path: &str) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.get(path).map_or(&[], |bytes| &bytes[..]))
    }

    /// The paths, without `.py`, of the modules and packages that a file names in its imports.
    fn imports(&self, program: &str) -> Vec<String> {
        let source = self.lossy_text(program);
        tokens::imports(&source)
            .into_iter()
            .filter(|import| import.is_top)
            .map(|import| import.name)
            .filter(|module| *module != path::stem(program))
            .map(|module| path::joined(path::parent(program), module))
            .collect()
    }
}
