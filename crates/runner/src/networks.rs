//! The networks that one search on worlds runs on.

use sudonet_grid::Cover;
use sudonet_network::{Error, Order};
use sudonet_worlds::Worlds;

use crate::Engine;

/// A network that takes more memory than this never has a second one running beside it.
const MOST_BYTES_FOR_TWO: u64 = 100_000_000;

/// Whether this engine's network takes too much memory to have a second one beside it.
pub(crate) fn is_too_large_for_two(engine: Engine, cover: &Cover) -> bool {
    engine.bytes_for(cover) > MOST_BYTES_FOR_TWO
}

/// A network of worlds: in the simulator if there is a seed for that, and otherwise on tokio.
pub(crate) fn spawn(cover: &Cover, simulate: Option<u64>) -> Result<Worlds, Error> {
    match simulate {
        Some(seed) => Ok(Worlds::simulated(cover, Order::LockStep(seed))),
        None => Worlds::spawn(cover),
    }
}

/// The problem's own network and, once a search has proved long, one with more sums. Those make
/// each guess cost more, which pays only if they save many guesses.
pub(crate) struct Networks<'a> {
    own: &'a mut Worlds,
    simulate: Option<u64>,
    stronger: Stronger,
}

enum Stronger {
    NotNeededYet,
    /// The puzzle has no more sums.
    Lacking,
    Running(Box<Worlds>),
}

impl<'a> Networks<'a> {
    pub(crate) fn new(own: &'a mut Worlds, simulate: Option<u64>) -> Self {
        Self {
            own,
            simulate,
            stronger: Stronger::NotNeededYet,
        }
    }

    pub(crate) fn own(&mut self) -> &mut Worlds {
        self.own
    }

    /// The network with more sums if it is running, and otherwise the problem's own.
    pub(crate) fn strongest(&mut self) -> &mut Worlds {
        match &mut self.stronger {
            Stronger::Running(stronger) => stronger,
            Stronger::NotNeededYet | Stronger::Lacking => self.own,
        }
    }

    /// Spawns the network with more sums, if there is one and it is not running yet.
    pub(crate) fn strengthen(&mut self) -> Result<(), Error> {
        if !matches!(self.stronger, Stronger::NotNeededYet) {
            return Ok(());
        }
        self.stronger = match with_more_sums(self.own.cover()) {
            Some(cover) => Stronger::Running(Box::new(spawn(&cover, self.simulate)?)),
            None => Stronger::Lacking,
        };
        Ok(())
    }

    /// Stops the network with more sums, and waits until its tasks are gone.
    pub(crate) async fn shutdown(self) -> Result<(), Error> {
        match self.stronger {
            Stronger::Running(stronger) => stronger.shutdown().await,
            Stronger::NotNeededYet | Stronger::Lacking => Ok(()),
        }
    }
}

fn with_more_sums(cover: &Cover) -> Option<Cover> {
    let variant = cover.variant()?;
    // An embedder may have added to the variant's cover, and the new one would lack that.
    if variant.cover() != *cover || is_too_large_for_two(Engine::Worlds, cover) {
        return None;
    }
    variant.cover_for_long_search()
}
