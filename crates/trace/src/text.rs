//! One aligned line for each message.

use std::io::Write;

use sudonet_grid::{CandidateId, Cover, Reason, Status, bits, printable};
use sudonet_network::Address;

use crate::{Branch, BranchOutcome, End, Entry, Error, Header, Message, Sink};

/// The suppositions that a line names before it only counts them.
const SUPPOSITIONS_NAMED: usize = 3;

/// The columns of names grow no wider than this. A longer name misaligns only its own line.
const WIDEST_NAME: usize = 28;

/// Which messages a [`TextWriter`] shows. The default is all that were heeded, or hit by a fault.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Show the messages that changed nothing, too.
    pub all: bool,
    /// Unless empty: only messages from or to one of these actors.
    pub actors: Vec<String>,
    /// Unless empty: only messages sent for one of these reasons.
    pub reasons: Vec<Reason>,
}

impl Filter {
    fn keeps(&self, message: &Message) -> bool {
        let is_party = |actor: &String| {
            message.from.eq_ignore_ascii_case(actor) || message.to.eq_ignore_ascii_case(actor)
        };
        let is_its_reason = |reason: &Reason| reason.name() == message.reason;
        (self.all || message.heeded || message.fault.is_some())
            && (self.actors.is_empty() || self.actors.iter().any(is_party))
            && (self.reasons.is_empty() || self.reasons.iter().any(is_its_reason))
    }
}

/// Writes a trace for people to read.
#[derive(Debug)]
pub struct TextWriter<W> {
    out: W,
    filter: Filter,
    cover: Option<Cover>,
    name_width: usize,
    /// The width of the first column, if it holds a tree of ids.
    tree_width: Option<usize>,
    /// The branch of the last line, since the lines of forked branches may interleave.
    branch: u64,
    shown: u64,
    /// Whether a branch has come to a solution or a contradiction.
    has_result: bool,
}

impl<W: Write> TextWriter<W> {
    /// A writer to `out`, which should be buffered.
    pub fn new(out: W, filter: Filter) -> Self {
        Self {
            out,
            filter,
            cover: None,
            name_width: 12,
            tree_width: None,
            branch: 0,
            shown: 0,
            has_result: false,
        }
    }

    /// Takes note of how a branch ended, since the last line tells only a verdict that one shows.
    pub(crate) fn note_outcome(&mut self, outcome: BranchOutcome) {
        if outcome != BranchOutcome::Stalled {
            self.has_result = true;
        }
    }

    /// Sets the ids flush left, in a column this wide.
    pub(crate) fn make_room_for_tree(&mut self, width: usize) {
        self.tree_width = Some(width.max("id".len()));
    }

    fn header(&mut self, header: &Header) -> Result<(), Error> {
        if let Some(problem) = header.problem() {
            let cover = problem.cover();
            self.learn_names(cover)?;
            match header.clues() {
                Some(clues) => self.line(&format!("# puzzle {clues}"))?,
                None => self.line(&format!(
                    "# problem of {} candidates and {} groups",
                    cover.candidates().len(),
                    cover.groups().len()
                ))?,
            }
        }
        let seed = header.seed.map(|seed| seed.to_string());
        let settings = [
            ("title", &header.label),
            ("engine", &header.engine),
            ("rules", &header.rules),
            ("seed", &seed),
            ("schedule", &header.schedule),
            ("faults", &header.faults),
        ];
        let mut given = Vec::new();
        for (name, value) in settings {
            if let Some(value) = value {
                given.push(format!("{name} {value}"));
            }
        }
        if !given.is_empty() {
            self.line(&format!("# {}", given.join("; ")))?;
        }
        if let Some(caveat) = sudonet_grid::caveat(&header.ignored) {
            self.line(&format!("# {caveat}"))?;
        }
        self.columns([
            "id", "tick", "from", "  ", "to", "heeded", "reason", "value", "causes",
        ])
    }

    /// Sizes the columns for the actors' names, and refuses a filter that names no actor.
    fn learn_names(&mut self, cover: &Cover) -> Result<(), Error> {
        let mut names = vec!["runner", "looper"];
        names.extend(Address::all(cover).map(|actor| actor.name(cover)));
        for actor in &self.filter.actors {
            if !names.iter().any(|name| name.eq_ignore_ascii_case(actor)) {
                return Err(Error::UnknownActor(actor.clone()));
            }
        }
        let widest = names.iter().map(|name| name.chars().count()).max();
        self.name_width = widest.unwrap_or(0).min(WIDEST_NAME);
        self.cover = Some(cover.clone());
        Ok(())
    }

