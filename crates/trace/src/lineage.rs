//! One message, alone or with the tree of its causes or its effects.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io::Write;

use crate::{Branch, End, Entry, Error, Filter, Header, Message, Sink, TextWriter};

/// A tree that goes deeper starts again at the margin, so that a long chain makes no long lines.
const MOST_LEVELS: usize = 6;

/// The columns that each level is indented by.
const INDENT: usize = 2;

/// Which other messages a [`LineageWriter`] shows with the one that is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relatives {
    /// No others.
    None,
    /// Those that led to it, back to the runner's.
    Causes,
    /// Those that it led to, heeded or not.
    Effects,
}

/// Writes one message of a trace for people to read, with its relatives as a tree.
///
/// It keeps the messages of one branch, and writes nothing until the trace ends.
///
/// ```
/// use sudonet_grid::Puzzle;
/// use sudonet_network::{Order, Simulator};
/// use sudonet_trace::{Header, LineageWriter, Recorder, Relatives};
/// use tracing_subscriber::layer::SubscriberExt;
///
/// let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
/// let writer = LineageWriter::new(std::io::stdout(), 0, 1, Relatives::Effects);
/// let (recorder, recording) = Recorder::start(Header::for_puzzle(&puzzle), writer)?;
/// tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), || {
///     Simulator::new(&puzzle.cover(), Order::LockStep(0)).solve(&puzzle.seeds())
/// })?;
/// recording.finish(None)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LineageWriter<W> {
    text: TextWriter<W>,
    branch: u64,
    id: u32,
    relatives: Relatives,
    header: Header,
    /// How the branch began, once it has.
    beginning: Option<Branch>,
    branches: u64,
    /// The branch's messages. A list for each id, since a faulty link may deliver one twice.
    messages: BTreeMap<u32, Vec<Message>>,
}

impl<W: Write> LineageWriter<W> {
    /// A writer of the message with this `id`. Each `branch` numbers its own messages, and a run
    /// with no guess has only branch 0.
    pub fn new(out: W, branch: u64, id: u32, relatives: Relatives) -> Self {
        Self {
            text: TextWriter::new(out, Filter::default()),
            branch,
            id,
            relatives,
            header: Header::default(),
            beginning: None,
            branches: 0,
            messages: BTreeMap::new(),
        }
    }

    fn write(&mut self, end: End) -> Result<(), Error> {
        if !self.messages.contains_key(&self.id) {
            return Err(Error::UnknownMessage(self.why_missing()));
        }
        let rows = Tree::of(self.id, &self.links());
        if self.relatives != Relatives::None {
            let widest = rows.iter().map(Row::label_width).max().unwrap_or(0);
            self.text.make_room_for_tree(widest);
        }
        self.text.accept(Entry::Header(self.header.clone()))?;
        if let Some(beginning) = self.beginning.take() {
            self.text.accept(Entry::Branch(beginning))?;
        }
        for row in &rows {
            self.write_row(row)?;
        }
        if self.branches > 1 {
            self.text.line(&format!(
                "# these ids are those of branch {}; each of the {} branches has its own",
                self.branch, self.branches
            ))?;
        }
        self.text.accept(Entry::End(end))
    }

    fn write_row(&mut self, row: &Row) -> Result<(), Error> {
        match row {
            Row::Message { twigs, id } => {
                let Some(deliveries) = self.messages.get(id) else {
                    return self.text.line(&format!("{twigs}{id} is not in the trace"));
                };
                for message in deliveries {
                    self.text.message(&format!("{twigs}{id}"), message)?;
                }
                Ok(())
            }
            Row::Repeats { twigs, ids } => {
                let ids: Vec<String> = ids.iter().map(u32::to_string).collect();
                let ids = ids.join(" ");
                self.text.line(&format!("{twigs}{ids} (shown elsewhere)"))
            }
            Row::Postponed { twigs } => self.text.line(&format!("{twigs}(continued below)")),
            Row::Resumed { id } => self.text.line(&format!("{id}, continued")),
        }
    }

    /// For each message, the ones that go under it in the tree.
    fn links(&self) -> Links {
        let mut links = Links::new();
        for message in self.messages.values().flatten() {
            for &cause in &message.causes {
                match self.relatives {
                    Relatives::None => {}
                    Relatives::Causes => links.entry(message.id).or_default().push(cause),
                    Relatives::Effects => links.entry(cause).or_default().push(message.id),
                }
            }
        }
        for ids in links.values_mut() {
            ids.sort_unstable();
            ids.dedup();
        }
        links
    }

