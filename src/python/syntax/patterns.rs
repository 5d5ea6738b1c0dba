//! The errors that CPython finds while it compiles the patterns of a `match`.

use ruff_python_ast::{Expr, Identifier, Number, Pattern, StmtMatch};
use ruff_text_size::{Ranged, TextSize};
use rustc_hash::FxHashSet;

type Checked = Result<(), (TextSize, String)>;
type Names<'a> = FxHashSet<&'a str>;

/// The name that a pattern itself sets, apart from those of the patterns inside it.
pub fn captured(pattern: &Pattern) -> Option<&str> {
    let name = match pattern {
        Pattern::MatchAs(named) => &named.name,
        Pattern::MatchStar(star) => &star.name,
        Pattern::MatchMapping(mapping) => &mapping.rest,
        _ => &None,
    };
    name.as_ref().map(Identifier::as_str)
}

pub fn check(choice: &StmtMatch) -> Checked {
    for (index, case) in choice.cases.iter().enumerate() {
        let may_take_all = case.guard.is_some() || index + 1 == choice.cases.len();
        check_pattern(&case.pattern, may_take_all, &mut Names::default())?;
    }
    Ok(())
}

fn fail(node: impl Ranged, message: impl Into<String>) -> Checked {
    Err((node.start(), message.into()))
}

fn check_pattern<'a>(pattern: &'a Pattern, may_take_all: bool, names: &mut Names<'a>) -> Checked {
    let mut check_inner = |inner| check_pattern(inner, true, names);
    match pattern {
        Pattern::MatchValue(wanted) if wanted.value.is_f_string_expr() => {
            let message = "patterns may only match literals and attribute lookups";
            return fail(pattern, message);
        }
        Pattern::MatchAs(named) => match (&named.pattern, &named.name) {
            (Some(inner), _) => check_pattern(inner, may_take_all, names)?,
            _ if may_take_all => {}
            (None, None) => return fail(pattern, "wildcard makes remaining patterns unreachable"),
            (None, Some(name)) => {
                let message = format!("name capture '{name}' makes remaining patterns unreachable");
                return fail(pattern, message);
            }
        },
        Pattern::MatchOr(choices) => {
            let mut shared = None;
            for (index, choice) in choices.patterns.iter().enumerate() {
                let is_last = index + 1 == choices.patterns.len();
                let mut own = Names::default();
                check_pattern(choice, may_take_all && is_last, &mut own)?;
                if *shared.get_or_insert_with(|| own.clone()) != own {
                    return fail(choice, "alternative patterns bind different names");
                }
            }
            for name in shared.into_iter().flatten() {
                bind(pattern, name, names)?;
            }
        }
        Pattern::MatchSequence(sequence) => {
            let stars = sequence.patterns.iter().filter(|it| it.is_match_star());
            if stars.count() > 1 {
                return fail(pattern, "multiple starred names in sequence pattern");
            }
            sequence.patterns.iter().try_for_each(check_inner)?;
        }
        Pattern::MatchMapping(mapping) => {
            let mut seen = FxHashSet::default();
            let mut keys = mapping.keys.iter().filter_map(plain_key);
            if let Some(key) = keys.find(|key| !seen.insert(key.clone())) {
                let message = format!("mapping pattern checks duplicate key ({key})");
                return fail(pattern, message);
            }
            mapping.patterns.iter().try_for_each(check_inner)?;
        }
        Pattern::MatchClass(class) => {
            let keywords = &class.arguments.keywords;
            let mut seen = Names::default();
            if let Some(again) = keywords.iter().find(|it| !seen.insert(&it.attr)) {
                let message = format!("attribute name repeated in class pattern: {}", again.attr);
                return fail(&again.pattern, message);
            }
            let named = keywords.iter().map(|it| &it.pattern);
            for inner in class.arguments.patterns.iter().chain(named) {
                check_inner(inner)?;
            }
        }
        Pattern::MatchValue(_) | Pattern::MatchSingleton(_) | Pattern::MatchStar(_) => {}
    }
    captured(pattern).map_or(Ok(()), |name| bind(pattern, name, names))
}

fn bind<'a>(pattern: &Pattern, name: &'a str, names: &mut Names<'a>) -> Checked {
    if names.insert(name) {
        return Ok(());
    }
    let message = format!("multiple assignments to name '{name}' in pattern");
    fail(pattern, message)
}

/// How a text or a whole number is shown. Other keys that repeat are found when the pattern is tried.
fn plain_key(key: &Expr) -> Option<String> {
    match key {
        Expr::StringLiteral(text) => Some(format!("'{}'", text.value)),
        Expr::NumberLiteral(number) => match &number.value {
            Number::Int(whole) => Some(whole.to_string()),
            _ => None,
        },
        _ => None,
    }
}
