//! A value as it was at one moment, in a few words.

use std::fmt;

use base::numbers::exact;
use base::numbers::tidy;
use base::prose::excerpt;
use pgzero::box_of;
use python::{Machine, Object, Value};

/// A longer list or tuple is only counted.
const MOST_ITEMS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub value: Value,
    /// For a value on the heap, which may have changed by the time that it is shown.
    words: Option<String>,
}

impl Seen {
    /// None for a function, a class or a module, which nobody thinks of as a value.
    pub fn of(machine: &Machine, value: Value) -> Option<Self> {
        let words = match value {
            Value::Builtin(_) | Value::Unbound => return None,
            Value::Ref(_) => Some(words_for(machine, value, true)?),
            _ => None,
        };
        Some(Self { value, words })
    }

    /// With every digit.
    pub fn exact(&self) -> String {
        match self.value {
            Value::Float(number) if number.get().is_finite() => exact(number.get()),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.words, self.value) {
            (Some(words), _) => f.write_str(words),
            (_, Value::True) => f.write_str("True"),
            (_, Value::False) => f.write_str("False"),
            (_, Value::Int(number)) => write!(f, "{number}"),
            // Rounding must not make a small number look like nothing.
            (_, Value::Float(number))
                if let number = number.get()
                    && number != 0.0
                    && !(0.005..1e15).contains(&number.abs()) =>
            {
                write!(f, "{number:.1e}")
            }
            (_, Value::Float(number)) => f.write_str(&tidy(number.get())),
            (_, Value::None) => f.write_str("None"),
            _ => f.write_str("..."),
        }
    }
}

fn words_for(machine: &Machine, value: Value, with_items: bool) -> Option<String> {
    let kind = machine.type_name(value);
    Some(match machine.object(value)? {
        Object::Function(_) | Object::Method { .. } | Object::Class(_) | Object::Module(_) => {
            return None;
        }
        Object::Text(text) => format!("{:?}", excerpt(&text.text)),
        Object::BigInt(_) => "a huge number".into(),
        Object::List(items) | Object::Tuple(items) => {
            let is_short = with_items
                && items.len() <= MOST_ITEMS
                && items.iter().all(|item| item.as_ref().is_none());
            let shown = || {
                items
                    .iter()
                    .filter_map(|&item| Some(Seen::of(machine, item)?.to_string()))
            };
            match (is_short, kind) {
                (true, "list") => format!("[{}]", shown().collect::<Vec<_>>().join(", ")),
                (true, _) => format!("({})", shown().collect::<Vec<_>>().join(", ")),
                (false, _) => format!("{kind} of {}", items.len()),
            }
        }
        Object::Dict(dict) => format!("dict of {}", dict.len()),
        _ => {
            let text = |name| machine.text(machine.peek_attribute(value, name)?);
            match (text("_image_name"), text("_name_"), box_of(machine, value)) {
                (Some(image), ..) => format!("{kind} {image}"),
                (_, Some(member), _) => format!("{kind}.{member}"),
                (.., Some(sides)) => format!("{kind}({})", sides.map(tidy).join(", ")),
                _ => kind.into(),
            }
        }
    })
}
