//! Seeded puzzles with one solution.

use std::cmp::Ordering;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sudonet_coach::Level;
use sudonet_grid::{Problem, Puzzle, Rule, Rules, Rung, Shape, Variant};
use sudonet_runner::{Options, RuleList, Search};

use crate::breed::Breeder;
use crate::thin::{blank, finishes, puzzle, thin};
use crate::{Error, Needs, Symmetry, Worker, full_grid};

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
    needs: Needs,
    #[doc(hidden)]
    pub level: Option<Level>,
    #[doc(hidden)]
    pub symmetry: Option<Symmetry>,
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
    #[doc(hidden)]
    pub fn for_variant(variant: &Variant, options: &Options, needs: Needs) -> Result<Self, Error> {
        let blank = blank(variant.shape())
            .with_variant(variant)
            .expect("they have one shape");
        Self::for_blank(blank, options, needs)
    }

    fn for_blank(blank: Puzzle, options: &Options, needs: Needs) -> Result<Self, Error> {
        let (shape, is_plain) = (blank.shape(), blank.variant().is_none());
        let nests = matches!(needs, Needs::Rules(rules) if rules.contains(Rule::NestedNets));
        if nests {
            return Self::for_blank(blank, options, Needs::Search).map(|bred| Self {
                enough: Some(Rung::NestedNets.rules()),
                ..bred
            });
        }
        let (too_few, enough) = needs.bounds()?.unzip();
        let mut proving = Options::default();
        (proving.engine, proving.rules) = (
            options.engine,
            RuleList::Only(Rung::Locked.rules().intersection(options.engine.rules())),
        );
        let attempts = match (shape.side(), needs) {
            (..=9, Needs::Search) if is_plain => 50,
            // There are only 288 full grids.
            (4, _) if is_plain => 1000,
            (..=9, _) if is_plain => 100_000,
            (_, Needs::Search) => return Err(Error::TooLargeForSearch),
            (side, _) => {
                let usual = if is_plain {
                    RuleList::Default
                } else {
                    RuleList::Only(Options::default().rules_on(&blank.cover())?)
                };
                (proving.rules, proving.search) =
                    (enough.map_or(usual, RuleList::Only), Search::None);
                proving.rules_on(&blank.cover())?;
                if side <= 16 { 100 } else { 10 }
            }
        };
        let breeder = (needs == Needs::Search)
            .then(|| Breeder::new(shape))
            .transpose()?;
        Ok(Self {
            blank,
            needs,
            level: None,
            symmetry: None,
            prover: Worker::new(shape, &proving)?,
            too_few,
            enough,
            breeder,
            attempts,
        })
    }

    /// Sets how many full grids may be tried for one puzzle.
    pub fn limit_attempts(&mut self, attempts: u32) {
        self.attempts = attempts;
    }

    /// Says why, if no number of attempts could give what is asked for. [`generate`](Self::generate) then gives up at once.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        if self.breeder.is_some() && self.symmetry.is_some() {
            return Err(Error::Impossible(
                "puzzles that need search are bred clue by clue, which keeps no symmetry"
                    .to_owned(),
            ));
        }
        self.needs.check(self.level, &self.blank)
    }

    /// The puzzle at this position in a seed's series. It does not depend on any other.
    pub fn generate(&mut self, seed: u64, position: u64) -> Result<Puzzle, Error> {
        if self.check().is_err() {
            return Err(Error::NotFound(self.attempts));
        }
        let mut rng = self.rng(seed, position);
        for _ in 0..self.attempts {
            let cells = self.full_grid(seed, &mut rng)?;
            if let Some(puzzle) = self.attempt(cells, &mut rng)? {
                return Ok(puzzle);
            }
        }
        Err(Error::NotFound(self.attempts))
    }

    fn rng(&self, seed: u64, position: u64) -> ChaCha8Rng {
        // Otherwise one seed would give every level the same grids.
        let salt = self.level.map_or(0, |level| (level as u64 + 1) << 56);
        let mut rng = ChaCha8Rng::seed_from_u64(seed ^ salt);
        rng.set_stream(position);
        rng
    }

    fn full_grid(&self, seed: u64, rng: &mut ChaCha8Rng) -> Result<Vec<u8>, Error> {
        let shape = self.blank.shape();
        if shape.has_boxes() && self.blank.variant().is_none() {
            return Ok(full_grid::random(shape, rng));
        }
        let mut first_rng = self.rng(seed, 0);
        let is_first = *rng == first_rng;
        match full_grid::searched(&self.blank, rng) {
            // An unlucky search takes the series' first grid, so a series that starts can go on.
            Err(Error::NoGridFound) if !is_first => {
                full_grid::searched(&self.blank, &mut first_rng)
            }
            found => found,
        }
    }

    fn attempt(
        &mut self,
        mut cells: Vec<u8>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let full = puzzle(&self.blank, &cells);
        let mut taken = thin(
            &mut self.prover,
            &self.blank,
            &mut cells,
            self.symmetry,
            rng,
        )?;
        if let Some(breeder) = &mut self.breeder {
            let bred = breeder.breed(&mut self.prover, cells, rng)?;
            return Ok(
                bred.filter(|puzzle| self.enough.is_none_or(|rules| finishes(rules, puzzle)))
            );
        }
        // A puzzle that is too hard gets clues back until it is right. A clue that makes it too easy is left out
        // again; but a rung's series, which must stay as it is, takes a new grid.
        let persists = self.level.is_some() || matches!(self.needs, Needs::Rule(_));
        let mut hardness = self.hardness(&puzzle(&self.blank, &cells), &full);
        while hardness == Ordering::Greater
            && let Some(returned) = taken.pop()
        {
            let mut fuller = cells.clone();
            returned
                .into_iter()
                .for_each(|cell| fuller[cell] = full.clues().cells()[cell]);
            match self.hardness(&puzzle(&self.blank, &fuller), &full) {
                Ordering::Less if persists => {}
                other => (hardness, cells) = (other, fuller),
            }
        }
        Ok((hardness == Ordering::Equal).then(|| puzzle(&self.blank, &cells)))
    }

    /// How a puzzle compares with what is wanted.
    fn hardness(&self, puzzle: &Puzzle, full: &Puzzle) -> Ordering {
        let level = || {
            sudonet_coach::score(&Problem::from(puzzle), full.clues(), None)
                .map_or(Level::Extreme, |score| score.level())
        };
        match () {
            () if self.too_few.is_some_and(|rules| finishes(rules, puzzle)) => Ordering::Less,
            () if self.enough.is_some_and(|rules| !finishes(rules, puzzle)) => Ordering::Greater,
            () => self
                .level
                .map_or(Ordering::Equal, |wanted| level().cmp(&wanted)),
        }
    }
}
