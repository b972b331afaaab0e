//! What every run starts from: new actors, the runner's first messages, and a seed.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Cover, Outcome, Problem};
use sudonet_network::{Actor, Address, Message, Runner};

use crate::error::Error;

/// A 9×9 puzzle that singles finish.
pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

// A run's time follows its problem's size, which is 6,885 for a 9×9 sudoku. Work is size × seeds.
const LARGEST_SIZE: usize = 1_000_000;
const USUAL_WORK: usize = 350_000;
const MOST_WORK: usize = 7_000_000;
const USUAL_SEEDS: usize = 50;
const MOST_SEEDS: usize = 1000;

/// A problem that singles finish, and how many seeds to play it from.
pub struct Setup {
    cover: Cover,
    runner: Runner,
    first_messages: Vec<Message>,
    /// How many messages an undisturbed run sends.
    messages: usize,
    seeds: usize,
}

impl Setup {
    /// Plays one undisturbed run, to see that singles finish the problem.
    ///
    /// It has 50 seeds, or fewer if it is larger than a 9×9 sudoku.
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        let cover = problem.cover();
        let size = size_of(cover);
        if size > LARGEST_SIZE {
            let most = LARGEST_SIZE;
            return Err(Error::TooLarge { size, most });
        }
        let mut runner = Runner::new(cover);
        let first_messages = runner.seed(problem.seeds())?;
        let mut setup = Self {
            cover: cover.clone(),
            runner,
            first_messages,
            messages: 0,
            seeds: (USUAL_WORK / size.max(1)).clamp(1, USUAL_SEEDS),
        };
        setup.messages = setup.undisturbed_run()?;
        Ok(setup)
    }

    /// The same with seeds from 0 up to this many: at most 1,000, and fewer for a large problem.
    pub fn with_seeds(mut self, seeds: usize) -> Result<Self, Error> {
        let most = (MOST_WORK / size_of(&self.cover)).min(MOST_SEEDS);
        if !(1..=most).contains(&seeds) {
            return Err(Error::Seeds { asked: seeds, most });
        }
        self.seeds = seeds;
        Ok(self)
    }

    /// How many runs each row sums up.
    pub fn seeds(&self) -> usize {
        self.seeds
    }

    /// How many messages an undisturbed run sends, with its clues.
    pub fn messages(&self) -> usize {
        self.messages
    }

    /// Plays a run from each seed.
    pub(crate) fn runs<Run>(&self, run: impl Fn(ChaCha8Rng) -> Run) -> Vec<Run> {
        let seeds = 0..self.seeds as u64;
        seeds.map(ChaCha8Rng::seed_from_u64).map(run).collect()
    }

    pub(crate) fn cover(&self) -> &Cover {
        &self.cover
    }

    /// Every actor, as it is before its first message. They are not the runner's own, because a
    /// trace would take all the runs that start from its clues for a single one.
    pub(crate) fn actors(&self) -> Vec<Actor> {
        let new = |address| Actor::new(&self.cover, address);
        Address::all(&self.cover).map(new).collect()
    }

    /// Where an actor is among [`Self::actors`].
    pub(crate) fn index(&self, address: Address) -> usize {
        address.index(&self.cover)
    }

    /// What the runner sends: the clues.
    pub(crate) fn first_messages(&self) -> Vec<Message> {
        self.first_messages.clone()
    }

    /// Whether the candidates' beliefs are a solution, by the runner's check.
    pub(crate) fn is_solved(&self, actors: &[Actor]) -> bool {
        matches!(self.judge(actors), Outcome::Solved(_))
    }

    /// How many candidates believe nothing yet.
    pub(crate) fn undecided(&self, actors: &[Actor]) -> usize {
        let decided = self.runner.beliefs(actors).decided().count();
        self.cover.candidates().len() - decided
    }

    fn judge(&self, actors: &[Actor]) -> Outcome {
        self.runner.judge(self.runner.beliefs(actors))
    }

    /// The simplest transport there is: one queue. Returns how many messages passed through it.
    fn undisturbed_run(&self) -> Result<usize, Error> {
        let mut actors = self.actors();
        let mut queue = VecDeque::from(self.first_messages());
        let mut messages = 0;
        while let Some(message) = queue.pop_front() {
            messages += 1;
            queue.extend(actors[self.index(message.to())].handle(&message));
        }
        match self.judge(&actors) {
            Outcome::Solved(_) if messages == 0 => Err(Error::NoMessages),
            Outcome::Solved(_) => Ok(messages),
            Outcome::Stalled(_) => Err(Error::Stalled {
                undecided: self.undecided(&actors),
            }),
            Outcome::Unsolvable(broken) => Err(Error::Unsolvable(broken.describe(&self.cover))),
        }
    }
}

/// Its actors, and a message each way between each group and each of its candidates.
fn size_of(cover: &Cover) -> usize {
    let links: usize = cover.groups().map(|group| cover.members(group).len()).sum();
    cover.candidates().len() + cover.groups().len() + 2 * links
}
