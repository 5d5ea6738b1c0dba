//! Trying a homework on broken copies of its solution, to find the slips that no check would notice.

use std::ops::Range;

use ruff_python_ast::{Operator, Stmt};
use ruff_text_size::Ranged;

use super::{Check, CheckMark, Goal, Report};
use crate::outline::Outline;
use pgzero::Program;

const MOST_COPIES: usize = 120;

/// One way to break the solution.
#[derive(Clone, Debug, PartialEq)]
pub struct PlantedSlip {
    pub line: usize,
    pub words: String,
    bytes: Range<usize>,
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
}

/// The slips that pupils make most, in the lines that run during play.
fn slips_in(source: &str) -> Vec<PlantedSlip> {
    let tree = python::parse(source).ok();
    let outline = Outline::of(source, &tree);
    let mut slips = Vec::new();
    for statement in outline.statements.iter().filter(|it| it.function.is_some()) {
        let mut plant = |bytes: Range<usize>, text: String, words: String| {
            slips.push(PlantedSlip {
                line: base::text::line_of(source, bytes.start),
                words,
                bytes,
                text,
            })
        };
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
    slips.into_iter().step_by(every).collect()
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
        let waiting = Vec::from_iter(slips_in(&solution.source).into_iter().rev());
        Self {
            solution: solution.clone(),
            goal: Goal {
                skips_search: true,
                ..goal.clone()
            },
            count: waiting.len(),
            waiting,
            check: None,
            unnoticed: Vec::new(),
        }
    }

    pub fn tried(&self) -> usize {
        self.count - self.waiting.len()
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
            let mut copy = self.solution.clone();
            copy.source.replace_range(slip.bytes.clone(), &slip.text);
            Check::new(&copy, &self.goal)
        });
        if check.advance(steps) {
            let passes = check.report().shortfall().is_none();
            self.unnoticed.extend(self.waiting.pop().filter(|_| passes));
            self.check = None;
        }
    }

    pub fn summary(&self) -> String {
        match (self.is_done(), self.unnoticed.len()) {
            (false, _) => format!("Trying broken copy {} of {}…", self.tried() + 1, self.count),
            (true, 0) => format!("The checks notice all {} broken copies.", self.count),
            (true, passed) => format!(
                "{passed} of {} broken copies pass every check. Add a check for each slip that matters.",
                self.count
            ),
        }
    }
}
