//! What a run came to: the summary line, and `--stats`.

use std::fmt::Write;
use std::time::Duration;

use sudonet_grid::{Answer, ProblemAnswer, ProblemVerdict, Reason, Stats, counted, grouped};

use crate::exit::Exit;

#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) exit: Exit,
    /// How many records got each status, in order of first appearance.
    statuses: Vec<(&'static str, u64)>,
    /// How many puzzles needed guessing; `None` for work that does not say.
    guessed: Option<u64>,
    guesses: u64,
    stats: Option<Box<Stats>>,
}

impl Tally {
    #[inline]
    pub(crate) fn count(&mut self, status: &'static str, records: u64, exit: Exit) {
        self.exit = self.exit.max(exit);
        match self.statuses.iter_mut().find(|(known, _)| *known == status) {
            Some((_, count)) => *count += records,
            None => self.statuses.push((status, records)),
        }
    }

    #[inline]
    pub(crate) fn count_answer(&mut self, answer: Answer) {
        self.count(
            answer.verdict.status().name(),
            1,
            Exit::from(&answer.verdict),
        );
        self.add_costs(
            Some(u64::from(answer.guesses > 0)),
            answer.guesses,
            answer.stats,
        );
    }

    pub(crate) fn count_problem_answer(&mut self, answer: ProblemAnswer) {
        let is_solved = matches!(answer.verdict, ProblemVerdict::Solved { .. });
        self.count(
            answer.verdict.status().name(),
            1,
            if is_solved {
                Exit::Success
            } else {
                Exit::Unsolved
            },
        );
        self.add_costs(
            Some(u64::from(answer.guesses > 0)),
            answer.guesses,
            answer.stats,
        );
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.exit = self.exit.max(other.exit);
        other
            .statuses
            .into_iter()
            .for_each(|(status, records)| self.count(status, records, Exit::Success));
        self.add_costs(other.guessed, other.guesses, other.stats);
    }

    #[inline]
    fn add_costs(&mut self, guessed: Option<u64>, guesses: u64, stats: Option<Box<Stats>>) {
        if let Some(guessed) = guessed {
            *self.guessed.get_or_insert(0) += guessed;
        }
        self.guesses += guesses;
        match (&mut self.stats, stats) {
            (Some(total), Some(more)) => **total += &more,
            (total @ None, first) => *total = first,
            (Some(_), None) => {}
        }
    }

    pub(crate) fn records(&self) -> u64 {
        self.statuses.iter().map(|&(_, count)| count).sum()
    }

    pub(crate) fn summary(&self, elapsed: Duration) -> String {
        let statuses: Vec<String> = self
            .statuses
            .iter()
            .map(|&(status, count)| format!("{} {status}", grouped(count)))
            .collect();
        let guessing = match self.guessed {
            None => String::new(),
            Some(0) => "; no guessing".to_owned(),
            Some(puzzles) => format!("; {} needed guessing", grouped(puzzles)),
        };
        format!(
            "{} in {elapsed:.1?}: {}{guessing}",
            counted(self.records(), "puzzle"),
            statuses.join(", ")
        )
    }

    /// The totals over all puzzles, leaving out what the engine does not have.
    pub(crate) fn statistics(&self, elapsed: Duration) -> String {
        let mut text = String::new();
        let mut line = |name: &str, value: String| _ = writeln!(text, "{name:<16}{value:>12}");
        line("guesses", grouped(self.guesses));
        let Some(stats) = &self.stats else {
            line("time", format!("{elapsed:.2?}"));
            return text;
        };
        let counts = [
            ("tasks", stats.tasks as u64),
            ("rounds", stats.rounds),
            ("messages sent", stats.messages()),
            ("messages heeded", stats.heeded),
            ("deepest mailbox", stats.deepest_mailbox as u64),
        ];
        counts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .for_each(|(name, count)| line(name, grouped(count)));
        line("set-up time", format!("{:.2?}", stats.setup_time));
        line("solve time", format!("{:.2?}", stats.solve_time));
        _ = writeln!(
            text,
            "\n{:<16}{:>12}{:>14}",
            "rule or reason", "deductions", "messages"
        );
        for reason in Reason::all() {
            let counts = [stats.deductions_by(reason), stats.messages_for(reason)];
            if counts != [0, 0] {
                _ = writeln!(
                    text,
                    "{reason:<16}{:>12}{:>14}",
                    grouped(counts[0]),
                    grouped(counts[1])
                );
            }
        }
        if self.guesses > 0 {
            text.push_str("Each guess starts a branch, whose marks count as clues.\n");
        }
        text
    }
}
