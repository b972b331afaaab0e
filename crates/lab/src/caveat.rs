//! Warnings that go beside a result, because its format has no room for them.

use std::collections::HashSet;

use sudonet_formats::{Complaint, Format, Record, Source, Warning};
use sudonet_grid::caveat;

/// Whether a format has room for nothing but the grid. Anything else that the user should know must
/// then be said separately.
#[inline]
pub fn is_terse(format: Format) -> bool {
    matches!(format, Format::Line | Format::Marks)
}

/// A warning about a valid record, in the words that the user sees.
pub fn warning_text(warning: &Warning) -> Complaint {
    warning.complaint().after("warning: ")
}

/// A warning that names the parts of a record that were not read.
#[derive(Debug)]
pub struct Caveat {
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

/// The caveats given so far, so that a million records with the same unread part get one warning.
#[derive(Debug, Default)]
pub struct Told(HashSet<String>);

impl Told {
    const MOST_KEPT: usize = 1000;

    /// The warning to give, unless it has been given already.
    pub fn once(&mut self, Caveat { source, sentence }: Caveat) -> Option<Complaint> {
        if self.0.contains(&sentence) {
            return None;
        }
        if self.0.len() == Self::MOST_KEPT {
            self.0.clear();
        }
        let warning = format!("warning: {source}, and any later record like it: {sentence}");
        self.0.insert(sentence);
        Some(Complaint::new(warning))
    }
}
