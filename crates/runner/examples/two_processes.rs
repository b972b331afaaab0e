//! Half of the actors live in a child process, and their mail crosses a pipe as JSON.
//!
//! The two sides take turns. Each delivers all that it can, and then hands the other its mail. The
//! network is quiet when the child hands back none.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::collections::{HashMap, VecDeque};
use std::error::Error;
use std::io::{BufRead, BufReader, Write, stdin};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};
use sudonet_confer::{Conference, ConferringGroup, Remark};
use sudonet_grid::{Grid, Marks, Outcome, Puzzle, Rule, Rules};
use sudonet_network::{Actor, Address, Message, Next, Runner};

/// The demo's puzzle. Singles stall on it, until the groups find a hidden pair.
const PUZZLE: &str =
    "3.4.6.....1.7...8.........5....25.6...8.4...16..19..42.....6.9.4.3.5.6..1.....8..";

type Mail = Vec<Message<Remark>>;
type Half = HashMap<Address, Actor<ConferringGroup>>;

/// What the child sends back after each of its turns.
#[derive(Serialize, Deserialize)]
struct Reply {
    mail: Mail,
    /// What the child's candidates believe.
    beliefs: Marks,
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let rules = Rules::SINGLES.with(Rule::HiddenPair);
    let runner = Conference::new(&puzzle.cover(), rules).runner();

    // The parent keeps the actors at even places, and the child those at odd ones.
    let is_child = std::env::args().any(|argument| argument == "child");
    let mut half = Half::new();
    for (place, actor) in runner.actors().into_iter().enumerate() {
        let is_childs = place % 2 == 1;
        if is_childs == is_child {
            half.insert(actor.address(), actor);
        }
    }
    if is_child {
        child(&runner, half)
    } else {
        parent(&puzzle, runner, half)
    }
}

/// Delivers mail until all that is left is for the other process, and returns that.
fn deliver(half: &mut Half, mail: Mail) -> Mail {
    let mut queue = VecDeque::from(mail);
    let mut for_other_side = Vec::new();
    while let Some(message) = queue.pop_front() {
        match half.get_mut(&message.to()) {
            Some(actor) => queue.extend(actor.handle(&message)),
            None => for_other_side.push(message),
        }
    }
    for_other_side
}

/// Answers each line of mail with a line of mail, and with what its candidates believe.
fn child(runner: &Runner<ConferringGroup>, mut half: Half) -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        let mail = deliver(&mut half, serde_json::from_str(&line?)?);
        let beliefs = runner.beliefs(half.values());
        println!("{}", serde_json::to_string(&Reply { mail, beliefs })?);
    }
    Ok(())
}

fn parent(
    puzzle: &Puzzle,
    mut runner: Runner<ConferringGroup>,
    mut half: Half,
) -> Result<(), Box<dyn Error>> {
    let mut child = Command::new(std::env::current_exe()?)
        .arg("child")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut to_child = child.stdin.take().ok_or("no pipe")?;
    let mut from_child = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();

    let mut mail = runner.seed(&puzzle.seeds())?;
    let mut crossings = 0;
    let outcome = loop {
        let outgoing = deliver(&mut half, mail);
        writeln!(to_child, "{}", serde_json::to_string(&outgoing)?)?;
        let line = from_child.next().ok_or("the child has gone")??;
        let reply: Reply = serde_json::from_str(&line)?;
        crossings += outgoing.len() + reply.mail.len();
        mail = reply.mail;
        if !mail.is_empty() {
            continue;
        }

        let mut beliefs = runner.beliefs(half.values());
        for (candidate, truth) in reply.beliefs.decided() {
            beliefs.set(candidate, truth);
        }
        println!("Quiet, with {} candidates live.", beliefs.live().count());
        match runner.at_quiet(beliefs) {
            Next::Phase(announcements) => mail = announcements,
            Next::Done(outcome) => break outcome,
        }
        println!("The groups confer.");
    };
    drop(to_child);
    child.wait()?;

    let Outcome::Solved(marks) = outcome else {
        return Err("a hidden pair should finish this puzzle".into());
    };
    let grid = Grid::from_first_marks(puzzle.shape(), &marks);
    assert!(puzzle.is_solved_by(&grid));
    println!("{grid}\n{crossings} messages crossed between the two processes.");
    Ok(())
}
