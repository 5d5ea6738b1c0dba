//! Values as text: `repr`, `str` and `format`.

use num_bigint::BigInt;

use crate::data::object::Object;
use crate::data::signal::{Limit, Outcome, over_limit, type_error, value_error};
use crate::data::value::{Ref, Value};
use crate::format::{self, FormatError, Formatted};
use crate::machine::Machine;

/// CPython's own limit, when an int is written or read in decimal.
pub const MOST_DIGITS: usize = 4300;
const STEPS_PER_PIECE: usize = 12;

/// Stands in for where CPython keeps an object.
fn address(object: Ref) -> String {
    format!("at 0x7f{:010x}", u64::from(object.serial()) * 16)
}

fn decimal(number: &BigInt) -> Outcome<String> {
    let digits = (number.bits() < 4 * MOST_DIGITS as u64).then(|| number.to_string());
    match digits.filter(|digits| digits.trim_start_matches('-').len() <= MOST_DIGITS) {
        Some(digits) => Ok(digits),
        None => value_error(format!(
            "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion; \
             use sys.set_int_max_str_digits() to increase the limit"
        )),
    }
}

impl Machine {
    fn text_from_special(
        &mut self,
        value: Value,
        method: &'static str,
        args: &[Value],
    ) -> Outcome<Option<String>> {
        let Some(result) = self.call_special(value, method, args)? else {
            return Ok(None);
        };
        match self.text(result) {
            Some(text) => Ok(Some(text.to_owned())),
            None => type_error(format!(
                "{method} returned non-string (type {})",
                self.type_name(result)
            )),
        }
    }

    pub fn str(&mut self, value: Value) -> Outcome<String> {
        if let Some(text) = self.text_from_special(value, "__str__", &[])? {
            return Ok(text);
        }
        match self.text(value).map(str::to_owned) {
            Some(text) => self.reserve(text.len()).map(|()| text),
            None => self.repr(value),
        }
    }

    pub fn repr(&mut self, value: Value) -> Outcome<String> {
        match self.text_from_special(value, "__repr__", &[])? {
            Some(text) => Ok(text),
            None => self.plain_repr(value),
        }
    }

    pub(crate) fn plain_repr(&mut self, value: Value) -> Outcome<String> {
        let text = match self.plain(value) {
            Value::Unbound | Value::None => "None".into(),
            Value::NotImplemented => "NotImplemented".into(),
            Value::Ellipsis => "Ellipsis".into(),
            Value::False => "False".into(),
            Value::True => "True".into(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format::float_repr(number.get()),
            Value::Builtin(index) => {
                format!(
                    "<built-in function {}>",
                    self.tables.builtins[index as usize].0.name
                )
            }
            Value::Ref(object) => self.object_repr(object)?,
        };
        self.spend(STEPS_PER_PIECE + text.len())?;
        Ok(text)
    }

    fn object_repr(&mut self, object: Ref) -> Outcome<String> {
        let value = Value::Ref(object);
        let kind = self.type_name(value).to_owned();
        Ok(match &*self.heap.share(object) {
            Object::Text(text) => self
                .spend(text.length)
                .map(|()| format::text_repr(&text.text))?,
            Object::BigInt(number) => decimal(number)?,
            Object::List(items) => format!("[{}]", self.listed(object, items, false)?),
            Object::Tuple(items) => {
                let inside = self.listed(object, items, false)?;
                format!(
                    "({inside}{})",
                    if items.len() == 1 && !self.showing.contains(&object) {
                        ","
                    } else {
                        ""
                    }
                )
            }
            Object::Dict(dict) => {
                let parts: Vec<Value> = dict
                    .entries()
                    .flat_map(|(key, value)| [key.value, value])
                    .collect();
                format!("{{{}}}", self.listed(object, &parts, true)?)
            }
            Object::Set(set) if set.len() == 0 => format!("{kind}()"),
            Object::Set(set) => {
                let inside = self
                    .items(value)
                    .and_then(|items| self.listed(object, &items, false))?;
                if set.frozen {
                    format!("{kind}({{{inside}}})")
                } else {
                    format!("{{{inside}}}")
                }
            }
            Object::View(..) => {
                let items = self.items(value)?;
                format!("{kind}([{}])", self.listed(object, &items, false)?)
            }
            Object::Slice(parts) => format!("slice({})", self.listed(object, parts, false)?),
            Object::Range(range) if range.step == 1 => {
                format!("range({}, {})", range.start, range.stop)
            }
            Object::Range(range) => {
                format!("range({}, {}, {})", range.start, range.stop, range.step)
            }
            Object::Function(_) => format!(
                "<function {} {}>",
                self.function_name(value),
                address(object)
            ),
            &Object::Method { receiver, .. } => {
                format!(
                    "<bound method {} of {}>",
                    self.function_name(value),
                    self.nested(|machine| machine.repr(receiver))?
                )
            }
            Object::Generator(generator) if kind == "generator" => {
                let name = &self.program.codes[generator.code as usize].qualified_name;
                format!("<generator object {name} {}>", address(object))
            }
            Object::Class(_) => format!("<class '{}'>", self.full_name(object)),
            &Object::Module(module) => format!("<module '{}'>", self.modules[module].name),
            Object::Instance(instance) => format!(
                "<{} object {}>",
                self.full_name(instance.class),
                address(object)
            ),
            _ => format!("<{kind} object {}>", address(object)),
        })
    }

    fn full_name(&self, class: Ref) -> String {
        match (
            self.module_of_class(class),
            &self.class(class).qualified_name,
        ) {
            ("builtins", name) => name.clone(),
            (module, name) => format!("{module}.{name}"),
        }
    }

    /// The items with commas between, or dots for a container that is inside itself.
    fn listed(&mut self, container: Ref, items: &[Value], in_pairs: bool) -> Outcome<String> {
        if self.showing.contains(&container) {
            return Ok("...".into());
        }
        self.showing.push(container);
        let listed = self.nested(|machine| {
            let mut listed = String::new();
            for (index, &item) in items.iter().enumerate() {
                if index > 0 {
                    listed += if in_pairs && index % 2 == 1 {
                        ": "
                    } else {
                        ", "
                    };
                }
                listed += &machine.repr(item)?;
            }
            Ok(listed)
        });
        self.showing.pop();
        listed
    }

    pub fn format(&mut self, value: Value, spec: &str) -> Outcome<String> {
        if self.has_special(value, "__format__") {
            let spec = self.new_text(spec);
            return self
                .text_from_special(value, "__format__", &[spec])
                .map(Option::unwrap_or_default);
        }
        if spec.is_empty() {
            return self.str(value);
        }
        let whole = self.big_int(value);
        let subject = match (self.plain(value), self.text(value), &whole) {
            (Value::Float(number), ..) => Formatted::Float(number.get()),
            (_, Some(text), _) => Formatted::Text(text),
            (_, _, Some(whole)) => {
                if !spec.ends_with(['x', 'X', 'o', 'b']) {
                    decimal(whole)?;
                }
                Formatted::Int(whole)
            }
            _ => {
                return type_error(format!(
                    "unsupported format string passed to {}.__format__",
                    self.type_name(value)
                ));
            }
        };
        match format::apply(subject, spec) {
            Ok(text) => self.spend(STEPS_PER_PIECE + 4 * text.len()).map(|()| text),
            Err(FormatError::Value(message)) if matches!(value, Value::False | Value::True) => {
                value_error(message.replace("type 'int'", "type 'bool'"))
            }
            Err(FormatError::Value(message)) => value_error(message),
            Err(FormatError::TooLarge) => over_limit(Limit::Memory),
        }
    }
}
