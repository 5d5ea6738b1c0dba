//! The keys that give a skeleton its examples.

use base::built_in;

use super::fields::Fields;
use crate::learn::{Examples, sheet};
use base::names;

const SETS: &str = "assets/examples";

/// The name of a built-in set, or lines of CSV.
pub(super) fn read_examples(fields: &Fields) -> Option<Examples> {
    let text = fields.text("examples")?;
    let examples = if text.contains(',') {
        sheet::read_examples(&text).map_err(|cause| format!("In these examples: {cause}"))
    } else {
        named_set(&text)
    };
    fields.check("examples", examples)
}

fn named_set(name: &str) -> Result<Examples, String> {
    let sets = built_in::names_in(SETS).filter_map(|file| file.strip_suffix(".csv"));
    let name = names::pick("set of examples", name, sets)?;
    sheet::read_examples(built_in::text(&format!("{SETS}/{name}.csv")))
}
