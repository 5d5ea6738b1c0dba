//! The lines that a function may have lost. Each sets something that the wrong value came from.

use ruff_python_ast::Expr;

use super::Odds::{Possible, Remote, Usual};
use super::terms::{Sort, Term, Terms};
use super::{Odds, Slip};
use crate::outline::{Outline, Statement, kept_name, last_name};
use crate::search::code::Code;
use crate::search::slice::{Lead, NEAR_MISS};
use crate::search::store::SIDES;
use crate::sources::Spot;

const MOST_TARGETS: usize = 12;
/// Of each kind of thing that a line could be made from.
const MOST_CHOICES: usize = 4;

pub struct NewLine {
    pub code: String,
    /// What it changes or calls, as written.
    pub subject: String,
    /// The variable that it needs a `global` line for.
    pub global: Option<String>,
    pub slip: Slip,
    pub odds: Odds,
    /// That of the best lead that it would bring into play.
    pub distance: usize,
}

struct Writer<'w, 'a> {
    code: &'w Code<'a>,
    terms: &'w Terms,
    file: usize,
    /// What the function sets from its own old value.
    adjusted: Vec<&'a str>,
    lines: Vec<NewLine>,
}

fn odds_of_using(term: &Term) -> Odds {
    match () {
        () if term.is_orphan => Usual,
        () if term.is_mentioned || term.is_local => Possible,
        () => Remote,
    }
}

impl<'w, 'a> Writer<'w, 'a> {
    fn add(&mut self, subject: &str, code: String, slip: Slip, odds: Odds) {
        // A lost line leaves its job undone.
        let is_done = self.adjusted.contains(&subject)
            && slip != Slip::MissingReset
            && !code.contains("min(");
        let odds = if is_done { Remote } else { odds };
        self.lines.push(NewLine {
            code,
            subject: subject.into(),
            global: None,
            slip,
            odds,
            distance: usize::MAX,
        });
    }

    fn choices(&self, sort: Sort) -> impl Iterator<Item = &'w Term> + Clone + use<'w> {
        self.terms.of_sort(sort).take(MOST_CHOICES)
    }

    /// What the program sets it to elsewhere, or compares it with, under any owner's name.
    fn copies(&mut self, target: &Term) {
        let code = self.code;
        let values = code.writers(&target.name).iter().filter_map(|&spot| {
            let (_, value) = code.statement(spot)?.assignment()?;
            Some(code.outlines[spot.file].text(value))
        });
        let texts = code
            .texts_beside(&target.name)
            .into_iter()
            .filter(|_| target.sort == Sort::Text);
        let values = indexmap::IndexSet::<_>::from_iter(values.chain(texts));
        for value in values.into_iter().take(2 * MOST_CHOICES) {
            self.add(
                &target.text,
                format!("{} = {value}", target.text),
                Slip::MissingReset,
                Possible,
            );
        }
    }

    fn number(&mut self, target: &Term) {
        let it = &target.text;
        self.add(it, format!("{it} = 0"), Slip::MissingReset, Usual);
        for change in ["+= 1", "-= 1", "*= -1"] {
            self.add(it, format!("{it} {change}"), Slip::MissingChange, Possible);
        }
        let others = self.choices(Sort::Number).filter(|other| other.text != *it);
        for other in others.clone() {
            let (by, odds) = (&other.text, odds_of_using(other));
            for change in ["+=", "-="] {
                self.add(it, format!("{it} {change} {by}"), Slip::MissingChange, odds);
            }
            if !other.is_orphan {
                continue;
            }
            for value in [by.clone(), format!("-{by}"), format!("min({it}, {by})")] {
                self.add(
                    it,
                    format!("{it} = {value}"),
                    Slip::MissingFeature,
                    Possible,
                );
            }
            for cap in others
                .clone()
                .filter(|cap| cap.is_orphan && cap.text != *by)
            {
                self.add(
                    it,
                    format!("{it} = min({it} + {by}, {})", cap.text),
                    Slip::MissingChange,
                    odds,
                );
            }
        }
    }

    fn list(&mut self, target: &Term) {
        let (it, terms) = (&target.text, self.terms);
        let items = terms.0.iter().filter(|item| {
            item.is_mentioned | item.is_local
                && item.text == item.name
                && matches!(item.sort, Sort::Body | Sort::Object | Sort::Pair)
        });
        for item in items.take(2 * MOST_CHOICES) {
            for method in ["append", "remove"] {
                let is_never_filled = self.code.writers(&target.name).len() == 1;
                let odds = if is_never_filled {
                    Usual
                } else {
                    odds_of_using(item)
                };
                self.add(
                    it,
                    format!("{it}.{method}({})", item.text),
                    Slip::MissingChange,
                    odds,
                );
            }
        }
        self.add(it, format!("{it}.clear()"), Slip::MissingReset, Possible);
    }

