//! What the formats need to know of a kind of puzzle.

use sudonet_grid::Marks;

use super::format::Format;
use crate::record::Record;

/// A kind of puzzle whose results a [`Format`] can write: a [`Puzzle`](sudonet_grid::Puzzle), as
/// grids, or a [`Problem`](sudonet_grid::Problem), as lists of options.
pub trait Writable: Sized {
    /// What solving one gives.
    type Answer;

    /// Does the work of [`Format::write`].
    fn write(
        format: Format,
        out: &mut Vec<u8>,
        record: &Record<Self>,
        answer: Option<&Self::Answer>,
    );

    /// Does the work of [`Format::write_listed`].
    fn write_listed(
        format: Format,
        out: &mut Vec<u8>,
        record: &Record<Self>,
        number: u64,
        solution: &Marks,
    );
}

impl Format {
    /// Appends one whole record, with its line break. An invalid record has no answer.
    ///
    /// ```
    /// use sudonet_formats::{Format, Record, Source};
    /// use sudonet_grid::{Answer, Limit, Puzzle, Verdict};
    ///
    /// let puzzle: Puzzle = "1..4.4....4.4..1".parse()?;
    /// let record = Record::new(Source::new("mine", 1), puzzle);
    /// let mut out = Vec::new();
    /// Format::Json.write(&mut out, &record, Some(&Answer::new(Verdict::Limit(Limit::Time), 7)));
    /// assert!(out.starts_with(br#"{"status":"limit","source":"mine:1","size":4,"#));
    /// # Ok::<(), sudonet_grid::GridError>(())
    /// ```
    #[inline]
    pub fn write<P: Writable>(
        self,
        out: &mut Vec<u8>,
        record: &Record<P>,
        answer: Option<&P::Answer>,
    ) {
        P::write(self, out, record, answer);
    }

    /// Appends one of all the solutions of a record. They count from 1.
    pub fn write_listed<P: Writable>(
        self,
        out: &mut Vec<u8>,
        record: &Record<P>,
        number: u64,
        solution: &Marks,
    ) {
        P::write_listed(self, out, record, number, solution);
    }
}
