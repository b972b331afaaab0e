//! What the replay page shows beyond the trace itself: mailbox bounds, a player's path and a second
//! solution. A trace holds none of these, so they are worked out when the page is written.

use std::io::Write;
use std::time::Duration;

use serde_json::{Map, Value, json};
use sudonet_grid::{Grid, GroupId, Problem, ProblemVerdict, Question, Status};
use sudonet_lab::{player_path, quick_verdict};
use sudonet_runner::{Engine, Options, RuleList, Search, mailbox_bounds};
use sudonet_steps::Step;
use sudonet_trace::Replay;

use crate::error::Error;

/// A path that takes longer than this ends where it has got to, and says so.
const PATIENCE: Duration = Duration::from_secs(10);

/// Writes the whole replay page, without the workbench.
///
/// The rules and the puzzle come from the trace's header, so a saved trace gives the same page as
/// its run did.
pub fn write_page(
    replay: &Replay,
    timeout: Option<Duration>,
    out: impl Write,
) -> Result<(), Error> {
    let header = &replay.header;
    let rules: Option<RuleList> = header.rules.as_ref().and_then(|rules| rules.parse().ok());
    // The path gets the rules and the search of the run, so that it guesses where the run did.
    let mut options = Options::default();
    options.rules = rules.unwrap_or(options.rules);
    options.timeout = Some(timeout.unwrap_or(PATIENCE).min(PATIENCE));
    if replay.end.status == Some(Status::Stalled) {
        options.search = Search::None;
    }

    let mut extras = Map::new();
    let sudoku = sudoku_of(replay);
    let cover = sudoku.as_ref().unwrap_or(&replay.problem).cover();
    if header.engine.as_deref() == Some(Engine::Network.name())
        && rules.is_some()
        && let Ok(rules) = options.rules_on(cover)
    {
        extras.insert("bounds".to_owned(), json!(mailbox_bounds(cover, rules)));
    }
    if let Some(sudoku) = &sudoku {
        // Beside a run that faults have stalled, a path to the solution would mislead.
        if header.faults.is_none() && options.has_room_for(sudoku).is_ok() {
            extras.insert("path".to_owned(), path(sudoku, &options)?);
        }
        if let Some(both) = two_solutions(sudoku, replay, &options)? {
            extras.insert("solutions".to_owned(), json!(both));
        }
    }
    Ok(replay.write_page_with(&extras, out)?)
}

/// The problem, built again from the header's puzzle. The cover that a trace restores does not know
/// which of its groups are rows, columns or boxes, and the coach needs to.
fn sudoku_of(replay: &Replay) -> Option<Problem> {
    let problem = Problem::from(&replay.header.puzzle()?);
    if problem.cover().groups().len() != replay.problem.cover().groups().len() {
        return None;
    }
    Some(problem)
}

fn path(problem: &Problem, options: &Options) -> Result<Value, Error> {
    let path = player_path(problem, Question::Whole, options)?;
    let start = problem.marks_after_clues();
    let starting_as = |truth: bool| -> Vec<usize> {
        let decided = start.with(Some(truth));
        decided.map(|mark| mark.index()).collect()
    };
    let steps: Vec<Value> = path.steps.iter().map(step_json).collect();
    Ok(json!({
        "ruledOut": starting_as(false),
        "clues": starting_as(true),
        "steps": steps,
        "ending": path.ending,
    }))
}

/// A step, with the groups that the page outlines for it.
fn step_json(step: &Step) -> Value {
    let numbers = |groups: &[GroupId]| -> Value { groups.iter().map(|id| id.index()).collect() };
    let mut json = step.to_page_json();
    json["bases"] = numbers(&step.bases);
    json["hosts"] = numbers(&step.hosts);
    json
}

/// For an ambiguous puzzle, the solution that the replay ends in, and another. A replay keeps only
/// the way to its first, so the other takes a new search.
fn two_solutions(
    problem: &Problem,
    replay: &Replay,
    options: &Options,
) -> Result<Option<[String; 2]>, Error> {
    if replay.status() != Some(Status::Multiple) {
        return Ok(None);
    }
    let Some(shape) = problem.cover().shape() else {
        return Ok(None);
    };
    let Some(shown) = &replay.solution else {
        return Ok(None);
    };
    let ProblemVerdict::Multiple(found) = quick_verdict(problem, options)?.verdict else {
        return Ok(None);
    };
    let line = |marks| Grid::from_first_marks(shape, marks).to_string();
    let shown = line(shown);
    let other = found.iter().map(line).find(|other| *other != shown);
    Ok(other.map(|other| [shown, other]))
}
