//! Candidates, groups and contradictions in a player's words. Phrases start in lower case, and have no full stop.

use crate::{CandidateId, Contradiction, Cover, Flaw, GroupId, Layout, Meaning};

impl Contradiction {
    /// One sentence, in a player's words or the cover's names.
    pub fn describe(self, cover: &Cover) -> String {
        cover.layout().contradiction(self)
    }
}

impl Flaw {
    /// One sentence, in a player's words or the cover's names.
    pub fn describe_in(self, cover: &Cover) -> String {
        cover.layout().flaw(self)
    }
}

impl Layout {
    /// A candidate's value, such as `r3c5 is not 7`.
    pub fn claim(&self, candidate: CandidateId, truth: bool) -> String {
        let not = if truth { "" } else { "not " };
        match (self.locate(candidate), self.combination(candidate)) {
            (Some((cell, digit)), _) => {
                format!("{} is {not}{}", self.cell(cell), self.digit(digit))
            }
            (_, Some((cage, digits))) => format!("{cage} is {not}{}", self.sum(digits)),
            _ if let Some((cage, digit)) = self.absence(candidate) => {
                format!(
                    "{cage} {} hold {}",
                    if truth { "cannot" } else { "must" },
                    self.digit(digit)
                )
            }
            _ => format!("{} is {not}chosen", self.quoted(candidate)),
        }
    }

    /// A combination, such as `6+9`.
    pub fn sum(&self, digits: &[u8]) -> String {
        digits
            .iter()
            .map(|&digit| self.digit(digit))
            .collect::<Vec<_>>()
            .join("+")
    }

    /// Quotes keep a name with spaces apart from the sentence.
    pub fn quoted(&self, candidate: CandidateId) -> String {
        let name = self.candidate(candidate);
        if name.contains([' ', ',']) {
            format!("\"{name}\"")
        } else {
            name.to_owned()
        }
    }

    /// A group, such as `r3c5` or `7 in box 2`.
    pub fn topic(&self, group: GroupId) -> String {
        match self.meaning(group) {
            Meaning::Cell(cell) | Meaning::Parity { cell, .. } => self.cell(*cell),
            Meaning::Digit { house, digit, .. }
            | Meaning::CageDigit { cage: house, digit }
            | Meaning::CageWays { cage: house, digit } => {
                format!("{} in {house}", self.digit(*digit))
            }
            Meaning::Cage { cage, .. } => cage.clone(),
            Meaning::Tie {
                cell, digit, other, ..
            } => {
                format!(
                    "{} in {} against {}",
                    self.digit(*digit),
                    self.cell(*cell),
                    self.cell(*other)
                )
            }
            Meaning::Named => self.group(group).to_owned(),
        }
    }

    /// Why a group's last live candidate is true.
    pub fn last_in(&self, group: GroupId, last: CandidateId) -> String {
        match self.meaning(group) {
            Meaning::Cell(_) => "the only digit left in that cell".to_owned(),
            Meaning::Parity { parity, .. } => format!("the only {parity} digit left in that cell"),
            Meaning::Cage { .. } => "the only way left to make its sum".to_owned(),
            Meaning::CageDigit { .. } if self.absence(last).is_some() => {
                "as it has no place left for one".to_owned()
            }
            Meaning::CageWays { .. } if self.absence(last).is_some() => {
                "as no way left to make its sum has one".to_owned()
            }
            Meaning::CageWays { digit, .. } => {
                format!(
                    "the only way left to make its sum with the {} that it must hold",
                    self.digit(*digit)
                )
            }
            Meaning::CageDigit { digit, .. } if self.locate(last).is_none() => {
                format!(
                    "the only way left to make its sum, as it has no place for {}",
                    self.digit(*digit)
                )
            }
            Meaning::CageDigit { cage, digit } => {
                format!(
                    "the only place left for the {} that {cage} needs",
                    self.digit(*digit)
                )
            }
            Meaning::Digit { .. } => format!("the only place left for {}", self.topic(group)),
            Meaning::Tie { .. } | Meaning::Named => {
                format!("the only candidate left for {}", self.topic(group))
            }
        }
    }

