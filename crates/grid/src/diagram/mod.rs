//! A constraint as a layered graph, which is what its actor holds.
//!
//! Take two cells that add up to 4, with the digits 1 to 3. Each cell is a layer, and each edge is
//! one of its candidates:
//!
//! ```text
//!         ┌─1─► ● ─3─┐
//!   start ┼─2─► ● ─2─┼─► end
//!         └─3─► ● ─1─┘
//! ```
//!
//! The constraint holds if the true candidates spell a path from the start to the end. So a
//! candidate that is on no path of live edges is false.
//!
//! | File | Job |
//! |---|---|
//! | `graph.rs` | the [`Diagram`] itself |
//! | `sweep.rs` | finds the candidates that are on a path: the one deduction of a constraint |
//! | `bits.rs` | the sets that a sweep works on, from one bit to 256 |
//! | `automaton.rs` | how a rule is given: a start, a step and a test |
//! | `unroll.rs` | the one builder, from an automaton to its smallest diagram |
//! | `fold.rs` | adds to a diagram that cells which see each other differ |
//! | `statement.rs` | a constraint's words |

mod automaton;
mod bits;
mod fold;
mod graph;
mod statement;
mod sweep;
#[cfg(test)]
mod tests;
mod unroll;

pub use self::automaton::{Automaton, MOST_EDGES};
pub use self::bits::Bits;
pub use self::graph::{Diagram, Edge};
pub use self::statement::Statement;
pub use self::sweep::Sweep;
