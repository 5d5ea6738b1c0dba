//! The timings of finding a slip.

use std::time::Instant;

use course::stage::Catalogue;
use inspect::debugger::Sources;
use inspect::diagnose::Check;
use inspect::lab::Experiment;
use inspect::why::{Answer, Comparison, Complaint, Inquiry};
use pgzero::Program;

pub const STAGE_11: &str = include_str!("../data/stage-11-by-hand.py");
/// Each slip is the last place where the first text stands, changed to the second.
pub const SLIPS: [(&str, &str); 5] = [
    ("-MOVE_SPEED", "MOVE_SPEED"),
    ("player.y += ", "player.y -= "),
    ("player.vy = 0", "pass"),
    ("player.on_ground = False", "pass"),
    ("m.right + 1", "m.left - 1"),
];

const MENU: &str = "\
state = 'title'
start = Rect(300, 380, 200, 50)
def on_key_down(key):
    global state
    if state == 'title':
        state = 'menu'
def on_mouse_down(pos):
    global state
    if state == 'menu' and start.collidepoint(pos):
        state = 'play'
def update():
    if state == 'play':
        play()
def draw():
    if state == 'play':
        return show()
    screen.fill('black')
    screen.draw.text(state, center=(400, 100))
    if state == 'menu':
        screen.draw.filled_rect(start, 'green')
";
const BUSY: &str = "def update():\n    for a in platforms:\n        for b in platforms:\n            overlaps(a, b)";

pub fn with_slip((right, wrong): (&str, &str)) -> String {
    let (before, after) = STAGE_11
        .rsplit_once(right)
        .expect("the program has this text");
    [before, wrong, after].concat()
}

/// He paces for a minute, and jumps for the first time just before its end.
fn answers() -> [f64; 2] {
    let keys = String::from_iter(
        (0..88).map(|it| format!("{}:{}-{},", ["a", "d"][it % 2], 60 + 40 * it, 65 + 40 * it)),
    );
    let run = Experiment {
        script: (keys + "space:3590").parse().expect("these are keys"),
        frame: 3600,
        ..Experiment::default()
    };
    let broken = STAGE_11.replace("= JUMP_SPEED", "= -JUMP_SPEED");
    let line = 1 + broken
        .lines()
        .take_while(|it| !it.contains("= -JUMP_SPEED"))
        .count();
    let program = Program::alone("platformer.py", &broken);
    let timed = |answer: &dyn Fn() -> Option<Answer>| {
        let start = Instant::now();
        let is_right = matches!(answer(), Some(Answer::Places(places)) if places.iter().any(|it| it.line == line));
        assert!(is_right, "the time of a wrong answer means nothing");
        start.elapsed().as_secs_f64()
    };
    let complaint = Complaint::expecting("player.vy < -3", run.frame);
    let edited = broken
        .replace("platforms", "blocks")
        .replace("def draw():", "def draw():\n    spare = 1");
    let versions = [STAGE_11, &edited].map(|it| Sources::alone(&program.file, it));
    [
        timed(&|| {
            Inquiry::new(&program, run.clone(), &complaint)
                .advance(u64::MAX)
                .cloned()
        }),
        timed(&|| {
            Comparison::new(&program, versions.clone(), run.clone(), None)
                .advance(u64::MAX)
                .cloned()
        }),
    ]
}

pub fn rows() -> Vec<(&'static str, f64)> {
    let catalogue = Catalogue::built_in();
    let goal = catalogue.goal(Some(&catalogue.stage_or_first("11")));
    let seconds = |source: &str, has_slip: bool| {
        let start = Instant::now();
        let report = Check::run(&Program::alone("platformer.py", source), &goal);
        assert_eq!(
            report.findings.is_empty(),
            !has_slip,
            "the time of a wrong verdict means nothing"
        );
        start.elapsed().as_secs_f64()
    };
    let cleared = seconds(STAGE_11, false);
    let playing = STAGE_11
        .replace("def update()", "def play()")
        .replace("def draw()", "def show()");
    let behind_a_menu = seconds(&playing.replace("pgzrun.go()", MENU), false);
    let busy = STAGE_11.replace("def update():", BUSY);
    let slowest = [busy.clone(), busy.replace(SLIPS[4].0, SLIPS[4].1)].map(|source| {
        let start = Instant::now();
        Check::run(&Program::alone("platformer.py", &source), &goal);
        start.elapsed().as_secs_f64()
    });
    let mut placed = SLIPS.map(|slip| seconds(&with_slip(slip), true));
    placed.sort_by(f64::total_cmp);
    let [from_a_complaint, from_a_version] = answers();
    vec![
        (
            "why: a complaint about a minute's recording, s",
            from_a_complaint,
        ),
        ("why: the same from an earlier version, s", from_a_version),
        ("check: a working program cleared, s", cleared),
        ("check: the same behind a menu, s", behind_a_menu),
        (
            "check: a very busy game, with a slip or without, s",
            slowest[0].max(slowest[1]),
        ),
        ("check: a slip placed, s", placed[2]),
        ("check: the slowest of five slips, s", placed[4]),
    ]
}
