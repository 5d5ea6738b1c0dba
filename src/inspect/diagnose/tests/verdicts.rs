//! Marks on programs that go further than the course, or that only look as if they work.

use proptest::prelude::*;

use super::*;
use crate::checks::ChecksFile;
use crate::lab::{Experiment, Pointers};

type Edits = &'static [(&'static str, &'static str)];

const TOUCH: &str = "            respawn()\n            break";
const SKY: &str = "    screen.fill((92, 148, 200))\n";
const UPDATE: &str = "def update():\n";

/// Each is put before the last line, and wraps the game in a title.
const TITLES: [&str; 3] = [
    "def on_key_down(key):\n    global started\n    started = started or key == keys.RETURN\n",
    "def on_mouse_down(pos):\n    global started\n    started = started or Rect(330, 280, 140, 40).collidepoint(pos)\n",
    "def begin():\n    global started\n    started = True\nclock.schedule(begin, 1.5)\n",
];

fn course() -> Program {
    Program {
        source: testing::text("tests/data/stage-11-by-hand.py"),
        ..program(SLIPS, "good-stage-06.py")
    }
}

fn edited(edits: Edits) -> Program {
    let change = |program, &(from, to): &(&str, &str)| changed(program, from, to);
    edits.iter().fold(course(), change)
}

fn with_ending(program: Program, lines: &str) -> Program {
    changed(program, "pgzrun.go()", &format!("{lines}\npgzrun.go()"))
}

fn behind_a_title(program: Program, way_in: &str) -> Program {
    let title = "started = False\n\
        def update():\n    if started:\n        play()\n\
        def draw():\n    if started:\n        return show()\n    screen.fill('black')\n    \
        screen.draw.text('Play', center=(400, 300))\n";
    let source =
        (program.source.replace("def update()", "def play()")).replace("def draw()", "def show()");
    with_ending(Program { source, ..program }, &format!("{title}{way_in}"))
}

fn quickly(program: &Program, goal: Goal) -> Report {
    let skips_search = true;
    Check::run(
        program,
        &Goal {
            skips_search,
            ..goal
        },
    )
}

/// The required checks that have this mark.
fn marked(report: &Report, mark: CheckMark) -> Vec<&str> {
    let rows = report
        .rows
        .iter()
        .filter(|row| row.is_required && row.mark == mark);
    rows.map(|row| &row.id[..]).collect()
}

fn assert_done(program: &Program, why: &str) {
    let report = quickly(program, goal(Some("11")));
    let faults = report.findings.iter().filter(|it| !report.is_advice(it));
    let faults = Vec::from_iter(faults.map(|it| it.message()));
    assert_eq!([faults, report.doubts()].concat(), [""; 0], "{why}");
    assert_eq!(marked(&report, CheckMark::Passed).len(), 18, "{why}");
}

#[test]
fn going_further_is_right() {
    let health: Edits = &[
        (UPDATE, "hp = 100\ndef update():\n    global hp\n"),
        (
            TOUCH,
            "            hp -= 2\n            if hp <= 0:\n                hp = 100\n                respawn()",
        ),
        (
            SKY,
            "    screen.fill((92, 148, 200))\n    screen.draw.filled_rect(Rect(9, 9, hp, 9), 'red')\n",
        ),
    ];
    let camera: Edits = &[
        (
            "    if player.left < 0:\n        player.left = 0\n    elif player.right > WIDTH:\n        player.right = WIDTH\n",
            "    player.left = max(player.left, 0)\n",
        ),
        (
            "def draw():\n",
            "def show(thing):\n    shift = max(0, player.x - 400)\n    thing.x -= shift\n    thing.draw()\n    thing.x += shift\ndef draw():\n",
        ),
        ("p.draw()", "show(p)"),
        ("m.draw()", "show(m)"),
        ("player.draw()", "show(player)"),
    ];
    let coins: Edits = &[
        (
            UPDATE,
            "coins = [Rect(450, 540, 9, 9)]\ndef update():\n    for c in coins:\n        if player.colliderect(c):\n            coins.remove(c)\n",
        ),
        (
            SKY,
            "    screen.fill((92, 148, 200))\n    for c in coins:\n        screen.draw.filled_rect(c, 'gold')\n",
        ),
    ];
    for (why, edits) in [
        ("a health bar", health),
        ("a camera", camera),
        ("coins", coins),
    ] {
        assert_done(&edited(edits), why);
    }
}

#[test]
fn a_title_is_passed_by_a_key_a_click_or_waiting() {
    for way_in in TITLES {
        assert_done(&behind_a_title(course(), way_in), way_in);
    }
}

