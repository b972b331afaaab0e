//! A monitor: the only writer of one cell, and for 27 of them the analyst of a house.

use std::sync::Arc;

use sudonet_direct::house::Deduction;
use sudonet_grid::{GroupId, Reason, Rule};
use sudonet_network::Error;
use sudonet_network::events::{Justification, Origin};
use tokio::sync::mpsc::Receiver;

use crate::board::Digits;
use crate::post::{Letter, Order, Party};
use crate::{HOUSES, SHAPE, Table};

/// A monitor's whole life. It returns only on a fault.
pub(crate) async fn watch(table: Arc<Table>, cell: usize, mut mailbox: Receiver<Letter>) -> Error {
    let (monitor, mut mail) = (Monitor { table: &table, cell }, Vec::new());
    while mailbox.recv_many(&mut mail, usize::MAX).await > 0 {
        table.post.saw_depth(mail.len());
        for letter in mail.drain(..) {
            if let Err(fault) = monitor.obey(&letter).await {
                return fault;
            }
        }
    }
    Error::Stopped
}

struct Monitor<'a> {
    table: &'a Table,
    cell: usize,
}

impl Monitor<'_> {
    async fn obey(&self, letter: &Letter) -> Result<(), Error> {
        let Table { board, post, rules, paused, analysed } = self.table;
        match letter.order {
            Order::Set(digit) => self.change(letter, board.read(self.cell).set(digit))?,
            Order::Clear(digit) => self.change(letter, board.read(self.cell).clear(digit))?,
            Order::Pause => {
                post.handled(letter, false);
                paused.wait().await;
            }
            Order::Analyse(house) => {
                let found = HOUSES[house].analyse(*rules, |candidate| board.belief(candidate));
                post.handled(letter, !found.is_empty());
                found.into_iter().try_for_each(|deduction| self.propose(letter, deduction))?;
                analysed.wait().await;
            }
        }
        Ok(())
    }

    fn change(&self, letter: &Letter, after: Digits) -> Result<(), Error> {
        let Table { board, post, .. } = self.table;
        let before = board.read(self.cell);
        post.handled(letter, after != before);
        if after == before {
            return Ok(());
        }
        let lost = board.write(self.cell, after, letter.id);
        post.decided(letter.reason, 1);
        post.decided(Reason::Exclusion, if let Order::Set(_) = letter.order { lost } else { 0 });
        match after.lone() {
            Some(digit) if after.is_set() => self.clear_peers(letter, digit),
            Some(digit) => {
                let (candidate, bases) = (SHAPE.candidate(self.cell, digit), vec![GroupId::new(self.cell)]);
                self.propose(
                    letter,
                    Deduction { candidate, truth: true, rule: Rule::NakedSingle, bases, hosts: Vec::new() },
                )
            }
            None => Ok(()),
        }
    }

    fn clear_peers(&self, set: &Letter, digit: u8) -> Result<(), Error> {
        let (cover, post) = (SHAPE.cover(), &self.table.post);
        let neighbours =
            cover.groups_of(SHAPE.candidate(self.cell, digit)).iter().flat_map(|&group| cover.members(group));
        let mut cleared = 1u128 << self.cell;
        for (peer, _) in neighbours.map(|&neighbour| SHAPE.locate(neighbour)) {
            if cleared >> peer & 1 == 0 {
                cleared |= 1 << peer;
                let letter = Letter::new(Party::Monitor(self.cell), peer, Order::Clear(digit), Reason::Exclusion);
                post.send(letter, || Origin { justification: Justification::default(), ..post.answering(set) })?;
            }
        }
        Ok(())
    }

    /// Sends a deduction by way of the looper, even one about this monitor's own cell.
    fn propose(&self, prompt: &Letter, deduction: Deduction) -> Result<(), Error> {
        let (Table { board, post, .. }, Deduction { candidate, truth, rule, bases, hosts }) = (self.table, deduction);
        let (cell, digit) = SHAPE.locate(candidate);
        let order = if truth { Order::Set(digit) } else { Order::Clear(digit) };
        post.send(Letter::new(Party::Monitor(self.cell), cell, order, Reason::Rule(rule)), || {
            let members = bases.iter().flat_map(|&base| SHAPE.cover().members(base)).copied();
            let candidates = members.filter(|&member| board.belief(member) != Some(false)).collect();
            Origin {
                tick: post.answering(prompt).tick,
                causes: board.causes(&bases),
                justification: Justification { bases, hosts, candidates },
            }
        })
    }
}
