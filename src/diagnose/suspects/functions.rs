//! Functions that never run.

use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};

use super::suspect::{Reading, Suspect, callee};
use crate::diagnose::outline::last_name;

const HOOKS: [&str; 8] = [
    "update",
    "draw",
    "on_key_down",
    "on_key_up",
    "on_mouse_down",
    "on_mouse_up",
    "on_mouse_move",
    "on_music_end",
];
const NEVER_RUNS: &str = "One of your functions never runs.";

pub fn check(reading: &mut Reading) {
    let outline = reading.outline;
    let top_level = || {
        outline
            .statements
            .iter()
            .filter(|statement| statement.parent.is_none())
    };
    let go = top_level().find(|statement| {
        callee(statement.stmt).is_some_and(|callee| outline.text(callee) == "pgzrun.go")
    });
    for (index, statement) in outline.statements.iter().enumerate() {
        for call in statement
            .expressions
            .iter()
            .filter_map(|expr| expr.as_call_expr())
        {
            if let (true, Some(Expr::Lambda(lambda))) = (
                outline.text(&*call.func).starts_with("clock.schedule"),
                call.arguments.args.first(),
            ) {
                let why = "gives the clock a lambda. The clock does not keep what it is given, so this is gone before its time comes.";
                reading.report(Suspect::new(
                    "lambda-on-the-clock",
                    outline.line_of(lambda),
                    "Something that you put on the clock never happens.",
                    why.into(),
                ));
            }
        }
        let Some(function) = statement
            .definition()
            .filter(|function| function.decorator_list.is_empty())
        else {
            continue;
        };
        let name = function.name.as_str();
        let is_unused = !reading.usage.is_mentioned(name) && !name.starts_with("__");
        let is_hook = HOOKS.contains(&name) && reading.file == 0;
        let defines = |wanted: &str| {
            top_level()
                .filter(|other| {
                    other
                        .definition()
                        .is_some_and(|other| other.name.as_str() == wanted)
                })
                .collect::<Vec<_>>()
        };
        let again = defines(name)
            .into_iter()
            .find(|other| other.line > statement.line)
            .filter(|_| statement.parent.is_none());
        let is_nested = statement.parent.is_some() && statement.parent == statement.function;
        let meant = HOOKS
            .into_iter()
            .filter(|hook| defines(hook).is_empty())
            .find(|hook| is_like_hook(name, hook));
        let suspect =
            |slip, why: String| Suspect::new(slip, statement.line, NEVER_RUNS, why).about(name);
        reading.report(match (again, go, meant) {
            (Some(again), ..) if is_hook || !is_unused => {
                let is_the_same = outline.text(again.stmt) == outline.text(statement.stmt);
                let why = format!("defines {name}, but line {} defines it again, and only the last one counts.", again.line);
                Suspect { is_often_harmless: is_the_same, ..suspect("defined-twice", why) }
            }
            (_, Some(go), _) if is_hook && statement.parent.is_none() && go.line < statement.line => {
                suspect("hook-never-called", format!("defines {name} after pgzrun.go(), where the game has already started."))
            }
            _ if is_hook && is_nested && defines(name).is_empty() && !reading.usage.variables_read.contains(name) => {
                suspect("hook-never-called", format!("defines {name} inside another function, where Pygame Zero cannot see it."))
            }
            (.., Some(meant)) if reading.file == 0 && statement.parent.is_none() && !reading.usage.variables_read.contains(name) => {
                suspect("hook-never-called", format!("defines {name}. Pygame Zero calls only names that it knows, such as {meant}."))
            }
            _ if is_unused && !HOOKS.contains(&name) && reading.file == 0 && is_a_chore(reading, index, function) => {
                suspect("never-called", format!("defines {name}, but nothing calls it.")).often_harmless()
            }
            _ => continue,
        });
    }
}

fn is_like_hook(name: &str, hook: &str) -> bool {
    let folded = |name: &str| name.to_lowercase().replace('_', "");
    let (typed, meant) = (folded(name), folded(hook));
    let reworded = typed
        .replace("pressed", "down")
        .replace("press", "down")
        .replace("click", "down")
        .replace("release", "up");
    let most_slips = if meant.len() > 6 { 2 } else { 1 };
    name != hook
        && !HOOKS.contains(&name)
        && (strsim::osa_distance(&typed, &meant) <= most_slips
            || [meant.as_str(), &meant[2..]].contains(&&*reworded))
}

/// It takes nothing, gives nothing back, and changes the game. A spare helper is none of these.
fn is_a_chore(reading: &Reading, index: usize, function: &StmtFunctionDef) -> bool {
    let outline = reading.outline;
    let body = || outline.scope(Some(index));
    let gives_back = body()
        .any(|statement| matches!(statement.stmt, Stmt::Return(leave) if leave.value.is_some()));
    let sets_something = !outline.declared(Some(index)).is_empty()
        || body()
            .flat_map(|statement| statement.targets())
            .any(|target| !target.is_name_expr());
    let acts = body()
        .filter_map(|statement| callee(statement.stmt))
        .any(|callee| last_name(callee) != Some("print"));
    outline.statements[index].parent.is_none()
        && function.parameters.is_empty()
        && !gives_back
        && (sets_something || acts)
}
