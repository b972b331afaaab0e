//! The runner as a plain value: seeds give the first messages, and beliefs at quiet give the next
//! phase or the outcome.

use std::fmt;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use sudonet_grid::{CandidateId, Contradiction, Cover, GroupId, Marks, Outcome, Reason};

use crate::cast::Cast;
use crate::events::{Log, Schedule};
use crate::watchers::{Observer, WatchSlot, Watchers};
use crate::{Actor, Address, Delivery, Error, Faults, Group, Message, SendOnce, Value};

/// The runner's part in one run, with no IO. It sends the clues and judges the end, and it deduces
/// nothing. You carry the messages, and you notice when none is left in flight.
///
/// ```
/// use std::collections::VecDeque;
///
/// use sudonet_network::grid::{Outcome, Puzzle};
/// use sudonet_network::{Next, Runner};
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let cover = puzzle.cover();
/// let mut runner = Runner::new(&cover);
/// let mut actors = runner.actors();
///
/// // The simplest transport is one queue.
/// let mut in_flight = VecDeque::from(runner.seed(&puzzle.seeds())?);
/// while let Some(message) = in_flight.pop_front() {
///     let receiver = &mut actors[message.to().index(&cover)];
///     in_flight.extend(receiver.handle(&message));
/// }
/// let beliefs = runner.beliefs(&actors);
/// assert!(matches!(runner.at_quiet(beliefs), Next::Done(Outcome::Solved(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The run begins with the first call that returns messages. If a `tracing` subscriber is current
/// then, the runner's own [`actors`](Self::actors) report each delivery to it, from any thread. The
/// trace marks what your transport did: a message that comes twice, comes after a quiet, never
/// comes or was never sent, and the first mail of an actor that you restarted.
pub struct Runner<G: Group = SendOnce> {
    cast: Arc<Cast<G>>,
    /// The cover as a trace must know it, with the embedder's own groups marked.
    traced_cover: OnceLock<Cover>,
    schedule: Schedule,
    observer: Option<Observer<G::Note>>,
    faults: Option<Faults>,
    phases: Option<Phases<G::Note>>,
    /// Where its actors find what watches the run. It is filled when the run begins.
    slot: WatchSlot<G::Note>,
    /// The seeds that have been sent in this run.
    seeds: Marks,
    /// A seed that was never sent, because its candidate had been given the other value.
    refused: Option<Contradiction>,
}

/// Chooses what to announce after a quiet with this outcome.
type Phases<N> = Box<dyn FnMut(&Outcome) -> Option<N> + Send + Sync>;

type Sends<G> = Vec<Message<<G as Group>::Note>>;

/// What follows a quiet.
#[derive(Clone, Debug)]
pub enum Next<N = std::convert::Infallible> {
    /// Deliver these announcements, and wait for quiet again. Only groups that confer have phases.
    Phase(Vec<Message<N>>),
    /// The run is over.
    Done(Outcome),
}

impl Runner {
    /// The runner of a cover's send-once actors.
    pub fn new(cover: &Cover) -> Self {
        Self::with_groups(cover, |group| SendOnce::new(cover, group))
    }
}

impl<G: Group> Runner<G> {
    /// The runner of a network whose groups are of your own kind.
    pub fn with_groups(cover: &Cover, make_group: impl FnMut(GroupId) -> G) -> Self {
        Self::of(Cast::with_groups(cover, make_group), Schedule::OwnTransport)
    }

    pub(crate) fn of(cast: Cast<G>, schedule: Schedule) -> Self {
        Self {
            seeds: Marks::open(&cast.cover),
            cast: Arc::new(cast),
            traced_cover: OnceLock::new(),
            schedule,
            observer: None,
            faults: None,
            phases: None,
            slot: WatchSlot::default(),
            refused: None,
        }
    }

    /// Gives it phases. At each quiet, `choose` sees the outcome so far, and returns the note to
    /// announce to every group, or `None` to end the run.
    #[must_use]
    pub fn with_phases(
        mut self,
        choose: impl FnMut(&Outcome) -> Option<G::Note> + Send + Sync + 'static,
    ) -> Self {
        self.phases = Some(Box::new(choose));
        self
    }

    /// The cover that it runs.
    pub fn cover(&self) -> &Cover {
        &self.cast.cover
    }

