//! sudonet's rules in plain sequential code, short enough to read as their definition.
//!
//! ```
//! use sudonet_grid::{Outcome, Puzzle, Rules};
//!
//! let puzzle: Puzzle = "12..3..2.14..32.".parse()?;
//! let (outcome, _stats) = sudonet_direct::solve(&puzzle.cover(), Rules::ALL, &puzzle.seeds());
//! assert!(matches!(outcome, Outcome::Solved(_)));
//! # Ok::<(), sudonet_grid::GridError>(())
//! ```
//!
//! | Rules | Source |
//! |---|---|
//! | singles | `board.rs` |
//! | locked candidates | `locked.rs` |
//! | subsets and fish | `subsets.rs` |
//! | chains, nets and nested nets | `suppose.rs` |
//! | singles after each guess of a search | `descent.rs`, `shortcut.rs` |
//! | the share of one row, column or box, for the `rounds` engine | `house.rs` |

mod board;
#[doc(hidden)]
pub mod descent;
#[doc(hidden)]
pub mod house;
mod locked;
mod shortcut;
mod subsets;
mod suppose;

use std::time::Instant;

use sudonet_grid::{
    CandidateId, Contradiction, Cover, Marks, Outcome, Reason, Rule, Rules, Rung, Stats,
};

use crate::board::Board;

/// Applies the rules to the seeds until none finds anything more.
///
/// With [`Rules::NONE`] it only rules out the neighbours of true candidates and, like the textbook
/// solver, does not look ahead: stalled marks may then leave a group empty.
///
/// # Panics
/// If the seeds belong to another cover.
pub fn solve(cover: &Cover, rules: Rules, seeds: &Marks) -> (Outcome, Stats) {
    solve_until(cover, rules, seeds, None)
}

/// The same, but past the deadline it supposes nothing more, and so may stall early.
#[doc(hidden)]
pub fn solve_until(
    cover: &Cover,
    rules: Rules,
    seeds: &Marks,
    deadline: Option<Instant>,
) -> (Outcome, Stats) {
    assert_eq!(
        seeds.beliefs().len(),
        cover.candidates().len(),
        "the seeds belong to another cover"
    );
    let mut board = Board::new(cover, rules, seeds);
    let ended = deduce(&mut board, rules, deadline);
    let mut stats = Stats::default();
    stats.decided = board.decided;
    let outcome = match ended.map(|()| board.state.marks(cover)) {
        Err(contradiction) => Outcome::Unsolvable(contradiction),
        Ok(marks) if marks.is_complete() => {
            Outcome::judge(cover, seeds, marks, Contradiction::in_group)
        }
        Ok(marks) => Outcome::Stalled(marks),
    };
    (outcome, stats)
}

/// Cheap rules go first: a rung is tried only when all below it find nothing.
fn deduce(
    board: &mut Board<'_>,
    rules: Rules,
    deadline: Option<Instant>,
) -> Result<(), Contradiction> {
    board.settle()?;
    if Rules::SINGLES.includes(rules) {
        return Ok(());
    }
    let of_rung = |rung: Rung| rules.iter().filter(move |rule| rule.rung() == rung);
    loop {
        let mut by_rung =
            Rung::ALL
                .iter()
                .chain([&Rung::NestedNets])
                .map(|&rung| -> Vec<(CandidateId, Rule)> {
                    of_rung(rung)
                        .flat_map(|rule| {
                            ruled_out_by(board, rule, deadline)
                                .into_iter()
                                .map(move |loser| (loser, rule))
                        })
                        .collect()
                });
        let Some(found) = by_rung.find(|found| !found.is_empty()) else {
            return Ok(());
        };
        for (candidate, rule) in found {
            board.decide(candidate, false, Reason::Rule(rule));
        }
        board.settle()?;
    }
}

fn ruled_out_by(board: &Board<'_>, rule: Rule, deadline: Option<Instant>) -> Vec<CandidateId> {
    let is_in_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
    let open = board.state.open().take_while(|_| is_in_time());
    match rule {
        _ if !is_in_time() => Vec::new(),
        Rule::Locked => locked::ruled_out(board, is_in_time),
        Rule::NestedNets => suppose::first_refuted_by_nested_nets(board, is_in_time),
        Rule::Chains => open
            .filter(|&candidate| suppose::chain_refutes(board, candidate))
            .collect(),
        Rule::Nets => open.filter(suppose::net_refutes(board)).collect(),
        _ => subsets::ruled_out_by(board, rule),
    }
}
