//! What a path comes to.

use sudonet_grid::{
    CandidateId, Grid, Limit, Problem, ProblemAnswer, ProblemVerdict, Question, counted, list,
};

use super::Step;
use super::chain::short;
use crate::Technique;
use crate::board::Board;
use crate::walk::Stop;

/// The status, and the closing sentences.
pub(super) fn of(
    problem: &Problem,
    question: Question,
    steps: &[Step],
    board: &Board<'_>,
    stop: Option<Stop>,
    is_ambiguous: bool,
) -> (&'static str, Vec<String>) {
    let (layout, subject) = (
        board.layout,
        board.layout.shape().map_or("problem", |_| "puzzle"),
    );
    let no_solution = format!("The {subject} has no solution.");
    let choices = |group| {
        list(
            &board
                .open_in(group)
                .map(|open| short(open, board))
                .collect::<Vec<_>>(),
            "or",
        )
    };
    let (status, mut said) = match (board.broken, stop, question) {
        (Some(broken), ..) => {
            return (
                "unsolvable",
                vec![
                    format!("Contradiction: {}.", layout.contradiction(broken)),
                    no_solution,
                ],
            );
        }
        (_, Some(Stop::Refuted(group, tried)), _) => {
            let every = group.map_or(String::new(), |group| {
                format!(" for {}", layout.topic(group))
            });
            let failure = format!(
                "No rule makes progress, and search finds that every choice{every} fails.{}",
                alternatives(
                    &tried,
                    group.map_or(0, |group| board.open_in(group).count()),
                    board
                )
            );
            return ("unsolvable", vec![failure, no_solution]);
        }
        (_, Some(Stop::Limit(limit)), _) => {
            let budget = if limit == Limit::Time {
                "The time"
            } else {
                "The budget of guesses"
            };
            (
                "limit",
                vec![format!("{budget} ran out before there was a verdict.")],
            )
        }
        (_, Some(Stop::Long(guesses)), _) => (
            "stalled",
            vec![format!(
                "The path ends here, after {guesses} guesses; `solve` gives whole solutions."
            )],
        ),
        (_, Some(Stop::Stalled), Question::Group(group)) => (
            "stalled",
            vec![format!(
                "The rules stall with {} still open: {}.",
                layout.topic(group),
                choices(group)
            )],
        ),
        (_, Some(Stop::Stalled), Question::Candidate(open)) => (
            "stalled",
            vec![format!(
                "The rules stall with {} still open.",
                short(open, board)
            )],
        ),
        (_, Some(Stop::Stalled), _) => {
            let live = board
                .marks
                .live()
                .filter(|&live| !board.is_helper(live))
                .count();
            (
                "stalled",
                vec![format!(
                    "The rules stall with {} live.",
                    counted(live as u64, "candidate")
                )],
            )
        }
        (.., Question::Group(group)) => {
            let chosen = board
                .cover
                .members(group)
                .iter()
                .copied()
                .find(|&member| board.marks.is_live(member));
            (
                "open",
                vec![chosen.map_or_else(
                    || format!("So {} stays empty.", layout.topic(group)),
                    |chosen| value(chosen, problem, steps, board),
                )],
            )
        }
        (.., Question::Candidate(candidate)) => {
            ("open", vec![value(candidate, problem, steps, board)])
        }
        (.., Question::Hint) if !steps.is_empty() => ("open", Vec::new()),
        _ => ("solved", solved(steps, board)),
    };
    if is_ambiguous && status != "limit" {
        said.push(format!(
            "The {subject} has more than one solution; guesses lead to just one of them."
        ));
        return ("multiple", said);
    }
    (
        if status == "open" && board.open_count == 0 {
            "solved"
        } else {
            status
        },
        said,
    )
}

/// A decided candidate's value, with the reason if no step gives it.
fn value(candidate: CandidateId, problem: &Problem, steps: &[Step], board: &Board<'_>) -> String {
    let (cover, seeds, truth) = (board.cover, problem.seeds(), board.marks.is_live(candidate));
    let claim = board.layout.claim(candidate, truth);
    let clue_in = |&group| {
        cover
            .members(group)
            .iter()
            .find(|&&clue| seeds.belief(clue) == Some(true))
            .map(|&clue| (group, clue))
    };
    match cover.groups_of(candidate).iter().find_map(clue_in) {
        _ if steps.iter().any(|step| step.technique == Technique::Guess) => {
            format!("On this way, {claim}.")
        }
        _ if !steps.is_empty() => format!("So {claim}."),
        Some(_) if truth => format!("{claim}: it is a clue."),
        Some((group, clue)) => format!(
            "{claim}: {}.",
            board.layout.exclusion(group, clue, candidate)
        ),
        None => format!("{claim}: it is ruled out from the start."),
    }
}

fn solved(steps: &[Step], board: &Board<'_>) -> Vec<String> {
    if steps.is_empty() {
        return vec![format!(
            "Every {} is given; nothing is left to do.",
            board.layout.shape().map_or("choice", |_| "cell")
        )];
    }
    let guesses = steps
        .iter()
        .filter(|step| step.technique == Technique::Guess)
        .count();
    let beyond = steps.iter().filter(|step| step.brief.is_none()).count();
    let how = match (beyond, guesses) {
        (0, _) => "all of them singles".to_owned(),
        (_, 0) => format!("{beyond} beyond singles, with no guess"),
        _ => format!(
            "{beyond} beyond singles, with {}",
            counted(guesses as u64, "guess")
        ),
    };
    let mut said = vec![format!(
        "Solved in {}, {how}.",
        counted(steps.len() as u64, "step")
    )];
    match board.layout.shape() {
        Some(shape) => said.push(Grid::from_first_marks(shape, &board.marks).to_string()),
        None => said.extend(
            board
                .marks
                .live()
                .map(|chosen| board.layout.candidate(chosen).to_owned()),
        ),
    }
    said
}

/// A sentence on what search made of each choice that it tried, out of so many `others`, with a
/// space before it.
pub(super) fn alternatives(
    tried: &[(CandidateId, ProblemAnswer)],
    others: usize,
    board: &Board<'_>,
) -> String {
    let fate = |(other, answer): &(CandidateId, ProblemAnswer)| {
        let fate = match (&answer.verdict, answer.guesses) {
            (&ProblemVerdict::Unsolvable(flaw), 0) => {
                format!("the rules go on until {}", board.layout.flaw(flaw))
            }
            (ProblemVerdict::Unsolvable(_), guesses) => {
                format!(
                    "every way on fails, as search shows in {}",
                    counted(guesses, "guess")
                )
            }
            (ProblemVerdict::Solved { .. } | ProblemVerdict::Multiple(_), _) => {
                "there is another solution".to_owned()
            }
            _ => "search ran out of budget".to_owned(),
        };
        format!(" If {}, {fate}.", board.layout.claim(*other, true))
    };
    let mut said: String = tried.iter().map(fate).collect();
    if others > tried.len() && !tried.is_empty() {
        let rest = (others - tried.len()) as u64;
        said += &format!(" That leaves {}.", counted(rest, "other choice"));
    }
    said
}
