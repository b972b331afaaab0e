//! Groups that confer: every rule from locked candidates to forcing nets, by messages alone.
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
//! let conference = Conference::new(puzzle.shape().cover(), Rules::ALL)?;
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
//! | locked candidates, subsets and fish | `subsets.rs` |
//! | chains and nets | `wave.rs` |
//! | cheap rules first | `phases.rs` |

mod group;
mod members;
mod phases;
mod remark;
mod subsets;
mod wave;

use sudonet_grid::{Cover, Marks, Outcome, Rules};
use sudonet_network::{Error, Network, Order, Simulator};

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

/// The named group has more candidates than a conferring group can keep track of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("group {0} has more than 64 candidates")]
pub struct GroupTooLarge(String);

impl Conference {
    /// Prepares the groups of a cover, none of which may have more than 64 candidates.
    pub fn new(cover: &Cover, rules: Rules) -> Result<Self, GroupTooLarge> {
        if let Some(group) = cover.groups().find(|&group| cover.members(group).len() > 64) {
            return Err(GroupTooLarge(cover.group_name(group).to_owned()));
        }
        Ok(Self { cover: cover.clone(), rules, groups: ConferringGroup::all(cover, rules) })
    }

    /// Spawns the actors in the current tokio runtime. Give them to [`solve`](Self::solve): their
    /// own `solve` announces no phase, and so stops after singles.
    pub fn spawn(&self) -> Result<Network<ConferringGroup>, Error> {
        Network::with_groups(&self.cover, |group| self.groups[group.index()].clone())
    }

    /// The same actors, in the simulator, for [`simulate`](Self::simulate).
    pub fn simulator(&self, order: Order) -> Simulator<ConferringGroup> {
        Simulator::with_groups(&self.cover, order, |group| self.groups[group.index()].clone())
    }

    /// The phases of one run, for announcing them by hand.
    pub fn phases(&self) -> Phases {
        Phases::new(self.rules)
    }

    /// Resets and seeds a network from [`spawn`](Self::spawn), then announces a phase at each
    /// quiet until none rules anything out.
    pub async fn solve(&self, network: &mut Network<ConferringGroup>, seeds: &Marks) -> Result<Outcome, Error> {
        let (mut outcome, mut phases) = (network.solve(seeds).await?, self.phases());
        while let Some(phase) = phases.after(&outcome) {
            network.announce(&phase)?;
            outcome = network.quiet().await?;
        }
        Ok(outcome)
    }

    /// Does what [`solve`](Self::solve) does, in a [`simulator`](Self::simulator).
    pub fn simulate(&self, simulator: &mut Simulator<ConferringGroup>, seeds: &Marks) -> Result<Outcome, Error> {
        let (mut outcome, mut phases) = (simulator.solve(seeds)?, self.phases());
        while let Some(phase) = phases.after(&outcome) {
            simulator.announce(&phase);
            outcome = simulator.quiet();
        }
        Ok(outcome)
    }
}
