//! Everything that is either on or off: features and bugs.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumMessage};

pub type Features = EnumSet<Feature>;
pub type Bugs = EnumSet<Bug>;

// The doc comment of each feature and bug is its tooltip.
#[derive(
    EnumSetType, Debug, Display, EnumIter, EnumMessage, PartialOrd, Ord, Serialize, Deserialize,
)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// A and D set vx, and x moves by vx.
    Walk,
    /// vy grows every frame, and y moves by vy.
    Gravity,
    /// A loop turns LEVEL into tiles.
    Platforms,
    /// After the move, he is pushed back out of any tile.
    Land,
    /// Space sets vy to JUMP_SPEED, from the ground only.
    Jump,
    /// The side of a platform stops him.
    Walls,
    /// He cannot leave the window sideways.
    Edges,
    /// The pit, or R, puts him back on the start.
    Respawn,
    /// A skeleton stands on each point in MONSTERS.
    Monsters,
    /// Skeletons walk, and turn at every edge.
    Patrol,
    /// Touching a skeleton resets everything.
    Hurt,
    /// Coins add to the score.
    Coins,
    /// Spikes send him back to the start.
    Hazards,
    /// Crates get in the way.
    Obstacles,
    /// A star makes him safe from skeletons for a while.
    PowerUp,
    /// The flag starts a harder level.
    Goal,
    /// Score, lives and time show at the top.
    Hud,
    /// Each skeleton follows the rules of its brain.
    Think,
    /// Pass 1: the map has walls in it.
    MapWalls,
    /// Pass 2: floor is drawn only where the map has a dot.
    DrawFloors,
    /// Pass 3: walls and the fountain are drawn.
    DrawWalls,
    /// Pass 4: he looks before he moves, so walls stop him.
    Solid,
    /// Two ghosts move each time he does.
    Ghosts,
    /// Skeletons follow a tree that was learnt from examples, and not the written rule.
    Learn,
}

impl Feature {
    pub const COURSE: Features = enumset::enum_set!(
        Self::Walk
            | Self::Gravity
            | Self::Platforms
            | Self::Land
            | Self::Jump
            | Self::Walls
            | Self::Edges
            | Self::Respawn
            | Self::Monsters
            | Self::Patrol
            | Self::Hurt
    );
    /// The parts of the small whole game.
    pub const QUEST: Features = enumset::enum_set!(
        Self::Coins
            | Self::Hazards
            | Self::Obstacles
            | Self::PowerUp
            | Self::Goal
            | Self::Hud
            | Self::Think
    );
    pub const DUNGEON: Features = enumset::enum_set!(
        Self::MapWalls | Self::DrawFloors | Self::DrawWalls | Self::Solid | Self::Ghosts
    );

    /// The features without which this one has nothing to act on.
    pub fn needs(self) -> Features {
        use Feature::*;
        match self {
            Land => Platforms | Gravity,
            Jump => Gravity | Land | Platforms,
            Walls => Walk | Platforms,
            Patrol | Hurt => Monsters.into(),
            Think | Learn => Monsters | Patrol,
            Obstacles => Platforms.into(),
            DrawFloors | DrawWalls => MapWalls.into(),
            _ => Features::empty(),
        }
    }
}

#[derive(
    EnumSetType, Debug, Display, EnumIter, EnumMessage, PartialOrd, Ord, Serialize, Deserialize,
)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Bug {
    /// vx is never set back to 0.
    NoVxReset,
    /// The new x is cut to a whole number.
    WholePixels,
    /// vy is set to GRAVITY, not increased by it.
    GravityIsSpeed,
    /// Landing never sets vy to 0.
    NoVyReset,
    /// The landing loop runs before the move.
    RepairBeforeMove,
    /// on_ground is never set back to False.
    NoGroundReset,
    /// A head bump also sets on_ground.
    CeilingIsGround,
    /// The jump ignores on_ground.
    JumpInAir,
    /// The probe is behind the skeleton.
    ProbeSwapped,
    /// The probe is taken before the move.
    ProbeBeforeMove,
    /// Each reason to turn reverses vx at once.
    TurnPerCheck,
    /// A respawn leaves the skeletons where they are.
    NoSendHome,
    /// Tiles are placed by pos, not topleft.
    TileByPos,
    /// Skeletons are placed by pos, not midbottom.
    MonsterByPos,
    /// Only the last tile of each row is appended.
    AppendOutsideLoop,
    /// The player's picture has empty rows under his boots.
    PaddedSprite,
    /// The look-up is level[x][y].
    SwapXy,
}

impl Bug {
    /// The feature whose code holds the slip.
    pub fn feature(self) -> Option<Feature> {
        use Bug::*;
        Some(match self {
            NoVxReset | WholePixels => Feature::Walk,
            GravityIsSpeed => Feature::Gravity,
            NoVyReset | RepairBeforeMove | NoGroundReset | CeilingIsGround => Feature::Land,
            JumpInAir => Feature::Jump,
            ProbeSwapped | ProbeBeforeMove | TurnPerCheck => Feature::Patrol,
            NoSendHome | MonsterByPos => Feature::Monsters,
            TileByPos | AppendOutsideLoop => Feature::Platforms,
            SwapXy => Feature::Solid,
            PaddedSprite => return None,
        })
    }
}
