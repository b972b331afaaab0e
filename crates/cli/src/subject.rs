//! What the one INPUT of `trace`, `explain`, `demo` or `experiment` holds: a problem to solve, or a
//! saved trace to read.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal};

use anyhow::{Context, Result, bail};
use sudonet_formats::{ReadError, Reader, decoded};
use sudonet_grid::Puzzle;
use sudonet_lab::{Item, Traceable, warning_text};
use sudonet_play::Failure;
use sudonet_runner::Options;
use sudonet_trace::Export;

use crate::args::Global;
use crate::input::{Input, Items, called};
use crate::output;

/// What there is to trace.
pub(crate) enum Subject {
    Problem(Box<Traceable>),
    Saved {
        name: String,
        trace: Box<dyn BufRead>,
    },
}

impl Subject {
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::Problem(Box::new(Traceable::of_puzzle(puzzle)))
    }

    pub(crate) fn open(
        argument: Option<OsString>,
        global: Global,
        options: &Options,
    ) -> Result<Self> {
        let Global { shape, reading, .. } = global;
        let input = Input::only(argument)?;
        if matches!(input, Input::Text(_)) || input.is_dlx(reading) {
            return Self::first_of(input.items(shape, reading), &input, options);
        }

        let name = input.name();
        let text = BufReader::new(decoded(input.bytes()?, reading.encoding));
        let peeked =
            sudonet_trace::peek(text).map_err(|error| ReadError::Io(name.clone(), error))?;
        if let Some(export) = peeked.export {
            admit(export, called(&name), global)?;
            let trace = Box::new(peeked.whole);
            return Ok(Self::Saved { name, trace });
        }
        if input.regular_file().is_some() {
            return Self::first_of(input.items(shape, reading), &input, options);
        }
        // A pipe cannot be opened again, so read on from what has been taken out of it.
        let records = Reader::new(peeked.whole, &name, shape)
            .with_options(reading.options_for_text())
            .with_constraints(reading.added)
            .ignoring(reading.ignore);
        let items = records.map(|record| record.map(Item::Sudoku));
        Self::first_of(Box::new(items), &input, options)
    }

    fn first_of(mut items: Items, input: &Input, options: &Options) -> Result<Self> {
        let item = items.next().context("no puzzle found")??;
        for warning in item.warnings() {
            output::tell(&warning_text(warning));
        }
        let traceable = Traceable::of_item(item, input.file_name(), options)?;
        if let Some(warning) = &traceable.respelling {
            output::complain(warning);
        }
        if !may_be_typed(input) && items.next().is_some() {
            let name = input.name();
            output::complain(&format!(
                "{} holds more than one record; this is the first",
                called(&name)
            ));
        }
        Ok(Self::Problem(Box::new(traceable)))
    }
}

/// Whether looking for a second record might wait for someone to type it.
fn may_be_typed(input: &Input) -> bool {
    let is_stream = !matches!(input, Input::Text(_)) && input.regular_file().is_none();
    is_stream && io::stdin().is_terminal()
}

/// Refuses a trace that cannot be read back, or not with these flags. A page or a trace as text
/// would get a misleading error if it were taken for a puzzle.
fn admit(export: Export, name: &str, global: Global) -> Result<()> {
    match export {
        Export::Page => {
            bail!("{name} is a page for a browser; a trace to read back is saved as .jsonl")
        }
        Export::Text => bail!("{name} is a trace as text; one to read back is saved as .jsonl"),
        Export::Saved if !global.reading.added.is_empty() => {
            bail!(Failure::VariantOnSavedTrace(name.to_owned()))
        }
        Export::Saved => Ok(()),
    }
}
