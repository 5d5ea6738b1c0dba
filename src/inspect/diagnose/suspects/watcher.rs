//! Suspects that show only while the game plays.

use std::collections::BTreeMap;

use super::drawing::never_cleared;
use super::suspect::Suspect;
use crate::lab::{Experiment, sight};
use crate::outline::Outline;
use base::prose::excerpt;
use pgzero::ZeroGame;
use python::{Comparison, Flow, Machine, Observed, Observer, Site, Target, Value};

/// Painting is slow, so a window that may be smeared is painted only so often.
const MOST_PAINTINGS: usize = 4;
const LEAST_LOST_FRACTIONS: usize = 40;
const FRAMES_BEFORE_PAINTING: u64 = 40;

/// Two sorts of value that are never equal.
type Sorts = [&'static str; 2];

#[derive(Default)]
pub struct Watcher {
    /// By module and first byte. None once the test has compared two things that could be equal.
    mismatches: BTreeMap<(usize, usize), Option<(Site, Sorts)>>,
    /// By module and line: how often a move of a Rect came to nothing. None once one has moved it.
    lost_fractions: BTreeMap<(usize, usize), Option<usize>>,
    paintings: usize,
    /// A run that shows it.
    smear: Option<Experiment>,
}

/// None for a value that might equal anything, or that stands for "nothing yet".
fn sort_of(machine: &Machine, value: Value) -> Option<&'static str> {
    Some(match (value, machine.type_name(value)) {
        (Value::False | Value::True, _) => "True or False",
        (Value::Int(_) | Value::Float(_), _) => "a number",
        (_, "keys") => "a key",
        (_, "str") => "a text",
        (_, "list") => "a list",
        (_, "tuple") => "a tuple",
        (_, "function" | "method") => "a function",
        _ => return None,
    })
}

fn are_never_equal([left, right]: Sorts) -> bool {
    let is_both = |a, b| [left, right] == [a, b] || [left, right] == [b, a];
    left != right && !is_both("a number", "True or False") && !is_both("a number", "a key")
}

impl Observer for Watcher {
    fn see(&mut self, machine: &Machine, event: Observed) -> Flow {
        if let Observed::Compare {
            how: Comparison::Equal | Comparison::NotEqual,
            left,
            right,
            ..
        } = event
            && let Some(site) = machine.site()
        {
            let sorts = sort_of(machine, left)
                .zip(sort_of(machine, right))
                .map(Sorts::from);
            let key = (site.module, site.bytes.start);
            match sorts.filter(|&sorts| are_never_equal(sorts)) {
                Some(sorts) => _ = self.mismatches.entry(key).or_insert(Some((site, sorts))),
                None => _ = self.mismatches.insert(key, None),
            }
        }
        if let Observed::Write(Target::Attribute(owner, name), Value::Float(new)) = event
            && let new = new.get()
            && !machine.is_in_library()
            && machine.type_name(owner) == "Rect"
            && let Some(Value::Int(old)) = machine.peek_attribute(owner, machine.name_text(name))
            && let Some(site) = machine.site().filter(|_| new != old as f64)
        {
            let count = self
                .lost_fractions
                .entry((site.module, site.line))
                .or_insert(Some(0));
            *count = count.filter(|_| new.round() == old as f64).map(|it| it + 1);
        }
        Flow::Go
    }
}

impl Watcher {
    pub fn see_frame(&mut self, game: &ZeroGame, run: &Experiment) {
        let is_due = game.frame() == FRAMES_BEFORE_PAINTING
            && self.paintings < MOST_PAINTINGS
            && self.smear.is_none();
        if is_due && sight::may_smear(game) {
            self.paintings += 1;
            self.smear = sight::is_smeared(game).then(|| run.clone().until(game.frame()));
        }
    }

    /// `modules` are the program's files, as the machine numbers them.
    pub fn suspects(
        &mut self,
        machine: &Machine,
        modules: &[usize],
        main: &Outline,
    ) -> Vec<Suspect> {
        let mismatches = self.mismatches.values().flatten().filter_map(|(site, [left, right])| {
            let (_, source) = machine.file_of(site.module)?;
            // A variable may hold a number now and a text later, so that alone proves nothing.
            let is_certain = [left, right].iter().any(|sort| matches!(**sort, "a key" | "a function"));
            let why = format!("asks whether {}. That compares {left} with {right}, and those are never equal.", excerpt(source.get(site.bytes.clone())?));
            let suspect = Suspect::new("fixed-test", site.line, "One of your tests always gives the same answer.", why);
            let file = modules.iter().position(|&module| module == site.module)?;
            (is_certain || is_fixed_sort(source, site)).then_some(Suspect { file, ..suspect })
        });
        let smear = self.smear.take().and_then(|experiment| {
            Some(Suspect {
                experiment,
                ..never_cleared(main)?
            })
        });
        let lost = self
            .lost_fractions
            .iter()
            .filter(|(_, count)| **count >= Some(LEAST_LOST_FRACTIONS));
        let lost = lost.filter_map(|(&(module, line), _)| {
            let why = "moves a Rect by less than a pixel. A Rect holds only whole numbers, so the fraction is lost.";
            let suspect = Suspect::new("lost-fraction", line, "Something that should move stands still.", why.into());
            let file = modules.iter().position(|&it| it == module)?;
            Some(Suspect { file, ..suspect })
        });
        smear.into_iter().chain(mismatches).chain(lost).collect()
    }
}

/// Whether one side is a constant, and the other a name that is never set to a constant like it.
fn is_fixed_sort(source: &str, site: &Site) -> bool {
    let Some((name, constant)) = source[site.bytes.clone()].split_once(['=', '!']) else {
        return false;
    };
    let name = name.trim().rsplit('.').next().unwrap_or_default();
    let is_text = |text: &str| text.trim_start_matches(['=', ' ']).starts_with(['"', '\'']);
    let settings: Vec<&str> = source
        .lines()
        .filter_map(|line| {
            line.split_once(&format!("{name} = "))
                .map(|(_, value)| value)
        })
        .collect();
    let is_plain = |value: &&str| {
        is_text(value)
            || value.trim().parse::<f64>().is_ok()
            || matches!(value.trim(), "True" | "False")
    };
    name.chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_')
        && !settings.is_empty()
        && settings
            .iter()
            .all(|value| is_plain(value) && is_text(value) != is_text(constant))
}
