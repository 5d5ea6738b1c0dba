mod verdicts;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use super::{Check, CheckMark, Goal, Kind, Report};
use base::built_in;
use pgzero::{Files, Program, ZeroGame, box_of};

const SLIPS: &str = "tests/data/slips";
const MISHAPS: &str = "tests/data/mishaps";
const OWN_GAMES: &str = "tests/slips/games";

pub(crate) fn program(folder: &str, file: &str) -> Program {
    let images = testing::files_in(&format!("{folder}/images")).into_iter();
    let images = images.map(|(name, bytes)| (format!("images/{name}"), bytes));
    Program {
        folder: Rc::new(Files::from_iter(images)),
        ..Program::alone(file, &testing::text(&format!("{folder}/{file}")))
    }
}

pub(crate) fn changed(program: Program, from: &str, to: &str) -> Program {
    assert!(program.source.contains(from), "{from}");
    Program {
        source: program.source.replacen(from, to, 1),
        ..program
    }
}

fn goal(stage: Option<&str>) -> Goal {
    #[derive(Deserialize)]
    struct StageFile {
        id: String,
        features: Vec<String>,
    }
    let files = built_in::names_in("stages").map(|name| built_in::text(&format!("stages/{name}")));
    let mut stages = files.map(|text| toml::from_str::<StageFile>(text).unwrap());
    Goal {
        features: stage.map(|id| stages.find(|stage| stage.id == id).unwrap().features),
        ..Goal::default()
    }
}

pub(crate) fn check(program: &Program, stage: Option<&str>) -> Report {
    Check::run(program, &goal(stage))
}

pub(crate) fn messages(report: &Report) -> Vec<String> {
    report
        .findings
        .iter()
        .map(|finding| finding.message())
        .collect()
}

#[derive(Deserialize)]
struct Expected {
    stage: Option<String>,
    lines: Vec<usize>,
}

fn assert_expected(folder: &str, with_stage: bool, is_wanted: fn(&Expected) -> bool) {
    let table = testing::text(&format!("{folder}/expected.json"));
    let table: BTreeMap<String, Expected> = serde_json::from_str(&table).unwrap();
    for (file, expected) in table.iter().filter(|(_, expected)| is_wanted(expected)) {
        let report = check(
            &program(folder, file),
            expected.stage.as_deref().filter(|_| with_stage),
        );
        let is_right = report
            .findings
            .first()
            .map_or(expected.lines.is_empty(), |first| {
                expected.lines.contains(&first.line)
            });
        assert!(is_right, "{file}: {:#?}", messages(&report));
    }
}

#[test]
fn each_slip_in_a_platformer_is_placed() {
    assert_expected(SLIPS, true, |expected| !expected.lines.is_empty());
}

#[test]
fn working_platformers_get_no_finding_with_a_stage_or_without() {
    assert_expected(SLIPS, true, |expected| expected.lines.is_empty());
    assert_expected(SLIPS, false, |expected| expected.lines.is_empty());
}

#[test]
fn each_slip_in_another_kind_of_game_is_placed() {
    assert_expected(MISHAPS, false, |_| true);
    assert!(
        check(&program(MISHAPS, "good-stars.py"), None)
            .rows
            .is_empty()
    );
}

#[test]
fn other_styles_pass_every_checkpoint_that_they_attempt() {
    for file in ["bodies.py", "functions.py", "subclasses.py", "wrappers.py"] {
        let report = check(&program(OWN_GAMES, file), Some("11"));
        let not_passed = report
            .rows
            .iter()
            .filter(|row| row.mark != CheckMark::Passed && row.is_required);
        assert_eq!(
            not_passed.map(|row| &row.id[..]).collect::<Vec<_>>(),
            [""; 0],
            "{file}"
        );
        assert_eq!(messages(&report), [""; 0], "{file}");
    }
}

#[test]
fn fair_choices_are_not_slips() {
    let choices = [
        ("    boy.dx = 0\n    if", "    boy.dx *= 0.8\n    if"),
        (
            "        boy.left = 0\n    if boy.right > WIDTH:\n        boy.right = WIDTH",
            "        boy.right = WIDTH\n    if boy.right > WIDTH:\n        boy.left = 0",
        ),
        ("PULL = 0.5", "PULL = 1.2"),
        ("RUN = 4", "RUN = 12"),
        ("RUN = 4", "RUN = 1.5"),
        (
            "front = ghoul.right + 1\n    else:\n        front = ghoul.left - 1",
            "front = ghoul.x\n    else:\n        front = ghoul.x",
        ),
    ];
    for (from, to) in choices {
        let report = check(
            &changed(program(OWN_GAMES, "functions.py"), from, to),
            Some("11"),
        );
        assert_eq!(messages(&report), [""; 0], "{to}");
    }
}

