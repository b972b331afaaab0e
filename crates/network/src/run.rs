//! The runner's part in a run, for both drivers: the messages that it sends, and its judgement.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks, Outcome, Reason};

use crate::candidate::Candidate;
use crate::ledger::{Ledger, Row};
use crate::tap::{Observer, Tap};
use crate::{ActorStats, Address, Delivery, Error, Group, Message, Value};

/// What the runner and all actors share. None of it tells an actor anything about the puzzle.
pub(crate) struct Stage<G: Group> {
    pub(crate) cover: Cover,
    /// Each group as it is at the start of a run.
    pub(crate) groups: Box<[G]>,
    pub(crate) ledger: Ledger,
    /// Counts runs from 1. It changes only at quiet, and the run's first message publishes it.
    pub(crate) run: AtomicU64,
    /// Whether `tap` holds anything, so that an unobserved run never takes its lock.
    observed: AtomicBool,
    tap: Mutex<Option<Arc<Tap<G::Note>>>>,
}

impl<G: Group> Stage<G> {
    #[inline]
    pub(crate) fn row(&self, actor: Address) -> &Row {
        &self.ledger.rows()[actor.position(&self.cover)]
    }

    #[inline]
    pub(crate) fn tap(&self) -> Option<Arc<Tap<G::Note>>> {
        self.observed.load(Relaxed).then(|| self.tap.lock().unwrap_or_else(PoisonError::into_inner).clone())?
    }

    pub(crate) fn mailbox_bound(&self, actor: Address) -> usize {
        match actor {
            Address::Runner => 0,
            Address::Candidate(candidate) => Candidate::mailbox(&self.cover, candidate),
            Address::Group(group) => self.groups[group.index()].mailbox(),
        }
    }

    pub(crate) fn actor_stats(&self) -> impl Iterator<Item = (Address, ActorStats)> {
        Address::all(&self.cover).map(|actor| (actor, self.row(actor).stats(self.mailbox_bound(actor))))
    }
}

pub(crate) struct Run<G: Group> {
    pub(crate) stage: Arc<Stage<G>>,
    observer: Option<Observer<G::Note>>,
    begun: bool,
    seeds: Marks,
    /// A seed that was never sent, because its candidate had been given the other value.
    refused: Option<Contradiction>,
}

type Sends<G> = Vec<Message<<G as Group>::Note>>;

impl<G: Group> Run<G> {
    pub(crate) fn new(cover: &Cover, make_group: impl FnMut(GroupId) -> G) -> Self {
        let stage = Stage {
            cover: cover.clone(),
            groups: cover.groups().map(make_group).collect(),
            ledger: Ledger::new(cover.candidates().len(), cover.groups().len()),
            run: AtomicU64::new(0),
            observed: AtomicBool::new(false),
            tap: Mutex::new(None),
        };
        Self { stage: Arc::new(stage), observer: None, begun: false, seeds: Marks::open(cover), refused: None }
    }

    pub(crate) fn observe(&mut self, observer: impl FnMut(Delivery<G::Note>) + Send + 'static) {
        self.observer = Some(Arc::new(Mutex::new(observer)));
    }

    /// Forgets the run. Nothing may be in flight.
    pub(crate) fn reset(&mut self) {
        if std::mem::take(&mut self.begun) {
            self.stage.ledger.clear();
            self.seeds = Marks::open(&self.stage.cover);
            self.refused = None;
        }
    }

    /// The starts that are still owed, if the run has not begun.
    pub(crate) fn begin(&mut self) -> Sends<G> {
        self.compose(Vec::new())
    }

    pub(crate) fn seed_one(&mut self, candidate: CandidateId, truth: bool) -> Result<Sends<G>, Error> {
        if candidate.index() >= self.stage.cover.candidates().len() {
            return Err(Error::WrongCover);
        }
        let sends = self.seed_message(candidate, truth).into_iter().collect();
        Ok(self.compose(sends))
    }

    pub(crate) fn seed(&mut self, marks: &Marks) -> Result<Sends<G>, Error> {
        if marks.beliefs().len() != self.stage.cover.candidates().len() {
            return Err(Error::WrongCover);
        }
        let sends = marks.decided().filter_map(|(candidate, truth)| self.seed_message(candidate, truth)).collect();
        Ok(self.compose(sends))
    }

    pub(crate) fn announce(&mut self, note: &G::Note) -> Sends<G> {
        let to_group =
            |group| Message::new(Address::Runner, Address::Group(group), Value::Note(note.clone()), Reason::Control);
        self.compose(self.stage.cover.groups().map(to_group).collect())
    }

    /// Judges what the candidates believe.
    pub(crate) fn outcome(&self) -> Outcome {
        let Stage { cover, groups, ledger, .. } = &*self.stage;
        match self.refused {
            Some(contradiction) => Outcome::Unsolvable(contradiction),
            None => Outcome::judge(cover, &self.seeds, ledger.marks(), |cover, group, marks| {
                groups[group.index()].judge(cover, group, marks)
            }),
        }
    }

    /// A candidate's mailbox has room for one seed, so a repeated one is not sent.
    fn seed_message(&mut self, candidate: CandidateId, truth: bool) -> Option<Message<G::Note>> {
        if let Some(earlier) = self.seeds.belief(candidate) {
            self.refused = self.refused.or((earlier != truth).then_some(Contradiction::Overruled(candidate, truth)));
            return None;
        }
        self.seeds.set(candidate, truth);
        Some(Message::new(Address::Runner, Address::Candidate(candidate), Value::Truth(truth), Reason::Clue))
    }

    /// Begins the run if need be, then numbers and counts what the runner is about to send.
    fn compose(&mut self, mut sends: Sends<G>) -> Sends<G> {
        let stage = &*self.stage;
        if !std::mem::replace(&mut self.begun, true) {
            let tap = Tap::begin(&stage.cover, self.observer.clone());
            stage.observed.store(tap.is_some(), Relaxed);
            *stage.tap.lock().unwrap_or_else(PoisonError::into_inner) = tap;
            stage.run.fetch_add(1, Relaxed);
            let eager = stage.cover.groups().filter(|group| stage.groups[group.index()].speaks_first());
            sends.extend(
                eager.map(|group| Message::new(Address::Runner, Address::Group(group), Value::Start, Reason::Control)),
            );
        }
        if let Some(tap) = stage.tap() {
            let origin = tap.log.fresh_origin();
            sends.iter_mut().for_each(|message| message.id = tap.log.register(&origin));
        }
        stage.ledger.count_sends(&sends);
        sends
    }
}
