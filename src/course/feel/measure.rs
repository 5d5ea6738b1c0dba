//! What a tuning does, measured by running the core.

use strum::{Display, EnumIter};

use crate::level::{MOVEMENT, tunnel, with_only};
use crate::sim::{
    Feature, HEIGHT, Level, PLAYER_H, Platformer, Player, Point, Row, Setup, TILE_W, Tuning,
};
use crate::stage::{Catalogue, FIRST_STAGE};
use crate::timeline::{Event, Events};
use base::input::{Key, Keys};
use base::numbers::tidy;

/// Ten minutes. Anything slower counts as never.
const MOST_FRAMES: usize = 36_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeasuredJump {
    pub height: f64,
    pub length: f64,
    /// Take-off and landing included.
    pub frames: usize,
}

/// Open ground that moves under him like a treadmill, so that no jump is too long for it.
pub struct FeelRig(Platformer);

impl Default for FeelRig {
    fn default() -> Self {
        let level = Level {
            rows: vec![Row {
                x: -20.0 * TILE_W,
                y: 0.0,
                tiles: 40,
            }],
            ..Level::default()
        };
        let features = MOVEMENT - Feature::Edges - Feature::Respawn - Feature::Walls;
        Self(Platformer::new(&Setup {
            features,
            level,
            ..Setup::default()
        }))
    }
}

impl FeelRig {
    /// A running jump. `visit` gets the distance across and the height at each frame.
    pub fn jump(&mut self, tuning: Tuning, mut visit: impl FnMut(Point)) -> Option<MeasuredJump> {
        let game = &mut self.0;
        game.tuning = tuning;
        game.player = Player {
            on_ground: true,
            ..game.world.setup.player_at([0.0, -PLAYER_H / 2.0])
        };
        let mut keys = Key::D | Key::Space;
        let mut height = 0.0_f64;
        let mut length = 0.0;
        for frames in 1..=MOST_FRAMES {
            game.step(keys, &mut ());
            keys = Key::D.into();
            let body = &mut game.player.body;
            height = height.max(-body.bottom());
            length += body.x().abs();
            visit([length, -body.bottom()]);
            body.set_x(0.0);
            if game.player.on_ground || game.player.body.top > 0.0 {
                return game.player.on_ground.then_some(MeasuredJump {
                    height,
                    length,
                    frames,
                });
            }
        }
        None
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measures {
    pub cap_frame: Option<usize>,
    /// The frame and the speed, from the course's start.
    pub landing: Option<(usize, f64)>,
    pub jump: Option<MeasuredJump>,
    pub tile_frames: Option<usize>,
    pub can_tunnel: bool,
}

/// The course's level at stage 06, with this tuning.
pub(super) fn course(tuning: Tuning) -> Setup {
    Setup {
        tuning,
        ..Catalogue::built_in()
            .stage_or_first(FIRST_STAGE)
            .setup
            .clone()
    }
}

/// The first frame at which `until` holds, and the player then.
fn first_frame(
    setup: &Setup,
    keys: Keys,
    until: impl Fn(&Player, Events) -> bool,
) -> Option<(usize, Player)> {
    let mut game = Platformer::new(setup);
    (1..=MOST_FRAMES).find_map(|frame| {
        let mut events = Events::new();
        game.step(keys, &mut events);
        until(&game.player, events).then_some((frame, game.player))
    })
}

impl Measures {
    pub fn of(tuning: Tuning) -> Self {
        let level = course(tuning);
        let air = with_only(&level, Feature::Walk | Feature::Gravity);
        let ended = first_frame(&level, Keys::new(), |player, _| {
            player.on_ground || player.body.top > HEIGHT
        });
        let landing = ended
            .filter(|(_, after)| after.on_ground)
            .and_then(|(frame, ..)| {
                // Landing sets vy to 0, so the speed is read from the same frame of a fall with no ground.
                let mut falling = Platformer::new(&air);
                (0..frame).for_each(|_| falling.step(Keys::new(), &mut ()));
                (falling.player.vy > 0.0).then_some((frame, falling.player.vy))
            });
        let crossed =
            |player: &Player, _| (player.body.x() - level.start[0]).abs() >= TILE_W - 1e-9;
        Self {
            cap_frame: first_frame(&air, Keys::new(), |_, events| {
                events.contains(Event::Capped)
            })
            .map(|found| found.0),
            landing,
            jump: FeelRig::default().jump(tuning, |_| {}),
            tile_frames: first_frame(&air, Key::D.into(), crossed).map(|found| found.0),
            can_tunnel: tunnel::find(&level).is_some(),
        }
    }

    pub fn text(&self, column: Column) -> String {
        let (value, otherwise) = match column {
            Column::Cap => (self.cap_frame.map(|frame| frame as f64), "never caps"),
            Column::LandingFrame => (self.landing.map(|(frame, _)| frame as f64), "never lands"),
            Column::LandingSpeed => (self.landing.map(|(_, speed)| speed), "never lands"),
            Column::JumpHeight => (self.jump.map(|jump| jump.height), "never lands"),
            Column::JumpLength => (self.jump.map(|jump| jump.length), "never lands"),
            Column::AirFrames => (self.jump.map(|jump| jump.frames as f64), "never lands"),
            Column::TileFrames => (self.tile_frames.map(|frames| frames as f64), "never"),
            Column::Tunnel => (None, if self.can_tunnel { "yes" } else { "no" }),
        };
        value.map_or(otherwise.into(), tidy)
    }
}

/// The measured columns. Scripts depend on these headers.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumIter)]
pub enum Column {
    #[strum(to_string = "frames to cap")]
    Cap,
    #[strum(to_string = "landing frame")]
    LandingFrame,
    #[strum(to_string = "landing speed")]
    LandingSpeed,
    #[strum(to_string = "jump height")]
    JumpHeight,
    #[strum(to_string = "jump length")]
    JumpLength,
    #[strum(to_string = "air frames")]
    AirFrames,
    #[strum(to_string = "frames per tile")]
    TileFrames,
    #[strum(to_string = "can tunnel")]
    Tunnel,
}

impl Column {
    pub fn needs_jump(self) -> bool {
        matches!(self, Self::JumpHeight | Self::JumpLength | Self::AirFrames)
    }
}
