//! Text that is not TOML. One slip upsets all that follows, so only the first is reported.

use base::text;

/// Where the string that starts the text ends. One that is never closed ends with its line.
fn length_of_string(text: &[u8]) -> usize {
    let quote = text[0];
    let fence = &text[..if text.starts_with(&[quote; 3]) { 3 } else { 1 }];
    let mut at = fence.len();
    while at < text.len() && (fence.len() == 3 || text[at] != b'\n') {
        if text[at..].starts_with(fence) {
            return at + fence.len();
        }
        at += if (quote, text[at]) == (b'"', b'\\') {
            2
        } else {
            1
        };
    }
    at
}

/// The place of the last bracket that is never closed, and what would close it.
fn unclosed_bracket(text: &[u8]) -> Option<(usize, char)> {
    let mut open = Vec::new();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'[' => open.push((at, ']')),
            b'{' => open.push((at, '}')),
            b']' | b'}' => _ = open.pop_if(|(_, closer)| *closer == char::from(byte)),
            _ => {}
        }
        at += match byte {
            b'"' | b'\'' => length_of_string(&text[at..]),
            b'#' => text[at..].iter().take_while(|&&byte| byte != b'\n').count(),
            _ => 1,
        };
    }
    open.last().copied()
}

pub(super) fn first_mistake(text: &str, errors: &[toml::de::Error]) -> Option<String> {
    let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    let first = errors.iter().min_by_key(|error| start(error))?;
    let line = text::line_of(text, start(first));
    let bracket = unclosed_bracket(text.as_bytes())
        .map(|(at, closer)| (text::line_of(text, at), closer))
        .filter(|&(opened, _)| opened <= line);
    Some(match bracket {
        Some((line, closer)) => format!(
            "Line {line}: A bracket opens here and is never closed. Add a {closer}, or the quote that is missing before it."
        ),
        None => format!(
            "Line {line}: This is not valid TOML: {}. Check its quotes, commas and brackets.",
            first.message()
        ),
    })
}
