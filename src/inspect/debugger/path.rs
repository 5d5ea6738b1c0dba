//! Names such as `monsters[2].vx`, which lead to the same thing in every replay.

use std::collections::{HashSet, VecDeque};

use super::seen::Seen;
use pgzero::{ZeroGame, box_of};
use python::{Machine, Name, Object, Target, Value};

const BOX_PARTS: [&str; 8] = [
    "x", "y", "left", "right", "top", "bottom", "width", "height",
];
/// What Pygame Zero puts among every program's variables.
const GIVEN: [&str; 10] = [
    "screen", "keyboard", "clock", "images", "sounds", "music", "tone", "keys", "mouse", "keymods",
];
const MOST_MEMBERS: usize = 200;
const MOST_SEARCHED: usize = 20_000;

/// A variable, an attribute or an item.
pub struct Member {
    pub label: String,
    pub path: String,
    pub target: Target,
    pub seen: Seen,
}

pub fn follow(game: &ZeroGame, path: &str) -> Option<Value> {
    let machine = game.machine();
    let mut parts = path.split(['.', '[']);
    let mut value = game.global(parts.next()?)?;
    for part in parts {
        value = match (part.strip_suffix(']'), machine.object(value)?) {
            (None, &Object::Module(module)) => machine.global(module, part)?,
            (None, _) => machine.peek_attribute(value, part)?,
            (Some(key), Object::Dict(dict)) => {
                let wanted = key.trim_matches('"');
                dict.entries()
                    .find(|(key, _)| machine.text(key.value) == Some(wanted))?
                    .1
            }
            (Some(index), _) => *machine.sequence(value)?.get(index.parse::<usize>().ok()?)?,
        };
    }
    Some(value)
}

/// A tuple on the way is made anew.
pub(crate) fn set(game: &mut ZeroGame, path: &str, value: Value) -> Option<()> {
    let (owner_path, main) = (parent(path), game.main());
    if owner_path.is_empty() {
        game.machine_mut().set_global(main, path, value);
        return Some(());
    }
    let (owner, last) = (follow(game, owner_path)?, &path[owner_path.len() + 1..]);
    let Some(key) = last.strip_suffix(']') else {
        return game.set_attribute(owner, last, value).ok();
    };
    let machine = game.machine_mut();
    let index = key.parse::<usize>().ok();
    if let Some(Object::Tuple(items)) = machine.object(owner) {
        let mut items = items.clone();
        *items.get_mut(index?)? = value;
        let tuple = machine.new_tuple(items);
        return set(game, owner_path, tuple);
    }
    let key = index.map_or_else(|| machine.new_text(key.trim_matches('"')), Value::from);
    machine
        .aside(|machine| machine.set_item(owner, key, value))
        .ok()
}

pub(super) fn is_box_part(name: &str) -> bool {
    BOX_PARTS.contains(&name)
}

pub(crate) fn is_given(name: &str) -> bool {
    GIVEN.contains(&name)
}

/// `["vy"]`, for a key that is one word.
pub(crate) fn key_label(machine: &Machine, key: Value) -> Option<String> {
    let word = machine.text(key)?;
    let is_word = word
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_');
    is_word.then(|| format!("[\"{word}\"]"))
}

/// `rows[][].actor`, for `rows[2][10].actor`.
pub(crate) fn without_indexes(path: &str) -> String {
    let parts = path.split_inclusive('[');
    parts
        .map(|part| part.trim_start_matches(|letter: char| letter.is_ascii_digit()))
        .collect()
}

pub fn number(game: &ZeroGame, path: &str) -> Option<f64> {
    follow(game, path)?
        .as_number()
        .filter(|number| number.is_finite())
}

fn variables(machine: &Machine, module: usize) -> impl Iterator<Item = (String, Target, Value)> {
    let named = machine.variables(module).map(move |(name, value)| {
        (
            machine.name_text(name).to_owned(),
            Target::Global { module, name },
            value,
        )
    });
    named.filter(|(name, ..)| !is_given(name))
}

