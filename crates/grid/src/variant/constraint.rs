//! The rules that a setter may add to a grid. What each one does is in its file in `kinds`.

use super::kind::Kind;
use super::kinds::{self, Index};
use super::mention::{Mention, Wording};
use super::setting::Setting;
use super::view::View;
use crate::Shape;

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
    /// A circle or a pill, in reading order, and a line that starts in it. The rest of the line
    /// adds up to the circle's digit, or to the number that the pill's digits spell.
    Arrow(Vec<usize>, Vec<usize>),
    /// The cells add up to the sum, and digits may repeat. They are usually a diagonal, listed from
    /// the clue inward.
    LittleKiller(Vec<usize>, u32),
    /// The two ends add up to the same as the cells between them, if there are any.
    DoubleArrow(Vec<usize>),
    /// Each stretch of the line within one box or region has the same sum. A line that ends where
    /// it began is a loop, and counts that cell once.
    RegionSum(Vec<usize>),
    /// Each two cells as far from the middle have the same sum, which is the middle digit if there
    /// is one.
    Zipper(Vec<usize>),
    /// The cells hold a run of consecutive digits, in any order.
    Renban(Vec<usize>),
    /// No two of the cells hold equal or consecutive digits.
    Nabner(Vec<usize>),
    /// The digits on the line lie strictly between those at its ends.
    Between(Vec<usize>),
    /// The ends differ by at least half the side, rounded down. The other digits lie strictly
    /// outside them.
    Lockout(Vec<usize>),
    /// Digits never fall along the line, from its bulb.
    SlowThermometer(Vec<usize>),
    /// Of any three digits in a row, no two are both low, both middle or both high.
    Entropic(Vec<usize>),
    /// Of any three digits in a row, no two leave the same remainder by 3.
    Modular(Vec<usize>),
    /// The cells hold these digits, each at least as often as it is listed.
    Quadruple(Vec<usize>, Vec<u8>),
    /// The two lists of cells hold the same digits, one by one.
    Clone(Vec<usize>, Vec<usize>),
    /// The cell is less than each cell beside it that is not a minimum.
    Minimum(usize),
    /// The cell is greater than each cell beside it that is not a maximum.
    Maximum(usize),
    /// A digit d in this cell puts the number of its row in row d of its column.
    RowIndexer(usize),
    /// A digit d in this cell puts the number of its column in column d of its row.
    ColumnIndexer(usize),
    /// A digit d in this cell puts the number of its place in its box or region at place d there.
    /// Places count in reading order.
    BoxIndexer(usize),
    /// The digits between the 1 and the highest add up to this.
    Sandwich(View, u32),
    /// The nearest digit says how many digits, itself among them, add up to this.
    XSum(View, u32),
    /// This many digits are higher than all before them.
    Skyscraper(View, u32),
}

impl Constraint {
    /// The name of its kind, such as `anti-knight` or `killer`.
    pub fn kind(&self) -> &'static str {
        self.as_kind().name()
    }

    /// What a setter calls it, on a grid that it fits. `spell` writes a digit.
    pub fn mention(&self, shape: Shape, spell: &dyn Fn(u8) -> String) -> Mention {
        self.as_kind().mention(&Wording { shape, spell })
    }

    /// Whether it makes an exception to any of these rules, as a dot does to non-consecutive. All
    /// must fit the grid.
    pub fn makes_exception_to(&self, rules: &[Self], shape: Shape) -> bool {
        let mut setting = Setting::new(shape);
        self.as_kind().announce(&mut setting);
        rules
            .iter()
            .any(|rule| rule.as_kind().has_exception(&setting))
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
            Self::Arrow(ref circle, ref line) => Box::new(kinds::Arrow { circle, line }),
            Self::LittleKiller(ref cells, sum) => Box::new(kinds::LittleKiller { cells, sum }),
            Self::DoubleArrow(ref line) => Box::new(kinds::DoubleArrow { line }),
            Self::RegionSum(ref line) => Box::new(kinds::RegionSum { line }),
            Self::Zipper(ref line) => Box::new(kinds::Zipper { line }),
            Self::Renban(ref line) => Box::new(kinds::Renban { line }),
            Self::Nabner(ref line) => Box::new(kinds::Nabner { line }),
            Self::Between(ref line) => Box::new(kinds::Between { line }),
            Self::Lockout(ref line) => Box::new(kinds::Lockout { line }),
            Self::SlowThermometer(ref line) => Box::new(kinds::SlowThermometer { line }),
            Self::Entropic(ref line) => Box::new(kinds::Entropic { line }),
            Self::Modular(ref line) => Box::new(kinds::Modular { line }),
            Self::Quadruple(ref cells, ref digits) => Box::new(kinds::Quadruple { cells, digits }),
            Self::Clone(ref cells, ref copies) => Box::new(kinds::Clones { cells, copies }),
            Self::Minimum(cell) => Box::new(kinds::Extreme::minimum(cell)),
            Self::Maximum(cell) => Box::new(kinds::Extreme::maximum(cell)),
            Self::RowIndexer(cell) => Box::new(kinds::Indexer::new(Index::Row, cell)),
            Self::ColumnIndexer(cell) => Box::new(kinds::Indexer::new(Index::Column, cell)),
            Self::BoxIndexer(cell) => Box::new(kinds::Indexer::new(Index::Box, cell)),
            Self::Sandwich(view, sum) => Box::new(kinds::Sandwich { view, sum }),
            Self::XSum(view, sum) => Box::new(kinds::XSum { view, sum }),
            Self::Skyscraper(view, count) => Box::new(kinds::Skyscraper { view, count }),
        }
    }
}
