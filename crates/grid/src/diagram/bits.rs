//! Sets of cases, with the only two operations that a sweep needs.

use crate::block::{self, Block};

/// A bit for each of some cases that are swept together, such as suppositions or worlds.
pub trait Bits: Copy {
    /// No case.
    const NONE: Self;
    /// Every case.
    const ALL: Self;

    /// The cases of both.
    #[must_use]
    fn and(self, other: Self) -> Self;

    /// The cases of either.
    #[must_use]
    fn or(self, other: Self) -> Self;

    /// Whether it has no case.
    fn is_none(self) -> bool;
}

/// One case, for singles.
impl Bits for bool {
    const NONE: Self = false;
    const ALL: Self = true;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        !self
    }
}

/// 256 cases.
impl Bits for Block {
    const NONE: Self = [0; 4];
    const ALL: Self = [u64::MAX; 4];

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        block::and(self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        block::or(self, other)
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        block::is_empty(self)
    }
}
