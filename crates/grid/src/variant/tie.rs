//! The rules that hold between two cells.

/// How a cell's digit is tied to another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    /// They differ, a knight's move apart.
    Knight,
    /// They differ, a king's move apart.
    King,
    /// It is higher, on a thermometer.
    Higher,
    /// It is lower.
    Lower,
    /// They are equal, on a palindrome.
    Equal,
    /// They differ by this much or more.
    Whisper(u8),
    /// They differ by this much.
    Difference(u8),
    /// One is this many times the other.
    Ratio(u8),
    /// They add up to this.
    Sum(u8),
    /// They do not differ by this much.
    NoDifference(u8),
    /// Neither is this many times the other.
    NoRatio(u8),
    /// They add up to neither 5 nor 10.
    NoXv,
}

impl Tie {
    pub(super) fn allows(self, digit: u8, other: u8) -> bool {
        match self {
            Self::Knight | Self::King => digit != other,
            Self::Higher => digit > other,
            Self::Lower => digit < other,
            Self::Equal => digit == other,
            Self::Whisper(gap) => digit.abs_diff(other) >= gap,
            Self::Difference(difference) => digit.abs_diff(other) == difference,
            Self::Ratio(ratio) => digit.min(other).checked_mul(ratio) == Some(digit.max(other)),
            Self::Sum(sum) => digit + other == sum,
            Self::NoDifference(difference) => !Self::Difference(difference).allows(digit, other),
            Self::NoRatio(ratio) => !Self::Ratio(ratio).allows(digit, other),
            Self::NoXv => ![5, 10].contains(&(digit + other)),
        }
    }

    /// The same tie, as the other cell has it.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Higher => Self::Lower,
            Self::Lower => Self::Higher,
            same => same,
        }
    }

    /// What a step that rests on it is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Knight => "Anti-knight",
            Self::King => "Anti-king",
            Self::Higher | Self::Lower => "Thermometer",
            Self::Equal => "Palindrome",
            Self::Whisper(_) => "Whisper",
            Self::Difference(_) => "White dot",
            Self::Ratio(_) => "Black dot",
            Self::Sum(5) => "V",
            Self::Sum(_) => "X",
            Self::NoDifference(1) => "Non-consecutive",
            Self::NoDifference(_) | Self::NoRatio(_) => "No dot",
            Self::NoXv => "No X or V",
        }
    }

    /// Its part of a group's name.
    pub(super) fn label(self) -> String {
        match self {
            Self::Knight => "knight".to_owned(),
            Self::King => "king".to_owned(),
            Self::Higher => "above".to_owned(),
            Self::Lower => "below".to_owned(),
            Self::Equal => "equal".to_owned(),
            Self::Whisper(gap) => format!("whisper{gap}"),
            Self::Difference(difference) => format!("white{difference}"),
            Self::Ratio(ratio) => format!("black{ratio}"),
            Self::Sum(sum) => format!("sum{sum}"),
            Self::NoDifference(difference) => format!("no-white{difference}"),
            Self::NoRatio(ratio) => format!("no-black{ratio}"),
            Self::NoXv => "no-xv".to_owned(),
        }
    }

    /// The rule as a sentence about a cell, and about another or the digit in it.
    pub fn between(self, cell: &str, other: &str) -> String {
        match self {
            Self::Knight => format!("{cell} is a knight's move from {other}"),
            Self::King => format!("{cell} is a king's move from {other}"),
            Self::Higher => format!("{cell} must be higher than {other} on their thermometer"),
            Self::Lower => format!("{cell} must be lower than {other} on their thermometer"),
            Self::Equal => format!("{cell} must match {other} on their palindrome"),
            Self::Whisper(gap) => {
                format!("{cell} must be at least {gap} away from {other} on their whisper line")
            }
            Self::Difference(difference) => {
                format!("{cell} must be {difference} away from {other} across their white dot")
            }
            Self::Ratio(2) => {
                format!("{cell} must be double or half {other} across their black dot")
            }
            Self::Ratio(ratio) => {
                format!("{cell} must be in a ratio of {ratio} with {other} across their black dot")
            }
            Self::Sum(sum) => {
                format!(
                    "{cell} must make {sum} with {other} across their {}",
                    if sum == 5 { 'V' } else { 'X' }
                )
            }
            Self::NoDifference(1) => {
                format!("{cell} cannot be consecutive with {other} next to it")
            }
            Self::NoDifference(difference) => {
                format!("{cell} cannot be {difference} away from {other} without a dot")
            }
            Self::NoRatio(2) => format!("{cell} cannot be double or half {other} without a dot"),
            Self::NoRatio(ratio) => {
                format!("{cell} cannot be in a ratio of {ratio} with {other} without a dot")
            }
            Self::NoXv => format!("{cell} cannot make 5 or 10 with {other} without a V or an X"),
        }
    }
}
