//! Follows one clue through the first messages that it leads to. With no clue, it follows one of
//! the first messages that a constraint sends.

use std::collections::HashMap;

use sudonet_grid::{CandidateId, Layout, Reason, Rule};
use sudonet_network::Address;

use crate::Entry;
use crate::typed::{Resolver, Typed};
use crate::words::actor_name;

/// Enough for a clue, a report, an exclusion, a report and a single, which is the whole protocol.
const MOST_HOPS: usize = 5;

/// A longer gap means that the sender was waiting for other mail. `rounds` skips one tick.
const MOST_TICKS_A_HOP: u32 = 2;

/// One recorded message on a clue's trail. Each is a cause of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hop {
    /// Its id in the first branch.
    pub id: u32,
    /// When it was handled.
    pub tick: u32,
    /// Its sender.
    pub from: Address,
    /// Its receiver.
    pub to: Address,
    /// Why it was sent.
    pub reason: Reason,
    /// The candidate that it is about.
    pub candidate: CandidateId,
    /// The value that it gives that candidate.
    pub truth: bool,
}

impl Hop {
    /// Its sender and its receiver, in words.
    pub fn route(&self, layout: &Layout) -> String {
        let from = actor_name(self.from, layout);
        let to = actor_name(self.to, layout);
        format!("{from} → {to}")
    }
}

/// Watches the entries of a trace for the clue that gets furthest soonest.
///
/// ```
/// use sudonet_grid::{Puzzle, Reason};
/// use sudonet_network::{Order, Simulator};
/// use sudonet_trace::{Header, Recorder, TrailFinder};
/// use tracing_subscriber::layer::SubscriberExt;
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let (recorder, recording) = Recorder::start(Header::for_puzzle(&puzzle), Vec::new())?;
/// tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), || {
///     Simulator::new(&puzzle.cover(), Order::LockStep(0)).solve(&puzzle.seeds())
/// })?;
/// let mut finder = TrailFinder::default();
/// for entry in recording.finish(None)? {
///     finder.watch(&entry);
/// }
/// assert_eq!(finder.trail()[0].reason, Reason::Clue);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct TrailFinder {
    resolver: Option<Resolver>,
    first_branch: Option<u64>,
    has_clues: bool,
    /// When the first message from a constraint arrived.
    first_constraint_tick: Option<u32>,
    /// For each message that is near a clue, the way from that clue to it.
    trails: HashMap<u32, Vec<Hop>>,
    best: Vec<Hop>,
}

impl TrailFinder {
    /// Takes the next entry. It skips one that makes no sense, which a replay will refuse.
    pub fn watch(&mut self, entry: &Entry) {
        match entry {
            Entry::Header(header) => {
                let problem = header.problem();
                self.has_clues = problem
                    .iter()
                    .any(|it| it.seeds().with(Some(true)).next().is_some());
                self.resolver = problem.map(|it| Resolver::new(it.cover(), header.version));
            }
            Entry::Branch(branch) => {
                self.first_branch.get_or_insert(branch.branch);
            }
            Entry::Message(message) if Some(message.branch) == self.first_branch => {
                if message.heeded
                    && message.fault.is_none()
                    && let Some(resolver) = &self.resolver
                    && let Ok(message) = resolver.message(message)
                {
                    self.extend_a_trail(&message);
                }
            }
            _ => {}
        }
    }

    /// The messages in order, from the clue on. With no clue, it starts from a constraint, and it
    /// is empty if none of those sent anything.
    pub fn trail(self) -> Vec<Hop> {
        self.best
    }

    fn extend_a_trail(&mut self, message: &Typed) {
        let Some((candidate, truth)) = message.claim else {
            return;
        };
        let way_here = match message.reason {
            Reason::Clue if truth => Some(Vec::new()),
            Reason::Constraint if !self.has_clues => {
                let first_tick = *self.first_constraint_tick.get_or_insert(message.tick);
                if message.tick <= first_tick {
                    Some(Vec::new())
                } else {
                    self.way_to(message)
                }
            }
            Reason::Report
            | Reason::Exclusion
            | Reason::Rule(Rule::NakedSingle | Rule::HiddenSingle) => self.way_to(message),
            _ => None,
        };
        let Some(mut trail) = way_here else {
            return;
        };
        trail.push(Hop {
            id: message.id,
            tick: message.tick,
            from: message.from,
            to: message.to,
            reason: message.reason,
            candidate,
            truth,
        });
        let is_sooner = self
            .best
            .last()
            .is_some_and(|last| message.tick < last.tick);
        if trail.len() > self.best.len() || (trail.len() == self.best.len() && is_sooner) {
            self.best.clone_from(&trail);
        }
        if trail.len() < MOST_HOPS {
            self.trails.insert(message.id, trail);
        }
    }

    /// The longest trail that ends in one of this message's causes.
    fn way_to(&self, message: &Typed) -> Option<Vec<Hop>> {
        let is_just_before = |last: &Hop| {
            let gap = message.tick.saturating_sub(last.tick);
            (1..=MOST_TICKS_A_HOP).contains(&gap)
        };
        message
            .causes
            .iter()
            .filter_map(|cause| self.trails.get(cause))
            .filter(|trail| trail.last().is_some_and(is_just_before))
            .max_by_key(|trail| trail.len())
            .cloned()
    }
}
