//! A clone: two lists of cells hold the same digits, one by one.

use crate::figure::{Colour, Drawing, Element, Instruction};
use crate::variant::check::Solution;
use crate::variant::kind::{Kind, Repeats, cell_names, size_in_words};
use crate::variant::mention::{Mention, Wording};
use crate::variant::setting::Setting;
use crate::variant::wiring::Wiring;
use crate::{Automaton, Shape, Statement};

const SAND: Colour = Colour::tint(0x9a8a66);

pub(in crate::variant) struct Clones<'a> {
    pub(in crate::variant) cells: &'a [usize],
    pub(in crate::variant) copies: &'a [usize],
}

impl Kind for Clones<'_> {
    fn name(&self) -> &'static str {
        "clone"
    }

    fn cells(&self) -> Vec<usize> {
        [self.cells, self.copies].concat()
    }

    fn repeats(&self) -> Repeats {
        Repeats::Freely
    }

    fn validate(&self, setting: &Setting) -> Result<(), String> {
        if self.cells.len() != self.copies.len() {
            let size = size_in_words(setting.shape, "clone", self.cells);
            return Err(format!("{size}, but its copy has {}", self.copies.len()));
        }
        Ok(())
    }

    /// The pairs have nothing to tell each other, so each gets a small actor.
    fn wire(&self, wiring: &mut Wiring<'_>) {
        for (&cell, &copy) in self.cells.iter().zip(self.copies) {
            let pair = [cell, copy];
            let names = cell_names(wiring.shape(), &pair, " and ");
            let subject = format!("the clone in {names}");
            let sentence = format!("{names} are clones of each other");
            let statement = Statement::new("Clone", subject, sentence);
            let equal = Automaton::neighbours(|one, other| one == other);
            wiring.add(&pair, equal, statement);
        }
    }

    fn treats_digits_alike(&self) -> bool {
        true
    }

    fn holds(&self, solution: &Solution<'_>) -> bool {
        let digit = |&cell: &usize| solution.at(cell);
        self.cells
            .iter()
            .map(digit)
            .eq(self.copies.iter().map(digit))
    }

    fn mention(&self, wording: &Wording<'_>) -> Mention {
        let mut mention = wording.area("clone", self.copies);
        mention.words += &format!(" of {}", wording.area("cells", self.cells).words);
        mention.cells.extend(self.cells);
        mention
    }

    fn instruction(&self, _: &Setting) -> Instruction {
        let text = "Two shaded areas that are paired here hold the same digits, cell for cell.";
        Instruction::new("Clones", text)
            .told_by_colour()
            .with_place()
    }

    fn heading(&self, _setting: &Setting) -> String {
        "Clones".to_owned()
    }

    fn place(&self, shape: Shape) -> String {
        let cells = cell_names(shape, self.cells, "-");
        format!("{cells}={}", cell_names(shape, self.copies, "-"))
    }

    fn drawing(&self, _setting: &Setting) -> Drawing {
        let shading = |cells: &[usize]| Element::Shading {
            cells: cells.to_vec(),
            inset: 4.0,
            colour: SAND,
        };
        Drawing::Elements(vec![shading(self.cells), shading(self.copies)])
    }

    /// Shading does not say which cell goes with which.
    fn needs_words(&self, _shape: Shape) -> bool {
        true
    }
}
