//! Chrome trace JSON, for Perfetto: a process per branch, a track per actor, an arrow per message.
//!
//! The clock is logical: each handled message takes one slot, in the order of handling. Perfetto
//! draws an arrow only between two slices. So an arrow starts inside the slice in which the sender
//! handled the message's last cause, and is written after that slice.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use sudonet_grid::Cover;

use crate::entry::{Branch, Entry, Message, Sink};
use crate::error::Error;
use crate::json::{self, Controls};

/// Microseconds from the start of one slice to the start of the next.
const SLOT: u64 = 10;
/// The microseconds that a slice lasts.
const SLICE: u64 = 8;

/// Writes a trace for <https://ui.perfetto.dev>.
#[derive(Debug)]
pub struct PerfettoWriter<W> {
    out: W,
    /// What goes before the next event.
    separator: &'static str,
    now: u64,
    arrows: u64,
    tracks: u64,
    branches: HashMap<u64, Process>,
    cover: Option<Cover>,
}

#[derive(Debug, Default)]
struct Process {
    tracks: HashMap<Actor, Track>,
    /// Where each message was handled.
    slices: HashMap<u32, Slice>,
}

/// Names may repeat, so it takes the position too to tell actors apart.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Actor {
    position: Option<usize>,
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Track {
    process: u64,
    thread: u64,
}

#[derive(Clone, Copy, Debug)]
struct Slice {
    track: Track,
    start: u64,
}

impl<W: Write> PerfettoWriter<W> {
    /// A writer to `out`, which should be buffered.
    pub fn new(out: W) -> Self {
        Self {
            out,
            separator: "",
            now: 0,
            arrows: 0,
            tracks: 0,
            branches: HashMap::new(),
            cover: None,
        }
    }

    fn branch(&mut self, branch: &Branch) -> io::Result<()> {
        let mut name = format!("branch {}", branch.branch);
        if let Some(guess) = &branch.guess {
            name += &format!(", guessing {guess}");
        }
        self.event(&json!({
            "ph": "M",
            "name": "process_name",
            "pid": process_id(branch.branch),
            "args": {"name": name},
        }))
    }

    fn message(&mut self, message: &Message) -> io::Result<()> {
        let sent = self.sending(message)?;
        let handled = self.handling(message)?;
        self.arrow(&message.reason, sent, handled)
    }

    /// The slice in which a message was sent.
    fn sending(&mut self, message: &Message) -> io::Result<Slice> {
        let position = message.ids.as_ref().and_then(|ids| ids.from);
        let sender = self.track(message.branch, position, &message.from)?;
        let slices = &self.process(message.branch).slices;
        let last_cause = message
            .causes
            .iter()
            .filter_map(|cause| slices.get(cause).copied())
            .filter(|cause| cause.track == sender)
            .max_by_key(|cause| cause.start);
        match last_cause {
            Some(slice) => Ok(slice),
            // The runner handles no message, so its sends need slices of their own.
            None => self.slice(sender, "send", "send", None),
        }
    }

    /// Writes the slice in which a message is handled.
    fn handling(&mut self, message: &Message) -> io::Result<Slice> {
        let position = message.ids.as_ref().and_then(|ids| ids.to);
        let receiver = self.track(message.branch, position, &message.to)?;
        let mut name = message.value.clone();
        let mut details = json!({
            "id": message.id,
            "tick": message.tick,
            "from": message.from,
            "heeded": message.heeded,
            "causes": message.causes,
        });
        if let Some(cover) = &self.cover
            && let Some(sentence) = message.constraint_sentence(cover)
        {
            details["rule"] = json!(sentence);
        }
        if let Some(fault) = &message.fault {
            name = format!("{fault}: {name}");
            details["fault"] = json!(fault);
        }
        let slice = self.slice(receiver, &message.reason, &name, Some(details))?;
        self.process(message.branch)
            .slices
            .insert(message.id, slice);
        Ok(slice)
    }

    /// Writes an arrow from the end of one slice to the start of another.
    fn arrow(&mut self, name: &str, from: Slice, to: Slice) -> io::Result<()> {
        self.arrows += 1;
        let end = |phase: &str, track: Track, time: u64| {
            json!({
                "ph": phase,
                "cat": "message",
                "name": name,
                "id": self.arrows,
                "pid": track.process,
                "tid": track.thread,
                "ts": time,
            })
        };
        let tail = end("s", from.track, from.start + SLICE - 1);
        let mut head = end("f", to.track, to.start + 1);
        // Binds the head to the slice that encloses it, and not to the next one.
        head["bp"] = json!("e");
        self.event(&tail)?;
        self.event(&head)
    }

    fn slice(
        &mut self,
        track: Track,
        category: &str,
        name: &str,
        details: Option<Value>,
    ) -> io::Result<Slice> {
        self.now += SLOT;
        let mut event = json!({
            "ph": "X",
            "cat": category,
            "name": name,
            "pid": track.process,
            "tid": track.thread,
            "ts": self.now,
            "dur": SLICE,
        });
        if let Some(details) = details {
            event["args"] = details;
        }
        self.event(&event)?;
        Ok(Slice {
            track,
            start: self.now,
        })
    }

    /// An actor's track, which is named when it is first used. Thread ids are unique over all
    /// processes, as a real system's are.
    fn track(&mut self, branch: u64, position: Option<usize>, name: &str) -> io::Result<Track> {
        let actor = Actor {
            position,
            name: name.to_owned(),
        };
        if let Some(&track) = self.process(branch).tracks.get(&actor) {
            return Ok(track);
        }
        self.tracks += 1;
        let track = Track {
            process: process_id(branch),
            thread: self.tracks,
        };
        self.process(branch).tracks.insert(actor, track);
        self.event(&json!({
            "ph": "M",
            "name": "thread_name",
            "pid": track.process,
            "tid": track.thread,
            "args": {"name": name},
        }))?;
        Ok(track)
    }

    fn process(&mut self, branch: u64) -> &mut Process {
        self.branches.entry(branch).or_default()
    }

    fn event(&mut self, event: &Value) -> io::Result<()> {
        self.out.write_all(self.separator.as_bytes())?;
        self.separator = ",\n";
        json::write(&mut self.out, event, Controls::Replaced)
    }
}

/// Far above every thread id, since Perfetto takes a thread with its process's id for the main one.
fn process_id(branch: u64) -> u64 {
    branch.saturating_add(1_000_000_000)
}

impl<W: Write> Sink for PerfettoWriter<W> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Header(header) => {
                self.cover = header.problem().map(|problem| problem.cover().clone());
                writeln!(self.out, "{{\"traceEvents\":[")?;
            }
            Entry::Branch(branch) => self.branch(&branch)?,
            Entry::Message(message) => self.message(&message)?,
            Entry::Outcome { branch, .. } => {
                self.branches.remove(&branch);
            }
            Entry::End(_) => {
                writeln!(self.out, "\n]}}")?;
                self.out.flush()?;
            }
        }
        Ok(())
    }
}
