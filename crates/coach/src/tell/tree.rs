//! A net as an indented tree. Each consequence stands under the last one that it needs, and names
//! the others.

use sudonet_grid::{CandidateId, GroupId, list};
use sudonet_steps::{Arrow, Line};

use super::notes::ties;
use super::phrases::{self, NetWords, short};
use crate::board::Board;
use crate::losses::Losses;
use crate::proof::{Net, Proof, Trail};

/// The number of a tree's first node. Its consequences come next, and the contradiction is last.
const SUPPOSITION: usize = 0;

#[derive(Default)]
struct Node {
    text: String,
    /// What a later node calls it, as in `with r1c2=3`.
    name: String,
    /// The candidate that it makes true or, failing that, one that it rules out.
    decides: Option<CandidateId>,
    truth: bool,
    /// The earlier nodes that it needs.
    causes: Vec<usize>,
    /// Whether its text says what it needs, so that its causes need not be named.
    is_reasoned: bool,
    /// The variant's rules by which its causes bear on it.
    notes: Vec<String>,
}

impl Node {
    fn placing(candidate: CandidateId, text: String, board: &Board<'_>) -> Self {
        Self {
            text,
            name: short(candidate, board),
            decides: Some(candidate),
            truth: true,
            ..Self::default()
        }
    }

    fn ending(group: GroupId, board: &Board<'_>) -> Self {
        Self {
            text: phrases::last_line(group, board),
            ..Self::default()
        }
    }
}

/// A net of singles.
pub(super) fn of_net(net: &Net, removed: &[CandidateId], board: &Board<'_>) -> NetWords {
    let mut trues = vec![removed[0]];
    let mut nodes = vec![Node::placing(removed[0], String::new(), board)];
    for (position, losers) in net.losers(board).into_iter().enumerate() {
        let link = net.links.get(position);
        let mut node = match link {
            Some(link) => {
                let text = phrases::single(link.group, link.forced, board);
                Node::placing(link.forced, text, board)
            }
            None => Node::ending(net.emptied, board),
        };
        for &loser in &losers {
            let cause = trues.iter().position(|&one| board.are_rivals(one, loser));
            node.causes.extend(cause);
        }
        node.notes = ties(&trues, &losers, board);
        nodes.push(node);
        trues.extend(link.map(|link| link.forced));
    }
    tell(nodes, removed, board)
}

/// A net that goes through constraints.
pub(super) fn of_trail(trail: &Trail, removed: &[CandidateId], board: &Board<'_>) -> NetWords {
    let supposed = removed[0];
    let losses = Losses::new(trail, board, supposed);
    let mut trial = board.clone();
    trial.place(supposed);
    let mut nodes = vec![Node::placing(supposed, String::new(), board)];
    // The node of each step, by its number. A single may share the node of a constraint.
    let mut node_of = vec![SUPPOSITION];
    let link_up = |node: &mut Node, needed: &[CandidateId], nodes: &[Node], node_of: &[usize]| {
        for &loser in needed {
            let Some(cause) = losses.cause_of(loser).map(|number| node_of[number]) else {
                continue;
            };
            node.causes.push(cause);
            if nodes[cause].truth {
                let placed = nodes[cause].decides;
                for note in ties(placed.as_slice(), &[loser], board) {
                    if !node.notes.contains(&note) {
                        node.notes.push(note);
                    }
                }
            }
        }
    };

    // For each constraint's node, its words without their conclusion.
    let mut reasons = vec![String::new(); trail.steps.len() + 1];
    for (number, step) in (1..).zip(&trail.steps) {
        let needed = losses.needed_by(step, number);
        let text = phrases::consequence(step, &trial);
        let mut node = match (step.placed, &step.proof) {
            (None, &Proof::Constraint(constraint)) => {
                reasons[number] = phrases::reason(constraint, &step.removed, &trial);
                Node {
                    text,
                    name: board.layout.topic(constraint),
                    decides: step.removed.first().copied(),
                    is_reasoned: true,
                    ..Node::default()
                }
            }
            (placed, _) => Node::placing(placed.unwrap_or(supposed), text, board),
        };
        if let Some(placed) = step.placed
            && let Some(cause) = sole_constraint(trail, &losses, &needed)
            && step.group().is_some_and(|group| board.cover.is_cell(group))
        {
            // The constraint did nothing but leave this digit, so one line tells both.
            let shared = &mut nodes[node_of[cause]];
            shared.text = format!(
                "{}, so {}",
                reasons[cause],
                board.layout.claim(placed, true)
            );
            shared.name = node.name;
            shared.decides = Some(placed);
            shared.truth = true;
            node_of.push(node_of[cause]);
        } else {
            link_up(&mut node, &needed, &nodes, &node_of);
            node_of.push(nodes.len());
            nodes.push(node);
        }
        step.apply(&mut trial);
    }
    let mut end = Node::ending(trail.end, &trial);
    end.is_reasoned = board.cover.diagram(trail.end).is_some();
    link_up(&mut end, &losses.needed_by_end(trail), &nodes, &node_of);
    nodes.push(end);
    tell(nodes, removed, board)
}

