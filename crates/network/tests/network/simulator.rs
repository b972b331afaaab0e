//! The simulator's orders of delivery, and mail that is taken out and posted by hand.

use std::sync::mpsc;

use sudonet_network::grid::{Marks, Outcome};
use sudonet_network::{Delivery, Message, Order, Simulator};

use crate::fixtures::{EASY, assert_solves, cover, puzzle};

fn deliveries(order: Order) -> Vec<Delivery> {
    let mut simulator = Simulator::new(cover(), order);
    let (seen, deliveries) = mpsc::channel();
    simulator.observe(move |delivery| seen.send(delivery).unwrap());
    assert_solves(
        &puzzle(EASY),
        &simulator.solve(&puzzle(EASY).seeds()).unwrap(),
    );
    deliveries.try_iter().collect()
}

#[test]
fn each_order_is_what_it_says_and_a_seed_repeats() {
    let ids = |order| {
        deliveries(order)
            .iter()
            .map(|delivery| delivery.message.id())
            .collect::<Vec<_>>()
    };
    let messages = 5832 + puzzle(EASY).clues().filled().count() as u32;
    assert_eq!(ids(Order::FirstInFirstOut), Vec::from_iter(1..=messages));
    let last_first = ids(Order::LastInFirstOut);
    assert_eq!(last_first[1], last_first[0] + 4);
    assert_eq!(ids(Order::Random(1)), ids(Order::Random(1)));
    assert_ne!(ids(Order::Random(1)), ids(Order::Random(2)));
    assert!(deliveries(Order::LockStep(1)).is_sorted_by_key(|delivery| delivery.tick));
}

#[test]
fn a_lost_message_stalls_the_run_until_it_is_posted_again() {
    let puzzle = puzzle(EASY);
    let mut simulator = Simulator::new(cover(), Order::FirstInFirstOut);
    simulator.seed(&puzzle.seeds()).unwrap();
    let delayed: Vec<Message> = (0..5).map(|_| simulator.take(0).unwrap()).collect();
    assert!(matches!(simulator.quiet(), Outcome::Stalled(_)));
    for message in delayed {
        simulator.post(message);
    }
    assert_solves(&puzzle, &simulator.quiet());
}

#[test]
fn mail_posted_after_a_reset_begins_a_run_of_its_own() {
    let puzzle = puzzle(EASY);
    let mut simulator = Simulator::new(cover(), Order::FirstInFirstOut);
    simulator.seed(&puzzle.seeds()).unwrap();
    let clues: Vec<Message> = std::iter::from_fn(|| simulator.take(0)).collect();
    for _ in 0..2 {
        simulator.reset();
        assert_eq!(simulator.outcome(), Outcome::Stalled(Marks::open(cover())));
        for clue in &clues {
            simulator.post(clue.clone());
        }
        while !simulator.pending().is_empty() {
            simulator.deliver(0);
        }
        assert_solves(&puzzle, &simulator.outcome());
    }
}
