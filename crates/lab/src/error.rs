//! What can go wrong in the lab.

use sudonet_grid::{Grid, GridError, VariantError, Verdict};
use sudonet_runner::Engine;

/// Why work on puzzles could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options ask an engine for something that it lacks.
    #[error(transparent)]
    Unsupported(#[from] sudonet_runner::Unsupported),
    /// A solver failed.
    #[error(transparent)]
    Solver(#[from] sudonet_runner::Error),
    /// The coach failed.
    #[error(transparent)]
    Coach(#[from] sudonet_coach::Error),
    /// A trace could not be recorded.
    #[error(transparent)]
    Trace(#[from] sudonet_trace::Error),
    /// A trace was asked of the `worlds` engine, or of its search.
    #[error(
        "tracing needs `--engine network` and `--search fork`: with worlds, each message carries \
         thousands of runs, so a single run cannot be replayed"
    )]
    WorldsUntraceable,
    /// A trace was asked of an engine that has no actors.
    #[error(
        "the {0} engine sends no messages to trace; use `--engine network` or `--engine rounds`"
    )]
    NoMessages(Engine),
    /// A game's record could not be read.
    #[error(transparent)]
    Invalid(#[from] sudonet_formats::Invalid),
    /// A generated puzzle has a rule that cannot be written out.
    #[error(transparent)]
    Unwritable(#[from] sudonet_formats::Unwritable),
    /// A player's digits do not fit the puzzle's grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// Rules do not fit a grid, such as that of a saved game's givens.
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// A player's grid is not the size of the puzzle.
    #[error("the puzzle is {puzzle}×{puzzle}, but your grid is {grid}×{grid}")]
    SizesDiffer {
        /// The puzzle's side.
        puzzle: usize,
        /// The side of the player's grid.
        grid: usize,
    },
    /// The system refused a thread or a runtime.
    #[error("cannot start a worker")]
    Start(#[source] std::io::Error),
    /// One of a batch's threads panicked.
    #[error("a thread of the batch panicked")]
    Panicked,
    /// This many attempts gave no puzzle of the kind asked for.
    #[error("no such puzzle turned up in {0} attempts")]
    NotFound(u32),
    /// No puzzle of this size can meet the request, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// A booklet could not be filled: after this many puzzles, only repeats turned up.
    #[error("only {0} different puzzles of this kind turned up")]
    TooFewDiffer(usize),
    /// No full grid meets the variant's rules.
    #[error("no full grid of this size meets these rules")]
    NoGrid,
    /// Search gave up on finding a full grid that meets the variant's rules.
    #[error("search gave up before it found a full grid that meets these rules")]
    NoGridFound,
    /// Puzzles that need search were asked for in a variant or above 9×9, where it is too slow.
    #[error("puzzles that need search are made for plain sudoku up to 9×9 only")]
    TooLargeForSearch,
    /// The list of needed rules was empty. Every puzzle with an open cell needs some rule.
    #[error("name a rule or a rung that the puzzles are to need")]
    NothingNeeded,
    /// Two configurations gave verdicts that cannot both be right.
    #[error(
        "{} and {} disagree on {puzzle}: {} against {}",
        .configurations[0],
        .configurations[1],
        .verdicts[0].status(),
        .verdicts[1].status()
    )]
    #[non_exhaustive]
    Disagreement {
        /// The puzzle's clues.
        puzzle: Grid,
        /// The two configurations, in words.
        configurations: [String; 2],
        /// What each of them found.
        verdicts: Box<[Verdict; 2]>,
    },
}
