//! One homework of a class, as the teacher reads it: a row for each pupil.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::class::{Class, Outdated, Pupil, Rule, Say, Task};
use super::homework::Homework;
use super::mark::{Mark, MarkResult, RUNS};
use super::services::Account;
use super::{judging, reteach};
use crate::work::Id;
use base::names::folded;
use base::prose::counted;
use bundle::{LeftOut, path};
use course::stage::Catalogue;

/// A longer list of twins gives only their number.
const MOST_TWINS_NAMED: usize = 3;

#[derive(Default)]
pub struct Markbook {
    pub task: Id,
    pub homework: Homework,
    pub title: String,
    /// In order of name, or shuffled while the names are hidden.
    pub rows: Vec<Row>,
    /// For every check, judged or not.
    pub rules: Vec<(String, Rule)>,
    /// Every file that no mark rests on, with the reason.
    pub left_out: Vec<LeftOut>,
}

pub struct Row {
    pub pupil: Id,
    /// No other row has it.
    pub name: String,
    pub account: Option<Account>,
    pub is_missing: bool,
    /// platlab's own. None until it has been marked.
    pub found: Option<Arc<Mark>>,
    /// With the rules and the say.
    pub mark: Mark,
    pub result: Option<MarkResult>,
    pub score: Option<u32>,
    /// As far as it counts for this work.
    pub say: Say,
    /// Nothing of it counts or goes out, and the result is "not sure", until the teacher chooses.
    pub waiting_say: Option<(Outdated, Say)>,
    /// For the groups that they are in.
    pub group_comments: Vec<String>,
}

impl Row {
    /// platlab's, unless the teacher has changed them.
    pub fn words(&self) -> String {
        let own = || match self.result {
            Some(MarkResult::Nothing) if self.is_missing => "Nothing was handed in.".into(),
            Some(result) => judging::slip_words(&self.mark, result),
            None => String::new(),
        };
        self.say.words.clone().unwrap_or_else(own)
    }

    /// The teacher's, for their groups and for them.
    pub fn comments(&self) -> String {
        let all = self
            .group_comments
            .iter()
            .chain([&self.say.comment])
            .map(|text| text.trim());
        Vec::from_iter(all.filter(|text| !text.is_empty())).join("\n")
    }

    pub fn is_overruled(&self) -> bool {
        self.say.result.is_some() || !self.say.checks.is_empty() || self.say.score.is_some()
    }

    /// Only the teacher can finish it.
    pub fn needs_a_look(&self) -> bool {
        self.waiting_say.is_some()
            || self.result.is_some() && self.score.is_none() && !self.is_missing
    }

    pub fn status(&self) -> String {
        match self.result {
            Some(MarkResult::Nothing) if self.is_missing => "missing".into(),
            Some(result) => result.to_string(),
            None => "waiting…".into(),
        }
    }
}

/// "pupil 2" comes before "pupil 10".
fn sort_key(name: &str) -> (String, usize, String) {
    let name = folded(name);
    let letters = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (letters.to_owned(), name.len(), name)
}

impl Class {
    /// Each with a name of their own. Namesakes get the service's id, which is all that blind marking leaves, or a number.
    pub fn register(&self, names_hidden: bool) -> Vec<(&Pupil, String)> {
        let mut counts = HashMap::<_, usize>::new();
        self.pupils
            .iter()
            .for_each(|pupil| *counts.entry(&pupil.name).or_default() += 1);
        let mut taken = HashSet::new();
        let mut named = |Pupil { name, accounts, .. }: &Pupil| {
            let id = accounts
                .iter()
                .map(|account| &account.id)
                .find(|id| !id.is_empty() && counts[name] > 1);
            let first = id.map_or(name.clone(), |id| format!("{name} ({id})"));
            let mut names = [first]
                .into_iter()
                .chain((2..).map(|copy| format!("{name} ({copy})")));
            names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default()
        };
        let mut register = Vec::from_iter(self.pupils.iter().map(|pupil| (pupil, named(pupil))));
        register.sort_by_cached_key(|(_, name)| sort_key(name));
        if names_hidden {
            // In the register's order, everyone would know whose row is whose.
            register.sort_by_key(|(pupil, _)| pupil.id);
            register
                .iter_mut()
                .zip(1..)
                .for_each(|((_, name), number)| *name = format!("Pupil {number}"));
        }
        register
    }

