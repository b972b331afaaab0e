//! The deterministic driver: the same handlers on one thread, in an order of your choosing.

use std::collections::VecDeque;
use std::fmt;
use std::time::Instant;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{CandidateId, Cover, GroupId, Marks, Outcome, Stats};

use crate::cast::Cast;
use crate::events::Schedule;
use crate::stage::{Seat, Stage};
use crate::{ActorStats, Address, Delivery, Error, Faults, Group, Message, Runner, SendOnce};

/// Which pending message a [`Simulator`] delivers next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The oldest.
    FirstInFirstOut,
    /// The newest.
    LastInFirstOut,
    /// Any, chosen with this seed.
    Random(u64),
    /// Tick by tick: all that are pending, before any that they cause. This seed shuffles each
    /// tick.
    LockStep(u64),
}

/// Runs the actors without tokio. The same calls always give the same messages.
///
/// Pending messages are yours to meddle with: [`take`](Self::take) one to lose it,
/// [`post`](Self::post) it later to delay it, or post a clone to duplicate it. A trace marks each
/// as a fault.
///
/// Mailboxes do not overflow here; compare their peaks with their bounds in
/// [`actor_stats`](Self::actor_stats). A handler's panic unwinds to the caller.
///
/// A *run* begins with the first call that sends or steps, and lasts until [`reset`](Self::reset).
/// To begin one by hand with no clue, [`seed`](Self::seed) open marks.
///
/// ```
/// use sudonet_network::grid::{Outcome, Puzzle};
/// use sudonet_network::{Order, Simulator};
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let mut simulator = Simulator::new(&puzzle.cover(), Order::FirstInFirstOut);
/// simulator.seed(&puzzle.seeds())?;
/// // An order of our own: every `true` overtakes every `false`.
/// while !simulator.pending().is_empty() {
///     let mut pending = simulator.pending().iter();
///     let next = pending.position(|message| message.truth() == Some(true));
///     simulator.deliver(next.unwrap_or(0));
/// }
/// assert!(matches!(simulator.outcome(), Outcome::Solved(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulator<G: Group = SendOnce> {
    runner: Runner<G>,
    stage: Stage<G>,
    seats: Vec<Seat<G>>,
    pending: VecDeque<Message<G::Note>>,
    /// How many of the pending messages wait for each actor.
    depths: Vec<usize>,
    order: Order,
    by_mailbox: bool,
    rng: ChaCha8Rng,
    deadline: Option<Instant>,
}

impl Simulator {
    /// Simulates the send-once network of a cover.
    pub fn new(cover: &Cover, order: Order) -> Self {
        Self::with_groups(cover, order, |group| SendOnce::new(cover, group))
    }
}

impl<G: Group> Simulator<G> {
    /// Simulates a network whose groups are of your own kind.
    pub fn with_groups(cover: &Cover, order: Order, make_group: impl FnMut(GroupId) -> G) -> Self {
        Self::start(order, Cast::with_groups(cover, make_group))
    }

    /// Simulates a network whose candidates are actors of your own kind too. `make_actor` is called
    /// for each candidate and each group.
    ///
    /// Such candidates keep their beliefs to themselves, so the outcome of [`quiet`](Self::quiet)
    /// says nothing of them. `sudonet-worlds` is built this way.
    pub fn with_actors(cover: &Cover, order: Order, make_actor: impl FnMut(Address) -> G) -> Self {
        Self::start(order, Cast::with_actors(cover, make_actor))
    }

    /// Sends each note to its actor, as a clue. This is how a network from
    /// [`with_actors`](Self::with_actors) is seeded.
    ///
    /// # Panics
    /// If the cover has no such actor.
    pub fn seed_with_notes(&mut self, notes: Vec<(Address, G::Note)>) {
        let sends = self.runner.seed_with_notes(notes);
        self.send_for_runner(sends);
    }

    fn start(order: Order, cast: Cast<G>) -> Self {
        let runner = Runner::of(cast, Schedule::Simulator);
        let seats: Vec<_> = Address::all(runner.cover()).map(Seat::new).collect();
        let depths = vec![0; seats.len()];
        Self {
            stage: Stage::for_runner(&runner),
            runner,
            seats,
            pending: VecDeque::new(),
            depths,
            order,
            by_mailbox: false,
            rng: order.rng(),
            deadline: None,
        }
    }

