//! Puzzles that defeat every rule. Hardly any random puzzle does, so they are bred.
//!
//! A puzzle's neighbours trade one of its clues for another and keep one solution. Nets fail where
//! suppositions survive singles, so breeding always goes on from the puzzle with most survivors.

use std::collections::{BTreeSet, HashSet};

use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Outcome, Puzzle, Rules, Shape};
use sudonet_runner::{Count, Options, RuleList, Search};

use crate::thin::{blank, finishes, puzzle, thin};
use crate::{Error, Worker};

/// A line that has not succeeded by now is usually stuck, and a fresh grid does better.
const GENERATIONS: usize = 40;

#[derive(Debug)]
pub(crate) struct Breeder {
    blank: Puzzle,
    singles: Worker,
}

impl Breeder {
    pub(crate) fn new(shape: Shape) -> Result<Self, Error> {
        let mut options = Options::default();
        (options.rules, options.search) = (RuleList::Only(Rules::SINGLES), Search::None);
        Ok(Self {
            blank: blank(shape),
            singles: Worker::new(shape, &options.on_fastest_engine(shape))?,
        })
    }

    pub(crate) fn breed(
        &mut self,
        prover: &mut Worker,
        ancestor: Vec<u8>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let (mut ranked, mut seen) = (BTreeSet::from([(0, ancestor)]), HashSet::new());
        for _ in 0..GENERATIONS {
            let Some((_, mut cells)) = ranked.pop_last() else {
                break;
            };
            thin(prover, &self.blank, &mut cells, None, rng)?;
            let parent = puzzle(&self.blank, &cells);
            if !finishes(Rules::ALL, &parent) {
                return Ok(Some(parent));
            }
            for (cell, digit) in parent.clues().filled() {
                cells[cell] = 0;
                for neighbour in self.with_one_more_clue(&cells, Count::Exactly(1), Some(prover))? {
                    if seen.insert(neighbour.clone()) {
                        ranked.insert((
                            self.with_one_more_clue(&neighbour, Count::Stalled, None)?
                                .len(),
                            neighbour,
                        ));
                    }
                }
                cells[cell] = digit;
            }
        }
        Ok(None)
    }

    /// Each way to add a clue that singles leave open, for which `judge`, or else singles, gives
    /// the `wanted` count.
    fn with_one_more_clue(
        &mut self,
        cells: &[u8],
        wanted: Count,
        judge: Option<&mut Worker>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let (blank, shape) = (&self.blank, self.blank.shape());
        let (Outcome::Stalled(marks), _) =
            sudonet_direct::solve(shape.cover(), Rules::SINGLES, &puzzle(blank, cells).seeds())
        else {
            return Ok(Vec::new());
        };
        let with_clue = |(cell, digit): (usize, u8)| {
            puzzle(
                blank,
                &[&cells[..cell], &[digit], &cells[cell + 1..]].concat(),
            )
        };
        let tried: Vec<Puzzle> = marks
            .with(None)
            .map(|candidate| with_clue(shape.locate(candidate)))
            .collect();
        let counts = judge
            .unwrap_or(&mut self.singles)
            .count_all(&tried.iter().collect::<Vec<_>>(), 2)?;
        Ok(tried
            .iter()
            .zip(counts)
            .filter(|&(_, count)| count == wanted)
            .map(|(kept, _)| kept.clues().cells().to_vec())
            .collect())
    }
}
