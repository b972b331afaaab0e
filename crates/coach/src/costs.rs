//! What the named techniques cost, in tenths on Sudoku Explainer's scale.

use std::ops::RangeInclusive;

use sudonet_steps::Technique;

/// A constraint that has one open cell. It is as easy to see as a single.
pub(crate) const LAST_CELL: u8 = 13;
/// The most that a constraint's own step costs. None by itself makes a puzzle diabolical.
pub(crate) const DEAREST_CONSTRAINT: u8 = 45;
/// A supposition that breaks a constraint at once.
pub(crate) const REQUIRED_DIGIT: u8 = 35;
/// The shortest chain of one digit.
pub(crate) const X_CHAIN: u8 = 65;
/// The shortest chain through cells.
pub(crate) const XY_CHAIN: u8 = 66;
/// The shortest chain through any groups.
pub(crate) const AIC: u8 = 70;
/// A net through constraints that fails in one round.
pub(crate) const NET_IN_ONE_ROUND: u8 = 68;
/// The most that a net can cost, which is less than any nested net does.
pub(crate) const DEAREST_NET: u8 = 99;

/// The cost of a net that players know by sight.
pub(crate) fn of_shape(technique: Technique) -> Option<u8> {
    match technique {
        Technique::Skyscraper => Some(40),
        Technique::TwoStringKite => Some(41),
        Technique::TurbotFish | Technique::EmptyRectangle | Technique::FinnedXWing => Some(42),
        Technique::XyWing => Some(43),
        Technique::XyzWing => Some(44),
        Technique::WWing => Some(46),
        _ => None,
    }
}

/// The scores of a puzzle whose hardest step is of this technique. `None` unless it is a
/// constraint's step, a shape, a chain or a forcing net.
///
/// A chain's length has no limit, so its range ends at what long chains cost in practice.
pub(crate) fn range(technique: Technique) -> Option<RangeInclusive<u8>> {
    match technique {
        Technique::Constraint => Some(LAST_CELL..=DEAREST_CONSTRAINT),
        Technique::RequiredDigit => Some(REQUIRED_DIGIT..=REQUIRED_DIGIT),
        Technique::XChain => Some(X_CHAIN..=X_CHAIN + 2),
        Technique::XyChain | Technique::RemotePair => Some(XY_CHAIN..=XY_CHAIN + 5),
        Technique::Aic => Some(AIC..=AIC + 9),
        Technique::ForcingNet => Some(NET_IN_ONE_ROUND..=DEAREST_NET),
        _ => of_shape(technique).map(|cost| cost..=cost),
    }
}
