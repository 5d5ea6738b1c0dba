//! Imports point one way, and only the top layer touches the outside.

use std::fs;

/// A module may use only those before it.
const LAYERS: [&str; 16] = [
    "words", "page", "python", "sim", "art", "pgzero", "timeline", "listing", "level", "stage",
    "feel", "work", "bundle", "disk", "ui", "cli",
];
const OUTSIDE: [&str; 6] = [
    "egui",
    "eframe",
    "std::fs",
    "std::time",
    "std::env",
    "std::thread",
];

fn breaches(module: &str, source: &str) -> Vec<String> {
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let mut found = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let names = rest
            .strip_prefix('{')
            .map_or(rest.split(',').next(), |list| list.split('}').next());
        for name in names
            .unwrap()
            .split(',')
            .filter_map(|name| name.trim().split(|c: char| !c.is_alphabetic()).next())
        {
            found.extend((rank(name) > rank(module)).then(|| name.to_owned()));
        }
    }
    let banned = |name: &&&str| {
        if name.starts_with("std") {
            rank(module) < rank("disk")
        } else {
            module != "ui"
        }
    };
    found.extend(
        OUTSIDE
            .iter()
            .filter(banned)
            .filter(|name| source.contains(**name))
            .map(|name| name.to_string()),
    );
    found
}

#[test]
fn imports_point_one_way() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
    for file in walkdir::WalkDir::new(root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|ending| ending == "rs")
        })
    {
        let path = file.path().strip_prefix(root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if module != "main" && !path.iter().any(|part| part == "tests") {
            assert!(
                LAYERS.contains(&module),
                "{module} has no place in the layers"
            );
            assert_eq!(
                breaches(module, &fs::read_to_string(file.path()).unwrap()),
                [""; 0],
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn the_check_sees_a_breach() {
    assert_eq!(
        breaches(
            "sim",
            "use crate::{words, ui}; crate::level::x(); std::fs::read"
        ),
        ["ui", "level", "std::fs"]
    );
}
