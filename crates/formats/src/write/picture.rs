//! Captions and framed grids, for people. Captions are comments, so that a plain grid reads back.

use sudonet_grid::{Answer, CandidateId, Grid, Limit, Marks, Puzzle, Shape, Verdict, caveat};

use super::spelling::{self, differences};
use super::walls;
use crate::variant_line::VariantLine;
use crate::{Record, Symbols, printable};

pub(super) fn write(out: &mut Vec<u8>, record: &Record, answer: Option<&Answer>) {
    let name = name(record);
    let text = match (&record.puzzle, answer) {
        (Ok(puzzle), Some(answer)) => format!("# {name}: {}", describe(record, puzzle, answer)),
        (Ok(puzzle), None) => format!("# {name}\n{}", puzzle_frame(puzzle, record.symbols())),
        (Err(invalid), _) => format!("# {name}: invalid\n# {invalid}\n"),
    };
    out.extend_from_slice(text.as_bytes());
}

/// One of the solutions in a numbered list of them.
pub(super) fn listed(record: &Record, number: u64, grid: &Grid) -> String {
    let mut text = format!("# {}: solution {number}\n", name(record));
    text += &caveat_line(record);
    if let Ok(puzzle) = &record.puzzle {
        text += &grid_frame(puzzle, grid, record.symbols());
    }
    text + "\n"
}

pub(super) fn name(record: &Record) -> String {
    match &record.label {
        Some(label) => format!("{} ({})", printable(label), record.source),
        None => record.source.to_string(),
    }
}

/// The line of a caption that names what was not read, if anything.
pub(super) fn caveat_line(record: &Record) -> String {
    caveat(&record.ignored()).map_or_else(String::new, |caveat| format!("# {caveat}\n"))
}

pub(super) fn describe(record: &Record, puzzle: &Puzzle, answer: &Answer) -> String {
    let symbols = record.symbols();
    let caption = caption(puzzle, answer, symbols);
    let picture = picture(puzzle, answer, symbols);
    format!("{caption}\n{}{picture}", caveat_line(record))
}

fn caption(puzzle: &Puzzle, answer: &Answer, symbols: Symbols) -> String {
    let guessing = guessing(answer.guesses);
    match &answer.verdict {
        Verdict::Solved { unique, .. } => solved(&guessing, *unique),
        Verdict::Stalled(marks) => stalled(&guessing, marks),
        Verdict::Multiple(_) => multiple(&guessing),
        Verdict::Unsolvable(flaw) => {
            let cause = spelling::flaw(*flaw, puzzle, symbols);
            format!("unsolvable, shown {guessing}\n# {cause}")
        }
        Verdict::Limit(budget) if answer.unproved.is_some() => {
            format!("{}\n{UNPROVED}", limit(&guessing, *budget))
        }
        Verdict::Limit(budget) => limit(&guessing, *budget),
        verdict => format!("{} {guessing}", verdict.status()),
    }
}

fn picture(puzzle: &Puzzle, answer: &Answer, symbols: Symbols) -> String {
    match &answer.verdict {
        Verdict::Solved { grid, .. } => grid_frame(puzzle, grid, symbols),
        Verdict::Stalled(marks) => marks_frame(puzzle, marks, symbols),
        Verdict::Multiple(both) => compare(puzzle, both, symbols),
        Verdict::Unsolvable(_) => puzzle_frame(puzzle, symbols),
        Verdict::Limit(_) => match &answer.unproved {
            Some(grid) => grid_frame(puzzle, grid, symbols),
            None => puzzle_frame(puzzle, symbols),
        },
        _ => String::new(),
    }
}

pub(super) const UNPROVED: &str = "# This solution was found, but not proved unique.";

pub(super) fn guessing(guesses: u64) -> String {
    match guesses {
        0 => "without guessing".to_owned(),
        1 => "after 1 guess".to_owned(),
        _ => format!("after {guesses} guesses"),
    }
}

pub(super) fn solved(guessing: &str, is_unique: bool) -> String {
    if is_unique {
        format!("solved {guessing}; the solution is unique")
    } else {
        format!("solved {guessing}; not checked for other solutions")
    }
}

pub(super) fn stalled(guessing: &str, marks: &Marks) -> String {
    let live = marks.live().count();
    format!("stalled {guessing}; {live} candidates are live")
}

