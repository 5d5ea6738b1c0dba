use base::input::Keys;
use proptest::prelude::*;
use testing::seeded;

use super::brain::Mood;
use super::grid::Map;
use super::*;
use crate::stage::Catalogue;
use crate::timeline::{Event, Run};

pub fn stage(id: &str) -> Setup {
    Catalogue::built_in().stage(id).unwrap().setup.clone()
}

/// One bit for each of W, A, S, D and Space.
pub fn course_keys(bits: u8) -> Keys {
    (0..5)
        .filter(|bit| bits >> bit & 1 == 1)
        .map(|bit| crate::sim::KEYS[bit])
        .collect()
}

pub fn any_keys(most_stretches: usize) -> impl Strategy<Value = Vec<Keys>> {
    let stretch =
        (0..32_u8, 1..25_usize).prop_map(|(bits, frames)| vec![course_keys(bits); frames]);
    prop::collection::vec(stretch, 1..most_stretches).prop_map(|stretches| stretches.concat())
}

pub fn any_platformer() -> impl Strategy<Value = Setup> {
    let tuning = (-2.0..25.0, -3.0..30.0, -5.0..120.0, -30.0..5.0, -3.0..12.0);
    (
        any::<bool>(),
        any::<[u32; 4]>(),
        tuning,
        (0.0..WIDTH, 0.0..HEIGHT),
    )
        .prop_map(|(ai, bits, tuning, (x, y))| {
            let base = stage(if ai { "ai" } else { "11" });
            let (gravity, move_speed, max_fall, jump_speed, monster_speed) = tuning;
            Setup {
                features: base.features & Features::from_u32_truncated(bits[0] | bits[1]),
                bugs: Bugs::from_u32_truncated(bits[2] & bits[3]),
                tuning: Tuning {
                    gravity,
                    move_speed,
                    max_fall,
                    jump_speed,
                    monster_speed,
                    ..base.tuning
                },
                start: [x, y],
                player: if bits[0] % 4 == 0 {
                    [45.0, 131.0]
                } else {
                    base.player
                },
                ..base
            }
        })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn listening_changes_nothing_and_every_number_stays_finite(setup in any_platformer(), keys in any_keys(12)) {
        let mut heard = Platformer::new(&setup);
        let mut unheard = Platformer::new(&setup);
        for keys in keys {
            heard.step(keys, &mut |report: LineReport, _: &Platformer| { std::hint::black_box(report); });
            unheard.step(keys, &mut ());
            prop_assert_eq!(&heard, &unheard);
            prop_assert!(Series::all(4).filter_map(|series| heard.value(series)).all(f64::is_finite));
        }
    }

    #[test]
    fn the_tile_index_finds_what_a_plain_loop_finds(setup in any_platformer(), x in -80.0..900.0_f64, y in -80.0..700.0_f64) {
        let game = Platformer::new(&setup);
        for at in [[x, y], [(x / 10.0).round() * 10.0, (y / 10.0).round() * 10.0]] {
            let body = Rect::from_topleft(at, MONSTER_W, setup.player[1].max(MONSTER_H));
            prop_assert_eq!(game.world.terrain.next_overlap(&body, 0), game.tiles().iter().position(|tile| body.overlaps(tile)));
            prop_assert_eq!(game.world.terrain.tile_at(at), game.tiles().iter().copied().find(|tile| tile.contains(at)));
        }
    }

    #[test]
    fn the_correct_game_keeps_everyone_on_or_above_the_tiles(keys in any_keys(30)) {
        let mut game = Platformer::new(&stage("11"));
        for keys in keys {
            game.step(keys, &mut ());
            prop_assert!(game.player.vy <= game.tuning.max_fall);
            prop_assert!(game.tiles().iter().all(|tile| !game.player.body.overlaps(tile)));
            prop_assert!(game.monsters.iter().all(|m| game.world.terrain.tile_at([m.body.x(), m.body.bottom()]).is_some()));
        }
    }
}

#[test]
fn a_change_of_monster_speed_keeps_each_skeletons_way_even_through_zero() {
    let mut game = Run::scripted(&stage("11"), &Default::default(), 20).game_at(20);
    for speed in [0.0, 3.0] {
        game.course_mut()
            .unwrap()
            .edit(&Edit::Set(Knob::MonsterSpeed, speed));
    }
    assert_eq!(
        [0, 1].map(|m| game.value(Series::MonsterVx(m))),
        [Some(-3.0), Some(3.0)]
    );
}

#[test]
fn the_class_exercise_gives_the_courses_states() {
    use Mood::{Chase, Patrol, Return};
    let inputs = [
        (300.0, false),
        (150.0, false),
        (110.0, false),
        (140.0, false),
        (190.0, false),
        (230.0, false),
        (230.0, true),
    ];
    let mut mood = Patrol;
    let states = inputs.map(|(distance, at_post)| {
        mood = next_mood(mood, distance, at_post, &Tuning::default());
        mood
    });
    assert_eq!(
        states,
        [Patrol, Patrol, Chase, Chase, Chase, Return, Patrol]
    );
}

#[test]
fn the_flag_leads_to_the_second_level_and_then_to_a_win() {
    let mut game = Platformer::new(&stage("ai"));
    for (flag, level) in [([760.0, 216.0], 1.0), ([30.0, 126.0], 2.0)] {
        assert_eq!(game.value(Series::Level), Some(level));
        game.edit(&Edit::Carry(flag));
        game.step(Keys::new(), &mut ());
    }
    assert!(game.quest.won);
}

#[test]
fn with_no_border_minus_one_reads_the_far_side_and_the_other_edge_halts() {
    let maze = Some(grid::Maze {
        map: Map::parse("...\n...").unwrap(),
    });
    let setup = Setup {
        maze,
        start: [0.0, 0.0],
        ..stage("dungeon")
    };
    let run = Run::scripted(&setup, &"a:1,d:2-9".parse().unwrap(), 9);
    assert_eq!(run.game_at(1).value(Series::X), Some(-1.0));
    assert_eq!(run.find(0..=9, Event::Crashed.into()), Some(5));
    assert_eq!(run.game_at(9).value(Series::X), Some(2.0));
}

#[test]
fn a_map_is_read_as_typed_or_refused_with_row_and_column() {
    assert_eq!(
        Map::parse("\u{feff}MAP = [\r\n  \"#f#\",\r\n\r\n  '#.#',\r\n]"),
        Map::parse("#F#\n#.#")
    );
    assert!(
        Map::parse("###\n#.\n###")
            .unwrap_err()
            .starts_with("Row 1, column 2")
    );
    assert!(
        Map::parse("###\n#x#")
            .unwrap_err()
            .starts_with("Row 1, column 1")
    );
}
