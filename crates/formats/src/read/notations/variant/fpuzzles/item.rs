//! One item of a key's list, such as a cage, a line or a dot, and the fields that many kinds share.

use regex::regex;
use serde_json::Value;
use sudonet_grid::{Constraint, Shape};

use crate::read::puzzle::fault::counted;
use crate::read::puzzle::values;

/// The constraints that an item makes, or why it cannot be read. An item that its editor left
/// unfinished makes none.
pub(super) type Made = Result<Vec<Constraint>, String>;

pub(super) struct Item<'a> {
    pub fields: &'a Value,
    pub shape: Shape,
}

/// A cell's row and column as its name has them. The grid starts at 1, so 0 is outside it.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Spot {
    /// Reads a name such as `R3C10`.
    pub(super) fn named(name: &Value) -> Result<Self, String> {
        let pattern = regex!("^ *[rR]([0-9]+)[cC]([0-9]+) *$");
        let Some(found) = name.as_str().and_then(|name| pattern.captures(name)) else {
            return Err(format!("{} is not a cell such as R1C1", shown(name)));
        };
        // A number that is too long to hold is off any grid.
        Ok(Self {
            row: found[1].parse().unwrap_or(usize::MAX),
            column: found[2].parse().unwrap_or(usize::MAX),
        })
    }

    /// Its cell, if it is on the grid.
    pub(super) fn cell(self, shape: Shape) -> Option<usize> {
        let on_grid = 1..=shape.side();
        if on_grid.contains(&self.row) && on_grid.contains(&self.column) {
            Some((self.row - 1) * shape.side() + self.column - 1)
        } else {
            None
        }
    }
}

impl Item<'_> {
    /// Whether a field is missing, blank or an empty list.
    pub(super) fn lacks(&self, field: &str) -> bool {
        let value = &self.fields[field];
        values::is_blank(value) || value.as_array().is_some_and(Vec::is_empty)
    }

    /// The name in its field `cell`.
    pub(super) fn cell_name(&self) -> Result<&Value, String> {
        if self.lacks("cell") {
            return Err("\"cell\" is missing".to_owned());
        }
        Ok(&self.fields["cell"])
    }

    pub(super) fn cell(&self) -> Result<usize, String> {
        self.on_grid(self.cell_name()?)
    }

    pub(super) fn cells(&self) -> Result<Vec<usize>, String> {
        self.cells_in("cells")
    }

    /// The cells that a field lists. There is at least one.
    pub(super) fn cells_in(&self, field: &str) -> Result<Vec<usize>, String> {
        if self.lacks(field) {
            return Err(format!("{field:?} lists no cells"));
        }
        self.all_on_grid(&self.fields[field])
    }

    pub(super) fn pair(&self) -> Result<[usize; 2], String> {
        <[usize; 2]>::try_from(self.cells()?)
            .map_err(|cells| format!("\"cells\" has {}, not 2", counted(cells.len(), "cell")))
    }

    /// The items of a field that must be a list, if it is there at all.
    pub(super) fn list(&self, field: &str) -> Result<&[Value], String> {
        match &self.fields[field] {
            Value::Array(list) => Ok(list),
            value if values::is_blank(value) => Ok(&[]),
            _ => Err(format!("{field:?} is not a list")),
        }
    }

    /// A constraint for each of its cells.
    pub(super) fn each_cell(&self, make: fn(usize) -> Constraint) -> Made {
        Ok(self.cells()?.into_iter().map(make).collect())
    }

    /// A constraint for each of its lines.
    pub(super) fn each_line(&self, make: impl Fn(Vec<usize>) -> Constraint) -> Made {
        Ok(self.lines()?.into_iter().map(make).collect())
    }

    /// Its finished lines. A click that was never dragged leaves a line of one cell.
    pub(super) fn lines(&self) -> Result<Vec<Vec<usize>>, String> {
        let mut lines = Vec::new();
        for names in self.list("lines")? {
            let line = self.all_on_grid(names)?;
            if line.len() > 1 {
                lines.push(line);
            }
        }
        Ok(lines)
    }

    /// Its number, unless that is blank.
    pub(super) fn value(&self) -> Result<Option<u32>, String> {
        let written = [&self.fields["sum"], &self.fields["value"]];
        let Some(value) = written.into_iter().find(|value| !values::is_blank(value)) else {
            return Ok(None);
        };
        if let Some(number) = values::whole_number(value) {
            return Ok(Some(number));
        }
        let fault = match values::number(value) {
            None => "is not a number",
            Some(number) if number < 0.0 => "is below zero",
            Some(number) if number.fract() != 0.0 => "is not a whole number",
            Some(_) => "is too large",
        };
        Err(format!("the value {} {fault}", shown(value)))
    }

    /// The sum of some digits, unless it shows none. Editors then write a blank or a 0.
    pub(super) fn total(&self) -> Result<Option<u32>, String> {
        Ok(self.value()?.filter(|&sum| sum > 0))
    }

    /// A difference or a ratio. One too large to hold cannot be met, and nor can the largest.
    pub(super) fn small_value(&self, usual: u8) -> Result<u8, String> {
        match self.value()? {
            Some(value) => Ok(value.try_into().unwrap_or(u8::MAX)),
            None => Ok(usual),
        }
    }

    fn all_on_grid(&self, names: &Value) -> Result<Vec<usize>, String> {
        let Some(names) = names.as_array() else {
            return Err(format!("{} is not a list of cells", shown(names)));
        };
        names.iter().map(|name| self.on_grid(name)).collect()
    }

    fn on_grid(&self, name: &Value) -> Result<usize, String> {
        let side = self.shape.side();
        Spot::named(name)?
            .cell(self.shape)
            .ok_or_else(|| format!("the cell {} is off the {side}×{side} grid", shown(name)))
    }
}

/// The items of a list. Anything else has none.
pub(super) fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> + Clone {
    list.and_then(Value::as_array).into_iter().flatten()
}

/// The start of a value, for an error.
pub(super) fn shown(value: &Value) -> String {
    format!("{:.20}", value.to_string())
}
