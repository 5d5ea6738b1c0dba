use base::input::Keys;
use proptest::prelude::*;

use super::field::stands_on;
use super::reach::Reach;
use super::*;
use crate::sim::tests::{any_keys, stage};
use crate::sim::{Level, Row, Setup, Tuning};
use crate::timeline::{Event, Run};

fn reviewed(setup: &Setup) -> Review {
    let mut review = Review::start(setup);
    review.search.advance(usize::MAX);
    review
}

fn with_rows(rows: &[(f64, f64, usize)]) -> Setup {
    let rows = rows
        .iter()
        .map(|&(x, y, tiles)| Row { x, y, tiles })
        .collect();
    Setup {
        level: Level {
            rows,
            ..Level::default()
        },
        ..stage("10")
    }
}

fn kinds(setup: &Setup) -> Vec<LevelKind> {
    reviewed(setup)
        .findings()
        .iter()
        .map(|finding| finding.kind)
        .collect()
}

#[test]
fn every_shipped_ledge_has_a_route_that_replays() {
    let ai = stage("ai");
    let second = Setup {
        level: ai.second.clone().unwrap(),
        ..ai.clone()
    };
    for setup in [
        stage("10"),
        stage("11"),
        Draft::staircase().applied_to(&stage("11")),
        ai,
        second,
    ] {
        for (row, reach) in setup.level.rows.iter().zip(reviewed(&setup).search.rows) {
            let Reach::Route(keys) = reach else {
                panic!("{row:?} is {reach:?}")
            };
            let run = Run::of_keys(&with_only(&setup, MOVEMENT), keys);
            let player = run
                .game_at(run.last_frame())
                .scene()
                .platformer()
                .unwrap()
                .player;
            assert!(player.on_ground && stands_on(&player.body, &row.rect()));
            assert_eq!(
                run.find(0..=run.last_frame(), Event::Respawned.into()),
                None
            );
        }
    }
}

#[test]
fn the_course_and_the_staircase_meet_every_rule() {
    for setup in [stage("11"), Draft::staircase().applied_to(&stage("11"))] {
        let review = reviewed(&setup);
        assert_eq!(review.findings(), []);
        for rule in [LevelTask::Level, LevelTask::Monsters]
            .into_iter()
            .flat_map(LevelTask::rules)
        {
            assert_eq!(rule.is_met(&review, &[]), Some(true), "{rule}");
        }
    }
    assert!(
        picture::png(&crate::sim::Platformer::new(&stage("11")), 2.0)
            .unwrap()
            .len()
            > 20_000
    );
}

#[test]
fn a_step_of_156_passes_and_157_fails() {
    let step = |rise: f64| {
        kinds(&with_rows(&[
            (0.0, 570.0, 5),
            (420.0, 570.0, 7),
            (680.0, 570.0 - rise, 2),
        ]))
    };
    assert_eq!(
        (step(156.0), step(157.0)),
        (vec![], vec![LevelKind::Unreachable])
    );
}

#[test]
fn a_search_too_large_to_finish_says_not_sure() {
    let mut setup = with_rows(&[
        (0.0, 570.0, 14),
        (100.0, 500.0, 1),
        (300.0, 440.0, 1),
        (500.0, 480.0, 1),
        (0.0, -20.0, 1),
    ]);
    setup.tuning = Tuning {
        gravity: 0.05,
        jump_speed: -4.0,
        move_speed: 0.37,
        ..setup.tuning
    };
    assert_eq!(reviewed(&setup).search.rows[4], Reach::NotSure);
}

#[test]
fn each_kind_of_fault_is_found() {
    let pit = |left| kinds(&with_rows(&[(0.0, 570.0, 5), (left, 570.0, 5)]));
    assert_eq!(
        (pit(300.0), pit(540.0), pit(570.0)),
        (
            vec![LevelKind::NoPit],
            vec![],
            vec![LevelKind::PitTooWide, LevelKind::Unreachable]
        )
    );
    assert_eq!(
        kinds(&Setup {
            start: [390.0, 540.0],
            ..stage("10")
        }),
        [LevelKind::UnsafeStart]
    );
    assert_eq!(
        kinds(&Setup {
            start: [720.0, 546.0],
            ..stage("11")
        }),
        [LevelKind::UnsafeStart]
    );
    for (y, kind) in [
        (460.0, LevelKind::FloatingMonster),
        (480.0, LevelKind::MonsterInWall),
    ] {
        let mut setup = stage("11");
        setup.level.monsters[2].home[1] = y;
        let finding = &reviewed(&setup).findings()[0];
        assert!(
            finding.kind == kind && finding.message.contains("Make its y 470"),
            "{finding:?}"
        );
    }
}

