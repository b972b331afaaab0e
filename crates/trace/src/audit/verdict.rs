//! Checks a trace's end record against what its branches show.

use sudonet_grid::{Limit, Status, counted};
use sudonet_network::FaultSetting;

use crate::{End, Header};

#[derive(Default)]
pub(super) struct Evidence {
    /// The branches with no parent. Only a program's own search makes several.
    pub(super) roots: u64,
    /// The branches with a parent.
    pub(super) guesses: u64,
    /// The branches with no outcome.
    pub(super) unfinished: u64,
    /// The solved branches, less any that repeats the first solution.
    pub(super) solutions: u64,
    /// Whether every guess was followed to a solution or a contradiction.
    pub(super) is_exhausted: bool,
    pub(super) has_stall: bool,
    /// Whether search went on from a stalled branch that has no messages. The trace cannot show
    /// what was left to try there.
    pub(super) has_silent_stall: bool,
    /// Whether a message was duplicated or forged, or an actor restarted.
    pub(super) has_misleading_fault: bool,
    /// The first outcome that its own messages do not support, in words.
    pub(super) false_outcome: Option<String>,
}

impl Evidence {
    pub(super) fn check(&self, end: &End, header: &Header) -> Result<(), String> {
        let Some(status) = end.status else {
            if end.guesses > 0 || end.limit.is_some() {
                return Err("its end record has a verdict's totals, but no verdict".to_owned());
            }
            return Ok(());
        };
        if self.roots <= 1
            && let Some(fault) = &self.false_outcome
        {
            return Err(fault.clone());
        }
        if self.lacks_search(status, end) {
            return Ok(());
        }
        if self.roots <= 1 && end.guesses != self.guesses {
            return Err(format!(
                "its end record gives {} as the number of guesses, but it holds {}",
                end.guesses, self.guesses
            ));
        }
        if !self.supports(status, end, header) {
            return Err(format!(
                "its end record says \"{status}\", but its messages lead to {}",
                self.in_words()
            ));
        }
        if !self.fits_budget(status, end, header) {
            return Err(format!(
                "its end record says \"{status}\", which does not fit the budget that it names"
            ));
        }
        Ok(())
    }

    /// Whether the verdict was reached where no event is sent: on `lanes`, or in a search on
    /// `worlds`. Nothing can contradict it then, and no view tells it as fact.
    fn lacks_search(&self, status: Status, end: &End) -> bool {
        let stops_at_stall = self.has_stall && self.guesses == 0 && end.guesses > 0;
        match status {
            Status::Solved | Status::Multiple | Status::Unsolvable | Status::Limit => {
                self.roots == 0 || stops_at_stall
            }
            Status::Stalled => self.roots == 0,
            _ => false,
        }
    }

    /// Whether the branches lead to this verdict.
    fn supports(&self, status: Status, end: &End, header: &Header) -> bool {
        if self.roots > 1 {
            return match status {
                Status::Solved => self.solutions >= 1,
                Status::Multiple => self.solutions >= 2,
                Status::Stalled => self.has_stall,
                other => matches!(other, Status::Unsolvable | Status::Faulted | Status::Limit),
            };
        }
        // The command line names the engine and the rules, and any faults. A program need not.
        let is_described = header.engine.is_some() && header.rules.is_some();
        let plans_duplicates = header.faults.as_deref().is_some_and(has_duplicates);
        let tried_all = self.is_exhausted || self.has_silent_stall;
        let is_refuted = tried_all && self.solutions == 0;
        match status {
            Status::Solved if end.unique == Some(false) => self.solutions >= 1,
            // Early versions did not note that a search stopped at its first solution.
            Status::Solved => self.solutions == 1,
            Status::Multiple => self.solutions >= 2,
            Status::Unsolvable => is_refuted && !self.has_misleading_fault,
            Status::Faulted => {
                is_refuted && (self.has_misleading_fault || plans_duplicates || !is_described)
            }
            Status::Stalled => self.has_stall && self.guesses == 0,
            // On several threads, the timer can fire just as the last branch ends.
            Status::Limit if end.limit == Some(Limit::Time) && !is_described => true,
            Status::Limit => !self.is_exhausted && self.solutions < 2,
            _ => false,
        }
    }

    /// Whether the end record names a budget just when it should.
    fn fits_budget(&self, status: Status, end: &End, header: &Header) -> bool {
        match (status, end.limit) {
            (Status::Limit, Some(Limit::Time)) => true,
            // Only the clock cuts a run short.
            (Status::Limit, Some(Limit::Guesses)) => self.unfinished == 0,
            (Status::Limit, None) => header.version < 2,
            (_, budget) => budget.is_none(),
        }
    }

    fn in_words(&self) -> String {
        match self.solutions {
            0 if self.is_exhausted && self.has_misleading_fault => {
                "a contradiction, after a duplicated message".to_owned()
            }
            0 if self.is_exhausted => "a contradiction".to_owned(),
            0 if self.has_stall && self.guesses == 0 => "a stall".to_owned(),
            0 => "an unfinished search".to_owned(),
            1 if self.is_exhausted => "exactly one solution".to_owned(),
            1 => "one solution, in an unfinished search".to_owned(),
            several => counted(several, "solution"),
        }
    }
}

/// Whether a plan of faults duplicates messages. The command line saves its `--fault` settings as
/// they were typed, with commas between them.
fn has_duplicates(plan: &str) -> bool {
    plan.split(',')
        .any(|setting| matches!(setting.trim().parse(), Ok(FaultSetting::Duplicate(_))))
}

#[cfg(test)]
mod tests {
    use super::has_duplicates;

    #[test]
    fn only_a_duplicate_setting_plans_duplicates() {
        for plan in [
            "duplicate",
            "duplicate:0.1",
            "drop=1%,duplicate=2%",
            "seed=3, duplicate",
        ] {
            assert!(has_duplicates(plan), "{plan}");
        }
        for plan in ["", "drop=10%, delay", "crash=duplicate"] {
            assert!(!has_duplicates(plan), "{plan}");
        }
    }
}
