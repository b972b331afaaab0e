//! What the demo says about the network. The words for a step are its [`Fact`]'s own.

use sudonet_grid::{Reason, Rung, Status, counted};
use sudonet_network::{Address, Fault};
use sudonet_trace::{Fact, FaultedMessage, Hop};

use crate::ink::CRASHED;
use crate::run::Run;

/// A few words in bold, and the sentences that follow them. If room is short, the last sentences
/// are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Caption {
    pub(crate) lead: String,
    pub(crate) text: String,
}

fn caption(lead: impl Into<String>, text: impl Into<String>) -> Caption {
    Caption {
        lead: lead.into(),
        text: text.into(),
    }
}

/// Who ran, such as `1,053 tokio tasks`.
pub(crate) fn actors(run: &Run) -> String {
    let count = match run.shape() {
        Some(shape) if run.has_monitors() => shape.cells(),
        _ => run.cover().candidates().len() + run.cover().groups().len(),
    };
    let noun = match run.replay.header.seed {
        Some(_) => "simulated actor",
        None => "tokio task",
    };
    counted(count as u64, noun)
}

/// What they are.
pub(crate) fn roles(run: &Run) -> String {
    if run.has_monitors() {
        return "a monitor for each cell".to_owned();
    }
    let candidates = counted(run.cover().candidates().len() as u64, "candidate");
    let constraints = run.cover().constraints().len();
    let groups = counted((run.cover().groups().len() - constraints) as u64, "group");
    if constraints == 0 {
        return format!("{candidates} and {groups}");
    }
    let constraints = counted(constraints as u64, "constraint");
    format!("{candidates}, {groups} and {constraints}")
}

pub(crate) fn opening(run: &Run) -> Caption {
    let lead = format!("{}.", actors(run));
    if run.has_monitors() {
        let text = "Each cell has a monitor with a mailbox. A looper passes their messages on, \
                    one round at a time.";
        return caption(lead, text);
    }
    if run
        .shape()
        .is_some_and(|shape| shape.cover() == run.cover())
    {
        let text = "Each candidate (a digit in a cell) has a mailbox. So has each group (a cell, \
                    or a digit in a row, column or box), in which just one candidate is true. \
                    None of them sees the grid.";
        return caption(lead, text);
    }
    let mut text =
        "Each candidate has a mailbox. So has each group, in which just one candidate is true"
            .to_owned();
    if run.has_optional_groups() {
        text += " (at most one, if the group is optional)";
    }
    if !run.cover().constraints().is_empty() {
        text += ", and each constraint, which keeps one rule";
    }
    text += ". None of them sees the whole problem.";
    caption(lead, text)
}

pub(crate) fn clues(run: &Run) -> Caption {
    let seeds = run.replay.problem.seeds();
    let has_grid = run.shape().is_some();
    let clue = if has_grid { "clue" } else { "given choice" };
    let mark = if has_grid { "mark" } else { "candidate" };
    let receiver = if run.has_monitors() {
        "monitor"
    } else {
        "candidate"
    };

    let mut text = format!("Each is one message to one {receiver}.");
    if seeds.with(Some(false)).next().is_some() {
        text += &format!(" So is each {mark} that is ruled out.");
    }
    if run
        .trail
        .first()
        .is_some_and(|hop| hop.reason == Reason::Clue)
    {
        text += " Follow just one, slowly.";
    }
    let count = seeds.with(Some(true)).count() as u64;
    caption(format!("{}.", counted(count, clue)), text)
}

/// In the place of the clues, if there are none.
pub(crate) fn starts(run: &Run) -> Caption {
    let constraints = counted(run.cover().constraints().len() as u64, "constraint");
    let lead = if run.shape().is_some() {
        "No digit is given."
    } else {
        "No choice is given."
    };
    let text = format!(
        "The runner sends a start to {constraints}, and each rules out what its own rule cannot \
         allow. Follow just one message, slowly."
    );
    caption(lead, text)
}

