//! The digits of a float.

use std::iter::repeat_n;

/// No double has a digit other than zero past this many places.
const EXACT_PLACES: usize = 1100;

/// Python's `repr` of a float.
pub fn float_repr(number: f64) -> String {
    let mut text = unsigned(number.abs(), None, None, false);
    if number.is_sign_negative() && !number.is_nan() {
        text.insert(0, '-');
    }
    text
}

/// A number that is not negative, in the style of a format code, in lower case.
pub fn unsigned(size: f64, code: Option<char>, places: Option<usize>, keep_point: bool) -> String {
    if !size.is_finite() {
        return if size.is_nan() { "nan" } else { "inf" }.to_string();
    }
    let precision = places.unwrap_or(6);
    match code {
        Some('f' | 'F' | '%') => fixed(size, precision, keep_point),
        Some('e' | 'E') => Digits::rounded(size, precision + 1).scientific(keep_point),
        Some(_) => Digits::rounded(size, precision.max(1)).general(false, keep_point),
        None if places.is_some() => {
            Digits::rounded(size, precision.max(1)).general(true, keep_point)
        }
        None => {
            let digits = Digits::shortest(size);
            if (-4..16).contains(&digits.exponent) {
                digits.positional(".0")
            } else {
                digits.scientific(keep_point)
            }
        }
    }
}

fn fixed(size: f64, places: usize, keep_point: bool) -> String {
    let exact = places.min(EXACT_PLACES);
    let mut text = format!("{size:.exact$}");
    text.extend(repeat_n('0', places - exact));
    if keep_point && places == 0 {
        text.push('.');
    }
    text
}

/// Significant digits, and the power of ten of the first.
struct Digits {
    digits: String,
    exponent: i32,
}

impl Digits {
    fn read(scientific: &str) -> Digits {
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
        Digits {
            digits: mantissa.replace('.', ""),
            exponent: exponent.parse().unwrap_or(0),
        }
    }

    fn rounded(size: f64, count: usize) -> Digits {
        let places = (count - 1).min(EXACT_PLACES);
        let mut rounded = Digits::read(&format!("{size:.places$e}"));
        rounded.digits.extend(repeat_n('0', count - 1 - places));
        rounded
    }

    fn shortest(size: f64) -> Digits {
        let shortest = Digits::read(&format!("{size:e}"));
        if shortest.digits.len() < 16 {
            return shortest;
        }
        // When two spellings are equally near, Rust takes the higher and CPython the even one.
        let places = shortest.digits.len() - 1;
        let even = format!("{size:.places$e}");
        if even.parse() == Ok(size) {
            Digits::read(&even)
        } else {
            shortest
        }
    }

    /// The `g` style. With `as_repr`, a whole number ends in `.0`, and that zero counts as a digit.
    fn general(mut self, as_repr: bool, keep_point: bool) -> String {
        let room = self.digits.len() as i32 - i32::from(as_repr);
        if !keep_point {
            let significant = self.digits.trim_end_matches('0').len();
            self.digits.truncate(significant.max(1));
        }
        match (as_repr, keep_point) {
            _ if !(-4..room).contains(&self.exponent) => self.scientific(keep_point),
            (true, _) => self.positional(".0"),
            (false, true) => self.positional("."),
            (false, false) => self.positional(""),
        }
    }

    fn scientific(&self, keep_point: bool) -> String {
        let (first, rest) = self.digits.split_at(1);
        let point = if keep_point || !rest.is_empty() {
            "."
        } else {
            ""
        };
        format!("{first}{point}{rest}e{:+03}", self.exponent)
    }

    fn positional(&self, ending_if_whole: &str) -> String {
        let digits = &self.digits;
        if self.exponent < 0 {
            let zeros = "0".repeat(self.exponent.unsigned_abs() as usize - 1);
            return format!("0.{zeros}{digits}");
        }
        let whole = self.exponent as usize + 1;
        if digits.len() <= whole {
            return format!("{digits:0<whole$}{ending_if_whole}");
        }
        format!("{}.{}", &digits[..whole], &digits[whole..])
    }
}
