//! The round looper: forward, pause, analyse, collect.

use sudonet_grid::{Marks, Reason};
use sudonet_network::Error;
use sudonet_network::events::Origin;
use tokio::sync::mpsc::Receiver;

use crate::mail::{Actor, Message, Order};
use crate::{CELLS, HOUSES, SHAPE, Shared};

/// A round's ticks: messages go out, analysis is asked for, and the findings come back.
const TICKS_PER_ROUND: u32 = 3;

/// Returns the number of rounds. Analysts send only what would change a cell, so the rounds end
/// when there is nothing to collect.
pub(crate) async fn run(
    shared: &Shared,
    seeds: &Marks,
    mut central: Receiver<Message>,
) -> Result<u64, Error> {
    let mailboxes = &shared.mailboxes;
    let at = |tick: u32| {
        move || Origin {
            tick,
            ..Origin::default()
        }
    };
    for (candidate, truth) in seeds.decided() {
        let (cell, digit) = SHAPE.locate(candidate);
        let order = if truth {
            Order::Set(digit)
        } else {
            Order::Clear(digit)
        };
        mailboxes.send(
            Message::new(Actor::Runner, cell, order, Reason::Clue),
            at(1),
        )?;
    }
    let mut rounds = 0;
    loop {
        let tick = rounds * TICKS_PER_ROUND + 1;
        rounds += 1;
        for cell in 0..CELLS {
            mailboxes.send(
                Message::new(Actor::Looper, cell, Order::Pause, Reason::Control),
                at(tick),
            )?;
        }
        shared.paused.wait().await;
        for house in 0..HOUSES.len() {
            mailboxes.send(
                Message::new(Actor::Looper, house, Order::Analyse(house), Reason::Control),
                at(tick + 1),
            )?;
        }
        shared.analysed.wait().await;
        // Collecting ends before forwarding starts, or answers would slip into this round.
        let collected: Vec<Message> = std::iter::from_fn(|| central.try_recv().ok()).collect();
        if collected.is_empty() {
            return Ok(rounds.into());
        }
        mailboxes.saw_depth(collected.len());
        for message in collected {
            mailboxes.handled(&message, true);
            let origin = || Origin {
                tick: tick + TICKS_PER_ROUND,
                ..mailboxes.answering(&message)
            };
            mailboxes.send(
                Message {
                    from: Actor::Looper,
                    ..message
                },
                origin,
            )?;
        }
    }
}
