//! The plain data that a machine is made of. Nothing here runs Python.

pub mod args;
pub mod code;
pub mod dict;
pub mod event;
pub mod heap;
pub mod layered;
pub mod lookups;
pub mod name;
pub mod native;
pub mod object;
pub mod set;
pub mod signal;
pub mod stack;
pub mod step;
pub mod value;
