//! A challenge's code, open for editing. It has the "My game" screen, under the lesson's card.

use crate::work::OwnCode;
use course::exam::Exam;

pub(super) struct Mending {
    /// The challenge's id.
    pub challenge: String,
    /// The broken program, with the text that the document keeps for it.
    pub code: OwnCode,
    pub exam: Exam,
}

impl Mending {
    /// Tells it from the user's own programs, whose ids are drawn at random.
    pub const PROGRAM_ID: u32 = u32::MAX;
}
