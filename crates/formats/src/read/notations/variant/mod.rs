//! The notations that carry their own size and rules.

pub(crate) mod finder;
mod found;
pub(crate) mod fpuzzles;
mod killer;
pub(crate) mod link;
mod lz;
mod solo;
