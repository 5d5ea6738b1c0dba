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
    let mut placed = SLIPS.map(|(right, wrong)| {
        let (before, after) = STAGE_11
            .rsplit_once(right)
            .expect("the program has this text");
        seconds(&[before, wrong, after].concat(), true)
    });
    placed.sort_by(f64::total_cmp);
    vec![
        ("check: a working program cleared, s", cleared),
        ("check: a slip placed, s", placed[2]),
        ("check: the slowest of five slips, s", placed[4]),
    ]
}
