//! What the demo says about the network. The words for a step are its [`Fact`]'s own.

use sudonet_grid::{Rung, Shape, counted};
use sudonet_network::Fault;
use sudonet_trace::{Fact, FaultedMessage};

use super::canvas::CRASHED;
use super::run::Run;

/// A few words in bold, and the sentences that follow them. The last are left out if room is short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Caption {
    pub(super) lead: String,
    pub(super) text: String,
}

fn caption(lead: impl Into<String>, text: impl Into<String>) -> Caption {
    Caption {
        lead: lead.into(),
        text: text.into(),
    }
}

/// The grid, if the engine had a monitor for each of its cells.
fn in_rounds(run: &Run) -> Option<Shape> {
    run.shape()
        .filter(|_| run.replay.header.engine.as_deref() == Some("rounds"))
}

/// Who ran, such as `1,053 tokio tasks`.
pub(super) fn actors(run: &Run) -> String {
    let count = in_rounds(run).map_or(
        run.cover().candidates().len() + run.cover().groups().len(),
        Shape::cells,
    );
    counted(
        count as u64,
        if run.replay.header.seed.is_some() {
            "simulated actor"
        } else {
            "tokio task"
        },
    )
}

/// What they are.
pub(super) fn roles(run: &Run) -> String {
    if in_rounds(run).is_some() {
        return "a monitor for each cell".to_owned();
    }
    let (candidates, groups) = (
        run.cover().candidates().len() as u64,
        run.cover().groups().len() as u64,
    );
    format!(
        "{} and {}",
        counted(candidates, "candidate"),
        counted(groups, "group")
    )
}

pub(super) fn opening(run: &Run) -> Caption {
    let cover = run.cover();
    let text = if in_rounds(run).is_some() {
        "Each cell has a monitor with a mailbox. A looper passes their messages on, one round at a time.".to_owned()
    } else if run.shape().is_some_and(|shape| shape.cover() == cover) {
        "Each candidate (a digit in a cell) has a mailbox. So has each group (a cell, or a digit in a row, \
         column or box), in which just one candidate is true. None of them sees the grid."
            .to_owned()
    } else {
        let has_sums = cover
            .candidates()
            .any(|candidate| run.layout().combination(candidate).is_some());
        format!(
            "Each candidate{} has a mailbox. So has each group, in which just one candidate is true{}. \
             None of them sees the whole problem.",
            if has_sums {
                " (a digit in a cell, or a way to make a cage's sum)"
            } else {
                ""
            },
            if run.has_optional_groups() {
                " (at most one, if the group is optional)"
            } else {
                ""
            }
        )
    };
    caption(format!("{}.", actors(run)), text)
}

pub(super) fn clues(run: &Run) -> Caption {
    let given = |wanted| run.replay.problem.seeds().with(Some(wanted)).count() as u64;
    let (clue, mark) = if run.shape().is_some() {
        ("clue", "mark")
    } else {
        ("given choice", "candidate")
    };
    let receiver = if in_rounds(run).is_some() {
        "monitor"
    } else {
        "candidate"
    };
    let marks = if given(false) > 0 {
        format!(" So is each {mark} that is ruled out.")
    } else {
        String::new()
    };
    caption(
        format!("{}.", counted(given(true), clue)),
        format!("Each is one message to one {receiver}.{marks}"),
    )
}

pub(super) fn singles(run: &Run) -> Caption {
    let text = if in_rounds(run).is_some() {
        "A monitor that knows its digit tells its row, column and box, whose monitors rule that digit out.".to_owned()
    } else {
        format!(
            "A true candidate tells its groups, and they rule out their others. A {}group with one live candidate \
             left makes it true.",
            if run.has_optional_groups() {
                "required "
            } else {
                ""
            }
        )
    };
    caption("Messages fall like dominoes.", text)
}

pub(super) fn stall(run: &Run, tick: u32) -> Caption {
    let who = if in_rounds(run).is_some() {
        "The rules"
    } else {
        "Singles"
    };
    caption(
        format!("{who} stall."),
        format!("The network is quiet, with {}.", remainder(run, tick)),
    )
}

