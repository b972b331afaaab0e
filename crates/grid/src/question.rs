//! What a user can ask to have explained.

use crate::{CandidateId, GroupId};

/// What the steps of an explanation should lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The solution, a contradiction or a stall.
    Whole,
    /// A group's true candidate.
    Group(GroupId),
    /// A candidate's value.
    Candidate(CandidateId),
    /// Just the next step that changes a player's marks.
    Hint,
}
