//! Seeded puzzles with one solution.

use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Grid, Puzzle, Rule, Rules, Rung, Shape, Variant};
use sudonet_runner::{Options, RuleList, Search};

use crate::breed::Breeder;
use crate::dice::Dice;
use crate::target::{Fit, Target};
use crate::thin::{blank, finishes, thin, with_clues};
use crate::{Error, Needs, Recipe, Worker};

/// Makes puzzles by taking clues from a random full grid while it keeps one solution.
///
/// Up to 9×9, search proves that there is one solution. On larger grids and in variants search can
/// take hours once few clues are left. There the rules must finish the puzzle, which proves it too.
#[derive(Debug)]
pub struct Generator {
    /// What it makes.
    pub recipe: Recipe,
    /// Decides whether a clue can go.
    prover: Worker,
    /// The rules that must finish a puzzle that is bred, if any.
    bred_within: Option<Rules>,
    /// Present if the puzzles are to need search.
    breeder: Option<Breeder>,
}

impl Generator {
    /// Takes only the engine from `options`. Every engine gives the same puzzles.
    pub fn new(shape: Shape, options: &Options, needs: Needs) -> Result<Self, Error> {
        Self::for_blank(blank(shape), options, needs)
    }

    /// The same, for puzzles under a variant's rules.
    pub fn for_variant(variant: &Variant, options: &Options, needs: Needs) -> Result<Self, Error> {
        let blank = blank(variant.shape())
            .with_variant(variant)
            .expect("they have one shape");
        Self::for_blank(blank, options, needs)
    }

    fn for_blank(blank: Puzzle, options: &Options, needs: Needs) -> Result<Self, Error> {
        // A puzzle that needs nested nets defeats all the usual rules, so it is bred in the same
        // way as one that needs search.
        if matches!(needs, Needs::Rules(rules) if rules.contains(Rule::NestedNets)) {
            let mut generator = Self::for_blank(blank, options, Needs::Search)?;
            generator.bred_within = Some(Rung::NestedNets.rules());
            return Ok(generator);
        }
        let shape = blank.shape();
        let must_finish = needs.bounds()?.map(|bounds| bounds.must_finish);

        let mut proving = Options::default();
        proving.engine = options.engine;
        if can_be_searched(&blank) {
            let cheap_rules = Rung::Locked.rules().intersection(options.engine.rules());
            proving.rules = RuleList::Only(cheap_rules);
        } else if needs == Needs::Search {
            return Err(Error::TooLargeForSearch);
        } else {
            let usual_rules = match blank.variant() {
                Some(_) => RuleList::Only(Options::default().rules_on(&blank.cover())?),
                None => RuleList::Default,
            };
            proving.rules = must_finish.map_or(usual_rules, RuleList::Only);
            proving.search = Search::None;
            // An engine that lacks these rules is refused now, not at the first clue.
            proving.rules_on(&blank.cover())?;
        }

        let breeder = match needs {
            Needs::Search => Some(Breeder::new(shape)?),
            _ => None,
        };
        let attempts = usual_attempts(&blank, needs);
        Ok(Self {
            recipe: Recipe::new(blank, needs, attempts),
            prover: Worker::new(shape, &proving)?,
            bred_within: None,
            breeder,
        })
    }

    /// The puzzle at this position in a seed's series. It does not depend on any other.
    ///
    /// # Errors
    /// [`Error::Impossible`], at once, if no number of attempts could give what is asked for.
    /// [`Error::NotFound`] if more attempts might.
    pub fn generate(&mut self, seed: u64, position: u64) -> Result<Puzzle, Error> {
        self.refuse_the_impossible()?;
        let target = Target::new(self.recipe.needs, self.recipe.level)?;
        let mut dice = Dice::new(seed, self.recipe.level, position);
        for _ in 0..self.recipe.attempts {
            let cells = dice.full_grid(&self.recipe.blank)?;
            if let Some(puzzle) = self.attempt(cells, &target, &mut dice.rng)? {
                return Ok(puzzle);
            }
        }
        Err(Error::NotFound(self.recipe.attempts))
    }

    pub(crate) fn refuse_the_impossible(&self) -> Result<(), Error> {
        if self.breeder.is_some() && self.recipe.symmetry.is_some() {
            let cause = "puzzles that need search are bred clue by clue, which keeps no symmetry";
            return Err(Error::Impossible(cause.to_owned()));
        }
        match self.recipe.why_impossible(false) {
            Some(cause) => Err(Error::Impossible(cause)),
            None => Ok(()),
        }
    }

    /// Tries to make a puzzle of the right kind from one full grid.
    fn attempt(
        &mut self,
        mut cells: Vec<u8>,
        target: &Target,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let solution = Grid::new(self.recipe.blank.shape(), cells.clone())?;
        let taken = thin(
            &mut self.prover,
            &self.recipe.blank,
            &mut cells,
            self.recipe.symmetry,
            rng,
        )?;
        let Some(breeder) = &mut self.breeder else {
            return self.ease(cells, taken, target, &solution);
        };
        let bred = breeder.breed(&mut self.prover, cells, rng)?;
        Ok(bred.filter(|puzzle| self.bred_within.is_none_or(|rules| finishes(rules, puzzle))))
    }

    /// Gives a puzzle that is too hard its clues back, last taken first, until it is right.
    fn ease(
        &self,
        mut cells: Vec<u8>,
        mut taken: Vec<Vec<usize>>,
        target: &Target,
        solution: &Grid,
    ) -> Result<Option<Puzzle>, Error> {
        // A level, a single rule or a technique is a narrow target, so a clue that overshoots it is
        // left out and the next is tried. For a rung we start on a new grid. Changing that would
        // change the puzzles that users' seeds give.
        let skips_overshoot = self.recipe.level.is_some()
            || matches!(self.recipe.needs, Needs::Rule(_) | Needs::Technique(_));
        let mut fit = target.fit(&with_clues(&self.recipe.blank, &cells), solution)?;
        while fit == Fit::TooHard {
            let Some(orbit) = taken.pop() else {
                return Ok(None);
            };
            let mut fuller = cells.clone();
            for cell in orbit {
                fuller[cell] = solution.cells()[cell];
            }
            let fuller_fit = target.fit(&with_clues(&self.recipe.blank, &fuller), solution)?;
            if fuller_fit == Fit::TooEasy && skips_overshoot {
                continue;
            }
            cells = fuller;
            fit = fuller_fit;
        }
        if fit == Fit::TooEasy {
            return Ok(None);
        }
        Ok(Some(with_clues(&self.recipe.blank, &cells)))
    }
}

/// Whether search is always quick on this kind of grid, however few its clues.
fn can_be_searched(blank: &Puzzle) -> bool {
    blank.shape().side() <= 9 && blank.variant().is_none()
}

/// The more that one attempt costs, the fewer are made.
fn usual_attempts(blank: &Puzzle, needs: Needs) -> u32 {
    let side = blank.shape().side();
    if !can_be_searched(blank) {
        if side <= 16 { 100 } else { 10 }
    } else if needs == Needs::Search {
        50
    } else if side == 4 {
        // There are only 288 full grids.
        1000
    } else {
        100_000
    }
}
