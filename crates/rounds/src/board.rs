//! The 81 bit sets of digits. Anyone may read one; only its monitor writes it.
//!
//! Analysts read between two barriers, when no monitor is writing, so relaxed accesses are enough.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use sudonet_direct::house::House;
use sudonet_grid::{CandidateId, GroupId, Shape, bits};
use sudonet_network::MessageId;

pub(crate) const SHAPE: Shape = Shape::CLASSIC;
pub(crate) const CELLS: usize = SHAPE.cells();

/// The rows, columns and boxes. Monitor `n` analyses the `n`th.
pub(crate) static HOUSES: LazyLock<Vec<House>> = LazyLock::new(|| House::all(SHAPE));

/// One cell: bit `d` for each live digit `d`, and bit 0 once it has been set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Digits(u16);

impl Digits {
    const SET: u16 = 1;
    const ALL: Self = Self(0b11_1111_1110);

    /// Keeps only this digit, if it is live, and marks the cell as set.
    pub(crate) fn set(self, digit: u8) -> Self {
        Self(self.0 & 1 << digit | Self::SET)
    }

    pub(crate) fn clear(self, digit: u8) -> Self {
        Self(self.0 & !(1 << digit))
    }

    pub(crate) fn is_set(self) -> bool {
        self.0 & Self::SET != 0
    }

    /// The only live digit, if there is just one.
    pub(crate) fn lone(self) -> Option<u8> {
        let live = self.0 & Self::ALL.0;
        if live.is_power_of_two() {
            Some(live.trailing_zeros() as u8)
        } else {
            None
        }
    }
}

pub(crate) struct Board {
    cells: [AtomicU16; CELLS],
    /// For the trace only: the message that ruled out each candidate.
    ruled_out_by: [AtomicU32; CELLS * SHAPE.side()],
}

impl Board {
    pub(crate) fn new() -> Self {
        Self {
            cells: [const { AtomicU16::new(Digits::ALL.0) }; _],
            ruled_out_by: [const { AtomicU32::new(0) }; _],
        }
    }

    pub(crate) fn read(&self, cell: usize) -> Digits {
        Digits(self.cells[cell].load(Relaxed))
    }

    /// Replaces a cell's digits, and returns how many that rules out.
    pub(crate) fn write(&self, cell: usize, digits: Digits, because: MessageId) -> u32 {
        let lost = self.read(cell).0 & !digits.0;
        self.cells[cell].store(digits.0, Relaxed);
        for digit in bits(lost.into()) {
            let candidate = SHAPE.candidate(cell, digit as u8);
            self.ruled_out_by[candidate.index()].store(because, Relaxed);
        }
        lost.count_ones()
    }

    #[inline]
    pub(crate) fn belief(&self, candidate: CandidateId) -> Option<bool> {
        let (cell, digit) = SHAPE.locate(candidate);
        let digits = self.read(cell);
        if digits.clear(digit) == digits {
            Some(false)
        } else if digits.is_set() {
            Some(true)
        } else {
            None
        }
    }

    /// The messages that narrowed these groups.
    pub(crate) fn causes(&self, groups: &[GroupId]) -> Vec<MessageId> {
        let mut causes = Vec::new();
        for &group in groups {
            for member in SHAPE.cover().members(group) {
                let id = self.ruled_out_by[member.index()].load(Relaxed);
                if id != 0 {
                    causes.push(id);
                }
            }
        }
        causes.sort_unstable();
        causes.dedup();
        causes
    }
}
