//! The sentences that close an explanation.

use sudonet_grid::{
    CandidateId, Grid, GroupId, Layout, Marks, Meaning, Question, Shape, Status, counted, grouped,
    list,
};

use super::draft::{DraftStep, Grounds};
use super::wording::step_numbers;
use crate::replay::Replay;
use crate::words::{placements, subject};

/// `grounds` are what the answer to the question rests on.
pub(super) fn of(
    replay: &Replay,
    question: Question,
    steps: &[DraftStep<'_>],
    grounds: &Grounds,
) -> Vec<String> {
    let layout = replay.problem.cover().layout();
    let mut conclusion = Conclusion {
        replay,
        layout,
        grounds,
        has_guess: steps.iter().any(|step| step.fact.guess),
        sentences: Vec::new(),
    };
    if let Some(contradiction) = replay.contradiction_phrase() {
        conclusion.tell_contradiction(&contradiction);
    } else {
        match question {
            Question::Group(group) => conclusion.tell_group(group),
            Question::Candidate(candidate) => conclusion.tell_candidate(candidate),
            Question::Hint if !steps.is_empty() => {}
            Question::Hint | Question::Whole => match &replay.solution {
                Some(solution) => conclusion.tell_solution(solution, steps.len()),
                None => conclusion.tell_stall(),
            },
        }
    }
    if replay.end.status == Some(Status::Multiple) {
        conclusion.say(format!(
            "The {} has more than one solution; guesses lead to just one of them.",
            subject(layout)
        ));
    }
    conclusion.sentences.extend(replay.caveats());
    conclusion.sentences
}

struct Conclusion<'a> {
    replay: &'a Replay,
    layout: &'a Layout,
    grounds: &'a Grounds,
    has_guess: bool,
    sentences: Vec<String>,
}

