//! Runs on tokio: their counts, one after another, side by side, and cancelled.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use sudonet_network::grid::{Contradiction, Marks, Outcome};
use sudonet_network::{Address, Network, Order, Simulator};
use tokio::runtime::Handle;

use crate::fixtures::{EASY, STALLING, assert_solves, cover, puzzle};

fn contradictory() -> Marks {
    puzzle(&format!("{:.<81}", "77")).seeds()
}

fn alive() -> usize {
    Handle::current().metrics().num_alive_tasks()
}

/// An aborted task is gone once the scheduler has got round to it.
async fn alive_after_aborts() -> usize {
    for _ in 0..2000 {
        tokio::task::yield_now().await;
    }
    alive()
}

/// Lets other tasks run for a moment. Unlike `yield_now`, which waits until the scheduler is idle,
/// this leaves a run half done.
async fn yield_briefly() {
    let mut has_yielded = false;
    poll_fn(|context| {
        if has_yielded {
            return Poll::Ready(());
        }
        has_yielded = true;
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Polls a future this many times, letting the actors run in between, and drops it.
async fn abandon_after<T>(polls: usize, future: impl Future<Output = T>) -> Option<T> {
    let mut future = pin!(future);
    for _ in 0..polls {
        let polled = poll_fn(|context| Poll::Ready(future.as_mut().poll(context))).await;
        if let Poll::Ready(output) = polled {
            return Some(output);
        }
        yield_briefly().await;
    }
    None
}

#[tokio::test]
async fn a_solve_takes_1053_tasks_and_5832_messages_and_its_clues() {
    let puzzle = puzzle(EASY);
    let mut network = Network::spawn(cover()).unwrap();
    assert_eq!(alive(), 1053);
    assert_solves(&puzzle, &network.solve(&puzzle.seeds()).await.unwrap());
    let stats = network.stats();
    let clues = puzzle.clues().filled().count() as u64;
    assert_eq!(stats.tasks, 1053);
    assert_eq!(stats.messages(), 5832 + clues);
    let mut received = 0;
    for (actor, counts) in network.actor_stats() {
        received += u64::from(counts.received);
        if let Address::Candidate(_) = actor {
            assert_eq!(counts.sent, 4, "{actor:?}");
            assert_eq!(counts.mailbox_bound, 5, "{actor:?}");
        } else {
            assert_eq!(counts.sent, 9, "{actor:?}");
            assert_eq!(counts.mailbox_bound, 9, "{actor:?}");
        }
        assert!((1..=counts.mailbox_bound).contains(&counts.mailbox_peak));
    }
    assert_eq!(received, stats.messages());
    network.shutdown().await.unwrap();
    assert_eq!(alive(), 0);
}

#[tokio::test]
async fn nothing_of_a_contradictory_or_cancelled_run_reaches_the_next() {
    let easy = puzzle(EASY);
    let mut network = Network::spawn(cover()).unwrap();
    let expected = network.solve(&easy.seeds()).await.unwrap();
    let messages = network.stats().messages();
    let mut cancelled = 0;
    for polls in 0..40 {
        let before = if polls % 2 == 0 {
            contradictory()
        } else {
            puzzle(STALLING).seeds()
        };
        if abandon_after(polls, network.solve(&before)).await.is_none() {
            cancelled += 1;
        }
        assert_eq!(network.solve(&easy.seeds()).await.unwrap(), expected);
        assert_eq!(network.stats().messages(), messages);
    }
    assert!(
        (5..40).contains(&cancelled),
        "both cancelled and finished runs must be reached, not {cancelled}"
    );
}

#[tokio::test]
async fn cancelling_at_any_await_leaves_no_task() {
    let seeds = puzzle(EASY).seeds();
    for polls in 0.. {
        let finished = abandon_after(polls, async {
            let mut network = Network::spawn(cover()).unwrap();
            network.solve(&seeds).await.unwrap();
            network.shutdown().await.unwrap();
        });
        let finished = finished.await.is_some();
        assert_eq!(alive_after_aborts().await, 0, "after {polls} polls");
        if finished {
            assert!(polls > 10);
            return;
        }
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn several_networks_run_at_once() {
    let runs = [
        puzzle(EASY).seeds(),
        puzzle(STALLING).seeds(),
        contradictory(),
    ]
    .map(|seeds| {
        tokio::spawn(async move {
            let expected = Simulator::new(cover(), Order::FirstInFirstOut)
                .solve(&seeds)
                .unwrap();
            let mut network = Network::spawn(cover()).unwrap();
            for _ in 0..20 {
                assert_eq!(
                    network.solve(&seeds).await.unwrap().marks(),
                    expected.marks()
                );
            }
        })
    });
    for run in runs {
        run.await.unwrap();
    }
}

#[tokio::test]
async fn clues_can_come_one_at_a_time_and_twice() {
    let puzzle = puzzle(EASY);
    let mut network = Network::spawn(cover()).unwrap();
    let mut live = Vec::new();
    for (clue, _) in puzzle.seeds().decided() {
        for _ in 0..9 {
            network.clue(clue).unwrap();
        }
        let outcome = network.quiet().await.unwrap();
        live.push(outcome.marks().unwrap().live().count());
    }
    assert!(live.is_sorted_by(|earlier, later| earlier >= later));
    assert_eq!(live.first(), Some(&701));
    assert_eq!(live.last(), Some(&81));
    let (clue, _) = puzzle.seeds().decided().next().unwrap();
    network.rule_out(clue).unwrap();
    assert_eq!(
        network.quiet().await.unwrap(),
        Outcome::Unsolvable(Contradiction::Overruled(clue, false))
    );
}
