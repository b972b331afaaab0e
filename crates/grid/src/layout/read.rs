//! Works out a cover's layout.
//!
//! A variant says what its own groups mean. Any other group's meaning is read from its members, and
//! never from its position, so that added groups are not mistaken for a plain sudoku's.

use std::collections::HashMap;

use super::breach::impossibility;
use super::{Layout, Meaning};
use crate::shape::{HouseKind, MOST_DIGITS};
use crate::{Cover, Diagram, GroupId, Shape, Statement, printable};

impl Cover {
    /// What each candidate and group is called in a sentence, and where it is drawn.
    pub fn layout(&self) -> &Layout {
        self.layout_slot().get_or_init(|| layout_of(self))
    }
}

fn layout_of(cover: &Cover) -> Layout {
    let candidate_names = cover
        .candidates()
        .map(|candidate| cover.candidate_name(candidate));
    let group_names = cover.groups().map(|group| cover.group_name(group));
    let spell = |digit| Shape::symbol(digit).to_string();
    let mut layout = Layout {
        shape: cover.shape(),
        candidates: distinct(candidate_names),
        groups: distinct(group_names),
        meanings: cover
            .groups()
            .map(|group| meaning_of(cover, group))
            .collect(),
        variant: cover.variant().cloned(),
        statements: cover
            .constraints()
            .iter()
            .map(|&group| (group, statement_of(cover, group)))
            .collect(),
        titles: HashMap::new(),
        impossible: HashMap::new(),
        digits: (0..=MOST_DIGITS as u8).map(spell).collect(),
    };
    for (&constraint, statement) in &layout.statements {
        if cover
            .diagram(constraint)
            .is_some_and(Diagram::is_impossible)
        {
            let words = impossibility(cover, constraint, statement);
            layout.impossible.insert(constraint, words);
        }
    }
    if let Some(encoding) = cover.variant().map(|variant| variant.encoding()) {
        // A saved trace may have another group of the same name, so the members must match too.
        let declared = &encoding.builder;
        let members_by_name: HashMap<_, _> =
            declared.group_names.iter().zip(&declared.members).collect();
        for group in cover.groups() {
            if let Some((name, meaning)) = encoding.meanings.get_key_value(cover.group_name(group))
                && members_by_name[name] == cover.members(group)
            {
                layout.meanings[group.index()] = meaning.clone();
                if let Some(&title) = encoding.titles.get(name) {
                    layout.titles.insert(group, title);
                }
            }
        }
    }
    layout
}

/// A constraint's words, made safe to print.
fn statement_of(cover: &Cover, constraint: GroupId) -> Statement {
    let mut statement = cover.statement(constraint).cloned().unwrap_or_default();
    for words in [
        &mut statement.title,
        &mut statement.subject,
        &mut statement.sentence,
    ] {
        *words = printable(words).into_owned();
    }
    statement
}

/// What a group's members show it to be.
fn meaning_of(cover: &Cover, group: GroupId) -> Meaning {
    if cover.diagram(group).is_some() {
        return Meaning::Constraint;
    }
    let Some(shape) = cover.shape() else {
        return Meaning::Named;
    };
    if cover.is_cell(group) {
        let (cell, _) = shape.locate(cover.members(group)[0]);
        return Meaning::Cell(cell);
    }
    as_digit_in_house(cover, shape, group).unwrap_or(Meaning::Named)
}

/// A group as one digit's places in a house. `None` if its members are anything else, or if there
/// is nothing to call the house.
fn as_digit_in_house(cover: &Cover, shape: Shape, group: GroupId) -> Option<Meaning> {
    let members = cover.members(group);
    let (_, digit) = shape.locate(*members.first()?);
    let mut cells = Vec::new();
    for &member in members {
        let (cell, its_digit) = shape.locate(member);
        if cell >= shape.cells() || its_digit != digit {
            return None;
        }
        cells.push(cell);
    }
    cells.sort_unstable();

    let usual_kind = HouseKind::ALL
        .into_iter()
        .find(|&kind| shape.is_house(kind, &cells));
    let house = match usual_kind {
        Some(kind) => format!("{kind} {}", shape.house_of(kind, cells[0]) + 1),
        None => {
            // A group named `region 3#7` is the 7 of "region 3".
            let ending = format!("#{}", Shape::symbol(digit));
            printable(cover.group_name(group).strip_suffix(&ending)?).into_owned()
        }
    };
    Some(Meaning::Digit {
        house,
        cells,
        digit,
    })
}

/// Makes names safe to print, and numbers those that repeat or are empty.
fn distinct<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    #[derive(Default)]
    struct Uses {
        in_all: usize,
        so_far: usize,
    }
    let mut uses_by_name: HashMap<&str, Uses> = HashMap::new();
    for name in names.clone() {
        uses_by_name.entry(name).or_default().in_all += 1;
    }
    let mut distinct = Vec::new();
    for name in names {
        let uses = uses_by_name.entry(name).or_default();
        uses.so_far += 1;
        if uses.in_all > 1 || name.is_empty() {
            distinct.push(format!("{} ({})", printable(name), uses.so_far));
        } else {
            distinct.push(printable(name).into_owned());
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CandidateId;

    fn houses(layout: &Layout, cover: &Cover, candidate: CandidateId) -> Vec<String> {
        let house = |&group| match layout.meaning(group) {
            Meaning::Cell(cell) => layout.cell(*cell),
            Meaning::Digit { house, .. } => house.clone(),
            _ => format!("named {}", layout.group(group)),
        };
        cover.groups_of(candidate).iter().map(house).collect()
    }

    #[test]
    fn a_variants_groups_keep_their_own_names() {
        let shape = Shape::CLASSIC;
        let mut builder = shape.cover().to_builder();
        builder.group(
            "the diagonal#7",
            (0..9).map(|step| shape.candidate(10 * step, 7)),
        );
        builder.optional_group(
            "a\x1bpair",
            [shape.candidate(40, 7), shape.candidate(41, 8)],
        );
        let cover = builder.build().unwrap();
        let layout = cover.layout();
        let expected = [
            "r5c5",
            "row 5",
            "column 5",
            "box 5",
            "the diagonal",
            "named a�pair",
        ];
        assert_eq!(houses(layout, &cover, shape.candidate(40, 7)), expected);
        let boxes: Vec<usize> = (0..81)
            .map(|cell| shape.house_of(HouseKind::Box, cell))
            .collect();
        assert_eq!(layout.regions(), boxes);
    }

    #[test]
    fn names_that_repeat_are_numbered() {
        assert_eq!(
            distinct(["a b", "c", "a b"].into_iter()),
            ["a b (1)", "c", "a b (2)"]
        );
    }
}
