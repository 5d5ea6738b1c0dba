//! Tests that cannot ask what they seem to.

use ruff_python_ast::{BoolOp, CmpOp, Expr, ExprAttribute, Operator};

use super::statements::is_function;
use super::suspect::{Reading, Suspect, is_misspelling};
use crate::diagnose::axis::Axis;
use crate::outline::{Outline, Statement, last_name};
use base::prose::excerpt;
use pgzero::KeyCode;

const ALWAYS_THE_SAME: &str = "One of your tests always gives the same answer.";
const WRONG_AXIS: &str = "wrong-axis";
const LOPSIDED: &str = "lopsided";
/// Another kind of game may mean these, as one with a square board in a wide window does.
pub const ONLY_IN_PLATFORMERS: [&str; 2] = [WRONG_AXIS, LOPSIDED];

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    for (index, statement) in outline.statements.iter().enumerate() {
        let tests = statement.tests().into_iter();
        let fixed = tests.filter_map(|test| fixed_test(outline, test));
        let expressions = statement.expressions.iter();
        let others = expressions
            .filter_map(|expr| misspelt_text(outline, expr).or_else(|| wrong_axis(outline, expr)));
        fixed
            .chain(others)
            .chain(lopsided(outline, index))
            .for_each(|suspect| reading.report(suspect));
    }
}

/// A choice between `a.right + 1` and `a.left + 1`, of which one is outside the box and one inside.
fn lopsided(outline: &Outline, index: usize) -> Option<Suspect> {
    let statement = &outline.statements[index];
    let parts: Vec<&Expr> = match &statement.blocks[..] {
        [] if statement.expressions.iter().any(|it| it.is_if_expr()) => {
            statement.expressions.clone()
        }
        [one, other] if statement.stmt.is_if_stmt() && one.len() == 1 && other.len() == 1 => {
            let [one, other] = [one[0], other[0]].map(|it| &outline.statements[it]);
            let target = |it: &Statement| Some(outline.text(it.assignment()?.0));
            (target(one)? == target(other)?).then_some(())?;
            [&one.expressions[..], &other.expressions].concat()
        }
        _ => return None,
    };
    let probe = |side: &str| {
        parts.iter().find_map(|part| {
            let sum = part
                .as_bin_op_expr()
                .filter(|it| it.right.is_number_literal_expr())?;
            let edge = sum
                .left
                .as_attribute_expr()
                .filter(|it| it.attr.as_str() == side)?;
            Some((
                sum,
                (
                    outline.text(&*edge.value),
                    sum.op,
                    outline.text(&*sum.right),
                ),
            ))
        })
    };
    let ((left, how), (right, the_same)) = (probe("left")?, probe("right")?);
    let inner = match how {
        _ if how != the_same => return None,
        (_, _, "0") => return None,
        (_, Operator::Add, _) => left,
        (_, Operator::Sub, _) => right,
        _ => return None,
    };
    let why = format!(
        "looks at {}, which is inside {}. On the other side the program looks outside it.",
        excerpt(outline.text(inner)),
        excerpt(how.0)
    );
    let what = "Left and right are not treated alike.";
    Some(Suspect::new(LOPSIDED, outline.line_of(inner), what, why))
}

/// Such as `hero.top > WIDTH`, in a window that is not square.
fn wrong_axis(outline: &Outline, expr: &Expr) -> Option<Suspect> {
    let test = expr.as_compare_expr().filter(|test| test.ops.len() == 1)?;
    let place = test.left.as_attribute_expr()?.attr.as_str();
    let limit = match &test.comparators[0] {
        Expr::BinOp(sum) if matches!(sum.op.as_str(), "+" | "-") => {
            Some(&*sum.left).filter(|_| sum.right.is_number_literal_expr())?
        }
        limit => limit,
    };
    let limit = outline.text(limit);
    let (own, other) = match (Axis::of(place)?, limit) {
        (Axis::Across, "HEIGHT") => ("across", "down"),
        (Axis::Down, "WIDTH") => ("down", "across"),
        _ => return None,
    };
    let is_a_place = matches!(place, "x" | "y" | "left" | "right" | "top" | "bottom");
    (is_a_place && set_once(outline, "WIDTH")? != set_once(outline, "HEIGHT")?).then(|| {
        let place = excerpt(outline.text(&*test.left));
        let why = format!(
            "compares {place}, which is measured {own}, with {limit}, which is measured {other}."
        );
        let what = "One of your tests mixes up across and down.";
        Suspect::new(WRONG_AXIS, outline.line_of(expr), what, why)
    })
}

