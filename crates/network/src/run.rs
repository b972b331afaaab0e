//! The runner's part in a run, for both drivers: the messages that it sends, and its judgement.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks, Outcome, Reason};

use crate::candidate::Candidate;
use crate::events::Log;
use crate::ledger::{Ledger, Row};
use crate::watch::{Observer, Watchers};
use crate::{ActorStats, Address, Delivery, Error, Faults, Group, Message, Value};

/// What the runner and all actors share. None of it tells an actor anything about the puzzle.
pub(crate) struct Shared<G: Group> {
    pub(crate) cover: Cover,
    /// Each group as it is at the start of a run.
    pub(crate) groups: Box<[G]>,
    /// Empty, unless the group's kind plays the candidates too.
    pub(crate) candidates: Box<[G]>,
    pub(crate) ledger: Ledger,
    /// Counts runs from 1. It changes only at quiet, and the run's first message publishes it.
    pub(crate) run: AtomicU64,
    /// Whether `watchers` holds anything, so that an unobserved run never takes its lock.
    observed: AtomicBool,
    watchers: Mutex<Option<Arc<Watchers<G::Note>>>>,
}

impl<G: Group> Shared<G> {
    #[inline]
    pub(crate) fn row(&self, actor: Address) -> &Row {
        &self.ledger.rows()[actor.position(&self.cover)]
    }

    #[inline]
    pub(crate) fn watchers(&self) -> Option<Arc<Watchers<G::Note>>> {
        self.observed.load(Relaxed).then(|| {
            self.watchers
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone()
        })?
    }

    pub(crate) fn mailbox_bound(&self, actor: Address) -> usize {
        match actor {
            Address::Runner => 0,
            Address::Candidate(candidate) => match self.candidates.get(candidate.index()) {
                Some(own) => own.mailbox(),
                None => Candidate::mailbox(&self.cover, candidate),
            },
            Address::Group(group) => self.groups[group.index()].mailbox(),
        }
    }

    pub(crate) fn actor_stats(&self) -> impl Iterator<Item = (Address, ActorStats)> {
        Address::all(&self.cover)
            .map(|actor| (actor, self.row(actor).stats(self.mailbox_bound(actor))))
    }
}

pub(crate) struct Run<G: Group> {
    pub(crate) shared: Arc<Shared<G>>,
    observer: Option<Observer<G::Note>>,
    pub(crate) faults: Option<Faults>,
    /// The cover as a trace must know it, with the embedder's own groups marked.
    traced_cover: OnceLock<Cover>,
    begun: bool,
    seeds: Marks,
    /// A seed that was never sent, because its candidate had been given the other value.
    refused: Option<Contradiction>,
}

type Sends<G> = Vec<Message<<G as Group>::Note>>;

impl<G: Group> Run<G> {
    pub(crate) fn new(cover: &Cover, make_group: impl FnMut(GroupId) -> G) -> Self {
        Self::with(
            cover,
            Box::default(),
            cover.groups().map(make_group).collect(),
        )
    }

    pub(crate) fn with_actors(cover: &Cover, mut make_actor: impl FnMut(Address) -> G) -> Self {
        let candidates = cover
            .candidates()
            .map(Address::Candidate)
            .map(&mut make_actor)
            .collect();
        Self::with(
            cover,
            candidates,
            cover.groups().map(Address::Group).map(make_actor).collect(),
        )
    }

    fn with(cover: &Cover, candidates: Box<[G]>, groups: Box<[G]>) -> Self {
        let shared = Shared {
            cover: cover.clone(),
            groups,
            candidates,
            ledger: Ledger::new(cover.candidates().len(), cover.groups().len()),
            run: AtomicU64::new(0),
            observed: AtomicBool::new(false),
            watchers: Mutex::new(None),
        };
        Self {
            shared: Arc::new(shared),
            observer: None,
            faults: None,
            traced_cover: OnceLock::new(),
            begun: false,
            seeds: Marks::open(cover),
            refused: None,
        }
    }

    pub(crate) fn observe(&mut self, observer: impl FnMut(Delivery<G::Note>) + Send + 'static) {
        self.observer = Some(Arc::new(Mutex::new(observer)));
    }

    /// Forgets the run. Nothing may be in flight.
    pub(crate) fn reset(&mut self) {
        if std::mem::take(&mut self.begun) {
            self.end_log();
            self.shared.ledger.clear();
            self.seeds = Marks::open(&self.shared.cover);
            self.refused = None;
        }
    }

    /// The starts that are still owed, if the run has not begun.
    pub(crate) fn begin(&mut self) -> Sends<G> {
        self.compose(Vec::new())
    }