#[test]
fn a_way_in_that_cannot_be_guessed_is_not_sure_until_it_is_shown() {
    let lock =
        "def on_mouse_down(pos):\n    global started\n    started = started or pos == (7, 11)\n";
    let program = behind_a_title(course(), lock);
    let report = quickly(&program, goal(Some("04")));
    assert!(report.wants_a_way_in && report.findings.is_empty());
    assert_eq!(marked(&report, CheckMark::NotSure).len(), 5);

    let mut way_in = Experiment {
        frame: 3,
        ..Experiment::default()
    };
    way_in.script.clicks.push(pgzero::Click {
        at: [7, 11],
        frame: 1,
    });
    let pointers = Pointers {
        way_in,
        player: None,
    };
    let report = quickly(
        &program,
        Goal {
            pointers,
            ..goal(Some("04"))
        },
    );
    assert_eq!(marked(&report, CheckMark::Passed).len(), 5);
}

#[test]
fn what_only_looks_like_the_feature_fails_and_every_independent_failure_shows() {
    const NUDGE: (&str, &str) = (TOUCH, "            player.x -= 8");
    const LEAP: (&str, &str) = ("player.vy = JUMP_SPEED", "player.y -= 150");
    const SLIDE: (&str, &str) = ("def update():\n    player.vx = 0\n", UPDATE);
    let cases: [(Edits, &[&str]); 3] = [
        (&[NUDGE], &["hurt"]),
        (&[LEAP], &["jump"]),
        (&[NUDGE, LEAP, SLIDE], &["stop", "jump", "hurt"]),
    ];
    for (edits, failed) in cases {
        let report = quickly(&edited(edits), goal(Some("11")));
        assert_eq!(marked(&report, CheckMark::Failed), failed);
    }
}

#[test]
fn with_no_stage_a_choice_of_design_is_no_finding() {
    let steady: Edits = &[("min(player.vy + GRAVITY, MAX_FALL)", "4")];
    let sky = "def draw():\n    screen.blit('sky', (0, 0))\n";
    let no_pictures = Program::alone(
        "game.py",
        &course().source.replace(&format!("def draw():\n{SKY}"), sky),
    );
    for program in [edited(steady), no_pictures] {
        assert_eq!(messages(&check(&program, None)), [""; 0]);
    }
}

#[test]
fn a_game_that_is_too_busy_to_check_is_not_sure_and_never_failed() {
    let busy = edited(&[(UPDATE, "def update():\n    sum(range(3_000_000))\n")]);
    let report = quickly(&busy, goal(Some("11")));
    assert_eq!(messages(&report), [""; 0]);
    let doubts = report.doubts();
    assert!(doubts[0].contains("ran out of time"), "{doubts:?}");
}

#[test]
fn a_check_that_cannot_be_evaluated_is_not_sure() {
    let source = "from platlab import check, expect\n\
        @check('He goes right')\ndef goes(game):\n    game.play(9, 'd')\n    expect(game['player.x'] == 165, 'No.')\n\
        @check('He flies')\ndef flies(game):\n    game.play(9)\n    expect(game['player.y'] < 0, 'He is still here.')\n\
        @check('A hit scores')\ndef scores(game):\n    expect(game['score'] > 0, 'The score is still 0.')\n";
    let homework = Some(ChecksFile {
        name: "homework.py".into(),
        source: source.into(),
    });
    let report = quickly(
        &course(),
        Goal {
            homework,
            ..Goal::to_run()
        },
    );
    let marks = Vec::from_iter(report.rows.iter().map(|row| row.mark));
    assert_eq!(
        marks,
        [CheckMark::Passed, CheckMark::Failed, CheckMark::NotSure]
    );
    assert_eq!(report.findings[0].what, "He is still here.");
    assert!(report.rows[2].doubt.contains("score"));
}