/// The number of the constraint's step that rules out just these candidates, if one does.
fn sole_constraint(trail: &Trail, losses: &Losses<'_>, lost: &[CandidateId]) -> Option<usize> {
    let number = losses.cause_of(*lost.first()?)?;
    let removed = &trail.steps[number.checked_sub(1)?].removed;
    let is_same = removed.len() == lost.len() && lost.iter().all(|one| removed.contains(one));
    is_same.then_some(number)
}

fn tell(mut nodes: Vec<Node>, removed: &[CandidateId], board: &Board<'_>) -> NetWords {
    for node in &mut nodes {
        node.causes.sort_unstable();
        node.causes.dedup();
    }
    let mut words = NetWords {
        text: opening(removed, board),
        ..NetWords::default()
    };
    let mut is_told = vec![false; nodes.len()];
    is_told[SUPPOSITION] = true;
    // The nodes from the supposition down to the one that was told last.
    let mut ancestors = vec![SUPPOSITION];
    while let Some(&parent) = ancestors.last() {
        let Some(number) = next_under(&nodes, parent, &is_told) else {
            ancestors.pop();
            continue;
        };
        let node = &nodes[number];
        if let (Some(from), Some(to)) = (nodes[parent].decides, node.decides) {
            let truth = node.truth;
            words.arrows.push(Arrow { from, to, truth });
        }
        words.lines.push(Line {
            depth: ancestors.len() - 1,
            text: line(&nodes, node, parent),
            makes: node.decides.filter(|_| node.truth),
        });
        is_told[number] = true;
        ancestors.push(number);
    }
    words
}

fn opening(removed: &[CandidateId], board: &Board<'_>) -> String {
    let claim = board.layout.claim(removed[0], true);
    let mut text = format!("supposing that {claim} leads to a contradiction");
    let others: Vec<String> = removed[1..]
        .iter()
        .map(|&other| short(other, board))
        .collect();
    if !others.is_empty() {
        text += &format!(", and so would {}", list(&others, "or"));
    }
    text + "."
}

/// The first node not yet told that follows from `parent`, and whose other causes are all told.
fn next_under(nodes: &[Node], parent: usize, is_told: &[bool]) -> Option<usize> {
    (0..nodes.len()).find(|&number| {
        let causes = &nodes[number].causes;
        !is_told[number]
            && (parent == SUPPOSITION || causes.contains(&parent))
            && causes.iter().all(|&cause| is_told[cause])
    })
}

fn line(nodes: &[Node], node: &Node, parent: usize) -> String {
    let mut others = Vec::new();
    for &cause in &node.causes {
        if cause != parent && !node.is_reasoned {
            others.push(&nodes[cause].name);
        }
    }
    let mut notes = Vec::new();
    if !others.is_empty() {
        notes.push(format!("with {}", list(&others, "and")));
    }
    notes.extend_from_slice(&node.notes);
    if notes.is_empty() {
        node.text.clone()
    } else {
        format!("{} ({})", node.text, notes.join("; "))
    }
}
