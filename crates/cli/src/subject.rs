//! What the one INPUT of `trace`, `explain`, `demo` or `experiment` holds: a problem to solve, or a
//! saved trace to read.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sudonet_formats::{ReadError, Reader, Record, Symbols, decoded};
use sudonet_grid::{Problem, Puzzle};
use sudonet_lab::{Item, refusal_if_partly_read, warning_text};
use sudonet_runner::Options;
use sudonet_trace::Header;

use crate::args::Global;
use crate::input::{Input, SNIFF, called};
use crate::output;

/// What there is to trace.
pub(crate) enum Subject {
    Problem(Problem, Box<Header>),
    Saved {
        name: String,
        trace: Box<dyn BufRead>,
    },
}

impl Subject {
    pub(crate) fn of_puzzle(puzzle: &Puzzle, label: Option<String>) -> Self {
        let mut header = Header::for_puzzle(puzzle);
        header.label = label;
        Self::Problem(puzzle.into(), Box::new(header))
    }

    /// Tells a saved trace from a puzzle by its first line.
    pub(crate) fn open(
        argument: Option<OsString>,
        global: Global,
        options: &Options,
    ) -> Result<Self> {
        let Global { shape, reading, .. } = global;
        let input = Input::only(argument)?;
        if matches!(input, Input::Text(_)) || input.is_dlx(reading) {
            return Self::first_of(input.items(shape, reading), true, options);
        }

        let name = input.name();
        let mut rest = BufReader::new(decoded(input.bytes()?, reading.encoding));
        let mut first_line = Vec::new();
        rest.by_ref()
            .take(SNIFF)
            .read_until(b'\n', &mut first_line)
            .map_err(|error| ReadError::Io(name.clone(), error))?;
        refuse_other_exports(called(&name), &first_line, &mut rest)?;
        let is_saved = sudonet_trace::is_saved(&first_line);
        let whole = Cursor::new(first_line).chain(rest);

        if is_saved {
            if !reading.added.is_empty() {
                let name = called(&name);
                bail!("{name} is a saved trace, so it is too late for --variant or --regions");
            }
            let trace = Box::new(whole);
            return Ok(Self::Saved { name, trace });
        }
        if input.regular_file().is_some() {
            return Self::first_of(input.items(shape, reading), true, options);
        }
        // A pipe cannot be opened again, so read on from what has been taken out of it.
        let records = Reader::new(whole, &name, shape)
            .with_options(reading.options_for_text())
            .with_constraints(reading.added)
            .ignoring(reading.ignore);
        let items = records.map(|record| record.map(Item::Sudoku));
        Self::first_of(items, !io::stdin().is_terminal(), options)
    }

    /// `may_read_on` is false where looking for a second record would wait for someone to type it.
    fn first_of(
        mut items: impl Iterator<Item = Result<Item, ReadError>>,
        may_read_on: bool,
        options: &Options,
    ) -> Result<Self> {
        let item = items.next().context("no puzzle found")??;
        for warning in item.warnings() {
            output::complain(&warning_text(warning));
        }
        let record = match item {
            Item::Sudoku(record) => record,
            Item::Cover(record) => return Self::of_cover(*record),
        };
        if let Some(invalid) = refusal_if_partly_read(&record, options)? {
            bail!(invalid);
        }
        let puzzle = record.puzzle.clone()?;
        warn_of_respelling(&puzzle, record.symbols());
        if may_read_on && items.next().is_some() {
            let name = called(record.source.name());
            output::complain(&format!(
                "{name} holds more than one record; this is the first"
            ));
        }
        let mut header = Header::for_puzzle(&puzzle);
        header.ignored = record.ignored().into_iter().map(str::to_owned).collect();
        header.label = record.label;
        Ok(Self::Problem(Problem::from(&puzzle), Box::new(header)))
    }

    /// DLX text has no title, so the name of its file stands in for one.
    fn of_cover(record: Record<Problem>) -> Result<Self> {
        let problem = record.puzzle?;
        let mut header = Header::for_problem(&problem);
        if let Some(file) = Path::new(record.source.name()).file_name()
            && *file != *Input::Stdin.name()
        {
            header.label = Some(file.display().to_string());
        }
        Ok(Self::Problem(problem, Box::new(header)))
    }
}

/// A trace that was written as a page or as text cannot be read back. Taken for a puzzle, it would
/// get a misleading error.
fn refuse_other_exports(name: &str, first_line: &[u8], rest: &mut impl BufRead) -> Result<()> {
    const COLUMNS: &[u8] = b" id tick  fro";
    if first_line.starts_with(b"<!DOCTYPE html>\n") {
        bail!("{name} is a page for a browser; a trace to read back is saved as .jsonl");
    }
    let has_heading =
        first_line.starts_with(b"# puzzle ") || first_line.starts_with(b"# problem of ");
    if has_heading
        && rest
            .fill_buf()?
            .windows(COLUMNS.len())
            .any(|bytes| bytes == COLUMNS)
    {
        bail!("{name} is a trace as text; one to read back is saved as .jsonl");
    }
    Ok(())
}

fn warn_of_respelling(puzzle: &Puzzle, symbols: Symbols) {
    if symbols == Symbols::Usual {
        return;
    }
    let last = puzzle.shape().side() as u8;
    let range = |symbols: Symbols| format!("{} to {}", symbols.spell(1), symbols.spell(last));
    output::complain(&format!(
        "a trace names the digits {}, in place of {}",
        range(Symbols::Usual),
        range(symbols)
    ));
}