    /// With no class list, it is those who can be told by name in another week.
    fn is_expected(&self, pupil: &Pupil, has_list: bool) -> bool {
        let is_only = || {
            self.pupils
                .iter()
                .filter(|other| other.name == pupil.name)
                .count()
                == 1
        };
        pupil.is_listed || !has_list && !pupil.is_nameless && is_only()
    }
}

/// In the order of the fullest list. A check that it lacks goes after the one that it follows elsewhere.
fn in_order<'a>(lists: impl Iterator<Item = Vec<&'a str>>) -> Vec<&'a str> {
    let mut lists = Vec::from_iter(lists);
    lists.sort_by_key(|list| std::cmp::Reverse(list.len()));
    let mut checks = Vec::new();
    for list in lists {
        let mut next = 0;
        for check in list {
            let found = checks.iter().position(|known| *known == check);
            if found.is_none() {
                checks.insert(next, check);
            }
            next = found.unwrap_or(next) + 1;
        }
    }
    checks
}

fn rules_of(task: &Task, marks: &[&Mark]) -> Vec<(String, Rule)> {
    let cells = || {
        marks
            .iter()
            .flat_map(|mark| mark.cells.iter().chain(&mark.unjudged))
    };
    let mut checks = in_order(
        marks
            .iter()
            .map(|mark| mark.cells.iter().map(|cell| cell.check.as_str()).collect()),
    );
    let mut seen = HashSet::<_>::from_iter(checks.clone());
    checks.extend(
        cells()
            .map(|cell| cell.check.as_str())
            .filter(|check| seen.insert(check)),
    );
    let rule = |check: &str| {
        let is_required = cells().any(|cell| cell.check == check && cell.is_required);
        // An empty window runs.
        let usual = Rule {
            is_required,
            points: u32::from(is_required && check != RUNS),
        };
        (
            check.to_owned(),
            task.rules.get(check).copied().unwrap_or(usual),
        )
    };
    checks.into_iter().map(rule).collect()
}

impl Markbook {
    pub fn of(class: &Class, task: &Task, names_hidden: bool, catalogue: &Catalogue) -> Self {
        let has_list = class.pupils.iter().any(|pupil| pupil.is_listed);
        let mut register = class.register(names_hidden);
        register.retain(|(pupil, _)| {
            task.hand_ins.contains_key(&pupil.id)
                || task.says.contains_key(&pupil.id)
                || class.is_expected(pupil, has_list)
        });
        let found = |pupil: &Pupil| match task.hand_ins.contains_key(&pupil.id) {
            true => class.marks.get(&task.key_of(pupil.id)).cloned(),
            false => Some(Mark::nothing("Nothing was handed in.").into()),
        };
        let marks = Vec::from_iter(register.iter().map(|(pupil, _)| found(pupil)));
        let mut book = Self {
            task: task.id,
            homework: task.homework.clone(),
            title: task.homework.title(catalogue),
            rules: rules_of(
                task,
                &Vec::from_iter(marks.iter().flatten().map(Arc::as_ref)),
            ),
            left_out: task.strays.clone(),
            rows: Vec::new(),
        };
        for ((pupil, name), found) in register.into_iter().zip(marks) {
            book.add_row(task, pupil.id, name, found);
        }
        book
    }

