//! A *plunge* is many guesses in one world, for a search that goes deep and meets no trouble.
//!
//! A run costs a message on every link, however little it decides. With a run for each guess, a
//! problem with thousands of easy choices would take thousands of times as long as it needs to.

use std::sync::Arc;

use sudonet_direct::descent::Guess;
use sudonet_grid::{CandidateId, Cover, GroupId, GroupKind};
use sudonet_worlds::World;

/// A cover with fewer groups and candidates than this never plunges, and nor does a sudoku. Their
/// runs are too few or too cheap to be worth saving.
const LEAST_SIZE: usize = 500;
/// The runs in a row that must end in a stall before the first plunge.
const CALM_RUNS: u32 = 4;

/// A world that search has yet to try.
pub(crate) struct Untried {
    stalled: World,
    /// A plunge's guesses, of which this world takes the first `taken`. A plunge leaves as many
    /// worlds as it has guesses, so their marks are made only when their turn comes.
    plunge: Option<Arc<[CandidateId]>>,
    taken: usize,
    /// Only the root has no guess.
    pub(crate) guess: Option<Guess>,
    /// Whether an earlier run has made the guess already, and left its world unfinished.
    pub(crate) is_resumed: bool,
}

impl Untried {
    pub(crate) fn new(stalled: World, guess: Option<Guess>) -> Self {
        Self {
            stalled,
            plunge: None,
            taken: 0,
            guess,
            is_resumed: false,
        }
    }

    pub(crate) fn resumed(unfinished: World, guess: Option<Guess>) -> Self {
        Self {
            is_resumed: true,
            ..Self::new(unfinished, guess)
        }
    }

    /// The marks that its guess is made on.
    pub(crate) fn world(&self) -> World {
        match &self.plunge {
            Some(guesses) => self.stalled.with_true(&guesses[..self.taken]),
            None => self.stalled.clone(),
        }
    }
}

/// How many guesses to make at once. After [`CALM_RUNS`], it doubles with each further run in a row
/// that breaks nothing.
pub(crate) fn reach(cover: &Cover, calm_runs: u32) -> usize {
    let is_small = cover.groups().len().max(cover.candidates().len()) < LEAST_SIZE;
    if is_small || cover.shape().is_some() {
        return 1;
    }
    2_usize.saturating_pow(calm_runs.saturating_sub(CALM_RUNS))
}

/// Up to `most` open candidates to guess true. No two share a group, so none rules out another
/// directly.
///
/// They come from the `picked` group, and from groups with at most one more choice than it has. If
/// no group needs a true candidate, any open candidate will do.
pub(crate) fn choose(
    cover: &Cover,
    world: &World,
    picked: Option<GroupId>,
    most: usize,
) -> Vec<CandidateId> {
    let mut is_taken = vec![false; cover.groups().len()];
    let mut chosen = Vec::new();
    let mut offer = |candidate: CandidateId| {
        let groups = cover.groups_of(candidate);
        if chosen.len() < most && groups.iter().all(|group| !is_taken[group.index()]) {
            for group in groups {
                is_taken[group.index()] = true;
            }
            chosen.push(candidate);
        }
    };
    let Some(picked) = picked else {
        for free in world.marks(cover).with(None) {
            offer(free);
        }
        return chosen;
    };
    let most_choices = world.choices_in(cover, picked).unwrap_or(0) + 1;
    for group in [picked].into_iter().chain(cover.groups()) {
        let has_few_choices = world
            .choices_in(cover, group)
            .is_some_and(|choices| choices <= most_choices);
        if has_few_choices && cover.kind(group) == GroupKind::Required {
            for member in world.open_in(cover, group) {
                offer(member);
            }
        }
    }
    chosen
}

/// Splits N guesses into N + 1 worlds. In each of the first N, one guess is false and those before
/// it are true. In the last, all are true. Every solution lies in exactly one of these worlds, so
/// counts stay exact.
pub(crate) fn worlds(stalled: &World, guesses: Vec<CandidateId>) -> Vec<Untried> {
    let guesses: Arc<[CandidateId]> = guesses.into();
    let after = |taken: usize, truth: bool| Untried {
        stalled: stalled.clone(),
        plunge: Some(Arc::clone(&guesses)),
        is_resumed: false,
        taken,
        guess: Some((guesses[taken], truth)),
    };
    let mut worlds: Vec<Untried> = (0..guesses.len())
        .map(|taken| after(taken, false))
        .collect();
    worlds.push(after(guesses.len() - 1, true));
    worlds
}
