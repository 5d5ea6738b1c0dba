//! What has kept a line from running.

use super::play::Play;
use crate::coverage::Coverage;
use crate::outline::Outline;
use crate::sources::{Sources, Spot};
use pgzero::HOOKS;
use python::tokens;
use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

#[derive(Debug, PartialEq)]
pub struct Obstacle {
    pub words: String,
    /// The line to look at. It has run, unless it is a call that was never reached.
    pub spot: Option<Spot>,
}

/// One file, and how much of it has run.
struct Inquiry<'a> {
    play: &'a Play,
    coverage: &'a Coverage,
    outline: Outline<'a>,
    file: usize,
}

/// `play` is the last moment of the run, and `spot` the start of a statement that has never run.
pub fn why_not(play: &Play, coverage: &Coverage, spot: Spot) -> Obstacle {
    let text = play.sources().text(spot.file);
    let module = python::parse(text).ok();
    let body = module.as_ref().map_or(&[][..], |module| &module.body);
    let inquiry = Inquiry {
        play,
        coverage,
        outline: Outline::new(text, body),
        file: spot.file,
    };
    inquiry.obstacle(spot).unwrap_or_else(|| {
        let words = if play.has_ended() {
            "The program stopped before it got here."
        } else {
            "The program has not got here yet."
        };
        Obstacle {
            words: words.into(),
            spot: None,
        }
    })
}

impl Inquiry<'_> {
    fn spot_of(&self, node: impl Ranged) -> Spot {
        Spot {
            file: self.file,
            line: self.outline.line_of(node),
        }
    }

    fn start_of(&self, index: usize) -> Spot {
        self.spot_of(self.outline.statements[index].stmt)
    }

    fn has_run(&self, index: usize) -> bool {
        self.coverage.has_run(self.start_of(index))
    }

    fn stopped_on(&self, spot: Spot) -> bool {
        let mut sites = self.play.fault().into_iter().flat_map(|fault| &fault.trace);
        sites.any(|site| self.play.spot(site.module, site.line) == Some(spot))
    }

    /// `{line}` in the words stands for the spot.
    fn at(&self, spot: Spot, words: &str) -> Obstacle {
        Obstacle {
            words: words.replace("{line}", &self.play.sources().describe(spot)),
            spot: Some(spot),
        }
    }

    /// Goes outward from the line, as far as something that has run.
    fn obstacle(&self, spot: Spot) -> Option<Obstacle> {
        let statements = &self.outline.statements;
        let clause_on_it = |index: usize| {
            let clauses = statements[index].clauses();
            clauses
                .iter()
                .position(|(clause, _)| self.spot_of(clause) == spot)
        };
        let mut index = (0..statements.len())
            .find(|&index| self.start_of(index) == spot || clause_on_it(index).is_some())?;
        if let Some(elif) = clause_on_it(index).filter(|_| self.has_run(index)) {
            return self.never_entered(index, elif);
        }
        loop {
            let parent = statements[index].parent;
            let blocks = parent.map_or(&[][..], |parent| &statements[parent].blocks);
            let block = blocks.iter().position(|block| block.contains(&index));
            let is_beside = |other: usize| {
                statements[other].parent == parent
                    && block.is_none_or(|block| blocks[block].contains(&other))
            };
            if let Some(earlier) =
                (0..index).rfind(|&other| is_beside(other) && self.has_run(other))
            {
                return Some(self.cut_short(earlier));
            }
            index = parent?;
            if self.has_run(index) {
                return self.never_entered(index, block?);
            }
        }
    }

    /// The statement has run, and this one of its blocks has not.
    fn never_entered(&self, index: usize, block: usize) -> Option<Obstacle> {
        let statement = &self.outline.statements[index];
        let tests = Vec::from_iter(
            statement
                .clauses()
                .iter()
                .map(|(clause, _)| self.spot_of(clause)),
        );
        let last_test =
            (0..tests.len().min(block + 1)).rfind(|&test| self.coverage.has_run(tests[test]));
        let spot = last_test.map_or(self.start_of(index), |test| tests[test]);
        let words = match statement.stmt {
            Stmt::FunctionDef(function)
                if !self.play.has_ended() || !HOOKS.contains(&function.name.as_str()) =>
            {
                return Some(never_called(
                    self.play.sources(),
                    self.coverage,
                    &function.name,
                    spot,
                ));
            }
            _ if self.stopped_on(spot) => "The program stopped on {line} first.",
            Stmt::Match(_) if last_test == Some(block) => "The case on {line} has never matched.",
            Stmt::Match(_) if last_test.is_some() => {
                "The case on {line} has matched every time that it was tried, so later ones are skipped."
            }
            _ if last_test == Some(block) => "The test on {line} has been False every time.",
            _ if last_test.is_some() => {
                "The test on {line} has been True every time, so its else is skipped."
            }
            Stmt::For(_) if block == 0 => "The loop on {line} has had nothing to go through.",
            Stmt::For(_) => "The loop on {line} has never got to its end.",
            Stmt::Try(attempt) if (1..=attempt.handlers.len()).contains(&block) => {
                "The try on {line} has never met this kind of error."
            }
            _ => return None,
        };
        Some(self.at(spot, words))
    }

    /// An earlier statement of the same block has run, and the program never came out of its far end.
    fn cut_short(&self, earlier: usize) -> Obstacle {
        let statements = &self.outline.statements;
        let inside = earlier..self.outline.inside(earlier).end;
        let starts = inside.clone().flat_map(|index| {
            let clauses = statements[index].clauses().into_iter();
            clauses
                .map(|(clause, _)| self.spot_of(clause))
                .chain([self.start_of(index)])
        });
        if let Some(crash) = starts.filter(|&spot| self.stopped_on(spot)).max() {
            return self.at(crash, "The program stopped on {line} first.");
        }
        // A loop's own break and continue do not leave the block that the loop is in.
        let is_loop = statements[earlier].stmt.is_for_stmt();
        for index in inside.filter(|&index| self.has_run(index)) {
            let word = match statements[index].stmt {
                Stmt::Return(_) => "return",
                Stmt::Raise(_) => "raise",
                Stmt::Break(_) if !is_loop => "break",
                Stmt::Continue(_) if !is_loop => "continue",
                _ => continue,
            };
            let words = format!("The {word} on {{line}} leaves before it gets here.");
            return self.at(self.start_of(index), &words);
        }
        let spot = self.start_of(earlier);
        if self.play.sources().line(spot).contains("pgzrun.go") {
            self.at(
                spot,
                "The game starts on {line}, and the lines after that never run.",
            )
        } else {
            self.at(spot, "The program has never got past {line}.")
        }
    }
}

