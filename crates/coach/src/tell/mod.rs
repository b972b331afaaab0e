//! Checks each step on the marks that it is shown on, and puts it into words.

mod chain;
mod ending;
mod prose;
mod tree;

use sudonet_grid::{CandidateId, GroupId, Marks, Meaning, Problem, Reason, Rule, list};

use crate::board::Board;
use crate::proof::{Deduction, Proof};
use crate::walk::Stop;
use crate::{Error, Question, Technique, check};

/// Steps in words, and where they end. It displays as prose.
#[derive(Clone, Debug)]
pub struct Path {
    /// Step 1 is first.
    pub steps: Vec<Step>,
    /// `solved`, `multiple`, `unsolvable`, `stalled` or `limit`; or `open`, for a question answered on the way.
    pub status: &'static str,
    /// The closing sentences.
    pub ending: Vec<String>,
    /// The marks after the last step.
    pub marks: Marks,
    /// Whether it is a whole path to a solution, whose last singles need no listing.
    is_complete: bool,
}

/// One step. A cage's own candidates appear only in its words.
#[derive(Clone, Debug)]
pub struct Step {
    /// The network's rule; `None` for a guess.
    pub rule: Option<Rule>,
    /// What players call it.
    pub technique: Technique,
    /// The same for people, or the name of the constraint that it rests on.
    pub title: String,
    /// The candidate that it places.
    pub placed: Option<CandidateId>,
    /// The candidates that it rules out, with the rivals of one that it places.
    pub removed: Vec<CandidateId>,
    /// The live candidates that its proof is made of.
    pub evidence: Vec<CandidateId>,
    /// Where to look, such as `box 2`.
    pub place: String,
    /// Its sentences.
    pub text: String,
    /// A chain, in Eureka notation.
    pub eureka: Option<String>,
    /// A net's consequences, or what a single owes to a variant's rules: each line with its depth.
    pub lines: Vec<(usize, String)>,
    /// A single, as it stands in a run of them.
    brief: Option<String>,
}

