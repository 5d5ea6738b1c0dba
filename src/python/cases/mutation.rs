use rand_mt::Mt;

use super::{cases, started};
use crate::FaultKind;

const STEPS: i64 = 100_000;
const ROUNDS: usize = 60;

/// Swaps, drops or repeats a line, or puts one of the program's words or marks in place of another.
fn mutated(source: &str, chance: &mut Mt) -> String {
    let mut below = |count: usize| chance.next_u32() as usize % count;
    let mut pieces: Vec<&str> = match below(3) {
        0 => source.split_inclusive('\n').collect(),
        _ => words_and_marks(source),
    };
    let place = below(pieces.len());
    let is_word = |piece: &str| piece.starts_with(char::is_alphanumeric);
    let alike: Vec<usize> = (0..pieces.len())
        .filter(|&other| is_word(pieces[other]) == is_word(pieces[place]))
        .collect();
    let other = alike[below(alike.len())];
    match below(5) {
        0 => pieces[place] = "",
        1 => pieces.swap(place, other),
        _ => pieces[place] = pieces[other],
    }
    pieces.concat()
}

fn words_and_marks(mut source: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = source.chars().next() {
        let word = source
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(source.len());
        let (piece, rest) = source.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        source = rest;
    }
    pieces
}

#[test]
fn mutated_programs_never_panic() {
    let mut chance = Mt::new(1);
    let mut rejected = 0;
    let mut crashed = 0;
    for (_, source, _) in cases() {
        for _ in 0..ROUNDS {
            let program = mutated(source, &mut chance);
            let outcome = std::panic::catch_unwind(|| {
                let mut machine = started(&program)?;
                machine.refill_with(STEPS);
                machine.run(STEPS * 2)
            });
            let outcome = outcome.unwrap_or_else(|_| panic!("this program panicked:\n{program}"));
            let kind = outcome.err().map(|fault| fault.kind);
            rejected += usize::from(kind == Some(FaultKind::Syntax));
            crashed += usize::from(kind == Some(FaultKind::Crash));
        }
    }
    assert!(
        rejected > 100 && crashed > 100,
        "the mutations must reach both parser and machine"
    );
}
