//! `sudonet print`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudonet_lab::booklet::{Booklet, Review, Reviewer};
use sudonet_runner::Engine;

use crate::args::{Global, Guessing, Jobs};
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::{Progress, Total};
use crate::{destination, output};

const EXAMPLES: &str = "The booklet is a web page to print on A4 or Letter. It has up to 1,000 \
puzzles in their order, with their labels, levels and rules, and their solutions at the back. If \
any puzzle cannot be read whole, lacks exactly one solution, claims a wrong one or runs out of its \
budget, each such puzzle is named, and nothing is written.

Examples:
  sudonet print puzzles.txt -o booklet.html
  sudonet print killer.json arrows.json --title \"Club night\" -o booklet.html";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Print {
    /// A file in any layout, - for standard input, or the puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// The heading of each sheet of puzzles [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    guessing: Guessing,
}

impl Print {
    pub(super) fn run(self, global: Global) -> Result<Exit> {
        let ending = self.output.as_ref().and_then(|path| path.extension());
        ensure!(
            !ending.is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")),
            "a booklet is HTML: write a .html file, and print that to PDF from a browser"
        );
        let review = self.review(global)?;
        for complaint in &review.complaints {
            output::complain(complaint);
        }
        let Some(mut booklet) = review.booklet else {
            output::complain("no booklet was written");
            return Ok(review.severity.into());
        };
        if let Some(title) = &self.title {
            booklet = booklet.with_title(title);
        }
        destination::write_to(self.output.as_deref(), |mut out| {
            out.write_all(booklet.html().as_bytes())
                .context("cannot write the booklet")
        })?;
        Ok(Exit::Success)
    }

    fn review(&self, global: Global) -> Result<Review> {
        let inputs = Input::all(self.inputs.clone())?;
        let items: Vec<_> = inputs
            .iter()
            .flat_map(|input| input.items(global.shape, global.reading))
            .take(Booklet::MOST_PUZZLES + 1)
            .collect();
        let mut options = self.guessing.options();
        options.engine = Engine::Direct;
        let reviewer = Reviewer {
            shape: global.shape,
            options,
            jobs: self.jobs.get(),
        };
        let progress = Progress::start(Total::Items(items.len() as u64), !global.quiet);
        Ok(reviewer.review(items, |done| progress.reach(done, done, "done"))?)
    }
}
