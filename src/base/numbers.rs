//! Numbers as people read and type them.

use crate::prose::excerpt;

/// Rounded for display: at most two decimals, and no trailing zeros.
pub fn tidy(value: f64) -> String {
    exact((value * 100.0).round() / 100.0)
}

/// The shortest text that reads back as the same number.
pub fn exact(value: f64) -> String {
    (value + 0.0).to_string()
}

pub fn typed(what: &str, text: &str) -> Result<f64, String> {
    text.trim().parse().map_err(|_| {
        let with_point = text.trim().replace(',', ".");
        let remedy = match with_point.parse::<f64>() {
            Ok(_) => format!("Did you mean {with_point}?"),
            Err(_) => "Write it like 5 or 0.6.".to_owned(),
        };
        format!(
            "{what} needs a number, and \"{}\" is not one. {remedy}",
            excerpt(text)
        )
    })
}
