//! Finds files that import each other in a circle. A re-export counts as the file that defines the name.

use std::collections::{BTreeMap, BTreeSet};

/// A module's path from the crate's root.
type Module = Vec<String>;
pub type Sources = BTreeMap<Module, String>;

fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for line in source.lines() {
        let mut rest = line.split("//").next().unwrap().trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(rest.len());
            let length = if rest.starts_with("::") {
                2
            } else {
                word.max(first.len_utf8())
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Reads `a::{b, c::d as e}`, and gives each whole path with the name that it goes by.
fn read_tree(tokens: &[&str], at: &mut usize, mut path: Module, found: &mut Vec<(Module, String)>) {
    let token = |at: usize| tokens.get(at).copied().unwrap_or("}");
    while token(*at) != "{" {
        if token(*at) != "self" || path.is_empty() {
            path.push(token(*at).into());
        }
        *at += 1;
        if token(*at) != "::" {
            let name = if token(*at) == "as" {
                *at += 2;
                token(*at - 1).into()
            } else {
                path.last().unwrap().clone()
            };
            return found.push((path, name));
        }
        *at += 1;
    }
    *at += 1;
    while token(*at) != "}" {
        read_tree(tokens, at, path.clone(), found);
        *at += usize::from(token(*at) == ",");
    }
    *at += 1;
}

#[derive(Default)]
struct File {
    /// What each imported name stands for.
    imports: BTreeMap<String, Module>,
    /// The paths that it uses itself, which leaves out what it only passes on.
    uses: Vec<Module>,
}

fn read(source: &str) -> File {
    let tokens = tokens(source.split("#[cfg(test)]\nmod tests {").next().unwrap());
    let mut file = File::default();
    let mut at = 0;
    while at < tokens.len() {
        let is_use = tokens[at] == "use" && tokens.get(at + 1) != Some(&"<");
        if !is_use && (tokens.get(at + 1) != Some(&"::") || tokens[at] == "{") {
            at += 1;
            continue;
        }
        let is_passed_on = is_use && at > 0 && ["pub", ")"].contains(&tokens[at - 1]);
        let mut found = Vec::new();
        at += usize::from(is_use);
        read_tree(&tokens, &mut at, Vec::new(), &mut found);
        for (path, name) in found {
            if is_use {
                file.imports.insert(name, path.clone());
            }
            if !is_passed_on {
                file.uses.push(path);
            }
        }
    }
    file
}

/// The file in which a path ends, and whether it names something inside that file.
fn resolve(
    files: &BTreeMap<Module, File>,
    from: &Module,
    path: &[String],
) -> Option<(Module, bool)> {
    let mut module = from.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [module.clone(), vec![name.clone()]].concat();
        let import = files
            .get(&module)?
            .imports
            .get(name)
            .filter(|target| target[0] != *name);
        match (name.as_str(), import) {
            ("crate", _) => module.clear(),
            ("super", _) => _ = module.pop(),
            ("self", _) => {}
            // A function may have the name of the file that it comes from.
            _ if files.contains_key(&child) => module = child,
            (_, Some(target)) => match resolve(files, &module, target)? {
                (file, false) => module = file,
                item => return Some(item),
            },
            _ if index == 0 => return None,
            _ => return Some((module, true)),
        }
    }
    Some((module, false))
}

/// Every import that is part of a circle.
pub fn circles(sources: &Sources) -> Vec<String> {
    let files: BTreeMap<_, _> = sources
        .iter()
        .map(|(module, source)| (module.clone(), read(source)))
        .collect();
    let imports = |(module, file): (&Module, &File)| {
        let ends = file
            .uses
            .iter()
            .filter_map(|path| resolve(&files, module, path));
        let used = ends.map(|(file, _)| file).filter(|file| file != module);
        (module.clone(), used.collect::<BTreeSet<_>>())
    };
    let graph: BTreeMap<_, _> = files.iter().map(imports).collect();
    let reaches = |from: &Module, goal: &Module| {
        let mut seen = BTreeSet::from([from]);
        let mut waiting = vec![from];
        while let Some(module) = waiting.pop() {
            waiting.extend(
                graph
                    .get(module)
                    .into_iter()
                    .flatten()
                    .filter(|&next| seen.insert(next)),
            );
        }
        seen.contains(goal)
    };
    let mut found = Vec::new();
    for (module, used) in &graph {
        for other in used.iter().filter(|other| reaches(other, module)) {
            found.push(format!("{} uses {}", module.join("/"), other.join("/")));
        }
    }
    found
}

#[test]
fn the_check_sees_a_circle_through_a_re_export_and_none_in_a_mere_one() {
    let with = |b: &str| {
        let files = [
            ("", "mod m;"),
            (
                "m",
                "mod a; mod b; pub use a::A; pub use self::b::{B as C};",
            ),
            ("m/a", "use super::{C, x::y};"),
            ("m/b", b),
        ];
        circles(
            &files
                .map(|(path, source)| {
                    (
                        path.split_terminator('/').map(String::from).collect(),
                        source.into(),
                    )
                })
                .into(),
        )
    };
    assert_eq!(with("use std::fmt; // super::A"), [""; 0]);
    assert_eq!(
        with("fn f() { crate::m::A::new() }"),
        ["m/a uses m/b", "m/b uses m/a"]
    );
}
