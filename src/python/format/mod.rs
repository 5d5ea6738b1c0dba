//! Numbers and text written as CPython writes them: `repr`, and the format-spec mini-language.

mod error;
mod float;
mod spec;
mod text;

use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;

pub use error::FormatError;
use error::invalid;
pub use float::float_repr;
use spec::Spec;
pub use text::{ascii_only, is_printable, text_repr};

/// What is being formatted.
#[derive(Clone, Copy)]
pub enum Formatted<'a> {
    Int(&'a BigInt),
    Float(f64),
    Text(&'a str),
}

/// Python's `format(subject, spec)`.
pub fn apply(subject: Formatted, spec: &str) -> Result<String, FormatError> {
    match subject {
        Formatted::Int(number) => format_int(number, &Spec::parse(spec, "int")?),
        Formatted::Float(number) => format_float(number, &Spec::parse(spec, "float")?),
        Formatted::Text(text) => format_text(text, &Spec::parse(spec, "str")?),
    }
}

fn unknown_code<T>(code: char, type_name: &str) -> Result<T, FormatError> {
    let shown = if code.is_ascii_graphic() {
        code.to_string()
    } else {
        format!("\\x{:x}", code as u32)
    };
    invalid(format!(
        "Unknown format code '{shown}' for object of type '{type_name}'"
    ))
}

fn format_text(text: &str, spec: &Spec) -> Result<String, FormatError> {
    if let Some(code) = spec.code.filter(|&code| code != 's') {
        return unknown_code(code, "str");
    }
    let refused = [
        (spec.sign == Some(' '), "Space"),
        (spec.sign.is_some(), "Sign"),
        (spec.no_negative_zero, "Negative zero coercion (z)"),
        (spec.alternate, "Alternate form (#)"),
        (spec.align == Some('='), "'=' alignment"),
    ];
    if let Some((_, what)) = refused.iter().find(|(used, _)| *used) {
        return invalid(format!("{what} not allowed in string format specifier"));
    }
    let cut = spec.precision.and_then(|n| text.char_indices().nth(n));
    let kept = cut.map_or(text, |(end, _)| &text[..end]);
    Ok(spec.pad("", kept, spec.align.unwrap_or('<')))
}

fn format_int(number: &BigInt, spec: &Spec) -> Result<String, FormatError> {
    let code = spec.code.unwrap_or('d');
    let (radix, prefix) = match code {
        'b' => (2, "0b"),
        'o' => (8, "0o"),
        'x' => (16, "0x"),
        'X' => (16, "0X"),
        'd' | 'n' | 'c' => (10, ""),
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => {
            return match number.to_f64().filter(|float| float.is_finite()) {
                Some(float) => format_float(float, spec),
                None => invalid("int too large to convert to float"),
            };
        }
        _ => return unknown_code(code, "int"),
    };
    if spec.precision.is_some() {
        return invalid("Precision not allowed in integer format specifier");
    }
    if spec.no_negative_zero {
        return invalid("Negative zero coercion (z) not allowed in integer format specifier");
    }
    if code == 'c' {
        return format_character(number, spec);
    }
    let mut digits = if radix == 10 {
        decimal_digits(number)?
    } else {
        number.magnitude().to_str_radix(radix)
    };
    if code == 'X' {
        digits.make_ascii_uppercase();
    }
    let prefix = if spec.alternate { prefix } else { "" };
    Ok(spec.lay_out(number.sign() == Sign::Minus, prefix, &digits, ""))
}

/// CPython refuses to write more than 4300 digits, because that takes quadratic time.
fn decimal_digits(number: &BigInt) -> Result<String, FormatError> {
    const MOST_DIGITS: usize = 4300;
    let digits = (number.bits() <= 4 * MOST_DIGITS as u64).then(|| number.magnitude().to_string());
    match digits {
        Some(digits) if digits.len() <= MOST_DIGITS => Ok(digits),
        _ => invalid(
            "Exceeds the limit (4300 digits) for integer string conversion; \
             use sys.set_int_max_str_digits() to increase the limit",
        ),
    }
}

fn format_character(number: &BigInt, spec: &Spec) -> Result<String, FormatError> {
    if spec.sign.is_some() {
        return invalid("Sign not allowed with integer format specifier 'c'");
    }
    if spec.alternate {
        return invalid("Alternate form (#) not allowed with integer format specifier 'c'");
    }
    match number.to_u32().and_then(char::from_u32) {
        Some(character) => Ok(spec.lay_out(false, "", "", &character.to_string())),
        None => invalid("%c arg not in range(0x110000)"),
    }
}

fn format_float(number: f64, spec: &Spec) -> Result<String, FormatError> {
    if let Some(code) = spec.code.filter(|&code| !"eEfFgGn%".contains(code)) {
        return unknown_code(code, "float");
    }
    let is_percent = spec.code == Some('%');
    let number = if is_percent { number * 100.0 } else { number };
    let mut text = float::unsigned(number.abs(), spec.code, spec.precision, spec.alternate);
    if spec.code.is_some_and(|code| code.is_ascii_uppercase()) {
        text.make_ascii_uppercase();
    }
    let shows_zero = text.parse() == Ok(0.0);
    let negative =
        number.is_sign_negative() && !number.is_nan() && !(spec.no_negative_zero && shows_zero);
    if is_percent {
        text.push('%');
    }
    let whole = text.find(|c: char| !c.is_ascii_digit());
    let (digits, rest) = text.split_at(whole.unwrap_or(text.len()));
    Ok(spec.lay_out(negative, "", digits, rest))
}
