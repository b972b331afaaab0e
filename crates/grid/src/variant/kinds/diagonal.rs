//! A diagonal holds every digit.

use crate::figure::{Colour, Drawing, Element, Instruction, Point};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;

pub(in crate::variant) enum Diagonal {
    /// From the top left.
    Falling,
    /// From the bottom left.
    Rising,
}

impl Diagonal {
    fn slope(&self) -> &'static str {
        match self {
            Self::Falling => "falling",
            Self::Rising => "rising",
        }
    }
}

impl Kind for Diagonal {
    fn name(&self) -> &'static str {
        "diagonal"
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        let side = encoding.shape().side();
        let cell_in = |row: usize| match self {
            Self::Falling => row * (side + 1),
            Self::Rising => (row + 1) * (side - 1),
        };
        let cells: Vec<usize> = (0..side).map(cell_in).collect();
        let slope = self.slope();
        encoding.house(slope, &format!("the {slope} diagonal"), &cells);
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let is_on_it = |&cell: &usize| match self {
            Self::Falling => solution.row(cell) == solution.column(cell),
            Self::Rising => solution.row(cell) + solution.column(cell) == solution.side() - 1,
        };
        solution.all_differ(solution.cells().filter(is_on_it))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        match self {
            Self::Falling => wording.rule("diagonal from the top left"),
            Self::Rising => wording.rule("diagonal from the bottom left"),
        }
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "A diagonal with a thin line from corner to corner holds every digit once.";
        Instruction::new("Diagonals", text)
    }

    fn heading(&self, _setting: &Setting) -> String {
        format!("The {} diagonal holds every digit", self.slope())
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        let side = setting.shape.side();
        let points = match self {
            Self::Falling => vec![Point::corner(0, 0), Point::corner(side, side)],
            Self::Rising => vec![Point::corner(side, 0), Point::corner(0, side)],
        };
        Drawing::Elements(vec![Element::Line {
            points,
            width: 3.0,
            colour: Colour::BLUE.with_opacity(0.45),
        }])
    }
}
