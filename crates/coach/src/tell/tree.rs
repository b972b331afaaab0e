//! A net as an indented tree, and a nested net as a summary or as many such trees.

use sudonet_grid::{CandidateId, GroupId, counted, list};
use sudonet_steps::{Arrow, Line};

use super::phrases::{self, NetWords, short};
use crate::board::Board;
use crate::proof::{Deduction, Net, Proof};

/// Each consequence stands under the last one that it needs, and names the others.
pub(super) fn tell(net: &Net, removed: &[CandidateId], board: &Board<'_>) -> NetWords {
    let mut text = format!(
        "supposing that {} leads to a contradiction",
        board.layout.claim(removed[0], true)
    );
    let others: Vec<String> = removed[1..]
        .iter()
        .map(|&other| short(other, board))
        .collect();
    if !others.is_empty() {
        text += &format!(", and so would {}", list(&others, "or"));
    }
    text.push('.');
    let mut words = NetWords {
        text,
        ..NetWords::default()
    };

    let tree = Tree::new(net, removed[0], board);
    let mut is_told = vec![false; tree.nodes.len()];
    is_told[SUPPOSITION] = true;
    // The nodes from the supposition down to the one that was told last.
    let mut ancestors = vec![SUPPOSITION];
    while let Some(&parent) = ancestors.last() {
        let Some(node) = tree.next_under(parent, &is_told) else {
            ancestors.pop();
            continue;
        };
        let forced = tree.trues.get(node).copied();
        if let Some(forced) = forced {
            words.arrows.push(Arrow {
                from: tree.trues[parent],
                to: forced,
                truth: true,
            });
        }
        words.lines.push(Line {
            depth: ancestors.len() - 1,
            text: tree.words(node, parent),
            makes: forced.filter(|&mark| !board.is_helper(mark)),
        });
        is_told[node] = true;
        ancestors.push(node);
    }
    words
}

/// The number of a tree's first node. The net's links come next, and the empty group is last.
const SUPPOSITION: usize = 0;

struct Tree<'a> {
    board: &'a Board<'a>,
    nodes: Vec<Node>,
    /// The candidate that each node makes true. The last node has none.
    trues: Vec<CandidateId>,
    /// The group of each node after the supposition.
    groups: Vec<GroupId>,
}

#[derive(Default)]
struct Node {
    /// The candidates of its group that must be ruled out first.
    losers: Vec<CandidateId>,
    /// The earlier nodes that rule them out.
    causes: Vec<usize>,
}

impl<'a> Tree<'a> {
    fn new(net: &Net, supposed: CandidateId, board: &'a Board<'a>) -> Self {
        let mut trues = vec![supposed];
        trues.extend(net.links.iter().map(|link| link.forced));
        let mut nodes = vec![Node::default()];
        for losers in net.losers(board) {
            let earlier = &trues[..nodes.len()];
            let mut causes = Vec::new();
            for &loser in &losers {
                if let Some(cause) = earlier.iter().position(|&one| board.are_rivals(one, loser)) {
                    causes.push(cause);
                }
            }
            causes.sort_unstable();
            causes.dedup();
            nodes.push(Node { losers, causes });
        }
        Self {
            board,
            nodes,
            trues,
            groups: net.groups().collect(),
        }
    }

    /// The first node not yet told that follows from `parent`, and whose other causes are all told.
    fn next_under(&self, parent: usize, is_told: &[bool]) -> Option<usize> {
        (0..self.nodes.len()).find(|&node| {
            let causes = &self.nodes[node].causes;
            !is_told[node]
                && (parent == SUPPOSITION || causes.contains(&parent))
                && causes.iter().all(|&cause| is_told[cause])
        })
    }

    fn words(&self, node: usize, parent: usize) -> String {
        let board = self.board;
        let group = self.groups[node - 1];
        let mut words = match self.trues.get(node) {
            Some(&forced) => phrases::single(group, forced, board),
            None => format!("but then {}", phrases::emptied(group, board)),
        };
        let Node { losers, causes } = &self.nodes[node];
        let other_causes: Vec<String> = causes
            .iter()
            .filter(|&&cause| cause != parent)
            .map(|&cause| short(self.trues[cause], board))
            .collect();
        let mut notes = Vec::new();
        if !other_causes.is_empty() {
            notes.push(format!("with {}", list(&other_causes, "and")));
        }
        notes.extend(phrases::ties(&self.trues[..node], losers, board));
        if !notes.is_empty() {
            words += &format!(" ({})", notes.join("; "));
        }
        words
    }
}

/// A nested net in two sentences, which only count the steps within it.
pub(super) fn folded(
    steps: &[Deduction],
    supposed: CandidateId,
    emptied: GroupId,
    board: &Board<'_>,
) -> String {
    let singles = steps.iter().filter(|step| step.placed.is_some()).count();
    let mut counts = Vec::new();
    match steps.len() - singles {
        0 => {}
        1 => counts.push("1 chain or net".to_owned()),
        nets => counts.push(format!("{nets} chains and nets")),
    }
    if singles > 0 {
        counts.push(counted(singles as u64, "single"));
    }
    format!(
        "suppose that {}. After {}, {}.",
        board.layout.claim(supposed, true),
        list(&counts, "and"),
        phrases::emptied(emptied, board)
    )
}

/// A line for each step within a nested net, with each net's tree below its line.
pub(super) fn unfolded(
    steps: &[Deduction],
    supposed: CandidateId,
    emptied: GroupId,
    board: &Board<'_>,
) -> Vec<Line> {
    let mut board = board.clone();
    board.place(supposed);
    let mut lines = Vec::new();
    for step in steps {
        match (&step.proof, step.placed) {
            (&Proof::Single(group), Some(last)) => lines.push(Line {
                depth: 0,
                text: phrases::single(group, last, &board),
                makes: step.placed.filter(|&mark| !board.is_helper(mark)),
            }),
            (Proof::Net(net), _) => {
                let words = tell(net, &step.removed, &board);
                lines.push(Line::note(words.text));
                for mut line in words.lines {
                    line.depth += 1;
                    lines.push(line);
                }
            }
            _ => {}
        }
        step.apply(&mut board);
    }
    lines.push(Line::note(format!(
        "but then {}",
        phrases::emptied(emptied, &board)
    )));
    lines
}
