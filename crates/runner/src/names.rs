//! The error for a name that no engine, search or branch has.

use std::fmt::Display;

use strum::VariantArray;

/// A name that is not one of an option's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {known}")]
pub struct UnknownName {
    name: String,
    known: String,
}

impl UnknownName {
    /// The error for a name that no value of `T` has. It lists the names that they do have.
    pub(crate) fn among<T: VariantArray + Display>(name: &str) -> Self {
        let known: Vec<String> = T::VARIANTS.iter().map(T::to_string).collect();
        Self {
            name: name.to_owned(),
            known: known.join(", "),
        }
    }
}
