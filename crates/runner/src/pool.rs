//! Networks that are kept running between solves, since spawning one costs more than most runs.

use std::time::Instant;

use parking_lot::Mutex;
use sudonet_grid::{Outcome, Stats};
use sudonet_network::{Error, Group, Network};

/// The networks that nobody is using at the moment.
pub(crate) struct Pool<G: Group> {
    idle: Mutex<Vec<Network<G>>>,
}

impl<G: Group> Pool<G> {
    pub(crate) fn new() -> Self {
        Self {
            idle: Mutex::new(Vec::new()),
        }
    }

    /// Calls `run` with an idle network, or with a new one from `spawn` if none is idle.
    ///
    /// The network goes back in the pool only after a whole run. If the run fails or is cancelled,
    /// the network is dropped, which stops its tasks at once.
    pub(crate) async fn lend(
        &self,
        spawn: impl FnOnce() -> Result<Network<G>, Error>,
        run: impl AsyncFnOnce(&mut Network<G>) -> Result<Outcome, Error>,
    ) -> Result<(Outcome, Stats), Error> {
        let started = Instant::now();
        let idle = self.idle.lock().pop();
        let mut network = match idle {
            Some(network) => network,
            None => spawn()?,
        };
        let setup_time = started.elapsed();

        let outcome = run(&mut network).await?;
        let mut stats = network.stats();
        stats.setup_time = setup_time;

        // Reset now and not before the next run, so that the caller's `tracing` spans can close.
        network.reset().await?;
        self.idle.lock().push(network);
        Ok((outcome, stats))
    }

    /// Stops the idle networks, and waits until their tasks are gone.
    pub(crate) async fn shutdown(&self) -> Result<(), Error> {
        let networks = std::mem::take(&mut *self.idle.lock());
        for network in networks {
            network.shutdown().await?;
        }
        Ok(())
    }
}

impl<G: Group> Clone for Pool<G> {
    /// An empty pool. Networks cannot be shared, and a propagator is cloned only to change its
    /// groups or its faults, which calls for new networks anyway.
    fn clone(&self) -> Self {
        Self::new()
    }
}
