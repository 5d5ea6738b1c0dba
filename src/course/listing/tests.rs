use proptest::prelude::*;
use strum::IntoEnumIterator;

use super::*;
use crate::art::Sprite;
use crate::sim::tests::{any_keys, any_platformer, stage};
use crate::sim::{Feature, Knob, LineReport, Platformer, Row, Setup};
use testing::seeded;

fn read(text: &str) -> PupilFile {
    PupilFile::read(text).unwrap()
}

fn rows(text: &str) -> Vec<(f64, f64, usize)> {
    let file = read(text);
    file.rows
        .unwrap_or_else(|| panic!("{:?}", file.problems))
        .iter()
        .map(|row| (row.x, row.y, row.tiles))
        .collect()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn what_is_exported_reads_back_the_same(
        mut setup in any_platformer(),
        rows in prop::collection::vec((-1e3..1e3, -1e3..1e3, 1..20_usize), 0..9),
    ) {
        setup.features |= Feature::COURSE;
        setup.tuning.jump_speed = -setup.tuning.jump_speed.abs();
        setup.level.rows = rows.into_iter().map(|(x, y, tiles)| Row { x, y, tiles }).collect();
        let file = read(&Listing::of(&setup, true).text());
        prop_assert_eq!(&file.problems, &[]);
        let back = file.applied_to(&Setup::default());
        prop_assert_eq!((back.tuning, back.start, back.level.rows), (setup.tuning, setup.start, setup.level.rows));
        prop_assert_eq!(file.monsters, Some(setup.level.monsters.iter().map(|monster| monster.home).collect()));
    }

    #[test]
    fn every_report_has_a_line(setup in any_platformer(), keys in any_keys(8)) {
        let listing = Listing::of(&setup, false);
        let mut game = Platformer::new(&setup);
        let mut reported = Vec::new();
        for keys in keys {
            game.step(keys, &mut |report: LineReport, _: &Platformer| reported.push(report.stmt));
        }
        prop_assert!(reported.iter().all(|&stmt| listing.line(stmt.into()).is_some_and(|line| line.steps)));
    }

    #[test]
    fn garbage_never_gives_a_setup_past_the_limits(text in "(LEVEL|GRAVITY|MONSTERS|x|=|\\+=|[(),*/\\[\\]\n:.é\"-]|9e9|57|0| |\\.append|def f|for ){0,40}") {
        if let Ok(file) = PupilFile::read(&text) {
            prop_assert_eq!(file.applied_to(&Setup::default()).check(), Ok(()));
            prop_assert!(file.problems.iter().all(|problem| (1..=text.lines().count()).contains(&problem.line)));
        }
    }
}

#[test]
fn values_are_worked_out_as_python_would() {
    let cases = [
        "LEVEL = [(-7 // 2 + 4, -7 % 577, 2 ** 1)]",
        "a, (b, c) = 0, [570, 2]\nLEVEL: list = ((a, b, c),)",
        "LEVEL = [(9, 9, 9)]\nLEVEL = []\nLEVEL += [(0, 570, int(2.9))]",
        "rows = []\nLEVEL = rows\nrows.extend([(0, 570, 2)])",
        "level = [[0, 500, 2]]\nlevel[0][1] += 70",
        "Y = 500\nY += 70\nLEVEL = [] + [(0, Y, 2)] * 1\nY = 0",
        "LEVEL = [(0, 570, 2)]\ndef later():\n    LEVEL.clear()\nfor x, y, n in LEVEL:\n    print(x)",
        "LEVEL = []\nfor i in range(1):\n    LEVEL.append((i, 570, 2))",
        "LEVEL = [[0, 580, 2]]\nfor row in LEVEL:\n    row[1] -= 10",
        "LEVEL = []\ndef more(rows):\n    rows.append((0, 570, 2))\nmore(LEVEL)",
        "LEVEL = [(0, 570, 2), (9, 9, 9)]\nLEVEL.pop()",
        "print('oops'\n\ndef f(:\n  pass\n)\nLEVEL = [(0, 570, 2)]",
    ];
    cases
        .iter()
        .for_each(|text| assert_eq!(rows(text), [(0.0, 570.0, 2)], "{text}"));
}

#[test]
fn what_cannot_be_followed_is_reported_with_its_line_and_not_guessed() {
    let cases = [
        (
            "import random
LEVEL = [(0, random.randint(0, 570), 2)]",
            2,
        ),
        (
            "LEVEL = []
while True:
    LEVEL += []",
            2,
        ),
        ("LEVEL = [\n[0, 570, 2]\n[9, 570, 2]]", 2),
        ("LEVEL = [(0, 570, 4 / 2)]", 1),
        ("LEVEL = [(0, 570, 1_000_000_000)]", 1),
        ("LEVEL = [(0, 570, 1)] * 10**9", 1),
        ("GRAVITY = 1\nif hard:\n    GRAVITY = 2", 2),
        ("\nGRAVITY = '0.6'", 2),
        ("GRAVITY = 1 / 0", 1),
        ("GRAVITY = 0.6 0.7", 1),
        ("gravity = 1\nPLAYER_GRAV = 2", 2),
        ("\n\nWIDTH = 1024", 3),
        ("TILE_W, TILE_H = 64, 30", 1),
    ];
    for (text, line) in cases {
        let file = read(text);
        assert_eq!((file.rows, file.tuning), (None, vec![]), "{text}");
        assert_eq!(
            file.problems
                .iter()
                .find(|problem| problem.lost.is_some())
                .map(|problem| problem.line),
            Some(line),
            "{text}"
        );
    }
}