    /// Says what a branch guesses. The first branch guesses nothing, and gets no line.
    fn branch(&mut self, branch: &Branch) -> Result<(), Error> {
        let Branch {
            parent: Some(parent),
            guess: Some(guess),
            ..
        } = branch
        else {
            return Ok(());
        };
        let not = if branch.guessed_truth() { "" } else { "not " };
        self.branch = branch.branch;
        self.line(&format!(
            "# branch {} guesses {not}{guess} on the marks of branch {parent}",
            branch.branch
        ))
    }

    fn end(&mut self, end: &End) -> Result<(), Error> {
        let verdict = match end.status {
            None => String::new(),
            Some(Status::Solved | Status::Multiple | Status::Unsolvable) if !self.has_result => {
                "no event shows the verdict; ".to_owned()
            }
            Some(status) => format!("{status}; "),
        };
        self.line(&format!(
            "# {verdict}{} of {} messages shown",
            self.shown, end.messages
        ))?;
        Ok(self.out.flush()?)
    }

    /// Writes a message, with `label` in the column of ids.
    pub(crate) fn message(&mut self, label: &str, message: &Message) -> Result<(), Error> {
        if self.branch != message.branch {
            self.branch = message.branch;
            self.line(&format!("# in branch {}", message.branch))?;
        }
        self.shown += 1;
        let causes: Vec<String> = message.causes.iter().map(u32::to_string).collect();
        let mut why = causes.join(" ");
        if !message.hosts.is_empty() {
            why += &format!(
                "  ({} within {})",
                listed(&message.bases),
                listed(&message.hosts)
            );
        }
        if let Some(cover) = &self.cover
            && let Some(sentence) = message.constraint_sentence(cover)
        {
            why += &format!("  ({sentence})");
        }
        if message.supposing.is_some() {
            why += &format!("  (supposing {})", self.suppositions(message));
        }
        if let Some(fault) = &message.fault {
            why += &format!("  [fault: {fault}]");
        }
        let tick = message.tick.to_string();
        let heeded = if message.heeded { "yes" } else { "no" };
        self.columns([
            label,
            &tick,
            &message.from,
            "->",
            &message.to,
            heeded,
            &message.reason,
            &message.value,
            &why,
        ])
    }

    fn suppositions(&self, message: &Message) -> String {
        let name = |index: usize| match &self.cover {
            Some(cover) if index < cover.candidates().len() => {
                cover.candidate_name(CandidateId::new(index)).to_owned()
            }
            _ => format!("candidate {index}"),
        };
        let mut names = Vec::new();
        let mut more = 0;
        for (position, word) in message.supposed_words().into_iter().enumerate() {
            for bit in bits(word) {
                if names.len() < SUPPOSITIONS_NAMED {
                    names.push(name(64 * position + bit));
                } else {
                    more += 1;
                }
            }
        }
        match more {
            0 => names.join(", "),
            _ => format!("{} or {more} more", names.join(", ")),
        }
    }

    fn columns(
        &mut self,
        [id, tick, from, arrow, to, heeded, reason, value, why]: [&str; 9],
    ) -> Result<(), Error> {
        let name = self.name_width;
        let claim = self.name_width + " false".len();
        let id = match self.tree_width {
            Some(width) => format!("{id:<width$}"),
            None => format!("{id:>6}"),
        };
        let route = format!("{from:<name$} {arrow} {to:<name$}");
        let line =
            format!("{id} {tick:>4}  {route}  {heeded:<6}  {reason:<13}  {value:<claim$}  {why}");
        self.line(line.trim_end())
    }

    /// Any text may have come from a file, so none may reach a terminal as an escape.
    pub(crate) fn line(&mut self, text: &str) -> Result<(), Error> {
        Ok(writeln!(self.out, "{}", printable(text))?)
    }
}

impl<W: Write> Sink for TextWriter<W> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Header(header) => self.header(&header),
            Entry::Message(message) if self.filter.keeps(&message) => {
                self.message(&message.id.to_string(), &message)
            }
            Entry::Message(_) => Ok(()),
            Entry::Branch(branch) => self.branch(&branch),
            Entry::Outcome {
                branch, outcome, ..
            } => {
                self.note_outcome(outcome);
                self.line(&format!("# branch {branch} is quiet: {outcome}"))
            }
            Entry::End(end) => self.end(&end),
        }
    }
}

/// Names with spaces between them, or with commas if a name has a space of its own.
fn listed(names: &[String]) -> String {
    if names.iter().any(|name| name.contains(' ')) {
        names.join(", ")
    } else {
        names.join(" ")
    }
}
