//! The rules that a setter may add to a grid. What each one does is in its file in `kinds`.

use super::kind::Kind;
use super::kinds;

/// One rule of a variant, in cells that count from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Constraint {
    /// Jigsaw regions, which take the place of the boxes. Each holds every digit.
    Regions(Vec<Vec<usize>>),
    /// The diagonal from the top left holds every digit.
    FallingDiagonal,
    /// The diagonal from the bottom left holds every digit.
    RisingDiagonal,
    /// Each window holds every digit. A window is a square as large as a box, one cell in from
    /// the edge and from the next window.
    Windoku,
    /// Cells at the same place in their boxes or regions differ.
    Disjoint,
    /// No digit repeats in these cells.
    ExtraRegion(Vec<usize>),
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// No digit repeats in these cells, and they add up to the sum if there is one.
    Cage(Vec<usize>, Option<u32>),
    /// Digits rise along the line, from its bulb.
    Thermometer(Vec<usize>),
    /// The line reads the same both ways.
    Palindrome(Vec<usize>),
    /// Neighbours on the line differ by at least this much: usually half the side, rounded up.
    Whisper(Vec<usize>, u8),
    /// The two differ by this much, usually 1.
    WhiteDot([usize; 2], u8),
    /// One is this many times the other, usually 2.
    BlackDot([usize; 2], u8),
    /// The two add up to 10.
    X([usize; 2]),
    /// The two add up to 5.
    V([usize; 2]),
    /// Neighbours with no dot of either colour do not differ by this much. With 1, that is
    /// non-consecutive sudoku.
    NoDifference(u8),
    /// Of neighbours with no dot of either colour, neither is this many times the other.
    NoRatio(u8),
    /// Neighbours with no X or V add up to neither 10 nor 5.
    NoXv,
    /// The cell is odd.
    Odd(usize),
    /// The cell is even.
    Even(usize),
}

impl Constraint {
    /// The name of its kind, such as `anti-knight` or `killer`.
    pub fn kind(&self) -> &'static str {
        self.as_kind().name()
    }

    /// The one place that tells the kinds apart.
    pub(super) fn as_kind(&self) -> Box<dyn Kind + '_> {
        match *self {
            Self::Regions(ref regions) => Box::new(kinds::Regions { regions }),
            Self::FallingDiagonal => Box::new(kinds::Diagonal::Falling),
            Self::RisingDiagonal => Box::new(kinds::Diagonal::Rising),
            Self::Windoku => Box::new(kinds::Windoku),
            Self::Disjoint => Box::new(kinds::Disjoint),
            Self::ExtraRegion(ref cells) => Box::new(kinds::ExtraRegion { cells }),
            Self::AntiKnight => Box::new(kinds::AntiKnight),
            Self::AntiKing => Box::new(kinds::AntiKing),
            Self::Cage(ref cells, sum) => Box::new(kinds::Cage { cells, sum }),
            Self::Thermometer(ref line) => Box::new(kinds::Thermometer { line }),
            Self::Palindrome(ref line) => Box::new(kinds::Palindrome { line }),
            Self::Whisper(ref line, gap) => Box::new(kinds::Whisper { line, gap }),
            Self::WhiteDot(cells, difference) => Box::new(kinds::WhiteDot { cells, difference }),
            Self::BlackDot(cells, ratio) => Box::new(kinds::BlackDot { cells, ratio }),
            Self::X(cells) => Box::new(kinds::Xv::x(cells)),
            Self::V(cells) => Box::new(kinds::Xv::v(cells)),
            Self::NoDifference(difference) => Box::new(kinds::NoDifference { difference }),
            Self::NoRatio(ratio) => Box::new(kinds::NoRatio { ratio }),
            Self::NoXv => Box::new(kinds::NoXv),
            Self::Odd(cell) => Box::new(kinds::Parity::odd(cell)),
            Self::Even(cell) => Box::new(kinds::Parity::even(cell)),
        }
    }
}
