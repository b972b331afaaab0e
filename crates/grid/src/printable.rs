//! Keeps text from the input from steering a terminal.

use std::borrow::Cow;

/// Text that is safe to show on one line of a terminal.
///
/// Tabs and line breaks become spaces. Other control characters, and those that change the
/// direction of text, become `�`.
///
/// ```
/// assert_eq!(sudonet_grid::printable("red\x1b[31m\ntext"), "red�[31m text");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.chars().any(steers) {
        return Cow::Borrowed(text);
    }
    let tame = |symbol: char| match symbol {
        _ if !steers(symbol) => symbol,
        _ if symbol.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(tame).collect()
}

fn steers(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
