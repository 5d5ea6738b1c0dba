//! What Python's operators, attributes, loops and `repr` mean for each kind of value.
//!
//! A method named `start_…` may leave a call to its caller, as `Signal::Call`.

mod arithmetic;
mod assign;
pub mod attribute;
mod classes;
mod compare;
mod hash;
pub mod item;
mod iterate;
pub mod number;
pub mod show;
pub mod slice;