/// The cage, or the tie between two cells, that a step is about. Such steps in a row are told as one.
pub(crate) fn topic(step: &Deduction, board: &Board<'_>) -> Option<String> {
    match (&step.proof, step.placed) {
        (Proof::Single(_), Some(placed)) => {
            let cage = board
                .layout
                .combination(placed)
                .map(|(cage, _)| cage)
                .or(board.layout.absence(placed).map(|(cage, _)| cage));
            cage.map(str::to_owned)
        }
        (Proof::Pattern { bases, hosts }, _) if board.cover.is_cell(bases[0]) => {
            match *board.layout.meaning(hosts[0]) {
                Meaning::Tie { cell, tie, other, .. } if *board.layout.meaning(bases[0]) == Meaning::Cell(other) => {
                    Some(tie.between(&board.layout.cell(cell), &board.layout.cell(other)))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

impl Path {
    pub(crate) fn tell(
        problem: &Problem,
        question: Question,
        deductions: &[Deduction],
        stop: Option<Stop>,
        is_ambiguous: bool,
    ) -> Result<Self, Error> {
        let (mut board, mut steps) = (Board::new(problem), Vec::new());
        let start = board.clone();
        let are_one = |one: &Deduction, next: &Deduction| {
            topic(one, &start).is_some_and(|first| Some(first) == topic(next, &start))
        };
        for together in deductions.chunk_by(are_one) {
            let before = board.clone();
            for deduction in together {
                if !check::holds(deduction, board.cover, &board.marks) {
                    return Err(Error::WrongStep);
                }
                deduction.apply(&mut board);
            }
            let step = Step::of(together, &before, &board);
            steps.extend(
                Some(step)
                    .filter(|step| step.placed.is_some() || !step.removed.is_empty() || together[0].placed.is_none()),
            );
        }
        let is_solved = board.open_count == 0 && board.broken.is_none();
        if is_solved && !problem.is_solved_by(&board.marks) {
            return Err(Error::WrongStep);
        }
        let (status, ending) = ending::of(problem, question, &steps, &board, stop, is_ambiguous);
        Ok(Self { steps, status, ending, marks: board.marks, is_complete: is_solved && question == Question::Whole })
    }
}

impl Step {
    fn of(together: &[Deduction], board: &Board<'_>, after: &Board<'_>) -> Self {
        let (first, layout) = (&together[0], board.layout);
        let gone: Vec<CandidateId> = board.open().filter(|&candidate| !after.marks.is_live(candidate)).collect();
        let groups: Vec<GroupId> = match &first.proof {
            &Proof::Single(group) | &Proof::Nested(_, group) | &Proof::Guess(Some(group), _) => vec![group],
            Proof::Pattern { bases, .. } => bases.clone(),
            Proof::Net(net) => net.groups().collect(),
            Proof::Guess(None, _) => Vec::new(),
        };
        let mut step = Self {
            rule: first.rule(board),
            technique: first.technique,
            title: first.technique.names().1,
            placed: first.placed.filter(|&placed| !board.is_helper(placed)),
            removed: gone.iter().copied().filter(|&removed| !board.is_helper(removed)).collect(),
            evidence: groups
                .iter()
                .flat_map(|&group| board.open_in(group))
                .filter(|&member| !board.is_helper(member))
                .collect(),
            place: place(&groups, board),
            text: String::new(),
            eureka: None,
            lines: Vec::new(),
            brief: None,
        };
        let removes = |removed: &[CandidateId]| match (layout.removals(removed), removed) {
            (removals, &[absence, ..]) if removals.is_empty() => format!("So {}.", layout.claim(absence, false)),
            (removals, _) => format!("Removes {removals}."),
        };
        let topic = topic(first, board);
        step.text = match (&first.proof, first.placed, topic) {
            (Proof::Single(_), Some(_), Some(cage)) => {
                (step.title, step.technique) = ("Cage".to_owned(), Technique::Rule(Rule::Locked));
                cage_sentence(&cage, &step.removed, after) + " " + &removes(&step.removed)
            }
            (&Proof::Single(group), Some(placed), None) => {
                step.title = layout.title(Reason::Rule(board.cover.single_in(group)), &groups, &[]);
                step.brief = Some(brief(group, placed, board));
                let dead = board.cover.members(group).iter().copied().filter(|&member| member != placed);
                let placed_so_far: Vec<_> =
                    board.marks.decided().filter(|&(_, truth)| truth).map(|(earlier, _)| earlier).collect();
                step.lines = chain::ties(&placed_so_far, dead, board).into_iter().map(|note| (0, note)).collect();
                format!("{}, {}.", layout.claim(placed, true), layout.last_in(group, placed))
            }
            (Proof::Pattern { bases, hosts }, _, topic) => {
                step.title =
                    first.rule(board).map_or(step.title, |rule| layout.title(Reason::Rule(rule), bases, hosts));
                let in_cell = || {
                    list(
                        &board
                            .open_in(bases[0])
                            .filter_map(|mark| board.digit(mark))
                            .map(|digit| layout.digit(digit))
                            .collect::<Vec<_>>(),
                        "or",
                    )
                };
                let reason = topic.map_or_else(
                    || layout.pattern(bases, hosts),
                    |rule| format!("{rule}, and {} can only be {}", layout.topic(bases[0]), in_cell()),
                );
                format!("{reason}. {}", removes(&gone))
            }
            (Proof::Net(net), ..) => {
                let told = chain::tell(net, first, board).unwrap_or_else(|| tree::tell(net, &first.removed, board));
                (step.eureka, step.lines) = (told.eureka, told.lines);
                if first.technique == Technique::ForcingNet {
                    step.place = format!(
                        "starting from {}",
                        layout.locate(first.removed[0]).map_or(step.place, |(cell, _)| layout.cell(cell))
                    );
                }
                format!("{} {}", told.text, removes(&first.removed))
            }
            (Proof::Nested(inner, emptied), ..) => {
                (step.evidence, step.lines) = (Vec::new(), tree::nested(inner, first.removed[0], *emptied, board));
                step.place = format!(
                    "starting from {}",
                    layout.locate(first.removed[0]).map_or(step.place, |(cell, _)| layout.cell(cell))
                );
                format!("{} {}", tree::folded(inner, first.removed[0], *emptied, board), removes(&first.removed))
            }
            (Proof::Guess(_, others), placed, _) => {
                let chosen =
                    placed.map_or_else(|| layout.claim(first.removed[0], false), |placed| layout.claim(placed, true));
                format!("no rule makes progress, so try that {chosen}.{}", ending::alternatives(others, board))
            }
            (Proof::Single(_), None, _) => String::new(),
        };
        step
    }
}

/// The ways that are left to make a cage's sum, and the digits that have just gone from it.
fn cage_sentence(cage: &str, removed: &[CandidateId], after: &Board<'_>) -> String {
    let layout = after.layout;
    let ways = after.marks.live().filter_map(|way| layout.combination(way)).filter(|&(same, _)| same == cage);
    let ways: Vec<String> = ways.map(|(_, digits)| layout.sum(digits)).collect();
    let mut digits: Vec<u8> = removed.iter().filter_map(|&mark| after.digit(mark)).collect();
    digits.sort_unstable();
    digits.dedup();
    let digits = list(&digits.iter().map(|&digit| layout.digit(digit)).collect::<Vec<_>>(), "or");
    match ways.len() {
        1..=8 => format!("{cage} cannot hold {digits}, as it can only be {}.", list(&ways, "or")),
        _ => format!("{cage} cannot hold {digits}, as no way left to make its sum has one."),
    }
}

/// Such as `r3c5=7 (box 2)`, or `r3c5=7` if it is the cell's last digit.
fn brief(group: GroupId, placed: CandidateId, board: &Board<'_>) -> String {
    let (layout, name) = (board.layout, chain::short(placed, board));
    match layout.meaning(group) {
        Meaning::Cell(_) | Meaning::Parity { .. } => name,
        _ => format!("{name} ({})", place(&[group], board)),
    }
}

/// The cells, houses and cages of some groups, each once.
fn place(groups: &[GroupId], board: &Board<'_>) -> String {
    let mut names: Vec<String> = Vec::new();
    for &group in groups {
        let name = match board.layout.meaning(group) {
            Meaning::Digit { house, .. }
            | Meaning::CageDigit { cage: house, .. }
            | Meaning::CageWays { cage: house, .. } => house.clone(),
            _ => board.layout.topic(group),
        };
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    list(&names, "and")
}
