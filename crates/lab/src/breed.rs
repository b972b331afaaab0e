//! Puzzles that defeat every rule. Hardly any random puzzle does, so they are bred.
//!
//! A puzzle's neighbours trade one of its clues for another, and still have one solution. A net
//! supposes a candidate and follows singles to a contradiction, so nets fail on a puzzle where most
//! suppositions lead nowhere. Breeding always goes on from the puzzle that has most of those.

use std::collections::{BTreeSet, HashSet};

use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Outcome, Puzzle, Rules, Shape};
use sudonet_runner::{Count, Options, RuleList, Search};

use crate::thin::{blank, finishes, thin, with_clues};
use crate::{Error, Worker};

/// A family that has not succeeded by now is usually stuck, and a fresh grid does better.
const GENERATIONS: usize = 40;

#[derive(Debug)]
pub(crate) struct Breeder {
    blank: Puzzle,
    singles: Worker,
}

/// A puzzle to breed from. The greatest is the most promising.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    /// How many of its open candidates can be supposed without singles reaching a verdict.
    idle_suppositions: usize,
    cells: Vec<u8>,
}

impl Breeder {
    pub(crate) fn new(shape: Shape) -> Result<Self, Error> {
        let mut options = Options::default();
        options.rules = RuleList::Only(Rules::SINGLES);
        options.search = Search::None;
        Ok(Self {
            blank: blank(shape),
            singles: Worker::new(shape, &options.on_fastest_engine(shape))?,
        })
    }

    /// A descendant that no rule finishes, if one turns up.
    pub(crate) fn breed(
        &mut self,
        prover: &mut Worker,
        ancestor: Vec<u8>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let mut seen = HashSet::new();
        let mut prospects = BTreeSet::from([Prospect {
            idle_suppositions: 0,
            cells: ancestor,
        }]);
        for _ in 0..GENERATIONS {
            let Some(Prospect { mut cells, .. }) = prospects.pop_last() else {
                break;
            };
            thin(prover, &self.blank, &mut cells, None, rng)?;
            let parent = with_clues(&self.blank, &cells);
            if !finishes(Rules::ALL, &parent) {
                return Ok(Some(parent));
            }
            for neighbour in self.neighbours(prover, &parent)? {
                if seen.insert(neighbour.clone()) {
                    prospects.insert(self.prospect(neighbour)?);
                }
            }
        }
        Ok(None)
    }

    fn neighbours(&self, prover: &mut Worker, parent: &Puzzle) -> Result<Vec<Vec<u8>>, Error> {
        let mut neighbours = Vec::new();
        for (cell, _) in parent.clues().filled() {
            let mut cells = parent.clues().cells().to_vec();
            cells[cell] = 0;
            let trades = self.with_one_more_clue(&cells);
            for (trade, count) in trades.iter().zip(counts(prover, &trades)?) {
                if count == Count::Exactly(1) {
                    neighbours.push(trade.clues().cells().to_vec());
                }
            }
        }
        Ok(neighbours)
    }

    fn prospect(&mut self, cells: Vec<u8>) -> Result<Prospect, Error> {
        let suppositions = self.with_one_more_clue(&cells);
        let counts = counts(&mut self.singles, &suppositions)?;
        let idle = counts.into_iter().filter(|&count| count == Count::Stalled);
        Ok(Prospect {
            idle_suppositions: idle.count(),
            cells,
        })
    }

    /// Each way to add a clue among the candidates that singles leave open.
    fn with_one_more_clue(&self, cells: &[u8]) -> Vec<Puzzle> {
        let shape = self.blank.shape();
        let seeds = with_clues(&self.blank, cells).seeds();
        let (outcome, _) = sudonet_direct::solve(shape.cover(), Rules::SINGLES, &seeds);
        let Outcome::Stalled(marks) = outcome else {
            return Vec::new();
        };
        let mut puzzles = Vec::new();
        for candidate in marks.with(None) {
            let (cell, digit) = shape.locate(candidate);
            let mut fuller = cells.to_vec();
            fuller[cell] = digit;
            puzzles.push(with_clues(&self.blank, &fuller));
        }
        puzzles
    }
}

/// Counts each puzzle's solutions only far enough to tell one from several.
fn counts(worker: &mut Worker, puzzles: &[Puzzle]) -> Result<Vec<Count>, Error> {
    let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
    worker.count_all(&puzzles, 2)
}
