//! A kind of group of our own. In the eight queens puzzle each row and column has exactly one
//! queen, but a diagonal has at most one.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

mod search;

use std::convert::Infallible;

use sudonet_network::grid::{CandidateId, Contradiction, Cover, GroupId, Marks};
use sudonet_network::{Group, Message, Network, Outbox, SendOnce};

const SIDE: usize = 8;

#[derive(Clone)]
enum Line {
    ExactlyOne(SendOnce),
    AtMostOne { size: usize, spent: bool },
}

impl Group for Line {
    type Note = Infallible;

    fn mailbox(&self) -> usize {
        match self {
            Self::ExactlyOne(group) => group.mailbox(),
            Self::AtMostOne { size, .. } => *size,
        }
    }

    fn speaks_first(&self) -> bool {
        matches!(self, Self::ExactlyOne(group) if group.speaks_first())
    }

    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        match self {
            Self::ExactlyOne(group) => group.receive(message, out),
            // It never counts, since it may well stay empty.
            Self::AtMostOne { spent, .. } if !*spent && message.truth() == Some(true) => {
                out.tell_all(false);
                *spent = true;
                true
            }
            Self::AtMostOne { .. } => false,
        }
    }

    fn judge(&self, cover: &Cover, group: GroupId, marks: &Marks) -> Option<Contradiction> {
        let found = Contradiction::in_group(cover, group, marks)?;
        (matches!(self, Self::ExactlyOne(_)) || matches!(found, Contradiction::TwoTrue(..))).then_some(found)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = Cover::builder();
    let squares: Vec<CandidateId> =
        (0..SIDE * SIDE).map(|square| builder.candidate(format!("square {square}"))).collect();
    let mut lines = |kind: &str, count: usize, line_of: fn(usize, usize) -> usize| {
        for line in 0..count {
            let members = squares.iter().filter(|square| line_of(square.index() / SIDE, square.index() % SIDE) == line);
            builder.group(format!("{kind} {line}"), members.copied());
        }
    };
    lines("row", SIDE, |row, _| row);
    lines("column", SIDE, |_, column| column);
    lines("rising diagonal", 2 * SIDE - 1, |row, column| row + column);
    lines("falling diagonal", 2 * SIDE - 1, |row, column| row + SIDE - 1 - column);
    let cover = builder.build()?;

    let mut network = Network::with_groups(&cover, |group| {
        if cover.group_name(group).contains("diagonal") {
            Line::AtMostOne { size: cover.members(group).len(), spent: false }
        } else {
            Line::ExactlyOne(SendOnce::new(&cover, group))
        }
    })?;
    let found = search::solutions(&mut network, &cover, usize::MAX).await?;
    assert_eq!(found.len(), 92);
    println!("{} tasks find {} ways to place {SIDE} queens. The first:", network.stats().tasks, found.len());
    for row in squares.chunks(SIDE) {
        println!(
            "{}",
            row.iter().map(|&square| if found[0].is_live(square) { " Q" } else { " ." }).collect::<String>()
        );
    }
    Ok(())
}
