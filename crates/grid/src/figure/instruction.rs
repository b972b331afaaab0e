//! A constraint's rule, for a player who has never met it.

/// What a kind of constraint tells a player. Constraints that say the same are explained once.
#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub(super) name: &'static str,
    pub(super) text: String,
    pub(super) is_told_by_colour: bool,
    pub(super) needs_place: bool,
}

impl Instruction {
    /// `text` is whole sentences, which say what the drawing looks like and what it asks.
    pub(crate) fn new(name: &'static str, text: &str) -> Self {
        Self {
            name,
            text: text.to_owned(),
            is_told_by_colour: false,
            needs_place: false,
        }
    }

    /// For a line or a shading that only its colour tells from those of other kinds.
    pub(crate) fn told_by_colour(mut self) -> Self {
        self.is_told_by_colour = true;
        self
    }

    /// For a drawing that does not show which cells belong together.
    pub(crate) fn with_place(mut self) -> Self {
        self.needs_place = true;
        self
    }

    pub(super) fn says_the_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }
}
