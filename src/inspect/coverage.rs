//! The lines that a run has come to, and those that it has not.

use crate::sources::Spot;

/// For each file and each line on which a statement starts, whether it has run.
#[derive(Default)]
pub struct Coverage(Vec<Vec<Option<bool>>>);

impl Coverage {
    pub(crate) fn note(&mut self, Spot { file, line }: Spot, has_run: bool) {
        if self.0.len() <= file {
            self.0.resize(file + 1, Vec::new());
        }
        let lines = &mut self.0[file];
        if lines.len() <= line {
            lines.resize(line + 1, None);
        }
        lines[line] = lines[line].max(Some(has_run));
    }

    pub fn has_run(&self, Spot { file, line }: Spot) -> bool {
        self.0.get(file).and_then(|lines| lines.get(line)) == Some(&Some(true))
    }

    /// The start of the statement that this line belongs to.
    pub fn statement(&self, spot: Spot, text: &str) -> Option<Spot> {
        let code = text.trim_start();
        let lines = self.0.get(spot.file)?;
        let starts_one = |&line: &usize| lines.get(line).is_some_and(Option::is_some);
        let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let line = match words.next()? {
            _ if code.is_empty() || code.starts_with('#') => None,
            "else" | "except" | "finally" | "global" | "nonlocal" => {
                (spot.line..lines.len()).find(starts_one)
            }
            _ => (0..=spot.line).rfind(starts_one),
        };
        Some(Spot {
            line: line?,
            ..spot
        })
    }

    /// The same, if that statement has never run.
    pub fn unrun_statement(&self, spot: Spot, text: &str) -> Option<Spot> {
        self.statement(spot, text)
            .filter(|&start| !self.has_run(start))
    }
}