    /// The actor at an address, as it is at the start. Call this again to restart one.
    ///
    /// # Panics
    /// If the cover has no such actor.
    pub fn actor(&self, address: Address) -> Actor<G> {
        address.assert_in(self.cover());
        let mut actor = self.cast.actor(address);
        actor.watch_by(Some(Arc::clone(&self.slot)));
        actor
    }

    /// Every actor, each at its [`Address::index`].
    pub fn actors(&self) -> Vec<Actor<G>> {
        Address::all(self.cover())
            .map(|address| self.actor(address))
            .collect()
    }

    /// The messages that tell each decided candidate of the marks its value. A run sends each seed
    /// once, however often it is given.
    pub fn seed(&mut self, marks: &Marks) -> Result<Sends<G>, Error> {
        if marks.beliefs().len() != self.cover().candidates().len() {
            return Err(Error::WrongCover);
        }
        self.check_faults()?;
        let mut sends = Vec::new();
        for (candidate, truth) in marks.decided() {
            if let Some(message) = self.seed_message(candidate, truth) {
                sends.push(message);
            }
        }
        Ok(self.send(sends))
    }

    /// The message that tells one candidate its value.
    pub fn tell(&mut self, candidate: CandidateId, truth: bool) -> Result<Sends<G>, Error> {
        if candidate.index() >= self.cover().candidates().len() {
            return Err(Error::WrongCover);
        }
        self.check_faults()?;
        let sends = Vec::from_iter(self.seed_message(candidate, truth));
        Ok(self.send(sends))
    }

    /// The messages that bring one note to every group.
    #[must_use = "the messages go nowhere unless you send them"]
    pub fn announce(&mut self, note: &G::Note) -> Sends<G> {
        let mut sends = Vec::new();
        for group in self.cover().groups() {
            sends.push(control_message(group, Value::Note(note.clone())));
        }
        self.send(sends)
    }