    /// Makes each delivery bring its receiver all its pending mail, as tokio does, not one message.
    #[must_use]
    pub fn by_mailbox(mut self) -> Self {
        self.by_mailbox = true;
        self
    }

    /// Gives it a deadline, after which it discards all mail. So even one long tick ends on time,
    /// and the outcome is that of the beliefs at that moment.
    #[must_use]
    pub fn until(mut self, deadline: Option<Instant>) -> Self {
        self.deadline = deadline;
        self
    }

    /// Resets, seeds, and runs until quiet.
    pub fn solve(&mut self, seeds: &Marks) -> Result<Outcome, Error> {
        self.reset();
        self.seed(seeds)?;
        Ok(self.quiet())
    }

    /// Tells a candidate that it is true. A run sends each seed only once: to bring back a clue
    /// that you took, [`post`](Self::post) it.
    pub fn clue(&mut self, candidate: CandidateId) -> Result<(), Error> {
        let sends = self.runner.tell(candidate, true)?;
        self.send_for_runner(sends);
        Ok(())
    }

    /// Tells a candidate that it is false.
    pub fn rule_out(&mut self, candidate: CandidateId) -> Result<(), Error> {
        let sends = self.runner.tell(candidate, false)?;
        self.send_for_runner(sends);
        Ok(())
    }

    /// Tells each decided candidate of the marks its value.
    pub fn seed(&mut self, marks: &Marks) -> Result<(), Error> {
        let sends = self.runner.seed(marks)?;
        self.send_for_runner(sends);
        Ok(())
    }

    /// Sends one note to every group.
    pub fn announce(&mut self, note: &G::Note) {
        let sends = self.runner.announce(note);
        self.send_for_runner(sends);
    }

    /// Steps until nothing is pending, then judges the candidates' beliefs.
    pub fn quiet(&mut self) -> Outcome {
        self.begin();
        while !self.pending.is_empty() {
            self.step();
        }
        if self.is_late() {
            // Mail has been discarded, so the trace must not be told of a quiet.
            self.outcome()
        } else {
            self.runner.conclude(self.stage.ledger.marks())
        }
    }

    /// Makes the order's next delivery, or in lock-step a whole tick. Returns false at quiet.
    pub fn step(&mut self) -> bool {
        self.begin();
        let Some(newest) = self.pending.len().checked_sub(1) else {
            self.tell_of_lost_mail();
            return false;
        };
        match self.order {
            Order::FirstInFirstOut => self.deliver(0),
            Order::LastInFirstOut => self.deliver(newest),
            Order::Random(_) => {
                // Taking from the end is cheap, and a random order need not keep the rest by age.
                let chosen = self.rng.random_range(0..=newest);
                self.pending.swap(chosen, newest);
                self.deliver(newest);
            }
            Order::LockStep(_) => self.tick(),
        }
        true
    }

    /// The messages that are sent and not yet delivered: oldest first, unless the order is random.
    pub fn pending(&self) -> &VecDeque<Message<G::Note>> {
        &self.pending
    }

    /// Delivers the pending message at this position, if there is one.
    pub fn deliver(&mut self, position: usize) {
        let Some(message) = self.pending.remove(position) else {
            return;
        };
        let to = message.to();
        let mut mail = vec![message];
        if self.by_mailbox && *self.depth(to) > 1 {
            self.pending.retain(|other| {
                if other.to() == to {
                    mail.push(other.clone());
                }
                other.to() != to
            });
        }
        self.hand_over(&mail);
    }

    /// Removes the pending message at this position without delivering it.
    ///
    /// ```
    /// use sudonet_network::grid::Shape;
    /// use sudonet_network::{Order, Simulator};
    ///
    /// let mut simulator = Simulator::new(Shape::CLASSIC.cover(), Order::FirstInFirstOut);
    /// simulator.clue(Shape::CLASSIC.candidate(0, 7))?;
    /// let delayed = simulator.take(0).unwrap();
    /// assert_eq!(simulator.quiet().marks().unwrap().live().count(), 729);
    /// simulator.post(delayed);
    /// assert_eq!(simulator.quiet().marks().unwrap().live().count(), 729 - 28);
    /// # Ok::<(), sudonet_network::Error>(())
    /// ```
    pub fn take(&mut self, position: usize) -> Option<Message<G::Note>> {
        let message = self.pending.remove(position)?;
        *self.depth(message.to()) -= 1;
        Some(message)
    }

