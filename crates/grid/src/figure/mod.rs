//! A puzzle's picture without its digits: cells, walls, shading, lines, dots and labels, and its
//! rules in words.
//!
//! Each constraint says how it is drawn, and a [`Figure`] gathers what they say. Whatever shows a
//! grid draws the figure, and so knows no constraint.
//!
//! | To draw | Use |
//! |---|---|
//! | in a terminal | [`Figure::wall`], [`Figure::cage_label`] and [`Figure::outside`] |
//! | in a browser, or on paper | [`Figure::picture`] |
//! | whatever those leave out | [`Figure::notes`] |
//! | the rules for a player who has never met them | [`Figure::legend`] |
//!
//! ```
//! use sudonet_grid::figure::{Shown, Wall};
//! use sudonet_grid::{Constraint, Shape, Variant};
//!
//! let rules = [Constraint::Cage(vec![0, 1], Some(4)), Constraint::Even(2)];
//! let figure = Variant::new(Shape::CLASSIC, rules)?.figure();
//! assert_eq!(figure.cage_label(0), Some("4"));
//! assert_eq!(figure.wall(Some(1), Some(2)), Wall::Cage);
//! assert_eq!(figure.notes(Shown::Cages)[0].text, "Even: r1c3");
//! # Ok::<(), sudonet_grid::VariantError>(())
//! ```

mod arrange;
mod colour;
mod drawing;
mod instruction;
mod legend;
mod margin;
mod notes;
mod outline;
mod svg;
mod whole;

pub(crate) use self::colour::Colour;
pub use self::colour::Palette;
pub use self::drawing::{CELL, Crowding};
pub(crate) use self::drawing::{Clue, Drawing, Element, Point, Sign};
pub(crate) use self::instruction::Instruction;
pub use self::legend::{Explanation, Legend};
pub use self::margin::Margin;
pub(crate) use self::notes::Words;
pub use self::notes::{Note, Shown};
pub(crate) use self::outline::is_one_piece;
pub use self::svg::{Caption, Node, Picture};
pub use self::whole::{Figure, Wall};

#[cfg(test)]
mod tests;
