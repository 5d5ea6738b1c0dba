//! The sorts of slip, and how each is told to a 12-year-old.

/// In characters.
const LONGEST_SUBJECT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Sign,
    Comparison,
    Logic,
    Name,
    Number,
    Value,
    Swap,
    Keyword,
    Brackets,
    Equals,
    MissingTest,
    Indent,
    /// It is in a loop, and runs so many times in a frame.
    InALoop(usize),
    OnlyOnce,
    EveryFrame,
    /// With the line of its first copy.
    Twice(usize),
    Order,
    Extra,
    MissingBranch,
    MissingReset,
    MissingChange,
    /// A line that could be a new feature in itself, so that it proves nothing about unfinished work.
    MissingFeature,
    MissingCall,
    /// With the line of its `def`, if that is in the same file.
    NeverCalled(Option<usize>),
    MissingGlobal,
    MissingReturn,
}

/// Code that is too long to quote is cut between two words.
fn quotable(code: &str) -> String {
    let code = Vec::from_iter(code.split_whitespace()).join(" ");
    let Some((limit, _)) = code.char_indices().nth(LONGEST_SUBJECT) else {
        return code;
    };
    let start = &code[..limit];
    format!(
        "{} …",
        start.rsplit_once(' ').map_or(start, |(words, _)| words)
    )
}

impl Slip {
    pub fn is_in_a_line(self) -> bool {
        use Slip::*;
        matches!(
            self,
            Sign | Comparison | Logic | Name | Number | Value | Swap | Brackets | MissingTest
        )
    }

    /// Why the line is wrong, without the answer.
    #[rustfmt::skip]
    pub(super) fn hint(self, line: usize, subject: &str) -> String {
        let it = quotable(subject);
        match self {
            Self::Sign => format!("Line {line} has the wrong sign or sum in {it}. Which way should the number go?"),
            Self::Comparison => format!("Line {line} compares the wrong way in {it}. When should that be true?"),
            Self::Logic => format!("Line {line} has the wrong and, or or not in {it}. When should that be true?"),
            Self::Name => format!("Line {line} uses {it} where it needs another name."),
            Self::Number | Self::Value => format!("Line {line} has the wrong value where it says {it}."),
            Self::Swap => format!("Line {line} has two things the wrong way round in {it}."),
            Self::Keyword => format!("Line {line} has the wrong word in {it}."),
            Self::Brackets => format!("Line {line} names {it}, but does not call it."),
            Self::Equals => format!("Line {line} has the wrong kind of equals sign: setting, adding to and comparing are all different."),
            Self::MissingTest => format!("Line {line} asks too little. What else must be true first?"),
            Self::Indent => format!("Line {line} has the wrong indent, so it runs at the wrong times. Which block should it be in?"),
            Self::InALoop(times) => format!("Line {line} is inside a loop, so this runs {times} times a frame. Look at its indent."),
            Self::OnlyOnce => format!("Line {line} is in the wrong place: these lines are outside {it}(), so they run only once."),
            Self::EveryFrame => format!("Line {line} is inside {it}(), so it runs again in every frame. Should it run only once?"),
            Self::Twice(first) => format!("Line {line} does again what line {first} does: this block is there twice."),
            Self::Order => format!("Line {line} runs in the wrong order. What must happen before it, and what after?"),
            Self::Extra => format!("Line {line} has something that gets in the way: {it}."),
            Self::MissingBranch => format!("Line {line} is in the same block as the line above, so they always run together. When should each run?"),
            Self::MissingReset => format!("Beside line {line}, {it} keeps its old value. A line is missing there, or has the wrong indent."),
            Self::MissingChange | Self::MissingFeature => format!("A line is missing beside line {line}: nothing changes {it} there."),
            Self::MissingCall | Self::NeverCalled(None) => format!("A call is missing beside line {line}: nothing makes {it} run when it should."),
            Self::NeverCalled(Some(defined)) => format!("Line {defined} defines {it}, but nothing calls it when it should. Look near line {line}."),
            Self::MissingGlobal => format!("Line {line} sets {it}, but its function has no global line for that."),
            Self::MissingReturn => format!("Line {line} works out an answer, and never gives it back."),
        }
    }
}
