//! The one interface that search needs from an engine: marks in, an outcome out.

use std::convert::Infallible;
use std::time::Instant;

use sudonet_confer::{Conference, ConferringGroup};
use sudonet_grid::{Cover, GroupId, Marks, Outcome, Rules, Stats};
use sudonet_network::{Error, Faults, Group, Network, Order, SendOnce, Simulator};

use crate::pool::Pool;
use crate::{Engine, Options};

/// Where in a search a run is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// On the problem's own seeds, with every rule.
    Root,
    /// After a guess, with singles at most. Another guess is cheaper than the harder rules.
    Branch,
}

/// An engine that is set up for one cover and one set of rules.
#[derive(Clone)]
pub(crate) struct Propagator {
    pub(crate) cover: Cover,
    pub(crate) engine: Engine,
    pub(crate) rules: Rules,
    /// The order of delivery, if the network runs in the simulator.
    simulate: Option<Order>,
    faults: Option<Faults>,
    /// Present if the `network` engine has rules beyond singles, or groups of the embedder's own.
    conference: Option<Conference>,
    pub(crate) has_own_groups: bool,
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
        make_group: impl FnMut(GroupId) -> Option<G>,
    ) -> Self {
        let conference = match &self.conference {
            Some(conference) => conference.clone(),
            None => Conference::new(&self.cover, self.rules),
        };
        let conference = conference.with_own_groups(make_group);
        Self {
            cover: conference.cover().clone(),
            conference: Some(conference),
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

    /// Whether messages may be duplicated. A group would count such a message twice, and that is
    /// the only fault that can make an actor believe something false.
    pub(crate) fn duplicates(&self) -> bool {
        self.faults
            .as_ref()
            .is_some_and(|faults| faults.duplicate > 0.0)
    }

    /// Runs the rules on some seeds until they have nothing more to say.
    ///
    /// `direct` and the simulator never yield, so no timer can cancel them. They watch `deadline`
    /// themselves, and stop there with the marks that they have.
    pub(crate) async fn run(
        &self,
        seeds: &Marks,
        depth: Depth,
        deadline: Option<Instant>,
    ) -> Result<(Outcome, Stats), Error> {
        let rules = match depth {
            Depth::Root => self.rules,
            Depth::Branch => self.rules.intersection(Rules::SINGLES),
        };
        match self.engine {
            Engine::Network => match self.simulate {
                Some(order) => self.run_simulator(seeds, depth, order, deadline),
                None => self.run_network(seeds, depth).await,
            },
            Engine::Rounds => sudonet_rounds::solve(rules, seeds).await,
            Engine::Direct => Ok(sudonet_direct::solve_until(
                &self.cover,
                rules,
                seeds,
                deadline,
            )),
            Engine::Lanes | Engine::Worlds => {
                unreachable!("lanes and worlds run the rules inside their own searches")
            }
        }
    }

    /// The conference whose groups a run needs, or `None` if plain send-once groups will do.
    fn conference_at(&self, depth: Depth) -> Option<&Conference> {
        // A branch runs only singles, but it must still obey the embedder's own groups.
        if depth == Depth::Root || self.has_own_groups {
            self.conference.as_ref()
        } else {
            None
        }
    }

    async fn run_network(&self, seeds: &Marks, depth: Depth) -> Result<(Outcome, Stats), Error> {
        let Some(conference) = self.conference_at(depth) else {
            let spawn = || Ok(self.inject_faults(Network::spawn(&self.cover)?));
            let solve = async |network: &mut Network<_>| network.solve(seeds).await;
            return self.send_once.lend(spawn, solve).await;
        };
        let spawn = || Ok(self.inject_faults(conference.spawn()?));
        let solve = async |network: &mut Network<_>| match depth {
            Depth::Root => conference.solve(network, seeds).await,
            Depth::Branch => network.solve(seeds).await,
        };
        self.conferring.lend(spawn, solve).await
    }

    fn inject_faults<G: Group>(&self, mut network: Network<G>) -> Network<G> {
        if let Some(faults) = &self.faults {
            network.inject(faults.clone());
        }
        network
    }

    fn run_simulator(
        &self,
        seeds: &Marks,
        depth: Depth,
        order: Order,
        deadline: Option<Instant>,
    ) -> Result<(Outcome, Stats), Error> {
        let Some(conference) = self.conference_at(depth) else {
            let mut simulator = self.prepare(Simulator::new(&self.cover, order), deadline);
            let outcome = simulator.solve(seeds)?;
            return Ok((outcome, simulator.stats()));
        };
        let mut simulator = self.prepare(conference.simulator(order), deadline);
        let outcome = match depth {
            Depth::Root => conference.simulate(&mut simulator, seeds)?,
            Depth::Branch => simulator.solve(seeds)?,
        };
        Ok((outcome, simulator.stats()))
    }

    fn prepare<G: Group>(
        &self,
        mut simulator: Simulator<G>,
        deadline: Option<Instant>,
    ) -> Simulator<G> {
        if let Some(faults) = &self.faults {
            simulator.inject(faults.clone());
        }
        simulator.by_mailbox().until(deadline)
    }

    /// Stops the networks of both pools, even if one of the first reports an error.
    pub(crate) async fn shutdown(&self) -> Result<(), Error> {
        let send_once = self.send_once.shutdown().await;
        let conferring = self.conferring.shutdown().await;
        send_once.and(conferring)
    }
}

/// The size of each actor's mailbox when the `network` engine runs these rules. The candidates come
/// first, and then the groups.
pub fn mailbox_bounds(cover: &Cover, rules: Rules) -> Vec<usize> {
    fn bounds<G: Group>(simulator: &Simulator<G>) -> Vec<usize> {
        simulator
            .actor_stats()
            .map(|(_, stats)| stats.mailbox_bound)
            .collect()
    }
    let order = Order::FirstInFirstOut;
    if rules == Rules::SINGLES {
        bounds(&Simulator::new(cover, order))
    } else {
        bounds(&Conference::new(cover, rules).simulator(order))
    }
}
