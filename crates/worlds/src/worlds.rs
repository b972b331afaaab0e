//! The runner's part: seeds a run of worlds, and collects at the barrier.

use std::fmt;

use fearless_simd::{Level, dispatch};
use sudonet_grid::{CandidateId, Contradiction, Cover, Marks, Outcome, Stats};
use sudonet_network::{ActorStats, Address, Error, Network, Order, Simulator};

use crate::actor::{Actor, Beliefs};
use crate::group::Group;
use crate::news::{BLOCK_WORLDS, News, Values};
use crate::quiet::Quiet;
use crate::world::{World, by_candidate};

/// More worlds than this would take more memory, and share a message's cost little better.
const MOST_WORLDS: usize = 8192;
/// A run has no more links times worlds than this, which bounds its memory and its time.
const MOST_BITS: usize = 1 << 26;

/// One task per candidate and per group, which runs singles on many seeds at once.
///
/// Every `async` method is cancel safe. Dropping it aborts its tasks.
pub struct Worlds {
    cover: Cover,
    driver: Driver,
    beliefs: Vec<Beliefs>,
    capacity: usize,
}

enum Driver {
    Tokio(Box<Network<Actor>>),
    Simulated(Box<Simulator<Actor>>),
}

impl Worlds {
    /// Spawns the actors of a cover in the current tokio runtime.
    pub fn spawn(cover: &Cover) -> Result<Self, Error> {
        let (beliefs, capacity) = (beliefs(cover), capacity(cover));
        let network = Network::with_actors(cover, |address| {
            Actor::new(cover, address, &beliefs, capacity)
        })?;
        Ok(Self {
            cover: cover.clone(),
            driver: Driver::Tokio(Box::new(network)),
            beliefs,
            capacity,
        })
    }

    /// The same actors in the simulator, which delivers one message at a time and needs no runtime.
    #[doc(hidden)]
    pub fn simulated(cover: &Cover, order: Order) -> Self {
        let (beliefs, capacity) = (beliefs(cover), capacity(cover));
        let simulator = Simulator::with_actors(cover, order, |address| {
            Actor::new(cover, address, &beliefs, capacity)
        });
        let simulator = if let Order::LockStep(_) = order {
            simulator.by_mailbox()
        } else {
            simulator
        };
        Self {
            cover: cover.clone(),
            driver: Driver::Simulated(Box::new(simulator)),
            beliefs,
            capacity,
        }
    }

    /// The most worlds in one run: 8,192, or fewer for a large cover.
    #[doc(hidden)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The outcome of singles on each of the seeds, in as few runs as will hold them.
    pub async fn solve(&mut self, seeds: &[Marks]) -> Result<Vec<Outcome>, Error> {
        if seeds
            .iter()
            .any(|seeds| seeds.beliefs().len() != self.cover.candidates().len())
        {
            return Err(Error::WrongCover);
        }
        let mut outcomes = Vec::with_capacity(seeds.len());
        for seeds in seeds.chunks(self.capacity()) {
            let worlds: Vec<World> = seeds.iter().map(World::new).collect();
            let quiet = self
                .run(&worlds.iter().map(|world| (world, None)).collect::<Vec<_>>())
                .await?;
            outcomes.extend(seeds.iter().enumerate().map(|(position, seeds)| {
                Outcome::judge(
                    &self.cover,
                    seeds,
                    quiet.world(position).marks(&self.cover),
                    Contradiction::in_group,
                )
            }));
        }
        Ok(outcomes)
    }

    /// One run, of one world or more and no more than the capacity. Each may have a guess on top of its marks.
    #[doc(hidden)]
    pub async fn run(
        &mut self,
        seeds: &[(&World, Option<(CandidateId, bool)>)],
    ) -> Result<Quiet, Error> {
        match &mut self.driver {
            Driver::Tokio(network) => network.reset().await?,
            Driver::Simulated(simulator) => simulator.reset(),
        }
        let (level, candidates, blocks) = (
            Level::new(),
            self.beliefs.len(),
            seeds.len().div_ceil(BLOCK_WORLDS),
        );
        let (mut everywhere, mut unused) = (
            vec![Values::default(); blocks],
            vec![Values::default(); blocks],
        );
        for world in 0..blocks * BLOCK_WORLDS {
            let values = if world < seeds.len() {
                &mut everywhere
            } else {
                &mut unused
            };
            values[world / BLOCK_WORLDS].falses[world / 64 % 4] |= 1 << (world % 64);
        }
        // The bits that are no world start decided, so that a candidate can tell when it has no open one left.
        self.beliefs
            .iter()
            .for_each(|beliefs| beliefs.lock().clone_from(&unused));
        let given = dispatch!(level, _ => by_candidate(seeds, candidates));
        let notes = self.first_notes(&given, &everywhere);
        let stats: Stats = match &mut self.driver {
            Driver::Tokio(network) => {
                network.seed_with_notes(notes)?;
                network.quiet().await.map(|_| network.stats())?
            }
            Driver::Simulated(simulator) => {
                simulator.seed_with_notes(notes);
                simulator.quiet();
                simulator.stats()
            }
        };
        let mut beliefs = Vec::with_capacity(given.len());
        self.beliefs
            .iter()
            .for_each(|own| beliefs.extend_from_slice(&own.lock()));
        Ok(dispatch!(level, _ => Quiet::judge(&self.cover, &given, &beliefs, seeds.len(), stats)))
    }

    /// Each actor's counts in the latest run.
    #[doc(hidden)]
    pub fn actor_stats(&self) -> Vec<(Address, ActorStats)> {
        match &self.driver {
            Driver::Tokio(network) => network.actor_stats().collect(),
            Driver::Simulated(simulator) => simulator.actor_stats().collect(),
        }
    }

    /// Stops every task and waits until it is gone.
    #[doc(hidden)]
    pub async fn shutdown(self) -> Result<(), Error> {
        match self.driver {
            Driver::Tokio(network) => network.shutdown().await,
            Driver::Simulated(_) => Ok(()),
        }
    }

    /// One message to each candidate that is given anything, and a start to each group of one.
    fn first_notes(&self, given: &[Values], everywhere: &[Values]) -> Vec<(Address, News)> {
        let seeded = self.cover.candidates().zip(given.chunks(everywhere.len()));
        let seeded =
            seeded.filter(|(_, values)| values.iter().any(|values| *values != Values::default()));
        let (start, eager) = (News::new(everywhere.into()), self.cover.groups());
        let eager = eager.filter(|&group| Group::new(&self.cover, group).speaks_first());
        let clues = seeded
            .map(|(candidate, values)| (Address::Candidate(candidate), News::new(values.into())));
        clues
            .chain(eager.map(|group| (Address::Group(group), start.clone())))
            .collect()
    }
}

fn beliefs(cover: &Cover) -> Vec<Beliefs> {
    cover.candidates().map(|_| Beliefs::default()).collect()
}

fn capacity(cover: &Cover) -> usize {
    (MOST_BITS / cover.links().max(1) / BLOCK_WORLDS * BLOCK_WORLDS)
        .clamp(BLOCK_WORLDS, MOST_WORLDS)
}

impl fmt::Debug for Worlds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worlds")
            .field("cover", &self.cover)
            .finish_non_exhaustive()
    }
}