    /// Why a true candidate rules out another of its group.
    pub fn exclusion(&self, group: GroupId, placed: CandidateId, loser: CandidateId) -> String {
        let (claim, places) = (
            self.claim(placed, true),
            [self.locate(placed), self.locate(loser)],
        );
        match (self.meaning(group), places) {
            (Meaning::Named, _) => format!("{claim}, and {} takes only one", self.topic(group)),
            (_, [Some((cell, _)), Some((same, _))]) if cell == same => {
                format!("{claim}, and a cell holds one digit")
            }
            (&Meaning::Tie { cell, tie, .. }, [Some((source, digit)), Some((target, _))]) => {
                let tie = if target == cell { tie } else { tie.reversed() };
                tie.between(
                    &self.cell(target),
                    &format!("the {} in {}", self.digit(digit), self.cell(source)),
                )
            }
            (
                Meaning::Digit { house, digit, .. } | Meaning::CageDigit { cage: house, digit },
                [Some(_), Some(_)],
            ) => {
                format!(
                    "{claim}, and {house} holds {} only once",
                    self.digit(*digit)
                )
            }
            (Meaning::CageDigit { cage, digit }, [Some(_), None]) => {
                format!("{claim}, so {cage} holds {}", self.digit(*digit))
            }
            (Meaning::CageDigit { digit, .. }, [None, Some(_)])
                if self.absence(placed).is_none() =>
            {
                format!("{claim}, which has no {}", self.digit(*digit))
            }
            _ => claim,
        }
    }

    /// Why the live candidates of one group use up another, where either belongs to a variant's cage or tie.
    pub fn confinement(&self, base: GroupId, host: GroupId) -> Option<String> {
        let digit = |digit: &u8| self.digit(*digit);
        Some(match (self.meaning(base), self.meaning(host)) {
            (Meaning::Cage { .. }, Meaning::CageDigit { cage, digit: spare }) => {
                format!(
                    "{cage} cannot hold {}, as no way left to make its sum has one",
                    digit(spare)
                )
            }
            (
                Meaning::Cage { .. },
                Meaning::CageWays {
                    cage,
                    digit: needed,
                },
            ) => {
                format!(
                    "{cage} must hold {}, as every way left to make its sum has one",
                    digit(needed)
                )
            }
            (
                Meaning::CageWays { digit: needed, .. },
                Meaning::CageDigit { cage, digit: spare },
            ) if needed != spare => {
                format!(
                    "{cage} must hold {}, and so cannot hold {}",
                    digit(needed),
                    digit(spare)
                )
            }
            (Meaning::CageWays { digit: needed, .. }, Meaning::CageWays { cage, digit: other }) => {
                format!(
                    "{cage} must hold {}, and so {} too",
                    digit(needed),
                    digit(other)
                )
            }
            (
                Meaning::CageDigit { digit: lacking, .. },
                Meaning::CageWays {
                    cage,
                    digit: needed,
                },
            ) if lacking != needed => {
                format!(
                    "{cage} has no place left for {}, and so must hold {}",
                    digit(lacking),
                    digit(needed)
                )
            }
            (
                Meaning::CageWays {
                    cage,
                    digit: needed,
                },
                Meaning::Cage { .. },
            ) => {
                format!("{cage} must hold {}", digit(needed))
            }
            (
                Meaning::CageDigit {
                    cage,
                    digit: lacking,
                },
                Meaning::Cage { .. },
            ) => {
                format!("{cage} has no place left for {}", digit(lacking))
            }
            (
                Meaning::CageDigit { digit: lacking, .. },
                Meaning::CageDigit { cage, digit: spare },
            ) if lacking != spare => {
                format!(
                    "{cage} has no place left for {}, and so cannot hold {}",
                    digit(lacking),
                    digit(spare)
                )
            }
            (
                Meaning::CageDigit {
                    cage,
                    digit: needed,
                },
                Meaning::CageDigit { cage: same, .. },
            ) if cage == same => {
                format!(
                    "{cage} must hold {}, as every way left to make its sum has one",
                    digit(needed)
                )
            }
            (
                Meaning::CageDigit {
                    cage,
                    digit: needed,
                },
                Meaning::Digit { house, .. } | Meaning::CageDigit { cage: house, .. },
            ) => {
                format!(
                    "{cage} must hold {}, which fits only in {house}, so it is nowhere else in {house}",
                    digit(needed)
                )
            }
            (
                Meaning::Digit {
                    house,
                    digit: needed,
                    ..
                },
                Meaning::CageDigit { cage, .. },
            ) => {
                format!(
                    "in {house}, the digit {} fits only in {cage}, so the cage holds it there",
                    digit(needed)
                )
            }
            (
                &Meaning::Cell(_) | &Meaning::Parity { .. },
                &Meaning::Tie {
                    cell,
                    digit: spare,
                    tie,
                    other,
                },
            ) => {
                let [cell, other] = [cell, other].map(|cell| self.cell(cell));
                format!(
                    "{}, and no digit left in {other} lets it be {}",
                    tie.between(&cell, &other),
                    digit(&spare)
                )
            }
            (
                _,
                &Meaning::Tie {
                    cell, tie, other, ..
                },
            ) => {
                let [cell, other] = [cell, other].map(|cell| self.cell(cell));
                format!(
                    "{} fits only in {cell} and {other}, and {}",
                    self.topic(base),
                    tie.between(&cell, &other)
                )
            }
            (Meaning::Parity { cell, parity }, _) => {
                format!("{} must be {parity}", self.cell(*cell))
            }
            _ => return None,
        })
    }

