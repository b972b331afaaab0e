//! The rules that a setter may add to a grid.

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
    /// So does each window: a square as large as a box, one cell in from the edge and from the next window.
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
    /// Neighbours with no dot of either colour do not differ by this much. With 1, that is non-consecutive sudoku.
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
    #[doc(hidden)]
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Regions(_) => "jigsaw",
            Self::FallingDiagonal | Self::RisingDiagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Disjoint => "disjoint",
            Self::ExtraRegion(_) => "extra-region",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::Cage(..) => "killer",
            Self::Thermometer(_) => "thermometer",
            Self::Palindrome(_) => "palindrome",
            Self::Whisper(..) => "whispers",
            Self::NoDifference(1) => "non-consecutive",
            Self::WhiteDot(..) | Self::BlackDot(..) | Self::NoDifference(_) | Self::NoRatio(_) => {
                "kropki"
            }
            Self::X(_) | Self::V(_) | Self::NoXv => "xv",
            Self::Odd(_) | Self::Even(_) => "odd-even",
        }
    }

    /// The cells that it lists, in its own order.
    pub(super) fn cells(&self) -> Vec<usize> {
        match self {
            Self::Regions(regions) => regions.concat(),
            Self::ExtraRegion(cells) | Self::Cage(cells, _) | Self::Whisper(cells, _) => {
                cells.clone()
            }
            Self::Thermometer(cells) | Self::Palindrome(cells) => cells.clone(),
            Self::WhiteDot(both, _) | Self::BlackDot(both, _) | Self::X(both) | Self::V(both) => {
                both.to_vec()
            }
            Self::Odd(cell) | Self::Even(cell) => vec![*cell],
            _ => Vec::new(),
        }
    }

    /// What a list of a puzzle's rules calls it: its heading, and its cells if it has any.
    pub(super) fn listed(&self, shape: Shape, all: &[Self]) -> (String, String) {
        let has_dots = all
            .iter()
            .any(|other| matches!(other, Self::WhiteDot(..) | Self::BlackDot(..)));
        let but_dots = if has_dots {
            ", except across a dot"
        } else {
            ""
        };
        let unless = |value: u8, usual: usize, words: &str| match usize::from(value) == usual {
            true => String::new(),
            false => format!(" {words} {value}"),
        };
        let heading = match self {
            Self::Regions(_) => {
                return (
                    "Jigsaw regions take the place of the boxes".to_owned(),
                    String::new(),
                );
            }
            Self::FallingDiagonal => "The falling diagonal holds every digit".to_owned(),
            Self::RisingDiagonal => "The rising diagonal holds every digit".to_owned(),
            Self::Windoku => "Windoku: each window holds every digit".to_owned(),
            Self::Disjoint => {
                "Disjoint groups: cells at the same place in their boxes differ".to_owned()
            }
            Self::ExtraRegion(_) => "Extra regions".to_owned(),
            Self::AntiKnight => "Anti-knight: cells a knight's move apart differ".to_owned(),
            Self::AntiKing => "Anti-king: cells that touch differ".to_owned(),
            Self::Cage(..) => "Cages".to_owned(),
            Self::Thermometer(_) => "Thermometers, from the bulb".to_owned(),
            Self::Palindrome(_) => "Palindromes".to_owned(),
            Self::Whisper(_, gap) => format!(
                "Whispers{}",
                unless(*gap, shape.side().div_ceil(2), "of at least")
            ),
            Self::WhiteDot(_, difference) => {
                format!("White dots{}", unless(*difference, 1, "of difference"))
            }
            Self::BlackDot(_, ratio) => format!("Black dots{}", unless(*ratio, 2, "of ratio")),
            Self::X(_) => "X, a sum of 10".to_owned(),
            Self::V(_) => "V, a sum of 5".to_owned(),
            Self::NoDifference(1) => {
                format!("Non-consecutive: no neighbours differ by 1{but_dots}")
            }
            Self::NoDifference(difference) => {
                format!("No neighbours differ by {difference}{but_dots}")
            }
            Self::NoRatio(ratio) => format!("No neighbours are in a ratio of {ratio}{but_dots}"),
            Self::NoXv => "No neighbours add up to 5 or 10, except across an X or a V".to_owned(),
            Self::Odd(_) => "Odd".to_owned(),
            Self::Even(_) => "Even".to_owned(),
        };
        let cells: Vec<String> = self
            .cells()
            .into_iter()
            .map(|cell| shape.cell_name(cell))
            .collect();
        match self {
            Self::Cage(_, Some(sum)) => (heading, format!("{}={sum}", cells.join("+"))),
            _ => (heading, cells.join("-")),
        }
    }
}