#[test]
fn tunnelling_takes_a_step_of_78() {
    let tunnels = |gravity, max_fall| {
        tunnel::find(&Setup {
            tuning: Tuning {
                gravity,
                max_fall,
                ..Tuning::default()
            },
            ..stage("06")
        })
    };
    assert_eq!([tunnels(0.6, 100.0), tunnels(12.0, 77.0)], [None, None]);
    assert!(tunnels(12.0, 78.0).is_some() && tunnels(1000.0, 1000.0).is_some());
}

#[test]
fn a_skeleton_on_two_tiles_covers_68_px() {
    let mut setup = stage("11");
    setup.level.monsters = vec![[680.0, 310.0].into()];
    assert_eq!(
        patrol::measure(&setup)
            .iter()
            .map(|patrol| (patrol.length(), patrol.clear_frames))
            .collect::<Vec<_>>(),
        [(68.0, 37)]
    );
}

#[test]
fn a_skeleton_placed_at_an_end_is_measured_once_it_has_settled() {
    for x in [200.0, 290.0, 380.0] {
        let mut setup = with_rows(&[(200.0, 470.0, 3)]);
        setup.level.monsters = vec![[x, 470.0].into()];
        assert_eq!(reviewed(&setup).patrols[0].length(), 128.0, "{x}");
    }
}

#[test]
fn a_pit_between_uneven_banks_is_jumped_from_where_he_starts() {
    let from = |x, rows: &[_]| {
        kinds(&Setup {
            start: [x, 100.0],
            ..with_rows(rows)
        })
    };
    let high_bank = [(0.0, 570.0, 5), (540.0, 500.0, 5)];
    assert_eq!(
        from(120.0, &high_bank),
        [LevelKind::PitTooWide, LevelKind::Unreachable]
    );
    assert_eq!(from(600.0, &high_bank), []);
    for x in [120.0, 600.0] {
        assert_eq!(from(x, &[(0.0, 570.0, 5), (440.0, 480.0, 6)]), []);
    }
    let stepping_stone = [(0.0, 570.0, 3), (340.0, 480.0, 1), (560.0, 570.0, 4)];
    assert_eq!(from(120.0, &stepping_stone), []);
}

#[test]
fn small_tiles_in_a_wide_window_move_him_as_the_courses_do() {
    let mut field = Field::of(&with_rows(&[(420.0, 570.0, 7)]));
    field.window = [1000.0, 700.0];
    let step = |field: &Field, rise: f64| {
        let mut field = field.clone();
        let rect = crate::sim::Rect::from_topleft([900.0, 570.0 - rise], 50.0, 20.0);
        field.platforms.push(field::Platform { rect, tiles: 1 });
        let mut search = reach::ReachSearch::new(&field, budget::SearchBudget::default());
        search.advance(usize::MAX);
        matches!(search.rows[1], Reach::Route(_))
    };
    assert_eq!([step(&field, 156.0), step(&field, 157.0)], [true, false]);
}

#[test]
fn a_spent_budget_says_not_sure() {
    let mut budget = budget::SearchBudget::default();
    budget.pay(usize::MAX);
    let mut search = reach::ReachSearch::new(&Field::of(&stage("10")), budget);
    search.advance(usize::MAX);
    assert!(search.rows.contains(&Reach::NotSure) && !search.rows.contains(&Reach::Never));
}

