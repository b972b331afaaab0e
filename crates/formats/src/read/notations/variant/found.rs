//! What each one-line notation gives.

use std::ops::Range;

use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::parsed::Parsed;

/// A puzzle, and the bytes of its line that it was read from.
pub(crate) struct Found {
    pub place: Range<usize>,
    pub puzzle: Result<Parsed, Fault>,
}
