//! One small change to a program's text.

use std::ops::Range;

use ruff_text_size::Ranged;

use super::purpose::Purpose;
use crate::outline::Outline;

/// What sort of slip an edit would undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Sign,
    Comparison,
    Logic,
    Name,
    Value,
    Swap,
    Keyword,
    Brackets,
    Equals,
    Indent,
    Order,
    Extra,
    MissingTest,
    MissingBranch,
    MissingIf,
    MissingLoop,
    MissingReset,
    MissingMove,
    /// A line that could be a new feature in itself, so that it proves nothing about unfinished work.
    MissingPlacing,
    MissingCall,
    MissingGlobal,
    MissingReturn,
}

#[derive(Clone)]
pub struct CodeEdit {
    pub slip: Slip,
    pub bytes: Range<usize>,
    pub text: String,
    /// The statement that it changes or is beside.
    pub statement: usize,
    /// The line to blame.
    pub line: usize,
    /// What the explanation may name: never the answer.
    pub subject: String,
    /// How common such a slip is, up to 1.
    pub weight: f64,
    /// Only a new line has one.
    pub purpose: Option<Purpose>,
}

/// In characters.
const LONGEST_SUBJECT: usize = 60;

/// Code that is too long to quote is cut between two words.
fn quotable(code: &str) -> String {
    let Some((limit, _)) = code.char_indices().nth(LONGEST_SUBJECT) else {
        return code.into();
    };
    let start = &code[..limit];
    let words = start.rsplit_once(' ').map_or(start, |(words, _)| words);
    format!("{words} …")
}

impl CodeEdit {
    pub fn replacing(
        outline: &Outline,
        statement: usize,
        node: impl Ranged,
        text: impl Into<String>,
        slip: Slip,
        weight: f64,
    ) -> Self {
        let range = node.range();
        let subject = quotable(outline.text(range).trim());
        Self {
            slip,
            bytes: range.into(),
            text: text.into(),
            statement,
            line: outline.line_of(range),
            subject,
            weight,
            purpose: None,
        }
    }

    pub fn naming(self, subject: &str) -> Self {
        Self {
            subject: quotable(subject),
            ..self
        }
    }

    pub fn to(&mut self, purpose: Purpose) -> &mut Self {
        self.purpose = Some(purpose);
        self
    }

    /// Whether it changes the point by which a thing is placed.
    pub fn changes_an_anchor(&self) -> bool {
        self.slip == Slip::Name && matches!(&*self.text, "topleft" | "midbottom")
    }

    /// Whether this is worth trying soon, given that another edit half worked.
    pub fn is_akin_to(&self, other: &Self) -> bool {
        match other.purpose {
            Some(_) => self.text.trim() == other.text.trim(),
            None => self.line == other.line && self.purpose.is_none() && self.weight >= 0.2,
        }
    }

    pub fn apply(&self, source: &str) -> String {
        [
            &source[..self.bytes.start],
            &self.text,
            &source[self.bytes.end..],
        ]
        .concat()
    }

    /// Whether this gets the line that another edit adds in a more usual way: in a better place, or by
    /// moving the copy that is there already.
    pub fn is_more_usual_than(&self, other: &Self) -> bool {
        let is_likelier = self.slip == other.slip && self.weight > other.weight;
        let moves_it = self.slip == Slip::Indent;
        other.bytes.is_empty() && self.text.trim() == other.text.trim() && (is_likelier || moves_it)
    }

    /// Why the line is wrong, without the answer.
    pub fn hint(&self) -> String {
        let (line, subject) = (self.line, &self.subject);
        match self.slip {
            Slip::Sign => format!(
                "Line {line} has the wrong sign or sum in {subject}. Which way should the number go?"
            ),
            Slip::Comparison => format!(
                "Line {line} compares the wrong way in {subject}. When should that be true?"
            ),
            Slip::Logic => format!(
                "Line {line} has the wrong and, or or not in {subject}. When should that be true?"
            ),
            Slip::Name => format!("Line {line} uses {subject} where it needs another name."),
            Slip::Value => format!("Line {line} has the wrong value where it says {subject}."),
            Slip::Swap => format!("Line {line} has two things the wrong way round in {subject}."),
            Slip::Keyword => format!("Line {line} has the wrong word in {subject}."),
            Slip::Brackets => format!("Line {line} names {subject}, but does not call it."),
            Slip::Equals => format!(
                "Line {line} has the wrong kind of equals sign: setting, adding to and comparing are all different."
            ),
            Slip::Indent => format!(
                "Line {line} starts at the wrong depth, so it runs at the wrong times. Which block should it be in?"
            ),
            Slip::Order => format!(
                "Line {line} runs in the wrong order. What must happen before it, and what after?"
            ),
            Slip::Extra => format!("Line {line} has something that gets in the way: {subject}."),
            Slip::MissingTest => {
                format!("Line {line} asks too little. What else must be true first?")
            }
            Slip::MissingBranch => format!(
                "Line {line} is in the same block as the line above, so they always run together. When should each run?"
            ),
            Slip::MissingIf => format!(
                "Line {line} runs at the wrong times, since a test is missing above it. When should it run?"
            ),
            Slip::MissingLoop => format!(
                "Line {line} deals with only one {subject}, since a line is missing above it. What about the others?"
            ),
            Slip::MissingReset => format!(
                "Beside line {line}, {subject} keeps its old value. A line is missing there, or starts at the wrong depth."
            ),
            Slip::MissingMove | Slip::MissingPlacing => {
                format!("A line is missing beside line {line}: nothing changes {subject} there.")
            }
            Slip::MissingCall => format!(
                "A call is missing: nothing makes {subject} run when it should. Look at line {line}."
            ),
            Slip::MissingGlobal => {
                format!("Line {line} sets {subject}, but its function has no global line for that.")
            }
            Slip::MissingReturn => {
                format!("The function that ends on line {line} never gives its answer back.")
            }
        }
    }
}
