//! The round looper: forward, pause, analyse, collect.

use sudonet_grid::{Marks, Reason};
use sudonet_network::Error;
use sudonet_network::events::Origin;
use tokio::sync::mpsc::Receiver;

use crate::post::{Letter, Order, Party};
use crate::{CELLS, HOUSES, SHAPE, Table};

/// A round's ticks: letters go out, analysis is asked for, and the findings come back.
const TICKS_PER_ROUND: u32 = 3;

/// Returns the number of rounds. Analysts send only what would change a cell, so the rounds end
/// when there is nothing to collect.
pub(crate) async fn run(table: &Table, seeds: &Marks, mut central: Receiver<Letter>) -> Result<u64, Error> {
    let post = &table.post;
    let at = |tick: u32| move || Origin { tick, ..Origin::default() };
    for (candidate, truth) in seeds.decided() {
        let (cell, digit) = SHAPE.locate(candidate);
        let order = if truth { Order::Set(digit) } else { Order::Clear(digit) };
        post.send(Letter::new(Party::Runner, cell, order, Reason::Clue), at(1))?;
    }
    let mut rounds = 0;
    loop {
        let tick = rounds * TICKS_PER_ROUND + 1;
        rounds += 1;
        for cell in 0..CELLS {
            post.send(Letter::new(Party::Looper, cell, Order::Pause, Reason::Control), at(tick))?;
        }
        table.paused.wait().await;
        for house in 0..HOUSES.len() {
            post.send(Letter::new(Party::Looper, house, Order::Analyse(house), Reason::Control), at(tick + 1))?;
        }
        table.analysed.wait().await;
        // Collecting ends before forwarding starts, or answers would slip into this round.
        let collected: Vec<Letter> = std::iter::from_fn(|| central.try_recv().ok()).collect();
        if collected.is_empty() {
            return Ok(rounds.into());
        }
        post.saw_depth(collected.len());
        for letter in collected {
            post.handled(&letter, true);
            let origin = || Origin { tick: tick + TICKS_PER_ROUND, ..post.answering(&letter) };
            post.send(Letter { from: Party::Looper, ..letter }, origin)?;
        }
    }
}
