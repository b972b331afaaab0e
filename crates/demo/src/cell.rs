//! What one cell of the grid shows.
//!
//! Marks are small digits and placed digits are full size, so the two differ without colour. A cell
//! with no room for its marks shows a braille dot for each.

use std::collections::HashSet;

use sudonet_grid::{CandidateId, Marks, Shape};

use crate::ink::{Glyph, Ink};
use crate::run::Run;

const SMALL_DIGITS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const BRAILLE_BLANK: u32 = 0x2800;
/// The bit of each dot of a braille character, by row and column.
const BRAILLE_DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// How many marks go across a cell, for a block that is nearly square whatever the boxes are.
pub(crate) fn marks_across(shape: Shape) -> usize {
    (shape.side() - 1).isqrt() + 1
}

/// A digit that is live, or only now going out.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) digit: u8,
    ink: Ink,
}

/// One cell in one scene.
pub(crate) struct CellView<'a> {
    pub(crate) run: &'a Run,
    pub(crate) shape: Shape,
    pub(crate) cell: usize,
    pub(crate) marks: &'a Marks,
    pub(crate) news: &'a HashSet<CandidateId>,
    pub(crate) spotlight: &'a [CandidateId],
}

impl CellView<'_> {
    /// The cell's digit, or a cross if none is left for it. `None` while it is open.
    pub(crate) fn settled(&self) -> Option<Glyph> {
        for digit in self.shape.digits() {
            let candidate = self.shape.candidate(self.cell, digit);
            if self.marks.belief(candidate) == Some(true) {
                let ink = Ink::of_true(
                    self.spotlight.contains(&candidate),
                    self.run.is_given(candidate),
                    self.news.contains(&candidate),
                );
                return Some(Glyph::new(Shape::symbol(digit), ink));
            }
        }
        if self.shown().is_empty() {
            return Some(Glyph::new('×', Ink::Spotlit));
        }
        None
    }

    pub(crate) fn shown(&self) -> Vec<Mark> {
        let mut shown = Vec::new();
        for digit in self.shape.digits() {
            let candidate = self.shape.candidate(self.cell, digit);
            let is_live = self.marks.is_live(candidate);
            let ink = if is_live && self.spotlight.contains(&candidate) {
                Ink::Spotlit
            } else if is_live {
                Ink::Plain
            } else if self.news.contains(&candidate) {
                Ink::GoingOut
            } else {
                continue;
            };
            shown.push(Mark { digit, ink });
        }
        shown
    }

    pub(crate) fn glyph(&self, Mark { digit, ink }: Mark) -> Glyph {
        if self.has_small_digits() && ink != Ink::Spotlit {
            return Glyph::new(SMALL_DIGITS[usize::from(digit) - 1], ink);
        }
        // A full-size mark is faint, so that it is not taken for a placed digit.
        let ink = if ink == Ink::Plain { Ink::Faint } else { ink };
        Glyph::new(Shape::symbol(digit), ink)
    }

    /// The marks in no more than `width` columns.
    pub(crate) fn in_one_line(&self, width: usize) -> Vec<Glyph> {
        let shown = self.shown();
        let has = |wanted: Ink| shown.iter().any(|mark| mark.ink == wanted);
        if shown.len() <= width && (self.has_small_digits() || has(Ink::Spotlit)) {
            return shown.iter().map(|&mark| self.glyph(mark)).collect();
        }
        let ink = if has(Ink::Spotlit) {
            Ink::Spotlit
        } else if has(Ink::GoingOut) {
            Ink::GoingOut
        } else {
            Ink::Plain
        };
        let dots = self.braille(&shown);
        if dots.len() > width {
            return vec![Glyph::new('·', ink)];
        }
        dots.into_iter().map(|dots| Glyph::new(dots, ink)).collect()
    }

    fn braille(&self, shown: &[Mark]) -> Vec<char> {
        let fewest_across = self.shape.side().div_ceil(BRAILLE_DOTS.len());
        let across = marks_across(self.shape).max(fewest_across);
        let mut patterns = vec![BRAILLE_BLANK; across.div_ceil(2)];
        for mark in shown {
            if mark.ink != Ink::GoingOut {
                let position = usize::from(mark.digit) - 1;
                let row = position / across;
                let column = position % across;
                patterns[column / 2] |= BRAILLE_DOTS[row][column % 2];
            }
        }
        patterns.into_iter().filter_map(char::from_u32).collect()
    }

    fn has_small_digits(&self) -> bool {
        self.shape.side() <= SMALL_DIGITS.len()
    }
}
