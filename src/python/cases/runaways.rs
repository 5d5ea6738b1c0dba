use super::{finish, started};
use crate::{FaultKind, Limit};

/// Runs the program inside a `try` that would catch anything catchable. Its first line is line 1.
fn ending(program: &str, steps: Option<i64>) -> (FaultKind, usize) {
    let indented = program.replace('\n', "\n    ");
    let source = format!("try:\n    {indented}\nexcept BaseException:\n    pass\n");
    let mut machine = started(&source).unwrap();
    if let Some(steps) = steps {
        machine.refill_with(steps);
    }
    let fault = finish(machine)
        .1
        .unwrap_or_else(|| panic!("this ended by itself:\n{program}"));
    (fault.kind, fault.line - 1)
}

#[test]
fn endless_work_runs_out_of_steps_at_its_line() {
    let programs = [
        ("x = 0\nwhile True:\n    x += 1", 2),
        (
            "while True:\n    try:\n        1 / 0\n    except:\n        pass",
            1,
        ),
        ("x = 0\nsum(range(10**12))", 2),
        ("max(n for n in range(10**12))", 1),
        ("import itertools\n0 in itertools.cycle([1])", 2),
        ("import re\nre.match('(a+)+b', 'a' * 99)", 2),
        ("import math\nmath.factorial(10**9)", 2),
        ("text = 'a' * 10**5\nwhile True:\n    text.count('b')", 2),
        (
            "a = b = ()\nfor _ in range(60):\n    a, b = (a, a), (b, b)\nhash(a)",
            4,
        ),
    ];
    for (program, line) in programs {
        let wanted = (FaultKind::Limit(Limit::Steps), line);
        assert_eq!(ending(program, Some(1_000_000)), wanted, "{program}");
    }
}

#[test]
fn huge_things_and_floods_meet_a_limit_at_their_line() {
    let programs = [
        ("x = 0\n[0] * 10**10", 2),
        ("10**10**9", 1),
        ("1 << 10**12", 1),
        ("text = 'ab'\nwhile True:\n    text += text", 3),
        ("list(range(10**12))", 1),
        ("'a'.center(10**12)", 1),
        ("('a' * 10**5).replace('a', 'b' * 10**5)", 1),
        ("''.join(['a' * 10**6] * 10**4)", 1),
        ("f'{1:{10**12}}'", 1),
        ("'%1000000000000d' % 1", 1),
        ("import random\nrandom.getrandbits(10**12)", 2),
        ("while True:\n    print('hello')", 2),
        (
            "class A:\n    def __lt__(a, b): return sorted([a, b])\nA() < A()",
            2,
        ),
    ];
    for (program, line) in programs {
        let (kind, found) = ending(program, None);
        assert!(matches!(kind, FaultKind::Limit(_)), "{program}: {kind:?}");
        assert_eq!(found, line, "{program}");
    }
}

#[test]
fn endless_recursion_is_cpythons_error() {
    let fault = finish(started("def f():\n    f()\nf()").unwrap())
        .1
        .unwrap();
    assert_eq!((fault.class.as_str(), fault.line), ("RecursionError", 2));
}
