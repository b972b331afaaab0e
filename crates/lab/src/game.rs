//! A puzzle that someone has begun to solve.

use std::borrow::Cow;
use std::time::Instant;

use sudonet_coach::{Review, review};
use sudonet_formats::{Position, Record};
use sudonet_grid::{Grid, Marks, Problem, Puzzle, Status};
use sudonet_runner::Options;

use crate::coaching::{quick_verdict, spend_time_since};
use crate::{Error, refusal_if_partly_read};

/// A puzzle as it was set, and the digits and pencil marks that its player has.
#[derive(Clone, Debug)]
pub struct Game {
    set: Puzzle,
    /// All that the player's grid shows, givens included.
    digits: Grid,
    marks: Option<Marks>,
}

impl Game {
    /// The game that a record holds. Unless it is a saved game, the player has done nothing yet.
    pub fn of(record: &Record) -> Result<Self, Error> {
        let puzzle = record.puzzle.clone()?;
        let Some(position) = record.position() else {
            return Ok(Self {
                digits: puzzle.clues().clone(),
                marks: puzzle.pencil_marks().cloned(),
                set: puzzle,
            });
        };
        let mut digits = position.givens.cells().to_vec();
        for (cell, digit) in position.entries.filled() {
            digits[cell] = digits[cell].max(digit);
        }
        Ok(Self {
            digits: Grid::new(puzzle.shape(), digits)?,
            marks: position.marks.clone(),
            set: as_set(&puzzle, position)?,
        })
    }

    /// The same, but it fails if a part of the record was not read, and the puzzle has several
    /// solutions or none without that part.
    pub fn unless_partly_read(record: &Record, options: &Options) -> Result<Self, Error> {
        let game = Self::of(record)?;
        // A player's mistakes say nothing about a missing rule, so test only the puzzle as set.
        match refusal_if_partly_read(&unplayed(record), options)? {
            Some(invalid) => Err(invalid.into()),
            None => Ok(game),
        }
    }

    /// The puzzle as it was set.
    pub fn puzzle(&self) -> &Puzzle {
        &self.set
    }

    /// Takes the player's digits and marks from a later copy of the grid.
    pub fn go_on_to(&mut self, progress: &Self) -> Result<(), Error> {
        let puzzle = self.set.shape().side();
        let grid = progress.set.shape().side();
        if puzzle != grid {
            return Err(Error::SizesDiffer { puzzle, grid });
        }
        self.digits = Grid::new(self.set.shape(), progress.digits.cells())?;
        self.marks = progress.marks.clone();
        Ok(())
    }

    /// The player's mistakes, or `None` if a budget ran out first. Its searches all share one
    /// timeout, and leave the rest of it in `options`.
    pub fn check(&self, options: &mut Options) -> Result<Option<Review>, Error> {
        let mut ran_out = false;
        let mut search = |problem: &Problem| {
            let started = Instant::now();
            let answer = quick_verdict(problem, options)?;
            spend_time_since(started, options);
            ran_out = answer.verdict.status() == Status::Limit;
            Ok(answer)
        };
        match review(&self.set, &self.digits, self.marks.as_ref(), &mut search) {
            Err(_) if ran_out => Ok(None),
            reviewed => Ok(Some(reviewed?)),
        }
    }

    /// Whether the puzzle as it was set is known to have several solutions. The player's work,
    /// which `review` is of, may have left just one of them.
    pub(crate) fn is_ambiguous(&self, review: &Review, options: &Options) -> Result<bool, Error> {
        let is_unplayed =
            &self.digits == self.set.clues() && self.marks.as_ref() == self.set.pencil_marks();
        if review.fits_several || is_unplayed {
            return Ok(review.fits_several);
        }
        let answer = quick_verdict(&Problem::from(&self.set), options)?;
        Ok(answer.verdict.status() == Status::Multiple)
    }

    /// Whether the player keeps pencil marks, and so can act on a step that only removes some.
    pub(crate) fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The puzzle, narrowed to the player's digits and marks.
    pub fn position(&self) -> Puzzle {
        let mut marks = self.set.seeds();
        if let Some(own) = &self.marks {
            for erased in own.with(Some(false)) {
                marks.set(erased, false);
            }
        }
        for (cell, digit) in self.set.clues().filled().chain(self.digits.filled()) {
            marks.set(self.set.shape().candidate(cell, digit), true);
        }
        self.set.narrowed_to(&marks)
    }
}

/// A record with its puzzle as it was set. Only a saved game changes.
pub fn unplayed(record: &Record) -> Cow<'_, Record> {
    if record.position().is_some()
        && let Ok(game) = Game::of(record)
    {
        let mut copy = record.clone();
        copy.puzzle = Ok(game.set);
        return Cow::Owned(copy);
    }
    Cow::Borrowed(record)
}

/// A saved game's puzzle, without the player's work.
fn as_set(puzzle: &Puzzle, position: &Position) -> Result<Puzzle, Error> {
    let set = match &position.given_marks {
        Some(marks) => Puzzle::from_marks(puzzle.shape(), marks)?,
        None => Puzzle::from(position.givens.clone()),
    };
    match puzzle.variant() {
        Some(variant) => Ok(set.with_variant(variant)?),
        None => Ok(set),
    }
}
