//! Termination. No actor sees the whole network, so who can say that the run is over?

use rand_chacha::ChaCha8Rng;
use sudonet_network::{Actor, Address, Message};

use crate::clock::Clock;
use crate::delay;
use crate::report::{Chart, Panel, Report, Row, Value, count, mean};
use crate::setup::Setup;

pub(crate) const QUESTION: &str = "How can anyone tell that the run is over?";
const METHOD: &str = "Delays have a mean of 1 unit of time, and a heavy tail. The end is called by \
    a shared count of messages in flight, by Dijkstra and Scholten's signals, or by a silence of \
    `patience` units. A run is `early` if mail was then still in flight, and `unfinished` if a \
    candidate was undecided too. An early run never counts as `solved`. `time` is when the end \
    was called.";

const PATIENCES: [usize; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

#[derive(Clone, Copy)]
enum Detector {
    Counter,
    DijkstraScholten,
    Silence { patience: usize },
}

struct Run {
    solved: bool,
    early: bool,
    unfinished: bool,
    messages: usize,
    time: f64,
}

fn run(setup: &Setup, detector: Detector, random: ChaCha8Rng) -> Run {
    let mut network = Network::new(setup, random);
    let time = match detector {
        Detector::Counter => counter(&mut network),
        Detector::DijkstraScholten => dijkstra_scholten(&mut network),
        Detector::Silence { patience } => silence(&mut network, patience as f64),
    };
    // Only a simulation can look at all the links at once, to see whether the detector was right.
    let mut pending = network.clock.pending();
    let early = pending.any(|event| matches!(event, Event::Mail(_)));
    Run {
        solved: !early && setup.is_solved(&network.actors),
        early,
        unfinished: setup.undecided(&network.actors) > 0,
        messages: network.transmissions,
        time,
    }
}

/// What sudonet does on tokio. It is exact and sends nothing, but needs memory that all share.
fn counter(network: &mut Network) -> f64 {
    let mut in_flight = network.start();
    while in_flight > 0
        && let Some(Event::Mail(message)) = network.clock.advance()
    {
        // The new messages are counted first, so that the count never touches zero in between.
        in_flight += network.deliver(&message);
        in_flight -= 1;
    }
    network.clock.now()
}

/// A timeout. It cannot tell a run that is over from one whose next message is slow.
fn silence(network: &mut Network, patience: f64) -> f64 {
    network.start();
    while network.clock.has_event_within(patience)
        && let Some(Event::Mail(message)) = network.clock.advance()
    {
        network.deliver(&message);
    }
    network.clock.now() + patience
}

/// An actor's place in a tree whose root is the runner.
#[derive(Clone, Default)]
struct Node {
    /// Who woke it. That one message gets no signal until all that it set off is done.
    parent: Option<Address>,
    /// How many of its own messages have had no signal yet.
    awaited: usize,
}

/// Every message is answered by one signal. The runner's last signal means that all is done.
fn dijkstra_scholten(network: &mut Network) -> f64 {
    let mut nodes = vec![Node::default(); network.actors.len()];
    let mut awaited_by_runner = network.start();
    while awaited_by_runner > 0
        && let Some(event) = network.clock.advance()
    {
        let node = match event {
            Event::Signal(Address::Runner) => {
                awaited_by_runner -= 1;
                continue;
            }
            Event::Signal(to) => {
                let node = &mut nodes[network.setup.index(to)];
                node.awaited -= 1;
                node
            }
            Event::Mail(message) => {
                let node = &mut nodes[network.setup.index(message.to())];
                node.awaited += network.deliver(&message);
                match node.parent {
                    None => node.parent = Some(message.from()),
                    // It is in the tree already, so its parent answers for it.
                    Some(_) => network.signal(message.from()),
                }
                node
            }
        };
        if node.awaited == 0
            && let Some(parent) = node.parent.take()
        {
            network.signal(parent);
        }
    }
    network.clock.now()
}

enum Event {
    Mail(Message),
    /// One of Dijkstra and Scholten's, on its way to this address.
    Signal(Address),
}

struct Network<'a> {
    setup: &'a Setup,
    actors: Vec<Actor>,
    clock: Clock<Event>,
    mail_delays: ChaCha8Rng,
    /// Apart from those of the mail, so that a seed gives every detector the very same run.
    signal_delays: ChaCha8Rng,
    transmissions: usize,
}

