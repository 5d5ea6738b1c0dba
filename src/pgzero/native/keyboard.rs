//! The module `_keyboard`: which keys are down, and which the program has asked about.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::keys::{KEYS, KeyCode};
use python::{Builtin, Machine, Name, Native, Outcome, Value, type_error};

/// There are only so many keys, but their names can be spelt in any case.
const MOST_NAMED: usize = 64;

#[derive(Clone, Default)]
pub struct KeyStates {
    down: Vec<KeyCode>,
    /// The attributes that have been read, and need no Python from then on.
    named: Vec<(Name, KeyCode)>,
    /// Only ever grows, and changes nothing in the game, so a game's snapshots share it.
    asked: Rc<RefCell<BTreeSet<KeyCode>>>,
}

impl KeyStates {
    pub fn asked(&self) -> BTreeSet<KeyCode> {
        self.asked.borrow().clone()
    }

    pub fn down(&self) -> &[KeyCode] {
        &self.down
    }
}

impl Native for KeyStates {
    fn get(&self, name: Name) -> Option<Value> {
        let (_, key) = self.named.iter().find(|(held, _)| *held == name)?;
        Some(self.down.contains(key).into())
    }

    /// A program that sets `keyboard.left` has its own value from then on.
    fn set(&mut self, name: Name, _: Value) -> bool {
        self.named.retain(|(held, _)| *held != name);
        false
    }

    fn bytes(&self) -> usize {
        64
    }
}

fn keyboard(machine: &mut Machine, value: Value) -> Outcome<&mut KeyStates> {
    machine
        .native_mut(value)
        .map_or_else(|| type_error("the keyboard is needed"), Ok)
}

pub static FUNCTIONS: &[Builtin] = &[
    Builtin::function("key_table", 0..=0, |machine, _| {
        let entry = |&(name, key): &(&str, KeyCode)| {
            let name = machine.new_text(name);
            machine.new_tuple([name, Value::Int(key.0.into())])
        };
        let entries = KEYS.iter().map(entry).collect();
        Ok(machine.new_list(entries))
    }),
    Builtin::function("init_keyboard", 1..=1, |machine, args| {
        machine
            .set_native(args[0], KeyStates::default())
            .map(|()| Value::None)
    }),
    Builtin::function("set_key", 3..=3, |machine, args| {
        let key = KeyCode(machine.int(args[1])? as u32);
        let down = &mut keyboard(machine, args[0])?.down;
        down.retain(|held| *held != key);
        down.extend((args[2] == Value::True).then_some(key));
        Ok(Value::None)
    }),
    // Takes the keyboard, a key, and perhaps the attribute that means that key.
    Builtin::function("is_down", 2..=3, |machine, args| {
        let key = KeyCode(machine.int(args[1])? as u32);
        let name = args
            .optional(2)
            .map(|it| machine.name_from(it))
            .transpose()?;
        let keyboard = keyboard(machine, args[0])?;
        if key.0 < 128 || KEYS.iter().any(|(_, known)| *known == key) {
            keyboard.asked.borrow_mut().insert(key);
        }
        if keyboard.named.len() < MOST_NAMED {
            keyboard.named.extend(name.map(|name| (name, key)));
        }
        Ok(keyboard.down.contains(&key).into())
    }),
];
