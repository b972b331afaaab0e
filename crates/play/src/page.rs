//! What the replay page shows beyond the trace itself: mailbox bounds, a player's path and a second
//! solution. A trace holds none of these, so they are worked out when the page is written.

use std::io::Write;
use std::time::Duration;

use serde_json::{Map, Value, json};
use sudonet_grid::{Cover, Grid, Problem, ProblemVerdict, Question, Status};
use sudonet_lab::{Outlines, player_path, quick_verdict};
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
    // Another release's actors had other bounds, which this one cannot work out.
    if header.engine.as_deref() == Some(Engine::Network.name())
        && has_same_actors(cover, replay.problem.cover())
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
///
/// `None` if the run may have had rules that the puzzle lacks.
fn sudoku_of(replay: &Replay) -> Option<Problem> {
    let problem = Problem::from(&replay.header.puzzle()?);
    let recorded = replay.problem.cover();
    if has_same_actors(problem.cover(), recorded) {
        return Some(problem);
    }
    // Another release may have wired the same variant differently. The command line always names
    // its list of rules, and never adds a rule to a puzzle.
    let is_from_command_line = replay.header.rules.is_some() && !has_own_rule(recorded);
    (recorded.variant().is_some() && is_from_command_line).then_some(problem)
}

fn has_same_actors(one: &Cover, other: &Cover) -> bool {
    let has_same_members = |group| one.members(group) == other.members(group);
    one.candidates().len() == other.candidates().len()
        && one.groups().len() == other.groups().len()
        && one.groups().all(has_same_members)
}

/// Whether an embedder has added a constraint, which comes from none of the puzzle's clues.
fn has_own_rule(cover: &Cover) -> bool {
    let mut statements = cover.groups().filter_map(|group| cover.statement(group));
    statements.any(|statement| statement.clue.is_none() && !statement.is_implied())
}

fn path(problem: &Problem, options: &Options) -> Result<Value, Error> {
    let path = player_path(problem, Question::Whole, options)?;
    let start = problem.marks_after_clues();
    let starting_as = |truth: bool| -> Vec<usize> {
        let decided = start.with(Some(truth));
        decided.map(|mark| mark.index()).collect()
    };
    let to_json = |step| step_json(step, problem.cover());
    let steps: Vec<Value> = path.steps.iter().map(to_json).collect();
    Ok(json!({
        "ruledOut": starting_as(false),
        "clues": starting_as(true),
        "steps": steps,
        "ending": path.ending,
    }))
}

/// A step, with the cells that the page outlines for it. It names no group, since the path's cover
/// need not be the trace's.
fn step_json(step: &Step, cover: &Cover) -> Value {
    let outlines = Outlines::of(step, cover);
    let mut json = step.to_page_json();
    json["outlines"] = json!({
        "bases": outlines.bases,
        "hosts": outlines.hosts,
        "addedUp": outlines.added_up,
    });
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