/// One message of the trail.
pub(crate) fn hop(run: &Run, position: usize) -> Caption {
    let hop = &run.trail[position];
    let number = format!("Message {} of {}", position + 1, run.trail.len());
    if run.has_monitors() {
        return caption(format!("{number}."), hop_between_monitors(run, hop));
    }
    let lead = format!("{number}: {}, \"{}\".", hop.route(run.layout()), hop.truth);
    caption(lead, hop_in_network(run, hop))
}

fn hop_in_network(run: &Run, hop: &Hop) -> String {
    let claim = run.layout().claim(hop.candidate, hop.truth);
    let topic = match (hop.from, hop.to) {
        (Address::Group(group), _) | (_, Address::Group(group)) => run.layout().topic(group),
        _ => String::new(),
    };
    match hop.reason {
        Reason::Clue => format!(
            "One candidate reads in its mailbox that {claim}. It reports that to each of its \
             groups."
        ),
        Reason::Constraint => by_constraint(run, hop),
        Reason::Report if run.is_constraint(hop.to) => {
            "That constraint crosses the candidate off, and looks again at which of the others its \
             rule still allows."
                .to_owned()
        }
        Reason::Report if hop.truth => {
            format!("The report reaches the group for {topic}, which now knows that {claim}.")
        }
        Reason::Report => format!(
            "The group for {topic} crosses that candidate off, and counts how many it has left."
        ),
        Reason::Exclusion => format!(
            "A group has only one true candidate, so it rules out its others. This one learns \
             that {claim}, and reports to its own groups."
        ),
        _ => format!(
            "With the reports from other actors, that group has one candidate left. So {claim}, \
             and that news spreads in the same way."
        ),
    }
}

/// The words of the fact that a constraint's message decided.
fn by_constraint(run: &Run, hop: &Hop) -> String {
    let claim = run.layout().claim(hop.candidate, hop.truth);
    let facts = run.facts_of(hop.tick);
    let why = match facts.iter().find(|fact| fact.candidate == hop.candidate) {
        Some(fact) => format!(": {}", fact.why(run.layout())),
        None => String::new(),
    };
    format!("It learns that {claim}{why}. A constraint only ever sends \"false\".")
}

fn hop_between_monitors(run: &Run, hop: &Hop) -> String {
    let claim = run.layout().claim(hop.candidate, hop.truth);
    if hop.reason == Reason::Clue {
        format!("The runner tells one monitor that {claim}.")
    } else if hop.to == Address::Runner {
        format!("That monitor works out that {claim}, and tells the looper.")
    } else {
        format!("The looper passes it on, and that cell's monitor learns that {claim}.")
    }
}

pub(crate) fn singles(run: &Run) -> Caption {
    let lead = "Messages fall like dominoes.";
    if run.has_monitors() {
        let text = "A monitor that knows its digit tells its row, column and box, whose monitors \
                    rule that digit out.";
        return caption(lead, text);
    }
    let group = if run.has_optional_groups() {
        "required group"
    } else {
        "group"
    };
    let mut text = format!(
        "A true candidate tells its groups, and they rule out their others. A {group} with one \
         live candidate left makes it true."
    );
    if !run.cover().constraints().is_empty() {
        text += " A constraint rules out whatever its rule no longer allows.";
    }
    caption(lead, text)
}

pub(crate) fn stall(run: &Run, tick: u32) -> Caption {
    let lead = if run.has_monitors() {
        "The rules stall."
    } else {
        "Singles stall."
    };
    let rest = remainder(run, tick);
    caption(
        lead,
        format!("No message is in flight, so the network is quiet, with {rest}."),
    )
}

pub(crate) fn conferring(phase: Rung) -> Caption {
    let text = match phase {
        Rung::Chains | Rung::Nets => {
            "They suppose each live candidate true, and pass on what follows."
        }
        _ => "Those with few live candidates tell each other which are left.",
    };
    caption(format!("The groups confer: {phase}."), text)
}

