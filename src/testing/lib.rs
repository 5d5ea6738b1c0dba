//! What the tests of several crates share.
//!
//! A crate whose tests use this one gets the stages, art and fonts from the checkout, as its tests start.

#![expect(
    clippy::disallowed_methods,
    reason = "this is where tests reach the outside"
)]

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// A path from the top of the checkout.
fn path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn bytes(file: &str) -> Vec<u8> {
    fs::read(path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

pub fn text(file: &str) -> String {
    String::from_utf8(bytes(file)).unwrap()
}

/// Every file in or under a folder, with its path from there.
pub fn files_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = path(folder);
    let entries = walkdir::WalkDir::new(&folder).sort_by_file_name();
    let entries = entries.into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|file| {
            let inside = file.path().strip_prefix(&folder).unwrap();
            let name = inside.to_string_lossy().replace('\\', "/");
            (name, fs::read(file.path()).unwrap())
        })
        .collect()
}

/// The size of a long walk. It is the full one only with `PLATLAB_THOROUGH` set, as it is in CI.
pub fn short_or_full<T>(short: T, full: T) -> T {
    match std::env::var_os("PLATLAB_THOROUGH") {
        Some(_) => full,
        None => short,
    }
}

pub fn number_from_env(name: &str) -> Option<usize> {
    Some(std::env::var(name).ok()?.parse().expect("a whole number"))
}

/// Seeded, and leaving no files behind.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

ctor::declarative::ctor! {
    #[ctor(unsafe)]
    fn provide_built_in_files() {
        base::built_in::provide(["stages", "assets"].into_iter().flat_map(|folder| {
            let files = files_in(folder).into_iter();
            files.map(move |(name, bytes)| (format!("{folder}/{name}"), &*bytes.leak()))
        }));
    }
}
