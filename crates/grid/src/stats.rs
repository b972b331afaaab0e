//! What a solve cost.

use std::ops::AddAssign;
use std::time::Duration;

use crate::{Rule, Rules};

/// Why a message was sent, or a candidate decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[derive(strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// The runner gave it: a clue, a pencil mark, or the marks that a branch starts from.
    Clue,
    /// It only steers the run, such as by starting a phase, and says nothing about the grid.
    Control,
    /// A candidate tells its groups what it believes.
    Report,
    /// A true candidate rules out those that share a group with it.
    Exclusion,
    /// A constraint rules out the candidates that are on no path through its diagram.
    Constraint,
    /// A rule deduced it, or needs it to make a deduction.
    #[strum(transparent)]
    Rule(Rule),
    /// A custom group sent it.
    Custom,
}

/// The reasons that are not rules, in the order of [`Reason::index`].
const PLAIN: [Reason; 6] = [
    Reason::Clue,
    Reason::Control,
    Reason::Report,
    Reason::Exclusion,
    Reason::Constraint,
    Reason::Custom,
];

impl Reason {
    /// How many reasons there are, which is the length of a table with an entry for each.
    pub const COUNT: usize = PLAIN.len() + Rule::COUNT;

    /// Every reason.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let rules = Rules::EVERY.iter().map(Self::Rule);
        PLAIN.into_iter().chain(rules)
    }

    /// Its position in [`Reason::all`].
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Clue => 0,
            Self::Control => 1,
            Self::Report => 2,
            Self::Exclusion => 3,
            Self::Constraint => 4,
            Self::Custom => 5,
            Self::Rule(rule) => PLAIN.len() + rule as usize,
        }
    }

    /// Its name in traces and statistics.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Counts and times for one or more runs of an engine. A count that does not apply to an
/// engine stays 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many actors one network has.
    pub tasks: usize,
    /// The messages that changed their receiver.
    pub heeded: u64,
    /// The most messages that waited in any one mailbox.
    pub deepest_mailbox: usize,
    /// The rounds of the `rounds` engine.
    pub rounds: u64,
    /// The time spent building engines. Only `sudonet-runner` measures times.
    pub setup_time: Duration,
    /// The time spent solving.
    pub solve_time: Duration,
    /// Messages sent, by [`Reason::index`].
    pub sent: [u64; Reason::COUNT],
    /// Candidates decided, by [`Reason::index`].
    pub decided: [u64; Reason::COUNT],
}

impl Stats {
    /// All messages sent, clues included.
    pub fn messages(&self) -> u64 {
        self.sent.iter().sum()
    }

    /// The messages sent for one reason.
    pub fn messages_for(&self, reason: Reason) -> u64 {
        self.sent[reason.index()]
    }

    /// Splits the messages and the solve time evenly among `count` problems that shared their
    /// runs. The shares of messages add up to the whole.
    pub fn shares(&self, count: usize) -> impl Iterator<Item = Self> {
        let parts = count.max(1) as u64;
        let mut least = self.clone();
        least.sent = self.sent.map(|whole| whole / parts);
        least.heeded /= parts;
        least.solve_time /= parts as u32;
        let sent_left_over = self.sent.map(|whole| whole % parts);
        let heeded_left_over = self.heeded % parts;
        (0..count as u64).map(move |position| {
            let mut share = least.clone();
            for (sent, &left_over) in share.sent.iter_mut().zip(&sent_left_over) {
                *sent += u64::from(position < left_over);
            }
            share.heeded += u64::from(position < heeded_left_over);
            share
        })
    }

    /// The candidates decided for one reason.
    pub fn deductions_by(&self, reason: Reason) -> u64 {
        self.decided[reason.index()]
    }
}

impl AddAssign<&Self> for Stats {
    /// Sums the counts and times, and keeps the larger of each size.
    fn add_assign(&mut self, other: &Self) {
        self.tasks = self.tasks.max(other.tasks);
        self.deepest_mailbox = self.deepest_mailbox.max(other.deepest_mailbox);
        self.heeded += other.heeded;
        self.rounds += other.rounds;
        self.setup_time += other.setup_time;
        self.solve_time += other.solve_time;
        for reason in 0..Reason::COUNT {
            self.sent[reason] += other.sent[reason];
            self.decided[reason] += other.decided[reason];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_follow_the_list() {
        assert!(Reason::all().map(Reason::index).eq(0..Reason::COUNT));
    }

    #[test]
    fn names_are_those_that_traces_have() {
        let names = PLAIN.map(Reason::name).join(" ");
        assert_eq!(names, "clue control report exclusion constraint custom");
        let x_wing = Reason::Rule(Rule::XWing);
        assert_eq!(x_wing.name(), "x-wing");
        assert_eq!(format!("{:5}|{x_wing:7}|", Reason::Clue), "clue |x-wing |");
    }
}
