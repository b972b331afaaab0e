//! The one interface that search needs from an engine: marks and rules in, an outcome out.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use sudonet_confer::{Conference, ConferringGroup};
use sudonet_grid::{Marks, Outcome, Rules, Shape, Stats};
use sudonet_network::{Error, Group, Network, Order, SendOnce, Simulator};

use crate::{Engine, Options};

/// Whether marks are a puzzle's own, or a guess's, which gets at most singles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Root,
    Branch,
}

pub(crate) struct Propagator {
    shape: Shape,
    engine: Engine,
    rules: Rules,
    simulate: Option<Order>,
    /// Present if the `network` engine has rules beyond singles.
    conference: Option<Conference>,
    send_once: Pool<SendOnce>,
    conferring: Pool<ConferringGroup>,
}

impl Propagator {
    pub(crate) fn new(shape: Shape, options: &Options, rules: Rules) -> Self {
        let confers = options.engine == Engine::Network && rules != Rules::SINGLES;
        let conference = confers.then(|| Conference::new(shape.cover(), rules).expect("no sudoku group is that large"));
        let (engine, simulate) = (options.engine, options.simulate.map(Order::LockStep));
        Self { shape, engine, rules, simulate, conference, send_once: Pool::new(), conferring: Pool::new() }
    }

    /// An engine that never yields to a timer stops at the deadline, with the marks that it has.
    pub(crate) async fn run(
        &self,
        seeds: &Marks,
        depth: Depth,
        deadline: Option<Instant>,
    ) -> Result<(Outcome, Stats), Error> {
        let cover = self.shape.cover();
        let rules = if depth == Depth::Root { self.rules } else { self.rules.intersection(Rules::SINGLES) };
        let conference = self.conference.as_ref().filter(|_| depth == Depth::Root);
        match (self.engine, conference, self.simulate) {
            (Engine::Direct | Engine::Lanes, ..) => Ok(sudonet_direct::solve_until(cover, rules, seeds, deadline)),
            (Engine::Rounds, ..) => sudonet_rounds::solve(rules, seeds).await,
            (Engine::Network, None, None) => {
                self.send_once.lend(|| Network::spawn(cover), async |network| network.solve(seeds).await).await
            }
            (Engine::Network, Some(conference), None) => {
                self.conferring
                    .lend(|| conference.spawn(), async |network| conference.solve(network, seeds).await)
                    .await
            }
            (Engine::Network, None, Some(order)) => {
                let mut simulator = Simulator::new(cover, order).by_mailbox().until(deadline);
                Ok((simulator.solve(seeds)?, simulator.stats()))
            }
            (Engine::Network, Some(conference), Some(order)) => {
                let mut simulator = conference.simulator(order).by_mailbox().until(deadline);
                Ok((conference.simulate(&mut simulator, seeds)?, simulator.stats()))
            }
        }
    }

    pub(crate) async fn shutdown(&self) -> Result<(), Error> {
        let first = self.send_once.shutdown().await;
        first.and(self.conferring.shutdown().await)
    }
}

/// Warm networks that nobody is using.
struct Pool<G: Group>(Mutex<Vec<Network<G>>>);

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