    /// Adds a message to the end of those pending.
    ///
    /// # Panics
    /// If its receiver is not an actor of this cover. In a watched run, its sender must be too.
    pub fn post(&mut self, message: Message<G::Note>) {
        message.to().assert_in(self.runner.cover());
        self.begin();
        self.enqueue(vec![message]);
    }

    /// Judges what the candidates believe at this moment, quiet or not.
    pub fn outcome(&self) -> Outcome {
        self.tell_of_lost_mail();
        self.runner.judge(self.stage.ledger.marks())
    }

    /// Discards what is pending, forgets the run, and starts the order's seed again.
    pub fn reset(&mut self) {
        self.pending.clear();
        self.depths.fill(0);
        self.rng = self.order.rng();
        self.stage.reset(&mut self.runner);
    }

    /// Calls `observer` with every message of the runs that begin from now on, in place of any
    /// earlier observer.
    pub fn observe(&mut self, observer: impl FnMut(Delivery<G::Note>) + Send + 'static) {
        self.runner.observe(observer);
    }

    /// Applies a plan of faults to the runs that begin from now on, in place of any earlier plan.
    /// One that fails [`Faults::check`] makes seeding fail.
    pub fn inject(&mut self, faults: Faults) {
        self.runner.inject(faults);
    }

    /// The counts of the current run.
    pub fn stats(&self) -> Stats {
        self.stage.ledger.stats()
    }

    /// Each actor's counts in the current run.
    pub fn actor_stats(&self) -> impl Iterator<Item = (Address, ActorStats)> {
        self.stage.actor_stats()
    }

    fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn begin(&mut self) {
        if self.runner.has_begun() {
            return;
        }
        let starts = self.runner.begin();
        self.send_for_runner(starts);
    }

    fn send_for_runner(&mut self, sends: Vec<Message<G::Note>>) {
        self.stage.before_runner_sends(&self.runner, &sends);
        self.enqueue(sends);
    }

    /// Tells the trace of any mail that was taken and never came back. `quiet` does that too, but a
    /// caller who only steps never calls it.
    fn tell_of_lost_mail(&self) {
        if !self.pending.is_empty() {
            return;
        }
        let Some(watchers) = self.runner.watchers() else {
            return;
        };
        if watchers.has_mail_in_flight() && !self.is_late() {
            self.runner.conclude(self.stage.ledger.marks());
        }
    }

    /// Delivers all that is pending, in a shuffled order. What that causes waits for the next tick.
    fn tick(&mut self) {
        let mut due = Vec::from(std::mem::take(&mut self.pending));
        due.sort_by_key(Message::to);
        let mut batches: Vec<_> = due
            .chunk_by(|a, b| self.by_mailbox && a.to() == b.to())
            .collect();
        batches.shuffle(&mut self.rng);
        for mail in batches {
            self.hand_over(mail);
        }
    }

    /// Gives one actor some of its mail, and queues what it sends.
    fn hand_over(&mut self, mail: &[Message<G::Note>]) {
        let to = mail[0].to();
        *self.depth(to) -= mail.len();
        if self.is_late() {
            return;
        }
        let mut sends = Vec::new();
        let seat = &mut self.seats[to.position(self.runner.cover())];
        seat.handle(&self.stage, mail, &mut sends);
        self.enqueue(sends);
    }

    fn enqueue(&mut self, sends: Vec<Message<G::Note>>) {
        for message in sends {
            let to = message.to();
            let depth = self.depth(to);
            *depth += 1;
            let waiting = *depth;
            self.stage.row(to).saw_depth(waiting);
            self.pending.push_back(message);
        }
    }

    fn depth(&mut self, actor: Address) -> &mut usize {
        &mut self.depths[actor.position(self.runner.cover())]
    }
}

impl Order {
    fn rng(self) -> ChaCha8Rng {
        let seed = match self {
            Self::Random(seed) | Self::LockStep(seed) => seed,
            Self::FirstInFirstOut | Self::LastInFirstOut => 0,
        };
        ChaCha8Rng::seed_from_u64(seed)
    }
}

impl<G: Group> fmt::Debug for Simulator<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator")
            .field("order", &self.order)
            .field("pending", &self.pending.len())
            .finish_non_exhaustive()
    }
}
