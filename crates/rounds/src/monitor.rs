//! A monitor: the only writer of one cell, and for 27 of them the analyst of a house.

use std::sync::Arc;

use sudonet_direct::house::Deduction;
use sudonet_grid::{GroupId, Reason, Rule};
use sudonet_network::Error;
use sudonet_network::events::{Justification, Origin};
use tokio::sync::mpsc::Receiver;

use crate::board::Digits;
use crate::mail::{Actor, Message, Order};
use crate::{HOUSES, SHAPE, Shared};

/// A monitor's whole life. It returns only on a fault.
pub(crate) async fn watch(
    shared: Arc<Shared>,
    cell: usize,
    mut mailbox: Receiver<Message>,
) -> Error {
    let (monitor, mut mail) = (
        Monitor {
            shared: &shared,
            cell,
        },
        Vec::new(),
    );
    while mailbox.recv_many(&mut mail, usize::MAX).await > 0 {
        shared.mailboxes.saw_depth(mail.len());
        for message in mail.drain(..) {
            if let Err(fault) = monitor.obey(&message).await {
                return fault;
            }
        }
    }
    Error::Stopped
}

struct Monitor<'a> {
    shared: &'a Shared,
    cell: usize,
}

impl Monitor<'_> {
    async fn obey(&self, message: &Message) -> Result<(), Error> {
        let Shared {
            board,
            mailboxes,
            rules,
            paused,
            analysed,
        } = self.shared;
        match message.order {
            Order::Set(digit) => self.change(message, board.read(self.cell).set(digit))?,
            Order::Clear(digit) => self.change(message, board.read(self.cell).clear(digit))?,
            Order::Pause => {
                mailboxes.handled(message, false);
                paused.wait().await;
            }
            Order::Analyse(house) => {
                let found = HOUSES[house].analyse(*rules, |candidate| board.belief(candidate));
                mailboxes.handled(message, !found.is_empty());
                found
                    .into_iter()
                    .try_for_each(|deduction| self.propose(message, deduction))?;
                analysed.wait().await;
            }
        }
        Ok(())
    }

    fn change(&self, message: &Message, after: Digits) -> Result<(), Error> {
        let Shared {
            board, mailboxes, ..
        } = self.shared;
        let before = board.read(self.cell);
        mailboxes.handled(message, after != before);
        if after == before {
            return Ok(());
        }
        let lost = board.write(self.cell, after, message.id);
        mailboxes.decided(message.reason, 1);
        mailboxes.decided(
            Reason::Exclusion,
            if let Order::Set(_) = message.order {
                lost
            } else {
                0
            },
        );
        match after.lone() {
            Some(digit) if after.is_set() => self.clear_peers(message, digit),
            Some(digit) => {
                let (candidate, bases) = (
                    SHAPE.candidate(self.cell, digit),
                    vec![GroupId::new(self.cell)],
                );
                self.propose(
                    message,
                    Deduction {
                        candidate,
                        truth: true,
                        rule: Rule::NakedSingle,
                        bases,
                        hosts: Vec::new(),
                    },
                )
            }
            None => Ok(()),
        }
    }

    fn clear_peers(&self, set: &Message, digit: u8) -> Result<(), Error> {
        let (cover, mailboxes) = (SHAPE.cover(), &self.shared.mailboxes);
        let neighbours = cover
            .groups_of(SHAPE.candidate(self.cell, digit))
            .iter()
            .flat_map(|&group| cover.members(group));
        let mut cleared = 1u128 << self.cell;
        for (peer, _) in neighbours.map(|&neighbour| SHAPE.locate(neighbour)) {
            if cleared >> peer & 1 == 0 {
                cleared |= 1 << peer;
                let message = Message::new(
                    Actor::Monitor(self.cell),
                    peer,
                    Order::Clear(digit),
                    Reason::Exclusion,
                );
                mailboxes.send(message, || Origin {
                    justification: Justification::default(),
                    ..mailboxes.answering(set)
                })?;
            }
        }
        Ok(())
    }

    /// Sends a deduction by way of the looper, even one about this monitor's own cell.
    fn propose(&self, prompt: &Message, deduction: Deduction) -> Result<(), Error> {
        let (
            Shared {
                board, mailboxes, ..
            },
            Deduction {
                candidate,
                truth,
                rule,
                bases,
                hosts,
            },
        ) = (self.shared, deduction);
        let (cell, digit) = SHAPE.locate(candidate);
        let order = if truth {
            Order::Set(digit)
        } else {
            Order::Clear(digit)
        };
        mailboxes.send(
            Message::new(Actor::Monitor(self.cell), cell, order, Reason::Rule(rule)),
            || {
                let members = bases
                    .iter()
                    .flat_map(|&base| SHAPE.cover().members(base))
                    .copied();
                let candidates = members
                    .filter(|&member| board.belief(member) != Some(false))
                    .collect();
                Origin {
                    tick: mailboxes.answering(prompt).tick,
                    causes: board.causes(&bases),
                    justification: Justification {
                        bases,
                        hosts,
                        candidates,
                    },
                }
            },
        )
    }
}
