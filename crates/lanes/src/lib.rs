//! The send-once network compiled to vector instructions, for many 9×9 puzzles at once.
//!
//! Every message of that network is one boolean, so a 256-bit word can carry the same message for
//! 256 puzzles. Each candidate becomes a word, each puzzle a **lane** (one bit of every word), and
//! each group a few bitwise operations. A **sweep** runs the groups once, in every lane.
//!
//! | Module | Job |
//! |---|---|
//! | `sweep` | the rules, in 256 lanes at once: start here |
//! | `words` | the word of each candidate, and how marks get into and out of a lane |
//! | `batch` | sweeps, and refills the lanes that have gone quiet |
//! | `board` | the marks of one puzzle, as bits |
//! | `settle` | the same rules on one board, for when most lanes would be empty |
//! | `search`, `branch` | which board a puzzle tries next |
//! | `plan` | what is asked of each puzzle, and what comes back |
//! | `tally` | counts "none, one or many" in every bit at once |
//!
//! The rules only ever remove candidates, so the order in which they run does not matter: a lane
//! and a lone board go quiet at the same marks. Search sees only those marks. That is why a
//! [`Finding`] depends on neither the batch nor the instruction set.
//!
//! ```
//! use sudonet_grid::Puzzle;
//! use sudonet_grid::search::End;
//! use sudonet_lanes::{Lanes, Plan};
//!
//! let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let puzzle: Puzzle = text.parse()?;
//! let finding = Lanes::new().run(&[&puzzle], &Plan::default()).remove(0);
//! assert_eq!(finding.end, End::Exhausted(None));
//! assert_eq!(finding.solutions, 1);
//! assert_eq!(finding.guesses, 0);
//! let [first, _second] = finding.first_two;
//! assert!(first.is_some_and(|grid| puzzle.is_solved_by(&grid)));
//! # Ok::<(), sudonet_grid::GridError>(())
//! ```

// A function gets the chosen instruction set only by being inlined into `Simd::vectorize`. Hence
// `#[inline(always)]` on all that touches a vector, and plain loops in place of closures.

mod batch;
mod board;
mod branch;
mod plan;
mod search;
mod settle;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;

use fearless_simd::{Level, dispatch};
use sudonet_grid::{Puzzle, Shape};

use crate::batch::Scratch;
pub use crate::plan::{Finding, Plan};

/// The engine, with the memory that it reuses from batch to batch. Keep one per thread.
pub struct Lanes {
    level: Level,
    scratch: Scratch,
}

impl Lanes {
    /// An engine on the best instruction set that this processor has.
    pub fn new() -> Self {
        Self::at(Level::new())
    }

    /// An engine on code that every processor runs. It finds the same, more slowly.
    ///
    /// ```
    /// assert_eq!(sudonet_lanes::Lanes::portable().instruction_set(), "portable");
    /// ```
    pub fn portable() -> Self {
        Self::at(Level::fallback())
    }

    fn at(level: Level) -> Self {
        Self {
            level,
            scratch: Scratch::default(),
        }
    }

    /// What it runs on: `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128` or `portable`.
    pub fn instruction_set(&self) -> &'static str {
        match self.level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "portable",
        }
    }

    /// One finding per puzzle, in order.
    ///
    /// A small batch is solved one board at a time. A few thousand puzzles keep the lanes full,
    /// which is fastest.
    ///
    /// ```
    /// use sudonet_grid::Puzzle;
    /// use sudonet_grid::search::End;
    /// use sudonet_lanes::{Lanes, Plan};
    ///
    /// let empty: Puzzle = ".".repeat(81).parse()?;
    /// let clashing: Puzzle = format!("{:.<81}", "77").parse()?;
    /// let mut plan = Plan::default();
    /// plan.budget.solutions = 100;
    /// let findings = Lanes::new().run(&[&empty, &clashing], &plan);
    /// assert_eq!(findings[0].end, End::Enough);
    /// assert_eq!(findings[0].solutions, 100);
    /// assert_eq!(findings[1].end, End::Exhausted(None));
    /// assert_eq!(findings[1].solutions, 0);
    /// # Ok::<(), sudonet_grid::GridError>(())
    /// ```
    ///
    /// # Panics
    /// If a puzzle is not 9×9.
    pub fn run(&mut self, puzzles: &[&Puzzle], plan: &Plan) -> Vec<Finding> {
        assert!(
            puzzles
                .iter()
                .all(|puzzle| puzzle.shape() == Shape::CLASSIC),
            "lanes takes only 9×9 puzzles"
        );
        dispatch!(self.level, simd => batch::run(simd, &mut self.scratch, puzzles, plan))
    }
}

impl Default for Lanes {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lanes")
            .field("instruction_set", &self.instruction_set())
            .finish_non_exhaustive()
    }
}
