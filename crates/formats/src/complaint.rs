//! An error or a warning, with its advice kept apart from its cause.
//!
//! A cause reads the same anywhere. Advice depends on what the user has to work with: it displays
//! with the command line's flags, and a form can word it with its own controls.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What is wrong, and what the user can do about it. It displays as a terminal shows it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Complaint {
    /// What is wrong, and where. It names no flag, but may quote the input.
    pub cause: String,
    /// What to try, in the order in which it is said.
    pub advice: Vec<Advice>,
}

/// Something to try. It displays as the rest of its cause's sentence, punctuation included.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Advice {
    /// Read the puzzle with this side.
    Size(usize),
    /// Do so if it is a grid of this side, which only its length suggests.
    SizeIfSquare(usize),
    /// Do so if the line is one row of a grid of this side.
    SizeIfRow(usize),
    /// Add the variant of this name.
    Variant(String),
    /// Give a map of regions.
    Regions,
    /// Give the shape of box that the text names.
    Boxes,
    /// Mark the line as a remark.
    Remark,
    /// Pass over the one unread part, which has this name.
    Ignore(String),
    /// Pass over some or all of the unread parts.
    IgnoreSeveral,
    /// Name the text's code page.
    CodePage,
    /// Say that the text is UTF-16.
    Utf16,
    /// Words that are of use only in a terminal, such as another command to run.
    InTerminal(String),
}

impl Complaint {
    /// A cause with no advice.
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            advice: Vec::new(),
        }
    }

    /// The same, with one more thing to try.
    #[must_use]
    pub fn advising(mut self, advice: Advice) -> Self {
        self.advice.push(advice);
        self
    }

    /// The same, with words before its cause, such as a place.
    #[must_use]
    pub fn after(mut self, opening: &str) -> Self {
        self.cause.insert_str(0, opening);
        self
    }

    pub(crate) fn not_utf8() -> Self {
        Self::new("the text is not UTF-8").advising(Advice::CodePage)
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        for advice in &self.advice {
            write!(f, "{advice}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(side) => write!(f, "; read it with --size {side}"),
            Self::SizeIfSquare(side) => {
                write!(f, "; if it is {side}×{side}, read it with --size {side}")
            }
            Self::SizeIfRow(side) => write!(
                f,
                "; if the line is a row of a bigger grid, read it with --size {side}"
            ),
            Self::Variant(name) => write!(f, ", so give --variant {name}"),
            Self::Regions => f.write_str(", so give its regions with --regions"),
            Self::Boxes => f.write_str(", so give that --box"),
            Self::Remark => f.write_str("; if it is only a remark, put '# ' before it"),
            Self::Ignore(name) => write!(
                f,
                "; if it is no rule, `--ignore {}` passes over it",
                for_shell(name)
            ),
            Self::IgnoreSeveral => f.write_str(
                "; if they are no rules, `--ignore NAME` passes over one, and `--ignore all` over \
                 all",
            ),
            Self::CodePage => {
                f.write_str(", so name its code page with --encoding, such as windows-1252")
            }
            Self::Utf16 => f.write_str(
                ". If it is UTF-16 with no byte order mark, give --encoding utf-16le or utf-16be",
            ),
            Self::InTerminal(words) => write!(f, "; {words}"),
        }
    }
}

/// A name, in quotes if a shell would not take it as one word.
fn for_shell(name: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    if name.chars().all(is_plain) {
        name.to_owned()
    } else {
        format!("'{name}'")
    }
}
