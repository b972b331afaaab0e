//! Checks solutions, without using any of the engines' logic.
//!
//! A sudoku is checked by its rows, columns and boxes, and never by its cover. That way a mistake
//! in the cover's tables, which every engine would share, cannot get past the check too. Any other
//! problem is checked by its groups as they were declared.

use crate::shape::MOST_DIGITS;
use crate::{
    CandidateId, Contradiction, Diagram, Flaw, Grid, GroupId, GroupKind, Marks, Problem, Puzzle,
    Shape,
};

impl Problem {
    /// Whether marks decide every candidate, keep the seeds, and make exactly one candidate of each
    /// group true, or at most one of an optional group, and meet each constraint.
    pub fn is_solved_by(&self, solution: &Marks) -> bool {
        if solution.beliefs().len() != self.seeds().beliefs().len() || !solution.is_complete() {
            return false;
        }
        for (seed, given) in self.seeds().decided() {
            if solution.belief(seed) != Some(given) {
                return false;
            }
        }
        let declared = self.cover().declarations();
        for (index, members) in declared.members.iter().enumerate() {
            let trues = members.iter().filter(|&&member| solution.is_live(member));
            let holds = match declared.kinds[index] {
                GroupKind::Required => trues.count() == 1,
                GroupKind::Optional => trues.count() <= 1,
                // Only the group's own actor can judge it.
                GroupKind::Own => true,
                GroupKind::Constraint => {
                    let diagram = &declared.constraints[&GroupId::new(index)].diagram;
                    spells_a_path(diagram, members, solution)
                }
            };
            if !holds {
                return false;
            }
        }
        match &declared.variant {
            Some(variant) => variant.is_met_by(&Grid::from_first_marks(variant.shape(), solution)),
            None => true,
        }
    }
}

impl Puzzle {
    /// Whether a grid is full, keeps the clues and pencil marks, repeats no digit in any row,
    /// column or box, and meets the constraints of its variant.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        if grid.shape() != self.shape() {
            return false;
        }
        let is_valid = match self.variant() {
            Some(variant) => variant.is_met_by(grid),
            None => is_full_and_valid(grid),
        };
        is_valid && self.clues_are_kept_by(grid) && self.marks_are_kept_by(grid)
    }

    fn clues_are_kept_by(&self, grid: &Grid) -> bool {
        // With no branch and no early return, this loop compiles to vector instructions.
        let mut kept = true;
        for (&clue, &digit) in self.clues().cells().iter().zip(grid.cells()) {
            kept &= (clue == 0) | (clue == digit);
        }
        kept
    }

    fn marks_are_kept_by(&self, grid: &Grid) -> bool {
        let Some(marks) = self.pencil_marks() else {
            return true;
        };
        grid.filled()
            .all(|(cell, digit)| marks.is_live(grid.shape().candidate(cell, digit)))
    }

    /// The first two clues that put one digit twice in a row, column or box. In a variant, it is a
    /// group that the clues alone break.
    pub fn clash(&self) -> Option<Flaw> {
        if self.variant().is_some() {
            return self.group_broken_by_clues().map(Flaw::Contradiction);
        }
        let shape = self.shape();
        let clues: Vec<_> = self.clues().filled().collect();
        for (position, &(cell, digit)) in clues.iter().enumerate() {
            for &(earlier, earlier_digit) in &clues[..position] {
                if earlier_digit == digit && shape.shared_house(earlier, cell).is_some() {
                    let both = [earlier, cell].map(|cell| shape.candidate(cell, digit));
                    return Some(Flaw::Clash(both));
                }
            }
        }
        None
    }

    /// Of the groups that the clues break, the one that tells a player most.
    fn group_broken_by_clues(&self) -> Option<Contradiction> {
        let problem = Problem::from(self);
        let cover = problem.cover();
        let marks = problem.marks_after_clues();
        // Two clues that clash are the clearest. Next is a house or constraint that they leave
        // without a candidate, and last an empty cell.
        let vagueness = |found: &Contradiction| match *found {
            Contradiction::AllFalse(group) if cover.is_cell(group) => 2,
            Contradiction::AllFalse(_) => 1,
            _ => 0,
        };
        cover
            .groups()
            .filter_map(|group| Contradiction::in_group(cover, group, &marks))
            .min_by_key(vagueness)
    }
}

/// Walks a diagram as it was declared, by the true candidates. No engine works this way.
fn spells_a_path(diagram: &Diagram, members: &[CandidateId], solution: &Marks) -> bool {
    let mut node = 0;
    while node != diagram.end() {
        let mut edges = diagram.edges_from(node).iter();
        match edges.find(|edge| solution.is_live(members[edge.member as usize])) {
            Some(edge) => node = edge.to as usize,
            None => return false,
        }
    }
    true
}

fn is_full_and_valid(grid: &Grid) -> bool {
    match grid.shape() {
        // With constant sizes the compiler unrolls the loops, which speeds up big files of puzzles.
        Shape::CLASSIC => every_house_has_every_digit(grid.cells(), 3, 3),
        shape => every_house_has_every_digit(grid.cells(), shape.box_height(), shape.box_width()),
    }
}

/// Collects the digits of each house as a bit set, one band (a row of boxes) at a time.
#[inline(always)]
fn every_house_has_every_digit(cells: &[u8], box_height: usize, box_width: usize) -> bool {
    let side = box_height * box_width;
    // Bits 1 to `side`. An open cell sets bit 0, and so fails.
    let every_digit = (1u32 << (side + 1)) - 2;
    let mut columns = [0u32; MOST_DIGITS];
    let mut valid = true;
    for band in cells[..side * side].chunks_exact(box_height * side) {
        let mut band_columns = [0u32; MOST_DIGITS];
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
        for (column, in_band) in columns[..side].iter_mut().zip(band_columns) {
            *column |= in_band;
        }
    }
    valid && columns[..side].iter().all(|&column| column == every_digit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cover;

    /// A full grid in which each row is the digits in order, rotated by `shift(row)`.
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
            let height = shape.box_height();
            let width = shape.box_width();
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
            puzzle.clash().unwrap().describe_in(&puzzle.cover()),
            "clues r1c1 and r2c2 both put 3 in box 1"
        );
        assert_eq!("3.....3.........".parse::<Puzzle>().unwrap().clash(), None);
    }
}
