//! What a parser of documents tells the reader.

/// Where a parser of JSON or XML is, after a step.
pub(crate) enum Progress {
    Within,
    /// What follows may be in another notation.
    BetweenDocuments,
    Ended,
}