    fn body(&mut self, target: &Term) {
        let (it, terms) = (&target.text, self.terms);
        let owner = it.split('.').next().unwrap_or(it);
        let is_its_own =
            |term: &&Term| term.text.split('.').next() == Some(owner) || !term.text.contains('.');
        for axis in (0..2).filter(|&axis| target.nearness[axis].is_some()) {
            let [centre, near, far, _] = SIDES[axis];
            let place = format!("{it}.{centre}");
            for speed in terms
                .of_sort(Sort::Number)
                .filter(is_its_own)
                .take(2 * MOST_CHOICES)
            {
                let is_fixed = self.code.writers(&speed.name).len() < 2 && !speed.is_local;
                let odds = match () {
                    () if !target.is_moved[axis] && target.nearness[axis] > Some(0) => Remote,
                    () if is_fixed => odds_of_using(speed).longer(),
                    () if speed.is_mentioned && !target.is_moved[axis] => Usual,
                    () => odds_of_using(speed),
                };
                self.add(
                    &place,
                    format!("{place} += {}", speed.text),
                    Slip::MissingChange,
                    odds,
                );
                self.add(
                    &place,
                    format!("{place} -= {}", speed.text),
                    Slip::MissingChange,
                    odds.max(Possible),
                );
                if speed.is_orphan {
                    self.add(
                        &place,
                        format!("{place} = {}", speed.text),
                        Slip::MissingFeature,
                        Remote,
                    );
                }
            }
            for other in self
                .choices(Sort::Body)
                .filter(|other| other.text != *it && other.is_local | other.is_mentioned)
            {
                for (own, facing) in [(far, near), (near, far)] {
                    let code = format!("{it}.{own} = {}.{facing}", other.text);
                    let is_lost = other.is_local
                        && other.text == other.name
                        && !self.code.outlines[self.file].source.contains(&code);
                    self.add(
                        &format!("{it}.{own}"),
                        code,
                        Slip::MissingFeature,
                        if is_lost { Usual } else { Remote },
                    );
                }
            }
            for (side, border) in [(near, "0"), (far, ["WIDTH", "HEIGHT"][axis])] {
                self.add(
                    &format!("{it}.{side}"),
                    format!("{it}.{side} = {border}"),
                    Slip::MissingFeature,
                    Remote,
                );
            }
        }
        for home in terms
            .of_sort(Sort::Pair)
            .filter(is_its_own)
            .take(MOST_CHOICES)
        {
            for point in ["pos", "midbottom"] {
                let odds = odds_of_using(home).min(Possible);
                self.add(
                    it,
                    format!("{it}.{point} = {}", home.text),
                    Slip::MissingFeature,
                    odds,
                );
            }
        }
    }

    fn settings(&mut self, declared: Option<Vec<&str>>) {
        let nearest = |term: &Term| term.nearness.into_iter().flatten().min();
        let is_constant = |term: &Term| {
            !term.name.contains(char::is_lowercase) && self.code.writers(&term.name).len() == 1
        };
        let mut targets = Vec::from_iter(
            self.terms
                .0
                .iter()
                .filter(|it| nearest(it).is_some() && !is_constant(it)),
        );
        targets.sort_by_key(|term| (nearest(term), !term.is_mentioned));
        for target in targets.into_iter().take(MOST_TARGETS) {
            let (it, first) = (&target.text, self.lines.len());
            match target.sort {
                Sort::Flag => {
                    for truth in ["False", "True"] {
                        self.add(it, format!("{it} = {truth}"), Slip::MissingReset, Usual);
                    }
                }
                Sort::Number => self.number(target),
                Sort::List => self.list(target),
                Sort::Body => self.body(target),
                _ => {}
            }
            if !matches!(target.sort, Sort::Body | Sort::Object | Sort::List) {
                self.copies(target);
            }
            // A function seldom changes a thing that it does not otherwise deal with.
            let root = self.terms.find(it.split(['.', '[']).next().unwrap_or(it));
            if root.is_some_and(|root| !root.is_mentioned && !root.is_local && root.text != *it)
                || target.sort == Sort::Body && !target.is_mentioned && !target.is_local
            {
                self.lines[first..]
                    .iter_mut()
                    .for_each(|line| line.odds = Remote);
            }
            // Wherever it stands, it sets something in the slice.
            let distance = 2 * (nearest(target).unwrap_or(0) + NEAR_MISS);
            self.lines[first..]
                .iter_mut()
                .for_each(|line| line.distance = distance);
            let is_rebound = !target.is_local
                && *it == target.name
                && !matches!(target.sort, Sort::Body | Sort::List);
            if is_rebound
                && declared
                    .as_ref()
                    .is_some_and(|names| !names.contains(&it.as_str()))
            {
                self.lines[first..]
                    .iter_mut()
                    .for_each(|line| line.global = Some(it.clone()));
            }
        }
    }

    /// The parameters' own names, what other calls pass, or any one local thing.
    fn arguments(&self, name: &str, parameters: &[&str]) -> Vec<String> {
        let code = self.code;
        let passed = code.readers(name).iter().filter_map(|&spot| {
            let mut calls = code
                .statement(spot)?
                .expressions
                .iter()
                .filter_map(|it| it.as_call_expr());
            let arguments = &calls
                .find(|it| last_name(&it.func) == Some(name))?
                .arguments;
            let text = code.outlines[spot.file].text(arguments);
            Some(text[1..text.len() - 1].to_owned())
        });
        let things = self.terms.0.iter().filter(|it| {
            parameters.len() == 1 && it.is_local | it.is_mentioned && it.text == it.name
        });
        let lists = [parameters.join(", ")]
            .into_iter()
            .chain(passed)
            .chain(things.map(|it| it.text.clone()));
        indexmap::IndexSet::<_>::from_iter(lists)
            .into_iter()
            .take(MOST_CHOICES)
            .collect()
    }

