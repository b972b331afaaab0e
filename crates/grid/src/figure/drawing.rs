//! The shapes that a constraint is drawn with.

use super::colour::Colour;
use super::notes::Words;

/// The side of a cell, in a picture's units. The grid's top left corner is the origin.
pub const CELL: f32 = 100.0;

/// One constraint, as a figure takes it.
pub(crate) struct Clue {
    pub(crate) words: Words,
    pub(crate) drawing: Drawing,
    /// Whether a player needs the words even beside the drawing.
    pub(crate) needs_words: bool,
}

/// How one constraint is drawn. The figure keeps cages, patches and signs clear of each other.
pub(crate) enum Drawing {
    /// Only words can tell it.
    Nothing,
    /// The walls between the regions show it.
    Walls,
    /// A dashed outline, with a label in the corner of its first cell unless that is empty.
    Cage { cells: Vec<usize>, label: String },
    /// Shaded cells. Patches may touch or be scattered, so each gets a hue of its own.
    Patch(Vec<usize>),
    /// A dot or a letter on the edge between two cells.
    Sign(Sign),
    /// Any shapes, drawn in this order beneath the grid's lines and digits.
    Elements(Vec<Element>),
}

/// A small disc with text on it, on the edge between two cells.
pub(crate) struct Sign {
    pub(crate) cells: [usize; 2],
    pub(crate) fill: Colour,
    pub(crate) rim: Option<Colour>,
    pub(crate) text: String,
    pub(crate) text_colour: Colour,
    pub(crate) text_size: f32,
}

/// One shape. Its lengths are in the units of [`CELL`].
#[derive(Clone, Debug)]
pub(crate) enum Element {
    /// Cells that are filled, except for a margin of `inset` around them.
    Shading {
        cells: Vec<usize>,
        inset: f32,
        colour: Colour,
    },
    /// A dashed line around cells, `inset` inside their edge.
    Outline {
        cells: Vec<usize>,
        inset: f32,
        colour: Colour,
    },
    /// A line with round ends and corners.
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    Dot {
        centre: Point,
        radius: f32,
        fill: Colour,
        rim: Option<Colour>,
    },
    Label {
        at: Point,
        text: String,
        size: f32,
        colour: Colour,
        placing: Placing,
    },
}

impl Element {
    /// A line through the centres of some cells, on a grid with this side.
    pub(crate) fn line_through(side: usize, cells: &[usize], width: f32, colour: Colour) -> Self {
        let points = cells.iter().map(|&cell| Point::centre(side, cell));
        Self::Line {
            points: points.collect(),
            width,
            colour,
        }
    }

    /// How much it hides of what lies under it.
    pub(super) fn breadth(&self) -> f32 {
        match self {
            Self::Shading { inset, .. } => CELL - 2.0 * inset,
            Self::Dot { radius, .. } => 2.0 * radius,
            Self::Line { width, .. } => *width,
            Self::Outline { .. } | Self::Label { .. } => 0.0,
        }
    }
}

/// How a label sits at its point.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placing {
    Centred,
    /// It starts at the point, and hides the lines that pass behind it.
    InCorner,
}

/// A place in a picture. `x` runs to the right and `y` down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Point {
    /// The top left corner of the cell at a row and column, which count from 0.
    pub(crate) fn corner(row: usize, column: usize) -> Self {
        Self {
            x: column as f32 * CELL,
            y: row as f32 * CELL,
        }
    }

    /// The centre of a cell, on a grid with this side.
    pub(crate) fn centre(side: usize, cell: usize) -> Self {
        Self::corner(cell / side, cell % side).moved(CELL / 2.0, CELL / 2.0)
    }

    pub(crate) fn moved(self, right: f32, down: f32) -> Self {
        Self {
            x: self.x + right,
            y: self.y + down,
        }
    }
}

/// How far a figure reaches into its cells, and so how much room it leaves for pencil marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "kebab-case")
)]
pub enum Crowding {
    /// Pencil marks may fill a cell.
    #[default]
    Clear,
    /// Signs sit on the edges of cells.
    Edges,
    /// Outlines run inside the edges, and labels sit in the corners.
    Corners,
}
