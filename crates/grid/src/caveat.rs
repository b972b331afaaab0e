//! What goes with a result for a puzzle that was only partly read.

use crate::{list, printable};

/// The sentence that names the parts that were not read, if there are any.
///
/// ```
/// let caveat = sudonet_grid::caveat(&["circle"]).unwrap();
/// assert_eq!(caveat, "This holds for the rules that were read. Not read: \"circle\".");
/// ```
pub fn caveat(ignored: &[impl AsRef<str>]) -> Option<String> {
    if ignored.is_empty() {
        return None;
    }
    let quoted = |name: &str| format!("\"{}\"", printable(name));
    let names: Vec<String> = ignored.iter().map(|name| quoted(name.as_ref())).collect();
    Some(format!(
        "This holds for the rules that were read. Not read: {}.",
        list(&names, "and")
    ))
}
