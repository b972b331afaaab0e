//! One actor as a tokio task, and the count of messages in flight by which quiet is detected.
//!
//! The count never falls to zero early, because a task adds what it is about to send in the same
//! step in which it subtracts what it took. It does fall to zero in the end, because no send waits
//! and every task keeps emptying its mailbox, even after its actor has had its say.

use std::future::poll_fn;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::task::{Context, Poll, ready};

use tokio::sync::Notify;
use tokio::sync::mpsc::{Receiver, Sender, error::TrySendError};

use crate::stage::{Seat, Stage};
use crate::{Address, Error, Group, Message};

/// The channels between the actors, and the count of the messages in them.
pub(crate) struct Mailboxes<G: Group> {
    pub(crate) stage: Stage<G>,
    /// A sender for each actor. Every task holds this table, so no mailbox closes by itself, and
    /// the tasks end only by being aborted.
    senders: Box<[Sender<Message<G::Note>>]>,
    in_flight: AtomicUsize,
    /// The first actor whose task ended. Its mail stays in flight for ever, so quiet never comes.
    lost: OnceLock<Address>,
    /// Tells the runner that the network has gone quiet, or lost an actor.
    runner_wakeup: Notify,
    /// Scratch buffers that the tasks reuse, only for speed: one pair stays in the processor's
    /// cache, which a pair for each task would not. It is lent to one task at a time and is empty
    /// between turns, so nothing passes between actors through it.
    ///
    /// This is the standard library's mutex on purpose. If a handler panics, its mail is left on
    /// the desk, and the poisoned lock keeps other tasks from taking that for their own.
    desk: Mutex<Desk<G::Note>>,
}

/// Room for the mail and the sends of one turn.
struct Desk<N> {
    mail: Vec<Message<N>>,
    sends: Vec<Message<N>>,
}

impl<N> Desk<N> {
    fn new() -> Self {
        Self {
            mail: Vec::new(),
            sends: Vec::new(),
        }
    }
}

impl<G: Group> Mailboxes<G> {
    pub(crate) fn new(stage: Stage<G>, senders: Vec<Sender<Message<G::Note>>>) -> Self {
        Self {
            stage,
            senders: senders.into(),
            in_flight: AtomicUsize::new(0),
            lost: OnceLock::new(),
            runner_wakeup: Notify::new(),
            desk: Mutex::new(Desk::new()),
        }
    }

    /// Sends what an actor has said, and updates the count in flight: it falls by the `taken`
    /// messages that the actor handled, and rises by those that it sends.
    #[inline]
    pub(crate) fn exchange(
        &self,
        taken: usize,
        sends: &mut Vec<Message<G::Note>>,
    ) -> Result<(), Error> {
        // One atomic step does both. The change may be negative, which wraps round.
        let change = sends.len().wrapping_sub(taken);
        let before = self.in_flight.fetch_add(change, Ordering::AcqRel);
        if before.wrapping_add(change) == 0 {
            self.runner_wakeup.notify_one();
        }
        let cover = &self.stage.cast.cover;
        for message in sends.drain(..) {
            let to = message.to();
            let mailbox = &self.senders[to.position(cover)];
            // A closed mailbox means that its task has ended, which the barrier reports.
            if let Err(TrySendError::Full(unsent)) = mailbox.try_send(message) {
                let sender = unsent.from().name(cover);
                return Err(Error::mailbox_full(sender, to.name(cover)));
            }
        }
        Ok(())
    }

    /// Waits until nothing is in flight, or returns an actor whose task has ended. A wakeup may be
    /// left over from an earlier quiet, so it always checks the count.
    pub(crate) async fn quiet(&self) -> Result<(), Address> {
        loop {
            if let Some(&actor) = self.lost.get() {
                return Err(actor);
            }
            if self.in_flight.load(Ordering::Acquire) == 0 {
                return Ok(());
            }
            self.runner_wakeup.notified().await;
        }
    }
}

/// Tells the runner when an actor's task ends, for whatever reason: a fault, a panic, or a runtime
/// that shut down before the task first ran.
pub(crate) struct ExitGuard<G: Group> {
    pub(crate) mailboxes: Arc<Mailboxes<G>>,
    pub(crate) address: Address,
}

impl<G: Group> Drop for ExitGuard<G> {
    fn drop(&mut self) {
        if self.mailboxes.lost.set(self.address).is_ok() {
            self.mailboxes.runner_wakeup.notify_one();
        }
    }
}

/// An actor's whole life: wait for mail, handle it, send the answers, and wait again. It returns
/// only on a fault.
///
/// It is written with `poll_fn`, and not as an `async` loop, so that it holds the desk only while
/// it runs, and never while it waits.
pub(crate) fn serve<G: Group>(
    guard: ExitGuard<G>,
    mut mailbox: Receiver<Message<G::Note>>,
) -> impl Future<Output = Error> {
    let mut seat = Seat::new(guard.address);
    poll_fn(move |context| {
        let mailboxes = &*guard.mailboxes;
        // If a task on another thread has the desk, this one does not wait for it.
        let mut shared = mailboxes.desk.try_lock();
        let mut spare = Desk::new();
        let desk = shared.as_deref_mut().unwrap_or(&mut spare);
        take_turns(mailboxes, &mut seat, &mut mailbox, desk, context)
    })
}

/// Takes all that is in the mailbox, handles it and sends the answers, until the mailbox is empty.
#[inline]
fn take_turns<G: Group>(
    mailboxes: &Mailboxes<G>,
    seat: &mut Seat<G>,
    mailbox: &mut Receiver<Message<G::Note>>,
    desk: &mut Desk<G::Note>,
    context: &mut Context<'_>,
) -> Poll<Error> {
    loop {
        let taken = ready!(mailbox.poll_recv_many(context, &mut desk.mail, usize::MAX));
        if taken == 0 {
            return Poll::Ready(Error::Stopped);
        }
        mailboxes.stage.row(seat.address()).saw_depth(taken);
        seat.handle(&mailboxes.stage, &desk.mail, &mut desk.sends);
        desk.mail.clear();
        if let Err(fault) = mailboxes.exchange(taken, &mut desk.sends) {
            return Poll::Ready(fault);
        }
        if seat.is_delaying() {
            // Mail that was put back is late only if the other tasks get a turn first.
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
    }
}
