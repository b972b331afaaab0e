//! What the start of a line says about JSON: that it opens here, or has ended before.

use serde::de::IgnoredAny;

/// Whether a line is a whole list or object that nothing joins to the lines around it, as in JSON
/// Lines. `next_mark` is the first mark after the line.
pub(crate) fn is_whole_value(line: &[u8], next_mark: Option<u8>) -> bool {
    matches!(line.first(), Some(b'{' | b'['))
        && !matches!(next_mark, Some(b',' | b']' | b'}'))
        && serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(line)).is_ok()
}

/// Whether a line opens with a word that no JSON has: a game id, a link or a run of cells.
pub(crate) fn is_text(line: &[u8]) -> bool {
    let length = line
        .iter()
        .take_while(|byte| !b" \t,]}".contains(byte))
        .count();
    length >= 12 && !matches!(line[0], b'"' | b'{' | b'[' | b'#' | b'/')
}

/// Whether a line between two records is for the reader of text.
pub(crate) fn is_other_notation(head: &[u8]) -> bool {
    let is_section = head.starts_with(b"[") && head.get(1).is_some_and(u8::is_ascii_uppercase);
    is_section || !matches!(head.first(), Some(b'{' | b'[' | b'"' | b']' | b'}' | b')'))
}

/// Whether the beginning of a line opens JSON, rather than a section or a row in brackets.
pub(crate) fn opens(head: &[u8]) -> bool {
    let mut marks = head
        .iter()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace());
    let brackets = marks.clone().take_while(|&byte| byte == b'[').count();
    match (brackets, marks.nth(brackets)) {
        (0, Some(b'{')) => matches!(marks.next(), None | Some(b'"')),
        (0, _) => false,
        (_, None | Some(b'{' | b'"')) => true,
        (2.., Some(b'0'..=b'9' | b'-' | b'n')) => head.contains(&b',') && !head.contains(&b'N'),
        _ => false,
    }
}

/// The length of the `ipuz(` that opens a line, or 0. Such a file wraps its JSON in a call.
pub(crate) fn callback_length(head: &[u8]) -> usize {
    const CALLBACK: &[u8] = b"ipuz(";
    if head.starts_with(CALLBACK) {
        CALLBACK.len()
    } else {
        0
    }
}
