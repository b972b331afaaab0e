//! The place of a record in its input.

use std::fmt;
use std::sync::Arc;

use sudonet_grid::printable;

/// A line of a named input. It displays as `file:line`, safe for a terminal.
///
/// An input may have an empty name, as the text of a form does. Its lines display as `line 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    line: u64,
}

impl Source {
    /// A line, counting from 1, of the input with this name.
    pub fn new(name: &str, line: u64) -> Self {
        Self {
            name: printable(name).into(),
            line,
        }
    }

    /// Another line of the same input. The two share their name.
    #[inline]
    pub fn at(&self, line: u64) -> Self {
        Self {
            name: Arc::clone(&self.name),
            line,
        }
    }

    /// The input's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line, counting from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name.is_empty() {
            write!(f, "line {}", self.line)
        } else {
            write!(f, "{}:{}", self.name, self.line)
        }
    }
}
