//! The platformer's state, and the changes that can be made to it from outside.

use std::sync::Arc;

use super::actors::{Monster, Player};
use super::brain::Mood;
use super::quest::Quest;
use super::world::World;
use super::{Bug, Edit, Feature, Knob, MONSTER_H, MONSTER_W, Rect, Setup, Tuning};

#[derive(Clone, Debug, PartialEq)]
pub struct Platformer {
    /// Shared between snapshots.
    pub world: Arc<World>,
    /// Kept apart from the world, so that dragging a slider does not copy the level each frame.
    pub tuning: Tuning,
    pub player: Player,
    pub monsters: Vec<Monster>,
    pub quest: Quest,
    pub tally: Tally,
}

/// What the skeletons have done so far. The Python keeps no such count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub turns: u32,
    pub falls: u32,
}

impl Platformer {
    pub fn new(setup: &Setup) -> Self {
        let mut game = Self {
            world: Arc::new(World::new(setup.clone(), false)),
            tuning: setup.tuning,
            player: setup.player_at(setup.start),
            monsters: Vec::new(),
            quest: Quest::default(),
            tally: Tally::default(),
        };
        game.spawn_monsters();
        game
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.world.setup.has(feature)
    }

    pub fn has_bug(&self, bug: Bug) -> bool {
        self.world.setup.has_bug(bug)
    }

    pub fn tiles(&self) -> &[Rect] {
        &self.world.terrain.tiles
    }

    /// The tiles of the platforms, and then the crates.
    pub fn tiles_and_crates(&self) -> (&[Rect], &[Rect]) {
        self.tiles().split_at(self.world.terrain.first_crate)
    }

    pub fn setup(&self) -> Setup {
        Setup {
            tuning: self.tuning,
            ..self.world.setup.clone()
        }
    }

    pub fn home_body(&self, index: usize) -> Rect {
        let place = if self.has_bug(Bug::MonsterByPos) {
            Rect::from_centre
        } else {
            Rect::from_midbottom
        };
        place(self.world.level.monsters[index].home, MONSTER_W, MONSTER_H)
    }

    pub(super) fn spawn_monsters(&mut self) {
        let count = if self.has(Feature::Monsters) {
            self.world.level.monsters.len()
        } else {
            0
        };
        let spawn = |index| Monster {
            body: self.home_body(index),
            vx: self.tuning.monster_speed,
            mood: Mood::Patrol,
            faces_left: false,
            found_floor: None,
        };
        self.monsters = (0..count).map(spawn).collect();
    }

    pub fn edit(&mut self, edit: &Edit) {
        match *edit {
            Edit::Set(knob, value) => {
                if knob == Knob::MonsterSpeed {
                    // By sign bit, so that a skeleton slowed to 0 remembers its way.
                    let old = self.tuning.monster_speed;
                    for monster in &mut self.monsters {
                        let reversed = monster.vx.is_sign_negative() != old.is_sign_negative();
                        monster.vx = if reversed { -value } else { value };
                    }
                }
                self.tuning.set(knob, value);
            }
            Edit::Carry(centre) => {
                self.player = Player {
                    faces_left: self.player.faces_left,
                    ..self.world.setup.player_at(centre)
                }
            }
            Edit::Feature(..) | Edit::Bug(..) | Edit::Brain(..) => {
                let before = self.world.setup.features;
                let mut setup = self.setup();
                edit.apply_to(&mut setup);
                self.world = Arc::new(World::new(setup, self.quest.second));
                if before.contains(Feature::Monsters) != self.has(Feature::Monsters) {
                    self.spawn_monsters();
                }
                for feature in before - self.world.setup.features {
                    self.clear_after(feature);
                }
            }
        }
    }

    /// No code is left to update what a feature has set, so it goes back to how a new game has it.
    fn clear_after(&mut self, feature: Feature) {
        match feature {
            Feature::Walk => self.player.vx = 0.0,
            Feature::Jump => self.player.faces_left = false,
            Feature::Gravity => self.player.vy = 0.0,
            Feature::Land => self.player.on_ground = false,
            Feature::PowerUp => self.quest.power = 0,
            Feature::Think => {
                for monster in &mut self.monsters {
                    monster.mood = Mood::Patrol;
                    if monster.vx == 0.0 {
                        monster.vx = self.tuning.monster_speed;
                    }
                }
            }
            _ => {}
        }
    }
}
