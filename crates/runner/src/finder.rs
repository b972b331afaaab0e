//! Sends each search to the engine that runs it, and keeps that engine's networks for the next.

use std::sync::Arc;
use std::time::Instant;

use sudonet_grid::search::{Budget, End, Finding};
use sudonet_grid::{Cover, Marks, Rules};
use sudonet_worlds::Worlds;

use crate::breadth::Breadth;
use crate::plan::Plan;
use crate::propagator::Propagator;
use crate::{Engine, Error, Options, Search, networks, search};

/// Searches on one cover. What it finds has not been checked yet.
pub(crate) struct Finder {
    /// The cover as it was given. In the propagator's copy, the embedder's own groups are marked.
    pub(crate) cover: Cover,
    pub(crate) options: Options,
    pub(crate) propagator: Arc<Propagator>,
    /// The network for search on worlds, once it has been needed.
    worlds: Option<Worlds>,
}

impl Finder {
    pub(crate) fn new(cover: &Cover, options: &Options, rules: Rules) -> Self {
        Self {
            cover: cover.clone(),
            options: options.clone(),
            propagator: Arc::new(Propagator::new(cover, options, rules)),
            worlds: None,
        }
    }

    /// A plan to search as the options say, within this budget.
    pub(crate) fn plan(&self, budget: Budget) -> Plan {
        Plan::new(&self.options, budget)
    }

    /// Runs the rules on some seeds, and then the search that the plan names.
    pub(crate) async fn find(
        &mut self,
        seeds: &Marks,
        plan: Plan,
    ) -> Result<Finding<Marks>, Error> {
        if self.options.engine == Engine::Worlds {
            Ok(self.search_worlds(&[seeds], &plan).await?.remove(0))
        } else if plan.search == Search::Worlds {
            self.run_rules_then_worlds(seeds, plan).await
        } else {
            Ok(search::run(&self.propagator, plan, seeds).await?)
        }
    }

    /// Runs the rules on the `network` engine and, if they stall, searches on worlds from there.
    async fn run_rules_then_worlds(
        &mut self,
        seeds: &Marks,
        mut plan: Plan,
    ) -> Result<Finding<Marks>, Error> {
        let started = Instant::now();
        let by_rules = search::run(&self.propagator, plan.without_search(), seeds).await?;
        let End::Stalled(marks) = &by_rules.end else {
            return Ok(by_rules);
        };
        // Worlds need a network of their own, so a large idle one has to make room.
        if networks::is_too_large_for_two(Engine::Network, &self.cover) {
            self.propagator.shutdown().await?;
        }

        plan.budget.time = plan.budget.time_left(started.elapsed());
        let mut finding = self.search_worlds(&[marks], &plan).await?.remove(0);
        add_work(&mut finding, &by_rules);
        Ok(finding)
    }

    /// Searches from all the seeds together, and gives a finding for each, in order.
    pub(crate) async fn search_worlds(
        &mut self,
        seeds: &[&Marks],
        plan: &Plan,
    ) -> Result<Vec<Finding<Marks>>, Error> {
        // The network is taken out, and put back only after a whole search. If the search is
        // cancelled, the network is dropped with it, which stops its tasks at once.
        let mut worlds = match self.worlds.take() {
            Some(kept) => kept,
            None => networks::spawn(&self.cover, self.options.simulate)?,
        };
        let breadth = Breadth {
            cover: &self.cover,
            plan,
            simulate: self.options.simulate,
        };
        let findings = breadth.run(&mut worlds, seeds).await?;
        self.worlds = Some(worlds);
        Ok(findings)
    }

    /// Stops the networks that were kept, and waits until their tasks are gone.
    pub(crate) async fn shutdown(self) -> Result<(), Error> {
        if let Some(worlds) = self.worlds {
            worlds.shutdown().await?;
        }
        Ok(self.propagator.shutdown().await?)
    }
}

/// Adds the guesses and the counts of an earlier search.
pub(crate) fn add_work(finding: &mut Finding<Marks>, earlier: &Finding<Marks>) {
    finding.guesses += earlier.guesses;
    if let Some(stats) = &mut finding.stats
        && let Some(more) = &earlier.stats
    {
        **stats += more;
    }
}
