//! Taking the statements that Python cannot read or run out of a file, so that the rest can run.

use super::top_level::Unknown;
use base::prose;
use python::tokens::{self, first_word};
use python::{SyntaxError, SyntaxKind};

/// After this many, all that is left is cut at once.
pub const MOST_CUTS: usize = 20;
const CARRY_ON: [&str; 4] = ["else", "elif", "except", "finally"];

pub struct Cut {
    pub unknown: Unknown,
    /// Those that it might have set. `*` is all that another file has.
    pub names: Vec<String>,
}

/// What is left of a file. Every line keeps its number.
pub struct Remains {
    lines: Vec<String>,
    pub cuts: Vec<Cut>,
}

impl Remains {
    /// With the syntax error that CPython reports. An error is for a file past one of platlab's limits.
    pub fn of(text: &str) -> Result<(Self, Option<SyntaxError>), String> {
        let lines = text.split('\n').map(str::to_owned).collect();
        let mut remains = Self {
            lines,
            cuts: Vec::new(),
        };
        let mut first_error = None;
        for tries_left in (0..=MOST_CUTS).rev() {
            let Err(error) = python::parse(&remains.text()) else {
                break;
            };
            if error.kind == SyntaxKind::TooLarge {
                return Err(format!("Line {}: {}", error.line, error.message));
            }
            remains.cut(
                error.line,
                "this line has a syntax error. Correct it",
                tries_left <= 1,
            );
            first_error.get_or_insert(error);
        }
        Ok((remains, first_error))
    }

    pub fn text(&self) -> String {
        self.lines.join("\n")
    }

    /// Empties the top-level statement round a line, and perhaps all that follows.
    pub fn cut(&mut self, line: usize, why: &str, to_the_end: bool) {
        let lines = &mut self.lines;
        let culprit = line.clamp(1, lines.len()) - 1;
        let start = (0..=culprit)
            .rfind(|&it| starts_statement(&lines[it]))
            .unwrap_or(0);
        let next = (culprit + 1..lines.len()).find(|&it| starts_statement(&lines[it]));
        let end = next.filter(|_| !to_the_end).unwrap_or(lines.len());
        let is_definition = !to_the_end && ["def", "class"].contains(&first_word(&lines[start]));
        // Only a line of its own sets a name. The lines of a list merely use theirs.
        let own_lines = (start..end)
            .filter(|&it| !is_definition && (it == start || lines[it].contains(['=', '.'])));
        let mut names = Vec::from_iter(own_lines.flat_map(|it| written_names(&lines[it])));
        let mut why = why.to_owned();
        let statement = lines[start..end].join("\n");
        if let ["from", module, ..] = Vec::from_iter(tokens::words(&statement))[..] {
            why = format!(
                "it comes from {}.py, which did not run. Keep the two files together",
                prose::excerpt(module)
            );
            let imported = tokens::of(&statement)
                .into_iter()
                .skip_while(|it| it.text != "import");
            names.extend(imported.map(|token| token.text.to_owned()));
        }
        lines[start..end].fill(String::new());
        self.cuts.push(Cut {
            unknown: Unknown {
                line: culprit + 1,
                why,
            },
            names,
        });
    }
}

fn starts_statement(line: &str) -> bool {
    line.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !CARRY_ON.contains(&first_word(line))
}

/// The names that a line sets or adds to.
fn written_names(line: &str) -> Vec<String> {
    let line = line.trim_start();
    let name = first_word(line);
    let rest = line[name.len()..].trim_start();
    if let Some((targets, _)) = line.split_once('=').filter(|_| rest.starts_with(',')) {
        return tokens::words(targets).map(String::from).collect();
    }
    let signs = ["=", "+=", "-=", "*=", ".append", ".extend", "["];
    // Whatever is wrong with a line that starts with a constant, it was meant to set it.
    let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
    let writes = is_constant || signs.iter().any(|sign| rest.starts_with(sign));
    Vec::from_iter(writes.then(|| name.to_owned()))
}
