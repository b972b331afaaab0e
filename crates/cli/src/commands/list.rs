//! `sudonet solve --all`

use std::ops::ControlFlow;

use anyhow::Result;
use sudonet_formats::{Format, Record};
use sudonet_grid::{Marks, Problem, counted};
use sudonet_lab::{Item, refusal_if_partly_read, runtime_for};
use sudonet_runner::{Count, Options, ProblemSolver};

use crate::args::Global;
use crate::caveat::{Caveat, Told};
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::progress::{Progress, Total};

/// Whether a format has room for nothing but the grid, so that anything else that the user should
/// know must go to standard error.
#[inline]
pub(super) fn is_terse(format: Format) -> bool {
    matches!(format, Format::Line | Format::Marks)
}

pub(super) struct Listing {
    format: Format,
    options: Options,
    quiet: bool,
    progress: Progress,
    told: Told,
    /// The worst that any record has called for so far.
    exit: Exit,
}

impl Listing {
    /// Takes one record at a time, since each solution is written as soon as it is found.
    pub(super) fn run(
        inputs: &[Input],
        format: Format,
        options: Options,
        global: Global,
    ) -> Result<Exit> {
        // Options that can serve no record are refused once, before any output.
        ProblemSolver::new(global.shape.cover(), &options)?;
        let mut listing = Self {
            format,
            options,
            quiet: global.quiet,
            progress: Progress::start(Total::Unknown, !global.quiet),
            told: Told::default(),
            exit: Exit::Success,
        };
        output::print(format.header())?;
        for input in inputs {
            for item in input.items(global.shape, global.reading) {
                match item {
                    Ok(item) => listing.take(item)?,
                    Err(unreadable) => listing.skip(&unreadable.to_string()),
                }
            }
        }
        Ok(listing.exit)
    }

    /// Lists a record's solutions, or says why it is skipped. An error ends the whole run.
    fn take(&mut self, mut item: Item) -> Result<()> {
        if let Item::Sudoku(record) = &mut item {
            self.check(record)?;
        }
        for warning in item.warnings() {
            output::complain(&output::warning_text(warning));
        }
        let problem = match item.problem() {
            Ok(problem) => problem,
            Err(invalid) => {
                self.progress.print(&self.invalid_text(&item))?;
                self.skip(&invalid.to_string());
                return Ok(());
            }
        };
        let room = self.options.has_room_for(&problem);
        match room.and_then(|()| ProblemSolver::new(problem.cover(), &self.options)) {
            Ok(solver) => self.list(&item, &problem, solver)?,
            Err(lacking) => self.skip(&format!("{}: {lacking}", item.source())),
        }
        Ok(())
    }

    fn skip(&mut self, cause: &str) {
        self.progress.aside(|| output::complain(cause));
        self.exit = Exit::Error;
    }

    /// Makes a record invalid if it is only partly read, and warns of what its results do not show.
    fn check(&mut self, record: &mut Record) -> Result<()> {
        if let Some(invalid) = refusal_if_partly_read(record, &self.options)? {
            record.puzzle = Err(invalid);
        } else if is_terse(self.format)
            && let Some(caveat) = Caveat::of(record)
            && let Some(warning) = self.told.once(caveat)
        {
            output::complain(&warning);
        }
        if let Some(warning) = record.solution_warning() {
            output::complain(&output::warning_text(&warning));
            self.exit = self.exit.max(Exit::Unsolved);
        }
        Ok(())
    }

    fn list(&mut self, item: &Item, problem: &Problem, mut solver: ProblemSolver) -> Result<()> {
        let mut found = 0;
        let mut written = Ok(());
        let write = |solution| {
            found += 1;
            written = self.progress.print(&self.text(item, found, &solution));
            self.progress.reach(0, found, "solutions");
            match written {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        };
        let count = runtime_for(&self.options)?.block_on(solver.list(problem, write))?;
        written?;

        let is_whole = matches!(count, Count::Exactly(_));
        if !is_whole || found == 0 {
            self.exit = self.exit.max(Exit::Unsolved);
        }
        if !is_whole || !self.quiet {
            let ending = match count {
                Count::Exactly(_) => "",
                Count::Stalled => "; the rules stalled, and search is off",
                _ => " before a budget ran out; there may be more",
            };
            let summary = format!("{}: {}{ending}", item.source(), counted(found, "solution"));
            self.progress.aside(|| output::remark(&summary));
        }
        Ok(())
    }

    fn invalid_text(&self, item: &Item) -> Vec<u8> {
        let mut out = Vec::new();
        match item {
            Item::Sudoku(record) => self.format.write(&mut out, record, None),
            Item::Cover(record) => self.format.write(&mut out, record, None),
        }
        out
    }

    fn text(&self, item: &Item, number: u64, solution: &Marks) -> Vec<u8> {
        let mut out = Vec::new();
        match item {
            Item::Sudoku(record) => self.format.write_listed(&mut out, record, number, solution),
            Item::Cover(record) => self.format.write_listed(&mut out, record, number, solution),
        }
        out
    }
}