pub(super) fn conferring(phase: Rung) -> Caption {
    let text = match phase {
        Rung::Chains | Rung::Nets => {
            "They suppose each live candidate true, and pass on what follows."
        }
        _ => "Those with few live candidates tell each other which are left.",
    };
    caption(format!("The groups confer: {phase}."), text)
}

pub(super) fn dominoes_again() -> Caption {
    caption(
        "The dominoes fall again.",
        "Singles carry on from what the groups ruled out.",
    )
}

/// A fact, and what its step rules out among the facts of that tick.
pub(super) fn step(run: &Run, fact: &Fact, facts: &[Fact]) -> Caption {
    let is_same_step = |other: &&Fact| {
        *other == fact
            || (!fact.hosts.is_empty() && other.bases == fact.bases && other.hosts == fact.hosts)
    };
    let mut removed: Vec<_> = facts
        .iter()
        .filter(is_same_step)
        .filter(|fact| !fact.truth && !fact.guess)
        .map(|fact| fact.candidate)
        .collect();
    removed.sort_unstable();
    let removes = if removed.is_empty() {
        String::new()
    } else {
        format!(" Removes {}.", run.layout().removals(&removed))
    };
    caption(
        format!("{}:", fact.title(run.layout())),
        format!("{}.{removes}", fact.why(run.layout())),
    )
}

pub(super) fn fault(run: &Run, hit: &FaultedMessage) -> Caption {
    let mark = if hit.fault == Fault::Crash {
        format!(" {} marks where it is.", CRASHED.0)
    } else {
        String::new()
    };
    caption(
        format!("The first {}:", hit.fault.name()),
        format!("{}.{mark}", hit.describe(run.layout())),
    )
}

pub(super) fn verdict(run: &Run) -> Caption {
    let (replay, messages) = (&run.replay, counted(run.replay.end.messages, "message"));
    let cost = match replay.end.guesses {
        0 => format!("{} sent {messages}, with no guess.", actors(run)),
        1 => format!("With 1 guess, it took {messages} in all."),
        guesses => format!(
            "With {}, it took {messages} in all branches.",
            counted(guesses, "guess")
        ),
    };
    let (lead, finding) = finding(run);
    // The blame is the last sentence about faults. It goes first, where it is never left out.
    let mut faults = replay.fault_sentences();
    let sentences: Vec<String> = faults
        .pop()
        .into_iter()
        .chain([finding])
        .chain(sudonet_grid::caveat(&replay.header.ignored))
        .chain(faults)
        .chain([cost])
        .collect();
    caption(lead, sentences.join(" "))
}

fn finding(run: &Run) -> (&'static str, String) {
    let (replay, status) = (&run.replay, run.replay.status());
    if let Some(budget) = replay.budget_sentence() {
        return ("At the limit.", budget);
    }
    if let Some(contradiction) = replay.contradiction_phrase() {
        let found = format!("A contradiction: {contradiction}.");
        return match (status, replay.facts.iter().any(|fact| fact.guess)) {
            ("faulted", _) => ("Faulted.", found),
            ("dead end", _) => ("A dead end.", found),
            (_, true) => (
                "Unsolvable.",
                format!("{found} Every other branch fails too."),
            ),
            (_, false) => ("Unsolvable.", found),
        };
    }
    let (result, rest) = (
        run.shape().map_or("solution", |_| "grid"),
        remainder(run, u32::MAX),
    );
    match replay.solution {
        _ if status == "multiple" => (
            "More than one solution.",
            "This is the first that search found.".to_owned(),
        ),
        Some(_) => (
            "Solved.",
            format!("The network is quiet, and its {result} has been checked."),
        ),
        None if replay.faults.is_empty() => {
            ("Stalled.", format!("The rules ran out, with {rest}."))
        }
        None => ("Stalled.", format!("The network is quiet, with {rest}.")),
    }
}

fn remainder(run: &Run, tick: u32) -> String {
    let marks = run.replay.marks_at(tick);
    let (done, total) = run.progress(&marks);
    let open = counted(
        (total - done) as u64,
        run.shape().map_or("required group", |_| "cell"),
    );
    format!(
        "{open} open and {} live",
        counted(marks.live().count() as u64, "candidate")
    )
}
