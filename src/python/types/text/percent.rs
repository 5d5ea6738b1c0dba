//! The `%` operator on text.

use std::iter::Peekable;
use std::str::Chars;

use num_bigint::{BigInt, Sign};

use super::argument::{BYTES_PER_STEP, append};
use crate::data::args::Args;
use crate::data::object::Object;
use crate::data::signal::{Limit, Outcome, over_limit, raise, type_error, value_error};
use crate::data::value::Value;
use crate::format::{self, FormatError, Formatted, ascii_only};
use crate::machine::Machine;

const STEPS_PER_FIELD: usize = 20;

/// `%[(key)][flags][width][.precision]code`
struct PercentField {
    flags: String,
    width: usize,
    precision: Option<usize>,
}

struct Template<'a> {
    machine: &'a mut Machine,
    rest: Peekable<Chars<'a>>,
    /// What a `(key)` is looked up in.
    mapping: Option<Value>,
    unused: std::vec::IntoIter<Value>,
}

impl Machine {
    /// `template % values`.
    pub(crate) fn percent_format(&mut self, template: &str, values: Value) -> Outcome {
        self.spend(template.len() / BYTES_PER_STEP)?;
        let (unused, is_mapping) = match self.object(self.plain(values)) {
            Some(Object::Tuple(items)) => (items.clone(), false),
            Some(Object::Dict(_) | Object::List(_) | Object::Range(_)) => (vec![values], true),
            Some(Object::Instance(_)) => (vec![values], self.has_special(values, "__getitem__")),
            _ => (vec![values], false),
        };
        self.spend(unused.len())?;
        let mut reading = Template {
            machine: self,
            rest: template.chars().peekable(),
            mapping: is_mapping.then_some(values),
            unused: unused.into_iter(),
        };
        let text = reading.fill_in(template)?;
        Ok(self.new_text(text))
    }
}

impl Template<'_> {
    fn fill_in(&mut self, whole: &str) -> Outcome<String> {
        let mut text = String::new();
        while let Some(character) = self.rest.next() {
            if character != '%' || self.rest.next_if_eq(&'%').is_some() {
                text.push(character);
                continue;
            }
            self.machine.spend(STEPS_PER_FIELD)?;
            let field = self.field()?;
            let Some(code) = self.rest.next() else {
                return value_error("incomplete format");
            };
            let value = self.next_value()?;
            let piece = match code {
                's' | 'r' | 'a' | 'c' => field.text(self.machine, code, value)?,
                'd' | 'i' | 'u' | 'x' | 'X' | 'o' => field.int(self.machine, code, value)?,
                'e' | 'E' | 'f' | 'F' | 'g' | 'G' => field.float(self.machine, code, value)?,
                _ => {
                    let index = whole.chars().count() - self.rest.clone().count() - 1;
                    let shown = if (' '..='~').contains(&code) {
                        code
                    } else {
                        '?'
                    };
                    return value_error(format!(
                        "unsupported format character '{shown}' ({:#x}) at index {index}",
                        code as u32
                    ));
                }
            };
            append(self.machine, &mut text, &piece)?;
        }
        if self.mapping.is_none() && self.unused.len() > 0 {
            return type_error("not all arguments converted during string formatting");
        }
        Ok(text)
    }

    fn next_value(&mut self) -> Outcome {
        self.unused
            .next()
            .map_or_else(|| type_error("not enough arguments for format string"), Ok)
    }

    fn read_while(&mut self, fits: impl Fn(&char) -> bool) -> String {
        std::iter::from_fn(|| self.rest.next_if(&fits)).collect()
    }

    fn field(&mut self) -> Outcome<PercentField> {
        if self.rest.next_if_eq(&'(').is_some() {
            let Some(mapping) = self.mapping else {
                return type_error("format requires a mapping");
            };
            let key = self.read_while(|&c| c != ')');
            if self.rest.next().is_none() {
                return value_error("incomplete format key");
            }
            let key = self.machine.new_text(key);
            self.unused = vec![self.machine.item(mapping, key)?].into_iter();
        }
        let mut flags = self.read_while(|&c| "-+ #0".contains(c));
        let width = self.number()?;
        if width < 0 {
            flags.push('-');
        }
        let precision = self
            .rest
            .next_if_eq(&'.')
            .map(|_| self.number())
            .transpose()?;
        self.rest.next_if(|&c| "hlL".contains(c));
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        Ok(PercentField {
            flags,
            width: size(width.unsigned_abs()),
            precision: precision.map(|precision| size(precision.max(0) as u64)),
        })
    }

    fn number(&mut self) -> Outcome<i64> {
        if self.rest.next_if_eq(&'*').is_none() {
            let digits = self.read_while(char::is_ascii_digit);
            return Ok(if digits.is_empty() {
                0
            } else {
                digits.parse().unwrap_or(i64::MAX)
            });
        }
        match self.next_value()? {
            value if self.machine.big_int(value).is_some() => self.machine.int(value),
            _ => type_error("* wants int"),
        }
    }
}

