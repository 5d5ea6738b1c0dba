//! "Your turn": what the class types into their own games, and how long they have.

use crate::listing::Addition;
use crate::sim::Features;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    pub minutes: u32,
    /// The course's program before the typing, for a pupil who has none.
    pub before: String,
    pub additions: Vec<Addition>,
    /// What they should see when they run it.
    pub look_for: String,
    /// It builds a stage, whose checkpoints can tell that it is done. An exercise is judged by eye.
    pub is_checked: bool,
    /// Those that its lines add. Their extras are required too.
    pub features: Features,
    /// It is checked by this, in place of the stage.
    pub homework: Option<inspect::checks::ChecksFile>,
}

impl Turn {
    /// The first grey line.
    pub fn first_place(&self) -> Option<&str> {
        let mut lines = self.additions.first()?.lines.iter();
        lines
            .find(|line| line.0 == crate::listing::Typing::Find)
            .map(|line| &*line.1)
    }

    /// What it asks for shows in the console.
    pub fn prints(&self) -> bool {
        let mut lines = self.additions.iter().flat_map(|addition| &addition.lines);
        lines.any(|(_, code)| code.contains("print("))
    }
}
