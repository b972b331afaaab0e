//! Checks solutions, with no logic that an engine has.
//!
//! A sudoku is checked by its rows, columns and boxes, and never by its cover, so that a fault in
//! the engines' tables cannot hide here too. Any other problem is checked by its groups as declared.

use crate::{Contradiction, Flaw, Grid, GroupKind, Marks, Problem, Puzzle, Shape, Variant};

impl Problem {
    /// Whether marks decide every candidate, keep the seeds, and make exactly one candidate of each
    /// group true, or at most one of an optional group.
    pub fn is_solved_by(&self, solution: &Marks) -> bool {
        let declared = self.cover().declarations();
        let holds = |(members, kind): (&Vec<_>, &GroupKind)| {
            let trues = members
                .iter()
                .filter(|&&member| solution.belief(member) == Some(true))
                .count();
            *kind == GroupKind::Own || trues == 1 || (*kind == GroupKind::Optional && trues == 0)
        };
        solution.beliefs().len() == self.seeds().beliefs().len()
            && solution.is_complete()
            && self
                .seeds()
                .decided()
                .all(|(seed, given)| solution.belief(seed) == Some(given))
            && declared.members.iter().zip(&declared.kinds).all(holds)
            && declared.variant.iter().all(|variant| {
                variant.is_met_by(&Grid::from_first_marks(variant.shape(), solution))
            })
    }
}

impl Puzzle {
    /// Whether a grid is full, keeps the clues and pencil marks, repeats no digit in any row,
    /// column or box, and meets the constraints of its variant.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let shape = self.shape();
        let keeps_clues = || {
            let pairs = self.clues().cells().iter().zip(grid.cells());
            pairs.fold(true, |kept, (&clue, &digit)| {
                kept & ((clue == 0) | (clue == digit))
            })
        };
        let keeps_marks = |marks: &Marks| {
            grid.filled()
                .all(|(cell, digit)| marks.is_live(shape.candidate(cell, digit)))
        };
        let is_valid = || {
            self.variant().map_or_else(
                || is_full_and_valid(grid),
                |variant: &Variant| variant.is_met_by(grid),
            )
        };
        grid.shape() == shape
            && is_valid()
            && keeps_clues()
            && self.pencil_marks().is_none_or(keeps_marks)
    }

    /// The first two clues that put one digit twice in a row, column or box. In a variant, the first
    /// group that the clues alone break.
    pub fn clash(&self) -> Option<Flaw> {
        if self.variant().is_some() {
            let problem = Problem::from(self);
            let (cover, marks) = (problem.cover(), problem.marks_after_clues());
            let broken = cover
                .groups()
                .filter_map(|group| Contradiction::in_group(cover, group, &marks));
            // Two clues that clash say more than a group that they leave empty, and a constraint more than a cell.
            let vagueness = |found: &Contradiction| match *found {
                Contradiction::AllFalse(group) => 1 + u8::from(cover.is_cell(group)),
                _ => 0,
            };
            return broken.min_by_key(vagueness).map(Flaw::Contradiction);
        }
        let shape = self.shape();
        let clues: Vec<(usize, u8)> = self.clues().filled().collect();
        let see_each_other = |a: usize, b: usize| {
            shape
                .houses_of(a)
                .iter()
                .zip(shape.houses_of(b))
                .any(|(&a, b)| a == b)
        };
        clues
            .iter()
            .enumerate()
            .find_map(|(position, &(cell, digit))| {
                let &(earlier, _) = clues[..position]
                    .iter()
                    .find(|&&(other, same)| same == digit && see_each_other(other, cell))?;
                Some(Flaw::Clash(
                    [earlier, cell].map(|cell| shape.candidate(cell, digit)),
                ))
            })
    }
}

fn is_full_and_valid(grid: &Grid) -> bool {
    match grid.shape() {
        // Constant sizes let the loops unroll, which big files notice.
        Shape::CLASSIC => every_house_has_every_digit(grid.cells(), 3, 3),
        shape => every_house_has_every_digit(grid.cells(), shape.box_height(), shape.box_width()),
    }
}

