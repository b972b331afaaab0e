//! A run whose mail somebody else carries is recorded, and what they did to it is marked.

use std::collections::VecDeque;
use std::io::BufWriter;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudonet_confer::Conference;
use sudonet_grid::{Puzzle, Reason, Rules, Status};
use sudonet_network::{
    Address, Fault, Faults, Group, Message, Next, Order, Runner, Simulator, Value,
};
use sudonet_trace::{Header, JsonWriter, Recorder, Replay, ReplayBuilder, read_saved};
use tracing_subscriber::layer::SubscriberExt;

const SMALL: &str = "12..3..2.14..32.";

fn puzzle() -> Puzzle {
    SMALL.parse().unwrap()
}

/// Records a run, saves it, reads it back, and makes sure that it has a page.
fn record(puzzle: &Puzzle, run: impl FnOnce()) -> Replay {
    let file = tempfile::NamedTempFile::new().unwrap();
    let sink = JsonWriter::new(BufWriter::new(file.reopen().unwrap()));
    let (recorder, recording) = Recorder::start(Header::for_puzzle(puzzle), sink).unwrap();
    tracing::subscriber::with_default(tracing_subscriber::registry().with(recorder), run);
    recording.finish(None).unwrap();
    let saved = std::fs::read(&file).unwrap();
    let replay = read_saved(&saved[..], ReplayBuilder::default())
        .unwrap()
        .build_problem()
        .unwrap();
    replay.write_page(Vec::new()).unwrap();
    replay
}

fn faults(replay: &Replay) -> Vec<Fault> {
    let mut faults: Vec<Fault> = replay.faults.iter().map(|hit| hit.fault).collect();
    faults.dedup();
    faults
}

fn seeded(puzzle: &Puzzle) -> Simulator {
    let mut simulator = Simulator::new(&puzzle.cover(), Order::FirstInFirstOut);
    simulator.seed(&puzzle.seeds()).unwrap();
    simulator
}

/// Runs to the end on one queue, over which each message is passed through `carry`.
fn on_a_queue<G: Group>(
    mut runner: Runner<G>,
    puzzle: &Puzzle,
    carry: impl Fn(Message<G::Note>) -> Message<G::Note>,
) {
    let mut actors = runner.actors();
    let mut queue = VecDeque::from(runner.seed(&puzzle.seeds()).unwrap());
    loop {
        while let Some(message) = queue.pop_front() {
            let receiver = &mut actors[message.to().index(runner.cover())];
            queue.extend(receiver.handle(&carry(message)));
        }
        match runner.at_quiet(runner.beliefs(&actors)) {
            Next::Phase(announcements) => queue.extend(announcements),
            Next::Done(_) => return,
        }
    }
}

fn without_id<N: Clone>(message: Message<N>) -> Message<N> {
    Message::new(
        message.from(),
        message.to(),
        message.value().clone(),
        message.reason(),
    )
}

#[test]
fn a_run_on_a_queue_is_explained_whether_or_not_its_wire_keeps_the_ids() {
    let puzzle: Puzzle = include_str!("../../../../puzzles/demo.txt")
        .trim()
        .parse()
        .unwrap();
    let conference = Conference::new(&puzzle.cover(), Rules::ALL);
    let through_json = |message| {
        serde_json::from_value(serde_json::to_value::<Message<_>>(message).unwrap()).unwrap()
    };
    let kept = record(&puzzle, || {
        on_a_queue(conference.runner(), &puzzle, through_json)
    });
    let stripped = record(&puzzle, || {
        on_a_queue(conference.runner(), &puzzle, without_id)
    });
    assert_eq!(
        (kept.status(), faults(&kept)),
        (Some(Status::Solved), vec![])
    );
    assert_eq!(kept.header.schedule.as_deref(), Some("own transport"));
    assert_eq!(kept.explain().to_string(), stripped.explain().to_string());
}

#[test]
fn a_posted_clone_is_marked_as_a_duplicate() {
    let puzzle = puzzle();
    let replay = record(&puzzle, || {
        let mut simulator = seeded(&puzzle);
        while let Some(message) = simulator.pending().front().cloned() {
            simulator.post(message);
            simulator.deliver(simulator.pending().len() - 1);
            simulator.deliver(0);
        }
        simulator.quiet();
    });
    let told = replay.explain().to_string();
    assert_eq!(
        (replay.status(), faults(&replay)),
        (Some(Status::Faulted), vec![Fault::Duplicate])
    );
    assert!(
        told.contains("duplicated message is to blame") && !told.contains("has no solution"),
        "{told}"
    );
    assert_eq!(replay.header.schedule.as_deref(), Some("simulator"));
}

#[test]
fn taken_mail_is_marked_as_lost_unless_it_is_posted_later() {
    let puzzle = puzzle();
    for (is_posted, fault, status) in [
        (false, Fault::Drop, Some(Status::Stalled)),
        (true, Fault::Delay, Some(Status::Solved)),
    ] {
        let replay = record(&puzzle, || {
            let mut simulator = seeded(&puzzle);
            let taken: Vec<_> = std::iter::from_fn(|| simulator.take(1)).collect();
            while simulator.step() {}
            if is_posted {
                for message in taken {
                    simulator.post(message);
                }
                simulator.quiet();
            }
        });
        assert_eq!(
            (replay.status(), faults(&replay), replay.faults.len()),
            (status, vec![fault], 7)
        );
        assert!(!replay.explain().to_string().contains("The rules stall"));
    }
}

