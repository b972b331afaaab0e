//! Crashes. An actor loses its state and its mail, and a supervisor may start it again.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sudonet_network::{Actor, Address, Message};

use crate::clock::Clock;
use crate::delay;
use crate::report::{Chart, Panel, Report, Row, count, mean};
use crate::setup::Setup;

pub(crate) const QUESTION: &str = "Can a supervisor mend a run in which actors crash?";
const METHOD: &str = "Each message takes 0 to 2 units of time. Some actors, picked at random, \
    crash just before they would send, and lose their state and their mail. A supervisor \
    starts a new one 5 units later, and its neighbours repeat what they told the old one. \
    `undecided` counts the candidates left with no belief. `time` is when the run went quiet, so \
    one that stalls looks quick.";

const CRASHES: [usize; 3] = [1, 10, 100];
const TIME_TO_RESTART: f64 = 5.0;

struct Run {
    solved: bool,
    undecided: usize,
    messages: usize,
    time: f64,
}

/// An actor that crashes does so only once.
#[derive(Clone, Copy, PartialEq)]
enum Health {
    Sound,
    Doomed,
    Down,
    Restarted,
}

enum Event {
    Arrival {
        message: Message,
        /// Whether it was sent to the new actor, and not to the one that crashed.
        after_restart: bool,
    },
    Restart(Address),
}

fn run(setup: &Setup, crashes: usize, supervised: bool, mut random: ChaCha8Rng) -> Run {
    let mut actors = setup.actors();
    let mut health = vec![Health::Sound; actors.len()];
    health[..crashes.min(actors.len())].fill(Health::Doomed);
    health.shuffle(&mut random);
    let mut post = Post {
        setup,
        random,
        health,
        clock: Clock::new(),
        copies: vec![Vec::new(); actors.len()],
        messages: 0,
    };
    post.send(setup.first_messages());

    while let Some(event) = post.clock.advance() {
        match event {
            Event::Arrival {
                message,
                after_restart,
            } => {
                let address = message.to();
                let index = setup.index(address);
                // Mail for the old actor must not reach the new one, which gets a copy of it too.
                // A group that heard one report twice would miscount.
                let is_stale = post.health[index] == Health::Restarted && !after_restart;
                if post.health[index] == Health::Down || is_stale {
                    continue;
                }

                let sent = actors[index].handle(&message);
                if post.health[index] == Health::Doomed && !sent.is_empty() {
                    // It crashes at the worst moment: it has heard enough, and has told nobody.
                    post.health[index] = Health::Down;
                    actors[index] = Actor::new(setup.cover(), address);
                    if supervised {
                        post.clock.after(TIME_TO_RESTART, Event::Restart(address));
                    }
                } else {
                    post.send(sent);
                }
            }
            Event::Restart(address) => {
                // The supervisor knows nothing of the puzzle. The neighbours hold what was lost.
                let index = setup.index(address);
                post.health[index] = Health::Restarted;
                let repeats = std::mem::take(&mut post.copies[index]);
                post.send(repeats);
            }
        }
    }

    Run {
        solved: setup.is_solved(&actors),
        undecided: setup.undecided(&actors),
        messages: post.messages,
        time: post.clock.now(),
    }
}

struct Post<'a> {
    setup: &'a Setup,
    random: ChaCha8Rng,
    health: Vec<Health>,
    clock: Clock<Event>,
    /// Each sender keeps a copy of what it sends. They are filed here under their receivers.
    copies: Vec<Vec<Message>>,
    messages: usize,
}

impl Post<'_> {
    fn send(&mut self, messages: Vec<Message>) {
        for message in messages {
            let receiver = self.setup.index(message.to());
            self.messages += 1;
            self.copies[receiver].push(message.clone());
            let arrival = Event::Arrival {
                message,
                after_restart: self.health[receiver] == Health::Restarted,
            };
            self.clock.after(delay::uniform(&mut self.random), arrival);
        }
    }
}

pub(crate) fn report(setup: &Setup) -> Report {
    let alone = CRASHES.map(|crashes| row(setup, crashes, false));
    let supervised = CRASHES.map(|crashes| row(setup, crashes, true));
    let chart = Chart {
        labels: alone.iter().map(label).collect(),
        panels: vec![
            Panel::of_runs("Runs solved", setup)
                .with("no supervisor", &alone, "solved")
                .with("supervised", &supervised, "solved"),
            Panel::new("Messages in a run")
                .with("no supervisor", &alone, "messages")
                .with("supervised", &supervised, "messages"),
        ],
    };
    let sentences = sentences(setup, &alone, &supervised);
    let rows = [alone, supervised].concat();
    Report::new(QUESTION, METHOD, setup, rows, sentences, chart)
}

fn row(setup: &Setup, crashes: usize, supervised: bool) -> Row {
    let runs = setup.runs(|random| run(setup, crashes, supervised, random));
    Row::default()
        .with("crashes", crashes)
        .with("supervised", supervised)
        .with("runs", runs.len())
        .with("solved", count(&runs, |run| run.solved))
        .with("undecided", mean(&runs, |run| run.undecided as f64))
        .with("messages", mean(&runs, |run| run.messages as f64))
        .with("time", mean(&runs, |run| run.time))
}

fn label(row: &Row) -> String {
    match row.text("crashes").as_str() {
        "1" => "1 crash".to_owned(),
        crashes => format!("{crashes} crashes"),
    }
}

fn sentences(setup: &Setup, alone: &[Row; 3], supervised: &[Row; 3]) -> Vec<String> {
    let [few, _, many] = alone;
    let [few_mended, _, many_mended] = supervised;
    let actors = Address::all(setup.cover()).count();
    let mut most = label(many);
    if many.number("crashes") > actors as f64 {
        most = format!("crashes in all {actors} actors");
    }
    let repeats = many_mended.number("messages") - setup.messages() as f64;
    vec![
        format!(
            "With no supervisor, {} ended solved after {}, and {} after {most}.",
            few.out_of_runs("solved"),
            label(few),
            many.out_of_runs("solved")
        ),
        format!(
            "With one, {} ended solved, though no actor saved its state.",
            Row::total_out_of_runs(supervised, "solved")
        ),
        format!(
            "Mending {most} took {:.1}% more messages than an undisturbed run, and quiet came at \
             time {}, against {} after {}.",
            100.0 * repeats / setup.messages() as f64,
            many_mended.text("time"),
            few_mended.text("time"),
            label(few_mended)
        ),
    ]
}
