//! The methods of the built-in classes.

mod dict;
mod list;
mod number;
mod object;
mod operators;
mod set;
mod text;

use super::data::object::Type;
use super::machine::Builtin;

pub fn methods(kind: Type) -> Vec<&'static [Builtin]> {
    match kind {
        Type::Object => vec![object::OBJECT],
        Type::Int => vec![number::INT, operators::SHOWING],
        Type::Float => vec![number::FLOAT, operators::SHOWING],
        Type::Str => vec![text::METHODS, operators::READING, operators::SHOWING],
        Type::List => vec![
            list::SEARCHING,
            list::CHANGING,
            operators::READING,
            operators::WRITING,
            operators::SHOWING,
        ],
        Type::Tuple | Type::Range => vec![list::SEARCHING, operators::READING, operators::SHOWING],
        Type::Dict => vec![
            dict::METHODS,
            operators::READING,
            operators::WRITING,
            operators::SHOWING,
        ],
        Type::Set => vec![set::READING, set::CHANGING],
        Type::Frozenset => vec![set::READING],
        Type::Iterator | Type::Enumerate | Type::Zip | Type::Reversed => vec![object::ITERATOR],
        Type::Generator => vec![object::ITERATOR, object::GENERATOR],
        Type::Function => vec![object::FUNCTION],
        Type::Super => vec![object::SUPER],
        Type::Property => vec![object::PROPERTY],
        _ => Vec::new(),
    }
}
