//! The messages of a replay that are on their way between two ticks.

use sudonet_grid::{Limit, Reason, printable};
use sudonet_network::{Address, Fault};

use crate::{FaultedMessage, Replay, Tick};

/// A message that has been sent, and not yet handled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Envelope {
    /// Its sender.
    pub from: Address,
    /// Its receiver.
    pub to: Address,
    /// What it says, or `late` if a fault is holding it back.
    pub value: String,
}

impl Replay {
    /// How many messages are on their way once this tick is over. With 0 the network is quiet.
    ///
    /// `None` at the last tick of a replay that a contradiction or a time limit cut short.
    pub fn count_in_flight(&self, tick: u32) -> Option<u64> {
        let is_cut = self.contradiction.is_some() || self.end.limit == Some(Limit::Time);
        if is_cut && tick as usize >= self.ticks.len() {
            return None;
        }
        let mut count = self.delayed_at(tick).count() as u64;
        if let Some(next) = self.arriving_after(tick) {
            let all: u64 = next.messages.iter().map(|&(_, n)| u64::from(n)).sum();
            let is_counted = |hit: &&FaultedMessage| hit.tick == tick + 1;
            let counted = self.delayed_at(tick).filter(is_counted).count() as u64;
            count += all.saturating_sub(counted);
        }
        Some(count)
    }

    /// Those messages, or the first of them, since a replay keeps only so many of each tick.
    pub fn in_flight(&self, tick: u32) -> Vec<Envelope> {
        let mut envelopes = Vec::new();
        if let Some(next) = self.arriving_after(tick) {
            for letter in &next.mail.letters {
                if letter.fault != Some(Fault::Delay) {
                    envelopes.push(Envelope {
                        from: letter.from,
                        to: letter.to,
                        value: printable(&letter.value).to_string(),
                    });
                }
            }
        }
        for hit in self.delayed_at(tick) {
            envelopes.push(Envelope {
                from: hit.from,
                to: hit.to,
                value: "late".to_owned(),
            });
        }
        envelopes
    }

    /// The next tick, unless its mail is the runner's, which is sent only after a quiet.
    fn arriving_after(&self, tick: u32) -> Option<&Tick> {
        let mut later = self.ticks.iter().skip(tick as usize);
        if self.header.is_rounds() {
            // Its looper has the runner's address, and some of its ticks are empty.
            let next = later.find(|next| !next.messages.is_empty())?;
            let has_clues = next.messages.iter().any(|&(why, _)| why == Reason::Clue);
            return if has_clues { None } else { Some(next) };
        }
        let next = later.next()?;
        let mut letters = next.mail.letters.iter();
        let is_runners = letters
            .any(|letter| letter.from == Address::Runner && letter.fault != Some(Fault::Delay));
        if is_runners { None } else { Some(next) }
    }

    /// The delayed messages that were sent by the end of this tick, and are handled after it.
    fn delayed_at(&self, tick: u32) -> impl Iterator<Item = &FaultedMessage> {
        let first = self.faults.partition_point(|hit| hit.tick <= tick);
        let last_due = tick.saturating_add(Fault::DELAY_TURNS + 1);
        self.faults[first..]
            .iter()
            .take_while(move |hit| hit.tick <= last_due)
            .filter(|hit| hit.fault == Fault::Delay)
            // An actor sends in the tick before its message's, and the runner in the same one.
            .filter(move |hit| hit.tick < last_due || hit.from != Address::Runner)
    }
}
