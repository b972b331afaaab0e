//! A monitor is the only writer of one cell. The first 27 are also *analysts*: each looks for
//! deductions in one row, column or box.

use std::sync::Arc;

use sudonet_direct::house::Deduction;
use sudonet_grid::{GroupId, Reason, Rule};
use sudonet_network::Error;
use sudonet_network::events::{Justification, Origin};
use tokio::sync::mpsc::Receiver;

use crate::board::{Digits, HOUSES, SHAPE};
use crate::mail::{Actor, Message, Order};
use crate::shared::Shared;

/// A monitor's whole life. It returns only on a fault.
pub(crate) async fn watch(
    shared: Arc<Shared>,
    cell: usize,
    mut mailbox: Receiver<Message>,
) -> Error {
    let monitor = Monitor {
        shared: &shared,
        cell,
    };
    let mut mail = Vec::new();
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
                for deduction in found {
                    self.propose(message, deduction)?;
                }
                analysed.wait().await;
            }
        }
        Ok(())
    }

    /// Writes the cell's new digits. If one digit is left, it acts on that.
    fn change(&self, message: &Message, after: Digits) -> Result<(), Error> {
        let board = &self.shared.board;
        let mailboxes = &self.shared.mailboxes;
        let before = board.read(self.cell);
        mailboxes.handled(message, after != before);
        if after == before {
            return Ok(());
        }
        let lost = board.write(self.cell, after, message.id);
        mailboxes.decided(message.reason, 1);
        if let Order::Set(_) = message.order {
            mailboxes.decided(Reason::Exclusion, lost);
        }
        let Some(digit) = after.lone() else {
            return Ok(());
        };
        if after.is_set() {
            return self.clear_peers(message, digit);
        }
        let naked_single = Deduction {
            candidate: SHAPE.candidate(self.cell, digit),
            truth: true,
            rule: Rule::NakedSingle,
            bases: vec![GroupId::new(self.cell)],
            hosts: Vec::new(),
        };
        self.propose(message, naked_single)
    }

    /// Tells each other cell of this one's row, column and box to clear the digit.
    fn clear_peers(&self, set: &Message, digit: u8) -> Result<(), Error> {
        let cover = SHAPE.cover();
        let mailboxes = &self.shared.mailboxes;
        // A bit for each cell, since some peers share both a line and the box, and are told only
        // once.
        let mut told = 1u128 << self.cell;
        for &group in cover.groups_of(SHAPE.candidate(self.cell, digit)) {
            for &neighbour in cover.members(group) {
                let (peer, _) = SHAPE.locate(neighbour);
                if told >> peer & 1 == 1 {
                    continue;
                }
                told |= 1 << peer;
                let sender = Actor::Monitor(self.cell);
                let message = Message::new(sender, peer, Order::Clear(digit), Reason::Exclusion);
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
        let (cell, digit) = SHAPE.locate(deduction.candidate);
        let order = Order::decide(digit, deduction.truth);
        let reason = Reason::Rule(deduction.rule);
        let message = Message::new(Actor::Monitor(self.cell), cell, order, reason);
        self.shared
            .mailboxes
            .send(message, || self.origin_of(deduction, prompt))
    }

    /// What the trace says of a deduction: the messages that narrowed its bases, and what is left
    /// in them.
    fn origin_of(&self, deduction: Deduction, prompt: &Message) -> Origin {
        let board = &self.shared.board;
        let Deduction { bases, hosts, .. } = deduction;
        let mut candidates = Vec::new();
        for &base in &bases {
            for &member in SHAPE.cover().members(base) {
                if board.belief(member) != Some(false) {
                    candidates.push(member);
                }
            }
        }
        Origin {
            tick: self.shared.mailboxes.answering(prompt).tick,
            causes: board.causes(&bases),
            justification: Justification {
                bases,
                hosts,
                candidates,
            },
        }
    }
}
