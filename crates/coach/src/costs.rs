//! What the named techniques cost, in tenths on Sudoku Explainer's scale.

use std::ops::RangeInclusive;

use sudonet_steps::Technique;

// Singles, by where a player has to look.
pub(crate) const SINGLE_IN_BOX: u8 = 12;
pub(crate) const SINGLE_IN_LINE: u8 = 15;
pub(crate) const SINGLE_IN_CELL: u8 = 23;

// Patterns.
pub(crate) const LOCKED: u8 = 26;
/// Claiming, from a line into a box, is this much harder to see than pointing.
pub(crate) const FOR_CLAIMING: u8 = 2;
pub(crate) const NAKED_PAIR: u8 = 30;
pub(crate) const X_WING: u8 = 32;
pub(crate) const HIDDEN_PAIR: u8 = 34;
pub(crate) const NAKED_TRIPLE: u8 = 36;
pub(crate) const SWORDFISH: u8 = 38;
pub(crate) const HIDDEN_TRIPLE: u8 = 40;
pub(crate) const NAKED_QUAD: u8 = 50;
pub(crate) const JELLYFISH: u8 = 52;
pub(crate) const HIDDEN_QUAD: u8 = 54;
/// No pattern costs less than this.
pub(crate) const EASIEST_PATTERN: u8 = LOCKED;

// Nets that players know by sight.
pub(crate) const SKYSCRAPER: u8 = 40;
const TWO_STRING_KITE: u8 = 41;
const TURBOT_FISH: u8 = 42;
const EMPTY_RECTANGLE: u8 = 42;
const FINNED_X_WING: u8 = 42;
pub(crate) const XY_WING: u8 = 43;
const XYZ_WING: u8 = 44;
const W_WING: u8 = 46;

/// A constraint that has one open cell. It is as easy to see as a single.
pub(crate) const LAST_CELL: u8 = 13;
/// The most that a constraint's own step costs. None by itself makes a puzzle diabolical.
pub(crate) const HARDEST_CONSTRAINT: u8 = 45;
/// A supposition that breaks a constraint at once.
pub(crate) const REQUIRED_DIGIT: u8 = 35;
/// In a variant, a group whose every live candidate is a rival of the supposed one.
pub(crate) const SEEN_GROUP: u8 = 29;

/// In a plain grid, no chain or net costs less than this.
pub(crate) const EASIEST_WAVE: u8 = 38;
/// The shortest chain of one digit.
pub(crate) const X_CHAIN: u8 = 65;
/// The shortest chain through cells.
pub(crate) const XY_CHAIN: u8 = 66;
/// The shortest chain through any groups.
pub(crate) const AIC: u8 = 70;
/// A net through constraints that fails in one round.
pub(crate) const NET_IN_ONE_ROUND: u8 = 68;
/// The smallest net of one digit.
pub(crate) const ONE_DIGIT_NET: u8 = 75;
/// The smallest net through any groups.
pub(crate) const ANY_NET: u8 = 82;
/// The most that a net can cost, which is less than any nested net does.
pub(crate) const HARDEST_NET: u8 = 99;
/// A nested net, of any size.
pub(crate) const NESTED_NET: u8 = 105;

/// The cost of a net that players know by sight.
pub(crate) fn of_shape(technique: Technique) -> Option<u8> {
    match technique {
        Technique::Skyscraper => Some(SKYSCRAPER),
        Technique::TwoStringKite => Some(TWO_STRING_KITE),
        Technique::TurbotFish => Some(TURBOT_FISH),
        Technique::EmptyRectangle => Some(EMPTY_RECTANGLE),
        Technique::FinnedXWing => Some(FINNED_X_WING),
        Technique::XyWing => Some(XY_WING),
        Technique::XyzWing => Some(XYZ_WING),
        Technique::WWing => Some(W_WING),
        _ => None,
    }
}

/// The scores of a puzzle whose hardest step is of this technique. `None` unless it is a
/// constraint's step, a shape, a chain or a forcing net.
///
/// A chain's length has no limit, so its range ends at what long chains cost in practice.
pub(crate) fn range(technique: Technique) -> Option<RangeInclusive<u8>> {
    match technique {
        Technique::Constraint => Some(LAST_CELL..=HARDEST_CONSTRAINT),
        Technique::RequiredDigit => Some(REQUIRED_DIGIT..=REQUIRED_DIGIT),
        Technique::XChain => Some(X_CHAIN..=X_CHAIN + 2),
        Technique::XyChain | Technique::RemotePair => Some(XY_CHAIN..=XY_CHAIN + 5),
        Technique::Aic => Some(AIC..=AIC + 9),
        Technique::ForcingNet => Some(NET_IN_ONE_ROUND..=HARDEST_NET),
        _ => of_shape(technique).map(|cost| cost..=cost),
    }
}
