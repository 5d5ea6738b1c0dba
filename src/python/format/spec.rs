//! Reading a format spec, and padding a value to it.

use std::iter::{Peekable, repeat_n};
use std::str::Chars;

use super::error::{FormatError, invalid};

const LARGEST_WIDTH: usize = 10_000_000;

/// `[[fill]align][sign][z][#][0][width][grouping][.precision][code]`
#[derive(Default)]
pub struct Spec {
    pub fill: Option<char>,
    pub align: Option<char>,
    pub sign: Option<char>,
    pub no_negative_zero: bool,
    pub alternate: bool,
    pub zeros: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub code: Option<char>,
}

impl Spec {
    pub fn parse(text: &str, type_name: &str) -> Result<Spec, FormatError> {
        let is_align = |c: &char| "<>=^".contains(*c);
        let mut spec = Spec::default();
        let mut rest = text.chars().peekable();
        if text.chars().nth(1).as_ref().is_some_and(is_align) {
            spec.fill = rest.next();
        }
        spec.align = rest.next_if(is_align);
        spec.sign = rest.next_if(|c| "+- ".contains(*c));
        spec.no_negative_zero = rest.next_if_eq(&'z').is_some();
        spec.alternate = rest.next_if_eq(&'#').is_some();
        if spec.fill.is_none() && rest.next_if_eq(&'0').is_some() {
            spec.zeros = true;
            spec.fill = Some('0');
        }
        spec.width = number(&mut rest)?.unwrap_or(0);
        spec.grouping = rest.next_if(|c| ",_".contains(*c));
        let is_other_grouping = |c: &char| ",_".contains(*c) && Some(*c) != spec.grouping;
        if rest.peek().is_some_and(is_other_grouping) {
            return invalid("Cannot specify both ',' and '_'.");
        }
        if rest.next_if_eq(&'.').is_some() {
            spec.precision = number(&mut rest)?;
            if spec.precision.is_none() {
                return invalid("Format specifier missing precision");
            }
        }
        spec.code = rest.next();
        if rest.next().is_some() {
            return invalid(format!(
                "Invalid format specifier '{text}' for object of type '{type_name}'"
            ));
        }
        let code = spec
            .code
            .unwrap_or(if type_name == "str" { 's' } else { 'd' });
        match spec.grouping {
            Some('_') if "boxX".contains(code) => Ok(spec),
            Some(mark) if !"deEfFgG%".contains(code) => {
                invalid(format!("Cannot specify '{mark}' with '{code}'."))
            }
            _ => Ok(spec),
        }
    }

    /// Pads `head` and `body` to the width. The alignment `=` puts the padding between them.
    pub fn pad(&self, head: &str, body: &str, align: char) -> String {
        let spare = self.width.saturating_sub(head.len() + body.chars().count());
        let (before, between) = match align {
            '>' => (spare, 0),
            '^' => (spare / 2, 0),
            '=' => (0, spare),
            _ => (0, 0),
        };
        let padding = |count| repeat_n(self.fill.unwrap_or(' '), count);
        let mut padded = String::with_capacity(head.len() + body.len() + spare);
        padded.extend(padding(before));
        padded.push_str(head);
        padded.extend(padding(between));
        padded.push_str(body);
        padded.extend(padding(spare - before - between));
        padded
    }

    /// A number from its parts. `rest` is whatever follows the whole `digits`.
    pub fn lay_out(&self, negative: bool, prefix: &str, digits: &str, rest: &str) -> String {
        let sign = match self.sign {
            _ if negative => "-",
            Some('+') => "+",
            Some(' ') => " ",
            _ => "",
        };
        let head = format!("{sign}{prefix}");
        let align = self.align.unwrap_or(if self.zeros { '=' } else { '>' });
        let mut body = match self.grouping {
            Some(mark) if !digits.is_empty() => {
                // Leading zeros are grouped like any other digits.
                let fills_with_zeros = align == '=' && self.fill == Some('0');
                let room = self.width.saturating_sub(head.len() + rest.len());
                self.grouped(digits, mark, if fills_with_zeros { room } else { 0 })
            }
            _ => digits.to_string(),
        };
        body.push_str(rest);
        self.pad(&head, &body, align)
    }

    fn grouped(&self, digits: &str, mark: char, least_width: usize) -> String {
        let is_binary = matches!(self.code, Some('b' | 'o' | 'x' | 'X'));
        let group = if is_binary { 4 } else { 3 };
        let mut backwards = String::new();
        let mut digits = digits.chars().rev().peekable();
        let mut count = 0;
        while digits.peek().is_some() || backwards.len() < least_width {
            if count > 0 && count % group == 0 {
                backwards.push(mark);
            }
            backwards.push(digits.next().unwrap_or('0'));
            count += 1;
        }
        backwards.chars().rev().collect()
    }
}

fn number(rest: &mut Peekable<Chars>) -> Result<Option<usize>, FormatError> {
    let mut total = None;
    while let Some(digit) = rest.next_if(char::is_ascii_digit) {
        let next = total.unwrap_or(0) * 10 + (digit as usize - '0' as usize);
        if next > LARGEST_WIDTH {
            return Err(FormatError::TooLarge);
        }
        total = Some(next);
    }
    Ok(total)
}
