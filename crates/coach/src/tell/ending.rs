//! What a path comes to.

use sudonet_grid::{
    CandidateId, Contradiction, Grid, GroupId, Limit, Problem, Question, Status, counted, list,
};
use sudonet_steps::{Step, Technique};

use super::phrases::{alternatives, dead_end, short};
use crate::board::Board;
use crate::proof::Trial;
use crate::walk::Stop;

/// How far the end of a path holds for other solutions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    /// No second solution has turned up.
    Unique,
    /// The cell or candidate that was asked about is the same in every solution, however many.
    Forced,
    /// There are several solutions, and guesses have led to one of them.
    OneWay,
}

pub(super) struct Ending {
    /// `None` if the question was answered before there was a verdict.
    pub(super) status: Option<Status>,
    pub(super) sentences: Vec<String>,
}

impl Ending {
    fn new(status: Status, sentence: String) -> Self {
        Self {
            status: Some(status),
            sentences: vec![sentence],
        }
    }
}

pub(super) fn of(
    problem: &Problem,
    question: Question,
    steps: &[Step],
    board: &Board<'_>,
    stop: Option<Stop>,
    standing: Standing,
) -> Ending {
    if let Some(broken) = board.broken {
        let contradiction = match broken {
            Contradiction::Broken(constraint) => dead_end(constraint, board),
            _ => board.layout.contradiction(broken),
        };
        return unsolvable(format!("Contradiction: {contradiction}."), board);
    }
    let mut ending = match stop {
        Some(Stop::Refuted(group, trials)) => {
            return unsolvable(refutation(group, &trials, board), board);
        }
        Some(Stop::Limit(limit)) => return out_of_budget(limit),
        Some(Stop::Long(guesses)) => Ending::new(
            Status::Stalled,
            format!("The path ends here, after {guesses} guesses; `solve` gives whole solutions."),
        ),
        Some(Stop::Stalled) => Ending::new(Status::Stalled, stall(question, board)),
        None => Ending {
            status: (board.open_count == 0).then_some(Status::Solved),
            sentences: answer(problem, question, steps, board, standing),
        },
    };
    if standing == Standing::OneWay {
        ending.status = Some(Status::Multiple);
        ending.sentences.push(format!(
            "The {} has more than one solution; guesses lead to just one of them.",
            subject(board)
        ));
    }
    ending
}

fn subject(board: &Board<'_>) -> &'static str {
    match board.layout.shape() {
        Some(_) => "puzzle",
        None => "problem",
    }
}

fn unsolvable(why: String, board: &Board<'_>) -> Ending {
    let mut ending = Ending::new(Status::Unsolvable, why);
    ending
        .sentences
        .push(format!("The {} has no solution.", subject(board)));
    ending
}

fn refutation(group: Option<GroupId>, trials: &[Trial], board: &Board<'_>) -> String {
    let mut choice = "choice".to_owned();
    let mut choices = 0;
    if let Some(group) = group {
        choice += &format!(" for {}", board.layout.topic(group));
        choices = board.open_in(group).count();
    }
    format!(
        "No rule makes progress, and search finds that every {choice} fails.{}",
        alternatives(trials, choices, board)
    )
}

fn out_of_budget(limit: Limit) -> Ending {
    let budget = match limit {
        Limit::Time => "The time",
        _ => "The budget of guesses",
    };
    Ending::new(
        Status::Limit,
        format!("{budget} ran out before there was a verdict."),
    )
}

fn stall(question: Question, board: &Board<'_>) -> String {
    match question {
        Question::Group(group) => {
            let choices: Vec<_> = board
                .open_in(group)
                .map(|open| short(open, board))
                .collect();
            format!(
                "The rules stall with {} still open: {}.",
                board.layout.topic(group),
                list(&choices, "or")
            )
        }
        Question::Candidate(open) => {
            format!("The rules stall with {} still open.", short(open, board))
        }
        Question::Whole | Question::Hint => {
            let live = counted(board.marks.live().count() as u64, "candidate");
            format!("The rules stall with {live} live.")
        }
    }
}

/// The closing sentences of a path that got as far as it was asked to.
fn answer(
    problem: &Problem,
    question: Question,
    steps: &[Step],
    board: &Board<'_>,
    standing: Standing,
) -> Vec<String> {
    match question {
        Question::Group(group) if board.cover.diagram(group).is_some() => {
            let members = board.cover.members(group).iter().copied();
            let chosen = members.filter(|&member| board.marks.is_live(member));
            let chosen: Vec<String> = chosen.map(|member| short(member, board)).collect();
            vec![format!(
                "So {} has {}.",
                board.layout.topic(group),
                list(&chosen, "and")
            )]
        }
        Question::Group(group) => {
            let members = board.cover.members(group);
            match members.iter().find(|&&member| board.marks.is_live(member)) {
                Some(&chosen) => vec![value(chosen, problem, steps, board, standing)],
                None => vec![format!("So {} stays empty.", board.layout.topic(group))],
            }
        }
        Question::Candidate(candidate) => vec![value(candidate, problem, steps, board, standing)],
        Question::Hint if !steps.is_empty() => Vec::new(),
        Question::Hint | Question::Whole => solved(steps, board),
    }
}

/// A decided candidate's value, with the reason if no step gives it.
fn value(
    candidate: CandidateId,
    problem: &Problem,
    steps: &[Step],
    board: &Board<'_>,
    standing: Standing,
) -> String {
    let truth = board.marks.is_live(candidate);
    let claim = board.layout.claim(candidate, truth);
    if standing == Standing::OneWay {
        return format!("On this way, {claim}.");
    }
    if !steps.is_empty() {
        return format!("So {claim}.");
    }
    let is_clue = |&&member: &&CandidateId| problem.seeds().belief(member) == Some(true);
    for &group in board.cover.rival_groups_of(candidate) {
        let Some(&clue) = board.cover.members(group).iter().find(is_clue) else {
            continue;
        };
        if truth {
            return format!("{claim}: it is a clue.");
        }
        return format!(
            "{claim}: {}.",
            board.layout.exclusion(group, clue, candidate)
        );
    }
    format!("{claim}: it is ruled out from the start.")
}

fn solved(steps: &[Step], board: &Board<'_>) -> Vec<String> {
    let shape = board.layout.shape();
    if steps.is_empty() {
        let part = if shape.is_some() { "cell" } else { "choice" };
        return vec![format!("Every {part} is given; nothing is left to do.")];
    }
    let guesses = steps.iter().filter(|step| is_guess(step)).count() as u64;
    let beyond = steps.iter().filter(|step| step.brief.is_none()).count();
    let how = if beyond == 0 {
        "all of them singles".to_owned()
    } else if guesses == 0 {
        format!("{beyond} beyond singles, with no guess")
    } else {
        format!(
            "{beyond} beyond singles, with {}",
            counted(guesses, "guess")
        )
    };
    let mut sentences = vec![format!(
        "Solved in {}, {how}.",
        counted(steps.len() as u64, "step")
    )];
    if let Some(shape) = shape {
        sentences.push(Grid::from_first_marks(shape, &board.marks).to_string());
    } else {
        for chosen in board.marks.live() {
            sentences.push(board.layout.candidate(chosen).to_owned());
        }
    }
    sentences
}

fn is_guess(step: &Step) -> bool {
    step.technique == Technique::Guess
}
