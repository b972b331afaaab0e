//! Groups that confer: every rule from locked candidates to nested nets, by messages alone.
//!
//! This is one more kind of group for `sudonet-network`, whose drivers, quiet detection and trace
//! it uses unchanged. Every deduction is made in a group's handler, from what reached its mailbox.
//!
//! A run begins with singles, as in any network. Whenever it goes quiet unsolved, the runner
//! announces a [`Phase`], in which the groups may use the rules of one rung. They then send each
//! other [`Remark`]s, and tell their candidates what follows.
//!
//! ```
//! use sudonet_confer::Conference;
//! use sudonet_grid::{Outcome, Puzzle, Rules};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let conference = Conference::new(&puzzle.cover(), Rules::ALL);
//! let mut network = conference.spawn()?;
//! let outcome = conference.solve(&mut network, &puzzle.seeds()).await?;
//! assert!(matches!(outcome, Outcome::Solved(_)));
//! # Ok(())
//! # }
//! ```
//!
//! | What | Source |
//! |---|---|
//! | the group, and what it says | `group.rs`, `remark.rs` |
//! | singles, constraints, and telling each candidate only once | `members.rs`, `positions.rs` |
//! | locked candidates | `locked.rs` |
//! | subsets and fish | `subsets.rs` |
//! | chains and nets | `wave.rs` |
//! | nested nets | `nested.rs`, `squares.rs` |
//! | which rules may run next | `phase.rs`, `phases.rs` |
//! | an embedder's groups among these | `own.rs` |

mod group;
mod locked;
mod members;
mod nested;
mod own;
mod phase;
mod phases;
mod positions;
mod remark;
mod squares;
mod subsets;
mod wave;

use std::convert::Infallible;

use sudonet_grid::{Cover, GroupId, Marks, Outcome, Problem, Rule, Rules, Rung};
use sudonet_network::{Error, Group, Network, Order, Runner, Simulator};

use crate::own::Own;
pub use group::ConferringGroup;
pub use phase::Phase;
pub use phases::Phases;
pub use remark::Remark;

/// For each of its candidates, a group in a wave keeps a set for `true` and one for `false`, and
/// makes the same again for what is new.
const SETS_PER_LINK: u64 = 4;

/// A cover, and the rules by which its groups confer. Singles are always among them.
#[derive(Clone, Debug)]
pub struct Conference {
    cover: Cover,
    rules: Rules,
    groups: Vec<ConferringGroup>,
}

impl Conference {
    /// Prepares the groups of a cover.
    pub fn new(cover: &Cover, rules: Rules) -> Self {
        Self {
            cover: cover.clone(),
            rules,
            groups: ConferringGroup::all(cover, rules),
        }
    }

    /// Puts groups of your own kind in place of those for which `make_group` gives one.
    ///
    /// They hear their candidates and tell them values, as in any network. No other rule draws
    /// conclusions from them, because only they know what they mean.
    #[must_use]
    pub fn with_own_groups<G: Group<Note = Infallible>>(
        self,
        make_group: impl FnMut(GroupId) -> Option<G>,
    ) -> Self {
        let made: Vec<Option<G>> = self.cover.groups().map(make_group).collect();
        let is_own = |group: GroupId| made[group.index()].is_some();
        let cover = self.cover.with_own_groups(is_own);
        let mut groups = ConferringGroup::all(&cover, self.rules);
        for ((group, earlier), made) in groups.iter_mut().zip(self.groups).zip(made) {
            group.own = match made {
                Some(made) => Some(Box::new(Own::new(made, &self.cover))),
                // An earlier call may have replaced it.
                None => earlier.own,
            };
        }
        Self {
            cover,
            groups,
            rules: self.rules,
        }
    }

