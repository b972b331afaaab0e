//! A 9×9 engine of 81 monitor tasks that work in rounds: an alternative to send-once actors, kept
//! for comparison.
//!
//! Each monitor is the only writer of its cell's digits. A looper forwards what the monitors have
//! sent, pauses them at a barrier, and asks 27 of them each to analyse a row, column or box.
//!
//! ```
//! use sudonet_grid::{Marks, Rules, Shape};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), sudonet_network::Error> {
//! let mut seeds = Marks::open(Shape::CLASSIC.cover());
//! seeds.set(Shape::CLASSIC.candidate(0, 7), true);
//! let (outcome, stats) = sudonet_rounds::solve(Rules::SINGLES, &seeds).await?;
//! assert_eq!(outcome.marks().unwrap().live().count(), 729 - 28);
//! assert_eq!(stats.rounds, 2);
//! # Ok(())
//! # }
//! ```
//!
//! `monitor.rs` and `looper.rs` are the two parts, `board.rs` holds the cells, `mail.rs` carries,
//! counts and traces the messages, and `shared.rs` bundles those with the barriers.

mod board;
mod looper;
mod mail;
mod monitor;
mod shared;

use std::sync::Arc;
use std::time::Instant;

use sudonet_grid::{Contradiction, Marks, Outcome, Rule, Rules, Stats};
use sudonet_network::Error;
use tokio::sync::Barrier;
use tokio::task::JoinSet;

use crate::board::{Board, CELLS, HOUSES, SHAPE};
use crate::mail::Mailboxes;
use crate::shared::Shared;

/// The rules that this engine has: singles, `locked`, and subsets up to `quads`.
pub const RULES: Rules = Rules::SINGLES
    .with(Rule::Locked)
    .with(Rule::NakedQuad)
    .with(Rule::HiddenQuad);

/// Spawns the monitors, runs rounds until one changes nothing, and joins them again.
///
/// Singles are always on, and rules outside [`RULES`] are not used. Cancelling it aborts the
/// monitors.
pub async fn solve(rules: Rules, seeds: &Marks) -> Result<(Outcome, Stats), Error> {
    let started = Instant::now();
    let cover = SHAPE.cover();
    if seeds.beliefs().len() != cover.candidates().len() {
        return Err(Error::WrongCover);
    }
    let runtime = tokio::runtime::Handle::try_current().map_err(|_| Error::NoRuntime)?;
    let (mailboxes, receivers) = Mailboxes::open();
    let shared = Arc::new(Shared {
        rules,
        board: Board::new(),
        mailboxes,
        paused: Barrier::new(CELLS + 1),
        analysed: Barrier::new(HOUSES.len() + 1),
    });
    let mut monitors = JoinSet::new();
    for (cell, mailbox) in receivers.monitors.into_iter().enumerate() {
        monitors.spawn_on(monitor::watch(Arc::clone(&shared), cell, mailbox), &runtime);
    }
    let setup_time = started.elapsed();

    let rounds = tokio::select! {
        biased;
        // The barrier would wait for ever for a monitor that has ended.
        Some(ended) = monitors.join_next() => {
            return Err(ended.unwrap_or_else(|error| Error::from_task("a monitor", error)));
        }
        rounds = looper::run(&shared, seeds, receivers.looper) => rounds?,
    };
    // `shutdown` ignores panics. None is hidden here, as every monitor has just passed a barrier.
    monitors.shutdown().await;

    let mut stats = shared.mailboxes.stats();
    stats.tasks = CELLS;
    stats.rounds = rounds;
    stats.setup_time = setup_time;
    let marks = cover
        .candidates()
        .map(|candidate| shared.board.belief(candidate))
        .collect();
    let outcome = Outcome::judge(cover, seeds, marks, Contradiction::in_group);
    Ok((outcome, stats))
}
