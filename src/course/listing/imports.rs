//! The names that a file takes from other files of the pupil's, which reading it alone cannot know.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

/// Modules that set none of a game's numbers.
const LIBRARIES: [&str; 12] = [
    "pgzhelper",
    "pgzrun",
    "pgzero",
    "pygame",
    "random",
    "math",
    "time",
    "sys",
    "os",
    "itertools",
    "collections",
    "typing",
];

pub struct Import {
    /// `*` for all that the module has.
    pub name: String,
    pub module: String,
    pub at: usize,
}

pub fn of(body: &[Stmt]) -> Vec<Import> {
    let mut imports = Vec::new();
    for import in body.iter().filter_map(Stmt::as_import_from_stmt) {
        let module = import.module.as_ref().map_or("", |module| module.as_str());
        if LIBRARIES.contains(&module.split('.').next().unwrap_or_default()) {
            continue;
        }
        imports.extend(import.names.iter().map(|alias| Import {
            name: alias.asname.as_ref().unwrap_or(&alias.name).to_string(),
            module: module.to_owned(),
            at: import.start().to_usize(),
        }));
    }
    imports
}