    /// The cover, with any groups from [`with_own_groups`](Self::with_own_groups) marked as such.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// About how many bytes of memory chains or nets need on a cover. Ask before you turn them on
    /// for a large one.
    pub fn wave_bytes(cover: &Cover) -> u64 {
        // Wherever two groups share a candidate, a remark may be in flight.
        const BYTES_PER_CROSSING: u64 = 128;

        let set_bytes = cover.candidates().len().div_ceil(8) as u64;
        cover.links() as u64 * SETS_PER_LINK * set_bytes + cover.crossings() * BYTES_PER_CROSSING
    }

    /// About how many bytes of memory nested nets need on a problem. Each of their sets has a bit
    /// for every pair of candidates that the clues leave open.
    pub fn nested_wave_bytes(problem: &Problem) -> u64 {
        let marks = problem.marks_after_clues();
        let links: usize = marks
            .with(None)
            .map(|candidate| problem.cover().groups_of(candidate).len())
            .sum();
        let set_bytes = squares::bytes(marks.with(None).count());
        (links as u64).saturating_mul(SETS_PER_LINK * set_bytes)
    }

    /// Spawns the actors in the current tokio runtime. Give the network to [`solve`](Self::solve).
    /// [`Network::solve`] announces no phase, and so stops after singles.
    pub fn spawn(&self) -> Result<Network<ConferringGroup>, Error> {
        Network::with_groups(&self.cover, |group| self.groups[group.index()].clone())
    }

    /// The same actors, in the simulator, for [`simulate`](Self::simulate).
    pub fn simulator(&self, order: Order) -> Simulator<ConferringGroup> {
        Simulator::with_groups(&self.cover, order, |group| {
            self.groups[group.index()].clone()
        })
    }

    /// The runner of one run on a transport of your own, which also makes the actors. At each
    /// quiet it gives the next phase, until none rules anything out.
    pub fn runner(&self) -> Runner<ConferringGroup> {
        let mut phases = self.phases();
        Runner::with_groups(&self.cover, |group| self.groups[group.index()].clone())
            .with_phases(move |outcome| phases.after(outcome))
    }

    /// The phases of one run, for announcing them by hand.
    pub fn phases(&self) -> Phases {
        let mut rules = self.rules;
        if self.cover.families().is_empty() {
            // Subsets and fish look only in families, so their phases would find nothing.
            let need_no_family = Rules::SINGLES
                .with(Rule::Locked)
                .with(Rule::Chains)
                .with(Rule::Nets)
                .with(Rule::NestedNets);
            rules = rules.intersection(need_no_family);
        }
        Phases::new(rules)
    }

    /// The announcement of a rung of your choice, for when you order the phases yourself.
    ///
    /// Announce it only at quiet, with the marks of that quiet. Numbers start at 1, and must not
    /// repeat in a run.
    pub fn phase(&self, number: u32, rung: Rung, marks: &Marks) -> Remark {
        phases::announcement(number, rung, self.rules, marks)
    }

    /// Resets and seeds a network from [`spawn`](Self::spawn), then announces a phase at each
    /// quiet until none rules anything out.
    pub async fn solve(
        &self,
        network: &mut Network<ConferringGroup>,
        seeds: &Marks,
    ) -> Result<Outcome, Error> {
        let mut phases = self.phases();
        let mut outcome = network.solve(seeds).await?;
        while let Some(phase) = phases.after(&outcome) {
            network.announce(&phase)?;
            outcome = network.quiet().await?;
        }
        Ok(outcome)
    }

    /// Does what [`solve`](Self::solve) does, in a [`simulator`](Self::simulator).
    pub fn simulate(
        &self,
        simulator: &mut Simulator<ConferringGroup>,
        seeds: &Marks,
    ) -> Result<Outcome, Error> {
        let mut phases = self.phases();
        let mut outcome = simulator.solve(seeds)?;
        while let Some(phase) = phases.after(&outcome) {
            simulator.announce(&phase);
            outcome = simulator.quiet();
        }
        Ok(outcome)
    }
}
