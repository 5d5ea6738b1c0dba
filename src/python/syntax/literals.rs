//! The spelling of numbers, of escapes and of f-strings. Errors are CPython's messages.

/// The length of the number at the start of `code`.
pub fn number_length(code: &str) -> Result<usize, String> {
    let (radix, mut kind) = match code.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, "hexadecimal"),
        [b'0', b'o' | b'O', ..] => (8, "octal"),
        [b'0', b'b' | b'B', ..] => (2, "binary"),
        _ => (10, "decimal"),
    };
    let mut rest;
    if radix == 10 {
        rest = after_decimal(code);
        let number = &code[..code.len() - rest.len()];
        if let Some(after) = rest.strip_prefix(['j', 'J']) {
            rest = after;
            kind = "imaginary";
        } else if has_leading_zero(number) {
            return Err(
                "leading zeros in decimal integer literals are not permitted; \
                        use an 0o prefix for octal integers"
                    .to_string(),
            );
        }
    } else {
        let digits = code[2..].strip_prefix('_').unwrap_or(&code[2..]);
        rest = after_digits(digits, radix);
        if let Some(digit) = rest.chars().next().filter(char::is_ascii_digit) {
            return Err(format!("invalid digit '{digit}' in {kind} literal"));
        }
        if rest.len() == digits.len() {
            return Err(format!("invalid {kind} literal"));
        }
    }
    let may_touch = ["and", "else", "for", "if", "in", "is", "not", "or"];
    let touches_word = rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
    if touches_word && !may_touch.iter().any(|word| rest.starts_with(word)) {
        return Err(format!("invalid {kind} literal"));
    }
    Ok(code.len() - rest.len())
}

fn has_leading_zero(number: &str) -> bool {
    let is_whole = !number.contains(['.', 'e', 'E']);
    is_whole && number.starts_with('0') && !number.trim_matches(['0', '_']).is_empty()
}

fn after_digits(mut code: &str, radix: u32) -> &str {
    let is_digit = |c: char| c.is_digit(radix);
    while code.starts_with(is_digit) {
        code = code.trim_start_matches(is_digit);
        let next_group = code.strip_prefix('_');
        code = next_group
            .filter(|rest| rest.starts_with(is_digit))
            .unwrap_or(code);
    }
    code
}

fn after_decimal(code: &str) -> &str {
    let mut rest = after_digits(code, 10);
    if let Some(fraction) = rest.strip_prefix('.') {
        rest = after_digits(fraction, 10);
    }
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits.starts_with(|c: char| c.is_ascii_digit()) {
            rest = after_digits(digits, 10);
        }
    }
    rest
}

/// A string token's prefix in lower case, and what is between its quotes.
fn prefix_and_body(token: &str) -> (String, &str) {
    let (prefix, quoted) = token.split_at(token.find(['\'', '"']).unwrap_or(0));
    let is_triple = quoted.starts_with("'''") || quoted.starts_with("\"\"\"");
    let quotes = if is_triple { 3 } else { 1 };
    (
        prefix.to_lowercase(),
        &quoted[quotes..quoted.len() - quotes],
    )
}

/// Finds a bad escape, such as the `\U` of `"C:\Users"`.
pub fn check_escapes(token: &str) -> Result<(), String> {
    let (prefix, body) = prefix_and_body(token);
    if prefix.contains('b') && !body.is_ascii() {
        return Err("bytes can only contain ASCII literal characters".to_string());
    }
    if prefix.contains(['r', 'b']) {
        return Ok(());
    }
    let mut rest = body;
    while let Some((_, escape)) = rest.split_once('\\') {
        let mut characters = escape.chars();
        let letter = characters.next().unwrap_or(' ');
        rest = characters.as_str();
        let wanted = match letter {
            'x' => 2,
            'u' => 4,
            'U' => 8,
            _ => 0,
        };
        let found = rest
            .bytes()
            .take(wanted)
            .take_while(u8::is_ascii_hexdigit)
            .count();
        let problem = match letter {
            'N' if !rest.starts_with('{') => "malformed \\N character escape".to_string(),
            _ if found < wanted => format!("truncated \\{letter}{} escape", "X".repeat(wanted)),
            _ => continue,
        };
        // CPython counts after it has spelt each character beyond ASCII as a ten-byte escape.
        let before = body[..body.len() - escape.len() - 1].chars();
        let start: usize = before.map(|c| if c.is_ascii() { 1 } else { 10 }).sum();
        return Err(format!(
            "(unicode error) 'unicodeescape' codec can't decode bytes in position {start}-{}: {problem}",
            start + 1 + found
        ));
    }
    Ok(())
}

