//! A puzzle's rules in words.

use sudonet_grid::figure::{Explanation, Figure};
use sudonet_grid::list;

use super::card::Card;
use super::drawing::pencilled_cells;

/// One rule. Neither part is escaped yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Paragraph {
    /// Such as `Cages`. Empty for a rule that has no name.
    pub(super) name: String,
    pub(super) text: String,
}

impl Paragraph {
    fn nameless(text: String) -> Self {
        Self {
            name: String::new(),
            text,
        }
    }

    pub(super) fn characters(&self) -> usize {
        self.name.chars().count() + self.text.chars().count()
    }
}

/// Every rule, even those that are drawn, since a reader may not know what a drawing means.
pub(super) fn paragraphs(card: &Card, figure: &Figure) -> Vec<Paragraph> {
    let mut paragraphs = vec![Paragraph::nameless(basic_rule(card, figure))];
    for explanation in figure.legend().explanations {
        paragraphs.push(explained(explanation));
    }
    if !pencilled_cells(&card.entry.puzzle).is_empty() {
        paragraphs.push(Paragraph {
            name: "Pencil marks".to_owned(),
            text: "A cell with small digits holds one of them.".to_owned(),
        });
    }
    paragraphs.extend(card.caveat.clone().map(Paragraph::nameless));
    paragraphs
}

fn basic_rule(card: &Card, figure: &Figure) -> String {
    let puzzle = &card.entry.puzzle;
    let side = figure.side();
    let houses = if figure.regions().is_empty() {
        "row and column"
    } else {
        "row, column and outlined area"
    };
    let digits = puzzle.shape().digits();
    let symbols: Vec<String> = digits.map(|digit| card.symbols.spell(digit)).collect();
    let are_numbers = symbols.last() == Some(&side.to_string());
    if are_numbers {
        return format!("Fill each {houses} with 1 to {side}, once each.");
    }
    let symbols = list(&symbols, "and");
    let mut rule = format!("Fill each {houses} with {symbols}, once each.");
    let does_arithmetic = puzzle
        .variant()
        .is_some_and(|variant| !variant.treats_digits_alike());
    if does_arithmetic {
        rule += &format!(" In that order, they count as 1 to {side}.");
    }
    rule
}

fn explained(explanation: Explanation) -> Paragraph {
    let mut name = explanation.name.to_owned();
    if let Some(key) = explanation.key {
        name += &format!(", {key}");
    }
    let mut text = explanation.text;
    if !explanation.places.is_empty() {
        let places = explanation.places.join(", ");
        text += &format!(" Where, with r for row and c for column: {places}.");
    }
    Paragraph { name, text }
}
