//! Parts of drawings that several kinds share.

use crate::Shape;
use crate::figure::{Colour, Drawing, Element};

/// The grey of arrows, and of the line between two circles.
pub(super) const PENCIL: Colour = Colour::new(0x9aa0ab, 0x7d8899);
pub(super) const THIN: f32 = 4.0;

/// A plain line, whose colour tells its kind.
pub(super) fn coloured_line(shape: Shape, line: &[usize], width: f32, colour: Colour) -> Drawing {
    let line = Element::line_through(shape.side(), line, width, colour);
    Drawing::Elements(vec![line])
}

/// A thin line that joins a circle in its first cell to one in its last.
pub(super) fn between_circles(shape: Shape, line: &[usize], colour: Colour) -> Drawing {
    let [first, .., last] = *line else {
        return Drawing::Nothing;
    };
    let mut elements = vec![Element::line_through(shape.side(), line, THIN, colour)];
    for cell in [first, last] {
        elements.extend(Element::pill(shape.side(), &[cell], THIN, colour));
    }
    Drawing::Elements(elements)
}
