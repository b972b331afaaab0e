//! What the replay page shows beyond the trace itself: mailbox bounds, the player's path and a second solution.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use sudonet_grid::{CandidateId, Grid, Problem, ProblemVerdict, Question, Status};
use sudonet_runner::{Engine, Options, RuleList, Search, mailbox_bounds};
use sudonet_steps::Step;
use sudonet_trace::Replay;

use crate::{coaching, output};

/// A path that takes longer than this ends where it has got to, and says so.
const PATIENCE: Duration = Duration::from_secs(10);

/// Everything comes from the trace's header, so a saved trace gives the same page as the run did.
pub(crate) fn write(replay: &Replay, timeout: Option<Duration>, out: impl Write) -> Result<()> {
    let (header, mut options) = (&replay.header, Options::default());
    // A restored cover has lost its families, which the puzzle's has.
    let on_grid = header.puzzle().as_ref().map(Problem::from);
    let on_grid = on_grid
        .filter(|problem| problem.cover().groups().len() == replay.problem.cover().groups().len());
    let cover = on_grid.as_ref().unwrap_or(&replay.problem).cover();
    let rules = header
        .rules
        .as_ref()
        .and_then(|rules| rules.parse::<RuleList>().ok());
    let is_network = header.engine.as_deref() == Some(Engine::Network.name());
    // The path has the rules of the run, so it guesses where that did.
    options.rules = rules.unwrap_or(options.rules);
    let used = options.rules_on(cover).ok();
    let bounds = used
        .filter(|_| is_network && rules.is_some())
        .map(|rules| mailbox_bounds(cover, rules));
    options.timeout = Some(timeout.map_or(PATIENCE, |timeout| timeout.min(PATIENCE)));
    if replay.end.status == Some(Status::Stalled) {
        options.search = Search::None;
    }
    // Beside a run that faults stalled, a path to the solution would mislead.
    let has_path =
        |problem: &&Problem| header.faults.is_none() && options.has_room_for(problem).is_ok();
    let told = on_grid
        .as_ref()
        .filter(has_path)
        .map(|problem| path(problem, &options));
    let ambiguous = on_grid
        .as_ref()
        .filter(|_| replay.status() == Some(Status::Multiple));
    let extras = json!({
        "bounds": bounds,
        "path": told.transpose()?,
        "solutions": ambiguous.map(|problem| solutions(problem, replay, &options)).transpose()?,
    });
    Ok(replay.write_page_with(&output::without_nulls(extras), out)?)
}

fn path(problem: &Problem, options: &Options) -> Result<Value> {
    let path = coaching::path(problem, Question::Whole, options)?;
    let (start, layout) = (problem.marks_after_clues(), problem.cover().layout());
    let with = |value| {
        let on_grid = start
            .with(Some(value))
            .filter(|&mark| layout.locate(mark).is_some());
        on_grid.map(CandidateId::index).collect::<Vec<_>>()
    };
    let steps: Vec<Value> = path.steps.iter().map(Step::to_page_json).collect();
    Ok(json!({"ruledOut": with(false), "clues": with(true), "steps": steps, "ending": path.ending}))
}

/// The solution that the replay ends in, and another. A trace keeps only the way to its first, and the path may run
/// out of time before it searches.
fn solutions(problem: &Problem, replay: &Replay, options: &Options) -> Result<Option<[String; 2]>> {
    let (verdict, shape) = (
        coaching::verdict(problem, options)?.verdict,
        problem.cover().shape(),
    );
    let (ProblemVerdict::Multiple(both), Some(shape), Some(shown)) =
        (verdict, shape, &replay.solution)
    else {
        return Ok(None);
    };
    let line = |marks| Grid::from_first_marks(shape, marks).to_string();
    Ok(both
        .iter()
        .map(line)
        .find(|other| *other != line(shown))
        .map(|other| [line(shown), other]))
}