    pub(crate) fn seed_one(
        &mut self,
        candidate: CandidateId,
        truth: bool,
    ) -> Result<Sends<G>, Error> {
        if candidate.index() >= self.shared.cover.candidates().len() {
            return Err(Error::WrongCover);
        }
        let sends = self.seed_message(candidate, truth).into_iter().collect();
        Ok(self.compose(sends))
    }

    pub(crate) fn seed(&mut self, marks: &Marks) -> Result<Sends<G>, Error> {
        if marks.beliefs().len() != self.shared.cover.candidates().len() {
            return Err(Error::WrongCover);
        }
        let sends = marks
            .decided()
            .filter_map(|(candidate, truth)| self.seed_message(candidate, truth))
            .collect();
        Ok(self.compose(sends))
    }

    pub(crate) fn seed_with_notes(&mut self, notes: Vec<(Address, G::Note)>) -> Sends<G> {
        self.compose(
            notes
                .into_iter()
                .map(|(to, note)| {
                    Message::new(Address::Runner, to, Value::Note(note), Reason::Clue)
                })
                .collect(),
        )
    }

    pub(crate) fn announce(&mut self, note: &G::Note) -> Sends<G> {
        let to_group = |group| {
            Message::new(
                Address::Runner,
                Address::Group(group),
                Value::Note(note.clone()),
                Reason::Control,
            )
        };
        self.compose(self.shared.cover.groups().map(to_group).collect())
    }

    /// Judges what the candidates believe.
    pub(crate) fn outcome(&self) -> Outcome {
        let Shared {
            cover,
            groups,
            ledger,
            ..
        } = &*self.shared;
        match self.refused {
            Some(contradiction) => Outcome::Unsolvable(contradiction),
            None => Outcome::judge(cover, &self.seeds, ledger.marks(), |cover, group, marks| {
                groups[group.index()].judge(cover, group, marks)
            }),
        }
    }

    /// Judges it at quiet, and tells the trace.
    pub(crate) fn conclude(&self) -> Outcome {
        let outcome = self.outcome();
        self.shared
            .watchers()
            .inspect(|watchers| watchers.log.emit_quiet(&outcome));
        outcome
    }

    fn end_log(&self) {
        self.shared
            .watchers()
            .inspect(|watchers| watchers.log.end());
    }

    /// A candidate's mailbox has room for one seed, so a repeated one is not sent.
    fn seed_message(&mut self, candidate: CandidateId, truth: bool) -> Option<Message<G::Note>> {
        if let Some(earlier) = self.seeds.belief(candidate) {
            self.refused = self
                .refused
                .or((earlier != truth).then_some(Contradiction::Overruled(candidate, truth)));
            return None;
        }
        self.seeds.set(candidate, truth);
        Some(Message::new(
            Address::Runner,
            Address::Candidate(candidate),
            Value::Truth(truth),
            Reason::Clue,
        ))
    }

    /// Begins the run if need be, then numbers and counts what the runner is about to send.
    fn compose(&mut self, mut sends: Sends<G>) -> Sends<G> {
        let shared = &*self.shared;
        if !std::mem::replace(&mut self.begun, true) {
            let is_own = |group: GroupId| shared.groups[group.index()].is_own();
            let cover = self
                .traced_cover
                .get_or_init(|| shared.cover.with_own_groups(is_own));
            let (observer, faults) = (self.observer.clone(), self.faults.clone());
            let log = Log::begin(cover, observer.is_some() || faults.is_some());
            shared.observed.store(log.is_some(), Relaxed);
            *shared
                .watchers
                .lock()
                .unwrap_or_else(PoisonError::into_inner) = log.map(|log| {
                Arc::new(Watchers {
                    log: Arc::new(log),
                    observer,
                    faults,
                })
            });
            shared.run.fetch_add(1, Relaxed);
            let eager = shared
                .cover
                .groups()
                .filter(|group| shared.groups[group.index()].speaks_first());
            sends.extend(eager.map(|group| {
                Message::new(
                    Address::Runner,
                    Address::Group(group),
                    Value::Start,
                    Reason::Control,
                )
            }));
        }
        if let Some(watchers) = shared.watchers() {
            let origin = watchers.log.fresh_origin();
            sends
                .iter_mut()
                .for_each(|message| message.id = watchers.log.register(&origin));
        }
        shared.ledger.count_sends(&sends);
        sends
    }
}

impl<G: Group> Drop for Run<G> {
    fn drop(&mut self) {
        self.end_log();
    }
}
