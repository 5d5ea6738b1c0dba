//! One name in the place of another.

use ruff_python_ast::{Expr, ExprAttribute};
use ruff_text_size::Ranged;

use super::Replacer;
use crate::diagnose::repair::edit::Slip;
use crate::diagnose::repair::vocabulary::{GEOMETRY, is_constant_name};
use crate::outline::{Statement, last_name};

/// Names that are easy to take for each other, and how easy.
const NEIGHBOURS: [(&[&str], f64); 17] = [
    (&["left", "right"], 1.0),
    (&["top", "bottom"], 1.0),
    (&["min", "max"], 1.0),
    (&["any", "all"], 0.9),
    (&["x", "y"], 0.9),
    (&["WIDTH", "HEIGHT"], 0.9),
    (&["a", "d"], 0.6),
    (&["flip_x", "flip_y"], 0.9),
    (&["pos", "topleft", "midbottom"], 0.8),
    (
        &[
            "pos",
            "center",
            "topleft",
            "midbottom",
            "midtop",
            "bottomleft",
        ],
        0.4,
    ),
    (&["x", "left", "right"], 0.45),
    (&["y", "top", "bottom"], 0.45),
    (&["left", "top"], 0.3),
    (&["right", "bottom"], 0.3),
    (&["centerx", "centery"], 0.6),
    (&["width", "height"], 0.6),
    (&["LEFT", "RIGHT"], 0.8),
];

fn is_alike(name: &str, other: &str) -> bool {
    name.len() > 1 && other.len() > 1 && strsim::osa_distance(name, other) <= 1 + name.len() / 5
}

fn are_neighbours(name: &str, other: &str) -> bool {
    let mut groups = NEIGHBOURS.iter();
    groups.any(|(group, _)| group.contains(&name) && group.contains(&other))
}

impl Replacer<'_, '_> {
    /// One of the program's functions that is named, and not called.
    pub(super) fn brackets(&mut self, expr: &Expr) {
        let outline = self.outline;
        let is_called = outline.source[expr.end().to_usize()..].starts_with('(');
        let mut functions = outline.statements.iter().filter_map(Statement::definition);
        if !is_called && last_name(expr).is_some_and(|name| functions.any(|it| it.name.id == name))
        {
            self.add(
                expr,
                format!("{}()", outline.text(expr)),
                Slip::Brackets,
                2.5,
            );
        }
    }

    pub(super) fn attribute(&mut self, attribute: &ExprAttribute) {
        let (owner, name) = (
            self.outline.text(&*attribute.value),
            attribute.attr.as_str(),
        );
        self.neighbours(&attribute.attr, name);
        let is_stray = attribute.ctx.is_store() && self.vocabulary.is_unread(name);
        let an_actors = GEOMETRY.iter().filter(|_| is_stray).map(|it| ("", *it));
        let others = self.vocabulary.attributes.iter().copied().chain(an_actors);
        for (other_owner, other) in others.filter(|(_, other)| *other != name) {
            let weight = match () {
                () if is_alike(name, other) => 0.55,
                () if other_owner != owner => continue,
                // A place for its speed, as in `x` for `vx`.
                () if name.ends_with(other) || other.ends_with(name) => 0.4,
                () => 0.12,
            };
            let weight = if is_stray { 2.0 * weight } else { weight };
            self.add(&attribute.attr, other, Slip::Name, weight);
        }
    }

    pub(super) fn neighbours(&mut self, node: impl Ranged, name: &str) {
        for (group, weight) in NEIGHBOURS.iter().filter(|(group, _)| group.contains(&name)) {
            group
                .iter()
                .filter(|other| **other != name)
                .for_each(|other| self.add(&node, *other, Slip::Name, *weight));
        }
    }

    pub(super) fn variable(&mut self, expr: &Expr, name: &str) {
        let function = self.outline.statements[self.index].function;
        let locals = if function.is_some() {
            self.outline.variables(function)
        } else {
            Vec::new()
        };
        let globals = &self.vocabulary.globals;
        if is_constant_name(name) || !locals.contains(&name) && !globals.contains(&name) {
            self.neighbours(expr, name);
        }
        if !locals.contains(&name) && !globals.contains(&name) {
            return;
        }
        let is_owner = |name: &str| self.vocabulary.owners.contains(name);
        let lists = &self.vocabulary.lists;
        let is_a_list = |name: &str| lists.contains(name);
        for other in locals.iter().chain(globals).filter(|other| **other != name) {
            let weight = match is_constant_name(other) {
                _ if is_a_list(other) != is_a_list(name) => continue,
                _ if is_alike(name, other) || are_neighbours(name, other) => 0.6,
                _ if is_owner(other) != is_owner(name) => continue,
                true if self.vocabulary.is_unread(other) && is_constant_name(name) => 0.6,
                true if self.vocabulary.is_unread(other) => 0.3,
                true if is_constant_name(name) => 0.15,
                false if is_constant_name(name) => 0.05,
                false if locals.contains(other) || is_owner(name) => 0.3,
                _ => 0.1,
            };
            self.add(expr, *other, Slip::Name, weight);
        }
        if locals.contains(&"self") && self.vocabulary.attributes.contains(&("self", name)) {
            self.add(expr, format!("self.{name}"), Slip::Name, 1.2);
        }
    }
}
