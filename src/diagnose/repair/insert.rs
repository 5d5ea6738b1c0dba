//! Edits that put back a missing line: a reset, a move, a call, a `global` or a `return`.

use indexmap::IndexSet;
use ruff_python_ast::{Expr, Stmt};

use super::edit::{Edit, Slip};
use super::replace::Vocabulary;
use crate::diagnose::outline::{Outline, Statement, last_name};

const GEOMETRY: [&str; 12] = [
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
/// An edge, and the edge of another box that it comes to rest on.
const MEETING_EDGES: [(&str, &str); 4] = [
    ("bottom", "top"),
    ("top", "bottom"),
    ("right", "left"),
    ("left", "right"),
];

const TWINS: [[&str; 2]; 3] = [["left", "right"], ["min", "max"], ["0", "WIDTH"]];

/// A place for a new line: before a statement, or after it if it ends its block.
#[derive(Clone, Copy)]
struct Gap {
    beside: usize,
    is_after: bool,
}

pub struct Inserter<'r, 'a> {
    pub outline: &'r Outline<'a>,
    pub vocabulary: &'r Vocabulary<'a>,
    pub edits: &'r mut Vec<Edit>,
}

impl<'a> Inserter<'_, 'a> {
    fn add(&mut self, gap: Gap, code: &str, subject: &str, slip: Slip, weight: f64) -> &mut Edit {
        let statement = &self.outline.statements[gap.beside];
        let lines = self.outline.lines(statement.line, statement.last_line);
        let at = if gap.is_after { lines.end } else { lines.start };
        let indent = self.outline.indent(gap.beside);
        let text = code
            .lines()
            .map(|line| format!("{indent}{line}\n"))
            .collect();
        let line = if gap.is_after {
            statement.last_line
        } else {
            statement.line
        };
        self.edits.push_mut(Edit {
            slip,
            bytes: at..at,
            text,
            statement: gap.beside,
            line,
            subject: subject.into(),
            weight,
        })
    }

    /// The statement and all that is inside it.
    fn within(&self, index: usize) -> &[Statement<'a>] {
        &self.outline.statements[index..self.outline.inside(index).end]
    }

    fn sets(&self, index: usize, text: &str) -> bool {
        self.within(index)
            .iter()
            .flat_map(Statement::targets)
            .any(|target| self.outline.text(target) == text)
    }

    fn reads(&self, index: usize, text: &str) -> bool {
        self.within(index)
            .iter()
            .flat_map(Statement::reads)
            .any(|read| self.outline.text(read) == text)
    }

    pub fn gather(&mut self) {
        let outline = self.outline;
        for (index, statement) in outline.statements.iter().enumerate() {
            let is_in_loop = statement
                .parent
                .is_some_and(|parent| outline.statements[parent].stmt.is_for_stmt());
            if statement.definition().is_some() {
                self.globals_and_returns(index);
            } else if (statement.function.is_some() || is_in_loop)
                && !statement.stmt.is_global_stmt()
            {
                let is_last = outline.following(index).is_none()
                    && !matches!(statement.stmt, Stmt::Return(_) | Stmt::Break(_));
                for is_after in [false, true].into_iter().take(1 + usize::from(is_last)) {
                    let gap = Gap {
                        beside: index,
                        is_after,
                    };
                    self.settings(gap);
                    self.moves(gap);
                    self.placings(gap);
                    self.calls(gap);
                    self.mirror(gap);
                }
            }
        }
    }

    fn globals_and_returns(&mut self, function: usize) {
        let outline = self.outline;
        let body = &outline.statements[function].blocks[0];
        let declared = outline.declared(Some(function));
        let own = outline.variables(Some(function));
        for name in own
            .iter()
            .filter(|name| self.vocabulary.globals.contains(name) && !declared.contains(name))
        {
            let sets_it = |statement: &&Statement| {
                !statement.stmt.is_for_stmt()
                    && statement
                        .targets()
                        .any(|target| outline.text(target) == *name)
            };
            if let Some(setting) = outline.scope(Some(function)).find(sets_it) {
                self.add(
                    Gap {
                        beside: body[0],
                        is_after: false,
                    },
                    &format!("global {name}"),
                    name,
                    Slip::MissingGlobal,
                    1.5,
                )
                .line = setting.line;
            }
        }
        let last = body[body.len() - 1];
        let is_asked = outline.statements[function]
            .definition()
            .is_some_and(|function| {
                let calls = outline
                    .statements
                    .iter()
                    .filter(|statement| !statement.stmt.is_expr_stmt())
                    .flat_map(|statement| &statement.expressions);
                calls
                    .filter_map(|expr| expr.as_call_expr())
                    .any(|call| last_name(&call.func) == Some(&function.name))
            });
        match outline.statements[last].stmt {
            Stmt::Return(_) => {}
            Stmt::Expr(only) if is_asked => {
                let text = format!("return {}", outline.text(only));
                self.edits.push(Edit::replacing(
                    outline,
                    last,
                    only,
                    text,
                    Slip::MissingReturn,
                    1.5,
                ));
            }
            _ if is_asked => {
                let unread: Vec<&str> = own
                    .iter()
                    .copied()
                    .filter(|name| !self.reads(function, name))
                    .collect();
                for answer in own
                    .iter()
                    .map(|name| (*name).to_owned())
                    .chain(["True".into(), unread.join(" and ")])
                {
                    self.add(
                        Gap {
                            beside: last,
                            is_after: true,
                        },
                        &format!("return {answer}"),
                        "",
                        Slip::MissingReturn,
                        0.8,
                    );
                }
            }
            _ => {}
        }
    }

    /// What can stand before a dot at a gap: the loop variables around it, `self`, and the owners in its function.
    fn owners(&self, gap: Gap) -> IndexSet<&'a str> {
        let outline = self.outline;
        let around = outline
            .ancestors(gap.beside)
            .map(|outer| outline.statements[outer].stmt);
        let loops: Vec<&str> = around
            .filter_map(|stmt| Some(outline.text(&*stmt.as_for_stmt()?.target)))
            .collect();
        let function = outline.statements[gap.beside].function;
        let is_other_loop = |name: &str| {
            outline.scope(function).any(|statement| {
                statement
                    .stmt
                    .as_for_stmt()
                    .is_some_and(|repeat| outline.text(&*repeat.target) == name)
            })
        };
        let near = function
            .or(outline.statements[gap.beside].parent)
            .map_or(&[][..], |outer| self.within(outer));
        let used = near
            .iter()
            .flat_map(|statement| &statement.expressions)
            .filter_map(|expr| expr.as_attribute_expr());
        let used = used
            .filter(|attribute| last_name(&attribute.value).is_some())
            .map(|attribute| outline.text(&*attribute.value));
        let is_library = |name: &str| {
            [
                "keyboard", "keys", "screen", "clock", "random", "math", "sounds",
            ]
            .contains(&name.split('.').next().unwrap_or(name))
        };
        loops
            .iter()
            .copied()
            .chain(used.filter(|name| !is_other_loop(name) && !is_library(name)))
            .collect()
    }

    /// The program's own variables and attributes that could be set at a gap.
    fn states(&self, gap: Gap) -> IndexSet<String> {
        let outline = self.outline;
        let function = outline.statements[gap.beside].function;
        let owners = self.owners(gap);
        let attributes = self
            .vocabulary
            .attributes
            .iter()
            .filter(|(_, name)| !GEOMETRY.contains(name));
        let is_loop_variable = |owner: &str| {
            outline.statements.iter().any(|statement| {
                statement
                    .stmt
                    .as_for_stmt()
                    .is_some_and(|repeat| outline.text(&*repeat.target) == owner)
            })
        };
        let attributes = attributes.flat_map(|(owner, name)| {
            let fits = owners.iter().filter(move |other| {
                *other == owner
                    || is_loop_variable(other)
                        && !self.vocabulary.attributes.contains(&(**other, *name))
                        && self.vocabulary.is_unread(name)
            });
            fits.map(move |owner| format!("{owner}.{name}"))
        });
        let locals = outline
            .scope(function)
            .filter(|_| function.is_some())
            .filter_map(Statement::assignment);
        let locals = locals.filter_map(|(target, _)| Some(target.as_name_expr()?.id.as_str()));
        attributes
            .chain(locals.chain(outline.declared(function)).map(str::to_owned))
            .collect()
    }

    /// Resets, and copies of what the program does to the same thing elsewhere.
    fn settings(&mut self, gap: Gap) {
        let outline = self.outline;
        let statement = &outline.statements[gap.beside];
        let block_sets = |this: &Self, state: &str| {
            statement.siblings.iter().any(|&sibling| {
                outline.statements[sibling].blocks.is_empty() && this.sets(sibling, state)
            })
        };
        for state in self.states(gap) {
            let name = state.rsplit('.').next().unwrap_or(&state);
            let elsewhere = outline
                .statements
                .iter()
                .filter_map(Statement::assignment)
                .filter(|(target, _)| last_name(target) == Some(name));
            let values: IndexSet<&str> = elsewhere
                .filter(|(_, value)| !value.is_call_expr())
                .map(|(_, value)| outline.text(value))
                .collect();
            let is_flag = values
                .iter()
                .any(|value| matches!(*value, "True" | "False"));
            let opens_its_use = !gap.is_after
                && self.sets(gap.beside, &state)
                && outline
                    .previous(gap.beside)
                    .is_none_or(|previous| !self.sets(previous, &state));
            let ends_its_use = gap.is_after
                && statement.parent.is_some_and(|parent| {
                    self.reads(parent, &state)
                        && !outline.statements[parent].stmt.is_function_def_stmt()
                });
            let fit = match () {
                () if block_sets(self, &state) => 0.15,
                () if opens_its_use => 1.0,
                () if ends_its_use => 0.9,
                () if !gap.is_after && self.reads(gap.beside, &state) => 0.6,
                () if gap.is_after => 0.5,
                () => 0.25,
            };
            let resets: &[&str] = if is_flag { &["False", "True"] } else { &["0"] };
            for value in resets {
                self.add(
                    gap,
                    &format!("{state} = {value}"),
                    &state,
                    Slip::MissingReset,
                    0.9 * fit,
                );
            }
            let turned = if is_flag {
                format!("not {state}")
            } else {
                format!("-{state}")
            };
            for value in values
                .iter()
                .copied()
                .filter(|value| !resets.contains(value))
                .take(4)
                .chain([&*turned])
            {
                self.add(
                    gap,
                    &format!("{state} = {value}"),
                    &state,
                    Slip::MissingReset,
                    0.45 * fit,
                );
            }
        }
    }

    /// A speed that is added to nothing, or a constant that nothing uses.
    fn moves(&mut self, gap: Gap) {
        let outline = self.outline;
        let states = self.states(gap);
        let is_added = |state: &str| {
            outline.statements.iter().any(|statement| {
                let sets_a_place = statement
                    .targets()
                    .filter_map(last_name)
                    .any(|name| GEOMETRY.contains(&name));
                sets_a_place && statement.reads().any(|read| outline.text(read) == state)
            })
        };
        let mut numbers = states
            .iter()
            .filter(|state| !self.vocabulary.flags.contains(state.as_str()))
            .cloned()
            .collect::<Vec<_>>();
        numbers.retain(|state| !state.ends_with("home") && !state.ends_with("scale"));
        for state in &numbers {
            let after_setting = outline
                .previous(gap.beside)
                .filter(|_| !gap.is_after)
                .unwrap_or(gap.beside);
            let fit = if self.sets(after_setting, state) {
                1.0
            } else if self.reads(gap.beside, state) {
                0.5
            } else {
                0.3
            };
            for owner in self.owners(gap).into_iter().filter(|_| !is_added(state)) {
                for axis in ["x", "y"] {
                    let place = format!("{owner}.{axis}");
                    let likeness = if state.contains(axis) { 1.0 } else { 0.5 }
                        * if state.starts_with(owner) || !state.contains('.') {
                            1.0
                        } else {
                            0.2
                        };
                    self.add(
                        gap,
                        &format!("{place} += {state}"),
                        &place,
                        Slip::MissingMove,
                        fit * likeness,
                    );
                }
            }
            let unused: Vec<&str> = self
                .vocabulary
                .globals
                .iter()
                .copied()
                .filter(|name| {
                    self.vocabulary.is_unread(name) && !["WIDTH", "HEIGHT", "TITLE"].contains(name)
                })
                .collect();
            let is_read_here = self.reads(gap.beside, state);
            for constant in unused.iter().filter(|_| is_read_here) {
                self.add(
                    gap,
                    &format!("{state} += {constant}"),
                    state,
                    Slip::MissingMove,
                    0.9,
                );
                self.add(
                    gap,
                    &format!("{state} = min({state}, {constant})"),
                    state,
                    Slip::MissingPlacing,
                    0.6,
                );
                for cap in unused.iter().filter(|cap| *cap != constant) {
                    self.add(
                        gap,
                        &format!("{state} = min({state} + {constant}, {cap})"),
                        state,
                        Slip::MissingMove,
                        0.7,
                    );
                }
            }
        }
    }

    /// Putting a thing on an edge of another, or on a place that the program keeps.
    fn placings(&mut self, gap: Gap) {
        let outline = self.outline;
        let statement = &outline.statements[gap.beside];
        let Some(parent) = statement.parent.filter(|_| {
            !gap.is_after && outline.previous(gap.beside).is_none() && statement.function.is_some()
        }) else {
            return;
        };
        let owners = self.owners(gap);
        let is_place = |value: &Expr| {
            value
                .as_tuple_expr()
                .is_some_and(|pair| pair.elts.len() == 2)
        };
        let pairs = outline
            .statements
            .iter()
            .filter_map(Statement::assignment)
            .filter(|(target, value)| target.is_name_expr() && is_place(value));
        let constants: Vec<&str> = pairs
            .map(|(target, _)| outline.text(target))
            .filter(|name| self.vocabulary.globals.contains(name))
            .collect();
        let is_placed = |owner: &str| {
            let plain = statement
                .siblings
                .iter()
                .map(|&sibling| &outline.statements[sibling]);
            let mut targets = plain
                .flat_map(Statement::targets)
                .filter_map(Expr::as_attribute_expr);
            targets.any(|target| {
                outline.text(&*target.value) == owner && GEOMETRY.contains(&target.attr.as_str())
            })
        };
        for owner in owners.iter().filter(|owner| !is_placed(owner)) {
            let kept =
                self.vocabulary.attributes.iter().filter(|(_, name)| {
                    self.vocabulary.is_unread(name) && !GEOMETRY.contains(name)
                });
            let places: Vec<String> = kept
                .map(|(_, name)| format!("{owner}.{name}"))
                .chain(constants.iter().map(|name| (*name).to_owned()))
                .collect();
            for (place, point) in places
                .iter()
                .flat_map(|place| ["pos", "midbottom"].map(|point| (place, point)))
            {
                self.add(
                    gap,
                    &format!("{owner}.{point} = {place}"),
                    &format!("where {owner} is"),
                    Slip::MissingPlacing,
                    0.6,
                );
            }
            if !outline.statements[parent].stmt.is_if_stmt() {
                continue;
            }
            for (edge, facing) in MEETING_EDGES {
                let others = owners
                    .iter()
                    .filter(|other| *other != owner)
                    .map(|other| format!("{other}.{facing}"));
                let window = [("left", "0"), ("right", "WIDTH")]
                    .into_iter()
                    .filter(|(side, _)| *side == edge)
                    .map(|(_, bound)| bound.to_owned());
                for bound in others.chain(window).collect::<Vec<_>>() {
                    self.add(
                        gap,
                        &format!("{owner}.{edge} = {bound}"),
                        &format!("where {owner} is"),
                        Slip::MissingPlacing,
                        0.5,
                    );
                }
            }
        }
    }

    /// The twin of a line about one side, for the other side.
    fn mirror(&mut self, gap: Gap) {
        let statement = &self.outline.statements[gap.beside];
        let Some((target, _)) = statement
            .assignment()
            .filter(|(target, _)| matches!(last_name(target), Some("left" | "right")))
        else {
            return;
        };
        let twin = |word: &'a str| {
            let pair = TWINS.iter().find(|pair| pair.contains(&word));
            pair.map_or(word, |pair| pair[usize::from(pair[0] == word)])
        };
        let pieces = self
            .outline
            .text(statement.stmt)
            .split_inclusive(|letter: char| !letter.is_alphanumeric());
        let mirrored = pieces.flat_map(|piece| {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            [twin(word), &piece[word.len()..]]
        });
        let subject = format!("the other side of {}", self.outline.text(target));
        self.add(
            gap,
            &mirrored.collect::<String>(),
            &subject,
            Slip::MissingPlacing,
            0.5,
        );
    }

    fn calls(&mut self, gap: Gap) {
        let outline = self.outline;
        let statement = &outline.statements[gap.beside];
        let is_outermost = statement.parent == statement.function;
        let function = statement
            .function
            .and_then(|function| outline.statements[function].definition());
        let is_drawing = function.is_some_and(|function| function.name.contains("draw"));
        let things = || {
            self.vocabulary
                .globals
                .iter()
                .copied()
                .filter(|name| name.chars().any(char::is_lowercase))
        };
        let lists: Vec<&str> = things()
            .filter(|name| {
                outline.source.contains(&format!("{name} = ["))
                    || outline.source.contains(&format!("{name}.append"))
            })
            .collect();
        let receivers: IndexSet<&str> = self
            .owners(gap)
            .into_iter()
            .chain(things().filter(|name| {
                outline.source.contains(&format!("{name}.")) && !lists.contains(name)
            }))
            .collect();
        let mut methods: Vec<(&str, Option<usize>)> = Vec::new();
        for (index, other) in outline
            .statements
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != statement.function)
        {
            let Some(name) = other
                .definition()
                .filter(|it| it.parameters.len() <= 1)
                .map(|it| it.name.as_str())
                .filter(|name| !name.starts_with("__"))
            else {
                continue;
            };
            let unused = self.vocabulary.is_unread(name).then_some(index);
            match other.parent {
                Some(_) => methods.push((name, unused)),
                None if matches!(name, "update" | "draw") || name.starts_with("on_") => {}
                None => self.call(
                    gap,
                    &format!("{name}()"),
                    name,
                    unused,
                    if is_outermost { 1.0 } else { 0.6 },
                ),
            }
        }
        methods.extend(is_drawing.then_some(("draw", None)));
        for (method, unused) in methods
            .into_iter()
            .filter(|(method, _)| method.contains("draw") == is_drawing)
        {
            for receiver in &receivers {
                self.call(
                    gap,
                    &format!("{receiver}.{method}()"),
                    &format!("{receiver}.{method}"),
                    unused,
                    if is_drawing { 3.0 } else { 0.8 },
                );
            }
            for list in lists.iter().filter(|_| is_outermost) {
                let code = format!("for each_one in {list}:\n    each_one.{method}()");
                self.call(
                    gap,
                    &code,
                    &format!("{method} for each of {list}"),
                    unused,
                    if is_drawing { 3.0 } else { 0.8 },
                );
            }
        }
        if let Some((made, _)) = statement
            .siblings
            .iter()
            .filter_map(|&sibling| outline.statements[sibling].assignment())
            .find(|(_, value)| value.is_call_expr())
        {
            for list in lists.iter().filter(|_| gap.is_after) {
                self.add(
                    gap,
                    &format!("{list}.append({})", outline.text(made)),
                    list,
                    Slip::MissingMove,
                    0.8,
                );
            }
        }
    }

    /// If nothing calls the function at all, its `def` is the line to show.
    fn call(&mut self, gap: Gap, code: &str, subject: &str, unused: Option<usize>, fit: f64) {
        let line = unused.map(|definition| self.outline.statements[definition].line);
        let edit = self.add(
            gap,
            code,
            subject,
            Slip::MissingCall,
            fit * if line.is_some() { 1.2 } else { 0.35 },
        );
        edit.line = line.unwrap_or(edit.line);
    }
}