pub(super) fn multiple(guessing: &str) -> String {
    format!("multiple solutions, found {guessing}; here are two")
}

pub(super) fn limit(guessing: &str, budget: Limit) -> String {
    if budget == Limit::Time {
        format!("limit reached {guessing}; the time ran out")
    } else {
        format!("limit reached {guessing}; no further guess is allowed")
    }
}

/// Two solutions, and between them the cells where they differ.
fn compare(puzzle: &Puzzle, both: &[Grid; 2], symbols: Symbols) -> String {
    let cells = differences(both);
    let mut text = grid_frame(puzzle, &both[0], symbols);
    text += &format!("# The second differs in {} cells:\n", cells.len());
    for names in cells.chunks(12) {
        text += &format!("# {}\n", names.join(" "));
    }
    text + &grid_frame(puzzle, &both[1], symbols)
}

pub(super) fn puzzle_frame(puzzle: &Puzzle, symbols: Symbols) -> String {
    match puzzle.pencil_marks() {
        Some(marks) => marks_frame(puzzle, marks, symbols),
        None => grid_frame(puzzle, puzzle.clues(), symbols),
    }
}

fn grid_frame(puzzle: &Puzzle, grid: &Grid, symbols: Symbols) -> String {
    let spell = |&digit| symbols.spell(digit);
    let cells: Vec<String> = grid.cells().iter().map(spell).collect();
    frame(puzzle, &cells)
}

fn marks_frame(puzzle: &Puzzle, marks: &Marks, symbols: Symbols) -> String {
    let cells = spelling::marks_cells(puzzle.shape(), marks, symbols);
    frame(puzzle, &cells)
}

/// Pencil marks as forums write them, with a star on some cells and some marks struck: `*19` and
/// `59-1`.
pub fn marked_up(
    puzzle: &Puzzle,
    marks: &Marks,
    starred: &[usize],
    struck: &[CandidateId],
    symbols: Symbols,
) -> String {
    let shape = puzzle.shape();
    let mut kept = marks.clone();
    for &mark in struck {
        kept.set(mark, false);
    }
    let mut cells = spelling::marks_cells(shape, &kept, symbols);
    for &mark in struck {
        let (cell, digit) = shape.locate(mark);
        cells[cell] += &format!("-{}", symbols.spell(digit));
    }
    for (cell, word) in cells.iter_mut().enumerate() {
        if starred.contains(&cell) {
            word.insert(0, '*');
        }
    }
    frame(puzzle, &cells)
}

/// Draws a word in each cell. A variant is named above the grid, so that it is never read back as a
/// plain sudoku, and any rules that the grid does not show are listed under it.
pub(super) fn frame(puzzle: &Puzzle, cells: &[String]) -> String {
    let names = puzzle.variant_names().join(",");
    if names.is_empty() {
        return boxes_frame(puzzle.shape(), cells);
    }
    let figure = puzzle.figure();
    let variant = VariantLine {
        names: &names,
        is_picture: figure.has_cages() || figure.has_margin(),
    };
    let grid = if walls::are_needed(&figure) {
        walls::frame(&figure, cells)
    } else {
        boxes_frame(puzzle.shape(), cells)
    };
    variant.text() + &grid + &walls::other_rules(&figure)
}

/// Draws the boxes in ASCII, which reads back as a puzzle. Each column is as wide as its widest
/// cell.
fn boxes_frame(shape: Shape, cells: &[String]) -> String {
    let side = shape.side();
    let mut widths = vec![0; side];
    for (cell, word) in cells.iter().enumerate() {
        widths[cell % side] = word.len().max(widths[cell % side]);
    }

    let mut border = String::from("+");
    for in_box in widths.chunks(shape.box_width()) {
        let with_spaces = in_box.iter().sum::<usize>() + in_box.len() + 1;
        border += &"-".repeat(with_spaces);
        border.push('+');
    }
    border.push('\n');

    let mut text = border.clone();
    for band in cells.chunks(side * shape.box_height()) {
        for row in band.chunks(side) {
            for (column, word) in row.iter().enumerate() {
                if column % shape.box_width() == 0 {
                    text += "| ";
                }
                text += word;
                text.extend(std::iter::repeat_n(' ', widths[column] + 1 - word.len()));
            }
            text += "|\n";
        }
        text += &border;
    }
    text
}