    /// What is broken.
    pub fn contradiction(&self, contradiction: Contradiction) -> String {
        match contradiction {
            Contradiction::TwoTrue(group, [one, other]) => self.two_true(group, one, other),
            Contradiction::AllFalse(group) => self.emptied(group),
            Contradiction::Overruled(candidate, given) => {
                format!(
                    "it is given that {}, but the other clues show that {}",
                    self.claim(candidate, given),
                    self.claim(candidate, !given)
                )
            }
            Contradiction::Broken(group) => {
                format!("{} finds its condition broken", self.topic(group))
            }
        }
    }

    fn two_true(&self, group: GroupId, one: CandidateId, other: CandidateId) -> String {
        match (
            self.meaning(group),
            self.locate(one).zip(self.locate(other)),
        ) {
            (Meaning::Named, _) => {
                format!(
                    "{} and {}, but {} takes only one",
                    self.claim(one, true),
                    self.claim(other, true),
                    self.topic(group)
                )
            }
            (_, Some(((cell, first), (same, second)))) if cell == same => {
                format!(
                    "{} must be both {} and {}",
                    self.cell(cell),
                    self.digit(first),
                    self.digit(second)
                )
            }
            (
                Meaning::Digit { house, digit, .. } | Meaning::CageDigit { cage: house, digit },
                Some(((first, _), (second, _))),
            ) => {
                format!(
                    "{house} has {} twice, in {} and {}",
                    self.digit(*digit),
                    self.cell(first),
                    self.cell(second)
                )
            }
            _ => format!(
                "{}, but {}",
                self.claim(one, true),
                self.exclusion(group, other, one)
            ),
        }
    }

    fn emptied(&self, group: GroupId) -> String {
        match self.meaning(group) {
            Meaning::Cell(cell) => format!("no digit is left for {}", self.cell(*cell)),
            Meaning::Parity { cell, parity } => {
                format!(
                    "{} must be {parity}, but no {parity} digit is left for it",
                    self.cell(*cell)
                )
            }
            Meaning::Digit { .. } => format!("no place is left for {}", self.topic(group)),
            Meaning::Cage {
                cage,
                cells,
                ways: 0,
            } if cells.len() == 1 => format!("no digit can make {cage}"),
            Meaning::Cage {
                cage,
                cells,
                ways: 0,
            } => format!("no {} different digits can make {cage}", cells.len()),
            Meaning::Cage { cage, .. } => format!("no way is left to make {cage}"),
            Meaning::CageDigit { cage, digit } => {
                format!(
                    "{cage} must hold {}, but has no place left for it",
                    self.digit(*digit)
                )
            }
            Meaning::CageWays { cage, digit } => {
                format!(
                    "{cage} holds {}, but no way left to make its sum does",
                    self.digit(*digit)
                )
            }
            Meaning::Tie { .. } | Meaning::Named => {
                format!("no candidate is left for {}", self.topic(group))
            }
        }
    }

    /// Why there is no solution.
    pub fn flaw(&self, flaw: Flaw) -> String {
        match flaw {
            Flaw::Clash(clues) => {
                let shape = self.shape().unwrap_or(crate::Shape::CLASSIC);
                let [(first, digit), (second, _)] = clues.map(|clue| shape.locate(clue));
                let (houses, others) = (shape.houses_of(first), shape.houses_of(second));
                let kind = (0..2)
                    .find(|&kind| houses[kind] == others[kind])
                    .unwrap_or(2);
                let [first, second] = [first, second].map(|cell| shape.cell_name(cell));
                let house = ["row", "column", "box"][kind];
                format!(
                    "clues {first} and {second} both put {} in {house} {}",
                    self.digit(digit),
                    houses[kind] + 1
                )
            }
            Flaw::Contradiction(contradiction) => self.contradiction(contradiction),
            Flaw::Exhausted(group) => format!(
                "every choice left for {} leads to a contradiction",
                self.topic(group)
            ),
            Flaw::EitherWay(candidate) => {
                format!(
                    "whether or not {}, a contradiction follows",
                    self.claim(candidate, true)
                )
            }
        }
    }
}
