//! What a setter calls each clue, and where it lies.

use sudonet_formats::{ClueName, NamedClue, Symbols};
use sudonet_grid::{Constraint, Shape, list};

/// One clue, which may make several constraints, as an arrow with two lines does.
pub(super) fn named(
    name: ClueName,
    constraints: &[Constraint],
    shape: Shape,
    symbols: Symbols,
) -> NamedClue {
    let mut phrases = Vec::new();
    let mut cells = Vec::new();
    for constraint in constraints {
        let mention = constraint.mention(shape, &|digit| symbols.spell(digit));
        phrases.push(mention.words);
        cells.extend(mention.cells);
    }
    cells.sort_unstable();
    cells.dedup();
    NamedClue {
        name: name.to_string(),
        words: list(&phrases, "and"),
        cells,
    }
}
