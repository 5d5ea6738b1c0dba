//! Trying a homework on broken copies of its solution, to find the slips that no check would notice.

use std::ops::Range;

use ruff_python_ast::{Operator, Stmt};
use ruff_text_size::Ranged;

use super::{Check, CheckMark, Goal, Report};
use crate::debugger::numbers::{self, TopNumber};
use crate::outline::Outline;
use pgzero::Program;

const MOST_COPIES: usize = 120;
const MOST_CHOICES: usize = 20;

/// One way to break the solution.
#[derive(Clone, Debug, PartialEq)]
pub struct PlantedSlip {
    pub line: usize,
    pub words: String,
    /// It is only another choice of a number, which a pupil may rightly make.
    is_a_choice: bool,
    /// The whole program.
    text: String,
}

pub struct Proving {
    solution: Program,
    goal: Goal,
    /// The last is being tried.
    waiting: Vec<PlantedSlip>,
    check: Option<Check>,
    pub count: usize,
    pub unnoticed: Vec<PlantedSlip>,
    /// The other numbers with which the solution no longer passes.
    pub refused: Vec<PlantedSlip>,
}

/// The slips that pupils make most, in the lines that run during play.
fn slips_in(source: &str) -> Vec<PlantedSlip> {
    let tree = python::parse(source).ok();
    let outline = Outline::of(source, &tree);
    let mut slips = Vec::new();
    for statement in outline.statements.iter().filter(|it| it.function.is_some()) {
        let mut plant =
            |bytes: Range<usize>, text: String, words: String| slips.push((bytes, text, words));
        let whole: Range<usize> = statement.stmt.range().into();
        let code = base::prose::excerpt(source[whole.clone()].lines().next().unwrap_or_default());
        match statement.stmt {
            Stmt::Expr(it) if it.value.is_string_literal_expr() => {}
            Stmt::Assign(_)
            | Stmt::AugAssign(_)
            | Stmt::Expr(_)
            | Stmt::Global(_)
            | Stmt::Break(_) => plant(whole.clone(), "pass".into(), format!("{code} is left out")),
            _ => {}
        }
        if let Stmt::AugAssign(it) = statement.stmt
            && let Some(sign) = [(Operator::Add, "-="), (Operator::Sub, "+=")]
                .iter()
                .find(|(own, _)| *own == it.op)
        {
            plant(
                it.target.end().into()..it.value.start().into(),
                format!(" {} ", sign.1),
                format!("{code} has {}", sign.1),
            );
        }
        for test in statement
            .tests()
            .into_iter()
            .filter(|_| statement.stmt.is_if_stmt())
        {
            let code = base::prose::excerpt(outline.text(test));
            plant(
                test.range().into(),
                "True".into(),
                format!("{code} is always true"),
            );
        }
    }
    let every = slips.len().div_ceil(MOST_COPIES).max(1);
    let planted = |(bytes, text, words): (Range<usize>, String, String)| PlantedSlip {
        line: base::text::line_of(source, bytes.start),
        words,
        is_a_choice: false,
        text: [&source[..bytes.start], &text, &source[bytes.end..]].concat(),
    };
    slips.into_iter().step_by(every).map(planted).collect()
}

/// Each constant, a quarter smaller.
fn choices_in(source: &str) -> Vec<PlantedSlip> {
    let constants = numbers::of(source)
        .into_iter()
        .flatten()
        .filter(TopNumber::is_a_constant);
    let changed = |number: TopNumber| {
        let value = if number.is_whole {
            (number.value * 0.75).trunc()
        } else {
            number.value * 0.75
        };
        (value != 0.0).then(|| PlantedSlip {
            line: number.line_in(source),
            words: format!("{} = {}", number.name, base::numbers::tidy(value)),
            is_a_choice: true,
            text: number.set_in(source, value),
        })
    };
    constants.filter_map(changed).take(MOST_CHOICES).collect()
}

impl Report {
    /// Why it would not be marked done, if it would not.
    pub fn shortfall(&self) -> Option<String> {
        let stop = self
            .findings
            .iter()
            .find(|it| it.kind.stops_the_game())
            .map(|it| it.message());
        let row = self
            .rows
            .iter()
            .filter(|row| row.is_required && row.mark != CheckMark::Passed)
            .min_by_key(|row| row.mark == CheckMark::Waiting);
        stop.or(row.map(|row| {
            let finding = self.findings.iter().find(|it| self.row_of(it) == Some(row));
            format!(
                "{}: {}",
                row.title,
                finding.map_or(&row.doubt, |it| &it.what)
            )
        }))
    }
}

impl Proving {
    pub fn new(solution: &Program, goal: &Goal) -> Self {
        let waiting = Vec::from_iter(
            slips_in(&solution.source)
                .into_iter()
                .chain(choices_in(&solution.source))
                .rev(),
        );
        Self {
            solution: solution.clone(),
            goal: Goal {
                skips_search: true,
                ..goal.clone()
            },
            count: waiting.iter().filter(|it| !it.is_a_choice).count(),
            waiting,
            check: None,
            unnoticed: Vec::new(),
            refused: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Works on one copy, for about this many steps. A copy that is only "not sure" reaches the teacher, so it is noticed.
    pub fn advance(&mut self, steps: u64) {
        let Some(slip) = self.waiting.last() else {
            return;
        };
        let check = self.check.get_or_insert_with(|| {
            let copy = Program {
                source: slip.text.clone(),
                ..self.solution.clone()
            };
            Check::new(&copy, &self.goal)
        });
        if check.advance(steps) {
            let passes = check.report().shortfall().is_none();
            let list = if passes {
                &mut self.unnoticed
            } else {
                &mut self.refused
            };
            list.extend(self.waiting.pop().filter(|slip| slip.is_a_choice != passes));
            self.check = None;
        }
    }

    pub fn summary(&self) -> String {
        let slips = match (self.waiting.len(), self.unnoticed.len()) {
            (left @ 1.., _) => return format!("Trying broken copies: {left} to go…"),
            (_, 0) => format!("The checks notice all {} broken copies.", self.count),
            (_, passed) => format!(
                "{passed} of {} broken copies pass every check. Add a check for each slip that matters.",
                self.count
            ),
        };
        match Vec::from_iter(self.refused.iter().map(|it| it.words.as_str()))
            .join(", or ")
            .as_str()
        {
            "" => slips,
            numbers => format!(
                "{slips} A game with {numbers} does not pass, so tell pupils to keep your numbers there."
            ),
        }
    }
}
