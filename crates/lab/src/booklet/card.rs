//! What is printed of one puzzle.

use sudonet_formats::Symbols;

use super::entry::Entry;

/// An entry, and what its source says about it.
#[derive(Clone, Debug)]
pub(super) struct Card {
    pub(super) entry: Entry,
    pub(super) symbols: Symbols,
    /// Empty if it has none.
    pub(super) label: String,
    /// The sentence that names the parts which were passed over, if any were.
    pub(super) caveat: Option<String>,
}

impl Card {
    pub(super) fn new(entry: Entry, symbols: Symbols) -> Self {
        Self {
            entry,
            symbols,
            label: String::new(),
            caveat: None,
        }
    }
}
