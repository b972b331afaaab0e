//! The thread that gives a recorder's entries to the sink, and the handle that ends it.

use std::collections::BTreeMap;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use sudonet_grid::{Answer, Cover, Limit, ProblemAnswer, ProblemVerdict, Stats, Verdict};

use crate::{Branch, End, Entry, Error, Header, Message, Sink};

/// How many entries the writer may fall behind before the run waits for it.
const BACKLOG: usize = 1024;

/// The other end of a [`Recorder`](crate::Recorder).
#[derive(Debug)]
pub struct Recording<S> {
    writer: Sender<Item>,
    thread: JoinHandle<Result<S, Error>>,
}

#[expect(clippy::large_enum_variant, reason = "nearly every item is a message")]
pub(crate) enum Item {
    /// The first run's cover.
    Cover(Cover),
    Branch(Branch),
    Message(Message),
    Quiet {
        branch: u64,
        outcome: String,
        broken: Option<usize>,
    },
    /// With no outcome, the branch's latest quiet stands.
    BranchEnded {
        branch: u64,
        outcome: Option<String>,
    },
    /// An event is missing.
    Starved,
    End {
        end: End,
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
        let Some(Answer {
            verdict,
            guesses,
            stats,
            ..
        }) = answer
        else {
            return self.end(End::default(), true);
        };
        let limit = if let Verdict::Limit(limit) = verdict {
            Some(*limit)
        } else {
            None
        };
        let is_unproved = matches!(verdict, Verdict::Solved { unique: false, .. });
        self.end_with_verdict(
            verdict.status(),
            is_unproved,
            limit,
            *guesses,
            stats.as_deref(),
        )
    }

    /// The same, with the verdict of any problem.
    pub fn finish_problem(
        self,
        ProblemAnswer {
            verdict,
            guesses,
            stats,
            ..
        }: &ProblemAnswer,
    ) -> Result<S, Error> {
        let limit = if let ProblemVerdict::Limit(limit) = verdict {
            Some(*limit)
        } else {
            None
        };
        let is_unproved = matches!(verdict, ProblemVerdict::Solved { unique: false, .. });
        self.end_with_verdict(
            verdict.status(),
            is_unproved,
            limit,
            *guesses,
            stats.as_deref(),
        )
    }

    fn end_with_verdict(
        self,
        status: &str,
        is_unproved: bool,
        limit: Option<Limit>,
        guesses: u64,
        stats: Option<&Stats>,
    ) -> Result<S, Error> {
        let end = End {
            messages: 0,
            status: Some(status.to_owned()),
            guesses,
            limit: limit.map(|limit| limit.name().to_owned()),
            unique: is_unproved.then_some(false),
        };
        self.end(
            end,
            stats.is_some_and(|stats| stats.tasks > 0) && limit != Some(Limit::Time),
        )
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
        if let Item::Cover(cover) = &item {
            header.adopt(cover);
        }
        early.push(item);
        if !is_branch {
            break;
        }
    }
    sink.accept(Entry::Header(header))?;
    let (mut messages, mut saw_run, mut quiets) = (0, false, BTreeMap::new());
    for item in early.into_iter().chain(items) {
        saw_run |= matches!(item, Item::Message(_) | Item::Quiet { .. });
        match item {
            Item::Cover(_) => {}
            Item::Branch(branch) => sink.accept(Entry::Branch(branch))?,
            Item::Message(message) => {
                messages += 1;
                quiets.remove(&message.branch);
                sink.accept(Entry::Message(message))?;
            }
            Item::Quiet {
                branch,
                outcome,
                broken,
            } => _ = quiets.insert(branch, (outcome, broken)),
            Item::BranchEnded { branch, outcome } => {
                let (latest, broken) = quiets.remove(&branch).unzip();
                if let Some(outcome) = outcome.or(latest) {
                    sink.accept(Entry::Outcome {
                        branch,
                        outcome,
                        broken: broken.flatten(),
                    })?;
                }
            }
            Item::Starved => return Err(Error::Starved),
            Item::End {
                expects_run: true, ..
            } if !saw_run => return Err(Error::Starved),
            Item::End { end, .. } => {
                // A budget may have ended a run between two of its phases.
                for (branch, (outcome, broken)) in
                    quiets.into_iter().filter(|_| end.limit.is_none())
                {
                    sink.accept(Entry::Outcome {
                        branch,
                        outcome,
                        broken,
                    })?;
                }
                return sink
                    .accept(Entry::End(End { messages, ..end }))
                    .map(|()| sink);
            }
        }
    }
    Ok(sink)
}
