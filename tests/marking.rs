//! `platlab mark` and `platlab feel`, as a teacher runs them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// The exit status, stdout and stderr.
fn run(folder: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_platlab"));
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn rows(csv: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect()
}

fn write_zip(path: &Path, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn every_feel_table_gives_what_is_expected() {
    let folder = format!("{DATA}/feel-tables");
    let expected: Value =
        serde_json::from_slice(&fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    for (file, wanted) in expected.as_object().unwrap() {
        let (status, out, error) = run(&folder, &format!("feel {file}"));
        if status == 2 && wanted["or_refused"] == true {
            assert!(error.contains("Row 2"), "{error}");
            continue;
        }
        let pair = |row: &csv::StringRecord| [0, 1].map(|cell| row[cell].parse::<f64>().unwrap());
        let pairs: Vec<[f64; 2]> = serde_json::from_value(wanted["rows"].clone()).unwrap();
        assert_eq!(
            rows(&out).iter().map(pair).collect::<Vec<_>>(),
            pairs,
            "{file}: {error}"
        );
        for text in wanted["has"].as_array().unwrap() {
            assert!(out.contains(text.as_str().unwrap()), "{out}");
        }
    }
}

#[test]
fn a_zip_is_marked_and_no_bad_file_stops_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, "export --stage 04 -o game");
    let good = fs::read_to_string(folder.path().join("game/platformer.py")).unwrap();
    let rises = good.replace("player.y += player.vy", "player.y -= player.vy");
    write_zip(
        &folder.path().join("class.zip"),
        &[
            ("Ann_1_assignsubmission_file/platformer.py.txt", &good),
            ("Bo_2_assignsubmission_file/platformer.py", &rises),
            (
                "Cy_3_assignsubmission_file/platformer.py",
                "while True:\n    pass\n",
            ),
            ("Di_4_assignsubmission_file/game.zip", "not a zip"),
            ("__MACOSX/._Ann", ""),
        ],
    );
    let (status, out, error) = run(&folder, "mark --homework 4 --report slips.html class.zip");
    let rows = rows(&out);
    let results: Vec<_> = rows.iter().map(|row| [&row[0], &row[1]]).collect();
    let expected = [
        ["Ann", "done"],
        ["Bo", "not yet"],
        ["Cy", "not yet"],
        ["Di", "nothing to mark"],
    ];
    assert_eq!((status, &results[..]), (0, &expected[..]), "{out}");
    assert!(
        !rows[1][2].is_empty() && error.contains("game.zip: The zip is damaged"),
        "{out}{error}"
    );
    let page = fs::read_to_string(folder.path().join("slips.html")).unwrap();
    assert_eq!(page.matches("<section class=slip>").count(), 4);

    let (_, out, error) = run(&folder, "check .");
    assert!(
        out.contains("platformer.py.txt: no findings") && error.contains("game.zip"),
        "{out}{error}"
    );
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("Ann.py"),
        "LEVEL = [(0, 570, 5), (420, 570, 7)]",
    )
    .unwrap();
    fs::write(folder.path().join("marks.csv"), "a term's marks").unwrap();
    for command in ["check", "mark --homework level"] {
        let (status, out, error) = run(&folder, &format!("{command} --report marks.csv Ann.py"));
        assert!(
            status == 2 && out.is_empty() && error.contains("would replace"),
            "{error}"
        );
        for _ in 0..2 {
            assert_eq!(
                run(&folder, &format!("{command} --report page.html Ann.py")).0,
                0
            );
        }
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("marks.csv")).unwrap(),
        "a term's marks"
    );
}

/// The markbook's rows for one program, marked with these flags.
fn marks_of(program: &str, homework: &str, checks: &str) -> (i32, Vec<csv::StringRecord>, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/Ann.py"), program).unwrap();
    fs::write(folder.path().join("checks.py"), checks).unwrap();
    let (status, out, error) = run(&folder, &format!("mark --homework {homework} class"));
    (status, rows(&out), error)
}

const STAGE_11: &str = include_str!("data/stage-11-by-hand.py");