/// Changes that leave the game as it plays.
#[derive(Clone, Debug)]
struct Disguise {
    comments: Vec<(usize, &'static str)>,
    /// Which of `NAMES` the first name becomes. The others follow round.
    turn: usize,
    has_hooks: bool,
    title: Option<&'static str>,
}

const NAMES: [&str; 9] = [
    "player",
    "platforms",
    "monsters",
    "GRAVITY",
    "MOVE_SPEED",
    "LEVEL",
    "respawn",
    "vx",
    "vy",
];
const PICTURES: [&str; 3] = ["hero", "platform1", "skeleton"];
const HOOKS: &str =
    "def on_mouse_move(pos):\n    print(pos)\ndef on_key_up(key):\n    print('up', key)\n";

impl Disguise {
    fn any() -> impl Strategy<Value = Self> {
        let words = [
            "scale",
            "random",
            "camera",
            "state = 'menu'",
            "on_mouse_down",
            "flip_x subrect",
        ];
        let comments =
            prop::collection::vec((0..130usize, prop::sample::select(words.to_vec())), 0..200);
        let title = prop::option::of(prop::sample::select(TITLES.to_vec()));
        (comments, 0..NAMES.len(), any::<bool>(), title).prop_map(
            |(comments, turn, has_hooks, title)| Self {
                comments,
                turn,
                has_hooks,
                title,
            },
        )
    }

    /// The names swap among themselves, so that each one misleads.
    fn renamed(&self, word: &str) -> String {
        let among = |names: &[&'static str]| {
            let place = names.iter().position(|&name| name == word)?;
            Some(names[(place + self.turn) % names.len()])
        };
        among(&NAMES).or(among(&PICTURES)).unwrap_or(word).into()
    }

    fn on(&self, mut program: Program) -> Program {
        if let Some(way_in) = self.title {
            program = behind_a_title(program, way_in);
        }
        if self.has_hooks {
            program = with_ending(program, HOOKS);
        }
        let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let pieces = program
            .source
            .split_inclusive(|letter| !is_in_a_word(letter));
        let source = String::from_iter(pieces.map(|piece| {
            let word = piece.trim_end_matches(|letter| !is_in_a_word(letter));
            self.renamed(word) + &piece[word.len()..]
        }));
        let mut lines = Vec::from_iter(source.lines().map(String::from));
        for (place, words) in &self.comments {
            lines.insert(*place, format!("# {words}"));
        }
        let pictures = PICTURES.map(|name| {
            let bytes = testing::bytes(&format!("{SLIPS}/images/{name}.png"));
            (format!("images/{}.png", self.renamed(name)), bytes)
        });
        Program {
            source: lines.join("\n"),
            folder: Rc::new(Files::from_iter(pictures)),
            ..program
        }
    }
}

const SLIPS_TO_KEEP: [Edits; 6] = [
    &[],
    &[("            player.vy = 0\n\n", "\n")],
    &[("m.right + 1 if m.vx > 0", "m.right + 1 if m.vx < 0")],
    &[(" and player.on_ground", "")],
    &[(TOUCH, "            break")],
    &[("player.top > HEIGHT or ", "")],
];

proptest! {
    #![proptest_config(testing::seeded(testing::short_or_full(6, 30)))]

    #[test]
    fn comments_names_hooks_and_titles_change_no_mark(slip in 0..SLIPS_TO_KEEP.len(), disguise in Disguise::any()) {
        let plain = edited(SLIPS_TO_KEEP[slip]);
        let [before, after] = [plain.clone(), disguise.on(plain)].map(|program| quickly(&program, goal(Some("11"))));
        prop_assert_eq!(marked(&before, CheckMark::Failed).is_empty(), slip == 0);
        for mark in [CheckMark::Passed, CheckMark::Failed, CheckMark::NotSure] {
            prop_assert_eq!(marked(&before, mark), marked(&after, mark));
        }
    }
}

fn mark_of(program: &Program, id: &str) -> CheckMark {
    let report = quickly(program, goal(None));
    report.rows.iter().find(|row| row.id == id).unwrap().mark
}

#[test]
fn skeletons_need_not_go_home_where_a_touch_costs_health_or_ends_the_game() {
    let stay: Edits = &[
        (UPDATE, "hp = 100\ndef update():\n    global hp\n"),
        (
            TOUCH,
            "            hp -= 25\n            if hp <= 0:\n                hp = 100\n                player.pos = start",
        ),
        ("hp = 100\ndef", "start = player.pos\nhp = 100\ndef"),
        (
            SKY,
            "    screen.fill((92, 148, 200))\n    screen.draw.filled_rect(Rect(9, 9, hp, 9), 'red')\n",
        ),
    ];
    let ends: Edits = &[(TOUCH, "            exit()")];
    for edits in [stay, ends] {
        assert_eq!(mark_of(&edited(edits), "home"), CheckMark::Passed);
    }
}

#[test]
fn a_touch_is_not_yet_in_a_game_with_no_skeletons() {
    let early = program(SLIPS, "good-stage-06.py");
    assert_eq!(mark_of(&early, "hurt"), CheckMark::NotYet);
}