/// The expressions in a string token, which has none unless it is an f-string.
pub fn fields(token: &str) -> Result<Vec<&str>, String> {
    let (prefix, mut rest) = prefix_and_body(token);
    let mut found = Vec::new();
    while let Some(start) = rest.find(['{', '}']).filter(|_| prefix.contains('f')) {
        let is_named_character = !prefix.contains('r') && rest[..start].ends_with("\\N");
        rest = &rest[start..];
        rest = if is_named_character {
            rest.split_once('}').map_or("", |(_, after)| after)
        } else if rest.starts_with("{{") || rest.starts_with("}}") {
            &rest[2..]
        } else if rest.starts_with('}') {
            return Err("f-string: single '}' is not allowed".to_string());
        } else {
            after_field(&rest[1..], 0, &mut found)?
        };
    }
    Ok(found)
}

const UNCLOSED_FIELD: &str = "f-string: expecting '}'";

fn after_field<'a>(
    field: &'a str,
    depth: usize,
    found: &mut Vec<&'a str>,
) -> Result<&'a str, String> {
    if depth == 2 {
        return Err("f-string: expressions nested too deeply".to_string());
    }
    let (expression, mut rest) = field.split_at(expression_length(field)?);
    if expression.trim().is_empty() {
        return Err(match &rest[..1] {
            "}" => "f-string: empty expression not allowed".to_string(),
            next => format!("f-string: expression required before '{next}'"),
        });
    }
    found.push(expression);
    rest = rest.strip_prefix('=').map_or(rest, str::trim_start);
    if let Some(conversion) = rest.strip_prefix('!').filter(|after| !after.is_empty()) {
        let message = "f-string: invalid conversion character: expected 's', 'r', or 'a'";
        rest = conversion.strip_prefix(['s', 'r', 'a']).ok_or(message)?;
    }
    if rest.starts_with(':') {
        rest = &rest[rest.find(['{', '}']).ok_or(UNCLOSED_FIELD)?..];
        while let Some(inner) = rest.strip_prefix('{') {
            rest = after_field(inner, depth + 1, found)?;
            rest = &rest[rest.find(['{', '}']).ok_or(UNCLOSED_FIELD)?..];
        }
    }
    Ok(rest.strip_prefix('}').ok_or(UNCLOSED_FIELD)?)
}

fn expression_length(field: &str) -> Result<usize, String> {
    let mut quote = None;
    let mut brackets = Vec::new();
    let mut characters = field.char_indices().peekable();
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' => return Err("f-string expression part cannot include a backslash".to_string()),
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            '\'' | '"' => quote = Some(character),
            '#' => return Err("f-string expression part cannot include '#'".to_string()),
            '(' | '[' | '{' => brackets.push(character),
            '!' | '=' | '<' | '>' if characters.next_if(|next| next.1 == '=').is_some() => {}
            '!' | '=' | ':' | '}' if brackets.is_empty() => return Ok(index),
            ')' | ']' | '}' => match (brackets.pop(), character) {
                (Some('('), ')') | (Some('['), ']') | (Some('{'), '}') => {}
                (None, _) => return Err(format!("f-string: unmatched '{character}'")),
                (Some(opening), _) => {
                    return Err(format!(
                        "f-string: closing parenthesis '{character}' does not match \
                         opening parenthesis '{opening}'"
                    ));
                }
            },
            _ => {}
        }
    }
    Err(match brackets.last() {
        _ if quote.is_some() => "f-string: unterminated string".to_string(),
        Some(opening) => format!("f-string: unmatched '{opening}'"),
        None => UNCLOSED_FIELD.to_string(),
    })
}
