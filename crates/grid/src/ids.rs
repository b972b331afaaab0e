//! The two things that a cover is made of: candidates, and groups of them.

/// One yes/no question of a cover. In sudoku: does this cell hold this digit?
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CandidateId(u32);

/// A set of candidates of which exactly one is true or, if it is optional, at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GroupId(u32);

/// What a group asks of its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroupKind {
    /// Exactly one is true.
    Required,
    /// At most one is true.
    Optional,
    /// An embedder's own actor enforces some other condition. The rules do not know what it is,
    /// so they deduce nothing from this group.
    Own,
    /// The true ones spell a path through a [diagram](crate::Diagram). Its actor is a constraint.
    Constraint,
}

impl GroupKind {
    /// Whether a true candidate makes all the others false.
    #[inline]
    pub fn is_exclusive(self) -> bool {
        matches!(self, Self::Required | Self::Optional)
    }
}

/// An index that is too large becomes `u32::MAX`, which no cover has. Wrapping around would turn it
/// into the id of something else.
const fn narrow(index: usize) -> u32 {
    if index > u32::MAX as usize {
        u32::MAX
    } else {
        index as u32
    }
}

impl CandidateId {
    /// The candidate that was declared at this position, counting from 0.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    /// Its position among the cover's candidates.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl GroupId {
    /// The group that was declared at this position, counting from 0.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    /// Its position among the cover's groups.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
