//! Small changes to a program's text, of the kinds that would undo a slip.

mod blocks;
mod gaps;
mod line;
mod new_lines;
mod slip;
mod terms;

use std::ops::Range;
use std::rc::Rc;

use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};

use self::new_lines::NewLine;
use self::terms::Terms;
use super::code::{Code, Unit};
use super::recording::Recording;
use super::slice::Slice;
use crate::outline::{Outline, Statement};
use crate::sources::Spot;
use python::tokens::{self, Token};

pub use slip::Slip;

/// Of the changes to one line, and of the new lines beside it.
const MOST_OF_A_KIND: usize = 90;
/// The distance of a line that ran, and had no part in the wrong value.
const OUTSIDE_THE_SLICE: usize = 40;

/// How often a person makes the slip that an edit undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Odds {
    Usual,
    Possible,
    Remote,
    /// Nobody would write it. It only shows that the line matters.
    Blunt,
}

impl Odds {
    fn longer(self) -> Self {
        match self {
            Self::Usual => Self::Possible,
            _ => self.max(Self::Remote),
        }
    }
}

/// How much must run again before an edit takes effect.
#[derive(Clone)]
pub enum Reach {
    /// `head` and then `bytes` are its source, on its own lines. Before frame `since` the change was never met.
    Function {
        head: Rc<str>,
        bytes: Range<usize>,
        since: u64,
    },
    Constant {
        name: Rc<str>,
        value: Range<usize>,
    },
    Start,
}

#[derive(Clone)]
pub struct Edit {
    /// The line to blame.
    pub spot: Spot,
    pub bytes: Range<usize>,
    pub text: String,
    pub slip: Slip,
    pub odds: Odds,
    /// What the explanation may name: never the answer.
    pub subject: String,
    pub(super) reach: Reach,
    /// Its line's place among the leads.
    pub lead: usize,
    /// That lead's, unless it brings in a better one.
    pub(super) distance: usize,
    /// Its place among the line's edits.
    pub(super) rank: usize,
    /// The binary digits in the number of frames that its line ran in. Slips hide in lines that seldom run.
    pub frequency: u32,
    /// The line that it adds, if it adds one.
    pub new_line: Option<Rc<str>>,
}

impl Edit {
    /// The less, the likelier. A line that is there is wrong more often than one particular line is missing.
    pub fn rarity(&self) -> (Odds, bool, u32) {
        let is_new = self.new_line.is_some();
        (self.odds, is_new, if is_new { self.frequency } else { 0 })
    }

    /// The same new line in another gap, or a usual change to the same line.
    pub fn is_akin_to(&self, other: &Self) -> bool {
        match other.new_line {
            Some(_) => self.new_line == other.new_line,
            None => self.lead == other.lead && self.new_line.is_none() && self.odds == Odds::Usual,
        }
    }

    /// For a new line that mends the run.
    pub fn omission(&self) -> String {
        let verb = match self.slip {
            Slip::MissingCall | Slip::NeverCalled(_) => "calls",
            _ => "sets",
        };
        format!(
            "It goes away with a new line that {verb} {}, beside line {}. Is one missing?",
            self.subject, self.spot.line
        )
    }

    pub fn hint(&self) -> String {
        self.slip.hint(self.spot.line, &self.subject)
    }
}

/// Makes the edits of one line.
struct Editor<'e, 'a> {
    code: &'e Code<'a>,
    outline: &'e Outline<'a>,
    tokens: &'e [Token<'a>],
    terms: &'e Terms,
    spot: Spot,
    unit: Unit,
    /// The most times that it ran in one frame.
    runs_in_a_frame: usize,
    edits: Vec<Edit>,
}

impl<'e, 'a> Editor<'e, 'a> {
    fn statement(&self) -> &'e Statement<'a> {
        &self.outline.statements[self.unit.statement]
    }

    fn add(&mut self, bytes: Range<usize>, text: String, slip: Slip, odds: Odds) -> &mut Edit {
        self.edits.push_mut(Edit {
            spot: self.spot,
            bytes,
            text,
            slip,
            odds,
            subject: String::new(),
            reach: Reach::Start,
            lead: 0,
            distance: usize::MAX,
            rank: 0,
            frequency: 0,
            new_line: None,
        })
    }

    fn replace(&mut self, node: impl Ranged, text: impl Into<String>, slip: Slip, odds: Odds) {
        let outline = self.outline;
        let edit = self.add(node.range().into(), text.into(), slip, odds);
        edit.spot.line = outline.line_of(&node);
        edit.subject = outline.text(node).into();
    }

