//! The names that a program has, for trying one in another's place or in a new line.

use indexmap::IndexSet;
use ruff_python_ast::Expr;

use crate::outline::{Outline, Statement, kept_name, last_name};

pub const GEOMETRY: [&str; 12] = [
    "x",
    "y",
    "left",
    "right",
    "top",
    "bottom",
    "pos",
    "center",
    "topleft",
    "midbottom",
    "centerx",
    "centery",
];
const LIBRARY: [&str; 8] = [
    "keyboard", "keys", "screen", "clock", "random", "math", "sounds", "pgzrun",
];
/// Pygame Zero reads these itself.
const SETTINGS: [&str; 7] = [
    "WIDTH", "HEIGHT", "TITLE", "scale", "flip_x", "image", "angle",
];

pub struct Vocabulary<'a> {
    pub globals: Vec<&'a str>,
    /// The globals that mean the same in any function, unlike the variables of a top-level loop.
    shared: IndexSet<&'a str>,
    /// What it writes before a dot.
    pub owners: IndexSet<&'a str>,
    /// The globals and attributes that hold lists, as written.
    pub lists: IndexSet<&'a str>,
    /// The attributes that it sets, each with the text before the dot.
    pub attributes: IndexSet<(&'a str, &'a str)>,
    /// The items of lists and dictionaries that it sets, as written.
    pub items: IndexSet<&'a str>,
    /// What has a place on the screen, as written: `hero`, `self.sprite`.
    pub bodies: IndexSet<&'a str>,
    /// What it sets to True or False, as written.
    pub flags: IndexSet<&'a str>,
    read: IndexSet<&'a str>,
}

pub fn is_constant_name(name: &str) -> bool {
    !name.chars().any(char::is_lowercase)
}

/// Whether it is where something is, as `hero.left` is.
pub fn is_geometry(expr: &Expr) -> bool {
    expr.as_attribute_expr()
        .is_some_and(|it| GEOMETRY.contains(&it.attr.as_str()))
}

/// The variable that `hero.vy` or `speeds[i]` starts with, and the rest.
pub fn split_root(text: &str) -> (&str, &str) {
    text.split_at(text.find(['.', '[']).unwrap_or(text.len()))
}

/// `vy`, for `hero.vy` or `state["vy"]`.
pub fn kept_part(text: &str) -> &str {
    let text = text.trim_end_matches([']', '"', '\'']);
    text.rsplit(['.', '"', '\'']).next().unwrap_or(text)
}

pub fn is_the_librarys(text: &str) -> bool {
    LIBRARY.contains(&split_root(text).0)
}

impl<'a> Vocabulary<'a> {
    pub fn of(outline: &Outline<'a>) -> Self {
        let statements = || outline.statements.iter();
        let targets = || statements().flat_map(Statement::targets);
        let expressions = || statements().flat_map(|statement| &statement.expressions);
        let set_to = |is_wanted: fn(&Expr) -> bool| {
            statements()
                .filter_map(Statement::assignment)
                .filter(move |(_, value)| is_wanted(value))
                .map(|(target, _)| outline.text(target))
        };
        let dotted = || {
            expressions()
                .filter_map(|expr| expr.as_attribute_expr())
                .filter(|it| kept_name(&it.value).is_some())
                .map(|it| (outline.text(&*it.value), it.attr.as_str()))
        };
        let looped_over = statements()
            .filter_map(|statement| statement.stmt.as_for_stmt())
            .filter(|repeat| last_name(&repeat.iter).is_some())
            .map(|repeat| outline.text(&*repeat.iter));
        let is_an_actor = |value: &Expr| {
            value
                .as_call_expr()
                .is_some_and(|call| last_name(&call.func) == Some("Actor"))
        };
        Self {
            globals: outline.variables(None),
            shared: statements()
                .filter(|statement| statement.parent.is_none())
                .filter_map(Statement::assignment)
                .map(|(target, _)| outline.text(target))
                .collect(),
            owners: dotted().map(|(owner, _)| owner).collect(),
            lists: set_to(|value| value.is_list_expr() || value.is_list_comp_expr())
                .chain(looped_over)
                .filter(|list| !is_constant_name(list))
                .collect(),
            attributes: targets()
                .filter_map(Expr::as_attribute_expr)
                .map(|target| (outline.text(&*target.value), target.attr.as_str()))
                .collect(),
            items: targets()
                .filter(|target| target.is_subscript_expr())
                .map(|target| outline.text(target))
                .collect(),
            bodies: dotted()
                .filter(|(_, name)| GEOMETRY.contains(name))
                .map(|(owner, _)| owner)
                .chain(set_to(is_an_actor))
                .filter(|body| !is_the_librarys(body))
                .collect(),
            flags: set_to(Expr::is_boolean_literal_expr).collect(),
            read: statements()
                .flat_map(Statement::reads)
                .filter_map(kept_name)
                .collect(),
        }
    }

    pub fn is_shared(&self, name: &str) -> bool {
        self.shared.contains(name)
    }

    /// A name that is set and never read is waiting for the line that lost it.
    pub fn is_unread(&self, name: &str) -> bool {
        !self.read.contains(name) && !SETTINGS.contains(&name) && !GEOMETRY.contains(&name)
    }

    /// The attributes that are the program's own, and not an Actor's.
    pub fn own_attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.attributes.iter().copied().filter(|&(owner, name)| {
            let text = format!("{owner}.{name}");
            let is_a_thing = self.bodies.contains(&*text) || self.lists.contains(&*text);
            !is_a_thing && !GEOMETRY.contains(&name) && name != "scale"
        })
    }
}
