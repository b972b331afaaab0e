//! Lays an explanation out as numbered paragraphs.

use std::fmt::{self, Display};

use sudonet_grid::{
    Grid, GroupId, Layout, Meaning, Question, Reason, Rule, Shape, counted, grouped, list,
};

use super::{Explanation, Grounds, Step};
use crate::words::placements;

const WIDTH: usize = 100;
const INDENT: &str = "     ";

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = self.replay.problem.cover().layout();
        for (position, step) in self.steps.iter().enumerate() {
            paragraph(
                f,
                &format!("{:>3}. ", position + 1),
                INDENT,
                &format!("{}: {}", step.fact.title(layout), tell(step, layout)),
            )?;
            let removed =
                Some(layout.removals(&step.removed)).filter(|removed| !removed.is_empty());
            let removes = removed.map(|removed| format!("Removes {removed}."));
            let steps = Grounds {
                steps: step.grounds.steps.clone(),
                ..Grounds::default()
            };
            let uses = self
                .cite(&steps, layout)
                .filter(|_| step.rule != Some(Rule::NestedNets));
            let details: Vec<String> = [self.ties(step, layout), removes, uses]
                .into_iter()
                .flatten()
                .collect();
            paragraph(f, INDENT, INDENT, &details.join(" "))?;
        }
        let conclusion = self.conclusion(layout);
        if !self.steps.is_empty() && !conclusion.is_empty() {
            writeln!(f)?;
        }
        conclusion
            .iter()
            .try_for_each(|sentence| paragraph(f, "", "", sentence))
    }
}

/// A chain is told as far as its last placement, and then what that clashes with.
fn tell(step: &Step, layout: &Layout) -> String {
    let (Some(last), supposed) = (step.chain.last(), step.fact.candidate) else {
        return format!("{}.", step.fact.why(layout));
    };
    let denial = step
        .chain
        .iter()
        .rfind(|link| link.candidate == last.candidate && !link.truth)
        .unwrap_or(last);
    let told = step
        .fact
        .links(layout)
        .into_iter()
        .filter(|&(link, _)| link != denial)
        .map(|(_, told)| told);
    let is_named = *layout.meaning(denial.group) == Meaning::Named;
    let why = if is_named {
        format!(", as {} takes only one", layout.topic(denial.group))
    } else {
        String::new()
    };
    let clash = denial.follows.first().map_or(String::new(), |&rival| {
        format!(
            " But it cannot be both that {} and that {}{why}.",
            layout.claim(rival, true),
            layout.claim(denial.candidate, true)
        )
    });
    let (told, [yes, no]) = (
        told.collect::<Vec<_>>().join("; "),
        [true, false].map(|truth| layout.claim(supposed, truth)),
    );
    format!("suppose that {yes}. Then {told}.{clash} So {no}.")
}

