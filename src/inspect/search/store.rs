//! The places where a program keeps values, as a slice tells them apart.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use python::{Machine, Name, Object, Ref, Target, Value};

/// An Actor's or a Rect's names for where it is: across, down, and both.
pub const SIDES: [[&str; 4]; 2] = [
    ["x", "left", "right", "centerx"],
    ["y", "top", "bottom", "centery"],
];
pub const POINTS: [&str; 10] = [
    "pos",
    "midbottom",
    "topleft",
    "center",
    "midtop",
    "midleft",
    "midright",
    "topright",
    "bottomleft",
    "bottomright",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    /// Of any file, since `import *` copies them.
    Variable(Name),
    /// With a number for its call.
    Local(usize, Name),
    Part(Ref, Name),
    /// Where a thing is, across or down.
    Axis(Ref, usize),
    /// With a hash of the key.
    Item(Ref, u64),
    /// Which items a container has. Its methods change that.
    Members(Ref),
    /// Anything in a container.
    Contents(Ref),
}

impl Store {
    /// Those that a read of the target depends on.
    pub fn of(machine: &Machine, target: Target, call: usize) -> Vec<Self> {
        match target {
            Target::Local(name) => vec![Self::Local(call, name)],
            Target::Shared(name, cell) => vec![Self::Part(cell, name)],
            Target::Global { name, .. } => vec![Self::Variable(name)],
            Target::Attribute(owner @ Value::Ref(object), name) => {
                let is_module = machine.holds(owner)
                    && matches!(machine.object(owner), Some(Object::Module(_)));
                let text = machine.name_text(name);
                match SIDES.iter().position(|sides| sides.contains(&text)) {
                    _ if is_module => vec![Self::Variable(name)],
                    Some(axis) => vec![Self::Axis(object, axis)],
                    None if POINTS.contains(&text) => Self::place_of(object).into(),
                    None => vec![Self::Part(object, name)],
                }
            }
            Target::Item(Value::Ref(object), key) => {
                let number = key.as_number().map(f64::to_bits);
                let text = machine.holds(key).then(|| machine.text(key)).flatten();
                let key = FxBuildHasher.hash_one((number, text));
                vec![Self::Item(object, key), Self::Members(object)]
            }
            Target::Attribute(..) | Target::Item(..) => Vec::new(),
        }
    }

    /// Those that a write to it sets.
    pub fn written(machine: &Machine, target: Target, call: usize) -> Vec<Self> {
        let stores = Self::of(machine, target, call).into_iter();
        let as_written = |store| match store {
            Self::Members(object) => Self::Contents(object),
            other => other,
        };
        stores.map(as_written).collect()
    }

    /// The object that it is a part of.
    pub fn owner(self) -> Option<Ref> {
        match self {
            Self::Part(owner, _) | Self::Axis(owner, _) | Self::Item(owner, _) => Some(owner),
            _ => None,
        }
    }

    pub fn place_of(object: Ref) -> [Self; 2] {
        [0, 1].map(|axis| Self::Axis(object, axis))
    }

    /// What the library may look at or change when it is handed an object.
    pub fn whole(object: Ref) -> [Self; 4] {
        let [across, down] = Self::place_of(object);
        [across, down, Self::Members(object), Self::Contents(object)]
    }
}