    fn calls_of(&mut self, spot: Spot, function: &Statement, has_run: bool) -> Option<()> {
        let (definition, terms) = (function.definition()?, self.terms);
        let (name, is_a_method) = (definition.name.as_str(), function.parent.is_some());
        let is_a_hook = !is_a_method && pgzero::HOOKS.contains(&name);
        (!is_a_hook && !name.starts_with("__")).then_some(())?;
        let needed = definition.parameters.args.iter().skip(is_a_method.into());
        let parameters = Vec::from_iter(
            needed
                .filter(|it| it.default.is_none())
                .map(|it| it.name().as_str()),
        );
        let (slip, odds) = match (has_run, self.code.readers(name).is_empty()) {
            (false, true) => (
                Slip::NeverCalled((spot.file == self.file).then_some(spot.line)),
                Usual,
            ),
            (false, false) => (Slip::MissingCall, Possible),
            (true, _) => (Slip::MissingCall, Possible),
        };
        let owners = terms
            .0
            .iter()
            .filter(|it| it.methods.iter().any(|it| it == name));
        let receivers = match is_a_method {
            true => Vec::from_iter(owners.take(MOST_CHOICES).map(|it| format!("{}.", it.text))),
            false => vec![String::new()],
        };
        for arguments in self.arguments(name, &parameters) {
            for receiver in &receivers {
                self.add(
                    &format!("{receiver}{name}()"),
                    format!("{receiver}{name}({arguments})"),
                    slip,
                    odds,
                );
            }
        }
        Some(())
    }

    fn drawings(&mut self) {
        let terms = self.terms;
        for body in terms
            .of_sort(Sort::Body)
            .filter(|it| !it.is_mentioned)
            .take(MOST_CHOICES)
        {
            let call = format!("{}.draw()", body.text);
            self.add(&call, call.clone(), Slip::MissingCall, Usual);
        }
        for list in terms
            .of_sort(Sort::List)
            .filter(|it| !it.is_mentioned)
            .take(MOST_CHOICES)
        {
            let code = format!("for each_one in {}:\n    each_one.draw()", list.text);
            self.add(
                &format!("draw(), for the things in {},", list.text),
                code,
                Slip::MissingCall,
                Usual,
            );
        }
    }
}

/// It changes something, since a call whose answer is dropped mends nothing.
fn acts(outline: &Outline, function: usize) -> bool {
    outline.within(function).iter().any(|inner| {
        let is_a_call = inner
            .stmt
            .as_expr_stmt()
            .is_some_and(|it| it.value.is_call_expr());
        is_a_call || inner.stmt.is_global_stmt() || inner.targets().any(|it| !it.is_name_expr())
    })
}

pub fn gather(
    code: &Code,
    terms: &Terms,
    leads: &[Lead],
    file: usize,
    function: Option<usize>,
) -> Vec<NewLine> {
    let outline = &code.outlines[file];
    let adjusted = outline.scope(function).filter_map(|statement| {
        let target = outline.text(statement.targets().next()?);
        let is_a_turn = statement.expressions.iter().any(|it| it.is_unary_op_expr());
        (!is_a_turn && statement.reads().any(|it| outline.text(it) == target)).then_some(target)
    });
    let mut writer = Writer {
        code,
        terms,
        file,
        adjusted: adjusted.collect(),
        lines: Vec::new(),
    };
    let is_drawing = |it: &&Expr| {
        kept_name(it) == Some("screen") || it.is_attribute_expr() && kept_name(it) == Some("draw")
    };
    match function.is_some()
        && outline
            .scope(function)
            .any(|it| it.expressions.iter().any(is_drawing))
    {
        true => writer.drawings(),
        false => writer.settings(function.map(|_| outline.declared(function))),
    }
    for (&spot, unit) in &code.units {
        let other = &code.outlines[spot.file];
        let statement = &other.statements[unit.statement];
        let is_itself = spot.file == file && function == Some(unit.statement);
        if statement.definition().is_some() && !is_itself && acts(other, unit.statement) {
            let is_inside = |it: &Lead| {
                it.spot.file == spot.file
                    && (spot.line + 1..=statement.last_line).contains(&it.spot.line)
            };
            let has_run = leads
                .iter()
                .any(|it| is_inside(it) && it.first_run.is_some());
            let Some(distance) = leads
                .iter()
                .filter(|it| is_inside(it))
                .find_map(|it| it.distance)
            else {
                continue;
            };
            let first = writer.lines.len();
            writer.calls_of(spot, statement, has_run);
            writer.lines[first..]
                .iter_mut()
                .filter(|_| !has_run)
                .for_each(|it| it.distance = distance);
        }
    }
    writer.lines
}
