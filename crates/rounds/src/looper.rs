//! The looper. In each round it pauses the monitors, has the houses analysed, collects what the
//! monitors have sent, and forwards that.

use sudonet_grid::{Marks, Reason};
use sudonet_network::Error;
use sudonet_network::events::Origin;
use tokio::sync::mpsc::Receiver;

use crate::board::{CELLS, HOUSES, SHAPE};
use crate::mail::{Actor, Mailboxes, Message, Order};
use crate::shared::Shared;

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
    send_seeds(mailboxes, seeds)?;
    let mut rounds = 0;
    loop {
        let tick = rounds * TICKS_PER_ROUND + 1;
        rounds += 1;
        for cell in 0..CELLS {
            command(mailboxes, cell, Order::Pause, tick)?;
        }
        shared.paused.wait().await;
        for house in 0..HOUSES.len() {
            command(mailboxes, house, Order::Analyse(house), tick + 1)?;
        }
        shared.analysed.wait().await;

        // Collecting ends before forwarding starts, or answers would slip into this round.
        let mut collected = Vec::new();
        while let Ok(message) = central.try_recv() {
            collected.push(message);
        }
        if collected.is_empty() {
            return Ok(rounds.into());
        }
        mailboxes.saw_depth(collected.len());
        for message in collected {
            forward(mailboxes, message, tick + TICKS_PER_ROUND)?;
        }
    }
}

fn send_seeds(mailboxes: &Mailboxes, seeds: &Marks) -> Result<(), Error> {
    for (candidate, truth) in seeds.decided() {
        let (cell, digit) = SHAPE.locate(candidate);
        let message = Message::new(
            Actor::Runner,
            cell,
            Order::decide(digit, truth),
            Reason::Clue,
        );
        mailboxes.send(message, || without_cause(1))?;
    }
    Ok(())
}

/// Sends a monitor an order of the looper's own.
fn command(mailboxes: &Mailboxes, cell: usize, order: Order, tick: u32) -> Result<(), Error> {
    let message = Message::new(Actor::Looper, cell, order, Reason::Control);
    mailboxes.send(message, || without_cause(tick))
}

/// Passes a monitor's message on to the monitor that it is meant for.
fn forward(mailboxes: &Mailboxes, message: Message, tick: u32) -> Result<(), Error> {
    mailboxes.handled(&message, true);
    let forwarded = Message {
        from: Actor::Looper,
        ..message
    };
    mailboxes.send(forwarded, || Origin {
        tick,
        ..mailboxes.answering(&message)
    })
}

fn without_cause(tick: u32) -> Origin {
    Origin {
        tick,
        ..Origin::default()
    }
}
