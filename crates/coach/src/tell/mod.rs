//! Checks each step on the marks that it is shown on, and puts it into words.

mod chain;
mod ending;
mod prose;
mod tree;

use std::collections::BTreeSet;

use sudonet_grid::{CandidateId, GroupId, Marks, Meaning, Problem, Question, Reason, Rule, list};

use crate::board::Board;
use crate::proof::{Deduction, Proof};
use crate::topic::Topic;
use crate::walk::Stop;
use crate::{Error, Technique, check};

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
    /// A net's consequences, or what a single owes to a variant's rules.
    pub lines: Vec<Line>,
    /// A chain's links in order of reading: from, to, and the value that follows there.
    pub arrows: Vec<Arrow>,
    /// A single, as it stands in a run of them.
    pub brief: Option<String>,
}

type Arrow = (CandidateId, CandidateId, bool);

/// One line of a proof.
#[derive(Clone, Debug)]
pub struct Line {
    /// How far it is indented.
    pub depth: usize,
    /// Its words.
    pub text: String,
    /// The mark that it makes true, under a supposition.
    pub makes: Option<CandidateId>,
}

impl Line {
    fn note(text: String) -> Self {
        Self {
            depth: 0,
            text,
            makes: None,
        }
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
            one.topic(&start)
                .is_some_and(|first| Some(first) == next.topic(&start))
        };
        // It follows one step behind, as a copy for each step would cost a pass over the whole
        // cover.
        let mut before = board.clone();
        for together in deductions.chunk_by(are_one) {
            for deduction in together {
                if !check::holds(deduction, board.cover, &board.marks) {
                    return Err(Error::WrongStep);
                }
                deduction.apply(&mut board);
            }
            let step = Step::of(together, &before, &board);
            for deduction in together {
                deduction.apply(&mut before);
            }
            steps.extend(Some(step).filter(|step| {
                step.placed.is_some() || !step.removed.is_empty() || together[0].placed.is_none()
            }));
        }
        let is_solved = board.open_count == 0 && board.broken.is_none();
        if is_solved && !problem.is_solved_by(&board.marks) {
            return Err(Error::WrongStep);
        }
        let (status, ending) = ending::of(problem, question, &steps, &board, stop, is_ambiguous);
        let is_complete = is_solved && question == Question::Whole;
        Ok(Self {
            steps,
            status,
            ending,
            marks: board.marks,
            is_complete,
        })
    }
}

