//! The `locked` rule in a player's words, where it works on a variant's cages and ties.
//!
//! The rule says that if all the live candidates of one group, the base, lie in another, the host,
//! then the rest of the host is false. What that means to a player depends on both groups.

use super::{Layout, Meaning};
use crate::GroupId;

impl Layout {
    /// Why the live candidates of `base` use up `host`. `None` if there are no special words for
    /// it, as when neither belongs to a cage, a tie or an odd or even cell.
    pub fn confinement(&self, base: GroupId, host: GroupId) -> Option<String> {
        if let Meaning::Tie {
            cell,
            digit,
            tie,
            other,
        } = self.meaning(host)
        {
            let cell = self.cell(*cell);
            let other = self.cell(*other);
            let digit = self.digit(*digit);
            let rule = tie.between(&cell, &other);
            return Some(match self.meaning(base) {
                Meaning::Cell(_) | Meaning::Parity { .. } => {
                    format!("{rule}, and no digit left in {other} lets it be {digit}")
                }
                _ => {
                    let topic = self.topic(base);
                    format!("{topic} fits only in {cell} and {other}, and {rule}")
                }
            });
        }
        let host = self.meaning(host);
        match self.meaning(base) {
            Meaning::Parity { cell, parity } => {
                Some(format!("{} must be {parity}", self.cell(*cell)))
            }
            Meaning::Cage { .. } => self.all_ways_lie_in(host),
            Meaning::CageWays { cage, digit } => self.ways_with_digit_lie_in(cage, *digit, host),
            Meaning::CageDigit { cage, digit } => self.places_in_cage_lie_in(cage, *digit, host),
            Meaning::Digit { house, digit, .. } => {
                let Meaning::CageDigit { cage, .. } = host else {
                    return None;
                };
                let digit = self.digit(*digit);
                Some(format!(
                    "in {house}, the digit {digit} fits only in {cage}, so the cage holds it there"
                ))
            }
            Meaning::Cell(_) | Meaning::Tie { .. } | Meaning::Named => None,
        }
    }

    /// The base is all the ways to make a cage's sum.
    fn all_ways_lie_in(&self, host: &Meaning) -> Option<String> {
        match host {
            Meaning::CageDigit { cage, digit } => {
                let digit = self.digit(*digit);
                Some(format!(
                    "{cage} cannot hold {digit}, as no way left to make its sum has one"
                ))
            }
            Meaning::CageWays { cage, digit } => Some(self.every_way_has(cage, *digit)),
            _ => None,
        }
    }

    /// The base is the ways to make the sum of `cage` that use `digit`.
    fn ways_with_digit_lie_in(&self, cage: &str, digit: u8, host: &Meaning) -> Option<String> {
        let needed = self.digit(digit);
        match host {
            Meaning::CageDigit { cage, digit: other } if *other != digit => {
                let other = self.digit(*other);
                Some(format!(
                    "{cage} must hold {needed}, and so cannot hold {other}"
                ))
            }
            Meaning::CageWays { cage, digit: other } => {
                let other = self.digit(*other);
                Some(format!("{cage} must hold {needed}, and so {other} too"))
            }
            Meaning::Cage { .. } => Some(format!("{cage} must hold {needed}")),
            _ => None,
        }
    }

    /// The base is the places for `digit` in `cage`.
    fn places_in_cage_lie_in(&self, cage: &str, digit: u8, host: &Meaning) -> Option<String> {
        let symbol = self.digit(digit);
        let no_place = |cage: &str| format!("{cage} has no place left for {symbol}");
        match host {
            Meaning::Cage { .. } => Some(no_place(cage)),
            Meaning::CageWays { cage, digit: other } if *other != digit => {
                let other = self.digit(*other);
                Some(format!("{}, and so must hold {other}", no_place(cage)))
            }
            Meaning::CageDigit { cage, digit: other } if *other != digit => {
                let other = self.digit(*other);
                Some(format!("{}, and so cannot hold {other}", no_place(cage)))
            }
            Meaning::CageDigit { cage: other, .. } if other == cage => {
                Some(self.every_way_has(cage, digit))
            }
            Meaning::Digit { house, .. } | Meaning::CageDigit { cage: house, .. } => Some(format!(
                "{cage} must hold {symbol}, which fits only in {house}, so it is nowhere else in \
                 {house}"
            )),
            _ => None,
        }
    }

    fn every_way_has(&self, cage: &str, digit: u8) -> String {
        let digit = self.digit(digit);
        format!("{cage} must hold {digit}, as every way left to make its sum has one")
    }
}
