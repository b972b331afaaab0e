//! The keys under which f-puzzles' JSON keeps each kind of constraint.

use std::collections::HashMap;

use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Shape, View};

use super::item::{Item, Made, shown};
use super::{inside, negative, outside};
use crate::clue::{Clue, ClueName};
use crate::read::puzzle::fault::Fault;
use crate::read::puzzle::notes::Notes;
use crate::read::puzzle::values;

pub(super) struct Key {
    name: &'static str,
    holds: Holds,
}

/// What stands under a key.
enum Holds {
    /// A switch for a rule on the whole grid.
    Switch(Constraint),
    /// A list of the marks whose absence is a clue too.
    Negatives,
    /// A list of objects, each of this form.
    Items(Form),
}

/// The form of a key's items.
enum Form {
    /// One marked `cell`.
    Cell(fn(usize) -> Constraint),
    /// `cells`, each marked on its own.
    Cells(fn(usize) -> Constraint),
    /// `lines`, each a rule of its own.
    Lines(fn(Vec<usize>) -> Constraint),
    /// A `value` in a `cell` beside a row or a column.
    Outside(fn(View, u32) -> Constraint),
    /// These fields, and the function that reads them.
    Other(&'static [&'static str], fn(&Item) -> Made),
}

const fn switch(name: &'static str, constraint: Constraint) -> Key {
    let holds = Holds::Switch(constraint);
    Key { name, holds }
}

const fn list(name: &'static str, form: Form) -> Key {
    let holds = Holds::Items(form);
    Key { name, holds }
}

const CELLS_AND_VALUE: &[&str] = &["cells", "value", "sum"];
const LITTLE_KILLER: &[&str] = &["cell", "direction", "cells", "value", "sum"];

#[rustfmt::skip]
const KEYS: &[Key] = &[
    switch("diagonal+", Constraint::RisingDiagonal),
    switch("diagonal-", Constraint::FallingDiagonal),
    switch("antiknight", Constraint::AntiKnight),
    switch("antiking", Constraint::AntiKing),
    switch("disjointgroups", Constraint::Disjoint),
    switch("nonconsecutive", Constraint::NoDifference(1)),
    Key { name: "negative", holds: Holds::Negatives },

    list("odd", Form::Cell(Constraint::Odd)),
    list("even", Form::Cell(Constraint::Even)),
    list("minimum", Form::Cell(Constraint::Minimum)),
    list("maximum", Form::Cell(Constraint::Maximum)),
    list("rowindexer", Form::Cells(Constraint::RowIndexer)),
    list("columnindexer", Form::Cells(Constraint::ColumnIndexer)),
    list("boxindexer", Form::Cells(Constraint::BoxIndexer)),

    list("thermometer", Form::Lines(Constraint::Thermometer)),
    list("slowthermometer", Form::Lines(Constraint::SlowThermometer)),
    list("palindrome", Form::Lines(Constraint::Palindrome)),
    list("doublearrow", Form::Lines(Constraint::DoubleArrow)),
    list("regionsumline", Form::Lines(Constraint::RegionSum)),
    list("zipperline", Form::Lines(Constraint::Zipper)),
    list("renban", Form::Lines(Constraint::Renban)),
    list("nabner", Form::Lines(Constraint::Nabner)),
    list("betweenline", Form::Lines(Constraint::Between)),
    list("lockout", Form::Lines(Constraint::Lockout)),
    list("entropicline", Form::Lines(Constraint::Entropic)),
    list("modularline", Form::Lines(Constraint::Modular)),

    list("sandwichsum", Form::Outside(Constraint::Sandwich)),
    list("xsum", Form::Outside(Constraint::XSum)),
    list("skyscraper", Form::Outside(Constraint::Skyscraper)),

    list("extraregion", Form::Other(&["cells"], inside::extra_region)),
    list("killercage", Form::Other(CELLS_AND_VALUE, inside::cage)),
    list("difference", Form::Other(CELLS_AND_VALUE, inside::white_dot)),
    list("ratio", Form::Other(CELLS_AND_VALUE, inside::black_dot)),
    list("xv", Form::Other(&["cells", "value"], inside::xv)),
    list("whispers", Form::Other(&["lines", "value", "sum"], inside::whispers)),
    list("arrow", Form::Other(&["cells", "lines"], inside::arrow)),
    list("quadruple", Form::Other(&["cells", "values"], inside::quadruple)),
    list("clone", Form::Other(&["cells", "cloneCells"], inside::clone)),
    list("littlekillersum", Form::Other(LITTLE_KILLER, outside::little_killer)),
];

