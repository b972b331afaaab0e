//! The warning on standard error about a record that has parts which were not read.

use std::collections::HashSet;

use sudonet_formats::{Record, Source};
use sudonet_grid::caveat;

/// A warning for a result whose format has no room to name the unread parts.
pub(crate) struct Caveat {
    source: Source,
    sentence: String,
}

impl Caveat {
    /// `None` if the whole record was read, or if `--ignore` covers all that was not.
    #[inline]
    pub(crate) fn of(record: &Record) -> Option<Self> {
        record.unless_one_solution()?;
        Some(Self {
            source: record.source.clone(),
            sentence: caveat(&record.ignored())?,
        })
    }
}

/// The warnings that have been given, so that a million records with the same key get one.
#[derive(Default)]
pub(crate) struct Told(HashSet<String>);

impl Told {
    const MOST_KEPT: usize = 1000;

    /// The warning to give, unless it has been given already.
    pub(crate) fn once(&mut self, Caveat { source, sentence }: Caveat) -> Option<String> {
        if self.0.contains(&sentence) {
            return None;
        }
        if self.0.len() == Self::MOST_KEPT {
            self.0.clear();
        }
        let warning = format!("warning: {source}, and any later record like it: {sentence}");
        self.0.insert(sentence);
        Some(warning)
    }
}
