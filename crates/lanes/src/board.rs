//! The marks of one puzzle, as bits.

use fearless_simd::{mask8x32, prelude::*, u8x32, u32x4};
use sudonet_grid::{Grid, Marks, Puzzle, Shape};

/// A set of cells: an integer for each band of three rows, with 27 bits in reading order. The
/// fourth integer, always 0, fills a vector.
pub(crate) type Cells = [u32; 4];

/// Every cell of a band.
pub(crate) const BAND: u32 = (1 << 27) - 1;

/// Every cell.
pub(crate) const ALL: Cells = [BAND, BAND, BAND, 0];

/// For each digit, counting from 0, the cells in which it is live.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct Board(pub(crate) [Cells; 9]);

impl Board {
    /// What a puzzle says of its own cells, with nothing deduced.
    #[inline(always)]
    pub(crate) fn of<S: Simd>(simd: S, puzzle: &Puzzle) -> Self {
        if let Some(marks) = puzzle.pencil_marks() {
            return Self::from_marks(marks);
        }
        let mut board = Self::default();
        for band in 0..3 {
            // A vector reads 32 cells, so the last band's read starts early to stay inside the
            // grid.
            let start = (27 * band).min(81 - 32);
            let clues = u8x32::from_slice(simd, &puzzle.clues().cells()[start..start + 32]);
            let open = clues.simd_eq(0).to_bitmask();
            for (digit, bands) in board.0.iter_mut().enumerate() {
                let live = open | clues.simd_eq(digit as u8 + 1).to_bitmask();
                bands[band] = (live >> (27 * band - start)) as u32 & BAND;
            }
        }
        board
    }

    fn from_marks(marks: &Marks) -> Self {
        let mut board = Self::default();
        for candidate in marks.live() {
            let (cell, digit) = Shape::CLASSIC.locate(candidate);
            board.0[usize::from(digit) - 1][cell / 27] |= 1 << (cell % 27);
        }
        board
    }

    /// The marks of a quiet board, on which a cell's only live candidate is true.
    pub(crate) fn to_marks(self) -> Marks {
        let beliefs = |cell: usize| {
            let live = self.0.map(|bands| bands[cell / 27] >> (cell % 27) & 1 == 1);
            let placed = live.iter().filter(|&&live| live).count() == 1;
            live.map(|live| if live && !placed { None } else { Some(live) })
        };
        (0..81).flat_map(beliefs).collect()
    }

    /// The grid of a board that has one live candidate in each cell.
    #[inline(always)]
    pub(crate) fn to_grid<S: Simd>(self, simd: S) -> Grid {
        let mut cells = [0; 2 * 27 + 32];
        for band in 0..3 {
            let mut digits = u8x32::splat(simd, 0);
            for (digit, bands) in self.0.iter().enumerate() {
                let here = mask8x32::from_bitmask(simd, bands[band].into());
                digits = here.select(u8x32::splat(simd, digit as u8 + 1), digits);
            }
            digits.store_slice(&mut cells[27 * band..][..32]);
        }
        Grid::new(Shape::CLASSIC, &cells[..81]).expect("81 digits up to 9 are a grid")
    }

    /// A vector for each digit.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> [u32x4<S>; 9] {
        let mut digits = [u32x4::splat(simd, 0); 9];
        for (vector, cells) in digits.iter_mut().zip(&self.0) {
            *vector = u32x4::load_array_ref(simd, cells);
        }
        digits
    }

    /// The inverse of [`Board::load`].
    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, digits: [u32x4<S>; 9]) {
        for (vector, cells) in digits.iter().zip(&mut self.0) {
            vector.store_array(cells);
        }
    }
}