/// The fields that only say how an item is drawn.
const LOOKS: &[&str] = &[
    "outlineC", "fontC", "baseC", "width", "height", "angle", "size",
];

impl Key {
    pub(super) fn called(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name.eq_ignore_ascii_case(name))
    }

    /// Whether a value under this key looks like a rule. `"minimum": 17` is only a statistic.
    pub(super) fn is_set_by(&self, value: &Value) -> bool {
        let is_switch = matches!(self.holds, Holds::Switch(_));
        !values::is_empty(value) && (is_switch || value.is_array() || value.is_object())
    }

    /// The constraints under this key, whose value is not empty.
    pub(super) fn read(
        &self,
        value: &Value,
        puzzle: &Map<String, Value>,
        shape: Shape,
        notes: &mut Notes,
    ) -> Result<Vec<Clue>, Fault> {
        let expected = |what: &str| Fault::new(format!("in {:?}, {what} is expected", self.name));
        match &self.holds {
            Holds::Switch(constraint) => {
                if values::switch(value).is_none() {
                    return Err(expected("true or false"));
                }
                Ok(vec![Clue {
                    name: ClueName::of_key(self.name),
                    constraint: constraint.clone(),
                }])
            }
            Holds::Negatives => {
                let marks = value.as_array().ok_or_else(|| expected("a list"))?;
                // Reading a mark goes through all the dots, so each is read only once.
                let mut seen = HashMap::new();
                self.read_each(marks, |mark| {
                    let read = || negative::read(mark, puzzle, shape);
                    seen.entry(mark).or_insert_with(read).clone()
                })
            }
            Holds::Items(form) => {
                let list = value.as_array().ok_or_else(|| expected("a list"))?;
                self.read_each(list, |fields| self.read_item(form, fields, shape, notes))
            }
        }
    }

    /// Reads each item of a list, and names its constraints or its fault by its place.
    fn read_each<'a>(
        &self,
        list: &'a [Value],
        mut read: impl FnMut(&'a Value) -> Made,
    ) -> Result<Vec<Clue>, Fault> {
        let mut clues = Vec::new();
        for (place, item) in list.iter().enumerate() {
            let name = ClueName::of_item(self.name, place);
            for constraint in read(item).map_err(|cause| Fault::of_clue(name, cause))? {
                clues.push(Clue { name, constraint });
            }
        }
        Ok(clues)
    }

    fn read_item(&self, form: &Form, fields: &Value, shape: Shape, notes: &mut Notes) -> Made {
        let Some(members) = fields.as_object() else {
            if values::is_blank(fields) {
                return Ok(Vec::new());
            }
            return Err(format!("{} is not an object", shown(fields)));
        };
        let item = Item { fields, shape };
        let is_untouched = form.fields().iter().all(|field| item.lacks(field));
        let constraints = if is_untouched {
            Vec::new()
        } else {
            form.read(&item)?
        };
        for (field, value) in members {
            let is_known = form.fields().contains(&field.as_str())
                || LOOKS.contains(&field.as_str())
                || (field == "unique" && *value == true && self.forbids_repeats());
            // Here even a switch that is off may change the rule, as `unique` does in a cage.
            if is_known || item.lacks(field) {
                continue;
            }
            if constraints.is_empty() {
                // The item only looks unfinished: its rule may be in this field.
                let known = form.fields().join(", ");
                return Err(format!(
                    "the field \"{field:.30}\" cannot be read; this key's fields are {known}"
                ));
            }
            notes.leave_unread(field);
        }
        Ok(constraints)
    }

    fn forbids_repeats(&self) -> bool {
        matches!(self.name, "killercage" | "extraregion")
    }
}

impl Form {
    /// The fields that `read` takes in.
    fn fields(&self) -> &'static [&'static str] {
        match self {
            Self::Cell(_) => &["cell"],
            Self::Cells(_) => &["cells"],
            Self::Lines(_) => &["lines"],
            Self::Outside(_) => &["cell", "value", "sum"],
            Self::Other(fields, _) => fields,
        }
    }

    fn read(&self, item: &Item) -> Made {
        match *self {
            Self::Cell(make) => Ok(vec![make(item.cell()?)]),
            Self::Cells(make) => item.each_cell(make),
            Self::Lines(make) => item.each_line(make),
            Self::Outside(make) => outside::along_line(item, make),
            Self::Other(_, read) => read(item),
        }
    }
}
