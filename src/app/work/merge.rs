//! A three-way merge of anything that is saved, field by field and line by line.

use std::collections::BTreeMap;

use base::diff::combined;
use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// These are taken whole from one side. None is anything that the user made.
const WHOLE: [&str; 6] = [
    "place",
    "saved",
    "home",
    "copied",
    "authors",
    "checked_against",
];
/// Where one of these is missing, that means "the stage's own" and not "an empty one".
const OPTIONAL: [&str; 3] = ["level", "second", "tuning"];
/// Lists that are sets of names.
const SETS: [&str; 4] = ["seen", "old_files", "stored", "changed_here"];

pub struct Merged<T> {
    pub both: T,
    /// Something of theirs had to give way to ours.
    pub has_clash: bool,
}

/// Both sides' changes since `base`. An edit beats a deletion.
pub fn merged<T: Clone + PartialEq + Serialize + DeserializeOwned>(
    base: Option<&T>,
    ours: &T,
    theirs: &T,
) -> Merged<T> {
    let whole = |side: &T, has_clash| Merged {
        both: side.clone(),
        has_clash,
    };
    if base == Some(ours) {
        return whole(theirs, false);
    }
    if base == Some(theirs) || theirs == ours {
        return whole(ours, false);
    }
    let sides = [base, Some(ours), Some(theirs)].map(|side| serde_json::to_value(side).ok());
    let mut merger = Merger { has_clash: false };
    let both = merger.merge(["", ""], sides.each_ref().map(Option::as_ref));
    match both.and_then(|value| serde_json::from_value(value).ok()) {
        Some(both) => Merged {
            both,
            has_clash: merger.has_clash,
        },
        None => whole(ours, true),
    }
}

struct Merger {
    has_clash: bool,
}

/// The base, ours and theirs.
type Sides<'a> = [Option<&'a Value>; 3];

impl Merger {
    /// `names` are those of the field's owner and of the field.
    fn merge(&mut self, [owner, name]: [&str; 2], sides: Sides) -> Option<Value> {
        let [base, ours, theirs] = sides.map(|side| side.filter(|value| !value.is_null()));
        if ours == base {
            return theirs.cloned();
        }
        if theirs == base || theirs == ours || WHOLE.contains(&name) {
            return ours.cloned();
        }
        let nothing = Value::Object(Map::new());
        let is_emptied = ours.or(theirs).is_some_and(Value::is_object)
            && !name.is_empty()
            && !OPTIONAL.contains(&name);
        let emptied = is_emptied.then_some(&nothing);
        let (Some(ours), Some(theirs)) = (ours.or(emptied), theirs.or(emptied)) else {
            self.has_clash |= name == "text";
            return ours.or(theirs).cloned();
        };
        let old_text = base.and_then(Value::as_str);
        let old_list = base
            .and_then(Value::as_array)
            .map_or(&[][..], Vec::as_slice);
        let both = match (ours, theirs) {
            (Value::String(ours), Value::String(theirs)) if owner == "code" || name == "text" => {
                old_text
                    .and_then(|base| combined(base, ours, theirs))
                    .map(Value::String)
            }
            (Value::String(ours), Value::String(theirs)) if name == "map" => old_text
                .and_then(|base| merge_cells(base, ours, theirs))
                .map(Value::String),
            (Value::Object(our_fields), Value::Object(their_fields)) => {
                let only_theirs = their_fields
                    .keys()
                    .filter(|field| !our_fields.contains_key(*field));
                let fields = our_fields.keys().chain(only_theirs).filter_map(|field| {
                    let sides = [base, Some(ours), Some(theirs)].map(|side| side?.get(field));
                    Some((field.clone(), self.merge([name, field], sides)?))
                });
                Some(Value::Object(fields.collect()))
            }
            (Value::Array(ours), Value::Array(theirs))
                if SETS.contains(&name) || ours.iter().chain(theirs).all(Value::is_object) =>
            {
                Some(Value::Array(self.merge_lists([old_list, ours, theirs])))
            }
            _ => None,
        };
        self.has_clash |= both.is_none();
        both.or_else(|| Some(ours.clone()))
    }

    fn merge_lists(&mut self, sides: [&[Value]; 3]) -> Vec<Value> {
        let [base, ours, theirs] = sides.map(by_identity);
        // The side that has rearranged the list gives the order.
        let [first, second] = if ours.keys().eq(base.keys()) {
            [&theirs, &ours]
        } else {
            [&ours, &theirs]
        };
        let keys = first
            .keys()
            .chain(second.keys().filter(|key| !first.contains_key(*key)));
        keys.filter_map(|key| {
            self.merge(
                ["", ""],
                [&base, &ours, &theirs].map(|side| side.get(key).copied()),
            )
        })
        .collect()
    }
}

/// An item is known by its `id`, or with none by what it holds.
fn by_identity(items: &[Value]) -> IndexMap<(String, usize), &Value> {
    let mut copies = BTreeMap::new();
    let mut identify = |item: &Value| {
        let identity = item.get("id").unwrap_or(item).to_string();
        let count = copies.entry(identity.clone()).or_insert(0);
        *count += 1;
        (identity, *count)
    };
    items.iter().map(|item| (identify(item), item)).collect()
}

/// Cell by cell, for three dungeon maps of one shape.
fn merge_cells(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let shape = |map: &str| (map.len(), map.find('\n'));
    let cells = base.chars().zip(ours.chars()).zip(theirs.chars());
    let cells = cells.map(|((base, ours), theirs)| if ours == base { theirs } else { ours });
    (shape(base) == shape(ours) && shape(base) == shape(theirs)).then(|| cells.collect())
}
