use super::{SyntaxKind, parse};

fn verdict(source: &str) -> String {
    match parse(source) {
        Ok(_) => "accepted".to_string(),
        Err(error) => format!(
            "{:?}Error on line {}: {}",
            match error.kind {
                super::SyntaxKind::NoBreakSpace => super::SyntaxKind::Syntax,
                kind => kind,
            },
            error.line,
            error.message
        ),
    }
}

#[test]
fn errors_have_the_line_and_wording_recorded_from_cpython() {
    let mut source = String::new();
    let mut checked = 0;
    let mut wrong = Vec::new();
    for line in include_str!("../../../tests/python/syntax.txt").lines() {
        let Some(recorded) = line.strip_prefix("#> ") else {
            source += &format!("{line}\n");
            continue;
        };
        let found = verdict(&source);
        if found != recorded {
            wrong.push(format!("{source}CPython: {recorded}\nplatlab: {found}\n"));
        }
        source.clear();
        checked += 1;
    }
    assert!(checked > 100);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_f_string_of_python_3_12_is_accepted_and_known_for_one() {
    for newer in [r#"f"{scores["a"]}""#, r#"f"{'\n'.join(a)}""#] {
        let source = format!("a = 1\nx = {newer}\n");
        assert_eq!(verdict(&source), "accepted");
        assert_eq!(super::line_that_needs_3_12(&source), Some(2));
    }
    assert_eq!(super::line_that_needs_3_12("x = f\"{scores['a']}\""), None);
}

#[test]
fn deep_and_huge_programs_are_refused_as_too_large() {
    let many = |piece: &str| piece.repeat(20_000);
    let blocks: String = (0..150)
        .map(|depth| format!("{}if x:\n", " ".repeat(depth)))
        .collect();
    let matches: String = (0..150)
        .map(|depth| format!("{0}match x:\n{0} case 1:\n", "  ".repeat(depth)))
        .collect();
    let programs = [
        format!("{matches}{}pass", "  ".repeat(150)),
        format!("match x:\n case {}1{}: pass", many("["), many("]")),
        format!(
            "match x:\n case {}1{}: pass",
            "A(".repeat(150),
            ")".repeat(150)
        ),
        format!("match x:\n case a{}: pass", many(".b")),
        format!("x = 1{}", many(" + 1")),
        format!("x = a{}", many(".b")),
        format!("x = a{}", many("()")),
        format!("x = f'{{1{}}}'", many(" + 1")),
        format!("x = {}1{}", many("["), many("]")),
        format!("x = {}1", many("-")),
        format!("x = {}1", many("not ")),
        format!("x = {}1", many("lambda: ")),
        format!("x = {}1", many("1 if a or b else ")),
        format!("{blocks}{}pass", " ".repeat(150)),
        "x = 1\n".repeat(200_000),
    ];
    for program in programs {
        let kind = parse(&program).err().map(|error| error.kind);
        assert_eq!(kind, Some(SyntaxKind::TooLarge), "{}", &program[..30]);
    }
}

#[test]
fn long_flat_programs_are_accepted() {
    let many = |piece: &str| piece.repeat(5_000);
    let programs = [
        format!("if x == 0: pass\n{}", many("elif x == -1: pass\n")),
        format!("level = [{}]", many("(-1, a.b + 2), ")),
        format!("x = a{}", many(" or b.c == 1")),
        format!("x = ({})", many("'row'\n")),
    ];
    for program in programs {
        assert_eq!(verdict(&program), "accepted", "{}", &program[..30]);
    }
}
