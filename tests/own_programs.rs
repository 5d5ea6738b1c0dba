//! `platlab trace --run` and `platlab why`, as a script would run them.

use std::fs;
use std::path::Path;
use std::process::Command;

use rand_mt::Mt;

/// The exit status, stdout and stderr.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_platlab"));
    let output = command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn trace(source: &str, flags: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.py"), source).unwrap();
    run(folder.path(), &format!("trace --run game.py {flags}"))
}

#[test]
fn values_go_to_stdout_and_prints_to_stderr() {
    let source = "\u{feff}n = 0\r\ndef on_key_down(key):\r\n  print(key.name)\r\ndef update():\r\n  global n, late\r\n  n += 0.1\r\n  late = n, 'a'\r\n";
    let (status, out, err) = trace(
        source,
        "--frames 3 --keys up:2 --watch n --watch late --watch n>0 --watch 1+",
    );
    assert_eq!((status, err.as_str()), (0, "UP\n"));
    let rows: Vec<_> = out.lines().collect();
    assert_eq!(
        rows[..3],
        ["frame,n,late,n>0,1+", "0,0,,0,", "1,0.1,\"(0.1, 'a')\",1,"]
    );
    assert!(rows[4].starts_with("3,0.30000000000000004,"));
    assert_eq!(trace(source, "--frames 5 --every 2").1, "frame\n0\n2\n4\n");
}

#[test]
fn the_status_tells_the_programs_fault_from_platlabs() {
    for (body, status, words) in [
        ("exit()", 0, ""),
        ("scroe = score", 1, "game.py, line 2, frame 1: NameError"),
        ("if", 1, "game.py, line 2: SyntaxError"),
        (
            "while True: screen.draw.filled_circle((9, 9), 300, 'red')",
            1,
            "line 2, frame 1: This draws far too much",
        ),
        (
            "import numpy; numpy.zeros(3)",
            2,
            "line 2, frame 1: platlab cannot run",
        ),
    ] {
        let (found, _, err) = trace(&format!("def update():\n  {body}"), "--frames 2");
        assert_eq!(found, status, "{body}");
        assert!(
            err.contains(words) && err.is_empty() == words.is_empty(),
            "{err}"
        );
    }
    for flags in ["--keys spcae:1", "--click 3,4", "--stage 06"] {
        assert_eq!(trace("", &format!("--frames 1 {flags}")).0, 2, "{flags}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read_and_nothing_is_written() {
    use std::os::unix::fs::symlink;
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("pupil");
    fs::create_dir_all(inner.join("images")).unwrap();
    let image = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/programs/images/blob.png"
    );
    fs::copy(image, outer.path().join("out.png")).unwrap();
    fs::copy(image, inner.join("in.png")).unwrap();
    fs::write(outer.path().join("out.py"), "").unwrap();
    symlink("../../out.png", inner.join("images/out.png")).unwrap();
    symlink("../in.png", inner.join("images/in.png")).unwrap();
    symlink("../out.py", inner.join("out.py")).unwrap();
    symlink("..", inner.join("up")).unwrap();
    let status = |source: &str| {
        fs::write(inner.join("game.py"), source).unwrap();
        run(&inner, "trace --run game.py --frames 0").0
    };
    assert_eq!(status("Actor('in')\nopen('score.txt', 'w').write('1')"), 0);
    assert!(!inner.join("score.txt").exists());
    let absolute = format!("open({:?})", outer.path().join("out.py"));
    for escape in [
        "Actor('out')",
        "Actor('../../out')",
        "Actor('../up/out')",
        "import out",
        "open('up/out.py')",
        "open('../out.py')",
        &absolute,
    ] {
        assert_ne!(status(escape), 0, "{escape}");
    }
}

const FEATURES: &str = "walk gravity platforms land jump walls edges respawn monsters patrol hurt \
    coins hazards obstacles power-up goal hud think";
const BUGS: &str = "no-vx-reset whole-pixels gravity-is-speed no-vy-reset repair-before-move no-ground-reset \
    ceiling-is-ground jump-in-air probe-swapped probe-before-move turn-per-check no-send-home tile-by-pos \
    monster-by-pos append-outside-loop padded-sprite";

/// What the exported program calls a column of the core's trace.
fn expression(column: &str) -> String {
    match column.split_once('_') {
        Some((monster, name)) if monster.starts_with('m') => {
            format!("getattr(monsters[{}],'{name}','patrol')", &monster[1..])
        }
        _ if ["score", "lives", "power", "level"].contains(&column) => format!("game.{column}"),
        _ => format!("player.{column}"),
    }
}

#[test]
fn the_courses_listing_plays_as_the_core_does() {
    let mut chance = Mt::new(1);
    let mut below = |limit: u32| chance.next_u32() % limit;
    for case in 0..testing::short_or_full(9, 40) {
        let mut setup = format!(
            "--stage {} --start {},{}",
            ["11", "11", "ai"][case % 3],
            below(800),
            below(500)
        );
        setup += &format!(
            " --set GRAVITY={} --set MOVE_SPEED={}",
            f64::from(below(30)) / 10.0,
            f64::from(below(50)) / 4.0
        );
        setup.extend(
            FEATURES
                .split_whitespace()
                .filter(|_| below(8) == 0)
                .map(|name| format!(" --off {name}")),
        );
        setup.extend(
            BUGS.split_whitespace()
                .filter(|_| below(6) == 0)
                .map(|name| format!(" --bug {name}")),
        );
        let holds = ["a", "d", "d", "space", "space", "space", "r"].map(|key| {
            let first = 1 + below(200);
            format!(
                "{key}:{first}-{}",
                first + below(if key == "r" { 2 } else { 70 })
            )
        });
        let frames = format!("--frames 240 --keys {}", holds.join(","));

        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            run(folder.path(), &format!("export {setup} -o .")).0,
            0,
            "{setup}"
        );
        let (_, core, _) = run(folder.path(), &format!("trace {setup} {frames}"));
        let columns = core.lines().next().unwrap().split(',').skip(1);
        let watches: String = columns
            .map(|column| format!(" --watch {}", expression(column)))
            .collect();
        let (status, python, err) = run(
            folder.path(),
            &format!("trace --run platformer.py {frames} {watches}"),
        );
        assert_eq!(
            (status, err.as_str(), python.lines().count()),
            (0, "", 242),
            "{setup}"
        );

        let cells = |row: &str| {
            row.split(',')
                .map(|cell| cell.parse::<f64>().map_err(|_| cell.to_owned()))
                .collect::<Vec<_>>()
        };
        for (core, python) in core.lines().zip(python.lines()).skip(1) {
            assert_eq!(cells(core), cells(python), "{setup} {frames}");
        }
    }
}