    fn why_missing(&self) -> String {
        let branch = self.branch;
        if self.beginning.is_none() && self.messages.is_empty() {
            return match self.branches {
                0 => "the trace has no messages".to_owned(),
                1 => format!("there is no branch {branch}; the trace has only branch 0"),
                count => format!(
                    "there is no branch {branch}; the branches are 0 to {}",
                    count - 1
                ),
            };
        }
        let mut ids = self.messages.keys();
        let Some(&first) = ids.next() else {
            return format!("branch {branch} has no messages");
        };
        let last = ids.next_back().copied().unwrap_or(first);
        let mut why = format!("branch {branch} has no message {}; ", self.id);
        if (first..=last).contains(&self.id) {
            why += "a message that was sent but never handled is not recorded";
        } else {
            why += &format!("its ids run from {first} to {last}");
        }
        if self.branches > 1 {
            why += &format!(". Each of the {} branches has its own ids", self.branches);
        }
        why
    }
}

impl<W: Write> Sink for LineageWriter<W> {
    fn accept(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Header(header) => self.header = header,
            Entry::Branch(branch) => {
                self.branches += 1;
                if branch.branch == self.branch {
                    self.beginning = Some(branch);
                }
            }
            Entry::Message(message) if message.branch == self.branch => {
                self.messages.entry(message.id).or_default().push(message);
            }
            Entry::End(end) => return self.write(end),
            Entry::Outcome { outcome, .. } => self.text.note_outcome(outcome),
            Entry::Message(_) => {}
        }
        Ok(())
    }
}

type Links = BTreeMap<u32, Vec<u32>>;

/// One line of a tree. Its `twigs` are the strokes that join it to its parent.
enum Row {
    Message {
        twigs: String,
        id: u32,
    },
    /// Children that have their place under another parent.
    Repeats {
        twigs: String,
        ids: Vec<u32>,
    },
    /// Stands for children that are too deep to show here.
    Postponed {
        twigs: String,
    },
    /// The message whose postponed children follow.
    Resumed {
        id: u32,
    },
}

impl Row {
    fn label_width(&self) -> usize {
        match self {
            Self::Message { twigs, id } => twigs.chars().count() + id.to_string().len(),
            _ => 0,
        }
    }
}

/// Lays out linked messages. Many paths may lead to one message, and a tree with all of them
/// would grow exponentially, so each message gets one row.
struct Tree<'a> {
    links: &'a Links,
    rows: Vec<Row>,
    placed: HashSet<u32>,
    postponed: VecDeque<u32>,
}

impl<'a> Tree<'a> {
    fn of(root: u32, links: &'a Links) -> Vec<Row> {
        let mut tree = Self {
            links,
            rows: vec![Row::Message {
                twigs: String::new(),
                id: root,
            }],
            placed: HashSet::from([root]),
            postponed: VecDeque::new(),
        };
        tree.add_children(root, "");
        while let Some(id) = tree.postponed.pop_front() {
            tree.rows.push(Row::Resumed { id });
            tree.add_children(id, "");
        }
        tree.rows
    }

    fn add_children(&mut self, parent: u32, margin: &str) {
        let Some(children) = self.links.get(&parent) else {
            return;
        };
        let is_too_deep = margin.chars().count() >= MOST_LEVELS * INDENT;
        if is_too_deep && children.iter().any(|child| !self.placed.contains(child)) {
            let twigs = format!("{margin}└ ");
            self.rows.push(Row::Postponed { twigs });
            self.postponed.push_back(parent);
            return;
        }
        let mut fresh = Vec::new();
        let mut repeats = Vec::new();
        for &child in children {
            if self.placed.insert(child) {
                fresh.push(child);
            } else {
                repeats.push(child);
            }
        }
        for (position, &id) in fresh.iter().enumerate() {
            let is_last = position + 1 == fresh.len() && repeats.is_empty();
            let twig = if is_last { "└ " } else { "├ " };
            let trunk = if is_last { "  " } else { "│ " };
            let twigs = format!("{margin}{twig}");
            self.rows.push(Row::Message { twigs, id });
            self.add_children(id, &format!("{margin}{trunk}"));
        }
        if !repeats.is_empty() {
            self.rows.push(Row::Repeats {
                twigs: format!("{margin}└ "),
                ids: repeats,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each message has the two before it as causes, so the paths double at almost every step.
    #[test]
    fn a_deep_ladder_takes_a_few_short_rows_for_each_message() {
        let count = 50_000;
        let links: Links = (3..=count).map(|id| (id, vec![id - 2, id - 1])).collect();
        let rows = Tree::of(count, &links);
        let messages = rows.iter().filter(|row| matches!(row, Row::Message { .. }));
        assert_eq!(messages.count(), count as usize);
        assert!(rows.len() <= 3 * count as usize);
        assert!(rows.iter().all(|row| row.label_width() <= 17));
    }
}
