//! One aligned line for each message.

use std::io::Write;

use sudonet_grid::{CandidateId, Cover, Reason, Status, bits, printable};

use crate::{Branch, BranchOutcome, End, Entry, Error, Header, Message, Sink};

/// The suppositions that a line names before it only counts them.
const SUPPOSITIONS_NAMED: usize = 3;

/// A longer name pushes its own line out, and not every line.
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
        (self.all || message.heeded || message.fault.is_some())
            && (self.actors.is_empty()
                || self.actors.iter().any(|actor| {
                    [&message.from, &message.to]
                        .iter()
                        .any(|end| end.eq_ignore_ascii_case(actor))
                }))
            && (self.reasons.is_empty()
                || self
                    .reasons
                    .iter()
                    .any(|reason| reason.name() == message.reason))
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

    /// Sets the ids flush left, in a column this wide.
    pub(crate) fn make_room_for_tree(&mut self, width: usize) {
        self.tree_width = Some(width.max("id".len()));
    }

    fn header(&mut self, header: &Header) -> Result<(), Error> {
        if let Some(problem) = header.problem() {
            let cover = problem.cover();
            let names = || {
                sudonet_network::Address::all(cover)
                    .map(|actor| actor.name(cover))
                    .chain(["runner", "looper"])
            };
            if let Some(unknown) = self
                .filter
                .actors
                .iter()
                .find(|actor| !names().any(|name| name.eq_ignore_ascii_case(actor)))
            {
                return Err(Error::UnknownActor(unknown.clone()));
            }
            let widest = names().map(|name| name.chars().count()).max().unwrap_or(0);
            self.cover = Some(cover.clone());
            self.name_width = widest.min(WIDEST_NAME);
            match header.puzzle() {
                Some(puzzle) => self.line(&format!("# puzzle {}", puzzle.clues()))?,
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
        let given: Vec<_> = settings
            .iter()
            .filter_map(|(name, value)| Some(format!("{name} {}", value.as_ref()?)))
            .collect();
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

    /// Writes a message, with `label` in the column of ids.
    pub(crate) fn message(&mut self, label: &str, message: &Message) -> Result<(), Error> {
        if std::mem::replace(&mut self.branch, message.branch) != message.branch {
            self.line(&format!("# in branch {}", message.branch))?;
        }
        self.shown += 1;
        let mut why = message
            .causes
            .iter()
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(" ");
        if !message.hosts.is_empty() {
            why += &format!(
                "  ({} within {})",
                listed(&message.bases),
                listed(&message.hosts)
            );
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
        let words = message.supposed_words().into_iter().enumerate();
        let mut all =
            words.flat_map(|(position, word)| bits(word).map(move |bit| 64 * position + bit));
        let named = all
            .by_ref()
            .take(SUPPOSITIONS_NAMED)
            .map(name)
            .collect::<Vec<_>>()
            .join(", ");
        match all.count() {
            0 => named,
            more => format!("{named} or {more} more"),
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
            Entry::Branch(Branch {
                branch,
                parent: Some(parent),
                guess: Some(guess),
                truth,
                ..
            }) => {
                let guess = if truth == Some(false) {
                    format!("not {guess}")
                } else {
                    guess
                };
                self.branch = branch;
                self.line(&format!(
                    "# branch {branch} guesses {guess} on the marks of branch {parent}"
                ))
            }
            Entry::Outcome {
                branch, outcome, ..
            } => {
                self.has_result |= outcome != BranchOutcome::Stalled;
                self.line(&format!("# branch {branch} is quiet: {outcome}"))
            }
            Entry::End(End {
                messages, status, ..
            }) => {
                let status = match status {
                    None => String::new(),
                    Some(Status::Solved | Status::Multiple | Status::Unsolvable)
                        if !self.has_result =>
                    {
                        "no event shows the verdict; ".to_owned()
                    }
                    Some(status) => format!("{status}; "),
                };
                self.line(&format!(
                    "# {status}{} of {messages} messages shown",
                    self.shown
                ))?;
                Ok(self.out.flush()?)
            }
            Entry::Message(_) | Entry::Branch(_) => Ok(()),
        }
    }
}

fn listed(names: &[String]) -> String {
    names.join(if names.iter().any(|name| name.contains(' ')) {
        ", "
    } else {
        " "
    })
}
