//! Reading the arguments of a method of `str`.

use std::ops::Deref;
use std::rc::Rc;

use crate::data::object::Object;
use crate::data::signal::{Outcome, type_error};
use crate::data::value::Value;
use crate::machine::Machine;

/// How much text can be searched or copied for one step.
pub const BYTES_PER_STEP: usize = 4;

/// The end of a text that a method works from.
#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    Left,
    Right,
    Both,
}

/// A text that can be read while the machine is in use.
pub struct Held(Rc<Object>);

impl Held {
    /// `complaint` has a `{}` where the name of a wrong type goes.
    pub fn unpaid(machine: &Machine, value: Value, complaint: &str) -> Outcome<Held> {
        match machine.plain(value) {
            Value::Ref(text) if machine.text(value).is_some() => Ok(Held(machine.heap.share(text))),
            _ => type_error(complaint.replace("{}", machine.type_name(value))),
        }
    }

    /// Pays for one reading of the whole text.
    pub fn or_complain(machine: &mut Machine, value: Value, complaint: &str) -> Outcome<Held> {
        let held = Held::unpaid(machine, value, complaint)?;
        machine.spend(held.len() / BYTES_PER_STEP)?;
        Ok(held)
    }

    pub fn new(machine: &mut Machine, value: Value) -> Outcome<Held> {
        Held::or_complain(machine, value, "must be str, not {}")
    }

    /// In characters.
    pub fn length(&self) -> usize {
        match &*self.0 {
            Object::Text(text) => text.length,
            _ => 0,
        }
    }
}

impl Deref for Held {
    type Target = str;

    fn deref(&self) -> &str {
        match &*self.0 {
            Object::Text(text) => &text.text,
            _ => "",
        }
    }
}

/// A count for which a negative number means no limit.
pub fn limit(machine: &mut Machine, count: Option<Value>) -> Outcome<usize> {
    let count = count.map_or(Ok(-1), |count| machine.int(count))?;
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

/// A new text, once there is room for it.
pub fn copy(machine: &mut Machine, text: &str) -> Outcome {
    machine.reserve(text.len())?;
    Ok(machine.new_text(text))
}

pub fn append(machine: &mut Machine, text: &mut String, piece: &str) -> Outcome<()> {
    machine.spend(1)?;
    machine.grow(piece.len())?;
    text.push_str(piece);
    Ok(())
}
