//! What a new line could name, at one place in a program.

use indexmap::{IndexMap, IndexSet};
use ruff_python_ast::Expr;

use super::inserter::{Gap, Inserter};
use crate::checks::Party;
use crate::diagnose::repair::sample::Sort;
use crate::diagnose::repair::vocabulary::{Vocabulary, is_the_librarys, split_root};
use crate::outline::{Outline, Statement, kept_name};

/// How likely a new line is to name a thing that the lines around it do not.
const UNMENTIONED: f64 = 0.4;

/// Texts, each with how likely it is, up to 1.
pub type Likely = IndexMap<String, f64>;

pub struct InReach<'a> {
    /// The parameters, and the variables of the loops around.
    pub given: Vec<&'a str>,
    /// Those of them that nothing reads.
    pub forgotten: Vec<&'a str>,
    /// What can stand before a dot.
    pub owners: Likely,
    /// The owners that have a place on the screen.
    pub bodies: Likely,
    /// The same, as something for another body to meet.
    pub others: Likely,
    /// The program's own variables, attributes and items that could be set.
    pub states: Likely,
    /// The constants and attributes that nothing reads.
    pub spares: Vec<String>,
    locals: IndexSet<&'a str>,
}

fn note(likely: &mut Likely, text: impl Into<String>, fit: f64) {
    let best = likely.entry(text.into()).or_default();
    *best = best.max(fit);
}

fn names_in(target: &Expr) -> Vec<&str> {
    match target {
        Expr::Name(name) => vec![&name.id],
        Expr::Tuple(names) => names.iter().flat_map(names_in).collect(),
        _ => Vec::new(),
    }
}

/// Its function, or at the top level its outermost loop.
fn surroundings<'o, 'a>(outline: &'o Outline<'a>, gap: Gap) -> &'o [Statement<'a>] {
    let function = outline.statements[gap.beside].function;
    let outermost = function.or(outline.ancestors(gap.beside).last());
    outline.within(outermost.unwrap_or(gap.beside))
}

fn given_at<'a>(outline: &Outline<'a>, gap: Gap) -> Vec<&'a str> {
    let around: Vec<usize> = outline.ancestors(gap.beside).collect();
    let names = around.into_iter().rev().flat_map(|outer| {
        let stmt = outline.statements[outer].stmt;
        let parameters = stmt.as_function_def_stmt().into_iter();
        let parameters = parameters.flat_map(|function| function.parameters.iter());
        let looped = stmt.as_for_stmt().map(|repeat| names_in(&repeat.target));
        parameters
            .map(|parameter| parameter.name().as_str())
            .chain(looped.unwrap_or_default())
    });
    names.collect()
}

impl<'a> InReach<'a> {
    pub fn at(gap: Gap, inserter: &Inserter<'_, 'a>) -> Self {
        let (outline, vocabulary) = (inserter.outline, inserter.vocabulary);
        let near = surroundings(outline, gap);
        let given = given_at(outline, gap);
        let is_read = |name: &str| {
            let mut reads = near.iter().flat_map(Statement::reads);
            reads.any(|read| outline.text(read) == name)
        };
        let line = outline.statements[gap.beside].line;
        let earlier = near
            .iter()
            .filter(|it| it.line < line || gap.is_after && it.line == line);
        let assigned = earlier
            .filter_map(Statement::assignment)
            .flat_map(|(target, _)| names_in(target));
        let mut scope = Self {
            forgotten: given.iter().copied().filter(|it| !is_read(it)).collect(),
            locals: given.iter().copied().chain(assigned).collect(),
            given,
            owners: Likely::new(),
            bodies: Likely::new(),
            others: Likely::new(),
            states: Likely::new(),
            spares: Vec::new(),
        };
        scope.find_owners(near, outline, vocabulary);
        let may_be =
            |text: &str, sorts: &[Sort]| sorts.iter().any(|&sort| inserter.may_be(gap, text, sort));
        scope
            .owners
            .retain(|it, _| may_be(it, &[Sort::Body, Sort::Object]));
        scope.find_bodies(vocabulary);
        scope.bodies.retain(|it, _| may_be(it, &[Sort::Body]));
        scope.others = scope.bodies.clone();
        for (other, fit) in &mut scope.others {
            match inserter.things.party(gap.beside, other) {
                Some(Party::Tiles) if scope.given.contains(&other.as_str()) => *fit = 1.0,
                Some(Party::Player | Party::Skeletons) => *fit *= 0.3,
                _ => {}
            }
        }
        for (text, fit) in scope.owners.iter_mut().chain(&mut scope.bodies) {
            *fit = inserter.fit_of_party(gap, text, *fit);
        }
        scope.find_states(gap, outline, vocabulary);
        scope
            .states
            .retain(|it, _| may_be(it, &[Sort::Number, Sort::Flag]));
        scope
            .spares
            .retain(|it| inserter.things.exists(gap.beside, it));
        scope
    }