#[test]
fn a_level_is_not_blamed_for_a_fall_through_it() {
    let heavy = changed(
        program(SLIPS, "good-stage-06.py"),
        "GRAVITY = 0.6\nMAX_FALL = 18",
        "GRAVITY = 12\nMAX_FALL = 100",
    );
    let report = check(&heavy, Some("06"));
    let is_about_tiles = |line: usize| {
        heavy
            .source
            .lines()
            .nth(line - 1)
            .unwrap()
            .contains("platform1")
    };
    assert!(
        !report
            .findings
            .iter()
            .any(|finding| finding.is_sure && is_about_tiles(finding.line))
    );
}

#[test]
fn unfinished_work_fails_only_the_stage_that_was_asked_for() {
    let report = check(&program(SLIPS, "good-stage-06.py"), Some("07"));
    let [finding] = &report.findings[..] else {
        panic!("{:?}", messages(&report))
    };
    assert_eq!(
        (finding.slip.as_str(), finding.is_sure),
        ("jump/none", false)
    );
}

#[test]
fn an_experiment_plays_again_beside_the_mended_game() {
    let sliding = program(SLIPS, "slides-on.py");
    let report = check(&sliding, None);
    let finding = &report.findings[0];
    let last_step = |program: &Program, experiment: &super::Experiment| {
        let mut game = ZeroGame::start(program).unwrap();
        let mut lefts = Vec::new();
        for frame in 1..=experiment.frame {
            let inputs = experiment.prepare(&mut game, frame);
            game.step(&inputs).unwrap();
            lefts.push(box_of(game.machine(), experiment.subject.unwrap()).unwrap()[0]);
        }
        (lefts[lefts.len() - 1] - lefts[lefts.len() - 2]).abs()
    };
    let (mended, its_experiment) = finding.mended.as_ref().unwrap();
    assert_eq!(last_step(&sliding, &finding.experiment), 5.0);
    assert_eq!(last_step(mended, its_experiment), 0.0);
    assert!(
        !finding.message().contains("vx = 0"),
        "it gives the answer away"
    );
}

#[test]
fn a_crash_comes_with_keys_that_reach_it() {
    let crashing = program(MISHAPS, "score-is-local.py");
    let finding = &check(&crashing, None).findings[0];
    let script: pgzero::InputScript = finding.experiment.keys().parse().unwrap();
    let mut game = ZeroGame::start(&crashing).unwrap();
    let crash = (1..=finding.experiment.frame)
        .find_map(|frame| Some((frame, game.step(&script.inputs(frame)).err()?.line)));
    assert_eq!(
        (finding.kind, crash),
        (Kind::Crash, Some((finding.experiment.frame, finding.line)))
    );
}

#[test]
fn slices_and_windows_line_endings_change_nothing() {
    let plain = program(SLIPS, "sky-walker.py");
    let saved = Program {
        source: format!("\u{feff}{}", plain.source.trim_end().replace('\n', "\r\n")),
        ..plain.clone()
    };
    let mut sliced = Check::new(&saved, &goal(None));
    let slices = std::iter::from_fn(|| (!sliced.advance(300_000)).then_some(())).count();
    let whole = check(&plain, None);
    assert!(slices > 10);
    assert_eq!(
        (messages(sliced.report()), &sliced.report().rows),
        (messages(&whole), &whole.rows)
    );
}

#[test]
fn a_gap_in_platlab_is_not_the_pupils_slip() {
    let report = check(&Program::alone("game.py", "import numpy\n"), Some("11"));
    assert_eq!(
        report
            .findings
            .iter()
            .map(|finding| finding.kind)
            .collect::<Vec<_>>(),
        [Kind::Unsupported]
    );
    assert!(report.rows.iter().all(|row| row.mark == CheckMark::Waiting));
}

