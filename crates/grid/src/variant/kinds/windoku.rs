//! Windoku: each window holds every digit. A window is a square as large as a box, one cell in
//! from the edge and from the next window.

use std::collections::HashSet;

use crate::Shape;
use crate::figure::{Colour, Drawing, Element, Instruction};
use crate::variant::check::Solution;
use crate::variant::encoding::Encoding;
use crate::variant::kind::Kind;
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;

const PALE_BLUE: Colour = Colour::tint(0x3c7fdd);

pub(in crate::variant) struct Windoku;

impl Kind for Windoku {
    fn name(&self) -> &'static str {
        "windoku"
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        if setting.shape.box_height() != setting.shape.box_width() {
            return Err("windoku needs square boxes, as at 4×4, 9×9, 16×16 and 25×25".to_owned());
        }
        Ok(())
    }

    fn encode(&self, encoding: &mut Encoding<'_>) {
        encoding.numbered_houses("window", "window", &encoding.shape().windows());
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        // Down and across, a line with no window comes before each band of windows.
        let period = solution.setting.shape.box_width() + 1;
        let mut seen = HashSet::new();
        for cell in solution.cells() {
            let row = solution.row(cell);
            let column = solution.column(cell);
            if row.is_multiple_of(period) || column.is_multiple_of(period) {
                continue;
            }
            let window = [row / period, column / period];
            if !seen.insert((window, solution.at(cell))) {
                return false;
            }
        }
        true
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        wording.rule("windoku rule")
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Each large shaded square holds every digit once.";
        Instruction::new("Windoku", text).told_by_colour()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Windoku: each window holds every digit".to_owned()
    }

    fn drawing(&self, setting: &Setting) -> Drawing {
        Drawing::Elements(vec![Element::Shading {
            cells: setting.shape.windows().concat(),
            inset: 0.0,
            colour: PALE_BLUE,
        }])
    }
}

impl Shape {
    /// The cells of each of windoku's windows, in reading order. There are none unless the boxes
    /// are square.
    pub fn windows(self) -> Vec<Vec<usize>> {
        if self.box_height() != self.box_width() {
            return Vec::new();
        }
        let width = self.box_width();
        let starts = (0..width - 1).map(|window| 1 + window * (width + 1));
        let mut windows = Vec::new();
        for top in starts.clone() {
            for left in starts.clone() {
                let cell =
                    |place: usize| (top + place / width) * self.side() + left + place % width;
                windows.push((0..self.side()).map(cell).collect());
            }
        }
        windows
    }
}
