//! The lines of a variant's grid as sudonet draws it, below the comment that names the variant.

use crate::complaint::Advice;
use crate::read::puzzle::fault::Fault;

/// What is being drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Drawing {
    /// Rows of cells, which may have a jigsaw's walls between them.
    Grid,
    /// Cages or outside clues, which have been refused as one record.
    Picture,
}

/// Whether a line is part of a frame of walls, or of the clues above or below one.
pub(crate) fn is_drawn(line: &str) -> bool {
    let is_wall_or_arrow = |symbol: char| is_wall(symbol) || ('↖'..='↙').contains(&symbol);
    let is_in_clue = |symbol: char| symbol.is_ascii_digit() || " ()[]".contains(symbol);
    let is_margin =
        line.starts_with(' ') && !line.trim().is_empty() && line.chars().all(is_in_clue);
    is_margin || line.contains(is_wall_or_arrow)
}

/// The cells of a drawn line, if it has any. A jigsaw's walls differ from row to row, so they
/// would be taken for a frame that does not line up.
pub(crate) fn without_walls(line: &str) -> Option<String> {
    let spaced = line.replace(is_wall, " ");
    let cells: Vec<&str> = spaced.split_whitespace().collect();
    (!cells.is_empty()).then(|| cells.join(" "))
}

fn is_wall(symbol: char) -> bool {
    ('─'..='╿').contains(&symbol)
}

pub(crate) fn picture_fault() -> Fault {
    let cause = "this is a picture with cages or outside clues, which sudonet draws but cannot \
                 read; give the puzzle as f-puzzles' JSON or link, a Solo id or a killer string";
    let advice = "what `generate` writes with --format line or json reads back";
    Fault::new(cause).advising(Advice::InTerminal(advice.to_owned()))
}
