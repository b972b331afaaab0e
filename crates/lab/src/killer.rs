//! Seeded killers with one solution and no givens.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudonet_coach::Level;
use sudonet_grid::{Grid, Puzzle, Rules, Rung, Shape, Variant};
use sudonet_runner::{Count, Engine, Options, RuleList, Search};
use sudonet_steps::Technique;

use crate::cages::{Cages, Change, ChangeKind};
use crate::dice::Dice;
use crate::target::{Fit, Target};
use crate::thin::blank;
use crate::{Error, Needs, Recipe, Worker};

/// Above this side, one killer takes minutes.
const LARGEST_SIDE: usize = 16;
/// Above this side, chains and nets through cages are too slow to try after every change.
const LARGEST_SIDE_FOR_CHAINS: usize = 9;

/// Makes killers from a random full grid. Each cell starts as a cage of its own, and cages grow
/// for as long as the rules still finish the puzzle, which proves that it has one solution.
#[derive(Debug)]
pub struct KillerGenerator {
    /// What it makes.
    pub recipe: Recipe,
    engine: Engine,
}

impl KillerGenerator {
    /// For killers that also have the rules of `variant`, which may be none. Takes only the engine
    /// from `options`. Every engine gives the same puzzles.
    pub fn new(variant: &Variant, options: &Options, needs: Needs) -> Result<Self, Error> {
        if needs.rung() > Some(Rung::Nets) {
            return Err(Error::TooLargeForSearch);
        }
        let shape = variant.shape();
        let mut blank = blank(shape);
        if !variant.constraints().is_empty() {
            blank = blank.with_variant(variant)?;
        }
        Ok(Self {
            recipe: Recipe::new(blank, needs, usual_attempts(shape)),
            engine: options.engine,
        })
    }

    /// The killer at this position in a seed's series. It does not depend on any other.
    ///
    /// # Errors
    /// [`Error::Impossible`], at once, if no number of attempts could give what is asked for.
    /// [`Error::NotFound`] if more attempts might.
    pub fn generate(&self, seed: u64, position: u64) -> Result<Puzzle, Error> {
        self.refuse_the_impossible()?;
        let mut judge = self.judge()?;
        let mut dice = Dice::new(seed, self.recipe.level, position);
        for _ in 0..self.recipe.attempts {
            let cells = dice.full_grid(&self.recipe.blank)?;
            let solution = Grid::new(self.recipe.blank.shape(), cells)?;
            if let Some(puzzle) = self.attempt(&solution, &mut judge, &mut dice.rng)? {
                return Ok(puzzle);
            }
        }
        Err(Error::NotFound(self.recipe.attempts))
    }

    pub(crate) fn refuse_the_impossible(&self) -> Result<(), Error> {
        let side = self.recipe.blank.shape().side();
        let cause = if side > LARGEST_SIDE {
            format!("killers are made up to {LARGEST_SIDE}×{LARGEST_SIDE} only")
        } else if side > LARGEST_SIDE_FOR_CHAINS && self.rung() >= Rung::Chains {
            let most = LARGEST_SIDE_FOR_CHAINS;
            format!("killers that need chains or nets are made up to {most}×{most} only")
        } else if side == 4 && self.rung() >= Rung::Chains {
            "4×4 killers are made up to hard only, with no chain or net".to_owned()
        } else if self.is_hard_and_plain_4x4() {
            "4×4 killers with no other rule are made up to medium only; for a hard one, take a \
             larger grid or add the diagonals"
                .to_owned()
        } else if let Some(cause) = self.recipe.why_impossible(true) {
            cause
        } else {
            return Ok(());
        };
        Err(Error::Impossible(cause))
    }

    /// No such killer turned up in 12,000 attempts, though other rules or regions give some.
    fn is_hard_and_plain_4x4(&self) -> bool {
        let blank = &self.recipe.blank;
        blank.shape().side() == 4
            && blank.shape().has_boxes()
            && blank.variant().is_none()
            && self.recipe.level == Some(Level::Hard)
    }

    /// The rung that must finish the puzzles. A lower one is quicker to try.
    fn rung(&self) -> Rung {
        let for_level = match self.recipe.level {
            Some(Level::Easy | Level::Medium) => Rung::Singles,
            Some(Level::Hard) | None => Rung::Triples,
            Some(Level::Diabolical | Level::Extreme) => Rung::Nets,
        };
        self.recipe.needs.rung().unwrap_or(for_level)
    }

    fn judge(&self) -> Result<Judge, Error> {
        let mut target = Target::new(self.recipe.needs, self.recipe.level)?;
        if let Needs::Rule(rule) = self.recipe.needs
            && rule.rung() < Rung::Chains
        {
            // A cage's steps often let a player get round a rule that the network needs.
            target.on_path = Some(Technique::Rule(rule));
        }
        if target.must_stall.is_none() && self.recipe.level > Some(Level::Hard) {
            // This is far quicker than a score at showing that a puzzle is too easy.
            target.must_stall = Some(Rules::SINGLES);
        }
        let mut proving = Options::default();
        proving.engine = self.engine;
        proving.search = Search::None;
        let rules = target.must_finish.unwrap_or(self.rung().rules());
        proving.rules = RuleList::Only(rules);
        // The target need not run these again, unless an engine may add singles to them.
        if rules.includes(Rules::SINGLES) {
            target.must_finish = None;
        }
        let prover = Worker::new(self.recipe.blank.shape(), &proving)?;
        Ok(Judge { prover, target })
    }

