//! The words for a rule that holds between all neighbours, such as non-consecutive.

/// How a rule between two cells is worded. It reads the same from both.
///
/// `{number}` stands for the rule's own number, such as a difference.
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
    number: u8,
}

impl Tie {
    pub(super) fn new(words: &'static TieWords) -> Self {
        Self { words, number: 0 }
    }

    pub(super) fn with_number(self, number: u8) -> Self {
        Self { number, ..self }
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
