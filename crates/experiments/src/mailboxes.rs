//! Small mailboxes. A sender waits for room, as `send().await` does, and reads no mail meanwhile.

use std::collections::{HashMap, VecDeque};

use rand_chacha::ChaCha8Rng;
use sudonet_network::{Actor, Address, Message};

use crate::clock::Clock;
use crate::delay;
use crate::report::{Chart, Panel, Report, Row, Value, count, mean};
use crate::setup::Setup;

pub(crate) const QUESTION: &str = "How small can a mailbox be before the actors deadlock?";
const METHOD: &str = "A sender that finds a mailbox full waits for room, and reads none of its \
    own mail meanwhile. `blocked` counts the sends that waited.";

struct Run {
    solved: bool,
    messages: usize,
    blocked: usize,
    /// Actors that each wait on the next, and the last on the first. Empty with no deadlock.
    cycle: Vec<Address>,
}

fn run(setup: &Setup, capacity: usize, random: ChaCha8Rng) -> Run {
    let mut actors = setup.actors();
    let mut post = Post::new(setup, capacity, random);
    let runner = post.runner();
    post.desks[runner].unsent.extend(setup.first_messages());
    post.wake(runner);

    while let Some(me) = post.turns.advance() {
        // This is the danger: an actor reads only when it has nothing left to send.
        if post.desks[me].unsent.is_empty()
            && let Some(message) = post.take_mail(me)
        {
            post.desks[me].unsent.extend(actors[me].handle(&message));
        }
        post.send_until_blocked(me);
        post.desks[me].has_turn = false;
        if !post.desks[me].mailbox.is_empty() {
            post.wake(me);
        }
    }

    // Nobody can move. Either all is done, or whoever still waits will wait for ever.
    let cycle = post.find_cycle(&actors);
    Run {
        solved: cycle.is_empty() && setup.is_solved(&actors),
        messages: post.messages,
        blocked: post.blocked,
        cycle,
    }
}

/// One actor's mail, in and out.
#[derive(Clone, Default)]
struct Desk {
    mailbox: VecDeque<Message>,
    unsent: VecDeque<Message>,
    /// The actor whose full mailbox this one is stuck at.
    waits_on: Option<usize>,
    /// Those stuck at this one's mailbox, first come first served.
    waiters: VecDeque<usize>,
    /// Whether a turn is coming or under way, so that it never has two.
    has_turn: bool,
}

struct Post<'a> {
    setup: &'a Setup,
    capacity: usize,
    /// One for each actor, and a last one for the runner, which only sends.
    desks: Vec<Desk>,
    turns: Clock<usize>,
    random: ChaCha8Rng,
    messages: usize,
    blocked: usize,
}

impl<'a> Post<'a> {
    fn new(setup: &'a Setup, capacity: usize, random: ChaCha8Rng) -> Self {
        let actors = Address::all(setup.cover()).count();
        Self {
            setup,
            capacity,
            desks: vec![Desk::default(); actors + 1],
            turns: Clock::new(),
            random,
            messages: 0,
            blocked: 0,
        }
    }

    fn runner(&self) -> usize {
        self.desks.len() - 1
    }

    /// Gives an actor a turn, unless it is stuck. The random delay stands for a scheduler.
    fn wake(&mut self, actor: usize) {
        let desk = &mut self.desks[actor];
        if !desk.has_turn && desk.waits_on.is_none() {
            desk.has_turn = true;
            self.turns.after(delay::uniform(&mut self.random), actor);
        }
    }

    fn send_until_blocked(&mut self, sender: usize) {
        while let Some(message) = self.desks[sender].unsent.front() {
            let receiver = self.setup.index(message.to());
            if self.desks[receiver].mailbox.len() == self.capacity {
                self.blocked += 1;
                self.desks[sender].waits_on = Some(receiver);
                self.desks[receiver].waiters.push_back(sender);
                return;
            }
            self.deliver_next(sender, receiver);
        }
    }

    /// Takes a message. The room that this makes goes to the sender that has waited longest.
    fn take_mail(&mut self, me: usize) -> Option<Message> {
        let message = self.desks[me].mailbox.pop_front()?;
        if let Some(sender) = self.desks[me].waiters.pop_front() {
            self.deliver_next(sender, me);
            self.desks[sender].waits_on = None;
            self.wake(sender);
        }
        Some(message)
    }

