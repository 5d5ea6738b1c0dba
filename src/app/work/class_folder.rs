//! A class inside a work file: `class.json`, with a zip for each hand-in beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base::text;
use bundle::{Bundle, path};

use super::{Id, file_store};
use crate::marking::Class;

pub const RECORD: &str = "class.json";

type Files = BTreeMap<Id, Arc<[u8]>>;

/// The paths in its folder, each with its bytes.
pub fn packed(mut class: Class, files: &Files) -> Result<BTreeMap<String, Arc<[u8]>>, String> {
    class.forget_unused_marks();
    class.stored.clear();
    let zips = BTreeSet::from_iter(class.zips());
    let record = serde_json::to_vec(&class).expect("all that is saved has a JSON form");
    if record.len() > text::MOST_FILE_BYTES {
        return Err(
            "That class is too much for one file. Make a copy, and remove some of its homeworks."
                .into(),
        );
    }
    let mut packed = BTreeMap::from([(RECORD.to_owned(), record.into())]);
    for id in class.files() {
        let name = if zips.contains(&id) {
            format!("hand-ins/{id}.zip")
        } else {
            format!("files/{id}")
        };
        packed.extend(files.get(&id).map(|bytes| (name, bytes.clone())));
    }
    Ok(packed)
}

pub fn unpacked(folder: &Bundle, files: &mut Files) -> Result<Class, String> {
    if let Some(lost) = folder.left_out.first() {
        return Err(format!("{}: {}", path::name(&lost.path), lost.reason));
    }
    let record = folder.get(RECORD).ok_or(format!(
        "{RECORD} is missing. Open the whole zip, as it was saved."
    ))?;
    let mut class: Class = serde_json::from_slice(record)
        .map_err(|error| format!("{RECORD} is damaged ({error})."))?;
    files.extend(
        folder
            .within("files")
            .files()
            .map(|(_, bytes)| (Id::of_bytes(bytes), bytes.clone())),
    );
    // Somebody may have changed what is in a zip, and it is then marked again.
    let mut ids = BTreeMap::new();
    for id in BTreeSet::from_iter(class.zips()) {
        let hand_in = folder.within(&format!("hand-ins/{id}.zip"));
        if hand_in.paths().next().is_some() {
            let (now, zip) = file_store::zipped(&hand_in)?;
            files.insert(now, zip);
            ids.insert(id, now);
        }
    }
    for hand_ins in class
        .tasks
        .iter_mut()
        .flat_map(|task| task.hand_ins.values_mut())
    {
        for zip in Arc::make_mut(hand_ins)
            .iter_mut()
            .flat_map(|hand_in| &mut hand_in.zips)
        {
            *zip = ids.get(zip).copied().unwrap_or(*zip);
        }
    }
    class.stored = class.files();
    Ok(class)
}
