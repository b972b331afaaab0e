//! Checks a player's work, by asking a solver which of its digits and marks a solution can have.

use sudonet_grid::{CandidateId, Grid, Marks, Problem, ProblemVerdict, Puzzle, Shape, list};

use crate::{Error, Search};

/// What is amiss in a game. With nothing amiss, all is empty.
#[derive(Debug, Default)]
pub struct Review {
    /// The cells whose digits are wrong or, where that cannot be told, those of which one is.
    pub wrong: Vec<usize>,
    /// The true marks that were erased.
    pub erased: Vec<CandidateId>,
    /// The same in sentences.
    pub sentences: Vec<String>,
}

/// `digits` are all that the player's grid shows, and `marks` those of its cells. Either may be the puzzle's own.
pub fn review(
    puzzle: &Puzzle,
    digits: &Grid,
    marks: Option<&Marks>,
    search: Search<'_>,
) -> Result<Review, Error> {
    let mut reviewer = Reviewer { puzzle, search };
    let (shape, givens) = (puzzle.shape(), puzzle.clues().cells());
    let entries = || {
        digits
            .filled()
            .filter(|&(cell, digit)| givens[cell] != digit)
    };
    let both: Vec<u8> = givens
        .iter()
        .zip(digits.cells())
        .map(|(&given, &digit)| if digit == 0 { given } else { digit })
        .collect();
    let changes_given = entries().any(|(cell, _)| givens[cell] != 0);
    if !changes_given && reviewer.solution(&both, marks)?.is_some() {
        return Ok(Review::default());
    }
    // Where there are several solutions, the player's work is held to one that keeps most of it.
    let kept = if changes_given {
        None
    } else {
        reviewer.solution(&both, puzzle.pencil_marks())?
    };
    let (solution, is_unique) = match (kept, reviewer.solution(givens, puzzle.pencil_marks())?) {
        (Some((solution, _)), _) => (solution, true),
        (None, Some(found)) => found,
        (None, None) => match reviewer.solution(givens, None)? {
            Some((solution, _)) => (solution, true),
            None => {
                return reviewer.suspects(
                    givens,
                    (0..shape.cells()).collect(),
                    "This grid has no solution.",
                );
            }
        },
    };
    if !is_unique && !changes_given {
        return reviewer.suspects(
            &both,
            entries().map(|(cell, _)| cell).collect(),
            "Your digits leave no solution.",
        );
    }
    let wrong: Vec<usize> = entries()
        .filter(|&(cell, digit)| solution.cells()[cell] != digit)
        .map(|(cell, _)| cell)
        .collect();
    let open = solution
        .filled()
        .filter(|&(cell, _)| both[cell] == 0)
        .map(|(cell, digit)| shape.candidate(cell, digit));
    let erased: Vec<CandidateId> = open
        .filter(|&mark| marks.is_some_and(|marks| !marks.is_live(mark)))
        .collect();
    let mut sentences: Vec<String> = (wrong.iter())
        .map(
            |&cell| match (shape.cell_name(cell), Shape::symbol(both[cell])) {
                (name, digit) if givens[cell] == 0 => format!("The {digit} in {name} is wrong."),
                (name, digit) => format!(
                    "{name} is given as {}, but your grid has {digit}.",
                    Shape::symbol(givens[cell])
                ),
            },
        )
        .collect();
    let places = erased.iter().map(|&mark| shape.locate(mark));
    sentences.extend(places.map(|(cell, digit)| {
        format!(
            "The {} in {} should not have been erased.",
            Shape::symbol(digit),
            shape.cell_name(cell)
        )
    }));
    Ok(Review {
        wrong,
        erased,
        sentences,
    })
}

struct Reviewer<'a, 's> {
    puzzle: &'a Puzzle,
    search: Search<'s>,
}

impl Reviewer<'_, '_> {
    /// A solution with these digits and within these marks, and whether it is the only one.
    fn solution(
        &mut self,
        digits: &[u8],
        marks: Option<&Marks>,
    ) -> Result<Option<(Grid, bool)>, Error> {
        let shape = self.puzzle.shape();
        let is_live = |cell: usize, digit: u8| match digits[cell] {
            0 => marks.is_none_or(|marks| marks.is_live(shape.candidate(cell, digit))),
            placed => placed == digit,
        };
        let all =
            (0..shape.cells()).flat_map(|cell| shape.digits().map(move |digit| (cell, digit)));
        let narrowed = self.puzzle.narrowed_to(
            &all.map(|(cell, digit)| (!is_live(cell, digit)).then_some(false))
                .collect(),
        );
        let answer = (self.search)(&Problem::from(&narrowed))?;
        Ok(match answer.verdict {
            ProblemVerdict::Solved { solution, unique } => {
                Some((Grid::from_first_marks(shape, &solution), unique))
            }
            ProblemVerdict::Multiple([solution, _]) => {
                Some((Grid::from_first_marks(shape, &solution), false))
            }
            ProblemVerdict::Unsolvable(_) => None,
            _ => {
                return Err(Error::Search(
                    "a budget ran out before the grid could be checked".into(),
                ));
            }
        })
    }

    /// The digits among these cells whose removal would leave a solution.
    fn suspects(
        &mut self,
        digits: &[u8],
        mut cells: Vec<usize>,
        opening: &str,
    ) -> Result<Review, Error> {
        cells.retain(|&cell| digits[cell] != 0);
        let (mut wrong, mut likely, mut trial) = (Vec::new(), Vec::new(), digits.to_vec());
        for &cell in &cells {
            trial[cell] = 0;
            let mended = self.solution(&trial, None)?;
            wrong.extend(mended.as_ref().map(|_| cell));
            likely.extend(mended.filter(|&(_, is_unique)| is_unique).map(|_| cell));
            trial[cell] = digits[cell];
        }
        let is_any_enough = !wrong.is_empty();
        if !is_any_enough {
            // No one digit is to blame, so they go back one by one, and those that cannot stay out.
            cells.iter().for_each(|&cell| trial[cell] = 0);
            if self.solution(&trial, None)?.is_none() {
                return Ok(Review {
                    sentences: vec!["No grid at all meets this puzzle's rules.".to_owned()],
                    ..Review::default()
                });
            }
            for &cell in &cells {
                trial[cell] = digits[cell];
                if self.solution(&trial, None)?.is_none() {
                    trial[cell] = 0;
                    wrong.push(cell);
                }
            }
        }
        let named = |cells: &[usize], conjunction: &str| {
            let name = |&cell: &usize| {
                format!(
                    "the {} in {}",
                    Shape::symbol(digits[cell]),
                    self.puzzle.shape().cell_name(cell)
                )
            };
            list(&cells.iter().map(name).collect::<Vec<_>>(), conjunction)
        };
        let mut sentences = vec![
            opening.to_owned(),
            match is_any_enough {
                true => format!("Removing {} would mend it.", named(&wrong, "or")),
                false => format!(
                    "No one digit is to blame. Removing {} together would mend it.",
                    named(&wrong, "and")
                ),
            },
        ];
        if (1..wrong.len()).contains(&likely.len()) {
            sentences.push(format!(
                "Of those, only removing {} leaves just one solution.",
                named(&likely, "or")
            ));
        }
        if wrong.len() > 1 && digits == self.puzzle.clues().cells() {
            sentences.push(
                "To learn which of your own digits are wrong, give the puzzle as it was set, and then your grid."
                    .to_owned(),
            );
        }
        Ok(Review {
            wrong,
            erased: Vec::new(),
            sentences,
        })
    }
}
