//! Keeps one copy of each value, so that a page stays small.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// Numbers distinct values in the order that they come. It serialises as an array of them.
#[derive(Default)]
pub(super) struct Interned<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Interned<T> {
    pub(super) fn add(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Interned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values: Vec<_> = self.0.iter().collect();
        values.sort_unstable_by_key(|&(_, number)| number);
        serializer.collect_seq(values.into_iter().map(|(value, _)| value))
    }
}