#[test]
fn a_teacher_can_require_an_extra_and_is_told_of_a_mistake_in_their_file() {
    let no_r = STAGE_11.replace(" or keyboard.r", "");
    assert_eq!(&marks_of(&no_r, "10", "").1[0][1], "done");
    let checks = "from platlab import require\nrequire('10', 'reset')\n";
    assert_eq!(&marks_of(&no_r, "checks.py", checks).1[0][1], "not yet");
    assert_eq!(&marks_of(STAGE_11, "checks.py", checks).1[0][1], "done");

    let (status, rows, error) =
        marks_of(STAGE_11, "checks.py", "import platlab\nplatlab.chek('A')\n");
    assert_eq!((status, rows.len()), (2, 0));
    assert!(error.contains("checks.py, line 2"), "{error}");
}

#[test]
fn a_game_that_freezes_has_not_done_its_own_level() {
    let own = STAGE_11.replace("(620, 310, 2)", "(600, 320, 2)");
    assert_eq!(&marks_of(&own, "level", "").1[0][1], "done");
    let frozen = own.replace(
        "or keyboard.r:\n",
        "or keyboard.r:\n        while True: pass\n",
    );
    assert_eq!(&marks_of(&frozen, "level", "").1[0][1], "not yet");
}

#[test]
fn the_markbook_says_when_a_result_depends_on_how_the_game_is_started() {
    let early = STAGE_11.replace("def update():", "pgzrun.go()\ndef update():");
    let row = &marks_of(&early, "04", "").1[0];
    assert_eq!(&row[1], "done");
    assert!(row[3].contains("Mu"), "{row:?}");
}

#[test]
fn marks_go_back_in_the_services_own_files_and_a_doubt_stops_them() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let table = "GRAVITY,MOVE_SPEED,how it felt,keep\n0.2,5,slow,yes\n";
    write_zip(
        &folder.path().join("class.zip"),
        &[("Ann Lee_7_assignsubmission_file/t.csv", table)],
    );
    write(
        "moodle.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade,Can change,Modified,Comments\nParticipant 7,Ann Lee,Submitted,,100.00,Yes,-,\n",
    );
    let command = "mark --homework feel --sheet moodle.csv --feedback slips.zip class.zip";
    let (status, out, error) = run(&folder, command);
    assert_eq!((status, &rows(&out)[0][3]), (0, "50.00"), "{error}");
    assert!(folder.path().join("slips.zip").exists());
    assert!(run(&folder, command).2.contains("already there"));

    write("Ann.csv", table);
    write(
        "canvas.csv",
        "Student,ID,Section,Quiz (1),Feel (2)\nPoints Possible,,,5,8\n\"Lee, Ann\",1,B,,\n\"Wu, Ann\",2,B,,\n",
    );
    for (flags, choices) in [
        ("", "\"Quiz\", \"Feel\""),
        ("--column feel ", "\"Lee, Ann\", \"Wu, Ann\""),
    ] {
        let (status, out, error) = run(
            &folder,
            &format!("mark --homework feel --sheet canvas.csv {flags}Ann.csv"),
        );
        assert!(
            status == 2 && out.is_empty() && error.contains(choices),
            "{error}"
        );
    }
    // These would take long enough for some word of progress.
    let frozen =
        Vec::from_iter((100..900).map(|id| format!("Bo_{id}_assignsubmission_file/game.py")));
    let frozen = frozen
        .iter()
        .map(|name| (name.as_str(), "def update():\n    while True: pass"));
    write_zip(&folder.path().join("other.zip"), &Vec::from_iter(frozen));
    let (status, _, error) = run(&folder, "mark --homework 11 --sheet moodle.csv other.zip");
    assert_eq!((status, error.lines().count()), (2, 1), "{error}");
    assert!(error.contains("not those of this homework"), "{error}");

    let (_, out, _) = run(&folder, "mark --homework feel --list canvas.csv class.zip");
    assert!(
        out.contains("\nAnn Lee,not yet,") && out.contains("\n\"Wu, Ann\",nothing to mark,"),
        "{out}"
    );
}