#[test]
fn suspects_are_found_and_their_innocent_twins_are_not() {
    let cases = [
        (
            "no-effect",
            "x = 1\ndef update():\n    x + 1",
            "x = 1\ndef update():\n    print(x + 1)",
        ),
        (
            "no-f",
            "hp = 1\ndef draw():\n    screen.draw.text('HP {hp}', (0, 0))",
            "hp = 1\nprint(f'{hp}', '{hp}'.format(hp=hp))\nprint('{hp}'.format(hp=hp))\nprint('{other}')",
        ),
        (
            "no-self",
            "class A:\n    def f(self):\n        v = 1\n        return self.v",
            "class A:\n    def f(self):\n        v = 1\n        return self.v + v",
        ),
        (
            "fixed-test",
            "def update():\n    if keys.A:\n        pass",
            "def update():\n    if keyboard[keys.A]:\n        pass",
        ),
        (
            "fixed-test",
            "x = 1\nif x < 0 and x > 800:\n    pass",
            "x = 1\nif x > 0 and x < 800:\n    pass",
        ),
        (
            "fixed-test",
            "s = 'play'\nif s == 'paly':\n    pass",
            "s = 'play'\nif s == 'over':\n    pass",
        ),
        (
            "defined-twice",
            "def update():\n    print()\ndef update():\n    pass",
            "def update():\n    print()",
        ),
        (
            "hook-never-called",
            "import pgzrun\npgzrun.go()\ndef draw():\n    pass",
            "import pgzrun\ndef draw():\n    pass\npgzrun.go()",
        ),
        (
            "changed-in-loop",
            "a = [1]\nfor b in a:\n    a.remove(b)",
            "a = [1]\nfor b in a:\n    if b:\n        a.remove(b)\n        break",
        ),
        (
            "drawn-over",
            "def draw():\n    screen.draw.text('a', (0, 0))\n    screen.clear()",
            "def draw():\n    screen.clear()\n    screen.draw.text('a', (0, 0))",
        ),
        (
            "twice",
            "a = Rect(0, 0, 1, 1)\ndef update():\n    a.x += 1\n    a.y += 1\n    a.x += 1\n    a.y += 1",
            "a = Rect(0, 0, 1, 1)\ndef update():\n    a.x += 1\n    a.y += 1\n    a.x += 1\n    a.y -= 1",
        ),
        (
            "only-once",
            "def update():\n    pass\nif keyboard.a:\n    print()",
            "def update():\n    if keyboard.a:\n        print()",
        ),
        (
            "in-a-loop",
            "a = Rect(0, 0, 1, 1)\nb = [1, 2]\ndef update():\n    for c in b:\n        print(c)\n        a.x += 1",
            "a = Rect(0, 0, 1, 1)\nb = [1, 2]\ndef update():\n    for c in b:\n        print(c)\n        a.x += c",
        ),
        (
            "lost-fraction",
            "a = Rect(9, 0, 1, 1)\ndef update():\n    a.x += 0.3",
            "a = Rect(9, 0, 1, 1)\ndef update():\n    a.x += 1.3",
        ),
        (
            "unreachable",
            "def update():\n    match WIDTH:\n        case 1:\n            return\n            print(1)\nWIDTH = 90",
            "def update():\n    match WIDTH:\n        case 1:\n            return\n        case _:\n            print(1)\nWIDTH = 90",
        ),
        (
            "grows",
            "a = []\ndef update():\n    a.append(1)",
            "a = []\ndef update():\n    a.append(1)\n    if len(a) > 500:\n        a.pop(0)",
        ),
        (
            "misspelt",
            "a = Actor('a')\na.sped = 1\na.speed = 2\nprint(a.speed)",
            "a = Actor('a')\na.vy = 1\na.vx = 2\nprint(a.vx)",
        ),
    ];
    let goal = goal(None);
    for (slip, guilty, innocent) in cases {
        let slips = |source| {
            Check::run(&Program::alone("game.py", source), &goal)
                .findings
                .into_iter()
                .map(|finding| finding.slip)
                .collect::<Vec<_>>()
        };
        assert_eq!(slips(guilty), [slip], "{guilty}");
        assert_eq!(slips(innocent), [""; 0], "{innocent}");
    }
}

#[test]
fn false_with_a_small_letter_gets_a_suggestion() {
    let report = check(&Program::alone("game.py", "on_ground = false"), None);
    assert!(messages(&report)[0].ends_with("Did you mean False?"));
}

