//! Tells a puzzle on the command line from the name of a file.

use sudonet_grid::Shape;

use super::notations::cells::is_cell_like;
use super::notations::variant::finder;
use super::notations::words::is_separator;
use super::notations::{foreign, runs};
use super::records::json::json_line;

/// Whether an argument that names no file was meant as a puzzle or a link to one, even a mistyped
/// one.
///
/// ```
/// use sudonet_formats::looks_like_puzzle;
///
/// assert!(looks_like_puzzle("..3.2.6..9..3.5"));
/// assert!(!looks_like_puzzle("../puzzles/2026-03-14.txt"));
/// ```
pub fn looks_like_puzzle(argument: &str) -> bool {
    let argument = argument.trim();
    if argument.contains('\n')
        || argument.contains("://")
        || json_line::opens(argument.as_bytes())
        || foreign::in_word(argument).is_some()
    {
        return true;
    }
    if has_extension(argument) {
        return false;
    }
    let holds_puzzle =
        |&shape: &Shape| runs::find(argument, 1, shape).is_some_and(|draft| draft.puzzle.is_ok());
    finder::find(argument).is_some()
        || is_mostly_cells(argument)
        || Shape::ALL.iter().any(holds_puzzle)
}

/// Whether an argument ends as a file's name does. `.xx` is no such ending, since `x` is a blank.
fn has_extension(argument: &str) -> bool {
    let Some((_, ending)) = argument.rsplit_once('.') else {
        return false;
    };
    argument.len() < 200
        && ending.len() >= 2
        && ending.bytes().all(|byte| byte.is_ascii_alphabetic())
        && ending.contains(|letter| letter != 'x' && letter != 'X')
}

/// Whether an argument has enough cells to be a mistyped puzzle.
fn is_mostly_cells(argument: &str) -> bool {
    let symbols: Vec<char> = argument
        .chars()
        .filter(|&symbol| !is_separator(symbol))
        .collect();
    let length = symbols.len();
    let shape = if length > 200 {
        Shape::ALL[Shape::ALL.len() - 1]
    } else {
        Shape::CLASSIC
    };
    let cells = symbols
        .iter()
        .filter(|&&symbol| is_cell_like(symbol, shape))
        .count();
    match length {
        ..9 => false,
        // A short one must be 4×4 cells or have a run of dots, so that a date is not a puzzle.
        9..24 => {
            let is_four_by_four = symbols.iter().all(|&symbol| symbol <= '4' && symbol != '-');
            cells == length && (argument.contains("..") || is_four_by_four)
        }
        _ => 5 * cells >= 4 * length,
    }
}
