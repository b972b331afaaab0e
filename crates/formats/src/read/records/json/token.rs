//! Strings, numbers and bare words, which serde_json parses one at a time.

use serde_json::Value;

use crate::read::bytes::input::Input;
use crate::read::bytes::stop::Stop;
use crate::read::limits;

/// A value, or why it is broken.
pub(crate) type JsonResult = Result<Value, String>;

/// Takes the bytes of a string or a bare word that starts with `first`. A comment, or stray text
/// between records, runs to the end of its line.
pub(crate) fn take(input: &mut Input, first: u8, is_outermost: bool) -> Result<Vec<u8>, Stop> {
    let is_word = !matches!(first, b'"' | b'#' | b'/') && !is_outermost;
    let mut bytes = Vec::new();
    let mut is_escaped = false;
    while let Some(byte) = input.peek()? {
        if b"\r\n".contains(&byte) || (is_word && b",:]}".contains(&byte)) {
            break;
        }
        input.advance(1);
        bytes.push(byte);
        if bytes.len() > limits::BYTES {
            return Err(Stop::too_long(input.line_number(), "the JSON record"));
        }
        let closes_string = first == b'"' && byte == b'"' && bytes.len() > 1 && !is_escaped;
        if closes_string {
            break;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    Ok(bytes)
}

pub(crate) fn parse(token: &str) -> JsonResult {
    // A float would round a long id, or a puzzle that has lost its quotes.
    if token.len() > 15 && token.trim_end().bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(token.trim_end().into());
    }
    serde_json::from_str(token).map_err(|error| {
        // The error's line and column count from the start of the token, not of the input.
        let message = error.to_string();
        match message.split_once(" at line ") {
            Some((cause, _)) => cause.to_owned(),
            None => message,
        }
    })
}
