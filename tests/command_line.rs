//! The binary, run as a script would run it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

fn command(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_platlab"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace());
    command
}

/// The exit status, stdout and stderr.
fn run(folder: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let output = command(folder, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn every_recorded_pygame_zero_trace_matches() {
    let numbers = |line: &str| {
        line.split(',')
            .map(|cell| cell.parse::<f64>().map_err(|_| cell.to_owned()))
            .collect::<Vec<_>>()
    };
    let index = fs::read_to_string(format!("{DATA}/traces/index.tsv")).unwrap();
    for (file, flags) in index.lines().map(|line| line.split_once('\t').unwrap()) {
        let expected = fs::read_to_string(format!("{DATA}/traces/{file}")).unwrap();
        let (_, ours, _) = run(DATA, &format!("trace {flags}"));
        assert_eq!(ours.lines().count(), expected.lines().count(), "{file}");
        ours.lines()
            .zip(expected.lines())
            .for_each(|(ours, theirs)| assert_eq!(numbers(ours), numbers(theirs), "{file}"));
    }
    assert_eq!(index.lines().count(), 35);
}

#[test]
fn every_pupil_file_gives_what_is_expected() {
    let folder = format!("{DATA}/pupil-files");
    let expected: Value =
        serde_json::from_slice(&fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    for (file, wanted) in expected.as_object().unwrap() {
        let (status, json, _) = run(&folder, &format!("check --json {file}"));
        let found: Value = serde_json::from_str(&json).unwrap();
        let findings = found["findings"].as_array().unwrap();
        assert_eq!(status, i32::from(!findings.is_empty()));
        let has = |kind: &Value, line: &Value| {
            findings
                .iter()
                .any(|f| f["kind"] == *kind && (line.is_null() || f["line"] == *line))
        };
        for (key, value) in wanted.as_object().unwrap() {
            match key.as_str() {
                "has" => assert!(
                    value
                        .as_array()
                        .unwrap()
                        .iter()
                        .all(|pair| has(&pair[0], &pair[1])),
                    "{json}"
                ),
                "lacks" => assert!(
                    !value
                        .as_array()
                        .unwrap()
                        .iter()
                        .any(|kind| has(kind, &Value::Null)),
                    "{json}"
                ),
                _ => assert_eq!(found[key], *value, "{file}"),
            }
        }
    }
}

#[test]
fn bad_usage_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("--set GRAVTY=1", "Did you mean \"GRAVITY\"?"),
        ("--set GRAVITY=NaN", "not an ordinary number"),
        ("--set GRAVITY=inf", "not an ordinary number"),
        ("--set GRAVITY=0,6", "Did you mean 0.6?"),
        ("--set MAX_FALL=1e9", "past the limit"),
        ("--bug probe-swaped", "Did you mean \"probe-swapped\"?"),
        ("--stage land", "Did you mean \"06\"?"),
        ("--on jump --off jump", "both on and off"),
        ("--keys d:9-2", "ends before it starts"),
        ("--from pupil-files/decimal-comma.py", "Line 2"),
        ("--stage nowhere.toml", "cannot be read"),
    ] {
        let (status, out, error) = run(DATA, &format!("trace --frames 1 {arguments}"));
        assert!(
            status == 2 && out.is_empty() && error.contains(cause),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn flags_win_over_the_file_which_wins_over_the_stage() {
    let (_, out, _) = run(
        DATA,
        "trace --from pupil-files/plain.py --set GRAVITY=2 --frames 1 --keys d:1",
    );
    assert!(out.ends_with("1,606,102,6,2,0\n"), "{out}");
}

#[test]
fn a_closed_pipe_ends_a_trace_quietly() {
    let mut child = command(DATA, "trace --frames 1000000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .nth(1)
            .unwrap()
            .unwrap(),
        "0,600,100,0,0,0"
    );
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn export_leaves_a_pupils_file_alone_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("platformer.py");
    fs::write(&program, "mine").unwrap();
    assert_eq!(
        (
            run(&folder, "export -o .").0,
            fs::read_to_string(&program).unwrap().as_str()
        ),
        (2, "mine")
    );
    assert_eq!(run(&folder, "export --stage 11 -o . --force").0, 0);
    assert!(folder.path().join("pgzhelper.py").exists());
    assert_eq!(run(&folder, "check platformer.py").0, 0);
}

#[test]
fn one_bad_file_does_not_stop_the_class_report() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.py"), b"\xff\xfeG\0").unwrap();
    fs::write(folder.path().join("b&c.PY"), "LEVEL = [(420, 570, 7)]").unwrap();
    let (status, out, error) = run(&folder, "check --json . --report out.html");
    assert_eq!((status, out.lines().count()), (2, 2));
    assert!(error.contains("a.py: Line 1 is not UTF-8"));
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    assert!(page.contains("b&amp;c.PY") && page.matches("<use href=\"#platform1\"").count() == 7);
}

#[test]
fn feel_fills_in_the_measured_columns() {
    let (status, out, _) = run(DATA, "feel formats/feel.csv");
    assert_eq!(status, 0);
    assert!(
        out.starts_with("GRAVITY,MOVE_SPEED,how it felt,suits,keep,frames to cap,landing frame,")
    );
    assert!(
        out.contains("\n0.6,5,just right,a knight,yes,30,40,18,156.4,230,46,12,no,"),
        "{out}"
    );
}

#[test]
fn stages_lists_stages_lessons_and_challenges() {
    let (_, out, _) = run(DATA, "stages");
    let count = |kind| {
        out.lines()
            .filter(|line| line.split_whitespace().nth(1) == Some(kind))
            .count()
    };
    assert_eq!(
        [count("stage"), count("lesson"), count("challenge")],
        [14, 8, 32]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_says_so() {
    let output = command(DATA, "")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"));
}

#[test]
fn learn_prints_the_rules_or_says_why_there_are_none() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |table: &str, flags: &str| {
        fs::write(folder.path().join("a.csv"), table).unwrap();
        run(&folder, &format!("learn {flags} a.csv"))
    };
    let table = "\u{feff}gap;action\r\n1;run\r\n2;run\r\n4;jump\r\n9;stop\r\n";
    let (status, out, _) = learn(table, "");
    assert!(
        status == 0 && out.starts_with("def decide(gap):\n    if gap > 3:\n        if gap > 6.5:"),
        "{out}"
    );
    assert_eq!(learn(table, "--depth 1").1.matches("return").count(), 2);
    for (table, cause) in [
        ("gap,action\n", "no examples"),
        ("gap,action\n1,run\n", "only one action"),
        (
            "gap,action\n1,run\nwide,jump\n",
            "Line 3: gap needs a number",
        ),
    ] {
        let (status, out, error) = learn(table, "");
        assert!(
            status == 2 && out.is_empty() && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_table_can_be_written_for_excel_and_replaces_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        format!("{DATA}/formats/feel.csv"),
        folder.path().join("in.csv"),
    )
    .unwrap();
    let (_, printed, _) = run(&folder, "feel in.csv");
    assert!(printed.starts_with("GRAVITY") && printed.contains("légère"));
    for command in ["feel in.csv", "mark --homework feel in.csv"] {
        let (_, printed, _) = run(&folder, command);
        assert_eq!(run(&folder, &format!("{command} -o out.csv --force")).0, 0);
        let written = fs::read_to_string(folder.path().join("out.csv")).unwrap();
        assert_eq!(written, format!("\u{feff}{printed}"));
        let (status, _, error) = run(&folder, &format!("{command} -o in.csv"));
        assert!(status == 2 && error.contains("already there"));
    }
}

#[test]
fn only_a_table_gets_advice_about_spreadsheets() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.py", "a.csv"] {
        fs::write(folder.path().join(name), b"# l\xe9g\xe8re").unwrap();
    }
    for command in ["check a.py", "trace --run a.py --frames 1"] {
        let (_, _, error) = run(&folder, command);
        assert!(error.contains("your editor") && !error.contains("spreadsheet"));
    }
    assert!(run(&folder, "feel a.csv").2.contains("CSV UTF-8"));
}
