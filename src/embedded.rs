//! The files that are built into the program.

use include_dir::{Dir, DirEntry, include_dir};

static FOLDERS: [(&str, Dir); 4] = [
    ("stages", include_dir!("$CARGO_MANIFEST_DIR/stages")),
    (
        "assets/examples",
        include_dir!("$CARGO_MANIFEST_DIR/assets/examples"),
    ),
    (
        "assets/fonts",
        include_dir!("$CARGO_MANIFEST_DIR/assets/fonts"),
    ),
    (
        "assets/sprites",
        include_dir!("$CARGO_MANIFEST_DIR/assets/sprites"),
    ),
];

/// Passes them to the other crates. Call it before anything else.
pub fn provide() {
    base::built_in::provide(
        FOLDERS
            .iter()
            .flat_map(|(name, folder)| files(name, folder)),
    );
}

fn files(top: &str, folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let of_entry = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files(top, inner),
        DirEntry::File(file) => vec![(format!("{top}/{}", file.path().display()), file.contents())],
    };
    folder.entries().iter().flat_map(of_entry).collect()
}
