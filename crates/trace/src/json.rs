//! JSON whose text cannot send commands to a terminal, or reverse the direction of a line.
//!
//! `serde_json` escapes only the controls below the space, and leaves the others, and the marks
//! that change the direction of text, as they are.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter, Serializer};
use sudonet_grid::printable;

/// What becomes of a character that [`printable`] would not let through.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Controls {
    /// It is written as `\uXXXX`, for a file that is read back.
    Escaped,
    /// It is replaced, for a file whose text is decoded and shown.
    Replaced,
}

pub(crate) fn write(out: impl Write, value: &impl Serialize, controls: Controls) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, controls))?)
}

impl Formatter for Controls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let safe = printable(text);
        if *self == Self::Replaced || matches!(safe, Cow::Borrowed(_)) {
            return out.write_all(safe.as_bytes());
        }
        // `printable` replaces one character with one, and none of them needs a surrogate pair.
        for (original, shown) in text.chars().zip(safe.chars()) {
            if original == shown {
                write!(out, "{original}")?;
            } else {
                write!(out, "\\u{:04x}", u32::from(original))?;
            }
        }
        Ok(())
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        let is_control = matches!(escape, CharEscape::AsciiControl(_) | CharEscape::Backspace);
        if *self == Self::Replaced && is_control {
            return write!(out, "{}", char::REPLACEMENT_CHARACTER);
        }
        CompactFormatter.write_char_escape(out, escape)
    }
}