#[test]
fn a_platformers_own_kinds_of_slip_are_named() {
    let slips = [
        ("boy.top > HEIGHT", "boy.top > WIDTH", "wrong-axis", 110),
        ("ghoul.left - 1", "ghoul.left + 1", "lopsided", 101),
    ];
    for (from, to, slip, line) in slips {
        let report = check(
            &changed(program(OWN_GAMES, "functions.py"), from, to),
            Some("11"),
        );
        let first = &report.findings[0];
        assert_eq!((first.slip.as_str(), first.line), (slip, line), "{to}");
    }
}

#[test]
fn a_missing_line_is_placed_beside_its_gap() {
    let gaps = [
        ("functions.py", "    go_down()\n", "def go_down"),
        (
            "functions.py",
            "            else:\n                boy.left",
            "boy.left = brick",
        ),
    ];
    for (file, lost, pointed_at) in gaps {
        let working = program(OWN_GAMES, file);
        let (_, kept) = lost.split_once('\n').unwrap();
        let gap = working.source.split(lost).next().unwrap().lines().count();
        let broken = changed(working, lost, kept);
        let line = check(&broken, Some("11")).findings[0].line;
        let text = broken.source.lines().nth(line - 1).unwrap();
        assert!(
            [gap, gap + 1].contains(&line) || text.contains(pointed_at),
            "{lost}: {line}"
        );
    }
}

#[test]
fn a_forgotten_return_comes_before_the_crash_that_it_causes() {
    let source = "def half(n):\n    print(n / 2)\nx = half(4)\nprint(x + 1)";
    let report = check(&Program::alone("game.py", source), None);
    let found = report.findings.iter().map(|it| (it.slip.as_str(), it.line));
    assert_eq!(Vec::from_iter(found), [("no-return", 2), ("crash", 4)]);
}

#[test]
fn pasted_lines_are_told_in_a_pupils_words() {
    let working = program(SLIPS, "good-stage-06.py");
    let (start, end) = ["    for p in platforms:\n        if overlaps", "def draw"]
        .map(|it| working.source.find(it).unwrap())
        .into();
    let block = &working.source[start..end];
    let at_the_end = block
        .lines()
        .map(|it| format!("{}\n", it.strip_prefix("    ").unwrap_or(it)));
    let outside = changed(working.clone(), block, "\n");
    let outside = Program {
        source: outside.source.replace("pgzrun.go()", "") + &String::from_iter(at_the_end),
        ..outside
    };
    let said = messages(&check(&outside, Some("06")));
    assert!(
        said[0].contains("these lines are outside update(), so they run only once"),
        "{said:?}"
    );

    let making = "def update():\n    platforms.append(Actor('platform1', topleft=(0, 570)))\n";
    let growing = changed(working, "def update():\n", making);
    let line = 2 + growing
        .source
        .lines()
        .position(|it| it == "def update():")
        .unwrap();
    let report = check(&growing, Some("06"));
    assert!(
        report
            .findings
            .iter()
            .all(|it| it.line == line || !it.is_sure),
        "{:?}",
        messages(&report)
    );
    assert_eq!(
        (report.findings[0].slip.as_str(), report.findings[0].line),
        ("grows", line)
    );
}

#[test]
fn a_crash_inside_the_library_is_explained_by_the_call() {
    for (line, advice) in [
        ("screen.draw.text(hp, (9, 9))", "inside str()"),
        ("screen.draw.text(hp,\n        (9, 9))", "inside str()"),
        ("screen.draw.text('HP', hp, (9, 9))", "+ str("),
        ("screen.draw.text('HP', str(hp), (9, 9))", "+ str("),
        ("screen.draw.text(str(hp), 9, 9)", "two numbers in brackets"),
        ("print(hp.replace('a', 'b'))", "before the dot"),
        ("hp.replace('a', 'b')", "before the dot"),
        ("a, b = str(hp)", "names on the left"),
        ("for a, b in sorted([str(hp)]): pass", "names on the left"),
    ] {
        let source = format!("hp = 100\ndef draw():\n    {line}\n");
        let report = check(&Program::alone("game.py", &source), None);
        let why = &report.findings[0].why;
        assert!(why.contains(advice), "{line}: {why}");
    }
}
