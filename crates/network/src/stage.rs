//! What the two built-in drivers add to actors and a runner: they keep counts, and they reuse the
//! same actors for one run after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::cast::Cast;
use crate::ledger::{Ledger, Row};
use crate::watchers::WatchSlot;
use crate::{Actor, ActorStats, Address, Group, Message, Runner};

/// What a driver's runner and actors share. None of it tells an actor anything about the puzzle.
pub(crate) struct Stage<G: Group> {
    pub(crate) cast: Arc<Cast<G>>,
    pub(crate) ledger: Ledger,
    /// The number of the current run, from 1. It changes only at quiet. An actor reads it only
    /// after receiving a message of the new run, so a relaxed access is enough.
    run: AtomicU64,
    /// Whether `run` has been raised for the current run. A runner has begun before its first
    /// messages get here, so [`Runner::has_begun`] cannot tell them from later ones.
    is_open: AtomicBool,
    /// Whether `slot` holds anything, so that a run that nobody watches never takes its lock.
    is_watched: AtomicBool,
    /// Where the actors find the watchers of the current run, if it has any.
    slot: Mutex<Option<WatchSlot<G::Note>>>,
}

impl<G: Group> Stage<G> {
    pub(crate) fn for_runner(runner: &Runner<G>) -> Self {
        let cover = runner.cover();
        Self {
            cast: Arc::clone(runner.cast()),
            ledger: Ledger::new(cover.candidates().len(), cover.groups().len()),
            run: AtomicU64::new(0),
            is_open: AtomicBool::new(false),
            is_watched: AtomicBool::new(false),
            slot: Mutex::new(None),
        }
    }

    /// Counts what the runner is about to send. Its first messages open a new run.
    pub(crate) fn before_runner_sends(&self, runner: &Runner<G>, sends: &[Message<G::Note>]) {
        if !self.is_open.swap(true, Relaxed) {
            let slot = runner.watched_slot();
            self.is_watched.store(slot.is_some(), Relaxed);
            *self.slot.lock() = slot;
            self.run.fetch_add(1, Relaxed);
        }
        self.ledger.count_sends(sends);
    }

    /// Forgets the run. Nothing may be in flight.
    pub(crate) fn reset(&self, runner: &mut Runner<G>) {
        if self.is_open.swap(false, Relaxed) {
            runner.reset();
            self.ledger.clear();
        }
    }

    #[inline]
    pub(crate) fn row(&self, actor: Address) -> &Row {
        &self.ledger.rows()[actor.position(&self.cast.cover)]
    }

    pub(crate) fn actor_stats(&self) -> impl Iterator<Item = (Address, ActorStats)> {
        let stats = |actor| (actor, self.row(actor).stats(self.cast.mailbox(actor)));
        Address::all(&self.cast.cover).map(stats)
    }

    #[inline]
    fn slot(&self) -> Option<WatchSlot<G::Note>> {
        if self.is_watched.load(Relaxed) {
            self.slot.lock().clone()
        } else {
            None
        }
    }
}

/// Holds one actor from run to run, restarts it when a new run begins, and keeps its counts.
pub(crate) struct Seat<G: Group> {
    address: Address,
    /// Made with its first mail, so that an actor that gets none costs nothing.
    actor: Option<Actor<G>>,
    /// The run that the actor's state belongs to.
    run: u64,
}

impl<G: Group> Seat<G> {
    pub(crate) fn new(address: Address) -> Self {
        Self {
            address,
            actor: None,
            run: 0,
        }
    }

    pub(crate) fn address(&self) -> Address {
        self.address
    }

    /// Hands the actor its mail, leaves what it sends in the empty `sends`, and keeps the counts.
    #[inline]
    pub(crate) fn handle(
        &mut self,
        stage: &Stage<G>,
        mail: &[Message<G::Note>],
        sends: &mut Vec<Message<G::Note>>,
    ) {
        let row = stage.row(self.address);
        let actor = self.actor_in_current_run(stage);
        let handled = actor.handle_all(mail, sends);
        if handled.heeded > 0
            && let Some(truth) = actor.belief()
        {
            row.believe(truth, actor.believed_for());
        }
        let sent = sends.len() - handled.put_back;
        if let Address::Group(_) = self.address {
            stage.ledger.count_sends(&sends[..sent]);
        }
        row.count(mail.len() - handled.put_back, handled.heeded, sent);
    }

    #[inline]
    pub(crate) fn is_delaying(&self) -> bool {
        self.actor.as_ref().is_some_and(Actor::is_delaying)
    }

    /// A new run begins only at quiet, so all mail belongs to the current one, and an actor can
    /// forget the last run when it next wakes. A reset therefore costs no message.
    #[inline]
    fn actor_in_current_run(&mut self, stage: &Stage<G>) -> &mut Actor<G> {
        let run = stage.run.load(Relaxed);
        let is_stale = self.run != run;
        self.run = run;
        if is_stale && let Some(actor) = &mut self.actor {
            actor.restart(stage.cast.role(self.address), stage.slot());
        }
        self.actor.get_or_insert_with(|| {
            let mut actor = stage.cast.actor(self.address);
            actor.watch_by(stage.slot());
            actor
        })
    }
}
