//! The shapes that a constraint is drawn with.

use super::colour::Colour;
use super::instruction::Instruction;
use super::notes::Words;

/// The side of a cell, in a picture's units. The grid's top left corner is the origin.
pub const CELL: f32 = 100.0;
/// How far back from its tip an arrowhead reaches.
const BARB: f32 = 12.0;
const PILL_WIDTH: f32 = 84.0;

/// One constraint, as a figure takes it.
pub(crate) struct Clue {
    pub(crate) words: Words,
    pub(crate) instruction: Instruction,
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
    /// A clue in the margin. Rows and columns count from 0, so one of them is -1 or the side.
    ///
    /// The figure marks the clues of each heading in a way of their own, and its notes say which
    /// is which.
    Outside {
        row: isize,
        column: isize,
        text: String,
        /// The diagonal that its arrow points along, as `[down, right]`, if it has one.
        towards: Option<[isize; 2]>,
    },
    /// A circle on the corner where four cells meet. Its text is up to four digits, with spaces
    /// between them.
    Corner { cells: Vec<usize>, text: String },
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
    Polygon {
        points: Vec<Point>,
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

    /// The two barbs at `to` of an arrow that comes from `from`. Alone, they are a chevron.
    pub(crate) fn arrowhead(from: Point, to: Point, width: f32, colour: Colour) -> Self {
        let base = to.towards(from, BARB);
        let right = to.y - base.y;
        let down = base.x - to.x;
        Self::Line {
            points: vec![base.moved(right, down), to, base.moved(-right, -down)],
            width,
            colour,
        }
    }

    /// A hollow circle around one cell, or a pill around several. It hides what is drawn before.
    pub(crate) fn pill(side: usize, cells: &[usize], width: f32, colour: Colour) -> [Self; 2] {
        [
            Self::line_through(side, cells, PILL_WIDTH, colour),
            Self::line_through(side, cells, PILL_WIDTH - 2.0 * width, Colour::PAPER),
        ]
    }

    /// A square that stands on one corner. `radius` is from its centre to a corner.
    pub(crate) fn diamond(centre: Point, radius: f32, fill: Colour, rim: Option<Colour>) -> Self {
        let points = vec![
            centre.moved(0.0, -radius),
            centre.moved(radius, 0.0),
            centre.moved(0.0, radius),
            centre.moved(-radius, 0.0),
        ];
        Self::Polygon { points, fill, rim }
    }

    /// Text that is centred on a point.
    pub(crate) fn label(at: Point, text: &str, size: f32, colour: Colour) -> Self {
        Self::Label {
            at,
            text: text.to_owned(),
            size,
            colour,
            placing: Placing::Centred,
        }
    }

    /// How much it hides of what lies under it.
    fn breadth(&self) -> f32 {
        match self {
            Self::Shading { inset, .. } => CELL - 2.0 * inset,
            Self::Dot { radius, .. } => 2.0 * radius,
            Self::Line { width, .. } => *width,
            Self::Polygon { points, .. } => {
                let distances = points.iter().map(|point| point.distance(points[0]));
                distances.fold(0.0, f32::max)
            }
            Self::Outline { .. } | Self::Label { .. } => 0.0,
        }
    }
}

/// The constraint that a shape belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    pub(super) kind: &'static str,
    /// Its position among the puzzle's constraints.
    pub(super) position: usize,
}

/// The elements of one constraint that go in one layer.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) owner: Owner,
    pub(super) elements: Vec<Element>,
}

impl Piece {
    pub(super) fn new(owner: Owner, elements: Vec<Element>) -> Self {
        Self { owner, elements }
    }

    pub(super) fn breadth(&self) -> f32 {
        let breadths = self.elements.iter().map(Element::breadth);
        breadths.fold(0.0, f32::max)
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

    /// The point that lies this far along the way to another.
    pub(crate) fn towards(self, other: Self, distance: f32) -> Self {
        if self == other {
            return self;
        }
        let share = distance / self.distance(other);
        self.moved((other.x - self.x) * share, (other.y - self.y) * share)
    }

    pub(super) fn distance(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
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
