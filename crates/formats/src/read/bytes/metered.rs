//! An [`Input`] for a parser that buffers as much as it likes.

use std::io::{self, BufRead, Cursor, Read};

use super::input::Input;
use crate::read::limits;

/// Feeds the XML parser UTF-8. It fails once one tag or text has taken too many bytes, since the
/// parser would hold them all.
pub(crate) struct Metered {
    pub input: Input,
    piece: Cursor<Vec<u8>>,
    /// The bytes taken since this was last set to 0.
    pub taken: usize,
}

impl Metered {
    pub(crate) fn new(input: Input) -> Self {
        Self {
            input,
            piece: Cursor::default(),
            taken: 0,
        }
    }

    /// Decodes up to the end of a tag or line, which splits no character and keeps the line number
    /// right.
    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.input.peek()? {
            if matches!(byte, b'\n' | b'\r') && !bytes.is_empty() {
                break;
            }
            self.input.advance(1);
            self.taken += 1;
            if self.taken > limits::BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            bytes.push(byte);
            if byte == b'>' {
                break;
            }
        }
        let line = self.input.line_number();
        Ok(self.input.text(&bytes, line).into_bytes())
    }
}

impl BufRead for Metered {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.piece.fill_buf()?.is_empty() && self.input.peek()?.is_some() {
            self.piece = Cursor::new(self.next_piece()?);
        }
        self.piece.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.piece.consume(count);
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