/// The value of a number, or of a variable that is set once, to a number.
fn constant(outline: &Outline, expr: &Expr) -> Option<f64> {
    let Expr::Name(name) = expr else {
        return outline
            .text(expr)
            .parse()
            .ok()
            .filter(|_| !expr.is_attribute_expr());
    };
    set_once(outline, &name.id)
}

fn set_once(outline: &Outline, name: &str) -> Option<f64> {
    let mut settings = outline.statements.iter().filter(|statement| {
        statement
            .targets()
            .any(|target| outline.text(target) == name)
    });
    let (_, value) = settings
        .next()
        .filter(|only| only.function.is_none() && settings.next().is_none())?
        .assignment()?;
    outline.text(value).parse().ok()
}

fn fixed_test(outline: &Outline, test: &Expr) -> Option<Suspect> {
    let text = excerpt(outline.text(test));
    let why = match test {
        Expr::UnaryOp(not) => return fixed_test(outline, &not.operand),
        Expr::BoolOp(chain) if chain.op == BoolOp::And && contradicts(outline, &chain.values) => {
            format!("asks whether {text}. Both can never be true at once.")
        }
        Expr::BoolOp(chain) => {
            return chain
                .values
                .iter()
                .find_map(|part| fixed_test(outline, part));
        }
        Expr::Attribute(key)
            if outline.text(&*key.value) == "keys"
                && !outline.variables(None).contains(&"keys") =>
        {
            format!(
                "tests {text}, which is only the name of a key. It counts as true, pressed or not."
            )
        }
        Expr::Attribute(method) if is_only_a_method(outline, method) => {
            format!("tests the function {text} without calling it, which always counts as true.")
        }
        Expr::StringLiteral(_) => {
            format!("tests the text {text} by itself, which always gives the same answer.")
        }
        Expr::Name(name)
            if is_function(outline, &name.id)
                && !outline.source.contains(&format!("{}=", name.id)) =>
        {
            format!("tests the function {text} without calling it, which always counts as true.")
        }
        _ => return None,
    };
    Some(Suspect::new(
        "fixed-test",
        outline.line_of(test),
        ALWAYS_THE_SAME,
        why,
    ))
}

/// The program defines it in a class, and neither sets it nor shares its name with a key or an edge.
fn is_only_a_method(outline: &Outline, method: &ExprAttribute) -> bool {
    let name = method.attr.as_str();
    let mut namesakes = (outline.statements.iter())
        .filter(|it| it.definition().is_some_and(|it| it.name.id == name));
    is_function(outline, name)
        && namesakes.all(|it| {
            it.parent.is_some()
                && it
                    .definition()
                    .is_some_and(|it| it.decorator_list.is_empty())
        })
        && KeyCode::named(name).is_none()
        && Axis::of(name).is_none()
}

/// Such as `x < 0 and x > WIDTH`.
fn contradicts(outline: &Outline, parts: &[Expr]) -> bool {
    let bounds = |wanted: CmpOp| {
        let tests = parts
            .iter()
            .filter_map(Expr::as_compare_expr)
            .filter(move |test| test.ops[..] == [wanted]);
        tests.filter_map(|test| {
            Some((
                last_name(&test.left).and(Some(outline.text(&*test.left)))?,
                constant(outline, &test.comparators[0])?,
            ))
        })
    };
    bounds(CmpOp::Lt)
        .any(|(low, under)| bounds(CmpOp::Gt).any(|(high, over)| low == high && under <= over))
}

/// Such as `state == "plaiyng"`, where `state` is only ever set to texts, and never to that one.
fn misspelt_text(outline: &Outline, expr: &Expr) -> Option<Suspect> {
    let test = expr
        .as_compare_expr()
        .filter(|test| matches!(test.ops[..], [CmpOp::Eq | CmpOp::NotEq]))?;
    let (name, wanted) = (
        last_name(&test.left)?,
        test.comparators[0].as_string_literal_expr()?.value.to_str(),
    );
    let settings = outline.statements.iter().filter(|statement| {
        statement
            .targets()
            .any(|target| last_name(target) == Some(name))
    });
    let texts: Vec<&str> = settings
        .map(|statement| {
            Some(
                statement
                    .assignment()?
                    .1
                    .as_string_literal_expr()?
                    .value
                    .to_str(),
            )
        })
        .collect::<Option<_>>()?;
    let meant = texts
        .iter()
        .find(|text| is_misspelling(wanted, text))
        .filter(|_| !texts.contains(&wanted))?;
    let why = format!(
        "compares {name} with \"{wanted}\", but {name} is never set to that. It is set to \"{meant}\"."
    );
    Some(Suspect::new(
        "fixed-test",
        outline.line_of(expr),
        ALWAYS_THE_SAME,
        why,
    ))
}