impl<'a> Network<'a> {
    fn new(setup: &'a Setup, random: ChaCha8Rng) -> Self {
        let mut signal_delays = random.clone();
        signal_delays.set_stream(1);
        Self {
            setup,
            actors: setup.actors(),
            clock: Clock::new(),
            mail_delays: random,
            signal_delays,
            transmissions: 0,
        }
    }

    /// Returns how many messages the runner sent.
    fn start(&mut self) -> usize {
        self.send(self.setup.first_messages())
    }

    /// Returns how many messages the receiver sent.
    fn deliver(&mut self, message: &Message) -> usize {
        let sent = self.actors[self.setup.index(message.to())].handle(message);
        self.send(sent)
    }

    fn send(&mut self, messages: Vec<Message>) -> usize {
        let sent = messages.len();
        self.transmissions += sent;
        for message in messages {
            let delay = delay::heavy_tail(&mut self.mail_delays);
            self.clock.after(delay, Event::Mail(message));
        }
        sent
    }

    fn signal(&mut self, to: Address) {
        self.transmissions += 1;
        let delay = delay::heavy_tail(&mut self.signal_delays);
        self.clock.after(delay, Event::Signal(to));
    }
}

pub(crate) fn report(setup: &Setup) -> Report {
    let mut rows = vec![
        row(setup, Detector::Counter),
        row(setup, Detector::DijkstraScholten),
    ];
    for patience in PATIENCES {
        rows.push(row(setup, Detector::Silence { patience }));
    }
    let chart = Chart {
        labels: rows.iter().map(label).collect(),
        panels: vec![
            Panel::of_runs("Runs ended too soon", setup).with("", &rows, "early"),
            Panel::new("Time at which the end was called").with("", &rows, "time"),
        ],
    };
    let sentences = sentences(&rows[0], &rows[1], &rows[2..]);
    Report::new(QUESTION, METHOD, setup, rows, sentences, chart)
}

fn row(setup: &Setup, detector: Detector) -> Row {
    let runs = setup.runs(|random| run(setup, detector, random));
    let name = match detector {
        Detector::Counter => "counter",
        Detector::DijkstraScholten => "dijkstra-scholten",
        Detector::Silence { .. } => "silence",
    };
    let patience = match detector {
        Detector::Silence { patience } => Value::Count(patience),
        _ => Value::Absent,
    };
    Row::default()
        .with("detector", name)
        .with("patience", patience)
        .with("runs", runs.len())
        .with("solved", count(&runs, |run| run.solved))
        .with("early", count(&runs, |run| run.early))
        .with("unfinished", count(&runs, |run| run.unfinished))
        .with("messages", mean(&runs, |run| run.messages as f64))
        .with("time", mean(&runs, |run| run.time))
}

fn label(row: &Row) -> String {
    match row.get("patience") {
        Some(Value::Count(patience)) => format!("silence of {patience}"),
        _ => row.text("detector"),
    }
}

fn sentences(counter: &Row, signals: &Row, silences: &[Row]) -> Vec<String> {
    let on_exact_detectors = format!(
        "The counter called the end at time {}; Dijkstra-Scholten, which shares no memory, called \
         it at {} with {:.1} times the messages, and was early in {}.",
        counter.text("time"),
        signals.text("time"),
        signals.number("messages") / counter.number("messages"),
        signals.out_of_runs("early")
    );
    let shortest = &silences[0];
    let harm = if shortest.number("unfinished") > 0.0 {
        format!(", and left {} unfinished", shortest.text("unfinished"))
    } else if shortest.number("early") > 0.0 {
        ", though the mail that it missed happened to hold no news".to_owned()
    } else {
        String::new()
    };
    let on_short_silence = format!(
        "A {} was early in {}{harm}.",
        label(shortest),
        shortest.out_of_runs("early")
    );
    let longest = &silences[silences.len() - 1];
    let on_long_silence = match silences.iter().find(|row| row.number("early") == 0.0) {
        Some(enough) => format!(
            "The first that was never early here was a {}, which called the end at {}; a slower \
             message would still fool it.",
            label(enough),
            enough.text("time")
        ),
        None => format!(
            "Even a {}, which called the end at {}, was early in {}.",
            label(longest),
            longest.text("time"),
            longest.out_of_runs("early")
        ),
    };
    vec![on_exact_detectors, on_short_silence, on_long_silence]
}
