//! `sudonet generate`

use anyhow::{Result, anyhow};
use clap::Args;
use sudonet_lab::{Batch, Error, Feed, Generator, Needs};
use sudonet_runner::{Engine, Options};

use crate::args::{Global, Jobs, engines};
use crate::exit::Exit;
use crate::output;
use crate::progress::{Progress, Total};

const EXAMPLES: &str = "Prints one puzzle a line. The same seed gives the same puzzles, whatever the engine and jobs.

Examples:
  sudonet generate --count 10 --seed 42
  sudonet generate --needs x-wing
  sudonet generate --size 16 | sudonet solve --size 16
  sudonet generate --variant anti-knight | sudonet solve --variant anti-knight";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// Only puzzles that stall on the rung below this rule's, and finish once it is added; or `search`
    #[arg(long, value_name = "RULE")]
    needs: Option<Needs>,

    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Which series of puzzles to make
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many full grids to try for each puzzle [default: 100000; 50 for search; 100 for variants and up to 16×16; 10 above]
    #[arg(long, value_name = "N")]
    attempts: Option<u32>,

    /// What proves that there is one solution [default: the fastest that can serve]
    #[arg(long, value_parser = engines())]
    engine: Option<Engine>,

    #[command(flatten)]
    jobs: Jobs,
}

impl Generate {
    pub(super) fn run(self, Global { shape, reading, quiet, .. }: Global) -> Result<Exit> {
        let Self { needs, count, seed, attempts, .. } = self;
        let (mut options, variant) = (Options::default().on_fastest_engine(shape), reading.variant(shape));
        options.engine = self.engine.or(variant.as_ref().map(|_| Engine::Direct)).unwrap_or(options.engine);
        let symbols = reading.symbols.filter(|_| shape.side() > 9).unwrap_or_default();
        let make_worker = || {
            let mut generator = match &variant {
                Some(variant) => Generator::for_variant(variant, &options, needs.unwrap_or_default())?,
                None => Generator::new(shape, &options, needs.unwrap_or_default())?,
            };
            attempts.into_iter().for_each(|attempts| generator.limit_attempts(attempts));
            Ok(move |positions: Vec<u64>| -> Result<String, Error> {
                positions
                    .into_iter()
                    .map(|position| Ok(format!("{}\n", symbols.line(generator.generate(seed, position)?.clues()))))
                    .collect()
            })
        };
        let read = move |feed: &Feed<u64, _>| _ = (0..count).all(|position| feed.push(position));
        let (results, progress) =
            (Batch::new(self.jobs.get()).start(read, make_worker)?, Progress::start(Total::Items(count), !quiet));
        for (made, result) in (1..).zip(results) {
            match result.flatten() {
                Ok(line) => progress.print(line.as_bytes())?,
                Err(effort @ Error::NotFound(_)) => {
                    let advice = if shape.side() < 9 { "a larger --size" } else { "another --seed" };
                    progress.aside(|| output::complain(&format!("{effort}; try more --attempts, or {advice}")));
                    return Ok(Exit::Unsolved);
                }
                Err(none @ (Error::NoGrid | Error::NoGridFound)) => {
                    progress.aside(|| output::complain(&none.to_string()));
                    return Ok(Exit::Unsolved);
                }
                Err(fault) => return Err(anyhow!(fault)),
            }
            progress.reach(made, made, "done");
        }
        Ok(Exit::Success)
    }
}