/// What is inside a value, or with none the main file's variables. Each has its label.
fn parts(game: &ZeroGame, owner: Option<Value>) -> Vec<(String, Target, Value)> {
    let machine = game.machine();
    let Some(owner) = owner else {
        return variables(machine, game.main())
            .filter(|(name, ..)| !name.starts_with('_'))
            .collect();
    };
    let mut parts: Vec<_> = match machine.object(owner) {
        Some(&Object::Module(module)) if machine.file_of(module).is_some() => {
            variables(machine, module).collect()
        }
        Some(Object::List(items) | Object::Tuple(items)) => {
            let item = |(index, &item): (usize, &Value)| {
                (
                    format!("[{index}]"),
                    Target::Item(owner, index.into()),
                    item,
                )
            };
            items
                .iter()
                .take(MOST_SEARCHED)
                .enumerate()
                .map(item)
                .collect()
        }
        Some(Object::Dict(dict)) => {
            let entries = dict
                .entries()
                .take(MOST_SEARCHED)
                .filter_map(|(key, value)| {
                    Some((
                        key_label(machine, key.value)?,
                        Target::Item(owner, key.value),
                        value,
                    ))
                });
            entries.collect()
        }
        Some(Object::Instance(_)) => {
            let sides = BOX_PARTS
                .iter()
                .filter(|_| box_of(machine, owner).is_some());
            let sides = sides.filter_map(|side| {
                Some((
                    machine.find_name(side)?,
                    machine.peek_attribute(owner, side)?,
                ))
            });
            let mut attributes: Vec<_> = sides.collect();
            // The pupil's own attributes come straight after x and y.
            let source = machine
                .file_of(game.main())
                .map_or("", |(_, source)| source);
            let is_written = |&(name, _): &(Name, Value)| {
                source.contains(&format!(".{}", machine.name_text(name)))
            };
            let (written, given): (Vec<_>, Vec<_>) = machine
                .own_attributes(owner)
                .iter()
                .copied()
                .partition(is_written);
            let after_place = attributes.len().min(2);
            attributes.splice(after_place..after_place, written);
            attributes.extend(given);
            let named = |(name, value)| {
                (
                    machine.name_text(name).to_owned(),
                    Target::Attribute(owner, name),
                    value,
                )
            };
            attributes.into_iter().map(named).collect()
        }
        _ => Vec::new(),
    };
    parts.retain(|(label, ..)| !label.starts_with('_'));
    parts
}

fn joined(path: &str, label: &str) -> String {
    let dot = if path.is_empty() || label.starts_with('[') {
        ""
    } else {
        "."
    };
    format!("{path}{dot}{label}")
}

/// What the value at this path holds. The empty path gives the main file's variables.
pub fn members(game: &ZeroGame, path: &str) -> Vec<Member> {
    let owner = follow(game, path);
    if owner.is_none() && !path.is_empty() {
        return Vec::new();
    }
    let member = |(label, target, value): (String, Target, Value)| {
        Some(Member {
            seen: Seen::of(game.machine(), value)?,
            path: joined(path, &label),
            label,
            target,
        })
    };
    parts(game, owner)
        .into_iter()
        .filter_map(member)
        .take(MOST_MEMBERS)
        .collect()
}

/// The path without its last part.
pub fn parent(path: &str) -> &str {
    &path[..path.rfind(['.', '[']).unwrap_or(0)]
}

/// The shortest way to an object, or the way through a list where there is one, since a variable such as
/// `m` that a loop left behind is a poor name.
pub fn to(game: &ZeroGame, wanted: Value) -> Option<String> {
    let mut waiting = VecDeque::from([(String::new(), None)]);
    let mut visited = HashSet::new();
    let mut leftover = None;
    while let Some((path, owner)) = waiting
        .pop_front()
        .filter(|_| visited.len() < MOST_SEARCHED)
    {
        for (label, _, value) in parts(game, owner) {
            if value == wanted && (owner.is_some() || label.len() > 2) {
                return Some(joined(&path, &label));
            } else if value == wanted {
                leftover = Some(label);
            } else if value.as_ref().is_some_and(|object| visited.insert(object)) {
                waiting.push_back((joined(&path, &label), Some(value)));
            }
        }
    }
    leftover
}
