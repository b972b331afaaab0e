//! The outline of any set of cells.

use std::collections::HashSet;

use super::drawing::{CELL, Point};

/// A place on the grid or around it, or a move from one place to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Offset {
    across: i32,
    down: i32,
}

impl Offset {
    const fn new(across: i32, down: i32) -> Self {
        Self { across, down }
    }

    fn plus(self, other: Self) -> Self {
        Self::new(self.across + other.across, self.down + other.down)
    }

    fn turned_right(self) -> Self {
        Self::new(-self.down, self.across)
    }

    fn turned_left(self) -> Self {
        Self::new(self.down, -self.across)
    }
}

const HEADINGS: [Offset; 4] = [
    Offset::new(1, 0),
    Offset::new(0, 1),
    Offset::new(-1, 0),
    Offset::new(0, -1),
];

/// One side of a cell, walked with the cell on the right.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    cell: Offset,
    heading: Offset,
}

impl Edge {
    fn is_on_outline(self, inside: &HashSet<Offset>) -> bool {
        !inside.contains(&self.cell.plus(self.heading.turned_left()))
    }

    /// The edge that the outline follows after this one.
    fn next(self, inside: &HashSet<Offset>) -> Self {
        let ahead = self.cell.plus(self.heading);
        let ahead_left = ahead.plus(self.heading.turned_left());
        if !inside.contains(&ahead) {
            Self {
                cell: self.cell,
                heading: self.heading.turned_right(),
            }
        } else if inside.contains(&ahead_left) {
            Self {
                cell: ahead_left,
                heading: self.heading.turned_left(),
            }
        } else {
            Self {
                cell: ahead,
                heading: self.heading,
            }
        }
    }

    /// Where this edge turns into the next, moved inwards from both.
    fn corner(self, next: Self, inset: f32) -> Point {
        let to_corner = self.heading.plus(self.heading.turned_left());
        let inwards = self.heading.plus(next.heading).turned_right();
        let along = |cell: i32, to_corner: i32, inwards: i32| {
            let centre = (cell as f32 + 0.5) * CELL;
            centre + to_corner as f32 * CELL / 2.0 + inwards as f32 * inset
        };
        Point {
            x: along(self.cell.across, to_corner.across, inwards.across),
            y: along(self.cell.down, to_corner.down, inwards.down),
        }
    }
}

/// The corners of a loop around each part of the cells, and around each hole in them.
pub(super) fn loops(side: usize, cells: &[usize], inset: f32) -> Vec<Vec<Point>> {
    let place = |&cell: &usize| Offset::new((cell % side) as i32, (cell / side) as i32);
    let inside: HashSet<Offset> = cells.iter().map(place).collect();
    let mut walked = HashSet::new();
    let mut loops = Vec::new();
    for cell in cells.iter().map(place) {
        for heading in HEADINGS {
            let mut edge = Edge { cell, heading };
            let mut corners = Vec::new();
            while edge.is_on_outline(&inside) && walked.insert(edge) {
                let next = edge.next(&inside);
                if next.heading != edge.heading {
                    corners.push(edge.corner(next, inset));
                }
                edge = next;
            }
            if !corners.is_empty() {
                loops.push(corners);
            }
        }
    }
    loops
}

/// Whether one line goes round all of some cells.
pub(crate) fn is_one_piece(side: usize, cells: &[usize]) -> bool {
    loops(side, cells, 0.0).len() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_keeps_its_distance_at_inner_and_outer_corners() {
        let [corners] = &loops(4, &[0, 1, 4], 10.0)[..] else {
            panic!("joined cells have one outline");
        };
        let corners: Vec<_> = corners.iter().map(|at| [at.x, at.y]).collect();
        let expected = [
            [190.0, 10.0],
            [190.0, 90.0],
            [90.0, 90.0],
            [90.0, 190.0],
            [10.0, 190.0],
            [10.0, 10.0],
        ];
        assert_eq!(corners, expected);
    }

    #[test]
    fn each_part_and_each_hole_has_a_loop() {
        // The end of one row does not touch the start of the next.
        assert_eq!(loops(4, &[3, 4], 0.0).len(), 2);
        assert_eq!(loops(4, &[0, 5], 0.0).len(), 2);
        assert_eq!(loops(4, &[0, 1, 2, 4, 6, 8, 9, 10], 0.0).len(), 2);
    }
}
