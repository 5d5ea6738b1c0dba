//! Turns the files in `templates/` into a listing. `docs/developers/architecture.md` describes their `#:` comments.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Line, LineId, Listing, Phase};
use crate::sim::{Bug, Feature, Setup, Stmt};
use base::names;
use base::text;

pub(super) static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/listing/templates");

static TEMPLATES: LazyLock<BTreeMap<String, Vec<TemplateLine>>> = LazyLock::new(|| {
    let read = |file: &include_dir::File<'static>| {
        let name = file.path().display().to_string();
        let text = text::text_of(FILES.get_file(&name)?.contents()).ok()?;
        let rows = text
            .lines()
            .map(TemplateLine::parse)
            .collect::<Result<_, _>>();
        Some((
            name.clone(),
            rows.unwrap_or_else(|mistake| panic!("{name}: {mistake}")),
        ))
    };
    FILES.files().filter_map(read).collect()
});

#[derive(Clone, Copy)]
enum Switch {
    Feature(Feature),
    Bug(Bug),
    Quest,
    SecondLevel,
    Probes,
    Driven,
}

/// `if a and not b or c`, or `with feature`.
#[derive(Default)]
struct Condition {
    /// It holds if every switch of any one list is as given, or if there are no lists.
    any_of: Vec<Vec<(Switch, bool)>>,
    /// The lines belong to this feature.
    feature: Option<Feature>,
}

enum Directive {
    Code(Option<Stmt>),
    Begin,
    Else,
    End,
    Phase(Phase),
    Include(&'static str),
}

struct TemplateLine {
    /// The Python, with its indentation.
    code: &'static str,
    action: Directive,
    condition: Condition,
}

fn switch(text: &str) -> Result<(Switch, bool), String> {
    let name = text.strip_prefix("not ").unwrap_or(text);
    let switch = match name {
        "quest" => Switch::Quest,
        "second-level" => Switch::SecondLevel,
        "probes" => Switch::Probes,
        "driven" => Switch::Driven,
        _ => names::named("feature", name)
            .map(Switch::Feature)
            .or_else(|_| names::named("feature or bug", name).map(Switch::Bug))?,
    };
    Ok((switch, name == text))
}

impl Condition {
    fn parse(words: &[&str]) -> Result<Self, String> {
        match words {
            [] => Ok(Self::default()),
            ["with", name] => {
                let feature = names::named("feature", name)?;
                Ok(Self {
                    any_of: vec![vec![(Switch::Feature(feature), true)]],
                    feature: Some(feature),
                })
            }
            ["if", test @ ..] => {
                let all_of = |text: &str| text.split(" and ").map(switch).collect();
                Ok(Self {
                    any_of: test
                        .join(" ")
                        .split(" or ")
                        .map(all_of)
                        .collect::<Result<_, _>>()?,
                    feature: None,
                })
            }
            _ => Err(format!("\"{}\" is not a condition.", words.join(" "))),
        }
    }
}

impl TemplateLine {
    fn parse(line: &'static str) -> Result<Self, String> {
        let (code, comment) = line.split_once("#: ").unwrap_or((line, ""));
        let words: Vec<_> = comment.split_whitespace().collect();
        let (action, condition): (_, &[_]) = match (code.trim().is_empty(), &words[..]) {
            (_, []) => (Directive::Code(None), &[]),
            (false, ["if" | "with", ..]) => (Directive::Code(None), &words),
            (false, [id, rest @ ..]) => (Directive::Code(Some(names::named("line", id)?)), rest),
            (true, ["else"]) => (Directive::Else, &[]),
            (true, ["end"]) => (Directive::End, &[]),
            (true, ["include", name, rest @ ..]) => (Directive::Include(name), rest),
            (true, ["phase", name]) => {
                let phase = Phase::LOOP
                    .into_iter()
                    .find(|phase| phase.to_string().ends_with(name));
                (
                    Directive::Phase(phase.ok_or(format!("There is no phase {name}."))?),
                    &[],
                )
            }
            (true, _) => (Directive::Begin, &words),
        };
        Ok(Self {
            code,
            action,
            condition: Condition::parse(condition)?,
        })
    }
}

/// What the line with this id assigns to, such as `player.vy`.
pub(super) fn target_of(stmt: Stmt) -> Option<&'static str> {
    static TARGETS: LazyLock<Vec<(Stmt, &str)>> = LazyLock::new(|| {
        let assignment = |row: &TemplateLine| match (
            &row.action,
            &row.code.split_whitespace().collect::<Vec<_>>()[..],
        ) {
            (Directive::Code(Some(stmt)), [target, "=" | "+=" | "-=", ..]) => {
                Some((*stmt, *target))
            }
            _ => None,
        };
        TEMPLATES
            .values()
            .flatten()
            .filter_map(assignment)
            .collect()
    });
    TARGETS
        .iter()
        .find(|(known, _)| *known == stmt)
        .map(|(_, target)| *target)
}

