//! Python that ought to be true: how nearly it is, and what it reads.

use ruff_python_ast::{BoolOp, Expr};

use crate::outline::{Outline, last_name};
use crate::search::Seed;
use pgzero::ZeroGame;
use python::{Fault, Object, Target, Value};

/// Of a list that the expression goes through.
const MOST_ITEMS: usize = 60;

fn value_of(game: &mut ZeroGame, expression: &str) -> Result<Value, Box<Fault>> {
    let watch = game.watch(expression)?;
    game.value_of(watch)
}

fn with_outline<T>(expression: &str, work: impl FnOnce(&Outline, &[&Expr]) -> T) -> Option<T> {
    let source = format!("({}\n)", expression.trim());
    let tree = python::parse(&source).ok()?;
    let outline = Outline::new(&source, &tree.body);
    Some(work(&outline, &outline.statements.first()?.expressions))
}

fn difference(game: &ZeroGame, one: Value, other: Value) -> Option<f64> {
    let machine = game.machine();
    if let Some((ones, others)) = machine.sequence(one).zip(machine.sequence(other)) {
        let pairs = ones.iter().zip(others);
        return pairs
            .map(|(a, b)| Some((a.as_number()? - b.as_number()?).abs()))
            .sum();
    }
    Some((one.as_number()? - other.as_number()?).abs())
}

fn gap_of(game: &mut ZeroGame, outline: &Outline, part: &Expr) -> Result<f64, Box<Fault>> {
    if value_of(game, &format!("not ({}\n)", outline.text(part)))? == Value::False {
        return Ok(0.0);
    }
    let gap = match part {
        Expr::BoolOp(chain) => {
            let gaps = chain
                .values
                .iter()
                .map(|it| gap_of(game, outline, it).unwrap_or(1.0));
            gaps.reduce(if chain.op == BoolOp::And {
                |a, b| a + b
            } else {
                f64::min
            })
        }
        Expr::Compare(test) if let [right] = &test.comparators[..] => {
            let sides = [&*test.left, right].map(|it| value_of(game, outline.text(it)).ok());
            sides[0]
                .zip(sides[1])
                .and_then(|(left, right)| difference(game, left, right))
        }
        _ => None,
    };
    Ok(gap.filter(|it| *it > 0.0).unwrap_or(1.0))
}

/// 0 if it is true, and otherwise how far apart the numbers are that it compares.
pub fn gap(game: &mut ZeroGame, expression: &str) -> Result<f64, Box<Fault>> {
    let gap = with_outline(expression, |outline, parts| gap_of(game, outline, parts[0]));
    gap.unwrap_or_else(|| value_of(game, expression).map(|_| 1.0))
}

pub fn seeds(game: &ZeroGame, expression: &str) -> Vec<Seed> {
    let game = &mut game.clone();
    let seeds = with_outline(expression, |outline, parts| {
        let mut seeds = Vec::new();
        let mut items = Vec::new();
        let is_an_owner = |part: &Expr| {
            let mut owners = parts
                .iter()
                .filter_map(|it| Some(&*it.as_attribute_expr()?.value));
            owners.any(|owner| std::ptr::eq(owner, part))
        };
        for &part in parts {
            let text = outline.text(part);
            let name = last_name(part).and_then(|it| game.machine().find_name(it));
            let mut inner = |it: &Expr| value_of(game, outline.text(it)).ok();
            let target = match part {
                Expr::Name(_) => name.map(|name| Target::Global { module: 0, name }),
                Expr::Attribute(it) => inner(&it.value)
                    .zip(name)
                    .map(|(owner, name)| Target::Attribute(owner, name)),
                Expr::Subscript(it) => inner(&it.value)
                    .zip(inner(&it.slice))
                    .map(|(owner, key)| Target::Item(owner, key)),
                _ => continue,
            };
            seeds.extend(target.map(|it| Seed::Held(it, text.into())));
            let Some(value) = inner(part).filter(|_| !is_an_owner(part)) else {
                continue;
            };
            seeds.push(Seed::Whole(value, text.into()));
            let is_indexed =
                outline.source[ruff_text_size::Ranged::end(part).to_usize()..].starts_with('[');
            if let Some(Object::List(all)) = game.machine().object(value).filter(|_| !is_indexed) {
                items.extend(all.iter().take(MOST_ITEMS).copied());
            }
        }
        // In `any(it.alive for it in foes)`, the attribute may be of any of them.
        for attribute in parts.iter().filter_map(|it| it.as_attribute_expr()) {
            let name = game.machine().find_name(&attribute.attr);
            let targets = items
                .iter()
                .filter_map(|&item| Some(Target::Attribute(item, name?)));
            seeds.extend(targets.map(|it| Seed::Held(it, attribute.attr.to_string())));
        }
        seeds
    });
    seeds.unwrap_or_default()
}