fn never_called(sources: &Sources, coverage: &Coverage, name: &str, definition: Spot) -> Obstacle {
    if HOOKS.contains(&name) && !sources.line(definition).starts_with(' ') {
        let words = format!("Pygame Zero has had no reason to call {name}() yet.");
        return Obstacle { words, spot: None };
    }
    let names_it = |line: &str| {
        line.contains(name)
            && tokens::first_word(line.trim_start()) != "def"
            && tokens::words(line).any(|word| word == name)
    };
    let lines = sources.files.values().enumerate().flat_map(|(file, text)| {
        text.lines()
            .zip(1..)
            .map(move |(text, line)| (Spot { file, line }, text))
    });
    let uses: Vec<_> = lines.filter(|(_, text)| names_it(text)).collect();
    let unreached = uses
        .iter()
        .find_map(|&(spot, text)| coverage.unrun_statement(spot, text));
    let near_hook = HOOKS
        .into_iter()
        .find(|hook| (1..=2).contains(&strsim::osa_distance(hook, name)));
    let (words, spot) = match (unreached, uses.first(), near_hook) {
        (Some(spot), ..) => (
            format!(
                "{name}() is used on {}, which has never run either.",
                sources.describe(spot)
            ),
            Some(spot),
        ),
        (_, Some(&(spot, _)), _) => (
            format!(
                "{name} is named on {}, but has not been called.",
                sources.describe(spot)
            ),
            Some(spot),
        ),
        (.., Some(hook)) => (
            format!(
                "No line calls {name}(). Pygame Zero calls {hook}() by itself, if it is spelt just so."
            ),
            None,
        ),
        _ if name.starts_with("__") => (
            format!("Python has had no reason to call {name}() yet."),
            None,
        ),
        _ => (
            format!("No line calls {name}(). A def only runs when it is called."),
            None,
        ),
    };
    Obstacle { words, spot }
}
