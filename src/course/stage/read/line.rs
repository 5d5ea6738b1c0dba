//! A line of the code on show, by its number or by its words. The course's own lines have names too.

use base::names;
use base::prose::excerpt;

use super::fields::Fields;
use crate::listing::{LineId, Listing};
use crate::sim::Stmt;

fn squeezed(code: &str) -> String {
    python::tokens::without_comment(code)
        .split_whitespace()
        .collect()
}

fn found(given: &toml::Value, listing: &Listing) -> Result<LineId, String> {
    let text = match given {
        toml::Value::String(text) => text,
        other => {
            let line = other.as_integer().and_then(|number| {
                listing
                    .lines
                    .get(usize::try_from(number).ok()?.checked_sub(1)?)
            });
            return line.map(|line| line.id).ok_or(format!(
                "There is no line {other}. Use a number from 1 to {}, or the line's own words.",
                listing.lines.len()
            ));
        }
    };
    let is_the_courses = listing.lines.iter().any(|line| line.id.stmt().is_some());
    let named = names::named::<Stmt>("line", text);
    if let (true, Ok(stmt)) = (is_the_courses, &named) {
        return Ok(listing.meaning(*stmt).into());
    }
    let wanted = squeezed(text);
    let those = |fits: &dyn Fn(&str) -> bool| {
        Vec::from_iter(
            listing
                .lines
                .iter()
                .zip(1..)
                .filter(|(line, _)| fits(&squeezed(&line.text))),
        )
    };
    let same = those(&|line| line == wanted);
    match &if same.is_empty() {
        those(&|line| line.contains(&wanted))
    } else {
        same
    }[..]
    {
        [(line, _)] => Ok(line.id),
        [] if is_the_courses && !text.contains([' ', '(', '=', '.']) => named.map(LineId::from),
        [] => Err(format!(
            "No line of the code has \"{}\". Copy a line, or give its number.",
            excerpt(text)
        )),
        several => {
            let numbers =
                Vec::from_iter(several.iter().take(8).map(|(_, number)| number.to_string()));
            Err(format!(
                "\"{}\" is in lines {}. Give the number of the one that you mean.",
                excerpt(text),
                numbers.join(", ")
            ))
        }
    }
}

/// The listing is made only if the key is there.
pub(super) fn read_all(
    fields: &Fields,
    key: &'static str,
    listing: &dyn Fn() -> Listing,
) -> Vec<LineId> {
    let given = match fields.get(key, "\"player.y += player.vy\", or 20") {
        Some(toml::Value::Array(all)) => all,
        Some(one) => vec![one],
        None => return Vec::new(),
    };
    let listing = listing();
    let mut lines = Vec::new();
    for line in given
        .iter()
        .filter_map(|given| fields.check(key, found(given, &listing)))
    {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}
