//! The runner's part: seeds a run of worlds, and collects the beliefs once the network is quiet.

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use sudonet_grid::block::or;
use sudonet_grid::{Contradiction, Cover, Marks, Outcome, Stats};
use sudonet_network::{ActorStats, Address, Error, Network, Order, Simulator};

use crate::actor::{Actor, Beliefs};
use crate::group::Group;
use crate::news::{BLOCK_WORLDS, NO_WORLD, News, Values};
use crate::quiet::Quiet;
use crate::transpose::by_candidate;
use crate::world::{Seed, World};

/// The most worlds in one run. More would take more memory, and hardly lower the cost of each.
const MOST_WORLDS: usize = 8192;
/// The most that the cover's links, times the worlds of a run, may come to. This bounds a run's
/// memory and time on a large cover.
const MOST_BITS: usize = 1 << 26;

/// One task per candidate and per group, which runs singles on many seeds at once.
///
/// Every `async` method is cancel safe. Dropping it aborts its tasks.
pub struct Worlds {
    cover: Cover,
    driver: Driver,
    /// Those of the candidates, and then those of the constraints.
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
        let beliefs = beliefs(cover);
        let capacity = capacity(cover);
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

    /// The same actors in the simulator, which delivers mail in a chosen order and needs no
    /// runtime.
    pub fn simulated(cover: &Cover, order: Order) -> Self {
        let beliefs = beliefs(cover);
        let capacity = capacity(cover);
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

    /// The cover that it is wired for.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The most worlds in one run: 8,192, or fewer for a large cover.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The outcome of singles on each of the seeds, in as few runs as will hold them.
    pub async fn solve(&mut self, seeds: &[Marks]) -> Result<Vec<Outcome>, Error> {
        let candidates = self.cover.candidates().len();
        if seeds
            .iter()
            .any(|marks| marks.beliefs().len() != candidates)
        {
            return Err(Error::WrongCover);
        }
        let mut outcomes = Vec::with_capacity(seeds.len());
        for batch in seeds.chunks(self.capacity) {
            let worlds: Vec<World> = batch.iter().map(World::new).collect();
            let packed: Vec<Seed<'_>> = worlds.iter().map(Seed::from).collect();
            let quiet = self.run(&packed).await?;
            for (position, given) in batch.iter().enumerate() {
                let beliefs = quiet.world(position).marks(&self.cover);
                let outcome = Outcome::judge(&self.cover, given, beliefs, Contradiction::in_group);
                outcomes.push(outcome);
            }
        }
        Ok(outcomes)
    }

    /// One run, with a world for each seed.
    ///
    /// # Panics
    /// If there is no seed, or there are more than the [`capacity`](Self::capacity).
    pub async fn run(&mut self, seeds: &[Seed<'_>]) -> Result<Quiet, Error> {
        self.run_for(seeds, u32::MAX).await
    }

    /// A run in which news is passed on by at most `hops` candidates, one after another.
    ///
    /// Most worlds are soon at rest, but a few go on for many more hops, and each hop costs all the
    /// worlds their messages. This leaves those few [unfinished](Quiet::is_unfinished). What they
    /// believe is right, and another run on those marks goes on from there.
    ///
    /// # Panics
    /// As [`run`](Self::run) does.
    pub async fn run_for(&mut self, seeds: &[Seed<'_>], hops: u32) -> Result<Quiet, Error> {
        assert!(
            (1..=self.capacity).contains(&seeds.len()),
            "a run takes from 1 to {} worlds",
            self.capacity
        );
        let candidates = self.cover.candidates().len();
        if !seeds.iter().all(|seed| seed.fits(candidates)) {
            return Err(Error::WrongCover);
        }
        self.driver.reset().await?;

        // Mark padding bits false, so they never look undecided.
        let padded = seeds.len().next_multiple_of(BLOCK_WORLDS);
        let first_beliefs = false_in(seeds.len()..padded, padded);
        for beliefs in &self.beliefs {
            let mut believed = beliefs.lock();
            believed.values.clone_from(&first_beliefs);
            believed.untold.clear();
            believed.untold.resize(first_beliefs.len(), NO_WORLD);
        }

        let level = Level::new();
        let given = dispatch!(level, _ => by_candidate(seeds, candidates));
        let start = false_in(0..seeds.len(), padded);
        let notes = self.first_notes(&given, start, hops);
        let stats = self.driver.run(notes).await?;

        let mut beliefs = Vec::with_capacity(self.beliefs.len() * first_beliefs.len());
        let mut unfinished = vec![NO_WORLD; first_beliefs.len()];
        for own in &self.beliefs {
            let believed = own.lock();
            beliefs.extend_from_slice(&believed.values);
            for (unfinished, &untold) in unfinished.iter_mut().zip(&believed.untold) {
                *unfinished = or(*unfinished, untold);
            }
        }
        let cover = &self.cover;
        Ok(dispatch!(level, _ => Quiet::judge(
            cover, &given, &beliefs, unfinished, seeds.len(), stats
        )))
    }

    /// Each actor's counts in the latest run.
    pub fn actor_stats(&self) -> Vec<(Address, ActorStats)> {
        match &self.driver {
            Driver::Tokio(network) => network.actor_stats().collect(),
            Driver::Simulated(simulator) => simulator.actor_stats().collect(),
        }
    }

    /// Stops every task and waits until it is gone.
    pub async fn shutdown(self) -> Result<(), Error> {
        match self.driver {
            Driver::Tokio(network) => network.shutdown().await,
            Driver::Simulated(_) => Ok(()),
        }
    }

    /// One message to each candidate that is given anything, and the start to each constraint and
    /// each group of one.
    fn first_notes(&self, given: &[Values], start: Vec<Values>, hops: u32) -> Vec<(Address, News)> {
        let blocks = start.len();
        let mut notes = Vec::new();
        for (candidate, values) in self.cover.candidates().zip(given.chunks(blocks)) {
            if values.iter().any(|block| *block != Values::default()) {
                notes.push((
                    Address::Candidate(candidate),
                    News::new(values.into(), hops),
                ));
            }
        }
        let start = News::new(start.into(), hops);
        for group in self.cover.groups() {
            let is_constraint = self.cover.diagram(group).is_some();
            if is_constraint || Group::new(&self.cover, group).speaks_first() {
                notes.push((Address::Group(group), start.clone()));
            }
        }
        notes
    }
}

impl Driver {
    async fn reset(&mut self) -> Result<(), Error> {
        match self {
            Self::Tokio(network) => network.reset().await?,
            Self::Simulated(simulator) => simulator.reset(),
        }
        Ok(())
    }

    /// Sends the first notes, and waits for quiet. The driver does not see the beliefs of these
    /// actors, so its outcome is of no use.
    async fn run(&mut self, notes: Vec<(Address, News)>) -> Result<Stats, Error> {
        match self {
            Self::Tokio(network) => {
                network.seed_with_notes(notes)?;
                network.quiet().await?;
                Ok(network.stats())
            }
            Self::Simulated(simulator) => {
                simulator.seed_with_notes(notes);
                simulator.quiet();
                Ok(simulator.stats())
            }
        }
    }
}

/// Values for `padded` worlds, which are false in a range of them and undecided in the rest.
fn false_in(worlds: Range<usize>, padded: usize) -> Vec<Values> {
    let mut values = vec![Values::default(); padded / BLOCK_WORLDS];
    for world in worlds {
        values[world / BLOCK_WORLDS].falses[world / 64 % 4] |= 1 << (world % 64);
    }
    values
}

fn beliefs(cover: &Cover) -> Vec<Beliefs> {
    let believers = cover.candidates().len() + cover.constraints().len();
    (0..believers).map(|_| Beliefs::default()).collect()
}

fn capacity(cover: &Cover) -> usize {
    let worlds = MOST_BITS / cover.links().max(1);
    let in_whole_blocks = worlds / BLOCK_WORLDS * BLOCK_WORLDS;
    in_whole_blocks.clamp(BLOCK_WORLDS, MOST_WORLDS)
}

impl fmt::Debug for Worlds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worlds")
            .field("cover", &self.cover)
            .finish_non_exhaustive()
    }
}