    fn add_row(&mut self, task: &Task, pupil: Id, name: String, found: Option<Arc<Mark>>) {
        let said = task.says.get(&pupil).cloned();
        let outdated = said.as_ref().and_then(|say| task.why_outdated(pupil, say));
        let waiting_say = outdated.zip(said.clone());
        let say = said.filter(|_| outdated.is_none()).unwrap_or_default();
        let mark = found
            .as_ref()
            .map(|found| judging::judged(found, &task.rules, &say))
            .unwrap_or_default();
        let result = found.as_ref().map(|_| match outdated {
            Some(_) => MarkResult::NotSure,
            None => say.result.unwrap_or(mark.outcome()),
        });
        let hand_ins = task.hand_ins_of(pupil);
        self.left_out
            .extend(hand_ins.iter().flat_map(|hand_in| hand_in.unread.clone()));
        let marked = mark
            .piece
            .as_ref()
            .map_or("", |piece| path::name(&piece.path));
        let reason = format!("{name} handed in more than one, and {marked} was marked.");
        let passed_over = mark.passed_over.iter().map(|(_, file)| LeftOut {
            path: file.clone(),
            reason: reason.clone(),
        });
        self.left_out.extend(passed_over);
        let topics = reteach::topics(&mark, &task.homework);
        self.rows.push(Row {
            pupil,
            name,
            account: task.accounts.get(&pupil).cloned(),
            is_missing: hand_ins.is_empty(),
            found,
            score: result.and_then(|result| judging::score(&mark, result, &self.rules, &say)),
            waiting_say,
            group_comments: topics
                .iter()
                .filter_map(|topic| task.comments.get(&topic.title).cloned())
                .collect(),
            mark,
            result,
            say,
        });
    }

    pub fn row(&self, pupil: Id) -> Option<&Row> {
        self.rows.iter().find(|row| row.pupil == pupil)
    }

    pub fn is_marked(&self) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|row| row.result.is_some())
    }

    pub fn out_of(&self) -> u32 {
        self.rules
            .iter()
            .fold(0, |sum, (_, rule)| sum.saturating_add(rule.points))
    }

    /// Those that have points, or that anybody was judged on.
    pub fn checks(&self) -> Vec<&str> {
        let is_judged = |check| self.rows.iter().any(|row| row.mark.cell(check).is_some());
        let rules = self.rules.iter();
        rules
            .filter(|(check, rule)| rule.points > 0 || is_judged(check.as_str()))
            .map(|(check, _)| check.as_str())
            .collect()
    }

    /// What a teacher should know of a hand-in, apart from its mark.
    pub fn flag(&self, row: &Row) -> Option<String> {
        if let Some((why, _)) = row.waiting_say {
            return Some(why.to_string());
        }
        if row.mark.is_given {
            return Some("The course's own level".into());
        }
        let fingerprint = Some(row.mark.fingerprint?);
        let twins = self
            .rows
            .iter()
            .filter(|other| other.pupil != row.pupil && other.mark.fingerprint == fingerprint);
        let twins = Vec::from_iter(twins.map(|twin| twin.name.as_str()));
        match twins.len() {
            0 => None,
            1..=MOST_TWINS_NAMED => Some(format!("Identical to {}", twins.join(", "))),
            count => Some(format!("Identical to {}", counted(count, "other"))),
        }
    }

    /// Such as "30 pupils: 14 done, 16 not yet".
    pub fn summary(&self) -> String {
        let results = [
            MarkResult::Done,
            MarkResult::NotYet,
            MarkResult::NotSure,
            MarkResult::Nothing,
        ];
        let counts = results
            .map(|it| it.to_string())
            .into_iter()
            .chain(["missing".into()])
            .filter_map(|status| {
                let count = self
                    .rows
                    .iter()
                    .filter(|row| row.status() == status)
                    .count();
                (count > 0).then(|| format!("{count} {status}"))
            });
        let counts = Vec::from_iter(counts);
        let colon = if counts.is_empty() { "" } else { ": " };
        format!(
            "{}{colon}{}",
            counted(self.rows.len(), "pupil"),
            counts.join(", ")
        )
    }
}
