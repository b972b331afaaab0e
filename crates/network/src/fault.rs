//! Things that go wrong on purpose.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudonet_grid::Cover;

use crate::{Address, Error, Message};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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

impl Fault {
    /// How many turns of its receiver a delayed message waits. A trace adds as many ticks.
    pub const DELAY_TURNS: u32 = 8;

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
        self.into()
    }
}

impl Faults {
    /// Fails unless each share is from 0 to 1. A message has one fate, so their sum must be too.
    /// A run with a plan that fails this cannot be seeded.
    pub fn check(&self) -> Result<(), Error> {
        let shares = [self.drop, self.duplicate, self.delay];
        // Shares such as 0.1, 0.2 and 0.7 can add up to slightly more than 1, through rounding.
        let is_sum_allowed = shares.iter().sum::<f64>() <= 1.0 + 1e-9;
        if is_sum_allowed && shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            Ok(())
        } else {
            Err(Error::BadFaults)
        }
    }

    /// What the plan does to a message, if `earlier` others have gone from its sender to its
    /// receiver.
    pub(crate) fn fate<N>(
        &self,
        cover: &Cover,
        message: &Message<N>,
        earlier: u32,
    ) -> Option<Fault> {
        if self.crashed.contains(&message.to()) {
            return Some(Fault::Crash);
        }
        // Each message gets a generator of its own, so that the order of delivery cannot matter.
        let key = [
            self.seed,
            message.from().position(cover) as u64,
            message.to().position(cover) as u64,
            earlier.into(),
        ];
        let mut seed = [0; 32];
        seed.copy_from_slice(key.map(u64::to_le_bytes).as_flattened());
        let mut roll: f64 = ChaCha8Rng::from_seed(seed).random();
        for (share, fault) in [
            (self.drop, Fault::Drop),
            (self.duplicate, Fault::Duplicate),
            (self.delay, Fault::Delay),
        ] {
            if roll < share {
                return Some(fault);
            }
            roll -= share;
        }
        None
    }
}
