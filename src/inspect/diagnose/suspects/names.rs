//! Values that are set under a name that nothing reads.

use ruff_python_ast::Expr;

use super::suspect::{Reading, Suspect, is_misspelling};
use crate::outline::{Statement, last_name};

const GOES_NOWHERE: &str = "A value that you set is never used.";
/// Pygame Zero and its helper read these themselves.
const ACTOR_ATTRIBUTES: [&str; 26] = [
    "x",
    "y",
    "pos",
    "left",
    "right",
    "top",
    "bottom",
    "center",
    "centerx",
    "centery",
    "topleft",
    "topright",
    "bottomleft",
    "bottomright",
    "midtop",
    "midbottom",
    "midleft",
    "midright",
    "image",
    "images",
    "angle",
    "anchor",
    "scale",
    "flip_x",
    "flip_y",
    "fps",
];
const SETTINGS: [&str; 3] = ["WIDTH", "HEIGHT", "TITLE"];

pub fn check(reading: &mut Reading) {
    let globals = reading.outline.variables(None);
    for statement in &reading.outline.statements {
        let suspect = match statement.assignment() {
            Some((Expr::Name(name), _)) if statement.function.is_some() => {
                unread_local(reading, statement, &name.id, &globals)
            }
            Some((Expr::Name(name), _)) if statement.parent.is_none() => {
                unread_global(reading, statement, &name.id, &globals)
            }
            Some((target @ Expr::Attribute(_), _)) => unread_attribute(reading, statement, target),
            _ => None,
        };
        // One missing `global` is one slip, however often the function sets the name.
        let is_new = |suspect: &Suspect| {
            !reading
                .found
                .last()
                .is_some_and(|last| last.name == suspect.name && last.slip == suspect.slip)
        };
        if let Some(suspect) = suspect.filter(is_new) {
            reading.report(suspect);
        }
    }
}

fn unread_local(
    reading: &Reading,
    statement: &Statement,
    name: &str,
    globals: &[&str],
) -> Option<Suspect> {
    let outline = reading.outline;
    let index = statement.function?;
    let function = outline.statements[index].definition()?;
    let declared = outline.declared(Some(index));
    let reads = || {
        outline.statements[outline.inside(index)]
            .iter()
            .flat_map(Statement::reads)
    };
    if declared.contains(&name)
        || reads().any(|read| read.as_name_expr().is_some_and(|read| read.id == name))
    {
        return None;
    }
    let own = format!("self.{name}");
    let class = outline.statements[index]
        .parent
        .filter(|_| function.parameters.includes("self"));
    let is_attribute = class.is_some_and(|class| {
        outline.statements[outline.inside(class)]
            .iter()
            .flat_map(Statement::reads)
            .any(|read| outline.text(read) == own)
    });
    let is_shared = globals.contains(&name)
        || outline.statements.iter().any(|other| {
            other
                .stmt
                .as_global_stmt()
                .is_some_and(|global| global.names.iter().any(|it| it == name))
        });
    let known = outline.variables(Some(index));
    let meant = known.iter().chain(&declared).chain(globals).find(|meant| {
        is_misspelling(name, meant) && reading.usage.variables_read.contains(**meant)
    });
    let (slip, why) = match meant {
        _ if is_attribute => (
            "no-self",
            format!(
                "sets {name}, which is forgotten when {} ends. It is not the same as {own}.",
                function.name
            ),
        ),
        _ if is_shared && reading.usage.variables_read.contains(name) => {
            let function = &function.name;
            (
                "no-global",
                format!(
                    "sets {name}, but {function} has no global line for it. So it makes a new {name}, which is forgotten when {function} ends."
                ),
            )
        }
        Some(meant) if !reading.usage.variables_read.contains(name) => {
            ("misspelt", misspelt(name, meant))
        }
        _ => return None,
    };
    Some(
        Suspect::new(slip, statement.line, GOES_NOWHERE, why)
            .about(meant.filter(|_| slip == "misspelt").unwrap_or(&name)),
    )
}

fn misspelt(name: &str, meant: &str) -> String {
    format!("sets {name}, but nothing ever reads that. The rest of the program says {meant}.")
}

fn unread_global(
    reading: &Reading,
    statement: &Statement,
    name: &str,
    globals: &[&str],
) -> Option<Suspect> {
    if reading.usage.is_mentioned(name) || SETTINGS.contains(&name) {
        return None;
    }
    let is_set = |meant: &str| {
        reading
            .outline
            .statements
            .iter()
            .flat_map(Statement::targets)
            .any(|target| last_name(target) == Some(meant))
    };
    let setting = SETTINGS
        .into_iter()
        .find(|meant| reading.file == 0 && is_misspelling(name, meant) && !globals.contains(meant));
    if let Some(meant) = setting {
        let why =
            format!("sets {name}, which Pygame Zero does not look for. It looks for {meant}.");
        return Some(Suspect::new("misspelt", statement.line, GOES_NOWHERE, why).about(meant));
    }
    let is_defined = |meant: &str| {
        reading.outline.source.contains(&format!("def {meant}"))
            || reading.outline.source.contains(&format!("class {meant}"))
    };
    let candidates = reading
        .usage
        .variables_read
        .iter()
        .filter(|meant| is_misspelling(name, meant) && !is_set(meant) && !is_defined(meant));
    let meant = candidates
        .filter(|meant| {
            meant.chars().next().map(char::is_uppercase)
                == name.chars().next().map(char::is_uppercase)
        })
        .min()?;
    Some(
        Suspect::new(
            "misspelt",
            statement.line,
            GOES_NOWHERE,
            misspelt(name, meant),
        )
        .about(meant)
        .often_harmless(),
    )
}

fn unread_attribute(reading: &Reading, statement: &Statement, target: &Expr) -> Option<Suspect> {
    let name = last_name(target)?;
    let usage = reading.usage;
    if usage.attributes_read.contains(name)
        || usage.quoted.contains(name)
        || ACTOR_ATTRIBUTES.contains(&name)
        || name.starts_with('_')
    {
        return None;
    }
    let known = usage.attributes_read.iter().chain(&ACTOR_ATTRIBUTES);
    let meant = known
        .filter(|meant| {
            is_misspelling(name, meant) && !reading.outline.source.contains(&format!(".{meant}("))
        })
        .min()?;
    let is_a_setter = reading.outline.source.contains(&format!("@{name}.setter"));
    let why = match ACTOR_ATTRIBUTES.contains(meant) {
        true => format!(
            "sets {name}, but nothing ever reads that. An Actor's own name for it is {meant}."
        ),
        false => misspelt(name, meant),
    };
    (!is_a_setter).then(|| Suspect::new("misspelt", statement.line, GOES_NOWHERE, why).about(meant))
}