pub(super) struct Writer<'a> {
    setup: &'a Setup,
    probes: bool,
    /// What takes the place of each `__NAME__`.
    values: Vec<(String, String)>,
    lines: Vec<Line>,
    phase: Option<Phase>,
    /// A phase that was set at the margin, for the `def` that follows.
    next_phase: Option<Phase>,
    gap_owed: bool,
}

fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start().len()
}

impl<'a> Writer<'a> {
    pub fn listing(
        file: &str,
        setup: &'a Setup,
        probes: bool,
        values: Vec<(String, String)>,
    ) -> Listing {
        let mut writer = Self {
            setup,
            probes,
            values,
            lines: Vec::new(),
            phase: None,
            next_phase: None,
            gap_owed: false,
        };
        writer.include(file, "", None);
        Listing {
            lines: writer.lines,
        }
    }

    fn holds(&self, condition: &Condition) -> bool {
        let is_on = |switch| match switch {
            Switch::Feature(feature) => self.setup.has(feature),
            Switch::Bug(bug) => self.setup.has_bug(bug),
            Switch::Quest => self.setup.is_quest(),
            Switch::SecondLevel => self.setup.second.is_some() && self.setup.has(Feature::Goal),
            Switch::Probes => self.probes,
            Switch::Driven => self.setup.driven,
        };
        let all_hold =
            |all: &Vec<(Switch, bool)>| all.iter().all(|&(switch, on)| is_on(switch) == on);
        condition.any_of.is_empty() || condition.any_of.iter().any(all_hold)
    }

    fn include(&mut self, file: &str, indent: &str, outer: Option<Feature>) {
        // For each open block, whether its lines are wanted, and their feature.
        let mut blocks: Vec<(bool, Option<Feature>)> = Vec::new();
        for row in &TEMPLATES[file] {
            let holds = self.holds(&row.condition);
            let wanted = holds && blocks.iter().all(|block| block.0);
            let feature = row
                .condition
                .feature
                .or(blocks.last().map_or(outer, |block| block.1));
            match row.action {
                Directive::Begin => blocks.push((holds, feature)),
                Directive::Else => blocks.last_mut().expect("else is in a block").0 ^= true,
                Directive::End => _ = blocks.pop(),
                _ if !wanted => {}
                Directive::Phase(phase) if indent.is_empty() && row.code.is_empty() => {
                    self.next_phase = Some(phase)
                }
                Directive::Phase(phase) => self.phase = Some(phase),
                Directive::Include(name) => {
                    self.include(name, &format!("{indent}{}", row.code), feature)
                }
                Directive::Code(stmt) => {
                    self.write(&format!("{indent}{}", row.code.trim_end()), stmt, feature)
                }
            }
        }
    }

    fn write(&mut self, code: &str, stmt: Option<Stmt>, feature: Option<Feature>) {
        match code.trim() {
            "" => return self.gap_owed = true,
            // It only keeps a template valid where a body is included.
            "..." => return,
            _ => {}
        }
        let header = self
            .lines
            .last()
            .filter(|line| line.text.ends_with(':'))
            .map(|line| indent_of(&line.text));
        let empty_body = header.filter(|&header| indent_of(code) <= header);
        if let Some(header) = empty_body {
            self.push(format!("{}pass", " ".repeat(header + 4)), None, None);
        }
        if std::mem::take(&mut self.gap_owed) && header == empty_body {
            self.push(String::new(), None, None);
        }
        if indent_of(code) == 0 {
            self.phase = self.next_phase.take();
        }
        for text in self.filled(code).split('\n') {
            self.push(text.into(), stmt, feature);
        }
    }

    fn filled(&self, code: &str) -> String {
        // Every second piece is the name of a value.
        let pieces = code.split("__").enumerate().map(|(index, piece)| {
            if index % 2 == 0 {
                return piece;
            }
            let value = self.values.iter().find(|(name, _)| name == piece);
            &value
                .unwrap_or_else(|| panic!("the template needs a value for {piece}"))
                .1
        });
        pieces.collect()
    }

    fn push(&mut self, text: String, stmt: Option<Stmt>, feature: Option<Feature>) {
        let is_stepped = self.phase.is_some_and(|phase| phase != Phase::Draw);
        self.lines.push(Line {
            steps: is_stepped && stmt.is_some() && !text.starts_with("def "),
            id: stmt.map_or(LineId::Number(self.lines.len()), LineId::Stmt),
            text,
            feature,
            phase: self.phase,
        });
    }
}
