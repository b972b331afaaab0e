//! Chrome trace JSON, for Perfetto: a process per branch, a track per actor, an arrow per message.
//!
//! The clock is logical: each handled message takes one slot, in the order of handling. Perfetto
//! draws an arrow only between two slices, so its `s` event lies inside, and is written after, the
//! slice in which the sender handled the message's last cause.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::json::{self, Controls};
use crate::{Entry, Error, Message, Sink};

/// Microseconds from one slice to the next, and the length of each.
const SLOT: u64 = 10;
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
}

#[derive(Debug, Default)]
struct Process {
    /// By id as well as by name, since names may repeat.
    tracks: HashMap<(Option<usize>, String), u64>,
    /// Where each message was handled.
    slices: HashMap<u32, Slice>,
}

#[derive(Clone, Copy, Debug)]
struct Slice {
    track: u64,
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
        }
    }

    fn message(&mut self, message: &Message) -> io::Result<()> {
        let (from, to) = message
            .ids
            .as_ref()
            .map_or((None, None), |ids| (ids.from, ids.to));
        let (process, sender) = (
            process_id(message.branch),
            self.track(message.branch, from, &message.from)?,
        );
        let slices = &self.branches.entry(message.branch).or_default().slices;
        let causes = message.causes.iter().filter_map(|cause| slices.get(cause));
        let sent = match causes
            .filter(|cause| cause.track == sender)
            .max_by_key(|cause| cause.start)
        {
            Some(&cause) => cause,
            // The runner handles no message, so its sends need slices of their own.
            None => self.slice(process, sender, "send", "send", Value::Null)?,
        };
        let receiver = self.track(message.branch, to, &message.to)?;
        let mut details = json!({"id": message.id, "tick": message.tick, "from": message.from, "heeded": message.heeded, "causes": message.causes});
        let mut name = message.value.clone();
        if let Some(fault) = &message.fault {
            (details["fault"], name) = (fault.as_str().into(), format!("{fault}: {name}"));
        }
        let handled = self.slice(process, receiver, &message.reason, &name, details)?;
        self.branches
            .entry(message.branch)
            .or_default()
            .slices
            .insert(message.id, handled);
        self.arrows += 1;
        let end = |phase: &str, slice: Slice, offset: u64| json!({"ph": phase, "cat": "message", "name": message.reason, "id": self.arrows, "pid": process, "tid": slice.track, "ts": slice.start + offset});
        let (tail, mut head) = (end("s", sent, SLICE - 1), end("f", handled, 1));
        head["bp"] = "e".into();
        self.event(&tail)?;
        self.event(&head)
    }

    fn slice(
        &mut self,
        process: u64,
        track: u64,
        category: &str,
        name: &str,
        details: Value,
    ) -> io::Result<Slice> {
        self.now += SLOT;
        let mut slice = json!({"ph": "X", "cat": category, "name": name, "pid": process, "tid": track, "ts": self.now, "dur": SLICE});
        if !details.is_null() {
            slice["args"] = details;
        }
        self.event(&slice).map(|()| Slice {
            track,
            start: self.now,
        })
    }

    /// Thread ids are unique over all processes, as a real system's are.
    fn track(&mut self, branch: u64, id: Option<usize>, actor: &str) -> io::Result<u64> {
        let tracks = &mut self.branches.entry(branch).or_default().tracks;
        let key = (id, actor.to_owned());
        if let Some(&track) = tracks.get(&key) {
            return Ok(track);
        }
        self.tracks += 1;
        tracks.insert(key, self.tracks);
        self.event(&json!({"ph": "M", "name": "thread_name", "pid": process_id(branch), "tid": self.tracks, "args": {"name": actor}}))?;
        Ok(self.tracks)
    }

    fn event(&mut self, event: &Value) -> io::Result<()> {
        self.out.write_all(self.separator.as_bytes())?;
        self.separator = ",\n";
        json::write(&mut self.out, event, Controls::Replaced)
    }
}

/// Clear of the thread ids, since a thread whose id is its process's is taken for the main one.
fn process_id(branch: u64) -> u64 {
    branch.saturating_add(1_000_000_000)
}

impl<W: Write> Sink for PerfettoWriter<W> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Header(_) => writeln!(self.out, "{{\"traceEvents\":[")?,
            Entry::Branch(branch) => {
                let name = format!(
                    "branch {}{}",
                    branch.branch,
                    branch
                        .guess
                        .map(|guess| format!(", guessing {guess}"))
                        .unwrap_or_default()
                );
                self.event(&json!({"ph": "M", "name": "process_name", "pid": process_id(branch.branch), "args": {"name": name}}))?;
            }
            Entry::Message(message) => self.message(&message)?,
            Entry::Outcome { branch, .. } => _ = self.branches.remove(&branch),
            Entry::End(_) => {
                writeln!(self.out, "\n]}}")?;
                self.out.flush()?;
            }
        }
        Ok(())
    }
}
