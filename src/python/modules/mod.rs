//! The parts of Python's standard library that beginners' games use.

use super::machine::ModuleSpec;

pub static MODULES: &[ModuleSpec] = &[];
