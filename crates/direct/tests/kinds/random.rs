//! Random constraints of every kind, odd shapes among them.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudonet_grid::{Constraint, Grid, Shape, View};

/// A way to make each variant of [`Constraint`].
pub(crate) const MAKERS: &[fn(&mut Dice) -> Constraint] = &[
    |dice| Constraint::Regions(dice.regions()),
    |_| Constraint::FallingDiagonal,
    |_| Constraint::RisingDiagonal,
    |_| Constraint::Windoku,
    |_| Constraint::Disjoint,
    |dice| Constraint::ExtraRegion(dice.cells(4)),
    |_| Constraint::AntiKnight,
    |_| Constraint::AntiKing,
    |dice| Constraint::Cage(dice.cells(5), Some(dice.sum())),
    |dice| Constraint::Cage(dice.cells(5), None),
    |dice| Constraint::Thermometer(dice.line()),
    |dice| Constraint::Palindrome(dice.line()),
    |dice| Constraint::Whisper(dice.line(), dice.digit()),
    |dice| Constraint::WhiteDot(dice.neighbours(), dice.digit()),
    |dice| Constraint::BlackDot(dice.neighbours(), dice.digit()),
    |dice| Constraint::X(dice.neighbours()),
    |dice| Constraint::V(dice.neighbours()),
    |dice| Constraint::NoDifference(dice.digit()),
    |dice| Constraint::NoRatio(dice.digit()),
    |_| Constraint::NoXv,
    |dice| Constraint::Odd(dice.cell()),
    |dice| Constraint::Even(dice.cell()),
    |dice| dice.arrow(),
    |dice| Constraint::LittleKiller(dice.line(), dice.sum()),
    |dice| Constraint::DoubleArrow(dice.line()),
    |dice| Constraint::RegionSum(dice.line()),
    |dice| Constraint::Zipper(dice.line()),
    |dice| Constraint::Renban(dice.line()),
    |dice| Constraint::Nabner(dice.line()),
    |dice| Constraint::Between(dice.line()),
    |dice| Constraint::Lockout(dice.line()),
    |dice| Constraint::SlowThermometer(dice.line()),
    |dice| Constraint::Entropic(dice.line()),
    |dice| Constraint::Modular(dice.line()),
    |dice| Constraint::Quadruple(dice.cells(4), dice.digits()),
    |dice| Constraint::Clone(dice.cells(2), dice.cells(2)),
    |dice| Constraint::Minimum(dice.cell()),
    |dice| Constraint::Maximum(dice.cell()),
    |dice| Constraint::RowIndexer(dice.cell()),
    |dice| Constraint::ColumnIndexer(dice.cell()),
    |dice| Constraint::BoxIndexer(dice.cell()),
    |dice| Constraint::Sandwich(dice.view(), dice.sum()),
    |dice| Constraint::XSum(dice.view(), dice.sum()),
    |dice| Constraint::Skyscraper(dice.view(), dice.digit().into()),
];

/// Random parts of constraints, for one size of grid.
pub(crate) struct Dice {
    shape: Shape,
    rng: ChaCha8Rng,
}

impl Dice {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            rng: ChaCha8Rng::seed_from_u64(1),
        }
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit)
    }

    pub(crate) fn constraint(&mut self) -> Constraint {
        MAKERS[self.below(MAKERS.len())](self)
    }

    /// The same grid with its digits renamed, and with only this many of them left.
    pub(crate) fn clues_from(&mut self, grid: &Grid, count: usize) -> Grid {
        let mut names: Vec<u8> = self.shape.digits().collect();
        names.shuffle(&mut self.rng);
        let mut digits = vec![0; self.shape.cells()];
        for &cell in &self.shuffled_cells()[..count] {
            digits[cell] = names[usize::from(grid.cells()[cell]) - 1];
        }
        Grid::new(self.shape, digits).unwrap()
    }

    fn shuffled_cells(&mut self) -> Vec<usize> {
        let mut cells: Vec<usize> = (0..self.shape.cells()).collect();
        cells.shuffle(&mut self.rng);
        cells
    }

    fn digit(&mut self) -> u8 {
        self.below(self.shape.side()) as u8 + 1
    }

    fn digits(&mut self) -> Vec<u8> {
        (0..self.below(5)).map(|_| self.digit()).collect()
    }

    fn sum(&mut self) -> u32 {
        let side = self.shape.side();
        self.below(side * (side + 1) / 2 + 2) as u32
    }

    fn cell(&mut self) -> usize {
        self.below(self.shape.cells())
    }

    fn cells(&mut self, most: usize) -> Vec<usize> {
        let count = 1 + self.below(most);
        self.shuffled_cells()[..count].to_vec()
    }

    fn neighbours(&mut self) -> [usize; 2] {
        let side = self.shape.side();
        let line = self.below(side);
        let place = self.below(side - 1);
        if self.rng.random() {
            [line * side + place + 1, line * side + place]
        } else {
            [place * side + line, (place + 1) * side + line]
        }
    }

    /// A king's walk of up to eight cells. It may be empty, cross itself or close into a loop.
    fn line(&mut self) -> Vec<usize> {
        let side = self.shape.side();
        let length = self.below(8);
        let mut line: Vec<usize> = Vec::new();
        while line.len() < length {
            let cell = self.cell();
            let touches = |&last: &usize| {
                let rows = (last / side).abs_diff(cell / side);
                let columns = (last % side).abs_diff(cell % side);
                rows.max(columns) == 1
            };
            if line.last().is_none_or(touches) {
                line.push(cell);
            }
        }
        if length > 2 && line[0] != line[length - 1] && self.below(5) == 0 {
            line.push(line[0]);
        }
        line
    }

    fn arrow(&mut self) -> Constraint {
        let line = self.line();
        let mut circle = vec![line.first().copied().unwrap_or(0)];
        if line.len() > 4 {
            circle.push(self.cell());
        }
        Constraint::Arrow(circle, line)
    }

    fn view(&mut self) -> View {
        let views = [
            View::FromTop,
            View::FromBottom,
            View::FromLeft,
            View::FromRight,
        ];
        views[self.below(views.len())](self.below(self.shape.side()))
    }

    /// The boxes, with two cells swapped. Sometimes the last region is missing.
    fn regions(&mut self) -> Vec<Vec<usize>> {
        let mut boxes: Vec<usize> = (0..self.shape.cells())
            .map(|cell| self.shape.houses_of(cell)[2])
            .collect();
        boxes.swap(self.cell(), self.cell());
        let mut regions = vec![Vec::new(); self.shape.side()];
        for cell in self.shuffled_cells() {
            regions[boxes[cell]].push(cell);
        }
        if self.below(4) == 0 {
            regions.pop();
        }
        regions
    }
}
