//! The answers to a setter's questions. `sudonet-lab` finds them, and this crate writes them.

use sudonet_grid::{Answer, CandidateId, Limit, Marks, Puzzle};

/// What was found out about one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Its verdict, and the work that the verdict alone took.
    pub answer: Answer,
    /// The answers that go with that verdict.
    pub findings: Findings,
    /// The budget that ran out, if some answer is still unknown.
    pub limit: Option<Limit>,
}

/// The answers, which depend on how many solutions there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Findings {
    /// A budget ran out before the verdict.
    Unknown,
    /// There are several solutions.
    Ambiguous(Candidates),
    /// There is just one solution.
    Unique(Redundancy),
    /// There is no solution.
    Unsolvable(Clash),
}

/// The candidates that are true in some solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    /// Each live candidate is in a checked solution.
    pub proved: Marks,
    /// Those that may be in one too. All the others are in none.
    pub unknown: Vec<CandidateId>,
}

/// The clues without any one of which there is still just one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Redundancy {
    /// Those that are proved redundant.
    pub proved: Vec<NamedClue>,
    /// Those of `proved` without which the one solution is another grid. A dot under a negative
    /// constraint can do that.
    pub changing: Vec<NamedClue>,
    /// Those that may be redundant too. All the others are needed.
    pub unknown: Vec<NamedClue>,
}

/// Clues that have no solution together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The clues. There are none if no grid fits the puzzle's regions.
    pub clues: Vec<NamedClue>,
    /// Those of them that perhaps could go. Without any other one, there is a solution.
    pub unknown: Vec<NamedClue>,
    /// The clues left out that make exceptions to these, as a dot does to a negative constraint. If
    /// there are any, their absence may be a part of the clash.
    pub exceptions: Vec<NamedClue>,
    /// A clash that the puzzle really has, to show to a setter. It is `clues` unless they leave out
    /// exceptions. Then it is a larger set that leaves out none, and may not need all its clues.
    pub shown: Vec<NamedClue>,
    /// The puzzle with just the clues of `shown`.
    pub puzzle: Puzzle,
}

/// A given, a cell's pencil marks or a constraint, as it is named in results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedClue {
    /// For a program: `r3c5`, `killercage[3]` or `antiknight`.
    pub name: String,
    /// For a setter: `the 10 cage in r4c1`.
    pub words: String,
    /// The cells that it lies on or looks along. A rule on the whole grid has none.
    pub cells: Vec<usize>,
}