impl Conclusion<'_> {
    fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    fn tell_contradiction(&mut self, contradiction: &str) {
        self.say(format!("Contradiction: {contradiction}."));
        self.cite_grounds();
        if self.replay.is_misled() {
            return;
        }
        let no_solution = format!("The {} has no solution.", subject(self.layout));
        if !self.has_guess {
            self.say(no_solution);
        } else if self.replay.end.status.is_none() {
            self.say("This branch is a dead end, and the trace has no solution.".to_owned());
        } else {
            let total = self.search_total();
            self.say(format!(
                "Every other way of guessing fails too.{total}\n{no_solution}"
            ));
        }
    }

    fn tell_group(&mut self, group: GroupId) {
        let layout = self.layout;
        let problem = &self.replay.problem;
        let marks = self.replay.last_marks();
        let mut live = problem.cover().members(group).to_vec();
        live.retain(|&member| marks.is_live(member));
        let mut placed = live.clone();
        placed.retain(|&member| marks.belief(member) == Some(true));

        if let [clue] = placed[..]
            && problem.seeds().belief(clue).is_some()
        {
            self.say(format!("{}: it is a clue.", layout.claim(clue, true)));
        } else if !placed.is_empty() {
            self.say(format!("So {}.", placements(&placed, layout)));
        } else if live.is_empty() {
            self.say(format!("So {} stays empty.", layout.topic(group)));
        } else {
            self.say(format!(
                "{} with {} still open: it may be {}.",
                self.who_stalls(),
                layout.topic(group),
                choices(group, &live, layout)
            ));
            self.cite_grounds();
        }
        if self.has_guess && self.replay.end.status == Some(Status::Solved) {
            let total = self.search_total();
            self.say(format!(
                "That rests on guessing, which led to the solution.{total}"
            ));
        }
    }

    fn tell_candidate(&mut self, candidate: CandidateId) {
        if let Some(truth) = self.replay.last_marks().belief(candidate) {
            self.say(format!("So {}.", self.layout.claim(candidate, truth)));
        } else {
            let name = self.layout.quoted(candidate);
            self.say(format!("{} with {name} still open.", self.who_stalls()));
        }
    }

    fn tell_solution(&mut self, solution: &Marks, steps: usize) {
        let shape = self.layout.shape();
        if steps == 0 {
            let part = if shape.is_some() { "cell" } else { "choice" };
            self.say(format!("Every {part} is given; nothing is left to do."));
            return;
        }
        let steps = counted(steps as u64, "step");
        if self.has_guess {
            self.say(format!(
                "Solved in {steps}, with guessing.{}",
                self.search_total()
            ));
        } else {
            self.say(format!("Solved in {steps}, with no guess."));
        }
        if let Some(shape) = shape {
            self.say(Grid::from_first_marks(shape, solution).to_string());
        } else {
            for chosen in solution.live() {
                self.say(self.layout.candidate(chosen).to_owned());
            }
        }
    }

    fn tell_stall(&mut self) {
        // If a budget ran out, the caveats say so.
        if self.replay.end.status != Some(Status::Limit) {
            let live = grouped(self.replay.last_marks().live().count() as u64);
            self.say(format!(
                "{} with {live} candidates live.",
                self.who_stalls()
            ));
        }
    }

    fn who_stalls(&self) -> &'static str {
        if self.replay.end.status == Some(Status::Limit) {
            "The run ends"
        } else if self.replay.faults.is_empty() {
            "The rules stall"
        } else {
            "The run stalls"
        }
    }

    /// A sentence on the number of guesses, with a space before it. It is empty for a program's own
    /// search, which does not say how many it tried.
    fn search_total(&self) -> String {
        match self.replay.end.guesses {
            0 => String::new(),
            guesses => format!(" Search tried {} in all.", counted(guesses, "guess")),
        }
    }

    /// Says, for example, `Uses clues r1c1 and r2c5; steps 3 and 4.`
    fn cite_grounds(&mut self) {
        let layout = self.layout;
        let mut cells = Vec::new();
        let mut off_grid = Vec::new();
        for &given in &self.grounds.given {
            match layout.locate(given) {
                Some((cell, _)) => cells.push(cell),
                None => off_grid.push(given),
            }
        }
        cells.dedup();
        let mut clues = Vec::new();
        let mut marked = Vec::new();
        for cell in cells {
            if self.has_clue(cell) {
                clues.push(layout.cell(cell));
            } else {
                marked.push(layout.cell(cell));
            }
        }

        let mut parts = Vec::new();
        if !clues.is_empty() {
            let noun = if clues.len() == 1 { "clue" } else { "clues" };
            parts.push(format!("{noun} {}", list(&clues, "and")));
        }
        if !marked.is_empty() {
            parts.push(format!("the marks of {}", list(&marked, "and")));
        }
        if !off_grid.is_empty() {
            parts.push(format!(
                "what is given of {}",
                layout.candidates(&off_grid, "and")
            ));
        }
        if !self.grounds.steps.is_empty() {
            parts.push(step_numbers(&self.grounds.steps));
        }
        if !parts.is_empty() {
            self.say(format!("Uses {}.", parts.join("; ")));
        }
    }

    /// Whether what is given of a cell is a digit, and not pencil marks. If the header lists no
    /// seeds at all, it is taken for a digit.
    fn has_clue(&self, cell: usize) -> bool {
        let seeds = self.replay.problem.seeds();
        let has_digit = |shape: Shape| {
            let mut candidates = shape.digits().map(|digit| shape.candidate(cell, digit));
            candidates.any(|candidate| seeds.belief(candidate) == Some(true))
        };
        self.layout.shape().is_some_and(has_digit) || seeds.decided().next().is_none()
    }
}

/// A group's live candidates. Those of a cell go by their digits, as in `1, 4 or 7`.
fn choices(group: GroupId, live: &[CandidateId], layout: &Layout) -> String {
    if !matches!(layout.meaning(group), Meaning::Cell(_)) {
        return layout.candidates(live, "or");
    }
    let places = live.iter().filter_map(|&member| layout.locate(member));
    let digits: Vec<char> = places.map(|(_, digit)| Shape::symbol(digit)).collect();
    list(&digits, "or")
}
