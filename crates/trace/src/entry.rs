//! The record of a run. Serialised, each entry is one line of a saved trace.

use serde::{Deserialize, Serialize};
use sudonet_grid::{Cover, Limit, Reason, Status};

use crate::error::Error;
use crate::header::Header;

/// Something that takes a trace: a header first, an end last, and causes before their effects.
pub trait Sink {
    /// Takes the next entry. An error ends the trace.
    fn accept(&mut self, entry: Entry) -> Result<(), Error>;
}

impl Sink for Vec<Entry> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        self.push(entry);
        Ok(())
    }
}

/// One item of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "nearly every entry is a message")]
pub enum Entry {
    /// What was run.
    Header(Header),
    /// A run of an engine begins.
    Branch(Branch),
    /// A message was handled.
    Message(Message),
    /// A run of an engine is over.
    #[non_exhaustive]
    Outcome {
        /// Its branch.
        branch: u64,
        /// What it came to.
        outcome: BranchOutcome,
        /// The position of the group that the runner found broken.
        #[serde(skip_serializing_if = "Option::is_none")]
        broken: Option<usize>,
    },
    /// Nothing follows.
    End(End),
}

/// What one run of an engine came to. It displays as its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BranchOutcome {
    /// Every candidate is decided, and no group is broken.
    Solved,
    /// The rules ran out with candidates still open.
    Stalled,
    /// It met a contradiction.
    Unsolvable,
}

/// One run of an engine: on the puzzle itself, or on another branch's marks and a guess.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// Its number, from 0.
    pub branch: u64,
    /// The branch whose stall it starts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<u64>,
    /// The candidate that it guesses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) guess_id: Option<usize>,
    /// The value that it tries for that candidate. Version 1 leaves out its `true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truth: Option<bool>,
}

impl Branch {
    /// The value that it tries for its guess.
    pub(crate) fn guessed_truth(&self) -> bool {
        self.truth.unwrap_or(true)
    }
}

/// One handled message. Actors, groups and candidates go by their names in the cover,
/// which are for people: they may hold spaces, or repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// The branch that it belongs to.
    pub branch: u64,
    /// Its number within the branch, in order of sending.
    pub id: u32,
    /// Its depth: later than that of each of its causes.
    pub tick: u32,
    /// Its sender.
    pub from: String,
    /// Its receiver.
    pub to: String,
    /// What it says.
    pub value: String,
    /// Whether it changed its receiver.
    pub heeded: bool,
    /// The name of its rule, or other reason.
    pub reason: String,
    /// The messages of the same branch that led to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<u32>,
    /// The candidate whose value it gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// That value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truth: Option<bool>,
    /// The suppositions under which that holds: a hexadecimal number with a bit per candidate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supposing: Option<String>,
    /// The groups that a deduction found confined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bases: Vec<String>,
    /// The groups that they are confined to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    /// The bases' live candidates, or the supposition that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
    /// `truth`, `start`, `phase`, `confined`, `supposed` or `note`. Empty in version 1.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// The rung that a phase announces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    /// The name of the [`Fault`](sudonet_network::Fault) that hit it, such as `drop`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// Absent in version 1, and for a run on another cover than the header's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ids: Option<Ids>,
}

/// A message's names as positions in the header's problem, counting from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ids {
    /// The sender, among all actors, with candidates first. The runner has no position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
    /// The receiver, counted in the same way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<usize>,
    /// Among the candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<usize>,
    /// Among the groups.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bases: Vec<usize>,
    /// Among the groups.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<usize>,
    /// Among the candidates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<usize>,
}

impl Message {
    /// The rule of the constraint whose sweep sent it, if one did.
    pub(crate) fn constraint_sentence<'a>(&self, cover: &'a Cover) -> Option<&'a str> {
        if self.reason != Reason::Constraint.name() {
            return None;
        }
        let sender = self.ids.as_ref()?.from?;
        let position = sender.checked_sub(cover.candidates().len())?;
        let group = cover.groups().nth(position)?;
        Some(&cover.statement(group)?.sentence)
    }

    /// The candidates that it supposes true, as a bit for each, 64 to a word.
    pub(crate) fn supposed_words(&self) -> Vec<u64> {
        let Some(hex) = &self.supposing else {
            return Vec::new();
        };
        let word = |digits: &[u8]| u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let chunks = hex.as_bytes().rchunks(16);
        chunks.map(|digits| word(digits).unwrap_or(0)).collect()
    }
}

/// The last entry, whose absence shows that a trace was cut short.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct End {
    /// How many messages the trace holds.
    pub messages: u64,
    /// The verdict's status, if the recording was given one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// How many choices search tried.
    pub guesses: u64,
    /// The budget that ran out, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// `false` if the verdict is `solved`, but does not claim that there is no other solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unique: Option<bool>,
}
