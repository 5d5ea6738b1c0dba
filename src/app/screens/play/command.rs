//! What can be asked for while teaching a skeleton.

use course::learn::Action;

#[derive(Clone, Debug, PartialEq)]
pub enum LearnCommand {
    Teach,
    LetGo,
    Race,
    /// Lets go, and jumps far ahead.
    Test,
    /// What the driven skeleton is to do, or what the paused model should have done.
    Show(Action),
    /// To the choice that led to the first fall.
    FindMistake,
    ToggleAsking,
    /// By the examples' ids.
    Delete(Vec<u32>),
    DeleteAll,
}
