//! The stages, art and fonts. The root embeds them and passes them in, so editing one rebuilds only the root.

use std::collections::BTreeMap;
use std::sync::OnceLock;

static FILES: OnceLock<BTreeMap<String, &'static [u8]>> = OnceLock::new();

/// Takes each file's path, such as `stages/06-land.toml`, and its bytes. Only the first call counts.
pub fn provide(files: impl IntoIterator<Item = (String, &'static [u8])>) {
    FILES.get_or_init(|| files.into_iter().collect());
}

fn files() -> &'static BTreeMap<String, &'static [u8]> {
    FILES.get().expect("the root provides them as it starts")
}

pub fn find(path: &str) -> Option<&'static [u8]> {
    files().get(path).copied()
}

/// A file that platlab cannot do without.
pub fn bytes(path: &str) -> &'static [u8] {
    find(path).unwrap_or_else(|| panic!("{path} is not built in"))
}

pub fn text(path: &str) -> &'static str {
    str::from_utf8(bytes(path)).unwrap_or_else(|_| panic!("{path} is not text"))
}

/// All that is in a folder, with paths from there.
pub fn under(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    files().iter().filter_map(move |(path, bytes)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, *bytes))
    })
}

/// The names of the files that are directly in a folder, in order.
pub fn names_in(folder: &str) -> impl Iterator<Item = &'static str> {
    under(folder)
        .map(|(name, _)| name)
        .filter(|name| !name.contains('/'))
}
