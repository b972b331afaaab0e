//! `sudonet solve --all`

use std::ops::ControlFlow;

use anyhow::Result;
use sudonet_formats::{Format, Record};
use sudonet_grid::{Marks, counted};
use sudonet_lab::runtime_for;
use sudonet_runner::{Count, Options, ProblemSolver};

use crate::args::Global;
use crate::exit::Exit;
use crate::input::{Input, Item};
use crate::output;
use crate::partly_read::{self, Caveat, Told};
use crate::progress::{Progress, Total};

pub(super) struct Listing {
    pub(super) format: Format,
    pub(super) options: Options,
    pub(super) global: Global,
}

impl Listing {
    /// Takes one record at a time, since each solution is written as soon as it is found.
    pub(super) fn run(&self, inputs: &[Input]) -> Result<Exit> {
        let (
            Global {
                shape,
                reading,
                quiet,
                ..
            },
            mut exit,
        ) = (self.global, Exit::Success);
        ProblemSolver::new(shape.cover(), &self.options)?;
        let progress = Progress::start(Total::Unknown, !quiet);
        output::print(self.format.header())?;
        let mut told = Told::default();
        for item in inputs
            .iter()
            .flat_map(|input| input.items(shape, reading, |stream| stream))
        {
            let listed = match item {
                Ok(mut item) => {
                    if let Item::Sudoku(record) = &mut item {
                        self.check_record(record, &mut told, &mut exit)?;
                    }
                    self.list(&item, &progress)?
                }
                Err(unreadable) => Err(unreadable.to_string()),
            };
            exit = exit.max(listed.unwrap_or_else(|cause| {
                progress.aside(|| output::complain(&cause));
                Exit::Error
            }));
        }
        Ok(exit)
    }

    /// Makes a record invalid if it is only partly read, and warns of what its results do not show.
    fn check_record(&self, record: &mut Record, told: &mut Told, exit: &mut Exit) -> Result<()> {
        if let Some(invalid) = partly_read::refusal(record, &self.options)? {
            record.puzzle = Err(invalid);
        } else if matches!(self.format, Format::Line | Format::Marks)
            && let Some(warning) = Caveat::of(record).and_then(|caveat| told.once(caveat))
        {
            output::complain(&warning);
        }
        if let Some(warning) = record.solution_warning() {
            output::complain(&format!("warning: {warning}"));
            *exit = (*exit).max(Exit::Unsolved);
        }
        Ok(())
    }

    /// The inner error is one record's, after which the others go on.
    fn list(&self, item: &Item, progress: &Progress) -> Result<Result<Exit, String>> {
        item.warnings()
            .for_each(|warning| output::complain(&warning));
        let (source, problem) = match item.problem() {
            Ok(problem) => (item.source(), problem),
            Err(invalid) => {
                let mut out = Vec::new();
                match item {
                    Item::Sudoku(record) => self.format.write(&mut out, record, None),
                    Item::Cover(record) => self.format.write(&mut out, record, None),
                }
                progress.print(&out)?;
                return Ok(Err(invalid.to_string()));
            }
        };
        let room = self.options.has_room_for(&problem);
        let mut solver =
            match room.and_then(|()| ProblemSolver::new(problem.cover(), &self.options)) {
                Ok(solver) => solver,
                Err(lacking) => return Ok(Err(format!("{source}: {lacking}"))),
            };
        let (mut number, mut written) = (0, Ok(()));
        let write = |solution| {
            number += 1;
            written = progress.print(&self.text(item, number, &solution));
            progress.reach(0, number, "solutions");
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let count = runtime_for(&self.options)?.block_on(solver.list(&problem, write))?;
        written?;
        let (ending, is_whole) = match count {
            Count::Exactly(_) => ("", true),
            Count::Stalled => ("; the rules stalled, and search is off", false),
            _ => (" before a budget ran out; there may be more", false),
        };
        if !self.global.quiet || !is_whole {
            progress.aside(|| {
                output::remark(&format!(
                    "{source}: {}{ending}",
                    counted(number, "solution")
                ))
            });
        }
        Ok(Ok(if is_whole && number > 0 {
            Exit::Success
        } else {
            Exit::Unsolved
        }))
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
