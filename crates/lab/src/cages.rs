//! A full grid divided into cages, and the ways to change that division.

use sudonet_grid::{Constraint, Grid};

use crate::Symmetry;

/// A change to the cages of two cells that share a side.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) cell: usize,
    pub(crate) neighbour: usize,
    pub(crate) kind: ChangeKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ChangeKind {
    /// The two cages become one.
    Merge,
    /// The neighbour leaves its cage, and joins the cell's.
    Borrow,
}

/// Cages that cover the grid. Each is in one piece, and repeats no digit.
#[derive(Clone)]
pub(crate) struct Cages<'a> {
    solution: &'a Grid,
    symmetry: Option<Symmetry>,
    /// The most cells that a cage may have.
    largest: usize,
    /// For each cell, a number that it shares with the rest of its cage.
    labels: Vec<usize>,
    next_label: usize,
}

impl<'a> Cages<'a> {
    /// Every cell in a cage of its own.
    pub(crate) fn new(solution: &'a Grid, symmetry: Option<Symmetry>, largest: usize) -> Self {
        let count = solution.cells().len();
        Self {
            solution,
            symmetry,
            largest,
            labels: (0..count).collect(),
            next_label: count,
        }
    }

    /// The cells of this cell's cage, in reading order.
    pub(crate) fn around(&self, cell: usize) -> Vec<usize> {
        let is_with_it = |&other: &usize| self.labels[other] == self.labels[cell];
        (0..self.labels.len()).filter(is_with_it).collect()
    }

    /// Every cage, in the order of their first cells.
    pub(crate) fn all(&self) -> Vec<Vec<usize>> {
        let mut cages = vec![Vec::new(); self.next_label];
        for (cell, &label) in self.labels.iter().enumerate() {
            cages[label].push(cell);
        }
        cages.retain(|cage| !cage.is_empty());
        cages.sort();
        cages
    }

    /// For each cell, how many cells its cage has.
    pub(crate) fn sizes(&self) -> Vec<usize> {
        let mut counts = vec![0; self.next_label];
        for &label in &self.labels {
            counts[label] += 1;
        }
        self.labels.iter().map(|&label| counts[label]).collect()
    }

    /// How many cages have just one cell.
    pub(crate) fn lone_cells(&self) -> usize {
        self.sizes().into_iter().filter(|&size| size == 1).count()
    }

    /// The cages with their sums.
    pub(crate) fn constraints(&self) -> Vec<Constraint> {
        let digits = self.solution.cells();
        let mut constraints = Vec::new();
        for cage in self.all() {
            let sum = cage.iter().map(|&cell| u32::from(digits[cell])).sum();
            constraints.push(Constraint::Cage(cage, Some(sum)));
        }
        constraints
    }

    /// Every merge, and every way for a lone cell to borrow another. Not all can be made.
    pub(crate) fn changes(&self) -> Vec<Change> {
        let sizes = self.sizes();
        let mut changes = Vec::new();
        for cell in 0..self.labels.len() {
            for neighbour in self.neighbours(cell) {
                if self.labels[cell] == self.labels[neighbour] {
                    continue;
                }
                let of_kind = |kind| Change {
                    cell,
                    neighbour,
                    kind,
                };
                if sizes[cell] + sizes[neighbour] <= self.largest {
                    changes.push(of_kind(ChangeKind::Merge));
                }
                if sizes[cell] == 1 && sizes[neighbour] > 2 {
                    changes.push(of_kind(ChangeKind::Borrow));
                }
            }
        }
        changes
    }

    /// The cages after a change and its images under the symmetry, if they are still good cages.
    ///
    /// Each change leaves fewer lone cells, or as many and fewer cages. So changes run out.
    pub(crate) fn after(&self, change: Change) -> Option<Self> {
        let mut changed = self.clone();
        let images = self.images(change);
        if change.kind == ChangeKind::Borrow {
            for image in &images {
                changed.labels[image.neighbour] = changed.next_label;
                changed.next_label += 1;
            }
        }
        for image in &images {
            for cell in changed.around(image.neighbour) {
                changed.labels[cell] = changed.labels[image.cell];
            }
        }
        if change.kind == ChangeKind::Borrow && changed.lone_cells() >= self.lone_cells() {
            return None;
        }
        let are_good = changed.all().iter().all(|cage| changed.is_good(cage));
        are_good.then_some(changed)
    }

    /// Grids that swap two digits of this cage, and keep every sum and the rules of plain sudoku.
    pub(crate) fn twins(&self, cage: &[usize]) -> Vec<Grid> {
        let mut twins = Vec::new();
        for (place, &one) in cage.iter().enumerate() {
            for &other in &cage[..place] {
                twins.extend(self.twin(one, other));
            }
        }
        twins
    }

    /// Swaps the digits of two cells, and then those two digits wherever a house or a cage makes
    /// them follow. `None` if that changes a sum.
    fn twin(&self, one: usize, other: usize) -> Option<Grid> {
        let shape = self.solution.shape();
        let digits = self.solution.cells();
        let both = digits[one] + digits[other];
        let mut twin = digits.to_vec();
        let mut waiting = vec![one];
        while let Some(cell) = waiting.pop() {
            if twin[cell] != digits[cell] {
                continue;
            }
            twin[cell] = both - digits[cell];
            let houses = shape.houses_of(cell);
            let mut keeps_sum = false;
            for partner in (0..digits.len()).filter(|&partner| digits[partner] == twin[cell]) {
                let shares_cage = self.labels[partner] == self.labels[cell];
                let its_houses = shape.houses_of(partner);
                if shares_cage || (0..3).any(|kind| houses[kind] == its_houses[kind]) {
                    waiting.push(partner);
                }
                keeps_sum |= shares_cage;
            }
            if !keeps_sum {
                return None;
            }
        }
        Grid::new(shape, twin).ok()
    }

    /// A change and its images under the symmetry.
    fn images(&self, first: Change) -> Vec<Change> {
        let mut images = vec![first];
        let Some(symmetry) = self.symmetry else {
            return images;
        };
        let side = self.solution.shape().side();
        let mut next = first;
        loop {
            next.cell = symmetry.image(next.cell, side);
            next.neighbour = symmetry.image(next.neighbour, side);
            if next.cell == first.cell && next.neighbour == first.neighbour {
                return images;
            }
            images.push(next);
        }
    }

    fn is_good(&self, cage: &[usize]) -> bool {
        let digits = self.solution.cells();
        let mut digit_set = 0_u32;
        for &cell in cage {
            digit_set |= 1 << digits[cell];
        }
        let all_differ = digit_set.count_ones() as usize == cage.len();
        cage.len() <= self.largest && all_differ && self.is_in_one_piece(cage)
    }

    fn is_in_one_piece(&self, cage: &[usize]) -> bool {
        let mut reached = vec![cage[0]];
        let mut visited = 0;
        while let Some(&cell) = reached.get(visited) {
            for neighbour in self.neighbours(cell) {
                if cage.contains(&neighbour) && !reached.contains(&neighbour) {
                    reached.push(neighbour);
                }
            }
            visited += 1;
        }
        reached.len() == cage.len()
    }

    /// The cells that share a side with this one.
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let side = self.solution.shape().side();
        let row = cell / side;
        let column = cell % side;
        let above = (row > 0).then(|| cell - side);
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < side).then_some(cell + 1);
        let below = (row + 1 < side).then_some(cell + side);
        [above, left, right, below].into_iter().flatten()
    }
}
