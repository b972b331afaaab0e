//! Latency. Each message takes time, so messages overtake each other.

use rand_chacha::ChaCha8Rng;
use sudonet_grid::Cover;
use sudonet_network::{Address, Message};

use crate::clock::Clock;
use crate::delay;
use crate::report::{Chart, Panel, Report, Row, count, figure, mean};
use crate::setup::Setup;

pub(crate) const QUESTION: &str = "Do slow links change the answer, or only the time?";
const METHOD: &str = "A message takes exactly 1 unit of time (unit), from 0 to 2 (uniform), \
    a mean of 1 with rare long delays (heavy-tail), or 1 but 10 to and from a box (slow-boxes). \
    `decided` is when the last candidate made up its mind, and `time` is when the last message \
    arrived. `critical_path` counts the hops that led to that message.";

const SLOW: f64 = 10.0;

struct Run {
    solved: bool,
    messages: usize,
    decided: f64,
    time: f64,
    critical_path: usize,
}

/// A message, and the length of the chain from a clue in which each message set off the next.
struct Travelling {
    message: Message,
    hops: usize,
}

fn run(setup: &Setup, links: Links, mut random: ChaCha8Rng) -> Run {
    let mut actors = setup.actors();
    let mut clock = Clock::new();
    for message in setup.first_messages() {
        let delay = links.delay(&message, setup.cover(), &mut random);
        clock.after(delay, Travelling { message, hops: 1 });
    }

    let mut messages = 0;
    let mut decided = 0.0;
    let mut critical_path = 0;
    while let Some(arrived) = clock.advance() {
        messages += 1;
        // The chain that ends last is the one that the whole run waited for.
        critical_path = arrived.hops;

        let actor = &mut actors[setup.index(arrived.message.to())];
        let belief_before = actor.belief();
        for message in actor.handle(&arrived.message) {
            let delay = links.delay(&message, setup.cover(), &mut random);
            let hops = arrived.hops + 1;
            clock.after(delay, Travelling { message, hops });
        }
        if actor.belief() != belief_before {
            decided = clock.now();
        }
    }

    Run {
        solved: setup.is_solved(&actors),
        messages,
        decided,
        time: clock.now(),
        critical_path,
    }
}

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum Links {
    Unit,
    Uniform,
    HeavyTail,
    SlowBoxes,
}

impl Links {
    fn delay(self, message: &Message, cover: &Cover, random: &mut ChaCha8Rng) -> f64 {
        match self {
            Self::Uniform => delay::uniform(random),
            Self::HeavyTail => delay::heavy_tail(random),
            Self::SlowBoxes if is_box(message.from(), cover) || is_box(message.to(), cover) => SLOW,
            Self::SlowBoxes | Self::Unit => 1.0,
        }
    }
}

/// The group for the 7 in box 2 is named `b2#7`.
fn is_box(address: Address, cover: &Cover) -> bool {
    let Some(rest) = address.name(cover).strip_prefix('b') else {
        return false;
    };
    match rest.split_once('#') {
        Some((number, _)) => number.parse::<usize>().is_ok(),
        None => false,
    }
}

pub(crate) fn report(setup: &Setup) -> Report {
    let unit = row(setup, Links::Unit);
    let uniform = row(setup, Links::Uniform);
    let heavy_tail = row(setup, Links::HeavyTail);
    let slow_boxes = row(setup, Links::SlowBoxes);
    let on_tails = on_tails(&unit, &heavy_tail);
    let on_boxes = on_boxes(setup, &unit, &slow_boxes);

    let rows = vec![unit, uniform, heavy_tail, slow_boxes];
    let sentences = vec![on_answers(&rows), on_tails, on_boxes];
    let chart = Chart {
        labels: rows.iter().map(|row| row.text("links")).collect(),
        panels: vec![
            Panel::new("Time")
                .with("to the last decision", &rows, "decided")
                .with("to quiet", &rows, "time"),
            Panel::new("Hops on the critical path").with("", &rows, "critical_path"),
        ],
    };
    Report::new(QUESTION, METHOD, setup, rows, sentences, chart)
}

fn row(setup: &Setup, links: Links) -> Row {
    let runs = setup.runs(|random| run(setup, links, random));
    let name: &str = links.into();
    Row::default()
        .with("links", name)
        .with("runs", runs.len())
        .with("solved", count(&runs, |run| run.solved))
        .with("messages", mean(&runs, |run| run.messages as f64))
        .with("decided", mean(&runs, |run| run.decided))
        .with("time", mean(&runs, |run| run.time))
        .with("critical_path", mean(&runs, |run| run.critical_path as f64))
}

fn on_answers(rows: &[Row]) -> String {
    let solved = Row::total_out_of_runs(rows, "solved");
    let messages = rows[0].number("messages");
    if rows.iter().all(|row| row.number("messages") == messages) {
        let messages = figure(messages);
        format!("Whatever the links, {solved} found the solution, with {messages} messages.")
    } else {
        format!("Over all kinds of link, {solved} found the solution.")
    }
}

fn on_tails(unit: &Row, heavy_tail: &Row) -> String {
    format!(
        "With a heavy tail the last decision came at time {}, against {} on unit links; quiet, \
         which must wait for the slowest message, came at {}, against {}.",
        heavy_tail.text("decided"),
        unit.text("decided"),
        heavy_tail.text("time"),
        unit.text("time")
    )
}

fn on_boxes(setup: &Setup, unit: &Row, slow_boxes: &Row) -> String {
    let cover = setup.cover();
    if !Address::all(cover).any(|address| is_box(address, cover)) {
        return "This problem has no boxes, so slow-boxes slows nothing.".to_owned();
    }
    let factor = slow_boxes.number("decided") / unit.number("decided");
    let mut sentence = format!(
        "With the boxes {SLOW} times as slow, the last decision took {factor:.1} times as long"
    );
    if factor < SLOW / 2.0 {
        sentence += ", and no more, since a candidate heeds whichever of its groups tells it first";
    }
    sentence + "."
}
