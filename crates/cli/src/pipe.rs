//! Writing so that a reader is left with whole lines, even if the process dies while it waits.

use std::fs::File;
use std::io::{self, Write};

/// `PIPE_BUF`: a pipe takes a write of up to this many bytes all at once, or not at all.
const ATOMIC_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// How much a [`LineBuffer`] gathers for one write.
const BUFFER_BYTES: usize = 1 << 16;

/// Whether another process reads this, and so can keep a writer waiting.
#[cfg(unix)]
pub(crate) fn is_pipe(file: &File) -> bool {
    use std::os::unix::fs::FileTypeExt;

    let Ok(about) = file.metadata() else {
        return false;
    };
    about.file_type().is_fifo() || about.file_type().is_socket()
}

#[cfg(not(unix))]
pub(crate) fn is_pipe(_: &File) -> bool {
    false
}

/// Writes as many lines at a time as a pipe takes all at once. A longer line goes alone.
pub(crate) fn write_lines(pipe: &mut impl Write, mut bytes: &[u8]) -> io::Result<()> {
    while bytes.len() > ATOMIC_BYTES {
        let last_that_fits = bytes[..ATOMIC_BYTES].iter().rposition(is_newline);
        let Some(end) = last_that_fits.or_else(|| bytes.iter().position(is_newline)) else {
            break;
        };
        pipe.write_all(&bytes[..=end])?;
        bytes = &bytes[end + 1..];
    }
    pipe.write_all(bytes)
}

/// Makes room for the rest of a write that a stalled reader is holding up. Only Linux can.
pub(crate) fn widen_stdout() {
    // A mebibyte is the most that any user may ask for. If this is no pipe, nothing happens.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdout(), 1 << 20);
}

/// Like `BufWriter`, but it passes on half a line only when it is flushed or dropped.
pub(crate) struct LineBuffer<W: Write> {
    out: W,
    held: Vec<u8>,
}

impl<W: Write> LineBuffer<W> {
    pub(crate) fn new(out: W) -> Self {
        Self {
            out,
            held: Vec::new(),
        }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let written = self.out.write_all(&self.held);
        self.held.clear();
        written
    }
}

impl<W: Write> Write for LineBuffer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut rest = bytes;
        if self.held.len() + bytes.len() >= BUFFER_BYTES
            && let Some(end) = bytes.iter().rposition(is_newline)
        {
            self.held.extend_from_slice(&bytes[..=end]);
            self.pass_on()?;
            rest = &bytes[end + 1..];
        }
        self.held.extend_from_slice(rest);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.out.flush()
    }
}

impl<W: Write> Drop for LineBuffer<W> {
    /// Bytes are left here only if an earlier error ended the work. That error is the one to
    /// report, so a failure now is ignored.
    fn drop(&mut self) {
        _ = self.pass_on();
    }
}

fn is_newline(byte: &u8) -> bool {
    *byte == b'\n'
}
