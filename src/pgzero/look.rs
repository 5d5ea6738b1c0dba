//! Looking into a game, and setting things in it between frames.

use python::tokens;
use std::collections::BTreeSet;

use super::bounds::{BoxPart, Coordinate};
use super::game::ZeroGame;
use super::keys::KeyCode;
use super::native::body::Body;
use super::native::keyboard::KeyStates;
use super::native::state::{Happening, LibraryState, state};
use super::native::surface::Surface;
use super::paint::{GameWindow, Picture};
use python::{Args, Fault, Machine, Value};

/// The functions that Pygame Zero calls by itself.
pub const HOOKS: [&str; 8] = [
    "update",
    "draw",
    "on_key_down",
    "on_key_up",
    "on_mouse_down",
    "on_mouse_up",
    "on_mouse_move",
    "on_music_end",
];

#[derive(Clone)]
pub struct ActorView {
    /// The Actor itself. It is the same value in every snapshot of one run.
    pub value: Value,
    /// Left, top, width and height.
    pub rect: [f64; 4],
    pub pos: [f64; 2],
    pub image: String,
    /// As it would be drawn: cropped, scaled, flipped and turned.
    pub picture: Option<Picture>,
}

/// A compiled expression. It works in the game that made it, and in that game's later clones.
#[derive(Clone, Copy)]
pub struct Watch(Value);

/// The left, top, width and height of an Actor or a rectangle.
pub fn box_of(machine: &Machine, value: Value) -> Option<[f64; 4]> {
    let body: &Body = machine.native(value)?;
    Some(body.bounds.numbers().map(Coordinate::float))
}

/// For an observer: what `Game::take_happenings` would give, apart from the latest prints.
pub fn happenings_so_far(machine: &Machine) -> &[Happening] {
    machine
        .state()
        .map_or(&[], |state: &LibraryState| &state.happenings)
}

/// The name of an Actor's image. None for anything else.
pub fn image_in(machine: &Machine, value: Value) -> Option<&str> {
    machine.native::<Body>(value)?.surface?;
    let name = machine.peek_attribute(value, "_image_name");
    Some(name.and_then(|name| machine.text(name)).unwrap_or_default())
}

impl ZeroGame {
    /// The window as it is now, even in the middle of a frame. `paint::paint_window` gives the
    /// pixels of its `picture`, and its `strokes` say which line and Actor drew what.
    pub fn window(&self) -> &GameWindow {
        let window = self
            .machine
            .state()
            .and_then(|state: &LibraryState| self.machine.native(state.window));
        window
            .map(|window: &Surface| &window.canvas)
            .expect("the library makes the window as it loads")
    }

    /// One of the main file's variables.
    pub fn global(&self, name: &str) -> Option<Value> {
        self.machine.global(self.main(), name)
    }

    /// The hooks that the program has.
    pub fn hooks(&self) -> Vec<&'static str> {
        let is_function = |value| self.machine.parameter_names(value).is_some();
        HOOKS
            .into_iter()
            .filter(|hook| self.global(hook).is_some_and(is_function))
            .collect()
    }

    fn keyboard(&self) -> Option<&KeyStates> {
        let module = self.machine.find_module("pgzero.keyboard")?;
        self.machine
            .native(self.machine.global(module, "keyboard")?)
    }

    pub fn keys_down(&self) -> &[KeyCode] {
        self.keyboard().map_or(&[], KeyStates::down)
    }

    /// The keys that the program names, as in `keyboard.a` or `keys.SPACE`, or has asked about in
    /// any frame that this run has played.
    pub fn keys_used(&self) -> BTreeSet<KeyCode> {
        let mut keys = self.keyboard().map(KeyStates::asked).unwrap_or_default();
        let files = (self.main()..self.machine.module_count())
            .filter_map(|module| self.machine.file_of(module));
        for (_, source) in files {
            for three in tokens::of(source).windows(3) {
                if matches!((three[0].text, three[1].text), ("keyboard" | "keys", ".")) {
                    keys.extend(KeyCode::named(three[2].text));
                }
            }
        }
        keys
    }

    /// Nothing, for a value that is not an Actor.
    pub fn actor(&self, value: Value) -> Option<ActorView> {
        let Body { bounds, surface } = self.machine.native(value)?;
        let surface: Option<&Surface> = self.machine.native((*surface)?);
        Some(ActorView {
            value,
            rect: bounds.numbers().map(Coordinate::float),
            pos: [0, 1].map(|axis| bounds.get(axis, BoxPart::Anchor).float()),
            image: image_in(&self.machine, value)?.to_owned(),
            picture: surface.map(|surface| surface.canvas.picture()),
        })
    }

    /// Every Actor that the program can still reach, the oldest first. It walks the whole heap.
    pub fn actors(&self) -> Vec<ActorView> {
        self.machine
            .live_objects()
            .into_iter()
            .filter_map(|value| self.actor(value))
            .collect()
    }

    /// Reads an attribute as the program would.
    pub fn attribute(&mut self, object: Value, name: &str) -> Result<Value, Box<Fault>> {
        let name = self.machine.name(name);
        self.machine
            .or_fault(|machine| machine.aside(|machine| machine.get_attribute(object, name)))
    }

    /// Sets an attribute as the program would, such as an Actor's `x`, `bottom` or `vy`.
    pub fn set_attribute(
        &mut self,
        object: Value,
        name: &str,
        value: Value,
    ) -> Result<(), Box<Fault>> {
        let name = self.machine.name(name);
        self.machine
            .or_fault(|machine| machine.aside(|machine| machine.set_attribute(object, name, value)))
    }

    /// Compiles an expression over the main file's variables.
    pub fn watch(&mut self, expression: &str) -> Result<Watch, Box<Fault>> {
        let function = self
            .machine
            .compile_expression(self.main(), expression.trim())?;
        state(&mut self.machine).kept.push(function);
        Ok(Watch(function))
    }

    pub fn value_of(&mut self, watch: Watch) -> Result<Value, Box<Fault>> {
        self.machine
            .or_fault(|machine| machine.aside(|machine| machine.call_now(watch.0, Args::default())))
    }

    /// A value as a cell of a table: Python's `str`, with 0 or 1 for a bool and nothing for None.
    pub fn cell(&mut self, value: Value) -> Result<String, Box<Fault>> {
        match value {
            Value::None => Ok(String::new()),
            Value::False => Ok("0".into()),
            Value::True => Ok("1".into()),
            _ => self
                .machine
                .or_fault(|machine| machine.aside(|machine| machine.str(value))),
        }
    }
}
