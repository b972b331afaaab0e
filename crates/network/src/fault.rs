//! Things that go wrong on purpose.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Address, Error};

/// A seeded plan of faults, for [`Network::inject`](crate::Network::inject) or
/// [`Simulator::inject`](crate::Simulator::inject). Start from `Faults::default()`, which has none.
///
/// A message's fate depends only on the seed, its sender, its receiver, and how many went between
/// those two before it. So both drivers fault the same links, whatever the schedule.
///
/// ```
/// use sudonet_network::grid::{Outcome, Puzzle};
/// use sudonet_network::{Address, Faults, Order, Simulator};
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let mut faults = Faults::default();
/// faults.crashed.push(Address::Candidate(puzzle.shape().candidate(2, 3)));
/// let mut simulator = Simulator::new(&puzzle.cover(), Order::FirstInFirstOut);
/// simulator.inject(faults);
/// assert!(matches!(simulator.solve(&puzzle.seeds())?, Outcome::Stalled(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Faults {
    /// Which messages are hit.
    pub seed: u64,
    /// The share of messages that are lost, from 0 to 1: 0.05 is 5%.
    pub drop: f64,
    /// The share that are delivered twice.
    pub duplicate: f64,
    /// The share that go to the back of their mailbox eight times before they are handled.
    pub delay: f64,
    /// The actors that discard all their mail, and so never send.
    pub crashed: Vec<Address>,
}

/// What happened to one delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Its receiver never saw it.
    Drop,
    /// It is a copy of a message that had arrived already.
    Duplicate,
    /// It was held back.
    Delay,
    /// Its receiver has crashed.
    Crash,
    /// No actor of the run sent it: it was made by hand, or comes from another run.
    Forge,
    /// Its receiver had forgotten earlier mail, because it was restarted or put back to a snapshot.
    Restart,
}

/// How many turns of its receiver a delayed message waits.
pub(crate) const DELAY: u32 = 8;

impl Fault {
    /// Every fault.
    pub const ALL: [Self; 6] = [
        Self::Drop,
        Self::Duplicate,
        Self::Delay,
        Self::Crash,
        Self::Forge,
        Self::Restart,
    ];

    /// Its name in traces: `drop`, `duplicate`, `delay`, `crash`, `forge` or `restart`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Drop => "drop",
            Self::Duplicate => "duplicate",
            Self::Delay => "delay",
            Self::Crash => "crash",
            Self::Forge => "forge",
            Self::Restart => "restart",
        }
    }
}

impl Faults {
    /// Fails unless each share is from 0 to 1. A message has one fate, so their sum must be too.
    /// A run with a plan that fails this cannot be seeded.
    pub fn check(&self) -> Result<(), Error> {
        let shares = [self.drop, self.duplicate, self.delay];
        // Shares such as 0.1, 0.2 and 0.7 add up to a hair over 1.
        let is_sum_allowed = shares.iter().sum::<f64>() <= 1.0 + 1e-9;
        if is_sum_allowed && shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            Ok(())
        } else {
            Err(Error::BadFaults)
        }
    }

    /// The fate of a link's message, after `earlier` others. The link is its ends' positions.
    pub(crate) fn fate(&self, to: Address, link: [usize; 2], earlier: u32) -> Option<Fault> {
        if self.crashed.contains(&to) {
            return Some(Fault::Crash);
        }
        let key = [self.seed, link[0] as u64, link[1] as u64, earlier.into()].map(u64::to_le_bytes);
        let mut roll: f64 = ChaCha8Rng::from_seed(key.as_flattened().try_into().ok()?).random();
        let shares = [
            (self.drop, Fault::Drop),
            (self.duplicate, Fault::Duplicate),
            (self.delay, Fault::Delay),
        ];
        shares.into_iter().find_map(|(share, fault)| {
            roll -= share;
            (roll < 0.0).then_some(fault)
        })
    }
}
