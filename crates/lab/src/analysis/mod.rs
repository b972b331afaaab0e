//! A setter's questions about a puzzle.
