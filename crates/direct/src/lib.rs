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
//! | constraints | `constraints.rs` |
//! | locked candidates | `locked.rs` |
//! | subsets and fish | `subsets.rs` |
//! | chains, nets and nested nets | `suppose.rs` |
//! | singles after each guess of a search | [`descent`], `shortcut.rs` |
//! | those that look at one row, column or box, for the `rounds` engine | [`house`] |

mod board;
mod constraints;
pub mod descent;
pub mod house;
mod locked;
mod shortcut;
mod subsets;
mod suppose;

use std::time::Instant;

use sudonet_grid::{CandidateId, Contradiction, Cover, Marks, Outcome, Reason, Rule, Rules, Stats};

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

/// Does what [`solve`] does, but past the deadline it runs only singles, and so may stall early.
///
/// # Panics
/// If the seeds belong to another cover.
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
    if let Err(contradiction) = ended {
        return (Outcome::Unsolvable(contradiction), stats);
    }
    let marks = board.state.marks(cover);
    if !marks.is_complete() {
        return (Outcome::Stalled(marks), stats);
    }
    let outcome = Outcome::judge(cover, seeds, marks, Contradiction::in_group);
    (outcome, stats)
}

/// Runs singles, then the other rules, in turn until neither finds anything.
fn deduce(
    board: &mut Board<'_>,
    rules: Rules,
    deadline: Option<Instant>,
) -> Result<(), Contradiction> {
    board.settle()?;
    if Rules::SINGLES.includes(rules) {
        return Ok(());
    }
    loop {
        let removals = cheapest_removals(board, rules, deadline);
        if removals.is_empty() {
            return Ok(());
        }
        for Removal { candidate, rule } in removals {
            board.decide(candidate, false, Reason::Rule(rule));
        }
        board.settle()?;
    }
}

/// A candidate, and the rule that shows it to be false.
struct Removal {
    candidate: CandidateId,
    rule: Rule,
}

/// What the cheapest rung that finds anything finds. More expensive rungs are not tried.
fn cheapest_removals(board: &Board<'_>, rules: Rules, deadline: Option<Instant>) -> Vec<Removal> {
    let mut removals: Vec<Removal> = Vec::new();
    // Rules come in the order of their rungs.
    for rule in rules.iter() {
        if let Some(found) = removals.first()
            && found.rule.rung() < rule.rung()
        {
            break;
        }
        for candidate in ruled_out_by(board, rule, deadline) {
            removals.push(Removal { candidate, rule });
        }
    }
    removals
}

fn ruled_out_by(board: &Board<'_>, rule: Rule, deadline: Option<Instant>) -> Vec<CandidateId> {
    let is_in_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
    if !is_in_time() {
        return Vec::new();
    }
    let open = board.state.open().take_while(|_| is_in_time());
    match rule {
        Rule::Locked => locked::ruled_out(board, is_in_time),
        Rule::NestedNets => suppose::first_refuted_by_nested_nets(board, is_in_time),
        Rule::Chains => open.filter(suppose::chain_refutes(board)).collect(),
        Rule::Nets => open.filter(suppose::net_refutes(board)).collect(),
        _ => subsets::ruled_out_by(board, rule),
    }
}
