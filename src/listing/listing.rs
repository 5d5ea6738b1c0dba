//! The program that is shown and exported, with each line tied to the reports of a step.

use strum::{Display, EnumIter};

use crate::sim::{Bug, Feature, Setup, Stmt};

/// The parts of the game loop.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumIter)]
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

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub stmt: Option<Stmt>,
    /// The feature that adds this line.
    pub feature: Option<Feature>,
    /// None for a line outside `update()`, `draw()` and the functions that they step into.
    pub phase: Option<Phase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub lines: Vec<Line>,
}

impl Listing {
    /// With `probes`, the game draws its probe dots.
    pub fn of(setup: &Setup, probes: bool) -> Self {
        let mut writer = Writer {
            setup,
            probes,
            lines: Vec::new(),
            depth: 0,
            feature: None,
            phase: None,
        };
        writer.plain("import pgzrun");
        if setup.has(Feature::Think) {
            writer.plain("from math import sqrt");
        }
        if setup.is_quest() || setup.maze.is_some() {
            writer.plain("from types import SimpleNamespace");
        }
        writer.gap();
        match &setup.maze {
            Some(maze) => writer.dungeon(maze),
            None => writer.platformer(),
        }
        writer.gap();
        writer.plain("pgzrun.go()");
        Self {
            lines: writer.lines,
        }
    }

    pub fn text(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| [&line.text, "\n"])
            .collect()
    }

    /// Counting from 0. An overlap loop has two lines, and this is its `if`.
    pub fn line_of(&self, stmt: Stmt) -> Option<usize> {
        self.lines.iter().rposition(|line| line.stmt == Some(stmt))
    }

    /// The lines that Python executes for these reports, with the folded misses written out.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn executed(&self, reports: &[crate::sim::Report]) -> Vec<usize> {
        let mut order = Vec::new();
        for report in reports {
            let Some(line) = self.line_of(report.stmt) else {
                continue;
            };
            if let crate::sim::Detail::Scan { misses, hit, .. } = report.detail {
                order.extend([line - 1, line].repeat(misses));
                order.push(line - 1);
                order.extend(hit.map(|_| line));
            } else {
                order.push(line);
            }
        }
        order
    }
}

pub(super) struct Writer<'a> {
    pub setup: &'a Setup,
    pub probes: bool,
    pub phase: Option<Phase>,
    lines: Vec<Line>,
    depth: usize,
    feature: Option<Feature>,
}

impl Writer<'_> {
    pub fn has(&self, feature: Feature) -> bool {
        self.setup.has(feature)
    }

    pub fn bug(&self, bug: Bug) -> bool {
        self.setup.has_bug(bug)
    }

    fn push(&mut self, stmt: Option<Stmt>, text: &str) {
        for text in text.split('\n') {
            let text = "    ".repeat(self.depth) + text;
            self.lines.push(Line {
                text: text.trim_end().into(),
                stmt,
                feature: self.feature,
                phase: self.phase,
            });
        }
    }

    pub fn plain(&mut self, text: &str) {
        self.push(None, text);
    }

    pub fn line(&mut self, stmt: Stmt, text: &str) {
        self.push(Some(stmt), text);
    }

    pub fn gap(&mut self) {
        if self
            .lines
            .last()
            .is_some_and(|line| !line.text.is_empty() && !line.text.ends_with(':'))
        {
            self.lines.push(Line {
                text: String::new(),
                stmt: None,
                feature: None,
                phase: self.phase,
            });
        }
    }

    pub fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        let before = self.lines.len();
        self.depth += 1;
        body(self);
        if self.lines.len() == before {
            self.plain("pass");
        }
        self.depth -= 1;
    }

    /// `for … in …:` and `if overlaps(…):`, which report as one step.
    pub fn scan(
        &mut self,
        stmt: Stmt,
        who: &str,
        item: &str,
        list: &str,
        body: impl FnOnce(&mut Self),
    ) {
        self.line(
            stmt,
            &format!("for {item} in {list}:\n    if overlaps({who}, {item}):"),
        );
        self.indented(|w| w.indented(body));
    }

    /// A function whose lines can be stepped through.
    pub fn function(&mut self, header: &str, phase: Phase, body: impl FnOnce(&mut Self)) {
        self.gap();
        self.phase = Some(phase);
        self.push((header == "def update():").then_some(Stmt::Update), header);
        self.indented(body);
        self.gap();
        self.phase = None;
    }

    /// A function that line stepping passes over.
    pub fn helper(&mut self, text: &str) {
        self.gap();
        self.plain(text);
        self.gap();
    }

    /// Lines that are there only with this feature on.
    pub fn with(&mut self, feature: Feature, body: impl FnOnce(&mut Self)) {
        if self.has(feature) {
            let outer = self.feature.replace(feature);
            body(self);
            self.feature = outer;
        }
    }

    /// A paragraph of `update()`.
    pub fn part(&mut self, feature: Feature, phase: Phase, body: impl FnOnce(&mut Self)) {
        self.with(feature, |w| {
            w.gap();
            w.phase = Some(phase);
            body(w);
        });
    }
}
