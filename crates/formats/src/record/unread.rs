//! The parts of a record that the reader did not understand.
//!
//! No list of rules is ever complete, so the reader does not look for them. Each notation takes
//! what it understands, and the record keeps the names of the rest. A variant without its rules
//! nearly always has several solutions or none, so those two verdicts are withheld.

use sudonet_grid::{list, printable};

use crate::complaint::{Advice, Complaint};

/// The value of `--ignore` that passes over every part.
const EVERY_PART: &str = "all";

/// A part of a record that was not read, and that may hold a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unread {
    /// Its key or column, or a word for text that has none.
    pub name: String,
    /// Whether the user has said to pass over it.
    pub is_ignored: bool,
}

impl Unread {
    pub(crate) fn new(name: &str) -> Self {
        let name: String = name.trim().chars().take(60).collect();
        Self {
            name: printable(&name).into_owned(),
            is_ignored: false,
        }
    }

    /// Whether a value of `--ignore` covers this part. One value may list several names.
    pub(crate) fn is_covered_by(&self, value: &str) -> bool {
        let covers = |name: &str| name == EVERY_PART || name.eq_ignore_ascii_case(&self.name);
        covers(value) || value.split(',').any(|name| covers(name.trim()))
    }
}

/// Why a verdict is withheld, if the user has not passed over every unread part.
pub(crate) fn objection(unread: &[Unread]) -> Option<Complaint> {
    let mut names = Vec::new();
    for part in unread {
        if !part.is_ignored {
            names.push(part.name.as_str());
        }
    }
    let advice = match names[..] {
        [] => return None,
        [name] => Advice::Ignore(name.to_owned()),
        _ => Advice::IgnoreSeveral,
    };
    let quoted: Vec<String> = names.iter().map(|name| format!("\"{name}\"")).collect();
    let cause = format!(
        "sudonet does not read {}, and the rest does not have just one solution",
        list(&quoted, "and")
    );
    Some(Complaint::new(cause).advising(advice))
}
