//! `str.format`.

use super::argument::{Held, append};
use crate::data::args::Args;
use crate::data::signal::{Outcome, raise, value_error};
use crate::data::value::Value;
use crate::format::ascii_only;
use crate::machine::Machine;

const STEPS_PER_FIELD: usize = 10;

pub fn format(machine: &mut Machine, args: &Args) -> Outcome {
    let named = machine.new_dict();
    for &(name, value) in &args.named {
        let key = machine.new_text(machine.name_text(name).to_owned());
        machine.dict_set(named, key, value)?;
    }
    fill_in(machine, args[0], &args[1..], named)
}

pub fn format_map(machine: &mut Machine, args: &Args) -> Outcome {
    fill_in(machine, args[0], &[], args[1])
}

fn fill_in(machine: &mut Machine, template: Value, positional: &[Value], named: Value) -> Outcome {
    let template = Held::new(machine, template)?;
    let mut fields = BraceFields {
        machine,
        positional,
        named,
        automatic: 0,
        is_numbered: false,
    };
    let text = fields.expand(&template, 0)?;
    Ok(machine.new_text(text))
}

struct BraceFields<'a> {
    machine: &'a mut Machine,
    positional: &'a [Value],
    named: Value,
    /// How many fields have been left empty.
    automatic: usize,
    is_numbered: bool,
}

impl BraceFields<'_> {
    fn expand(&mut self, mut template: &str, depth: usize) -> Outcome<String> {
        let mut text = String::new();
        while let Some((start, brace)) = template.match_indices(['{', '}']).next() {
            text.push_str(&template[..start]);
            template = &template[start + 1..];
            if let Some(rest) = template.strip_prefix(brace) {
                text.push_str(brace);
                template = rest;
                continue;
            }
            if brace == "}" || template.is_empty() {
                return value_error(format!("Single '{brace}' encountered in format string"));
            }
            if depth == 2 {
                return value_error("Max string recursion exceeded");
            }
            let length = field_length(template)?;
            let piece = self.field(&template[..length], depth)?;
            append(self.machine, &mut text, &piece)?;
            template = &template[length + 1..];
        }
        Ok(text + template)
    }

    fn field(&mut self, field: &str, depth: usize) -> Outcome<String> {
        self.machine.spend(STEPS_PER_FIELD)?;
        let (head, spec) = field.split_once(':').unwrap_or((field, ""));
        let (path, conversion) = head.split_at(head.find('!').unwrap_or(head.len()));
        let value = self.look_up(path)?;
        let converted = match conversion {
            "" => None,
            "!s" => Some(self.machine.str(value)?),
            "!r" => Some(self.machine.repr(value)?),
            "!a" => Some(ascii_only(&self.machine.repr(value)?)),
            "!" => return value_error("unmatched '{' in format spec"),
            _ if conversion.chars().count() > 2 => {
                return value_error("expected ':' after conversion specifier");
            }
            _ => return value_error(format!("Unknown conversion specifier {}", &conversion[1..])),
        };
        let value = converted.map_or(value, |text| self.machine.new_text(text));
        let spec = self.expand(spec, depth + 1)?;
        self.machine.format(value, &spec)
    }

    /// Follows a path such as `0.pos[1]`.
    fn look_up(&mut self, path: &str) -> Outcome {
        let (first, mut rest) = split_step(path);
        let mut value = self.argument(first)?;
        while !rest.is_empty() {
            self.machine.spend(STEPS_PER_FIELD)?;
            let step;
            if let Some(after) = rest.strip_prefix('.') {
                (step, rest) = split_step(after);
                let name = self.machine.new_text(step);
                let name = self.machine.name_from(name)?;
                value = self.machine.get_attribute(value, name)?;
            } else if let Some(parts) = rest
                .strip_prefix('[')
                .and_then(|after| after.split_once(']'))
            {
                (step, rest) = parts;
                let key = number(step).map_or_else(|| self.machine.new_text(step), Value::from);
                value = self.machine.item(value, key)?;
            } else {
                return value_error("Only '.' or '[' may follow ']' in format field specifier");
            }
        }
        Ok(value)
    }

    fn argument(&mut self, name: &str) -> Outcome {
        let (manual, automatic) = ("manual field specification", "automatic field numbering");
        let index = match number(name) {
            Some(_) if self.automatic > 0 => {
                return value_error(format!("cannot switch from {automatic} to {manual}"));
            }
            Some(index) => {
                self.is_numbered = true;
                index
            }
            None if !name.is_empty() => {
                let key = self.machine.new_text(name);
                return self.machine.item(self.named, key);
            }
            None if self.is_numbered => {
                return value_error(format!("cannot switch from {manual} to {automatic}"));
            }
            None => {
                self.automatic += 1;
                self.automatic - 1
            }
        };
        match self.positional.get(index) {
            Some(&value) => Ok(value),
            None => raise(
                "IndexError",
                format!("Replacement index {index} out of range for positional args tuple"),
            ),
        }
    }
}

fn number(name: &str) -> Option<usize> {
    name.parse().ok().filter(|_| !name.starts_with('+'))
}

fn split_step(path: &str) -> (&str, &str) {
    path.split_at(path.find(['.', '[']).unwrap_or(path.len()))
}

/// As far as the brace that closes a field, whose spec may hold fields of its own.
fn field_length(template: &str) -> Outcome<usize> {
    let mut open = 1;
    for (index, brace) in template.match_indices(['{', '}']) {
        open += if brace == "{" { 1 } else { -1 };
        if open == 0 {
            return Ok(index);
        }
    }
    if template.contains(':') {
        return value_error("unmatched '{' in format spec");
    }
    value_error("expected '}' before end of string")
}