fn apply(subject: Formatted, spec: &str) -> Outcome<String> {
    format::apply(subject, spec).or_else(|error| match error {
        FormatError::Value(message) => value_error(message),
        FormatError::TooLarge => over_limit(Limit::Memory),
    })
}

impl PercentField {
    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn padded(&self, text: &str) -> Outcome<String> {
        let align = if self.has('-') { '<' } else { '>' };
        apply(Formatted::Text(text), &format!("{align}{}", self.width))
    }

    fn padded_number(&self, negative: bool, prefix: &str, digits: &str) -> Outcome<String> {
        let sign = ["+", " "]
            .into_iter()
            .find(|sign| self.flags.contains(sign));
        let head = if negative { "-" } else { sign.unwrap_or("") }.to_owned() + prefix;
        let is_zeroed = self.has('0') && !self.has('-');
        let room = if is_zeroed {
            self.width.saturating_sub(head.len())
        } else {
            0
        };
        self.padded(&(head + &apply(Formatted::Text(digits), &format!("0>{room}"))?))
    }

    fn text(&self, machine: &mut Machine, code: char, value: Value) -> Outcome<String> {
        let text = match code {
            's' => machine.str(value)?,
            'r' => machine.repr(value)?,
            'a' => ascii_only(&machine.repr(value)?),
            _ => return self.padded(&character(machine, value)?),
        };
        let cut = self
            .precision
            .and_then(|most| text.char_indices().nth(most));
        self.padded(cut.map_or(&text, |(end, _)| &text[..end]))
    }

    fn int(&self, machine: &mut Machine, code: char, value: Value) -> Outcome<String> {
        let is_decimal = "diu".contains(code);
        let whole = match machine.plain(value) {
            plain
                if is_decimal
                    && (matches!(plain, Value::Float(_))
                        || machine.has_special(value, "__int__")) =>
            {
                Some(machine.call_now(machine.built_in("int"), Args::of(&[value]))?)
            }
            _ => machine.as_index(value)?,
        };
        let Some(number) = whole.and_then(|whole| machine.big_int(whole)) else {
            let wanted = if is_decimal {
                "a real number"
            } else {
                "an integer"
            };
            let kind = machine.type_name(value);
            return type_error(format!("%{code} format: {wanted} is required, not {kind}"));
        };
        machine.spend(number.bits() as usize)?;
        let size = BigInt::from(number.magnitude().clone());
        let style = if is_decimal { 'd' } else { code };
        let digits = apply(
            Formatted::Int(&size),
            &format!("0{}{style}", self.precision.unwrap_or(0)),
        )?;
        let prefix = if self.has('#') && !is_decimal {
            format!("0{code}")
        } else {
            String::new()
        };
        self.padded_number(number.sign() == Sign::Minus, &prefix, &digits)
    }

    fn float(&self, machine: &mut Machine, code: char, value: Value) -> Outcome<String> {
        let number = machine.float(value)?;
        let point = if self.has('#') { "#" } else { "" };
        let spec = format!("{point}.{}{code}", self.precision.unwrap_or(6));
        let digits = apply(Formatted::Float(number.abs()), &spec)?;
        machine.spend(4 * digits.len())?;
        self.padded_number(number.is_sign_negative() && !number.is_nan(), "", &digits)
    }
}

fn character(machine: &mut Machine, value: Value) -> Outcome<String> {
    if let Some(text) = machine.text(value).filter(|text| text.chars().count() == 1) {
        return Ok(text.to_owned());
    }
    let Some(code) = machine.big_int(value) else {
        return type_error("%c requires int or char");
    };
    match u32::try_from(&code).ok().and_then(char::from_u32) {
        Some(character) => Ok(character.to_string()),
        None => raise("OverflowError", "%c arg not in range(0x110000)"),
    }
}
