//! What every kind of constraint says about itself.

use super::check::Solution;
use super::encoding::Encoding;
use super::mention::{Mention, Wording};
use super::setting::Setting;
use super::wiring::Wiring;
use crate::Shape;
use crate::figure::{Drawing, Instruction};

/// A kind of constraint. Each file in `kinds` has one, with its methods in this order.
///
/// The methods after `validate` are called only on a constraint that has passed it.
pub(super) trait Kind {
    /// Such as `anti-knight`. Kinds that setters think of as one variant share a name.
    fn name(&self) -> &'static str;

    /// The cells that it lists, in its own order.
    fn cells(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Tells the other constraints what they need to know of it.
    fn announce(&self, _setting: &mut Setting) {}

    /// Whether something that was announced makes an exception to its rule, as a dot does to
    /// non-consecutive. Deleting that other constraint would make this one forbid more.
    fn has_exception(&self, _setting: &Setting) -> bool {
        false
    }

    // What makes it valid.

    /// Whether it may list a cell twice.
    fn repeats(&self) -> Repeats {
        Repeats::Never
    }

    /// How many cells it counts as, against the limit on the size of a variant.
    fn weight(&self, _shape: Shape) -> usize {
        self.cells().len()
    }

    /// Says why it does not fit the grid. Its cells are known to be on the grid, and to repeat
    /// only as `repeats` allows.
    fn validate(&self, _setting: &Setting) -> Result<(), String> {
        Ok(())
    }

    // Its part of the network.
    //
    // Use `encode` for a rule that only forbids pairs of candidates: that no digit repeats in some
    // cells, or a rule between all neighbours. Groups can say that, and are cheap. Use `wire` for a
    // rule on several cells together, such as a sum, and for a drawn clue that explanations should
    // name, such as a dot. A cage uses both.

    /// Adds its groups to the cover, such as those of cells in which no digit repeats.
    fn encode(&self, _encoding: &mut Encoding<'_>) {}

    /// Adds its constraint actors, each as an automaton and its words.
    fn wire(&self, _wiring: &mut Wiring<'_>) {}

    /// Whether a grid that meets it still does when two digits are swapped everywhere.
    fn treats_digits_alike(&self) -> bool {
        false
    }

    // The checker's test.

    /// Whether a full grid meets it, as a setter states it.
    ///
    /// This is what catches a mistake in `encode` or `wire`, so it must share no logic with them.
    fn holds(&self, solution: &Solution<'_>) -> bool;

    // Its words and its drawing.

    /// What a sentence calls this one among the puzzle's other clues.
    fn mention(&self, wording: &Wording<'_>) -> Mention;

    /// Its rule for a player who has never met it, and has its drawing in greys.
    fn instruction(&self, setting: &Setting) -> Instruction;

    /// What a list of the puzzle's rules calls it.
    fn heading(&self, setting: &Setting) -> String;

    /// Where it is, as that list has it after the heading.
    fn place(&self, shape: Shape) -> String {
        cell_names(shape, &self.cells(), "-")
    }

    /// How a setter draws it.
    fn drawing(&self, _setting: &Setting) -> Drawing {
        Drawing::Nothing
    }

    /// Whether a player needs its words even beside its drawing.
    fn needs_words(&self, _shape: Shape) -> bool {
        false
    }
}

/// Whether a constraint may list a cell twice.
#[derive(Clone, Copy)]
pub(super) enum Repeats {
    Never,
    /// A line may cross itself, or end where it began, but each step goes to another cell.
    NotInARow,
    Freely,
}

/// Such as `r1c1-r1c2`.
pub(super) fn cell_names(shape: Shape, cells: &[usize], separator: &str) -> String {
    let names: Vec<String> = cells.iter().map(|&cell| shape.cell_name(cell)).collect();
    names.join(separator)
}

/// Such as `the region at r1c3 has 2 cells`, to start an error with.
pub(super) fn size_in_words(shape: Shape, noun: &str, cells: &[usize]) -> String {
    let count = cells.len();
    match cells.iter().min() {
        Some(&first) => format!("the {noun} at {} has {count} cells", shape.cell_name(first)),
        None => format!("the {noun} has 0 cells"),
    }
}
