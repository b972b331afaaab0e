//! Lost messages, and the links that mend the loss: acknowledge, resend, and drop repeats.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use sudonet_network::Message;

use crate::clock::Clock;
use crate::delay;
use crate::report::{Chart, Panel, Report, Row, Value, count, mean};
use crate::setup::Setup;

pub(crate) const QUESTION: &str = "What does lost mail break, and what does mending it cost?";
const METHOD: &str = "Each message takes 0 to 2 units of time, and is lost with the chance \
    `drop`. A reliable link acknowledges each message, sends it again after 4 units with no \
    acknowledgement, and drops repeats. `messages` counts all that is sent, with acknowledgements \
    and repeats. `undecided` counts the candidates left with no belief. \
    `time` is that of the last arrival, so a run that stalls looks quick.";

const DROPS: [f64; 5] = [0.0, 0.01, 0.05, 0.2, 0.5];

/// Longer than any trip there and back, so a link resends only if something was really lost.
const TIMEOUT: f64 = 2.0 * delay::LONGEST_UNIFORM;

struct Run {
    solved: bool,
    undecided: usize,
    messages: usize,
    time: f64,
}

/// Each holds the number of a letter.
enum Event {
    Arrival(usize),
    Acknowledgement(usize),
    Timeout(usize),
}

/// A message, with what each end of its link remembers about it.
struct Letter {
    message: Message,
    /// Known to the receiver.
    was_handled: bool,
    /// Known to the sender.
    was_acknowledged: bool,
}

fn run(setup: &Setup, drop: f64, reliable: bool, random: ChaCha8Rng) -> Run {
    let mut actors = setup.actors();
    let mut links = Links {
        drop,
        reliable,
        random,
        clock: Clock::new(),
        letters: Vec::new(),
        transmissions: 0,
    };
    links.send(setup.first_messages());

    let mut last_arrival = 0.0;
    while let Some(event) = links.clock.advance() {
        match event {
            Event::Arrival(number) => {
                last_arrival = links.clock.now();
                // A repeat is acknowledged too, since it means that the first answer was lost.
                if reliable {
                    links.transmit(Event::Acknowledgement(number));
                }
                // A group counts its candidates' reports, so a repeat would make it miscount.
                let letter = &mut links.letters[number];
                if !letter.was_handled {
                    letter.was_handled = true;
                    let sent = actors[setup.index(letter.message.to())].handle(&letter.message);
                    links.send(sent);
                }
            }
            Event::Acknowledgement(number) => {
                last_arrival = links.clock.now();
                links.letters[number].was_acknowledged = true;
            }
            Event::Timeout(number) => {
                if !links.letters[number].was_acknowledged {
                    links.attempt(number);
                }
            }
        }
    }

    Run {
        solved: setup.is_solved(&actors),
        undecided: setup.undecided(&actors),
        messages: links.transmissions,
        time: last_arrival,
    }
}

struct Links {
    drop: f64,
    reliable: bool,
    random: ChaCha8Rng,
    clock: Clock<Event>,
    letters: Vec<Letter>,
    transmissions: usize,
}

impl Links {
    fn send(&mut self, messages: Vec<Message>) {
        for message in messages {
            let number = self.letters.len();
            self.letters.push(Letter {
                message,
                was_handled: false,
                was_acknowledged: false,
            });
            self.attempt(number);
        }
    }

    fn attempt(&mut self, number: usize) {
        self.transmit(Event::Arrival(number));
        if self.reliable {
            self.clock.after(TIMEOUT, Event::Timeout(number));
        }
    }

    /// The wire, which loses acknowledgements as readily as anything else.
    fn transmit(&mut self, event: Event) {
        self.transmissions += 1;
        let is_lost = self.random.random_bool(self.drop);
        if !is_lost {
            self.clock.after(delay::uniform(&mut self.random), event);
        }
    }
}

pub(crate) fn report(setup: &Setup) -> Report {
    let plain = DROPS.map(|drop| row(setup, drop, false));
    let reliable = DROPS.map(|drop| row(setup, drop, true));
    let chart = Chart {
        labels: plain.iter().map(label).collect(),
        panels: vec![
            Panel::of_runs("Runs solved", setup)
                .with("plain links", &plain, "solved")
                .with("reliable links", &reliable, "solved"),
            Panel::new("Messages sent in a run")
                .with("plain links", &plain, "messages")
                .with("reliable links", &reliable, "messages"),
        ],
    };
    let sentences = vec![
        on_plain_links(&plain),
        on_reliable_links(&reliable),
        on_cost(setup, &reliable),
    ];
    let rows = [plain, reliable].concat();
    Report::new(QUESTION, METHOD, setup, rows, sentences, chart)
}

fn row(setup: &Setup, drop: f64, reliable: bool) -> Row {
    let runs = setup.runs(|random| run(setup, drop, reliable, random));
    Row::default()
        .with("drop", Value::Share(drop))
        .with("reliable", reliable)
        .with("runs", runs.len())
        .with("solved", count(&runs, |run| run.solved))
        .with("undecided", mean(&runs, |run| run.undecided as f64))
        .with("messages", mean(&runs, |run| run.messages as f64))
        .with("time", mean(&runs, |run| run.time))
}

fn label(row: &Row) -> String {
    format!("{} lost", row.text("drop"))
}

fn on_plain_links(rows: &[Row]) -> String {
    let slight = &rows[1];
    let heavy = &rows[rows.len() - 1];
    let mostly_fails = |row: &&Row| 2.0 * row.number("solved") < row.number("runs");
    let worse = rows[2..].iter().find(mostly_fails).unwrap_or(heavy);
    format!(
        "Plain links solved {} with {}, and {} with {}.",
        slight.out_of_runs("solved"),
        label(slight),
        worse.out_of_runs("solved"),
        label(worse)
    )
}

fn on_reliable_links(rows: &[Row]) -> String {
    format!(
        "Reliable links solved {}, with up to {} and no change to any actor.",
        Row::total_out_of_runs(rows, "solved"),
        label(&rows[rows.len() - 1])
    )
}

fn on_cost(setup: &Setup, rows: &[Row]) -> String {
    let lossless = &rows[0];
    let heavy = &rows[rows.len() - 1];
    let needed = setup.messages() as f64;
    format!(
        "They sent {:.1} times the messages of an undisturbed run when nothing was lost, and {:.1} \
         times with {}, when a run also took {:.1} times as long.",
        lossless.number("messages") / needed,
        heavy.number("messages") / needed,
        label(heavy),
        heavy.number("time") / lossless.number("time")
    )
}
