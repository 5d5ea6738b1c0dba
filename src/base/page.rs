//! The frame of every printable page.

use std::borrow::Cow;

const STYLE: &str = "body{font:15px/1.4 system-ui,sans-serif;color:#16202e;max-width:60em;margin:2em auto;padding:0 1em}\
li{margin:.25em 0}li p{margin:0}table{border-collapse:collapse;width:100%}\
td,th{border:1px solid #98a2b3;padding:.3em .5em;text-align:left;white-space:pre-wrap;overflow-wrap:break-word}th{background:#eef2f7}\
svg{max-width:100%}pre{background:#eef2f7;padding:.6em}.new-page{break-before:page}\
.pupil{display:flex;gap:1.5em;break-inside:avoid;border-top:1px solid #98a2b3;padding:1em 0}\
.pupil svg{flex:none;width:360px;height:270px}.pupil h2{margin:0}.plain{list-style:none;padding:0}\
.yes{color:#0b5d2e}.no{color:#9b1111}@media print{body{font-size:12px;margin:0}}";

pub fn escaped(text: &str) -> Cow<'_, str> {
    html_escape::encode_quoted_attribute(text)
}

pub fn unescaped(html: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(html)
}

/// One line of a checklist. None is "not sure".
pub fn check_item(check: &str, passed: Option<bool>) -> String {
    let (class, mark) = match passed {
        Some(true) => ("yes", "✓"),
        Some(false) => ("no", "✗"),
        None => ("", "?"),
    };
    format!("<li class=\"{class}\">{mark} {}</li>", escaped(check))
}

/// Whether these are the first bytes of a page that `document` made, in this release or an earlier one.
pub fn is_ours(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]);
    start.starts_with("<!doctype html>\n<html lang=en><meta charset=utf-8><title>")
        && start.contains("</title><style>body{font:15px/1.4 system-ui,sans-serif;color:#16202e;")
}

pub fn document(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><title>{}</title><style>{STYLE}</style>\n{body}\n</html>\n",
        escaped(title)
    )
}
