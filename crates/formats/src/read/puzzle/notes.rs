//! Sorts whatever stands beside a puzzle: it is harmless, it makes the record invalid, or it is
//! unread. Every notation hands its leftovers to this one place.

use serde_json::Value;
use sudonet_grid::{Constraint, Shape};

use super::fault::Fault;
use super::fields::{self, letters};
use super::map::CellMap;
use super::named::{CAGES_ADVICE, Named, split_remark};
use super::prose::{self, claim};
use super::{harmless, values};
use crate::read::limits;
use crate::record::unread::Unread;

/// The name under which a line of text is unread.
pub(crate) const TEXT: &str = "text";

/// The name that stands for the unread parts past the limit.
const OTHERS: &str = "others";

/// What the text and fields around a puzzle say about it.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// The variants that it is said to be.
    pub named: Vec<Named>,
    pub unread: Vec<Unread>,
    /// The jigsaw regions that a map gives it.
    pub regions: Option<Constraint>,
    /// Why it is invalid, whatever its solutions.
    pub fault: Option<Fault>,
}

impl Notes {
    pub(crate) fn is_empty(&self) -> bool {
        self.named.is_empty()
            && self.unread.is_empty()
            && self.regions.is_none()
            && self.fault.is_none()
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        for named in &other.named {
            self.name(named.clone());
        }
        for part in &other.unread {
            self.leave_unread(&part.name);
        }
        if let Some(regions) = &other.regions {
            self.set_regions(regions.clone());
        }
        if let Some(fault) = &other.fault {
            self.refuse(fault.clone());
        }
    }

    /// What a title still says about the untitled records after the one that it stands over.
    pub(crate) fn carried_over(&self) -> Self {
        let mut named = self.named.clone();
        for named in &mut named {
            named.is_doubtful = true;
        }
        Self {
            named,
            unread: self.unread.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn name(&mut self, named: Named) {
        if self.named.len() < limits::UNREAD_PARTS
            && !self.named.iter().any(|known| known.is_same_kind(&named))
        {
            self.named.push(named);
        }
    }

    pub(crate) fn leave_unread(&mut self, name: &str) {
        let part = Unread::new(name);
        if self.unread.contains(&part) {
            return;
        }
        if self.unread.len() < limits::UNREAD_PARTS {
            self.unread.push(part);
        } else if self.unread.len() == limits::UNREAD_PARTS {
            self.unread.push(Unread::new(OTHERS));
        }
    }

    pub(crate) fn refuse(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    fn set_regions(&mut self, regions: Constraint) {
        if self.regions.as_ref().is_some_and(|known| *known != regions) {
            self.refuse(Fault::new("the grid has two maps of regions"));
        }
        self.regions = Some(regions);
    }

    /// Takes a map. `place` says where it is, as in "on line 10".
    pub(crate) fn map(&mut self, map: CellMap, place: &str) {
        match map {
            CellMap::Boxes => {}
            CellMap::Regions(regions) => self.set_regions(Constraint::Regions(regions)),
            CellMap::Areas => self.refuse(Fault::new(format!(
                "the map {place} has cages, or regions that do not fit the grid; {CAGES_ADVICE}"
            ))),
            CellMap::Parity => self.refuse(Fault::new(format!(
                "the letters {place} mark odd and even cells, which must come in f-puzzles' JSON"
            ))),
        }
    }

    /// Takes a title, a label or any other line of text.
    pub(crate) fn title(&mut self, text: &str) {
        if let Some(named) = Named::in_title(text) {
            self.name(named);
        }
        let text = split_remark(text).0;
        let has_unknown_kind =
            prose::stated_kind(text).is_some_and(|kind| !harmless::is_known_kind(kind));
        if has_unknown_kind || prose::speaks_of_rules(text) || prose::describes_cells(text) {
            self.leave_unread(TEXT);
        }
    }

    /// Takes a key of JSON, a column of a table or a part of XML that no notation has read.
    pub(crate) fn field(&mut self, key: &str, value: &Value, shape: Shape) {
        let name = letters(key);
        // In ipuz, the one switch that changes a puzzle by being off.
        if name == "boxes"
            && let Some(has_boxes) = values::worded_switch(value)
        {
            if !has_boxes {
                self.leave_unread(key);
            }
            return;
        }
        if values::is_empty(value) || fields::is_players_work(&name) {
            return;
        }
        if let Some(map) = CellMap::of_value(value, shape) {
            let is_read = fields::REGIONS.contains(&name.as_str()) || matches!(map, CellMap::Boxes);
            let map = if is_read { map } else { CellMap::Areas };
            return self.map(map, &format!("in \"{key:.60}\""));
        }
        self.find_names(key, key, value);
        if let Some(fault) = deletions(key, value) {
            self.refuse(fault);
        }
        // A switch that names a variant is read, since the puzzle must then have that rule.
        let is_read = values::switch(value).is_some() && Named::in_key(key, false).is_some();
        if !is_read && !harmless::is_harmless(&name, value, shape) {
            self.leave_unread(key);
        }
    }

    /// Looks for variants' names in a value, however deep. `field` is its outermost key.
    fn find_names(&mut self, field: &str, key: &str, value: &Value) {
        let name = letters(key);
        if values::is_empty(value) || fields::is_about(key) {
            return;
        }
        if let Some(named) = Named::in_key(key, value.is_array()) {
            self.name(named);
        }
        match value {
            Value::String(text) if fields::LABEL.contains(&name.as_str()) => {
                if let Some(named) = Named::in_title(text) {
                    self.name(named);
                }
            }
            Value::String(text) if !prose::is_long(text) || Named::is_whole_of(field, text) => {
                for named in Named::in_value(field, text) {
                    self.name(named);
                }
            }
            Value::Array(items) => {
                for item in items {
                    self.find_names(field, "", item);
                }
            }
            // A rule that is listed but switched off is no rule, whatever it is called.
            Value::Object(members) if !is_switched_off(members) => {
                for (key, member) in members {
                    self.find_names(field, key, member);
                }
            }
            _ => {}
        }
    }
}

fn is_switched_off(members: &serde_json::Map<String, Value>) -> bool {
    fields::first_named(members, &["enabled", "active"]).is_some_and(values::is_empty)
}

/// The fault of a field such as `deleted: 416`, which reads as a claim about a cell.
fn deletions(key: &str, value: &Value) -> Option<Fault> {
    if !key.starts_with(['d', 'e', 'r', 'D', 'E', 'R']) {
        return None;
    }
    let text = value.to_string().replace(['"', '['], "");
    claim(&format!("{key} {text}"))
}
