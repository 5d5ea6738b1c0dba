//! What a name held while the program played, so that no edit treats a flag as a place or calls a
//! method that is not there.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sample::{Sample, Sort, UNKNOWN};
use super::spectrum::Spectrum;
use super::vocabulary::split_root;
use crate::checks::Party;
use crate::lab::{Cast, Figure};
use crate::outline::Outline;
use pgzero::ZeroGame;
use python::{Object, Value};

/// A function, and some code in it.
type ThingTest = (Option<usize>, String);

pub struct Things<'e, 'a> {
    outline: &'e Outline<'a>,
    spectrum: &'e Spectrum,
    /// The game after frame 1, in which whatever lasts can be looked up.
    game: &'e ZeroGame,
    cast: &'e Cast,
    answers: RefCell<FxHashMap<ThingTest, Rc<[Sample]>>>,
}

impl<'e, 'a> Things<'e, 'a> {
    pub fn new(
        outline: &'e Outline<'a>,
        spectrum: &'e Spectrum,
        game: &'e ZeroGame,
        cast: &'e Cast,
    ) -> Self {
        Self {
            outline,
            spectrum,
            game,
            cast,
            answers: RefCell::default(),
        }
    }

    /// `text` is such as `self.sprite.x` or `foes[i]`, as written beside a statement.
    pub fn exists(&self, statement: usize, text: &str) -> bool {
        !self.samples(statement, text).is_empty()
    }

    /// Whether every value of `owner` has a method, as it must if a call is not to crash.
    pub fn always_has(&self, statement: usize, owner: &str, method: &str) -> bool {
        let methods = self.samples(statement, &format!("{owner}.{method}")).len();
        methods > 0 && methods == self.samples(statement, owner).len()
    }

    /// Whether the player, say, or the object that holds him, has a method.
    pub fn party_has(&self, party: Party, method: &str) -> bool {
        let has_it =
            |it: Value| self.party_of(it) == Some(party) && self.attribute(it, method).is_some();
        self.game.machine().live_objects().into_iter().any(has_it)
    }

    pub fn may_be(&self, statement: usize, text: &str, sort: Sort) -> bool {
        let fits = |sample: &Sample| sample.sort == sort || sample.sort == Sort::Unknown;
        self.samples(statement, text).iter().any(fits)
    }

    /// Whose it always is: it is their Actor, or holds that.
    pub fn party(&self, statement: usize, text: &str) -> Option<Party> {
        let samples = self.samples(statement, text);
        let mut parties = samples.iter().map(|sample| self.party_of(sample.value));
        let first = parties.next()??;
        parties.all(|party| party == Some(first)).then_some(first)
    }

    fn party_of(&self, value: Value) -> Option<Party> {
        let machine = self.game.machine();
        let value = Some(value).filter(|&it| machine.holds(it))?;
        let parts = machine.own_attributes(value);
        let is_it = |thing: &Figure| {
            thing.value() == Some(value)
                || parts.iter().any(|&(_, part)| Some(part) == thing.value())
        };
        match () {
            () if is_it(&self.cast.player) || is_it(&self.cast.sprite) => Some(Party::Player),
            () if self.cast.skeletons.iter().any(is_it) => Some(Party::Skeletons),
            () => self.cast.tiles.iter().any(is_it).then_some(Party::Tiles),
        }
    }

    fn samples(&self, statement: usize, text: &str) -> Rc<[Sample]> {
        let function = self.outline.statements[statement].function;
        let mut answers = self.answers.borrow_mut();
        let answer = answers.entry((function, text.to_owned()));
        answer
            .or_insert_with(|| self.look_up(function, text).into())
            .clone()
    }

    fn look_up(&self, function: Option<usize>, text: &str) -> Vec<Sample> {
        let (root, mut rest) = split_root(text);
        let mut samples = self.variable(function, root);
        while !rest.is_empty() {
            let (step, after) = split_root(&rest[1..]);
            let inside = |sample: &Sample| match rest.starts_with('.') {
                _ if sample.sort == Sort::Unknown || !self.game.machine().holds(sample.value) => {
                    Some(UNKNOWN)
                }
                true => self.attribute(sample.value, step),
                false => self.item(sample.value, step.trim_matches([']', '"', '\''])),
            };
            samples = samples.iter().filter_map(inside).collect();
            rest = after;
        }
        samples
    }

    fn variable(&self, function: Option<usize>, name: &str) -> Vec<Sample> {
        let machine = self.game.machine();
        let mut samples = Vec::new();
        if let Some((function, name)) = function.zip(machine.find_name(name)) {
            let function = &self.outline.statements[function];
            let lines = function.line..=function.last_line;
            samples.extend(lines.flat_map(|line| self.spectrum.samples(line, name)));
        }
        if samples.is_empty() {
            let is_local = function.is_some()
                && self.outline.variables(function).contains(&name)
                && !self.outline.declared(function).contains(&name);
            let global = self.game.global(name).filter(|_| !is_local);
            samples.push(global.map_or(UNKNOWN, |value| Sample::of(machine, value)));
        }
        samples
    }

    fn attribute(&self, owner: Value, name: &str) -> Option<Sample> {
        let machine = self.game.machine();
        let own = machine.peek_attribute(owner, name);
        own.map(|value| Sample::of(machine, value)).or_else(|| {
            let name = machine.find_name(name)?;
            let is_the_classes = machine.attribute_names(owner).contains(&name);
            is_the_classes.then_some(UNKNOWN)
        })
    }

    /// A list's first item stands for all.
    fn item(&self, owner: Value, key: &str) -> Option<Sample> {
        let machine = self.game.machine();
        let item = match machine.object(owner)? {
            Object::List(items) | Object::Tuple(items) => items.first().copied(),
            Object::Dict(dict) => dict
                .entries()
                .find(|(it, _)| machine.text(it.value) == Some(key))
                .map(|(_, value)| value),
            _ => None,
        };
        Some(item.map_or(UNKNOWN, |value| Sample::of(machine, value)))
    }
}