    /// What these actors believe. A candidate that is not among them is left open.
    pub fn beliefs<'a>(&self, actors: impl IntoIterator<Item = &'a Actor<G>>) -> Marks {
        let mut beliefs = Marks::open(self.cover());
        for actor in actors {
            if let Address::Candidate(candidate) = actor.address()
                && let Some(truth) = actor.belief()
            {
                beliefs.set(candidate, truth);
            }
        }
        beliefs
    }

    /// Judges the candidates' beliefs at any moment, against the seeds and every group.
    ///
    /// # Panics
    /// If the beliefs are of another cover.
    pub fn judge(&self, beliefs: Marks) -> Outcome {
        let Cast { cover, groups, .. } = &*self.cast;
        assert!(
            beliefs.beliefs().len() == cover.candidates().len(),
            "the beliefs are of another cover"
        );
        if let Some(contradiction) = self.refused {
            return Outcome::Unsolvable(contradiction);
        }
        Outcome::judge(cover, &self.seeds, beliefs, |cover, group, marks| {
            groups[group.index()].judge(cover, group, marks)
        })
    }

    /// Takes the beliefs once no message is in flight, and says what follows.
    ///
    /// This is for a transport of your own. [`Network::quiet`](crate::Network::quiet) judges in the
    /// same way, and leaves any next phase to its caller.
    ///
    /// # Panics
    /// If the beliefs are of another cover.
    pub fn at_quiet(&mut self, beliefs: Marks) -> Next<G::Note> {
        let outcome = self.conclude(beliefs);
        let Some(choose) = &mut self.phases else {
            return Next::Done(outcome);
        };
        match choose(&outcome) {
            Some(note) => Next::Phase(self.announce(&note)),
            None => Next::Done(outcome),
        }
    }

    /// Calls `observer` with every message that its actors handle. Set it before the run begins.
    pub fn observe(&mut self, observer: impl FnMut(Delivery<G::Note>) + Send + 'static) {
        self.observer = Some(Arc::new(Mutex::new(observer)));
    }

    /// Has its actors apply a plan of faults to their mail. Set it before the run begins. A plan
    /// that fails [`Faults::check`] makes seeding fail.
    pub fn inject(&mut self, faults: Faults) {
        self.faults = Some(faults);
    }

    /// Judges the beliefs at quiet, and tells the trace. `Network` and `Simulator` call this, and
    /// not `at_quiet`.
    pub(crate) fn conclude(&self, beliefs: Marks) -> Outcome {
        let outcome = self.judge(beliefs);
        if let Some(watchers) = self.watchers() {
            watchers.at_quiet(self.cover(), &outcome);
        }
        outcome
    }

    /// Begins the run, unless it has begun, and returns the starts for groups that speak first.
    pub(crate) fn begin(&mut self) -> Sends<G> {
        self.send(Vec::new())
    }

    pub(crate) fn seed_with_notes(&mut self, notes: Vec<(Address, G::Note)>) -> Sends<G> {
        let mut sends = Vec::with_capacity(notes.len());
        for (to, note) in notes {
            to.assert_in(self.cover());
            let value = Value::Note(note);
            sends.push(Message::new(Address::Runner, to, value, Reason::Clue));
        }
        self.send(sends)
    }

    pub(crate) fn check_faults(&self) -> Result<(), Error> {
        match &self.faults {
            Some(faults) => faults.check(),
            None => Ok(()),
        }
    }

    pub(crate) fn cast(&self) -> &Arc<Cast<G>> {
        &self.cast
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.slot.get().is_some()
    }

    /// The slot that actors find their watchers in, if the run has any.
    pub(crate) fn watched_slot(&self) -> Option<WatchSlot<G::Note>> {
        self.watchers().map(|_| Arc::clone(&self.slot))
    }

    pub(crate) fn watchers(&self) -> Option<&Watchers<G::Note>> {
        self.slot.get()?.as_deref()
    }

    /// Forgets the run, to be the runner of the next.
    pub(crate) fn reset(&mut self) {
        self.end_log();
        self.slot = WatchSlot::default();
        self.seeds = Marks::open(self.cover());
        self.refused = None;
    }

    fn end_log(&self) {
        if let Some(watchers) = self.watchers() {
            watchers.log.end();
        }
    }

    /// A candidate's mailbox has room for one seed, so a repeated one is not sent.
    fn seed_message(&mut self, candidate: CandidateId, truth: bool) -> Option<Message<G::Note>> {
        if let Some(earlier) = self.seeds.belief(candidate) {
            if earlier != truth && self.refused.is_none() {
                self.refused = Some(Contradiction::Overruled(candidate, truth));
            }
            return None;
        }
        self.seeds.set(candidate, truth);
        let to = Address::Candidate(candidate);
        let value = Value::Truth(truth);
        Some(Message::new(Address::Runner, to, value, Reason::Clue))
    }

    /// Readies the runner's messages for sending. The first call begins the run, and adds the
    /// starts. In a watched run, each message gets its id here.
    fn send(&mut self, mut sends: Sends<G>) -> Sends<G> {
        if !self.has_begun() {
            self.slot.get_or_init(|| self.new_watchers());
            for group in self.cover().groups() {
                if self.cast.groups[group.index()].speaks_first() {
                    sends.push(control_message(group, Value::Start));
                }
            }
        }
        if let Some(watchers) = self.watchers() {
            watchers.number(&mut sends);
        }
        sends
    }

    /// The watchers of a new run, or `None` if there is no observer, plan of faults or subscriber.
    fn new_watchers(&self) -> Option<Arc<Watchers<G::Note>>> {
        let is_own = |group: GroupId| self.cast.groups[group.index()].is_own();
        let cover = self
            .traced_cover
            .get_or_init(|| self.cover().with_own_groups(is_own));
        let is_needed = self.observer.is_some() || self.faults.is_some();
        let log = Log::begin(cover, self.schedule, is_needed)?;
        let watchers = Watchers::new(
            cover,
            log,
            self.schedule,
            self.observer.clone(),
            self.faults.clone(),
        );
        Some(Arc::new(watchers))
    }
}

/// A message from the runner that tells a group when to act.
fn control_message<N>(group: GroupId, value: Value<N>) -> Message<N> {
    let to = Address::Group(group);
    Message::new(Address::Runner, to, value, Reason::Control)
}

impl<G: Group> Drop for Runner<G> {
    fn drop(&mut self) {
        self.end_log();
    }
}

impl<G: Group> fmt::Debug for Runner<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("has_begun", &self.has_begun())
            .finish_non_exhaustive()
    }
}