    /// Whether every variable in `hero.vy` or `speeds[i]` has a value here.
    pub fn knows(&self, text: &str, vocabulary: &Vocabulary) -> bool {
        let indexes = text
            .split('[')
            .skip(1)
            .filter_map(|it| it.split(']').next());
        let mut variables = indexes
            .filter(|index| index.starts_with(char::is_alphabetic))
            .chain([split_root(text).0]);
        variables.all(|name| self.locals.contains(name) || vocabulary.is_shared(name))
    }

    fn find_owners(&mut self, near: &[Statement], outline: &Outline, vocabulary: &Vocabulary) {
        let mentioned = near
            .iter()
            .flat_map(|statement| &statement.expressions)
            .filter_map(|expr| Some(&*expr.as_attribute_expr()?.value))
            .filter(|owner| kept_name(owner).is_some())
            .map(|owner| outline.text(owner));
        let is_usable = |text: &&str| {
            self.knows(text, vocabulary)
                && !is_the_librarys(text)
                && !vocabulary.lists.contains(text)
        };
        let mentioned: Vec<&str> = mentioned.filter(is_usable).collect();
        let elsewhere = vocabulary.owners.iter().copied().filter(is_usable);
        let elsewhere: Vec<&str> = elsewhere.collect();
        for owner in mentioned {
            note(&mut self.owners, owner, 1.0);
        }
        for owner in elsewhere {
            note(&mut self.owners, owner, UNMENTIONED);
        }
        for name in &self.given {
            let is_waiting = self.forgotten.contains(name);
            note(&mut self.owners, *name, if is_waiting { 1.0 } else { 0.2 });
        }
    }

    fn find_bodies(&mut self, vocabulary: &Vocabulary) {
        let parts: IndexSet<&str> = vocabulary
            .bodies
            .iter()
            .filter_map(|body| body.rsplit_once('.'))
            .map(|(_, part)| part)
            .collect();
        for (owner, &fit) in &self.owners {
            let is_a_part = parts
                .iter()
                .any(|part| owner.ends_with(&format!(".{part}")));
            if is_a_part || vocabulary.bodies.contains(owner.as_str()) || parts.is_empty() {
                note(&mut self.bodies, owner, fit);
            } else {
                for part in &parts {
                    note(&mut self.bodies, format!("{owner}.{part}"), 0.8 * fit);
                }
            }
        }
        for item in self.items_by_index(vocabulary) {
            note(&mut self.bodies, item, UNMENTIONED);
        }
    }

    /// `foes[i]`, for each list and each variable here that the program uses as an index.
    pub fn items_by_index(&self, vocabulary: &Vocabulary) -> Vec<String> {
        let is_an_index = |name: &&&str| {
            let mut items = vocabulary.items.iter();
            items.any(|item| item.ends_with(&format!("[{name}]")))
        };
        let indexes = self.given.iter().filter(is_an_index);
        indexes
            .flat_map(|index| {
                let lists = vocabulary.lists.iter();
                lists.map(move |list| format!("{list}[{index}]"))
            })
            .collect()
    }

    fn find_states(&mut self, gap: Gap, outline: &Outline, vocabulary: &Vocabulary) {
        for (usual_owner, name) in vocabulary.own_attributes() {
            for (owner, &fit) in &self.owners {
                // The same thing goes by other names in other functions.
                let may_be_renamed = self.locals.contains(owner.as_str())
                    || !vocabulary.is_shared(usual_owner) && !owner.contains('.');
                let fit = match () {
                    () if owner == usual_owner => fit,
                    () if may_be_renamed => 0.8 * fit,
                    () => continue,
                };
                let state = format!("{owner}.{name}");
                if vocabulary.is_unread(name) && fit >= 0.3 {
                    self.spares.push(state.clone());
                }
                note(&mut self.states, state, fit);
            }
        }
        for item in &vocabulary.items {
            if self.knows(item, vocabulary) {
                note(&mut self.states, *item, 1.0);
            }
        }
        let function = outline.statements[gap.beside].function;
        let assigned = outline
            .scope(function)
            .filter(|_| function.is_some())
            .filter_map(Statement::assignment)
            .flat_map(|(target, _)| names_in(target));
        for name in assigned.chain(outline.declared(function)) {
            note(&mut self.states, name, 0.9);
        }
        let globals = vocabulary.globals.iter().copied();
        let constants = globals.filter(|it| vocabulary.is_unread(it) && vocabulary.is_shared(it));
        self.spares.extend(constants.map(str::to_owned));
    }
}
