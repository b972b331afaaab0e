//! An array or object whose closing bracket has not come yet.

use std::mem;

use serde_json::{Map, Value};

use super::token::JsonResult;
use crate::read::puzzle::fields;

#[derive(Default)]
pub(crate) struct Container {
    /// The line of its opening bracket.
    pub line: u64,
    pub is_object: bool,
    /// An array's elements, or an object's keys and values in turn.
    pub parts: Vec<Part>,
    /// How many of an object's parts its scope has been told of.
    pub noted: usize,
    /// Whether records have come out of it.
    pub has_streamed: bool,
    /// Whether its grids may be part of one record, as under `history`.
    pub is_detail: bool,
    /// How many bytes the containers around it held when it opened.
    pub held_outside: usize,
}

/// An element, a key or a value.
pub(crate) struct Part {
    pub line: u64,
    pub value: JsonResult,
}

impl Container {
    /// Whether it is an object whose last key has no value yet.
    pub(crate) fn awaits_value(&self) -> bool {
        self.is_object && self.parts.len() % 2 == 1
    }

    pub(crate) fn awaits_key(&self) -> bool {
        self.is_object && !self.awaits_value()
    }

    /// Whether it is an array whose elements are known to be records.
    pub(crate) fn is_list_of_records(&self) -> bool {
        !self.is_object && self.has_streamed
    }

    /// The last element, key or value, unless it is broken.
    pub(crate) fn last_value(&self) -> Option<&Value> {
        self.parts.last()?.value.as_ref().ok()
    }

    /// Whether the grids in its next value may be part of one record.
    pub(crate) fn awaits_details(&self) -> bool {
        let key = self.last_value().and_then(Value::as_str);
        self.is_detail || (self.awaits_value() && key.is_some_and(fields::is_game))
    }

    /// Puts its parts together. One broken part breaks the whole.
    pub(crate) fn take_value(&mut self) -> JsonResult {
        let mut values = Vec::with_capacity(self.parts.len());
        for part in mem::take(&mut self.parts) {
            values.push(part.value?);
        }
        if !self.is_object {
            return Ok(Value::Array(values));
        }
        let mut members = Map::new();
        for pair in values.chunks_mut(2) {
            let [Value::String(key), value] = pair else {
                return Err("a key or a value is missing".to_owned());
            };
            if members.contains_key(key) {
                return Err(format!("the key \"{key:.60}\" is given twice"));
            }
            members.insert(mem::take(key), value.take());
        }
        Ok(Value::Object(members))
    }
}
