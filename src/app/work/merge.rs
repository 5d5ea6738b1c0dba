//! A three-way merge of anything that is saved, field by field.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use base::diff::combined;

/// Both sides' changes since `base`. Where they clash, an edit beats a deletion and ours beats theirs.
pub fn merged<T: Clone + PartialEq + Serialize + DeserializeOwned>(
    base: &T,
    ours: &T,
    theirs: &T,
) -> T {
    if ours == base {
        return theirs.clone();
    }
    if theirs == base || theirs == ours {
        return ours.clone();
    }
    let [base, our_value, theirs] =
        [base, ours, theirs].map(|side| serde_json::to_value(side).ok());
    let both = merge("", base.as_ref(), our_value.as_ref(), theirs.as_ref());
    both.and_then(|value| serde_json::from_value(value).ok())
        .unwrap_or_else(|| ours.clone())
}

fn merge(
    name: &str,
    base: Option<&Value>,
    ours: Option<&Value>,
    theirs: Option<&Value>,
) -> Option<Value> {
    let [base, ours, theirs] =
        [base, ours, theirs].map(|side| side.filter(|value| !value.is_null()));
    if ours == base {
        return theirs.cloned();
    }
    if theirs == base {
        return ours.cloned();
    }
    let (Some(ours), Some(theirs)) = (ours, theirs) else {
        return ours.or(theirs).cloned();
    };
    Some(match (ours, theirs) {
        // Each side has opened a program of its own, or one has changed what the other replaced.
        _ if name == "program" && ours.get("id") != theirs.get("id") => ours.clone(),
        (Value::String(ours), Value::String(theirs)) if name == "text" => {
            let both = base
                .and_then(Value::as_str)
                .and_then(|base| combined(base, ours, theirs));
            Value::String(both.unwrap_or_else(|| ours.clone()))
        }
        (Value::Object(our_fields), Value::Object(their_fields)) => {
            let field = |name: &String| {
                let old = base.and_then(|base| base.get(name));
                Some((
                    name.clone(),
                    merge(name, old, ours.get(name), theirs.get(name))?,
                ))
            };
            let only_theirs = their_fields
                .keys()
                .filter(|name| !our_fields.contains_key(*name));
            Value::Object(
                our_fields
                    .keys()
                    .chain(only_theirs)
                    .filter_map(field)
                    .collect(),
            )
        }
        (Value::Array(ours), Value::Array(theirs))
            if ours.iter().chain(theirs).all(Value::is_object) =>
        {
            let base = base
                .and_then(Value::as_array)
                .map_or(&[][..], Vec::as_slice);
            Value::Array(merge_lists(base, ours, theirs))
        }
        (Value::String(ours), Value::String(theirs)) if name == "map" => {
            let cells = base
                .and_then(Value::as_str)
                .and_then(|base| merge_cells(base, ours, theirs));
            Value::String(cells.unwrap_or_else(|| ours.clone()))
        }
        _ => ours.clone(),
    })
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

fn merge_lists(base: &[Value], ours: &[Value], theirs: &[Value]) -> Vec<Value> {
    let [base, ours, theirs] = [base, ours, theirs].map(by_identity);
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
        merge(
            "",
            base.get(key).copied(),
            ours.get(key).copied(),
            theirs.get(key).copied(),
        )
    })
    .collect()
}

/// Cell by cell, for three dungeon maps of one shape.
fn merge_cells(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let shape = |map: &str| (map.len(), map.find('\n'));
    let cells = base.chars().zip(ours.chars()).zip(theirs.chars());
    let cells = cells.map(|((base, ours), theirs)| if ours == base { theirs } else { ours });
    (shape(base) == shape(ours) && shape(base) == shape(theirs)).then(|| cells.collect())
}
