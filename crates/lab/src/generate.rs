//! Seeded puzzles with one solution.

use std::str::FromStr;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Puzzle, Rule, Rules, Rung, Shape, UnknownRule, Variant};
use sudonet_runner::{Options, RuleList, Search};

use crate::breed::Breeder;
use crate::thin::{blank, finishes, puzzle, thin};
use crate::{Error, Worker, full_grid};

/// How hard a generated puzzle must be. It parses from the name of a rule or of a rung.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// However hard it turns out.
    #[default]
    Anything,
    /// It stalls on the rung below the hardest of these rules, and finishes once they are added.
    /// Another rule of the same rung may finish it too.
    Rules(Rules),
    /// It stalls under every rule.
    Search,
}

impl FromStr for Needs {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        match Rung::ALL.iter().find(|rung| rung.name() == name) {
            Some(Rung::Search) => Ok(Self::Search),
            Some(rung) => Ok(Self::Rules(rung.rules())),
            None => Rules::named(name).map(Self::Rules),
        }
    }
}

/// Makes puzzles by taking clues from a random full grid while it keeps one solution.
///
/// Up to 9×9 search proves that. Above, and in variants, where search on a thinning grid can take hours, the rules
/// must finish the puzzle, which proves it too.
#[derive(Debug)]
pub struct Generator {
    /// The size and the rules, with no clue.
    blank: Puzzle,
    /// Decides whether a clue can go.
    prover: Worker,
    /// Rules that must stall, and rules that must finish.
    too_few: Option<Rules>,
    enough: Option<Rules>,
    /// Present if the puzzles are to need search.
    breeder: Option<Breeder>,
    attempts: u32,
}

impl Generator {
    /// Takes only the engine from `options`. Every engine gives the same puzzles.
    pub fn new(shape: Shape, options: &Options, needs: Needs) -> Result<Self, Error> {
        Self::for_blank(blank(shape), options, needs)
    }

    /// The same, for puzzles under a variant's rules.
    pub fn for_variant(variant: &Variant, options: &Options, needs: Needs) -> Result<Self, Error> {
        let blank = blank(variant.shape()).with_variant(variant).expect("they have one shape");
        Self::for_blank(blank, options, needs)
    }

    fn for_blank(blank: Puzzle, options: &Options, needs: Needs) -> Result<Self, Error> {
        let (shape, is_plain) = (blank.shape(), blank.variant().is_none());
        let nests = matches!(needs, Needs::Rules(rules) if rules.contains(Rule::NestedNets));
        if nests {
            return Self::for_blank(blank, options, Needs::Search)
                .map(|bred| Self { enough: Some(Rung::NestedNets.rules()), ..bred });
        }
        let (too_few, enough) = match needs {
            Needs::Anything | Needs::Search => (None, None),
            Needs::Rules(rules) => {
                let rung = rules.iter().map(|rule| rule.rung()).max().ok_or(Error::NothingNeeded)?;
                let below: Rules = Rules::ALL.iter().filter(|rule| rule.rung() < rung).collect();
                (Some(below), Some(below.union(rules)))
            }
        };
        let mut proving = Options::default();
        (proving.engine, proving.rules) =
            (options.engine, RuleList::Only(Rung::Locked.rules().intersection(options.engine.rules())));
        let attempts = match (shape.side(), needs) {
            (..=9, Needs::Search) if is_plain => 50,
            (..=9, _) if is_plain => 100_000,
            (_, Needs::Search) => return Err(Error::TooLargeForSearch),
            (side, _) => {
                let usual = if is_plain {
                    RuleList::Default
                } else {
                    RuleList::Only(Options::default().rules_on(&blank.cover())?)
                };
                (proving.rules, proving.search) = (enough.map_or(usual, RuleList::Only), Search::None);
                proving.rules_on(&blank.cover())?;
                if side <= 16 { 100 } else { 10 }
            }
        };
        let breeder = (needs == Needs::Search).then(|| Breeder::new(shape)).transpose()?;
        Ok(Self { blank, prover: Worker::new(shape, &proving)?, too_few, enough, breeder, attempts })
    }

    /// Sets how many full grids may be tried for one puzzle.
    pub fn limit_attempts(&mut self, attempts: u32) {
        self.attempts = attempts;
    }

    /// The puzzle at this position in a seed's series. It does not depend on any other.
    pub fn generate(&mut self, seed: u64, position: u64) -> Result<Puzzle, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(position);
        for _ in 0..self.attempts {
            if let Some(puzzle) = self.attempt(&mut rng)? {
                return Ok(puzzle);
            }
        }
        Err(Error::NotFound(self.attempts))
    }

    fn attempt(&mut self, rng: &mut ChaCha8Rng) -> Result<Option<Puzzle>, Error> {
        let mut cells = match self.blank.shape() {
            shape if shape.has_boxes() && self.blank.variant().is_none() => full_grid::random(shape, rng),
            _ => full_grid::searched(&self.blank, rng)?,
        };
        let mut taken = thin(&mut self.prover, &self.blank, &mut cells, rng)?;
        if let Some(breeder) = &mut self.breeder {
            let bred = breeder.breed(&mut self.prover, cells, rng)?;
            return Ok(bred.filter(|puzzle| self.enough.is_none_or(|rules| finishes(rules, puzzle))));
        }
        // A puzzle that is too hard gets clues back until it is right, or too easy.
        loop {
            let puzzle = puzzle(&self.blank, &cells);
            if self.too_few.is_some_and(|rules| finishes(rules, &puzzle)) {
                return Ok(None);
            }
            match taken.pop() {
                Some((cell, digit)) if self.enough.is_some_and(|rules| !finishes(rules, &puzzle)) => {
                    cells[cell] = digit
                }
                _ => return Ok(Some(puzzle)),
            }
        }
    }
}
