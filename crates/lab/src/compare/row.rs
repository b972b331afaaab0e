//! One row of a comparison's table.

use std::time::Duration;

use sudonet_grid::{Rules, grouped};
use sudonet_runner::{Engine, Options, Search};

const HEADINGS: [&str; 8] = [
    "engine", "rules", "search", "branch", "finished", "guesses", "messages", "time",
];

/// One configuration's totals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The rules that it ran.
    pub rules: Rules,
    /// The puzzles that it found solved, unsolvable or ambiguous.
    pub finished: usize,
    /// The puzzles on which a budget ran out.
    pub over_budget: usize,
    /// Its guesses.
    pub guesses: u64,
    /// Its messages.
    pub messages: u64,
    /// Its time on one thread, set-up included.
    pub time: Duration,
}

impl Row {
    /// The first line of the table.
    pub fn headings() -> String {
        aligned(HEADINGS)
    }

    /// Its line of the table, given the options that it ran with and the number of puzzles.
    pub fn line(&self, options: &Options, puzzles: usize) -> String {
        let mut search = options.search.name();
        let mut branch = options.branch.name();
        if options.search == Search::None {
            branch = "-";
        } else if matches!(options.engine, Engine::Lanes | Engine::Worlds) {
            search = "its own";
            branch = "-";
        }
        aligned([
            options.engine.name(),
            &self.rules.to_string(),
            search,
            branch,
            &format!("{}/{puzzles}", self.finished),
            &grouped(self.guesses),
            &grouped(self.messages),
            &format!("{:.1?}", self.time),
        ])
    }
}

fn aligned(cells: [&str; 8]) -> String {
    let [
        engine,
        rules,
        search,
        branch,
        finished,
        guesses,
        messages,
        time,
    ] = cells;
    format!(
        "{engine:<8} {rules:<26} {search:<10} {branch:<10} \
         {finished:>13} {guesses:>12} {messages:>14} {time:>9}\n"
    )
}
