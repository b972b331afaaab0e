//! The keys under which f-puzzles' JSON keeps each kind of constraint.

use std::collections::BTreeSet;

use regex::regex;
use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Shape};

use crate::read::puzzle::fault::counted;
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::values;

type Object = Map<String, Value>;

/// Reads one item of a key's list. An item that its editor left unfinished may be no rule.
type ReadItem = fn(&Item) -> Result<Vec<Constraint>, String>;

const SWITCHES: &[(&str, Constraint)] = &[
    ("diagonal+", Constraint::RisingDiagonal),
    ("diagonal-", Constraint::FallingDiagonal),
    ("antiknight", Constraint::AntiKnight),
    ("antiking", Constraint::AntiKing),
    ("disjointgroups", Constraint::Disjoint),
    ("nonconsecutive", Constraint::NoDifference(1)),
];

const LISTS: &[(&str, ReadItem)] = &[
    ("extraregion", |item| {
        Ok(vec![Constraint::ExtraRegion(item.cells()?)])
    }),
    ("killercage", cage),
    ("thermometer", |item| item.lines(Constraint::Thermometer)),
    ("palindrome", |item| item.lines(Constraint::Palindrome)),
    ("whispers", whispers),
    ("difference", |item| {
        Ok(vec![Constraint::WhiteDot(
            item.pair()?,
            item.small_value(1)?,
        )])
    }),
    ("ratio", |item| {
        Ok(vec![Constraint::BlackDot(
            item.pair()?,
            item.small_value(2)?,
        )])
    }),
    ("odd", |item| Ok(vec![Constraint::Odd(item.cell()?)])),
    ("even", |item| Ok(vec![Constraint::Even(item.cell()?)])),
    ("xv", xv),
];

/// The key that lists the marks whose absence is a clue too.
const NEGATIVE: &str = "negative";

/// The fields of an item that are read, and those that only say how it is drawn.
const ITEM_FIELDS: &[&str] = &[
    "cell", "cells", "lines", "value", "sum", "outlineC", "fontC", "baseC", "width", "height",
    "angle", "size",
];

pub(crate) fn is_key(key: &str) -> bool {
    let is_it = |known: &str| known.eq_ignore_ascii_case(key);
    is_it(NEGATIVE)
        || SWITCHES.iter().any(|(known, _)| is_it(known))
        || LISTS.iter().any(|(known, _)| is_it(known))
}

/// The constraints under a key that is set, given in lower case.
pub(crate) fn read(
    key: &str,
    value: &Value,
    object: &Object,
    shape: Shape,
    notes: &mut Notes,
) -> Result<Vec<Constraint>, String> {
    if let Some((_, constraint)) = SWITCHES.iter().find(|(known, _)| *known == key) {
        return match values::switch(value) {
            Some(_) => Ok(vec![constraint.clone()]),
            None => Err("true or false is expected".to_owned()),
        };
    }
    let list = value.as_array().ok_or("a list is expected")?;
    let Some((_, read_item)) = LISTS.iter().find(|(known, _)| *known == key) else {
        return negatives(list, object, shape);
    };
    let mut constraints = Vec::new();
    for fields in list {
        constraints.extend(read_item(&Item { fields, shape })?);
        // Here even a switch that is off may change the rule, as `unique` does in a cage.
        for (field, value) in fields.as_object().into_iter().flatten() {
            let is_usual = field == "unique" && *value == true;
            let is_read = is_usual || ITEM_FIELDS.contains(&field.as_str());
            if !is_read && !values::is_blank(value) {
                notes.leave_unread(field);
            }
        }
    }
    Ok(constraints)
}

pub(crate) fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> + Clone {
    list.and_then(Value::as_array).into_iter().flatten()
}

fn cage(item: &Item) -> Result<Vec<Constraint>, String> {
    // Editors write a 0 for a cage that shows no sum.
    let sum = item.value()?.filter(|&sum| sum > 0);
    Ok(vec![Constraint::Cage(item.cells()?, sum)])
}

fn whispers(item: &Item) -> Result<Vec<Constraint>, String> {
    let gap = item.small_value(item.shape.side().div_ceil(2) as u8)?;
    item.lines(|line| Constraint::Whisper(line, gap))
}

