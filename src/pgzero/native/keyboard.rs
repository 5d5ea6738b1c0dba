//! The module `_keyboard`: which keys are down, and which the program has asked about.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::LazyLock;

use super::names::QUICK;
use crate::keys::{KEYS, KeyCode};
use python::{Builtin, Machine, Name, Native, Outcome, Value, type_error};

static QUICK_KEYS: LazyLock<Vec<Option<KeyCode>>> =
    LazyLock::new(|| QUICK.iter().map(|name| KeyCode::named(name)).collect());

/// Only ever grows, and changes nothing in the game, so a game's snapshots share one.
#[derive(Default)]
struct AskedKeys {
    /// A bit for each quick name.
    quick: Cell<u64>,
    others: RefCell<BTreeSet<KeyCode>>,
}

#[derive(Clone, Default)]
pub struct KeyStates {
    down: Vec<KeyCode>,
    asked: Rc<AskedKeys>,
}

impl KeyStates {
    pub fn asked(&self) -> BTreeSet<KeyCode> {
        let bits = self.asked.quick.get();
        let quick = QUICK_KEYS
            .iter()
            .enumerate()
            .filter_map(|(index, key)| key.filter(|_| bits >> index & 1 == 1));
        quick
            .chain(self.asked.others.borrow().iter().copied())
            .collect()
    }

    pub fn down(&self) -> &[KeyCode] {
        &self.down
    }
}

impl Native for KeyStates {
    fn get(&self, name: Name) -> Option<Value> {
        let key = (*QUICK_KEYS.get(name.index())?)?;
        self.asked
            .quick
            .set(self.asked.quick.get() | 1 << name.index());
        Some(self.down.contains(&key).into())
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
    Builtin::function("is_down", 2..=2, |machine, args| {
        let key = KeyCode(machine.int(args[1])? as u32);
        let keyboard = keyboard(machine, args[0])?;
        if key.0 < 128 || KEYS.iter().any(|(_, known)| *known == key) {
            keyboard.asked.others.borrow_mut().insert(key);
        }
        Ok(keyboard.down.contains(&key).into())
    }),
];
