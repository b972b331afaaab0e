//! Small helpers for text that people read: lists, counts, and names that came from the input.

use std::borrow::Cow;
use std::fmt::Display;

/// Items as in `a, b and c`.
pub fn list(items: &[impl Display], conjunction: &str) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// A count and its noun, as in `1 guess` or `5,832 messages`.
pub fn counted(count: u64, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// A count with commas between its thousands, as in `5,832`.
pub fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

/// The same text, with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// The sentence that goes with the result for a puzzle that was only partly read. It names the
/// parts that were ignored, and is `None` if there are none.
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
    let names = list(&names, "and");
    Some(format!(
        "This holds for the rules that were read. Not read: {names}."
    ))
}

/// Text that is safe to show on one line of a terminal.
///
/// Tabs and line breaks become spaces. Other control characters, and those that change the
/// direction of text, become `�`.
///
/// ```
/// assert_eq!(sudonet_grid::printable("red\x1b[31m\ntext"), "red�[31m text");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(controls_terminal) {
        return Cow::Borrowed(text);
    }
    text.chars().map(harmless).collect()
}

fn harmless(symbol: char) -> char {
    if !controls_terminal(symbol) {
        symbol
    } else if symbol.is_whitespace() {
        ' '
    } else {
        char::REPLACEMENT_CHARACTER
    }
}

/// Whether a character could move the cursor, break the line, or change the direction of text.
fn controls_terminal(symbol: char) -> bool {
    let is_direction_mark = matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_line_separator = matches!(symbol, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    symbol.is_control() || is_direction_mark || is_line_separator || sets_direction
}
