//! The words for a rule that holds between two cells.

/// How a rule between two cells is worded, as one of the cells has it.
///
/// `{number}` stands for the rule's own number, such as a whisper's gap.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TieWords {
    /// Its part of a group's name. Saved traces hold these names, so it must never change.
    pub(super) label: &'static str,
    /// What a step that rests on it is called.
    pub(super) title: &'static str,
    /// The rule as a sentence about `{cell}` and `{other}`.
    pub(super) sentence: &'static str,
}

/// How a cell's digit is tied to another's, in the words of the constraint that ties them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    words: &'static TieWords,
    /// The words as the other cell has them.
    reverse: &'static TieWords,
    number: u8,
}

impl Tie {
    /// A tie that reads the same from both cells.
    pub(super) fn mutual(words: &'static TieWords) -> Self {
        Self::directed(words, words)
    }

    /// A tie that reads one way from its first cell, and another from its second.
    pub(super) fn directed(words: &'static TieWords, reverse: &'static TieWords) -> Self {
        Self {
            words,
            reverse,
            number: 0,
        }
    }

    pub(super) fn with_number(self, number: u8) -> Self {
        Self { number, ..self }
    }

    /// The same tie, as the other cell has it.
    pub(crate) fn reversed(self) -> Self {
        Self {
            words: self.reverse,
            reverse: self.words,
            number: self.number,
        }
    }

    /// What a step that rests on it is called.
    pub fn title(self) -> &'static str {
        self.words.title
    }

    /// Its part of a group's name.
    pub(super) fn label(self) -> String {
        self.numbered(self.words.label)
    }

    /// The rule as a sentence about a cell, and about another or the digit in it.
    pub fn between(self, cell: &str, other: &str) -> String {
        self.numbered(self.words.sentence)
            .replace("{cell}", cell)
            .replace("{other}", other)
    }

    fn numbered(self, template: &str) -> String {
        template.replace("{number}", &self.number.to_string())
    }
}
