//! A file's top level, run without the statements that stop it, and where each value was written.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::recovery::{Cut, MOST_CUTS, Remains};
use inspect::diagnose::plain_words;
use pgzero::{Computer, Program, ZeroGame};
use python::{Fault, Flow, Machine, Name, Observed, Observer, Ref, Target, Value};

/// For each try. A level takes a small part of this.
const MOST_STEPS: i64 = 1_000_000;

/// Why a value is not known, and the line where that starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub line: usize,
    pub why: String,
}

/// A value, and the line where it was written.
#[derive(Clone, Copy, Debug)]
pub struct TopValue {
    python: Value,
    pub line: usize,
}

impl TopValue {
    pub fn number(self) -> Option<f64> {
        self.python.as_number()
    }

    pub fn is_whole(self) -> bool {
        matches!(self.python, Value::Int(_))
    }
}

#[derive(Default)]
struct Writings {
    main: usize,
    variables: HashMap<Name, usize>,
    /// What was handed to a call, as a row is to `append`.
    objects: HashMap<Ref, usize>,
}

impl Observer for Writings {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        let line = || {
            machine
                .trace()
                .into_iter()
                .rfind(|site| site.module == self.main)
        };
        match event {
            Observed::Write(Target::Global { module, name }, _) if module == self.main => {
                self.variables.extend(line().map(|site| (name, site.line)));
            }
            Observed::Call {
                args: &[list, Value::Ref(item)],
                ..
            } if machine.sequence(list).is_some() => {
                self.objects.extend(line().map(|site| (item, site.line)));
            }
            _ => {}
        }
        Flow::Go
    }
}

pub struct TopLevel {
    game: Option<ZeroGame>,
    /// The same with other luck.
    twin: Option<ZeroGame>,
    writings: Writings,
    /// For each line that sets a name to a list, the lines of its items.
    item_lines: HashMap<usize, Vec<usize>>,
    pub cuts: Vec<Cut>,
}

/// An error has the top-level line that stopped it, and why.
fn run(program: &Program, writings: Option<Rc<RefCell<Writings>>>) -> Result<ZeroGame, Unknown> {
    let stopped = |fault: &Fault| {
        let is_here = fault.file == program.file || fault.trace.is_empty();
        let line = fault.trace.first().map_or(fault.line, |site| site.line);
        let why = match is_here {
            true => format!(
                "the program stops here. {}",
                plain_words(fault, &program.source)
            ),
            false => format!("the program stops in {}", fault.file),
        };
        Unknown { line, why }
    };
    let mut game = ZeroGame::load(program).map_err(|fault| stopped(&fault))?;
    if let Some(writings) = writings {
        writings.replace(Writings {
            main: game.main(),
            ..Writings::default()
        });
        game.machine_mut().set_observer(Some(writings));
    }
    game.machine_mut().refill_with(MOST_STEPS);
    game.finish().map_err(|fault| stopped(&fault))?;
    game.machine_mut().set_observer(None);
    Ok(game)
}

impl TopLevel {
    pub fn of(program: &Program, mut remains: Remains) -> Self {
        let writings = Rc::new(RefCell::new(Writings::default()));
        let with = |remains: &Remains, seed| Program {
            source: remains.text(),
            seed,
            computer: Computer {
                sizes: Some(Default::default()),
                ..program.computer
            },
            ..program.clone()
        };
        let mut game = None;
        for tries_left in (0..=MOST_CUTS).rev() {
            match run(&with(&remains, 0), Some(writings.clone())) {
                Ok(done) => game = Some(done),
                Err(stop) => remains.cut(stop.line, &stop.why, tries_left <= 1),
            }
            if game.is_some() {
                break;
            }
        }
        Self {
            twin: game
                .as_ref()
                .and_then(|_| run(&with(&remains, 1), None).ok()),
            game,
            writings: writings.take(),
            item_lines: item_lines(&remains.text()),
            cuts: remains.cuts,
        }
    }

    /// Each variable that is set, or that a statement which was cut might have set.
    pub fn names(&self) -> Vec<&str> {
        let set = self.game.iter().flat_map(|game| {
            let machine = game.machine();
            machine
                .variables(game.main())
                .map(|(name, _)| machine.name_text(name))
        });
        let lost = self
            .cuts
            .iter()
            .flat_map(|cut| &cut.names)
            .map(String::as_str);
        let mut names = Vec::from_iter(set.chain(lost));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// None if nothing sets it.
    pub fn value(&self, name: &str) -> Option<Result<TopValue, Unknown>> {
        let value = self.game.as_ref().and_then(|game| {
            let written = game
                .machine()
                .find_name(name)
                .and_then(|it| self.writings.variables.get(&it));
            Some(TopValue {
                python: game.global(name)?,
                line: written.copied().unwrap_or(1),
            })
        });
        let is_too_late = |cut: &&Cut| value.is_none_or(|value| value.line <= cut.unknown.line);
        let mut cuts = self.cuts.iter().filter(is_too_late);
        if let Some(cut) = cuts.find(|cut| cut.names.iter().any(|it| it == name)) {
            return Some(Err(cut.unknown.clone()));
        }
        let value = value?;
        let written = |game: &Option<ZeroGame>| {
            let mut game = game.clone()?;
            game.cell(game.global(name)?).ok()
        };
        Some(
            match self.items(value).is_ok_and(|it| it.len() > 10_000)
                || written(&self.game) == written(&self.twin)
            {
                true => Ok(value),
                false => Err(Unknown {
                    line: value.line,
                    why: "it is left to chance, and is different each time".into(),
                }),
            },
        )
    }

    pub fn is_text(&self, value: TopValue) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.machine().text(value.python).is_some())
    }

    pub fn items(&self, value: TopValue) -> Result<Vec<TopValue>, Unknown> {
        let items = self
            .game
            .as_ref()
            .and_then(|game| game.machine().sequence(value.python));
        let why = "this is one value where brackets are needed. Add them".into();
        let items = items.ok_or(Unknown {
            line: value.line,
            why,
        })?;
        let placed = |(index, &python): (usize, &Value)| {
            let added = python
                .as_ref()
                .and_then(|it| self.writings.objects.get(&it));
            let listed = self
                .item_lines
                .get(&value.line)
                .and_then(|lines| lines.get(index));
            let line = added.or(listed.filter(|_| python.as_ref().is_some()));
            TopValue {
                python,
                line: line.copied().unwrap_or(value.line),
            }
        };
        Ok(items.iter().enumerate().map(placed).collect())
    }
}

fn item_lines(text: &str) -> HashMap<usize, Vec<usize>> {
    let newlines = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let line =
        |at: ruff_text_size::TextSize| 1 + newlines.partition_point(|&it| it < at.to_usize());
    let of_statement = |stmt: &Stmt| {
        let value = match stmt {
            Stmt::Assign(assign) => &assign.value,
            Stmt::AnnAssign(assign) => assign.value.as_ref()?,
            _ => return None,
        };
        let items = match &**value {
            Expr::List(list) => &list.elts,
            Expr::Tuple(tuple) => &tuple.elts,
            _ => return None,
        };
        Some((
            line(stmt.start()),
            items.iter().map(|item| line(item.start())).collect(),
        ))
    };
    let module = python::parse(text);
    module
        .iter()
        .flat_map(|it| &it.body)
        .filter_map(of_statement)
        .collect()
}
