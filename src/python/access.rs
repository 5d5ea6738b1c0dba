//! Making values, and reading them as Rust's own. An instance of a class that extends a list, an
//! int or the like reads as that.

use std::any::Any;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::budget::STEPS_PER_OBJECT;
use super::data::args::Args;
use super::data::name::Name;
use super::data::native::{Native, NativePart};
use super::data::object::{Instance, Object, TextObject};
use super::data::signal::{Limit, Outcome, Signal, over_limit, raise, type_error};
use super::data::value::Value;
use super::machine::Machine;

const MOST_NAMES: usize = 100_000;
const LONGEST_NAME: usize = 1000;

impl Machine {
    #[inline(always)]
    pub fn add(&mut self, object: Object) -> Value {
        self.steps_left -= STEPS_PER_OBJECT;
        Value::Ref(self.heap.add(object))
    }

    pub fn new_text(&mut self, text: impl Into<Box<str>>) -> Value {
        let text = text.into();
        self.add(Object::Text(TextObject::new(text)))
    }

    /// CPython keeps one copy of each.
    pub(crate) fn letter(&mut self, letter: char) -> Value {
        let kept = self.tables.letters.get(letter as usize).copied();
        kept.unwrap_or_else(|| self.new_text(letter.to_string()))
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Value {
        self.add(Object::List(items))
    }

    #[inline]
    pub fn new_tuple(&mut self, items: impl AsRef<[Value]>) -> Value {
        self.steps_left -= STEPS_PER_OBJECT;
        Value::Ref(self.heap.add_tuple(items.as_ref()))
    }

    pub fn new_dict(&mut self) -> Value {
        self.add(Object::Dict(Default::default()))
    }

    pub fn new_int(&mut self, number: BigInt) -> Value {
        match number.to_i64() {
            Some(small) => Value::Int(small),
            None => self.add(Object::BigInt(number)),
        }
    }

    /// An instance for which no `__init__` has run.
    pub fn new_instance(&mut self, class: Value, native: Option<Box<dyn Native>>) -> Outcome {
        let (Value::Ref(class), Some(Object::Class(found))) = (class, self.object(class)) else {
            return type_error(format!(
                "a class is needed, not '{}'",
                self.type_name(class)
            ));
        };
        let instance = Instance {
            class,
            intercepts: found.intercepts,
            native: native.map(NativePart::new),
            attributes: Default::default(),
            inner: Value::Unbound,
        };
        Ok(self.add(Object::Instance(instance)))
    }

    /// For a name in platlab's own code.
    pub fn name(&mut self, text: &str) -> Name {
        self.names.intern(text)
    }

    /// For a name that the program worked out.
    pub fn name_from(&mut self, value: Value) -> Outcome<Name> {
        let Some(text) = self.text(value) else {
            let kind = self.type_name(value);
            return type_error(format!("attribute name must be string, not '{kind}'"));
        };
        if text.len() > LONGEST_NAME || self.names.count() > MOST_NAMES {
            let words = "This makes too many attribute names, or one that is far too long.";
            return over_limit(Limit::Other(words.into()));
        }
        if let Some(name) = self.names.find(text) {
            return Ok(name);
        }
        let text = text.to_owned();
        Ok(self.name(&text))
    }

    pub fn name_text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    #[inline(always)]
    pub fn object(&self, value: Value) -> Option<&Object> {
        self.heap.get(value.as_ref()?)
    }

    #[inline]
    pub fn object_mut(&mut self, value: Value) -> Option<&mut Object> {
        value.as_ref().map(|object| &mut self.heap[object])
    }

    /// The list, int or the like inside an instance of a class that extends one, or else the value.
    #[inline(always)]
    pub fn plain(&self, value: Value) -> Value {
        match self.object(value) {
            Some(Object::Instance(instance)) => instance.inner.bound().unwrap_or(value),
            _ => value,
        }
    }

    #[inline(always)]
    pub fn text(&self, value: Value) -> Option<&str> {
        match self.object(self.plain(value))? {
            Object::Text(text) => Some(&text.text),
            _ => None,
        }
    }

    /// The items of a list or a tuple.
    #[inline(always)]
    pub fn sequence(&self, value: Value) -> Option<&[Value]> {
        match self.object(self.plain(value))? {
            Object::List(items) | Object::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// An int of any size, or a bool.
    pub fn big_int(&self, value: Value) -> Option<BigInt> {
        match self.plain(value) {
            Value::Int(number) => Some(number.into()),
            Value::False => Some(0.into()),
            Value::True => Some(1.into()),
            other => match self.object(other)? {
                Object::BigInt(number) => Some(number.clone()),
                _ => None,
            },
        }
    }

    /// What Python accepts as a whole number, as an int. None for anything else.
    pub fn as_index(&mut self, value: Value) -> Outcome<Option<Value>> {
        let plain = self.plain(value);
        Ok(match (plain, self.object(plain)) {
            (Value::False, _) => Some(Value::Int(0)),
            (Value::True, _) => Some(Value::Int(1)),
            (Value::Int(_), _) | (_, Some(Object::BigInt(_))) => Some(plain),
            _ => match self.call_special(value, "__index__", &[])? {
                Some(result) if self.big_int(result).is_none() => {
                    let kind = self.type_name(result);
                    return type_error(format!("__index__ returned non-int (type {kind})"));
                }
                result => result
                    .and_then(|result| self.big_int(result))
                    .map(|int| self.new_int(int)),
            },
        })
    }

    /// An argument that must be a whole number.
    #[inline]
    pub fn int(&mut self, value: Value) -> Outcome<i64> {
        match value {
            Value::Int(number) => Ok(number),
            _ => self.int_from_other(value),
        }
    }

    fn int_from_other(&mut self, value: Value) -> Outcome<i64> {
        match self.as_index(value)? {
            Some(Value::Int(number)) => Ok(number),
            Some(_) => raise(
                "OverflowError",
                "Python int too large to convert to C ssize_t",
            ),
            None => {
                let kind = self.type_name(value);
                type_error(format!(
                    "'{kind}' object cannot be interpreted as an integer"
                ))
            }
        }
    }

    /// An argument that must be a number.
    #[inline]
    pub fn float(&mut self, value: Value) -> Outcome<f64> {
        value
            .as_number()
            .map_or_else(|| self.float_from_other(value), Ok)
    }

    fn float_from_other(&mut self, value: Value) -> Outcome<f64> {
        let plain = self.plain(value);
        if let Some(number) = plain.as_number() {
            return Ok(number);
        }
        if let Some(Object::BigInt(number)) = self.object(plain) {
            return match number.to_f64().filter(|number| number.is_finite()) {
                Some(number) => Ok(number),
                None => raise("OverflowError", "int too large to convert to float"),
            };
        }
        match self.call_special(value, "__float__", &[])? {
            Some(Value::Float(number)) => Ok(number.get()),
            _ => type_error(format!(
                "must be real number, not {}",
                self.type_name(value)
            )),
        }
    }

    #[inline(always)]
    pub fn native<T: Native>(&self, value: Value) -> Option<&T> {
        match self.object(value)? {
            Object::Instance(instance) => {
                (instance.native.as_ref()?.data() as &dyn Any).downcast_ref()
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn native_mut<T: Native>(&mut self, value: Value) -> Option<&mut T> {
        match self.object_mut(value)? {
            Object::Instance(instance) => {
                (instance.native.as_mut()?.data_mut() as &mut dyn Any).downcast_mut()
            }
            _ => None,
        }
    }

    /// Gives an instance its native part, as a library's `__init__` does.
    pub fn set_native(&mut self, value: Value, native: impl Native) -> Outcome<()> {
        self.grow(native.bytes())?;
        let Some(Object::Instance(instance)) = self.object_mut(value) else {
            return type_error(format!(
                "an instance is needed, not '{}'",
                self.type_name(value)
            ));
        };
        instance.native = Some(NativePart::new(Box::new(native)));
        Ok(())
    }

    /// The library's own state, once `state_mut` has made it.
    #[inline(always)]
    pub fn state<T: Native>(&self) -> Option<&T> {
        (self.state.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline(always)]
    pub fn state_mut<T: Native + Default>(&mut self) -> &mut T {
        let state = self.state.get_or_insert_with(|| Box::new(T::default()));
        (&mut **state as &mut dyn Any)
            .downcast_mut()
            .expect("a library has one kind of state")
    }

    /// An instance's native part and the library's state, to change together.
    #[inline(always)]
    pub fn native_and_state<T: Native, S: Native>(
        &mut self,
        value: Value,
    ) -> Option<(&mut T, &mut S)> {
        let Object::Instance(instance) = &mut self.heap[value.as_ref()?] else {
            return None;
        };
        let native = (instance.native.as_mut()?.data_mut() as &mut dyn Any).downcast_mut()?;
        Some((
            native,
            (self.state.as_deref_mut()? as &mut dyn Any).downcast_mut()?,
        ))
    }

    /// A built-in exception with these arguments, to be returned as an error.
    pub fn raise_with<T>(&mut self, class: &str, args: &[Value]) -> Outcome<T> {
        Err(Box::new(Signal::Raise(self.new_exception(class, args)?)))
    }

    /// Gives each of a builtin's parameters its argument, by position or by name.
    pub fn bind<const N: usize>(
        &self,
        function: &str,
        args: &Args,
        parameters: [&str; N],
    ) -> Outcome<[Option<Value>; N]> {
        let mut bound = self.named(function, args, parameters)?;
        for (index, (held, &value)) in bound.iter_mut().zip(args.iter()).enumerate() {
            if held.replace(value).is_some() {
                let (name, position) = (parameters[index], index + 1);
                return type_error(format!(
                    "argument for {function}() given by name ('{name}') and position ({position})"
                ));
            }
        }
        Ok(bound)
    }

    /// Reads only the named arguments.
    pub fn named<const N: usize>(
        &self,
        function: &str,
        args: &Args,
        parameters: [&str; N],
    ) -> Outcome<[Option<Value>; N]> {
        let mut bound = [None; N];
        for &(name, value) in &args.named {
            let name = self.name_text(name);
            match parameters.iter().position(|parameter| *parameter == name) {
                Some(index) => bound[index] = Some(value),
                None => {
                    return type_error(format!(
                        "'{name}' is an invalid keyword argument for {function}()"
                    ));
                }
            }
        }
        Ok(bound)
    }
}
