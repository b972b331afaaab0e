//! The thread that gives a recorder's entries to the sink, and the handle that ends it.

use std::collections::BTreeMap;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use sudonet_grid::{Answer, AnyVerdict, Cover, Limit, ProblemAnswer, Status};
use sudonet_network::events::Schedule;

use crate::{Branch, BranchOutcome, End, Entry, Error, Header, Message, Sink};

/// How many entries the writer may fall behind before the run waits for it.
const BACKLOG: usize = 1024;

/// The other end of a [`Recorder`](crate::Recorder).
#[derive(Debug)]
pub struct Recording<S> {
    writer: Sender<Item>,
    thread: JoinHandle<Result<S, Error>>,
}

/// What a recorder sends to the writer thread.
pub(crate) enum Item {
    /// The cover and the schedule, for the header.
    FirstRun(Cover, Schedule),
    Branch(Branch),
    Message(Message),
    /// A message that had still not arrived when its branch last went quiet. It counts as lost if
    /// the run ends there.
    Missed(Message),
    /// A branch has gone quiet. Another phase may yet follow.
    Quiet {
        branch: u64,
        outcome: BranchOutcome,
        broken: Option<usize>,
    },
    /// If it has no outcome, the branch ends as it was when it last went quiet.
    BranchEnded {
        branch: u64,
        outcome: Option<BranchOutcome>,
    },
    /// An event is missing.
    Starved,
    End {
        end: End,
        /// Whether actors ran, so that a trace with no messages must have missed them.
        expects_run: bool,
    },
}

impl<S: Sink + Send + 'static> Recording<S> {
    pub(crate) fn start(header: Header, sink: S) -> Result<(Sender<Item>, Self), Error> {
        let (writer, items) = bounded(BACKLOG);
        let thread = thread::Builder::new()
            .name("trace writer".to_owned())
            .spawn(move || write(header, &items, sink))?;
        Ok((writer.clone(), Self { writer, thread }))
    }
}

impl<S> Recording<S> {
    /// Ends the trace, with the verdict if there is one, and returns the sink once it has had
    /// every entry. Call it when the networks are quiet: later events are not part of the trace.
    pub fn finish(self, answer: Option<&Answer>) -> Result<S, Error> {
        match answer {
            Some(answer) => self.end_with_answer(answer),
            None => self.end(End::default(), true),
        }
    }

    /// The same, with the verdict of any problem.
    pub fn finish_problem(self, answer: &ProblemAnswer) -> Result<S, Error> {
        self.end_with_answer(answer)
    }

    fn end_with_answer(self, answer: &Answer<impl AnyVerdict>) -> Result<S, Error> {
        let status = answer.verdict.status();
        let limit = answer.verdict.limit();
        let is_unproved = status == Status::Solved && !answer.verdict.is_unique();
        let end = End {
            messages: 0,
            status: Some(status),
            guesses: answer.guesses,
            limit,
            unique: is_unproved.then_some(false),
        };
        let had_actors = answer.stats.as_ref().is_some_and(|stats| stats.tasks > 0);
        self.end(end, had_actors && limit != Some(Limit::Time))
    }

    fn end(self, end: End, expects_run: bool) -> Result<S, Error> {
        _ = self.writer.send(Item::End { end, expects_run });
        self.thread.join().map_err(|_| Error::WriterPanicked)?
    }
}

fn write<S: Sink>(mut header: Header, items: &Receiver<Item>, mut sink: S) -> Result<S, Error> {
    // The runner's first branch begins before its run, whose cover the header needs.
    let mut early = Vec::new();
    for item in items {
        let is_branch = matches!(item, Item::Branch(_));
        if let Item::FirstRun(cover, schedule) = &item {
            header.adopt(cover);
            header.adopt_schedule(*schedule);
        }
        early.push(item);
        if !is_branch {
            break;
        }
    }
    sink.accept(Entry::Header(header))?;
    let mut writer = Writer {
        sink,
        messages: 0,
        saw_run: false,
        quiets: BTreeMap::new(),
    };
    for item in early.into_iter().chain(items) {
        if let Item::End { end, expects_run } = item {
            return writer.end(end, expects_run);
        }
        writer.take(item)?;
    }
    Ok(writer.sink)
}

struct Writer<S> {
    sink: S,
    messages: u64,
    saw_run: bool,
    /// The open branches that are quiet now. A branch goes quiet after each phase, and only the
    /// last time is written.
    quiets: BTreeMap<u64, Quiet>,
}

struct Quiet {
    outcome: BranchOutcome,
    broken: Option<usize>,
    missed: Vec<Message>,
}

impl<S: Sink> Writer<S> {
    fn take(&mut self, item: Item) -> Result<(), Error> {
        match item {
            Item::FirstRun(..) | Item::End { .. } => {}
            Item::Branch(branch) => self.sink.accept(Entry::Branch(branch))?,
            Item::Message(message) => {
                self.saw_run = true;
                self.quiets.remove(&message.branch);
                self.write_message(message)?;
            }
            Item::Quiet {
                branch,
                outcome,
                broken,
            } => {
                self.saw_run = true;
                self.quiets.insert(
                    branch,
                    Quiet {
                        outcome,
                        broken,
                        missed: Vec::new(),
                    },
                );
            }
            Item::Missed(message) => {
                if let Some(quiet) = self.quiets.get_mut(&message.branch) {
                    quiet.missed.push(message);
                }
            }
            Item::BranchEnded { branch, outcome } => self.end_branch(branch, outcome)?,
            Item::Starved => return Err(Error::Starved),
        }
        Ok(())
    }

    fn write_message(&mut self, message: Message) -> Result<(), Error> {
        self.messages += 1;
        self.sink.accept(Entry::Message(message))
    }

    /// If no outcome is given, the branch ends as it was when it last went quiet.
    fn end_branch(&mut self, branch: u64, mut outcome: Option<BranchOutcome>) -> Result<(), Error> {
        let mut broken = None;
        if let Some(quiet) = self.quiets.remove(&branch) {
            for message in quiet.missed {
                self.write_message(message)?;
            }
            outcome.get_or_insert(quiet.outcome);
            broken = quiet.broken;
        }
        match outcome {
            Some(outcome) => self.sink.accept(Entry::Outcome {
                branch,
                outcome,
                broken,
            }),
            None => Ok(()),
        }
    }

    fn end(mut self, mut end: End, expects_run: bool) -> Result<S, Error> {
        if expects_run && !self.saw_run {
            return Err(Error::Starved);
        }
        // A budget may have ended a run between two of its phases.
        if end.limit.is_none() {
            while let Some(&branch) = self.quiets.keys().next() {
                self.end_branch(branch, None)?;
            }
        }
        end.messages = self.messages;
        self.sink.accept(Entry::End(end))?;
        Ok(self.sink)
    }
}
