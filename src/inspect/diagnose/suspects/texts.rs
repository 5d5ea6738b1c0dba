//! Words that are shown with a name in them, where its value was meant.

use ruff_python_ast::Expr;

use super::suspect::{Reading, Suspect};
use crate::outline::last_name;

/// The library's and Python's own ways to show words.
const SHOWING: [&str; 4] = ["text", "textbox", "render", "print"];

/// The texts that are shown just as they are written, and so are not given to `format`.
fn literals(shown: &Expr) -> Vec<&str> {
    match shown {
        Expr::StringLiteral(text) => vec![text.value.to_str()],
        Expr::BinOp(sum) => [literals(&sum.left), literals(&sum.right)].concat(),
        _ => Vec::new(),
    }
}

/// `hero` for `{hero.x}`.
fn names_in_braces(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split('{').skip(1);
    fields.filter_map(|rest| rest.split_once('}')?.0.split(['.', '[', ':', ' ']).next())
}

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    for statement in &outline.statements {
        let calls = statement
            .expressions
            .iter()
            .filter_map(|it| it.as_call_expr());
        let shown = calls
            .filter(|call| last_name(&call.func).is_some_and(|name| SHOWING.contains(&name)))
            .filter_map(|call| call.arguments.args.first());
        let is_a_variable = |name: &&str| {
            [statement.function, None]
                .into_iter()
                .any(|scope| outline.variables(scope).contains(name))
        };
        let mut names = shown.flat_map(literals).flat_map(names_in_braces);
        if let Some(name) = names.find(is_a_variable) {
            let what = "Some words show a name in curly brackets, and not its value.";
            let why =
                format!("has no f before its quote mark, so the value of {name} is not filled in.");
            reading.report(Suspect::new("no-f", statement.line, what, why));
        }
    }
}
