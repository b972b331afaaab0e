//! What one message decided, and on what grounds.

use sudonet_grid::{CandidateId, GroupId, Reason};

/// One candidate being decided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// The candidate.
    pub candidate: CandidateId,
    /// Its value.
    pub truth: bool,
    /// When, counting on through the branches.
    pub tick: u32,
    /// Why. A guess is given by the runner, and so is a [`Reason::Clue`].
    pub reason: Reason,
    /// Whether search guessed it.
    pub guess: bool,
    /// The group of a single or an exclusion, the constraint, or the groups that are confined.
    pub bases: Vec<GroupId>,
    /// The groups that they are confined to.
    pub hosts: Vec<GroupId>,
    /// The candidates whose facts it rests on. A nested net names none, and may rest on every fact
    /// before it. A constraint names just those of its reports that this removal needs.
    pub premises: Vec<CandidateId>,
    /// For chains and nets: what follows from supposing it true. The last link contradicts an
    /// earlier one, or the supposition.
    pub chain: Vec<Link>,
    /// The candidate whose duplicated report misled the group into it.
    pub counted_twice: Option<CandidateId>,
    /// For a constraint's removal: why its sweep ruled out all that it did.
    pub(crate) sweep_words: Option<String>,
}

impl Fact {
    pub(super) fn new(candidate: CandidateId, truth: bool, tick: u32, reason: Reason) -> Self {
        Self {
            candidate,
            truth,
            tick,
            reason,
            guess: false,
            bases: Vec::new(),
            hosts: Vec::new(),
            premises: Vec::new(),
            chain: Vec::new(),
            counted_twice: None,
            sweep_words: None,
        }
    }

    /// The constraint whose sweep ruled it out, if one did.
    pub fn constraint(&self) -> Option<GroupId> {
        match self.reason {
            Reason::Constraint if !self.truth => self.bases.first().copied(),
            _ => None,
        }
    }
}

/// One consequence of a supposition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The candidate.
    pub candidate: CandidateId,
    /// Its value under the supposition.
    pub truth: bool,
    /// The group that says so.
    pub group: GroupId,
    /// The members of that group whose opposite values, under the supposition, it follows from.
    pub follows: Vec<CandidateId>,
    /// For a constraint in a net: the members that it also needs to be false under the supposition.
    pub lacks: Vec<CandidateId>,
}
