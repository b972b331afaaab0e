//! The network through its public API, on tokio and in the simulator.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::task::Poll;

use sudonet_network::grid::{
    CandidateId, Constraint, Contradiction, Cover, Grid, Marks, Outcome, Puzzle, Shape, Variant,
};
use sudonet_network::{
    Address, Delivery, Error, Faults, Group, Message, Network, Note, Order, Outbox, SendOnce,
    Simulator,
};
use tokio::runtime::{Builder, Handle};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

/// The first puzzles of `sudonet generate --needs singles` and `--needs chains`.
const EASY: &str =
    "1..4..87...8.3......4.7..3....1.6.9238...5.6..26.4..1...3.1....71...46.3.65..7.49";
const STALLING: &str =
    "1..4..87...8.3......4.7..3......6.92.8...5....2.....1...3.1.........46...65..7..9";

fn puzzle(line: &str) -> Puzzle {
    line.parse().unwrap()
}

fn cover() -> &'static Cover {
    Shape::CLASSIC.cover()
}

fn contradictory() -> Marks {
    puzzle(&format!("{:.<81}", "77")).seeds()
}

fn assert_solves(puzzle: &Puzzle, outcome: &Outcome) {
    let Outcome::Solved(marks) = outcome else {
        panic!("not solved: {outcome:?}")
    };
    assert!(puzzle.is_solved_by(&Grid::from_marks(puzzle.shape(), marks)));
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

#[derive(Clone)]
enum Faulty {
    Sound(SendOnce),
    Panics,
    Misaddresses,
    Babbles,
}

impl Group for Faulty {
    type Note = Infallible;

    fn mailbox(&self) -> usize {
        9
    }

    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        match self {
            Self::Sound(group) => return group.receive(message, out),
            Self::Panics => panic!("on purpose"),
            Self::Misaddresses => out.tell(CandidateId::new(729), true),
            Self::Babbles => {
                for _ in 0..6 {
                    out.tell_all(false);
                }
            }
        }
        true
    }
}

async fn fault_of(faulty: Faulty) -> Error {
    let broken = cover().find_group("b2#7").unwrap();
    let group = |group| {
        if group == broken {
            faulty.clone()
        } else {
            Faulty::Sound(SendOnce::new(cover(), group))
        }
    };
    let mut network = Network::with_groups(cover(), group).unwrap();
    let fault = network.solve(&puzzle(EASY).seeds()).await.unwrap_err();
    assert_eq!(
        network.solve(&puzzle(EASY).seeds()).await.unwrap_err(),
        fault
    );
    assert_eq!(network.shutdown().await.unwrap_err(), fault);
    fault
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_panicking_actor_is_a_typed_error() {
    assert_eq!(
        fault_of(Faulty::Panics).await.to_string(),
        "b2#7 panicked: on purpose"
    );
}

#[tokio::test]
async fn mail_for_no_actor_is_its_senders_fault() {
    let message = fault_of(Faulty::Misaddresses).await.to_string();
    assert!(message.starts_with("b2#7 panicked: the cover has no Candidate"));
}

#[tokio::test]
async fn a_full_mailbox_is_a_typed_error() {
    let fault = fault_of(Faulty::Babbles).await;
    let Error::MailboxFull { actor, sender, .. } = fault else {
        panic!("{fault}");
    };
    assert!(actor.ends_with("#7"), "{actor}");
    assert_eq!(sender, "b2#7");
}

#[test]
fn misuse_is_a_typed_error() {
    assert_eq!(Network::spawn(cover()).unwrap_err(), Error::NoRuntime);
    let runtime = || Builder::new_current_thread().build().unwrap();
    let mut network = runtime().block_on(async { Network::spawn(cover()).unwrap() });
    assert_eq!(network.clue(CandidateId::new(729)), Err(Error::WrongCover));
    assert_eq!(
        network.seed(&puzzle(&".".repeat(16)).seeds()),
        Err(Error::WrongCover)
    );
    assert_eq!(
        runtime().block_on(network.solve(&puzzle(EASY).seeds())),
        Err(Error::Stopped)
    );
}

#[tokio::test]
async fn groups_of_one_and_of_none_need_no_clue() {
    let mut builder = Cover::builder();
    let [a, b] = ["a", "b"].map(|name| builder.candidate(name));
    builder.group("one", [a]);
    builder.group("both", [a, b]);
    let cover = builder.clone().build().unwrap();
    let mut network = Network::spawn(&cover).unwrap();
    for _ in 0..2 {
        let solved = Outcome::Solved([Some(true), Some(false)].into_iter().collect());
        assert_eq!(network.solve(&Marks::open(&cover)).await.unwrap(), solved);
    }
    let none = builder.group("none", []);
    let mut network = Network::spawn(&builder.build().unwrap()).unwrap();
    let outcome = network.quiet().await.unwrap();
    assert_eq!(outcome, Outcome::Unsolvable(Contradiction::AllFalse(none)));
}

struct Counter(Arc<AtomicU64>);

impl<S: tracing::Subscriber> Layer<S> for Counter {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        let fields = ["id", "from", "to", "value", "causes", "heeded"];
        assert!(
            fields
                .iter()
                .all(|name| event.metadata().fields().field(name).is_some())
        );
        self.0.fetch_add(1, Relaxed);
    }
}

