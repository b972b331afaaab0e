//! A net as an indented tree, and a nested net folded.

use sudonet_grid::{CandidateId, Contradiction, GroupId, counted, list};

use super::Line;
use super::chain::{Told, short, ties};
use crate::board::Board;
use crate::proof::{Deduction, Net, Proof};

/// Each consequence stands under the last one that it needs, and names the others.
pub(super) fn tell(net: &Net, removed: &[CandidateId], board: &Board<'_>) -> Told {
    let (layout, losers) = (board.layout, net.losers(board));
    let trues: Vec<CandidateId> = removed
        .iter()
        .take(1)
        .copied()
        .chain(net.links.iter().map(|&(_, forced)| forced))
        .collect();
    // Positions among `trues`, so link `n` is `n + 1`, and the empty group is one past the end.
    let needs = |link: usize| {
        let causes = losers[link].iter().filter_map(|&loser| {
            trues[..=link]
                .iter()
                .position(|&cause| board.are_rivals(cause, loser))
        });
        let mut causes: Vec<usize> = causes.collect();
        causes.sort_unstable();
        causes.dedup();
        causes
    };
    let (mut is_told, mut open, mut lines) = (vec![false; trues.len() + 1], vec![0], Vec::new());
    let mut arrows = Vec::new();
    is_told[0] = true;
    while let Some(&parent) = open.last() {
        let is_ready = |&link: &usize| {
            let needed = needs(link);
            !is_told[link + 1]
                && (needed.contains(&parent) || parent == 0)
                && needed.iter().all(|&cause| is_told[cause])
        };
        let Some(link) = (0..trues.len()).find(is_ready) else {
            open.pop();
            continue;
        };
        let mut line = match net.links.get(link) {
            Some(&(group, forced)) => format!(
                "{}, {}",
                layout.claim(forced, true),
                layout.last_in(group, forced)
            ),
            None => format!(
                "but then {}",
                layout.contradiction(Contradiction::AllFalse(net.emptied))
            ),
        };
        let others: Vec<String> = needs(link)
            .into_iter()
            .filter(|&cause| cause != parent)
            .map(|cause| short(trues[cause], board))
            .collect();
        let mut notes =
            Vec::from_iter((!others.is_empty()).then(|| format!("with {}", list(&others, "and"))));
        notes.extend(ties(&trues[..=link], losers[link].iter().copied(), board));
        line.extend((!notes.is_empty()).then(|| format!(" ({})", notes.join("; "))));
        let forced = net.links.get(link).map(|&(_, forced)| forced);
        arrows.extend(forced.map(|forced| (trues[parent], forced, true)));
        lines.push(Line {
            depth: open.len() - 1,
            text: line,
            makes: forced.filter(|&mark| !board.is_helper(mark)),
        });
        is_told[link + 1] = true;
        open.push(link + 1);
    }
    let others: Vec<String> = removed[1..]
        .iter()
        .map(|&other| short(other, board))
        .collect();
    let likewise = if others.is_empty() {
        String::new()
    } else {
        format!(", and so would {}", list(&others, "or"))
    };
    Told {
        text: format!(
            "supposing that {} leads to a contradiction{likewise}.",
            layout.claim(removed[0], true)
        ),
        lines,
        arrows,
        eureka: None,
    }
}

pub(super) fn folded(
    steps: &[Deduction],
    supposed: CandidateId,
    emptied: GroupId,
    board: &Board<'_>,
) -> String {
    let singles = steps.iter().filter(|step| step.placed.is_some()).count();
    let counts = [
        (steps.len() - singles, "chain or net", "chains and nets"),
        (singles, "single", "singles"),
    ];
    let counts: Vec<String> = (counts.into_iter().filter(|&(count, ..)| count > 0))
        .map(|(count, one, many)| {
            if count == 1 {
                counted(1, one)
            } else {
                format!("{count} {many}")
            }
        })
        .collect();
    let (claim, end) = (
        board.layout.claim(supposed, true),
        board.layout.contradiction(Contradiction::AllFalse(emptied)),
    );
    format!(
        "suppose that {claim}. After {}, {end}.",
        list(&counts, "and")
    )
}

/// A line for each step within it, with each net's tree below.
pub(super) fn nested(
    steps: &[Deduction],
    supposed: CandidateId,
    emptied: GroupId,
    board: &Board<'_>,
) -> Vec<Line> {
    let (mut board, mut lines) = (board.clone(), Vec::new());
    board.place(supposed);
    for step in steps {
        match (&step.proof, step.placed) {
            (&Proof::Single(group), Some(last)) => {
                let text = format!(
                    "{}, {}",
                    board.layout.claim(last, true),
                    board.layout.last_in(group, last)
                );
                lines.push(Line {
                    makes: Some(last).filter(|&mark| !board.is_helper(mark)),
                    ..Line::note(text)
                });
            }
            (Proof::Net(net), _) => {
                let told = tell(net, &step.removed, &board);
                lines.push(Line::note(told.text));
                lines.extend(told.lines.into_iter().map(|line| Line {
                    depth: line.depth + 1,
                    ..line
                }));
            }
            _ => {}
        }
        step.apply(&mut board);
    }
    lines.push(Line::note(format!(
        "but then {}",
        board.layout.contradiction(Contradiction::AllFalse(emptied))
    )));
    lines
}
