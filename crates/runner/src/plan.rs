//! What one search is asked to do.

use sudonet_grid::Marks;
use sudonet_grid::search::Budget;
use tokio::sync::mpsc;

use crate::{Branch, Options, Search};

/// How to search, when to stop, and where the solutions go.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) search: Search,
    pub(crate) branch: Branch,
    pub(crate) budget: Budget,
    /// Gets every solution as it is found, if they are being listed.
    pub(crate) listing: Option<mpsc::Sender<Marks>>,
}

impl Plan {
    pub(crate) fn new(options: &Options, budget: Budget) -> Self {
        Self {
            search: options.search,
            branch: options.branch,
            budget,
            listing: None,
        }
    }

    /// The same plan, which stops where the rules stall.
    pub(crate) fn without_search(&self) -> Self {
        Self {
            search: Search::None,
            ..self.clone()
        }
    }

    /// Hands a solution to whoever is listing them, if anybody is. It waits while they are behind.
    pub(crate) async fn list(&self, solution: impl FnOnce() -> Marks) {
        if let Some(listing) = &self.listing {
            // This fails only if the listing has stopped, and then the search is being dropped too.
            _ = listing.send(solution()).await;
        }
    }
}
