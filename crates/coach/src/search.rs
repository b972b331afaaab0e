//! The coach has no search of its own. Its caller supplies one.

use std::error::Error;

use sudonet_grid::{Problem, ProblemAnswer};

/// A function that finds a problem's verdict, by search if need be.
pub type Search<'a> =
    &'a mut dyn FnMut(&Problem) -> Result<ProblemAnswer, Box<dyn Error + Send + Sync>>;
