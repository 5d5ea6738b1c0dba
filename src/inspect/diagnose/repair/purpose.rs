//! What a missing line was for, and which checkpoints fail without it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Sets a number to 0.
    Stop,
    Flag,
    /// Gives a number its value.
    Start,
    Turn,
    Move,
    /// Gravity, or its cap.
    Pull,
    /// Puts an edge against another.
    Rest,
    /// Keeps a thing in the window.
    Clamp,
    /// Puts a thing on its place.
    Put,
    /// Adds a thing to a list.
    Keep,
    Draw,
    /// Calls a function that never runs, and so may be for anything.
    Call,
}

impl Purpose {
    /// Whether the lack of such a line would first show in this checkpoint.
    pub fn serves(self, checkpoint: &str) -> bool {
        let served: &[&str] = match self {
            Self::Stop => &["walk", "stop", "land", "ledge", "head", "pit"],
            Self::Flag => &["jump", "air", "patrol", "facing", "home"],
            Self::Start => &["walk", "jump", "patrol", "facing", "home"],
            Self::Turn => &["patrol", "facing"],
            Self::Move => &["walk", "fall", "patrol"],
            Self::Pull => &["fall", "cap"],
            Self::Rest => &["land", "head", "walls"],
            Self::Clamp => &["edges"],
            Self::Put => &[
                "platforms",
                "land",
                "pit",
                "skeletons",
                "hurt",
                "home",
                "rehome",
                "reset",
            ],
            Self::Keep => &["platforms", "skeletons"],
            Self::Draw => &["player", "platforms", "skeletons"],
            Self::Call => return true,
        };
        served.contains(&checkpoint)
    }
}
