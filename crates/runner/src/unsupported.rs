//! The ways in which options can ask for more than their engine has.

use sudonet_grid::{Rule, Shape};

use crate::Engine;

/// The memory that one wave of chains or nets may take.
pub(crate) const MOST_WAVE_BYTES: u64 = 2_000_000_000;
/// The memory that a network's tasks and their messages may take.
pub(crate) const MOST_NETWORK_BYTES: u64 = 1_000_000_000;

/// Options that ask an engine for something that it lacks. Each message says what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// The engine solves only 9×9 sudoku with 3×3 boxes, and was given this shape.
    #[error(
        "the {0} engine solves size 9 only, with 3×3 boxes, but this is size {side} with \
         {height}×{width} boxes; network, direct and worlds solve every size",
        side = .1.side(),
        height = .1.box_height(),
        width = .1.box_width()
    )]
    Size(Engine, Shape),
    /// The engine solves only plain sudoku, and was given a variant.
    #[error(
        "the {0} engine has no variants, and solves only plain 9×9 sudoku; network, direct and \
         worlds solve variants"
    )]
    Variant(Engine),
    /// The engine solves only plain sudoku, and was given some other problem.
    #[error(
        "the {0} engine solves only plain 9×9 sudoku; network, direct and worlds solve any \
         problem"
    )]
    Problem(Engine),
    /// `lanes` is only to be had through a [`Solver`](crate::Solver), which cannot list.
    #[error(
        "the lanes engine can only solve or count plain sudoku; network and direct can also list \
         solutions, and solve any problem"
    )]
    ProblemSolverOnLanes,
    /// The engine lacks this rule.
    #[error("the {0} engine has no rule {1}; it has {rules}", rules = .0.rules())]
    Rule(Engine, Rule),
    /// A search or a branch was chosen for `lanes`.
    #[error(
        "the lanes engine runs its own search, so you cannot choose the search or the branch; \
         the search `none` turns it off"
    )]
    SearchOnLanes,
    /// `backtrack` was chosen for the `worlds` engine.
    #[error(
        "the worlds engine runs its own search, and cannot backtrack; the search `none` turns it \
         off"
    )]
    BacktrackOnWorlds,
    /// Search on worlds was chosen for an engine that can only fork and backtrack.
    #[error("the {0} engine cannot search on worlds; use the network engine, or fork or backtrack")]
    SearchOnWorlds(Engine),
    /// A seed was given for an engine that has no simulator.
    #[error("the {0} engine has no simulator, so it takes no seed; network and worlds have one")]
    Simulator(Engine),
    /// Faults were planned for an engine other than `network`.
    #[error("faults need the network engine, not {0}")]
    Faults(Engine),
    /// The shares of a plan of faults make no sense.
    #[error("each share of faults must be from 0 to 1, and they must add up to at most 1")]
    FaultShares,
    /// Groups of the embedder's own were given to an engine other than `network`.
    #[error("groups of your own need the network engine, not {0}")]
    OwnGroups(Engine),
    /// Groups of the embedder's own were combined with search on worlds.
    #[error("search on worlds cannot run groups of your own; use fork or backtrack")]
    OwnGroupsOnWorlds,
    /// The engine would take about this many bytes, which is too many.
    #[error(
        "the {0} engine has no room for this problem, which would take {needed:.1} GB; the limit \
         is {limit} GB, so solve it on the direct engine",
        // Round up, so that the figure is visibly over the limit.
        needed = (gigabytes(*.1) * 10.0).ceil() / 10.0,
        limit = gigabytes(MOST_NETWORK_BYTES)
    )]
    NoRoom(Engine, u64),
    /// Chains or nets on the network would take about this many bytes, which is too many.
    #[error(
        "the network engine has no room for chains or nets here, which would take {needed:.1} GB; \
         the limit is {limit} GB",
        needed = gigabytes(*.0),
        limit = gigabytes(MOST_WAVE_BYTES)
    )]
    NoRoomForWaves(u64),
    /// Nested nets on the network would take about this many bytes, which is too many.
    #[error(
        "the network engine has no room for nested nets here, which would take {needed:.1} GB; \
         the limit is {limit} GB, so use the direct engine",
        needed = gigabytes(*.0),
        limit = gigabytes(MOST_WAVE_BYTES)
    )]
    NoRoomForNestedNets(u64),
}

fn gigabytes(bytes: u64) -> f64 {
    bytes as f64 / 1e9
}
