use std::cell::RefCell;
use std::rc::Rc;

use super::{cases, finish, run, started, transcript};
use crate::{Flow, Machine, Observed, Observer, Progress};

const PRELUDE: &str = include_str!("../../../tests/python/prelude.py");

fn assert_none(differences: Vec<String>) {
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn difference(name: &str, recorded: &str, found: &str) -> Option<String> {
    let same = recorded
        .lines()
        .zip(found.lines())
        .take_while(|(a, b)| a == b)
        .count();
    let [wanted, got] = [recorded, found].map(|text| text.lines().nth(same).unwrap_or("(the end)"));
    (recorded != found).then(|| format!("{name}\n  CPython: {wanted}\n  platlab: {got}"))
}

#[test]
fn cases_print_what_cpython_printed() {
    assert!(!cases().is_empty());
    let differences = cases().into_iter().filter_map(|(name, source, recorded)| {
        difference(&name, recorded, &transcript(run(source)))
    });
    assert_none(differences.collect());
}

#[test]
fn a_snapshot_from_any_pause_plays_on_identically() {
    for (name, source, _) in cases() {
        let whole = transcript(run(source));
        let mut machine = started(source).unwrap();
        let mut slice = 20;
        while machine.run(slice) == Ok(Progress::Paused) {
            assert_eq!(transcript(finish(machine.clone())), whole, "{name}");
            slice += slice / 2;
        }
    }
}

#[test]
fn one_instruction_at_a_time_prints_pays_and_covers_the_same() {
    struct Idle;
    impl Observer for Idle {
        fn see(&mut self, _: &Machine, _: Observed) -> Flow {
            Flow::Go
        }
    }
    let ending = |mut machine: Machine| {
        let outcome = machine.run(i64::MAX).map(drop);
        let lines = Vec::from_iter(machine.lines_run());
        (machine.take_printed(), outcome, machine.steps_left(), lines)
    };
    for (name, source, _) in cases() {
        let mut observed = started(source).unwrap();
        observed.set_observer(Some(Rc::new(RefCell::new(Idle))));
        assert!(
            ending(observed) == ending(started(source).unwrap()),
            "{name}"
        );
    }
}

/// Each line of a table is an expression, `  #> ` and its result.
fn check_table(table: &str) {
    let rows: Vec<_> = table
        .lines()
        .map(|row| row.split_once("  #> ").unwrap())
        .collect();
    assert!(!rows.is_empty());
    let prints = rows
        .iter()
        .map(|(source, _)| format!("print(outcome(lambda: ({source})))\n"));
    let found = transcript(run(&(PRELUDE.to_owned() + &prints.collect::<String>())));
    let results = rows.iter().zip(found.lines());
    let differences = results.filter_map(|((source, wanted), got)| difference(source, wanted, got));
    assert_none(differences.collect());
    assert_eq!(found.lines().count(), rows.len());
}

#[test]
fn built_in_functions_agree() {
    check_table(include_str!(
        "../../../tests/python/expressions/builtins.txt"
    ));
}

#[test]
fn common_mistakes_have_cpythons_wording() {
    check_table(include_str!(
        "../../../tests/python/expressions/mistakes.txt"
    ));
}

#[test]
fn modules_agree() {
    check_table(include_str!(
        "../../../tests/python/expressions/modules.txt"
    ));
}

#[test]
fn numbers_agree() {
    check_table(include_str!(
        "../../../tests/python/expressions/numbers.txt"
    ));
}

#[test]
fn text_agrees() {
    check_table(include_str!("../../../tests/python/expressions/text.txt"));
}

#[test]
fn random_expressions_agree() {
    check_table(include_str!("../../../tests/python/random.txt"));
}
