//! Reads a TOML table key by key, and collects every mistake with its line.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::{DeserializeOwned, IntoDeserializer};
use strum::IntoEnumIterator;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use base::names;

/// What has been asked of one table.
struct AskedField<'a> {
    table: &'a DeTable<'a>,
    keys: Vec<&'static str>,
}

/// One file being read.
pub struct FieldReading<'a> {
    /// Whether programs are compiled and claims played out. The tests do that for the built-in files.
    verifies: bool,
    /// Each with the byte at which it starts.
    mistakes: RefCell<Vec<(usize, String)>>,
    tables: RefCell<Vec<AskedField<'a>>>,
}

pub struct Fields<'a, 'r> {
    table: &'a DeTable<'a>,
    start: usize,
    /// Its place in `reading.tables`.
    index: usize,
    reading: &'r FieldReading<'a>,
}

impl<'a, 'r> Fields<'a, 'r> {
    pub fn new(table: &'a DeTable<'a>, start: usize, reading: &'r FieldReading<'a>) -> Self {
        let mut tables = reading.tables.borrow_mut();
        tables.push(AskedField {
            table,
            keys: Vec::new(),
        });
        Self {
            table,
            start,
            index: tables.len() - 1,
            reading,
        }
    }

    fn find(&self, key: &'static str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.reading.tables.borrow_mut()[self.index].keys.push(key);
        self.table
            .iter()
            .find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
    }

    /// Notes a mistake at the key, or at the top of the table if the key is missing.
    pub fn complain(&self, key: &'static str, message: impl Into<String>) {
        let at = self
            .find(key)
            .map_or(self.start, |value| value.span().start);
        self.reading.complain(at, message.into());
    }

    pub fn check<T>(&self, key: &'static str, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.complain(key, message)).ok()
    }

    pub fn has(&self, key: &'static str) -> bool {
        self.find(key).is_some()
    }

    pub fn verifies(&self) -> bool {
        self.reading.verifies
    }

    pub fn is_clean(&self) -> bool {
        self.reading.mistakes.borrow().is_empty()
    }

    pub fn get<T: DeserializeOwned>(&self, key: &'static str, example: &str) -> Option<T> {
        let value = T::deserialize(self.find(key)?.clone().into_deserializer());
        self.check(
            key,
            value
                .map_err(|_| format!("{key} has the wrong form. Write it like: {key} = {example}")),
        )
    }

    pub fn need<T: DeserializeOwned + Default>(&self, key: &'static str, example: &str) -> T {
        if self.find(key).is_none() {
            self.complain(
                key,
                format!("{key} is missing here. Add a line like: {key} = {example}"),
            );
        }
        self.get(key, example).unwrap_or_default()
    }

    pub fn text(&self, key: &'static str) -> Option<String> {
        self.get(key, "\"some words\"")
    }

    pub fn need_text(&self, key: &'static str) -> String {
        self.need(key, "\"some words\"")
    }

    pub fn texts(&self, key: &'static str) -> Option<Vec<String>> {
        self.get(key, "[\"one\", \"another\"]")
    }

    pub fn flag(&self, key: &'static str) -> bool {
        self.get(key, "true").unwrap_or(false)
    }

    pub fn name<T: IntoEnumIterator + Display>(&self, key: &'static str) -> Option<T> {
        self.check(key, names::named(key, &self.text(key)?))
    }

    pub fn names<C>(&self, key: &'static str, what: &str) -> Option<C>
    where
        C: IntoIterator<Item: IntoEnumIterator + Display> + FromIterator<C::Item>,
    {
        Some(
            self.texts(key)?
                .iter()
                .filter_map(|name| self.check(key, names::named(what, name)))
                .collect(),
        )
    }

    fn child(&self, key: &'static str, value: &'a Spanned<DeValue<'a>>) -> Option<Self> {
        let table = value.get_ref().as_table().ok_or(format!(
            "{key} must be a table. Write it like: {key} = {{ … }}"
        ));
        Some(Self::new(
            self.check(key, table)?,
            value.span().start,
            self.reading,
        ))
    }

    pub fn table(&self, key: &'static str) -> Option<Self> {
        self.child(key, self.find(key)?)
    }

    pub fn tables(&self, key: &'static str) -> Vec<Self> {
        let Some(value) = self.find(key) else {
            return Vec::new();
        };
        let items = value
            .get_ref()
            .as_array()
            .ok_or(format!("Start each {key} with double brackets: [[{key}]]"));
        self.check(key, items)
            .into_iter()
            .flat_map(|items| items.iter())
            .filter_map(|v| self.child(key, v))
            .collect()
    }
}

impl FieldReading<'_> {
    pub fn new(verifies: bool) -> Self {
        Self {
            verifies,
            mistakes: RefCell::default(),
            tables: RefCell::default(),
        }
    }

    pub fn complain(&self, at: usize, message: String) {
        self.mistakes.borrow_mut().push((at, message));
    }

    /// Once everything has been read, any key that nobody asked for is a mistake.
    pub fn complain_of_unasked_keys(&self) {
        for AskedField { table, mut keys } in self.tables.take() {
            keys.sort_unstable();
            keys.dedup();
            let mut seen = Vec::new();
            for name in table.keys() {
                let at = name.span().start;
                match keys
                    .iter()
                    .find(|key| name.get_ref().eq_ignore_ascii_case(key))
                {
                    None => self.complain(
                        at,
                        names::unknown("key", name.get_ref(), &keys) + " Correct it or remove it.",
                    ),
                    Some(key) if seen.contains(&key) => {
                        self.complain(at, format!("{key} is given twice. Remove one."))
                    }
                    Some(key) => seen.push(key),
                }
            }
        }
    }

    /// In the order of the file.
    pub fn mistakes(&self) -> Vec<(usize, String)> {
        let mut mistakes = self.mistakes.take();
        mistakes.sort_by_key(|&(at, _)| at);
        mistakes
    }
}
