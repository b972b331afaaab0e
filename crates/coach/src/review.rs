//! Checks a player's work, by asking a solver which of its digits and marks a solution can have.

use sudonet_grid::{
    CandidateId, Contradiction, Diagram, Grid, Marks, Problem, ProblemVerdict, Puzzle, Shape, list,
};

use crate::error::Error;
use crate::search::Search;

/// The mistakes in a game. If there are none, every list is empty.
#[derive(Debug, Default)]
pub struct Review {
    /// The cells whose digits are wrong. If that cannot be told, the cells whose digits may be.
    pub wrong: Vec<usize>,
    /// The true marks that were erased.
    pub erased: Vec<CandidateId>,
    /// The same in sentences.
    pub sentences: Vec<String>,
    /// Whether the player's work is right, and still fits several solutions.
    pub fits_several: bool,
}

/// Looks for mistakes. `digits` are all that the player's grid shows, and `marks` are its pencil
/// marks. Either may be the puzzle's own.
pub fn review(
    puzzle: &Puzzle,
    digits: &Grid,
    marks: Option<&Marks>,
    search: Search<'_>,
) -> Result<Review, Error> {
    let mut reviewer = Reviewer {
        puzzle,
        own_marks: puzzle.pencil_marks(),
        search,
    };
    let givens = puzzle.clues().cells();
    // The givens with the player's digits written over them, and the cells where that shows.
    let mut played = givens.to_vec();
    let mut entries = Vec::new();
    for (cell, digit) in digits.filled() {
        if givens[cell] != digit {
            played[cell] = digit;
            entries.push(cell);
        }
    }

    let changes_given = entries.iter().any(|&cell| givens[cell] != 0);
    if !changes_given {
        if let Some(solution) = reviewer.solve(&played, marks)? {
            return Ok(Review {
                fits_several: !solution.is_unique,
                ..Review::default()
            });
        }
        // If the digits fit a solution, only marks are wrong. Of several solutions, the marks are
        // compared with one that has those digits.
        if let Some(solution) = reviewer.solve(&played, None)? {
            return Ok(compare(puzzle, &played, marks, &solution.grid));
        }
    }
    if let Some(solution) = reviewer.solve(givens, None)? {
        if solution.is_unique || changes_given {
            return Ok(compare(puzzle, &played, marks, &solution.grid));
        }
        return reviewer.suspects(&played, &entries, "Your digits leave no solution.");
    }
    // The puzzle itself has no solution. Its own pencil marks may be to blame, or else a given.
    reviewer.own_marks = None;
    if !changes_given
        && !entries.is_empty()
        && let Some(solution) = reviewer.solve(&played, None)?
    {
        return Ok(compare(puzzle, &played, marks, &solution.grid));
    }
    if let Some(solution) = reviewer.solve(givens, None)? {
        return Ok(compare(puzzle, &played, marks, &solution.grid));
    }
    let given_cells: Vec<usize> = puzzle.clues().filled().map(|(cell, _)| cell).collect();
    reviewer.suspects(givens, &given_cells, "This grid has no solution.")
}

/// Where the player's digits and marks disagree with a solution.
fn compare(puzzle: &Puzzle, played: &[u8], marks: Option<&Marks>, solution: &Grid) -> Review {
    let shape = puzzle.shape();
    let givens = puzzle.clues().cells();
    let mut review = Review::default();
    for (cell, digit) in solution.filled() {
        if played[cell] == 0 || played[cell] == digit {
            continue;
        }
        let name = shape.cell_name(cell);
        let wrong = Shape::symbol(played[cell]);
        let sentence = match givens[cell] {
            0 => format!("The {wrong} in {name} is wrong."),
            given => {
                format!(
                    "{name} is given as {}, but your grid has {wrong}.",
                    Shape::symbol(given)
                )
            }
        };
        review.wrong.push(cell);
        review.sentences.push(sentence);
    }
    for (cell, digit) in solution.filled() {
        let mark = shape.candidate(cell, digit);
        let lacks_it = |marks: &Marks| !marks.is_live(mark);
        let player_erased = played[cell] == 0 && marks.is_some_and(lacks_it);
        if player_erased || puzzle.pencil_marks().is_some_and(lacks_it) {
            review.erased.push(mark);
            review.sentences.push(format!(
                "The {} in {} should not have been erased.",
                Shape::symbol(digit),
                shape.cell_name(cell)
            ));
        }
    }
    review
}

/// Says that the rules cannot be met, and names a constraint that is impossible by itself.
fn no_grid_at_all(puzzle: &Puzzle) -> String {
    let opening = "No grid at all meets this puzzle's rules";
    let cover = puzzle.cover();
    for &constraint in cover.constraints() {
        if cover
            .diagram(constraint)
            .is_some_and(Diagram::is_impossible)
        {
            let why = Contradiction::Broken(constraint).describe(&cover);
            return format!("{opening}: {why}.");
        }
    }
    format!("{opening}.")
}