impl Explanation<'_> {
    /// Each step's sentences, and the closing ones.
    #[doc(hidden)]
    pub fn sentences(&self) -> (Vec<String>, Vec<String>) {
        let layout = self.replay.problem.cover().layout();
        (
            self.steps.iter().map(|step| tell(step, layout)).collect(),
            self.conclusion(layout),
        )
    }

    fn conclusion(&self, layout: &Layout) -> Vec<String> {
        let (replay, status) = (self.replay, self.replay.end.status.as_deref());
        let guessed = self.steps.iter().any(|step| step.fact.guess);
        // An embedder's own search does not say how many it tried.
        let searched = match replay.end.guesses {
            0 => String::new(),
            guesses => format!(" Search tried {} in all.", counted(guesses, "guess")),
        };
        let (mut said, subject) = (Vec::new(), layout.shape().map_or("problem", |_| "puzzle"));
        match (
            replay.contradiction_phrase(),
            self.question,
            &replay.solution,
        ) {
            (Some(contradiction), ..) => {
                said.push(format!("Contradiction: {contradiction}."));
                said.extend(self.cite(&self.grounds, layout));
                said.extend(match (guessed, status) {
                    _ if replay.is_misled() => None,
                    (true, None) => Some("This branch is a dead end, and the trace has no solution.".to_owned()),
                    (true, _) => Some(format!(
                        "Every other way of guessing fails too.{searched}\nThe {subject} has no solution."
                    )),
                    (false, _) => Some(format!("The {subject} has no solution.")),
                });
            }
            (_, Question::Group(group), _) => {
                said.extend(self.about_group(group, layout));
                let is_borne_out = guessed && status == Some("solved");
                said.extend(is_borne_out.then(|| {
                    format!("That rests on guessing, which led to the solution.{searched}")
                }));
            }
            (_, Question::Candidate(candidate), _) => {
                said.push(match replay.marks_at(u32::MAX).belief(candidate) {
                    Some(truth) => format!("So {}.", layout.claim(candidate, truth)),
                    None => format!(
                        "{} with {} still open.",
                        self.who_stalls(),
                        layout.mention(candidate)
                    ),
                })
            }
            (_, Question::Hint, _) if !self.steps.is_empty() => {}
            (.., Some(_)) if self.steps.is_empty() => {
                let all = layout.shape().map_or("choice", |_| "cell");
                said.push(format!("Every {all} is given; nothing is left to do."));
            }
            (.., Some(solution)) => {
                let (steps, how) = (
                    counted(self.steps.len() as u64, "step"),
                    if guessed { "guessing" } else { "no guess" },
                );
                said.push(format!(
                    "Solved in {steps}, with {how}.{}",
                    if guessed { &searched } else { "" }
                ));
                match layout.shape() {
                    Some(shape) => said.push(Grid::from_first_marks(shape, solution).to_string()),
                    None => said.extend(
                        solution
                            .live()
                            .map(|chosen| layout.candidate(chosen).to_owned()),
                    ),
                }
            }
            (.., None) if status == Some("limit") => {}
            (.., None) => {
                let (who, live) = (self.who_stalls(), replay.marks_at(u32::MAX).live().count());
                said.push(format!(
                    "{who} with {} candidates live.",
                    grouped(live as u64)
                ));
            }
        }
        if status == Some("multiple") {
            said.push(format!(
                "The {subject} has more than one solution; guesses lead to just one of them."
            ));
        }
        said.extend(replay.budget_sentence());
        said.extend(replay.fault_sentences());
        said.extend(sudonet_grid::caveat(&replay.header.ignored));
        said
    }

    /// A player sees why a row or a box rules a digit out, but must be told where a variant's rule did.
    fn ties(&self, step: &Step, layout: &Layout) -> Option<String> {
        layout.variant()?;
        let is_tie = |group: &GroupId| matches!(layout.meaning(*group), Meaning::Tie { .. });
        let premises =
            self.replay.facts.iter().filter(|fact| {
                step.placed.is_some() && step.fact.premises.contains(&fact.candidate)
            });
        let tied = premises
            .filter(|fact| fact.reason == Reason::Exclusion && fact.bases.iter().any(is_tie));
        let mut reasons: Vec<String> = tied.map(|fact| fact.why(layout)).collect();
        reasons.sort_unstable();
        reasons.dedup();
        (!reasons.is_empty()).then(|| format!("Note that {}.", reasons.join("; ")))
    }

    fn about_group(&self, group: GroupId, layout: &Layout) -> Vec<String> {
        let (problem, marks, name) = (
            &self.replay.problem,
            self.replay.marks_at(u32::MAX),
            layout.topic(group),
        );
        let live: Vec<_> = problem
            .cover()
            .members(group)
            .iter()
            .copied()
            .filter(|&member| marks.is_live(member))
            .collect();
        let digits: Vec<char> = live
            .iter()
            .filter_map(|&member| Some(Shape::symbol(layout.locate(member)?.1)))
            .collect();
        let placed: Vec<_> = live
            .iter()
            .copied()
            .filter(|&member| marks.belief(member) == Some(true))
            .collect();
        let choices = match (&placed[..], layout.meaning(group)) {
            (&[clue], _) if problem.seeds().belief(clue).is_some() => {
                return vec![format!("{}: it is a clue.", layout.claim(clue, true))];
            }
            ([_, ..], _) => return vec![format!("So {}.", placements(&placed, layout))],
            _ if live.is_empty() => return vec![format!("So {name} stays empty.")],
            (_, Meaning::Cell(_)) => list(&digits, "or"),
            _ => layout.candidates(&live, "or"),
        };
        let stall = format!(
            "{} with {name} still open: it may be {choices}.",
            self.who_stalls()
        );
        [stall]
            .into_iter()
            .chain(self.cite(&self.grounds, layout))
            .collect()
    }

    fn who_stalls(&self) -> &'static str {
        match (
            self.replay.faults.is_empty(),
            self.replay.end.status.as_deref(),
        ) {
            (_, Some("limit")) => "The run ends",
            (true, _) => "The rules stall",
            (false, _) => "The run stalls",
        }
    }

    fn cite(&self, grounds: &Grounds, layout: &Layout) -> Option<String> {
        let seeds = self.replay.problem.seeds();
        let (on_grid, named): (Vec<_>, Vec<_>) = grounds
            .given
            .iter()
            .partition(|&&given| layout.locate(given).is_some());
        let mut cells: Vec<usize> = on_grid
            .iter()
            .filter_map(|&given| Some(layout.locate(given)?.0))
            .collect();
        cells.dedup();
        let is_clue = |&cell: &usize| {
            let mut in_cell = layout.shape().into_iter().flat_map(|shape| {
                shape
                    .digits()
                    .map(move |digit| shape.candidate(cell, digit))
            });
            in_cell.any(|digit| seeds.belief(digit) == Some(true))
                || seeds.decided().next().is_none()
        };
        let (clues, marked): (Vec<usize>, Vec<usize>) = cells.into_iter().partition(is_clue);
        let names = |cells: Vec<usize>| cells.into_iter().map(|cell| layout.cell(cell)).collect();
        let kinds: [(&str, &str, Vec<String>); 4] = [
            ("clue", "clues", names(clues)),
            ("the marks of", "the marks of", names(marked)),
            (
                "what is given of",
                "",
                Vec::from_iter((!named.is_empty()).then(|| layout.candidates(&named, "and"))),
            ),
            (
                "step",
                "steps",
                grounds
                    .steps
                    .iter()
                    .map(|position| (position + 1).to_string())
                    .collect(),
            ),
        ];
        let cited = kinds.iter().filter(|(.., items)| !items.is_empty());
        let parts: Vec<String> = cited
            .map(|(one, many, items)| {
                format!(
                    "{} {}",
                    if items.len() == 1 { one } else { many },
                    list(items, "and")
                )
            })
            .collect();
        (!parts.is_empty()).then(|| format!("Uses {}.", parts.join("; ")))
    }
}

fn paragraph(f: &mut fmt::Formatter<'_>, first: &str, rest: &str, text: &str) -> fmt::Result {
    if text.is_empty() {
        return Ok(());
    }
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false);
    writeln!(f, "{}", textwrap::fill(text, options))
}
