//! Counts "none, one or many", in every bit of a word at once.

use std::ops::{BitAnd, BitOr};

/// For each bit: whether it is set in any of some words, and whether in more than one.
#[derive(Clone, Copy)]
pub(crate) struct Tally<W> {
    pub(crate) any: W,
    pub(crate) many: W,
}

impl<W: Copy + BitAnd<Output = W> + BitOr<Output = W>> Tally<W> {
    #[inline(always)]
    pub(crate) fn of_three(a: W, b: W, c: W) -> Self {
        Self {
            any: a | b | c,
            many: (a & b) | (c & (a | b)),
        }
    }

    #[inline(always)]
    pub(crate) fn of_nine([a, b, c, d, e, f, g, h, i]: [W; 9]) -> Self {
        Self::sum(
            Self::of_three(a, b, c),
            Self::of_three(d, e, f),
            Self::of_three(g, h, i),
        )
    }

    #[inline(always)]
    pub(crate) fn sum(a: Self, b: Self, c: Self) -> Self {
        let Self { any, many } = Self::of_three(a.any, b.any, c.any);
        Self {
            any,
            many: many | a.many | b.many | c.many,
        }
    }
}