struct Reviewer<'a, 's> {
    puzzle: &'a Puzzle,
    /// The puzzle's own pencil marks, which bind every cell. `None` once they are in doubt.
    own_marks: Option<&'a Marks>,
    search: Search<'s>,
}

struct Solution {
    grid: Grid,
    is_unique: bool,
}

impl Reviewer<'_, '_> {
    /// A solution that has these digits, and in the other cells keeps within these marks. It keeps
    /// within `own_marks` too.
    fn solve(&mut self, digits: &[u8], marks: Option<&Marks>) -> Result<Option<Solution>, Error> {
        let shape = self.puzzle.shape();
        let mut allowed = Marks::open(shape.cover());
        for (cell, &placed) in digits.iter().enumerate() {
            for digit in shape.digits() {
                let candidate = shape.candidate(cell, digit);
                let is_live = match placed {
                    0 => marks.is_none_or(|marks| marks.is_live(candidate)),
                    _ => placed == digit,
                };
                let is_allowed = self.own_marks.is_none_or(|own| own.is_live(candidate));
                if !is_live || !is_allowed {
                    allowed.set(candidate, false);
                }
            }
        }
        let narrowed = self.puzzle.narrowed_to(&allowed);
        let answer = (self.search)(&Problem::from(&narrowed))?;
        match answer.verdict {
            ProblemVerdict::Solved { solution, unique } => Ok(Some(Solution {
                grid: Grid::from_first_marks(shape, &solution),
                is_unique: unique,
            })),
            ProblemVerdict::Multiple([solution, _]) => Ok(Some(Solution {
                grid: Grid::from_first_marks(shape, &solution),
                is_unique: false,
            })),
            ProblemVerdict::Unsolvable(_) => Ok(None),
            _ => Err(Error::Search(
                "a budget ran out before the grid could be checked".into(),
            )),
        }
    }

    /// For digits that have no solution: finds which of these cells to empty, to get one.
    fn suspects(&mut self, digits: &[u8], cells: &[usize], opening: &str) -> Result<Review, Error> {
        let mut wrong = Vec::new();
        // A puzzle is meant to have one solution, so these are the likeliest mistakes.
        let mut leave_one_solution = Vec::new();
        for &cell in cells {
            let mut trial = digits.to_vec();
            trial[cell] = 0;
            if let Some(solution) = self.solve(&trial, None)? {
                wrong.push(cell);
                if solution.is_unique {
                    leave_one_solution.push(cell);
                }
            }
        }

        let mut sentences = vec![opening.to_owned()];
        if wrong.is_empty() {
            let Some(several) = self.several_to_remove(digits, cells)? else {
                return Ok(Review {
                    sentences: vec![no_grid_at_all(self.puzzle)],
                    ..Review::default()
                });
            };
            wrong = several;
            sentences.push(format!(
                "No one digit is to blame. Removing {} together would mend it.",
                self.named(digits, &wrong, "and")
            ));
        } else {
            sentences.push(format!(
                "Removing {} would mend it.",
                self.named(digits, &wrong, "or")
            ));
        }
        if !leave_one_solution.is_empty() && leave_one_solution.len() < wrong.len() {
            sentences.push(format!(
                "Of those, only removing {} leaves just one solution.",
                self.named(digits, &leave_one_solution, "or")
            ));
        }
        if wrong.len() > 1 && digits == self.puzzle.clues().cells() {
            let advice = "To learn which of your own digits are wrong, give the puzzle as it was \
                          set, and then your grid.";
            sentences.push(advice.to_owned());
        }
        Ok(Review {
            wrong,
            sentences,
            ..Review::default()
        })
    }

    /// Empties all these cells, puts their digits back one by one, and returns the cells whose
    /// digits cannot go back. `None` if there is no solution even with all of them empty.
    fn several_to_remove(
        &mut self,
        digits: &[u8],
        cells: &[usize],
    ) -> Result<Option<Vec<usize>>, Error> {
        let mut trial = digits.to_vec();
        for &cell in cells {
            trial[cell] = 0;
        }
        if self.solve(&trial, None)?.is_none() {
            return Ok(None);
        }
        let mut removed = Vec::new();
        for &cell in cells {
            trial[cell] = digits[cell];
            if self.solve(&trial, None)?.is_none() {
                trial[cell] = 0;
                removed.push(cell);
            }
        }
        Ok(Some(removed))
    }

    /// Such as `the 5 in r1c2 or the 7 in r3c4`.
    fn named(&self, digits: &[u8], cells: &[usize], conjunction: &str) -> String {
        let shape = self.puzzle.shape();
        let mut names = Vec::new();
        for &cell in cells {
            let digit = Shape::symbol(digits[cell]);
            names.push(format!("the {digit} in {}", shape.cell_name(cell)));
        }
        list(&names, conjunction)
    }
}