pub(crate) fn dominoes_again() -> Caption {
    caption(
        "The dominoes fall again.",
        "Singles carry on from what the groups ruled out.",
    )
}

/// A fact, and all that its step rules out in that tick.
pub(crate) fn step(run: &Run, fact: &Fact) -> Caption {
    let layout = run.layout();
    let mut removed = Vec::new();
    for other in run.facts_of(fact.tick) {
        let has_same_groups = other.bases == fact.bases && other.hosts == fact.hosts;
        let is_of_several = !fact.hosts.is_empty() || fact.constraint().is_some();
        let is_same_step = other == fact || (has_same_groups && is_of_several);
        if is_same_step && !other.truth && !other.guess {
            removed.push(other.candidate);
        }
    }
    removed.sort_unstable();
    let mut text = format!("{}.", fact.why(layout));
    if !removed.is_empty() {
        text += &format!(" Removes {}.", layout.removals(&removed));
    }
    caption(format!("{}:", fact.title(layout)), text)
}

pub(crate) fn fault(run: &Run, hit: &FaultedMessage) -> Caption {
    let mut text = format!("{}.", hit.describe(run.layout()));
    if hit.fault == Fault::Crash {
        text += &format!(" {} marks where it is.", CRASHED.symbol);
    }
    caption(format!("The first {}:", hit.fault.name()), text)
}

pub(crate) fn verdict(run: &Run) -> Caption {
    let finding = finding(run);
    let mut faults = run.replay.fault_sentences();
    let mut sentences = Vec::new();
    // The last sentence about faults says what is to blame. It goes first, so that a small window
    // never leaves it out.
    sentences.extend(faults.pop());
    sentences.push(finding.text);
    sentences.extend(sudonet_grid::caveat(&run.replay.header.ignored));
    sentences.extend(faults);
    sentences.push(cost(run));
    caption(finding.lead, sentences.join(" "))
}

fn cost(run: &Run) -> String {
    let messages = counted(run.replay.end.messages, "message");
    match run.replay.end.guesses {
        0 => format!("{} sent {messages}, with no guess.", actors(run)),
        1 => format!("With 1 guess, it took {messages} in all."),
        guesses => {
            let guesses = counted(guesses, "guess");
            format!("With {guesses}, it took {messages} in all branches.")
        }
    }
}

fn finding(run: &Run) -> Caption {
    let replay = &run.replay;
    if let Some(budget) = replay.budget_sentence() {
        return caption("At the limit.", budget);
    }
    if let Some(contradiction) = replay.contradiction_phrase() {
        let found = format!("A contradiction: {contradiction}.");
        let has_guessed = replay.facts.iter().any(|fact| fact.guess);
        return match replay.status() {
            Some(Status::Faulted) => caption("Faulted.", found),
            None => caption("A dead end.", found),
            _ if has_guessed => caption("Unsolvable.", found + " Every other branch fails too."),
            _ => caption("Unsolvable.", found),
        };
    }
    if replay.status() == Some(Status::Multiple) {
        return caption(
            "More than one solution.",
            "This is the first that search found.",
        );
    }
    if replay.solution.is_some() {
        let result = if run.shape().is_some() {
            "grid"
        } else {
            "solution"
        };
        let text = format!("The network is quiet, and its {result} has been checked.");
        return caption("Solved.", text);
    }
    let rest = remainder(run, u32::MAX);
    if replay.faults.is_empty() {
        caption("Stalled.", format!("The rules ran out, with {rest}."))
    } else {
        caption("Stalled.", format!("The network is quiet, with {rest}."))
    }
}

/// What is left to decide once a tick is over.
fn remainder(run: &Run, tick: u32) -> String {
    let marks = run.replay.marks_at(tick);
    let progress = run.progress(&marks);
    let noun = if run.shape().is_some() {
        "cell"
    } else {
        "required group"
    };
    let open = counted((progress.total - progress.done) as u64, noun);
    let live = counted(marks.live().count() as u64, "candidate");
    format!("{open} open and {live} live")
}
