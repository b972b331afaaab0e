//! Gets the trace of one INPUT: by solving its puzzle, or by reading it if it is a saved trace.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use sudonet_formats::{ReadError, Reader, Record, Symbols, decoded};
use sudonet_grid::Puzzle;
use sudonet_lab::Worker;
use sudonet_runner::{Engine, Options};
use sudonet_trace::{End, Entry, Header, Recorder, Replay, ReplayBuilder, Sink};
use tracing_subscriber::layer::SubscriberExt;

use crate::commands::Global;
use crate::exit::Exit;
use crate::input::{Input, SNIFF, Stream};
use crate::progress::{Progress, Total};
use crate::{logging, output};

/// What there is to trace.
pub(crate) enum Subject {
    Puzzle { puzzle: Puzzle, label: Option<String> },
    Saved { name: String, trace: Box<dyn BufRead> },
}

impl Subject {
    pub(crate) fn open(argument: Option<OsString>, Global { shape, reading, .. }: Global) -> Result<Self> {
        let input = Input::all(argument)?.remove(0);
        let bytes: Stream = match (input.stream()?, input.regular_file()) {
            (Some(stream), _) => stream,
            (None, Some(path)) => Box::new(File::open(path).with_context(|| input.name())?),
            (None, None) => return Self::first_of(input.records(shape, reading, |stream| stream), true),
        };
        let text = decoded(bytes, reading.encoding).with_context(|| input.name())?;
        let (mut rest, mut start) = (BufReader::new(text), Vec::new());
        rest.by_ref().take(SNIFF).read_until(b'\n', &mut start).with_context(|| input.name())?;
        if start.starts_with(b"<!DOCTYPE html>\n") {
            bail!("{} is a page for a browser; a trace to read back is saved as .jsonl", input.name());
        }
        if start.starts_with(b"# puzzle ") && rest.fill_buf()?.windows(13).any(|bytes| bytes == b" id tick  fro") {
            bail!("{} is a trace as text; one to read back is saved as .jsonl", input.name());
        }
        let (is_saved, whole) = (sudonet_trace::is_saved(&start), Cursor::new(start).chain(rest));
        if is_saved {
            Ok(Self::Saved { name: input.name(), trace: Box::new(whole) })
        } else if input.regular_file().is_some() {
            Self::first_of(input.records(shape, reading, |stream| stream), true)
        } else {
            let reader = Reader::new(whole, &input.name(), shape).with_options(reading.options_for_text());
            Self::first_of(reader, !io::stdin().is_terminal())
        }
    }

    fn first_of(mut records: impl Iterator<Item = Result<Record, ReadError>>, may_read_on: bool) -> Result<Self> {
        let record = records.next().context("no puzzle found")??;
        let (symbols, puzzle) = (record.symbols(), record.puzzle?);
        if symbols != Symbols::Usual {
            let last = puzzle.shape().side() as u8;
            let [own, usual] = [symbols, Symbols::Usual].map(|all| format!("{} to {}", all.spell(1), all.spell(last)));
            output::complain(&format!("a trace names the digits {usual}, in place of {own}"));
        }
        if may_read_on && records.next().is_some() {
            output::complain(&format!("{} holds more than one record; this is the first", record.source.name()));
        }
        Ok(Self::Puzzle { puzzle, label: record.label })
    }

    /// Refuses options that could not be honoured, before any output file is made.
    pub(crate) fn admit(&self, options: &Options, were_given: bool) -> Result<()> {
        match self {
            Self::Saved { name, .. } if were_given => {
                bail!("{name} is a saved trace, so it is too late for options on how to solve")
            }
            Self::Saved { .. } => Ok(()),
            Self::Puzzle { .. } if !matches!(options.engine, Engine::Network | Engine::Rounds) => {
                bail!("the {} engine sends no messages to trace; network and rounds do", options.engine)
            }
            Self::Puzzle { puzzle, .. } => Ok(options.rules_for(puzzle.shape()).map(drop)?),
        }
    }

    /// Its replay, and the verdict's exit code.
    pub(crate) fn replay(self, options: &Options, global: Global) -> Result<(Replay, Exit)> {
        let progress = Arc::new(Progress::start(Total::Unknown, !global.quiet));
        let (builder, exit) = self.trace(options, global, &progress, ReplayBuilder::default())?;
        Ok((builder.build()?, exit))
    }

    /// Gives the sink the whole trace, and returns it with the verdict's exit code.
    pub(crate) fn trace<S: Sink + Send + 'static>(
        self,
        options: &Options,
        global: Global,
        progress: &Arc<Progress>,
        sink: S,
    ) -> Result<(S, Exit)> {
        let sink = Watched { sink, end: End::default(), progress: Arc::clone(progress), messages: 0 };
        let Watched { sink, end, .. } = match self {
            Self::Saved { name, trace } => {
                sudonet_trace::read_saved(trace, sink).map_err(|error| anyhow!("{name}: {error}"))?
            }
            Self::Puzzle { puzzle, label } => {
                let (mut header, mut worker) = (Header::for_puzzle(&puzzle), Worker::new(puzzle.shape(), options)?);
                (header.label, header.seed) = (label, options.simulate);
                (header.engine, header.rules) =
                    (Some(options.engine.to_string()), Some(options.rules_for(puzzle.shape())?.to_string()));
                let (recorder, recording) = Recorder::start(header, sink)?;
                let subscriber = tracing_subscriber::registry().with(recorder).with(logging::layer(global.verbose));
                let answer = tracing::subscriber::with_default(subscriber, || worker.solve(&puzzle))?;
                recording.finish(Some(&answer))?
            }
        };
        Ok((sink, if end.status.is_none_or(|status| status == "solved") { Exit::Success } else { Exit::Unsolved }))
    }
}

/// A sink whose progress is shown, and the end that it was given.
struct Watched<S> {
    sink: S,
    end: End,
    progress: Arc<Progress>,
    messages: u64,
}

impl<S: Sink> Sink for Watched<S> {
    fn accept(&mut self, entry: Entry) -> Result<(), sudonet_trace::Error> {
        self.messages += u64::from(matches!(entry, Entry::Message(_)));
        match &entry {
            Entry::End(end) => self.end = end.clone(),
            _ if self.messages.is_multiple_of(1000) => self.progress.reach(0, self.messages, "messages"),
            _ => {}
        }
        self.sink.accept(entry)
    }
}