fn xv(item: &Item) -> Result<Vec<Constraint>, String> {
    let letter = &item.fields["value"];
    match letter.as_str().map(str::trim) {
        Some("X" | "x") => Ok(vec![Constraint::X(item.pair()?)]),
        Some("V" | "v") => Ok(vec![Constraint::V(item.pair()?)]),
        _ if values::is_blank(letter) => Ok(Vec::new()),
        _ => Err(format!(
            "the value {:.20} is neither X nor V",
            letter.to_string()
        )),
    }
}

fn negatives(list: &[Value], object: &Object, shape: Shape) -> Result<Vec<Constraint>, String> {
    // A negative dot covers each value that the puzzle's dots of that colour have.
    let dot_values = |key: &str, usual: u8| {
        let mut used = BTreeSet::new();
        for fields in items(object.get(key)) {
            used.insert(Item { fields, shape }.small_value(usual)?);
        }
        if used.is_empty() {
            used.insert(usual);
        }
        Ok::<_, String>(used.into_iter())
    };
    let mut constraints = Vec::new();
    let mut seen = Vec::new();
    for item in list {
        if seen.contains(&item) {
            continue;
        }
        seen.push(item);
        match item.as_str() {
            Some("xv") => constraints.push(Constraint::NoXv),
            Some("ratio") => constraints.extend(dot_values("ratio", 2)?.map(Constraint::NoRatio)),
            Some("difference") => {
                constraints.extend(dot_values("difference", 1)?.map(Constraint::NoDifference))
            }
            Some("foglight" | "fogofwar") => {}
            _ => {
                return Err(format!(
                    "{:.30} is a constraint that sudonet lacks",
                    item.to_string()
                ));
            }
        }
    }
    Ok(constraints)
}

/// One cage, line or dot.
struct Item<'a> {
    fields: &'a Value,
    shape: Shape,
}

impl Item<'_> {
    fn cell(&self) -> Result<usize, String> {
        cell(&self.fields["cell"], self.shape)
    }

    fn cells(&self) -> Result<Vec<usize>, String> {
        cells(&self.fields["cells"], self.shape)
    }

    fn pair(&self) -> Result<[usize; 2], String> {
        <[usize; 2]>::try_from(self.cells()?)
            .map_err(|cells| format!("an item has {}, not 2", counted(cells.len(), "cell")))
    }

    /// A constraint for each of its lines.
    fn lines(&self, make: impl Fn(Vec<usize>) -> Constraint) -> Result<Vec<Constraint>, String> {
        let lines = self.fields["lines"]
            .as_array()
            .ok_or("an item has no \"lines\"")?;
        lines
            .iter()
            .map(|line| cells(line, self.shape).map(&make))
            .collect()
    }

    fn value(&self) -> Result<Option<u32>, String> {
        let written = [&self.fields["sum"], &self.fields["value"]];
        let Some(value) = written.into_iter().find(|value| !values::is_blank(value)) else {
            return Ok(None);
        };
        match values::whole_number(value) {
            Some(number) => Ok(Some(number)),
            None => Err(format!(
                "the value {:.20} is not a number",
                value.to_string()
            )),
        }
    }

    /// A difference or a ratio. One too large to hold cannot be met, and nor can the largest.
    fn small_value(&self, usual: u8) -> Result<u8, String> {
        Ok(self
            .value()?
            .map_or(usual, |value| value.try_into().unwrap_or(u8::MAX)))
    }
}

fn cells(names: &Value, shape: Shape) -> Result<Vec<usize>, String> {
    let names = names.as_array().filter(|names| !names.is_empty());
    names
        .ok_or("an item has no cells")?
        .iter()
        .map(|name| cell(name, shape))
        .collect()
}

fn cell(name: &Value, shape: Shape) -> Result<usize, String> {
    let side = shape.side();
    let pattern = regex!("^ *[rR]([0-9]+)[cC]([0-9]+) *$");
    let Some(found) = name.as_str().and_then(|name| pattern.captures(name)) else {
        return Err(format!(
            "{:.20} is not a cell such as R1C1",
            name.to_string()
        ));
    };
    let on_grid = |number: &str| {
        number
            .parse()
            .ok()
            .filter(|number| (1..=side).contains(number))
    };
    match (on_grid(&found[1]), on_grid(&found[2])) {
        (Some(row), Some(column)) => Ok((row - 1) * side + column - 1),
        _ => Err(format!(
            "the cell {:.20} is off the {side}×{side} grid",
            name.to_string()
        )),
    }
}