#[inline(always)]
fn every_house_has_every_digit(cells: &[u8], box_height: usize, box_width: usize) -> bool {
    let side = box_height * box_width;
    let every_digit = (1u32 << (side + 1)) - 2;
    let mut columns = [0u32; 25];
    let mut valid = true;
    for band in cells[..side * side].chunks_exact(box_height * side) {
        let mut band_columns = [0u32; 25];
        for row in band.chunks_exact(side) {
            let mut seen = 0;
            for (column, &digit) in band_columns.iter_mut().zip(row) {
                seen |= 1 << digit;
                *column |= 1 << digit;
            }
            valid &= seen == every_digit;
        }
        for box_columns in band_columns[..side].chunks_exact(box_width) {
            valid &= box_columns.iter().fold(0, |seen, column| seen | column) == every_digit;
        }
        columns[..side]
            .iter_mut()
            .zip(band_columns)
            .for_each(|(column, in_band)| *column |= in_band);
    }
    valid && columns[..side].iter().all(|&column| column == every_digit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cover;

    fn patterned(shape: Shape, shift: impl Fn(usize) -> usize) -> Grid {
        let side = shape.side();
        let cells: Vec<u8> = (0..shape.cells())
            .map(|cell| ((shift(cell / side) + cell % side) % side + 1) as u8)
            .collect();
        Grid::new(shape, cells).unwrap()
    }

    #[test]
    fn each_kind_of_house_is_checked_at_every_size() {
        for &shape in Shape::ALL {
            let empty = Puzzle::from(Grid::new(shape, vec![0; shape.cells()]).unwrap());
            let (height, width) = (shape.box_height(), shape.box_width());
            let valid = patterned(shape, |row| row % height * width + row / height);
            assert!(empty.is_solved_by(&valid));
            assert!(
                !empty.is_solved_by(&patterned(shape, |row| row)),
                "only boxes repeat"
            );
            assert!(
                !empty.is_solved_by(&patterned(shape, |row| row % height * width)),
                "only columns repeat"
            );
            let mut swapped = valid.cells().to_vec();
            swapped.swap(0, shape.side());
            assert!(
                !empty.is_solved_by(&Grid::new(shape, swapped).unwrap()),
                "only rows repeat"
            );
            assert!(!empty.is_solved_by(empty.clues()));
        }
    }

    #[test]
    fn a_solution_keeps_clues_and_pencil_marks() {
        let grid: Grid = "1234341221434321".parse().unwrap();
        assert!(
            !"2..............."
                .parse::<Puzzle>()
                .unwrap()
                .is_solved_by(&grid)
        );
        let mut marks = Marks::open(grid.shape().cover());
        marks.set(grid.shape().candidate(0, 2), false);
        assert!(
            Puzzle::from_marks(grid.shape(), &marks)
                .unwrap()
                .is_solved_by(&grid)
        );
        marks.set(grid.shape().candidate(0, 1), false);
        assert!(
            !Puzzle::from_marks(grid.shape(), &marks)
                .unwrap()
                .is_solved_by(&grid)
        );
    }

    #[test]
    fn a_problem_is_checked_by_its_groups_and_seeds() {
        let mut builder = Cover::builder();
        let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| builder.candidate(name));
        builder.group("one", [a, b]);
        builder.optional_group("at most one", [b, c, d]);
        let problem = Problem::new(builder.build().unwrap());
        let marks = |text: &str| {
            text.chars()
                .map(|mark| (mark != '.').then_some(mark == '1'))
                .collect::<Marks>()
        };
        for (text, solves) in [
            ("1000", true),
            ("1010", true),
            ("0100", true),
            ("0110", false),
            ("0010", false),
            ("1100", false),
            ("100.", false),
            ("100", false),
        ] {
            assert_eq!(problem.is_solved_by(&marks(text)), solves, "{text}");
        }
        assert!(
            !problem
                .with_seeds(marks("..1."))
                .unwrap()
                .is_solved_by(&marks("1000"))
        );
    }

    #[test]
    fn clashing_clues_are_named() {
        let puzzle: Puzzle = "3....3..........".parse().unwrap();
        assert_eq!(
            puzzle.clash().unwrap().describe(puzzle.shape()),
            "clues r1c1 and r2c2 both put 3 in box 1"
        );
        assert_eq!("3.....3.........".parse::<Puzzle>().unwrap().clash(), None);
    }
}
