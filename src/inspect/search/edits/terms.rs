//! What a line in one function could name, as the run showed it.

use indexmap::IndexMap;

use crate::debugger::path;
use crate::outline::{Statement, kept_name};
use crate::search::code::Code;
use crate::search::recording::Recording;
use crate::search::slice::Slice;
use crate::search::store::{SIDES, Store};
use pgzero::box_of;
use python::{Machine, Object, Target, Value};

/// Of the values that one local was seen to hold.
const MOST_VALUES: usize = 12;
const MOST_PARTS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Flag,
    Number,
    Text,
    Pair,
    List,
    /// An Actor or a Rect.
    Body,
    Object,
    Unknown,
}

#[derive(Clone)]
pub struct Term {
    pub text: String,
    /// The last word of the text.
    pub name: String,
    pub sort: Sort,
    /// How many lines back from the wrong value it is read. For a body, its place across and down.
    pub nearness: [Option<usize>; 2],
    /// For a body: whether play moves it by some amount, across and down.
    pub is_moved: [bool; 2],
    /// It starts with a parameter or a local variable.
    pub is_local: bool,
    /// The function reads or sets it.
    pub is_mentioned: bool,
    /// Nothing reads it, so it may be waiting for a lost line.
    pub is_orphan: bool,
    /// The program's own methods that it has.
    pub methods: Vec<String>,
}

pub struct Terms(pub Vec<Term>);

fn sort_of(machine: &Machine, value: Value) -> Sort {
    let is_number = |item: &Value| item.as_number().is_some();
    match value {
        Value::False | Value::True => Sort::Flag,
        Value::Int(_) | Value::Float(_) => Sort::Number,
        _ if !machine.holds(value) => Sort::Unknown,
        _ if box_of(machine, value).is_some() => Sort::Body,
        _ => match machine.object(value) {
            Some(Object::List(items) | Object::Tuple(items)) => match &items[..] {
                [x, y] if is_number(x) && is_number(y) => Sort::Pair,
                _ => Sort::List,
            },
            Some(Object::Text(_)) => Sort::Text,
            Some(Object::Instance(_) | Object::Dict(_)) => Sort::Object,
            _ => Sort::Unknown,
        },
    }
}

struct Gatherer<'g, 'a> {
    machine: &'g Machine,
    code: &'g Code<'a>,
    slice: &'g Slice,
    body: Vec<&'g Statement<'a>>,
    source: &'a str,
    terms: Vec<Term>,
}

impl Gatherer<'_, '_> {
    fn nearness(&self, stores: impl Iterator<Item = Store>) -> Option<usize> {
        stores
            .filter_map(|it| self.slice.stores.get(&it))
            .min()
            .copied()
    }

    /// `held` is each value that it was seen to hold, with the distance of where that is kept.
    fn add(
        &mut self,
        text: String,
        name: &str,
        held: &[(Value, Option<usize>)],
        is_local: bool,
        depth: usize,
    ) {
        let machine = self.machine;
        let values = || held.iter().map(|it| it.0);
        let known = values()
            .map(|it| sort_of(machine, it))
            .find(|&it| it != Sort::Unknown);
        let sort = known.unwrap_or(Sort::Unknown);
        let objects = || values().filter_map(Value::as_ref);
        let kept = held.iter().filter_map(|it| it.1).min();
        let nearness = match sort {
            Sort::Body => {
                [0, 1].map(|axis| self.nearness(objects().map(|it| Store::Axis(it, axis))))
            }
            Sort::List => [self.nearness(objects().map(Store::Members)).or(kept); 2],
            _ => [kept; 2],
        };
        let spells_it = |expr: &ruff_python_ast::Expr| {
            kept_name(expr) == Some(name)
                && self.source[ruff_text_size::Ranged::range(expr)] == text
        };
        let is_read = self.body.iter().any(|it| it.reads().any(spells_it));
        let first = values().find(|&it| machine.holds(it) && it.as_ref().is_some());
        let methods = first.into_iter().flat_map(|it| machine.attribute_names(it));
        let methods = methods
            .map(|it| machine.name_text(it))
            .filter(|it| self.code.defines(it));
        self.terms.push(Term {
            is_mentioned: is_read || self.body.iter().any(|it| it.targets().any(spells_it)),
            is_orphan: match is_local && depth == 0 {
                true => !is_read,
                false => self.code.readers(name).is_empty(),
            },
            methods: methods.map(String::from).collect(),
            is_moved: [0, 1].map(|axis| {
                objects().any(|it| self.slice.adjusted.contains(&Store::Axis(it, axis)))
            }),
            text: text.clone(),
            name: name.into(),
            sort,
            nearness,
            is_local,
        });
        if depth < 2 {
            self.add_parts(
                &text,
                values().filter(|&it| machine.holds(it)),
                is_local,
                depth,
            );
        }
    }

