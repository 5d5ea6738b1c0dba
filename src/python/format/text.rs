//! Text in quotes, with its escapes.

/// Python's `repr` of a string.
pub fn text_repr(text: &str) -> String {
    let prefers_double = text.contains('\'') && !text.contains('"');
    let quote = if prefers_double { '"' } else { '\'' };
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push(quote);
    for character in text.chars() {
        match character {
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if character == quote || character == '\\' => quoted.extend(['\\', character]),
            _ if is_printable(character) => quoted.push(character),
            _ => quoted.push_str(&escape(character)),
        }
    }
    quoted.push(quote);
    quoted
}

/// What Python's `ascii` does to a `repr`.
pub fn ascii_only(repr: &str) -> String {
    let mut plain = String::with_capacity(repr.len());
    for character in repr.chars() {
        if character.is_ascii() {
            plain.push(character);
        } else {
            plain.push_str(&escape(character));
        }
    }
    plain
}

pub fn is_printable(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    // Rust escapes the same Unicode categories as Python, but for an accent that starts a string.
    String::from_iter([' ', character]).escape_debug().count() == 2
}

fn escape(character: char) -> String {
    match character as u32 {
        code @ ..=0xff => format!("\\x{code:02x}"),
        code @ ..=0xffff => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}
