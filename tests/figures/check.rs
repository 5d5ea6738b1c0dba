//! The timings of finding a slip.

use std::time::Instant;

use course::stage::Catalogue;
use inspect::diagnose::Check;
use pgzero::Program;

const STAGE_11: &str = include_str!("../data/stage-11-by-hand.py");
/// Each slip is the last place where the first text stands, changed to the second.
const SLIPS: [(&str, &str); 5] = [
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
    let mut placed = SLIPS.map(|(right, wrong)| {
        let (before, after) = STAGE_11
            .rsplit_once(right)
            .expect("the program has this text");
        seconds(&[before, wrong, after].concat(), true)
    });
    placed.sort_by(f64::total_cmp);
    vec![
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
