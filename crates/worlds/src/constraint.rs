//! In each world, a constraint rules out the candidates that no path can take, once each.
//!
//! One sweep of its diagram serves a whole block of worlds.

use std::sync::Arc;

use sudonet_grid::Diagram;
use sudonet_grid::block::{Block, and, is_empty, or, without};
use sudonet_grid::diagram::Sweep;

use crate::news::{EVERY_WORLD, NO_WORLD, News, Values};

#[derive(Clone, Debug, Default)]
pub(crate) struct Constraint {
    /// By block, then candidate: the worlds in which it has neither reported `false` nor been told.
    live: Vec<Block>,
    /// For each block, the worlds of the run in which it still has a path. Empty until the start.
    unbroken: Vec<Block>,
    /// For each block, the worlds in which something has happened since the last sweep.
    changed: Vec<Block>,
    sweep: Sweep<Block>,
}

/// For each candidate, the worlds in which it is to be told `false`, if there are any.
pub(crate) type Verdicts = Vec<Option<Arc<[Values]>>>;

impl Constraint {
    /// Takes in the runner's start, which is `false` in every world of the run.
    pub(crate) fn start(&mut self, diagram: &Diagram, start: &News) {
        self.make_room(diagram, start.values.len());
        self.unbroken = start.values.iter().map(|values| values.falses).collect();
        self.changed.fill(EVERY_WORLD);
    }

    /// Takes in the report of the candidate at one position.
    #[inline(always)]
    pub(crate) fn hear(&mut self, diagram: &Diagram, member: usize, report: &News) {
        self.make_room(diagram, report.values.len());
        for (block, reported) in report.values.iter().enumerate() {
            let live = &mut self.live[block * diagram.members() + member];
            self.changed[block] = or(self.changed[block], and(*live, reported.falses));
            *live = without(*live, reported.falses);
        }
    }

    /// Sets up the state when the first mail shows how many blocks the run has.
    #[inline(always)]
    fn make_room(&mut self, diagram: &Diagram, blocks: usize) {
        if self.changed.is_empty() {
            self.live = vec![EVERY_WORLD; blocks * diagram.members()];
            self.changed = vec![NO_WORLD; blocks];
        }
    }

    /// Sweeps the worlds that have changed, and returns what to tell each candidate.
    ///
    /// Where no path is left, it says nothing more, and marks the world `false` in `own_beliefs`
    /// for the runner to find at quiet.
    #[inline(always)]
    pub(crate) fn deduce(&mut self, diagram: &Diagram, own_beliefs: &mut [Values]) -> Verdicts {
        let members = diagram.members();
        let blocks = self.unbroken.len();
        let mut verdicts = Verdicts::new();
        for (block, unbroken) in self.unbroken.iter_mut().enumerate() {
            let worlds = and(std::mem::take(&mut self.changed[block]), *unbroken);
            if is_empty(worlds) {
                continue;
            }
            let live = &mut self.live[block * members..][..members];
            let with_path = self.sweep.run(diagram, worlds, live);
            let broken = without(worlds, with_path);
            *unbroken = without(*unbroken, broken);
            own_beliefs[block].falses = or(own_beliefs[block].falses, broken);

            for (member, &on_path) in self.sweep.on_path().iter().enumerate() {
                let losers = without(and(live[member], with_path), on_path);
                if is_empty(losers) {
                    continue;
                }
                live[member] = without(live[member], losers);
                verdicts.resize(members, None);
                let verdict = verdicts[member].get_or_insert_with(|| {
                    std::iter::repeat_n(Values::default(), blocks).collect()
                });
                Arc::get_mut(verdict).expect("it was never sent")[block].falses = losers;
            }
        }
        verdicts
    }
}