impl Step {
    fn of(together: &[Deduction], board: &Board<'_>, after: &Board<'_>) -> Self {
        let (first, layout) = (&together[0], board.layout);
        let mut gone = Vec::new();
        for deduction in together {
            gone.extend(&deduction.removed);
            if let Some(placed) = deduction.placed {
                gone.extend(board.rivals(placed));
            }
        }
        gone.retain(|&loser| board.is_open(loser) && !after.marks.is_live(loser));
        gone.sort_unstable();
        gone.dedup();
        let groups: Vec<GroupId> = match &first.proof {
            &Proof::Single(group) | &Proof::Nested(_, group) | &Proof::Guess(Some(group), _) => {
                vec![group]
            }
            Proof::Pattern { bases, .. } => bases.clone(),
            Proof::Net(net) => net.groups().collect(),
            Proof::Guess(None, _) => Vec::new(),
        };
        let mut step = Self {
            rule: first.rule(board),
            technique: first.technique,
            title: first.technique.names().1,
            placed: first.placed.filter(|&placed| !board.is_helper(placed)),
            removed: gone
                .iter()
                .copied()
                .filter(|&removed| !board.is_helper(removed))
                .collect(),
            evidence: groups
                .iter()
                .flat_map(|&group| board.open_in(group))
                .filter(|&member| !board.is_helper(member))
                .collect(),
            place: place(&groups, board),
            text: String::new(),
            eureka: None,
            lines: Vec::new(),
            arrows: Vec::new(),
            brief: None,
        };
        let removes = |removed: &[CandidateId]| match (layout.removals(removed), removed) {
            (removals, &[absence, ..]) if removals.is_empty() => {
                format!("So {}.", layout.claim(absence, false))
            }
            (removals, _) => format!("Removes {removals}."),
        };
        let topic = first.topic(board);
        step.text = match (&first.proof, first.placed, topic) {
            (Proof::Single(_), Some(_), Some(Topic::Cage(cage))) => {
                (step.title, step.technique) = ("Cage".to_owned(), Technique::Rule(Rule::Locked));
                cage_sentence(cage, &step.removed, after) + " " + &removes(&step.removed)
            }
            (&Proof::Single(group), Some(placed), None) => {
                step.title = layout.title(Reason::Rule(board.cover.single_in(group)), &groups, &[]);
                step.brief = Some(brief(group, placed, board));
                let dead = board
                    .cover
                    .members(group)
                    .iter()
                    .copied()
                    .filter(|&member| member != placed);
                if layout.variant().is_some() {
                    let placed_so_far: Vec<_> = board.marks.with(Some(true)).collect();
                    step.lines = chain::ties(&placed_so_far, dead, board)
                        .into_iter()
                        .map(Line::note)
                        .collect();
                }
                format!(
                    "{}, {}.",
                    layout.claim(placed, true),
                    layout.last_in(group, placed)
                )
            }
            (Proof::Pattern { bases, hosts }, _, topic) => {
                step.title = first.rule(board).map_or(step.title, |rule| {
                    layout.title(Reason::Rule(rule), bases, hosts)
                });
                let reason = match (topic, layout.meaning(bases[0])) {
                    (Some(Topic::Tie(cell, tie, other)), _) => {
                        let (cell, other, left) = (
                            layout.cell(cell),
                            layout.cell(other),
                            Vec::from_iter(board.open_in(bases[0])),
                        );
                        let limit = match left.len() {
                            ..=4 => format!("{other} can only be {}", digits(&left, board)),
                            _ => format!(
                                "no digit left in {other} goes with {}",
                                digits(&gone, board)
                            ),
                        };
                        format!("{}, and {limit}", tie.between(&cell, &other))
                    }
                    (_, Meaning::CageDigit { cage, .. }) if let Some(ways) = ways(cage, board) => {
                        format!(
                            "{cage} can only be {ways}. So {}",
                            layout
                                .pattern(bases, hosts)
                                .replacen(cage.as_str(), "it", 1)
                        )
                    }
                    _ => layout.pattern(bases, hosts),
                };
                format!("{reason}. {}", removes(&gone))
            }
            (Proof::Net(net), ..) => {
                let told = chain::tell(net, first, board)
                    .unwrap_or_else(|| tree::tell(net, &first.removed, board));
                (step.eureka, step.lines, step.arrows) = (told.eureka, told.lines, told.arrows);
                step.arrows
                    .retain(|&(from, to, _)| !board.is_helper(from) && !board.is_helper(to));
                if step.rule == Some(Rule::Nets)
                    && matches!(
                        first.technique,
                        Technique::TwoStringKite | Technique::TurbotFish
                    )
                {
                    step.title = format!("Grouped {}", step.title.to_lowercase());
                }
                format!("{} {}", told.text, removes(&first.removed))
            }
            (Proof::Nested(inner, emptied), ..) => {
                (step.evidence, step.lines) = (
                    Vec::new(),
                    tree::nested(inner, first.removed[0], *emptied, board),
                );
                format!(
                    "{} {}",
                    tree::folded(inner, first.removed[0], *emptied, board),
                    removes(&first.removed)
                )
            }
            (Proof::Guess(group, tried), placed, _) => {
                let others = group.map_or(0, |group| board.open_in(group).count() - 1);
                let chosen = placed.map_or_else(
                    || layout.claim(first.removed[0], false),
                    |placed| layout.claim(placed, true),
                );
                format!(
                    "no rule makes progress, so try that {chosen}.{}",
                    ending::alternatives(tried, others, board)
                )
            }
            (Proof::Single(_), ..) => String::new(),
        };
        if matches!(
            first.technique,
            Technique::ForcingNet | Technique::NestedNet
        ) {
            let start = layout
                .locate(first.removed[0])
                .map_or(step.place, |(cell, _)| layout.cell(cell));
            step.place = format!("starting from {start}");
        }
        step
    }
}

/// The ways that are left to make a cage's sum, and the digits that have just gone from it.
fn cage_sentence(cage: &str, removed: &[CandidateId], after: &Board<'_>) -> String {
    let why = ways(cage, after).map_or("no way left to make its sum has one".to_owned(), |ways| {
        format!("it can only be {ways}")
    });
    format!("{cage} cannot hold {}, as {why}.", digits(removed, after))
}

/// Such as `6+9 or 7+8`, unless they are too many to read.
fn ways(cage: &str, board: &Board<'_>) -> Option<String> {
    let ways = board
        .marks
        .live()
        .filter_map(|way| board.layout.combination(way))
        .filter(|&(same, _)| same == cage);
    let ways: Vec<String> = ways.map(|(_, digits)| board.layout.sum(digits)).collect();
    (1..=8).contains(&ways.len()).then(|| list(&ways, "or"))
}

/// Such as `1, 4 or 7`.
fn digits(marks: &[CandidateId], board: &Board<'_>) -> String {
    let digits: BTreeSet<u8> = marks.iter().filter_map(|&mark| board.digit(mark)).collect();
    list(
        &digits
            .into_iter()
            .map(|digit| board.layout.digit(digit))
            .collect::<Vec<_>>(),
        "or",
    )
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
