//! Groups that confer: every rule from locked candidates to nested nets, by messages alone.
//!
//! This is one more kind of group for `sudonet-network`, whose drivers, quiet detection and trace
//! it uses unchanged. Every deduction is made in a group's handler, from what reached its mailbox.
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
//! assert!(matches!(conference.solve(&mut network, &puzzle.seeds()).await?, Outcome::Solved(_)));
//! # Ok(())
//! # }
//! ```
//!
//! | What | Source |
//! |---|---|
//! | the group, and what it says | `group.rs`, `remark.rs` |
//! | singles, and send-once for each link | `members.rs` |
//! | locked candidates | `locked.rs` |
//! | subsets and fish | `subsets.rs` |
//! | chains and nets | `wave.rs` |
//! | nested nets | `nested.rs`, `squares.rs` |
//! | cheap rules first | `phases.rs` |
//! | an embedder's groups among these | `own.rs` |

mod group;
mod locked;
mod members;
mod nested;
mod own;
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
pub use phases::{Phase, Phases};
pub use remark::Remark;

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
    /// They hear their candidates and tell them values, as in any network. No rule reasons from them,
    /// as only they know what they mean.
    #[doc(hidden)]
    #[must_use]
    pub fn with_own_groups<G: Group<Note = Infallible>>(
        self,
        make_group: impl FnMut(GroupId) -> Option<G>,
    ) -> Self {
        let made: Vec<Option<G>> = self.cover.groups().map(make_group).collect();
        let cover = self
            .cover
            .with_own_groups(|group| made[group.index()].is_some());
        let mut groups = ConferringGroup::all(&cover, self.rules);
        for ((group, earlier), made) in groups.iter_mut().zip(self.groups).zip(made) {
            group.own = made
                .map(|made| {
                    Box::new(Own {
                        group: Box::new(made),
                        declared: self.cover.clone(),
                    })
                })
                .or(earlier.own);
        }
        Self {
            cover,
            groups,
            rules: self.rules,
        }
    }

    /// The cover, with the embedder's own groups marked.
    #[doc(hidden)]
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// About how many bytes a wave of chains or nets takes on a cover: two sets for each link, twice,
    /// and a note for each crossing.
    #[doc(hidden)]
    pub fn wave_bytes(cover: &Cover) -> u64 {
        cover.links() as u64 * 4 * cover.candidates().len().div_ceil(8) as u64
            + cover.crossings() * 128
    }

    /// The same for nested nets, whose sets are squares over the candidates that the clues leave open.
    #[doc(hidden)]
    pub fn nested_wave_bytes(problem: &Problem) -> u64 {
        let marks = problem.marks_after_clues();
        let links: usize = marks
            .with(None)
            .map(|candidate| problem.cover().groups_of(candidate).len())
            .sum();
        (links as u64).saturating_mul(4 * squares::bytes(marks.with(None).count()))
    }

    /// Spawns the actors in the current tokio runtime. Give them to [`solve`](Self::solve): their
    /// own `solve` announces no phase, and so stops after singles.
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
        let needs_no_family = Rules::SINGLES
            .with(Rule::Locked)
            .with(Rule::Chains)
            .with(Rule::Nets)
            .with(Rule::NestedNets);
        Phases::new(if self.cover.families().is_empty() {
            self.rules.intersection(needs_no_family)
        } else {
            self.rules
        })
    }

    /// The announcement of any one phase, at a quiet with these marks. Numbers must not repeat in a run.
    #[doc(hidden)]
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
        let (mut outcome, mut phases) = (network.solve(seeds).await?, self.phases());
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
        let (mut outcome, mut phases) = (simulator.solve(seeds)?, self.phases());
        while let Some(phase) = phases.after(&outcome) {
            simulator.announce(&phase);
            outcome = simulator.quiet();
        }
        Ok(outcome)
    }
}
