//! The ways to write the digits of a grid above 9×9.

use sudonet_grid::{Grid, Shape};

/// How digits are written above 9×9. The names are those of a 16×16; at 25×25 the letters run on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbols {
    /// `1` to `9`, then `A` to `G`.
    #[default]
    Usual,
    /// `0` to `9`, then `A` to `F`.
    Hex,
    /// `0` to `9`, then `a` to `f`.
    LowerHex,
    /// `A` to `P`.
    Letters,
    /// `a` to `p`.
    LowerLetters,
    /// `1` to `16`, with spaces between the cells.
    Numbers,
}

impl Symbols {
    /// How a digit is written. An open cell, 0, is a dot.
    ///
    /// ```
    /// use sudonet_formats::Symbols;
    ///
    /// assert_eq!(Symbols::Hex.spell(16), "F");
    /// assert_eq!(Symbols::Letters.spell(16), "P");
    /// ```
    pub fn spell(self, digit: u8) -> String {
        let hex = || {
            if digit == 1 {
                '0'
            } else {
                Shape::symbol(digit - 1)
            }
        };
        let letter = || char::from(b'@'.saturating_add(digit));
        match self {
            _ if digit == 0 => '.'.into(),
            Self::Usual => Shape::symbol(digit).into(),
            Self::Hex => hex().into(),
            Self::LowerHex => hex().to_ascii_lowercase().into(),
            Self::Letters => letter().into(),
            Self::LowerLetters => letter().to_ascii_lowercase().into(),
            Self::Numbers => digit.to_string(),
        }
    }

    /// A grid on one line.
    pub fn line(self, grid: &Grid) -> String {
        if self == Self::Usual {
            return grid
                .cells()
                .iter()
                .map(|&digit| Shape::symbol(digit))
                .collect();
        }
        let cells: Vec<String> = grid
            .cells()
            .iter()
            .map(|&digit| self.spell(digit))
            .collect();
        cells.join(if self == Self::Numbers { " " } else { "" })
    }

    /// The digit that one character of either case stands for.
    pub(crate) fn digit(self, symbol: char, shape: Shape) -> Option<u8> {
        let value = symbol.to_digit(36)? as u8;
        let digit = match self {
            Self::Usual => value,
            Self::Hex | Self::LowerHex => value + 1,
            Self::Letters | Self::LowerLetters => value.checked_sub(9)?,
            Self::Numbers => Some(value).filter(|&value| value <= 9)?,
        };
        (1..=shape.side()).contains(&digit.into()).then_some(digit)
    }
}

/// Whether a grid's digits run on into letters. Then `12` is a number, and `x` is no blank.
pub(crate) fn is_large(shape: Shape) -> bool {
    shape.side() > 9
}
