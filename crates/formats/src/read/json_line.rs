//! What a line that starts at the margin says about the JSON before it.

use serde::de::IgnoredAny;

/// Whether a line is a whole list or object that nothing joins to the lines around it, as in JSON
/// Lines. `next_mark` is the first mark after the line.
pub(super) fn is_whole_value(line: &[u8], next_mark: Option<u8>) -> bool {
    matches!(line.first(), Some(b'{' | b'['))
        && !matches!(next_mark, Some(b',' | b']' | b'}'))
        && serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(line)).is_ok()
}

/// Whether a line opens with a word that no JSON has: a game id, a link or a run of cells.
pub(super) fn is_text(line: &[u8]) -> bool {
    let length = line
        .iter()
        .take_while(|byte| !b" \t,]}".contains(byte))
        .count();
    length >= 12 && !matches!(line[0], b'"' | b'{' | b'[' | b'#' | b'/')
}

/// Whether a line between two records is for the reader of text.
pub(super) fn is_other_notation(head: &[u8]) -> bool {
    let is_section = head.starts_with(b"[") && head.get(1).is_some_and(u8::is_ascii_uppercase);
    is_section || !matches!(head.first(), Some(b'{' | b'[' | b'"' | b']' | b'}' | b')'))
}