    /// The best first, with none that changes nothing.
    fn take(&mut self) -> impl Iterator<Item = (usize, Edit)> + use<> {
        let mut edits = std::mem::take(&mut self.edits);
        edits.retain(|edit| self.outline.source[edit.bytes.clone()] != edit.text);
        edits.sort_by_key(|edit| (edit.odds, edit.distance));
        edits.into_iter().take(MOST_OF_A_KIND).enumerate()
    }

    fn reach(&self, edit: &Edit, first_runs: &FxHashMap<Spot, u64>) -> Option<Reach> {
        let (outline, statement) = (self.outline, self.statement());
        let holds =
            |outer: &Range<usize>| outer.start <= edit.bytes.start && edit.bytes.end <= outer.end;
        if statement.parent.is_none() {
            let (target, value) = statement.assignment()?;
            let (name, value) = (&target.as_name_expr()?.id, value.range().into());
            let is_plain = !statement
                .expressions
                .iter()
                .any(|it| it.is_call_expr() || it.is_list_expr());
            let is_constant = is_plain && self.code.writers(name).len() == 1 && holds(&value);
            return is_constant.then(|| Reach::Constant {
                name: name.as_str().into(),
                value,
            });
        }
        let around = Vec::from_iter(outline.ancestors(self.unit.statement));
        let mut inward = around.iter().rev().map(|&it| &outline.statements[it]);
        let outermost = inward.next()?;
        let (function, class) = match outermost.stmt.as_class_def_stmt() {
            Some(class) => (inward.next()?, format!("class {}:\n", class.name)),
            None => (outermost, String::new()),
        };
        function.definition()?;
        let body = &outline.statements[function.blocks[0][0]];
        (holds(&outline.lines(body.line, function.last_line)) && body.line > function.line)
            .then_some(())?;
        let is_in_the_line = edit.slip.is_in_a_line() || edit.bytes.is_empty();
        let lines = match is_in_the_line {
            true => self.spot.line..=self.spot.line,
            false => body.line..=function.last_line,
        };
        let ran = lines.filter_map(|line| first_runs.get(&Spot { line, ..self.spot }));
        let padding = "\n".repeat(function.line - 1 - class.lines().count());
        (edit.slip != Slip::EveryFrame).then_some(Reach::Function {
            head: (padding + &class).into(),
            bytes: outline.lines(function.line, function.last_line),
            since: ran.min().copied().unwrap_or(0),
        })
    }
}

pub fn gather(
    recording: &Recording,
    code: &Code,
    slice: &Slice,
    wrong_numbers: &[(f64, f64)],
) -> Vec<Edit> {
    let tokens = Vec::from_iter(code.outlines.iter().map(|it| tokens::of(it.source)));
    let first_runs = recording.first_runs();
    let last_trace = recording.traces.values().next_back();
    let mut scopes: FxHashMap<_, (Terms, Vec<NewLine>)> = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let mut edits = Vec::new();
    for (index, lead) in slice.leads.iter().enumerate() {
        let (spot, unit) = (lead.spot, code.units[&lead.spot]);
        let outline = &code.outlines[spot.file];
        let function = outline.statements[unit.statement].function;
        let (terms, new_lines) = scopes.entry((spot.file, function)).or_insert_with(|| {
            let terms = Terms::of(recording, code, slice, spot.file, function);
            let new_lines = new_lines::gather(code, &terms, &slice.leads, spot.file, function);
            (terms, new_lines)
        });
        let runs = last_trace.iter().flat_map(|it| &it.runs);
        let mut editor = Editor {
            code,
            outline,
            tokens: &tokens[spot.file],
            terms,
            spot,
            unit,
            runs_in_a_frame: runs.filter(|it| it.spot == spot).count(),
            edits: Vec::new(),
        };
        let has_run = lead.first_run.is_some();
        if has_run {
            editor.change_the_line(wrong_numbers);
        }
        editor.move_the_block(has_run);
        let changes = editor.take();
        if has_run {
            editor.fill_the_gaps(new_lines);
        }
        for (rank, mut edit) in changes.chain(editor.take()) {
            if seen.insert((spot.file, edit.bytes.clone(), edit.text.clone())) {
                edit.reach = editor.reach(&edit, &first_runs).unwrap_or(Reach::Start);
                edit.distance = edit
                    .distance
                    .min(lead.distance.unwrap_or(OUTSIDE_THE_SLICE));
                (edit.lead, edit.rank, edit.frequency) =
                    (index, rank, lead.frames_run.max(1).ilog2());
                edits.push(edit);
            }
        }
    }
    edits
}