#[test]
fn a_message_from_another_run_is_marked_as_forged() {
    let puzzle = puzzle();
    let mut other = Simulator::new(&puzzle.cover(), Order::FirstInFirstOut);
    other.observe(|_| {});
    other.clue(puzzle.shape().candidate(2, 4)).unwrap();
    let stranger = other.take(0).unwrap();
    let replay = record(&puzzle, || {
        let mut simulator = seeded(&puzzle);
        simulator.post(stranger);
        simulator.quiet();
    });
    assert_eq!(
        (replay.status(), faults(&replay)),
        (Some(Status::Faulted), vec![Fault::Forge])
    );
}

#[test]
fn no_meddling_makes_a_trace_that_will_not_open_or_that_blames_the_puzzle() {
    let puzzle = puzzle();
    let cover = puzzle.cover();
    let everyone: Vec<Address> = Address::all(&cover).collect();
    let conference = Conference::new(&cover, Rules::ALL);
    let mut reached = Vec::new();
    for seed in 0..200 {
        let replay = record(&puzzle, || match seed % 2 {
            0 => meddle(Runner::new(&cover), &everyone, seed),
            _ => meddle(conference.runner(), &everyone, seed),
        });
        let told = replay.explain().to_string();
        assert!(
            !told.contains("has no solution") && !told.contains("The rules stall"),
            "{seed}: {told}"
        );
        reached.extend(faults(&replay));
    }
    for fault in [Fault::Drop, Fault::Duplicate, Fault::Forge, Fault::Restart] {
        assert!(reached.contains(&fault), "{fault:?}");
    }
}

/// Delivers in a random order, and now and then commits the kind of fault that the seed picks.
fn meddle<G: Group>(mut runner: Runner<G>, everyone: &[Address], seed: u64) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut actors = runner.actors();
    let mut mail = runner.seed(&puzzle().seeds()).unwrap();
    let mut faults_left = 20;
    while !mail.is_empty() {
        let message = mail.swap_remove(random.random_range(..mail.len()));
        let receiver = message.to().index(runner.cover());
        let mut is_lost = false;
        if faults_left > 0 && random.random_bool(0.05) {
            faults_left -= 1;
            let [from, to] = [(); 2].map(|()| everyone[random.random_range(..everyone.len())]);
            let reason = Reason::all().nth(random.random_range(..8)).unwrap();
            match seed / 2 % 4 {
                0 => is_lost = true,
                1 => mail.push(message.clone()),
                2 => mail.push(Message::new(
                    from,
                    to,
                    Value::Truth(random.random()),
                    reason,
                )),
                _ => actors[receiver] = runner.actor(message.to()),
            }
        }
        if !is_lost {
            mail.extend(actors[receiver].handle(&message));
        }
        if mail.is_empty()
            && let Next::Phase(announcements) = runner.at_quiet(runner.beliefs(&actors))
        {
            mail = announcements;
        }
    }
}

#[test]
fn a_run_that_nobody_watches_has_no_ids_though_an_earlier_one_was_traced() {
    let puzzle = puzzle();
    let (recorder, _recording) =
        Recorder::start(Header::default(), ReplayBuilder::default()).unwrap();
    let subscriber = tracing::Dispatch::new(tracing_subscriber::registry().with(recorder));
    let first_id = || seeded(&puzzle).pending()[0].id();
    assert_eq!(tracing::dispatcher::with_default(&subscriber, first_id), 1);
    assert_eq!(first_id(), 0);
}

#[test]
fn mail_that_is_taken_is_marked_for_someone_who_only_delivers() {
    let puzzle = puzzle();
    let replay = record(&puzzle, || {
        let mut simulator = seeded(&puzzle);
        while simulator.take(1).is_some() {}
        while !simulator.pending().is_empty() {
            simulator.deliver(0);
        }
        simulator.outcome();
    });
    assert_eq!(faults(&replay), [Fault::Drop]);
}

#[test]
fn a_planned_delay_is_marked_as_one_on_a_wire_without_ids() {
    let puzzle = puzzle();
    let mut plan = Faults::default();
    plan.delay = 0.2;
    let mut runner = Runner::new(&puzzle.cover());
    runner.inject(plan);
    let replay = record(&puzzle, || on_a_queue(runner, &puzzle, without_id));
    assert_eq!(faults(&replay), [Fault::Delay]);
}

#[test]
fn an_actor_that_looks_for_mail_before_the_run_is_still_watched() {
    let puzzle = puzzle();
    let mut runner = Runner::new(&puzzle.cover());
    runner.observe(|_| {});
    let mut actors = runner.actors();
    actors[0].handle_all(&[], &mut Vec::new());
    let clues = runner.seed(&puzzle.seeds()).unwrap();
    assert_ne!(actors[0].handle(&clues[0])[0].id(), 0);
}