#[test]
fn a_scoped_subscriber_hears_every_worker_for_just_its_run() {
    let runtime = Builder::new_multi_thread()
        .worker_threads(2)
        .build()
        .unwrap();
    let mut network = runtime.block_on(async { Network::spawn(cover()).unwrap() });
    let seeds = puzzle(EASY).seeds();
    let events = Arc::default();
    let subscriber = tracing_subscriber::registry().with(Counter(Arc::clone(&events)));
    runtime.block_on(network.solve(&seeds)).unwrap();
    tracing::subscriber::with_default(subscriber, || {
        runtime.block_on(network.solve(&seeds)).unwrap()
    });
    runtime.block_on(network.solve(&seeds)).unwrap();
    assert_eq!(events.load(Relaxed), network.stats().messages());
}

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

#[tokio::test]
async fn a_cage_adds_no_candidate_and_finishes_what_groups_cannot() {
    // The 1s and 2s of the top left and bottom left boxes could change places.
    let plain = puzzle("..343412..434321");
    let mut network = Network::spawn(&plain.cover()).unwrap();
    let outcome = network.solve(&plain.seeds()).await.unwrap();
    assert!(matches!(outcome, Outcome::Stalled(_)));

    let cage = Variant::new(plain.shape(), [Constraint::Cage(vec![1, 2], Some(5))]).unwrap();
    let killer = plain.with_variant(&cage).unwrap();
    assert_eq!(killer.cover().candidates().len(), 64);
    let mut network = Network::spawn(&killer.cover()).unwrap();
    let Outcome::Solved(marks) = network.solve(&killer.seeds()).await.unwrap() else {
        panic!("the cage decides it")
    };
    let grid = Grid::from_marks(killer.shape(), &marks);
    assert_eq!(grid.to_string(), "1234341221434321");
}

#[test]
fn a_plan_of_faults_whose_shares_are_no_probabilities_is_refused() {
    let cover = Shape::CLASSIC.cover();
    for (drop, delay, expected) in [
        (1.0, 0.0, None),
        (1.5, 0.0, Some(Error::BadFaults)),
        (-0.1, 0.0, Some(Error::BadFaults)),
        (f64::NAN, 0.0, Some(Error::BadFaults)),
        (0.6, 0.6, Some(Error::BadFaults)),
    ] {
        let mut faults = Faults::default();
        faults.drop = drop;
        faults.delay = delay;
        let mut simulator = Simulator::new(cover, Order::FirstInFirstOut);
        simulator.inject(faults);
        let refusal = simulator.solve(&Marks::open(cover)).err();
        assert_eq!(refusal, expected);
    }
}

#[test]
#[should_panic(expected = "the cover has no Candidate")]
fn a_note_for_no_actor_is_refused() {
    #[derive(Clone)]
    struct Hello;

    impl Note for Hello {
        fn describe(&self, _: &Cover) -> String {
            "hello".to_owned()
        }
    }

    #[derive(Clone)]
    struct Deaf;

    impl Group for Deaf {
        type Note = Hello;

        fn mailbox(&self) -> usize {
            1
        }

        fn receive(&mut self, _: &Message<Hello>, _: &mut Outbox<'_, Hello>) -> bool {
            false
        }
    }

    let mut simulator = Simulator::with_actors(cover(), Order::FirstInFirstOut, |_| Deaf);
    let past_the_end = Address::Candidate(CandidateId::new(729));
    simulator.seed_with_notes(vec![(past_the_end, Hello)]);
}
