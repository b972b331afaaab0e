//! A constraint's words.

/// What explanations and pictures know of a constraint. No actor reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
#[non_exhaustive]
pub struct Statement {
    /// What a step by it is called, such as `Thermometer`.
    pub title: String,
    /// The constraint as a noun, such as `the thermometer from r1c1`.
    pub subject: String,
    /// Its rule, such as `digits rise along the thermometer from r1c1`. It starts in lower case and
    /// has no full stop, so that a step can go on with ", so r1c1 is not 9".
    pub sentence: String,
    /// What its digits add up to, if that is its rule. A step can then list the ways to make it.
    pub sum: Option<u32>,
    /// The clue that it comes from, as a position in its variant's
    /// [constraints](crate::Variant::constraints).
    pub clue: Option<usize>,
    /// If it follows from other clues by the rule of 45, the cells of the houses that were added
    /// up. Otherwise empty.
    pub houses: Vec<usize>,
}

impl Statement {
    pub(crate) fn new(title: &str, subject: String, sentence: String) -> Self {
        Self {
            title: title.to_owned(),
            subject,
            sentence,
            ..Self::default()
        }
    }

    pub(crate) fn with_sum(self, sum: u32) -> Self {
        Self {
            sum: Some(sum),
            ..self
        }
    }

    /// Whether it only follows from other clues, and so adds no rule of its own.
    pub fn is_implied(&self) -> bool {
        !self.houses.is_empty()
    }
}
