//! Decodes bytes, and hands them out by the line or by the byte, reading no more than it must.

use std::borrow::Cow;
use std::io::{self, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

use super::stop::Stop;
use crate::options::Encoding;
use crate::read::limits;

const BUFFER: usize = 64 << 10;

/// How much of a line is enough to tell JSON and XML from text.
const HEAD: usize = 256;

pub(crate) struct Input {
    stream: Box<dyn Read + Send>,
    pub encoding: Option<Encoding>,
    /// Whether the writer may be waiting for an answer before it sends more.
    pub is_live: bool,
    /// The first line that was not UTF-8.
    pub undecoded_line: Option<u64>,
    /// `buffer[start..end]` is decoded and not yet taken.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The line that the next byte is on.
    line: u64,
    /// A line ends at its CR, without waiting to see whether an LF follows.
    after_cr: bool,
}

impl Input {
    pub(crate) fn new(stream: Box<dyn Read + Send>) -> Self {
        Self {
            stream,
            encoding: None,
            is_live: true,
            undecoded_line: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            line: 1,
            after_cr: false,
        }
    }

    pub(crate) fn line_number(&self) -> u64 {
        self.line
    }

    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the next line has yet to begin arriving.
    pub(crate) fn is_drained(&self) -> bool {
        self.start == self.end || (self.after_cr && self.buffered() == b"\n")
    }

    /// Whether reading a line could wait for a writer that is itself waiting for an answer.
    #[inline]
    pub(crate) fn may_wait(&self) -> bool {
        let rest = self
            .buffered()
            .get(usize::from(self.after_cr)..)
            .unwrap_or_default();
        self.is_live && memchr2(b'\n', b'\r', rest).is_none()
    }

    /// The line that has been started, which stays untaken, and the first byte after it that is not
    /// a space. A live input gives that byte only if it has come already.
    pub(crate) fn line_and_next_mark(&mut self) -> io::Result<(&[u8], Option<u8>)> {
        let length = self.line_length(limits::BYTES)?;
        let next_mark = |input: &Self| {
            let mut rest = input.buffered()[length..].iter().copied().take(HEAD);
            rest.find(|byte| !byte.is_ascii_whitespace())
        };
        if next_mark(self).is_none() && !self.is_live {
            self.fill()?;
        }
        Ok((&self.buffered()[..length], next_mark(self)))
    }

    /// Turns bytes from this line into text. Drops invisible characters, and narrows full-width
    /// ones.
    pub(crate) fn text(&mut self, bytes: &[u8], line: u64) -> String {
        let text = String::from_utf8_lossy(bytes);
        if let Cow::Owned(_) = text {
            self.undecoded_line.get_or_insert(line);
        }
        if text.is_ascii() && !text.ends_with('\x1a') {
            return text.into_owned();
        }
        let plain = |symbol: char| match symbol {
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\x1a' => None,
            '０'..='９' | '．' => char::from_u32(u32::from(symbol) - 0xfee0),
            _ => Some(symbol),
        };
        text.chars().filter_map(plain).collect()
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> io::Result<Option<u8>> {
        if self.start == self.end {
            self.fill()?;
        }
        Ok(self.buffered().first().copied())
    }

    /// Takes bytes that are buffered.
    pub(crate) fn advance(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..self.start + count] {
            if byte == b'\r' || (byte == b'\n' && !self.after_cr) {
                self.line += 1;
            }
            self.after_cr = byte == b'\r';
        }
        self.start += count;
    }

    /// The first byte of the next line.
    #[inline]
    pub(crate) fn start_line(&mut self) -> io::Result<Option<u8>> {
        if mem::take(&mut self.after_cr) && self.peek()? == Some(b'\n') {
            self.start += 1;
        }
        self.peek()
    }

    /// The beginning of the line that has been started, which stays untaken.
    pub(crate) fn head(&mut self) -> io::Result<&[u8]> {
        let length = self.line_length(HEAD)?;
        Ok(&self.buffered()[..length])
    }

    /// Takes the line that has been started, and returns it without its ending.
    #[inline]
    pub(crate) fn take_line(&mut self) -> Result<&[u8], Stop> {
        let length = self.line_length(limits::BYTES + 1)?;
        if length > limits::BYTES {
            let binary = is_binary(&self.buffered()[..length]);
            return Err(if binary {
                Stop::Binary
            } else {
                Stop::too_long(self.line, "the line")
            });
        }
        let start = self.start;
        self.after_cr = self.buffered().get(length) == Some(&b'\r');
        self.start = self.end.min(start + length + 1);
        self.line += 1;
        Ok(&self.buffer[start..start + length])
    }

    /// Buffers the rest of the line, or `most` bytes of it.
    #[inline]
    fn line_length(&mut self, most: usize) -> io::Result<usize> {
        let mut searched = 0;
        loop {
            let available = most.min(self.end - self.start);
            if let Some(offset) = memchr2(b'\n', b'\r', &self.buffered()[searched..available]) {
                return Ok(searched + offset);
            }
            searched = available;
            if available == most || !self.fill()? {
                return Ok(available);
            }
        }
    }

    /// Reads once, and says whether anything came.
    #[cold]
    fn fill(&mut self) -> io::Result<bool> {
        if self.buffer.is_empty() {
            self.buffer.resize(BUFFER, 0);
            // The decoder is added at the first read, when the encoding can no longer change.
            let raw = mem::replace(&mut self.stream, Box::new(io::empty()));
            self.stream = decoded(raw, self.encoding);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        while !self.ended {
            match self.stream.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.end += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(false)
    }
}

/// The stream as UTF-8. Its encoding is that of its byte order mark, or else the one given, or else
/// UTF-8 already.
pub fn decoded(stream: Box<dyn Read + Send>, encoding: Option<Encoding>) -> Box<dyn Read + Send> {
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(encoding.map(|given| given.0))
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(stream);
    Box::new(decoder)
}

/// Whether bytes hold a NUL, or several control characters that no text file has a use for.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let controls = bytes
        .iter()
        .filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31));
    bytes.contains(&0) || controls.count() > 3
}
