//! A program as the code panel shows it, with each line tied to the steps that run it.

use strum::Display;

use crate::sim::{Feature, Stmt};

/// The parts of the game loop.
#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Phase {
    #[strum(to_string = "read input")]
    Input,
    #[strum(to_string = "update")]
    Update,
    #[strum(to_string = "check collisions")]
    Collisions,
    #[strum(to_string = "draw")]
    Draw,
}

impl Phase {
    pub const LOOP: [Self; 4] = [Self::Input, Self::Update, Self::Collisions, Self::Draw];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineId {
    /// A line of the course's Python, wherever the features put it.
    Stmt(Stmt),
    /// A line of `decide()`, by its node of the learnt tree.
    Node(usize),
    /// Any other line, counting from 0.
    Number(usize),
    /// A line of a pupil's own program, counting from 1.
    Source { file: usize, line: usize },
}

impl From<Stmt> for LineId {
    fn from(stmt: Stmt) -> Self {
        Self::Stmt(stmt)
    }
}

impl LineId {
    pub fn stmt(self) -> Option<Stmt> {
        match self {
            Self::Stmt(stmt) => Some(stmt),
            Self::Node(_) | Self::Number(_) | Self::Source { .. } => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub id: LineId,
    /// Line stepping can stop on it.
    pub steps: bool,
    /// The feature that adds this line.
    pub feature: Option<Feature>,
    /// None for a line outside `update()`, `draw()` and the functions that they step into.
    pub phase: Option<Phase>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    pub lines: Vec<Line>,
}

impl Listing {
    /// Of any program. `file` is its place among the program's files.
    pub fn of_source(file: usize, text: &str) -> Self {
        let line = |(text, line): (&str, usize)| Line {
            text: text.trim_end().into(),
            id: LineId::Source { file, line },
            steps: true,
            feature: None,
            phase: None,
        };
        Self {
            lines: text.lines().zip(1..).map(line).collect(),
        }
    }

    pub fn text(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| [&line.text, "\n"])
            .collect()
    }

    /// Counting from 0. An overlap loop has two lines, and this is its `if`.
    pub fn line_of(&self, id: LineId) -> Option<usize> {
        self.lines.iter().rposition(|line| line.id == id)
    }

    /// The line that a stage file means by this name.
    pub fn meaning(&self, stmt: Stmt) -> Stmt {
        let is_absent = self.line_of(stmt.into()).is_none();
        stmt.stand_in().filter(|_| is_absent).unwrap_or(stmt)
    }

    /// With more Python under a line, as far in as that line. None if the listing lacks it.
    pub fn with_lines_under(&self, stmt: Stmt, python: &str) -> Option<Self> {
        let index = self.line_of(stmt.into())?;
        let above = &self.lines[index].text;
        let indent = &above[..above.len() - above.trim_start().len()];
        let added = python.lines().map(|text| Line {
            text: format!("{indent}{text}").trim_end().into(),
            id: LineId::Number(index + 1),
            steps: false,
            feature: None,
            phase: None,
        });
        let mut lines = self.lines.clone();
        lines.splice(index + 1..index + 1, added);
        Some(Self { lines })
    }

    pub fn line(&self, id: LineId) -> Option<&Line> {
        Some(&self.lines[self.line_of(id)?])
    }
}