#[test]
fn the_courses_own_lists_of_actors_are_not_taken_for_data() {
    let file = read(
        "level = 1\nmonsters = []\nfor i in range(3):\n    monsters.append(Actor('m'))\nJump_Force = 12",
    );
    assert_eq!(
        (file.problems, file.monsters, file.tuning),
        (vec![], None, vec![(Knob::JumpSpeed, -12.0)])
    );
}

#[test]
fn what_follows_an_unclosed_bracket_is_still_read() {
    let text = "LEVEL = [\n    (0, 570, 5),\n\nMONSTERS = [(100, 570)]\nGRAVITY = 0.2\n";
    let file = PupilFile::read(text).unwrap();
    assert!(file.problems[0].is_syntax && file.problems[0].line == 1);
    assert_eq!(file.lost().collect::<Vec<_>>(), ["LEVEL"]);
    assert_eq!(file.tuning, [(Knob::Gravity, 0.2)]);
    let course = crate::sim::tests::stage("11");
    assert_eq!(file.applied_to(&course).level, course.level);
    assert!(PupilFile::read(&"(".repeat(50_000)).unwrap().problems[0].is_syntax);
}

#[test]
fn numbers_from_another_file_are_not_taken_for_the_courses() {
    let lost = |text| PupilFile::read(text).unwrap().lost().collect::<Vec<_>>();
    assert_eq!(
        lost("from settings import *\nx = GRAVITY"),
        ["GRAVITY", "WIDTH"]
    );
    assert_eq!(
        lost("from settings import G as GRAVITY\nGRAVITY = 1"),
        [""; 0]
    );
    assert_eq!(lost("from pgzhelper import *"), [""; 0]);
}

#[test]
fn huge_and_deep_files_are_refused() {
    for text in [
        "# x\n".repeat(300_000),
        format!("x = {}1{}", "(".repeat(150), ")".repeat(150)),
        format!("x = 1{}", "+1".repeat(50_000)),
    ] {
        let message = PupilFile::read(&text).unwrap_err();
        assert!(
            message.contains("at most") || message.contains("cannot run"),
            "{message}"
        );
    }
}

#[test]
fn pictures_have_the_sizes_of_the_cores_boxes() {
    let size = |sprite: Sprite| {
        [
            sprite.pixels(1.0, false).width(),
            sprite.pixels(1.0, true).height(),
        ]
        .map(f64::from)
    };
    let game = Platformer::new(&stage("ai"));
    let things = game
        .world
        .level
        .things
        .iter()
        .map(|thing| (thing.kind.into(), thing.rect()));
    let actors = [
        (Sprite::Hero, game.player.body),
        (Sprite::Skeleton, game.monsters[0].body),
        (Sprite::Tile, game.tiles()[0]),
    ];
    things
        .chain(actors)
        .for_each(|(sprite, rect)| assert_eq!(size(sprite), [rect.w, rect.h], "{sprite}"));
    assert!(Sprite::iter().all(|sprite| {
        sprite
            .pixels(1.0, false)
            .pixels()
            .iter()
            .any(|pixel| pixel.is_opaque())
    }));
}

#[test]
fn every_template_is_python_as_it_stands() {
    for file in template::FILES.files() {
        let parsed = python::parse(file.contents_utf8().unwrap());
        assert_eq!(parsed.err(), None, "{}", file.path().display());
    }
}

#[test]
fn the_listing_has_the_shape_of_the_classs_file() {
    let text = |id| Listing::of(&stage(id), false).text();
    assert!(!text("06").contains("flip_x") && text("07").contains("flip_x"));
    let whole = text("11");
    let in_order = [
        "platforms.append(Actor(\"platform1\", ",
        "for x, y in MONSTERS:\n    m = Actor(\"skeleton\", subrect=(211, 27, 240, 278))\n    m.scale = 0.22\n    m.midbottom",
        "def overlaps(a, b):\n    return (a.right > b.left and a.left < b.right",
        "def ground_at(",
        "def respawn(",
        "def update_monsters(",
        "toes = m.right + 1 if m.vx > 0 else m.left - 1\n        turn = not ground_at(",
        "if turn:\n            m.vx = -m.vx\n            m.flip_x = ",
        "def update(",
        "def draw(",
        "p.draw()",
        "m.draw()",
        "player.draw()",
    ];
    assert!(
        in_order
            .map(|piece| whole.find(piece).expect(piece))
            .is_sorted()
    );
    assert!(!whole.contains("blit") && !whole.contains(".image"));
}