    fn deliver_next(&mut self, sender: usize, receiver: usize) {
        if let Some(message) = self.desks[sender].unsent.pop_front() {
            self.messages += 1;
            self.desks[receiver].mailbox.push_back(message);
            self.wake(receiver);
        }
    }

    /// A stuck actor waits on another stuck actor, so following the waits must come round.
    fn find_cycle(&self, actors: &[Actor]) -> Vec<Address> {
        let mut path = Vec::new();
        let mut place_in_path = HashMap::new();
        let mut next = self.desks.iter().find_map(|desk| desk.waits_on);
        while let Some(actor) = next {
            if let Some(&place) = place_in_path.get(&actor) {
                return path.split_off(place);
            }
            place_in_path.insert(actor, path.len());
            path.push(actors[actor].address());
            next = self.desks[actor].waits_on;
        }
        Vec::new()
    }
}

pub(crate) fn report(setup: &Setup) -> Report {
    let rows: Vec<Row> = (1..=9).map(|capacity| row(setup, capacity)).collect();
    let chart = Chart {
        labels: rows.iter().map(label).collect(),
        panels: vec![
            Panel::of_runs("Runs that deadlocked", setup).with("", &rows, "deadlocked"),
            Panel::new("Sends that waited, in a run").with("", &rows, "blocked"),
        ],
    };
    let sentences = sentences(&rows);
    Report::new(QUESTION, METHOD, setup, rows, sentences, chart)
}

fn row(setup: &Setup, capacity: usize) -> Row {
    let runs = setup.runs(|random| run(setup, capacity, random));
    let mut cycle = Value::Absent;
    if let Some(stuck) = runs.iter().find(|run| !run.cycle.is_empty()) {
        let name = |actor: &Address| actor.name(setup.cover()).to_owned();
        cycle = Value::Names(stuck.cycle.iter().map(name).collect());
    }
    Row::default()
        .with("capacity", capacity)
        .with("runs", runs.len())
        .with("solved", count(&runs, |run| run.solved))
        .with("deadlocked", count(&runs, |run| !run.cycle.is_empty()))
        .with("blocked", mean(&runs, |run| run.blocked as f64))
        .with("messages", mean(&runs, |run| run.messages as f64))
        .with("cycle", cycle)
}

fn label(row: &Row) -> String {
    format!("capacity {}", row.text("capacity"))
}

fn sentences(rows: &[Row]) -> Vec<String> {
    let mut sentences = Vec::new();
    match rows.iter().rfind(|row| row.number("deadlocked") > 0.0) {
        None => sentences.push("No run deadlocked, even at capacity 1.".to_owned()),
        Some(last) => {
            sentences.push(format!(
                "The largest size to deadlock was {}, in {}; other schedules may deadlock a \
                 larger one.",
                label(last),
                last.out_of_runs("deadlocked")
            ));
            let cycle = last.names("cycle");
            sentences.push(format!(
                "In one such run, each of these actors waits for room in the next one's mailbox, \
                 so none reads its own: {} -> {}.",
                cycle.join(" -> "),
                cycle[0]
            ));
        }
    }
    sentences.push(on_waiting(rows));
    sentences
}

fn on_waiting(rows: &[Row]) -> String {
    let end_of_waiting = match rows.iter().rposition(|row| row.number("blocked") > 0.0) {
        None => return "No send ever had to wait.".to_owned(),
        Some(last) => match rows.get(last + 1) {
            Some(next) => format!("waiting ended at {}", label(next)),
            None => "some sends waited at every capacity".to_owned(),
        },
    };
    match rows.iter().find(|row| row.number("deadlocked") == 0.0) {
        Some(safe) if safe.number("blocked") > 0.0 => format!(
            "A wait alone does no harm: at {} every run was solved, with a mean of {} sends \
             that waited, and {end_of_waiting}.",
            label(safe),
            safe.text("blocked")
        ),
        _ => format!("A deadlock needs a wait, and {end_of_waiting}."),
    }
}
