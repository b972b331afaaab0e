//! The one interface that search needs from an engine: marks and rules in, an outcome out.

use std::convert::Infallible;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use sudonet_confer::{Conference, ConferringGroup};
use sudonet_grid::{Cover, GroupId, Marks, Outcome, Rules, Stats};
use sudonet_network::{ActorStats, Error, Faults, Group, Network, Order, SendOnce, Simulator};

use crate::{Engine, Options};

/// Whether marks are a puzzle's own, or a guess's, which gets at most singles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Root,
    Branch,
}

#[derive(Clone)]
pub(crate) struct Propagator {
    pub(crate) cover: Cover,
    pub(crate) engine: Engine,
    pub(crate) rules: Rules,
    simulate: Option<Order>,
    faults: Option<Faults>,
    /// Present if the `network` engine has rules beyond singles, or groups of the embedder's own.
    conference: Option<Conference>,
    has_own_groups: bool,
    send_once: Pool<SendOnce>,
    conferring: Pool<ConferringGroup>,
}

impl Propagator {
    pub(crate) fn new(cover: &Cover, options: &Options, rules: Rules) -> Self {
        let confers = options.engine == Engine::Network && rules != Rules::SINGLES;
        Self {
            cover: cover.clone(),
            engine: options.engine,
            rules,
            simulate: options.simulate.map(Order::LockStep),
            faults: None,
            conference: confers.then(|| Conference::new(cover, rules)),
            has_own_groups: false,
            send_once: Pool::new(),
            conferring: Pool::new(),
        }
    }

    pub(crate) fn with_own_groups<G: Group<Note = Infallible>>(
        &self,
        make: impl FnMut(GroupId) -> Option<G>,
    ) -> Self {
        let mixed = self
            .conference
            .clone()
            .unwrap_or_else(|| Conference::new(&self.cover, self.rules))
            .with_own_groups(make);
        Self {
            cover: mixed.cover().clone(),
            conference: Some(mixed),
            has_own_groups: true,
            ..self.clone()
        }
    }

    pub(crate) fn with_faults(&self, faults: Faults) -> Self {
        Self {
            faults: Some(faults),
            ..self.clone()
        }
    }

    /// Whether a group may count a message twice. No other fault can make an actor believe a falsehood.
    pub(crate) fn duplicates(&self) -> bool {
        self.faults
            .as_ref()
            .is_some_and(|faults| faults.duplicate > 0.0)
    }

    /// An engine that never yields to a timer stops at the deadline, with the marks that it has.
    pub(crate) async fn run(
        &self,
        seeds: &Marks,
        depth: Depth,
        deadline: Option<Instant>,
    ) -> Result<(Outcome, Stats), Error> {
        let (cover, is_root) = (&self.cover, depth == Depth::Root);
        let rules = if is_root {
            self.rules
        } else {
            self.rules.intersection(Rules::SINGLES)
        };
        let conference = self
            .conference
            .as_ref()
            .filter(|_| is_root || self.has_own_groups);
        debug_assert!(
            !matches!(self.engine, Engine::Lanes | Engine::Worlds),
            "they have their own ways in"
        );
        match (self.engine, conference, self.simulate) {
            (Engine::Direct | Engine::Lanes | Engine::Worlds, ..) => {
                Ok(sudonet_direct::solve_until(cover, rules, seeds, deadline))
            }
            (Engine::Rounds, ..) => sudonet_rounds::solve(rules, seeds).await,
            (Engine::Network, None, None) => {
                let spawn = || self.faulted(Network::spawn(cover));
                self.send_once
                    .lend(spawn, async |network| network.solve(seeds).await)
                    .await
            }
            (Engine::Network, Some(conference), None) => {
                let solve = async |network: &mut Network<_>| {
                    if is_root {
                        conference.solve(network, seeds).await
                    } else {
                        network.solve(seeds).await
                    }
                };
                self.conferring
                    .lend(|| self.faulted(conference.spawn()), solve)
                    .await
            }
            (Engine::Network, None, Some(order)) => {
                let mut simulator = self.prepared(Simulator::new(cover, order), deadline);
                Ok((simulator.solve(seeds)?, simulator.stats()))
            }
            (Engine::Network, Some(conference), Some(order)) => {
                let mut simulator = self.prepared(conference.simulator(order), deadline);
                let outcome = if is_root {
                    conference.simulate(&mut simulator, seeds)
                } else {
                    simulator.solve(seeds)
                };
                Ok((outcome?, simulator.stats()))
            }
        }
    }

    fn faulted<G: Group>(&self, spawned: Result<Network<G>, Error>) -> Result<Network<G>, Error> {
        let mut network = spawned?;
        self.faults
            .iter()
            .for_each(|faults| network.inject(faults.clone()));
        Ok(network)
    }

    fn prepared<G: Group>(
        &self,
        mut simulator: Simulator<G>,
        deadline: Option<Instant>,
    ) -> Simulator<G> {
        self.faults
            .iter()
            .for_each(|faults| simulator.inject(faults.clone()));
        simulator.by_mailbox().until(deadline)
    }

    pub(crate) async fn shutdown(&self) -> Result<(), Error> {
        let first = self.send_once.shutdown().await;
        first.and(self.conferring.shutdown().await)
    }
}

/// The size of each actor's mailbox on the network with these rules: candidates first, then groups.
#[doc(hidden)]
pub fn mailbox_bounds(cover: &Cover, rules: Rules) -> Vec<usize> {
    let bound = |(_, stats): (_, ActorStats)| stats.mailbox_bound;
    match Propagator::new(cover, &Options::default(), rules).conference {
        Some(conference) => conference
            .simulator(Order::FirstInFirstOut)
            .actor_stats()
            .map(bound)
            .collect(),
        None => Simulator::new(cover, Order::FirstInFirstOut)
            .actor_stats()
            .map(bound)
            .collect(),
    }
}

/// Warm networks that nobody is using. A clone has none.
struct Pool<G: Group>(Mutex<Vec<Network<G>>>);

impl<G: Group> Clone for Pool<G> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<G: Group> Pool<G> {
    fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Network<G>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A network whose run fails or is cancelled is dropped, which stops its tasks at once.
    async fn lend(
        &self,
        spawn: impl FnOnce() -> Result<Network<G>, Error>,
        run: impl AsyncFnOnce(&mut Network<G>) -> Result<Outcome, Error>,
    ) -> Result<(Outcome, Stats), Error> {
        let (started, warm) = (Instant::now(), self.idle().pop());
        let mut network = warm.map_or_else(spawn, Ok)?;
        let setup_time = started.elapsed();
        let outcome = run(&mut network).await?;
        let mut stats = network.stats();
        stats.setup_time = setup_time;
        // The run ends here, and with it its hold on the caller's spans.
        network.reset().await?;
        self.idle().push(network);
        Ok((outcome, stats))
    }

    async fn shutdown(&self) -> Result<(), Error> {
        let networks = std::mem::take(&mut *self.idle());
        for network in networks {
            network.shutdown().await?;
        }
        Ok(())
    }
}
