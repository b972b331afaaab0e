//! The tokio driver: spawns the actors, seeds them, and waits until they are quiet.

use std::fmt;
use std::sync::Arc;

use sudonet_grid::{CandidateId, Cover, GroupId, Marks, Outcome, Stats};
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, mpsc};

use crate::cast::Cast;
use crate::events::Schedule;
use crate::handles::TaskHandles;
use crate::stage::Stage;
use crate::task::{ExitGuard, Mailboxes, serve};
use crate::{ActorStats, Address, Delivery, Error, Faults, Group, Message, Runner, SendOnce};

/// One task per candidate and per group, in the caller's runtime.
///
/// A *run* begins with the first call that sends or awaits quiet, lasts until
/// [`reset`](Self::reset), and may go quiet many times. It sends each seed once, however
/// often it is given. Every `async` method is cancel safe. Dropping the network aborts its tasks.
///
/// ```
/// use sudonet_network::Network;
/// use sudonet_network::grid::Shape;
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), sudonet_network::Error> {
/// let shape = Shape::CLASSIC;
/// let mut network = Network::spawn(shape.cover())?;
/// network.clue(shape.candidate(0, 7))?;
/// let outcome = network.quiet().await?;
/// // The clue rules out 8 other digits in its cell, and its own digit in 20 other cells.
/// assert_eq!(outcome.marks().unwrap().live().count(), 729 - 28);
/// network.shutdown().await
/// # }
/// ```
pub struct Network<G: Group = SendOnce> {
    runner: Runner<G>,
    mailboxes: Arc<Mailboxes<G>>,
    tasks: TaskHandles,
    /// The first fault. Every later call returns it.
    fault: Option<Error>,
}

impl Network {
    /// Spawns a send-once actor for each candidate and each group of a cover.
    pub fn spawn(cover: &Cover) -> Result<Self, Error> {
        Self::with_groups(cover, |group| SendOnce::new(cover, group))
    }
}

impl<G: Group> Network<G> {
    /// Spawns a network whose groups are of your own kind; [`Group`] has an example.
    pub fn with_groups(cover: &Cover, make_group: impl FnMut(GroupId) -> G) -> Result<Self, Error> {
        Self::start(Cast::with_groups(cover, make_group))
    }

    /// Spawns a network whose candidates are actors of your own kind too. `make_actor` is called
    /// for each candidate and each group.
    ///
    /// Such candidates keep their beliefs to themselves, so the outcome of [`quiet`](Self::quiet)
    /// says nothing of them. `sudonet-worlds` is built this way.
    pub fn with_actors(cover: &Cover, make_actor: impl FnMut(Address) -> G) -> Result<Self, Error> {
        Self::start(Cast::with_actors(cover, make_actor))
    }

    /// Sends each note to its actor, as a clue. This is how a network from
    /// [`with_actors`](Self::with_actors) is seeded.
    ///
    /// # Panics
    /// If the cover has no such actor.
    pub fn seed_with_notes(&mut self, notes: Vec<(Address, G::Note)>) -> Result<(), Error> {
        self.runner.check_faults()?;
        let sends = self.runner.seed_with_notes(notes);
        self.send(sends)
    }

    fn start(cast: Cast<G>) -> Result<Self, Error> {
        let runtime = Handle::try_current().map_err(|_| Error::NoRuntime)?;
        let runner = Runner::of(cast, Schedule::Tokio);
        let actors = runner.cover().candidates().len() + runner.cover().groups().len();

        // Every mailbox is made before any task, because each task needs all the senders.
        let mut senders = Vec::with_capacity(actors);
        let mut receivers = Vec::with_capacity(actors);
        for address in Address::all(runner.cover()) {
            let bound = runner.cast().mailbox(address);
            // tokio refuses a size outside this range.
            let (sender, mailbox) = mpsc::channel(bound.clamp(1, Semaphore::MAX_PERMITS));
            senders.push(sender);
            receivers.push(mailbox);
        }
        let mailboxes = Arc::new(Mailboxes::new(Stage::for_runner(&runner), senders));

        let mut tasks = TaskHandles::with_capacity(actors);
        for (address, mailbox) in Address::all(runner.cover()).zip(receivers) {
            let guard = ExitGuard {
                mailboxes: Arc::clone(&mailboxes),
                address,
            };
            tasks.push(address, runtime.spawn(serve(guard, mailbox)));
        }
        Ok(Self {
            runner,
            mailboxes,
            tasks,
            fault: None,
        })
    }

    /// Resets, seeds, and waits for quiet.
    pub async fn solve(&mut self, seeds: &Marks) -> Result<Outcome, Error> {
        self.reset().await?;
        self.seed(seeds)?;
        self.quiet().await
    }

    /// Tells a candidate that it is true.
    pub fn clue(&mut self, candidate: CandidateId) -> Result<(), Error> {
        let sends = self.runner.tell(candidate, true)?;
        self.send(sends)
    }

    /// Tells a candidate that it is false.
    pub fn rule_out(&mut self, candidate: CandidateId) -> Result<(), Error> {
        let sends = self.runner.tell(candidate, false)?;
        self.send(sends)
    }

    /// Tells each decided candidate of the marks its value.
    pub fn seed(&mut self, marks: &Marks) -> Result<(), Error> {
        let sends = self.runner.seed(marks)?;
        self.send(sends)
    }

    /// Sends one note to every group.
    pub fn announce(&mut self, note: &G::Note) -> Result<(), Error> {
        self.runner.check_faults()?;
        let sends = self.runner.announce(note);
        self.send(sends)
    }

    /// The *barrier*: waits until no message is in flight, then judges the candidates' beliefs.
    ///
    /// If nothing has been sent in this run, it first starts the groups that
    /// [speak first](Group::speaks_first).
    pub async fn quiet(&mut self) -> Result<Outcome, Error> {
        self.runner.check_faults()?;
        let starts = self.runner.begin();
        self.send(starts)?;
        self.barrier().await?;
        Ok(self.runner.conclude(self.mailboxes.stage.ledger.marks()))
    }

    /// Lets any messages in flight land, then forgets the run. The tasks stay alive for the next
    /// one.
    pub async fn reset(&mut self) -> Result<(), Error> {
        self.barrier().await?;
        self.mailboxes.stage.reset(&mut self.runner);
        Ok(())
    }

    /// Calls `observer` with every message of the runs that begin from now on, in place of any
    /// earlier observer. A run that has begun stays unobserved.
    ///
    /// It is called in the receiver's task, one call at a time, so it should not block.
    ///
    /// ```
    /// # use sudonet_network::{Network, grid::Shape};
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), sudonet_network::Error> {
    /// let mut network = Network::spawn(Shape::CLASSIC.cover())?;
    /// let (observed, deliveries) = std::sync::mpsc::channel();
    /// network.observe(move |delivery| _ = observed.send(delivery));
    /// network.clue(Shape::CLASSIC.candidate(0, 7))?;
    /// network.quiet().await?;
    /// assert_eq!(deliveries.try_iter().count() as u64, network.stats().messages());
    /// # Ok(())
    /// # }
    /// ```
    pub fn observe(&mut self, observer: impl FnMut(Delivery<G::Note>) + Send + 'static) {
        self.runner.observe(observer);
    }

    /// Applies a plan of faults to the runs that begin from now on, in place of any earlier plan.
    /// One that fails [`Faults::check`] makes seeding fail.
    pub fn inject(&mut self, faults: Faults) {
        self.runner.inject(faults);
    }

    /// The counts of the current run. They are exact at quiet.
    pub fn stats(&self) -> Stats {
        self.mailboxes.stage.ledger.stats()
    }

    /// Each actor's counts in the current run. They are exact at quiet.
    pub fn actor_stats(&self) -> impl Iterator<Item = (Address, ActorStats)> {
        self.mailboxes.stage.actor_stats()
    }

    /// Stops every task and waits until it is gone. Reports a fault, even one not yet seen.
    pub async fn shutdown(self) -> Result<(), Error> {
        let unseen = self.tasks.abort_and_join(self.runner.cover()).await;
        match self.fault.or(unseen) {
            Some(fault) => Err(fault),
            None => Ok(()),
        }
    }

    /// All of `sends` count as in flight before the first one leaves, or quiet could come early.
    fn send(&mut self, mut sends: Vec<Message<G::Note>>) -> Result<(), Error> {
        self.check_health()?;
        self.mailboxes
            .stage
            .before_runner_sends(&self.runner, &sends);
        // The runner has taken no mail, so the count in flight only rises.
        self.fault = self.mailboxes.exchange(0, &mut sends).err();
        self.check_health()
    }

    async fn barrier(&mut self) -> Result<(), Error> {
        self.check_health()?;
        if let Err(lost) = self.mailboxes.quiet().await {
            self.fault = Some(self.tasks.join(lost, self.runner.cover()).await);
        }
        self.check_health()
    }

    fn check_health(&self) -> Result<(), Error> {
        match &self.fault {
            Some(fault) => Err(fault.clone()),
            None => Ok(()),
        }
    }
}

impl<G: Group> fmt::Debug for Network<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("tasks", &self.tasks.len())
            .field("fault", &self.fault)
            .finish_non_exhaustive()
    }
}