#[test]
fn a_pit_is_judged_by_the_routes_across_it() {
    let rows = [
        (0.0, 570.0, 5),
        (620.0, 570.0, 3),
        (280.0, 470.0, 2),
        (500.0, 470.0, 3),
    ];
    assert_eq!(
        kinds(&Setup {
            start: [120.0, 100.0],
            ..with_rows(&rows)
        }),
        []
    );
    let mut floaty = stage("10");
    floaty.tuning.gravity = 0.005;
    assert!(!kinds(&floaty).contains(&LevelKind::PitTooWide));
    // He never gets to the second pit, so only the first is blamed.
    let rows = [(0.0, 570.0, 2), (500.0, 570.0, 1), (640.0, 570.0, 2)];
    let found = kinds(&Setup {
        start: [60.0, 100.0],
        ..with_rows(&rows)
    });
    assert_eq!(
        found
            .iter()
            .filter(|&&kind| kind == LevelKind::PitTooWide)
            .count(),
        1
    );
}

#[test]
fn a_covered_tile_is_no_ledge_and_a_half_covered_one_is() {
    let field = |upper| Field::of(&with_rows(&[(600.0, 540.0, 2), upper]));
    let is_ledge = |field: Field| field.is_ledge(&field.platforms[0].rect);
    let uppers = [
        (600.0, 510.0, 2),
        (600.0, 470.0, 2),
        (600.0, 510.0, 1),
        (600.0, 462.0, 2),
    ];
    assert_eq!(uppers.map(field).map(is_ledge), [false, false, true, true]);
}

#[test]
fn a_skeleton_outside_the_window_breaks_the_skeletons_rule() {
    let mut setup = Setup {
        start: [120.0, 100.0],
        ..with_rows(&[(0.0, 570.0, 5), (420.0, 570.0, 9)])
    };
    setup.level.monsters = vec![[900.0, 570.0].into()];
    let met = [Rule::InWindow, Rule::OnTops].map(|rule| rule.is_met(&reviewed(&setup), &[]));
    assert_eq!(
        (kinds(&setup), met),
        (vec![LevelKind::OffWindow], [Some(true), Some(false)])
    );
}

#[test]
fn two_skeletons_on_a_ledge_are_measured_together() {
    let clear = |homes: &[f64]| {
        let mut setup = with_rows(&[(200.0, 470.0, 4)]);
        setup.level.monsters = homes.iter().map(|&x| [x, 470.0].into()).collect();
        Vec::from_iter(
            reviewed(&setup)
                .patrols
                .iter()
                .map(|patrol| patrol.clear_frames),
        )
    };
    assert_eq!(
        (clear(&[226.0]), clear(&[226.0, 414.0])),
        (vec![157], vec![65, 65])
    );
}

proptest! {
    #![proptest_config(testing::seeded(testing::short_or_full(24, 120) as u32))]

    #[test]
    fn no_verdict_contradicts_a_route_that_plays(
        pit in 40..380,
        ledges in prop::collection::vec((0..76, 30..55, 1..4_usize), 0..5),
        plays in prop::collection::vec(any_keys(40), 30),
    ) {
        let mut rows = vec![(0.0, 570.0, 5), (300.0 + f64::from(pit / 10 * 10), 570.0, 9)];
        rows.extend(ledges.iter().map(|&(x, y, tiles)| (f64::from(x * 10), f64::from(y * 10), tiles)));
        let setup = with_only(&Setup { start: [120.0, 100.0], ..with_rows(&rows) }, MOVEMENT - crate::sim::Feature::Respawn);
        let review = reviewed(&setup);
        let findings = review.findings();
        let waiting = vec![Keys::new(); review.search.landing.unwrap()];
        let found = review.search.rows.iter().filter_map(|reach| match reach {
            Reach::Route(keys) => Some(keys.clone()),
            _ => None,
        });
        for keys in found.chain(plays.into_iter().map(|keys| [waiting.clone(), keys].concat())) {
            let mut game = crate::sim::Platformer::new(&setup);
            for keys in keys {
                game.step(keys, &mut ());
                let body = game.player.body;
                for finding in findings.iter().filter(|_| game.player.on_ground) {
                    let is_contradicted = match (finding.kind, finding.place) {
                        (LevelKind::Unreachable, LevelPart::Row(row)) => stands_on(&body, &setup.level.rows[row].rect()),
                        (LevelKind::PitTooWide, LevelPart::Gap([_, right])) => body.left >= right,
                        _ => false,
                    };
                    prop_assert!(!is_contradicted, "{} {body:?}", finding.message);
                }
            }
        }
    }
}