#[test]
fn why_names_places_from_a_complaint_or_an_earlier_version_and_says_when_there_is_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let old = "a = Rect(0, 0, 9, 9)\ndef update():\n    a.x += 2\ndef draw():\n    screen.draw.rect(a, 'red')\n";
    let new = format!("\u{feff}# Mine.\n{}", old.replace("+=", "-=")).replace('\n', "\r\n");
    fs::write(folder.path().join("old.py"), old).unwrap();
    fs::write(folder.path().join("game.py"), new).unwrap();
    let why = |flags: &str| run(folder.path(), &format!("why --frames 5 {flags}"));
    for flags in [
        "--expect a.x==10",
        "--was old.py",
        "--was old.py --expect a.x==10",
    ] {
        let (status, out, _) = why(&format!("--run game.py --json {flags}"));
        let first = &serde_json::from_str::<serde_json::Value>(&out).unwrap()["places"][0];
        assert_eq!(
            (status, &first["in_file"], &first["line"]),
            (0, &"game.py".into(), &4.into())
        );
        assert!(first["frame"].is_u64() && first["message"].is_string());
        assert_eq!(why(&format!("--run old.py {flags}")).0, 1);
    }
    for (flags, words) in [
        ("--run game.py", "--expect"),
        ("--run game.py --expect b.x==1", "'b' is not defined"),
        ("--run game.py --expect a.x=", "cannot be worked out"),
        ("--run game.py --was older.py", "older.py"),
    ] {
        let (status, _, err) = why(flags);
        assert!(status == 2 && err.contains(words), "{flags}: {err}");
    }
}