    /// The attributes and keys that the program itself gives it.
    fn add_parts(
        &mut self,
        owner: &str,
        values: impl Iterator<Item = Value>,
        is_local: bool,
        depth: usize,
    ) {
        let machine = self.machine;
        let mut parts: IndexMap<(String, &str), Vec<_>> = IndexMap::new();
        for value in values {
            let attributes = machine
                .own_attributes(value)
                .iter()
                .filter_map(|&(name, part)| {
                    let text = machine.name_text(name);
                    let is_its_own = !self.code.writers(text).is_empty();
                    is_its_own.then(|| {
                        (
                            format!(".{text}"),
                            text,
                            Target::Attribute(value, name),
                            part,
                        )
                    })
                });
            let entries = match machine.object(value) {
                Some(Object::Dict(dict)) => Some(dict.entries()),
                _ => None,
            };
            let entries = entries.into_iter().flatten().filter_map(|(key, part)| {
                let label = path::key_label(machine, key.value)?;
                Some((
                    label,
                    machine.text(key.value)?,
                    Target::Item(value, key.value),
                    part,
                ))
            });
            for (label, name, target, part) in attributes.chain(entries).take(MOST_PARTS) {
                let nearness = self.nearness(Store::of(machine, target, 0).into_iter().take(1));
                parts
                    .entry((label, name))
                    .or_default()
                    .push((part, nearness));
            }
        }
        for ((label, name), held) in parts {
            self.add(format!("{owner}{label}"), name, &held, is_local, depth + 1);
        }
    }
}

impl Terms {
    /// `function` is a statement of the file, or None for its top level.
    pub fn of(
        recording: &Recording,
        code: &Code,
        slice: &Slice,
        file: usize,
        function: Option<usize>,
    ) -> Self {
        let (machine, outline) = (recording.game.machine(), &code.outlines[file]);
        let mut gatherer = Gatherer {
            machine,
            code,
            slice,
            body: outline.scope(function).collect(),
            source: outline.source,
            terms: Vec::new(),
        };
        let declared = outline.declared(function);
        let names = function.map_or(Vec::new(), |_| outline.variables(function));
        let names = names.into_iter().filter(|name| !declared.contains(name));
        let mut locals: IndexMap<&str, Vec<Value>> = names.map(|name| (name, Vec::new())).collect();
        let lines = function.map_or(0..0, |it| {
            outline.statements[it].line..outline.statements[it].last_line + 1
        });
        let runs = recording
            .traces
            .values()
            .rev()
            .flat_map(|trace| &trace.runs);
        let runs = runs.filter(|ran| ran.spot.file == file && lines.contains(&ran.spot.line));
        for fact in runs.flat_map(|ran| ran.reads.iter().chain(&ran.writes)) {
            if let (Target::Local(_), Some(values)) = (fact.target, locals.get_mut(&*fact.label))
                && values.len() < MOST_VALUES
                && !values.contains(&fact.seen.value)
            {
                values.push(fact.seen.value);
            }
        }
        for (name, values) in &locals {
            let stores = slice.stores.iter().filter(|(store, _)| {
                matches!(store, Store::Local(_, local) if machine.name_text(*local) == *name)
            });
            let nearness = stores.map(|(_, &distance)| distance).min();
            let held = Vec::from_iter(values.iter().map(|&it| (it, nearness)));
            gatherer.add((*name).into(), name, &held, true, 0);
        }
        for (name, value) in recording
            .module_of(file)
            .into_iter()
            .flat_map(|it| machine.variables(it))
        {
            let text = machine.name_text(name);
            let is_a_variable = code.writers(text).iter().any(|&it| !code.is_a_loop(it));
            if (is_a_variable || function.is_none() && !code.writers(text).is_empty())
                && !locals.contains_key(text)
            {
                let nearness = slice.stores.get(&Store::Variable(name)).copied();
                gatherer.add(text.into(), text, &[(value, nearness)], false, 0);
            }
        }
        let mut terms = gatherer.terms;
        // Pygame Zero reads these itself.
        for term in &mut terms {
            term.is_orphan &= ![
                "WIDTH", "HEIGHT", "TITLE", "image", "angle", "scale", "flip_x",
            ]
            .contains(&&*term.name)
                && !SIDES.as_flattened().contains(&&*term.name) | term.is_local;
        }
        terms.sort_by_key(|term| (!term.is_orphan, !term.is_mentioned, !term.is_local));
        Self(terms)
    }

    /// The orphans first, and then those that the function mentions.
    pub fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Term> + Clone {
        let fits = move |term: &&Term| {
            term.sort == sort || term.sort == Sort::Unknown && term.is_orphan && term.is_local
        };
        self.0.iter().filter(fits)
    }

    pub fn find(&self, text: &str) -> Option<&Term> {
        self.0.iter().find(|term| term.text == text)
    }
}
