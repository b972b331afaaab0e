//! Counts a batch's results, for the summary line and for the table that `--stats` shows.

use std::time::Duration;

use sudonet_grid::{Reason, Stats, Status, counted, grouped};

/// How many records had each result. Each chunk gets its own tally, and the writer merges them.
///
/// ```
/// use std::time::Duration;
/// use sudonet_grid::Status;
/// use sudonet_lab::Tally;
///
/// let mut tally = Tally::default();
/// tally.count_answer(Status::Solved, 0, None);
/// tally.count("invalid");
/// let summary = tally.summary(Duration::from_secs(1));
/// assert_eq!(summary, "2 puzzles in 1.0s: 1 solved, 1 invalid; no guessing");
/// ```
#[derive(Debug, Default)]
pub struct Tally {
    /// In order of first appearance.
    headings: Vec<Heading>,
    /// How many puzzles needed guessing; `None` for a job that does not count guesses.
    guessed: Option<u64>,
    guesses: u64,
    stats: Option<Box<Stats>>,
}

/// How many records the summary lists under one word, such as a status or a rung.
#[derive(Debug)]
struct Heading {
    word: &'static str,
    records: u64,
}

impl Tally {
    /// Counts one record under a word of the summary.
    #[inline]
    pub fn count(&mut self, word: &'static str) {
        self.add_records(word, 1);
    }

    /// Counts one answer under its status, with what it cost.
    #[inline]
    pub fn count_answer(&mut self, status: Status, guesses: u64, stats: Option<Box<Stats>>) {
        self.count(status.name());
        *self.guessed.get_or_insert(0) += u64::from(guesses > 0);
        self.add_costs(guesses, stats);
    }

    /// Adds the counts of other records.
    pub fn merge(&mut self, other: Self) {
        for Heading { word, records } in other.headings {
            self.add_records(word, records);
        }
        if let Some(guessed) = other.guessed {
            *self.guessed.get_or_insert(0) += guessed;
        }
        self.add_costs(other.guesses, other.stats);
    }

    #[inline]
    fn add_records(&mut self, word: &'static str, records: u64) {
        match self
            .headings
            .iter_mut()
            .find(|heading| heading.word == word)
        {
            Some(heading) => heading.records += records,
            None => self.headings.push(Heading { word, records }),
        }
    }

    #[inline]
    fn add_costs(&mut self, guesses: u64, stats: Option<Box<Stats>>) {
        self.guesses += guesses;
        let Some(more) = stats else {
            return;
        };
        match &mut self.stats {
            Some(total) => **total += &more,
            None => self.stats = Some(more),
        }
    }

    /// How many records have been counted.
    pub fn records(&self) -> u64 {
        self.headings.iter().map(|heading| heading.records).sum()
    }

    /// One line: the records under each word, and how many needed guessing.
    pub fn summary(&self, elapsed: Duration) -> String {
        let puzzles = counted(self.records(), "puzzle");
        let mut counts = Vec::new();
        for Heading { word, records } in &self.headings {
            counts.push(format!("{} {word}", grouped(*records)));
        }
        let guessing = match self.guessed {
            None => String::new(),
            Some(0) => "; no guessing".to_owned(),
            Some(puzzles) => format!("; {} needed guessing", grouped(puzzles)),
        };
        format!(
            "{puzzles} in {elapsed:.1?}: {}{guessing}",
            counts.join(", ")
        )
    }

    /// The totals over all puzzles, leaving out what the engine does not have.
    pub fn statistics(&self, elapsed: Duration) -> String {
        let mut text = figure("guesses", &grouped(self.guesses));
        let Some(stats) = &self.stats else {
            return text + &figure("time", &format!("{elapsed:.2?}"));
        };
        for (name, count) in [
            ("tasks", stats.tasks as u64),
            ("rounds", stats.rounds),
            ("messages sent", stats.messages()),
            ("messages heeded", stats.heeded),
            ("deepest mailbox", stats.deepest_mailbox as u64),
        ] {
            if count > 0 {
                text += &figure(name, &grouped(count));
            }
        }
        text += &figure("set-up time", &format!("{:.2?}", stats.setup_time));
        text += &figure("solve time", &format!("{:.2?}", stats.solve_time));

        text.push('\n');
        text += &row("rule or reason", "deductions", "messages");
        for reason in Reason::all() {
            let deductions = stats.deductions_by(reason);
            let messages = stats.messages_for(reason);
            if deductions > 0 || messages > 0 {
                text += &row(reason.name(), &grouped(deductions), &grouped(messages));
            }
        }
        if self.guesses > 0 {
            text += "Each guess starts a branch, whose marks count as clues.\n";
        }
        text
    }
}

fn figure(name: &str, value: &str) -> String {
    format!("{name:<16}{value:>12}\n")
}

fn row(reason: &str, deductions: &str, messages: &str) -> String {
    format!("{reason:<16}{deductions:>12}{messages:>14}\n")
}
