//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Arg, ArgAction, Args, value_parser};
use sudonet_grid::Shape;
use sudonet_runner::{Branch, Engine, Options, RuleList, Search};
use tracing::level_filters::LevelFilter;

use crate::reading::Reading;
use crate::values::named;

/// Far more threads than any machine gains from, and few enough for any to start.
const MOST_JOBS: u64 = 1024;

const RULES_HELP: &str = "The rules to use, separated by commas [default: all, but no chains or \
nets above 1,000 candidates]

Lists: all, singles, pairs, triples, quads, fish, none. Rules: naked-single, hidden-single, \
locked, naked-pair, hidden-pair, naked-triple, hidden-triple, naked-quad, hidden-quad, x-wing, \
swordfish, jellyfish, chains, nets, and nested-nets, which `all` leaves out. Each rule includes \
its smaller sizes. Every list implies singles, except that on the direct engine naked-single, \
hidden-single and none give just what is named.";

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "For every command")]
pub(crate) struct Global {
    /// The shape that `--size`, `--box` and `--regions` give.
    #[arg(skip = Shape::CLASSIC)]
    pub(crate) shape: Shape,

    /// Log each heeded message on standard error; twice for every message. RUST_LOG works too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub(crate) verbose: u8,

    /// Leave out the progress bar, the summary and advice
    #[arg(short, long, global = true)]
    pub(crate) quiet: bool,

    #[command(flatten)]
    pub(crate) reading: Reading,
}

/// Which engine, rules and search to solve with.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Solving")]
pub(crate) struct Solving {
    /// What applies the rules [default: network]
    #[arg(long, value_parser = engines())]
    pub(crate) engine: Option<Engine>,

    /// The rules to use, such as `locked,pairs` [default: all]
    #[arg(long, value_name = "LIST", long_help = RULES_HELP)]
    pub(crate) rules: Option<RuleList>,

    #[command(flatten)]
    pub(crate) searching: Searching,
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Solving")]
pub(crate) struct Searching {
    /// What to do when the rules stall. worlds tries many guesses in each message, and cannot be
    /// traced [default: worlds for solve and count on network, unless logging; otherwise fork]
    #[arg(long, value_parser = searches())]
    search: Option<Search>,

    #[command(flatten)]
    pub(crate) guessing: Guessing,
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Solving")]
pub(crate) struct Guessing {
    /// Where to guess: the tightest group, the tightest cell, or the first open cell [default:
    /// group]
    #[arg(long, value_parser = named(Branch::ALL, Branch::name))]
    pub(crate) branch: Option<Branch>,

    /// Give up on a puzzle after this many guesses [default: 10000000]
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    /// Give up on a puzzle after this long: seconds, or a number with ms, s, m or h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl Solving {
    pub(crate) fn options(&self) -> Options {
        let mut options = self.searching.options();
        options.engine = self.engine.unwrap_or(options.engine);
        options.rules = self.rules.unwrap_or(options.rules);
        options
    }

    /// The options for finding many solutions. `direct` is quickest at that, so it is the engine
    /// unless the flags call for another.
    pub(crate) fn options_for_many_solutions(&self) -> Options {
        if self.engine.is_some() || self.searching.search == Some(Search::Worlds) {
            return self.unwatched_options();
        }
        let mut options = self.options();
        options.engine = Engine::Direct;
        options
    }

    /// The options of a command that shows no message, and so may search on worlds.
    pub(crate) fn unwatched_options(&self) -> Options {
        let mut options = self.options();
        let is_logged = LevelFilter::current() >= LevelFilter::DEBUG;
        if options.engine == Engine::Network && self.searching.search.is_none() && !is_logged {
            options.search = Search::Worlds;
        }
        options
    }
}

impl Searching {
    pub(crate) fn options(&self) -> Options {
        let mut options = self.guessing.options();
        options.search = self.search.unwrap_or(options.search);
        options
    }
}

impl Guessing {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.branch = self.branch.unwrap_or(options.branch);
        options.max_guesses = self.max_guesses.unwrap_or(options.max_guesses);
        options.timeout = self.timeout;
        options
    }
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = None)]
pub(crate) struct Jobs {
    /// How many puzzles to work on at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_JOBS))]
    jobs: Option<u64>,
}

impl Jobs {
    pub(crate) fn get(self) -> NonZeroUsize {
        match self.jobs.and_then(|jobs| NonZeroUsize::new(jobs as usize)) {
            Some(asked) => asked,
            None => std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }
}

pub(crate) fn engines() -> impl TypedValueParser<Value = Engine> {
    named(Engine::ALL, Engine::name)
}

/// The help of `--engine`, where only an engine that sends messages will do.
pub(crate) fn traceable(engine: Arg) -> Arg {
    engine
        .help("What applies the rules: network or rounds [default: network]")
        .hide_possible_values(true)
}

pub(crate) fn searches() -> impl TypedValueParser<Value = Search> {
    named(Search::ALL, Search::name)
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a time such as 2, 0.5, 200ms or 3m";
    let mut number = text;
    let mut seconds_each = 1.0;
    for (unit, seconds) in [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)] {
        if let Some(rest) = text.strip_suffix(unit) {
            number = rest;
            seconds_each = seconds;
            break;
        }
    }
    let number: f64 = number.trim().parse().map_err(|_| EXPECTED)?;
    Duration::try_from_secs_f64(number * seconds_each).map_err(|_| EXPECTED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_units_and_are_never_negative() {
        for (text, milliseconds) in [("2", 2000), ("0.5s", 500), ("200ms", 200), ("3m", 180_000)] {
            assert_eq!(duration(text), Ok(Duration::from_millis(milliseconds)));
        }
        for text in ["-1", "NaN", "1e99", "soon", ""] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
