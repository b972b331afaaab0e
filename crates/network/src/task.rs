//! One actor as a tokio task, and the count of messages in flight by which quiet is detected.
//!
//! The count never falls to zero early, because a task adds what it is about to send in the same
//! step in which it subtracts what it took. It does fall to zero in the end, because no send waits
//! and every task keeps emptying its mailbox, spent or not.

use std::future::poll_fn;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::task::Poll;

use tokio::sync::Notify;
use tokio::sync::mpsc::{Receiver, Sender, error::TrySendError};

use crate::stage::{Seat, Stage};
use crate::{Address, Error, Group, Message};

/// The channels between the actors.
pub(crate) struct Wiring<G: Group> {
    pub(crate) stage: Stage<G>,
    /// A sender for each actor. Every task holds this table, so no mailbox closes by itself, and
    /// the tasks end only by being aborted.
    senders: Box<[Sender<Message<G::Note>>]>,
    in_flight: AtomicUsize,
    /// The first actor whose task ended. Its mail stays in flight for ever, so quiet never comes.
    lost: OnceLock<Address>,
    /// Tells the runner that the network has gone quiet, or lost an actor.
    runner_wakeup: Notify,
}

impl<G: Group> Wiring<G> {
    pub(crate) fn new(stage: Stage<G>, senders: Vec<Sender<Message<G::Note>>>) -> Self {
        Self {
            stage,
            senders: senders.into(),
            in_flight: AtomicUsize::new(0),
            lost: OnceLock::new(),
            runner_wakeup: Notify::new(),
        }
    }

    /// Trades `taken` handled messages for what they caused, and sends that.
    #[inline]
    pub(crate) fn exchange(
        &self,
        taken: usize,
        sends: &mut Vec<Message<G::Note>>,
    ) -> Result<(), Error> {
        let change = sends.len().wrapping_sub(taken);
        if self
            .in_flight
            .fetch_add(change, Ordering::AcqRel)
            .wrapping_add(change)
            == 0
        {
            self.runner_wakeup.notify_one();
        }
        for message in sends.drain(..) {
            let (cover, to) = (&self.stage.cast.cover, message.to());
            // A closed mailbox means that its task has ended, which the barrier reports.
            if let Err(TrySendError::Full(unsent)) =
                self.senders[to.position(cover)].try_send(message)
            {
                return Err(Error::mailbox_full(
                    unsent.from().name(cover),
                    to.name(cover),
                ));
            }
        }
        Ok(())
    }

    /// Waits until nothing is in flight, or returns a lost actor. A wakeup may be left from an
    /// earlier quiet, so the count has the last word.
    pub(crate) async fn quiet(&self) -> Result<(), Address> {
        loop {
            match self.lost.get() {
                Some(&actor) => return Err(actor),
                None if self.in_flight.load(Ordering::Acquire) == 0 => return Ok(()),
                None => self.runner_wakeup.notified().await,
            }
        }
    }
}

/// However an actor's task ends, even unstarted, the runner hears of it.
pub(crate) struct ExitGuard<G: Group> {
    pub(crate) wiring: Arc<Wiring<G>>,
    pub(crate) address: Address,
}

impl<G: Group> Drop for ExitGuard<G> {
    fn drop(&mut self) {
        if self.wiring.lost.set(self.address).is_ok() {
            self.wiring.runner_wakeup.notify_one();
        }
    }
}

/// An actor's whole life. It returns only on a fault.
pub(crate) async fn serve<G: Group>(
    guard: ExitGuard<G>,
    mut mailbox: Receiver<Message<G::Note>>,
) -> Error {
    let (wiring, address) = (&*guard.wiring, guard.address);
    let mut seat = Seat::new(address);
    // Enough for a send-once actor, so that a fresh network does not spend its time growing these.
    // A larger bound is seldom reached, and says little about the room that is needed.
    let bound = mailbox.max_capacity();
    let room = if bound <= 32 { bound } else { 0 };
    let (mut mail, mut sends) = (Vec::with_capacity(room), Vec::with_capacity(room));
    while next_mail(&mut mailbox, &mut mail, seat.is_delaying()).await > 0 {
        wiring.stage.row(address).saw_depth(mail.len());
        seat.handle(&wiring.stage, &mail, &mut sends);
        if let Err(fault) = wiring.exchange(mail.len(), &mut sends) {
            return fault;
        }
        mail.clear();
    }
    Error::Stopped
}

/// Takes all that is in the mailbox, once there is any. It may first let the other tasks have a turn.
fn next_mail<M>(
    mailbox: &mut Receiver<M>,
    mail: &mut Vec<M>,
    mut yields: bool,
) -> impl Future<Output = usize> {
    poll_fn(move |context| {
        if std::mem::take(&mut yields) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        mailbox.poll_recv_many(context, mail, usize::MAX)
    })
}
