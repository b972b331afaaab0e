//! A 9×9 engine of 81 monitor tasks that work in rounds: the rival design to send-once.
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
//! assert_eq!((outcome.marks().unwrap().live().count(), stats.rounds), (729 - 28, 2));
//! # Ok(())
//! # }
//! ```
//!
//! `monitor.rs` and `looper.rs` are the two parts, `board.rs` holds the cells, and `mail.rs`
//! carries, counts and traces the messages.

mod board;
mod looper;
mod mail;
mod monitor;

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use sudonet_direct::house::House;
use sudonet_grid::{Contradiction, Marks, Outcome, Rule, Rules, Shape, Stats};
use sudonet_network::Error;
use tokio::sync::Barrier;
use tokio::task::JoinSet;

use crate::board::Board;
use crate::mail::Mailboxes;

/// The rules that this engine has: singles, `locked`, and subsets up to `quads`.
pub const RULES: Rules = Rules::SINGLES
    .with(Rule::Locked)
    .with(Rule::NakedQuad)
    .with(Rule::HiddenQuad);

const SHAPE: Shape = Shape::CLASSIC;
const CELLS: usize = SHAPE.cells();

static HOUSES: LazyLock<Vec<House>> = LazyLock::new(|| House::all(SHAPE));

/// What the looper and the monitors share for one puzzle.
struct Shared {
    rules: Rules,
    board: Board,
    mailboxes: Mailboxes,
    /// For all the monitors and the looper. Past it, no cell changes until the next round.
    paused: Barrier,
    /// For the 27 analysts and the looper.
    analysed: Barrier,
}

/// Spawns the monitors, runs rounds until one changes nothing, and joins them again.
///
/// Singles are always on, and rules outside [`RULES`] are not used. Cancelling it aborts the
/// monitors.
pub async fn solve(rules: Rules, seeds: &Marks) -> Result<(Outcome, Stats), Error> {
    let (cover, started) = (SHAPE.cover(), Instant::now());
    if seeds.beliefs().len() != cover.candidates().len() {
        return Err(Error::WrongCover);
    }
    let runtime = tokio::runtime::Handle::try_current().map_err(|_| Error::NoRuntime)?;
    let (mailboxes, central, receivers) = Mailboxes::open();
    let (paused, analysed) = (Barrier::new(CELLS + 1), Barrier::new(HOUSES.len() + 1));
    let shared = Arc::new(Shared {
        rules,
        board: Board::new(),
        mailboxes,
        paused,
        analysed,
    });
    let mut monitors = JoinSet::new();
    for (cell, mailbox) in receivers.into_iter().enumerate() {
        monitors.spawn_on(monitor::watch(Arc::clone(&shared), cell, mailbox), &runtime);
    }
    let setup_time = started.elapsed();
    let rounds = tokio::select! {
        biased;
        // The barrier would wait for ever for a monitor that has ended.
        Some(ended) = monitors.join_next() => return Err(ended.unwrap_or_else(|error| Error::from_task("a monitor", error))),
        rounds = looper::run(&shared, seeds, central) => rounds?,
    };
    // All have just passed a barrier, so there is no panic left for this to swallow.
    monitors.shutdown().await;
    let mut stats = shared.mailboxes.stats();
    (stats.tasks, stats.rounds, stats.setup_time) = (CELLS, rounds, setup_time);
    let marks = cover
        .candidates()
        .map(|candidate| shared.board.belief(candidate))
        .collect();
    Ok((
        Outcome::judge(cover, seeds, marks, Contradiction::in_group),
        stats,
    ))
}
