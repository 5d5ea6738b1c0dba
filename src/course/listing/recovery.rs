//! Taking the statements that Python cannot read out of a file, so that the rest can be read.

use python::tokens::first_word;
use std::ops::RangeInclusive;

use ruff_python_ast::Stmt;

use python::{SyntaxError, SyntaxKind};

/// A file with more broken statements than this is not read at all.
const MOST_CUTS: usize = 20;
const CARRY_ON: [&str; 4] = ["else", "elif", "except", "finally"];

pub struct Mended {
    /// Every line keeps its number.
    pub text: String,
    pub body: Vec<Stmt>,
    /// The bytes of the lines that stand in for what was cut. Each sets the names that it might have set.
    pub broken: Vec<RangeInclusive<usize>>,
    /// The one that CPython reports.
    pub error: Option<SyntaxError>,
}

/// An error is for a file past one of platlab's limits.
pub fn mended(text: &str) -> Result<Mended, String> {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let mut cuts = Vec::new();
    let mut first_error = None;
    for _ in 0..=MOST_CUTS {
        let text = lines.join("\n");
        let error = match python::parse(&text) {
            Ok(module) => {
                let bytes_of = |&cut: &usize| {
                    let start: usize = lines[..cut].iter().map(|line| line.len() + 1).sum();
                    start..=start + lines[cut].len()
                };
                let broken = cuts.iter().map(bytes_of).collect();
                return Ok(Mended {
                    text,
                    body: module.body.into_iter().collect(),
                    broken,
                    error: first_error,
                });
            }
            Err(error) if error.kind == SyntaxKind::TooLarge => {
                return Err(format!("Line {}: {}", error.line, error.message));
            }
            Err(error) => error,
        };
        let culprit = error.line.clamp(1, lines.len()) - 1;
        cuts.push(cut(&mut lines, culprit));
        first_error.get_or_insert(error);
    }
    Ok(Mended {
        text: String::new(),
        body: Vec::new(),
        broken: Vec::new(),
        error: first_error,
    })
}

fn starts_statement(line: &str) -> bool {
    line.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !CARRY_ON.contains(&first_word(line))
}

/// The name that a line sets or adds to.
fn written_name(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let name = first_word(line);
    let rest = line[name.len()..].trim_start();
    let writes = ["=", "+=", "-=", "*=", ".append", ".extend", "["]
        .iter()
        .any(|sign| rest.starts_with(sign));
    // Whatever is wrong with a line that starts with a constant, it was meant to set it.
    let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
    let is_name = python::parse(&format!("{name} = 0\n")).is_ok();
    (is_name && (writes || is_constant)).then_some(name)
}

/// Empties the top-level statement round a line, and gives the line that now stands in for it.
fn cut(lines: &mut [String], culprit: usize) -> usize {
    let start = (0..=culprit)
        .rfind(|&line| starts_statement(&lines[line]))
        .unwrap_or(0);
    let end = (culprit + 1..lines.len())
        .find(|&line| starts_statement(&lines[line]))
        .unwrap_or(lines.len());
    let is_definition = ["def", "class"].contains(&first_word(&lines[start]));
    // Only a line of its own sets a name. The lines of a list merely use theirs.
    let own_lines = (start..end)
        .filter(|&line| !is_definition && (line == start || lines[line].contains(['=', '.'])));
    let names: String = own_lines
        .filter_map(|line| written_name(&lines[line]))
        .map(|name| format!("{name} = "))
        .collect();
    lines[start..end].fill(String::new());
    lines[culprit] = names + "0";
    culprit
}
