//! The network at a player's pace. What its groups decide is held back until a step uses it.
//!
//! While the verdicts are held, no candidate changes. So each phase shows all that its rules can
//! decide on just the marks that the player has.

use std::time::Instant;

use sudonet_confer::{Conference, ConferringGroup, Remark};
use sudonet_grid::{CandidateId, Marks, Problem, Reason, Rules, Rung};
use sudonet_network::{Address, Error, Message, Order, Simulator};

/// A wave that ends early still gets this many ticks, so that there are a few steps to choose from.
const FEWEST_TICKS: u32 = 4;

pub(crate) struct HeldNetwork {
    conference: Conference,
    simulator: Simulator<ConferringGroup>,
    /// For each candidate, the first message that calls it false, and the first that calls it true.
    held: Vec<[Option<Message<Remark>>; 2]>,
    phases: u32,
}

impl HeldNetwork {
    pub(crate) fn new(
        problem: &Problem,
        rules: Rules,
        seed: u64,
        deadline: Option<Instant>,
    ) -> Result<Self, Error> {
        let conference = Conference::new(problem.cover(), rules);
        let mut simulator = conference
            .simulator(Order::LockStep(seed))
            .by_mailbox()
            .until(deadline);
        simulator.seed(problem.seeds())?;
        let held = vec![[None, None]; problem.cover().candidates().len()];
        let mut network = Self {
            conference,
            simulator,
            held,
            phases: 0,
        };
        network.run();
        Ok(network)
    }

    /// Whether a group has given a candidate this value.
    pub(crate) fn says(&self, candidate: CandidateId, truth: bool) -> bool {
        self.held[candidate.index()][usize::from(truth)].is_some()
    }

    /// Starts a phase in which the groups apply the rules up to this rung.
    pub(crate) fn ask(&mut self, rung: Rung, marks: &Marks) {
        self.announce(rung, marks);
        self.run();
    }

    /// Starts a wave, but ends it early once a wanted candidate has been ruled out. Returns whether
    /// it did end early.
    ///
    /// A wave spreads a link or so at each tick, so the verdicts with short proofs come first. The
    /// later ticks take far longer, and give only verdicts that no player would want yet.
    pub(crate) fn ask_briefly(
        &mut self,
        rung: Rung,
        marks: &Marks,
        wanted: &[CandidateId],
    ) -> bool {
        self.announce(rung, marks);
        let mut ticks = 0;
        while self.tick() {
            ticks += 1;
            if ticks >= FEWEST_TICKS && wanted.iter().any(|&loser| self.says(loser, false)) {
                // The verdicts are held, so this is only what groups say of suppositions.
                while self.simulator.take(0).is_some() {}
                return true;
            }
        }
        false
    }

    fn announce(&mut self, rung: Rung, marks: &Marks) {
        self.phases += 1;
        self.simulator
            .announce(&self.conference.phase(self.phases, rung, marks));
    }

    /// Puts a held verdict back in the mail, for the next [`run`](Self::run) to deliver. A value
    /// that no group has given is a guess, or another network's verdict. The runner sends those.
    pub(crate) fn release(&mut self, candidate: CandidateId, truth: bool) -> Result<(), Error> {
        match self.held[candidate.index()][usize::from(truth)].clone() {
            Some(verdict) => self.simulator.post(verdict),
            None if truth => self.simulator.clue(candidate)?,
            None => self.simulator.rule_out(candidate)?,
        }
        Ok(())
    }

    /// Delivers mail until the network is quiet, and holds back each new verdict.
    pub(crate) fn run(&mut self) {
        while self.tick() {}
    }

    /// Delivers the mail that is waiting, and holds back each new verdict. Returns false at quiet.
    fn tick(&mut self) -> bool {
        let had_mail = self.simulator.step();
        let pending = self.simulator.pending();
        if pending.iter().any(|message| verdict(message).is_some()) {
            self.hold_verdicts();
        }
        had_mail
    }

    /// Takes each message from the front of the queue, and puts it at the back unless it is a
    /// verdict. Taking one from the middle would move all the rest each time.
    fn hold_verdicts(&mut self) {
        for _ in 0..self.simulator.pending().len() {
            let Some(message) = self.simulator.take(0) else {
                return;
            };
            match verdict(&message) {
                Some((candidate, truth)) => {
                    self.held[candidate.index()][usize::from(truth)].get_or_insert(message);
                }
                None => self.simulator.post(message),
            }
        }
    }
}

/// The candidate and its value, if a constraint or a rule is giving it one.
fn verdict(message: &Message<Remark>) -> Option<(CandidateId, bool)> {
    match (message.to(), message.reason()) {
        (Address::Candidate(candidate), Reason::Rule(_) | Reason::Constraint) => {
            Some((candidate, message.truth()?))
        }
        _ => None,
    }
}
