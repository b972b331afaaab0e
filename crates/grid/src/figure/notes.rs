//! A puzzle's rules in words, for whatever a picture leaves out.

/// How much of a figure a picture shows. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    /// None of it, so every rule needs words.
    Nothing,
    /// The walls between regions.
    Regions,
    /// The walls and labels of the cages that [`Figure::wall`](super::Figure::wall) knows.
    Cages,
    /// The clues that [`Figure::outside`](super::Figure::outside) puts around the grid.
    Margin,
    /// Shading, lines, dots and labels too.
    Everything,
}

/// One line of a puzzle's rules, such as `Odd: r1c1, r2c5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The name of the kind of constraint that it is about, such as `odd-even`.
    pub kind: &'static str,
    /// The line.
    pub text: String,
}

/// One constraint in words.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    pub(crate) kind: &'static str,
    /// Constraints with the same heading share a note.
    pub(crate) heading: String,
    /// Such as `r1c1-r1c2`. Empty for a rule about the whole grid.
    pub(crate) place: String,
}

/// A section for each heading, in the order in which the headings first appear.
pub(super) fn by_heading(all: Vec<Words>) -> Vec<Vec<Words>> {
    let mut sections: Vec<Vec<Words>> = Vec::new();
    for words in all {
        let same_heading = sections
            .iter_mut()
            .find(|section| section[0].heading == words.heading);
        match same_heading {
            Some(section) => section.push(words),
            None => sections.push(vec![words]),
        }
    }
    sections
}

pub(super) fn note(section: &[Words]) -> Note {
    let Words {
        kind, ref heading, ..
    } = section[0];
    let places: Vec<&str> = section.iter().map(|words| words.place.as_str()).collect();
    let places = places.join(", ");
    let text = if places.is_empty() {
        heading.clone()
    } else {
        format!("{heading}: {places}")
    };
    Note { kind, text }
}