    /// Tries to make a killer of the right kind from one full grid.
    fn attempt(
        &self,
        solution: &Grid,
        judge: &mut Judge,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let shape = solution.shape();
        let style = Style::new(&self.recipe.blank, self.recipe.level, self.rung());
        let mut cages = Cages::new(solution, self.recipe.symmetry, style.largest);
        let mut fit = Fit::TooEasy;
        // Each cage that has made the puzzle too hard.
        let mut refused = HashSet::new();
        // Judging is the slow part, and early changes seldom fail, so many are judged at once.
        let mut stride = shape.cells() / 4;

        while let Some(mut draft) = style.next_draft(&cages, &refused, rng) {
            if fit == Fit::Right && style.is_done(&cages) {
                break;
            }
            let mut changes = 1;
            while changes < stride
                && !style.is_done(&draft.cages)
                && let Some(next) = style.next_draft(&draft.cages, &refused, rng)
            {
                draft = next;
                changes += 1;
            }
            let draft_fit = judge.fit(&self.puzzle(&draft.cages)?, solution)?;
            if draft_fit != Fit::TooHard {
                cages = draft.cages;
                fit = draft_fit;
            } else if changes > 1 {
                stride = changes / 2;
            } else {
                refused.insert(draft.new_cage);
            }
        }
        if fit != Fit::Right || cages.lone_cells() > style.most_lone_cells {
            return Ok(None);
        }
        self.puzzle(&cages).map(Some)
    }

    fn puzzle(&self, cages: &Cages<'_>) -> Result<Puzzle, Error> {
        let mut constraints = Vec::new();
        if let Some(variant) = self.recipe.blank.variant() {
            constraints.extend_from_slice(variant.constraints());
        }
        constraints.extend(cages.constraints());
        let variant = Variant::new(self.recipe.blank.shape(), constraints)?;
        Ok(self.recipe.blank.clone().with_variant(&variant)?)
    }
}

/// Decides whether a change can stay.
struct Judge {
    prover: Worker,
    target: Target,
}

impl Judge {
    fn fit(&mut self, puzzle: &Puzzle, solution: &Grid) -> Result<Fit, Error> {
        // While this is held, the prover and the target share one cover.
        let _cover = puzzle.cover();
        if self.prover.count_all(&[puzzle], 2)? != [Count::Exactly(1)] {
            return Ok(Fit::TooHard);
        }
        self.target.fit(puzzle, solution)
    }
}

/// Cages that are yet to be judged.
struct Draft<'a> {
    cages: Cages<'a>,
    /// The cage that the last change made.
    new_cage: Vec<usize>,
}

/// What a setter's cages look like.
struct Style<'a> {
    /// The size and the other rules.
    blank: &'a Puzzle,
    /// The most cells that a cage has while smaller cages can still take in the lone cells.
    small: usize,
    largest: usize,
    most_lone_cells: usize,
    /// With this few cages, they need grow no more.
    enough_cages: usize,
}

impl<'a> Style<'a> {
    fn new(blank: &'a Puzzle, level: Option<Level>, rung: Rung) -> Self {
        let shape = blank.shape();
        let side = shape.side();
        let mut largest = (side / 2 + 1).min(5);
        // Small cages seldom make a puzzle that needs chains, or a 4×4 one that is not easy.
        if rung >= Rung::Chains || (side == 4 && level > Some(Level::Easy)) {
            largest += 1;
        }
        Self {
            blank,
            small: if level == Some(Level::Easy) { 2 } else { 3 },
            largest,
            most_lone_cells: (shape.cells() / 25).max(1),
            enough_cages: shape.cells() * 2 / 5 + 1,
        }
    }

    fn is_done(&self, cages: &Cages<'_>) -> bool {
        cages.lone_cells() == 0 && cages.all().len() <= self.enough_cages
    }

    /// The cages after one more change, taken at random from the most urgent that can be made.
    fn next_draft<'g>(
        &self,
        cages: &Cages<'g>,
        refused: &HashSet<Vec<usize>>,
        rng: &mut ChaCha8Rng,
    ) -> Option<Draft<'g>> {
        let sizes = cages.sizes();
        let mut changes = cages.changes();
        if cages.lone_cells() > self.most_lone_cells {
            // Other changes would only make it harder to take in the lone cells.
            changes.retain(|change| sizes[change.cell] == 1);
        }
        changes.shuffle(rng);
        changes.sort_by_key(|&change| self.urgency(change, &sizes));
        for change in changes {
            let Some(cages) = cages.after(change) else {
                continue;
            };
            let new_cage = cages.around(change.cell);
            if refused.contains(&new_cage) {
                continue;
            }
            // Many changes let two digits swap, and this shows it far sooner than the prover.
            let twins = cages.twins(&new_cage);
            if !twins.iter().any(|twin| self.blank.is_solved_by(twin)) {
                return Some(Draft { cages, new_cage });
            }
        }
        None
    }

    fn urgency(&self, change: Change, sizes: &[usize]) -> Urgency {
        let merged = sizes[change.cell] + sizes[change.neighbour];
        if sizes[change.cell] > 1 {
            Urgency::Grow
        } else if change.kind == ChangeKind::Merge && merged <= self.small {
            Urgency::LoneCellToSmallCage
        } else {
            Urgency::LoneCellToAnyCage
        }
    }
}

/// What a change does, most urgent first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    LoneCellToSmallCage,
    LoneCellToAnyCage,
    Grow,
}

/// The more that one attempt costs, the fewer are made.
fn usual_attempts(shape: Shape) -> u32 {
    match shape.side() {
        4 => 1000,
        5..=6 => 300,
        7..=9 => 50,
        _ => 10,
    }
}
